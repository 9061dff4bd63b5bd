//! Breadth-first search along the links of a [`Graph`].

use super::graph::{Graph, Links, Vertex};
use crate::{Candidate, Geometry};

/// A vertex that a search has found true.
#[derive(Clone, Copy)]
pub(crate) struct Reached {
    pub(crate) vertex: Vertex,
    /// The false vertex that made it true.
    pub(crate) by: Vertex,
    /// The place in the queue of the true vertex before that, if there is one.
    from: Option<u16>,
}

/// Breadth-first search, a strong link at a time. Each vertex keeps the first path to reach it.
pub(crate) struct Search<'a, G: Geometry> {
    pub(crate) graph: &'a Graph<'a, G>,
    links: &'a Links,
    queue: Vec<Reached>,
    /// Where in the queue the latest layer starts.
    layer: usize,
    /// For each vertex, the last search to find it false and the last to find it true.
    visits: Vec<[u16; 2]>,
    round: u16,
}

impl<'a, G: Geometry> Search<'a, G> {
    pub(crate) fn new(graph: &'a Graph<'a, G>) -> Self {
        let (queue, visits) = (Vec::with_capacity(graph.len()), vec![[0; 2]; graph.len()]);
        Search { graph, links: graph.links(), queue, layer: 0, visits, round: 0 }
    }

    /// Starts again. The first layer is `vertex` if that `holds`, and else what its failing makes true.
    pub(crate) fn start(&mut self, vertex: Vertex, holds: bool) {
        self.queue.clear();
        (self.layer, self.round) = (0, self.round + 1);
        if !holds {
            self.falsify(vertex, None);
        } else if self.is_first_visit(vertex, true) {
            self.queue.push(Reached { vertex, by: vertex, from: None });
        }
    }

    /// Goes one weak and one strong link further. Returns whether that reached anything new.
    pub(crate) fn advance(&mut self) -> bool {
        let layer = self.layer..self.queue.len();
        self.layer = layer.end;
        for place in layer {
            for &excluded in self.links.weak.get(self.queue[place].vertex) {
                self.falsify(excluded, Some(place as u16));
            }
        }
        self.layer < self.queue.len()
    }

    fn falsify(&mut self, by: Vertex, from: Option<u16>) {
        if self.is_first_visit(by, false) {
            for &vertex in self.links.strong.get(by) {
                if self.is_first_visit(vertex, true) {
                    self.queue.push(Reached { vertex, by, from });
                }
            }
        }
    }

    fn is_first_visit(&mut self, vertex: Vertex, holds: bool) -> bool {
        let visit = &mut self.visits[usize::from(vertex)][usize::from(holds)];
        std::mem::replace(visit, self.round) != self.round
    }

    /// Goes on to the first true vertex that `is_goal`.
    pub(crate) fn first(&mut self, is_goal: impl Fn(Vertex) -> bool) -> Option<Reached> {
        loop {
            let goal = self.layer().iter().find(|reached| is_goal(reached.vertex)).copied();
            if goal.is_some() || !self.advance() {
                return goal;
            }
        }
    }

    /// What the latest layer found true, in the order reached.
    pub(crate) fn layer(&self) -> &[Reached] {
        &self.queue[self.layer..]
    }

    /// The path that ends at `end`, backwards.
    pub(crate) fn path_back(&self, end: Reached) -> impl Iterator<Item = Reached> + '_ {
        std::iter::successors(Some(end), |link| {
            link.from.map(|place| self.queue[usize::from(place)])
        })
    }

    /// The candidates on the path that ends at `end`, false and true in turn.
    pub(crate) fn nodes(&self, end: Reached) -> Vec<Candidate> {
        let mut nodes = Vec::with_capacity(16);
        for link in self.path_back(end) {
            nodes.extend([self.graph.candidate(link.vertex), self.graph.candidate(link.by)]);
        }
        nodes.reverse();
        nodes
    }
}
