//! What follows from one assumption, and how.

use std::cell::{Cell, OnceCell};
use std::mem::take;

use ninefold_core::search::Need;

use super::inner::InnerChain;
use crate::finders::chains::graph::{Graph, Vertex};
use crate::{Geometry, Inference, Pattern, Reason};

/// A candidate that is true, or one that is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node(u16);

impl Node {
    pub(super) fn new(vertex: Vertex, holds: bool) -> Node {
        Node(vertex << 1 | u16::from(holds))
    }

    pub(super) fn vertex(self) -> Vertex {
        self.0 >> 1
    }

    pub(super) fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn opposite(self) -> Node {
        Node(self.0 ^ 1)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// Its word of a [`Digest`], and its bit there.
    fn bit(self) -> (usize, u64) {
        (self.index() / 64 % 8, 1 << (self.0 % 64))
    }
}

/// A node's place in its branch, in the order derived.
pub(super) type Place = u16;

const UNKNOWN: Place = Place::MAX;

/// A bit for each node of a classic grid, or nearly. Beyond that, several share one.
type Digest = [u64; 8];

/// Why a node was derived.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// The true node at this place excludes it.
    Excluded(Place),
    Only(Need),
    /// The branch's rule with this number removes it.
    Rule(u16),
}

/// A way to remove candidates inside a branch, other than along a link.
#[derive(Clone)]
pub(super) enum Rule {
    Pattern(Box<Pattern>),
    Chain(InnerChain),
}

/// The rules used on the way, each with the nodes that it needs.
type Rules = Vec<(Rule, Vec<Place>)>;

#[derive(Clone, Copy)]
pub(super) struct Derived {
    pub(super) node: Node,
    pub(super) cause: Cause,
    /// The nodes on one path back to the assumption: a cheap lower bound for its size.
    pub(super) depth: u16,
}

/// The consequences of one assumption, each with its first derivation.
pub(super) struct Branch<'a, G: Geometry> {
    graph: &'a Graph<'a, G>,
    pub(super) derived: Vec<Derived>,
    digest: Digest,

    pub(super) rules: Rules,
    /// The places of two opposite nodes. The later is not counted among the consequences.
    pub(super) clash: Option<[Place; 2]>,
    /// The place of each node. Most branches are never asked.
    places: OnceCell<Vec<Place>>,
    /// For each place, its size and that of the inner chains behind it, once they are counted.
    sizes: OnceCell<Vec<[Cell<Option<u32>>; 2]>>,
}

/// A branch as it is being derived. It has room for any, and serves for many in turn.
#[derive(Default)]
pub(super) struct Draft {
    /// Only the first `len` hold.
    pub(super) derived: Vec<Derived>,
    pub(super) len: usize,
    /// For each vertex, the place of its false node and that of its true one.
    pub(super) places: Vec<[Place; 2]>,
    pub(super) rules: Rules,
    pub(super) clash: Option<[Place; 2]>,
}

impl Draft {
    pub(super) fn new(vertices: usize) -> Draft {
        let blank = Derived { node: Node(0), cause: Cause::Assumed, depth: 0 };
        // Each vertex comes once, but for one that clashes, and one more is written in vain.
        let (derived, places) = (vec![blank; vertices + 2], vec![[UNKNOWN; 2]; vertices]);
        Draft { derived, places, ..Draft::default() }
    }

    /// Records the new ones of `nodes`, up to any clash. Their latest parent has this `depth`.
    #[inline(always)]
    pub(super) fn derive(&mut self, nodes: impl Iterator<Item = Node>, cause: Cause, depth: u16) {
        if self.clash.is_some() {
            return;
        }
        let (derived, places, mut len) = (&mut *self.derived, &mut *self.places, self.len);
        for node in nodes {
            // Whether the node is new is hard to predict, so it is written anyway, and then kept or
            // not. `UNKNOWN` is above every place.
            derived[len] = Derived { node, cause, depth: depth + 1 };
            let (sides, side) = (&mut places[usize::from(node.vertex())], node.index() % 2);
            let (known, opposite) = (sides[side], sides[1 - side]);
            if opposite != UNKNOWN {
                (self.clash, len) = (Some([opposite, len as Place]), len + 1);
                break;
            }
            sides[side] = known.min(len as Place);
            len += usize::from(known == UNKNOWN);
        }
        self.len = len;
    }

    /// Takes a copy of what has been derived, and leaves the draft empty.
    pub(super) fn take<'a, G: Geometry>(&mut self, graph: &'a Graph<G>) -> Branch<'a, G> {
        let (derived, mut digest) = (self.derived[..take(&mut self.len)].to_vec(), [0; 8]);
        derived.iter().map(|it| it.node.bit()).for_each(|(word, bit)| digest[word] |= bit);
        self.places.fill([UNKNOWN; 2]);
        let (rules, clash) = (take(&mut self.rules), self.clash.take());
        let (places, sizes) = Default::default();
        Branch { graph, derived, digest, rules, clash, places, sizes }
    }
}

/// Tracing nodes back to the assumption.
impl<G: Geometry> Branch<'_, G> {
    /// The place of one of the consequences.
    pub(super) fn place(&self, node: Node) -> Place {
        let places = self.places.get_or_init(|| {
            let mut places = vec![UNKNOWN; 2 * self.graph.len()];
            let known = 0..self.clash.map_or(self.derived.len() as Place, |ends| ends[1]);
            known.for_each(|place| places[self.at(place).node.index()] = place);
            places
        });
        places[node.index()]
    }

    pub(super) fn at(&self, place: Place) -> Derived {
        self.derived[usize::from(place)]
    }

    /// The nodes that all of `branches` have among their consequences, in the order of the first.
    pub(super) fn common(branches: &[&Self]) -> impl Iterator<Item = Node> {
        let both = |all: Digest, one: &&Self| std::array::from_fn(|at| all[at] & one.digest[at]);
        let shared = branches.iter().fold([u64::MAX; 8], both);
        let derived = if shared == [0; 8] { &[][..] } else { &branches[0].derived };
        derived.iter().map(|derived| derived.node).filter(move |&node| {
            let (word, bit) = node.bit();
            shared[word] & bit != 0 && branches.iter().all(|it| it.place(node) != UNKNOWN)
        })
    }

    /// The number of distinct nodes that the node at `place` needs, counting itself.
    pub(super) fn size(&self, place: Place) -> usize {
        let own = usize::from(matches!(self.at(place).cause, Cause::Excluded(_)));
        own + self
            .counted(place, 0, |place| self.gather(place, &mut vec![false; self.derived.len()]))
    }

    /// The size of the inner chains that the node at `place` needs.
    pub(super) fn inner_size(&self, place: Place) -> usize {
        self.counted(place, 1, |place| InnerChain::total_size(self.inner_chains([place; 2])))
    }

    /// One of the two sizes of `place`, or of the true node that excludes it, as many share that.
    fn counted(&self, place: Place, which: usize, count: impl Fn(Place) -> usize) -> usize {
        let place = if let Cause::Excluded(parent) = self.at(place).cause { parent } else { place };
        let sizes = self.sizes.get_or_init(|| vec![Default::default(); self.derived.len()]);
        let size = &sizes[usize::from(place)][which];
        let counted = size.get().unwrap_or_else(|| count(place) as u32);
        size.set(Some(counted));
        counted as usize
    }

    /// The inner chains that the nodes at `ends` need.
    pub(super) fn inner_chains(&self, ends: [Place; 2]) -> impl Iterator<Item = InnerChain> {
        self.needed(ends).filter_map(|place| {
            let Cause::Rule(number) = self.at(place).cause else { return None };
            let Rule::Chain(chain) = self.rules[usize::from(number)].0 else { return None };
            Some(chain)
        })
    }

    /// The places of the nodes at `ends` and of all that they need, in the order derived.
    pub(super) fn needed(&self, ends: [Place; 2]) -> impl Iterator<Item = Place> + use<G> {
        let mut seen = vec![false; self.derived.len()];
        ends.into_iter().for_each(|end| _ = self.gather(end, &mut seen));
        (0..).zip(seen).filter_map(|(place, is_needed)| is_needed.then_some(place))
    }

    /// The inferences that the nodes at `ends` need, in the order derived.
    pub(super) fn inferences(&self, ends: [Place; 2]) -> Vec<Inference> {
        let needed = Vec::from_iter(self.needed(ends));
        let describe = |&place: &Place| {
            let Derived { node, cause, .. } = self.at(place);
            let mut parents = Vec::new();
            self.for_each_parent(place, |parent| {
                parents.push(needed.partition_point(|&earlier| earlier < parent));
            });
            let reason = match cause {
                Cause::Assumed => Reason::Assumed,
                Cause::Excluded(_) => Reason::Excluded,
                Cause::Only(need) => Reason::Only(need),
                Cause::Rule(number) => match &self.rules[usize::from(number)].0 {
                    Rule::Pattern(pattern) => Reason::Pattern(pattern.clone()),
                    Rule::Chain(_) => unreachable!("nested chains are rated, and never shown"),
                },
            };
            let candidate = self.graph.candidate(node.vertex());
            Inference { candidate, holds: node.holds(), reason, parents }
        };
        needed.iter().map(describe).collect()
    }

    /// Adds `place` and its ancestors to `seen`, and returns how many of them were new.
    fn gather(&self, place: Place, seen: &mut [bool]) -> usize {
        if std::mem::replace(&mut seen[usize::from(place)], true) {
            return 0;
        }
        let mut count = 1;
        self.for_each_parent(place, |parent| count += self.gather(parent, seen));
        count
    }

    fn for_each_parent(&self, place: Place, mut each: impl FnMut(Place)) {
        let Derived { node, cause, .. } = self.at(place);
        match cause {
            Cause::Assumed => {}
            Cause::Excluded(parent) => each(parent),
            Cause::Rule(number) => self.rules[usize::from(number)].1.iter().copied().for_each(each),
            Cause::Only(need) => self.graph.for_each_way(need, |rival| {
                if rival != node.vertex() {
                    each(self.place(Node::new(rival, false)));
                }
            }),
        }
    }
}
