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
            if excluders.has_several() {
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
    let digits = base.iter().fold(Candidates::NONE, |all, &cell| all | position.candidates(cell));
    let threatened = |&cell: &Cell| (position.candidates(cell) - digits).is_empty();
    let excluders: Cells = excluders.iter().filter(threatened).collect();
    if excluders.is_empty() {
        return GO_ON;
    }
    let mut trial =
        Trial { position, base, excluders, unused: base.map(|c| position.candidates(c)) };
    if trial.fill(&mut [Digit::ALL[0]; SIZE], 0).is_break() {
        return GO_ON;
    }
    let unused =
        base.into_iter().zip(trial.unused).map(|(cell, digits)| CandidateSet::new(cell, digits));
    let removed = unused.fold(CandidateSet::NONE, |all, set| all | set);
    let pattern = || Pattern::AlignedExclusion { base: Cells::from_iter(base), excluders };
    out.offer(technique, Cost::NONE, removed, pattern)
}

struct Trial<'a, const SIZE: usize> {
    position: &'a Position,
    base: [Cell; SIZE],
    excluders: Cells,
    /// For each base cell, the candidates that no surviving way has used yet.
    unused: [Candidates; SIZE],
}

impl<const SIZE: usize> Trial<'_, SIZE> {
    /// Tries every way to go on from the first `filled` of `way`. Breaks once nothing is unused.
    fn fill(&mut self, way: &mut [Digit; SIZE], filled: usize) -> Flow {
        let options = self.options(&way[..filled]);
        if filled + 1 < SIZE {
            return options.iter().try_for_each(|digit| {
                way[filled] = digit;
                self.fill(way, filled + 1)
            });
        }
        if !options.is_empty() {
            self.unused[filled] -= options;
            (0..filled).for_each(|index| self.unused[index].remove(way[index]));
        }
        if self.unused.iter().all(|digits| digits.is_empty()) { Flow::Break(()) } else { GO_ON }
    }

    /// What the next base cell may hold after those before it have taken `taken`.
    fn options(&self, taken: &[Digit]) -> Candidates {
        let cell = self.base[taken.len()];
        let mut options = self.position.candidates(cell);
        if taken.is_empty() {
            return options;
        }
        for (&earlier, &digit) in self.base.iter().zip(taken) {
            if Cells::peers_of(cell).contains(earlier) {
                options.remove(digit);
            }
        }
        let taken: Candidates = taken.iter().copied().collect();
        for excluder in self.excluders {
            let left = self.position.candidates(excluder) - taken;
            if left.len() == 1 {
                options -= left;
            }
        }
        options
    }
}
