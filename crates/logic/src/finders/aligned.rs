//! Aligned pair and triple exclusion.
//!
//! Try every way to fill two or three *base* cells. A way fails if it repeats a digit in a unit, or
//! takes every candidate of an *excluder*: a cell that sees the whole base. A candidate that is in
//! no surviving way is false.

use ninefold_core::{Candidates, Cell};

use super::ways::{Pair, Ways};
use crate::bits::Overlap;
use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::geometry::Geometry;
use crate::rating::Cost;
use crate::state::State;
use crate::{Cells, Pattern, Technique};

pub(crate) fn pairs<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    let changed = out.changes.cells;
    for_each_pair(position, position.cells_with(2), |base @ [first, second], excluders| {
        if !changed.meets(excluders | first | second) {
            return GO_ON;
        }
        let pair = Pair::new(position, base);
        let taking = |cell| Ways::taking(pair.renumbered(position.candidates(cell)));
        let ways = excluders.iter().fold(pair.ways(), |ways, cell| ways - taking(cell));
        let Some(unused) = pair.unused(ways) else { return GO_ON };
        offer(position, Technique::AlignedPairExclusion, &base, &unused, excluders, out)
    })
}

pub(crate) fn triples<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    let changed = out.changes.cells;
    let small = position.cells_with(2) | position.cells_with(3);
    for_each_pair(position, small, |[first, second], excluders| {
        let (near_first, near_second) = (position.peers(first), position.peers(second));
        let mut thirds = (small & (near_first | near_second)) - first - second;
        if !changed.meets(excluders | first | second) {
            thirds &= changed;
        }
        // The same three cells came up before, if a later one could have been the third.
        for (cell, other) in [(first, second), (second, first)] {
            if small.contains(cell) {
                let near = position.peers(cell);
                thirds -=
                    if near.contains(other) { position.all_cells() } else { near }.before(cell);
            }
        }
        if thirds.is_empty() {
            return GO_ON;
        }
        thirds &= seeing_several(position, excluders);
        let mut fruitful = Cells::NONE;
        let pair = Pair::new(position, [first, second]);
        let ways = pair.ways();
        let unused =
            |third| unused_in_triple(position, pair, [first, second, third], ways, excluders);
        thirds.iter().filter(|&third| unused(third).is_some()).for_each(|third| fruitful |= third);
        if fruitful.is_empty() {
            return GO_ON;
        }
        for third in position
            .peers_among(first, fruitful)
            .chain(position.peers_among(second, fruitful - near_first))
        {
            let (base, unused) = ([first, second, third], unused(third).unwrap_or_default());
            let excluders = excluders & position.peers(third);
            offer(position, Technique::AlignedTripleExclusion, &base, &unused, excluders, out)?;
        }
        GO_ON
    })
}

/// Calls `each` with every two empty cells that both see several of `small`, and with those.
#[inline]
fn for_each_pair<G: Geometry>(
    position: &State<G>,
    small: Cells<G>,
    mut each: impl FnMut([Cell; 2], Cells<G>) -> Flow,
) -> Flow {
    let open = position.marks().cells() - position.cells_with(1);
    for second in open {
        let seen = small & position.peers(second);
        for first in open.before(second) & seeing_several(position, seen) {
            if Pair::fits(position, [first, second]) {
                each([first, second], seen & position.peers(first))?;
            }
        }
    }
    GO_ON
}

/// The cells that see at least two of `cells`.
#[inline]
fn seeing_several<G: Geometry>(position: &State<G>, cells: Cells<G>) -> Cells<G> {
    Overlap::of(cells.iter().map(|cell| position.peers(cell))).twice
}

/// For each base cell, the candidates in no surviving way, if there are any. `ways` fill the first
/// two cells, and `excluders` see those.
#[inline]
fn unused_in_triple<G: Geometry>(
    position: &State<G>,
    pair: Pair,
    [first, second, third]: [Cell; 3],
    ways: Ways,
    excluders: Cells<G>,
) -> Option<[Candidates; 3]> {
    let near = position.peers(third);
    let marks = position.candidates(third);
    // With only two candidates, trying one twice is quicker than asking how many there are.
    let mut digits = marks.iter().map(Candidates::from);
    let lowest = digits.next()?;
    let tried = [lowest, digits.next().unwrap_or(lowest), digits.next().unwrap_or(lowest)];
    let (mut surviving, mut of_third) = ([ways; 3], Candidates::NONE);
    for (ways, digit) in surviving.iter_mut().zip(tried) {
        *ways = *ways
            - Ways::first_in(pair.renumbered(digit)).only_if(near.contains(first))
            - Ways::second_in(pair.renumbered(digit)).only_if(near.contains(second));
    }
    for excluder in excluders & near {
        for (ways, digit) in surviving.iter_mut().zip(tried) {
            *ways -= Ways::taking(pair.renumbered(position.candidates(excluder) - digit));
        }
    }
    for (ways, digit) in surviving.into_iter().zip(tried) {
        of_third |= if ways.is_empty() { digit } else { Candidates::NONE };
    }
    let any = surviving[0] | surviving[1] | surviving[2];
    let of_pair = pair.unused(any);
    let [of_first, of_second] = of_pair.unwrap_or_default();
    (of_pair.is_some() || !of_third.is_empty()).then_some([of_first, of_second, of_third])
}

#[cold]
fn offer<G: Geometry>(
    position: &State<G>,
    technique: Technique,
    base: &[Cell],
    unused: &[Candidates],
    excluders: Cells<G>,
    out: &mut Findings<G>,
) -> Flow {
    let removed: CandidateSet<G> =
        base.iter().zip(unused).map(|(&cell, &digits)| CandidateSet::new(cell, digits)).collect();
    let base: Cells<G> = base.iter().copied().collect();
    let digits = position.digits_in(base);
    let is_threatened = |&cell: &Cell| (position.candidates(cell) - digits).is_empty();
    let excluders: Cells<G> = excluders.iter().filter(is_threatened).collect();
    if excluders.is_empty() {
        return GO_ON;
    }
    out.offer(technique, Cost::NONE, removed, || Pattern::AlignedExclusion {
        base: base.cast(),
        excluders: excluders.cast(),
    })
}
