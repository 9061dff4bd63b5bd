//! Following an assumption to its consequences, for forcing chains.
//!
//! True nodes and false nodes each wait in their order, and a true one is always served first.

use super::branch::{Branch, Cause, Node, Place};
use super::graph::Graph;
use super::{Finder, fish, intersections, subsets};
use crate::findings::{Effect, Findings, Keep, Rules};
use crate::orders::homes_of;
use crate::slots::Slots;
use crate::{Candidate, Position};

/// How far an assumption is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only along the links that the grid has now.
    Static,
    /// Also along links that appear as candidates are found false, but only on one digit.
    OneDigit,
    /// Along all such links.
    Dynamic,
    /// And through the simple patterns that appear, when all else has run out.
    Patterns,
}

const PATTERNS: [Finder; 4] =
    [intersections::find, subsets::hidden::<2>, subsets::naked::<2>, fish::basic::<2>];

/// Everything that follows from `assumption`, up to the first contradiction.
pub(super) fn propagate(
    position: &Position,
    graph: &Graph,
    reach: Reach,
    assumption: Node,
) -> Branch {
    let branch = Branch::new(graph, assumption);
    let mut run =
        Propagation { original: position, working: position.clone(), graph, reach, branch };
    run.run();
    run.branch
}

struct Propagation<'a> {
    original: &'a Position,
    /// The position less the false nodes served so far.
    working: Position,
    graph: &'a Graph,
    reach: Reach,
    branch: Branch,
}

impl Propagation<'_> {
    fn run(&mut self) {
        let (mut next_true, mut next_false) = (0, 0);
        while self.branch.clash().is_none() {
            if let Some((place, node)) = self.waiting(&mut next_true, true) {
                self.serve_true(place, node);
            } else if let Some((place, node)) = self.waiting(&mut next_false, false) {
                self.serve_false(place, node);
            } else if self.reach != Reach::Patterns || !self.apply_patterns() {
                return;
            }
        }
    }

    /// The next node from `cursor` on that is true, or that is false.
    #[inline]
    fn waiting(&self, cursor: &mut Place, holds: bool) -> Option<(Place, Node)> {
        loop {
            let node = self.branch.node_at(*cursor)?;
            *cursor += 1;
            if node.holds() == holds {
                return Some((*cursor - 1, node));
            }
        }
    }

    #[inline]
    fn serve_true(&mut self, place: Place, node: Node) {
        for &excluded in self.graph.weak(node.vertex()) {
            self.branch.derive(Node::new(excluded, false), Cause::Excluded(place), Some(place));
        }
    }

    #[inline]
    fn serve_false(&mut self, place: Place, node: Node) {
        let Candidate { cell, digit } = self.graph.candidate(node.vertex());
        let mut force = |candidate, cause| {
            self.branch.derive(Node::new(self.graph.vertex(candidate), true), cause, Some(place));
        };
        if self.reach != Reach::OneDigit
            && let Some(other) = (self.working.candidates(cell) - digit.into()).single()
        {
            force(Candidate::new(cell, other), Cause::OnlyDigit);
        }
        for (unit, slot) in homes_of(cell) {
            if let Some(other) =
                (self.working.slots(unit, digit) - Slots::only(slot.into())).single()
            {
                force(Candidate::new(unit.cells()[other], digit), Cause::OnlyPlace(unit));
            }
        }
        if self.reach != Reach::Static {
            self.working.remove(cell, digit);
        }
    }

    /// Derives the eliminations of the first kind of pattern that the assumption has brought about.
    fn apply_patterns(&mut self) -> bool {
        let deleted = self.original.marks() - self.working.marks();
        PATTERNS.into_iter().any(|finder| {
            let mut is_fruitful = false;
            for finding in Findings::new(Rules::Scale, Keep::All).all(finder, &self.working) {
                let Effect::Remove(victims) = finding.effect else { continue };
                let needs = finding.pattern.premises(&self.working, None) & deleted;
                let parents: Vec<Place> = needs
                    .iter()
                    .filter_map(|gone| self.branch.place_of(self.falsity(gone)))
                    .collect();
                let Some(&trigger) = parents.iter().max() else { continue };
                let cause = self.branch.add_pattern(finding.pattern, parents);
                for victim in victims.iter() {
                    self.branch.derive(self.falsity(victim), cause, Some(trigger));
                }
                is_fruitful = true;
            }
            is_fruitful
        })
    }

    fn falsity(&self, candidate: Candidate) -> Node {
        Node::new(self.graph.vertex(candidate), false)
    }
}
