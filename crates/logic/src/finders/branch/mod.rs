//! What follows from one assumption, and how.

mod derivations;
mod draft;
mod rules;

pub(super) use self::derivations::Derivations;
pub(super) use self::draft::Draft;
pub(super) use self::rules::{InnerChain, Rule};
use std::cell::{Cell, OnceCell};

use ninefold_core::Unit;

use super::graph::Vertex;
use crate::bits::Bits;
use crate::findings::{Flow, GO_ON};
use crate::geometry::Geometry;

/// A candidate that is true, or one that is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node(u16);

impl Node {
    #[inline]
    pub(super) fn new(vertex: Vertex, holds: bool) -> Node {
        Node(vertex << 1 | u16::from(holds))
    }

    #[inline]
    pub(super) fn vertex(self) -> Vertex {
        self.0 >> 1
    }

    #[inline]
    pub(super) fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn opposite(self) -> Node {
        Node(self.0 ^ 1)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// A node's place in its branch, in the order derived.
pub(super) type Place = u16;

const UNKNOWN: Place = Place::MAX;

/// Why a node was derived.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// The true node at this place excludes it.
    Excluded(Place),
    OnlyDigit,
    OnlyPlace(Unit),
    /// The branch's rule with this number removes it.
    Rule(u16),
}

#[derive(Clone, Copy)]
struct Derived {
    node: Node,
    cause: Cause,
    /// The nodes on one path back to the assumption: a cheap lower bound for its size.
    depth: u16,
}

/// A set of nodes, or of places.
type Nodes<G> = Bits<<G as Geometry>::Nodes>;

/// The consequences of one assumption, each with its first derivation.
pub(super) struct Branch<G: Geometry> {
    /// Each has its size, or 0 until that has been counted.
    derived: Vec<(Derived, Cell<u16>)>,
    places: Vec<Place>,
    known: Nodes<G>,
    /// For each place, the size of the inner chains behind it, once that has been counted.
    inner_sizes: OnceCell<Vec<OnceCell<usize>>>,
    /// The rules used on the way, each with the nodes that it needs.
    rules: Vec<(Rule, Vec<Place>)>,
    /// The places of two opposite nodes. The later is not counted among the consequences.
    clash: Option<[Place; 2]>,
}

impl<G: Geometry> Branch<G> {
    pub(super) fn len(&self) -> usize {
        self.derived.len()
    }

    #[inline]
    pub(super) fn clash(&self) -> Option<[Place; 2]> {
        self.clash
    }

    /// The place of one of the consequences.
    #[inline]
    pub(super) fn place(&self, node: Node) -> Place {
        self.places[node.index()]
    }

    #[inline]
    fn at(&self, place: Place) -> Derived {
        self.derived[usize::from(place)].0
    }

    #[inline]
    pub(super) fn node(&self, place: Place) -> Node {
        self.at(place).node
    }

    #[inline]
    pub(super) fn depth(&self, place: Place) -> usize {
        self.at(place).depth.into()
    }

    /// Calls `each` with every node that all of `branches` have, in the order of the first.
    #[inline]
    pub(super) fn for_each_common(
        branches: &[&Branch<G>],
        mut each: impl FnMut(Node) -> Flow,
    ) -> Flow {
        let first = branches[0];
        let common = branches[1..].iter().fold(first.known, |all, branch| all & branch.known);
        if common.is_empty() {
            return GO_ON;
        }
        let mut places = Nodes::<G>::NONE;
        common.iter().for_each(|node| _ = places.insert(first.places[node].into()));
        places.iter().try_for_each(|at| each(first.derived[at].0.node))
    }
}
