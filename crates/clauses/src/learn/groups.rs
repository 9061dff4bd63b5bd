//! A problem as *groups* of literals, with exactly one true in each.

use std::array;
use std::ops::Not;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    pub(super) fn of(variable: usize) -> Literal {
        Literal(2 * variable as u32)
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    /// The place in a table that has both literals of each variable.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// The most groups that a literal is in: a candidate's cell, and two in each direction.
pub(super) const SEATS: usize = 5;

/// A literal's place in one group.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    group: u16,
    place: u8,
}

impl Seat {
    #[inline]
    pub(super) fn group(self) -> usize {
        self.group.into()
    }

    /// The literal's bit in a set of the group's members.
    #[inline]
    pub(super) fn bit(self) -> u32 {
        1 << self.place
    }
}

/// The seats of one literal. The spare ones are in groups that have no members and mean nothing, so
/// that the hottest loops can have a fixed length.
#[derive(Clone, Copy, Debug)]
struct Seats {
    all: [Seat; SEATS],
    taken: u32,
}

#[derive(Debug)]
pub(super) struct Groups {
    members: Vec<Literal>,
    /// Where each group starts in `members`, and then where the last ends.
    starts: Vec<u32>,
    seats: Vec<Seats>,
}

impl Groups {
    pub(super) fn new() -> Groups {
        Groups { members: Vec::new(), starts: vec![0; SEATS + 1], seats: Vec::new() }
    }

    pub(super) fn new_variable(&mut self) -> Literal {
        let all = array::from_fn(|spare| Seat { group: spare as u16, place: 0 });
        self.seats.extend([Seats { all, taken: 0 }; 2]);
        Literal::of(self.variables() - 1)
    }

    /// Requires exactly one of `members`. With none, it stands for something that a clue has met.
    pub(super) fn add(&mut self, members: &[Literal]) {
        if members.is_empty() {
            return;
        }
        let group = self.len().try_into().expect("the largest board has under 10,000 groups");
        for (member, place) in members.iter().zip(0..) {
            let seats = &mut self.seats[member.index()];
            seats.all[seats.taken as usize] = Seat { group, place };
            seats.taken += 1;
        }
        self.members.extend(members);
        self.starts.push(self.members.len() as u32);
    }

    pub(super) fn variables(&self) -> usize {
        self.seats.len() / 2
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The members of the groups that have only one.
    pub(super) fn facts(&self) -> impl Iterator<Item = Literal> {
        let groups = (0..self.len()).map(|group| self.members(group));
        groups.filter(|members| members.len() == 1).map(|members| members[0])
    }

    /// For each group, the set of all its members. A spare group's set never runs low.
    pub(super) fn full_sets(&self) -> Vec<u32> {
        let set = |group| if group < SEATS { !0 } else { (1 << self.members(group).len()) - 1 };
        (0..self.len()).map(set).collect()
    }

    #[inline]
    pub(super) fn members(&self, group: usize) -> &[Literal] {
        &self.members[self.starts[group] as usize..self.starts[group + 1] as usize]
    }

    /// The first member of `group` that is in `set`.
    #[inline]
    pub(super) fn first_of(&self, group: usize, set: u32) -> Literal {
        self.members[(self.starts[group] + set.trailing_zeros()) as usize]
    }

    #[inline]
    pub(super) fn seats(&self, literal: Literal) -> &[Seat] {
        let seats = &self.seats[literal.index()];
        &seats.all[..seats.taken as usize]
    }

    #[inline]
    pub(super) fn seats_and_spares(&self, literal: Literal) -> &[Seat; SEATS] {
        &self.seats[literal.index()].all
    }
}
