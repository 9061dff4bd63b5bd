//! What a sum leaves of its cells' candidates.

use super::combinations::if_single;
use super::model::Term;
use super::set::Set;
use super::state::{DeadEnd, Outcome, Propagator, each};

/// With no more blanks than this, every way to fill a sum is tried. More gain too little.
const FEW: usize = 3;

/// The value of a cell with these candidates, or 0 if it has several.
#[inline(always)]
fn value(digits: u16) -> i32 {
    (u32::from(if_single(digits)) << 1 | 1).ilog2() as i32
}

/// The smallest different values that some cells can take, and the largest, as bit `v` for value `v`.
#[derive(Clone, Copy, Default)]
struct Extremes {
    lows: u32,
    highs: u32,
}

impl Extremes {
    /// Takes in one more cell, and returns what that adds to the least sum and to the most.
    #[inline(always)]
    fn add(&mut self, digits: u16) -> [i32; 2] {
        let values = u32::from(digits) << 1;
        let low = ((values | values.wrapping_neg()) & !self.lows).trailing_zeros() % 32;
        let high = (u32::MAX >> (values | 1).leading_zeros() & !self.highs | 1).ilog2();
        self.lows |= 1 << low;
        self.highs |= 1 << high;
        [low as i32, high as i32]
    }

    /// The digits that are at most `up` above one of the lows, and `down` below one of the highs.
    #[inline(always)]
    fn within(mut self, up: i32, down: i32) -> u16 {
        for done in [0, 1, 3, 7] {
            self.lows |= self.lows << (up - done).clamp(0, done + 1);
            self.highs |= self.highs >> (down - done).clamp(0, done + 1);
        }
        ((self.lows & self.highs) >> 1) as u16
    }
}

impl<const W: usize> Propagator<'_, W> {
    /// Narrows `cells` that differ and add up to `total`, and tells their `group` what it needs.
    #[inline(never)]
    pub(super) fn cage(
        &mut self,
        cells: &[u8],
        mut total: i32,
        group: Option<usize>,
    ) -> Outcome<W> {
        let (mut blanks, mut digits, mut count, mut held) = ([0; 16], [0; 16], 0, 0);
        for &cell in cells {
            let left = self.state.digits[usize::from(cell)];
            (blanks[count % 16], digits[count % 16]) = (cell, left);
            total -= value(left);
            held |= if_single(left);
            count += usize::from(if_single(left) == 0);
        }
        match (count, total) {
            (0, 0) => return Ok(()),
            (1, 1..=16) => return self.keep(blanks[0].into(), 1 << (total - 1)),
            (0 | 1, _) => return Err(DeadEnd(Set::NONE)),
            _ => {}
        }
        let known = group.map_or(0, |group| self.state.required[group % 256]) & !held;
        let required = self.model.combinations.narrow(&mut digits[..count], total, known);
        for (&cell, &kept) in blanks.iter().zip(&digits[..count]) {
            self.keep(cell.into(), kept)?;
        }
        if let Some(group) = group {
            each(required & !known).for_each(|digit| self.demand(group, digit));
        }
        Ok(())
    }

    /// Narrows any other sum: by the least and the most that it can be, and in the end exactly.
    #[inline(never)]
    pub(super) fn sum(&mut self, terms: &[Term], total: i32) -> Outcome<W> {
        let mut extremes = [Extremes::default(); 16];
        let (mut up, mut down, mut rest) = (total, -total, total);
        let (mut blanks, mut count) = ([(0, false); FEW + 1], 0);
        for (at, term) in terms.iter().enumerate() {
            let (mut these, mut least, mut most, mut held) = (Extremes::default(), 0, 0, 0);
            for &cell in &term.cells {
                let left = self.state.digits[usize::from(cell)];
                let [low, high] = these.add(left);
                (least, most, held) = (least + low, most + high, held + value(left));
                blanks[count.min(FEW)] = (cell, term.is_negative);
                count += usize::from(if_single(left) == 0);
            }
            if term.is_negative {
                (least, most, held) = (-most, -least, -held);
            }
            (extremes[at % 16], up, down, rest) = (these, up - least, down + most, rest - held);
        }
        if up < 0 || down < 0 {
            return Err(DeadEnd(Set::NONE));
        }
        if up.min(down) < self.model.size as i32 - 1 && terms.len() <= extremes.len() {
            for (term, these) in terms.iter().zip(extremes) {
                let kept =
                    if term.is_negative { these.within(down, up) } else { these.within(up, down) };
                term.cells.iter().try_for_each(|&cell| self.keep(cell.into(), kept))?;
            }
        }
        if (1..=FEW).contains(&count) { self.last_of_sum(&blanks[..count], rest) } else { Ok(()) }
    }

    /// Narrows a few `blanks`, each added or taken away, that must come to `rest`.
    fn last_of_sum(&mut self, blanks: &[(u8, bool)], rest: i32) -> Outcome<W> {
        let differ = |at: usize, &(cell, is_negative): &(u8, bool)| {
            let peers = self.model.around[usize::from(cell)].peers;
            blanks[..at].iter().all(|other| other.1 == is_negative && peers.has(other.0.into()))
        };
        if blanks.iter().enumerate().all(|(at, blank)| differ(at, blank)) {
            let cells: [u8; FEW] = std::array::from_fn(|at| blanks[at % blanks.len()].0);
            return self.cage(&cells[..blanks.len()], if blanks[0].1 { -rest } else { rest }, None);
        }
        // Running totals are bits, and 0 is the middle one. First forwards, and then back.
        let moved = |totals: u128, digit: usize, is_down: bool| {
            if is_down { totals >> (digit + 1) } else { totals << (digit + 1) }
        };
        let mut reached = [1 << 64; FEW + 1];
        for (at, &(cell, is_negative)) in blanks.iter().enumerate() {
            let digits = each(self.state.digits[usize::from(cell)]);
            reached[at + 1] = digits.fold(0, |all, it| all | moved(reached[at], it, is_negative));
        }
        let mut wanted = 1 << (64 + rest).clamp(0, 127);
        for (at, &(cell, is_negative)) in blanks.iter().enumerate().rev() {
            let (mut kept, after) = (0, std::mem::take(&mut wanted));
            for digit in each(self.state.digits[usize::from(cell)]) {
                let before = reached[at] & moved(after, digit, !is_negative);
                kept |= u16::from(before != 0) << digit;
                wanted |= before;
            }
            self.keep(cell.into(), kept)?;
        }
        Ok(())
    }
}
