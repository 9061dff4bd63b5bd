//! Alternating inference chains: X-chains, XY-chains and the general kind.
//!
//! A chain alternates strong and weak links, and starts and ends with a strong one. If its first
//! candidate is false then its last is true, so whatever is weakly linked to both is false. If they
//! are the same candidate, it is true.
//!
//! The scale calls this a forcing chain. It counts the victim as a node at either end, and removes
//! only that one.

use super::cycles::Loops;
use super::flood::Flood;
use super::graph::{Graph, Mode, Reached, Search, Vertex, common_victims};
use crate::candidate::CandidateSet;
use crate::findings::{Cost, Findings, Flow, GO_ON};
use crate::{Candidate, Pattern, Position, Technique};

pub(super) fn one_digit(position: &Position, out: &mut Findings) -> Flow {
    let open = if out.on_scale() { Technique::ForcingXChain } else { Technique::XChain };
    find(position, Mode::OneDigit, Some(open), Technique::XCycle, out)
}

pub(super) fn two_candidate_cells(position: &Position, out: &mut Findings) -> Flow {
    // The scale counts an open XY-chain as a mixed chain.
    let open = (!out.on_scale()).then_some(Technique::XyChain);
    find(position, Mode::TwoCandidateCells, open, Technique::YCycle, out)
}

pub(super) fn mixed(position: &Position, out: &mut Findings) -> Flow {
    let open = if out.on_scale() { Technique::ForcingChain } else { Technique::Aic };
    find(position, Mode::Mixed, Some(open), Technique::ContinuousLoop, out)
}

pub(crate) fn every_kind(position: &Position, out: &mut Findings) -> Flow {
    one_digit(position, out)?;
    two_candidate_cells(position, out)?;
    mixed(position, out)
}

/// The scale's order among equals: by mode, then by the candidate it starts from, loops first.
pub(super) fn tie(mode: Mode, start: Candidate, is_open: bool) -> usize {
    (mode as usize * 729 + start.index()) * 2 + usize::from(is_open)
}

/// The fewest candidates in a chain or loop. Anything shorter is pointing or claiming.
pub(super) const SHORTEST: usize = 4;

fn find(
    position: &Position,
    mode: Mode,
    open: Option<Technique>,
    closed: Technique,
    out: &mut Findings,
) -> Flow {
    let is_wanted = |out: &Findings, length| {
        out.wants(closed, length) || open.is_some_and(|open| out.wants(open, length))
    };
    if !is_wanted(out, SHORTEST) {
        return GO_ON;
    }
    let graph = Graph::for_chains(position, mode);
    let mut flood = Flood::new(position, &graph, mode);
    let mut search = Search::new(&graph);
    let mut untried: Vec<Vertex> = graph.vertices().collect();
    let mut length = SHORTEST;
    // Short chains are found first, and then rule out looking for long ones.
    while is_wanted(out, length) && (flood.advance() || length == SHORTEST) {
        if let Some(technique) = open.filter(|&open| out.wants(open, length)) {
            let chains = Chains { position, graph: &graph, mode, technique };
            for start in untried.extract_if(.., |&mut vertex| flood.is_chain_end(vertex)) {
                chains.find_from(start, &mut search, out)?;
            }
        }
        length += 2;
    }
    let loops = Loops { position, graph: &graph, mode, technique: closed };
    let mut starts = graph.vertices().filter(|&vertex| flood.may_be_in_loop(vertex));
    starts.try_for_each(|start| loops.find_from(start, &mut search, out))
}

struct Chains<'a> {
    position: &'a Position,
    graph: &'a Graph,
    mode: Mode,
    technique: Technique,
}

impl Chains<'_> {
    fn find_from(&self, start: Vertex, search: &mut Search, out: &mut Findings) -> Flow {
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
        out: &mut Findings,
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
