//! From rows to the puzzles and answers that operations take.

use std::collections::HashMap;
use std::ops::Range;

use ninefold::{AnyGrid, Puzzles};
use ninefold::{Board, Grid, Runner, Shape};
use ninefold_formats::Strings;
use ninefold_operations::{Answer, Input, Unsupported, Workspace};
use pyo3::prelude::*;

use crate::arguments::{failure, refusal};
use crate::item::{MISSING, answer_of, grid_of, is_shifted, ruled};
use crate::layout::{Layout, finding};
use crate::rows::{Row, Rows};

/// Rows whose usual size and symbols are known.
pub(crate) struct Collection<'a> {
    puzzles: &'a dyn Rows,
    answers: Option<&'a dyn Rows>,
    /// The grids that the answers are marked against, one for each.
    pub(crate) references: Option<&'a dyn Rows>,
    is_marking: bool,
    strings: Strings,
    pub(crate) blank: char,
    is_classic: bool,
    /// Whether the caller has named the size, so that no row may have another.
    has_shape: bool,
    rules: Vec<ninefold::Rule>,
}

/// Some rows, read. Their puzzles are all classic grids, or all boards of one shape.
pub(crate) struct Piece {
    pub(crate) strings: Strings,
    /// By the place of its puzzle, the text of each puzzle and answer that is more than its cells.
    pub(crate) texts: [HashMap<usize, String>; 2],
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
            options.shape = Some(shape_of_numbers(&numbers, layout)?);
        }
        let strings = Strings::settle(&texts, &options).map_err(refusal)?;
        let first = texts.iter().find_map(|text| Some((text.as_str(), strings.read(text).ok()?)));
        let blank = layout.blank_like(first.as_ref().map_or("", |first| first.0));
        let is_board = !layout.options.rules.is_empty()
            || first.is_some_and(|first| first.1.grid().classic().is_none());
        let (is_classic, has_shape) =
            (strings.shape() == Shape::CLASSIC && !is_board, layout.shape.is_some());
        let is_marking = layout.options.is_marking;
        Ok(Collection {
            puzzles,
            answers,
            references: None,
            is_marking,
            strings,
            blank,
            is_classic,
            has_shape,
            rules: layout.options.rules.clone(),
        })
    }

    /// A piece with no rows.
    pub(crate) fn empty(&self) -> Piece {
        Piece::new(self.strings, 0)
    }

    /// Does `work` on piece after piece, and hands the results to `take` in order.
    pub(crate) fn each<T: Send>(
        &self,
        runner: &Runner<'_>,
        is_quick: bool,
        work: impl Fn(Piece, &mut Workspace) -> Result<T, Unsupported> + Sync,
        mut take: impl FnMut(PyResult<T>) + Send,
    ) -> PyResult<()> {
        let work = |rows, workspace: &mut Workspace| match self.pieces(rows) {
            Ok(pieces) => pieces.into_iter().map(|piece| work(piece, workspace).map(Ok)).collect(),
            Err(error) => Ok(vec![Err(error)]),
        };
        let take = |done: Vec<_>| done.into_iter().for_each(&mut take);
        runner.batches(self.puzzles.len(), is_quick && self.is_classic, work, take).map_err(failure)
    }

    /// Every puzzle at once, for the jobs that compare them.
    pub(crate) fn whole(&self, runner: &Runner<'_>) -> PyResult<Piece> {
        let (mut whole, mut failed) = (self.empty(), Ok(()));
        let join = |piece: PyResult<Piece>| match piece {
            Ok(piece) => {
                whole.grids.extend(piece.grids);
                if !(whole.boards.is_empty() && piece.boards.is_empty()) {
                    whole.boards.extend(whole.grids.drain(..).map(|grid| Board::from(&grid)));
                }
                whole.boards.extend(piece.boards);
                whole.faults.extend(piece.faults);
                whole.rows.end = piece.rows.end;
            }
            Err(error) => failed = Err(error),
        };
        self.each(runner, true, |piece, _| Ok(piece), join)?;
        failed.map(|()| whole)
    }

    /// The `rows`, cut wherever their puzzles change in kind.
    fn pieces(&self, rows: Range<usize>) -> PyResult<Vec<Piece>> {
        let (mut pieces, mut piece) = (Vec::new(), Piece::new(self.strings, rows.start));
        piece.grids.reserve(if self.is_classic { rows.len() } else { 0 });
        self.puzzles.each(rows, &mut |row| {
            let (index, usual) = (piece.rows.end, self.strings.symbols());
            let puzzle = match row {
                Row::Missing => Err(MISSING.to_owned()),
                Row::Text(text) => match self.strings.read(text) {
                    Ok(parsed) => Ok((parsed.symbols(), parsed.into_grid())),
                    Err(fault) => Err(finding(&fault)),
                },
                Row::Cells(cells) => {
                    self.grid_of(cells).and_then(|grid| Ok((usual, ruled(grid, &self.rules)?)))
                }
            };
            match puzzle {
                Ok((symbols, puzzle)) => {
                    let (shape, is_board) =
                        (puzzle.as_ref().shape(), matches!(puzzle, AnyGrid::Board(_)));
                    let is_apart =
                        if is_board { !piece.grids.is_empty() } else { !piece.boards.is_empty() };
                    if is_apart
                        || shape != piece.strings.shape()
                        || (is_board && symbols != piece.strings.symbols())
                    {
                        let next = Piece::new(self.strings.like(shape, symbols), index);
                        pieces.push(std::mem::replace(&mut piece, next));
                    }
                    if let Row::Text(text) = row
                        && !is_bare(text)
                    {
                        piece.texts[0].insert(piece.puzzles().len(), text.to_owned());
                    }
                    match puzzle {
                        AnyGrid::Classic(grid) => piece.grids.push(grid),
                        AnyGrid::Board(board) => piece.boards.push(board),
                    }
                }
                Err(cause) => piece.faults.push((index, cause)),
            }
            piece.rows.end = index + 1;
        })?;
        pieces.push(piece);
        for (piece, answers) in pieces.iter_mut().zip(self.answers.into_iter().cycle()) {
            (piece.answers, piece.texts[1]) =
                Collection::answers_to(piece, answers, self.is_marking)?;
            if let Some(references) = self.references {
                let references = Collection::answers_to(piece, references, false)?.0;
                let pairs = std::mem::take(&mut piece.answers).into_iter().zip(references);
                piece.answers =
                    pairs.map(|(answer, reference)| answer.against(reference)).collect();
            }
        }
        Ok(pieces)
    }

    /// The start of a larger grid may be as long as a smaller one, but would hardly obey its rules.
    #[inline]
    fn grid_of(&self, cells: &[u8]) -> Result<AnyGrid, String> {
        grid_of(cells, self.strings.shape()).or_else(|cause| {
            let own = Shape::of_cells(cells.len()).filter(|_| !self.has_shape);
            let grid = own.and_then(|shape| grid_of(cells, shape).ok());
            grid.filter(|grid| grid.as_ref().to_board().validate().is_ok()).ok_or(cause)
        })
    }

    fn answers_to(
        piece: &Piece,
        rows: &dyn Rows,
        is_marking: bool,
    ) -> PyResult<(Vec<Answer>, HashMap<usize, String>)> {
        let (mut places, mut answers) = (piece.places(), Vec::with_capacity(piece.rows.len()));
        let mut texts = HashMap::new();
        let strings = if is_marking { piece.strings } else { piece.strings.unmarked() };
        rows.each(piece.rows.clone(), &mut |row| {
            if let Some(Ok(place)) = places.next() {
                let puzzle = piece.puzzles().at(place);
                answers.push(match row {
                    Row::Missing => Answer::Missing,
                    Row::Text(text) => {
                        texts.extend(
                            (!is_marking && !is_bare(text)).then(|| (place, text.to_owned())),
                        );
                        strings.answer(text, puzzle).into()
                    }
                    Row::Cells(cells) => answer_of(cells, puzzle, is_marking),
                });
            }
        })?;
        Ok((answers, texts))
    }
}

/// Whether `text` is a classic grid's cells and nothing else.
pub(crate) fn is_bare(text: &str) -> bool {
    text.len() == 81
        && text.bytes().fold(true, |all, it| all & (it.is_ascii_digit() | (it == b'.')))
}

impl Piece {
    fn new(strings: Strings, row: usize) -> Piece {
        let (texts, grids, boards, answers, faults) = Default::default();
        Piece { strings, texts, grids, boards, answers, faults, rows: row..row }
    }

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
