//! From Python's arguments to each operation, and from its results to rows.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;

use ninefold::{AnyGrid, Defect, Limits, Status, Symmetry};
use ninefold_operations::{
    Answer, Canon, Check, Count, Disguised, Field, Keys, Kind, Minimize, Operation, Outcome, Rate,
    Rated, Sameness, Select, Shuffle, Solve, Split, Strategy, Value, named, parse_clues,
    parse_ratings,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Keywords, failure, parsed, refusal, whole, within, wrong};
use crate::job::{Aside, Each, Job};
use crate::layout::Layout;
use crate::puzzles::Piece;
use crate::watch::Threads;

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
    fn count(
        limit: Option<i128>,
        strategy: Option<&str>,
        max_nodes: Option<i128>,
    ) -> PyResult<Job> {
        let limits = limit.map_or(Ok(Limits::ALL), |limit| up_to(limit, u64::MAX))?;
        let strategy = algorithm(strategy)?;
        let count = Count { limits: budget(limits, max_nodes)?, strategy };
        let is_quick = strategy.is_quick() && limit.is_some_and(|it| it <= QUICK_COUNT.into());
        Ok(Job { is_quick, ..of_outcomes(count) })
    }

    /// It has a varying number of rows, so it is for one puzzle at a time.
    #[staticmethod]
    fn solutions(limit: i128, strategy: Option<&str>) -> PyResult<Job> {
        // One more shows whether those are all.
        let limit = i128::from(within("limit", limit, 1..=MOST_ROWS)?) + 1;
        let count = Count { limits: up_to(limit, u64::MAX)?, strategy: algorithm(strategy)? };
        Ok(Job::new(&[PUZZLE], false, move |input, workspace, each| {
            let listed = count.list(input.puzzles().at(0), workspace, |solution| {
                each(&[solution.into()], None);
                ControlFlow::Continue(())
            });
            listed.map(drop)
        }))
    }

    #[staticmethod]
    fn check(max_nodes: Option<i128>) -> PyResult<Job> {
        Ok(of_outcomes(Check { limits: budget(Limits::UNIQUE, max_nodes)? }))
    }

    #[staticmethod]
    fn rate(nested: bool, max_work: Option<i128>) -> PyResult<Job> {
        Ok(job(rate(nested, max_work)?, Rated::FIELDS, |rated, each| {
            each(rated.values(0).as_ref(), rated.rating().err().map(Aside::Defect));
        }))
    }

    #[staticmethod]
    fn minimize(max_nodes: Option<i128>) -> PyResult<Job> {
        const FIELDS: &[Field] = &[PUZZLE, Field::new("minimal", Kind::Bool), STATUS];
        let minimize = Minimize { max_nodes: max_nodes.map(nodes).transpose()? };
        Ok(job(minimize, FIELDS, |minimized, each| {
            let status = minimized.as_ref().err().map_or(Status::Unique, Defect::status);
            let dug = minimized.as_ref().ok();
            let is_minimal = dug.map(|dug| !dug.has_unproven_clues());
            let aside = minimized.as_ref().map_or_else(Aside::Defect, |_| Aside::Changed(None));
            each(
                &[dug.map(|it| it.givens()).into(), is_minimal.into(), status.name().into()],
                Some(aside),
            );
        }))
    }

    #[staticmethod]
    fn canon() -> Job {
        Job::new(DISGUISED, Canon.is_quick(), |input, workspace, each| {
            let forms = Canon.run(input, workspace)?.enumerate();
            forms.for_each(|(index, new)| disguised(&new, input.answer(index), each));
            Ok(())
        })
    }

    #[staticmethod]
    fn shuffle(seed: i128, copies: i128) -> PyResult<Job> {
        let shuffle = Shuffle::new(whole("seed", seed)?);
        let copies = within("copies", copies, 1..=MOST_ROWS)? as usize;
        let job = Job::new(DISGUISED, copies == 1, move |input, _, each| {
            for (index, puzzle) in input.puzzles().iter().enumerate() {
                let answer: &Answer = input.answer(index);
                for new in shuffle.copies(input.number(index), puzzle, answer).take(copies) {
                    disguised(&new, answer, each);
                }
            }
            Ok(())
        });
        Ok(Job { rows_each: copies, ..job })
    }

    /// The puzzles as they are, to be written in another form.
    #[staticmethod]
    fn convert() -> Job {
        const FIELDS: &[Field] =
            &[PUZZLE, Field::new("finding", Kind::Text), Field::new("marks", Kind::Bool)];
        Job::new(FIELDS, true, |input, _, each| {
            for puzzle in input.puzzles().iter() {
                each(&[puzzle.into(), Value::Missing, puzzle.marks().is_some().into()], None);
            }
            Ok(())
        })
    }

    /// If some of the `puzzles` have `groups`, it makes the pass that ties them.
    #[staticmethod]
    fn split(
        puzzles: &Bound<'_, PyAny>,
        options: &Bound<'_, PyDict>,
        layout: &Bound<'_, PyDict>,
    ) -> PyResult<Job> {
        const FIELDS: &[Field] = &[Field::new("part", Kind::Text), STATUS];
        let options = Keywords(options);
        let mut split =
            Split::new(options.get::<Vec<(String, f64)>>("parts")?).map_err(wrong("parts"))?;
        (split.seed, split.keys) = (whole("seed", options.get("seed")?)?, keys(&options)?);
        if let Some(groups) = options.get::<Option<Vec<String>>>("groups")? {
            let threads = Threads::new(options.get("threads")?)?;
            let all = Piece::whole(puzzles, &Layout::of(layout)?, threads)?;
            let rows = all.rows.len();
            if rows != groups.len() {
                return Err(refusal(format!(
                    "there are {rows} puzzles, but {} groups",
                    groups.len()
                )));
            }
            let lots = threads
                .run(puzzles.py(), None, |it| it.run(&split, all.input()).map_err(failure))?;
            for (row, lot) in all.puzzle_rows().into_iter().zip(lots) {
                lot.into_iter().for_each(|lot| split.tie(lot, &groups[row]));
            }
        }
        let (names, shares) = (split.names().to_vec(), Arc::new(split.shares()));
        let counting = Arc::clone(&shares);
        let job = job(split, FIELDS, move |lot, each| match lot {
            Ok(lot) => {
                counting.add(lot);
                each(&[names[lot.part].as_str().into(), OK], None);
            }
            Err(defect) => each(&[Value::Missing, defect.status().name().into()], None),
        });
        Ok(Job { shares: Some(shares), ..job })
    }

    #[staticmethod]
    fn select(keywords: &Bound<'_, PyDict>) -> PyResult<Job> {
        const FIELDS: &[Field] =
            &[Field::new("kept", Kind::Bool), Field::new("in_doubt", Kind::Bool), STATUS];
        Ok(job(tests(&Keywords(keywords))?, FIELDS, |selected, each| {
            each(&[selected.is_kept.into(), selected.is_in_doubt.into(), OK], None);
        }))
    }
}

pub(crate) fn keys(keywords: &Keywords) -> PyResult<Keys> {
    let by = keywords.text("by", |name| named(Sameness::ALL, name))?.unwrap_or_default();
    Ok(Keys { by, max_nodes: keywords.whole("max_nodes")? })
}

/// The tests among the arguments of `select` or `vary`.
pub(crate) fn tests(keywords: &Keywords) -> PyResult<Select> {
    Ok(Select {
        rate: rate(keywords.get("nested")?, keywords.get("max_work")?)?,
        limits: budget(Limits::UNIQUE, keywords.get("max_nodes")?)?,
        statuses: keywords.list("status", |name| named(Select::STATUSES, name))?,
        clues: keywords.text("clues", parse_clues)?,
        symmetry: keywords.text("symmetry", |name| named(Symmetry::ALL, name))?,
        ratings: keywords.text("rating", parse_ratings)?,
        ep: keywords.text("ep", parse_ratings)?,
        ed: keywords.text("ed", parse_ratings)?,
        levels: keywords.list("level", str::parse)?,
        technique: keywords.text("technique", str::parse)?,
        marks: keywords.list("answer", str::parse)?,
        is_minimal: keywords.get("minimal")?,
        is_inverted: keywords.get("invert")?,
        order: None,
    })
}

fn job<O: Operation + Send + 'static>(
    operation: O,
    fields: &'static [Field],
    row: impl Fn(O::Output, Each<'_>) + Send + Sync + 'static,
) -> Job {
    Job::new(fields, operation.is_quick(), move |input, workspace, each| {
        operation.run(input, workspace)?.for_each(|output| row(output, each));
        Ok(())
    })
}

fn of_outcomes<O: Operation<Output: Outcome> + Send + 'static>(operation: O) -> Job {
    job(operation, O::Output::FIELDS, |outcome, each| each(outcome.values(0).as_ref(), None))
}

const DISGUISED: &[Field] = &[PUZZLE, Field::new("answer", Kind::Grid), STATUS];

fn disguised(new: &Disguised, old_answer: &Answer, each: Each<'_>) {
    let is_lost = new.answer.is_none() && !matches!(old_answer, Answer::NotAsked | Answer::Missing);
    let status = if is_lost { "unreadable-answer".into() } else { OK };
    let values =
        [new.puzzle.as_ref().into(), new.answer.as_ref().map(AnyGrid::as_ref).into(), status];
    each(&values, Some(Aside::Changed(Some(&new.transform))));
}

fn algorithm(name: Option<&str>) -> PyResult<Strategy> {
    name.map_or(Ok(Strategy::default()), |name| parsed("strategy", name))
}

fn nodes(max_nodes: i128) -> PyResult<u64> {
    whole("max_nodes", max_nodes)
}

pub(crate) fn budget(limits: Limits, max_nodes: Option<i128>) -> PyResult<Limits> {
    Ok(max_nodes.map(nodes).transpose()?.into_iter().fold(limits, Limits::with_max_nodes))
}

fn up_to(limit: i128, most: u64) -> PyResult<Limits> {
    Ok(NonZeroU64::new(within("limit", limit, 1..=most)?).map_or(Limits::ALL, Limits::up_to))
}

pub(crate) fn rate(nested: bool, max_work: Option<i128>) -> PyResult<Rate> {
    match (nested, max_work) {
        (false, None) => Ok(Rate::new().without_nesting()),
        (false, Some(_)) => {
            Err(refusal("max_work is for nested chains, which nested=False turns off"))
        }
        (true, None) => Ok(Rate::new()),
        (true, Some(work)) => Ok(Rate::new().with_max_work(whole("max_work", work)?)),
    }
}
