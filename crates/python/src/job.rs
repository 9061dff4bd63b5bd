//! Runs any operation on one puzzle, or on a column of them.

use std::cell::RefCell;
use std::sync::Arc;

use ninefold::{AnyGrid, Defect, GridRef, Transform};
use ninefold_formats::{Loss, Notation, Spelling};
use ninefold_operations::{Answer, Field, Input, Kind, Shares, Unsupported, Value, Workspace};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Keywords, refusal};
use crate::item::Item;
use crate::layout::{blank_like, layout};
use crate::puzzles::{Collection, Piece, Wordings};
use crate::rows::with_rows;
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

/// Beside the puzzles, it gets the row of each.
pub(crate) type Run =
    dyn Fn(Input, &[usize], &mut Workspace, Each) -> Result<(), Unsupported> + Send + Sync;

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
    static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::default());
}

impl Job {
    /// A job with one row for each puzzle.
    pub(crate) fn new(fields: &'static [Field], is_quick: bool, run: Box<Run>) -> Job {
        Job { fields, is_quick, rows_each: 1, shares: None, run }
    }

    /// Hands `take` each row, and any defect that has left it without results. A changed puzzle or
    /// answer goes back into the words that it came in, unless its field is in `as_cells`.
    fn rows(
        &self,
        (input, rows): (Input<'_>, &[usize]),
        worded: Option<(Notation, &Wordings)>,
        as_cells: &[String],
        workspace: &mut Workspace,
        mut take: impl FnMut(&[Value<'_>], Option<&Defect>),
    ) -> PyResult<()> {
        let (mut done, mut lost) = (0, None);
        let each = &mut |values: &[Value<'_>], aside: Option<Aside<'_>>| {
            done += 1;
            let (transform, (notation, wordings)) = match (aside, &worded) {
                (Some(Aside::Changed(transform)), Some(worded)) => (transform, worded),
                (Some(Aside::Defect(defect)), _) => return take(values, Some(defect)),
                _ => return take(values, None),
            };
            let place = (done - 1) / self.rows_each;
            let (puzzle, answer) = (input.puzzles.at(place), input.answer(place));
            let answer = if let Answer::Grid(it) = answer { Some(it.as_ref()) } else { None };
            let change = transform.map(|it| move |grid: GridRef<'_>| it.apply_to(grid));
            let change = change.as_ref().map(|it| it as &dyn Fn(GridRef<'_>) -> AnyGrid);
            let texts = [(0, Some(puzzle)), (1, answer)].map(|(index, own)| {
                let (name, old) = (self.fields[index].name, wordings.get(&[place, index])?);
                let own = own.filter(|_| !as_cells.iter().any(|it| it == name))?;
                let new = notation.rewrite((old, own), (puzzle, values[0].grid()?), change);
                lost = lost.or(new.is_none().then_some(name));
                new
            });
            let mut values = values.to_vec();
            for (value, text) in values.iter_mut().zip(&texts) {
                *value = text.as_deref().map_or(*value, Value::Text);
            }
            take(&values, None);
        };
        (self.run)(input, rows, workspace, each).map_err(refusal)?;
        lost.map_or(Ok(()), |name| Err(refusal(Loss::Grid(name.to_owned()))))
    }

    /// The results of the puzzles, with the unreadable rows in their places between them.
    fn table(
        &self,
        piece: &Piece,
        as_cells: &[String],
        blank: char,
        workspace: &mut Workspace,
    ) -> PyResult<Table<'static>> {
        let (rows, width) = (piece.rows.len() * self.rows_each, piece.notation.shape.cells());
        let column = |field: &Field| match field.kind {
            Kind::Grid if as_cells.iter().any(|name| name == field.name) => {
                Column::Cells { values: Vec::with_capacity(rows * width), width }
            }
            _ => Column::new(field, rows, Spelling { symbols: piece.notation.symbols, blank }),
        };
        let named = |field: &Field| ((*field != Field::LINE).then_some(field.name), column(field));
        let mut table = Table(self.fields.iter().map(named).collect());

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
        let input = (piece.input(), &numbers[..]);
        let worded = (!piece.wordings.is_empty()).then_some((piece.notation, &piece.wordings));
        self.rows(input, worded, as_cells, workspace, |values, _| {
            catch_up(&mut table, &mut row);
            table.push(values);
            row += 1;
        })?;
        catch_up(&mut table, &mut row);
        Ok(table)
    }
}

/// The values of every row for a puzzle, any answer, and any reference to mark that against.
///
/// The grids of the fields in `as_cells` are bytes, and not text.
#[pyfunction]
pub(crate) fn one(
    job: &Job,
    puzzle: &Bound<'_, PyAny>,
    answers: Vec<Bound<'_, PyAny>>,
    as_cells: Vec<String>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Vec<Option<Scalar>>> {
    let (py, layout, item) = (puzzle.py(), layout(keywords)?, Item::of(puzzle)?);
    let (lone, others) = (item.puzzle(&layout)?, answers.iter().map(Item::of));
    let (puzzle, others) = (lone.grid.as_ref(), others.collect::<PyResult<Vec<_>>>()?);
    let texts = (0..2).zip([&item].into_iter().chain(&others));
    let wordings: Wordings =
        texts.filter_map(|(index, it)| Some(([0, index], it.wording()?.into()))).collect();
    // A bare puzzle, which is the commonest call, has no need of them.
    let notation = (wordings.len() + others.len() > 0).then(|| Notation::settle(&[], &layout));
    let notation = notation.transpose().map_err(refusal)?;
    let worded = notation.map(|it| (it.with(puzzle.shape(), lone.symbols), &wordings));
    let read = |(item, is_marking): (&Item, _)| Some(item.answer(puzzle, &worded?.0, is_marking));
    let answer =
        others.iter().zip([layout.is_marking, false]).flat_map(read).reduce(Answer::against);

    let blank = blank_like(&layout, if let Item::Text(text) = &item { text } else { "" });
    let spelling = Spelling { symbols: lone.symbols, blank };
    let run = |workspace: &mut Workspace| {
        let (mut scalars, mut failed) = (Vec::with_capacity(job.fields.len()), None);
        let input = Input::from(puzzle).with_answers(answer.as_slice());
        job.rows((input, &[0]), worded, &as_cells, workspace, |values, defect| {
            failed = defect.map(refusal);
            let wanted = job.fields.iter().zip(values).filter(|(it, _)| **it != Field::LINE);
            scalars.extend(wanted.map(|(field, &value)| {
                scalar(field, value, as_cells.iter().any(|name| name == field.name), &spelling)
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
    keywords: Keywords,
    take: Py<PyAny>,
) -> PyResult<()> {
    let (py, layout, runner) = (keywords.0.py(), keywords.layout()?, keywords.runner()?);
    let as_cells: Vec<String> = keywords.get("as_cells")?;
    with_rows(&columns, &[], |columns| {
        let all = Collection::new(columns, &layout)?;
        let table = |piece: Piece, it: &mut Workspace| job.table(&piece, &as_cells, all.blank, it);
        let hand = |py: Python<'_>, table: Table| table.hand(take.bind(py));
        hand(py, table(all.empty(), &mut Workspace::default())?)?;
        watch(py, |it, send| all.each(&runner.cancelled_by(it), job.is_quick, table, send), hand)
    })?;
    let Some(shares) = &job.shares else { return Ok(()) };
    let advice =
        if shares.has_groups { "" } else { "; to let parts share them, pass by=\"puzzle\"" };
    shares.counts().map(drop).map_err(|swamped| refusal(format!("{swamped}{advice}")))
}

fn scalar(field: &Field, value: Value, has_cells: bool, spelling: &Spelling) -> Option<Scalar> {
    Some(match value {
        Value::Text(text) => Scalar::Text(text.to_owned()),
        Value::Integer(number) => Scalar::Integer(number),
        Value::Number(number) => Scalar::Number(number),
        Value::Bool(truth) => Scalar::Bool(truth),
        _ if has_cells => Scalar::Cells(value.grid()?.values().to_vec()),
        _ => Scalar::Text(spelling.whole_line(value.grid()?, field.name == "puzzle")),
    })
}
