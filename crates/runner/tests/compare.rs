//! A comparison's rules, seen through rivals that follow a script.

#![cfg(feature = "compare")]

use std::cell::{Cell, RefCell};
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use ninefold_core::{AnyGrid, Board, Puzzles, Status};
use ninefold_operations::Strategy;
use ninefold_operations::solve;
use ninefold_runner::compare::{
    Answer, Attempt, Comparison, Outcome, Rival, Sample, Standing, Step, Verdict,
};

const UNIQUE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// A unique, a multiple, an unsolvable and an invalid grid.
fn grids() -> [AnyGrid; 4] {
    let lines = [UNIQUE, "", "12345678.........9", "11"];
    lines.map(|line| AnyGrid::Classic(format!("{line:.<81}").parse().unwrap()))
}

fn board(line: &str) -> AnyGrid {
    line.parse::<Board>().unwrap().into()
}

fn sample(comparison: &Comparison, puzzles: &[AnyGrid]) -> Sample {
    let mut sample = comparison.sample("input");
    (1..).zip(puzzles).for_each(|(line, puzzle)| sample.offer(puzzle.into(), &"file".into(), line));
    sample
}

fn run(comparison: &Comparison, puzzles: &[AnyGrid]) -> Outcome {
    comparison.run(vec![sample(comparison, puzzles)], |_| ()).unwrap().remove(0)
}

fn among(names: &[&str], repeats: u32) -> Comparison {
    let strategies = Vec::from_iter(names.iter().map(|name| name.parse().unwrap()));
    let strategies = Some(strategies).filter(|named| !named.is_empty());
    Comparison { strategies, repeats: NonZeroU32::new(repeats), ..Comparison::default() }
}

/// Changes the answers of a lap. The laps count from 0, the warm-up.
type Script = fn(usize, &mut Vec<Answer>) -> Result<(), String>;

/// Starts from the right answers, and lets its script at them.
#[derive(Debug)]
struct Scripted {
    name: &'static str,
    lap: Cell<usize>,
    script: Script,
}

impl Rival for Scripted {
    fn name(&self) -> &str {
        self.name
    }

    fn solve(&self, puzzles: Puzzles, _: Option<Duration>) -> Attempt {
        let answer = |grid| Answer::from(solve(&grid));
        let mut answers =
            puzzles.iter().filter_map(|puzzle| puzzle.classic()).map(answer).collect();
        let lap = self.lap.replace(self.lap.get() + 1);
        let seconds = (self.script)(lap, &mut answers).map(|()| [1, 16, 8, 12, 8, 8][lap]);
        Attempt { answers, time: seconds.map(Duration::from_secs) }
    }
}

fn against(script: Script, repeats: u32) -> Comparison {
    let rival = Box::new(Scripted { name: "rival", lap: Cell::new(0), script });
    Comparison { rivals: vec![rival], ..among(&["simd"], repeats) }
}

/// The rival's verdicts on the four grids, each with its reason.
fn rulings(script: Script) -> Vec<(Verdict, String)> {
    let comparison = against(script, 3);
    let outcome = run(&comparison, &grids());
    let rulings = outcome.rulings().filter(|ruling| ruling.strategy == "rival");
    rulings.map(|ruling| (ruling.verdict, ruling.reason.unwrap_or_default())).collect()
}

fn verdicts(script: Script) -> Vec<Verdict> {
    rulings(script).into_iter().map(|(verdict, _)| verdict).collect()
}

fn crash() -> Result<(), String> {
    Err("crashed".to_owned())
}

#[test]
fn repeats_are_interleaved_after_a_warm_up() {
    thread_local!(static ORDER: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });
    fn note(name: &str, lap: usize) -> Result<(), String> {
        ORDER.with_borrow_mut(|order| order.push(format!("{name} {lap}")));
        Ok(())
    }
    let (mut comparison, mut shares) = (against(|lap, _| note("a", lap), 2), 0.0);
    let script: Script = |lap, _| note("b", lap);
    comparison.rivals.push(Box::new(Scripted { name: "other", lap: Cell::new(0), script }));
    let add = |step: Step| {
        if let Step::Lap(share) = step {
            shares += share;
        }
    };
    comparison.run(vec![sample(&comparison, &grids())], add).unwrap();
    assert_eq!(ORDER.take(), ["a 0", "b 0", "a 1", "b 1", "a 2", "b 2"]);
    assert!((shares - 1.0).abs() < 1e-9);
}

#[test]
fn only_strategies_repeat_to_fill_the_time() {
    let rows = run(&against(|_, _| Ok(()), 0), &grids()).rows();
    let [strategy, rival] = &rows[..] else { panic!("{rows:?}") };
    assert!(strategy.repeats > 5 && rival.repeats == 5);
}

#[test]
fn the_warm_up_is_not_a_lap() {
    let rival = &run(&against(|_, _| Ok(()), 3), &grids()).rows()[1];
    assert_eq!(rival.repeat_microseconds, [4e6, 2e6, 3e6]);
    assert_eq!((rival.wrong, rival.standing), (0, Some(Standing::Slower)));
}

#[test]
fn claims_are_checked() {
    let rulings = rulings(|_, answers| {
        (answers[0].status, answers[1].status) = (Status::Multiple, Status::Unique);
        Ok(())
    });
    assert_eq!(
        rulings[0],
        (Verdict::Wrong, "it claims multiple, but the solution is unique".into())
    );
    assert!(rulings[1].1.contains("claims unique, but"), "{rulings:?}");
}

#[test]
fn every_repeat_must_be_right() {
    let rulings = rulings(|lap, answers| {
        if lap == 2 {
            answers[0] = answers[2].clone();
            answers.truncate(3);
        }
        Ok(())
    });
    assert_eq!(rulings[0].1, "it finds no solution, but the puzzle has a solution");
    assert_eq!(rulings[1], (Verdict::Right, String::new()));
    assert_eq!(rulings[3].1, "in repeat 2, its output ended before this answer");
}

#[test]
fn answers_before_a_failure_count() {
    use Verdict::{Missing, Right};
    let stops_at_once: Script = |_, answers| {
        answers.truncate(2);
        crash()
    };
    assert_eq!(verdicts(stops_at_once), [Right, Right, Missing, Missing]);

    let fails_later: Script = |lap, answers| {
        answers.retain(|_| lap < 2);
        if lap < 2 { Ok(()) } else { crash() }
    };
    assert_eq!(verdicts(fails_later), [Right; 4]);
    let row = run(&against(fails_later, 3), &grids()).rows()[1].clone();
    assert_eq!((row.error.as_deref(), row.microseconds_per_puzzle), (Some("crashed"), None));
}

#[test]
fn a_rival_that_fails_after_its_last_answer_gets_more_than_the_warm_up() {
    let many: Vec<AnyGrid> = grids().into_iter().cycle().take(300).collect();
    let row = run(&against(|_, _| crash(), 1), &many).rows()[1].clone();
    assert!(row.wrong == 0 && row.is_faulty(), "{row:?}");
}

#[test]
fn giving_up_is_counted_but_is_not_wrong() {
    for threads in [1, 2] {
        let threads = NonZeroUsize::new(threads);
        let comparison = Comparison { max_nodes: Some(9), threads, ..among(&["backtrack"], 1) };
        let outcome = run(&comparison, &grids());
        let row = &outcome.rows()[0];
        assert_eq!((row.right, row.gave_up, row.wrong, row.standing), (2, 2, 0, None));
        assert_eq!(Vec::from_iter(outcome.rulings().flat_map(|it| it.nodes)), [9, 9, 0, 0]);
    }
}

#[test]
fn the_default_line_up_has_the_fast_path_once() {
    let names = |inputs: &[&[AnyGrid]]| -> Vec<String> {
        let comparison = among(&[], 1);
        let samples = inputs.iter().map(|puzzles| sample(&comparison, puzzles)).collect();
        let outcomes = comparison.run(samples, |_| ()).unwrap();
        outcomes[0].rows().iter().map(|row| row.strategy.clone()).collect()
    };
    let all_but =
        |name| Vec::from_iter(Strategy::ALL.iter().map(|it| it.name()).filter(|&it| it != name));
    let small = [board("1...............")];
    assert_eq!(names(&[&grids()]), all_but("auto"));
    assert_eq!(names(&[&small]), all_but("simd"));
    assert_eq!(names(&[&grids(), &small]), all_but("simd"));

    let simd = among(&["simd"], 1);
    let refusal = simd.run(vec![sample(&simd, &small)], |_| ()).unwrap_err();
    assert!(refusal.to_string().contains("only classic 9×9"));
}

#[test]
fn every_strategy_is_right_on_boards_of_mixed_sizes() {
    let marks: String = UNIQUE
        .chars()
        .map(|clue| if clue == '.' { "123456789".into() } else { format!("{clue:.<9}") })
        .collect();
    let boards =
        ["1234341221434...", "1...............", "123....4........", "11..............", &marks];
    let puzzles = [&boards.map(board)[..], &grids()].concat();
    for threads in [1, 2] {
        let (threads, shuffle) = (NonZeroUsize::new(threads), Some(1));
        for row in run(&Comparison { threads, shuffle, ..among(&[], 1) }, &puzzles).rows() {
            assert_eq!((row.puzzles, row.wrong, row.size), (9, 0, None), "{}", row.strategy);
        }
    }
}
