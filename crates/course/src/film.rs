//! A puzzle over a few moves, such as those of a short search by a real solver.

use ninefold_core::search::{Event, Need, Reason};
use ninefold_core::{Board, Candidates, Cell, Symbols};
use ninefold_logic::{Candidate, Cells, Position, Technique};
use ninefold_operations::Strategy;
use ninefold_operations::trace::{Inference, Trace};
use ninefold_render::picture::{self, Picture, Tone};
use ninefold_render::steps::words::{and, joined};
use ninefold_render::terminal::{INDENT, Pen, View, wrap};
use ninefold_render::{geometry, trace};
use serde_json::{Value, json};

use crate::figure::key;
use crate::positions;

/// After this many singles in a row, the rest are told in one still.
const SINGLES_TOLD: usize = 3;

pub(crate) struct Film {
    pub(crate) puzzle: Board,
    /// Whether the solver keeps pencil marks.
    has_marks: bool,
    /// The cell whose peers it shows, if that is all.
    pub(crate) about: Option<Cell>,
    /// The start, and then each move.
    pub(crate) stills: Vec<Still>,
}

/// The grid after a move.
pub(crate) struct Still {
    /// The move, in a sentence.
    pub(crate) text: String,
    pub(crate) grid: Board,
    pub(crate) marks: Vec<Candidates>,
    /// The cells whose digits are guesses.
    pub(crate) guesses: Vec<Cell>,
    pub(crate) picture: Picture,
}

impl Still {
    pub(crate) fn is_dead_end(&self) -> bool {
        self.picture.cells.values().any(|&tone| tone == Tone::Bad)
    }
}

impl Film {
    /// The start of `puzzle`.
    pub(crate) fn new(puzzle: Board, has_marks: bool) -> Film {
        let mut film = Film { puzzle: puzzle.clone(), has_marks, about: None, stills: Vec::new() };
        film.shoot(format!("There are {} cells to fill.", puzzle.blanks().count()), &puzzle, &[]);
        film
    }

    /// Adds a still of `grid`, with nothing drawn on it yet.
    pub(crate) fn shoot(&mut self, text: String, grid: &Board, guesses: &[Cell]) -> &mut Still {
        let marks = |cell| if self.has_marks { grid.candidates(cell) } else { Candidates::NONE };
        let (marks, picture) = (grid.rules().cells().map(marks).collect(), Picture::default());
        let (grid, guesses) = (grid.clone(), guesses.to_vec());
        self.stills.push(Still { text, grid, marks, guesses, picture });
        self.stills.last_mut().expect("one has just been added")
    }

    /// One still, of what `cell` sees.
    pub(crate) fn peers(cell: Cell) -> Film {
        let puzzle = positions::nth(Technique::HiddenSingle, 0).puzzle;
        let (units, digits) = (puzzle.rules().units_of(cell), puzzle.candidates(cell));
        let mut film = Film { about: Some(cell), ..Film::new(puzzle.clone(), false) };
        let Still { text, marks, picture, .. } = &mut film.stills[0];
        let (names, left) = (and(units), and(digits));
        *text = format!(
            "The cell {cell} sees the other cells of {names}. Their digits leave it the candidates {left}."
        );
        marks[cell.index()] = digits;
        picture.outline(units, Tone::Primary);
        picture.shade([cell], Tone::Accent);
        film
    }

    /// The search of `puzzle` by `strategy` as far as its first solution, in the words of its trace.
    pub(crate) fn search(strategy: Strategy, puzzle: Board) -> Option<Film> {
        let trace = Trace::new(strategy, &puzzle).ok()?;
        let ((_, inference), mut events) = (trace.method, trace::sentences(&trace));
        let tells_strikes = inference == Inference::ForwardChecking;
        events.retain(|(event, _)| tells_strikes || !matches!(event, Event::Eliminate { .. }));
        let mut film = Film::new(puzzle.clone(), inference != Inference::None);
        let (mut grid, mut guesses, mut lead) = (puzzle, Vec::new(), String::new());
        for run in events.chunk_by(|a, b| go_together(a.0, b.0)) {
            let told = if is_single(run[0].0) { run.len().min(SINGLES_TOLD) } else { 0 };
            for part in run[..told].chunks(1).chain([&run[told..]]).filter(|it| !it.is_empty()) {
                let cells =
                    Vec::from_iter(part.iter().flat_map(|it| play(it.0, &mut grid, &mut guesses)));
                let (text, tone) = match &part[0] {
                    (Event::Choose { .. }, text) => {
                        lead = format!("{text} ");
                        continue;
                    }
                    &(Event::Eliminate { digit, .. }, _) => {
                        let still = film.stills.last_mut()?;
                        still.text += &format!(" Strike {digit} from {}.", and(&cells));
                        let struck = cells.iter().map(|&it| (Candidate::new(it, digit), Tone::Bad));
                        still.picture.marks.extend(struck);
                        continue;
                    }
                    (Event::Undo { .. }, _) => {
                        (format!("Go back: erase {}.", joined(&cells, ", ")), Tone::Secondary)
                    }
                    (Event::DeadEnd(_), text) => (text.clone(), Tone::Bad),
                    (Event::Place { reason: Reason::Guess, .. }, text) => {
                        (text.clone(), Tone::Accent)
                    }
                    (_, text) if part.len() == 1 => (text.clone(), Tone::Primary),
                    _ => (format!("And so on: {} more singles follow.", part.len()), Tone::Primary),
                };
                let still = film.shoot(std::mem::take(&mut lead) + &text, &grid, &guesses);
                still.picture.shade(cells, tone);
            }
        }
        Some(film)
    }

    /// The puzzle, and a line for each move.
    pub(crate) fn text(&self, pen: Pen) -> String {
        let position = Position::assume_unique(&self.puzzle);
        let blanks = Cells::from_iter(self.puzzle.blanks());
        let view = if self.has_marks { View::Marks } else { View::Digits };
        let starred = |cells, what: &str| {
            pen.grid(&position, view, cells, &Picture::default()) + &key(what, pen)
        };
        let mut text = match self.about {
            Some(cell) => {
                starred(position.peers(cell), &format!("* is a peer. {}", self.stills[0].text))
            }
            // A lone mark looks like a clue, so if there is one, blanks get a sign.
            None if self.has_marks && blanks.iter().any(|it| position.candidates(it).len() < 2) => {
                starred(blanks, "* is an empty cell, with its candidates.")
            }
            None => pen.plain_grid(&position, view),
        };
        text += if self.stills.len() > 1 { "\n" } else { "" };
        for (before, still) in self.stills.iter().zip(&self.stills[1..]) {
            // A guess stands level with what came before it, and its consequences are indented.
            let indent = INDENT.repeat(1 + before.guesses.len().min(still.guesses.len()));
            text += &wrap(&still.text, &indent, &format!("{indent}  "));
        }
        text
    }

    /// The stills, as `lesson.js` takes them.
    pub(crate) fn widget(&self) -> Value {
        let frames = self.stills.iter().map(|Still { text, grid, marks, guesses, picture }| {
            let mut frame = json!(picture);
            frame["text"] = json!(text);
            frame["state"] = picture::state(&self.puzzle, grid, marks, &Symbols::USUAL);
            frame["guesses"] = guesses.iter().map(|cell| cell.index()).collect();
            frame
        });
        let geometry = geometry(self.puzzle.rules(), &Symbols::USUAL);
        json!({ "kind": "film", "geometry": geometry, "frames": Value::from_iter(frames) })
    }
}

fn is_single(event: Event) -> bool {
    matches!(event, Event::Place { reason: Reason::NakedSingle | Reason::HiddenSingle(_), .. })
}

fn go_together(a: Event, b: Event) -> bool {
    use Event::{Eliminate, Undo};
    (is_single(a) && is_single(b))
        || matches!((a, b), (Undo { .. }, Undo { .. }) | (Eliminate { .. }, Eliminate { .. }))
}

/// Makes the move of `event`, and returns the cells that it is about.
fn play(event: Event, grid: &mut Board, guesses: &mut Vec<Cell>) -> Vec<Cell> {
    match event {
        Event::Place { cell, digit, reason } => {
            grid.set(cell, digit);
            guesses.extend((reason == Reason::Guess).then_some(cell));
            vec![cell]
        }
        Event::Undo { cell, .. } => {
            grid.clear(cell);
            guesses.retain(|&guess| guess != cell);
            vec![cell]
        }
        Event::Eliminate { cell, .. } | Event::DeadEnd(Need::Cell(cell)) => vec![cell],
        Event::DeadEnd(Need::Unit(unit, _)) => grid.rules().cells_of(unit).to_vec(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use crate::Topic;
    use crate::figure::Part;

    #[test]
    fn the_tiny_examples_take_one_wrong_turn_and_end_in_the_solution() {
        for name in ["backtracking", "propagation", "forward-checking"] {
            let mut figures = name.parse::<Topic>().unwrap().lesson.figures();
            let Some(Part::Film(film)) = figures.next() else {
                panic!("{name} does not start with a search");
            };
            assert_eq!(film.stills.iter().filter(|still| still.is_dead_end()).count(), 1);
            assert!(film.puzzle.is_solved_by(&film.stills.last().unwrap().grid));
        }
    }
}
