//! A grid with a column for each of its cells, beside other columns such as an id.

use std::ops::Range;

use crate::parse::notation::Notation;
use crate::parse::position::Position;

/// The runs of columns in which every one of `rows` has a grid, from the last to the first.
///
/// A number beside a grid may look like a cell too. So the names of a run in the `header` differ only
/// in their digits. Without one, only one of the runs that overlap may be free of clashes.
pub(super) fn find(
    header: &[String],
    rows: &[&[String]],
    notation: &Notation,
) -> Vec<Range<usize>> {
    let (width, cells) = (rows.iter().map(|row| row.len()).min().unwrap_or(0), notation.cells());
    let stems = Vec::from_iter(
        header.iter().map(|name| (name.trim().replace(char::is_numeric, ""), name.is_empty())),
    );
    let grid = |row: &[String]| {
        let values: Option<Vec<u8>> = row.iter().map(|it| notation.token(it.trim())).collect();
        Position::of_values(notation.shape, &values.filter(|it| it.iter().any(|&it| it > 0))?)
    };
    let fits = |run: &Range<usize>| {
        let is_named = stems.get(run.clone()).map(|it| it.iter().all(|stem| *stem == it[0]));
        let is_sound =
            |it: Position| is_named.is_some() || it.grid.as_ref().to_board().validate().is_ok();
        is_named != Some(false)
            && rows.iter().all(|row| grid(&row[run.clone()]).is_some_and(is_sound))
    };
    let ends = (cells..=width).rev().filter(|end| width % cells > 0 || end % cells == 0);
    let runs = ends.map(|end| end - cells..end);
    let runs = Vec::from_iter(runs.filter(|_| width > cells).filter(fits));
    let are_apart = runs.windows(2).all(|pair| pair[1].end <= pair[0].start);
    if are_apart { runs } else { Vec::new() }
}
