//! The notations of forums, each with a character or a number for every cell of a 9×9 grid.

use std::collections::BTreeMap;

use ninefold_core::{Board, Cell, Rule, RuleKind, Rules, RulesError, Shape};

use super::{Reading, cage_fault, first_word};

/// `3x3::k:`, or `3x3:d:k:` with diagonals. Other sizes and letters are known only to be refused.
pub(super) fn killer_at<'a>(_: &str, word: &'a str) -> Option<&'a str> {
    (matches!(word.as_bytes(), [b'1'..=b'9', b'x', ..]) && word.split(':').nth(2) == Some("k"))
        .then_some(word)
}

/// Each cell has 256 times the sum of its cage, plus the cage's number.
pub(super) fn killer(text: &str) -> Reading {
    let (head, numbers) = text.split_once(":k:").unwrap_or((text, ""));
    let mut rules = match head {
        "3x3:" => Vec::new(),
        "3x3:d" => vec![RuleKind::FallingDiagonal.into(), RuleKind::RisingDiagonal.into()],
        _ => return Err(RulesError::unknown(&format!("{head}:k:")).into()),
    };
    let numbers = numbers.split_terminator(':').map(|number| number.parse().ok()).take(82);
    let numbers = numbers.collect::<Option<Vec<u16>>>().filter(|numbers| numbers.len() == 81);
    let numbers = numbers.ok_or("a 3x3::k: string has 81 numbers, each below 65536")?;
    let mut cages = BTreeMap::new();
    for (cell, number) in Cell::ALL.into_iter().zip(numbers).filter(|it| it.1 >= 256) {
        let cage = cages.entry(number % 256).or_insert_with(|| Rule::cage(number / 256, []));
        if cage.sum != Some(number / 256) {
            return Err(cage_fault(cell, "has two sums"));
        }
        cage.cells.push(cell);
    }
    rules.extend(cages.into_values());
    Ok(Board::under(Rules::new(Shape::CLASSIC, rules)?))
}

/// Tarek's pointers, as they lie around a cell. The middle one stands for a sum.
const POINTERS: &[u8; 9] = b"`^'< >,v.";
const SUMS: &[u8; 46] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// A line of about 81 of Tarek's characters. Commas and dots alone might be any grid's.
pub(super) fn tarek_at<'a>(text: &'a str, _: &str) -> Option<&'a str> {
    memchr::memchr3(b'<', b'>', b'^', text.as_bytes().get(..70)?)?;
    let is_cell =
        |byte: &&u8| **byte != b' ' && (POINTERS.contains(byte) || byte.is_ascii_alphanumeric());
    let mut line = &text[..text.as_bytes().iter().take(162).take_while(is_cell).count()];
    line = line.get(..81).filter(|_| line[81..].starts_with([',', '\'', '`'])).unwrap_or(line);
    let arrows = || line.matches(['<', '>', '^', 'v']);
    let is_known = |byte| POINTERS.contains(&byte) || SUMS.contains(&byte);
    let is_it = (70..=90).contains(&line.len())
        && arrows().count() >= if line.len() == 81 && line.bytes().all(is_known) { 1 } else { 20 }
        && (line.contains(char::is_uppercase) || arrows().min() != arrows().max());
    is_it.then_some(line)
}

/// One cell of each cage has its sum, and each of the others points on the way to that one.
pub(super) fn tarek(text: &str) -> Reading {
    let line: &[u8; 81] = text.as_bytes().try_into().or(Err("a killer line has 81 characters"))?;
    let mut cages = BTreeMap::new();
    for start in Cell::ALL {
        let fault = |why| cage_fault(start, why);
        let (mut cell, mut steps) = (start, 0..81);
        while let Some(way) = POINTERS.iter().position(|&pointer| pointer == line[cell.index()]) {
            steps.next().ok_or_else(|| fault("has pointers that go round in a loop"))?;
            let (row, column) = (cell.row() + way / 3, cell.column() + way % 3);
            let next = Cell::at(row.wrapping_sub(1), column.wrapping_sub(1));
            cell = next.ok_or_else(|| fault("points off the board"))?;
        }
        let sum = SUMS.iter().position(|&sum| sum == line[cell.index()]);
        let sum = sum.ok_or_else(|| fault("has a letter that is no sum"))?;
        cages.entry(cell).or_insert_with(|| Rule::cage(sum as u16, [])).cells.push(start);
    }
    Ok(Board::under(Rules::new(Shape::CLASSIC, cages.into_values())?))
}

/// 81 givens and then 81 labels, perhaps after a space.
pub(super) fn jigsaw_at<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (givens, rest) =
        text.split_at_checked(81).filter(|_| word.len() == 81 || word.len() == 162)?;
    let is_apart = rest.starts_with([' ', '\t']);
    let labels = first_word(&rest[usize::from(is_apart)..]);
    let mut blanks = givens.bytes().filter(|byte| !matches!(byte, b'1'..=b'9'));
    let blank = blanks.next();
    ((78..=84).contains(&labels.len()) && labels.is_ascii() && blanks.all(|it| Some(it) == blank))
        .then_some(())?;
    // A solution has nine of each digit too, but no two side by side. After a space there may also
    // be another puzzle, or a wrong answer, so there the labels must look like regions.
    let cells = labels.as_bytes();
    let alike =
        |step: usize| (step..cells.len()).filter(|&at| cells[at] == cells[at - step]).count();
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    let counts = Vec::from_iter(sorted.chunk_by(|a, b| a == b).map(<[_]>::len));
    let has_pieces = counts.len() == 9
        && counts.iter().all(|count| (7..=11).contains(count))
        && alike(1).min(alike(9)) > 0
        && alike(1) + alike(9) >= 60;
    let is_it = has_pieces || (!is_apart && counts == [9; 9] && alike(9) > 0);
    is_it.then(|| &text[..81 + usize::from(is_apart) + labels.len()])
}

pub(super) fn jigsaw(text: &str) -> Reading {
    let (givens, labels) = (&text.as_bytes()[..81], text.as_bytes()[81..].trim_ascii_start());
    let shape = Shape::CLASSIC.without_boxes();
    let regions = Some(Rule::regions(shape, labels)?).filter(|regions| regions.len() == 9);
    let rules = Rules::new(shape, regions.ok_or("a jigsaw has nine regions of nine cells")?)?;
    let values = givens.iter().map(|&byte| if byte.is_ascii_digit() { byte - b'0' } else { 0 });
    Ok(Board::under(rules).with_values(&Vec::from_iter(values)).expect("they are 81 digits"))
}
