//! Where grids enter and leave the vectors: a bit matrix that is transposed on the way.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::packed::{Packed, USED_BYTES};
use super::plane::{Plane, everybody, lanes, nobody};
use crate::gate::has_gates;
use crate::logic::either;

/// `bits[k]` holds bit `k` of every lane's [`Packed`].
pub(super) type Bits<S> = [Plane<S>; 384];

/// One [`Packed`] for each lane, arranged as squares of 128 lanes by 128 bits.
///
/// ```text
///                         block 0     block 1     (more with 512 lanes)
/// self.0[128 * k]         lane 0      lane 128    each block holds bytes 16k to 16k + 15
/// self.0[128 * k + 1]     lane 1      lane 129    of that lane's node
/// ...
/// self.0[128 * k + 127]   lane 127    lane 255
/// ```
///
/// Transposing each square, first its bytes and then the bits within them, gives [`Bits`]. That
/// happens in place, to leave the first-level cache to the candidates.
pub(super) struct Dock<S: Simd>(Bits<S>);

impl<S: Simd> Dock<S> {
    #[inline(always)]
    pub(super) fn new(s: S) -> Dock<S> {
        Dock([nobody(s); 384])
    }

    #[inline(always)]
    fn block(&mut self, block: usize, lane: usize) -> &mut [u64; 2] {
        let blocks = self.0[block * 128 + lane % 128].as_mut_slice().as_chunks_mut().0;
        &mut blocks[lane % lanes::<S>() / 128]
    }

    /// Block by block: a [`Packed`] that is built and then moved stalls on its own stores.
    #[inline(always)]
    pub(super) fn copy_to(&mut self, lane: usize, node: &mut Packed) {
        three!(|block| node.0[block] = *self.block(block, lane));
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, node: &Packed) {
        three!(|block| *self.block(block, lane) = node.0[block]);
    }

    /// No lane can be reached until [`Dock::transpose_out`].
    #[simd]
    #[inline(never)]
    pub(super) fn transpose_in(&mut self, s: S) -> &mut Bits<S> {
        self.transpose_all_bytes(s);
        self.transpose_all_bits();
        &mut self.0
    }

    #[simd]
    #[inline(never)]
    pub(super) fn transpose_out(&mut self, s: S) {
        self.transpose_all_bits();
        self.transpose_all_bytes(s);
    }

    #[inline(always)]
    fn transpose_all_bits(&mut self) {
        for group in &mut self.0.as_chunks_mut::<8>().0[..USED_BYTES] {
            transpose_bits::<S>(group);
        }
    }

    #[inline(always)]
    fn transpose_all_bytes(&mut self, s: S) {
        // That aligns the stack, for what does not fit the registers.
        everybody(s);
        for rows in self.0.as_chunks_mut::<128>().0 {
            for offset in 0..8 {
                transpose_bytes(s, rows.as_chunks_mut().0, offset);
            }
        }
    }
}

/// Transposes the 8×8 bits that each byte position holds across the eight vectors.
#[inline(always)]
fn transpose_bits<S: Simd>(v: &mut [Plane<S>; 8]) {
    macro_rules! exchange {
        ($distance:literal, $mask:literal, $($k:literal),*) => {$(
            let (low, high) = (v[$k], v[$k + $distance]);
            let mask = Plane::<S>::splat(low.token(), u64::from_ne_bytes([$mask; 8]));
            [v[$k], v[$k + $distance]] = if has_gates::<Plane<S>>() {
                [either(mask, low, high << $distance), either(mask, low >> $distance, high)]
            } else {
                let differing = ((low >> $distance) ^ high) & mask;
                [low ^ differing << $distance, high ^ differing]
            };
        )*};
    }
    exchange!(4, 0x0f, 0, 1, 2, 3);
    exchange!(2, 0x33, 0, 1, 4, 5);
    exchange!(1, 0x55, 0, 2, 4, 6);
}

/// Transposes the 16×16 bytes that each 128-bit block holds across plane `n` of sixteen `groups`.
///
/// That is four perfect shuffles. After the first, the halves never meet again, so each is
/// finished by itself, in eight registers.
#[inline(always)]
fn transpose_bytes<S: Simd>(s: S, groups: &mut [[Plane<S>; 8]], n: usize) {
    let mut halves = [[groups[0][n].to_bytes(); 8]; 2];
    for k in 0..8 {
        (halves[0][k], halves[1][k]) =
            interleave_blocks(s, groups[k][n].to_bytes(), groups[k + 8][n].to_bytes());
    }
    for half in 0..2 {
        let v = shuffle(s, shuffle(s, shuffle(s, halves[half])));
        for k in 0..8 {
            groups[half * 8 + k][n] = v[k].bitcast();
        }
    }
}

#[inline(always)]
fn shuffle<S: Simd>(s: S, old: [S::u8s; 8]) -> [S::u8s; 8] {
    let mut new = old;
    for k in 0..4 {
        (new[2 * k], new[2 * k + 1]) = interleave_blocks(s, old[k], old[k + 4]);
    }
    new
}

/// Interleaves bytes within each 128-bit block. The portable `interleave` crosses blocks, which
/// costs twice as much on AVX2 and more on AVX-512.
#[inline(always)]
fn interleave_blocks<S: Simd>(s: S, a: S::u8s, b: S::u8s) -> (S::u8s, S::u8s) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        use fearless_simd::{kernel, u8x32, u8x64};
        #[cfg(target_arch = "x86")]
        use std::arch::x86::*;
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::*;

        macro_rules! natively {
            ($Token:ident, $token:ident, $Vector:ident, $Native:ty, $low:ident, $high:ident) => {
                if S::u8s::LEN == size_of::<$Native>()
                    && let Some(token) = s.level().$token()
                {
                    kernel!(
                        #[inline(always)]
                        fn unpack(_token: $Token, a: $Native, b: $Native) -> ($Native, $Native) {
                            ($low(a, b), $high(a, b))
                        }
                    );
                    let a = $Vector::from_slice(token, a.as_slice());
                    let b = $Vector::from_slice(token, b.as_slice());
                    let (low, high) = unpack(token, a.into(), b.into());
                    return (
                        S::u8s::from_slice(s, $Vector::simd_from(token, low).as_slice()),
                        S::u8s::from_slice(s, $Vector::simd_from(token, high).as_slice()),
                    );
                }
            };
        }
        natively!(Avx512, as_avx512, u8x64, __m512i, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);
        natively!(Avx2, as_avx2, u8x32, __m256i, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
    }
    // Everywhere else, a vector is one block.
    let _ = s;
    a.interleave(b)
}
