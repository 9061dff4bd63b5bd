//! What a learner types to answer an exercise.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use ninefold_core::{Cell, Digit, ParseError};
use ninefold_logic::{Candidate, Step};

/// Placements and removals, written as steps are: `r1c2=5`, or `r1c2,r1c3<>5 r4c4<>67`.
///
/// `!=` and `-` also remove, and `r1c23` stands for two cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(pub(crate) BTreeSet<Claim>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim {
    pub(crate) candidate: Candidate,
    /// Whether the candidate is placed, or removed.
    pub(crate) places: bool,
}

impl Claim {
    pub(crate) fn placement(candidate: Candidate) -> Claim {
        Claim { candidate, places: true }
    }

    pub(crate) fn removal(candidate: Candidate) -> Claim {
        Claim { candidate, places: false }
    }

    pub(crate) fn all_of(step: &Step) -> BTreeSet<Claim> {
        let placed = step.placement().map(Claim::placement);
        step.eliminations().map(Claim::removal).chain(placed).collect()
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, digit } = self.candidate;
        write!(f, "{cell}{}{digit}", if self.places { "=" } else { "<>" })
    }
}

const NOT_AN_ANSWER: ParseError =
    ParseError("write r1c2=5 to place a digit, or r1c2<>5 to remove one; several may share a line");

impl FromStr for Answer {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Answer, ParseError> {
        claims(text).map(Answer).ok_or(NOT_AN_ANSWER)
    }
}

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
        let mut wanted = digits(words.next()?)?;
        while let Some(word) = words.next_if(|word| !word.starts_with('r')) {
            wanted.extend(digits(word)?);
        }
        for cell in named {
            let claim =
                |&digit| Claim { candidate: Candidate::new(cell, digit), places: sign == "=" };
            claims.extend(wanted.iter().map(claim));
        }
        if words.peek().is_none() {
            return Some(claims);
        }
    }
}

fn cells(word: &str) -> Option<Vec<Cell>> {
    let (rows, columns) = word.strip_prefix('r')?.split_once('c')?;
    let (rows, columns) = (digits(rows)?, digits(columns)?);
    let across =
        |row: Digit| columns.iter().map(move |column| Cell::at(row.index(), column.index()));
    rows.into_iter().flat_map(across).collect()
}

/// From one to nine digits.
fn digits(word: &str) -> Option<Vec<Digit>> {
    let digits = word.chars().map(|symbol| Digit::classic(symbol.to_digit(10)? as u8));
    (1..=9).contains(&word.len()).then(|| digits.collect())?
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
