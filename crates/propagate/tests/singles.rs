//! What each kind of single does for the search.

use ninefold_core::{Grid, Limits, Report, Solver, Status};
use ninefold_propagate::Propagate;

fn with_and_without_hidden_singles(puzzle: &str, limits: Limits) -> [Report; 2] {
    let grid: Grid = puzzle.parse().unwrap();
    [Propagate::with_hidden_singles(), Propagate::new()].map(|mut each| each.solve(&grid, limits))
}

#[test]
fn deductions_are_not_nodes() {
    let easy = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    for report in with_and_without_hidden_singles(easy, Limits::UNIQUE.with_max_nodes(0)) {
        assert_eq!(report.status(), Status::Unique);
    }
}

#[test]
fn counts_every_solution() {
    let many = ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";
    for report in with_and_without_hidden_singles(many, Limits::ALL) {
        assert_eq!(report.count(), 10_106);
    }
}

#[test]
fn a_cell_with_no_candidate_ends_the_search_at_once() {
    let stuck = format!("{:.<81}", "12345678.........9");
    for report in with_and_without_hidden_singles(&stuck, Limits::UNIQUE) {
        assert_eq!((report.status(), report.nodes()), (Status::Unsolvable, 0));
    }
}

#[test]
fn only_hidden_singles_see_a_digit_with_no_place() {
    // The 1s in boxes 1 and 2 and the three clues in box 3 leave row 1 no place for a 1.
    let stuck = format!("{:.<81}", "......2341...........1");
    let [hidden, naked] = with_and_without_hidden_singles(&stuck, Limits::UNIQUE.with_max_nodes(0));
    assert_eq!(hidden.status(), Status::Unsolvable);
    assert_eq!(naked.status(), Status::GaveUp);
}
