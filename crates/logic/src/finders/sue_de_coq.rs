//! Sue de Coq.
//!
//! Take a *core* of cells where a line meets a box, some more cells of the line, and some more of
//! the box. No digit of the core may be in both of those *wings*. Then the cells hold each digit at
//! most once, or once in each wing if the core lacks it. If that only just fills them, every digit
//! is used, and the rest of its line or box loses it.

use ninefold_core::{Candidates, Unit};

use crate::findings::{Findings, Flow, GO_ON};
use crate::rating::Cost;
use crate::slots::{Part, Slots};
use crate::{Cells, LockedSet, Pattern, Position, Technique};

/// The wings share a core's spare digits, and it has at most three cells to take them.
const MOST_SPARE: usize = 2;

pub(super) fn find(position: &Position, out: &mut Findings) -> Flow {
    let mut wings = [Vec::new(), Vec::new()];
    for line in Unit::ROWS.into_iter().chain(Unit::COLUMNS) {
        let marks = position.digits_by_slot(line);
        for first in [0, 3, 6] {
            let (square, segment) = (line.cells()[first].units()[2], Slots(0b111 << first));
            let blanks = position.blanks(line) & segment;
            if blanks.len() < 2 || !out.changes.cells.meets(Cells::from(line) | square) {
                continue;
            }
            for slots in blanks.subsets().filter(|slots| slots.len() > 1) {
                let digits = slots.iter().fold(Slots::NONE, |all, slot| all | marks[slot]).digits();
                if digits.len() >= slots.len() + 2 {
                    let core =
                        Core { position, units: [line, square], cells: slots.cells(line), digits };
                    core.find(&mut wings, out)?;
                }
            }
        }
    }
    GO_ON
}

struct Core<'a> {
    position: &'a Position,
    /// The line and the box.
    units: [Unit; 2],
    cells: Cells,
    digits: Candidates,
}

impl Core<'_> {
    fn find(&self, wings: &mut [Vec<Part>; 2], out: &mut Findings) -> Flow {
        for (wings, unit) in wings.iter_mut().zip(self.units) {
            self.list_wings(unit, wings);
            if wings.is_empty() {
                return GO_ON;
            }
        }
        for (&a, &b) in wings[0].iter().flat_map(|a| wings[1].iter().map(move |b| (a, b))) {
            let only_in_core = self.digits - a.digits - b.digits;
            if (self.digits & a.digits & b.digits).is_empty()
                && only_in_core.len() + a.spare() + b.spare() == self.cells.len()
            {
                self.offer([a, b], only_in_core, out)?;
            }
        }
        GO_ON
    }

    /// The sets of other cells in `unit` that take up more of the core's digits than they spare.
    fn list_wings(&self, unit: Unit, wings: &mut Vec<Part>) {
        let among = self.position.blanks(unit) - Slots::of(self.cells, unit);
        // The other wing needs two of the core's digits.
        let leaves_two = |digits| (self.digits - digits).len() >= 2;
        Part::list(&self.position.digits_by_slot(unit), among, leaves_two, wings);
        wings.retain(|wing| {
            (1..=MOST_SPARE).contains(&wing.spare())
                && (wing.digits & self.digits).len() > wing.spare()
        });
    }

    fn offer(&self, wings: [Part; 2], only_in_core: Candidates, out: &mut Findings) -> Flow {
        let wings = [0, 1].map(|side| LockedSet {
            unit: self.units[side],
            cells: wings[side].slots.cells(self.units[side]),
            digits: wings[side].digits,
        });
        if wings[0].cells.meets(wings[1].cells) {
            return GO_ON;
        }
        let [a, b] = wings.map(|LockedSet { unit, cells, digits }| {
            self.position.marks_in(Cells::from(unit) - self.cells - cells, digits | only_in_core)
        });
        let cost = Cost::of_size((self.cells | wings[0].cells | wings[1].cells).len());
        out.offer(Technique::SueDeCoq, cost, a | b, || Pattern::SueDeCoq {
            core: self.cells,
            wings: wings.map(|wing| wing.cells),
            units: self.units,
        })
    }
}
