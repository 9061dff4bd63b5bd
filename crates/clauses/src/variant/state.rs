//! The candidates, and all that follows from them without a guess.

use std::mem;

use ninefold_core::Board;

use super::combinations::if_single;
use super::model::{Check, Model};
use super::set::Set;

/// No solution is left. These cells showed it.
pub(super) struct DeadEnd<const W: usize>(pub(super) Set<W>);

pub(super) type Outcome<const W: usize> = Result<(), DeadEnd<W>>;

/// What a guess changes. It is copied before each, which is quicker than undoing.
///
/// Digits count from 0 here, and a set of them has bit `d` for digit `d`.
#[derive(Clone, Copy, Debug)]
pub(super) struct State<const W: usize> {
    /// The candidates of each cell, and the same again as the cells of each digit.
    pub(super) digits: [u16; 256],
    places: [Set<W>; 16],
    pub(super) blanks: Set<W>,
    /// For each digit, the groups that are known to need it, and do not hold it yet.
    needs: [Set<W>; 16],
    /// For each group but the houses, the digits that it is known to need or hold.
    pub(super) required: [u16; 256],
}

/// A state, with what has yet to be looked at since it changed.
pub(super) struct Propagator<'a, const W: usize> {
    pub(super) model: &'a Model<W>,
    pub(super) state: State<W>,
    singles: Set<W>,
    checks: Set<W>,
    changed_digits: u16,
    /// For each digit, the groups in which it has lost a place.
    changed_groups: [Set<W>; 16],
}

/// The digits of a set, from the smallest.
#[inline(always)]
pub(super) fn each(mut digits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (digits != 0).then(|| digits.trailing_zeros() as usize % 16)?;
        digits &= digits - 1;
        Some(first)
    })
}

impl<'a, const W: usize> Propagator<'a, W> {
    /// What follows from the givens of `board`.
    pub(super) fn start(model: &'a Model<W>, board: &Board) -> Result<Self, DeadEnd<W>> {
        let (blanks, houses) = ((0..model.size.pow(2)).collect(), (0..model.houses).collect());
        let (digits, required) = ([u16::MAX >> (16 - model.size); 256], [0; 256]);
        let mut it = Propagator {
            model,
            state: State { digits, places: [blanks; 16], blanks, needs: [houses; 16], required },
            singles: Set::NONE,
            checks: (0..model.checks.len().min(Set::<W>::ROOM)).collect(),
            changed_digits: 0,
            changed_groups: [Set::NONE; 16],
        };
        for cell in board.rules().cells() {
            it.keep(cell.index(), board.allowed(cell).bits() as u16)?;
        }
        it.propagate().map(|()| it)
    }

    /// Goes back to a state from which everything had been drawn.
    pub(super) fn return_to(&mut self, state: &State<W>) {
        self.state = *state;
        (self.singles, self.checks, self.changed_digits) = (Set::NONE, Set::NONE, 0);
        self.changed_groups = [Set::NONE; 16];
    }

    /// Leaves `cell` only those of its candidates that are `kept`.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: usize, kept: u16) -> Outcome<W> {
        let gone = self.state.digits[cell] & !kept;
        if gone != 0 {
            self.lose(cell, gone)?;
            let around = &self.model.around[cell];
            for digit in each(gone) {
                self.state.places[digit] -= around.itself;
                self.changed_groups[digit] |= around.groups;
            }
        }
        Ok(())
    }

    /// Takes `digit` out of `cells`.
    #[inline(always)]
    fn strike(&mut self, digit: usize, cells: Set<W>) -> Outcome<W> {
        let cells = cells & self.state.places[digit];
        self.state.places[digit] -= cells;
        for cell in cells {
            self.lose(cell, 1 << digit)?;
            self.changed_groups[digit] |= self.model.around[cell].groups;
        }
        Ok(())
    }

    #[inline(always)]
    fn lose(&mut self, cell: usize, gone: u16) -> Outcome<W> {
        let (left, around) = (self.state.digits[cell] & !gone, &self.model.around[cell]);
        if left == 0 {
            return Err(DeadEnd(around.itself));
        }
        self.state.digits[cell] = left;
        self.changed_digits |= gone;
        self.checks |= around.checks;
        self.singles |= if if_single(left) == 0 { Set::NONE } else { around.itself };
        Ok(())
    }

    /// Notes that `group` needs `digit`.
    pub(super) fn require(&mut self, group: usize, digit: usize) {
        self.state.required[group % 256] |= 1 << digit;
        self.state.needs[digit] |= Set::only(group);
    }

    /// The same, and has its places there looked at.
    pub(super) fn demand(&mut self, group: usize, digit: usize) {
        self.require(group, digit);
        self.changed_groups[digit] |= Set::only(group);
        self.changed_digits |= 1 << digit;
    }

    /// Draws conclusions until there are no more, the cheapest kinds first.
    pub(super) fn propagate(&mut self) -> Outcome<W> {
        let (model, mut round) = (self.model, Set::<W>::NONE);
        loop {
            if let Some(cell) = self.singles.next() {
                let digit = self.state.digits[cell].trailing_zeros() as usize % 16;
                self.state.blanks -= model.around[cell].itself;
                self.state.needs[digit] -= model.around[cell].groups;
                self.strike(digit, model.around[cell].peers)?;
            } else if let Some(first) = round.next() {
                self.checks -= Set::only(first);
                self.run_checks(first)?;
            } else if !(self.checks - model.slow).is_empty() {
                round = self.checks - model.slow;
            } else if self.changed_digits != 0 {
                each(mem::take(&mut self.changed_digits)).try_for_each(|it| self.follow(it))?;
            } else if !self.checks.is_empty() {
                round = self.checks;
            } else {
                return Ok(());
            }
        }
    }

    /// Looks at the places of `digit` in the groups that need it. A cell that sees them all cannot
    /// hold it, and another group that has them all needs it too.
    #[inline(never)]
    fn follow(&mut self, digit: usize) -> Outcome<W> {
        let (model, around) = (self.model, &*self.model.around);
        let changed = mem::replace(&mut self.changed_groups[digit], Set::NONE);
        for group in changed & self.state.needs[digit] {
            let (all, members) = (self.state.places[digit], model.groups[group]);
            let mut places = all & members;
            let Some(first) = places.next() else { return Err(DeadEnd(members)) };
            if places.is_empty() {
                self.keep(first, 1 << digit)?;
                continue;
            }
            // The two that are furthest apart mostly show that there is nothing to find.
            let last = places.largest();
            let mut seeing = (all - members) & around[first].peers & around[last].peers;
            let mut sharing =
                (around[first].groups & around[last].groups) - self.state.needs[digit];
            if (seeing | sharing).is_empty() {
                continue;
            }
            for cell in places {
                seeing &= around[cell].peers;
                sharing &= around[cell].groups;
            }
            self.strike(digit, seeing)?;
            for other in sharing {
                self.require(other, digit);
                self.checks |= model.listeners[other];
            }
        }
        for (this, that) in model.twins.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            let places = self.state.places[digit] & model.groups[this];
            let is_required = |group: usize| self.state.required[group] >> digit & 1 == 1;
            if places.is_empty() {
                self.strike(digit, model.groups[that])?;
            } else if !is_required(that)
                && (is_required(this) || !(places - self.state.blanks).is_empty())
            {
                self.demand(that, digit);
            }
        }
        Ok(())
    }

    /// Runs the checks that `first` stands for.
    fn run_checks(&mut self, first: usize) -> Outcome<W> {
        let (model, room) = (self.model, Set::<W>::ROOM);
        let mut index = first;
        while let Some(check) = model.checks.get(index) {
            let outcome = match check {
                Check::Pair { cells, partners } => self.pair(cells.map(usize::from), partners),
                Check::Cage { cells, total, group } => self.cage(cells, *total, *group),
                Check::Sum { terms, total } => self.sum(terms, *total),
            };
            outcome.map_err(|_| DeadEnd(model.scopes[index]))?;
            index += room;
        }
        // Only a sum may have filled its own cells wrongly, or find much on a second look.
        if model.checks.len() <= room {
            self.checks -= Set::only(first) - model.slow;
        }
        Ok(())
    }

    fn pair(&mut self, [first, second]: [usize; 2], partners: &[u16; 16]) -> Outcome<W> {
        let (mut ours, mut theirs) = (0, 0);
        for digit in each(self.state.digits[first]) {
            let fitting = partners[digit] & self.state.digits[second];
            ours |= u16::from(fitting != 0) << digit;
            theirs |= fitting;
        }
        self.keep(first, ours)?;
        self.keep(second, theirs)
    }
}
