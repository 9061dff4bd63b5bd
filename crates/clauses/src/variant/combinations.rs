//! The sets of different digits that have a given sum, and what they leave of a cage's candidates.

use std::array;
use std::sync::OnceLock;

/// Eight sets of digits. Each step below treats them all alike, so it compiles to vector code.
type Lanes = [u16; 8];

#[derive(Debug)]
pub(super) struct Combinations {
    /// By count and then by sum. The last lanes of each list may be empty.
    lists: Vec<Vec<Lanes>>,
    sums: usize,
}

#[inline(always)]
fn lanes(each: impl Fn(usize) -> u16) -> Lanes {
    array::from_fn(each)
}

/// Every bit if `condition` holds, and otherwise none.
#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

/// The set if it has one digit, and otherwise none.
#[inline(always)]
pub(super) fn if_single(digits: u16) -> u16 {
    digits & all_if(digits & digits.wrapping_sub(1) == 0)
}

impl Combinations {
    /// Those of the digits up to `size`. Every caller shares one copy.
    pub(super) fn of(size: usize) -> &'static Combinations {
        static ALL: [OnceLock<Combinations>; 17] = [const { OnceLock::new() }; 17];
        ALL[size].get_or_init(|| {
            let sums = size * (size + 1) / 2 + 1;
            let (mut lists, mut sum_of) = (vec![Vec::new(); (size + 1) * sums], vec![0; 1 << size]);
            for set in 1..1usize << size {
                sum_of[set] = sum_of[set & (set - 1)] + set.trailing_zeros() as usize + 1;
                lists[set.count_ones() as usize * sums + sum_of[set]].push(set as u16);
            }
            let padded = |sets: &[u16]| lanes(|at| sets.get(at).copied().unwrap_or(0));
            Combinations {
                lists: lists.iter().map(|l| l.chunks(8).map(padded).collect()).collect(),
                sums,
            }
        })
    }

    /// Keeps in `cells` the candidates with which they might differ, add up to `total` and hold all
    /// that are `required`. Returns the digits that they then must hold.
    pub(super) fn narrow(&self, cells: &mut [u16], total: i32, required: u16) -> u16 {
        if let [first, second] = cells {
            return narrow_two(first, second, total, required);
        }
        let list = if (total as usize) < self.sums {
            &self.lists[cells.len() * self.sums + total as usize][..]
        } else {
            &[]
        };
        match cells.len() {
            3 => narrow::<3>(list, cells, required),
            4 => narrow::<4>(list, cells, required),
            5 => narrow::<5>(list, cells, required),
            6 => narrow::<6>(list, cells, required),
            _ => narrow::<16>(list, cells, required),
        }
    }
}

fn narrow_two(first: &mut u16, second: &mut u16, total: i32, required: u16) -> u16 {
    // Bits in reverse order are the digits that complete them.
    let shift = total.clamp(1, 33) - 1;
    let partners = |digits: u16| (u64::from(digits.reverse_bits()) << shift >> 16) as u16;
    let half = if total % 2 == 0 { (1u32 << (shift / 2)) as u16 } else { 0 };
    *first &= partners(*second) & !half;
    if required != 0 {
        *first &= required | partners(required);
    }
    *second = partners(*first);
    let both = *first | *second;
    both & all_if(if_single(both & both.wrapping_sub(1)) != 0)
}

/// Tries each set of the `list` in `K` cells, or in any number if `K` is 16, and plays one round of
/// naked and hidden singles in it. That finds nearly all that trying every order would.
#[inline(never)]
fn narrow<const K: usize>(list: &[Lanes], cells: &mut [u16], required: u16) -> u16 {
    let count = if K < 16 { K } else { cells.len().min(K) };
    let cells = &mut cells[..count];
    let (mut kept, mut common) = ([[0; 8]; K], [!0; 8]);
    for sets in list {
        let (mut once, mut twice, mut singles, mut dead) =
            ([0; 8], [0; 8], [0; 8], lanes(|at| required & !sets[at]));
        for &cell in &*cells {
            let left = lanes(|at| sets[at] & cell);
            twice = lanes(|at| twice[at] | once[at] & left[at]);
            once = lanes(|at| once[at] | left[at]);
            dead = lanes(|at| dead[at] | singles[at] & if_single(left[at]));
            singles = lanes(|at| singles[at] | if_single(left[at]));
        }
        let mut options = [[0; 8]; K];
        let mut covered = [0; 8];
        for (option, &cell) in options.iter_mut().zip(&*cells) {
            let left = lanes(|at| sets[at] & cell);
            let left = lanes(|at| left[at] & !singles[at] | if_single(left[at]));
            let hidden = lanes(|at| left[at] & !twice[at]);
            *option = lanes(|at| if_single(hidden[at]) | left[at] & all_if(hidden[at] == 0));
            dead = lanes(|at| dead[at] | all_if(option[at] == 0));
            covered = lanes(|at| covered[at] | option[at]);
        }
        let alive = lanes(|at| all_if(dead[at] | covered[at] ^ sets[at] == 0));
        for (kept, option) in kept.iter_mut().zip(&options[..count]) {
            *kept = lanes(|at| kept[at] | option[at] & alive[at]);
        }
        common = lanes(|at| common[at] & (sets[at] | !alive[at]));
    }
    for (cell, kept) in cells.iter_mut().zip(&kept) {
        *cell = kept.iter().fold(0, |all, lane| all | lane);
    }
    common.iter().fold(!0, |all, lane| all & lane)
}
