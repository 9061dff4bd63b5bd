//! Turns rows into bytes, on any thread.

use std::sync::Arc;

use ninefold_core::Symbols;

use super::heading::Heading;
use super::jsonl::Key;
use super::notes::EXTRAS;
use super::row::{Row, spell};
use crate::limits::{LINE_BYTES, RECORD_BYTES};
use crate::parse::places;
use crate::{Batch, Carry, Change, Field, Format, Loss, Notation, Notes, Record, Ties};

/// Appends rows to a buffer, for a [`Writer`](super::Writer) to pass on.
#[derive(Clone, Debug, Default)]
pub struct Encoder {
    /// The format that it writes.
    pub format: Format,
    /// The result fields.
    pub results: Vec<Field>,
    /// How it carries records.
    pub carry: Carry,
    pub(super) heading: Heading,
    pub(super) reads_csv: bool,
    /// The fast path: whether the row of a [bare grid](Row::bare_grid) is just its cells.
    pub(super) writes_cells_alone: bool,
    /// The size of the lines that need not state theirs.
    pub(super) size: Option<usize>,
    /// The size and the symbols of the first input.
    pub(super) symbols: Option<(usize, Symbols)>,
    /// Which of the [`EXTRAS`] a table has.
    pub(super) extras: [bool; EXTRAS.len()],
    /// Those of the heading, the results and the extras, in JSON Lines.
    pub(super) keys: Vec<Key>,
    /// What the column `file` says.
    pub source: Arc<str>,
    #[cfg(feature = "parquet")]
    pub(super) plan: crate::parquet::Plan,
}

impl Encoder {
    /// An encoder whose rows have the input's columns, and then these `results`.
    pub fn new(format: Format, results: &[Field]) -> Encoder {
        Encoder { format, results: results.to_vec(), ..Encoder::default() }
    }

    /// Carries records in this way.
    #[must_use]
    pub fn carrying(self, carry: Carry) -> Encoder {
        Encoder { carry, ..self }
    }

    /// Appends `row`.
    ///
    /// # Errors
    ///
    /// The format cannot hold all of it. What has been appended is then no whole row.
    #[inline]
    pub fn write(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        if let Some(grid) = self.writes_cells_alone.then(|| row.bare_grid()).flatten() {
            spell(out, grid.values(), b'.');
            out.push(b'\n');
            return Ok(());
        }
        let is_unusual = |it: Record<'_>| it.batch.has_replacements || it.marks().is_some();
        if self.carry.is_terminal || row.record.is_some_and(is_unusual) {
            return self.write_warily(out, row);
        }
        self.write_row(out, row)
    }

    /// Whether it writes a solution as its cells and any word on it, whatever its record holds.
    pub fn is_bare(&self) -> bool {
        self.format == Format::Line && self.carry.notes < Notes::Kept && !self.carry.is_colored
    }

    /// What it would lose of `batch`, or leave stale, apart from what is in the records.
    pub fn loses(&self, batch: &Batch) -> Option<Loss> {
        let is_wanted = |loss: &Loss| match loss {
            Loss::Comments | Loss::Late | Loss::Unclear => self.keeps_comments(),
            _ => self.format.has_fields() && self.carry.notes > Notes::Dropped,
        };
        if batch.habit.has_pairs && self.changes_cells() {
            return Some(Loss::Apart);
        }
        let Notation { shape, symbols, .. } = batch.notation;
        // Only a table's records may have other symbols at another size.
        let is_other = |(size, first): (usize, Symbols)| {
            !first.as_bytes().iter().zip(symbols.as_bytes()).all(|(a, b)| a.eq_ignore_ascii_case(b))
                && (size == shape.size() || !self.format.has_fields())
        };
        if self.passes_records() && self.symbols.is_some_and(is_other) && batch.readable() > 0 {
            return Some(Loss::Symbols);
        }
        let is_asked = self.carry.notes == Notes::Expected;
        let comments = || [&batch.head, &batch.foot].into_iter().filter(|_| is_asked);
        let has_grid = |text: &String| !places::find(text, false, &batch.notation).is_empty();
        let is_stale = self.carry.change == Change::Places && comments().any(has_grid);
        let is_damaged = batch.has_replacements && comments().any(|it| it.contains('\u{fffd}'));
        let stale = is_stale.then(|| Loss::Stale("note".into()));
        batch.unkept.clone().filter(is_wanted).or(stale).or(is_damaged.then_some(Loss::Undecoded))
    }

    /// What it must keep together of `batch` and its neighbours, if it keeps notes at all.
    pub fn ties(&self, batch: &Batch) -> Option<Ties> {
        self.keeps_comments().then(|| Ties::of(batch, self.changes_cells()))
    }

    fn changes_cells(&self) -> bool {
        matches!(self.carry.change, Change::Places | Change::Clues)
    }

    /// Whether spare pencil marks go with their puzzles. In a line they are one of its notes.
    pub fn keeps_marks(&self) -> bool {
        let least = if self.format == Format::Line { Notes::Kept } else { Notes::InTables };
        self.carry.notes >= least && self.passes_records()
    }

    /// Whether its rows stand for their records, rather than being results about them.
    pub(super) fn passes_records(&self) -> bool {
        self.results.is_empty() || self.carry.change != Change::Nothing
    }

    #[inline(always)]
    fn write_row(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        let start = out.len();
        match self.format {
            Format::Line | Format::Grid => self.write_picture(out, row, |text| text.into()),
            Format::Jsonl => self.write_object(out, row)?,
            Format::Csv => self.write_columns(out, row)?,
            #[cfg(feature = "parquet")]
            Format::Parquet => return self.write_columns(out, row),
        }
        let most = if self.format == Format::Jsonl { LINE_BYTES } else { RECORD_BYTES };
        if out.len() - start > most { Err(Loss::TooLong(most).into()) } else { Ok(()) }
    }

    /// Writes a row that goes to a terminal, or has pencil marks, or bytes that could not be decoded.
    #[cold]
    fn write_warily(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        // A list of deleted marks is a part of a note, and a drawn grid may be without that.
        let is_drawn = self.format == Format::Grid && row.puzzle.is_none();
        let own = row.record.filter(|it| row.marked.is_none() && (is_drawn || !it.lists_marks()));
        let own = own.and_then(Record::marked);
        let row =
            &Row { marked: row.marked.or(own.as_ref()).filter(|_| self.keeps_marks()), ..*row };
        let start = out.len();
        if !self.carry.is_terminal {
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
            row.record.is_some_and(|it| it.batch.has_replacements && it.puzzle().is_ok());
        match memchr::memmem::find(&out[start..], "\u{fffd}".as_bytes()).filter(|_| is_damaged) {
            Some(_) => Err(Loss::Undecoded.into()),
            None => Ok(()),
        }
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
