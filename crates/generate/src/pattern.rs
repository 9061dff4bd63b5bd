use std::str::FromStr;

use ninefold_core::{AnyGrid, Board, Shape};

use crate::{Symmetry, WishError};

/// The cells that are to hold the clues of a puzzle.
///
/// It parses from a line or a grid in which `x` or a digit is a clue, and `.`, `0` or `_` a blank.
/// So any puzzle gives its own pattern. In a text that has none of those blanks, `-` is one.
///
/// ```
/// use ninefold_generate::{Generator, Pattern};
///
/// let pattern: Pattern = "x..x .x.. ..x. x..x".parse()?;
/// let series = Generator::new(7).with_shape(pattern.shape()).with_pattern(pattern);
/// assert!(series.puzzles().take(2).all(|puzzle| puzzle.givens().values()[3] != 0));
/// # Ok::<(), ninefold_generate::WishError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    shape: Shape,
    is_clue: Vec<bool>,
}

impl Pattern {
    /// The usual shape of its size.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// How many clues it has.
    pub fn clue_count(&self) -> usize {
        self.is_clue.iter().filter(|&&is_clue| is_clue).count()
    }

    /// The digits of `solution` that stand in it.
    pub(crate) fn cut(&self, solution: &AnyGrid) -> AnyGrid {
        let mut board = Board::clone(&solution.as_ref().to_board());
        self.shape
            .all_cells()
            .filter(|at| !self.is_clue[at.index()])
            .for_each(|at| board.clear(at));
        solution.as_ref().like(board)
    }

    pub(crate) fn has(&self, symmetry: Symmetry) -> bool {
        let is_even = |cell| {
            symmetry.orbit(self.shape, cell).all(|it| self.is_clue[it] == self.is_clue[cell])
        };
        (0..self.is_clue.len()).all(is_even)
    }

    /// Refuses it for plain puzzles of this `shape`, if they would all have several solutions.
    pub(crate) fn check(&self, shape: Shape) -> Result<(), WishError> {
        let (size, clues) = (shape.size(), self.clue_count());
        // These are proved by exhaustive searches. Otherwise, all digits but one must be given.
        let fewest = match size {
            4 => 4,
            6 => 8,
            9 => 17,
            _ => size - 1,
        };
        if clues < fewest {
            return Err(WishError::OutOfReach(format!(
                "the pattern has {clues} clues, and {shape} needs at least {fewest}"
            )));
        }
        let kinds =
            [("rows", shape.box_rows(), [size, 1]), ("columns", shape.box_columns(), [1, size])];
        for (kind, side, [across, along]) in kinds {
            let is_empty =
                |line: &usize| (0..size).all(|at| !self.is_clue[line * across + at * along]);
            let empty = Vec::from_iter((0..size).filter(is_empty));
            if let Some(pair) = empty.windows(2).find(|pair| pair[0] / side == pair[1] / side) {
                let (a, b) = (pair[0] + 1, pair[1] + 1);
                return Err(WishError::OutOfReach(format!(
                    "{kind} {a} and {b} of the pattern have no clue, so they could change places"
                )));
            }
        }
        Ok(())
    }
}

impl FromStr for Pattern {
    type Err = WishError;

    fn from_str(text: &str) -> Result<Pattern, WishError> {
        let lines =
            text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with('#'));
        let mut symbols = Vec::from_iter(lines.flat_map(str::chars));
        let is_blank = |symbol: &char| ".0_".contains(*symbol);
        let walls = if symbols.iter().any(is_blank) { "|+,-" } else { "|+," };
        symbols.retain(|&symbol| !symbol.is_whitespace() && !walls.contains(symbol));
        let size = symbols.len().isqrt();
        let is_clue = symbols.iter().map(|&symbol| match symbol {
            _ if is_blank(&symbol) || symbol == '-' => Ok(false),
            'x' | 'X' | '1'..='9' => Ok(true),
            'A'..='P' | 'a'..='p' if symbol.to_digit(36) <= Some(size as u32) => Ok(true),
            _ => {
                Err(format!("{symbol:?} is neither a clue, such as x, nor a blank, such as . or 0"))
            }
        });
        let is_clue = is_clue.collect::<Result<Vec<_>, _>>().map_err(WishError::Wrong)?;
        let shape = Shape::of_size(size).ok().or(Shape::of_variant(size).ok());
        let shape = shape.filter(|shape| shape.cells() == is_clue.len());
        let misfit = || WishError::Wrong(format!("no board has {} cells", is_clue.len()));
        Ok(Pattern { shape: shape.ok_or_else(misfit)?, is_clue })
    }
}

ninefold_core::impl_display!(Pattern, |pattern, f| {
    f.pad(&String::from_iter(
        pattern.is_clue.iter().map(|&is_clue| if is_clue { 'x' } else { '.' }),
    ))
});
