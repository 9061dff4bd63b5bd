//! Writing a branch down as it is derived.

use std::cell::{Cell, OnceCell};

use super::{Branch, Cause, Derived, Node, Nodes, Place, Rule, UNKNOWN};
use crate::finders::graph::{Graph, Vertex};
use crate::geometry::Geometry;

/// A branch that is being made. One draft serves for many, in turn.
pub(in crate::finders) struct Draft {
    derived: Vec<Derived>,
    len: Place,
    places: Vec<Place>,
    rules: Vec<(Rule, Vec<Place>)>,
    clash: Option<[Place; 2]>,
}

impl Draft {
    pub(in crate::finders) fn new(graph: &Graph) -> Draft {
        let blank = Derived { node: Node(0), cause: Cause::Assumed, depth: 0 };
        Draft {
            // Each vertex comes once, but for one that clashes, and one more is written in vain.
            derived: vec![blank; graph.len() + 2],
            len: 0,
            places: vec![UNKNOWN; 2 * graph.len()],
            rules: Vec::new(),
            clash: None,
        }
    }

    #[inline]
    pub(in crate::finders) fn len(&self) -> Place {
        self.len
    }

    #[inline]
    pub(in crate::finders) fn has_clash(&self) -> bool {
        self.clash.is_some()
    }

    #[inline]
    pub(in crate::finders) fn node(&self, place: Place) -> Node {
        self.derived[usize::from(place)].node
    }

    #[inline]
    pub(in crate::finders) fn place(&self, node: Node) -> Place {
        self.places[node.index()]
    }

    /// Records `node`, unless it is known. `trigger` is the place of its latest parent.
    #[inline]
    pub(in crate::finders) fn derive(&mut self, node: Node, cause: Cause, trigger: Option<Place>) {
        if self.place(node) != UNKNOWN || self.has_clash() {
            return;
        }
        let depth = trigger.map_or(0, |place| self.derived[usize::from(place)].depth) + 1;
        self.derived[usize::from(self.len)] = Derived { node, cause, depth };
        match self.place(node.opposite()) {
            UNKNOWN => self.places[node.index()] = self.len,
            opposite => self.clash = Some([opposite, self.len]),
        }
        self.len += 1;
    }

    /// Derives that the `rivals` of the true node at `place` are false.
    ///
    /// It is the latest true node, and the others have been served, so no rival is true.
    #[inline]
    pub(in crate::finders) fn exclude(&mut self, rivals: &[Vertex], place: Place) {
        if self.has_clash() {
            return;
        }
        let depth = self.derived[usize::from(place)].depth + 1;
        let (cause, mut len) = (Cause::Excluded(place), self.len);
        let (derived, places) = (&mut *self.derived, &mut *self.places);
        for &rival in rivals {
            let node = Node::new(rival, false);
            // Whether the node is new is hard to predict, so it is written anyway, and then kept or
            // not. `UNKNOWN` is above every place.
            let known = places[node.index()];
            derived[usize::from(len)] = Derived { node, cause, depth };
            places[node.index()] = known.min(len);
            len += Place::from(known == UNKNOWN);
        }
        self.len = len;
    }

    /// Records a rule that needs the nodes at `parents`, and returns it as a cause.
    pub(in crate::finders) fn add_rule(&mut self, rule: Rule, parents: Vec<Place>) -> Cause {
        self.rules.push((rule, parents));
        Cause::Rule(self.rules.len() as u16 - 1)
    }

    /// Takes the branch out, and leaves the draft empty.
    pub(in crate::finders) fn finish<G: Geometry>(&mut self) -> Branch<G> {
        let derived = &self.derived[..std::mem::take(&mut self.len).into()];
        let places = self.places.clone();
        let mut known = Nodes::<G>::NONE;
        for Derived { node, .. } in &derived[..derived.len() - usize::from(self.has_clash())] {
            known.insert(node.index());
        }
        self.places.fill(UNKNOWN);
        let derived = derived.iter().map(|&derived| (derived, Cell::new(0))).collect();
        let (rules, clash) = (std::mem::take(&mut self.rules), self.clash.take());
        Branch { derived, places, known, inner_sizes: OnceCell::new(), rules, clash }
    }
}
