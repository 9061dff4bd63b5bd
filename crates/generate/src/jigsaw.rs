//! The regions of a jigsaw.
//!
//! Many layouts have no full grid, and at large sizes it takes long to tell. So this one starts from
//! boxes and their grid. Neighbours trade one cell at a time, and the grid is mended after each trade.

use std::sync::Arc;

use ninefold_core::{Board, Cell, Limits, Rule, Rules, RulesError, Shape};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::dig::Engine;
use crate::fill::disguised;
use crate::layout::{piece, sides, span};

/// Bands of rows, each cut into regions column by column. Where there are boxes, these are they.
pub(crate) fn first_layout(shape: Shape) -> Vec<usize> {
    let size = shape.size();
    let bands = if shape.has_boxes() { shape.box_columns() } else { (size + 2).isqrt() };
    let label = |cell: Cell| {
        let band = cell.row() * bands / size;
        let [top, end] = [band, band + 1].map(|band| (band * size).div_ceil(bands));
        top + (cell.column() * (end - top) + cell.row() - top) / size
    };
    shape.all_cells().map(label).collect()
}

/// The regions of `layout` in place of boxes, and the `fixed` rules.
pub(crate) fn rules(
    shape: Shape,
    layout: &[usize],
    fixed: &[Rule],
) -> Result<Arc<Rules>, RulesError> {
    Rules::new(shape.without_boxes(), [&Rule::regions(shape, layout)?, fixed].concat())
}

/// From a full `grid` of the first layout, one in which every region has another shape.
pub(crate) fn draw(
    mut grid: Board,
    fixed: &[Rule],
    rng: &mut impl Rng,
    solve: Engine,
) -> Option<Board> {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let (first, sides) = (first_layout(shape), sides(shape));
    let (mut layout, mut trades) = (first.clone(), 0);
    for step in 0..16 * shape.cells() {
        let labels = |side: &[Cell; 2]| side.map(|cell| layout[cell.index()]);
        let [a, b] = labels(sides.iter().filter(|it| labels(it)[0] != labels(it)[1]).choose(rng)?);
        let border = sides.iter().filter(|side| labels(side) == [a, b] || labels(side) == [b, a]);
        let border = Vec::from_iter(border.flatten().copied());
        let mut edge_of =
            |label| border.iter().filter(|at| layout[at.index()] == label).choose(rng);
        let (traded, mut trial) = ([*edge_of(a)?, *edge_of(b)?], layout.clone());
        trial.swap(traded[0].index(), traded[1].index());
        if ![a, b].into_iter().all(|label| is_shapely(&piece(shape, &trial, label))) {
            continue;
        }
        let board = loosened(&grid, traded, rng).with_rules(rules(shape, &trial, fixed).ok()?);
        let report = solve(&board, Limits::FIRST.with_max_nodes(shape.cells() as u64));
        let Some(mended) = report.solution() else { continue };
        (grid, layout, trades) = (mended.clone(), trial, trades + 1);
        let is_new = |label| piece(shape, &layout, label) != piece(shape, &first, label);
        let is_jigsaw = trades >= 2 * size && (0..size).all(is_new) && !grid.shape().has_boxes();
        // The last wall of the boxes is the hardest to break, and tight rules may never allow it.
        if is_jigsaw && (step > 8 * shape.cells() || !has_straight_wall(&layout, size)) {
            return disguised(&grid, rng);
        }
    }
    None
}

/// `grid` without a stripe of rows or of columns around the `traded` cells, unless they are alike.
fn loosened(grid: &Board, traded: [Cell; 2], rng: &mut impl Rng) -> Board {
    let (size, mut board) = (grid.shape().size(), grid.clone());
    if grid.get(traded[0]) != grid.get(traded[1]) {
        let (line, width) = (if rng.random() { Cell::row } else { Cell::column }, size / 4 + 4);
        let start = (line(traded[0]) + line(traded[1]) + 1).saturating_sub(width) / 2;
        let start = start.min(size.saturating_sub(width));
        let stripe = grid.rules().cells().filter(|&at| (start..start + width).contains(&line(at)));
        stripe.for_each(|cell| board.clear(cell));
    }
    board
}

/// Whether no region reaches across some line between two rows, or between two columns.
fn has_straight_wall(layout: &[usize], size: usize) -> bool {
    let is_wall = |line: usize, [across, along]: [usize; 2]| {
        (0..size).map(|at| line * across + at * along).all(|at| layout[at] != layout[at - across])
    };
    (1..size).any(|line| is_wall(line, [size, 1]) || is_wall(line, [1, size]))
}

/// Whether a region is in one piece, and no snake: it is short, and many of its cells share sides.
fn is_shapely(region: &[Cell]) -> bool {
    let size = region.len();
    let touching = |cell: &Cell| region.iter().filter(|other| other.touches(*cell)).count();
    // A snake has one shared side less than it has cells, and each block of 2×2 adds one.
    let shared = region.iter().map(touching).sum::<usize>() / 2;
    let is_compact = shared >= size - 1 + (size - 4) / 2 && span(region) <= size / 2 + 1;
    is_compact && Cell::pieces(region).len() == 1
}
