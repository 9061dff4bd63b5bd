//! Runs any operation on one puzzle, or on a column of them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use ninefold::{AnyGrid, Defect, GridRef, Transform};
use ninefold_formats::{Loss, Spelling, Strings};
use ninefold_operations::{
    Answer, Field, Input, Kind, Shares, SplitError, Unsupported, Value, Workspace,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Threads, refusal};
use crate::item::Item;
use crate::layout::Layout;
use crate::puzzles::{Collection, Piece, is_bare};
use crate::rows::{Rows, with_rows};
use crate::table::{Column, Table};
use crate::watch::{wait, watch};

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

    /// The values of every row. The grids of the fields in `as_cells` are bytes, and not text.
    pub(crate) fn run_one(
        &self,
        puzzle: &Bound<'_, PyAny>,
        [answer, reference]: [Option<&Bound<'_, PyAny>>; 2],
        as_cells: &[String],
        layout: &Bound<'_, PyDict>,
    ) -> PyResult<Vec<Option<Scalar>>> {
        let (py, layout) = (puzzle.py(), Layout::of(layout)?);
        let items = (Item::of(puzzle)?, answer.map(Item::of).transpose()?);
        let lone = items.0.puzzle(&layout)?;
        let answer = items.1.as_ref().map(|answer| answer.answer(&lone, &layout));
        let answer = match (answer, reference.map(Item::of).transpose()?) {
            (Some(answer), Some(it)) => Some(answer.against(it.answer(&lone, &layout.unmarked()))),
            (answer, _) => answer,
        };
        let texts = [Some(&items.0), items.1.as_ref()].map(|item| match item {
            Some(Item::Text(text)) if !is_bare(text) => Some(text.as_str()),
            _ => None,
        });
        let puzzle = lone.grid.as_ref();
        let run = |workspace: &mut Workspace| {
            let (mut scalars, mut defect) = (Vec::with_capacity(self.fields.len()), None);
            let input = Input::from(puzzle).with_answers(answer.as_slice());
            (self.run)(input, workspace, &mut |values, aside| {
                let (mut values, mut new) = (Cow::Borrowed(values), Default::default());
                match aside {
                    Some(Aside::Defect(found)) => defect = Some(refusal(found)),
                    Some(Aside::Changed(transform)) if texts != [None; 2] => {
                        let strings = Strings::settle(&[], &layout.options).map_err(refusal);
                        let like = |it: Strings| it.like(puzzle.shape(), lone.spelling.symbols);
                        let old = (texts, input, 0);
                        defect = strings
                            .and_then(|it| {
                                self.rewrite(
                                    &like(it),
                                    old,
                                    transform,
                                    as_cells,
                                    values.to_mut(),
                                    &mut new,
                                )
                            })
                            .err();
                    }
                    _ => {}
                }
                let wanted = self.fields.iter().zip(&*values).filter(|(it, _)| **it != Field::LINE);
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
        [answers, references]: [Option<&Bound<'_, PyAny>>; 2],
        as_cells: &[String],
        layout: &Layout,
        threads: Threads,
        take: &Py<PyAny>,
    ) -> PyResult<()> {
        let run = |rows: &dyn Rows, answers: Option<&dyn Rows>, references: Option<&dyn Rows>| {
            let mut collection = Collection::new(rows, answers, layout)?;
            collection.references = references.map(|rows| rows as &dyn Rows);
            let table = |piece: &Piece| self.table(piece, as_cells, collection.blank);
            let fill = |piece: Piece, workspace: &mut Workspace| {
                self.fill(table(&piece), &piece, as_cells, workspace)
            };
            let names = || self.fields.iter().map(|field| field.name);
            table(&collection.empty()).hand(names(), take.bind(puzzles.py()))?;
            watch(
                puzzles.py(),
                |cancel, send| collection.each(&threads.runner(cancel), self.is_quick, fill, send),
                |py, table: PyResult<PyResult<Table>>| table??.hand(names(), take.bind(py)),
            )
        };
        with_rows(puzzles, |rows| match answers {
            Some(answers) => with_rows(answers, |answers| match references {
                Some(references) => with_rows(references, |it| run(rows, Some(answers), Some(it))),
                None => run(rows, Some(answers), None),
            }),
            None => run(rows, None, None),
        })?;
        let swamped = self.shares.as_ref().and_then(|shares| shares.counts().err());
        let advised = |error| match error {
            SplitError::Swamped { has_groups: true, .. } => refusal(error),
            _ => refusal(format!("{error}; to let parts share them, pass by=\"puzzle\"")),
        };
        swamped.map(advised).map_or(Ok(()), Err)
    }

    fn table(&self, piece: &Piece, as_cells: &[String], blank: char) -> Table {
        let rows = piece.rows.len() * self.rows_each;
        let column = |field: &Field| match field.kind {
            _ if *field == Field::LINE => Column::Unwanted,
            Kind::Grid if as_cells.iter().any(|name| name == field.name) => {
                Column::of_cells(rows, piece.strings.shape().cells())
            }
            kind => Column::new(kind, rows, Spelling { symbols: piece.strings.symbols(), blank }),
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
    ) -> Result<PyResult<Table>, Unsupported> {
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
        let (rows, mut done, mut failed) = (piece.puzzle_rows(), 0, Ok(()));
        let has_texts = piece.texts.iter().any(|texts| !texts.is_empty());
        (self.run)(piece.input().with_numbers(&rows), workspace, &mut |values, aside| {
            catch_up(&mut table, &mut row);
            if let (Some(Aside::Changed(transform)), true) = (aside, has_texts) {
                let (place, mut values, mut new) =
                    (done / self.rows_each, values.to_vec(), Default::default());
                let texts =
                    piece.texts.each_ref().map(|texts| texts.get(&place).map(String::as_str));
                let old = (texts, piece.input(), place);
                if let Err(error) =
                    self.rewrite(&piece.strings, old, transform, as_cells, &mut values, &mut new)
                {
                    failed = Err(error);
                }
                table.push(&values);
            } else {
                table.push(values);
            }
            (row, done) = (row + 1, done + 1);
        })?;
        catch_up(&mut table, &mut row);
        Ok(failed.map(|()| table))
    }

    /// Puts the changed puzzle and answer of `values` back into the `texts` that they came in.
    fn rewrite<'a>(
        &self,
        strings: &Strings,
        (texts, input, place): ([Option<&str>; 2], Input<'_>, usize),
        transform: Option<&Transform>,
        as_cells: &[String],
        values: &mut [Value<'a>],
        new: &'a mut [String; 2],
    ) -> PyResult<()> {
        let (puzzle, Some(changed)) = (input.puzzles().at(place), values[0].grid()) else {
            return Ok(());
        };
        let answer =
            if let Answer::Grid(grid) = input.answer(place) { Some(grid.as_ref()) } else { None };
        let change = transform.map(|it| move |grid: GridRef<'_>| it.apply_to(grid));
        let change = change.as_ref().map(|it| it as &dyn Fn(GridRef<'_>) -> AnyGrid);
        for (index, (new, own)) in new.iter_mut().zip([Some(puzzle), answer]).enumerate() {
            let name = self.fields[index].name;
            if let Some(old) =
                texts[index].zip(own).filter(|_| !as_cells.iter().any(|it| it == name))
            {
                let text = strings.rewrite(old, (puzzle, changed), change);
                *new = text.ok_or_else(|| refusal(Loss::Grid(name.to_owned())))?;
                values[index] = Value::Text(new);
            }
        }
        Ok(())
    }
}

fn scalar(value: Value<'_>, spelling: Option<&Spelling>) -> Option<Scalar> {
    Some(match value {
        Value::Text(text) => Scalar::Text(text.to_owned()),
        Value::Integer(number) => Scalar::Integer(number),
        Value::Number(number) => Scalar::Number(number),
        Value::Bool(truth) => Scalar::Bool(truth),
        _ => match spelling {
            Some(spelling) => Scalar::Text(spelling.whole_line(value.grid()?)),
            None => Scalar::Cells(value.grid()?.values().to_vec()),
        },
    })
}
