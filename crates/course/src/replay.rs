//! A short search by a real solver, told in a few frames.

use std::convert::Infallible;

use ninefold_core::search::{Event, Need, Reason};
use ninefold_core::{Board, Cell, Digit};
use ninefold_logic::Candidate;
use ninefold_operations::Strategy;
use ninefold_operations::trace::{Choice, Inference, Method, Trace};
use ninefold_render::lessons::{Move, Replay, ReplayFrame};

/// After this many singles in a row, the rest are told in one frame.
const SINGLES_TOLD: usize = 3;

/// The search of `puzzle` by `strategy`, as far as its first solution.
pub(crate) fn record(strategy: Strategy, puzzle: Board) -> Option<Replay> {
    let trace = Trace::new(strategy, &puzzle).ok()?;
    let method = trace.method();
    let mut events = Vec::new();
    let Ok(outcome) = trace.run(|event| {
        if !matches!(event, Event::Choose { .. } | Event::Eliminate { .. }) {
            events.push(event);
        }
        Ok::<(), Infallible>(())
    });
    let mut teller =
        Teller { method, grid: puzzle.clone(), guesses: Vec::new(), frames: Vec::new() };
    let alike = |a: &Event, b: &Event| {
        is_single(a) && is_single(b) || matches!((a, b), (Event::Undo { .. }, Event::Undo { .. }))
    };
    events.chunk_by(alike).for_each(|run| teller.tell(run));
    let blanks = puzzle.blanks().count();
    let end = format!("Solved: {blanks} cells, in {} nodes.", outcome.counts.nodes);
    teller.frame(end, Vec::new(), Move::Solved);
    let has_marks = method.inference != Inference::None;
    Some(Replay { puzzle, has_marks, frames: teller.frames })
}

fn is_single(event: &Event) -> bool {
    matches!(event, Event::Place { reason: Reason::NakedSingle | Reason::HiddenSingle(_), .. })
}

struct Teller {
    method: Method,
    grid: Board,
    guesses: Vec<Cell>,
    frames: Vec<ReplayFrame>,
}

impl Teller {
    /// Tells one event, or a run of singles or of undoing.
    fn tell(&mut self, run: &[Event]) {
        match run[0] {
            Event::Undo { .. } => {
                let cells = self.play(run);
                let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
                self.frame(format!("Go back: erase {}.", names.join(", ")), cells, Move::Retreat);
            }
            Event::DeadEnd(Need::Cell(cell)) => {
                let text = match self.method.inference {
                    Inference::ForwardChecking => format!("{cell} has no value left. A dead end."),
                    _ => format!("No digit fits {cell}. A dead end."),
                };
                self.frame(text, vec![cell], Move::DeadEnd);
            }
            Event::DeadEnd(Need::Unit(unit, digit)) => {
                let text = format!("No place is left for {digit} in {unit}. A dead end.");
                let cells = self.grid.rules().cells_of(unit).to_vec();
                self.frame(text, cells, Move::DeadEnd);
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
                    self.frame(text, cells, Move::Forced);
                }
            }
        }
    }

    fn place(&mut self, cell: Cell, digit: Digit, reason: Reason) {
        let digits: Vec<String> =
            self.grid.candidates(cell).iter().map(|d| d.to_string()).collect();
        let mut text = match reason {
            Reason::Guess => format!("{cell} could be {}. Try {digit}.", digits.join(" or ")),
            Reason::NakedSingle => format!("That leaves {cell} only {digit}."),
            Reason::HiddenSingle(unit) => format!("In {unit}, only {cell} can be {digit}."),
            _ if self.method.choice == Choice::FewestCandidates => {
                format!("{cell} has the fewest values: only {digit}.")
            }
            _ => format!("Only {digit} fits {cell}. Write it."),
        };
        let struck = self.checked_forward(cell, digit);
        if !struck.is_empty() {
            let peers: Vec<String> = struck.iter().map(|gone| gone.cell.to_string()).collect();
            text += &format!(" Strike {digit} from {}.", peers.join(", "));
        }
        self.grid.set(cell, digit);
        let is_guess = reason == Reason::Guess;
        self.guesses.extend(is_guess.then_some(cell));
        let kind = if is_guess { Move::Guess } else { Move::Forced };
        self.frame(text, vec![cell], kind).struck = struck;
    }

    /// What `digit` in `cell` is about to strike from its peers, if that is the point of the lesson.
    fn checked_forward(&self, cell: Cell, digit: Digit) -> Vec<Candidate> {
        let is_told = self.method.inference == Inference::ForwardChecking;
        let has_it = |&&peer: &&Cell| {
            self.grid.get(peer).is_none() && self.grid.candidates(peer).contains(digit)
        };
        let peers = self.grid.rules().peers(cell).iter().filter(|_| is_told).filter(has_it);
        peers.map(|&peer| Candidate::new(peer, digit)).collect()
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

    fn frame(&mut self, text: String, cells: Vec<Cell>, kind: Move) -> &mut ReplayFrame {
        let guesses = self.guesses.clone();
        self.frames.push(ReplayFrame {
            guesses,
            cells,
            ..ReplayFrame::new(text, self.grid.clone(), kind)
        });
        self.frames.last_mut().expect("one has just been added")
    }
}

#[cfg(test)]
mod tests {
    use ninefold_render::lessons::Figure;

    use super::*;
    use crate::Topic;

    #[test]
    fn the_tiny_examples_take_one_wrong_turn_and_end_in_the_solution() {
        for name in ["backtracking", "propagation", "forward-checking"] {
            let mut figures = name.parse::<Topic>().unwrap().lesson().figures();
            let Some(Figure::Search(replay)) = figures.next() else {
                panic!("{name} does not start with a search");
            };
            assert_eq!(replay.frames.iter().filter(|frame| frame.kind == Move::DeadEnd).count(), 1);
            assert!(replay.puzzle.is_solved_by(&replay.frames.last().unwrap().grid));
        }
    }
}
