//! Following an assumption to its consequences, for forcing chains.
//!
//! True nodes and false nodes each wait in their order, and a true one is always served first.

use std::iter::once;

use ninefold_core::search::Need;

use super::branch::{Branch, Cause, Derived, Draft, Node, Place};
use super::lemmas::{Deepen, Lemma};
use crate::finders::chains::graph::{Graph, Links, Vertex};
use crate::geometry::MOST_MARKS;
use crate::{Candidate, Geometry, Table};

/// Along which links an assumption is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only those that the grid has now.
    Static,
    /// Also those that appear as candidates are found false, but only on one digit.
    OneDigit,
    /// All such links.
    Dynamic,
}

/// What is left in a cell, or of a digit in a unit: the sum of [`ONE`] plus the vertex, over each
/// candidate. When only one is left, the sum tells which.
type Tally = u32;

const ONE: Tally = MOST_MARKS as Tally;

/// Marks a tally that has nothing more to tell.
const SETTLED: Tally = 1 << 31;

/// Makes the branches of one position.
pub(super) struct Propagator<'a, G: Geometry> {
    graph: &'a Graph<'a, G>,
    links: &'a Links,
    reach: Reach,
    deepen: Option<Deepen<'a, G>>,
    /// For each vertex, the tally of its cell, and those of its box, row and column.
    homes: Vec<(u16, G::PerHome<u16>)>,
    /// The cells, and then each unit's digits, and the tally of each.
    needs: Vec<Need>,
    at_start: Vec<Tally>,
    /// The tallies less the false nodes served so far.
    tallies: Vec<Tally>,
    draft: Draft,
}

impl<'a, G: Geometry> Propagator<'a, G> {
    pub(super) fn new(graph: &'a Graph<G>, reach: Reach, deepen: Option<Deepen<'a, G>>) -> Self {
        let (position, links) = (graph.position, graph.links());
        let (size, cells) = (position.size(), position.shape().cells());
        let needs = Vec::from_iter(Need::all(&position.rules));
        let mut at_start = vec![0; needs.len()];
        if reach == Reach::OneDigit {
            at_start[..cells].fill(SETTLED);
        }
        let enter = |(&Candidate { cell, digit }, vertex): (&Candidate, Tally)| {
            let mut enter = |need: usize| {
                at_start[need] += ONE + vertex;
                need as u16
            };
            let mut units: G::PerHome<u16> = Table::filled(0, position.homes_of(cell).len());
            for (home, unit) in units.as_mut().iter_mut().zip(position.units_of(cell)) {
                *home = enter(cells + size * unit.index() + digit.index());
            }
            (enter(cell.index()), units)
        };
        let homes = graph.candidates.iter().zip(0..).map(enter).collect();
        let (tallies, draft) = (at_start.clone(), Draft::new(graph.len()));
        Propagator { graph, links, reach, deepen, homes, needs, at_start, tallies, draft }
    }

    /// Everything that follows from `assumption`, up to the first contradiction.
    pub(super) fn follow(&mut self, assumption: Node) -> Branch<'a, G> {
        self.tallies.copy_from_slice(&self.at_start);
        self.draft.derive(once(assumption), Cause::Assumed, 0);
        if assumption.holds() {
            self.serve_true(0);
        }
        let mut next = self.serve(0);
        if let Some(deepen) = self.deepen.take() {
            let (mut working, mut removed) = (self.graph.position.clone(), 0);
            while self.draft.clash.is_none() && removed < next {
                for gone in self.draft.derived[removed..next].iter().filter(|it| !it.node.holds()) {
                    let Candidate { cell, digit } = self.graph.candidate(gone.node.vertex());
                    working.remove(cell, digit);
                }
                deepen(self.graph.position, &working).into_iter().for_each(|it| self.apply(it));
                (removed, next) = (next, self.serve(next));
            }
            self.deepen = Some(deepen);
        }
        self.draft.take(self.graph)
    }

    /// Serves the false nodes from `place` on, and returns where it stopped.
    fn serve(&mut self, mut place: usize) -> usize {
        while place < self.draft.len && self.draft.clash.is_none() {
            let Derived { node, depth, .. } = self.draft.derived[place];
            if !node.holds() {
                self.serve_false(node.vertex(), depth);
            }
            place += 1;
        }
        place
    }

    /// Derives what is left alone without `vertex`, and serves those true nodes at once.
    fn serve_false(&mut self, vertex: Vertex, depth: u16) {
        let (first, loss) = (self.draft.len, ONE + Tally::from(vertex));
        let (tallies, (cell, units)) = (&mut self.tallies[..], &self.homes[usize::from(vertex)]);
        let homes = once(cell).chain(units.as_ref()).map(|&home| usize::from(home));
        // A static branch forgets each loss at once.
        let kept = if self.reach == Reach::Static { 0 } else { loss };
        let least = homes.clone().fold(Tally::MAX, |least, home| {
            tallies[home] -= kept;
            least.min(tallies[home])
        });
        if least + kept - loss >= 2 * ONE {
            return;
        }
        for home in homes {
            let left = tallies[home] + kept - loss;
            let alone = Node::new((left % ONE) as Vertex, true);
            if left / ONE == 1 {
                self.draft.derive(once(alone), Cause::Only(self.needs[home]), depth);
            }
        }
        self.serve_true(first);
    }

    /// Serves the nodes from `first` on, which are all true.
    fn serve_true(&mut self, first: usize) {
        for place in first..self.draft.len {
            let Derived { node, depth, .. } = self.draft.derived[place];
            let (cell, units) = &self.homes[usize::from(node.vertex())];
            let tallies = &mut self.tallies[..];
            units.as_ref().iter().chain([cell]).for_each(|&at| tallies[usize::from(at)] |= SETTLED);
            let rivals = self.links.weak.get(node.vertex()).iter().map(|&it| Node::new(it, false));
            self.draft.derive(rivals, Cause::Excluded(place as Place), depth);
        }
    }

    fn apply(&mut self, Lemma { rule, needs, victims }: Lemma<G>) {
        let (graph, draft) = (self.graph, &mut self.draft);
        let falsified_at = |gone| draft.places[usize::from(graph.vertex(gone))][0];
        let parents = Vec::from_iter(needs.iter().map(falsified_at));
        let depth = parents.iter().max().map_or(0, |&at| draft.derived[usize::from(at)].depth);
        let victims = victims.iter().map(|victim| Node::new(graph.vertex(victim), false));
        draft.derive(victims, Cause::Rule(draft.rules.len() as u16), depth);
        draft.rules.push((rule, parents));
    }
}
