//! Stacks rows into grids, so that a short grid never borrows the next one's rows.
//!
//! Blank lines and rules occur both inside grids and between them. So a grid's worth of rows are a
//! grid if their gaps are *regular*: the same between all bands, and between all other rows.
//! Otherwise the rows down to the widest gap are one record.

use ninefold_core::Shape;

use super::cells::{Cells, Label, count_up};
use crate::{Cause, Fault, Notation, Position};

/// A line between rows. One of an earlier kind is wider than any number of a later.
#[derive(Clone, Copy)]
pub(crate) enum Gap {
    Comment,
    Blank,
    Rule,
}

/// How many lines there are of each kind of [`Gap`].
type Gaps = [u64; 3];

const NO_GAP: Gaps = [0; 3];

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) cells: Cells,
    pub(crate) fault: Option<Fault>,
    /// All the gaps so far.
    gaps: Gaps,
    /// Whether it counts as a rule, unless a grid with that blank needs it as a row.
    is_hollow: bool,
}

/// The rows of one record.
#[derive(Clone, Debug)]
pub(crate) struct Drawn {
    pub(crate) rows: Vec<Row>,
    pub(crate) position: Result<Position, Fault>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stack {
    pub(crate) notation: Notation,
    rows: Vec<Row>,
    gaps: Gaps,
    /// The records that wait to be taken.
    pub(crate) drawn: Vec<Drawn>,
}

impl Stack {
    pub(crate) fn new(notation: &Notation) -> Stack {
        Stack { notation: *notation, ..Stack::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn has_rows(&self) -> bool {
        self.rows.iter().any(|row| !row.is_hollow)
    }

    pub(crate) fn pass(&mut self, gap: Gap) {
        self.gaps[gap as usize] += 1;
    }

    pub(crate) fn push(&mut self, line: u64, cells: Cells, fault: Option<Fault>) {
        let (size, is_hollow) = (self.size(), fault.is_none() && cells.is_hollow(&self.notation));
        // Words may lead into the first row of a grid, or into all, but not into just the first few.
        if let ([.., above, last], Label::None, None) = (&self.rows[..], cells.label, &fault)
            && [above.cells.label, last.cells.label] == [Label::Words; 2]
            && !is_hollow
        {
            self.end();
        }
        self.rows.push(Row { line, cells, fault, gaps: self.gaps, is_hollow });
        if is_hollow {
            self.pass(Gap::Rule);
            // Only those near a grid can be its rows.
            if self.rows.iter().rev().take_while(|row| row.is_hollow).count() > 2 * size {
                self.rows.remove(self.rows.len() - size);
            }
        }
        // With two rows to spare, the end of even a grid with a line above it has been seen.
        if self.rows.len() >= size + 2 && self.solid().len() == size + 2 {
            self.cut(false);
        }
        if self.rows.len() >= size {
            let solid = self.solid();
            if self.is_regular(&solid)
                && !self.starts_oddly(&solid)
                && self.fillings(&solid).is_empty()
            {
                self.take(&solid[..size], None);
            }
        }
    }

    /// Says that no more rows follow these.
    pub(crate) fn end(&mut self) {
        while self.has_rows() {
            self.cut(true);
        }
        self.rows.clear();
    }

    fn size(&self) -> usize {
        self.notation.size()
    }

    /// Which of the rows are not hollow.
    fn solid(&self) -> Vec<usize> {
        (0..self.rows.len()).filter(|&index| !self.rows[index].is_hollow).collect()
    }

    fn between(&self, upper: usize, lower: usize) -> Gaps {
        std::array::from_fn(|kind| self.rows[lower].gaps[kind] - self.rows[upper].gaps[kind])
    }

    fn is_regular(&self, solid: &[usize]) -> bool {
        let (gap, band) =
            (|row: usize| self.between(solid[row - 1], solid[row]), self.notation.shape.box_rows());
        solid.len() >= self.size()
            && (1..self.size()).all(|row| gap(row) == gap(if row % band == 0 { band } else { 1 }))
            && gap(band) >= gap(1)
    }

    /// Whether the top row may be a line above a grid, such as the numbers of its columns.
    fn starts_oddly(&self, solid: &[usize]) -> bool {
        let (first, second) = (&self.rows[solid[0]], &self.rows[solid[1]]);
        first.fault.is_some()
            || count_up(first.cells.values())
            || (first.cells.label == Label::None) != (second.cells.label == Label::None)
    }

    /// Takes one record, or the numbers of the columns, off the top.
    fn cut(&mut self, is_last: bool) {
        let (solid, size) = (self.solid(), self.size());
        let count = solid.len().min(size);
        let below = |rows: usize| match solid.get(rows) {
            Some(&next) => self.between(solid[rows - 1], next),
            None if is_last => [u64::MAX; 3],
            None => NO_GAP,
        };
        let ends = |rows: &Vec<usize>| {
            below(solid.iter().filter(|&it| Some(it) <= rows.last()).count()) > NO_GAP
        };
        let has_solid_grid =
            || solid.len() > size && below(size + 1) > below(size) && self.is_regular(&solid[1..]);
        // One with empty rows follows the numbers straight away. Its cells stand apart, as a rule's do not.
        let has_hollow_grid = || {
            let is_whole = |rows: &Vec<usize>| {
                let is_row = |&row: &usize| self.rows[row].cells.is_spaced();
                rows[0] > solid[0]
                    && rows.iter().all(is_row)
                    && matches!(self.between(solid[0], rows[size - 1]), [0, 0, _])
            };
            let is_numbers = count_up(self.rows[solid[0]].cells.values());
            is_numbers && self.fillings(&solid[1..]).iter().any(|rows| is_whole(rows) && ends(rows))
        };
        if solid.len() > 1 && self.starts_oddly(&solid) && (has_solid_grid() || has_hollow_grid()) {
            return match self.rows[solid[0]].fault {
                Some(_) => self.take(&solid[..1], None),
                None => drop(self.rows.drain(..=solid[0])),
            };
        }
        let is_regular = self.is_regular(&solid);
        let mut fillings = self.fillings(&solid);
        if fillings.iter().any(ends) || (is_regular && below(size) > NO_GAP) {
            fillings.retain(|rows| ends(rows) && !(is_regular && below(size) > NO_GAP));
        }
        // The top of one large puzzle and the bottom of another would hardly obey the rules together.
        let has_stray_line = || {
            let rows = solid.iter().take(size).map(|&index| &self.rows[index]);
            let is_whole = size >= 9 && count == size && below(size) > NO_GAP;
            is_whole && assemble(rows, &self.notation).is_ok_and(|it| it.obeys_rules())
        };
        match &fillings[..] {
            [rows] => self.take(rows, None),
            [rows, ..] => {
                let rows: Vec<_> = rows.iter().copied().filter(|it| solid.contains(it)).collect();
                self.take(&rows, Some(Cause::EmptyRows));
            }
            [] if is_regular || has_stray_line() => self.take(&solid[..size], None),
            [] => match (1..=count).max_by_key(|&rows| below(rows)).unwrap_or(count) {
                rows if rows == size => self.take(&solid[..size], Some(Cause::Divided(size))),
                rows => self.take(&solid[..rows], None),
            },
        }
    }

    /// The ways to make a grid of the top rows and the hollow lines among and next to them.
    fn fillings(&self, solid: &[usize]) -> Vec<Vec<usize>> {
        let top = || solid.iter().take(self.size()).map(|&index| &self.rows[index].cells);
        let is_row = |row: &Row| !row.is_hollow || top().any(|it| it.blank == row.cells.blank);
        let lines: Vec<_> = (0..self.rows.len()).filter(|&it| is_row(&self.rows[it])).collect();
        let adjoin = |upper, lower| matches!(self.between(upper, lower), [0, 0, _]);
        let fits = |rows: &&[usize]| {
            let last = rows.iter().rfind(|index| solid.contains(index));
            rows.contains(&solid[0])
                && rows.iter().any(|&index| self.rows[index].is_hollow)
                && adjoin(rows[0], solid[0])
                && last.is_some_and(|&last| adjoin(last, rows[rows.len() - 1]))
        };
        lines.windows(self.size()).filter(fits).map(<[usize]>::to_vec).collect()
    }

    /// Makes a record of the rows at `indices`. Their own fault comes before any `doubt`.
    fn take(&mut self, indices: &[usize], doubt: Option<Cause>) {
        let top = self.rows.drain(..=indices[indices.len() - 1]).enumerate();
        let mut rows: Vec<Row> =
            top.filter(|(it, _)| indices.contains(it)).map(|it| it.1).collect();
        let numbered: Vec<_> =
            rows.iter().map(|it| it.cells.if_numbered.as_deref().unwrap_or(&it.cells)).collect();
        if rows.len() > 1 && count_up(numbered.iter().map(|cells| cells.number())) {
            for Row { cells, .. } in &mut rows {
                *cells = cells.if_numbered.take().map_or_else(|| std::mem::take(cells), |it| *it);
            }
        }
        let position = match doubt.filter(|_| rows.iter().all(|row| row.fault.is_none())) {
            Some(cause) => Err(Fault::of_record(cause, rows[0].line)),
            None => assemble(rows.iter(), &self.notation),
        };
        self.drawn.push(Drawn { rows, position });
    }
}

/// Whether the first row and column only number those of a smaller grid, as a data frame's do.
fn is_framed(values: &[u8], size: usize) -> bool {
    Shape::SIZES.contains(&(size - 1))
        && values[0] == 0
        && count_up(values[1..size].iter().copied())
        && count_up(values[size..].iter().copied().step_by(size))
}

fn assemble<'a>(
    rows: impl Iterator<Item = &'a Row>,
    notation: &Notation,
) -> Result<Position, Fault> {
    let (rows, size): (Vec<&Row>, _) = (rows.collect(), notation.size());
    if let Some(fault) = rows.iter().find_map(|row| row.fault.clone()) {
        return Err(fault);
    }
    let number = |row: &&Row| row.cells.number();
    if let Some(row) = rows.iter().find(|row| number(row) != u8::MAX)
        && !count_up(rows.iter().map(number))
    {
        return Err(Fault::of_record(Cause::RowLength(size, size + 1), row.line));
    }
    let cells = Cells::of_rows(rows.iter().map(|row| &row.cells));
    let paddings: Vec<usize> = rows.iter().filter_map(|row| row.cells.padding).collect();
    let may_be_shifted = || paddings[0] > 0 && rows.iter().all(|it| it.cells.digits[0].is_empty());
    let position = if rows.len() != size {
        Err(Cause::Rows(size, rows.len()))
    } else if is_framed(&cells.values(), size) {
        Err(Cause::OtherSize(size, size - 1))
    } else if !paddings.is_empty()
        && (may_be_shifted() || paddings.iter().any(|&it| it != paddings[0]))
    {
        Err(Cause::EmptyColumns)
    } else {
        cells.position(notation)
    };
    position.map_err(|cause| Fault::of_record(cause, rows[0].line))
}
