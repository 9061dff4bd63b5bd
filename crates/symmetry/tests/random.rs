//! Seeded transforms: they keep the rules, repeat, and favour nothing.

use std::collections::HashMap;

use ninefold_core::Grid;
use ninefold_symmetry::{Transform, shuffle};

const PUZZLE: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

#[test]
fn a_transform_keeps_a_puzzle_with_its_solution_and_can_be_undone() {
    let (puzzle, solution): (Grid, Grid) = (PUZZLE.parse().unwrap(), SOLUTION.parse().unwrap());
    for transform in Transform::random(&puzzle, 1).take(200) {
        let copy = transform.apply(&puzzle);
        assert!(copy.is_solved_by(&transform.apply(&solution)));
        assert_eq!(transform.inverse().apply(&copy), puzzle);
    }
}

#[test]
fn a_seed_gives_a_known_copy() {
    let puzzle: Grid = PUZZLE.parse().unwrap();
    let first = Transform::random(&puzzle, 7).next().unwrap().apply(&puzzle);
    assert_eq!(shuffle(&puzzle, 7), first);
    assert_ne!(shuffle(&puzzle, 8), first);
    assert_eq!(
        first.to_string(),
        "...19.238.....7.....2.54....1.9...8.59.34.7.2.3.6...4.8.9..2...12....564..4......"
    );
}

/// Two clues that share a box and a line can be placed in 162 ways, and labelled in 72.
#[test]
fn all_copies_of_a_small_grid_are_equally_likely() {
    const COPIES: usize = 162 * 72;
    const EXPECTED: usize = 25;
    let grid: Grid = format!("12{}", ".".repeat(79)).parse().unwrap();
    let mut counts = HashMap::new();
    for transform in Transform::random(&grid, 1).take(COPIES * EXPECTED) {
        *counts.entry(transform.apply(&grid)).or_insert(0usize) += 1;
    }
    assert_eq!(counts.len(), COPIES);
    let chi_squared =
        counts.values().map(|count| count.abs_diff(EXPECTED).pow(2)).sum::<usize>() / EXPECTED;
    let four_deviations = 4 * (2 * COPIES).isqrt();
    assert!(chi_squared.abs_diff(COPIES) < four_deviations, "{chi_squared}");
}
