//! The jobs that look at a collection as a whole.

use ninefold::Limits;
use ninefold_formats::Spelling;
use ninefold_operations::{Fate, Field, Kind, Operation, Stats, Workspace};
use pyo3::prelude::*;

use crate::arguments::{Keywords, budget, failure, rate};
use crate::puzzles::{Collection, Piece};
use crate::rows::with_rows;
use crate::table::{Column, Table};
use crate::watch::wait;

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
    keywords: Keywords,
    take: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let (keys, all) = (keywords.keys()?, Piece::whole(puzzles, &keywords)?);
    // A row that is left out here could hide a leak.
    let against = against.map(|it| Piece::whole(it, &keywords)?.readable("against")).transpose()?;
    let fates = keywords.run(|runner| {
        runner.dedupe(keys, all.input(), against.as_ref().map(Piece::input)).map_err(failure)
    })?;
    let column = |it: &Field| (Some(it.name), Column::new(it, all.rows.len(), Spelling::USUAL));
    let (mut table, rows) = (Table(FATES.iter().map(column).collect()), all.puzzle_rows());
    for (row, place) in all.places().enumerate() {
        let fate = place.map(|place| fates[place].as_ref());
        let (status, first) = match fate {
            Some(Ok(fate @ Fate::Repeated(place))) => (fate.name(), rows[*place]),
            Some(Ok(fate @ (Fate::Leaked(it) | Fate::SharesSolution(it)))) => (fate.name(), *it),
            Some(Ok(fate)) => (fate.name(), row),
            Some(Err(defect)) => (defect.status().name(), row),
            None => (Field::UNREADABLE, row),
        };
        let same = fate.and_then(|fate| Some(fate.ok()?.sameness(keys.by)?.name()));
        table.push(&[
            status.into(),
            (fate == Some(Ok(&Fate::Kept))).into(),
            first.into(),
            same.into(),
        ]);
    }
    table.hand(take)
}

/// The statistics as JSON.
#[pyfunction]
pub(crate) fn stats(puzzles: &Bound<'_, PyAny>, keywords: Keywords) -> PyResult<String> {
    let (py, layout, runner) = (puzzles.py(), keywords.layout()?, keywords.runner()?);
    let stats = Stats {
        rate: rate(keywords.get("nested")?, keywords.get("max_work")?)?,
        sample: keywords.whole("sample")?.unwrap_or(Stats::DEFAULT_SAMPLE),
        limits: budget(Limits::UNIQUE, keywords.get("max_nodes")?)?,
    };
    let (mut census, mut unreadable) = (stats.census(), 0);
    let survey = |piece: Piece, it: &mut Workspace| {
        Ok((Vec::from_iter(stats.each(piece.input(), it)), piece))
    };
    let count = |(surveyed, piece): (Vec<_>, Piece)| {
        let puzzles = piece.puzzle_rows().into_iter().zip(piece.pile.puzzles().iter());
        puzzles.zip(&surveyed).for_each(|((row, puzzle), it)| census.add(row as u64, puzzle, it));
        unreadable += piece.faults.len() as u64;
    };
    with_rows(std::slice::from_ref(puzzles), &[], |columns| {
        let all = Collection::new(columns, &layout)?;
        keywords.run(|runner| all.each(&runner, stats.is_quick(), survey, count))
    })?;
    let quick = census.finish(unreadable);
    Ok(wait(py, |cancel| runner.cancelled_by(cancel).complete(quick).map_err(failure))?.to_json())
}
