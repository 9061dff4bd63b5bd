//! What follows from one assumption, and how.

use bitvec::BitArr;
use ninefold_core::Unit;

use super::graph::{Graph, Vertex};
use crate::{Candidate, Inference, Pattern, Position, Reason};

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
    /// The branch's pattern with this number removes it.
    Pattern(u16),
}

#[derive(Clone, Copy)]
struct Derived {
    node: Node,
    cause: Cause,
    /// The nodes on one path back to the assumption: a cheap lower bound for its size.
    depth: u16,
}

/// The consequences of one assumption, each with its first derivation.
pub(super) struct Branch {
    derived: Vec<Derived>,
    places: Vec<Place>,
    /// Patterns met on the way, each with the nodes that it needs.
    patterns: Vec<(Pattern, Vec<Place>)>,
    /// The places of two opposite nodes. The later is not counted among the consequences.
    clash: Option<[Place; 2]>,
}

/// A set of places in a branch.
type Places = BitArr!(for 2 * 729, in u32);

impl Branch {
    pub(super) fn new(graph: &Graph, assumption: Node) -> Branch {
        let mut branch = Branch {
            derived: Vec::with_capacity(graph.len() + 1),
            places: vec![UNKNOWN; 2 * graph.len()],
            patterns: Vec::new(),
            clash: None,
        };
        branch.derive(assumption, Cause::Assumed, None);
        branch
    }

    /// Records `node`, unless it is known. `trigger` is the place of its latest parent.
    #[inline]
    pub(super) fn derive(&mut self, node: Node, cause: Cause, trigger: Option<Place>) {
        if self.place_of(node).is_some() || self.clash.is_some() {
            return;
        }
        let place = self.derived.len() as Place;
        let depth = trigger.map_or(0, |trigger| self.derived[usize::from(trigger)].depth) + 1;
        self.derived.push(Derived { node, cause, depth });
        match self.place_of(node.opposite()) {
            Some(opposite) => self.clash = Some([opposite, place]),
            None => self.places[usize::from(node.0)] = place,
        }
    }

    /// Records a pattern that needs the nodes at `parents`, and returns it as a cause.
    pub(super) fn add_pattern(&mut self, pattern: Pattern, parents: Vec<Place>) -> Cause {
        self.patterns.push((pattern, parents));
        Cause::Pattern(self.patterns.len() as u16 - 1)
    }

    #[inline]
    pub(super) fn clash(&self) -> Option<[Place; 2]> {
        self.clash
    }

    #[inline]
    pub(super) fn place_of(&self, node: Node) -> Option<Place> {
        Some(self.places[usize::from(node.0)]).filter(|&place| place != UNKNOWN)
    }

    #[inline]
    pub(super) fn node_at(&self, place: Place) -> Option<Node> {
        self.derived.get(usize::from(place)).map(|derived| derived.node)
    }

    /// The consequences, in the order derived.
    #[inline]
    pub(super) fn nodes(&self) -> impl Iterator<Item = Node> + '_ {
        let count = self.derived.len() - usize::from(self.clash.is_some());
        self.derived[..count].iter().map(|derived| derived.node)
    }

    #[inline]
    pub(super) fn depth(&self, place: Place) -> usize {
        self.derived[usize::from(place)].depth.into()
    }
}

/// Reads derivations out of the branches of one position.
pub(super) struct Derivations<'a> {
    pub(super) position: &'a Position,
    pub(super) graph: &'a Graph,
}

impl Derivations<'_> {
    /// The number of distinct nodes that the node at `place` needs, counting itself.
    pub(super) fn size(&self, branch: &Branch, place: Place) -> usize {
        self.gather(branch, place, &mut Places::default())
    }

    /// The inferences that the nodes at `ends` need, in the order derived.
    pub(super) fn inferences(&self, branch: &Branch, ends: &[Place]) -> Vec<Inference> {
        let mut needed = Places::default();
        for &end in ends {
            self.gather(branch, end, &mut needed);
        }
        let describe = |place: usize| {
            let Derived { node, cause, .. } = branch.derived[place];
            let mut parents = Vec::new();
            self.for_each_parent(branch, place as Place, |parent| {
                parents.push(needed[..usize::from(parent)].count_ones());
            });
            let reason = match cause {
                Cause::Assumed => Reason::Assumed,
                Cause::Excluded(_) => Reason::Excluded,
                Cause::OnlyDigit => Reason::OnlyDigit,
                Cause::OnlyPlace(unit) => Reason::OnlyPlace(unit),
                Cause::Pattern(number) => {
                    Reason::Pattern(Box::new(branch.patterns[usize::from(number)].0.clone()))
                }
            };
            let candidate = self.graph.candidate(node.vertex());
            Inference { candidate, holds: node.holds(), reason, parents }
        };
        needed.iter_ones().map(describe).collect()
    }

    /// Adds `place` and its ancestors to `seen`, and returns how many of them were new.
    fn gather(&self, branch: &Branch, place: Place, seen: &mut Places) -> usize {
        if seen.replace(place.into(), true) {
            return 0;
        }
        let mut count = 1;
        self.for_each_parent(branch, place, |parent| count += self.gather(branch, parent, seen));
        count
    }

    #[inline]
    fn for_each_parent(&self, branch: &Branch, place: Place, mut each: impl FnMut(Place)) {
        let derived = branch.derived[usize::from(place)];
        let Candidate { cell, digit } = self.graph.candidate(derived.node.vertex());
        let refuted = |rival| branch.place_of(Node::new(self.graph.vertex(rival), false));
        match derived.cause {
            Cause::Assumed => {}
            Cause::Excluded(parent) => each(parent),
            Cause::OnlyDigit => {
                let others = self.position.candidates(cell) - digit.into();
                others
                    .iter()
                    .filter_map(|other| refuted(Candidate::new(cell, other)))
                    .for_each(each);
            }
            Cause::OnlyPlace(unit) => {
                let places = self.position.slots(unit, digit).iter().map(|slot| unit.cells()[slot]);
                let others = places.filter(|&other| other != cell);
                others.filter_map(|other| refuted(Candidate::new(other, digit))).for_each(each);
            }
            Cause::Pattern(number) => {
                branch.patterns[usize::from(number)].1.iter().copied().for_each(each)
            }
        }
    }
}
