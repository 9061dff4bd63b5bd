//! Sudoku as exact cover. The items are a board's needs, and the options its placements.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use ninefold_core::search::{Event, Need, Reason, Search, Tally};
use ninefold_core::{Board, Cell, Constraint, Digit, RuleName, Rules};

use crate::{ExactCover, Step};

/// The Sudoku search by Dancing Links. Every option that it selects is a node, even a forced one.
///
/// A variant's units are more items like the others. Its chess rules, dots and thermometers are
/// *secondary* items, each shared by placements of which at most one may be made. No item can add,
/// so under [a sum](Dlx::obstacle) the search gives up at once.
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

    /// The first of `rules` that is a sum, which it cannot take.
    pub fn obstacle(rules: &Rules) -> Option<RuleName> {
        let is_sum = |constraint: &Constraint| matches!(constraint, Constraint::Sum { .. });
        rules.constraints().iter().position(is_sum).map(|index| rules.origin(index))
    }
}

/// The problem of a board's rules and marks. A puzzle is this, with the options of its clues given.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    board: Board,
    /// What each item stands for, and each option. Both are in ascending order.
    pub(crate) needs: Vec<Need>,
    pub(crate) placements: Vec<(Cell, Digit)>,
    pub(crate) problem: ExactCover,
}

impl Matrix {
    pub(crate) fn new(board: &Board) -> Matrix {
        let rules = board.rules();
        let needs: Vec<Need> = Need::all(rules).collect();
        let rivalries =
            Vec::from_iter(rules.constraints().iter().flat_map(|c| rivalries(c, rules)));
        let mut secondary = BTreeMap::<(Cell, Digit), Vec<usize>>::new();
        for (item, rivals) in (needs.len()..).zip(&rivalries) {
            rivals.iter().for_each(|&rival| secondary.entry(rival).or_default().push(item));
        }
        let mut problem = ExactCover::with_secondary(needs.len(), rivalries.len());
        let mut placements = Vec::new();
        for cell in rules.cells() {
            for digit in board.marks().map_or(rules.digits(), |marks| marks[cell.index()]) {
                let items = Need::met_by(rules, cell, digit).map(|need| number(&needs, need));
                let items = items.chain(secondary.remove(&(cell, digit)).unwrap_or_default());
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

/// What `constraint` asks, as one set of placements for each digit. At most one of each may be made.
fn rivalries(constraint: &Constraint, rules: &Rules) -> Vec<Vec<(Cell, Digit)>> {
    let rivals = |digit: Digit| match constraint {
        Constraint::Pair { cells: [first, second], partners } => {
            let misfits = rules.digits() - partners[digit.index()];
            misfits.iter().map(|misfit| (*second, misfit)).chain([(*first, digit)]).collect()
        }
        _ => constraint.distinct_cells().iter().map(|&cell| (cell, digit)).collect(),
    };
    rules.digits().iter().map(rivals).collect()
}

fn number<T: Ord>(list: &[T], member: T) -> usize {
    list.binary_search(&member).expect("it is on the list")
}

impl Search for Dlx {
    fn search(&mut self, puzzle: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        if Dlx::obstacle(puzzle.rules()).is_some() {
            return Break(());
        }
        self.matrix.take_if(|matrix| !matrix.suits(puzzle));
        let Matrix { needs, placements, problem, .. } =
            &*self.matrix.get_or_insert_with(|| Matrix::new(puzzle));
        let clues: Vec<usize> = puzzle.clues().map(|clue| number(placements, clue)).collect();

        // Each step of the exact cover search is told in Sudoku's words.
        let mut board = puzzle.clone();
        problem.search(&clues, |step| match step {
            Step::Choose { item, options } => {
                tally.observe(Event::Choose { need: needs[item], options })
            }
            Step::Cover(item) | Step::Uncover(item) if item >= needs.len() => Continue(()),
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
            Step::Solution(_) => tally.solution(board.values()),
        })
    }
}
