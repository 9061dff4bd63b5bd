//! Chains that close into a loop.
//!
//! Round a loop, either all the odd candidates are true or all the even ones are. So one end of
//! every weak link is true, and whatever else is weakly linked to both ends is false.

use super::chains::{SHORTEST, tie};
use super::graph::{Graph, Mode, Reached, Search, Vertex, common_victims};
use crate::candidate::CandidateSet;
use crate::findings::{Cost, Findings, Flow, GO_ON};
use crate::{Candidate, Cells, Pattern, Position, Technique};

pub(super) fn find(
    position: &Position,
    graph: &Graph,
    mode: Mode,
    technique: Technique,
    out: &mut Findings,
) -> Flow {
    let mut search = Search::new(graph);
    for start in graph.vertices() {
        search.start_true(start);
        let tie = tie(mode, graph.candidate(start), false);
        let mut length = SHORTEST;
        while out.wants(technique, length) && search.advance() {
            for &end in search.layer() {
                for closer in closers(graph, &search, start, end) {
                    let mut nodes = search.nodes(end);
                    nodes[0] = graph.candidate(closer);
                    let victims = if out.on_scale() { victims_on_scale } else { victims };
                    let removed = victims(position, &nodes);
                    let cost = Cost { tie, ..Cost::of_size(length) };
                    out.offer(technique, cost, removed, || Pattern::Chain { nodes, closed: true })?;
                }
            }
            length += 2;
        }
    }
    GO_ON
}

/// The vertices that `end` makes false, that make `start` true, and that the path has not used.
#[inline]
fn closers<'a>(
    graph: &'a Graph,
    search: &'a Search,
    start: Vertex,
    end: Reached,
) -> impl Iterator<Item = Vertex> + 'a {
    graph.weak(end.vertex).iter().copied().filter(move |closer| {
        graph.strong(start).contains(closer) && search.path_back(end).all(|link| link.by != *closer)
    })
}

fn victims(position: &Position, nodes: &[Candidate]) -> CandidateSet {
    if !are_distinct(nodes) {
        return CandidateSet::NONE;
    }
    let weak_links =
        (1..nodes.len()).step_by(2).map(|at| (nodes[at], nodes[(at + 1) % nodes.len()]));
    let victims = weak_links.filter_map(|(a, b)| common_victims(position, a, b));
    victims.fold(CandidateSet::NONE, |all, some| all | some)
}

/// The scale takes any true and false node of one digit, but spares the loop's own cells.
fn victims_on_scale(position: &Position, nodes: &[Candidate]) -> CandidateSet {
    let mut seen = [CandidateSet::NONE; 2];
    let mut outside = Cells::ALL;
    for (index, node) in nodes.iter().enumerate() {
        seen[index % 2][node.digit] |= Cells::peers_of(node.cell);
        outside -= node.cell;
    }
    seen[0] & seen[1] & position.marks_in(outside, ninefold_core::Candidates::ALL)
}

/// Whether no candidate comes twice.
fn are_distinct(nodes: &[Candidate]) -> bool {
    nodes.iter().enumerate().all(|(index, node)| !nodes[..index].contains(node))
}
