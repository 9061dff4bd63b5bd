//! Skyscrapers, two-string kites and other turbot fish.
//!
//! Two strong links on one digit have *bases* that see each other. At most one base holds the
//! digit, so at least one of the two *tips* does.

use ninefold_core::{Cell, UnitKind};

use crate::{Candidate, Cells, Cost, Findings, Geometry, Pattern, State, Technique};

pub(super) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let mut links = Vec::with_capacity(32);
    // The pattern takes four places, and its victim a fifth.
    for digit in out.changes.digits.iter().filter(|&digit| position.places(digit).len() > 4) {
        links.clear();
        for (unit, [base, tip]) in position.strong_links(position.units(), digit) {
            // One that holds in a line and a box counts as the line's.
            let (kind, ends) = (unit.kind(), Cells::from(base) | tip);
            if kind != UnitKind::Box || position.unit_confining(digit, ends) == Some(unit) {
                links.push((kind, base, tip));
            }
        }
        for (index, &(kind, base, tip)) in links.iter().enumerate() {
            let sees_tip = (position.places(digit) & position.peers(tip)) - base;
            if sees_tip.is_empty() {
                continue;
            }
            let sees_base = position.peers(base);
            let others = links[index + 1..].iter().filter(|(_, base, _)| sees_base.contains(*base));
            for &(other_kind, other_base, other_tip) in others {
                let path = [tip, base, other_base, other_tip];
                let victims = (sees_tip & position.peers(other_tip)) - other_base;
                if !victims.is_empty() && Cells::<G>::from_iter(path).len() == 4 {
                    let technique = name(position, [kind, other_kind], [base, other_base]);
                    let nodes = path.map(|cell| Candidate::new(cell, digit));
                    let pattern = || Pattern::Chain { nodes: nodes.into(), closed: false };
                    out.offer(technique, Cost::NONE, position.marks_in(victims, digit), pattern);
                }
            }
        }
    }
}

/// It goes by the kinds of unit that hold the two links, and by the kind that their `bases` share.
fn name<G: Geometry>(position: &State<G>, kinds: [UnitKind; 2], bases: [Cell; 2]) -> Technique {
    let share = |kind| position.units_holding(Cells::from_iter(bases)).any(|it| it.kind() == kind);
    match kinds {
        [UnitKind::Row, UnitKind::Row] if share(UnitKind::Column) => Technique::Skyscraper,
        [UnitKind::Column, UnitKind::Column] if share(UnitKind::Row) => Technique::Skyscraper,
        [UnitKind::Row, UnitKind::Column] if share(UnitKind::Box) => Technique::TwoStringKite,
        _ => Technique::TurbotFish,
    }
}
