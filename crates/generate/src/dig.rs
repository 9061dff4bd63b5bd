//! Digging: taking out, one after another, each given that a puzzle can spare.
//!
//! A given that is needed stays needed as others go, so one pass leaves a minimal puzzle. A given
//! rules some digits out of a cell. It is spare if no solution has one of those there, and that is
//! a smaller search than counting to two, as it never passes the known solution.

use std::sync::atomic::AtomicBool;

use ninefold_clauses::Auto;
use ninefold_core::search::Tally;
use ninefold_core::{
    AnyGrid, Board, Candidates, Cell, Digit, GridRef, Limits, Report, Solver, Status,
};
use ninefold_simd::Simd;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::quota::Quota;
use crate::{Difficulty, Puzzle, Symmetry, classic};

/// The clue in a cell, or else one pencil mark that the cell lacks.
pub(crate) type Given = (Cell, Option<Digit>);

/// A puzzle to be dug, and how.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) puzzle: Puzzle,
    pub(crate) symmetry: Symmetry,
    /// One given from each orbit. They are tried from last to first.
    pub(crate) order: Vec<Given>,
    /// Without one, the dig takes out all that it can.
    pub(crate) quota: Option<Quota>,
    /// A board keeps any given without which it would be harder than this.
    pub(crate) ceiling: Difficulty,
}

impl Plan {
    /// To take out all that can go, in a random order.
    pub(crate) fn new(puzzle: Puzzle, symmetry: Symmetry, rng: &mut impl Rng) -> Plan {
        let mut order = givens(puzzle.givens(), symmetry);
        order.shuffle(rng);
        Plan { puzzle, symmetry, order, quota: None, ceiling: Difficulty::ANY }
    }
}

/// The first given of each orbit.
pub(crate) fn givens(puzzle: GridRef<'_>, symmetry: Symmetry) -> Vec<Given> {
    let (cells, values) = (symmetry.leaders(puzzle.shape()), puzzle.values());
    match puzzle {
        GridRef::Board(board) if board.marks().is_some() => {
            let lacking = |cell| (board.rules().digits() - board.allowed(cell)).iter();
            cells.flat_map(|cell| lacking(cell).map(move |mark| (cell, Some(mark)))).collect()
        }
        _ => cells.filter(|cell| values[cell.index()] != 0).map(|cell| (cell, None)).collect(),
    }
}

/// Digs the puzzle of each plan. On a board, a given stays if it is too dear to prove spare.
pub(crate) fn dig_all<'a>(
    plans: impl Iterator<Item = &'a mut Plan>,
    limits: Limits,
    cancel: &AtomicBool,
) {
    classic::dig_all(plans.filter_map(|plan| {
        let AnyGrid::Board(board) = &plan.puzzle.givens else { return Some(plan) };
        // Rating a small board after each removal costs far more than digging it, and most never
        // reach the ceiling.
        let is_small = board.shape().size() < 9 && plan.ceiling.has_ceiling();
        let up_to = |ceiling| dig(board, Plan { ceiling, ..plan.clone() }, limits, cancel);
        let free = is_small.then(|| up_to(Difficulty::ANY));
        let free = free.filter(|puzzle| plan.ceiling.covers(puzzle.givens()));
        plan.puzzle = free.unwrap_or_else(|| up_to(plan.ceiling));
        None
    }));
}

fn dig(board: &Board, mut plan: Plan, limits: Limits, cancel: &AtomicBool) -> Puzzle {
    let (shape, digits) = (board.shape(), board.rules().digits());
    // On 25×25, more nodes spare hardly any more clues, but make the puzzle far dearer to solve.
    let budget = if shape.size() > 16 { 400 } else { 20_000 };
    let limits = Limits::FIRST.with_max_nodes(limits.max_nodes().unwrap_or(budget).min(budget));
    let marked = |marks: &[Candidates]| board.with_marks(marks).expect("each cell has marks");
    let plain = |marks: &[Candidates]| match board.marks() {
        Some(_) => marked(marks),
        None => board.with_values(marked(marks).values()).expect("each cell has a value"),
    };

    let mut allowed = Vec::from_iter(shape.all_cells().map(|cell| board.allowed(cell)));
    let (mut solve, mut has_unproven_clues) = (engine(cancel), false);
    for &(first, mark) in plan.order.iter().rev() {
        let (orbit, mut trial) = (Vec::from_iter(plan.symmetry.orbit(first)), allowed.clone());
        let is_spare = |cell: usize| {
            trial[cell] = mark.map_or(digits - allowed[cell], Candidates::from);
            let report = solve(&marked(&trial), limits);
            trial[cell] |= allowed[cell];
            has_unproven_clues |= report.status() == Status::GaveUp;
            matches!(report.status(), Status::Unsolvable | Status::Invalid)
        };
        if plan.quota.as_mut().is_none_or(|quota| quota.allows(orbit.len()))
            && !leaves_two_digits_free(board, &allowed, &orbit)
            && orbit.iter().map(|cell| cell.index()).all(is_spare)
            && (!plan.ceiling.has_ceiling() || plan.ceiling.covers((&plain(&trial)).into()))
        {
            allowed = trial;
            plan.quota.iter_mut().for_each(|quota| quota.take(orbit.len()));
        }
    }
    Puzzle { givens: plain(&allowed).into(), has_unproven_clues, ..plan.puzzle }
}

/// Whether two digits would never be given without the clues in `orbit`. They could then change
/// places, which a search under tight rules takes long to find.
fn leaves_two_digits_free(board: &Board, allowed: &[Candidates], orbit: &[Cell]) -> bool {
    let kept = board.rules().cells().zip(allowed).filter(|(cell, _)| !orbit.contains(cell));
    let mut absent = board.rules().digits();
    board.marks().is_none()
        && !board.rules().are_about_values()
        && kept.filter_map(|(_, digits)| digits.single()).all(|given| {
            absent.remove(given);
            absent.len() >= 2
        })
}

/// The search for boards, which gives up once its job is cancelled.
pub(crate) type Engine<'a> = &'a mut dyn FnMut(&Board, Limits) -> Report<Board>;

pub(crate) fn engine(cancel: &AtomicBool) -> impl FnMut(&Board, Limits) -> Report<Board> {
    let mut auto = Auto::new();
    move |board, limits| Tally::new(limits).cancelled_by(cancel).run(&mut auto, board)
}

/// A report on each puzzle. Classic grids are solved side by side.
pub(crate) fn solve<'a>(
    puzzles: impl Iterator<Item = GridRef<'a>> + Clone,
    limits: Limits,
    cancel: &AtomicBool,
) -> Vec<Report<AnyGrid>> {
    let packed = |puzzle| if let GridRef::Classic(&grid) = puzzle { Some(grid) } else { None };
    let (grids, mut reports) = (Vec::from_iter(puzzles.clone().filter_map(packed)), Vec::new());
    Simd::new().solve_batch(&grids, limits, &mut reports);
    let (mut reports, mut solve) = (reports.iter(), engine(cancel));
    let report = |puzzle| match puzzle {
        GridRef::Classic(_) => reports.next().expect("each grid has one").map(AnyGrid::from),
        GridRef::Board(board) => solve(board, limits).map(AnyGrid::from),
    };
    puzzles.map(report).collect()
}
