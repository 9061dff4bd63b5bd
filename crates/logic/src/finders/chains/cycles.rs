//! Chains that close into a loop.
//!
//! Round a loop, either all the odd candidates are true or all the even ones are. So one end of
//! every weak link is true, and whatever else is weakly linked to both ends is false.

use super::SHORTEST;
use super::clusters::for_each_cluster;
use super::graph::{Graph, Vertex};
use super::search::{Reached, Search};
use crate::{Candidate, CandidateSet, Findings, Geometry, Pattern, State, Technique};

pub(crate) fn find<G: Geometry>(graph: &Graph<G>, technique: Technique, out: &mut Findings<G>) {
    if !out.wants(technique, SHORTEST) {
        return;
    }
    let (links, mut starts) = (graph.links(), Vec::new());
    for_each_cluster(links, graph.len(), |cluster| {
        // A victim is weakly linked both to the cluster and to what is false with it.
        let partners = cluster.iter().flat_map(|&vertex| links.strong.get(vertex));
        let in_cells = !out.on_scale;
        let victims = rivals(graph, cluster, in_cells) & rivals(graph, partners, in_cells);
        if !(victims & graph.position.marks()).is_empty() {
            starts.extend_from_slice(cluster);
        }
    });
    // There may be loops that are too long to be wanted now.
    out.is_barren &= starts.is_empty();
    starts.sort_unstable();
    let mut search = Search::new(graph);
    starts.into_iter().for_each(|start| find_from(start, technique, &mut search, out));
}

/// What is weakly linked to any of `vertices`, across cells and perhaps in them too.
fn rivals<'a, G: Geometry>(
    graph: &Graph<G>,
    vertices: impl IntoIterator<Item = &'a Vertex>,
    in_cells: bool,
) -> CandidateSet<G> {
    let mut rivals = CandidateSet::none();
    vertices.into_iter().for_each(|&vertex| {
        let Candidate { cell, digit } = graph.candidate(vertex);
        rivals[digit] |= graph.position.peers(cell);
        if in_cells {
            let others = graph.position.candidates(cell) - digit.into();
            others.iter().for_each(|other| rivals[other].insert(cell));
        }
    });
    rivals
}

fn find_from<G: Geometry>(
    start: Vertex,
    technique: Technique,
    search: &mut Search<G>,
    out: &mut Findings<G>,
) {
    let (graph, links) = (search.graph, search.graph.links());
    let victims = if out.on_scale { victims_on_scale::<G> } else { victims::<G> };
    // A closer's being false makes the start true.
    let closers = links.strong.get(start);
    let beside_closers = rivals(graph, closers, true);
    let could_close = |end: &&Reached| {
        let Candidate { cell, digit } = graph.candidate(end.vertex);
        beside_closers[digit].contains(cell)
    };
    search.start(start, true);
    let mut cost = graph.mode.cost(SHORTEST, graph.candidate(start), false);
    while out.wants_at(technique, cost) && search.advance() {
        for &end in search.layer().iter().filter(could_close) {
            for &closer in links.weak.get(end.vertex).iter().filter(|it| closers.contains(it)) {
                if search.path_back(end).all(|link| link.by != closer) {
                    let mut nodes = search.nodes(end);
                    nodes[0] = graph.candidate(closer);

                    let removed = victims(graph.position, &nodes);
                    out.offer(technique, cost, removed, || Pattern::Chain { nodes, closed: true });
                }
            }
        }
        cost.size += 2;
    }
}

fn victims<G: Geometry>(position: &State<G>, nodes: &[Candidate]) -> CandidateSet<G> {
    if (1..nodes.len()).any(|at| nodes[..at].contains(&nodes[at])) {
        return CandidateSet::none();
    }
    let weak_links =
        (1..nodes.len()).step_by(2).map(|at| (nodes[at], nodes[(at + 1) % nodes.len()]));
    weak_links.map(|(a, b)| position.common_rivals(a, b)).collect()
}

/// The scale takes any true and false node of one digit, but spares the loop's own cells.
fn victims_on_scale<G: Geometry>(position: &State<G>, nodes: &[Candidate]) -> CandidateSet<G> {
    let mut seen = [CandidateSet::none(); 2];
    let mut outside = position.all_cells;
    for (index, node) in nodes.iter().enumerate() {
        seen[index % 2][node.digit] |= position.peers(node.cell);
        outside -= node.cell;
    }
    seen[0] & seen[1] & position.marks_in(outside, position.digits())
}
