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

/// Every lane, as a value that the compiler cannot see. It would spread a known negation over the
/// operands, where each costs an instruction more.
///
/// It also makes the caller align its stack for planes. The compiler does not do so only to spill
/// them, and a spilled plane that happens to cross a page slows a whole run by a fifth.
#[inline(always)]
pub(super) fn everybody<S: Simd>(s: S) -> Plane<S> {
    std::hint::black_box(!nobody(s))
}

#[inline(always)]
pub(super) fn population<S: Simd>(plane: Plane<S>) -> usize {
    plane.as_slice().iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub(super) fn flip<S: Simd>(plane: &mut Plane<S>, lane: usize) {
    plane[lane / 64] ^= 1 << (lane % 64);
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

/// Runs the body for each lane of a `Plane<S>`, and gives the lanes for which it was true.
macro_rules! lanes_where {
    ($plane:expr, |$lane:ident| $body:expr) => {{
        let mut plane: Plane<S> = $plane;
        for word in 0..Plane::<S>::LEN {
            let (mut bits, mut kept) = (plane[word], 0);
            while bits != 0 {
                let bit = bits.trailing_zeros();
                let $lane = word * 64 + bit as usize;
                bits &= bits - 1;
                kept |= u64::from($body) << bit;
            }
            plane[word] = kept;
        }
        plane
    }};
}
