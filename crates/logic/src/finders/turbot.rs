//! Skyscrapers, two-string kites and other turbot fish.
//!
//! Two strong links on one digit have *bases* that see each other. At most one base holds the
//! digit, so at least one of the two *tips* does.

use ninefold_core::{Cell, UnitKind};

use crate::{Candidate, Cells, Cost, Findings, Geometry, Pattern, State, Technique};

#[derive(Clone, Copy)]
struct StrongLink {
    kind: UnitKind,
    base: Cell,
    tip: Cell,
}

pub(super) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let mut links = Vec::with_capacity(32);
    // The pattern takes four places, and its victim a fifth.
    for digit in out.changes.digits.iter().filter(|&digit| position.places(digit).len() > 4) {
        links.clear();
        for (unit, [base, tip]) in position.strong_links(position.units(), digit) {
            // One that holds in a line and a box counts as the line's.
            let (kind, ends) = (unit.kind(), Cells::from(base) | tip);
            if kind != UnitKind::Box || position.unit_confining(digit, ends) == Some(unit) {
                links.push(StrongLink { kind, base, tip });
            }
        }
        for (index, &first) in links.iter().enumerate() {
            let bases = position.peers(first.base);
            let sees_tip = (position.places(digit) & position.peers(first.tip)) - first.base;
            if sees_tip.is_empty() {
                continue;
            }
            for &second in links[index + 1..].iter().filter(|second| bases.contains(second.base)) {
                let path = [first.tip, first.base, second.base, second.tip];
                let victims = (sees_tip & position.peers(second.tip)) - second.base;
                if !victims.is_empty() && Cells::<G>::from_iter(path).len() == 4 {
                    let removed = position.marks_in(victims, digit);
                    let nodes = path.map(|cell| Candidate::new(cell, digit));
                    let pattern = || Pattern::Chain { nodes: nodes.into(), closed: false };
                    out.offer(name(position, first, second), Cost::NONE, removed, pattern);
                }
            }
        }
    }
}

fn name<G: Geometry>(position: &State<G>, first: StrongLink, second: StrongLink) -> Technique {
    let share = |line: fn(Cell) -> usize| line(first.base) == line(second.base);
    let mut shared = position.units_holding(Cells::from(first.base) | second.base);
    match (first.kind, second.kind) {
        (UnitKind::Row, UnitKind::Row) if share(Cell::column) => Technique::Skyscraper,
        (UnitKind::Column, UnitKind::Column) if share(Cell::row) => Technique::Skyscraper,
        (UnitKind::Row, UnitKind::Column) if shared.any(|unit| unit.kind() == UnitKind::Box) => {
            Technique::TwoStringKite
        }
        _ => Technique::TurbotFish,
    }
}
