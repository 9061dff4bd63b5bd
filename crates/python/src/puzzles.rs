//! From rows to the puzzles and answers that operations take.

use std::ops::Range;

use ninefold::{AnyGrid, Puzzles};
use ninefold::{Board, Grid, Runner, Shape};
use ninefold_formats::{Spelling, Strings};
use ninefold_operations::{Answer, Input, Unsupported, Workspace};
use pyo3::prelude::*;

use crate::arguments::{failure, refusal};
use crate::item::{MISSING, answer_of, grid_of, is_shifted};
use crate::layout::{Layout, finding};
use crate::rows::{Row, Rows};

/// Rows whose size and symbols are known.
pub(crate) struct Collection<'a> {
    puzzles: &'a dyn Rows,
    answers: Option<&'a dyn Rows>,
    strings: Strings,
    pub(crate) spelling: Spelling,
}

/// Some rows, read.
#[derive(Default)]
pub(crate) struct Piece {
    grids: Vec<Grid>,
    boards: Vec<Board>,
    answers: Vec<Answer>,
    /// The rows that hold no puzzle, by their index in the collection, and why.
    pub(crate) faults: Vec<(usize, String)>,
    pub(crate) rows: Range<usize>,
}

impl<'a> Collection<'a> {
    pub(crate) fn new(
        puzzles: &'a dyn Rows,
        answers: Option<&'a dyn Rows>,
        layout: &Layout,
    ) -> PyResult<Collection<'a>> {
        if let Some(answers) = answers.filter(|answers| answers.len() != puzzles.len()) {
            let (puzzles, answers) = (puzzles.len(), answers.len());
            return Err(refusal(format!("there are {puzzles} puzzles, but {answers} answers")));
        }
        let Sample { texts, numbers } = Sample::of(puzzles)?;
        let mut options = layout.options.clone();
        if !numbers.is_empty() && texts.is_empty() {
            options = options.shape(shape_of_numbers(&numbers, layout)?);
        }
        let strings = Strings::settle(&texts, &options).map_err(refusal)?;
        let first = texts.iter().find(|text| strings.puzzle(text).is_ok());
        let blank = layout.blank_like(first.map_or("", String::as_str));
        Ok(Collection {
            puzzles,
            answers,
            strings,
            spelling: Spelling { symbols: strings.symbols(), blank },
        })
    }

    pub(crate) fn shape(&self) -> Shape {
        self.strings.shape()
    }

    /// Does `work` on piece after piece, and hands the results to `take` in order.
    pub(crate) fn each<T: Send>(
        &self,
        runner: &Runner<'_>,
        is_quick: bool,
        work: impl Fn(Piece, &mut Workspace) -> Result<T, Unsupported> + Sync,
        take: impl FnMut(PyResult<T>) + Send,
    ) -> PyResult<()> {
        let work = |rows, workspace: &mut Workspace| match self.piece(rows) {
            Ok(piece) => work(piece, workspace).map(Ok),
            Err(error) => Ok(Err(error)),
        };
        let is_quick = is_quick && !self.strings.has_boards();
        runner.batches(self.puzzles.len(), is_quick, work, take).map_err(failure)
    }

    /// Every puzzle at once, for the jobs that compare them.
    pub(crate) fn whole(&self, runner: &Runner<'_>) -> PyResult<Piece> {
        let (mut whole, mut failed) = (Piece::default(), Ok(()));
        let join = |piece: PyResult<Piece>| match piece {
            Ok(piece) => {
                whole.grids.extend(piece.grids);
                whole.boards.extend(piece.boards);
                whole.faults.extend(piece.faults);
                whole.rows.end = piece.rows.end;
            }
            Err(error) => failed = Err(error),
        };
        self.each(runner, true, |piece, _| Ok(piece), join)?;
        failed.map(|()| whole)
    }

    fn piece(&self, rows: Range<usize>) -> PyResult<Piece> {
        let mut piece = Piece { rows: rows.clone(), ..Piece::default() };
        let (shape, has_boards) = (self.shape(), self.strings.has_boards());
        piece.grids.reserve(if has_boards { 0 } else { rows.len() });
        let mut index = rows.start;
        self.puzzles.each(rows.clone(), &mut |row| {
            let puzzle = match row {
                Row::Missing => Err(MISSING.to_owned()),
                Row::Text(text) => self.strings.puzzle(text).map_err(|fault| finding(&fault)),
                Row::Cells(cells) => grid_of(cells, shape),
            };
            match puzzle {
                Ok(AnyGrid::Classic(grid)) if has_boards => piece.boards.push(Board::from(&grid)),
                Ok(AnyGrid::Classic(grid)) => piece.grids.push(grid),
                Ok(AnyGrid::Board(board)) => piece.boards.push(board),
                Err(cause) => piece.faults.push((index, cause)),
            }
            index += 1;
        })?;
        if let Some(answers) = self.answers {
            piece.answers = self.answers_to(&piece, answers)?;
        }
        Ok(piece)
    }

    fn answers_to(&self, piece: &Piece, rows: &dyn Rows) -> PyResult<Vec<Answer>> {
        let (mut places, mut answers) = (piece.places(), Vec::with_capacity(piece.rows.len()));
        rows.each(piece.rows.clone(), &mut |row| {
            if let Some(Ok(place)) = places.next() {
                let puzzle = piece.puzzles().at(place);
                answers.push(match row {
                    Row::Missing => Answer::Missing,
                    Row::Text(text) => self.strings.answer(text, puzzle).into(),
                    Row::Cells(cells) => answer_of(cells, puzzle),
                });
            }
        })?;
        Ok(answers)
    }
}

impl Piece {
    pub(crate) fn puzzles(&self) -> Puzzles<'_> {
        if self.boards.is_empty() { (&self.grids).into() } else { (&self.boards).into() }
    }

    pub(crate) fn input(&self) -> Input<'_> {
        Input::from(self.puzzles()).with_answers(&self.answers)
    }

    /// For each row, the place of its puzzle among [`Piece::puzzles`], or why it has none.
    pub(crate) fn places(&self) -> impl Iterator<Item = Result<usize, &str>> {
        let mut skipped = 0;
        self.rows.clone().map(move |row| match self.faults.get(skipped) {
            Some((index, cause)) if *index == row => {
                skipped += 1;
                Err(cause.as_str())
            }
            _ => Ok(row - self.rows.start - skipped),
        })
    }

    /// For each puzzle, its row.
    pub(crate) fn puzzle_rows(&self) -> Vec<usize> {
        let rows = self.rows.clone().zip(self.places());
        rows.filter_map(|(row, place)| place.is_ok().then_some(row)).collect()
    }
}

/// The first rows that are not missing.
#[derive(Default)]
struct Sample {
    texts: Vec<String>,
    numbers: Vec<Vec<u8>>,
}

impl Sample {
    fn of(rows: &dyn Rows) -> PyResult<Sample> {
        let mut sample = Sample::default();
        for start in (0..rows.len()).step_by(Strings::SAMPLE) {
            rows.each(start..rows.len().min(start + Strings::SAMPLE), &mut |row| match row {
                Row::Missing => {}
                Row::Text(text) => sample.texts.push(text.to_owned()),
                Row::Cells(cells) => sample.numbers.push(cells.to_vec()),
            })?;
            if sample.texts.len() + sample.numbers.len() >= Strings::SAMPLE {
                break;
            }
        }
        Ok(sample)
    }
}

/// The commonest shape. A fault of the encoding, rather than of some rows, is an error.
fn shape_of_numbers(sample: &[Vec<u8>], layout: &Layout) -> PyResult<Shape> {
    let fitting = |shape: &Shape| sample.iter().filter(|row| row.len() == shape.cells()).count();
    let shapes = sample.iter().map(|row| layout.shape_of(row.len()));
    let shape = shapes.max_by_key(fitting).unwrap_or(Shape::CLASSIC);
    let shifted = Vec::from_iter(sample.iter().filter(|row| is_shifted(row, shape)));
    let faulty = match fitting(&shape) {
        0 => sample.first(),
        _ => shifted.first().copied().filter(|_| shifted.len() * 2 > sample.len()),
    };
    faulty.map_or(Ok(shape), |row| grid_of(row, shape).map(|_| shape).map_err(refusal))
}
