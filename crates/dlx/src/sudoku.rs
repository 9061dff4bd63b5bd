//! Sudoku as exact cover. The items are a board's needs, and the options its placements.

use std::ops::ControlFlow::{self, Continue};

use ninefold_core::search::{Event, Need, Reason, Search, Tally};
use ninefold_core::{Board, Cell, Digit};

use crate::{ExactCover, Step};

/// The Sudoku search by Dancing Links. Every option that it selects is a node, even a forced one.
///
/// A [constraint](ninefold_core::Constraint) is no item, so it is checked only on a full board.
#[derive(Clone, Debug, Default)]
pub struct Dlx {
    /// That of the latest board. Building one costs more than solving a puzzle.
    matrix: Option<Matrix>,
}

impl Dlx {
    /// The search. Keep the value and reuse it.
    pub const fn new() -> Dlx {
        Dlx { matrix: None }
    }
}

/// The problem of a board's rules and marks. A puzzle is this, with the options of its clues given.
#[derive(Clone, Debug)]
struct Matrix {
    board: Board,
    /// What each item stands for, and each option. Both are in ascending order.
    needs: Vec<Need>,
    placements: Vec<(Cell, Digit)>,
    problem: ExactCover,
}

impl Matrix {
    fn new(board: &Board) -> Matrix {
        let rules = board.rules();
        let needs: Vec<Need> = Need::all(rules).collect();
        let (mut problem, mut placements) = (ExactCover::new(needs.len()), Vec::new());
        for cell in rules.cells() {
            for digit in board.marks().map_or(rules.digits(), |marks| marks[cell.index()]) {
                let items = Need::met_by(rules, cell, digit).map(|need| number(&needs, need));
                problem.add_option(&Vec::from_iter(items)).expect("it meets different needs");
                placements.push((cell, digit));
            }
        }
        Matrix { board: board.clone(), needs, placements, problem }
    }

    fn suits(&self, board: &Board) -> bool {
        self.board.rules() == board.rules() && self.board.marks() == board.marks()
    }
}

fn number<T: Ord>(list: &[T], member: T) -> usize {
    list.binary_search(&member).expect("it is on the list")
}

impl Search for Dlx {
    fn search(&mut self, puzzle: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        self.matrix.take_if(|matrix| !matrix.suits(puzzle));
        let Matrix { needs, placements, problem, .. } =
            &*self.matrix.get_or_insert_with(|| Matrix::new(puzzle));
        let clues: Vec<usize> = puzzle.clues().map(|clue| number(placements, clue)).collect();
        let has_constraints = !puzzle.rules().constraints().is_empty();

        // Each step of the exact cover search is told in Sudoku's words.
        let mut board = puzzle.clone();
        problem.search(&clues, |step| match step {
            Step::Choose { item, options } => {
                tally.observe(Event::Choose { need: needs[item], options })
            }
            Step::Cover(item) => tally.observe(Event::Cover(needs[item])),
            Step::Uncover(item) => tally.observe(Event::Uncover(needs[item])),
            Step::Select { option, among } => {
                let (cell, digit) = placements[option];
                board.set(cell, digit);
                tally.observe(Event::Place { cell, digit, reason: Reason::one_of(among) })
            }
            Step::Deselect(option) => {
                let (cell, digit) = placements[option];
                tally.observe(Event::Undo { cell, digit })
            }
            Step::DeadEnd(item) => tally.observe(Event::DeadEnd(needs[item])),
            Step::Solution(_) if has_constraints && board.validate().is_err() => Continue(()),
            Step::Solution(_) => tally.solution(board.values()),
        })
    }
}
