//! Runs any operation on one puzzle, or on a column of them.

use std::cell::RefCell;
use std::sync::Arc;

use ninefold::{Defect, GridRef};
use ninefold_formats::Spelling;
use ninefold_operations::{Field, Input, Kind, Shares, Unsupported, Value, Workspace};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Threads, refusal};
use crate::item::Item;
use crate::layout::Layout;
use crate::puzzles::{Collection, Piece};
use crate::rows::{Rows, with_rows};
use crate::table::{Column, Table};
use crate::watch::{wait, watch};

/// No search takes long on a board of this size, whatever its clues.
const SMALL_BOARD: usize = 6;

/// Takes a row of results, and the defect if that left the puzzle without any.
pub(crate) type Each<'a> = &'a mut dyn FnMut(&[Value<'_>], Option<&Defect>);

type Run = dyn Fn(Input<'_>, &mut Workspace, Each<'_>) -> Result<(), Unsupported> + Send + Sync;

/// An operation with its options. Its constructors are in `jobs.rs`.
#[pyclass(frozen, module = "_ninefold.native")]
pub(crate) struct Job {
    pub(crate) fields: &'static [Field],
    pub(crate) is_quick: bool,
    /// How many rows of results each puzzle gets.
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
    /// The values of every row. The grids of the fields in `as_cells` are bytes, and not text.
    pub(crate) fn run_one(
        &self,
        puzzle: &Bound<'_, PyAny>,
        answer: Option<&Bound<'_, PyAny>>,
        as_cells: &[String],
        layout: &Bound<'_, PyDict>,
    ) -> PyResult<Vec<Option<Scalar>>> {
        let (py, layout) = (puzzle.py(), Layout::of(layout)?);
        let lone = Item::of(puzzle)?.puzzle(&layout)?;
        let answer = answer.map(Item::of).transpose()?.map(|answer| answer.answer(&lone, &layout));
        let puzzle = lone.grid.as_ref();
        let run = |workspace: &mut Workspace| {
            let (mut scalars, mut defect) = (Vec::with_capacity(self.fields.len()), None);
            let input = Input::from(puzzle).with_answers(answer.as_slice());
            (self.run)(input, workspace, &mut |values, found| {
                defect = found.map(refusal);
                let wanted = self.fields.iter().zip(values).filter(|(it, _)| **it != Field::LINE);
                scalars.extend(wanted.map(|(field, &value)| {
                    let has_cells = as_cells.iter().any(|name| name == field.name);
                    scalar(value, (!has_cells).then_some(&lone.spelling))
                }));
            })
            .map_err(refusal)?;
            defect.map_or(Ok(scalars), Err)
        };
        let is_small =
            matches!(puzzle, GridRef::Classic(_)) || puzzle.shape().size() <= SMALL_BOARD;
        if self.is_quick && is_small {
            WORKSPACE.with_borrow_mut(run)
        } else {
            wait(py, |cancel| run(&mut Workspace::cancelled_by(cancel)))
        }
    }

    /// Calls `take` with the columns of piece after piece, and at least once.
    pub(crate) fn run_many(
        &self,
        puzzles: &Bound<'_, PyAny>,
        answers: Option<&Bound<'_, PyAny>>,
        as_cells: &[String],
        layout: &Layout,
        threads: Threads,
        take: &Py<PyAny>,
    ) -> PyResult<()> {
        let run = |rows: &dyn Rows, answers: Option<&dyn Rows>| {
            let collection = Collection::new(rows, answers, layout)?;
            let table = |rows: usize| self.table(rows * self.rows_each, as_cells, &collection);
            let fill = |piece: Piece, workspace: &mut Workspace| {
                self.fill(table(piece.rows.len()), &piece, workspace)
            };
            let names = || self.fields.iter().map(|field| field.name);
            table(0).hand(names(), take.bind(puzzles.py()))?;
            watch(
                puzzles.py(),
                |cancel, send| collection.each(&threads.runner(cancel), self.is_quick, fill, send),
                |py, table: PyResult<Table>| table?.hand(names(), take.bind(py)),
            )
        };
        with_rows(puzzles, |rows| match answers {
            Some(answers) => with_rows(answers, |answers| run(rows, Some(answers))),
            None => run(rows, None),
        })?;
        let swamped = self.shares.as_ref().and_then(|shares| shares.counts().err());
        let advised =
            |error| refusal(format!("{error}; to let parts share them, pass by=\"puzzle\""));
        swamped.map(advised).map_or(Ok(()), Err)
    }

    fn table(&self, rows: usize, as_cells: &[String], collection: &Collection<'_>) -> Table {
        let column = |field: &Field| match field.kind {
            _ if *field == Field::LINE => Column::Unwanted,
            Kind::Grid if as_cells.iter().any(|name| name == field.name) => {
                Column::of_cells(rows, collection.shape().cells())
            }
            kind => Column::new(kind, rows, collection.spelling),
        };
        Table(self.fields.iter().map(column).collect())
    }

    /// The results of the puzzles, with the unreadable rows in their places between them.
    fn fill(
        &self,
        mut table: Table,
        piece: &Piece,
        workspace: &mut Workspace,
    ) -> Result<Table, Unsupported> {
        let (mut faults, mut row) =
            (piece.faults.iter().peekable(), piece.rows.start * self.rows_each);
        let mut catch_up = |table: &mut Table, row: &mut usize| {
            while let Some((_, cause)) = faults.next_if(|(at, _)| at * self.rows_each == *row) {
                let values =
                    Vec::from_iter(self.fields.iter().map(|it| it.if_unreadable(0, cause)));
                (0..self.rows_each).for_each(|_| table.push(&values));
                *row += self.rows_each;
            }
        };
        let rows = piece.puzzle_rows();
        (self.run)(piece.input().with_numbers(&rows), workspace, &mut |values, _| {
            catch_up(&mut table, &mut row);
            table.push(values);
            row += 1;
        })?;
        catch_up(&mut table, &mut row);
        Ok(table)
    }
}

fn scalar(value: Value<'_>, spelling: Option<&Spelling>) -> Option<Scalar> {
    Some(match value {
        Value::Text(text) => Scalar::Text(text.to_owned()),
        Value::Integer(number) => Scalar::Integer(number),
        Value::Number(number) => Scalar::Number(number),
        Value::Bool(truth) => Scalar::Bool(truth),
        _ => match spelling {
            Some(spelling) => Scalar::Text(spelling.line(value.grid()?)),
            None => Scalar::Cells(value.grid()?.values().to_vec()),
        },
    })
}
