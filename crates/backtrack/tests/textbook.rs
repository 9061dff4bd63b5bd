//! The order of the search is a promise: these are the figures that any textbook version gives.

use std::ops::ControlFlow;

use ninefold_backtrack::Backtrack;
use ninefold_core::{Grid, Limits, Solver, Status};

const CLASSIC: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const TUTORIAL: &str =
    "..917.....2.6....18..2.....2....6.53....51..9..5.4..8..4....7....6...32.7....39..";
const RUNAWAY: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

fn first(puzzle: &str) -> (String, u64) {
    let report = Backtrack::new().solve(&puzzle.parse().unwrap(), Limits::FIRST);
    (report.solution().unwrap().to_string(), report.nodes())
}

#[test]
fn reaches_the_first_solution_in_the_textbook_number_of_nodes() {
    let classic =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let tutorial =
        "369175842427689531851234697218796453634851279975342186143928765596417328782563914";
    assert_eq!(first(CLASSIC), (classic.to_owned(), 4_208));
    assert_eq!(first(TUTORIAL), (tutorial.to_owned(), 1_432));
}

#[test]
fn gets_through_the_puzzle_built_against_it() {
    let solution =
        "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
    assert_eq!(first(RUNAWAY), (solution.to_owned(), 69_175_316));
}

#[test]
fn one_node_too_few_is_giving_up() {
    let grid: Grid = CLASSIC.parse().unwrap();
    let within = |nodes| Backtrack::new().solve(&grid, Limits::FIRST.with_max_nodes(nodes));
    assert_eq!(within(4_208).status(), Status::Solved);
    assert_eq!(within(4_207).status(), Status::GaveUp);
}

#[test]
fn lists_every_solution_once_in_ascending_order() {
    let grid: Grid = TUTORIAL.parse().unwrap();
    let mut solutions = Vec::new();
    Backtrack::new().list(&grid, Limits::ALL, &mut |solution| {
        solutions.push(*solution.grid());
        ControlFlow::Continue(())
    });
    assert_eq!(solutions.len(), 198);
    assert!(solutions.is_sorted_by(|earlier, later| earlier < later));
    assert!(solutions.iter().all(|solution| grid.is_solved_by(solution)));
}
