//! Franken fish: fish with boxes among their base or cover units.
//!
//! The base is rows and boxes and the cover is columns and boxes, or the other way round. A place
//! in two base units would serve both, so it counts as a fin.

use ninefold_core::{Digit, Unit, UnitKind};

use super::templates::impossible_places;
use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::rating::Cost;
use crate::{Cells, Pattern, Position, Technique};

/// A jellyfish is the largest that players look for.
const LARGEST: usize = 4;

pub(super) fn find(position: &Position, out: &mut Findings) -> Flow {
    for digit in out.changes.digits {
        let (places, victims) = (position.places(digit), impossible_places(position, digit));
        if victims.is_empty() {
            continue;
        }
        // A cell's units are its row, column and box, in that order.
        for (lines, crossing) in [(Unit::ROWS, 1), (Unit::COLUMNS, 0)] {
            let units = lines.into_iter().chain(Unit::BOXES);
            let units: Vec<Unit> = units.filter(|&unit| (places & unit).has_several()).collect();
            let mut net = Net { digit, places, crossing, base: Vec::new(), cover: Vec::new() };
            net.choose_base(&units, Catch { body: Cells::NONE, fins: Cells::NONE, victims }, out)?;
        }
    }
    GO_ON
}

/// Fish are compared by their units, and then by their fins.
fn size(units: usize, fins: Cells) -> usize {
    units * Cells::ALL.len() + fins.len()
}

/// A depth-first search for the base units, and then for the cover.
struct Net {
    digit: Digit,
    places: Cells,
    /// Which of a cell's units is its cover line.
    crossing: usize,
    base: Vec<Unit>,
    cover: Vec<Unit>,
}

#[derive(Clone, Copy)]
struct Catch {
    /// The places in the base.
    body: Cells,
    fins: Cells,
    /// What could still be removed: it is outside the base, and sees every fin.
    victims: Cells,
}

impl Catch {
    fn with_fins(self, fins: Cells) -> Catch {
        Catch { fins: self.fins | fins, victims: self.victims & fins.common_peers(), ..self }
    }
}

impl Net {
    fn choose_base(&mut self, units: &[Unit], catch: Catch, out: &mut Findings) -> Flow {
        if self.base.len() > 1 {
            self.choose_cover(catch.body - catch.fins, catch, out)?;
        }
        let larger = self.base.len() + 1;
        if larger > LARGEST || !out.wants(Technique::FrankenFish, size(larger, Cells::NONE)) {
            return GO_ON;
        }
        for (index, &unit) in units.iter().enumerate() {
            let own = self.places & unit;
            let wider = Catch { body: catch.body | own, victims: catch.victims - own, ..catch };
            let wider = wider.with_fins(catch.body & own);
            if !wider.victims.is_empty() {
                self.base.push(unit);
                self.choose_base(&units[index + 1..], wider, out)?;
                self.base.pop();
            }
        }
        GO_ON
    }

    /// The first of the `loose` places is in a cover line, in a cover box, or a fin.
    fn choose_cover(&mut self, loose: Cells, catch: Catch, out: &mut Findings) -> Flow {
        if self.cover.len() == self.base.len() {
            return self.offer(loose, catch, out);
        }
        let Some(cell) = loose.first() else { return GO_ON };
        for unit in [cell.units()[self.crossing], cell.units()[2]] {
            if !self.base.contains(&unit) {
                self.cover.push(unit);
                self.choose_cover(loose - unit, catch, out)?;
                self.cover.pop();
            }
        }
        let finned = catch.with_fins(cell.into());
        if finned.victims.is_empty() { GO_ON } else { self.choose_cover(loose - cell, finned, out) }
    }

    fn offer(&self, loose: Cells, catch: Catch, out: &mut Findings) -> Flow {
        let Catch { fins, victims, .. } = catch.with_fins(loose);
        let victims = victims & self.cover.iter().copied().collect::<Cells>();
        let mut units = self.base.iter().chain(&self.cover);
        if victims.is_empty() || !units.any(|unit| unit.kind() == UnitKind::Box) {
            return GO_ON;
        }
        let (digit, cost) = (self.digit, Cost::of_size(size(self.base.len(), fins)));
        out.offer(Technique::FrankenFish, cost, CandidateSet::new(victims, digit), || {
            let mut cover = self.cover.clone();
            cover.sort();
            Pattern::Fish { digit, base: self.base.clone(), cover, fins }
        })
    }
}
