//! The `line` and `grid` formats.

use ninefold_core::Report;

use super::row::{Row, is_variant};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const PLAIN: &str = "\x1b[0m";

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) blank: char,
    pub(super) is_colored: bool,
    pub(super) is_grid: bool,
}

impl Pen {
    /// Writes a line between `before` and `after`, or a grid with `after` as a comment above it.
    #[inline(always)]
    pub(super) fn write(self, out: &mut Vec<u8>, row: &Row<'_>, before: &str, after: &str) {
        let (grid, spelling) = (row.solution.or_else(|| row.givens()), row.spelling(self.blank));
        // A drawn grid would lose the rules.
        let variant = grid.filter(|&it| row.solution.is_none() && is_variant(it));
        if self.is_grid {
            // This blank line stands between two grids. The writer drops it before the first.
            out.push(b'\n');
            if !after.is_empty() {
                out.extend(format!("# {}\n", after.trim()).bytes());
            }
            let grid = row.marked.map(Into::into).or(grid);
            let picture = |it| variant.map_or_else(|| spelling.picture(it), |it| it.to_string());
            return grid
                .into_iter()
                .for_each(|it| draw(out, &(picture(it) + "\n"), row, self.is_colored));
        }
        out.extend_from_slice(before.as_bytes());
        match grid {
            Some(grid) if variant.is_some() => out.extend(grid.to_string().bytes()),
            Some(grid) if self.is_colored => draw(out, &spelling.line(grid), row, true),
            Some(grid) => spelling.write(out, grid),
            None => out.push(b'-'),
        }
        row.marked.inspect(|it| out.extend(super::marks::deletions(it).bytes()));
        out.extend_from_slice(after.as_bytes());
        out.push(b'\n');
    }
}

/// Writes a line for each of `reports`, which all have a solution.
pub(super) fn write_solutions(out: &mut Vec<u8>, reports: &[Report], note: &str) {
    let solutions = reports.iter().filter_map(Report::solution);
    if !note.is_empty() {
        return solutions.for_each(|solution| {
            out.extend_from_slice(&spell(solution.grid().values()));
            [" ", note, "\n"].iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
        });
    }
    // Lines that are laid out first need no check of the capacity, and no second copy.
    let start = out.len();
    out.resize(start + 82 * reports.len(), b'\n');
    let lines = out[start..].as_chunks_mut::<82>().0.iter_mut();
    lines.zip(solutions).for_each(|([cells @ .., _], it)| *cells = spell(it.grid().values()));
}

#[inline(always)]
fn spell(digits: &[u8; 81]) -> [u8; 81] {
    let mut symbols = *digits;
    symbols.iter_mut().for_each(|symbol| *symbol += b'0');
    symbols
}

/// Writes `picture`, and colours its digits if they are those of a solution.
fn draw(out: &mut Vec<u8>, picture: &str, row: &Row<'_>, is_colored: bool) {
    let Some(givens) = row.givens().filter(|_| is_colored && row.solution.is_some()) else {
        return out.extend_from_slice(picture.as_bytes());
    };
    let mut givens = givens.values().iter();
    for byte in picture.bytes() {
        if byte.is_ascii_alphanumeric() {
            let style = if givens.next() == Some(&0) { CYAN } else { BOLD };
            out.extend(style.bytes().chain([byte]).chain(PLAIN.bytes()));
        } else {
            out.push(byte);
        }
    }
}
