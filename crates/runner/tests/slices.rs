//! The runner gives what one thread would, and can be watched and stopped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ninefold_core::{Board, Grid, Limits, Shape};
use ninefold_operations::{
    Cancel, Count, Fate, Generate, Operation, Rate, Sameness, Stats, Strategy, Workspace,
};
use ninefold_runner::{RunError, Runner};
use ninefold_symmetry::shuffle;

fn puzzles(count: u64) -> Vec<Grid> {
    let new = Runner::new().generate(&Generate::new(count, 1)).unwrap();
    new.iter().flat_map(|new| new.puzzle().classic()).collect()
}

#[test]
fn results_do_not_depend_on_the_threads_and_progress_adds_up() {
    let puzzles = puzzles(100);
    let alone: Vec<_> = puzzles.iter().map(|puzzle| Rate::new().one(puzzle).unwrap()).collect();
    let generate = Generate::new(150, 2).with_clues(23..=24);
    for threads in [1, 3] {
        let done = AtomicU64::new(0);
        let progress = |more| _ = done.fetch_add(more, Relaxed);
        let runner = Runner::new().with_threads(threads).with_progress(&progress);
        assert_eq!(runner.run(&Rate::new(), &puzzles).unwrap(), alone);
        assert_eq!(
            runner.generate(&generate).unwrap(),
            generate.run(&mut Workspace::default()).unwrap()
        );
        assert_eq!(done.into_inner(), 250);
    }
}

#[test]
fn a_fate_names_the_first_of_the_class() {
    let [a, b, c] = puzzles(3)[..] else { unreachable!() };
    let (against, input) = (vec![a, a, b], vec![shuffle(&b, 1), c, c, shuffle(&c, 2)]);
    let fates = Runner::new().dedupe(Sameness::Puzzle, &input, Some((&against).into())).unwrap();
    assert_eq!(fates, [Fate::Leaked(2), Fate::Kept, Fate::Repeated(1), Fate::Repeated(1)].map(Ok));
}

#[test]
fn statistics_say_when_they_are_sampled() {
    let mut puzzles = puzzles(40);
    puzzles.extend([shuffle(&puzzles[0], 1), Grid::EMPTY]);
    let statistics = Runner::new().stats(&Stats { sample: 10, ..Stats::new() }, &puzzles).unwrap();
    assert_eq!((statistics.puzzles, statistics.repeats, statistics.sampled()), (42, 1, Some(10)));
    for figure in statistics.figures() {
        let total: u64 = figure.counts.iter().map(|(_, count)| count).sum();
        assert_eq!(total, if figure.is_sampled { 10 } else { 42 }, "{}", figure.name);
    }
}

#[test]
fn an_endless_count_can_be_cancelled_with_any_strategy() {
    let (grids, boards) = (vec![Grid::EMPTY], vec![Board::empty(Shape::of_size(12).unwrap())]);
    for &strategy in Strategy::ALL {
        let count = Count { strategy, limits: Limits::ALL };
        for input in [Some((&grids).into()), strategy.search().map(|_| (&boards).into())] {
            let Some::<ninefold_operations::Input>(input) = input else { continue };
            let cancel = Cancel::default();
            let runner = Runner::new().cancelled_by(cancel.clone());
            let result = std::thread::scope(|scope| {
                let counting = scope.spawn(|| runner.run(&count, input));
                std::thread::sleep(std::time::Duration::from_millis(20));
                cancel.cancel();
                counting.join().unwrap()
            });
            assert_eq!(result, Err(RunError::Cancelled), "{strategy}");
        }
    }
}

#[test]
fn a_cancelled_search_starts_no_more_families() {
    let (search, cancel) = (Generate::new(5, 1).with_clues(19..=19), Cancel::default());
    cancel.cancel();
    let result = Runner::new().cancelled_by(cancel.clone()).generate(&search);
    assert_eq!(result, Err(RunError::Cancelled));
    assert!(search.run(&mut Workspace::cancelled_by(cancel)).is_err());
}
