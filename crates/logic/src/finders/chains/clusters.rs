//! Finds out where loops are, before any is traced.
//!
//! The true nodes of a loop all imply each other, so they lie in one *cluster*: a strongly connected
//! component of the implications. Most clusters have no victim, and then nor has any loop in them.

use super::graph::{Links, Vertex};

const UNSEEN: u16 = 0;
const DONE: u16 = u16::MAX;

/// Calls `each` with every cluster of several vertices. This is Tarjan's algorithm.
pub(super) fn for_each_cluster(links: &Links, count: usize, mut each: impl FnMut(&[Vertex])) {
    let mut walk = Walk { links, lowest: vec![UNSEEN; count], open: Vec::with_capacity(64) };
    for vertex in 0..count as Vertex {
        if walk.lowest[usize::from(vertex)] == UNSEEN {
            walk.visit(vertex, &mut each);
        }
    }
}

struct Walk<'a> {
    links: &'a Links,
    /// For each open vertex, the lowest height of the stack that it is known to lead back to.
    lowest: Vec<u16>,
    /// The stack of vertices whose cluster is not yet complete.
    open: Vec<Vertex>,
}

impl Walk<'_> {
    fn visit(&mut self, vertex: Vertex, each: &mut impl FnMut(&[Vertex])) {
        self.open.push(vertex);
        let height = self.open.len() as u16;
        let mut lowest = height;
        self.lowest[usize::from(vertex)] = height;
        for &excluded in self.links.weak.get(vertex) {
            for &implied in self.links.strong.get(excluded) {
                if self.lowest[usize::from(implied)] == UNSEEN {
                    self.visit(implied, each);
                }
                lowest = lowest.min(self.lowest[usize::from(implied)]);
            }
        }
        self.lowest[usize::from(vertex)] = lowest;
        if lowest == height {
            let first = usize::from(height) - 1;
            if self.open.len() > first + 1 {
                each(&self.open[first..]);
            }
            self.open.drain(first..).for_each(|member| self.lowest[usize::from(member)] = DONE);
        }
    }
}
