//! What a learner types to answer an exercise.

use std::collections::BTreeSet;

use ninefold_core::ParseError;

/// Placements and removals, written as steps are: `r1c2=5`, or `r1c2,r1c3<>5 r4c4<>67`.
///
/// `!=` and `-` also remove, and `r1c23` stands for two cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(pub(crate) BTreeSet<Claim>);

/// One placement or removal: `r1c2=5` or `r1c2<>5`.
pub(crate) type Claim = String;

const NOT_AN_ANSWER: ParseError =
    ParseError("write r1c2=5 to place a digit, or r1c2<>5 to remove one; several may share a line");

ninefold_core::impl_from_str!(Answer, ParseError, |text| {
    claims(text).map(Answer).ok_or(NOT_AN_ANSWER)
});

fn claims(text: &str) -> Option<BTreeSet<Claim>> {
    let mut text = text.to_lowercase().replace([',', ';'], " ");
    for sign in ["<>", "!=", "≠", "-"] {
        text = text.replace(sign, " - ");
    }
    let text = text.replace('=', " = ");
    let mut words = text.split_whitespace().peekable();
    let mut claims = BTreeSet::new();
    loop {
        let mut named = Vec::new();
        while let Some(word) = words.next_if(|word| word.starts_with('r')) {
            named.extend(cells(word)?);
        }
        let sign = words.next().filter(|sign| !named.is_empty() && ["=", "-"].contains(sign))?;
        let mut wanted = digits(words.next()?)?.to_owned();
        while let Some(word) = words.next_if(|word| !word.starts_with('r')) {
            wanted += digits(word)?;
        }
        let sign = if sign == "=" { "=" } else { "<>" };
        for cell in named {
            claims.extend(wanted.chars().map(|digit| format!("{cell}{sign}{digit}")));
        }
        if words.peek().is_none() {
            return Some(claims);
        }
    }
}

fn cells(word: &str) -> Option<impl Iterator<Item = String>> {
    let (rows, columns) = word.strip_prefix('r')?.split_once('c')?;
    let (rows, columns) = (digits(rows)?, digits(columns)?);
    Some(rows.chars().flat_map(|row| columns.chars().map(move |column| format!("r{row}c{column}"))))
}

/// `word`, if it has from one to nine digits and nothing else.
fn digits(word: &str) -> Option<&str> {
    Some(word)
        .filter(|it| (1..=9).contains(&it.len()) && it.chars().all(|it| matches!(it, '1'..='9')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_agree() {
        let plain: Answer = "r1c2<>5 r1c3<>5 r1c2<>6 r1c3<>6".parse().unwrap();
        assert_eq!(plain.0.len(), 4);
        for text in ["r1c2,r1c3<>56", " R1C23 != 5, 6\r\n", "r1c2-56; r1c3 ≠ 65"] {
            assert_eq!(text.parse(), Ok(plain.clone()), "{text}");
        }
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["", "r1c2", "r1c2 5", "r1c2 5 r1c3<>5", "<>5", "r1c2<>", "r1c2=0", "r1c=5"] {
            assert_eq!(text.parse::<Answer>(), Err(NOT_AN_ANSWER), "{text}");
        }
    }
}
