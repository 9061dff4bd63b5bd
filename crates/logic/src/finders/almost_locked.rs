//! ALS-XZ.
//!
//! An *almost locked set* is some cells of a unit with one more digit than cells: if it loses any
//! digit, it holds all the others. A digit *x* is *restricted* between two sets if all its places
//! in them see each other. At most one set then holds *x*, and the other holds all of its other
//! digits, so any other shared digit *z* is in one of them.

use ninefold_core::{Candidates, Digit, Unit};

use crate::bits::Lanes;
use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::orders::units_holding;
use crate::rating::Cost;
use crate::slots::{Part, Slots};
use crate::{Cells, Pattern, Position, Technique};

struct AlmostLocked {
    cells: Cells,
    size: usize,
    digits: Candidates,
    /// For each of its digits, the candidates outside the set that see all its places for that digit.
    seen: CandidateSet,
}

pub(super) fn find(position: &Position, out: &mut Findings) -> Flow {
    let mut sets: Vec<AlmostLocked> = Vec::with_capacity(Lanes::ROOM);
    let mut pages: Vec<Page> = Vec::new();
    for (size, unit, slots) in almost_locked_sets(position) {
        if !out.wants(Technique::AlsXz, size + 1) {
            break;
        }
        let second = AlmostLocked::new(position, slots.cells(unit), size);
        for (page, sets) in pages.iter().zip(sets.chunks(Lanes::ROOM)) {
            for first in page.partners(position, &second).iter().map(|lane| &sets[lane]) {
                if !out.wants(Technique::AlsXz, first.size + size) {
                    break;
                }
                link(position, first, &second, out)?;
            }
        }
        let (page, lane) = (sets.len() / Lanes::ROOM, sets.len() % Lanes::ROOM);
        pages.resize_with(page + 1, || Page {
            in_cell: [Lanes::NONE; 81],
            seeing: [[Lanes::NONE; 81]; 9],
        });
        pages[page].enter(&second, Lanes::only(lane));
        sets.push(second);
    }
    GO_ON
}

impl AlmostLocked {
    fn new(position: &Position, cells: Cells, size: usize) -> AlmostLocked {
        let (digits, mut seen) = (position.digits_in(cells), CandidateSet::NONE);
        for digit in digits {
            let places = position.places(digit);
            seen[digit] = places & (places & cells).common_peers();
        }
        AlmostLocked { cells, size, digits, seen }
    }
}

/// An index of as many sets as there are lanes, so that all are compared with another at once.
struct Page {
    in_cell: [Lanes; 81],
    /// By digit and then by cell, the sets that have that candidate among their `seen`.
    seeing: [[Lanes; 81]; 9],
}

impl Page {
    fn enter(&mut self, set: &AlmostLocked, lane: Lanes) {
        set.cells.iter().for_each(|cell| self.in_cell[cell.index()] |= lane);
        for digit in set.digits {
            set.seen[digit]
                .iter()
                .for_each(|cell| self.seeing[digit.index()][cell.index()] |= lane);
        }
    }

    /// The sets apart from `set` that share with it a restricted digit, and another digit that is
    /// restricted too or has a victim.
    fn partners(&self, position: &Position, set: &AlmostLocked) -> Lanes {
        let any = |lanes: &[Lanes; 81], cells: Cells| {
            cells.iter().fold(Lanes::NONE, |any, cell| any | lanes[cell.index()])
        };
        let (mut partners, mut any_restricted, mut any_useful) =
            (Lanes::NONE, Lanes::NONE, Lanes::NONE);
        for digit in set.digits.iter().filter(|&digit| !set.seen[digit].is_empty()) {
            let seeing = &self.seeing[digit.index()];
            let places = position.places(digit) & set.cells;
            let restricted = places
                .iter()
                .fold(Lanes::below(Lanes::ROOM), |all, cell| all & seeing[cell.index()]);
            let useful = restricted | any(seeing, set.seen[digit]);
            partners |= (restricted & any_useful) | (useful & any_restricted);
            any_restricted |= restricted;
            any_useful |= useful;
        }
        partners - any(&self.in_cell, set.cells)
    }
}

fn link(
    position: &Position,
    first: &AlmostLocked,
    second: &AlmostLocked,
    out: &mut Findings,
) -> Flow {
    let shared = first.digits & second.digits;
    let outside = Cells::ALL - first.cells - second.cells;
    let is_restricted = |&x: &Digit| (position.places(x) & second.cells).is_within(first.seen[x]);
    let restricted: Candidates = shared.iter().filter(is_restricted).collect();
    let removed = match restricted.len() {
        1 => first.seen & second.seen & CandidateSet::new(outside, shared - restricted),
        // Each set holds one of the two restricted digits, and so all of its other digits.
        2 => {
            (first.seen & second.seen & CandidateSet::new(outside, restricted))
                | ((first.seen | second.seen)
                    & CandidateSet::new(Cells::ALL, Candidates::ALL - restricted))
        }
        _ => return GO_ON,
    };
    let pattern = || Pattern::AlmostLockedSets { sets: [first.cells, second.cells], restricted };
    out.offer(Technique::AlsXz, Cost::of_size(first.size + second.size), removed, pattern)
}

/// The size, unit and cells of every almost locked set, the smallest first.
pub(super) fn almost_locked_sets(position: &Position) -> Vec<(usize, Unit, Slots)> {
    let mut sets = Vec::with_capacity(256);
    let mut parts = Vec::with_capacity(128);
    for unit in Unit::ALL {
        let marks = position.digits_by_slot(unit);
        Part::list(&marks, Slots::matching(|slot| marks[slot].len() > 1), |_| true, &mut parts);
        for Part { slots, .. } in parts.iter().filter(|part| part.spare() == 1) {
            // A set that lies in several units belongs to the first of them.
            if slots.len() > 3 || units_holding(slots.cells(unit)).min() == Some(unit) {
                sets.push((slots.len(), unit, *slots));
            }
        }
    }
    sets.sort_by_key(|&(size, ..)| size);
    sets
}
