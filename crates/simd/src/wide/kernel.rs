//! One round: take a grid from each lane, propagate, and say what became of it.

use fearless_simd::prelude::*;

use super::branch::Branch;
use super::choice::Chooser;
use super::dock::Dock;
use super::plane::{Plane, nobody, population};
use super::state::State;
use super::sweep::{FULL, Outcome, QUICK, WATCHED};

/// Sweeps go on until no more than this share of the lanes, in percent, is still changing. The
/// rest go on in the next round.
const STRAGGLERS: usize = 65;

/// From this share of the lanes on, in percent, it pays to suit a round to those that have not guessed.
const MANY_NEW: usize = 30;

/// Choosing costs about a full sweep, so lanes at rest wait until they have lost this much of a round
/// between them, in percent.
const WORTH_CHOOSING: usize = 12;

pub(super) struct Kernel<S: Simd> {
    s: S,
    state: State<S>,
    chooser: Chooser<S>,
    /// The shares of the lanes that have been at rest, summed over the rounds since the last choice.
    lost: usize,
    /// Each lane's node: read at the start of a round, and written at its end.
    pub(super) dock: Dock<S>,
}

/// The lanes that need attention after a round.
pub(super) struct Verdicts<S: Simd> {
    pub(super) dead: Plane<S>,
    pub(super) solved: Plane<S>,
    /// These have a branch in the dock. Left there, it is followed with its first digit.
    pub(super) stuck: Plane<S>,
    /// The stuck lanes in which every open cell has two candidates.
    pub(super) two_way: Plane<S>,
}

impl<S: Simd> Kernel<S> {
    #[inline(always)]
    pub(super) fn new(s: S) -> Kernel<S> {
        Kernel { s, state: State::new(s), chooser: Chooser::new(s), lost: 0, dock: Dock::new(s) }
    }

    /// `fresh` must hold every `busy` lane that has been given another node since the last round.
    #[inline(always)]
    pub(super) fn round(
        &mut self,
        busy: Plane<S>,
        fresh: Plane<S>,
        guessed: Plane<S>,
    ) -> Verdicts<S> {
        let s = self.s;
        let bits = self.dock.transpose_in(s);
        self.state.load(s, bits, fresh);

        let Outcome { dead, changed, open } = propagate(s, &mut self.state, busy, !guessed);
        let solved = busy & !dead & !open;
        let mut verdicts = Verdicts { dead, solved, stuck: nobody(s), two_way: nobody(s) };
        let at_rest = busy & !dead & open & !changed;
        self.lost += share::<S>(at_rest, busy);
        if self.lost >= WORTH_CHOOSING {
            self.lost = 0;
            let (overfull, changed) = self.state.fill_lines(s);
            verdicts.dead |= overfull;
            let at_rest = at_rest & !(overfull | changed);
            self.chooser.choose(s, &self.state, at_rest, bits, &mut verdicts);
        } else {
            Branch::clear(s, bits);
        }

        self.state.store(s, bits);
        self.dock.transpose_out(s);
        Verdicts { dead: busy & verdicts.dead, ..verdicts }
    }
}

/// Few lanes settle in three sweeps, so only the fourth is watched, and then every third one. A
/// new puzzle takes longer than a guess does, so there is one sweep more if many lanes have one.
#[inline(always)]
fn propagate<S: Simd>(s: S, state: &mut State<S>, busy: Plane<S>, new: Plane<S>) -> Outcome<S> {
    if share::<S>(new, busy) >= MANY_NEW {
        state.sweep::<QUICK>(s);
    }
    let mut dead = state.sweep::<FULL>(s).dead;
    loop {
        dead |= state.sweep::<FULL>(s).dead;
        state.sweep::<QUICK>(s);
        let outcome = state.sweep::<WATCHED>(s);
        dead |= outcome.dead;
        if share::<S>(outcome.changed & outcome.open & !dead, busy) <= STRAGGLERS {
            return Outcome { dead, ..outcome };
        }
    }
}

/// How many of the `busy` lanes are among `some`, in percent.
#[inline(always)]
fn share<S: Simd>(some: Plane<S>, busy: Plane<S>) -> usize {
    population::<S>(some & busy) * 100 / population::<S>(busy).max(1)
}
