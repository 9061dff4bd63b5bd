//! A vector with one bit for each lane.

use fearless_simd::prelude::*;

/// One yes-or-no fact about every lane, or a set of lanes: bit `n` is lane `n`'s.
pub(super) type Plane<S> = <S as Simd>::u64s;

/// 128, 256 or 512.
#[inline(always)]
pub(super) const fn lanes<S: Simd>() -> usize {
    Plane::<S>::LEN * 64
}

#[inline(always)]
pub(super) fn nobody<S: Simd>(s: S) -> Plane<S> {
    Plane::<S>::splat(s, 0)
}

#[inline(always)]
pub(super) fn population<S: Simd>(plane: Plane<S>) -> usize {
    plane.as_slice().iter().map(|word| word.count_ones() as usize).sum()
}

/// Takes a `when` so that the caller need not branch on something unpredictable.
#[inline(always)]
pub(super) fn flip<S: Simd>(plane: &mut Plane<S>, lane: usize, when: bool) {
    plane[lane / 64] ^= u64::from(when) << (lane % 64);
}

/// Runs the body for each lane of a `Plane<S>`.
macro_rules! for_each_lane {
    ($plane:expr, |$lane:ident| $body:expr) => {
        let plane: Plane<S> = $plane;
        for word in 0..Plane::<S>::LEN {
            let mut bits = plane[word];
            while bits != 0 {
                let $lane = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                $body;
            }
        }
    };
}
