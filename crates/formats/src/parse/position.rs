//! A puzzle as it was read.

use ninefold_core::{AnyGrid, Board, Candidates, Grid, GridRef, Rule, RuleKind, Shape, Status};

use super::notation::Notation;
use crate::{Cause, Solve};

/// Hardly one unrelated grid in ten million has so many of a puzzle's clues, and most of them.
pub(crate) const MANY_CLUES: usize = 14;

/// Pencil marks, in reading order. A filled cell has just its own digit.
pub type Marks = [Candidates; 81];

#[derive(Clone, Debug)]
pub(crate) struct Position {
    /// It is a board only if it has another size, or marks that are givens.
    pub(crate) grid: AnyGrid,
    /// The marks of a 9×9 grid, whether or not they are givens.
    pub(crate) marks: Option<Box<Marks>>,
    /// Its size and symbols, if they are not those of its source.
    pub(crate) own: Option<Box<Notation>>,
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (&self.grid, &self.marks) == (&other.grid, &other.marks)
    }
}

ninefold_core::conversions! {
    [G: Into<AnyGrid>] grid: G => Position = Position { grid: grid.into(), marks: None, own: None };
}

impl Position {
    /// The position with these values, unless they do not fit `shape`.
    #[inline]
    pub(crate) fn of_values(shape: Shape, values: &[u8]) -> Option<Position> {
        if shape == Shape::CLASSIC {
            return Grid::from_values(values.try_into().ok()?).ok().map(Position::from);
        }
        // A shape's rules are worked out on first use, which no flag on a command line should cause.
        let values = Some(values).filter(|values| values.len() == shape.cells())?;
        Board::from_values(shape, values).ok().map(Position::from)
    }

    /// The position with a set for each cell. Only a 9×9 grid has marks that are not givens.
    pub(crate) fn of_marks(sets: &[Candidates], notation: &Notation) -> Position {
        let board =
            Board::empty(notation.shape).with_marks(sets).expect("there is a set for each cell");
        let Some(grid) = board.to_grid() else { return board.into() };
        let marks = std::array::from_fn(|cell| sets[cell] & Candidates::ALL);
        Position::marked(grid, Box::new(marks), notation)
    }

    pub(crate) fn marked(grid: Grid, marks: Box<Marks>, notation: &Notation) -> Position {
        let is_ambiguous = |solve: Solve| solve((&grid).into()).0 == Status::Multiple;
        let are_givens = notation.marks_are_givens || notation.solve.is_some_and(is_ambiguous);
        let grid = if are_givens { Board::from(&grid).marked(&*marks).into() } else { grid.into() };
        Position { grid, marks: Some(marks), own: None }
    }

    /// The same, where it has been read in `notation`, which its record may have stated.
    pub(crate) fn read_in(self, notation: &Notation) -> Position {
        let own = self.own.or_else(|| notation.is_stated.then(|| (*notation).into()));
        Position { own, ..self }
    }

    /// It with the rules that the options add. Those of the `latest` board may serve again.
    pub(crate) fn ruled(
        self,
        notation: &Notation,
        latest: Option<&Board>,
    ) -> Result<Position, Cause> {
        let kinds = RuleKind::ALL.iter().filter(|&&kind| notation.rules >> kind as u32 & 1 == 1);
        let more = Vec::from_iter(kinds.map(|&kind| Rule::from(kind)));
        let board = self.grid.as_ref().to_board().into_owned();
        let is_same = |it: &&Board| it.shape() == board.shape() && it.rules().named() == more;
        let rules = match latest.filter(is_same) {
            _ if more.is_empty() => return Ok(self),
            Some(latest) if board.rules().named().is_empty() => latest.rules().clone(),
            _ => board.rules().with(&more).map_err(|it| Cause::Variant(it.to_string()))?,
        };
        Ok(Position { grid: board.with_rules(rules).into(), ..self })
    }

    /// It with its marks, if it has any, whether or not they are givens.
    pub(crate) fn with_marks(&self) -> Option<AnyGrid> {
        match (&self.grid, &self.marks) {
            (AnyGrid::Classic(grid), Some(marks)) => {
                Some(Board::from(grid).marked(&**marks).into())
            }
            (grid, _) => grid.as_ref().marks().map(|_| grid.clone()),
        }
    }

    /// Its digits alone.
    #[inline]
    pub(crate) fn into_digits(self) -> AnyGrid {
        let grid = self.grid.as_ref();
        let digits = grid.marks().and_then(|_| Position::of_values(grid.shape(), grid.values()));
        digits.unwrap_or(self).grid
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        !self.grid.as_ref().values().contains(&0)
    }

    pub(crate) fn obeys_rules(&self) -> bool {
        self.grid.as_ref().to_board().validate().is_ok()
    }

    /// Whether it has all the clues of `puzzle`.
    pub(crate) fn keeps(&self, puzzle: GridRef<'_>) -> bool {
        within(puzzle.values(), self.grid.as_ref().values())
    }

    /// Whether it is a step on from `puzzle`, which has clues.
    pub(crate) fn adds_to(&self, puzzle: &Position) -> bool {
        let puzzle = puzzle.grid.as_ref();
        (1..self.grid.as_ref().clue_count()).contains(&puzzle.clue_count()) && self.keeps(puzzle)
    }
}

/// Whether `values` are an attempt at `puzzle` that keeps more of its clues than chance would, or else
/// can be laid over it without breaking a rule, as a part of its solution can.
pub(crate) fn belongs(values: &[u8], puzzle: GridRef<'_>) -> bool {
    let pairs = || values.iter().zip(puzzle.values());
    let kept = pairs().filter(|&(&value, &clue)| clue != 0 && value == clue).count();
    let both = pairs().map(|(&value, &clue)| {
        (value == 0 || clue == 0 || value == clue).then_some(value.max(clue))
    });
    let is_valid =
        |values: &[u8]| puzzle.to_board().with_values(values).is_ok_and(|it| it.validate().is_ok());
    let keeps = |tenths| kept > 0 && 10 * kept >= tenths * puzzle.clue_count();
    // On a small board, a list of rewards or a padded number may fit by chance.
    let (size, filled) = (puzzle.shape().size(), || values.iter().filter(|&&value| value > 0));
    let is_telling = size >= 9 || (filled().count() >= size && filled().any(|&value| value > 1));
    // A few clues may be kept by chance too, but a grid that breaks the rules is no other puzzle's.
    keeps(if kept < MANY_CLUES { 9 } else { 6 })
        || (is_telling && both.collect::<Option<Vec<_>>>().is_some_and(|both| is_valid(&both)))
        || (keeps(5) && !values.contains(&0) && !is_valid(values))
}

/// Whether `whole` has every digit of `part`, as far as both go.
pub(super) fn within(part: &[u8], whole: &[u8]) -> bool {
    part.iter().zip(whole).all(|(&ours, &theirs)| ours == 0 || ours == theirs)
}

/// Whether no cell of `values` is blank, and each has any of the `clues`.
#[inline(always)]
pub(crate) fn completes(values: &[u8], clues: &[u8]) -> bool {
    // A fold has no early exit, so it compiles to vector instructions.
    let pairs = values.iter().zip(clues);
    pairs.fold(true, |all, (&value, &clue)| all & (value != 0) & ((clue == 0) | (clue == value)))
}
