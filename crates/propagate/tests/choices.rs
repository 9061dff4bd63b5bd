//! The two choices of a search: its order, and its inference.

use std::ops::ControlFlow::Continue;

use ninefold_core::search::{Event, Need, Search, run};
use ninefold_core::{Cell, Grid, Limits, Solver};
use ninefold_propagate::{Inference, Order, Propagate};

const FORWARD_CHECKING: Propagate = Propagate::with(Order::Reading, Inference::ForwardChecking);
const MRV: Propagate = Propagate::with(Order::MinimumRemainingValues, Inference::ForwardChecking);

/// Easy, hard, with many solutions, with a cell that has no digit, and a digit that has no place.
const PUZZLES: [&str; 5] = [
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.",
    "12345678.........9",
    "......2341...........1",
];
const LIMITS: Limits = Limits::ALL.with_max_nodes(5_000);

fn puzzles() -> [Grid; 5] {
    PUZZLES.map(|line| format!("{line:.<81}").parse().unwrap())
}

fn events(search: &mut impl Search, grid: &Grid) -> Vec<Event> {
    let mut events = Vec::new();
    run(search, grid, LIMITS, &mut |event| {
        events.push(event);
        Continue(())
    });
    events
}

#[test]
fn each_inference_finds_the_solutions_of_the_one_before_in_fewer_nodes() {
    let searches = [FORWARD_CHECKING, MRV, Propagate::new(), Propagate::with_hidden_singles()];
    let hard = puzzles()[1];
    let reports = searches.map(|mut search| search.solve(&hard, Limits::FIRST));
    assert!(reports.is_sorted_by(|earlier, later| earlier.nodes() > later.nodes()));
    assert!(reports.iter().all(|report| hard.is_solved_by(report.solution().unwrap().grid())));
}

#[test]
fn forward_checking_chooses_by_its_order_and_never_past_an_empty_domain() {
    for (mut search, by_size) in [(FORWARD_CHECKING, false), (MRV, true)] {
        for mut grid in puzzles() {
            for event in events(&mut search, &grid) {
                let blanks = Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none());
                let mut sizes = blanks.map(|cell| (grid.candidates(cell).len(), cell));
                match event {
                    Event::Place { cell, digit, .. } => grid.set(cell, digit),
                    Event::Undo { cell, .. } => grid.clear(cell),
                    Event::Choose { need: Need::Cell(cell), options } => {
                        let tightest = sizes.clone().min().unwrap();
                        assert!(tightest.0 > 0);
                        let wanted = if by_size { tightest } else { sizes.next().unwrap() };
                        assert_eq!((options, cell), wanted);
                    }
                    Event::DeadEnd(Need::Cell(cell)) => {
                        assert!(grid.candidates(cell).is_empty());
                    }
                    _ => {}
                }
            }
        }
    }
}
