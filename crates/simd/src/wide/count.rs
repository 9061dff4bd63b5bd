//! Counting one puzzle's solutions in every lane. The lanes share one stack of open branches, so
//! they reach the solutions in no fixed order.

use fearless_simd::prelude::*;
use ninefold_core::Grid;

use super::kernel::Kernel;
use super::packed::Packed;
use super::plane::{Plane, flip, nobody, population};

/// Rounds without a solution after which the search counts as trapped. Even the empty grid has its
/// first in a third of this.
const PATIENCE: usize = 256;

/// The number of solutions up to `limit`, unless the search is trapped.
#[inline(always)]
pub(crate) fn count<S: Simd>(s: S, puzzle: &Grid, limit: u64) -> Option<u64> {
    let mut kernel = Kernel::new(s);
    let mut branches = Vec::new();
    let (mut busy, mut fresh) = (nobody(s), !nobody(s));
    let (mut count, mut barren_rounds) = (0, 0);
    kernel.dock.set(0, &Packed::new(s, puzzle));
    flip::<S>(&mut busy, 0);

    while count < limit && population::<S>(busy) > 0 {
        let verdicts = kernel.round(busy, fresh, busy);
        let solved = population::<S>(verdicts.solved) as u64;
        count += solved;
        barren_rounds = if solved == 0 { barren_rounds + 1 } else { 0 };
        if barren_rounds == PATIENCE {
            return None;
        }

        let mut top = branches.len();
        branches.resize(top + population::<S>(verdicts.stuck), Packed::BLANK);
        for_each_lane!(verdicts.stuck, |lane| {
            kernel.dock.copy_to(lane, &mut branches[top]);
            branches[top].strike_first();
            top += 1;
        });

        busy &= !(verdicts.dead | verdicts.solved);
        fresh = !busy;
        for_each_lane!(fresh, |lane| {
            let Some(branch) = branches.last_mut() else { break };
            kernel.dock.set(lane, branch);
            if !branch.strike_first() {
                branches.pop();
            }
            flip::<S>(&mut busy, lane);
        });
    }
    Some(count.min(limit))
}
