//! The jobs that look at a collection as a whole.

use ninefold_operations::{Fate, Field, Kind, Operation, Stats, Value, Workspace};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Keywords, failure, refusal};
use crate::jobs::{budget, keys, rate};
use crate::layout::Layout;
use crate::puzzles::{Collection, Piece};
use crate::rows::with_rows;
use crate::table::Table;
use crate::watch::Threads;

const FATES: &[Field] = &[
    Field::new("status", Kind::Text),
    Field::new("kept", Kind::Bool),
    Field::new("first", Kind::Integer),
    Field::new("same", Kind::Text),
];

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
    // A row that is left out here could hide a leak.
    let against = against.map(|it| Piece::whole(it, &layout, threads)?.readable("against"));
    let (against, all) = (against.transpose()?, Piece::whole(puzzles, &layout, threads)?);
    let fates = threads.run(take.py(), progress.as_ref(), |runner| {
        runner.dedupe(keys, all.input(), against.as_ref().map(Piece::input)).map_err(failure)
    })?;
    let (mut table, rows) = (Table::of(FATES, all.rows.len()), all.puzzle_rows());
    for (row, place) in all.places().enumerate() {
        let fate = place.map(|place| &fates[place]);
        let (status, first) = match fate {
            Ok(Ok(fate @ Fate::Repeated(place))) => (fate.name(), rows[*place]),
            Ok(Ok(fate @ (Fate::Leaked(it) | Fate::SharesSolution(it)))) => (fate.name(), *it),
            Ok(Ok(fate)) => (fate.name(), row),
            Ok(Err(defect)) => (defect.status().name(), row),
            Err(_) => (Field::UNREADABLE, row),
        };
        let is_kept = matches!(fate, Ok(Ok(Fate::Kept)));
        let same = fate.ok().and_then(|fate| Some(fate.as_ref().ok()?.sameness(keys.by)?.name()));
        table.push(&[status.into(), Value::Bool(is_kept), first.into(), same.into()]);
    }
    table.hand(FATES.iter().map(|field| field.name), take)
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
    let (mut census, mut unreadable) = (stats.census(), 0);
    let survey = |piece: Piece, workspace: &mut Workspace| {
        let surveyed = Vec::from_iter(stats.run(piece.input(), workspace).map_err(refusal)?);
        Ok((piece, surveyed))
    };
    let count = |(piece, surveyed): (Piece, Vec<_>)| {
        let puzzles = piece.puzzle_rows().into_iter().zip(piece.puzzles().iter());
        puzzles.zip(&surveyed).for_each(|((row, puzzle), it)| census.add(row as u64, puzzle, it));
        unreadable += piece.faults.len() as u64;
    };
    let py = puzzles.py();
    with_rows(std::slice::from_ref(puzzles), &[], |columns| {
        let all = Collection::new(columns, &layout)?;
        threads.run(py, progress.as_ref(), |it| all.each(&it, stats.is_quick(), survey, count))
    })?;
    let quick = census.finish(unreadable);
    Ok(threads.run(py, None, |runner| runner.complete(quick).map_err(failure))?.to_json())
}
