//! Franken fish: fish with boxes among their base or cover units.
//!
//! The base is rows and boxes and the cover is columns and boxes, or the other way round. A place
//! in two base units would serve both, so it counts as a fin.

use ninefold_core::{Digit, Unit, UnitKind};

use super::templates::impossible_places;
use crate::findings::size_by;
use crate::{Cells, Cost, Findings, Geometry, Pattern, State, Technique};

/// A jellyfish is the largest that players look for.
const LARGEST: usize = 4;

pub(super) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for digit in out.changes.digits {
        let victims = impossible_places(position, digit);
        if victims.is_empty() {
            continue;
        }
        // A cell's units are its row, column and box, in that order.
        for (lines, crossing) in [(UnitKind::Row, 1), (UnitKind::Column, 0)] {
            let units = position.plain(lines).iter().chain(position.plain(UnitKind::Box)).copied();
            let units = Vec::from_iter(units.filter(|&it| position.slots(it, digit).has_several()));
            let mut net = Net { position, digit, crossing, base: Vec::new(), cover: Vec::new() };
            net.choose_base(&units, Catch { body: Cells::NONE, fins: Cells::NONE, victims }, out);
        }
    }
}

/// A depth-first search for the base units, and then for the cover.
struct Net<'a, G: Geometry> {
    position: &'a State<G>,
    digit: Digit,
    /// Which of a cell's units is its cover line.
    crossing: usize,
    base: Vec<Unit>,
    cover: Vec<Unit>,
}

#[derive(Clone, Copy)]
struct Catch<G: Geometry> {
    /// The places in the base.
    body: Cells<G>,
    fins: Cells<G>,
    /// What could still be removed: it is outside the base, and sees every fin.
    victims: Cells<G>,
}

impl<G: Geometry> Catch<G> {
    fn with_fins(self, position: &State<G>, fins: Cells<G>) -> Catch<G> {
        let victims = self.victims & position.common_peers(fins);
        Catch { fins: self.fins | fins, victims, ..self }
    }
}

impl<G: Geometry> Net<'_, G> {
    fn choose_base(&mut self, units: &[Unit], catch: Catch<G>, out: &mut Findings<G>) {
        if self.base.len() > 1 {
            self.choose_cover(catch.body - catch.fins, catch, out);
        }
        let larger = self.base.len() + 1;
        if larger > LARGEST || !out.wants(Technique::FrankenFish, size_by(larger, 0)) {
            return;
        }
        for (index, &unit) in units.iter().enumerate() {
            let own = self.position.places_in(unit, self.digit);
            let wider = Catch { body: catch.body | own, victims: catch.victims - own, ..catch };
            let wider = wider.with_fins(self.position, catch.body & own);
            if !wider.victims.is_empty() {
                self.base.push(unit);
                self.choose_base(&units[index + 1..], wider, out);
                self.base.pop();
            }
        }
    }

    /// The first of the `loose` places is in a cover line, in a cover box, or a fin.
    fn choose_cover(&mut self, loose: Cells<G>, catch: Catch<G>, out: &mut Findings<G>) {
        if self.cover.len() == self.base.len() {
            return self.offer(loose, catch, out);
        }
        let Some(cell) = loose.first() else { return };
        let units = self.position.plain_units_of(cell);
        for unit in [units[self.crossing], units[2]] {
            if !self.base.contains(&unit) {
                self.cover.push(unit);
                self.choose_cover(loose - self.position.cells(unit), catch, out);
                self.cover.pop();
            }
        }
        let finned = catch.with_fins(self.position, cell.into());
        if !finned.victims.is_empty() {
            self.choose_cover(loose - cell, finned, out);
        }
    }

    fn offer(&self, loose: Cells<G>, catch: Catch<G>, out: &mut Findings<G>) {
        let Catch { fins, victims, .. } = catch.with_fins(self.position, loose);
        let victims = victims & self.position.cells_of(self.cover.iter().copied());
        let mut units = self.base.iter().chain(&self.cover);
        if victims.is_empty() || !units.any(|unit| unit.kind() == UnitKind::Box) {
            return;
        }
        // Fish are compared by their units, and then by their fins.
        let (digit, cost) = (self.digit, Cost::of_size(size_by(self.base.len(), fins.len())));
        out.offer(Technique::FrankenFish, cost, self.position.marks_in(victims, digit), || {
            let mut cover = self.cover.clone();
            cover.sort();
            Pattern::Fish { digit, base: self.base.clone(), cover, fins: fins.cast() }
        });
    }
}
