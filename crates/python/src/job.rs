//! Runs any operation on one puzzle, or on a column of them.

use std::cell::RefCell;
use std::sync::Arc;

use ninefold::{AnyGrid, Defect, GridRef, Transform};
use ninefold_formats::{Loss, Spelling, Strings};
use ninefold_operations::{
    Answer, Field, Input, Kind, Shares, SplitError, Unsupported, Value, Workspace,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::refusal;
use crate::item::Item;
use crate::layout::Layout;
use crate::puzzles::{Collection, Piece, Wordings};
use crate::rows::with_rows;
use crate::table::{Column, Table};
use crate::watch::{Threads, wait, watch};

/// No search takes long on a board of this size, whatever its clues.
const SMALL_BOARD: usize = 6;

/// Takes a row of results.
pub(crate) type Each<'a> = &'a mut dyn FnMut(&[Value<'_>], Option<Aside<'_>>);

/// What there is to know of a row, beside its values.
#[derive(Clone, Copy)]
pub(crate) enum Aside<'a> {
    /// This has left the puzzle without results.
    Defect(&'a Defect),
    /// The row starts with the puzzle after a change, and if cells have moved, with its answer.
    Changed(Option<&'a Transform>),
}

type Run = dyn Fn(Input<'_>, &mut Workspace, Each<'_>) -> Result<(), Unsupported> + Send + Sync;

/// An operation with its options. Its constructors are in `jobs.rs`.
#[pyclass(frozen, module = "_ninefold.native")]
pub(crate) struct Job {
    pub(crate) fields: &'static [Field],
    pub(crate) is_quick: bool,
    /// How many rows of results each puzzle gets.
    #[pyo3(get)]
    pub(crate) rows_each: usize,
    /// The parts of a split, which can be judged only once every puzzle has one.
    pub(crate) shares: Option<Arc<Shares>>,
    pub(crate) run: Box<Run>,
}

#[derive(IntoPyObject)]
pub(crate) enum Scalar {
    Text(String),
    Integer(u64),
    Number(f64),
    Bool(bool),
    /// It becomes `bytes`.
    Cells(Vec<u8>),
}

thread_local! {
    /// Setting an engine up costs more than a quick job does.
    static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::new());
}

impl Job {
    /// A job with one row for each puzzle.
    pub(crate) fn new(
        fields: &'static [Field],
        is_quick: bool,
        run: impl Fn(Input<'_>, &mut Workspace, Each<'_>) -> Result<(), Unsupported>
        + Send
        + Sync
        + 'static,
    ) -> Job {
        Job { fields, is_quick, rows_each: 1, shares: None, run: Box::new(run) }
    }

    /// Hands `take` each row, and any defect that has left it without results. A changed puzzle or
    /// answer goes back into the words that it came in, unless its field is in `as_cells`.
    fn rows(
        &self,
        input: Input<'_>,
        worded: Option<(Strings, &Wordings)>,
        as_cells: &[String],
        workspace: &mut Workspace,
        mut take: impl FnMut(&[Value<'_>], Option<&Defect>),
    ) -> PyResult<()> {
        let (mut done, mut lost) = (0, None);
        let each = &mut |values: &[Value<'_>], aside: Option<Aside<'_>>| {
            done += 1;
            let (transform, (strings, wordings)) = match (aside, &worded) {
                (Some(Aside::Changed(transform)), Some(worded)) => (transform, worded),
                (Some(Aside::Defect(defect)), _) => return take(values, Some(defect)),
                _ => return take(values, None),
            };
            let place = (done - 1) / self.rows_each;
            let (puzzle, answer) = (input.puzzles().at(place), input.answer(place));
            let answer = if let Answer::Grid(it) = answer { Some(it.as_ref()) } else { None };
            let change = transform.map(|it| move |grid: GridRef<'_>| it.apply_to(grid));
            let change = change.as_ref().map(|it| it as &dyn Fn(GridRef<'_>) -> AnyGrid);
            let texts = [(0, Some(puzzle)), (1, answer)].map(|(index, own)| {
                let (name, old) = (self.fields[index].name, wordings.get(&[place, index])?);
                let own = own.filter(|_| !as_cells.iter().any(|it| it == name))?;
                let new = strings.rewrite((old, own), (puzzle, values[0].grid()?), change);
                lost = lost.or(new.is_none().then_some(name));
                new
            });
            let mut values = values.to_vec();
            for (value, text) in values.iter_mut().zip(&texts) {
                *value = text.as_deref().map_or(*value, Value::Text);
            }
            take(&values, None);
        };
        (self.run)(input, workspace, each).map_err(refusal)?;
        lost.map_or(Ok(()), |name| Err(refusal(Loss::Grid(name.to_owned()))))
    }

    fn table(&self, piece: &Piece, as_cells: &[String], blank: char) -> Table {
        let rows = piece.rows.len() * self.rows_each;
        let column = |field: &Field| match field.kind {
            _ if *field == Field::LINE => Column::Unwanted,
            Kind::Grid if as_cells.iter().any(|name| name == field.name) => {
                Column::of_cells(rows, piece.strings.shape().cells())
            }
            _ => Column::new(field, rows, Spelling { symbols: piece.strings.symbols(), blank }),
        };
        Table(self.fields.iter().map(column).collect())
    }

    /// The results of the puzzles, with the unreadable rows in their places between them.
    fn fill(
        &self,
        mut table: Table,
        piece: &Piece,
        as_cells: &[String],
        workspace: &mut Workspace,
    ) -> PyResult<Table> {
        let mut faults = piece.faults.iter().peekable();
        let (mut row, numbers) = (piece.rows.start * self.rows_each, piece.puzzle_rows());
        let mut catch_up = |table: &mut Table, row: &mut usize| {
            while let Some((_, cause)) = faults.next_if(|(at, _)| at * self.rows_each == *row) {
                let values =
                    Vec::from_iter(self.fields.iter().map(|it| it.if_unreadable(0, cause)));
                (0..self.rows_each).for_each(|_| table.push(&values));
                *row += self.rows_each;
            }
        };
        let worded = (!piece.wordings.is_empty()).then_some((piece.strings, &piece.wordings));
        self.rows(
            piece.input().with_numbers(&numbers),
            worded,
            as_cells,
            workspace,
            |values, _| {
                catch_up(&mut table, &mut row);
                table.push(values);
                row += 1;
            },
        )?;
        catch_up(&mut table, &mut row);
        Ok(table)
    }
}

/// The values of every row for a puzzle, any answer, and any reference to mark that against.
///
/// The grids of the fields in `as_cells` are bytes, and not text.
#[pyfunction]
#[pyo3(signature = (job, puzzle, answers, as_cells, layout, /))]
pub(crate) fn one(
    job: &Job,
    puzzle: &Bound<'_, PyAny>,
    answers: Vec<Bound<'_, PyAny>>,
    as_cells: Vec<String>,
    layout: &Bound<'_, PyDict>,
) -> PyResult<Vec<Option<Scalar>>> {
    let (py, layout, item) = (puzzle.py(), Layout::of(layout)?, Item::of(puzzle)?);
    let (lone, others) = (item.puzzle(&layout)?, answers.iter().map(Item::of));
    let (puzzle, others) = (lone.grid.as_ref(), others.collect::<PyResult<Vec<_>>>()?);
    let answer = others.first().map(|answer| answer.answer(&lone, &layout));
    let references = others.iter().skip(1).map(|it| it.answer(&lone, &layout.unmarked()));
    let answer = answer.map(|answer| references.fold(answer, Answer::against));

    let texts = (0..2).zip([&item].into_iter().chain(&others));
    let wordings: Wordings =
        texts.filter_map(|(index, it)| Some(([0, index], it.wording()?.into()))).collect();
    let strings = (!wordings.is_empty()).then(|| Strings::settle(&[], &layout.options));
    let strings = strings.transpose().map_err(refusal)?;
    let worded = strings.map(|it| (it.like(puzzle.shape(), lone.spelling.symbols), &wordings));
    let run = |workspace: &mut Workspace| {
        let (mut scalars, mut failed) = (Vec::with_capacity(job.fields.len()), None);
        let input = Input::from(puzzle).with_answers(answer.as_slice());
        job.rows(input, worded, &as_cells, workspace, |values, defect| {
            failed = defect.map(refusal);
            let wanted = job.fields.iter().zip(values).filter(|(it, _)| **it != Field::LINE);
            scalars.extend(wanted.map(|(field, &value)| {
                let has_cells = as_cells.iter().any(|name| name == field.name);
                scalar(field, value, (!has_cells).then_some(&lone.spelling))
            }));
        })?;
        failed.map_or(Ok(scalars), Err)
    };
    let is_small = matches!(puzzle, GridRef::Classic(_)) || puzzle.shape().size() <= SMALL_BOARD;
    if job.is_quick && is_small {
        WORKSPACE.with_borrow_mut(run)
    } else {
        wait(py, |cancel| run(&mut Workspace::cancelled_by(cancel)))
    }
}

/// The same for `columns` of those. It calls `take` with piece after piece, and at least once.
#[pyfunction]
pub(crate) fn many(
    job: &Job,
    columns: Vec<Bound<'_, PyAny>>,
    as_cells: Vec<String>,
    layout: &Bound<'_, PyDict>,
    threads: Option<i128>,
    take: Py<PyAny>,
) -> PyResult<()> {
    let (py, layout, threads) = (layout.py(), Layout::of(layout)?, Threads::new(threads)?);
    with_rows(&columns, &[], |columns| {
        let collection = Collection::new(columns, &layout)?;
        let table = |piece: &Piece| job.table(piece, &as_cells, collection.blank);
        let fill =
            |piece: Piece, it: &mut Workspace| job.fill(table(&piece), &piece, &as_cells, it);
        let names = || job.fields.iter().map(|field| field.name);
        let hand = |py: Python<'_>, table: Table| table.hand(names(), take.bind(py));
        hand(py, table(&collection.empty()))?;
        watch(py, |it, send| collection.each(&threads.runner(it), job.is_quick, fill, send), hand)
    })?;
    match job.shares.as_ref().and_then(|shares| shares.counts().err()) {
        None => Ok(()),
        Some(error @ SplitError::Swamped { has_groups: true, .. }) => Err(refusal(error)),
        Some(error) => {
            Err(refusal(format!("{error}; to let parts share them, pass by=\"puzzle\"")))
        }
    }
}

fn scalar(field: &Field, value: Value<'_>, spelling: Option<&Spelling>) -> Option<Scalar> {
    Some(match value {
        Value::Text(text) => Scalar::Text(text.to_owned()),
        Value::Integer(number) => Scalar::Integer(number),
        Value::Number(number) => Scalar::Number(number),
        Value::Bool(truth) => Scalar::Bool(truth),
        _ => match spelling {
            Some(spelling) => {
                Scalar::Text(spelling.whole_line(value.grid()?, field.name == "puzzle"))
            }
            None => Scalar::Cells(value.grid()?.values().to_vec()),
        },
    })
}
