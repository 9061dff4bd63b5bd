//! Nested ratings, and the ways to stop one early.

use std::ops::ControlFlow;

use ninefold_logic::{Nesting, Position, Progress, Rating, Score, Technique};

/// Arto Inkala's puzzle of 2012.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn position(grid: &str) -> Position {
    Position::new(&grid.parse().unwrap()).unwrap()
}

/// The rating, and all that the watcher was told. It breaks at its `last` call.
fn watched(grid: &str, nesting: Nesting, last: usize) -> (Rating, Vec<Progress>) {
    let mut seen = Vec::new();
    let rating = position(grid).rate_nested(nesting, |progress| {
        seen.push(progress);
        if seen.len() == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (rating, seen)
}

#[test]
fn a_puzzle_that_needs_no_nesting_rates_the_same_at_no_cost() {
    for row in include_str!("ratings.txt").lines() {
        let grid = &row[..81];
        assert_eq!(
            watched(grid, Nesting { max_work: 0, ..Nesting::new() }, 1),
            (position(grid).rate(), vec![])
        );
    }
}

#[test]
fn progress_repeats_and_rises_to_the_rating() {
    let (rating, seen) = watched(INKALA, Nesting::new(), 0);
    assert_eq!(rating.technique(), Some(Technique::NestedForcingChain));
    assert!(seen.len() > 1 && seen.is_sorted_by_key(|step| (step.work, step.rating.er())));
    assert!(seen.iter().all(|step| !step.rating.is_exact() && step.rating.er() <= rating.er()));
    assert_eq!(watched(INKALA, Nesting::new(), 0), (rating, seen));
}

#[test]
fn a_watcher_that_breaks_gets_the_bound_that_it_saw_and_is_not_called_again() {
    for last in [1, 2] {
        let (rating, seen) = watched(INKALA, Nesting::new(), last);
        assert_eq!((seen.len(), seen[last - 1].rating), (last, rating));
    }
}

#[test]
fn more_work_gives_a_better_lower_bound() {
    let rate = |work| watched(INKALA, Nesting { max_work: work, ..Nesting::new() }, 0).0;
    let ratings = [0, 30_000, 300_000, Nesting::MAX_WORK].map(rate);
    assert_eq!(ratings[0].to_string(), "10.0+/10.0+/9.7");
    assert_eq!(ratings.map(|rating| rating.is_exact()), [false, false, false, true]);
    assert!(ratings.is_sorted_by_key(Rating::er) && ratings[0].er() < ratings[2].er());
}

#[test]
fn a_limit_gives_the_same_rating_or_a_true_lower_bound() {
    let rate = |limit| watched(INKALA, Nesting { limit, ..Nesting::new() }, 0).0;
    let full = rate(Score::MAX);
    assert_eq!(rate(full.er()), full);
    for limit in [90, 102, 106].map(Score::from_tenths) {
        let limited = rate(limit);
        assert!(!limited.is_exact() && limit < limited.er() && limited.er() <= full.er());
    }
}
