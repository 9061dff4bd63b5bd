//! From rows to the puzzles and answers that operations take.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use ninefold::{AnyGrid, Board, Runner, Shape};
use ninefold_formats::{Notation, Options, Parsed};
use ninefold_operations::{Answer, Input, Pile, Workspace};
use pyo3::prelude::*;

use crate::arguments::{Keywords, failure, refusal};
use crate::item::{Item, MISSING, grid_of, is_shifted, ruled};
use crate::layout::{blank_like, finding, shape_of_cells};
use crate::rows::{Rows, with_rows};
use crate::watch::wait;

/// Rows whose usual size and symbols are known.
pub(crate) struct Collection<'a> {
    /// The puzzles, then any answers, and then any grids that those are marked against.
    columns: &'a [Rows<'a>],
    layout: &'a Options,
    notation: Notation,
    pub(crate) blank: char,
    is_classic: bool,
}

/// The [wording](Item::wording) of puzzles and answers, by the puzzle's place, and then 0 or 1.
pub(crate) type Wordings = BTreeMap<[usize; 2], String>;

/// Some rows, read. Their puzzles are all classic grids, or all boards of one shape.
pub(crate) struct Piece {
    pub(crate) notation: Notation,
    pub(crate) wordings: Wordings,
    pub(crate) pile: Pile,
    answers: Vec<Answer>,
    /// The rows that hold no puzzle, by their index in the collection, and why.
    pub(crate) faults: Vec<(usize, String)>,
    pub(crate) rows: Range<usize>,
}

impl<'a> Collection<'a> {
    pub(crate) fn new(columns: &'a [Rows<'a>], layout: &'a Options) -> PyResult<Collection<'a>> {
        let puzzles = columns[0].len;
        if let Some(answers) = columns.iter().map(|it| it.len).find(|&rows| rows != puzzles) {
            return Err(refusal(format!("there are {puzzles} puzzles, but {answers} answers")));
        }
        let (texts, numbers) = sample(columns[0])?;
        let mut options = layout.clone();
        if !numbers.is_empty() && texts.is_empty() {
            options.shape = Some(shape_of_numbers(&numbers, layout)?);
        }
        let notation = Notation::settle(&texts, &options).map_err(refusal)?;
        let first = texts.iter().find_map(|text| Some((text.as_str(), notation.read(text).ok()?)));
        let blank = blank_like(layout, first.as_ref().map_or("", |first| first.0));
        let is_board = !layout.rules.is_empty()
            || first.is_some_and(|first| first.1.grid.as_ref().classic().is_none());
        let is_classic = notation.shape == Shape::CLASSIC && !is_board;
        Ok(Collection { columns, layout, notation, blank, is_classic })
    }

    /// A piece with no rows.
    pub(crate) fn empty(&self) -> Piece {
        Piece::new(self.notation, 0)
    }

    /// Does `work` on piece after piece, and hands the results to `take` in order, up to an error.
    pub(crate) fn each<T: Send>(
        &self,
        runner: &Runner<'_>,
        is_quick: bool,
        work: impl Fn(Piece, &mut Workspace) -> PyResult<T> + Sync,
        mut take: impl FnMut(T) + Send,
    ) -> PyResult<()> {
        let failed = OnceLock::new();
        let work = |rows, workspace: &mut Workspace| -> PyResult<Vec<T>> {
            let pieces = if failed.get().is_none() { self.pieces(rows)? } else { Vec::new() };
            pieces.into_iter().map(|piece| work(piece, workspace)).collect()
        };
        let take = |done: PyResult<Vec<T>>| match done {
            Ok(done) => done.into_iter().filter(|_| failed.get().is_none()).for_each(&mut take),
            Err(error) => _ = failed.set(error),
        };
        let (rows, is_quick) = (self.columns[0].len, is_quick && self.is_classic);
        runner.batches(rows, is_quick, work, take).map_err(failure)?;
        failed.into_inner().map_or(Ok(()), Err)
    }

    /// The `rows`, cut wherever their puzzles change in kind.
    fn pieces(&self, rows: Range<usize>) -> PyResult<Vec<Piece>> {
        let (mut pieces, mut piece) = (Vec::new(), Piece::new(self.notation, rows.start));
        piece.pile.grids.reserve(if self.is_classic { rows.len() } else { 0 });
        (self.columns[0].each)(rows, &mut |item| {
            let index = piece.rows.end;
            let puzzle = match item {
                Item::Missing => Err(MISSING.to_owned()),
                Item::Text(text) => self.notation.read(text).map_err(|fault| finding(&fault)),
                Item::Cells(cells) => self.grid_of(cells),
            };
            match puzzle {
                Ok(Parsed { grid, symbols, .. }) => {
                    let (shape, Piece { pile, notation, .. }) = (grid.as_ref().shape(), &piece);
                    let is_alike = match grid {
                        AnyGrid::Classic(_) => pile.boards.is_empty(),
                        AnyGrid::Board(_) => pile.grids.is_empty() && symbols == notation.symbols,
                    };
                    if !is_alike || shape != notation.shape {
                        let next = Piece::new(self.notation.with(shape, symbols), index);
                        pieces.push(std::mem::replace(&mut piece, next));
                    }
                    let place = [piece.pile.puzzles().len(), 0];
                    piece.wordings.extend(item.wording().map(|text| (place, text.to_owned())));
                    piece.pile.push(grid);
                }
                Err(cause) => piece.faults.push((index, cause)),
            }
            piece.rows.end = index + 1;
        })?;
        pieces.push(piece);
        for piece in &mut pieces {
            if let [_, answers, ..] = self.columns {
                piece.answers = piece.answers_in(*answers, self.layout.is_marking)?;
            }
            if let [_, _, references] = self.columns {
                let pairs =
                    piece.answers_in(*references, false)?.into_iter().zip(piece.answers.drain(..));
                piece.answers =
                    pairs.map(|(reference, answer)| answer.against(reference)).collect();
            }
        }
        Ok(pieces)
    }

    /// The start of a larger grid may be as long as a smaller one, but would hardly obey its rules.
    #[inline]
    fn grid_of(&self, cells: &[u8]) -> Result<Parsed, String> {
        let grid = grid_of(cells, self.notation.shape).or_else(|cause| {
            let own = Shape::of_cells(cells.len()).filter(|_| self.layout.shape.is_none());
            let grid = own.and_then(|shape| grid_of(cells, shape).ok());
            grid.filter(|grid| grid.as_ref().to_board().validate().is_ok()).ok_or(cause)
        });
        Ok(Parsed { symbols: self.notation.symbols, ..ruled(grid?, &self.layout.rules)? })
    }
}

impl Piece {
    fn new(notation: Notation, row: usize) -> Piece {
        let (wordings, pile, answers, faults) = Default::default();
        Piece { notation, wordings, pile, answers, faults, rows: row..row }
    }

    /// Every puzzle at once, for the jobs that compare them.
    pub(crate) fn whole(puzzles: &Bound<'_, PyAny>, keywords: &Keywords) -> PyResult<Piece> {
        let (layout, runner) = (keywords.layout()?, keywords.runner()?);
        with_rows(std::slice::from_ref(puzzles), &[], |columns| {
            let collection = Collection::new(columns, &layout)?;
            let mut whole = collection.empty();
            let join = |piece: Piece| {
                let Pile { grids, boards } = &mut whole.pile;
                grids.extend(piece.pile.grids);
                if !(boards.is_empty() && piece.pile.boards.is_empty()) {
                    boards.extend(grids.drain(..).map(|grid| Board::from(&grid)));
                }
                boards.extend(piece.pile.boards);
                whole.faults.extend(piece.faults);
                whole.rows.end = piece.rows.end;
            };
            wait(puzzles.py(), |it| {
                collection.each(&runner.cancelled_by(it), true, |all, _| Ok(all), join)
            })?;
            Ok(whole)
        })
    }

    /// Refuses a piece of the argument `name` if a row holds no puzzle.
    pub(crate) fn readable(self, name: &str) -> PyResult<Piece> {
        let fault = self.faults.first().map(|(row, why)| format!("row {row} of {name}: {why}"));
        fault.map_or(Ok(self), |fault| Err(refusal(fault)))
    }

    /// What `rows` have for each puzzle.
    fn answers_in(&mut self, rows: Rows, is_marking: bool) -> PyResult<Vec<Answer>> {
        let (mut answers, mut wordings) = (Vec::with_capacity(self.rows.len()), Vec::new());
        let mut places = self.places();
        (rows.each)(self.rows.clone(), &mut |item| {
            let Some(Some(place)) = places.next() else { return };
            let (puzzle, text) = (self.pile.puzzles().at(place), item.wording());
            wordings.extend(text.filter(|_| !is_marking).map(|text| ([place, 1], text.to_owned())));
            answers.push(item.answer(puzzle, &self.notation, is_marking));
        })?;
        drop(places);
        self.wordings.extend(wordings);
        Ok(answers)
    }

    pub(crate) fn input(&self) -> Input<'_> {
        Input::from(self.pile.puzzles()).with_answers(&self.answers)
    }

    /// For each row, the place of its puzzle among those of the pile, if it has one.
    pub(crate) fn places(&self) -> impl Iterator<Item = Option<usize>> {
        let (mut faults, mut places) = (self.faults.iter().peekable(), 0..);
        self.rows.clone().map(move |row| {
            faults.next_if(|it| it.0 == row).map_or_else(|| places.next(), |_| None)
        })
    }

    /// For each puzzle, its row.
    pub(crate) fn puzzle_rows(&self) -> Vec<usize> {
        let rows = self.rows.clone().zip(self.places());
        rows.filter_map(|(row, place)| place.map(|_| row)).collect()
    }
}

/// The first rows that are not missing: those of text, and those of numbers.
fn sample(rows: Rows) -> PyResult<(Vec<String>, Vec<Vec<u8>>)> {
    let (mut texts, mut numbers) = (Vec::new(), Vec::new());
    for start in (0..rows.len).step_by(Notation::SAMPLE) {
        (rows.each)(start..rows.len.min(start + Notation::SAMPLE), &mut |item| match item {
            Item::Missing => {}
            Item::Text(text) => texts.push(text.to_string()),
            Item::Cells(cells) => numbers.push(cells.to_vec()),
        })?;
        if texts.len() + numbers.len() >= Notation::SAMPLE {
            break;
        }
    }
    Ok((texts, numbers))
}

/// The commonest shape. A fault of the encoding, rather than of some rows, is an error.
fn shape_of_numbers(sample: &[Vec<u8>], layout: &Options) -> PyResult<Shape> {
    let fitting = |shape: &Shape| sample.iter().filter(|row| row.len() == shape.cells()).count();
    let shapes = sample.iter().map(|row| shape_of_cells(layout, row.len()));
    let shape = shapes.max_by_key(fitting).unwrap_or(Shape::CLASSIC);
    let shifted = Vec::from_iter(sample.iter().filter(|row| is_shifted(row, shape)));
    let faulty = match fitting(&shape) {
        0 => sample.first(),
        _ => shifted.first().copied().filter(|_| shifted.len() * 2 > sample.len()),
    };
    faulty.map_or(Ok(shape), |row| grid_of(row, shape).map(|_| shape).map_err(refusal))
}
