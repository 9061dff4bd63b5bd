//! The links between groups.

use std::cell::OnceCell;
use std::ops::Range;

use hashbrown::HashMap;
use ninefold_core::{Candidates, Digit, Unit};

use crate::{Candidate, Cells, Geometry, Group, Lanes, Slots, State};

use crate::finders::almost_locked::almost_locked_sets;
use crate::finders::chains::flood::{Flood, rivals};
use crate::finders::chains::graph::{Lists, Vertex};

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
    pub(super) nodes: Vec<Group<G>>,
    /// The same by digit, each with its number.
    of_digit: Vec<Vec<(Cells<G>, Vertex)>>,
    pub(super) bonds: Vec<Bond<G>>,
    members: Vec<Index>,
    /// The ends of each weak link, and the same by node, which a flood does without.
    pairs: Vec<[Vertex; 2]>,
    weak: OnceCell<Lists>,
    numbers: HashMap<Group<G>, Vertex>,
}

impl<'a, G: Geometry> Web<'a, G> {
    /// The web of `position`. Links in units are taken only for `digits`.
    pub(super) fn new(position: &'a State<G>, scope: Scope, digits: Candidates) -> Web<'a, G> {
        let mut web = Web {
            position,
            scope,
            nodes: Vec::with_capacity(512),
            of_digit: vec![Vec::new(); position.size()],
            bonds: Vec::with_capacity(512),
            members: Vec::with_capacity(2048),
            pairs: Vec::new(),
            weak: OnceCell::new(),
            numbers: HashMap::with_capacity(if scope == Scope::OneDigit { 0 } else { 448 }),
        };
        match scope {
            Scope::OneDigit => {}
            Scope::Groups => position.cells_with(2).iter().for_each(|it| web.add_set(it.into())),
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

        web
    }

    pub(super) fn members(&self, bond: &Bond<G>) -> &[Index] {
        &self.members[bond.members.clone()]
    }

    /// What is false if `node` is true.
    pub(super) fn weak(&self, node: Index) -> impl Iterator<Item = Index> {
        let weak = self.weak.get_or_init(|| Lists::of_pairs(self.nodes.len(), &self.pairs));
        weak.get(node).iter().map(|&to| to.into())
    }

    /// Whether a chain may pass from one digit of a cell to another by a weak link.
    fn has_links_in_cells(&self) -> bool {
        matches!(self.scope, Scope::Groups | Scope::Everything)
    }

    /// The searches from every candidate.
    pub(super) fn flood(&self) -> Flood {
        let mut strong = Vec::with_capacity(3 * self.members.len());
        for members in self.bonds.iter().map(|bond| self.members(bond)) {
            for (at, &node) in members.iter().enumerate() {
                strong.extend(members[..at].iter().map(|&other| [other as Vertex, node as Vertex]));
            }
        }
        Flood::new(self.position.marks().by_digit(), [self.pairs.clone(), strong], |supposed| {
            let rivals = rivals(self.position, supposed, self.has_links_in_cells());
            let of_group = |&Group { digit, cells }: &Group<G>| {
                cells.iter().fold(Lanes::ALL, |all, cell| all & rivals(Candidate::new(cell, digit)))
            };
            self.nodes.iter().map(of_group).collect()
        })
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

    /// The node for `group`, unless nothing would follow from it. A new one gets its weak links.
    fn node(&mut self, group: Group<G>) -> Option<Index> {
        if let Some(&known) = self.numbers.get(&group) {
            return Some(known.into());
        }
        let seen =
            Some(self.position.seeing(group.cells, group.digit)).filter(|it| !it.is_empty())?;
        let number = self.nodes.len().try_into().ok()?;
        let (earlier, mut len) = (&mut self.of_digit[group.digit.index()], self.pairs.len());
        self.pairs.resize(len + earlier.len(), [0; 2]);
        // What is kept is hard to predict, so each node is written anyway.
        for &(cells, other) in earlier.iter() {
            self.pairs[len] = [other, number];
            len += usize::from(cells.is_within(seen));
        }
        self.pairs.truncate(len);
        earlier.push((group.cells, number));
        if let Some(cell) = group.cells.single().filter(|_| self.has_links_in_cells()) {
            let rivals =
                self.position.candidates(cell).iter().map(|digit| Group { digit, ..group });
            self.pairs
                .extend(rivals.filter_map(|rival| Some([*self.numbers.get(&rival)?, number])));
        }
        self.numbers.insert(group, number);
        self.nodes.push(group);
        Some(number.into())
    }
}
