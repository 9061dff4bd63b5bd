//! From Python's arguments to each operation, and from its results to rows.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;

use ninefold::{AnyGrid, Defect, Limits, Status};
use ninefold_operations::{
    Answer, Canon, Check, Count, Disguised, Field, Kind, Minimize, Operation, Outcome, Rated,
    Solve, Split, Strategy, Value,
};
use pyo3::prelude::*;

use crate::arguments::{Keywords, budget, failure, parsed, rate, refusal, whole, within, wrong};
use crate::job::{Aside, Each, Job, Run};
use crate::puzzles::Piece;

/// The most solutions that are listed, and copies that are made, of one puzzle.
const MOST_ROWS: u64 = 1_000_000;

/// The fastest strategy counts this far within about a millisecond.
const QUICK_COUNT: u64 = 1000;

const STATUS: Field = Field::new("status", Kind::Text);
const PUZZLE: Field = Field::new("puzzle", Kind::Grid);

/// The status of a readable row, in a job that does not judge puzzles.
const OK: Value = Value::Text("ok");

#[pymethods]
impl Job {
    #[staticmethod]
    fn solve(strategy: Option<&str>, first: bool, max_nodes: Option<i128>) -> PyResult<Job> {
        let limits = budget(if first { Limits::FIRST } else { Limits::UNIQUE }, max_nodes)?;
        Ok(of_outcomes(Solve { strategy: algorithm(strategy)?, limits }))
    }

    #[staticmethod]
    fn count(limit: Option<i128>, strategy: Option<&str>, nodes: Option<i128>) -> PyResult<Job> {
        let limit = within("limit", limit.unwrap_or(u64::MAX.into()), 1..=u64::MAX)?;
        let count = Count { limits: budget(up_to(limit), nodes)?, strategy: algorithm(strategy)? };
        Ok(Job {
            is_quick: count.strategy.is_quick() && limit <= QUICK_COUNT,
            ..of_outcomes(count)
        })
    }

    /// It has a varying number of rows, so it is for one puzzle at a time.
    #[staticmethod]
    fn solutions(limit: i128, strategy: Option<&str>) -> PyResult<Job> {
        // One more shows whether those are all.
        let limits = up_to(within("limit", limit, 1..=MOST_ROWS)? + 1);
        let count = Count { limits, strategy: algorithm(strategy)? };
        let run: Box<Run> = Box::new(move |input, _, workspace, each| {
            let listed = count.list(input.puzzles.at(0), workspace, |solution| {
                each(&[solution.into()], None);
                ControlFlow::Continue(())
            });
            listed.map(drop)
        });
        Ok(Job::new(&[PUZZLE], false, run))
    }

    #[staticmethod]
    fn check(max_nodes: Option<i128>) -> PyResult<Job> {
        Ok(of_outcomes(Check { limits: budget(Limits::UNIQUE, max_nodes)? }))
    }

    #[staticmethod]
    fn rate(nested: bool, max_work: Option<i128>) -> PyResult<Job> {
        Ok(job(rate(nested, max_work)?, Rated::FIELDS, |rated, _, each| {
            each(rated.values(0).as_ref(), rated.rating().err().map(Aside::Defect));
        }))
    }

    #[staticmethod]
    fn minimize(max_nodes: Option<i128>) -> PyResult<Job> {
        const FIELDS: &[Field] = &[PUZZLE, Field::new("minimal", Kind::Bool), STATUS];
        let minimize = Minimize { max_nodes: budget(Limits::UNIQUE, max_nodes)?.max_nodes() };
        Ok(job(minimize, FIELDS, |minimized, _, each| {
            let status = minimized.as_ref().err().map_or(Status::Unique, Defect::status).name();
            let dug = minimized.as_ref().ok().map(|dug| (dug.givens(), !dug.has_unproven_clues));
            let (puzzle, is_minimal) = dug.unzip();
            let aside = minimized.as_ref().map_or_else(Aside::Defect, |_| Aside::Changed(None));
            each(&[puzzle.into(), is_minimal.into(), status.into()], Some(aside));
        }))
    }

    #[staticmethod]
    fn canon() -> Job {
        job(Canon, DISGUISED, disguised)
    }

    #[staticmethod]
    fn shuffle(seed: i128, copies: i128) -> PyResult<Job> {
        let seed = whole("seed", seed)?;
        let copies = within("copies", copies, 1..=MOST_ROWS)? as usize;
        let run: Box<Run> = Box::new(move |input, rows, _, each| {
            for (index, puzzle) in input.puzzles.iter().enumerate() {
                let all = Disguised::copies(puzzle, input.answer(index), seed, rows[index] as u64);
                all.take(copies).for_each(|new| disguised(new, input.answer(index), each));
            }
            Ok(())
        });
        Ok(Job { rows_each: copies, ..Job::new(DISGUISED, copies == 1, run) })
    }

    /// The puzzles as they are, to be written in another form.
    #[staticmethod]
    fn convert() -> Job {
        const FIELDS: &[Field] =
            &[PUZZLE, Field::new("finding", Kind::Text), Field::new("marks", Kind::Bool)];
        let run: Box<Run> = Box::new(|input, _, _, each| {
            for puzzle in input.puzzles.iter() {
                each(&[puzzle.into(), Value::Missing, puzzle.marks().is_some().into()], None);
            }
            Ok(())
        });
        Job::new(FIELDS, true, run)
    }

    /// If some of the `puzzles` have `groups`, it makes the pass that ties them.
    #[staticmethod]
    fn split(puzzles: &Bound<'_, PyAny>, keywords: Keywords) -> PyResult<Job> {
        const FIELDS: &[Field] = &[Field::new("part", Kind::Text), STATUS];
        let parts: Vec<(String, f64)> = keywords.get("parts")?;
        let mut split = Split::new(parts).map_err(wrong("parts"))?;
        (split.seed, split.keys) = (whole("seed", keywords.get("seed")?)?, keywords.keys()?);
        if let Some(groups) = keywords.get::<Option<Vec<String>>>("groups")? {
            let all = Piece::whole(puzzles, &keywords)?;
            let (rows, named) = (all.rows.len(), groups.len());
            if rows != named {
                return Err(refusal(format!("there are {rows} puzzles, but {named} groups")));
            }
            let lots = keywords.run(|it| it.run(&split, all.input()).map_err(failure))?;
            for (row, lot) in all.puzzle_rows().into_iter().zip(lots) {
                lot.into_iter().for_each(|lot| split.tie(lot, &groups[row]));
            }
        }
        let (names, shares) = (split.names.clone(), Arc::new(split.shares()));
        let counting = Arc::clone(&shares);
        let job = job(split, FIELDS, move |lot, _, each| match lot {
            Ok(lot) => {
                counting.add(lot);
                each(&[names[lot.part].as_str().into(), OK], None);
            }
            Err(defect) => each(&[Value::Missing, defect.status().name().into()], None),
        });
        Ok(Job { shares: Some(shares), ..job })
    }

    #[staticmethod]
    fn select(keywords: Keywords) -> PyResult<Job> {
        const FIELDS: &[Field] =
            &[Field::new("kept", Kind::Bool), Field::new("in_doubt", Kind::Bool), STATUS];
        Ok(job(keywords.tests()?, FIELDS, |selected, _, each| {
            each(&[selected.is_kept.into(), selected.doubt.is_some().into(), OK], None);
        }))
    }
}

/// The job whose `row` makes the values of each result, given the puzzle's answer.
fn job<O: Operation + Send + 'static>(
    operation: O,
    fields: &'static [Field],
    row: impl Fn(O::Output, &Answer, Each<'_>) + Send + Sync + 'static,
) -> Job {
    let is_quick = operation.is_quick();
    let run: Box<Run> = Box::new(move |input, _, workspace, each| {
        operation.takes(input.puzzles)?;
        let outputs = operation.each(input, workspace).enumerate();
        outputs.for_each(|(index, output)| row(output, input.answer(index), each));
        Ok(())
    });
    Job::new(fields, is_quick, run)
}

fn of_outcomes<O: Operation<Output: Outcome> + Send + 'static>(operation: O) -> Job {
    job(operation, O::Output::FIELDS, |outcome, _, each| each(outcome.values(0).as_ref(), None))
}

const DISGUISED: &[Field] = &[PUZZLE, Field::new("answer", Kind::Grid), STATUS];

fn disguised(new: Disguised, old_answer: &Answer, each: Each<'_>) {
    let is_lost = new.answer.is_none() && !matches!(old_answer, Answer::NotAsked | Answer::Missing);
    let status = if is_lost { "unreadable-answer".into() } else { OK };
    let values =
        [new.puzzle.as_ref().into(), new.answer.as_ref().map(AnyGrid::as_ref).into(), status];
    each(&values, Some(Aside::Changed(Some(&new.transform))));
}

fn algorithm(name: Option<&str>) -> PyResult<Strategy> {
    name.map_or(Ok(Strategy::default()), |name| parsed("strategy", name))
}

fn up_to(limit: u64) -> Limits {
    NonZeroU64::new(limit).map_or(Limits::ALL, Limits::up_to)
}
