//! Lists and small phrases.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use ninefold_core::{Candidates, Cell, Unit, UnitKind};
use ninefold_logic::{Candidate, Cells, Step};

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn and(items: impl IntoIterator<Item: Display>) -> String {
    list(items, " and ")
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn or(items: impl IntoIterator<Item: Display>) -> String {
    list(items, " or ")
}

/// `1, 2 and 3`.
pub(super) fn each_of(step: &Step, digits: Candidates) -> String {
    and(digits.iter().map(|digit| step.symbol(digit)))
}

/// `1, 2 or 3`.
pub(super) fn any_of(step: &Step, digits: Candidates) -> String {
    or(digits.iter().map(|digit| step.symbol(digit)))
}

fn list(items: impl IntoIterator<Item: Display>, last_separator: &str) -> String {
    let mut text = String::with_capacity(32);
    let mut items = items.into_iter().enumerate().peekable();
    while let Some((index, item)) = items.next() {
        if index > 0 {
            text += if items.peek().is_some() { ", " } else { last_separator };
        }
        let _ = write!(text, "{item}");
    }
    text
}

/// `rows 1 and 5`, or `box 2 and row 5`.
pub(super) fn units(units: &[Unit]) -> String {
    if units.len() < 2 || units.iter().any(|unit| unit.kind() != units[0].kind()) {
        return and(units);
    }
    format!("{} {}", plural(units[0].kind()), and(units.iter().map(|unit| unit.position() + 1)))
}

/// The word for several units of a kind.
pub(super) fn plural(kind: UnitKind) -> String {
    format!("{kind}{}", if kind == UnitKind::Box { "es" } else { "s" })
}

/// A count of up to nine as a word, so that it is not mistaken for a digit of the puzzle.
pub(super) fn number(count: usize) -> &'static str {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).unwrap_or(&"many")
}

/// `one` if `count` is 1, and otherwise `many`.
pub(super) fn agreeing<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// `it`, `both` or `all three`.
pub(super) fn all_of(count: usize) -> String {
    match count {
        1 => "it".to_owned(),
        2 => "both".to_owned(),
        3..=9 => format!("all {}", number(count)),
        _ => "them all".to_owned(),
    }
}

/// `r1c2 is 5`, or `r1c2 is not 5`.
pub(super) fn is(step: &Step, candidate: Candidate, holds: bool) -> String {
    format!(
        "{} is {}{}",
        candidate.cell,
        if holds { "" } else { "not " },
        step.symbol(candidate.digit)
    )
}

/// The cells of `candidates`, gathered by the digits that they have.
pub(super) fn grouped(candidates: impl IntoIterator<Item = Candidate>) -> Vec<(Cells, Candidates)> {
    let mut by_cell: BTreeMap<Cell, Candidates> = BTreeMap::new();
    for Candidate { cell, digit } in candidates {
        by_cell.entry(cell).or_default().insert(digit);
    }
    let mut groups: Vec<(Cells, Candidates)> = Vec::new();
    for (cell, digits) in by_cell {
        match groups.iter_mut().find(|group| group.1 == digits) {
            Some(group) => group.0 |= cell,
            None => groups.push((cell.into(), digits)),
        }
    }
    groups
}

/// `r1c2 and r1c3 cannot be 5, and r1c4 cannot be 5 or 6`.
pub(super) fn cannot_be(step: &Step, candidates: impl IntoIterator<Item = Candidate>) -> String {
    let clause = |(cells, digits)| format!("{} cannot be {}", and(cells), any_of(step, digits));
    list(grouped(candidates).into_iter().map(clause), ", and ")
}

/// The step's eliminations, with what their cells see: `r1c2, which sees both, cannot be 5`.
pub(super) fn seeing(step: &Step, what: &str) -> String {
    match grouped(step.eliminations())[..] {
        [(cells, digits)] => {
            let verb = agreeing(cells.len(), "sees", "see");
            format!("{}, which {verb} {what}, cannot be {}", and(cells), any_of(step, digits))
        }
        _ => format!("{}, as these cells see {what}", cannot_be(step, step.eliminations())),
    }
}

/// Cells with their pencil marks: `r1c2 (35) and r1c3 (357)`.
pub(super) fn with_marks(step: &Step, cells: Cells) -> String {
    and(cells
        .iter()
        .map(|cell| format!("{cell} ({})", step.spell(step.position().candidates(cell)))))
}
