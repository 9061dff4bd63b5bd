//! Turns rows into bytes, on any thread.

use std::borrow::Cow;
use std::sync::Arc;

use ninefold_core::Report;

use super::carry::{Carry, Notes};
use super::cell::Cell;
use super::format::Format;
use super::heading::Heading;
use super::jsonl::Key;
use super::loss::Loss;
use super::notes::{self, Change};
use super::row::{Row, Value, unusual_boxes};
use super::{csv, jsonl, picture};
use crate::batch::{Batch, Record};
use crate::field::{Field, Kind};
use crate::limits::COLUMNS;

/// The columns that follow the results where a row has something for them.
const EXTRAS: [Field; 3] =
    [Field::new("file", Kind::Text), Field::new("note", Kind::Text), Field::new("box", Kind::Text)];

/// Appends rows to a buffer, for a [`Writer`](super::Writer) to pass on.
#[derive(Clone, Debug, Default)]
pub struct Encoder {
    format: Format,
    results: Vec<Field>,
    carry: Carry,
    is_colored: bool,
    is_terminal: bool,
    has_input: bool,
    heading: Heading,
    /// The size of the lines that need not state theirs.
    size: Option<usize>,
    /// Which of the [`EXTRAS`] a table has.
    extras: [bool; 3],
    /// Those of the heading, the results and the extras, in JSON Lines.
    keys: Vec<Key>,
    /// What the column `file` says.
    pub source: Arc<str>,
    #[cfg(feature = "parquet")]
    pub(super) plan: crate::parquet::Plan,
}

impl Encoder {
    /// An encoder whose rows have the input's columns, and then these `results`.
    pub fn new(format: Format, results: &[Field]) -> Encoder {
        Encoder { format, results: results.to_vec(), has_input: true, ..Encoder::default() }
    }

    /// Writes the results alone, with no column for the puzzle.
    #[must_use]
    pub fn without_input(self) -> Encoder {
        Encoder { has_input: false, ..self }
    }

    /// Carries records in this way.
    #[must_use]
    pub fn carrying(self, carry: Carry) -> Encoder {
        Encoder { carry, ..self }
    }

    /// Says whether the rows go to a terminal, which the input's text must not be able to steer,
    /// and whether colours should tell givens from solved digits.
    #[must_use]
    pub fn on_screen(self, is_terminal: bool, is_colored: bool) -> Encoder {
        Encoder { is_terminal, is_colored, ..self }
    }

    /// The format that it writes.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The result fields.
    pub fn results(&self) -> &[Field] {
        &self.results
    }

    /// How it carries records.
    pub fn carry(&self) -> Carry {
        self.carry
    }

    /// Appends `row`.
    ///
    /// # Errors
    ///
    /// The format cannot hold all of it. What has been appended is then no whole row.
    #[inline]
    pub fn write(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        let is_unusual = |it: Record<'_>| it.batch().has_replacements || it.marks().is_some();
        if self.is_terminal || row.record.is_some_and(is_unusual) {
            return self.write_warily(out, row);
        }
        self.write_row(out, row)
    }

    /// Appends the solutions of `reports`, each with `note`, if it writes bare lines, and says
    /// whether it did. Making a row of each would cost a third as much as an easy solve.
    pub fn write_solutions(&self, out: &mut Vec<u8>, reports: &[Report], note: &str) -> bool {
        let is_bare = self.format == Format::Line && self.carry.notes < Notes::Kept;
        (is_bare && !self.is_colored)
            .then(|| picture::write_solutions(out, reports, note))
            .is_some()
    }

    /// Makes room for the columns of `row`.
    pub(super) fn foresee(&mut self, row: &Row<'_>) -> Result<(), Loss> {
        let columns = row.record.and_then(Record::columns);
        if columns.is_none() && row.record.is_some_and(|record| record.puzzle().is_err()) {
            // It may be a broken row of any table.
            return Ok(());
        }
        if let Some(puzzle) = row.givens() {
            // Where sizes are mixed or stated, a reader takes the other lines for 9×9.
            let is_stated = row.record.is_some_and(|it| it.notation().is_stated);
            let size = puzzle.shape().size();
            let is_common = !is_stated && self.size.is_none_or(|it| it == size);
            self.size = Some(if is_common && unusual_boxes(puzzle).is_none() { size } else { 9 });
        }
        if let Some(record) = row.record.filter(|_| self.carry.follows_input) {
            // A table with no header is lines with notes.
            let is_drawn = self.heading.is_empty() && record.lines().count() > 1;
            self.format = self.format.widened(columns.filter(|_| record.has_header()), is_drawn);
        }
        if self.has_input && !(self.heading.suits(columns) && self.heading.left_out.is_empty()) {
            self.heading.add(columns, self.carry.change);
            let is_damaged =
                |it: Record<'_>| it.batch().has_replacements && self.format.has_fields();
            if row.record.is_some_and(is_damaged)
                && self.heading.names.concat().contains('\u{fffd}')
            {
                return Err(Loss::Undecoded);
            }
        }
        if self.heading.names.len() > COLUMNS {
            return Err(Loss::TooWide);
        }
        for (index, extra) in self.extras_of(row).into_iter().flatten().enumerate() {
            self.extras[index] |= extra.is_some();
        }
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let Heading { names, sources, .. } = &self.heading;
            for (column, (name, &source)) in names.iter().zip(sources).enumerate() {
                let foresee = |cell: &Cell<'_>| self.plan.foresee(column, name, cell, row.record);
                spelled(Cell::of(row, source), row, '.', foresee)?;
            }
        }
        Ok(())
    }

    pub(super) fn foresee_header(&mut self, batch: &Batch) -> Result<(), Loss> {
        let Some(columns) = &batch.heading else { return Ok(()) };
        if self.carry.follows_input {
            self.format = self.format.widened(Some(columns), false);
        }
        self.heading.add(Some(columns), self.carry.change);
        #[cfg(feature = "parquet")]
        if let (Format::Parquet, Some(rows)) = (self.format, &batch.typed) {
            let Heading { names, sources, .. } = &self.heading;
            for (column, (name, source)) in names.iter().zip(sources).enumerate() {
                source.map_or(Ok(()), |index| self.plan.declare(column, name, rows, index))?;
            }
        }
        Ok(())
    }

    /// Fixes the columns, and returns the header.
    pub(super) fn close(&mut self) -> Result<Vec<u8>, Loss> {
        if self.heading.is_empty() {
            self.foresee(&Row::default())?;
        }
        let extras = EXTRAS.into_iter().zip(self.extras).filter(|it| it.1).map(|it| it.0);
        let ours = Vec::from_iter(self.results.iter().copied().chain(extras));
        let (names, mut header) = (self.heading.names_with(&ours), Vec::new());
        if self.format == Format::Csv {
            let cells = names.iter().map(|name| Cell::Value(Value::Text(name)));
            cells.for_each(|cell| csv::write_cell(&mut header, cell, &Row::default(), self.carry));
            csv::end_row(&mut header);
        }
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let kinds = self.heading.names.iter().map(|_| None);
            let kinds = kinds.chain(ours.iter().map(|field| Some(field.kind)));
            self.plan.close(&Vec::from_iter(names.into_iter().zip(kinds)))?;
        }
        Ok(if self.is_terminal { inert(&String::from_utf8_lossy(&header)).into() } else { header })
    }

    /// What `row` has for each of the [`EXTRAS`]. Most rows have nothing for any.
    #[inline(always)]
    fn extras_of(&self, row: &Row<'_>) -> Option<[Option<String>; 3]> {
        let Carry { notes, change, names_files, .. } = self.carry;
        let line = row.record.filter(|record| record.columns().is_none() && notes > Notes::Dropped);
        let has_note = line.is_some_and(|it| it.field(0).is_some() || notes == Notes::Expected);
        let boxes = row.givens().and_then(unusual_boxes);
        let is_said = |boxes| {
            ["box", "ninefold_box"]
                .iter()
                .any(|name| row.record.and_then(|it| it.column(name)).as_ref() == Some(boxes))
        };
        (names_files || has_note || boxes.is_some()).then(|| {
            let expected = (notes == Notes::Expected).then(String::new);
            let note = line.and_then(|_| row.joined_note(change).or(expected));
            [
                names_files.then(|| self.source.to_string()),
                note,
                boxes.clone().filter(|_| !boxes.as_ref().is_some_and(is_said)),
            ]
        })
    }

    #[inline(always)]
    fn write_row(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        match self.format {
            Format::Line | Format::Grid => self.write_picture(out, row, |text| text.into()),
            Format::Jsonl => self.write_object(out, row),
            _ => return self.write_columns(out, row),
        }
        Ok(())
    }

    /// The boxes and our own note come straight after the cells, and then the record's text.
    #[inline(always)]
    fn write_picture(&self, out: &mut Vec<u8>, row: &Row<'_>, shown: fn(&str) -> Cow<'_, str>) {
        let (Carry { notes, change, blank, .. }, is_grid) =
            (self.carry, self.format == Format::Grid);
        let pen =
            picture::Pen { blank: blank.unwrap_or('.'), is_colored: self.is_colored, is_grid };
        let boxes = row.givens().and_then(unusual_boxes).or_else(|| row.own_boxes(self.size));
        let theirs =
            match notes >= Notes::Kept && row.record.is_some_and(|it| it.field(0).is_some()) {
                true if is_grid => row.joined_note(change).map(|note| [String::new(), note]),
                true => row.around(change),
                false => None,
            };
        if boxes.is_none() && theirs.is_none() && row.note.is_empty() {
            return pen.write(out, row, "", "");
        }
        let [before, after] = theirs.unwrap_or_default();
        let mut text = boxes.map_or_else(String::new, |boxes| format!(" box={boxes}"));
        text.extend([" ", row.note].into_iter().filter(|_| !row.note.is_empty()));
        let is_apart =
            text.is_empty() || after.is_empty() || after.starts_with(char::is_whitespace);
        text.extend([if is_apart { "" } else { " " }, &after]);
        pen.write(out, row, &shown(&before), &shown(&text));
    }

    /// Each object has the keys of its own record.
    fn write_object(&mut self, out: &mut Vec<u8>, row: &Row<'_>) {
        let (columns, blank) =
            (row.record.and_then(Record::columns), self.carry.blank.unwrap_or('.'));
        if self.keys.is_empty() || (self.has_input && !self.heading.suits(columns)) {
            self.heading = Heading::default();
            if self.has_input {
                self.heading.add(columns, self.carry.change);
            }
            let names = self.heading.names_with(&[&self.results, &EXTRAS[..]].concat());
            self.keys = names.iter().map(Key::new).collect();
        }
        let (start, (input, ours)) = (out.len(), self.keys.split_at(self.heading.names.len()));
        let (results, extras) = ours.split_at(self.results.len());
        let unchanged = row.record.filter(|_| row.puzzle.is_none());
        if let (Some(json), [key, ..]) = (unchanged.and_then(Record::compact_json), input) {
            key.write(out);
            out.extend_from_slice(json.as_bytes());
        } else {
            for (key, &source) in input.iter().zip(&self.heading.sources) {
                key.write(out);
                jsonl::write_cell(out, Cell::of(row, source), row, blank);
            }
        }
        for (index, key) in results.iter().enumerate() {
            key.write(out);
            jsonl::write_cell(out, Cell::Value(row.result(index)), row, blank);
        }
        if let Some(texts) = self.extras_of(row) {
            for (key, text) in extras.iter().zip(&texts).filter(|it| it.1.is_some()) {
                key.write(out);
                jsonl::write_cell(out, Cell::of_extra(text), row, blank);
            }
        }
        jsonl::end_row(out, start);
    }

    /// Each row has the columns that were foreseen.
    fn write_columns(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        let columns = row.record.and_then(Record::columns);
        if self.has_input && !self.heading.suits(columns) {
            self.heading.turn_to(columns, self.carry.change);
        }
        let (Heading { sources, left_out, .. }, texts) = (&self.heading, self.extras_of(row));
        let has_more = texts.is_some() || self.extras != [false; 3];
        // The closure below is called for each cell, which would cost a plain row a tenth more.
        if self.format == Format::Csv && !has_more && left_out.is_empty() {
            for &source in sources {
                csv::write_cell(out, Cell::of(row, source), row, self.carry);
            }
            for index in 0..self.results.len() {
                csv::write_cell(out, Cell::Value(row.result(index)), row, self.carry);
            }
            csv::end_row(out);
            return Ok(());
        }
        let mut column = 0;
        let mut write = |cell: Cell<'_>| {
            column += 1;
            #[cfg(feature = "parquet")]
            if self.format == Format::Parquet {
                let encode = |cell: &Cell<'_>| self.plan.encode(out, column - 1, cell, row.record);
                return spelled(cell, row, self.carry.blank.unwrap_or('.'), encode)
                    .map_err(Box::new);
            }
            csv::write_cell(out, cell, row, self.carry);
            Ok::<(), Box<Loss>>(())
        };
        sources.iter().try_for_each(|&source| write(Cell::of(row, source)))?;
        (0..self.results.len()).try_for_each(|index| write(Cell::Value(row.result(index))))?;
        if has_more {
            for ((field, text), has_column) in
                EXTRAS.iter().zip(texts.unwrap_or_default()).zip(self.extras)
            {
                if has_column {
                    write(Cell::of_extra(&text))?;
                } else if row.givens().is_some()
                    && text.is_some_and(|text| !notes::without_ours(&text, row).is_empty())
                {
                    return Err(Loss::Column(field.name.to_owned()).into());
                }
            }
        }
        for (index, name) in left_out {
            // A row that was longer than its header stays so.
            if self.format != Format::Csv || *name != crate::columns::numbered(*index) {
                return Err(Loss::Column(name.clone()).into());
            }
            write(Cell::of(row, Some(*index)))?;
        }
        if self.format == Format::Csv {
            csv::end_row(out);
        }
        Ok(())
    }

    /// Writes a row that goes to a terminal, or has pencil marks, or bytes that could not be decoded.
    #[cold]
    fn write_warily(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        // Marks go wherever the record is passed on, and in a line they are one of its notes.
        let least = if self.format == Format::Line { Notes::Kept } else { Notes::InTables };
        let is_passed = self.carry.notes >= least && row.note.is_empty() && row.solution.is_none();
        let is_same = self.results.is_empty() && self.carry.change == Change::Nothing;
        let own = row.record.filter(|_| is_same).and_then(Record::with_spare_marks);
        let row = &Row { marked: row.marked.or(own.as_ref()).filter(|_| is_passed), ..*row };
        let start = out.len();
        if !self.is_terminal {
            self.write_row(out, row)?;
        } else if self.format.has_fields() {
            let mut text = Vec::new();
            self.write_row(&mut text, row)?;
            out.extend(inert(&String::from_utf8_lossy(&text)).bytes());
        } else {
            // The colours are ours. Only the notes can hold the input's text.
            self.write_picture(out, row, |text| inert(text).into());
        }
        // Our words on a record that cannot be read may well quote such bytes.
        let is_damaged =
            row.record.is_some_and(|it| it.batch().has_replacements && it.puzzle().is_ok());
        match memchr::memmem::find(&out[start..], "\u{fffd}".as_bytes()).filter(|_| is_damaged) {
            Some(_) => Err(Loss::Undecoded.into()),
            None => Ok(()),
        }
    }
}

/// Gives `take` the cell, with a grid as its text.
#[cfg(feature = "parquet")]
fn spelled<T>(cell: Cell<'_>, row: &Row<'_>, blank: char, take: impl FnOnce(&Cell<'_>) -> T) -> T {
    match cell {
        Cell::Value(Value::Grid(grid)) => take(&Cell::Value(Value::Text(&row.line(grid, blank)))),
        cell => take(&cell),
    }
}

/// `text` with its control characters spelled out, and those that turn the direction of writing,
/// so that it cannot steer a terminal. Tabs and line ends only lay text out, and stay. The escapes
/// are JSON's, so JSON stays valid.
pub fn inert(text: &str) -> String {
    let spell = |symbol: char| match symbol {
        '\n' | '\t' => symbol.to_string(),
        '\0'..='\u{1f}'
        | '\u{7f}'..='\u{9f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}' => {
            format!("\\u{:04x}", u32::from(symbol))
        }
        _ => symbol.to_string(),
    };
    text.chars().map(spell).collect()
}
