//! Unique rectangles and loops.
//!
//! Take cells that all hold the same two digits, with none or two of them in every unit. If they
//! ended up with just those digits, the digits could be swapped for a second solution. The puzzle
//! has only one, so some cell of the loop takes an *extra*: one of its other candidates. The cells
//! with extras are the *roof*.

use ninefold_core::{Candidates, Cell, Unit};

use crate::bits::Overlap;
use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::geometry::Geometry;
use crate::rating::Cost;
use crate::slots::{Slots, Subsets};
use crate::state::State;
use crate::{Cells, Escape, LockedSet, Pattern, Technique};

pub(crate) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    let (pairs, triples) = (position.cells_with(2), position.cells_with(3));
    for start in pairs {
        let digits = position.candidates(start);
        let holders = position.cells_holding(digits);
        let viable = viable(position, holders);
        if viable.contains(start) {
            let walk = Walk { position, start, digits, holders, viable, pairs, triples };
            walk.visit(start, None, Path::default(), out)?;
        }
    }
    GO_ON
}

/// What is left of `cells` when those that are alone in some unit, and so in no loop, are dropped.
fn viable<G: Geometry>(position: &State<G>, mut cells: Cells<G>) -> Cells<G> {
    loop {
        let before = cells;
        let twice = Overlap::of(before.iter().map(|cell| position.unit_bits(cell))).twice;
        for cell in before {
            if position.unit_bits(cell) & !twice != 0 {
                cells.remove(cell);
            }
        }
        if cells == before {
            return cells;
        }
    }
}

/// A depth-first search for the loops through one cell.
struct Walk<'a, G: Geometry> {
    position: &'a State<G>,
    start: Cell,
    digits: Candidates,
    holders: Cells<G>,
    viable: Cells<G>,
    pairs: Cells<G>,
    triples: Cells<G>,
}

#[derive(Clone, Copy, Default)]
struct Path<G: Geometry> {
    cells: Cells<G>,
    length: usize,
    roof_size: usize,
    extras: Candidates,
    /// The units of the even and of the odd cells, as bits. In a loop these are the same.
    units: [u128; 2],
}

impl<G: Geometry> Walk<'_, G> {
    /// Whether each unit that has one cell of `path` has another that could still join it.
    #[inline]
    fn could_close(&self, path: &Path<G>) -> bool {
        if path.roof_size < 2 {
            return true;
        }
        let roofs = path.extras.single().map_or(Cells::NONE, |extra| self.position.places(extra));
        let usable = (self.viable & (self.pairs | (self.triples & roofs))) - path.cells;
        let mut lacking = path.units[0] ^ path.units[1];
        usable.iter().for_each(|cell| lacking &= !self.position.unit_bits(cell));
        lacking == 0
    }

    fn visit(
        &self,
        cell: Cell,
        came_by: Option<Unit>,
        mut path: Path<G>,
        out: &mut Findings<G>,
    ) -> Flow {
        path.cells |= cell;
        path.units[path.length % 2] |= self.position.unit_bits(cell);
        path.length += 1;
        let onward = self.position.units_of(cell).filter(|&unit| Some(unit) != came_by);
        if path.units[0] == path.units[1]
            && onward.clone().any(|unit| self.position.cells(unit).contains(self.start))
        {
            let roof = path.cells - self.pairs;
            let Walk { position, digits, .. } = *self;
            let is_wanted = path.length > 4 || out.on_scale();
            let found = Loop { position, cells: path.cells, digits, roof, missing: 0 };
            return if is_wanted { found.offer(out) } else { GO_ON };
        }
        if !self.could_close(&path) {
            return GO_ON;
        }
        let mut seen = path.extras;
        for unit in onward {
            for next in (self.holders & self.position.cells(unit)) - path.cells {
                let own = self.position.candidates(next) - self.digits;
                // The scale also counts the extras of cells that it has tried and abandoned.
                seen = own | if out.on_scale() { seen } else { path.extras };
                let is_usable = own.is_empty() || path.roof_size < 2 || seen.len() == 1;
                let fits = path.units[path.length % 2] & self.position.unit_bits(next) == 0;
                if is_usable && fits && self.viable.contains(next) {
                    let roof_size = path.roof_size + usize::from(!own.is_empty());
                    self.visit(next, Some(unit), Path { extras: seen, roof_size, ..path }, out)?;
                }
            }
        }
        GO_ON
    }
}

pub(super) struct Loop<'a, G: Geometry> {
    pub(super) position: &'a State<G>,
    pub(super) cells: Cells<G>,
    pub(super) digits: Candidates,
    pub(super) roof: Cells<G>,
    /// How many of the cells lack one of the digits.
    pub(super) missing: usize,
}

impl<G: Geometry> Loop<'_, G> {
    pub(super) fn offer(&self, out: &mut Findings<G>) -> Flow {
        if let Some(cell) = self.roof.single() {
            let removed = self.position.marks_in(cell, self.digits);
            return self.conclude(Escape::OneCell(cell), removed, out);
        }
        let extras = self.position.digits_in(self.roof) - self.digits;
        if let Some(digit) = extras.single() {
            let removed = self.position.marks_in(self.position.common_peers(self.roof), digit);
            self.conclude(Escape::OneDigit(digit), removed, out)?;
        } else if self.roof.len() == 2 {
            for size in extras.len()..=7 {
                for unit in self.position.units_holding(self.roof) {
                    self.naked_sets(unit, size, extras, out)?;
                    self.hidden_sets(unit, size, extras, out)?;
                }
            }
        }
        if self.roof.len() == 2 { self.strong_links(out) } else { GO_ON }
    }

    /// The roof acts as one cell that holds the extras.
    fn naked_sets(
        &self,
        unit: Unit,
        size: usize,
        extras: Candidates,
        out: &mut Findings<G>,
    ) -> Flow {
        let least_blanks = if out.on_scale() { 2 * size } else { size + 2 };
        if self.position.blanks(unit).len() < least_blanks {
            return GO_ON;
        }
        let in_both =
            self.roof.iter().fold(extras, |both, cell| both & self.position.candidates(cell));
        let marks = self.position.digits_by_slot(unit);
        let search =
            Subsets { sets: &marks.as_ref()[..self.position.size()], count: size - 1, span: size };
        search.for_each(Slots::ALL - self.position.slots_of(unit, self.roof), |slots, digits| {
            let is_excluded = out.on_scale() && !(extras - digits.digits() - in_both).is_empty();
            let digits = digits.digits() | extras;
            if digits.len() != size || is_excluded {
                return GO_ON;
            }
            // The scale clears only this unit, even if the cells share another.
            let cells = self.position.cells_at(unit, slots);
            let (set, members) =
                (LockedSet { unit, cells: cells.cast(), digits }, cells | self.roof);
            let reach = if out.on_scale() {
                self.position.cells(unit) - members
            } else {
                self.position.common_peers(members)
            };
            let removed = self.position.marks_in(reach, set.digits);
            self.conclude(Escape::NakedSet(set), removed, out)
        })
    }

    /// The roof acts as one place for the loop's digits.
    fn hidden_sets(
        &self,
        unit: Unit,
        size: usize,
        extras: Candidates,
        out: &mut Findings<G>,
    ) -> Flow {
        let least_blanks = if out.on_scale() { 2 * size + 1 } else { size + 2 };
        if self.position.blanks(unit).len() < least_blanks {
            return GO_ON;
        }
        let of_loop =
            self.digits.iter().fold(Slots::NONE, |all, d| all | self.position.slots(unit, d));
        let search =
            Subsets { sets: self.position.slots_by_digit(unit), count: size - 2, span: size - 1 };
        search.for_each((self.position.digits() - self.digits - extras).into(), |digits, slots| {
            let cells = self.position.cells_at(unit, slots | of_loop) - self.roof;
            if cells.len() != size - 1 {
                return GO_ON;
            }
            let set =
                LockedSet { unit, cells: cells.cast(), digits: digits.digits() | self.digits };
            self.conclude(
                Escape::HiddenSet(set),
                self.position.marks_in(cells, self.position.digits() - set.digits),
                out,
            )
        })
    }

    /// One roof cell holds the linked digit, so the other is the one that takes an extra.
    fn strong_links(&self, out: &mut Findings<G>) -> Flow {
        for digit in self.digits {
            if let Some(unit) = self.position.unit_confining(digit, self.roof) {
                let removed = self.position.marks_in(self.roof, self.digits - digit.into());
                self.conclude(Escape::StrongLink(digit, unit), removed, out)?;
            }
        }
        GO_ON
    }

    fn conclude(&self, escape: Escape, removed: CandidateSet<G>, out: &mut Findings<G>) -> Flow {
        let (technique, for_length) = match self.cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 1),
            8 => (Technique::UniqueLoop, 2),
            _ => (Technique::UniqueLoop, 5),
        };
        let (kind, for_set) = match escape {
            Escape::OneCell(_) => (1, 0),
            Escape::OneDigit(_) => (2, 0),
            Escape::NakedSet(set) => (3, set.digits.len() - 1),
            Escape::HiddenSet(set) => (3, set.digits.len() - 2),
            Escape::StrongLink(..) | Escape::XWing(..) | Escape::Corner(_) => (4, 0),
        };
        // Sudoku Explainer adds in floating point, where 4.6 + 0.1 is just below 4.7.
        let tie = if (for_length, for_set) == (1, 1) { 0 } else { kind };
        let cost = Cost { surcharge: for_length + for_set as u8, size: self.missing, tie };
        let pattern =
            || Pattern::UniqueLoop { cells: self.cells.cast(), digits: self.digits, escape };
        out.offer(technique, cost, removed, pattern)
    }
}
