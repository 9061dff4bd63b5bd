//! Chains that close into a loop.
//!
//! Round a loop, either all the odd candidates are true or all the even ones are. So one end of
//! every weak link is true, and whatever else is weakly linked to both ends is false.

use super::clusters::for_each_cluster;
use super::graph::{Chains, SHORTEST, Vertex, common_victims, tie};
use super::search::{Reached, Search};
use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::geometry::Geometry;
use crate::rating::Cost;
use crate::state::State;
use crate::{Candidate, Pattern};

impl<G: Geometry> Chains<'_, G> {
    pub(super) fn find_loops(&self, search: &mut Search, out: &mut Findings<G>) -> Flow {
        let mut starts = Vec::new();
        if out.wants(self.technique, SHORTEST) {
            for_each_cluster(self.graph, |cluster| {
                if self.has_victim(cluster, out.on_scale()) {
                    starts.extend_from_slice(cluster);
                }
            });
        }
        starts.sort_unstable();
        starts.into_iter().try_for_each(|start| self.loops_from(start, search, out))
    }

    /// Whether a candidate is weakly linked both to `cluster` and to what is false with it.
    fn has_victim(&self, cluster: &[Vertex], on_scale: bool) -> bool {
        let mut rivals = [CandidateSet::none(); 2];
        for &vertex in cluster {
            self.add_rivals(vertex, !on_scale, &mut rivals[0]);
            for &partner in self.graph.strong(vertex) {
                self.add_rivals(partner, !on_scale, &mut rivals[1]);
            }
        }
        !(rivals[0] & rivals[1] & self.position.marks()).is_empty()
    }

    #[inline]
    fn add_rivals(&self, vertex: Vertex, in_cell_too: bool, rivals: &mut CandidateSet<G>) {
        let Candidate { cell, digit } = self.graph.candidate(vertex);
        rivals[digit] |= self.position.peers(cell);
        if in_cell_too {
            let others = self.position.candidates(cell) - digit.into();
            others.iter().for_each(|other| rivals[other].insert(cell));
        }
    }

    fn loops_from(&self, start: Vertex, search: &mut Search, out: &mut Findings<G>) -> Flow {
        let victims = if out.on_scale() { victims_on_scale::<G> } else { victims::<G> };
        let tie = tie(self.mode, self.graph.candidate(start), false);
        let mut beside_closers = CandidateSet::none();
        for &closer in self.graph.strong(start) {
            self.add_rivals(closer, true, &mut beside_closers);
        }
        let could_close = |end: &&Reached| {
            let Candidate { cell, digit } = self.graph.candidate(end.vertex);
            beside_closers[digit].contains(cell)
        };
        search.start_true(start);
        let mut length = SHORTEST;
        while out.wants(self.technique, length) && search.advance() {
            for &end in search.layer().iter().filter(could_close) {
                for &closer in self.graph.weak(end.vertex) {
                    if self.closes(search, start, end, closer) {
                        let mut nodes = search.nodes(end);
                        nodes[0] = self.graph.candidate(closer);
                        let removed = victims(self.position, &nodes);
                        let pattern = || Pattern::Chain { nodes, closed: true };
                        out.offer(
                            self.technique,
                            Cost { tie, ..Cost::of_size(length) },
                            removed,
                            pattern,
                        )?;
                    }
                }
            }
            length += 2;
        }
        GO_ON
    }

    /// Whether `closer` being false makes `start` true, and is new to the path that leads to `end`.
    #[inline]
    fn closes(&self, search: &Search, start: Vertex, end: Reached, closer: Vertex) -> bool {
        self.graph.strong(start).contains(&closer)
            && search.path_back(end).all(|link| link.by != closer)
    }
}

fn victims<G: Geometry>(position: &State<G>, nodes: &[Candidate]) -> CandidateSet<G> {
    if !are_distinct(nodes) {
        return CandidateSet::none();
    }
    let weak_links =
        (1..nodes.len()).step_by(2).map(|at| (nodes[at], nodes[(at + 1) % nodes.len()]));
    let victims = weak_links.filter_map(|(a, b)| common_victims(position, a, b));
    victims.fold(CandidateSet::none(), |all, some| all | some)
}

/// The scale takes any true and false node of one digit, but spares the loop's own cells.
fn victims_on_scale<G: Geometry>(position: &State<G>, nodes: &[Candidate]) -> CandidateSet<G> {
    let mut seen = [CandidateSet::none(); 2];
    let mut outside = position.all_cells();
    for (index, node) in nodes.iter().enumerate() {
        seen[index % 2][node.digit] |= position.peers(node.cell);
        outside -= node.cell;
    }
    seen[0] & seen[1] & position.marks_in(outside, position.digits())
}

/// Whether no candidate comes twice.
fn are_distinct(nodes: &[Candidate]) -> bool {
    nodes.iter().enumerate().all(|(index, node)| !nodes[..index].contains(node))
}
