//! The links between groups.

use std::ops::Range;

use hashbrown::hash_map::{Entry, HashMap};
use ninefold_core::{Candidates, Digit, Unit};

use crate::candidate::CandidateSet;
use crate::finders::almost_locked::almost_locked_sets;
use crate::finders::chains::graph::Lists;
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

pub(super) struct Node<G: Geometry> {
    pub(super) group: Group<G>,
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
    weak: Lists,
    numbers: HashMap<Group<G>, u16>,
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
            weak: Lists::new(0, |_, _| {}),
            numbers: HashMap::with_capacity(if scope == Scope::OneDigit { 0 } else { 448 }),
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
        web.weak = web.weak_links();
        web
    }

    #[inline]
    pub(super) fn members(&self, bond: &Bond<G>) -> &[Index] {
        &self.members[bond.members.clone()]
    }

    /// What is false if `node` is true.
    #[inline]
    pub(super) fn weak(&self, node: Index) -> impl Iterator<Item = Index> {
        self.weak.get(node).iter().map(|&to| to.into())
    }

    /// Whether a chain may pass from one digit of a cell to another by a weak link.
    pub(super) fn has_links_in_cells(&self) -> bool {
        matches!(self.scope, Scope::Groups | Scope::Everything)
    }

    /// The candidates that are false if `node` is true.
    pub(super) fn excluded_by(&self, node: Index) -> CandidateSet<G> {
        let Node { group: Group { digit, cells }, seen } = self.nodes[node];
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
        let group = |digit| Group { digit, cells: position.places(digit) & cells };
        self.add_bond(None, cells, position.digits_in(cells).iter().map(group));
    }

    /// Each way to part the places for `digit` in `unit` between two segments.
    fn add_halves(&mut self, unit: Unit, digit: Digit) {
        let position = self.position;
        let places = position.slots(unit, digit);
        let mut add = |half: Slots| {
            let halves = [half, places - half]
                .map(|half| Group { digit, cells: position.cells_at(unit, half) });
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
        groups: impl Iterator<Item = Group<G>>,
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
    fn node(&mut self, group: Group<G>) -> Option<Index> {
        let entry = match self.numbers.entry(group) {
            Entry::Occupied(known) => return Some((*known.get()).into()),
            Entry::Vacant(entry) => entry,
        };
        let seen =
            Some(self.position.seeing(group.cells, group.digit)).filter(|it| !it.is_empty())?;
        entry.insert(self.nodes.len().try_into().ok()?);
        self.nodes.push(Node { group, seen });
        Some(self.nodes.len() - 1)
    }

    fn weak_links(&self) -> Lists {
        let mut of_digit =
            Vec::from_iter(self.position.each_digit().map(|_| Vec::with_capacity(64)));
        let mut in_cell = self.position.per_cell::<G::PerDigit<_>>(Table::filled(None, 0));
        for (Node { group, .. }, index) in self.nodes.iter().zip(0..=u16::MAX) {
            of_digit[group.digit.index()].push((group.cells, index));
            if let Some(cell) = group.cells.single() {
                in_cell[cell.index()][group.digit.index()] = Some(index);
            }
        }
        Lists::new(self.nodes.len(), |index, weak| {
            let Node { group, seen } = &self.nodes[index];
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
            weak.extend(rivals.filter(|&other| usize::from(other) != index));
        })
    }
}
