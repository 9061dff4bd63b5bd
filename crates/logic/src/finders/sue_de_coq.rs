//! Sue de Coq.
//!
//! Take a *core* of cells where a line meets a box, some more cells of the line, and some more of
//! the box. No digit of the core may be in both of those *wings*. Then the cells hold each digit at
//! most once, or once in each wing if the core lacks it. If that only just fills them, every digit
//! is used, and the rest of its line or box loses it.

use ninefold_core::{Candidates, Unit, UnitKind};

use super::parts::Part;
use crate::{Cells, Cost, Findings, Geometry, Pattern, State, Technique};

/// The wings share a core's spare digits, and it has at most three cells to take them.
const MOST_SPARE: usize = 2;

pub(super) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let mut wings = [Vec::new(), Vec::new()];
    for &line in position.units().iter().filter(|unit| unit.kind() <= UnitKind::Column) {
        let marks = position.digits_by_slot(line);
        for &(square, segment) in position.crossings(line) {
            let blanks = position.blanks(line) & segment;
            if blanks.len() < 2 || !out.changes.cells.meets(position.cells_of([line, square])) {
                continue;
            }
            for slots in blanks.subsets().filter(|slots| (2..=3).contains(&slots.len())) {
                let digits = slots.union_of(marks.as_ref()).digits();
                if digits.len() >= slots.len() + 2 {
                    let cells = position.cells_at(line, slots);
                    Core { position, units: [line, square], cells, digits }.find(&mut wings, out);
                }
            }
        }
    }
}

struct Core<'a, G: Geometry> {
    position: &'a State<G>,
    /// The line and the box.
    units: [Unit; 2],
    cells: Cells<G>,
    digits: Candidates,
}

impl<G: Geometry> Core<'_, G> {
    fn find(&self, wings: &mut [Vec<Part>; 2], out: &mut Findings<G>) {
        for (wings, unit) in wings.iter_mut().zip(self.units) {
            self.list_wings(unit, wings);
            if wings.is_empty() {
                return;
            }
        }
        for (&a, &b) in wings[0].iter().flat_map(|a| wings[1].iter().map(move |b| (a, b))) {
            let only_in_core = self.digits - a.digits - b.digits;
            if (self.digits & a.digits & b.digits).is_empty()
                && only_in_core.len() + a.spare() + b.spare() == self.cells.len()
            {
                self.offer([a, b], only_in_core, out);
            }
        }
    }

    /// The sets of other cells in `unit` that take up more of the core's digits than they spare.
    fn list_wings(&self, unit: Unit, wings: &mut Vec<Part>) {
        // The other wing needs two of the core's digits.
        let leaves_two = |digits| (self.digits - digits).len() >= 2;
        let marks = self.position.digits_by_slot(unit);
        Part::list(marks.as_ref(), self.position.blanks_but(unit, self.cells), leaves_two, wings);
        wings.retain(|wing| {
            (1..=MOST_SPARE).contains(&wing.spare())
                && (wing.digits & self.digits).len() > wing.spare()
        });
    }

    fn offer(&self, wings: [Part; 2], only_in_core: Candidates, out: &mut Findings<G>) {
        let position = self.position;
        let cells = [0, 1].map(|side| position.cells_at(self.units[side], wings[side].slots));
        if cells[0].meets(cells[1]) {
            return;
        }
        let [a, b] = [0, 1].map(|side| {
            let rest = position.cells(self.units[side]) - self.cells - cells[side];
            position.marks_in(rest, wings[side].digits | only_in_core)
        });
        let cost = Cost::of_size((self.cells | cells[0] | cells[1]).len());
        out.offer(Technique::SueDeCoq, cost, a | b, || Pattern::SueDeCoq {
            core: self.cells.cast(),
            wings: Box::new(cells.map(Cells::cast)),
            units: self.units,
        });
    }
}
