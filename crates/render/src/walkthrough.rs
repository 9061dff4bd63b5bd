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

use ninefold_core::{Board, Candidates};
use ninefold_logic::{Position, Step};
use serde::Serialize;

use self::drawing::{Drawing, State};
use crate::page::Page;
use crate::{Arguments, Geometry};

/// The steps of one puzzle, ready for [`html`].
#[derive(Clone, Debug, Serialize)]
pub struct Walkthrough {
    name: String,
    /// The start.
    #[serde(flatten)]
    arguments: Arguments,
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
            arguments: Arguments::new(&marked(start), start.symbols()),
            geometry,
            steps,
            end,
        }
    }
}

/// The digits, and the pencil marks if those say more.
fn marked(position: &Position) -> Board {
    let board = position.board();
    let allowed = |cell| board.get(cell).map_or(position.candidates(cell), Candidates::from);
    let has_lost_marks = board.blanks().any(|cell| allowed(cell) != board.candidates(cell));
    let marked = board.with_marks(&Vec::from_iter(position.rules().cells().map(allowed)));
    marked.ok().filter(|_| has_lost_marks).unwrap_or(board)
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
