//! Aligned pair and triple exclusion.
//!
//! Try every way to fill two or three *base* cells. A way fails if it repeats a digit in a unit, or
//! takes every candidate of an *excluder*: a cell that sees the whole base. A candidate that is in
//! no surviving way is false.

use ninefold_core::{Candidates, Cell, Digit};

use crate::candidate::CandidateSet;
use crate::findings::{Cost, Findings, Flow, GO_ON};
use crate::orders::peers_among;
use crate::{Cells, Pattern, Position, Technique};

pub(crate) fn pairs(position: &Position, out: &mut Findings) -> Flow {
    for_each_pair(position, position.cells_with(2), |base, excluders| {
        exclude(position, Technique::AlignedPairExclusion, base, excluders, out)
    })
}

pub(crate) fn triples(position: &Position, out: &mut Findings) -> Flow {
    let small = position.cells_with(2) | position.cells_with(3);
    for_each_pair(position, small, |[first, second], excluders| {
        let near_first = small - second;
        let near_second = small - first - Cells::peers_of(first);
        for third in peers_among(first, near_first).chain(peers_among(second, near_second)) {
            let excluders = excluders & Cells::peers_of(third);
            // The same three cells came up before, if a later one could have been the third.
            let could_be_third = |cell: Cell, other: Cell| {
                cell > third
                    && small.contains(cell)
                    && Cells::peers_of(cell).meets(Cells::from(other) | third)
            };
            if excluders.has_several()
                && !could_be_third(first, second)
                && !could_be_third(second, first)
            {
                let base = [first, second, third];
                exclude(position, Technique::AlignedTripleExclusion, base, excluders, out)?;
            }
        }
        GO_ON
    })
}

/// Calls `each` with every two empty cells that both see several of `small`, and with those.
fn for_each_pair(
    position: &Position,
    small: Cells,
    mut each: impl FnMut([Cell; 2], Cells) -> Flow,
) -> Flow {
    let open = position.marks().cells() - position.cells_with(1);
    for second in open {
        let seen = small & Cells::peers_of(second);
        if !seen.has_several() {
            continue;
        }
        for first in open.before(second) {
            let excluders = seen & Cells::peers_of(first);
            if excluders.has_several() {
                each([first, second], excluders)?;
            }
        }
    }
    GO_ON
}

fn exclude<const SIZE: usize>(
    position: &Position,
    technique: Technique,
    base: [Cell; SIZE],
    excluders: Cells,
    out: &mut Findings,
) -> Flow {
    let marks: [Candidates; SIZE] = std::array::from_fn(|index| position.candidates(base[index]));
    let digits = marks.iter().fold(Candidates::NONE, |all, &some| all | some);
    let threatened = |&cell: &Cell| (position.candidates(cell) - digits).is_empty();
    let excluders: Cells = excluders.iter().filter(threatened).collect();
    if excluders.is_empty() {
        return GO_ON;
    }
    let trial = Trial { position, base, marks, excluders };
    let unused = trial.unused();
    if unused.iter().all(|digits| digits.is_empty()) {
        return GO_ON;
    }
    let unused = base.into_iter().zip(unused).map(|(cell, digits)| CandidateSet::new(cell, digits));
    let removed = unused.fold(CandidateSet::NONE, |all, set| all | set);
    let pattern = || Pattern::AlignedExclusion { base: Cells::from_iter(base), excluders };
    out.offer(technique, Cost::NONE, removed, pattern)
}

struct Trial<'a, const SIZE: usize> {
    position: &'a Position,
    base: [Cell; SIZE],
    marks: [Candidates; SIZE],
    excluders: Cells,
}

impl<const SIZE: usize> Trial<'_, SIZE> {
    /// For each base cell, the candidates that are in no surviving way.
    #[inline]
    fn unused(&self) -> [Candidates; SIZE] {
        let mut unused = self.marks;
        for first in self.marks[0] {
            let seconds = self.options(&[first]);
            if SIZE == 2 && !seconds.is_empty() {
                unused[0].remove(first);
                unused[1] -= seconds;
            }
            for second in seconds.iter().filter(|_| SIZE == 3) {
                let could_tell = unused[0].contains(first)
                    || unused[1].contains(second)
                    || !unused[SIZE - 1].is_empty();
                let thirds = if could_tell { self.options(&[first, second]) } else { continue };
                if !thirds.is_empty() {
                    unused[0].remove(first);
                    unused[1].remove(second);
                    unused[SIZE - 1] -= thirds;
                }
            }
        }
        unused
    }

    /// What the next base cell may hold after those before it have taken `taken`.
    #[inline]
    fn options(&self, taken: &[Digit]) -> Candidates {
        let peers = Cells::peers_of(self.base[taken.len()]);
        let mut options = self.marks[taken.len()];
        for (&earlier, &digit) in self.base.iter().zip(taken) {
            if peers.contains(earlier) {
                options.remove(digit);
            }
        }
        let taken: Candidates = taken.iter().copied().collect();
        for excluder in self.excluders {
            let left = self.position.candidates(excluder) - taken;
            options -= if left.len() == 1 { left } else { Candidates::NONE };
        }
        options
    }
}
