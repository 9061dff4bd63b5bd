//! A comparison's rules, seen through rivals that follow a script.

use std::io;
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use ninefold_core::{Grid, Limits};
use ninefold_runner::compare::{Answer, Comparison, Measurement, Rival};
use ninefold_runner::strategy::{Strategy, solve};

const THRICE: NonZeroU32 = NonZeroU32::new(3).unwrap();

/// A unique, a multiple, an unsolvable and an invalid grid.
fn puzzles() -> [Grid; 4] {
    let unique =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    [unique, "", "12345678.........9", "11"].map(|line| format!("{line:.<81}").parse().unwrap())
}

fn strategy(name: &str) -> Strategy {
    name.parse().unwrap()
}

/// Starts from the right answers, and lets `spoil` at them. Its laps count from 0, the warm-up.
struct Scripted {
    lap: usize,
    spoil: fn(usize, &mut Vec<Answer>) -> io::Result<()>,
}

impl Rival for Scripted {
    fn solve(&mut self, puzzles: &[Grid]) -> io::Result<(Duration, Vec<Answer>)> {
        let answer = |puzzle| solve(puzzle).solution().copied();
        let answers = puzzles.iter().map(answer);
        let mut answers =
            answers.map(|found| found.map_or(Answer::NoSolution, Answer::Solution)).collect();
        (self.spoil)(self.lap, &mut answers)?;
        let time = Duration::from_secs([1, 4, 2, 3][self.lap]);
        self.lap += 1;
        Ok((time, answers))
    }
}

fn measure(spoil: fn(usize, &mut Vec<Answer>) -> io::Result<()>) -> Measurement {
    let comparison = Comparison::new(&[], Limits::UNIQUE).repeats(THRICE);
    comparison.rival("it", Scripted { lap: 0, spoil }).run(&puzzles(), |_, _| ()).unwrap().remove(0)
}

#[test]
fn repeats_are_interleaved_after_a_warm_up() {
    let mut order = Vec::new();
    Comparison::new(&[strategy("dlx"), strategy("simd")], Limits::UNIQUE)
        .repeats(NonZeroU32::new(2).unwrap())
        .run(&puzzles(), |name, repeat| order.push(format!("{name} {repeat}")))
        .unwrap();
    assert_eq!(order, ["dlx 0", "simd 0", "dlx 1", "simd 1", "dlx 2", "simd 2"]);
}

#[test]
fn only_strategies_repeat_to_fill_the_time() {
    let measurements = Comparison::new(&[strategy("simd")], Limits::UNIQUE)
        .rival("honest", Scripted { lap: 0, spoil: |_, _| Ok(()) })
        .repeats(THRICE)
        .filling(Duration::MAX)
        .run(&puzzles(), |_, _| ())
        .unwrap();
    assert_eq!([measurements[0].laps().len(), measurements[1].laps().len()], [200, 3]);
}

#[test]
fn the_warm_up_is_not_a_lap() {
    let honest = measure(|_, _| Ok(()));
    assert_eq!(honest.laps(), [2, 3, 4].map(Duration::from_secs));
    assert_eq!(honest.wrong(), 0);
}

#[test]
fn every_kind_of_wrong_answer_is_counted() {
    let swapped = measure(|_, answers| {
        answers.swap(1, 2);
        Ok(())
    });
    assert_eq!(swapped.wrong(), 2);
    let cut_short = measure(|_, answers| {
        answers.truncate(1);
        Ok(())
    });
    assert_eq!(cut_short.wrong(), 3);
    let wrong_once = measure(|lap, answers| {
        if lap == 2 {
            answers[0] = Answer::NoSolution;
        }
        Ok(())
    });
    assert_eq!(wrong_once.wrong(), 1);
}

#[test]
fn a_rival_that_fails_has_no_time_and_no_right_answer() {
    let failed = measure(|lap, _| match lap {
        0 | 1 => Ok(()),
        _ => Err(io::Error::other("crashed")),
    });
    assert_eq!(failed.failure().unwrap().to_string(), "crashed");
    assert_eq!((failed.laps(), failed.wrong()), (&[][..], 4));
}

#[test]
fn giving_up_is_counted_but_is_not_wrong() {
    for threads in [1, 2] {
        let measurement =
            Comparison::new(&[strategy("backtrack")], Limits::UNIQUE.with_max_nodes(9))
                .threads(NonZeroUsize::new(threads).unwrap())
                .run(&puzzles(), |_, _| ())
                .unwrap()
                .remove(0);
        assert_eq!((measurement.gave_up(), measurement.wrong()), (2, 0));
        assert_eq!(measurement.nodes(), [0, 0, 9, 9]);
    }
}

#[test]
fn cheap_puzzles_are_all_affordable() {
    assert_eq!(Comparison::new(Strategy::ALL, Limits::UNIQUE).affordable(&puzzles()), 4);
}
