//! The sums and pairs of variants.

use ninefold_core::{Candidates, Constraint, Digit, RuleKind};
use ninefold_logic::{Cells, Leftover};

use super::words::{and, joined, or, units};
use super::{Account, EVERY_DIGIT};
use crate::picture::Tone::{Accent, Primary};

/// With more ways to make a sum than this, they are counted and not listed.
const MOST_LISTED: usize = 6;

impl Account<'_> {
    pub(super) fn rule(
        &mut self,
        index: usize,
        ways: &[Candidates],
        needed: Option<Digit>,
    ) -> String {
        let (rules, so) = (self.position.rules(), self.conclusion());
        let (constraint, name) = (&rules.constraints()[index], rules.origin(index));
        self.include(constraint.cells().collect(), Primary);
        let open = self.mark(self.cells, EVERY_DIGIT, Primary, "pattern");
        self.mark(open, Candidates::from_iter(needed), Accent, "needed");
        let [way, ..] = ways else {
            let demand = match constraint {
                Constraint::Sum { cells, total } => {
                    format!("{} must add up to {total}", and(cells))
                }
                _ => format!("{} must {}", and(constraint.cells()), relation(name.kind)),
            };
            let kind = name.kind.name();
            return format!(
                "By their {kind}, {demand}. A candidate needs partners for that, so {so}."
            );
        };
        let sum: usize = way.iter().map(|digit| digit.index() + 1).sum();
        if open.len() == 1 {
            return format!("One cell of {name} is empty, and its sum is {sum} short, so {so}.");
        }
        let spelled = |&way: &Candidates| joined(self.step.spell(way).chars(), "+");
        let how = match ways.len() {
            ..=MOST_LISTED => format!("only as {}", or(ways.iter().map(spelled))),
            count => format!("with {count} sets of digits"),
        };
        let outcome = match needed.map(|digit| self.symbol(digit)) {
            Some(it) => {
                format!("So one of them is {it}, and {}", self.seeing("all its places there"))
            }
            None => format!("However those are arranged, {so}"),
        };
        format!(
            "To complete their cage, {} must add up to {sum}, which their candidates make {how}. \
             {outcome}.",
            and(open)
        )
    }

    pub(super) fn leftover(&mut self, leftover: &Leftover) -> String {
        let &Leftover { whole, caged, inside, outside, .. } = leftover;
        for (cells, tone, meaning) in [(inside, Primary, "inside"), (outside, Accent, "outside")] {
            self.include(cells, tone);
            self.mark(cells, EVERY_DIGIT, tone, meaning);
        }
        self.picture.outline(&leftover.units, Primary);
        let come_to = |cells: Cells, sum| match cells.len() {
            1 => format!("{}, which makes the difference", and(cells)),
            _ => format!("{}, which must add up to {sum}", and(cells)),
        };
        let equation =
            format!("{} - {} = {}", joined(inside, " + "), joined(outside, " - "), whole - caged);
        let rest = match (inside.is_empty(), outside.is_empty()) {
            (_, true) => format!("miss {}", come_to(inside, whole - caged)),
            (true, _) => format!("also take in {}", come_to(outside, caged - whole)),
            _ => format!("miss {} and take in {}, so {equation}", and(inside), and(outside)),
        };
        let so = if self.cells.len() == 1 { "So" } else { "In every way to fill these cells," };
        format!(
            "The digits of {} add up to {whole}, and the cages there to {caged}. Those {rest}. {so} {}.",
            units(&leftover.units),
            self.conclusion()
        )
    }
}

fn relation(kind: RuleKind) -> &'static str {
    match kind {
        RuleKind::Thermo => "rise in that order",
        RuleKind::WhiteDot => "differ by 1",
        RuleKind::BlackDot => "be a digit and its double",
        _ => "go together",
    }
}
