//! A variant without sums, as the learner takes it: a plain board, and clauses for the rest.

use std::iter::once;
use std::ops::ControlFlow;

use ninefold_core::search::Tally;
use ninefold_core::{Candidates, Rules};

use super::model::{Check, Model};
use super::set::Set;
use super::state::{State, each};
use crate::learn::{self, Handover, Literal};

/// Finds the solutions of `start` that are not `known`.
pub(super) fn learn<const W: usize>(
    model: &Model<W>,
    start: &State<W>,
    rules: &Rules,
    known: &[Vec<u8>],
    tally: &mut Tally<'_>,
) -> ControlFlow<()> {
    let (usual, mut clauses) = (learn::known_units(rules), Vec::new());
    let places = |cells: Set<W>, digit: usize| {
        let cells = cells.filter(move |&cell| start.digits[cell] >> digit & 1 == 1);
        cells.map(move |cell| Literal::holds(cell, digit))
    };
    for digit in 0..model.size {
        let in_group = |group: usize| places(model.groups[group], digit);
        clauses.extend((usual..model.houses).map(|house| in_group(house).collect()));
        for (this, that) in model.twins.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            clauses.extend(in_group(this).map(|it| once(!it).chain(in_group(that)).collect()));
        }
    }
    for check in &model.checks {
        let Check::Pair { cells, partners } = check else { continue };
        for side in [0, 1] {
            let [cell, other] = [cells[side], cells[1 - side]].map(usize::from);
            for digit in each(start.digits[cell]) {
                let fits =
                    |&it: &usize| [partners[digit] >> it, partners[it] >> digit][side] & 1 == 1;
                let fitting =
                    each(start.digits[other]).filter(fits).map(|it| Literal::holds(other, it));
                clauses.push(once(!Literal::holds(cell, digit)).chain(fitting).collect());
            }
        }
    }
    for cell in start.blanks {
        let houses = model.groups[..usual].iter().filter(|house| house.has(cell));
        let peers = houses.fold(model.around[cell].peers, |peers, &house| peers - house);
        for digit in each(start.digits[cell]) {
            let rivals = places(peers.filter(|&peer| peer > cell).collect(), digit);
            clauses.extend(rivals.map(|rival| vec![!Literal::holds(cell, digit), !rival]));
        }
    }
    let left = |cell: usize| Candidates::from_bits(start.digits[cell].into());
    let candidates = (0..rules.shape().cells()).map(left).collect();
    learn::search(Handover { rules, candidates, clauses, latest: &[], known }, tally)
}
