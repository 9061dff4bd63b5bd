//! The sentences for the sums and pairs of variants.

use ninefold_core::{Candidates, Constraint, Digit, RuleKind};
use ninefold_logic::{Cells, Leftover, Step};

use super::conclusion;
use super::words::{and, or, seeing, units};

/// With more ways to make a sum than this, they are counted and not listed.
const MOST_LISTED: usize = 6;

pub(super) fn rule(
    step: &Step,
    index: usize,
    ways: &[Candidates],
    needed: Option<Digit>,
) -> String {
    let (position, so) = (step.position(), conclusion(step));
    let (constraint, name) =
        (&position.rules().constraints()[index], position.rules().origin(index));
    let [way, ..] = ways else {
        let demand = match constraint {
            Constraint::Sum { cells, total } => format!("{} must add up to {total}", and(cells)),
            _ => format!("{} must {}", and(constraint.cells()), relation(name.kind())),
        };
        return format!(
            "By their {}, {demand}. A candidate needs partners for that, so {so}.",
            name.kind().name()
        );
    };
    let open: Cells = constraint.cells().filter(|&cell| position.get(cell).is_none()).collect();
    let sum: usize = way.iter().map(|digit| digit.index() + 1).sum();
    if open.len() == 1 {
        return format!("One cell of {name} is empty, and its sum is {sum} short, so {so}.");
    }
    let spelled =
        |&way: &Candidates| Vec::from_iter(step.spell(way).chars().map(String::from)).join("+");
    let how = match ways.len() {
        ..=MOST_LISTED => format!("only as {}", or(ways.iter().map(spelled))),
        count => format!("with {count} sets of digits"),
    };
    let outcome = match needed.map(|digit| step.symbol(digit)) {
        Some(digit) => {
            format!("So one of them is {digit}, and {}", seeing(step, "all its places there"))
        }
        None => format!("However those are arranged, {so}"),
    };
    format!(
        "To complete their cage, {} must add up to {sum}, which their candidates make {how}. \
         {outcome}.",
        and(open)
    )
}

fn relation(kind: RuleKind) -> &'static str {
    match kind {
        RuleKind::Thermo => "rise in that order",
        RuleKind::WhiteDot => "differ by 1",
        RuleKind::BlackDot => "be a digit and its double",
        _ => "go together",
    }
}

pub(super) fn leftover(step: &Step, leftover: &Leftover) -> String {
    let &Leftover { whole, caged, inside, outside, .. } = leftover;
    let come_to = |cells: Cells, sum| match cells.len() {
        1 => format!("{}, which makes the difference", and(cells)),
        _ => format!("{}, which must add up to {sum}", and(cells)),
    };
    let joined =
        |cells: Cells, sign| Vec::from_iter(cells.iter().map(|it| it.to_string())).join(sign);
    let rest = match (inside.is_empty(), outside.is_empty()) {
        (_, true) => format!("miss {}", come_to(inside, whole - caged)),
        (true, _) => format!("also take in {}", come_to(outside, caged - whole)),
        _ => format!(
            "miss {} and take in {}, so {} - {} = {}",
            and(inside),
            and(outside),
            joined(inside, " + "),
            joined(outside, " - "),
            whole - caged
        ),
    };
    let so = if (inside | outside).len() == 1 { "So" } else { "In every way to fill these cells," };
    format!(
        "The digits of {} add up to {whole}, and the cages there to {caged}. Those {rest}. {so} {}.",
        units(&leftover.units),
        conclusion(step)
    )
}
