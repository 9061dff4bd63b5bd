use ninefold_core::{AnyGrid, Board, Shape};

use crate::{Generator, WishError};

/// The cells that are to hold the clues of a puzzle.
///
/// It parses from a line or a grid in which `x` or a digit is a clue, and `.`, `0` or `_` a blank.
/// So any puzzle gives its own pattern. In a text that has none of those blanks, `-` is one.
///
/// ```
/// use ninefold_generate::{Generator, Pattern};
///
/// let pattern: Pattern = "x..x .x.. ..x. x..x".parse()?;
/// let series = Generator { shape: pattern.shape(), pattern: Some(pattern), ..Generator::new(7) };
/// assert!(series.puzzles().take(2).all(|puzzle| puzzle.givens().values()[3] != 0));
/// # Ok::<(), ninefold_generate::WishError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Board);

impl Pattern {
    /// The usual shape of its size.
    pub fn shape(&self) -> Shape {
        self.0.shape()
    }

    /// The digits of `solution` that stand in it.
    pub(crate) fn cut(&self, solution: &AnyGrid) -> AnyGrid {
        let mut board = Board::clone(&solution.as_ref().to_board());
        self.0.blanks().for_each(|cell| board.clear(cell));
        solution.as_ref().like(board)
    }

    /// Refuses it if the other `wishes` contradict it.
    pub(crate) fn check(&self, wishes: &Generator) -> Result<(), WishError> {
        let (size, clues) = (self.shape().size(), self.0.clue_count());
        let conflict = match &wishes.clues {
            _ if size != wishes.shape.size() => "size",
            _ if wishes.is_plain() && !Shape::SIZES.contains(&size) => "size",
            _ if !wishes.symmetry.fits((&self.0).into()) => "symmetry",
            Some(range) if !range.contains(&clues) => "number of clues",
            _ if wishes.is_plain() => return self.check_plain(wishes.shape),
            _ => return Ok(()),
        };
        Err(WishError::Wrong(format!("the pattern does not have the {conflict} that is asked for")))
    }

    /// Refuses it for plain puzzles of this `shape`, if they would all have several solutions.
    fn check_plain(&self, shape: Shape) -> Result<(), WishError> {
        let (size, clues) = (shape.size(), self.0.clue_count());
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
        let (rows, columns): (Vec<_>, Vec<_>) =
            self.0.clues().map(|(cell, _)| (cell.row(), cell.column())).unzip();
        let kinds = [("rows", shape.box_rows(), rows), ("columns", shape.box_columns(), columns)];
        for (kind, side, with_clues) in kinds {
            let empty = Vec::from_iter((0..size).filter(|line| !with_clues.contains(line)));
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

ninefold_core::impl_from_str!(Pattern, WishError, |text| {
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with('#'));
    let mut symbols = Vec::from_iter(lines.flat_map(str::chars));
    let is_blank = |symbol: &char| ".0_".contains(*symbol);
    let walls = if symbols.iter().any(is_blank) { "|+,-" } else { "|+," };
    symbols.retain(|&symbol| !symbol.is_whitespace() && !walls.contains(symbol));
    let size = symbols.len().isqrt();
    let values = symbols.iter().map(|&symbol| match symbol {
        _ if is_blank(&symbol) || symbol == '-' => Ok(0),
        'x' | 'X' | '1'..='9' => Ok(1),
        'A'..='P' | 'a'..='p' if symbol.to_digit(36) <= Some(size as u32) => Ok(1),
        _ => Err(WishError::Wrong(format!(
            "{symbol:?} is neither a clue, such as x, nor a blank, such as . or 0"
        ))),
    });
    let values = values.collect::<Result<Vec<_>, _>>()?;
    let shape = Shape::of_size(size).ok().or(Shape::of_variant(size).ok());
    let board = shape.and_then(|shape| Board::from_values(shape, &values).ok());
    board.map(Pattern).ok_or(WishError::Wrong(format!("no board has {} cells", values.len())))
});

ninefold_core::impl_display!(Pattern, |Pattern(board), f| {
    f.pad(&String::from_iter(board.values().iter().map(|&it| if it == 0 { '.' } else { 'x' })))
});
