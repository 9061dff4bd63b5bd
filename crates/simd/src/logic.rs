//! The Boolean formulas that both layouts share. Each bit of a word is a separate case.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(crate) trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<W> Word for W where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>
{
}

/// Set where at least one of the three is.
#[inline(always)]
pub(crate) fn any<W: Word>([a, b, c]: [W; 3]) -> W {
    a | b | c
}

/// Set where at least one of the nine is.
#[inline(always)]
pub(crate) fn any_of_nine<W: Word>(nine: [W; 9]) -> W {
    any(three!(|m| any(three!(|n| nine[m * 3 + n]))))
}

/// Set where at least two of the three are.
#[inline(always)]
pub(crate) fn repeated<W: Word>([a, b, c]: [W; 3]) -> W {
    (a & b) | (c & (a | b))
}

/// The union of each row and of each column of a box.
#[inline(always)]
pub(crate) fn unions<W: Word>(x: &[[W; 3]; 3]) -> ([W; 3], [W; 3]) {
    (three!(|i| any(x[i])), three!(|j| x[0][j] | x[1][j] | x[2][j]))
}

/// The lines of a box that a digit can use, given its lines `p` and `q` in the two boxes alongside:
/// those that leave the other two lines for them to share. This one formula covers a digit placed
/// in the line, a line's hidden single, pointing and claiming.
#[inline(always)]
pub(crate) fn allowed<W: Word>(p: &[W; 3], q: &[W; 3]) -> [W; 3] {
    three!(|i| (p[(i + 1) % 3] & q[(i + 2) % 3]) | (p[(i + 2) % 3] & q[(i + 1) % 3]))
}

/// For each of three lines, the union of the other two.
#[inline(always)]
pub(crate) fn elsewhere<W: Word>([a, b, c]: [W; 3]) -> [W; 3] {
    [b | c, a | c, a | b]
}

/// Those of a digit's `lines` in a box that it must leave: it could go elsewhere, and three digits
/// that could not have taken all the room.
#[inline(always)]
pub(crate) fn crowded_out<W: Word>(lines: [W; 3], has_room: [W; 3]) -> [W; 3] {
    three!(|k| lines[k] & elsewhere(lines)[k] & !has_room[k])
}

/// What a cell sees of one line of its box: the line's parts in the two boxes alongside if the cell
/// is `on` it, and otherwise the part in its own box.
#[inline(always)]
pub(crate) fn seen_from<W: Word>(on: W, [own, p, q]: [W; 3]) -> W {
    (on & (p | q)) | (own & !on)
}

/// How many of the three are set, in binary with the lowest bit first.
#[inline(always)]
fn add_three<W: Word>([a, b, c]: [W; 3]) -> [W; 2] {
    [a ^ b ^ c, (a & b) | (c & (a ^ b))]
}

/// How many of the nine are set.
#[inline(always)]
pub(crate) fn count<W: Word>(nine: [[W; 3]; 3]) -> [W; 4] {
    let thirds = three!(|k| add_three(nine[k]));
    let [one, carry] = add_three(three!(|k| thirds[k][0]));
    let [two, four] = add_three(three!(|k| thirds[k][1]));
    [one, two ^ carry, four ^ (two & carry), four & (two & carry)]
}

/// The sum of two numbers, which must fit.
#[inline(always)]
pub(crate) fn add<W: Word, const BITS: usize>(a: [W; BITS], b: [W; BITS]) -> [W; BITS] {
    let (mut sum, mut carry) = (a, a[0] & b[0]);
    sum[0] = a[0] ^ b[0];
    for bit in 1..BITS {
        [sum[bit], carry] = add_three([a[bit], b[bit], carry]);
    }
    sum
}
