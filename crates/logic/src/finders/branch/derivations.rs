//! Tracing the nodes of a branch back to its assumption.

use std::cell::OnceCell;

use super::{Branch, Cause, Derived, InnerChain, Node, Nodes, Place, Rule};
use crate::finders::graph::{Graph, Vertex};
use crate::geometry::Geometry;
use crate::state::State;
use crate::{Candidate, Cases, Inference, Reason};

/// Reads derivations out of the branches of one position.
#[derive(Clone, Copy)]
pub(in crate::finders) struct Derivations<'a, G: Geometry> {
    pub(in crate::finders) position: &'a State<G>,
    pub(in crate::finders) graph: &'a Graph,
}

impl<G: Geometry> Derivations<'_, G> {
    /// The number of distinct nodes that the node at `place` needs, counting itself.
    #[inline]
    pub(in crate::finders) fn size(&self, branch: &Branch<G>, place: Place) -> usize {
        let (place, more) = match branch.at(place).cause {
            Cause::Excluded(parent) => (parent, 1),
            _ => (place, 0),
        };
        let size = &branch.derived[usize::from(place)].1;
        if size.get() == 0 {
            size.set(self.gather(branch, place, &mut { Nodes::<G>::NONE }));
        }
        usize::from(size.get()) + more
    }

    /// The size of the inner chains that the node at `place` needs.
    pub(in crate::finders) fn inner_size(&self, branch: &Branch<G>, place: Place) -> usize {
        let place =
            if let Cause::Excluded(parent) = branch.at(place).cause { parent } else { place };
        let sizes = branch.inner_sizes.get_or_init(|| vec![OnceCell::new(); branch.len()]);
        *sizes[usize::from(place)].get_or_init(|| {
            let mut chains = Vec::new();
            self.add_inner_chains(branch, &[place], &mut chains);
            InnerChain::total_size(chains)
        })
    }

    /// Adds the inner chains that the nodes at `ends` need.
    pub(in crate::finders) fn add_inner_chains(
        &self,
        branch: &Branch<G>,
        ends: &[Place],
        chains: &mut Vec<InnerChain>,
    ) {
        for place in self.needed(branch, ends) {
            if let Cause::Rule(number) = branch.at(place).cause
                && let Rule::Chain(chain) = branch.rules[usize::from(number)].0
            {
                chains.push(chain);
            }
        }
    }

    /// Calls `each` with every node that those at `ends` need, and the cases of which it is the last.
    pub(in crate::finders) fn for_each_needed(
        &self,
        branch: &Branch<G>,
        ends: &[Place],
        mut each: impl FnMut(Candidate, bool, Option<Cases>),
    ) {
        for place in self.needed(branch, ends) {
            let Derived { node, cause, .. } = branch.at(place);
            let candidate = self.graph.candidate(node.vertex());
            let cases = match cause {
                Cause::OnlyDigit => Some(Cases::Cell(candidate.cell)),
                Cause::OnlyPlace(unit) => Some(Cases::Unit(candidate.digit, unit)),
                _ => None,
            };
            each(candidate, node.holds(), cases);
        }
    }

    /// The places of the nodes at `ends` and of all that they need, in the order derived.
    fn needed(&self, branch: &Branch<G>, ends: &[Place]) -> Vec<Place> {
        let mut seen = Nodes::<G>::NONE;
        ends.iter().for_each(|&end| _ = self.gather(branch, end, &mut seen));
        seen.iter().map(|place| place as Place).collect()
    }

    /// The inferences that the nodes at `ends` need, in the order derived.
    pub(in crate::finders) fn inferences(
        &self,
        branch: &Branch<G>,
        ends: &[Place],
    ) -> Vec<Inference> {
        let needed = self.needed(branch, ends);
        let describe = |&place: &Place| {
            let Derived { node, cause, .. } = branch.at(place);
            let mut parents = Vec::new();
            self.for_each_parent(branch, place, |parent| {
                parents.push(needed.partition_point(|&earlier| earlier < parent));
            });
            let reason = match cause {
                Cause::Assumed => Reason::Assumed,
                Cause::Excluded(_) => Reason::Excluded,
                Cause::OnlyDigit => Reason::OnlyDigit,
                Cause::OnlyPlace(unit) => Reason::OnlyPlace(unit),
                Cause::Rule(number) => match &branch.rules[usize::from(number)].0 {
                    Rule::Pattern(pattern) => Reason::Pattern(pattern.clone()),
                    Rule::Chain(_) => unreachable!("nested chains are rated, and never shown"),
                },
            };
            let candidate = self.graph.candidate(node.vertex());
            Inference { candidate, holds: node.holds(), reason, parents }
        };
        needed.iter().map(describe).collect()
    }

    /// Adds `place` and its ancestors to `seen`, and returns how many of them were new.
    fn gather(&self, branch: &Branch<G>, place: Place, seen: &mut Nodes<G>) -> u16 {
        if !seen.insert(place.into()) {
            return 0;
        }
        let mut count = 1;
        self.for_each_parent(branch, place, |parent| count += self.gather(branch, parent, seen));
        count
    }

    #[inline]
    fn for_each_parent(&self, branch: &Branch<G>, place: Place, mut each: impl FnMut(Place)) {
        let Derived { node, cause, .. } = branch.at(place);
        let Candidate { cell, digit } = self.graph.candidate(node.vertex());
        let cases = match cause {
            Cause::Assumed => return,
            Cause::Excluded(parent) => return each(parent),
            Cause::Rule(number) => {
                return branch.rules[usize::from(number)].1.iter().copied().for_each(each);
            }
            Cause::OnlyDigit => Cases::Cell(cell),
            Cause::OnlyPlace(unit) => Cases::Unit(digit, unit),
        };
        self.for_each_case(cases, |rival| {
            if rival != node.vertex() {
                each(branch.place(Node::new(rival, false)));
            }
        });
    }

    /// Calls `each` with every candidate of a cell, or every place for a digit in a unit.
    #[inline]
    pub(in crate::finders) fn for_each_case(&self, cases: Cases, mut each: impl FnMut(Vertex)) {
        let mut each = |cell, digit| each(self.graph.vertex(Candidate::new(cell, digit)));
        match cases {
            Cases::Cell(cell) => self.position.candidates(cell).iter().for_each(|d| each(cell, d)),
            Cases::Unit(digit, unit) => {
                self.position
                    .slots(unit, digit)
                    .iter()
                    .for_each(|at| each(self.position.members(unit)[at], digit));
            }
            Cases::Both(_) | Cases::Clash(_) => {}
        }
    }
}
