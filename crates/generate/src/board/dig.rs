//! Digging a board, with a budget for each question.
//!
//! A given rules some digits out of a cell. It is spare if no solution has one of those there, and
//! that is a smaller search than counting to two, as it never passes the known solution.

use std::sync::atomic::AtomicBool;

use ninefold_clauses::Auto;
use ninefold_core::search::Tally;
use ninefold_core::{Board, Candidates, Limits, Shape, Status};

/// A cell, and the digits that a clue or a missing pencil mark rules out of it.
pub(super) type Given = (usize, Candidates);

/// What a search says of some givens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Spare,
    Needed,
    /// The budget ran out.
    TooDear,
}

/// One board being dug. It has exactly one solution throughout.
pub(super) struct Dig<'a> {
    shape: Shape,
    allowed: Vec<Candidates>,
    solver: Auto,
    cancel: &'a AtomicBool,
    /// How many givens were kept for want of a proof.
    pub(super) unproven: usize,
}

impl<'a> Dig<'a> {
    pub(super) fn new(board: &Board, cancel: &'a AtomicBool) -> Dig<'a> {
        let shape = board.shape();
        let allowed = shape.all_cells().map(|cell| board.allowed(cell)).collect();
        Dig { shape, allowed, solver: Auto::new(), cancel, unproven: 0 }
    }

    /// All that is ruled out of `cell`, as one given.
    pub(super) fn clue(&self, cell: usize) -> Given {
        (cell, Candidates::up_to(self.shape.size()) - self.allowed[cell])
    }

    /// Takes out all of `givens` if each in turn is spare, and otherwise none.
    pub(super) fn remove(&mut self, givens: &[Given]) -> Verdict {
        let mut trial = self.allowed.clone();
        for &(cell, digits) in givens {
            trial[cell] = digits;
            let verdict = self.ask(&trial);
            if verdict != Verdict::Spare {
                self.unproven += givens.len() * usize::from(verdict == Verdict::TooDear);
                return verdict;
            }
            trial[cell] = self.allowed[cell] | digits;
        }
        self.allowed = trial;
        Verdict::Spare
    }

    fn ask(&mut self, marks: &[Candidates]) -> Verdict {
        // On 25×25, more nodes spare hardly any more clues, but make the puzzle far dearer to solve.
        let budget = if self.shape.size() > 16 { 400 } else { 20_000 };
        let tally = Tally::new(Limits::FIRST.with_max_nodes(budget)).cancelled_by(self.cancel);
        let board = Board::from_marks(self.shape, marks).expect("there are marks for each cell");
        match tally.run(&mut self.solver, &board).status() {
            Status::Unsolvable | Status::Invalid => Verdict::Spare,
            Status::GaveUp => Verdict::TooDear,
            _ => Verdict::Needed,
        }
    }

    /// What is left, as pencil marks or as digits alone.
    pub(super) fn board(&self, has_marks: bool) -> Board {
        let marked = Board::from_marks(self.shape, &self.allowed);
        let plain = |marked: Board| Board::from_values(self.shape, marked.values());
        let board = if has_marks { marked } else { marked.and_then(plain) };
        board.expect("digging keeps the shape")
    }
}
