//! One round: take a grid from each lane, propagate, and say what became of it.

use fearless_simd::prelude::*;

use super::branch::Branch;
use super::dock::{Bits, Dock};
use super::plane::{Plane, nobody, population};
use super::state::State;
use super::sweep::Outcome;

/// Sweeps go on until no more than this share of the lanes, in percent, is still changing. The
/// rest go on in the next round.
const STRAGGLERS: usize = 40;

/// Choosing costs as much as a sweep, so stuck lanes wait until they are this share, in percent.
const WORTH_CHOOSING: usize = 8;

pub(super) struct Kernel<S: Simd> {
    s: S,
    state: State<S>,
    bits: Bits<S>,
    /// Each lane's node: read at the start of a round, and written at its end.
    pub(super) dock: Dock<S>,
}

/// The lanes that need attention after a round.
pub(super) struct Verdicts<S: Simd> {
    pub(super) dead: Plane<S>,
    pub(super) solved: Plane<S>,
    /// These have a branch in the dock. Left there, it is followed with its first digit.
    pub(super) stuck: Plane<S>,
}

impl<S: Simd> Kernel<S> {
    #[inline(always)]
    pub(super) fn new(s: S) -> Kernel<S> {
        Kernel { s, state: State::new(s), bits: [nobody(s); 384], dock: Dock::new(s) }
    }

    /// `fresh` must hold every `busy` lane that has been given another node since the last round.
    #[inline(always)]
    pub(super) fn round(&mut self, busy: Plane<S>, fresh: Plane<S>) -> Verdicts<S> {
        let s = self.s;
        stage!(s, self.dock.to_bits(s, &mut self.bits));
        stage!(s, Branch::take_first(s, &mut self.bits));
        stage!(s, self.state.load(&self.bits, fresh));

        let Outcome { dead, changed, open } = self.propagate(busy);
        let at_rest = busy & !dead & open & !changed;
        let (stuck, branch) = if share::<S>(at_rest, busy) >= WORTH_CHOOSING {
            (at_rest, stage!(s, self.state.choose(s)))
        } else {
            (nobody(s), Branch::none(s))
        };

        stage!(s, self.state.store(&mut self.bits));
        branch.store(stuck, &mut self.bits);
        stage!(s, self.dock.set_bits(s, &mut self.bits));
        Verdicts { dead: busy & dead, solved: busy & !dead & !open, stuck }
    }

    /// Few lanes settle in two sweeps, so those are not watched, and the second is the quick kind.
    #[inline(always)]
    fn propagate(&mut self, busy: Plane<S>) -> Outcome<S> {
        let s = self.s;
        stage!(s, _ = self.state.sweep(s));
        stage!(s, self.state.quick_sweep());
        loop {
            let outcome = stage!(s, self.state.sweep(s));
            if share::<S>(outcome.changed & outcome.open & !outcome.dead, busy) <= STRAGGLERS {
                return outcome;
            }
        }
    }
}

/// How many of the `busy` lanes are among `some`, in percent.
#[inline(always)]
fn share<S: Simd>(some: Plane<S>, busy: Plane<S>) -> usize {
    population::<S>(some & busy) * 100 / population::<S>(busy).max(1)
}
