//! A human solve as a page, with each step drawn on the board.
//!
//! ```
//! use ninefold_logic::Position;
//! use ninefold_render::walkthrough::{self, Walkthrough};
//!
//! let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let start = Position::new(&puzzle.parse()?)?;
//! let steps: Vec<_> = start.explain().collect();
//! let page = walkthrough::html(&[Walkthrough::new("Monday's puzzle", &start, &steps)]);
//! assert!(page.contains("so r1c6 is 8."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod drawing;
mod proof;

use ninefold_core::{Board, Candidates, Shape, Symbols};
use ninefold_logic::{Position, Step};
use serde::Serialize;

use self::drawing::{Drawing, State};
use crate::Geometry;
use crate::page::Page;

/// The steps of one puzzle, ready for [`html`].
#[derive(Clone, Debug, Serialize)]
pub struct Walkthrough {
    name: String,
    /// The start, as a line that `ninefold` reads.
    puzzle: String,
    /// The flags that it takes to read that line, each after a space.
    flags: String,
    geometry: Geometry,
    steps: Vec<Frame>,
    end: State,
}

/// A step, and the position in which it is taken.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    state: State,
    drawing: Drawing,
}

impl Frame {
    /// `givens` are the digits to draw as clues.
    pub fn new(givens: &Board, step: &Step) -> Frame {
        Frame { state: State::new(givens, step.position()), drawing: Drawing::new(step) }
    }
}

impl Walkthrough {
    /// The `steps` that lead on from `start`. `name` is plain text, such as a file and a line.
    pub fn new(name: &str, start: &Position, steps: &[Step]) -> Walkthrough {
        let givens = &start.board();
        let mut end = start.clone();
        steps.iter().for_each(|step| end.apply(step));
        let end = State::new(givens, &end);
        let steps = steps.iter().map(|step| Frame::new(givens, step)).collect();
        let geometry = Geometry::new(start.rules(), start.symbols());
        Walkthrough {
            name: name.to_owned(),
            puzzle: line(start),
            flags: flags(start),
            geometry,
            steps,
            end,
        }
    }
}

/// A character for each cell, or for each pencil mark if those say more than the digits do.
fn line(position: &Position) -> String {
    let board = position.board();
    let allowed = |cell| board.get(cell).map_or(position.candidates(cell), Candidates::from);
    let has_lost_marks = board.blanks().any(|cell| allowed(cell) != board.candidates(cell));
    let marked = board.with_marks(&Vec::from_iter(position.rules().cells().map(allowed)));
    marked.ok().filter(|_| has_lost_marks).unwrap_or(board).line(position.symbols(), '.')
}

fn flags(position: &Position) -> String {
    let (shape, digits) = (position.rules().shape(), position.rules().digits());
    let spelled = |symbols: &Symbols| String::from_iter(digits.iter().map(|it| symbols.of(it)));
    let mut flags = String::new();
    if Shape::of_size(shape.size()) != Ok(shape) {
        flags += &format!(" --box {}x{}", shape.box_rows(), shape.box_columns());
    }
    if spelled(position.symbols()) != spelled(&Symbols::USUAL) {
        flags += &format!(" --symbols {}", spelled(position.symbols()));
    }
    flags
}

/// One file that works offline. With several puzzles, it has a menu of them.
pub fn html(walkthroughs: &[Walkthrough]) -> String {
    let page = Page::new("Step by step");
    if walkthroughs.is_empty() {
        return page.render("<p>There is no puzzle to explain.</p>");
    }
    page.data(&walkthroughs).start("#pages/walkthrough-page.js").render(
        "<noscript>This page needs JavaScript. \
         <code>ninefold explain</code> gives the same steps as text.</noscript>",
    )
}
