//! The links between groups.

use std::ops::Range;

use ninefold_core::{Candidates, Digit, Unit};

use crate::candidate::CandidateSet;
use crate::finders::almost_locked::almost_locked_sets;
use crate::geometry::{Geometry, Table};
use crate::slots::Slots;
use crate::state::State;
use crate::{Cells, Group};

/// Which strong links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those in units, so the digit never changes.
    OneDigit,
    /// Those in units, and in cells with two candidates.
    Groups,
    /// Those in almost locked sets.
    Sets,
    /// All of them.
    Everything,
}

/// A group's number in a [`Web`].
pub(super) type Index = usize;

/// A [`Group`] in the finders' own form.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Places<G: Geometry> {
    pub(super) digit: Digit,
    pub(super) cells: Cells<G>,
}

impl<G: Geometry> From<Places<G>> for Group {
    fn from(Places { digit, cells }: Places<G>) -> Group {
        Group { digit, cells: cells.cast() }
    }
}

pub(super) struct Node<G: Geometry> {
    pub(super) group: Places<G>,
    /// The other places for its digit that see all of its cells.
    pub(super) seen: Cells<G>,
}

/// Groups of which at most one is false, so that any two are strongly linked.
pub(super) struct Bond<G: Geometry> {
    /// The unit, if the groups are one digit's places in it.
    pub(super) unit: Option<Unit>,
    pub(super) cells: Cells<G>,
    pub(super) size: u16,
    members: Range<usize>,
}

pub(super) struct Web<'a, G: Geometry> {
    pub(super) position: &'a State<G>,
    pub(super) scope: Scope,
    pub(super) nodes: Vec<Node<G>>,
    pub(super) bonds: Vec<Bond<G>>,
    members: Vec<Index>,
    /// The weak links of each node in turn, and where each node's begin.
    weak: Vec<u16>,
    weak_starts: Vec<usize>,
    /// For each candidate, the last node that starts with it; and for each node, the one before.
    latest: G::PerCell<G::PerDigit<Option<u16>>>,
    earlier: Vec<Option<u16>>,
}

impl<'a, G: Geometry> Web<'a, G> {
    /// The web of `position`. Links in units are taken only for `digits`.
    pub(super) fn new(position: &'a State<G>, scope: Scope, digits: Candidates) -> Web<'a, G> {
        let mut web = Web {
            position,
            scope,
            nodes: Vec::with_capacity(512),
            bonds: Vec::with_capacity(512),
            members: Vec::with_capacity(2048),
            weak: Vec::new(),
            weak_starts: Vec::new(),
            latest: position.per_cell(Table::filled(None, 0)),
            earlier: Vec::with_capacity(512),
        };
        match scope {
            Scope::OneDigit => {}
            Scope::Groups => {
                position.cells_with(2).iter().for_each(|cell| web.add_set(cell.into()))
            }
            Scope::Sets | Scope::Everything => {
                for (_, unit, slots) in almost_locked_sets(position) {
                    web.add_set(position.cells_at(unit, slots));
                }
            }
        }
        if scope != Scope::Sets {
            for digit in digits {
                position.units().iter().copied().for_each(|unit| web.add_halves(unit, digit));
            }
        }
        web.link_weakly();
        web
    }

    #[inline]
    pub(super) fn members(&self, bond: &Bond<G>) -> &[Index] {
        &self.members[bond.members.clone()]
    }

    /// What is false if `node` is true.
    #[inline]
    pub(super) fn weak(&self, node: Index) -> impl Iterator<Item = Index> {
        self.weak[self.weak_starts[node]..self.weak_starts[node + 1]].iter().map(|&to| to.into())
    }

    /// Whether a chain may pass from one digit of a cell to another by a weak link.
    pub(super) fn has_links_in_cells(&self) -> bool {
        matches!(self.scope, Scope::Groups | Scope::Everything)
    }

    /// The candidates that are false if `node` is true.
    pub(super) fn excluded_by(&self, node: Index) -> CandidateSet<G> {
        let Node { group: Places { digit, cells }, seen } = self.nodes[node];
        let mut excluded = match cells.single() {
            Some(cell) => self.position.marks_in(cell, self.position.digits()),
            None => CandidateSet::none(),
        };
        excluded[digit] = seen;
        excluded
    }

    /// An almost locked set lacks at most one of its digits.
    fn add_set(&mut self, cells: Cells<G>) {
        let position = self.position;
        let group = |digit| Places { digit, cells: position.places(digit) & cells };
        self.add_bond(None, cells, position.digits_in(cells).iter().map(group));
    }

    /// Each way to part the places for `digit` in `unit` between two segments.
    fn add_halves(&mut self, unit: Unit, digit: Digit) {
        let position = self.position;
        let places = position.slots(unit, digit);
        let mut add = |half: Slots| {
            let halves = [half, places - half]
                .map(|half| Places { digit, cells: position.cells_at(unit, half) });
            self.add_bond(Some(unit), halves[0].cells | halves[1].cells, halves.into_iter());
        };
        if places.is_pair() {
            return add(Slots(places.0 & places.0.wrapping_neg()));
        }
        let segments = position.crossings(unit);
        for (index, &(_, segment)) in segments.iter().enumerate() {
            let (half, rest) = (places & segment, places - segment);
            let holds_rest = segments.iter().any(|other| (rest - other.1).is_empty());
            let is_repeat = segments[..index].iter().any(|other| places & other.1 == rest);
            if !half.is_empty() && !rest.is_empty() && holds_rest && !is_repeat {
                add(half);
            }
        }
    }

    fn add_bond(
        &mut self,
        unit: Option<Unit>,
        cells: Cells<G>,
        groups: impl Iterator<Item = Places<G>>,
    ) {
        let start = self.members.len();
        for group in groups {
            let node = self.node(group);
            self.members.extend(node);
        }
        let members = start..self.members.len();
        if members.len() > 1 {
            self.bonds.push(Bond { unit, cells, size: cells.len() as u16, members });
        }
    }

    /// The node for `group`, unless nothing would follow from it.
    fn node(&mut self, group: Places<G>) -> Option<Index> {
        let (cell, digit) = (group.cells.first()?.index(), group.digit.index());
        let mut known =
            std::iter::successors(self.latest[cell][digit], |&n| self.earlier[usize::from(n)]);
        if let Some(node) = known.find(|&node| self.nodes[usize::from(node)].group == group) {
            return Some(node.into());
        }
        let seen = self.position.places(group.digit) & self.position.common_peers(group.cells);
        if seen.is_empty() {
            return None;
        }
        self.earlier.push(self.latest[cell][digit].replace(self.nodes.len().try_into().ok()?));
        self.nodes.push(Node { group, seen });
        Some(self.nodes.len() - 1)
    }

    fn link_weakly(&mut self) {
        let mut of_digit =
            Vec::from_iter(self.position.each_digit().map(|_| Vec::with_capacity(64)));
        let mut in_cell = self.position.per_cell::<G::PerDigit<_>>(Table::filled(None, 0));
        for (Node { group, .. }, index) in self.nodes.iter().zip(0..=u16::MAX) {
            of_digit[group.digit.index()].push((group.cells, index));
            if let Some(cell) = group.cells.single() {
                in_cell[cell.index()][group.digit.index()] = Some(index);
            }
        }
        let (mut weak, mut starts) = (Vec::with_capacity(16 * self.nodes.len()), vec![0]);
        for (Node { group, seen }, index) in self.nodes.iter().zip(0..=u16::MAX) {
            let (others, mut len) = (&of_digit[group.digit.index()], weak.len());
            weak.resize(len + others.len(), 0);
            // What is kept is hard to predict, so each node is written anyway.
            for &(cells, other) in others {
                weak[len] = other;
                len += usize::from(cells.is_within(*seen));
            }
            weak.truncate(len);
            let cell = group.cells.single().filter(|_| self.has_links_in_cells());
            let rivals =
                cell.iter().flat_map(|cell| in_cell[cell.index()].as_ref()).flatten().copied();
            weak.extend(rivals.filter(|&other| other != index));
            starts.push(weak.len());
        }
        (self.weak, self.weak_starts) = (weak, starts);
    }
}
