//! The Boolean formulas that both layouts share. Each bit of a word is a separate case.

use fearless_simd::prelude::*;

/// Set where at least one of the three is.
#[inline(always)]
pub(crate) fn any<S: Simd, W: SimdInt<S>>([a, b, c]: [W; 3]) -> W {
    gate!(a, b, c => a | b | c)
}

/// Set where at least one of the nine is.
#[inline(always)]
pub(crate) fn anywhere<S: Simd, W: SimdInt<S>>(nine: &[[W; 3]; 3]) -> W {
    any(three!(|m| any(nine[m])))
}

/// Set where at least two of the three are.
#[inline(always)]
pub(crate) fn repeated<S: Simd, W: SimdInt<S>>([a, b, c]: [W; 3]) -> W {
    gate!(a, b, c => (a & b) | (c & (a | b)))
}

/// Set where at least two of the nine are.
#[inline(always)]
pub(crate) fn twice<S: Simd, W: SimdInt<S>>(nine: &[[W; 3]; 3]) -> W {
    any(three!(|m| repeated(nine[m]))) | repeated(three!(|m| any(nine[m])))
}

/// Set where all three are.
#[inline(always)]
pub(crate) fn all<S: Simd, W: SimdInt<S>>([a, b, c]: [W; 3]) -> W {
    gate!(a, b, c => a & b & c)
}

/// Set where `one` is, or both of the others.
#[inline(always)]
pub(crate) fn or_both<S: Simd, W: SimdInt<S>>(one: W, [a, b]: [W; 2]) -> W {
    gate!(one, a, b => one | a & b)
}

/// `then` where `test` is set, and `otherwise` elsewhere.
#[inline(always)]
pub(crate) fn either<S: Simd, W: SimdInt<S>>(test: W, then: W, otherwise: W) -> W {
    gate!(test, then, otherwise => (test & then) | (otherwise & !test))
}

/// Set where `a` and `b` meet at some index.
#[inline(always)]
pub(crate) fn meet<S: Simd, W: SimdInt<S>, const N: usize>(a: [W; N], b: [W; N]) -> W {
    let mut met = a[0] & b[0];
    for k in 1..N {
        met = or_both(met, [a[k], b[k]]);
    }
    met
}

/// The union of each row and of each column of a box.
#[inline(always)]
pub(crate) fn unions<S: Simd, W: SimdInt<S>>(x: &[[W; 3]; 3]) -> ([W; 3], [W; 3]) {
    (three!(|i| any(x[i])), three!(|j| any([x[0][j], x[1][j], x[2][j]])))
}

/// The lines of a box that a digit can use, given its lines `p` and `q` in the two boxes alongside:
/// those that leave the other two lines for them to share. This one formula covers a digit placed
/// in the line, a line's hidden single, pointing and claiming.
#[inline(always)]
pub(crate) fn allowed<S: Simd, W: SimdInt<S>>(p: &[W; 3], q: &[W; 3]) -> [W; 3] {
    three!(|i| (p[(i + 1) % 3] & q[(i + 2) % 3]) | (p[(i + 2) % 3] & q[(i + 1) % 3]))
}

/// For each of three lines, the union of the other two.
#[inline(always)]
pub(crate) fn elsewhere<S: Simd, W: SimdInt<S>>([a, b, c]: [W; 3]) -> [W; 3] {
    [b | c, a | c, a | b]
}

/// How many of the three are set, in binary with the lowest bit first.
#[inline(always)]
fn add_three<S: Simd, W: SimdInt<S>>([a, b, c]: [W; 3]) -> [W; 2] {
    [gate!(a, b, c => a ^ b ^ c), gate!(a, b, c => (a & b) | (c & (a ^ b)))]
}

/// How many of the nine are set, as bits that are worth 1, 2, 2 and 4.
#[inline(always)]
pub(crate) fn count_roughly<S: Simd, W: SimdInt<S>>(nine: [[W; 3]; 3]) -> [W; 4] {
    let thirds = three!(|k| add_three(nine[k]));
    let [one, carry] = add_three(three!(|k| thirds[k][0]));
    let [two, four] = add_three(three!(|k| thirds[k][1]));
    [one, carry, two, four]
}

/// The same in binary.
#[inline(always)]
pub(crate) fn count<S: Simd, W: SimdInt<S>>(nine: [[W; 3]; 3]) -> [W; 4] {
    let [one, carry, two, four] = count_roughly(nine);
    [one, two ^ carry, four ^ (two & carry), four & (two & carry)]
}

/// The sum of two numbers, which must fit.
#[inline(always)]
pub(crate) fn add<S: Simd, W: SimdInt<S>, const BITS: usize>(
    a: [W; BITS],
    b: [W; BITS],
) -> [W; BITS] {
    let (mut sum, mut carry) = (a, a[0] & b[0]);
    sum[0] = a[0] ^ b[0];
    for bit in 1..BITS {
        [sum[bit], carry] = add_three([a[bit], b[bit], carry]);
    }
    sum
}
