//! Lists and small phrases.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use ninefold_core::{Candidates, Cell, Digit, Unit, UnitKind};
use ninefold_logic::{Candidate, Cells, Group};

use super::Account;

/// `a`, `a and b`, `a, b and c`.
pub fn and(items: impl IntoIterator<Item: Display>) -> String {
    list(items, [", ", " and "])
}

/// `a`, `a or b`, `a, b or c`.
pub fn or(items: impl IntoIterator<Item: Display>) -> String {
    list(items, [", ", " or "])
}

fn list(items: impl IntoIterator<Item: Display>, separators: [&str; 2]) -> String {
    let mut text = String::with_capacity(32);
    let mut items = items.into_iter().enumerate().peekable();
    while let Some((index, item)) = items.next() {
        if index > 0 {
            text += separators[usize::from(items.peek().is_none())];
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

/// `it`, `both` or `all three`.
pub(super) fn all_of(count: usize) -> String {
    match count {
        1 => "it".to_owned(),
        2 => "both".to_owned(),
        3..=9 => format!("all {}", number(count)),
        _ => "them all".to_owned(),
    }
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

/// Each item as it displays, with `separator` between.
pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    list(items, [separator; 2])
}

/// Phrases in the symbols of the puzzle.
impl Account<'_> {
    pub(super) fn symbol(&self, digit: Digit) -> char {
        self.position.symbols().of(digit)
    }

    /// `1, 2 and 3`.
    pub(super) fn each_of(&self, digits: Candidates) -> String {
        and(digits.iter().map(|digit| self.symbol(digit)))
    }

    /// `1, 2 or 3`.
    pub(super) fn any_of(&self, digits: Candidates) -> String {
        or(digits.iter().map(|digit| self.symbol(digit)))
    }

    /// `r1c2 is 5`, `r1c2 is not 5`, `r1c2 or r1c3 is 5`, or `5 is not in r1c2 or r1c3`.
    pub(super) fn is(&self, group: impl Into<Group>, holds: bool) -> String {
        let Group { digit, cells } = group.into();
        match (holds, self.symbol(digit)) {
            (true, digit) => format!("{} is {digit}", or(cells)),
            (false, digit) if cells.len() == 1 => format!("{} is not {digit}", or(cells)),
            (false, digit) => format!("{digit} is not in {}", or(cells)),
        }
    }

    /// `r1c2 and r1c3 cannot be 5, and r1c4 cannot be 5 or 6`.
    pub(super) fn cannot_be(&self, candidates: impl IntoIterator<Item = Candidate>) -> String {
        let clause = |(cells, digits)| format!("{} cannot be {}", and(cells), self.any_of(digits));
        list(grouped(candidates).into_iter().map(clause), [", ", ", and "])
    }

    /// What the step does, as a clause.
    pub(super) fn conclusion(&self) -> String {
        let removals = || self.cannot_be(self.step.eliminations());
        self.step.placement().map_or_else(removals, |placed| self.is(placed, true))
    }

    /// The step's eliminations, with what their cells see: `r1c2, which sees both, cannot be 5`.
    pub(super) fn seeing(&self, what: &str) -> String {
        let [(cells, digits)] = grouped(self.step.eliminations())[..] else {
            return format!("{}, as these cells see {what}", self.conclusion());
        };
        let verb = if cells.len() == 1 { "sees" } else { "see" };
        format!("{}, which {verb} {what}, cannot be {}", and(cells), self.any_of(digits))
    }

    /// `r1c2 or r1c3 is 5, and r1c4, which sees both, cannot be 5`.
    pub(super) fn one_of(&self, cells: Cells, digit: Digit) -> String {
        let victims = self.seeing(&all_of(cells.len()));
        format!("{}, and {victims}", self.is(Group { digit, cells }, true))
    }

    /// Cells with their pencil marks: `r1c2 (35) and r1c3 (357)`.
    pub(super) fn with_marks(&self, cells: Cells) -> String {
        let marks = |cell| self.step.spell(self.position.candidates(cell));
        and(cells.iter().map(|cell| format!("{cell} ({})", marks(cell))))
    }

    /// The digits that at least one of `cells` may hold.
    pub(super) fn digits_in(&self, cells: Cells) -> Candidates {
        cells.iter().flat_map(|cell| self.position.candidates(cell)).collect()
    }
}
