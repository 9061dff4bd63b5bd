//! Finds out where useful chains end, before any is traced.
//!
//! Every candidate is supposed true at once, each in a lane of its own. A group that comes out true
//! in the lane of a candidate that it excludes is the end of a chain with that victim.

use super::web::{Index, Web};
use crate::Candidate;
use crate::bits::{Bits, Overlap};
use crate::geometry::Geometry;

/// A bit for each candidate. If there are more, they share lanes, which only suggests some ends in vain.
type Lanes<G> = Bits<<G as Geometry>::Marks>;

/// For each node, the suppositions that bear on it.
pub(super) struct Ends<'a, G: Geometry> {
    web: &'a Web<'a, G>,
    excluded: Vec<Lanes<G>>,
    made_false: Vec<Lanes<G>>,
    made_true: Vec<Lanes<G>>,
    /// As much of `made_true` as has been passed on.
    followed: Vec<Lanes<G>>,
}

impl<'a, G: Geometry> Ends<'a, G> {
    pub(super) fn new(web: &'a Web<'a, G>) -> Ends<'a, G> {
        let mut lanes = vec![web.position.per_cell(0); web.position.size()];
        for (Candidate { cell, digit }, lane) in
            web.position.marks().by_digit().into_iter().zip(0..)
        {
            lanes[digit.index()][cell.index()] = lane;
        }
        let mut excluded = vec![Lanes::<G>::NONE; web.nodes.len()];
        for (node, excluded) in web.nodes.iter().zip(&mut excluded) {
            let mut add = |lane: u16| _ = excluded.insert(usize::from(lane) % Lanes::<G>::ROOM);
            let digit = node.group.digit;
            node.seen.iter().for_each(|cell| add(lanes[digit.index()][cell.index()]));
            if let Some(cell) = node.group.cells.single().filter(|_| web.has_links_in_cells()) {
                let rivals = web.position.candidates(cell) - digit.into();
                rivals.iter().for_each(|rival| add(lanes[rival.index()][cell.index()]));
            }
        }
        let none = vec![Lanes::<G>::NONE; web.nodes.len()];
        Ends {
            web,
            made_false: excluded.clone(),
            excluded,
            made_true: none.clone(),
            followed: none,
        }
    }

    /// Goes one strong link further, unless there is nowhere to go.
    pub(super) fn advance(&mut self) -> bool {
        for (node, (&all, followed)) in self.made_true.iter().zip(&mut self.followed).enumerate() {
            if all != *followed {
                *followed = all;
                self.web.weak(node).for_each(|other| self.made_false[other] |= all);
            }
        }
        for bond in &self.web.bonds {
            let members = self.web.members(bond);
            let Overlap { once, twice } =
                Overlap::of(members.iter().map(|&member| self.made_false[member]));
            for &member in members {
                self.made_true[member] |= once - (self.made_false[member] - twice);
            }
        }
        self.made_true != self.followed
    }

    /// Whether a chain that is no longer than those followed so far may end at `node`.
    #[inline]
    pub(super) fn includes(&self, node: Index) -> bool {
        !(self.made_true[node] & self.excluded[node]).is_empty()
    }

    /// Whether some candidate may be excluded by both `a` and `b`.
    #[inline]
    pub(super) fn share_a_victim(&self, a: Index, b: Index) -> bool {
        !(self.excluded[a] & self.excluded[b]).is_empty()
    }
}
