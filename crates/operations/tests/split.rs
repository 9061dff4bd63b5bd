//! The assignment of a split is a stored format.

use ninefold_core::Board;
use ninefold_operations::{Operation, Split};

#[test]
fn every_puzzle_keeps_its_part() {
    let split: Split = "train=0.5,valid=0.25,test=0.25".parse().unwrap();
    for row in include_str!("split.txt").lines().filter(|line| !line.starts_with('#')) {
        let [puzzle, parts @ ..] = &row.split(' ').collect::<Vec<_>>()[..] else { unreachable!() };
        let puzzle: Board = puzzle.parse().unwrap();
        let part = |seed| &split.names()[split.clone().with_seed(seed).one(&puzzle).unwrap()];
        assert_eq!([part(0), part(7)], parts, "{row}");
    }
}
