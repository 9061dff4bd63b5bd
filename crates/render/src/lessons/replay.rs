//! A short search by a real solver, told in a few frames.

use std::ops::ControlFlow;

use ninefold_backtrack::Backtrack;
use ninefold_core::search::{self, Constraint, Event, Reason};
use ninefold_core::{Cell, Digit, Grid, Limits};
use ninefold_propagate::Propagate;

use crate::walkthrough::drawing::Tone;

/// After this many singles in a row, the rest are told in one frame.
const SINGLES_TOLD: usize = 3;

pub(super) struct Replay {
    pub(super) puzzle: Grid,
    /// Whether the solver keeps pencil marks.
    pub(super) has_marks: bool,
    pub(super) frames: Vec<Frame>,
}

/// The grid after a move.
pub(super) struct Frame {
    pub(super) text: String,
    pub(super) grid: Grid,
    /// The cells whose digits are guesses.
    pub(super) guesses: Vec<Cell>,
    /// The cells that the move is about.
    pub(super) cells: Vec<Cell>,
    pub(super) tone: Tone,
}

impl Replay {
    /// The search of `backtrack` or `propagate`, as far as its first solution.
    pub(super) fn record(strategy: &str, puzzle: Grid) -> Option<Replay> {
        let mut events = Vec::new();
        let mut listen = |event| {
            if !matches!(event, Event::Choose { .. } | Event::Eliminate { .. }) {
                events.push(event);
            }
            ControlFlow::Continue(())
        };
        let report = match strategy {
            "backtrack" => search::run(&mut Backtrack::new(), &puzzle, Limits::FIRST, &mut listen),
            "propagate" => search::run(&mut Propagate::new(), &puzzle, Limits::FIRST, &mut listen),
            _ => return None,
        };
        let mut teller = Teller { grid: puzzle, guesses: Vec::new(), frames: Vec::new() };
        let alike = |a: &Event, b: &Event| {
            is_single(a) && is_single(b)
                || matches!((a, b), (Event::Undo { .. }, Event::Undo { .. }))
        };
        events.chunk_by(alike).for_each(|run| teller.tell(run));
        let blanks = 81 - puzzle.clue_count();
        let end = format!("Solved: {blanks} cells, in {} nodes.", report.nodes());
        teller.frame(end, Vec::new(), Tone::Good);
        Some(Replay { puzzle, has_marks: strategy == "propagate", frames: teller.frames })
    }
}

fn is_single(event: &Event) -> bool {
    matches!(event, Event::Place { reason: Reason::NakedSingle, .. })
}

struct Teller {
    grid: Grid,
    guesses: Vec<Cell>,
    frames: Vec<Frame>,
}

impl Teller {
    /// Tells one event, or a run of singles or of undoing.
    fn tell(&mut self, run: &[Event]) {
        match run[0] {
            Event::Undo { .. } => {
                let cells = self.play(run);
                let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
                self.frame(format!("Go back: erase {}.", names.join(", ")), cells, Tone::Secondary);
            }
            Event::DeadEnd(Constraint::Cell(cell)) => {
                self.frame(format!("No digit fits {cell}. A dead end."), vec![cell], Tone::Bad);
            }
            _ => {
                let (told, rest) = run.split_at(run.len().min(SINGLES_TOLD));
                for &event in told {
                    if let Event::Place { cell, digit, reason } = event {
                        self.place(cell, digit, reason);
                    }
                }
                if !rest.is_empty() {
                    let cells = self.play(rest);
                    let text = format!("And so on: {} more singles follow.", rest.len());
                    self.frame(text, cells, Tone::Primary);
                }
            }
        }
    }

    fn place(&mut self, cell: Cell, digit: Digit, reason: Reason) {
        let digits: Vec<String> =
            self.grid.candidates(cell).iter().map(|d| d.to_string()).collect();
        let text = match reason {
            Reason::Guess => format!("{cell} could be {}. Try {digit}.", digits.join(" or ")),
            Reason::NakedSingle => format!("That leaves {cell} only {digit}."),
            _ => format!("Only {digit} fits {cell}. Write it."),
        };
        self.grid.set(cell, digit);
        let is_guess = reason == Reason::Guess;
        self.guesses.extend(is_guess.then_some(cell));
        self.frame(text, vec![cell], if is_guess { Tone::Accent } else { Tone::Primary });
    }

    /// Applies `events` without a word, and returns the cells that changed.
    fn play(&mut self, events: &[Event]) -> Vec<Cell> {
        let apply = |event: &Event| match *event {
            Event::Place { cell, digit, .. } => {
                self.grid.set(cell, digit);
                Some(cell)
            }
            Event::Undo { cell, .. } => {
                self.grid.clear(cell);
                self.guesses.retain(|&guess| guess != cell);
                Some(cell)
            }
            _ => None,
        };
        events.iter().filter_map(apply).collect()
    }

    fn frame(&mut self, text: String, cells: Vec<Cell>, tone: Tone) {
        let (grid, guesses) = (self.grid, self.guesses.clone());
        self.frames.push(Frame { text, grid, guesses, cells, tone });
    }
}

#[cfg(test)]
mod tests {
    use super::super::Topic;
    use super::super::course::Part;
    use super::super::figure::Figure;
    use super::*;

    #[test]
    fn the_tiny_examples_take_one_wrong_turn_and_end_in_the_solution() {
        for name in ["backtracking", "propagation"] {
            let parts = name.parse::<Topic>().unwrap().lesson().parts();
            let Part::Figure { figure: Figure::Search(replay), .. } = &parts[1] else {
                panic!("{name} does not start with a search");
            };
            assert_eq!(replay.frames.iter().filter(|frame| frame.tone == Tone::Bad).count(), 1);
            assert!(replay.puzzle.is_solved_by(&replay.frames.last().unwrap().grid));
        }
    }
}
