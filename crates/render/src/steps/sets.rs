//! The sentences for almost locked sets, and for Sue de Coq.

use ninefold_core::{Candidates, Digit, Unit};
use ninefold_logic::{Cells, Step};

use super::conclusion;
use super::words::{all_of, and, each_of, or, seeing, with_marks};

pub(super) fn pair(step: &Step, sets: [Cells; 2], restricted: Candidates) -> String {
    let setting = setting(step, &sets);
    let restricted = step.spell(restricted);
    if restricted.len() > 1 {
        let digits = Vec::from_iter(restricted.chars().map(|digit| format!("{digit}s")));
        return format!(
            "{setting} Their {} all see each other. So each set lacks one of those two digits and \
             holds all its others, and a cell that sees all the places for a digit loses it: {}.",
            digits.join(" all see each other, and their "),
            conclusion(step)
        );
    }
    format!(
        "{setting} Their {restricted}s all see each other, so one set lacks {restricted} and must \
         hold {}.",
        held_by_either(step, sets)
    )
}

pub(super) fn chain(step: &Step, sets: &[Cells], restricted: &[Digit]) -> String {
    let restricted = Vec::from_iter(restricted.iter().map(|&digit| step.symbol(digit)));
    let name = |index| name(step, index);
    let joints = restricted.iter().enumerate();
    let joints =
        joints.map(|(at, digit)| format!("the {digit}s of {} and {}", name(at), name(at + 1)));
    let relay = restricted.windows(2).zip(1..);
    let relay =
        relay.map(|(pair, at)| format!("{} lacks {} and holds {}", name(at), pair[0], pair[1]));
    let (first, last) = (restricted[0], restricted[restricted.len() - 1]);
    let (start, end) = (name(0), name(sets.len() - 1));
    format!(
        "{} These all see each other: {}. If {start} holds {first}, then {}, so {end} lacks {last}. So \
         {start} lacks {first} or {end} lacks {last}, and that set must hold {}.",
        setting(step, sets),
        joints.collect::<Vec<_>>().join("; "),
        relay.collect::<Vec<_>>().join(", so "),
        held_by_either(step, [sets[0], sets[sets.len() - 1]])
    )
}

pub(super) fn sue_de_coq(step: &Step, units: [Unit; 2], core: Cells, wings: [Cells; 2]) -> String {
    let [line, square] = units;
    let [in_line, in_square] = wings.map(|wing| digits_in(step, wing));
    let rest = digits_in(step, core) - in_line - in_square;
    let rest = if rest.is_empty() {
        String::new()
    } else {
        format!("; and {} in both", each_of(step, rest))
    };
    format!(
        "Take {} where {line} meets {square}, with {} from {line} and {} from {square}. Between \
         them they can hold only one each of {} in {line}; {} in {square}{rest}. That is just as \
         many digits as cells, so all are used there, and {}.",
        with_marks(step, core),
        with_marks(step, wings[0]),
        with_marks(step, wings[1]),
        each_of(step, in_line),
        each_of(step, in_square),
        conclusion(step)
    )
}

/// A letter for a set. It is Greek if the puzzle has letters among its digits.
fn name(step: &Step, index: usize) -> char {
    let mut letters = if has_letters(step) { 'α'..='ω' } else { 'A'..='Z' }.cycle();
    letters.nth(index).expect("a cycle has no end")
}

pub(crate) fn has_letters(step: &Step) -> bool {
    step.spell(step.position().rules().digits()).contains(char::is_alphabetic)
}

fn digits_in(step: &Step, cells: Cells) -> Candidates {
    cells.iter().flat_map(|cell| step.position().candidates(cell)).collect()
}

fn setting(step: &Step, sets: &[Cells]) -> String {
    let describe = |(index, &set): (usize, &Cells)| {
        format!(
            "{} is {}, with the digits {}",
            name(step, index),
            and(set),
            step.spell(digits_in(step, set))
        )
    };
    format!(
        "Set {}. Each has one digit more than it has cells, so it can lack only one.",
        sets.iter().enumerate().map(describe).collect::<Vec<_>>().join("; set ")
    )
}

/// The digits that one of `sets` must hold, and what follows.
fn held_by_either(step: &Step, sets: [Cells; 2]) -> String {
    let shared: Candidates = step.eliminations().map(|gone| gone.digit).collect();
    let Some(digit) = shared.single() else {
        let so = conclusion(step);
        return format!(
            "{}. Cells that see all the places for such a digit lose it: {so}",
            each_of(step, shared)
        );
    };
    let holders = (sets[0] | sets[1]) & step.position().places(digit);
    let digit = step.symbol(digit);
    format!("{digit}. So {} is {digit}, and {}", or(holders), seeing(step, &all_of(holders.len())))
}
