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

use ninefold_core::{Board, Candidates};
use ninefold_logic::{Position, Step};
use serde::Serialize;
use serde_json::{Value, json};

use crate::page::Page;
use crate::steps::Account;
use crate::{arguments, geometry, picture};

/// The steps of one puzzle, ready for [`html`].
#[derive(Clone, Debug, Serialize)]
pub struct Walkthrough(Value);

impl Walkthrough {
    /// The `steps` that lead on from `start`. `name` is plain text, such as a file and a line.
    pub fn new(name: &str, start: &Position, steps: &[Step]) -> Walkthrough {
        let (givens, end) = (&start.board(), steps.last().map(Step::after));
        let mut data = arguments(&marked(start), start.symbols());
        data["name"] = name.into();
        data["geometry"] = geometry(start.rules(), start.symbols());
        data["steps"] = steps.iter().map(|step| frame(givens, &Account::new(step))).collect();
        data["end"] = state(givens, end.as_ref().unwrap_or(start));
        Walkthrough(data)
    }
}

/// A step, and the position in which it is taken. `givens` are the digits to draw as clues.
pub fn frame(givens: &Board, account: &Account) -> Value {
    json!({ "state": state(givens, account.step.position()), "drawing": account.drawing() })
}

/// The digits and pencil marks of `position`, as `drawing.js` takes them.
pub fn state(givens: &Board, position: &Position) -> Value {
    picture::state(givens, &position.board(), &position.marks(), position.symbols())
}

/// The digits, and the pencil marks if those say more.
pub fn marked(position: &Position) -> Board {
    let board = position.board();
    let allowed = |cell| board.get(cell).map_or(position.candidates(cell), Candidates::from);
    let has_lost_marks = board.blanks().any(|cell| allowed(cell) != board.candidates(cell));
    let marked = board.with_marks(&Vec::from_iter(position.rules().cells().map(allowed)));
    marked.ok().filter(|_| has_lost_marks).unwrap_or(board)
}

/// One file that works offline. With several puzzles, it has a menu of them.
pub fn html(walkthroughs: &[Walkthrough]) -> String {
    let title = "Step by step";
    if walkthroughs.is_empty() {
        return Page { title, ..Page::default() }.render("<p>There is no puzzle to explain.</p>");
    }
    Page::running(title, "#pages/walkthrough-page.js", &walkthroughs).render(
        "<noscript>This page needs JavaScript. \
         <code>ninefold explain</code> gives the same steps as text.</noscript>",
    )
}
