use std::fmt;
use std::sync::atomic::AtomicBool;

use ninefold_clauses::Auto;
use ninefold_core::search::Tally;
use ninefold_core::{Board, Defect, Limits};
use rand::seq::SliceRandom;

use super::dig::{Dig, Given, Verdict};
use crate::series::rng_of;

/// A board with its only solution. It displays as the board's line.
///
/// Searches at these sizes can be long, so they take a flag that stops them. What they return once
/// it is set is still true, but does not repeat.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use ninefold_generate::BoardPuzzle;
///
/// let never = AtomicBool::new(false);
/// let full = BoardPuzzle::new(&"1234341221434321".parse()?, &never)?;
/// assert_eq!(full.is_minimal(&never), Some(false));
/// assert_eq!(full.minimize(&never).is_minimal(&never), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardPuzzle {
    pub(super) board: Board,
    pub(super) solution: Board,
    pub(super) unproven: usize,
}

impl BoardPuzzle {
    /// `board` with its solution.
    ///
    /// # Errors
    ///
    /// It does not have exactly one, or `cancel` was set.
    pub fn new(board: &Board, cancel: &AtomicBool) -> Result<BoardPuzzle, Defect> {
        let report = Tally::new(Limits::UNIQUE).cancelled_by(cancel).run(&mut Auto::new(), board);
        Ok(BoardPuzzle {
            board: board.clone(),
            solution: report.into_only_solution()?,
            unproven: 0,
        })
    }

    /// The givens.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The only way to complete them.
    pub const fn solution(&self) -> &Board {
        &self.solution
    }

    /// How many givens digging kept because it was too dear to tell whether they are needed. If
    /// there are any, the puzzle may not be minimal.
    pub const fn unproven(&self) -> usize {
        self.unproven
    }

    /// Takes out each given that can be proved spare. In a pencil-mark puzzle, the givens are the
    /// marks that are missing. The result depends only on the board.
    #[must_use]
    pub fn minimize(&self, cancel: &AtomicBool) -> BoardPuzzle {
        let mut dig = Dig::new(&self.board, cancel);
        for given in self.givens(&dig) {
            dig.remove(&[given]);
        }
        let board = dig.board(self.board.marks().is_some());
        BoardPuzzle { board, solution: self.solution.clone(), unproven: dig.unproven }
    }

    /// Whether every given is needed, unless that is too dear to tell.
    pub fn is_minimal(&self, cancel: &AtomicBool) -> Option<bool> {
        let mut dig = Dig::new(&self.board, cancel);
        let givens = self.givens(&dig);
        let has_spare = givens.into_iter().any(|given| dig.remove(&[given]) == Verdict::Spare);
        (has_spare || dig.unproven == 0).then_some(!has_spare)
    }

    /// The givens, in the order in which they are tried.
    fn givens(&self, dig: &Dig<'_>) -> Vec<Given> {
        let cells = (0..self.board.shape().cells()).map(|cell| dig.clue(cell));
        let each_mark = |(cell, digits): Given| digits.iter().map(move |one| (cell, one.into()));
        let mut givens: Vec<_> = match self.board.marks() {
            Some(_) => cells.flat_map(each_mark).collect(),
            None => cells.filter(|(_, digits)| !digits.is_empty()).collect(),
        };
        givens.shuffle(&mut rng_of(self.board.values()));
        givens
    }
}

impl fmt::Display for BoardPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}
