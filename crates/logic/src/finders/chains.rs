//! Alternating inference chains: X-chains, XY-chains and the general kind.
//!
//! A chain alternates strong and weak links, and starts and ends with a strong one. If its first
//! candidate is false then its last is true, so whatever is weakly linked to both is false. If they
//! are the same candidate, it is true.
//!
//! The scale calls this a forcing chain. It counts the victim as a node at either end, and removes
//! only that one.

use super::flood::Flood;
use super::graph::{Chains, Graph, Mode, SHORTEST, Vertex, common_victims, strongly_linked, tie};
use super::search::{Reached, Search};
use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::geometry::Geometry;
use crate::rating::{Cost, score};
use crate::state::State;
use crate::{Candidate, Pattern, Score, Technique};

pub(super) fn one_digit<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    let open = if out.on_scale() { Technique::ForcingXChain } else { Technique::XChain };
    find(position, Mode::OneDigit, Some(open), Technique::XCycle, out)
}

pub(super) fn two_candidate_cells<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    // The scale counts an open XY-chain as a mixed chain.
    let open = (!out.on_scale()).then_some(Technique::XyChain);
    find(position, Mode::TwoCandidateCells, open, Technique::YCycle, out)
}

pub(super) fn mixed<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    let open = if out.on_scale() { Technique::ForcingChain } else { Technique::Aic };
    find(position, Mode::Mixed, Some(open), Technique::ContinuousLoop, out)
}

/// Every candidate that the scale can remove by a forcing chain worth at most `limit`.
pub(crate) fn victims_up_to<G: Geometry>(position: &State<G>, limit: Score) -> CandidateSet<G> {
    let fits = |technique, length| score(technique, Cost::of_size(length + 2)) <= limit;
    let (mode, technique) = match fits(Technique::ForcingChain, SHORTEST) {
        true => (Mode::Mixed, Technique::ForcingChain),
        false => (Mode::OneDigit, Technique::ForcingXChain),
    };
    let graph = Graph::new(position, mode, &strongly_linked(position, mode, position.digits()));
    let mut flood = Flood::new(position, &graph, mode, &position.marks());
    let mut length = SHORTEST;
    while fits(technique, length) && flood.advance() {
        length += 2;
    }
    flood.refuted()
}

fn find<G: Geometry>(
    position: &State<G>,
    mode: Mode,
    open: Option<Technique>,
    closed: Technique,
    out: &mut Findings<G>,
) -> Flow {
    let open = open.filter(|&open| out.wants(open, SHORTEST));
    if open.is_none() && !out.wants(closed, SHORTEST) {
        return GO_ON;
    }
    let digits = if mode == Mode::OneDigit { out.changes.digits } else { position.digits() };
    let graph = Graph::new(position, mode, &strongly_linked(position, mode, digits));
    let mut search = Search::new(&graph);
    if let Some(technique) = open {
        let chains = Chains { position, graph: &graph, mode, technique };
        let mut flood =
            Flood::new(position, &graph, mode, &position.marks_in(position.all_cells(), digits));
        let mut untried: Vec<Vertex> = graph.vertices().collect();
        let mut length = SHORTEST;
        // The scale counts a victim at both ends. A chain that places has no victim, but it holds a
        // shorter one that has, and that ends at the same candidate.
        let victim_nodes = if out.on_scale() { 2 } else { 0 };
        // Short chains are found first, and then rule out looking for long ones.
        flood.advance();
        loop {
            for start in untried.extract_if(.., |&mut vertex| flood.is_chain_end(vertex)) {
                chains.find_from(start, &mut search, out)?;
            }
            length += 2;
            if !out.wants(technique, length + victim_nodes) || !flood.advance() {
                break;
            }
        }
        // The victim of a loop is the victim of a chain too.
        if untried.len() == graph.len() && out.is_empty() {
            return GO_ON;
        }
    }
    Chains { position, graph: &graph, mode, technique: closed }.find_loops(&mut search, out)
}

impl<G: Geometry> Chains<'_, G> {
    fn find_from(&self, start: Vertex, search: &mut Search, out: &mut Findings<G>) -> Flow {
        search.start_false(start);
        let mut length = SHORTEST;
        while out.wants(self.technique, length) && search.advance() {
            // A chain reads the same from either end, so half of them are enough.
            for &end in search.layer().iter().filter(|end| end.vertex >= start) {
                self.offer(self.graph.candidate(start), end, length, search, out)?;
            }
            length += 2;
        }
        GO_ON
    }

    #[inline]
    fn offer(
        &self,
        first: Candidate,
        end: Reached,
        length: usize,
        search: &Search,
        out: &mut Findings<G>,
    ) -> Flow {
        let last = self.graph.candidate(end.vertex);
        let pattern = || Pattern::Chain { nodes: search.nodes(end), closed: false };
        let cost =
            |size, settled| Cost { tie: tie(self.mode, settled, true), ..Cost::of_size(size) };
        if first == last {
            return out.offer(self.technique, cost(length, first), first, pattern);
        }
        if self.mode == Mode::TwoCandidateCells && first.digit != last.digit {
            return GO_ON;
        }
        let Some(victims) = common_victims(self.position, first, last) else { return GO_ON };
        if out.on_scale() {
            victims.iter().try_for_each(|victim| {
                out.offer(
                    self.technique,
                    cost(length + 2, victim),
                    CandidateSet::from(victim),
                    pattern,
                )
            })
        } else {
            out.offer(self.technique, Cost::of_size(length), victims, pattern)
        }
    }
}
