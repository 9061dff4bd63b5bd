//! Random full grids, built without backtracking.
//!
//! First choose which three digits each column has in each band. That settles the columns and the
//! boxes, and leaves three separate bands whose digits must be dealt out to rows. This can always
//! be done: digits and columns form a bipartite graph in which every vertex has three edges, a row
//! is a perfect matching, and by Kőnig's theorem any regular bipartite graph has one.
//!
//! Every grid can come out, but one whose bands can be dealt in fewer ways is more likely.

use std::array;

use ninefold_core::{Candidates, Digit, Grid};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

/// The nine columns of a band, each with its three digits from the top.
type Band = [[Digit; 3]; 9];

pub(crate) fn random_solution(rng: &mut impl Rng) -> Grid {
    let stacks: [_; 3] = array::from_fn(|_| random_stack(rng));
    let mut values = [0; 81];
    for (index, cells) in values.chunks_exact_mut(27).enumerate() {
        let mut band: Band = array::from_fn(|column| stacks[column / 3][index][column % 3]);
        deal_row::<0>(&mut band, rng);
        deal_row::<1>(&mut band, rng);
        for (at, value) in cells.iter_mut().enumerate() {
            *value = band[at % 9][at / 9].get();
        }
    }
    Grid::from_values(values).expect("every cell has a digit")
}

/// The columns of the three boxes of a stack, such that each digit visits each column once.
fn random_stack(rng: &mut impl Rng) -> [[[Digit; 3]; 3]; 3] {
    let mut digits = Digit::ALL;
    digits.shuffle(rng);
    // From box to box, each digit moves one column left or right, and equally many from each
    // column must move right. There are 1, 27, 27 and 1 ways for none, one, two and three to.
    let rightward = match rng.random_range(0..56u32) {
        0 => 0,
        1..28 => 1,
        28..55 => 2,
        _ => 3,
    };
    array::from_fn(|moves| {
        array::from_fn(|column| {
            array::from_fn(|at| {
                let step = 1 + usize::from(at >= rightward);
                digits[(column + 6 - moves * step) % 3 * 3 + at]
            })
        })
    })
}

/// Moves nine different digits up into `ROW`, from the rows that have not been dealt.
fn deal_row<const ROW: usize>(band: &mut Band, rng: &mut impl Rng) {
    let sets: [[Candidates; 3]; 9] =
        band.each_ref().map(|&[a, b, c]| [a.into(), b.into(), c.into()]);
    let supplies = [6, 7, 8]
        .map(|column| sets[column][ROW..].iter().fold(Candidates::NONE, |all, &one| all | one));
    // Ten bits of the dice choose a row for each column.
    let pick = |dice: u64, column: usize| {
        ROW + ((dice >> (10 * column)) % 1024) as usize * (3 - ROW) / 1024
    };

    // Two boxes are guessed until the third can supply the three digits that they lack.
    let (dice, lacking) = loop {
        let dice = rng.next_u64();
        let lacking =
            (0..6).fold(Candidates::ALL, |rest, column| rest - sets[column][pick(dice, column)]);
        let supplied = supplies.iter().filter(|&&supply| !(supply & lacking).is_empty()).count();
        // Unless the six guesses differ, more than three digits are lacking.
        if supplied == lacking.len() {
            break (dice, lacking);
        }
    };
    for (column, digits) in band.iter_mut().enumerate() {
        let forced = || (ROW..3).map(|row| row * usize::from(lacking.contains(digits[row]))).sum();
        let row = if column < 6 { pick(dice, column) } else { forced() };
        digits.swap(ROW, row);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn grids_are_valid_and_different_and_favour_no_digit_in_any_cell() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let solutions: HashSet<_> = (0..9000).map(|_| random_solution(&mut rng)).collect();
        assert_eq!(solutions.len(), 9000);
        let mut counts = [[0; 9]; 81];
        for solution in solutions {
            assert_eq!(solution.validate(), Ok(()));
            solution.clues().for_each(|(cell, digit)| counts[cell.index()][digit.index()] += 1);
        }
        // Five standard deviations either side of 1,000.
        assert!(counts.as_flattened().iter().all(|count| (850..1150).contains(count)));
    }
}
