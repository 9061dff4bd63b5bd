//! Random full boards, built in the two steps of [`crate::fill`], and likewise with no backtracking.
//!
//! Both steps deal each digit to one place, from a supply in which every place has equally many
//! digits and every digit equally many places. By Kőnig's theorem that can always be done.

use ninefold_core::{Board, Candidates, Digit, Shape};
use rand::Rng;
use rand::seq::SliceRandom;

pub(super) fn random_solution(shape: Shape, rng: &mut impl Rng) -> Board {
    let (size, width) = (shape.size(), shape.box_columns());
    let mut lacking = vec![Candidates::up_to(size); size];
    let mut values = Vec::with_capacity(shape.cells());
    for _band in 0..size / shape.box_rows() {
        // Box by box, the digits that each column gets in this band.
        let mut supplies = vec![Candidates::NONE; size];
        for first in (0..size).step_by(width) {
            let column_of = |place: usize| first + place % width;
            let places = Vec::from_iter((0..size).map(|place| lacking[column_of(place)]));
            for (place, digit) in deal(&places, rng).into_iter().enumerate() {
                let column = column_of(place);
                lacking[column] -= Candidates::of_value(digit);
                supplies[column] |= Candidates::of_value(digit);
            }
        }
        for _row in 0..shape.box_rows() {
            for (column, digit) in deal(&supplies, rng).into_iter().enumerate() {
                supplies[column] -= Candidates::of_value(digit);
                values.push(digit);
            }
        }
    }
    Board::from_values(shape, &values).expect("every cell has a digit")
}

/// A different digit from each of the `supplies`: a random perfect matching.
fn deal(supplies: &[Candidates], rng: &mut impl Rng) -> Vec<u8> {
    let mut dealt = vec![0; supplies.len()];
    let mut places = Vec::from_iter(0..supplies.len());
    places.shuffle(rng);
    for place in places {
        let is_served = serve(place, supplies, &mut dealt, &mut { Candidates::NONE }, rng);
        assert!(is_served, "a regular bipartite graph has a perfect matching");
    }
    dealt
}

/// Gives `place` a digit that has not been `tried`, if whoever has it can be given another.
fn serve(
    place: usize,
    supplies: &[Candidates],
    dealt: &mut [u8],
    tried: &mut Candidates,
    rng: &mut impl Rng,
) -> bool {
    let mut digits = Vec::from_iter((supplies[place] - *tried).iter().map(Digit::get));
    digits.shuffle(rng);
    *tried |= supplies[place];
    for digit in digits {
        let holder = dealt.iter().position(|&held| held == digit);
        if holder.is_none_or(|holder| serve(holder, supplies, dealt, tried, rng)) {
            dealt[place] = digit;
            return true;
        }
    }
    false
}
