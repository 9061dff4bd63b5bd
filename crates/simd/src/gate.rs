//! Any formula in three words, which AVX-512 works out in one instruction.
//!
//! The compiler finds that instruction only for formulas that name each word once, and it regroups
//! longer ones without regard to it. Spelled out, a sweep takes a fifth fewer instructions.

use fearless_simd::prelude::*;

/// `gate!(a, b, c => a & b | a & c)` is that formula in the three variables.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $formula:expr) => {
        // The bits of these three bytes run through all eight cases, so this is the truth table.
        match $crate::gate::look_up::<
            {
                let [$a, $b, $c] = [0xf0, 0xcc, 0xaa];
                $formula & 0xff
            },
            _,
            _,
        >([$a, $b, $c])
        {
            Some(word) => word,
            None => $formula,
        }
    };
}

/// Only AVX-512 has words this wide.
pub(crate) const fn has_gates<W>() -> bool {
    size_of::<W>() == 64
}

/// Looks each bit of the three words up in a truth table, if the processor can.
#[inline(always)]
pub(crate) fn look_up<const TABLE: i32, S: Simd, W: SimdInt<S>>(words: [W; 3]) -> Option<W> {
    #[cfg(target_arch = "x86_64")]
    if const { has_gates::<W>() } {
        use fearless_simd::{kernel, u8x64};
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi32};

        kernel!(
            #[inline(always)]
            fn natively<const TABLE: i32>(_token: Avx512, words: [__m512i; 3]) -> __m512i {
                _mm512_ternarylogic_epi32::<TABLE>(words[0], words[1], words[2])
            }
        );
        let s = words[0].token();
        let token = s.level().as_avx512()?;
        let words = three!(|k| u8x64::from_slice(token, words[k].to_bytes().as_slice()).into());
        let word = u8x64::simd_from(token, natively::<TABLE>(token, words));
        return Some(W::from_bytes(W::ByteVector::from_slice(s, word.as_slice())));
    }
    let _ = words;
    None
}
