//! The data from which `lesson.js` draws each figure.

use ninefold_core::{Board, Candidates, Cell, Digit, Grid, Symbols};
use ninefold_logic::Step;
use serde::Serialize;

use crate::Geometry;
use crate::lessons::{Dance, Move, Replay, ReplayFrame, Task, figure};
use crate::walkthrough::drawing::{Drawing, Spot, State, Tone};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Widget {
    Example { geometry: Geometry, state: State, drawing: Box<Drawing>, digit: Option<u8> },
    Film { geometry: Geometry, frames: Vec<Still> },
    Dance { dance: Dance, linked: bool },
    Practice { task: Box<TaskData> },
}

/// A board, and a sentence about it.
#[derive(Default, Serialize)]
pub(super) struct Still {
    text: String,
    state: State,
    guesses: Vec<usize>,
    units: Vec<(usize, Tone)>,
    cells: Vec<(usize, Tone)>,
    marks: Vec<(Spot, Tone)>,
}

#[derive(Debug, Serialize)]
pub(super) struct TaskData {
    title: &'static str,
    question: &'static str,
    reminder: &'static str,
    hint: String,
    geometry: Geometry,
    state: State,
    instances: Vec<Drawing>,
    accepted: Vec<Vec<Vec<String>>>,
    refused: Vec<(&'static str, Vec<String>)>,
}

impl Widget {
    pub(super) fn example(puzzle: &Board, step: &Step) -> Widget {
        let mut state = State::new(puzzle, step.position());
        if step.technique().is_single() {
            // The lessons on singles teach how to find them without pencil marks.
            state.candidates.fill(0);
        }
        let digit = figure::only_digit(step).map(Digit::get);
        let geometry = Geometry::new(step.position().rules(), &Symbols::USUAL);
        Widget::Example { geometry, state, drawing: Box::new(Drawing::new(step)), digit }
    }

    pub(super) fn peers(puzzle: &Grid, cell: Cell) -> Widget {
        let board = &Board::from(puzzle);
        let still = Still {
            units: cell.units().map(|unit| (unit.index(), Tone::Primary)).into(),
            cells: vec![(cell.index(), Tone::Accent)],
            ..Still::new(figure::describe_peers(puzzle, cell), board, board, |c| c == cell)
        };
        Widget::Film {
            geometry: Geometry::new(board.rules(), &Symbols::USUAL),
            frames: vec![still],
        }
    }

    pub(super) fn search(Replay { puzzle, has_marks, frames }: &Replay) -> Widget {
        let still = |frame: &ReplayFrame| {
            let mut still = Still {
                guesses: frame.guesses.iter().map(|cell| cell.index()).collect(),
                cells: frame.cells.iter().map(|cell| (cell.index(), tone(frame.kind))).collect(),
                marks: frame.struck.iter().map(|&gone| (gone.into(), Tone::Bad)).collect(),
                ..Still::new(frame.text.clone(), puzzle, &frame.grid, |_| *has_marks)
            };
            for gone in &frame.removed {
                still.state.candidates[gone.cell.index()] &= !Candidates::from(gone.digit).bits();
            }
            still
        };
        let opening = format!("There are {} cells to fill.", puzzle.blanks().count());
        let start = Still::new(opening, puzzle, puzzle, |_| *has_marks);
        let frames = [start].into_iter().chain(frames.iter().map(still)).collect();
        Widget::Film { geometry: Geometry::new(puzzle.rules(), &Symbols::USUAL), frames }
    }
}

impl TaskData {
    pub(super) fn new(task: &Task) -> TaskData {
        TaskData {
            title: task.technique().title(),
            question: task.question(),
            reminder: task.reminder,
            hint: task.hint.clone(),
            geometry: Geometry::new(task.position().rules(), &Symbols::USUAL),
            state: State::new(&task.puzzle, task.position()),
            instances: task.instances.iter().map(Drawing::new).collect(),
            accepted: task.accepted.clone(),
            refused: task.refused.clone(),
        }
    }
}

fn tone(kind: Move) -> Tone {
    match kind {
        Move::Guess => Tone::Accent,
        Move::Forced => Tone::Primary,
        Move::DeadEnd => Tone::Bad,
        Move::Retreat => Tone::Secondary,
        Move::Solved => Tone::Good,
    }
}

impl Still {
    /// `grid`, with pencil marks in the cells that are `pencilled`.
    fn new(text: String, puzzle: &Board, grid: &Board, pencilled: impl Fn(Cell) -> bool) -> Still {
        let marks = |cell| if pencilled(cell) { grid.candidates(cell) } else { Candidates::NONE };
        let state = State {
            givens: puzzle.line(&Symbols::USUAL, '.'),
            values: grid.line(&Symbols::USUAL, '.'),
            candidates: grid.rules().cells().map(|cell| marks(cell).bits()).collect(),
        };
        Still { text, state, ..Still::default() }
    }
}
