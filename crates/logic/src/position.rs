use std::sync::Arc;

use ninefold_core::{Board, Candidates, Cell, Defect, Digit, Grid, GridRef, Rules, Symbols, Unit};

use crate::{AnyBoard, Cells, Classic, Layout, State, only_solution};

/// A puzzle with one solution, part way through a solve: its digits and its pencil marks.
///
/// It may be of any size. Positions are equal whichever of their digits are clues.
#[derive(Clone)]
pub struct Position {
    pub(crate) form: Form,
    symbols: Symbols,
}

/// The state, in the geometry that suits its board.
#[derive(Clone)]
pub(crate) enum Form {
    Classic(Box<State<Classic>>),
    Other(Box<State<AnyBoard>>),
}

/// Evaluates `$body` on the state of a [`Form`], whichever it is.
macro_rules! either {
    ($form:expr, |$state:ident| $body:expr) => {
        match $form {
            $crate::position::Form::Classic($state) => $body,
            $crate::position::Form::Other($state) => $body,
        }
    };
}

pub(crate) use either;

impl Position {
    /// The start of a classic `puzzle`, with every candidate that its clues allow.
    ///
    /// `ninefold::operations::start` does the same for any board.
    ///
    /// # Errors
    ///
    /// The puzzle does not have exactly one solution.
    pub fn new(puzzle: &Grid) -> Result<Position, Defect> {
        only_solution(puzzle)?;
        Ok(Position::assume_unique(puzzle))
    }

    /// The start of a grid or a board that is already known to have exactly one solution.
    ///
    /// A board's pencil marks are givens, so techniques that argue from uniqueness are not used.
    /// With any other puzzle, every method still returns, but its result means nothing.
    pub fn assume_unique<'a>(puzzle: impl Into<GridRef<'a>>) -> Position {
        let puzzle = puzzle.into();
        let form = match puzzle {
            GridRef::Board(board) if !board.rules().is_classic() => {
                Form::Other(Box::new(State::new(Layout::of(board.rules()), puzzle)))
            }
            _ => Form::Classic(Box::new(State::new(Layout::classic(), puzzle))),
        };
        Position { form, symbols: Symbols::USUAL }
    }

    /// The same position, less the candidates that `marks` lack: one set for each cell in reading
    /// order. They must keep the solution.
    #[must_use]
    pub fn narrowed_to(mut self, marks: &[Candidates]) -> Position {
        for (cell, &marks) in self.rules().cells().zip(marks) {
            let gone = (self.candidates(cell) - marks).iter();
            either!(&mut self.form, |state| gone.for_each(|digit| state.remove(cell, digit)));
        }
        self
    }

    /// The same position, knowing its solution. Only [`Technique::Contradiction`] needs to, and a
    /// classic grid without given marks finds its own.
    ///
    /// [`Technique::Contradiction`]: crate::Technique::Contradiction
    #[must_use]
    pub fn with_solution(mut self, solution: Board) -> Position {
        either!(&mut self.form, |state| state.known_solution = Some(Arc::new(solution)));
        self
    }

    /// The same position, whose steps are to be written in `symbols`.
    #[must_use]
    pub fn with_symbols(self, symbols: Symbols) -> Position {
        Position { symbols, ..self }
    }

    /// The same position, as reached from `puzzle`, so that its other digits are not clues.
    ///
    /// Avoidable rectangles need to know. Otherwise, every digit that a position is made with counts
    /// as a clue. `puzzle` must have one solution, and nothing changes unless it is part of this.
    #[must_use]
    pub fn reached_from<'a>(mut self, puzzle: impl Into<GridRef<'a>>) -> Position {
        let (clues, board) = (puzzle.into().values(), self.board());
        let is_kept = |(&clue, &value)| clue == 0 || clue == value;
        if clues.len() == board.values().len() && clues.iter().zip(board.values()).all(is_kept) {
            let entries = board.clues().map(|it| it.0).filter(|cell| clues[cell.index()] == 0);
            either!(&mut self.form, |state| state.entries = entries.collect());
        }
        self
    }

    /// The rules of its board.
    pub fn rules(&self) -> &Arc<Rules> {
        either!(&self.form, |state| &state.rules)
    }

    /// How its digits are written.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The clues, and the digits placed so far. The pencil marks are left behind.
    pub fn board(&self) -> Board {
        either!(&self.form, |state| state.board())
    }

    /// The digit in `cell`, unless it is blank.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        either!(&self.form, |state| state.get(cell))
    }

    /// The filled cells that are not clues: those placed since the position was made, or since the
    /// puzzle that it was [reached from](Position::reached_from).
    pub fn entries(&self) -> Cells {
        either!(&self.form, |state| state.entries.cast())
    }

    /// The pencil marks of `cell`. A filled cell has none.
    pub fn candidates(&self, cell: Cell) -> Candidates {
        either!(&self.form, |state| state.candidates(cell))
    }

    /// The cells that have `digit` as a pencil mark.
    pub fn places(&self, digit: Digit) -> Cells {
        either!(&self.form, |state| match state.digits().contains(digit) {
            true => state.places(digit).cast(),
            false => Cells::NONE,
        })
    }

    /// The cells of `unit`.
    pub fn cells(&self, unit: Unit) -> Cells {
        either!(&self.form, |state| state.cells(unit).cast())
    }

    /// The cells that must differ from `cell`.
    pub fn peers(&self, cell: Cell) -> Cells {
        either!(&self.form, |state| state.peers(cell).cast())
    }

    /// Whether every cell is filled.
    pub fn is_solved(&self) -> bool {
        either!(&self.form, |state| state.is_solved())
    }

    /// The pencil marks of each cell in reading order.
    pub fn marks(&self) -> Vec<Candidates> {
        self.rules().cells().map(|cell| self.candidates(cell)).collect()
    }
}

ninefold_core::impl_eq!([] Position, |position| {
    (position.board(), position.marks(), either!(&position.form, |it| it.marks_are_givens))
});

ninefold_core::impl_debug!(Position, |it, f| write!(f, "{:?} with {:?}", it.board(), it.marks()));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_geometries_take_the_same_steps() {
        for row in include_str!("../tests/ratings.txt").lines().step_by(4) {
            let grid: Grid = row[..81].parse().unwrap();
            let classic = Position::assume_unique(&grid);
            let state = State::new(Layout::of(classic.rules()), (&grid).into());
            let other = Position { form: Form::Other(Box::new(state)), symbols: Symbols::USUAL };
            let [ours, theirs] = [&classic, &other].map(Position::rate);
            assert_eq!((ours.er(), ours.technique()), (theirs.er(), theirs.technique()), "{grid}");
            assert!(classic.explain().eq(other.explain()), "{grid}");
        }
    }
}
