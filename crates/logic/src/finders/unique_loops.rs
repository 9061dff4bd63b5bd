//! Unique rectangles and loops.
//!
//! Take cells that all hold the same two digits, with none or two of them in every unit. If they
//! ended up with just those digits, the digits could be swapped for a second solution. The puzzle
//! has only one, so some cell of the loop takes an *extra*: one of its other candidates. The cells
//! with extras are the *roof*.

use ninefold_core::{Candidates, Cell, Unit};

use super::parts::Subsets;
use crate::{
    CandidateSet, Cells, Cost, Escape, Findings, Geometry, LockedSet, Overlap, Pattern, Slots,
    State, Technique,
};

pub(crate) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let (pairs, triples) = (position.cells_with(2), position.cells_with(3));
    for start in pairs {
        let digits = position.candidates(start);
        let holders = position.cells_holding(digits);
        let viable = viable(position, holders);
        if viable.contains(start) {
            let walk = Walk { position, start, digits, holders, viable, pairs, triples };
            walk.visit(start, None, Path::default(), out);
        }
    }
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
#[derive(Clone, Copy)]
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

    fn visit(&self, cell: Cell, came_by: Option<Unit>, mut path: Path<G>, out: &mut Findings<G>) {
        path.cells |= cell;
        path.units[path.length % 2] |= self.position.unit_bits(cell);
        path.length += 1;
        let onward = self.position.units_of(cell).filter(|&unit| Some(unit) != came_by);
        if path.units[0] == path.units[1]
            && onward.clone().any(|unit| self.position.cells(unit).contains(self.start))
        {
            if path.length > 4 || out.on_scale {
                let (Walk { position, digits, .. }, cells) = (*self, path.cells);
                Loop { position, cells, digits, roof: cells - self.pairs, missing: 0 }.offer(out);
            }
            return;
        }
        if !self.could_close(&path) {
            return;
        }
        let mut seen = path.extras;
        for unit in onward {
            for next in (self.holders & self.position.cells(unit)) - path.cells {
                let own = self.position.candidates(next) - self.digits;
                // The scale also counts the extras of cells that it has tried and abandoned.
                seen = own | if out.on_scale { seen } else { path.extras };
                let is_usable = own.is_empty() || path.roof_size < 2 || seen.len() == 1;
                let fits = path.units[path.length % 2] & self.position.unit_bits(next) == 0;
                if is_usable && fits && self.viable.contains(next) {
                    let roof_size = path.roof_size + usize::from(!own.is_empty());
                    self.visit(next, Some(unit), Path { extras: seen, roof_size, ..path }, out);
                }
            }
        }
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
    pub(super) fn offer(&self, out: &mut Findings<G>) {
        let Loop { position, digits, roof, .. } = *self;
        if let Some(cell) = roof.single() {
            return self.conclude(Escape::OneCell(cell), position.marks_in(cell, digits), out);
        }
        let extras = position.digits_in(roof) - digits;
        if let Some(digit) = extras.single() {
            self.conclude(Escape::OneDigit(digit), position.all_seeing(roof, extras), out);
        } else if roof.len() == 2 {
            for size in extras.len()..=7 {
                for unit in position.units_holding(roof) {
                    let blanks = position.blanks(unit).len();
                    if blanks >= if out.on_scale { 2 * size } else { size + 2 } {
                        self.naked_sets(unit, size, extras, out);
                    }
                    if blanks >= if out.on_scale { 2 * size + 1 } else { size + 2 } {
                        self.hidden_sets(unit, size, extras, out);
                    }
                }
            }
        }
        // One roof cell holds the linked digit, so the other is the one that takes an extra.
        for digit in digits.iter().filter(|_| roof.len() == 2) {
            if let Some(unit) = position.unit_confining(digit, roof) {
                let removed = position.marks_in(roof, digits - digit.into());
                self.conclude(Escape::StrongLink(digit, unit), removed, out);
            }
        }
    }

    /// The roof acts as one cell that holds the extras.
    fn naked_sets(&self, unit: Unit, size: usize, extras: Candidates, out: &mut Findings<G>) {
        let Loop { position, roof, .. } = *self;
        let (marks, in_one) =
            (position.digits_by_slot(unit), extras - position.digits_in_all(roof));
        let search = Subsets { sets: marks.as_ref(), count: size - 1, span: size };
        search.for_each(position.blanks_but(unit, roof), |slots, digits| {
            let is_excluded = out.on_scale && !(in_one - digits.digits()).is_empty();
            let digits = digits.digits() | extras;
            if digits.len() == size && !is_excluded {
                let members = position.cells_at(unit, slots) | roof;
                // The scale clears only this unit, even if the cells share another.
                let reach = if out.on_scale { position.cells(unit) } else { position.all_cells };
                let removed = position.marks_in(reach & position.common_peers(members), digits);
                self.conclude(Escape::NakedSet(position.locked(unit, slots, digits)), removed, out);
            }
        });
    }

    /// The roof acts as one place for the loop's digits.
    fn hidden_sets(&self, unit: Unit, size: usize, extras: Candidates, out: &mut Findings<G>) {
        let (position, sets) = (self.position, self.position.slots_by_digit(unit));
        let of_loop = Slots(self.digits.bits()).union_of(sets);
        let others = Slots((position.digits() - self.digits - extras).bits());
        Subsets { sets, count: size - 2, span: size - 1 }.for_each(others, |digits, slots| {
            let cells = position.cells_at(unit, slots | of_loop) - self.roof;
            if cells.len() == size - 1 {
                let digits = digits.digits() | self.digits;
                let escape = Escape::HiddenSet(LockedSet { unit, cells: cells.cast(), digits });
                self.conclude(escape, position.marks_in(cells, position.digits() - digits), out);
            }
        });
    }

    fn conclude(&self, escape: Escape, removed: CandidateSet<G>, out: &mut Findings<G>) {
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
        out.offer(technique, cost, removed, pattern);
    }
}
