//! The cages of a killer.
//!
//! Each cell starts as a cage of its own, which gives its digit away. Joining two cages is then like
//! digging out a clue: it is done if the solution stays unique, and no harder than is wanted.

use ninefold_core::{Board, Cell, Limits, Rule, Status};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::Difficulty;
use crate::dig::Engine;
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

/// The full `grid` with cages all over it, under which it is the only solution of the empty board.
pub(crate) fn draw(grid: &Board, ceiling: Difficulty, rng: &mut impl Rng, solve: Engine) -> Board {
    let is_large = grid.shape().size() > 12;
    let rounds = if is_large || ceiling.is_easy() { GENTLE_ROUNDS } else { ROUNDS };
    let (mut sides, mut joins) = (sides(grid.shape()), Vec::new());
    for (percent, smaller, both) in rounds {
        sides.shuffle(rng);
        let tried = &sides[..sides.len() * percent / 100];
        joins.extend(tried.iter().map(|&side| (side, smaller, both)));
    }
    // Cages that take more to prove unique are not joined.
    let limits = Limits::UNIQUE.with_max_nodes(if is_large { 100 } else { 500 });
    let mut will_do = |puzzle: &Board| {
        solve(puzzle, limits).status() == Status::Unique
            && (!ceiling.has_ceiling() || ceiling.covers(puzzle.into()))
    };
    // Most joins do no harm, so they are tested all together, and by halves if that fails.
    let (mut layout, mut pending) = (Vec::from_iter(0..grid.shape().cells()), vec![&joins[..]]);
    // The latest layout that would not do. Halving often comes to it again.
    let mut refused = Vec::new();
    while let Some(joins) = pending.pop() {
        let mut trial = layout.clone();
        joins.iter().for_each(|&it| join(grid, &mut trial, it));
        if trial == layout || (trial != refused && will_do(&caged(grid, &trial))) {
            layout = trial;
        } else if joins.len() > 1 {
            refused = trial;
            pending.extend(joins.chunks(joins.len().div_ceil(2)).rev());
        }
    }
    grid.clone().with_rules(caged(grid, &layout).rules().clone())
}

/// Joins two cages, if they make a small one of different digits.
fn join(grid: &Board, layout: &mut [usize], (side, smaller, both): Join) {
    let [a, b] = side.map(|cell| piece(grid.shape(), layout, layout[cell.index()]));
    let cells = [&a[..], &b[..]].concat();
    let is_small = a.len().min(b.len()) <= smaller && cells.len() <= both;
    if is_small && grid.digits_in(&cells).len() == cells.len() && span(&cells) <= WIDEST {
        b.iter().for_each(|cell| layout[cell.index()] = layout[a[0].index()]);
    }
}

/// The empty board with the cages of `layout`.
fn caged(grid: &Board, layout: &[usize]) -> Board {
    let digit = |cell: &Cell| u16::from(grid.values()[cell.index()]);
    let cage = |cells: Vec<Cell>| Rule::cage(cells.iter().map(digit).sum(), cells);
    // A cage keeps the label that one of its cells had at first.
    let labels = (0..layout.len()).filter(|&label| layout[label] == label);
    let cages = Vec::from_iter(labels.map(|label| cage(piece(grid.shape(), layout, label))));
    Board::under(grid.rules().with(&cages).expect("each cell of a variant is in one cage"))
}
