//! The jobs that look at a collection as a whole.

use ninefold_operations::{Fate, Field, Kind, Operation, Split, Stats, Value};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Keywords, Threads, failure, refusal};
use crate::jobs::{budget, keys, rate};
use crate::layout::Layout;
use crate::puzzles::{Collection, Piece};
use crate::rows::{Rows, with_rows};
use crate::table::Table;
use crate::watch::{wait, watch};

const FATES: &[Field] = &[
    Field::new("status", Kind::Text),
    Field::new("kept", Kind::Bool),
    Field::new("first", Kind::Integer),
    Field::new("same", Kind::Text),
];

fn report(py: Python<'_>, progress: Option<&Py<PyAny>>, done: u64) -> PyResult<()> {
    progress.map_or(Ok(()), |progress| progress.call1(py, (done,)).map(drop))
}

#[pyfunction]
pub(crate) fn dedupe(
    puzzles: &Bound<'_, PyAny>,
    against: Option<&Bound<'_, PyAny>>,
    options: &Bound<'_, PyDict>,
    layout: &Bound<'_, PyDict>,
    threads: Option<i128>,
    progress: Option<Py<PyAny>>,
    take: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let keys = keys(&Keywords(options))?;
    let (layout, threads) = (Layout::of(layout)?, Threads::new(threads)?);
    let run = |rows: &dyn Rows, against: Option<&dyn Rows>| {
        let collection = Collection::new(rows, None, &layout)?;
        let against = against.map(|rows| Collection::new(rows, None, &layout)).transpose()?;
        let work = |cancel, send: &(dyn Fn(u64) + Sync)| {
            let runner = threads.runner(cancel);
            let against = against.map(|against| against.whole(&runner)).transpose()?;
            // A row that is left out here could hide a leak.
            if let Some((row, cause)) = against.iter().flat_map(|all| &all.faults).next() {
                return Err(refusal(format!("row {row} of against: {cause}")));
            }
            let all = collection.whole(&runner)?;
            let fates = runner.with_progress(send);
            let fates = fates.dedupe(keys, all.input(), against.as_ref().map(Piece::input));
            let (fates, rows) = (fates.map_err(failure)?, all.puzzle_rows());
            let mut table = Table::of(FATES, all.rows.len());
            for (row, place) in all.places().enumerate() {
                let fate = place.map(|place| &fates[place]);
                let (status, first) = match fate {
                    Ok(Ok(fate @ Fate::Repeated(place))) => (fate.name(), rows[*place]),
                    Ok(Ok(fate @ (Fate::Leaked(first) | Fate::SharesSolution(first)))) => {
                        (fate.name(), *first)
                    }
                    Ok(Ok(fate)) => (fate.name(), row),
                    Ok(Err(defect)) => (defect.status().name(), row),
                    Err(_) => (Field::UNREADABLE, row),
                };
                let is_kept = matches!(fate, Ok(Ok(Fate::Kept)));
                let same =
                    fate.ok().and_then(|fate| Some(fate.as_ref().ok()?.sameness(keys.by)?.name()));
                table.push(&[status.into(), Value::Bool(is_kept), first.into(), same.into()]);
            }
            Ok(table)
        };
        let table = watch(take.py(), work, |py, done| report(py, progress.as_ref(), done))?;
        table.hand(FATES.iter().map(|field| field.name), take)
    };
    with_rows(puzzles, |rows| match against {
        Some(against) => with_rows(against, |against| run(rows, Some(against))),
        None => run(rows, None),
    })
}

/// `split` after a first pass, which ties each of the `puzzles` to its group.
pub(crate) fn tied(
    split: &Split,
    puzzles: &Bound<'_, PyAny>,
    groups: &[String],
    layout: &Layout,
    threads: Threads,
) -> PyResult<Split> {
    with_rows(puzzles, |rows| {
        if rows.len() != groups.len() {
            return Err(refusal(format!(
                "there are {} puzzles, but {} groups",
                rows.len(),
                groups.len()
            )));
        }
        let collection = Collection::new(rows, None, layout)?;
        wait(puzzles.py(), |cancel| {
            let (runner, mut tied) = (threads.runner(cancel), split.clone());
            let all = collection.whole(&runner)?;
            let lots =
                all.puzzle_rows().into_iter().zip(runner.run(split, all.input()).map_err(failure)?);
            lots.for_each(|(row, lot)| lot.into_iter().for_each(|lot| tied.tie(lot, &groups[row])));
            Ok(tied)
        })
    })
}

/// The statistics as JSON.
#[pyfunction]
pub(crate) fn stats(
    puzzles: &Bound<'_, PyAny>,
    study: &Bound<'_, PyDict>,
    layout: &Bound<'_, PyDict>,
    threads: Option<i128>,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let (layout, threads) = (Layout::of(layout)?, Threads::new(threads)?);
    let study = Keywords(study);
    let stats = Stats {
        rate: rate(study.get("nested")?, study.get("max_work")?)?,
        sample: study.whole("sample")?.unwrap_or(Stats::DEFAULT_SAMPLE),
        limits: budget(ninefold::Limits::UNIQUE, study.get("max_nodes")?)?,
    };
    with_rows(puzzles, |rows| {
        let collection = Collection::new(rows, None, &layout)?;
        let work = |cancel, send: &(dyn Fn(u64) + Sync)| {
            let (runner, mut census) = (threads.runner(cancel), stats.census());
            let (mut unreadable, mut failed) = (0, Ok(()));
            collection.each(
                &runner.clone().with_progress(send),
                stats.is_quick(),
                |piece, workspace| {
                    let surveyed = Vec::from_iter(stats.run(piece.input(), workspace)?);
                    Ok((piece, surveyed))
                },
                |done| match done {
                    Ok((piece, surveyed)) => {
                        let puzzles = piece.puzzle_rows().into_iter().zip(piece.puzzles().iter());
                        for ((row, puzzle), surveyed) in puzzles.zip(&surveyed) {
                            census.add(row as u64, puzzle, surveyed);
                        }
                        unreadable += piece.faults.len() as u64;
                    }
                    Err(error) => failed = Err(error),
                },
            )?;
            failed?;
            Ok(runner.complete(census.finish(unreadable)).map_err(failure)?.to_json())
        };
        watch(puzzles.py(), work, |py, done| report(py, progress.as_ref(), done))
    })
}
