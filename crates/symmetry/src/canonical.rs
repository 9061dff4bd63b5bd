use ninefold_core::{Grid, GridRef};

use crate::{Transform, large, minlex, small, variant};

/// The *minlex* form of `grid`: the smallest of all equivalent grids, with blanks before digits.
///
/// Two grids are equivalent exactly if their forms are equal. Any grid has one, whether it is
/// empty, full, ambiguous or breaks the rules.
///
/// ```
/// use ninefold_core::Grid;
///
/// let grid: Grid = format!("7.4{}", ".".repeat(78)).parse()?;
/// let form = ninefold_symmetry::canonical(&grid);
/// assert_eq!(form.to_string(), format!("{}12", ".".repeat(79)));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
#[must_use]
pub fn canonical(grid: &Grid) -> Grid {
    Transform::to_canonical(grid).apply(grid)
}

impl Transform {
    /// A transform that turns a grid or a board into the form that all its equivalents share.
    ///
    /// Up to 9×9 that is the [minlex form](canonical), with any pencil marks read as their line has
    /// them. Above, and for a variant, it is not the smallest equivalent. Each is the same in every
    /// version.
    #[inline]
    #[must_use]
    pub fn to_canonical<'a>(puzzle: impl Into<GridRef<'a>>) -> Transform {
        match puzzle.into() {
            GridRef::Classic(grid) => minlex::to_minlex(grid),
            GridRef::Board(board) => match GridRef::Board(board).classic() {
                _ if !board.rules().is_plain() => variant::to_canonical(board),
                Some(grid) => minlex::to_minlex(&grid),
                None if board.shape().size() <= 9 => small::to_minlex(board),
                None => large::to_canonical(board),
            },
        }
    }
}
