//! The data from which `lesson.js` draws each figure.

use ninefold_core::{Candidates, Cell, Digit, Grid};
use ninefold_logic::Step;
use serde::Serialize;

use crate::lessons::dance::Dance;
use crate::lessons::replay::{self, Replay};
use crate::lessons::{Exercise, Topic, figure};
use crate::walkthrough::drawing::{Drawing, State, Tone};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Widget {
    Example { state: State, drawing: Box<Drawing>, digit: Option<u8> },
    Film { frames: Vec<Still> },
    Dance { dance: Dance, linked: bool },
    Practice { tasks: Vec<Task> },
}

/// A board, and a sentence about it.
#[derive(Serialize)]
pub(super) struct Still {
    text: String,
    state: State,
    guesses: Vec<usize>,
    units: Vec<(usize, Tone)>,
    cells: Vec<(usize, Tone)>,
}

#[derive(Serialize)]
pub(super) struct Task {
    title: &'static str,
    question: &'static str,
    reminder: &'static str,
    hint: String,
    state: State,
    solution: String,
    instances: Vec<Drawing>,
}

impl Widget {
    pub(super) fn example(puzzle: &Grid, step: &Step) -> Widget {
        let mut state = State::new(puzzle, step.position());
        if step.technique().is_single() {
            // The lessons on singles teach how to find them without pencil marks.
            state.candidates.fill(0);
        }
        let digit = figure::only_digit(step).map(Digit::get);
        Widget::Example { state, drawing: Box::new(Drawing::new(step)), digit }
    }

    pub(super) fn peers(puzzle: &Grid, cell: Cell) -> Widget {
        let still = Still {
            units: cell.units().map(|unit| (unit.index(), Tone::Primary)).into(),
            cells: vec![(cell.index(), Tone::Accent)],
            ..Still::new(figure::describe_peers(puzzle, cell), puzzle, puzzle, |c| c == cell)
        };
        Widget::Film { frames: vec![still] }
    }

    pub(super) fn search(Replay { puzzle, has_marks, frames }: &Replay) -> Widget {
        let still = |frame: &replay::Frame| Still {
            guesses: frame.guesses.iter().map(|cell| cell.index()).collect(),
            cells: frame.cells.iter().map(|cell| (cell.index(), frame.tone)).collect(),
            ..Still::new(frame.text.clone(), puzzle, &frame.grid, |_| *has_marks)
        };
        let opening = format!("There are {} cells to fill.", 81 - puzzle.clue_count());
        let start = Still::new(opening, puzzle, puzzle, |_| *has_marks);
        Widget::Film { frames: [start].into_iter().chain(frames.iter().map(still)).collect() }
    }

    pub(super) fn practice(exercises: &[Exercise]) -> Widget {
        let task = |exercise: &Exercise| Task {
            title: exercise.technique().title(),
            question: exercise.task(),
            reminder: Topic::from(exercise.technique()).lesson().summary(),
            hint: exercise.hint(),
            state: State::new(&exercise.puzzle, exercise.position()),
            solution: exercise.solution.grid().to_string(),
            instances: exercise.instances().iter().map(Drawing::new).collect(),
        };
        Widget::Practice { tasks: exercises.iter().map(task).collect() }
    }
}

impl Still {
    /// `grid`, with pencil marks in the cells that are `pencilled`.
    fn new(text: String, puzzle: &Grid, grid: &Grid, pencilled: impl Fn(Cell) -> bool) -> Still {
        let marks = |cell| if pencilled(cell) { grid.candidates(cell) } else { Candidates::NONE };
        let state = State {
            givens: puzzle.to_string(),
            values: grid.to_string(),
            candidates: Cell::ALL.map(|cell| marks(cell).bits()).into(),
        };
        Still { text, state, guesses: Vec::new(), units: Vec::new(), cells: Vec::new() }
    }
}
