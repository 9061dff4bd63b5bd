//! A variant without sums, as the learner takes it: a plain board, and clauses for the rest.

use std::ops::ControlFlow;

use ninefold_core::search::Tally;
use ninefold_core::{Candidates, Digit, Rules};

use super::model::{Check, Model};
use super::state::State;
use crate::learn::{self, Implication};
use crate::singles::{Handover, Placement};

/// Finds the solutions of `start` that are not `known`.
pub(super) fn learn<const W: usize>(
    model: &Model<W>,
    start: &State<W>,
    rules: &Rules,
    known: &[Vec<u8>],
    tally: &mut Tally<'_>,
) -> ControlFlow<()> {
    let left = |cell: usize| Candidates::from_bits(start.digits[cell].into());
    let (plain, mut extras) = (Rules::of(rules.shape()), Vec::new());
    let mut imply = |given: Option<Placement>, any: Vec<Placement>| {
        // A filled cell has no variables. Its clauses are met, or have been drawn on already.
        let is_filled = |&(cell, _): &Placement| !start.blanks.has(cell);
        if !given.iter().chain(&any).any(is_filled) {
            extras.push(Implication { given: given.into_iter().collect(), any });
        }
    };
    let places = |group: usize, digit: Digit| {
        let cells = model.groups[group].filter(|&cell| left(cell).contains(digit));
        Vec::from_iter(cells.map(|cell| (cell, digit)))
    };
    for digit in rules.digits() {
        (plain.units().len()..model.houses).for_each(|house| imply(None, places(house, digit)));
        for (this, that) in model.twins.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            places(this, digit).into_iter().for_each(|it| imply(Some(it), places(that, digit)));
        }
    }
    for check in &model.checks {
        let Check::Pair { cells, partners } = check else { continue };
        let fit = |a: Digit, b: Digit| partners[a.index()] >> b.index() & 1 == 1;
        let [first, second] = cells.map(usize::from);
        for a in left(first) {
            let fitting = left(second).iter().filter(|&b| fit(a, b));
            imply(Some((first, a)), fitting.map(|b| (second, b)).collect());
        }
        for b in left(second) {
            let fitting = left(first).iter().filter(|&a| fit(a, b));
            imply(Some((second, b)), fitting.map(|a| (first, a)).collect());
        }
    }
    for cell in start.blanks {
        let usual = plain.peers(rules.shape().cell(cell)).iter().map(|peer| peer.index()).collect();
        for peer in ((model.around[cell].peers & start.blanks) - usual).filter(|&peer| peer > cell)
        {
            let rivals = |it| Implication { given: vec![(cell, it), (peer, it)], any: Vec::new() };
            extras.extend((left(cell) & left(peer)).iter().map(rivals));
        }
    }
    let cells = || 0..rules.shape().cells();
    let digits = cells().map(|cell| left(cell).single().map_or(0, Digit::get)).collect();
    let open = |cell| if start.blanks.has(cell) { left(cell) } else { Candidates::NONE };
    let board = Handover { rules, digits, candidates: cells().map(open).collect(), latest: &[] };
    learn::search(&board, &extras, known, tally)
}
