//! The minlex form of a board up to 9×9, which may have pencil marks.
//!
//! The line is built a cell at a time, and a branch ends at the first cell that reads larger than
//! in the best line so far. Only rows and columns are chosen. Labels follow from them: the digits
//! stand in groups that nothing has told apart yet, and each cell moves its own digits to the front
//! of their groups.
//!
//! Marks read smallest with their digits last instead, so their labels count from the other end.

use std::{array, iter};

use ninefold_core::{Board, Candidates};

use crate::Transform;

/// For each digit, the place at which its group begins.
type Groups = [u8; 9];

pub(crate) fn to_minlex(board: &Board) -> Transform {
    let shape = board.shape();
    let has_marks = board.marks().is_some();
    let written = |cell| match has_marks {
        true => board.allowed(cell),
        false => Candidates::from_iter(board.get(cell)),
    };
    let written = Vec::from_iter(shape.all_cells().map(written));
    let mut best =
        Best { line: [u32::MAX; 82], transform: Transform::identity(shape), groups: [0; 9] };
    for start in Transform::directions(shape) {
        let (size, cells) = (shape.size(), start.apply_to_sets(&written));
        let rows = Lines::new(size, shape.box_rows(), |row, at| cells[row * size + at]);
        let columns = Lines::new(size, shape.box_columns(), |column, at| cells[at * size + column]);
        Search { cells: &cells, rows, columns, trial: start, best: &mut best }.extend(0, 0, [0; 9]);
    }

    let (mut transform, mut digits) = (best.transform, Vec::from_iter(0..shape.size()));
    digits.sort_by_key(|&digit| best.groups[digit]);
    if has_marks {
        digits.reverse();
    }
    iter::zip(digits, 1..).for_each(|(digit, label)| transform.labels[digit + 1] = label);
    transform
}

struct Best {
    /// The places of each cell's digits, as bits. What follows a `u32::MAX` is out of date.
    line: [u32; 82],
    transform: Transform,
    groups: Groups,
}

struct Search<'a> {
    cells: &'a [Candidates],
    rows: Lines,
    columns: Lines,
    trial: Transform,
    best: &'a mut Best,
}

impl Search<'_> {
    /// Tries each way to write the cell in this row and column of the result, and the rest after it.
    fn extend(&mut self, row: usize, column: usize, groups: Groups) {
        let size = self.rows.size;
        if row == size {
            (self.best.transform, self.best.groups) = (self.trial, groups);
        } else if column == size {
            self.extend(row + 1, 0, groups);
        } else if column == 0 {
            for line in self.rows.after(&self.trial.rows[..row]) {
                self.trial.rows[row] = line;
                self.choose_column(row, column, groups);
            }
        } else {
            self.choose_column(row, column, groups);
        }
    }

    fn choose_column(&mut self, row: usize, column: usize, groups: Groups) {
        if row > 0 {
            return self.write(row, column, groups);
        }
        for line in self.columns.after(&self.trial.columns[..column]) {
            self.trial.columns[column] = line;
            self.write(row, column, groups);
        }
    }

    #[inline]
    fn write(&mut self, row: usize, column: usize, groups: Groups) {
        let (size, Transform { rows, columns, .. }) = (self.rows.size, &self.trial);
        let digits = self.cells[usize::from(rows[row]) * size + usize::from(columns[column])];
        // A carry runs up to the first free place in the digit's group.
        let places = digits.iter().fold(0_u32, |all, one| all | (all + (1 << groups[one.index()])));
        let (at, line) = (row * size + column, &mut self.best.line);
        if places < line[at] {
            (line[at], line[at + 1]) = (places, u32::MAX);
        }
        if places == line[at] {
            let passed = |digit: usize| match digits.bits() >> digit & 1 {
                0 => (places >> groups[digit]).trailing_ones() as u8,
                _ => 0,
            };
            self.extend(row, column + 1, array::from_fn(|digit| groups[digit] + passed(digit)));
        }
    }
}

/// The rows, or the columns. Sets of them are bits.
struct Lines {
    size: usize,
    /// The band of each.
    bands: [u16; 9],
    /// The earlier lines of its band that read the same.
    twins: [u16; 9],
}

impl Lines {
    fn new(size: usize, height: usize, cell: impl Fn(usize, usize) -> Candidates) -> Lines {
        let (mut bands, mut twins) = ([0; 9], [0; 9]);
        for line in 0..size {
            bands[line] = ((1 << height) - 1) << (line - line % height);
            for earlier in line - line % height..line {
                let is_same = (0..size).all(|at| cell(line, at) == cell(earlier, at));
                twins[line] |= u16::from(is_same) << earlier;
            }
        }
        Lines { size, bands, twins }
    }

    /// The lines that may follow those `chosen`. Of twins, the first will do for all.
    fn after(&self, chosen: &[u8]) -> impl Iterator<Item = u8> + use<> {
        let unused = chosen.iter().fold((1 << self.size) - 1, |rest, line| rest & !(1 << line));
        let begun = chosen.last().map_or(0, |&last| self.bands[usize::from(last)] & unused);
        let (open, twins) = (if begun == 0 { unused } else { begun }, self.twins);
        (0..9).filter(move |&line| open >> line & 1 == 1 && twins[usize::from(line)] & unused == 0)
    }
}
