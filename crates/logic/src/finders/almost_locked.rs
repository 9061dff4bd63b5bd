//! ALS-XZ.
//!
//! An *almost locked set* is some cells of a unit with one more digit than cells: if it loses any
//! digit, it holds all the others. A digit *x* is *restricted* between two sets if all its places
//! in them see each other. At most one set then holds *x*, and the other holds all of its other
//! digits, so any other shared digit *z* is in one of them.

use ninefold_core::{Candidates, Digit, Unit};

use crate::candidate::CandidateSet;
use crate::findings::{Cost, Findings, Flow, GO_ON};
use crate::slots::{Slots, Subsets};
use crate::{Cells, Pattern, Position, Technique};

struct AlmostLocked {
    cells: Cells,
    size: usize,
    digits: Candidates,
    /// For each of its digits, the candidates outside the set that see all its places for that digit.
    seen: CandidateSet,
}

pub(super) fn find(position: &Position, out: &mut Findings) -> Flow {
    let sets = almost_locked_sets(position);
    for (index, second) in sets.iter().enumerate() {
        for first in &sets[..index] {
            let shared = first.digits & second.digits;
            if shared.len() > 1
                && !first.cells.meets(second.cells)
                && out.wants(Technique::AlsXz, first.size + second.size)
            {
                link(position, first, second, shared, out)?;
            }
        }
    }
    GO_ON
}

fn link(
    position: &Position,
    first: &AlmostLocked,
    second: &AlmostLocked,
    shared: Candidates,
    out: &mut Findings,
) -> Flow {
    let is_restricted = |&x: &Digit| (position.places(x) & second.cells).is_within(first.seen[x]);
    let restricted: Candidates = shared.iter().filter(is_restricted).collect();
    let outside = Cells::ALL - first.cells - second.cells;
    let removed = match restricted.len() {
        1 => first.seen & second.seen & CandidateSet::new(outside, shared - restricted),
        // Each set holds one of the two restricted digits, and so all of its other digits.
        2 => {
            (first.seen & second.seen & CandidateSet::new(outside, restricted))
                | ((first.seen | second.seen) & CandidateSet::new(Cells::ALL, !restricted))
        }
        _ => return GO_ON,
    };
    let pattern = || Pattern::AlmostLockedSets { sets: [first.cells, second.cells], restricted };
    out.offer(Technique::AlsXz, Cost::of_size(first.size + second.size), removed, pattern)
}

/// Every almost locked set, the smallest first.
fn almost_locked_sets(position: &Position) -> Vec<AlmostLocked> {
    let mut sets: Vec<AlmostLocked> = Vec::new();
    for size in 1..=8 {
        let first_of_size = sets.len();
        for unit in Unit::ALL.into_iter().filter(|&unit| position.blanks(unit).len() > size) {
            let search =
                Subsets { sets: &position.digits_by_slot(unit), count: size, span: size + 1 };
            let _ = search.for_each(Slots::ALL, |slots, digits| {
                let (cells, digits) = (slots.cells(unit), digits.digits());
                if digits.len() > size && sets[first_of_size..].iter().all(|set| set.cells != cells)
                {
                    let mut seen = CandidateSet::NONE;
                    for digit in digits {
                        let places = position.places(digit);
                        seen[digit] = places & (places & cells).common_peers();
                    }
                    sets.push(AlmostLocked { cells, size, digits, seen });
                }
                GO_ON
            });
        }
    }
    sets
}
