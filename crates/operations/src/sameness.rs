//! What makes two puzzles the same, for `dedupe`, `split` and `stats` alike.

use ninefold_core::{AnyGrid, Board, Defect, GridRef, Limits};
use ninefold_symmetry::Transform;
use twox_hash::XxHash64;

use crate::workspace::Engine;
use crate::{Input, Operation, Workspace};

ninefold_core::named_enum! {
    /// What makes two puzzles the same.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Sameness {
        /// The same givens in the same cells.
        Exact = "exact",
        /// The same after a [`Transform`]. Here as everywhere, the rules must be the same too.
        Puzzle = "puzzle",
        /// Equivalent solutions. A puzzle without exactly one has no key.
        Solution = "solution",
        /// Equivalent puzzles, and between two collections equivalent solutions too, if they are above
        /// 6×6. So nothing leaks from one to the other.
        #[default]
        PuzzleOrSolution = "puzzle-or-solution",
    }
}

impl Sameness {
    /// The kinds that can be asked for in place of the default.
    pub const CHOICES: &[Sameness] = &[Sameness::Exact, Sameness::Puzzle, Sameness::Solution];

    /// What it comes to within one collection, which needs no solving by default.
    #[must_use]
    pub const fn within(self) -> Sameness {
        if matches!(self, Sameness::PuzzleOrSolution) { Sameness::Puzzle } else { self }
    }
}

/// Gives each puzzle its [`Key`]. It converts from a [`Sameness`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    /// What is the same.
    pub by: Sameness,
    /// A puzzle that takes more to solve has no key, if its solution matters.
    pub max_nodes: Option<u64>,
}

impl Keys {
    /// Either default is spent within a minute: by a 25×25, and by the vector engine on 9×9 marks.
    fn limits(self, puzzle: Option<GridRef<'_>>) -> Limits {
        let is_slow = matches!(puzzle, Some(GridRef::Board(board)) if !board.rules().is_classic());
        let usual = if is_slow { 500_000 } else { 200_000_000 };
        Limits::UNIQUE.with_max_nodes(self.max_nodes.unwrap_or(usual))
    }

    /// Solves what it must.
    pub(crate) fn prepare<'a>(
        self,
        input: Input<'_>,
        workspace: &'a mut Workspace,
    ) -> &'a mut Engine {
        let engine = workspace.fastest();
        if matches!(self.by, Sameness::Solution | Sameness::PuzzleOrSolution) {
            engine.solve_ahead(input.puzzles, self.limits(None));
        }
        engine
    }

    /// The form of the only solution of a [prepared](Keys::prepare) puzzle.
    fn solution(self, engine: &mut Engine, at: usize, puzzle: GridRef) -> Result<AnyGrid, Defect> {
        let solved = engine.result(at, puzzle, self.limits(Some(puzzle)));
        Ok(form(solved.report.into_only_solution()?.as_ref()))
    }

    /// The same, if it has just one. Up to 6×6 it would tell nothing, as there are only 2 and 49
    /// classes of solution.
    pub(crate) fn telling_solution(
        self,
        engine: &mut Engine,
        index: usize,
        puzzle: GridRef<'_>,
    ) -> Result<Option<AnyGrid>, Defect> {
        match (puzzle.shape().size() > 6).then(|| self.solution(engine, index, puzzle)) {
            Some(Err(Defect::GaveUp)) => Err(Defect::GaveUp),
            solution => Ok(solution.and_then(Result::ok)),
        }
    }
}

ninefold_core::conversions! { by: Sameness => Keys = Keys { by, max_nodes: None }; }

/// What all the puzzles of one class have in common, and no other puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub(crate) form: AnyGrid,
    /// The form of the solution, if that is to be compared with another collection's too.
    pub(crate) solution: Option<Box<AnyGrid>>,
}

impl Operation for Keys {
    type Output = Result<Key, Defect>;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Self::Output> {
        let engine = self.prepare(input, workspace);
        input.puzzles.iter().enumerate().map(move |(index, puzzle)| {
            let (form, solution) = match self.by {
                Sameness::Exact => (packed(puzzle), None),
                Sameness::Puzzle => (form(puzzle), None),
                Sameness::Solution => (self.solution(engine, index, puzzle)?, None),
                Sameness::PuzzleOrSolution => {
                    (form(puzzle), self.telling_solution(engine, index, puzzle)?)
                }
            };
            Ok(Key { form, solution: solution.map(Box::new) })
        })
    }
}

/// The hash of the class of `puzzle`.
#[inline]
pub(crate) fn class_hash(puzzle: GridRef<'_>) -> u64 {
    line_hash(form(puzzle).as_ref(), 0)
}

/// The canonical form of what `puzzle` says, however it was written.
#[inline]
pub(crate) fn form(puzzle: GridRef<'_>) -> AnyGrid {
    let canonical = |puzzle: GridRef<'_>| Transform::to_canonical(puzzle).apply_to(puzzle);
    match puzzle {
        GridRef::Classic(_) => canonical(puzzle),
        GridRef::Board(board) => packed(&canonical((&plainest(board)).into())),
    }
}

/// Its digits alone, unless its pencil marks rule out more than those do.
fn plainest(board: &Board) -> Board {
    let (mut cells, digits) = (board.rules().cells(), board.with_values(board.values()));
    let digits = digits.expect("they are its own values");
    if board.marks().is_none() || cells.all(|at| board.candidates(at) == digits.candidates(at)) {
        return digits;
    }
    let marks = Vec::from_iter(board.rules().cells().map(|cell| board.allowed(cell)));
    board.with_marks(&marks).expect("there are marks for each cell")
}

/// `puzzle` as a classic grid wherever that will do, since those have the fast engine.
pub fn packed<'a>(puzzle: impl Into<GridRef<'a>>) -> AnyGrid {
    let puzzle = puzzle.into();
    puzzle.classic().map_or_else(|| puzzle.into(), AnyGrid::from)
}

/// XXH64 of the line of `grid`. Splits rest on it.
#[inline]
pub(crate) fn line_hash(grid: GridRef<'_>, seed: u64) -> u64 {
    let symbol = |value: u8| if value == 0 { b'.' } else { b'0' + value };
    match grid {
        GridRef::Classic(grid) => XxHash64::oneshot(seed, &grid.values().map(symbol)),
        GridRef::Board(board) => XxHash64::oneshot(seed, board.to_string().as_bytes()),
    }
}
