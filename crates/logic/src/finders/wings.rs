//! Wings: a few cells with two candidates, one of which must hold a certain digit.

use crate::{Candidate, Cells, Cost, Findings, Geometry, Overlap, Pattern, State, Technique};

/// A pivot *xy* sees wings *xz* and *yz*. Whichever the pivot is, one wing is *z*. With a pivot
/// *xyz*, whose `SIZE` is 3, one of the three is *z*.
pub(crate) fn pivoted<G: Geometry, const SIZE: usize>(position: &State<G>, out: &mut Findings<G>) {
    let technique = [Technique::XyWing, Technique::XyzWing][SIZE - 2];
    let pairs = position.cells_with(2);
    for pivot in position.cells_with(SIZE) {
        let centre = position.candidates(pivot);
        let Overlap { once, twice } = Overlap::of(centre.iter().map(|it| position.places(it)));
        let shares_enough = if SIZE == 2 { once - twice } else { twice };
        let wings = pairs & shares_enough & position.peers(pivot);
        if !wings.has_several() || !out.changes.cells.meets(wings | pivot) {
            continue;
        }
        for first in position.peers_among(pivot, wings) {
            let digits = centre | position.candidates(first);
            let seconds = wings & position.cells_holding(digits - position.candidates(first));
            for second in position.peers_among(pivot, seconds) {
                let (one, other) = (position.candidates(first), position.candidates(second));
                if one | other == digits
                    && let Some(digit) = (one & other).single()
                    && centre | digit.into() == digits
                {
                    let wings = [first, second];
                    let removed = position.all_seeing(Cells::from_iter(wings) | pivot, one & other);
                    let pattern = || Pattern::Wing { pivot, wings, digit };
                    out.offer(technique, Cost::NONE, removed, pattern);
                }
            }
        }
    }
}

/// Two cells *xy* each see one end of a strong link on *y*. They cannot both be *y*, so one is *x*.
pub(crate) fn w<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let pairs = position.cells_with(2);
    for last in pairs {
        let digits = position.candidates(last);
        for first in (pairs & position.cells_holding(digits)).before(last) - position.peers(last) {
            for (x, y) in digits.iter().zip(digits.iter().skip(1).chain(digits)) {
                let victims = position.places(x) & position.peers(first) & position.peers(last);
                let is_bridge = |&(_, [near, far]): &(_, [_; 2])| {
                    position.peers(first).contains(near) && position.peers(last).contains(far)
                };
                if !victims.is_empty()
                    && let Some((_, [near, far])) =
                        position.strong_links(position.units(), y).find(is_bridge)
                {
                    let nodes = [(first, x), (first, y), (near, y), (far, y), (last, y), (last, x)];
                    let nodes = nodes.map(|(cell, digit)| Candidate::new(cell, digit));
                    let pattern = || Pattern::Chain { nodes: nodes.into(), closed: false };
                    let removed = position.marks_in(victims, x);
                    out.offer(Technique::WWing, Cost::NONE, removed, pattern);
                }
            }
        }
    }
}
