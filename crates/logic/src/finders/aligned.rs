//! Aligned pair and triple exclusion.
//!
//! Try every way to fill two or three *base* cells. A way fails if it repeats a digit in a unit, or
//! takes every candidate of an *excluder*: a cell that sees the whole base. A candidate that is in
//! no surviving way is false.

use ninefold_core::{Candidates, Cell};

use super::ways::Ways;
use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::orders::peers_among;
use crate::rating::Cost;
use crate::{Cells, Pattern, Position, Technique};

pub(crate) fn pairs(position: &Position, out: &mut Findings) -> Flow {
    let changed = out.changes.cells;
    for_each_pair(position, position.cells_with(2), |base @ [first, second], excluders| {
        if !changed.meets(excluders | first | second) {
            return GO_ON;
        }
        let all = ways_to_fill(position, base);
        let ways =
            excluders.iter().fold(all, |ways, cell| ways - Ways::taking(position.candidates(cell)));
        let Some(unused) = ways.unused([position.candidates(first), position.candidates(second)])
        else {
            return GO_ON;
        };
        offer(position, Technique::AlignedPairExclusion, &base, &unused, excluders, out)
    })
}

pub(crate) fn triples(position: &Position, out: &mut Findings) -> Flow {
    let changed = out.changes.cells;
    let small = position.cells_with(2) | position.cells_with(3);
    for_each_pair(position, small, |[first, second], excluders| {
        let (near_first, near_second) = (Cells::peers_of(first), Cells::peers_of(second));
        let mut thirds = (small & (near_first | near_second)) - first - second;
        if !changed.meets(excluders | first | second) {
            thirds &= changed;
        }
        // The same three cells came up before, if a later one could have been the third.
        for (cell, other) in [(first, second), (second, first)] {
            if small.contains(cell) {
                let near = Cells::peers_of(cell);
                thirds -= if near.contains(other) { Cells::ALL } else { near }.before(cell);
            }
        }
        if thirds.is_empty() {
            return GO_ON;
        }
        thirds &= seeing_several(excluders);
        let mut fruitful = Cells::NONE;
        let ways = ways_to_fill(position, [first, second]);
        let unused = |third| unused_in_triple(position, [first, second, third], ways, excluders);
        thirds.iter().filter(|&third| unused(third).is_some()).for_each(|third| fruitful |= third);
        if fruitful.is_empty() {
            return GO_ON;
        }
        for third in peers_among(first, fruitful).chain(peers_among(second, fruitful - near_first))
        {
            let (base, unused) = ([first, second, third], unused(third).unwrap_or_default());
            let excluders = excluders & Cells::peers_of(third);
            offer(position, Technique::AlignedTripleExclusion, &base, &unused, excluders, out)?;
        }
        GO_ON
    })
}

/// Calls `each` with every two empty cells that both see several of `small`, and with those.
#[inline]
fn for_each_pair(
    position: &Position,
    small: Cells,
    mut each: impl FnMut([Cell; 2], Cells) -> Flow,
) -> Flow {
    let open = position.marks().cells() - position.cells_with(1);
    for second in open {
        let seen = small & Cells::peers_of(second);
        for first in open.before(second) & seeing_several(seen) {
            each([first, second], seen & Cells::peers_of(first))?;
        }
    }
    GO_ON
}

/// The cells that see at least two of `cells`.
#[inline]
fn seeing_several(cells: Cells) -> Cells {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    for peers in cells.iter().map(Cells::peers_of) {
        twice |= once & peers;
        once |= peers;
    }
    twice
}

#[inline]
fn ways_to_fill(position: &Position, [first, second]: [Cell; 2]) -> Ways {
    let ways =
        Ways::first_in(position.candidates(first)) & Ways::second_in(position.candidates(second));
    ways - Ways::REPEATING.only_if(Cells::peers_of(first).contains(second))
}

/// For each base cell, the candidates in no surviving way, if there are any. `ways` fill the first
/// two cells, and `excluders` see those.
#[inline]
fn unused_in_triple(
    position: &Position,
    [first, second, third]: [Cell; 3],
    ways: Ways,
    excluders: Cells,
) -> Option<[Candidates; 3]> {
    let near = Cells::peers_of(third);
    let marks = position.candidates(third);
    // With only two candidates, trying one twice is quicker than asking how many there are.
    let mut digits = marks.iter().map(Candidates::from);
    let lowest = digits.next()?;
    let tried = [lowest, digits.next().unwrap_or(lowest), digits.next().unwrap_or(lowest)];
    let (mut surviving, mut of_third) = ([ways; 3], Candidates::NONE);
    for (ways, digit) in surviving.iter_mut().zip(tried) {
        *ways = *ways
            - Ways::first_in(digit).only_if(near.contains(first))
            - Ways::second_in(digit).only_if(near.contains(second));
    }
    for excluder in excluders & near {
        for (ways, digit) in surviving.iter_mut().zip(tried) {
            *ways = *ways - Ways::taking(position.candidates(excluder) - digit);
        }
    }
    for (ways, digit) in surviving.into_iter().zip(tried) {
        of_third |= if ways.is_empty() { digit } else { Candidates::NONE };
    }
    let any = surviving[0] | surviving[1] | surviving[2];
    let of_pair = any.unused([position.candidates(first), position.candidates(second)]);
    let [of_first, of_second] = of_pair.unwrap_or_default();
    (of_pair.is_some() || !of_third.is_empty()).then_some([of_first, of_second, of_third])
}

#[cold]
fn offer(
    position: &Position,
    technique: Technique,
    base: &[Cell],
    unused: &[Candidates],
    excluders: Cells,
    out: &mut Findings,
) -> Flow {
    let removed = base.iter().zip(unused).map(|(&cell, &digits)| CandidateSet::new(cell, digits));
    let removed = removed.fold(CandidateSet::NONE, |all, set| all | set);
    let base: Cells = base.iter().copied().collect();
    let digits = position.digits_in(base);
    let is_threatened = |&cell: &Cell| (position.candidates(cell) - digits).is_empty();
    let excluders: Cells = excluders.iter().filter(is_threatened).collect();
    if excluders.is_empty() {
        return GO_ON;
    }
    out.offer(technique, Cost::NONE, removed, || Pattern::AlignedExclusion { base, excluders })
}
