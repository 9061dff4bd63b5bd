//! ALS-XZ.
//!
//! An *almost locked set* is some cells of a unit with one more digit than cells: if it loses any
//! digit, it holds all the others. A digit *x* is *restricted* between two sets if all its places
//! in them see each other. At most one set then holds *x*, and the other holds all of its other
//! digits, so any other shared digit *z* is in one of them.

use ninefold_core::{Candidates, Digit, Unit};

use super::parts::Part;
use crate::{
    CandidateSet, Cells, Cost, Findings, Geometry, Lanes, Pattern, Slots, State, Technique,
};

struct AlmostLocked<G: Geometry> {
    cells: Cells<G>,
    size: usize,
    digits: Candidates,
    /// For each of its digits, the candidates outside the set that see all its places for that digit.
    seen: CandidateSet<G>,
}

pub(super) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let mut sets: Vec<AlmostLocked<G>> = Vec::with_capacity(Lanes::ROOM);
    let mut pages: Vec<Page<G>> = Vec::new();
    for (size, unit, slots) in almost_locked_sets(position) {
        if !out.wants(Technique::AlsXz, size + 1) {
            break;
        }
        let cells = position.cells_at(unit, slots);
        let digits = position.digits_in(cells);
        let second = AlmostLocked { cells, size, digits, seen: position.all_seeing(cells, digits) };
        for (page, sets) in pages.iter().zip(sets.chunks(Lanes::ROOM)) {
            for first in page.partners(position, &second).iter().map(|lane| &sets[lane]) {
                if !out.wants(Technique::AlsXz, first.size + size) {
                    break;
                }
                link(position, first, &second, out);
            }
        }
        let (page, lane) = (sets.len() / Lanes::ROOM, sets.len() % Lanes::ROOM);
        pages.resize_with(page + 1, || {
            let in_cell = position.per_cell(Lanes::NONE);
            Page { seeing: vec![in_cell.clone(); position.size()], in_cell }
        });
        pages[page].enter(&second, Lanes::only(lane));
        sets.push(second);
    }
}

/// An index of as many sets as there are lanes, so that all are compared with another at once.
struct Page<G: Geometry> {
    in_cell: G::PerCell<Lanes>,
    /// By digit and then by cell, the sets that have that candidate among their `seen`.
    seeing: Vec<G::PerCell<Lanes>>,
}

impl<G: Geometry> Page<G> {
    fn enter(&mut self, set: &AlmostLocked<G>, lane: Lanes) {
        set.cells.iter().for_each(|cell| self.in_cell[cell.index()] |= lane);
        for digit in set.digits {
            let seeing = &mut self.seeing[digit.index()];
            set.seen[digit].iter().for_each(|cell| seeing[cell.index()] |= lane);
        }
    }

    /// The sets apart from `set` that share with it a restricted digit, and another digit that is
    /// restricted too or has a victim.
    fn partners(&self, position: &State<G>, set: &AlmostLocked<G>) -> Lanes {
        let any = |lanes: &G::PerCell<Lanes>, cells: Cells<G>| {
            cells.iter().fold(Lanes::NONE, |any, cell| any | lanes[cell.index()])
        };
        let [mut partners, mut any_restricted, mut any_useful] = [Lanes::NONE; 3];
        for digit in set.digits.iter().filter(|&digit| !set.seen[digit].is_empty()) {
            let seeing = &self.seeing[digit.index()];
            let places = position.places(digit) & set.cells;
            let restricted = places.iter().fold(Lanes::ALL, |all, cell| all & seeing[cell.index()]);
            let useful = restricted | any(seeing, set.seen[digit]);
            partners |= (restricted & any_useful) | (useful & any_restricted);
            any_restricted |= restricted;
            any_useful |= useful;
        }
        partners - any(&self.in_cell, set.cells)
    }
}

fn link<G: Geometry>(
    position: &State<G>,
    first: &AlmostLocked<G>,
    second: &AlmostLocked<G>,
    out: &mut Findings<G>,
) {
    let shared = first.digits & second.digits;
    let outside = position.all_cells - first.cells - second.cells;
    let seen_by_both = |digits| first.seen & second.seen & CandidateSet::new(outside, digits);
    let is_restricted = |&x: &Digit| (position.places(x) & second.cells).is_within(first.seen[x]);
    let restricted: Candidates = shared.iter().filter(is_restricted).collect();
    let removed = match restricted.len() {
        1 => seen_by_both(shared - restricted),
        // Each set holds one of the two restricted digits, and so all of its other digits.
        2 => {
            let others = (first.seen | second.seen) - CandidateSet::new(position.open, restricted);
            seen_by_both(restricted) | others
        }
        _ => return,
    };
    let sets = || [first.cells.cast(), second.cells.cast()];
    let pattern = || Pattern::AlmostLockedSets { sets: sets(), restricted };
    out.offer(Technique::AlsXz, Cost::of_size(first.size + second.size), removed, pattern);
}

/// More than a classic grid can have. On a large board, only the smallest so many are used.
const MOST_SETS: usize = 7000;

/// The size, unit and cells of every almost locked set, the smallest first.
pub(super) fn almost_locked_sets<G: Geometry>(position: &State<G>) -> Vec<(usize, Unit, Slots)> {
    let mut sets = Vec::with_capacity(256);
    let longest_crossing = position.shape().box_rows().max(position.shape().box_columns());
    let mut parts = Vec::with_capacity(128);
    for &unit in position.units() {
        let marks = position.digits_by_slot(unit);
        let marks = marks.as_ref();
        Part::list(marks, Slots::matching(marks, |digits| digits.len() > 1), |_| true, &mut parts);
        for &Part { slots, .. } in parts.iter().filter(|part| part.spare() == 1) {
            // A set that lies in several units belongs to the first of them.
            if slots.len() > longest_crossing
                || position.units_holding(position.cells_at(unit, slots)).min() == Some(unit)
            {
                sets.push((slots.len(), unit, slots));
            }
        }
    }
    sets.sort_by_key(|&(size, ..)| size);
    sets.truncate(MOST_SETS);
    sets
}
