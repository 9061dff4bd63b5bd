//! The shortest chains from one group, breadth first.

use super::web::{Bond, Index, Web};
use crate::Geometry;

/// How a node was reached. Less is better: the fewest strong links, and then the fewest cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Trail {
    links: u16,
    cells: u16,
    from: u16,
    bond: u16,
}

const UNREACHED: Trail = Trail { links: u16::MAX, cells: 0, from: 0, bond: 0 };

/// A strong link of a chain.
#[derive(Clone, Copy)]
pub(super) struct Span<'a, G: Geometry> {
    pub(super) ends: [Index; 2],
    pub(super) bond: &'a Bond<G>,
}

pub(super) struct Paths<'a, G: Geometry> {
    web: &'a Web<'a, G>,
    to_false: Vec<Trail>,
    to_true: Vec<Trail>,
    /// How many strong links have been followed.
    pub(super) links: u16,
    /// The nodes that the last link made true.
    pub(super) layer: Vec<Index>,
}

impl<'a, G: Geometry> Paths<'a, G> {
    /// Supposes that `start` is false.
    pub(super) fn new(web: &'a Web<'a, G>, start: Index) -> Paths<'a, G> {
        let to_true = vec![UNREACHED; web.nodes.len()];
        let mut to_false = to_true.clone();
        to_false[start].links = 0;
        Paths { web, to_false, to_true, links: 0, layer: Vec::new() }
    }

    /// Goes one strong link further, unless there is nowhere to go.
    pub(super) fn advance(&mut self) -> bool {
        for node in self.layer.drain(..) {
            let trail = Trail { from: node as u16, ..self.to_true[node] };
            for other in self.web.weak(node) {
                self.to_false[other] = self.to_false[other].min(trail);
            }
        }
        for (index, bond) in self.web.bonds.iter().enumerate() {
            let members = self.web.members(bond);
            for &from in members.iter().filter(|&&from| self.to_false[from].links == self.links) {
                let cells = self.to_false[from].cells.saturating_add(bond.size);
                let trail =
                    Trail { links: self.links + 1, cells, from: from as u16, bond: index as u16 };
                for &to in members.iter().filter(|&&to| to != from) {
                    if self.to_true[to] == UNREACHED {
                        self.layer.push(to);
                    }
                    self.to_true[to] = self.to_true[to].min(trail);
                }
            }
        }
        self.links += 1;
        !self.layer.is_empty()
    }

    /// The chain that makes `end` true.
    pub(super) fn chain_to(&self, mut end: Index) -> Vec<Span<'a, G>> {
        let mut chain = Vec::with_capacity(self.links.into());
        for _ in 0..self.to_true[end].links {
            let Trail { from, bond, .. } = self.to_true[end];
            chain.push(Span { ends: [from.into(), end], bond: &self.web.bonds[usize::from(bond)] });
            end = self.to_false[usize::from(from)].from.into();
        }
        chain.reverse();
        chain
    }
}
