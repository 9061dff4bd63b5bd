//! What is assigned, in what order and why; and propagation through the groups.

use super::groups::{Groups, Literal, SEATS, Seat};
use super::order::BLOCK;
use super::queue::Queue;

/// An extra open member, which keeps a group off the queue while its winner's rivals are ruled out.
const BUSY: u32 = 1 << 31;

/// How many literals the groups add before the clauses are heard.
const STRETCH: usize = 32;

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// The search chose it, or needs no reason for it.
    Given,
    /// Its negation shares a group with this true literal.
    Rival(Literal),
    /// The other members of this group are false.
    LastOf(u32),
    /// The other literals of this learnt clause are false.
    Clause(u32),
}

/// A false literal that has cause to be true.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict(pub(super) Literal, pub(super) Cause);

#[derive(Debug)]
pub(super) struct Trail<'a> {
    groups: &'a Groups,
    /// The true literals, oldest first.
    pub(super) literals: Vec<Literal>,
    /// Where each decision stands in `literals`. It opens a *level*; level 0 comes before any.
    decisions: Vec<usize>,
    /// True literals whose rivals have yet to be made false.
    winners: Queue<Literal>,
    /// Groups that have come down to one open member, or none.
    low: Queue<u32>,
    /// For each group, the members that are not false.
    open: Vec<u32>,
    is_true: Vec<bool>,
    /// The level and cause of each variable, while it is assigned.
    origins: Vec<(u32, Cause)>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(groups: &'a Groups) -> Trail<'a> {
        Trail {
            groups,
            literals: Vec::with_capacity(groups.variables()),
            decisions: Vec::new(),
            winners: Queue::new(Literal::of(0), groups.variables() + 1),
            low: Queue::new(0, 2 * groups.len() + SEATS),
            open: groups.full_sets(),
            is_true: vec![false; 2 * groups.variables().next_multiple_of(BLOCK)],
            origins: vec![(0, Cause::Given); groups.variables()],
        }
    }

    #[inline]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    #[inline]
    pub(super) fn is_free(&self, literal: Literal) -> bool {
        !(self.is_true(literal) | self.is_true(!literal))
    }

    #[inline]
    pub(super) fn level(&self) -> usize {
        self.decisions.len()
    }

    #[inline]
    pub(super) fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].0 as usize
    }

    #[inline]
    pub(super) fn cause_of(&self, literal: Literal) -> Cause {
        self.origins[literal.variable()].1
    }

    /// In how many groups a free literal has just one rival left.
    #[inline]
    pub(super) fn duels(&self, literal: Literal) -> usize {
        let is_duel = |seat: Seat| {
            let rivals = self.open[seat.group()] & !seat.bit();
            rivals & rivals.wrapping_sub(1) == 0
        };
        self.groups.seats_and_spares(literal).iter().filter(|&&seat| is_duel(seat)).count()
    }

    /// Whether each variable of a block is free.
    #[inline]
    pub(super) fn freedom<const N: usize>(&self, first: usize) -> [bool; N] {
        let pairs = &self.is_true.as_chunks().0[first..][..N];
        std::array::from_fn(|at| u16::from_ne_bytes(pairs[at].map(u8::from)) == 0)
    }

    pub(super) fn last_decision(&self) -> Option<Literal> {
        self.decisions.last().map(|&at| self.literals[at])
    }

    /// Opens a level with a free literal.
    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.assign(literal, Cause::Given);
    }

    /// Makes a free literal true.
    #[inline(always)]
    pub(super) fn assign(&mut self, literal: Literal, cause: Cause) {
        self.is_true[literal.index()] = true;
        self.origins[literal.variable()] = (self.level() as u32, cause);
        self.literals.push(literal);
        self.winners.push_if(literal, !self.groups.seats(literal).is_empty());
        let open = self.open.as_mut_slice();
        self.low.extend_if(self.groups.seats_and_spares(!literal), |seat| {
            let left = open[seat.group()] & !seat.bit();
            open[seat.group()] = left;
            (seat.group() as u32, left & left.wrapping_sub(1) == 0)
        });
    }

    /// Makes any literal true, unless it is false.
    #[inline(always)]
    pub(super) fn imply(&mut self, literal: Literal, cause: Cause) -> Result<(), Conflict> {
        if !self.is_true(literal) {
            if self.is_true(!literal) {
                return Err(Conflict(literal, cause));
            }
            self.assign(literal, cause);
        }
        Ok(())
    }

    /// Draws the conclusions that single groups allow, and says if there may be more. It pauses now
    /// and then for the learnt clauses, which speak of where the trouble is and so find it sooner.
    pub(super) fn propagate(&mut self) -> Result<bool, Conflict> {
        let (groups, pause) = (self.groups, self.literals.len() + STRETCH);
        while self.literals.len() < pause {
            while let Some(winner) = self.winners.pop() {
                self.rule_out_rivals(winner)?;
            }
            let Some(group) = self.low.pop() else { return Ok(false) };
            // If no member is left, any of them shows the conflict.
            let last = groups.first_of(group as usize, self.open[group as usize].max(1));
            self.imply(last, Cause::LastOf(group))?;
        }
        Ok(true)
    }

    #[inline]
    fn rule_out_rivals(&mut self, winner: Literal) -> Result<(), Conflict> {
        let groups = self.groups;
        for seat in groups.seats(winner) {
            let (group, cause) = (seat.group(), Cause::Rival(winner));
            let mut rivals = self.open[group] & !seat.bit();
            self.open[group] |= BUSY;
            while rivals != 0 {
                let rival = groups.first_of(group, rivals);
                if self.is_true(rival) {
                    self.open[group] &= !BUSY;
                    return Err(Conflict(!rival, cause));
                }
                self.assign(!rival, cause);
                rivals &= rivals - 1;
            }
            self.open[group] &= !BUSY;
        }
        Ok(())
    }

    /// Takes back every level above `level`.
    pub(super) fn undo_to(&mut self, level: usize) {
        let Some(&kept) = self.decisions.get(level) else { return };
        let (open, is_true) = (self.open.as_mut_slice(), self.is_true.as_mut_slice());
        for literal in self.literals.drain(kept..) {
            is_true[literal.index()] = false;
            for seat in self.groups.seats_and_spares(!literal) {
                open[seat.group()] |= seat.bit();
            }
        }
        self.decisions.truncate(level);
        self.winners.clear();
        self.low.clear();
    }

    /// Takes all that is assigned as given, so that any clause can be dropped.
    pub(super) fn forget_causes(&mut self) {
        for literal in &self.literals {
            self.origins[literal.variable()].1 = Cause::Given;
        }
    }
}
