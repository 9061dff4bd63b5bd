//! The figures of a lesson, as an engine has worked them out.

use ninefold_core::{Board, Cell, Digit, Grid};
use ninefold_logic::{Candidate, Step, Technique};
use serde::Serialize;

use crate::steps::words::and;

/// What a lesson shows between its paragraphs.
#[derive(Clone, Debug)]
pub enum Figure {
    /// A step on the way to solving a puzzle.
    Example(Board, Box<Step>),
    /// A puzzle, with the units of one cell picked out.
    Peers(Grid, Cell),
    /// A short search, move by move.
    Search(Replay),
    /// Algorithm X on a small table.
    Matrix(Dance),
    /// The same search, with the links of the table.
    Links(Dance),
    /// Markdown with computed numbers.
    Table(String),
}

/// A short search, told in a few frames.
#[derive(Clone, Debug)]
pub struct Replay {
    /// Where it starts.
    pub puzzle: Board,
    /// Whether the solver keeps pencil marks.
    pub has_marks: bool,
    /// Its moves.
    pub frames: Vec<ReplayFrame>,
}

/// The grid after a move.
#[derive(Clone, Debug)]
pub struct ReplayFrame {
    /// The move, in a sentence.
    pub text: String,
    /// The digits so far.
    pub grid: Board,
    /// The cells whose digits are guesses.
    pub guesses: Vec<Cell>,
    /// The cells that the move is about.
    pub cells: Vec<Cell>,
    /// The candidates that the move strikes out.
    pub struck: Vec<Candidate>,
    /// The candidates that have gone by now, though the grid allows them.
    pub removed: Vec<Candidate>,
    /// What kind of move it is.
    pub kind: Move,
}

impl ReplayFrame {
    /// `grid` with nothing marked on it.
    pub fn new(text: String, grid: Board, kind: Move) -> ReplayFrame {
        let (guesses, cells) = (Vec::new(), Vec::new());
        ReplayFrame { text, grid, guesses, cells, struck: Vec::new(), removed: Vec::new(), kind }
    }
}

/// What a [`ReplayFrame`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One of several digits is tried.
    Guess,
    /// Something follows from the grid.
    Forced,
    /// The search cannot go on.
    DeadEnd,
    /// Digits are erased.
    Retreat,
    /// The work is done.
    Solved,
}

/// Algorithm X on a small exact cover problem.
#[derive(Clone, Debug, Serialize)]
pub struct Dance {
    /// The names of the items.
    pub items: &'static [char],
    /// The items that each option covers.
    pub options: &'static [&'static [usize]],
    /// The start, and then each move.
    pub frames: Vec<DanceFrame>,
}

/// The table after a move of Algorithm X.
#[derive(Clone, Debug, Serialize)]
pub struct DanceFrame {
    /// The move, in a word or two.
    pub label: String,
    /// The move, in a sentence.
    pub text: String,
    /// The item that the move is about.
    pub focus: Option<usize>,
    /// The options that are selected.
    pub selected: Vec<usize>,
    /// Whether they are a solution.
    pub solved: bool,
    /// What is linked to what.
    #[serde(flatten)]
    pub table: Links,
}

/// The links of a table at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Links {
    /// The items that are covered, oldest first.
    pub covered: Vec<usize>,
    /// For each item, the options that are linked into its column.
    pub columns: Vec<Vec<usize>>,
    /// The entries that have left their columns.
    pub unhooked: Vec<Unhooked>,
}

/// An entry that has left its column, and still points at its neighbours there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Unhooked {
    /// Its column.
    pub item: usize,
    /// Its row.
    pub option: usize,
    /// The option above it, or none for the header.
    pub up: Option<usize>,
    /// The option below it, or none for the header.
    pub down: Option<usize>,
}

/// The digit of a step that is about one digit only, and is clearest with the others out of sight.
pub(super) fn only_digit(step: &Step) -> Option<Digit> {
    let marks = step.figure().marks;
    let digit = marks.keys().next()?.digit;
    let needs_all = matches!(step.technique(), Technique::Bug | Technique::Contradiction);
    let alone = marks.keys().all(|mark| mark.digit == digit);
    (alone && !needs_all && !step.technique().is_single()).then_some(digit)
}

/// What [`Figure::Peers`] shows, in words.
pub(super) fn describe_peers(puzzle: &Grid, cell: Cell) -> String {
    let [row, column, square] = cell.units();
    let outcome = match puzzle.get(cell) {
        Some(digit) => format!("It holds {digit}, so none of them can."),
        None => format!("Their digits leave it the candidates {}.", and(puzzle.candidates(cell))),
    };
    format!("The cell {cell} sees the other cells of {row}, {column} and {square}. {outcome}")
}
