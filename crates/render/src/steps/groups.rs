//! The sentences for chains of groups.

use ninefold_logic::{Group, GroupLink, Step};

use super::conclusion;
use super::words::{all_of, and, or, seeing};

pub(super) fn chain(step: &Step, links: &[GroupLink], closed: bool) -> String {
    let (first, last) = (links[0].ends[0], links[links.len() - 1].ends[1]);
    let (walk, so) = (walk(step, links), conclusion(step));
    if closed {
        let has_set = links.iter().any(|link| link.unit.is_none() && link.cells.len() > 1);
        format!(
            "{walk} That rules out {} in {} again, so the chain is a loop. It holds in one \
             direction or the other, and either way: {}{}. So {so}.",
            step.symbol(first.digit),
            and(first.cells),
            weak_pairs(step, links),
            if has_set { "; and each set holds its digits that are not in the loop" } else { "" }
        )
    } else if step.placement().is_some() {
        format!("{walk} That contradicts the start, so {so}.")
    } else if first.digit == last.digit {
        let cells = first.cells | last.cells;
        let victims = seeing(step, &all_of(cells.len()));
        format!("{walk} So {} is {}, and {victims}.", or(cells), step.symbol(first.digit))
    } else {
        format!("{walk} So {}, or {}. Either way, {so}.", is_true(step, first), is_true(step, last))
    }
}

/// Follows the chain from its first group being false to its last being true.
fn walk(step: &Step, links: &[GroupLink]) -> String {
    let clauses = links.iter().enumerate().map(|(index, link)| {
        let [from, to] = link.ends;
        let result = match link.unit {
            Some(unit) => format!("the {} of {unit} is in {}", step.symbol(to.digit), or(to.cells)),
            None if link.cells.len() == 1 => format!("it is {}", step.symbol(to.digit)),
            None => format!(
                "the set {} needs all its other digits, with the {} in {}",
                and(link.cells),
                step.symbol(to.digit),
                or(to.cells)
            ),
        };
        match index {
            0 => format!("If {}, {result}", is_false(step, from)),
            _ => format!("then {}, so {result}", is_false(step, from)),
        }
    });
    clauses.collect::<Vec<_>>().join("; ") + "."
}

fn weak_pairs(step: &Step, links: &[GroupLink]) -> String {
    let pairs = links.iter().zip(links.iter().cycle().skip(1)).map(|(link, next)| {
        let (from, to) = (link.ends[1], next.ends[0]);
        match from.digit == to.digit {
            true => format!("{} is {}", or(from.cells | to.cells), step.symbol(from.digit)),
            false => format!("{} or {}", is_true(step, from), step.symbol(to.digit)),
        }
    });
    pairs.collect::<Vec<_>>().join("; ")
}

fn is_true(step: &Step, group: Group) -> String {
    format!("{} is {}", or(group.cells), step.symbol(group.digit))
}

fn is_false(step: &Step, group: Group) -> String {
    match group.cells.len() {
        1 => format!("{} is not {}", and(group.cells), step.symbol(group.digit)),
        _ => format!("{} is not in {}", step.symbol(group.digit), or(group.cells)),
    }
}
