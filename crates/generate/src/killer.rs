//! The cages of a killer.
//!
//! Each cell starts as a cage of its own, which gives its digit away. Joining two cages is then like
//! digging out a clue: it is done if the solution stays unique, and no harder than is wanted.

use std::sync::atomic::AtomicBool;

use ninefold_clauses::Auto;
use ninefold_core::search::Tally;
use ninefold_core::{Board, Cell, Limits, Rule, Status};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::Difficulty;
use crate::layout::{piece, sides, span};

/// For each round of joins: the percentage of all sides that it tries, and the most cells of the
/// smaller cage and of both. Pairs and triples come first, then lone cells find a home.
const ROUNDS: [(usize, usize, usize); 4] = [(25, 1, 2), (100, 1, 3), (100, 1, 5), (12, 2, 5)];

/// The same with more pairs, where larger cages would soon be too hard and leave many cells alone.
const GENTLE_ROUNDS: [(usize, usize, usize); 4] =
    [(100, 1, 2), (100, 1, 3), (100, 1, 4), (12, 2, 4)];

/// No cage reaches across more rows or columns.
const WIDEST: usize = 3;

/// The cells on the two sides of a wall, and the limits of its round.
type Join = ([Cell; 2], usize, usize);

struct Cages<'a> {
    grid: &'a Board,
    ceiling: Difficulty,
    cancel: &'a AtomicBool,
    solver: Auto,
    /// Cages that take more to prove unique are not joined.
    limits: Limits,
    layout: Vec<usize>,
    /// The latest layout that would not do. Halving often comes to it again.
    refused: Vec<usize>,
}

/// The full `grid` with cages all over it, under which it is the only solution of the empty board.
pub(crate) fn draw(
    grid: &Board,
    ceiling: Difficulty,
    rng: &mut impl Rng,
    cancel: &AtomicBool,
) -> Board {
    let (layout, refused) = ((0..grid.shape().cells()).collect(), Vec::new());
    let is_large = grid.shape().size() > 12;
    let limits = Limits::UNIQUE.with_max_nodes(if is_large { 100 } else { 500 });
    let mut cages = Cages { grid, ceiling, cancel, solver: Auto::new(), limits, layout, refused };
    let (mut sides, mut joins) = (sides(grid.shape()), Vec::new());
    for (percent, smaller, both) in
        if is_large || ceiling.is_easy() { GENTLE_ROUNDS } else { ROUNDS }
    {
        sides.shuffle(rng);
        let tried = &sides[..sides.len() * percent / 100];
        joins.extend(tried.iter().map(|&side| (side, smaller, both)));
    }
    cages.join_all(&joins);
    grid.clone().with_rules(cages.puzzle(&cages.layout).rules().clone())
}

impl Cages<'_> {
    /// Most joins do no harm, so they are tested all together, and by halves if that fails.
    fn join_all(&mut self, joins: &[Join]) {
        let mut trial = self.layout.clone();
        joins.iter().for_each(|&join| self.join(&mut trial, join));
        if trial == self.layout || (trial != self.refused && self.will_do(&trial)) {
            self.layout = trial;
        } else if joins.len() > 1 {
            self.refused = trial;
            joins.chunks(joins.len().div_ceil(2)).for_each(|half| self.join_all(half));
        }
    }

    /// Joins two cages, if they make a small one of different digits.
    fn join(&self, layout: &mut [usize], (side, smaller, both): Join) {
        let [a, b] = side.map(|cell| piece(self.grid.shape(), layout, layout[cell.index()]));
        let cells = [&a[..], &b[..]].concat();
        let is_small = a.len().min(b.len()) <= smaller && cells.len() <= both;
        if is_small && self.grid.digits_in(&cells).len() == cells.len() && span(&cells) <= WIDEST {
            b.iter().for_each(|cell| layout[cell.index()] = layout[a[0].index()]);
        }
    }

    fn will_do(&mut self, layout: &[usize]) -> bool {
        let (puzzle, tally) = (self.puzzle(layout), Tally::new(self.limits));
        tally.cancelled_by(self.cancel).run(&mut self.solver, &puzzle).status() == Status::Unique
            && (!self.ceiling.has_ceiling() || self.ceiling.covers((&puzzle).into()))
    }

    fn puzzle(&self, layout: &[usize]) -> Board {
        let digit = |cell: &Cell| u16::from(self.grid.values()[cell.index()]);
        let cage = |cells: Vec<Cell>| Rule::cage(cells.iter().map(digit).sum(), cells);
        // A cage keeps the label that one of its cells had at first.
        let labels = (0..layout.len()).filter(|&label| layout[label] == label);
        let cages = labels.map(|label| cage(piece(self.grid.shape(), layout, label)));
        let rules = self.grid.rules().with(&Vec::from_iter(cages));
        Board::under(rules.expect("each cell of a variant is in one cage"))
    }
}
