//! The sentences for steps that rely on the puzzle having only one solution.

use ninefold_core::Candidates;
use ninefold_logic::{Candidate, Cells, Escape, LockedSet, Step};

use super::conclusion;
use super::words::{all_of, and, any_of, each_of, is, or, seeing, units};

pub(super) fn unique_loop(step: &Step, cells: Cells, digits: Candidates, escape: Escape) -> String {
    let extras_of = |cell| step.position().candidates(cell) - digits;
    let roof: Cells = cells.iter().filter(|&cell| !extras_of(cell).is_empty()).collect();
    let extras: Candidates = roof.iter().flat_map(extras_of).collect();
    let filled = cells & step.position().entries();
    let outcome = match escape {
        Escape::OneCell(_) if !filled.is_empty() => format!("So {}", conclusion(step)),
        Escape::OneCell(cell) => {
            format!("Only {cell} has another candidate, so {}", conclusion(step))
        }
        Escape::Corner(corner) => hidden_corner(step, cells, digits, corner),
        Escape::XWing(digit, lines) => format!(
            "In {}, the digit {} fits only in these cells, so it takes one diagonal. If that \
             were {}, then {} would both be {}, which is that very pattern. So {}",
            units(&lines),
            step.symbol(digit),
            and(roof),
            and(cells - roof),
            step.spell(digits - digit.into()),
            conclusion(step)
        ),
        _ => with_extras(step, roof, extras, escape),
    };
    let preface = match filled.is_empty() {
        true => String::new(),
        false => format!("The digits in {} are not clues. ", and(filled)),
    };
    format!(
        "{preface}If {} held only {}, the two digits could be swapped to give a second solution, and the \
         puzzle has just one. {outcome}.",
        and(cells),
        each_of(step, digits)
    )
}

fn hidden_corner(step: &Step, cells: Cells, digits: Candidates, corner: Candidate) -> String {
    let Candidate { cell, digit } = corner;
    let [row, column] = [0, 1].map(|at| step.position().rules().units_of(cell)[at]);
    let neighbours = cells & step.position().peers(cell);
    let (opposite, other) = (cells - neighbours - cell, step.spell(digits - digit.into()));
    let digit = step.symbol(digit);
    format!(
        "In {row} and {column}, the digit {digit} fits only in these cells. If {cell} were {other}, \
         then {} would be {digit} and {} would be {other}, which is that very pattern. So {}",
        and(neighbours),
        and(opposite),
        conclusion(step)
    )
}

pub(super) fn bug(step: &Step, extras: &[Candidate], escape: Escape) -> String {
    let cells: Cells = extras.iter().map(|extra| extra.cell).collect();
    let digits: Candidates = extras.iter().map(|extra| extra.digit).collect();
    let outcome = match escape {
        Escape::OneCell(_) => {
            format!(
                "So {}, which means that {}",
                or(extras.iter().map(|&extra| is(step, extra, true))),
                conclusion(step)
            )
        }
        _ => with_extras(step, cells, digits, escape),
    };
    format!(
        "Without {}, every empty cell would have two candidates, and every candidate two places in \
         each of its units. Such a grid cannot have exactly one solution, as this puzzle does. \
         {outcome}.",
        and(extras.iter().map(|extra| format!(
            "the {} in {}",
            step.symbol(extra.digit),
            extra.cell
        )))
    )
}

/// What follows from one of `cells` having to take one of the digits `extras`.
fn with_extras(step: &Step, cells: Cells, extras: Candidates, escape: Escape) -> String {
    let (one_of, so) = (format!("So {} is {}", or(cells), any_of(step, extras)), conclusion(step));
    match escape {
        Escape::NakedSet(LockedSet { unit, cells: others, digits }) => format!(
            "{one_of}. That cell and {} then take {} between them in {unit}, so {so}",
            and(others),
            each_of(step, digits)
        ),
        Escape::HiddenSet(LockedSet { unit, cells: others, digits }) => format!(
            "{one_of}. In {unit}, the digits {} then fit only in the other of those two cells and \
             in {}, and fill them, so {so}",
            each_of(step, digits),
            and(others)
        ),
        Escape::StrongLink(digit, unit) => format!(
            "{one_of}. The other cell is {0}, as these two are the only places for {0} in \
             {unit}. So {so}",
            step.symbol(digit)
        ),
        _ => format!("{one_of}, and {}", seeing(step, &all_of(cells.len()))),
    }
}
