//! Turns the rows of a table into records.

use std::sync::Arc;

use super::rows::{self, Fields, Splitter, trim_row};
use crate::batch::Batch;
use crate::cause::Cause;
use crate::columns::{self, Columns, Place};
use crate::fault::{Fault, Flaw};
use crate::limits::COLUMNS;
use crate::parse::field::{self, Content};
use crate::parse::notation::Notation;
use crate::parse::position::Position;
use crate::parse::punctuation::{is_comment, line_length};
use crate::parse::{run, sized};
use crate::read::frame::Frame;
use crate::read::{choice, text};
use crate::variant;

/// What the start of a source has settled about its rows.
#[derive(Clone, Debug)]
pub(in crate::read) struct Table {
    pub(super) delimiter: u8,
    pub(super) columns: Arc<Columns>,
    pub(super) puzzle: usize,
    pub(super) has_header: bool,
    /// Whether no header or option says which column has the puzzles.
    pub(super) is_guess: bool,
}

impl Table {
    pub(in crate::read) fn heading(&self) -> Option<Arc<Columns>> {
        self.has_header.then(|| Arc::clone(&self.columns))
    }

    /// Finds the end of the first row.
    pub(in crate::read) fn extent(
        &self,
        bytes: &[u8],
        is_last: bool,
        notation: &Notation,
    ) -> Option<Result<usize, Flaw>> {
        let is_stray = |before: &[u8], field: &[u8]| self.encloses_rows(before, field, notation);
        rows::extent(bytes, is_last, self.delimiter, is_stray)
    }

    /// Whether the quotes around a `field` of several lines are two accidents: the first has the
    /// puzzle of its own row after it, or the second is a sign for inches in another row.
    fn encloses_rows(&self, before: &[u8], field: &[u8], notation: &Notation) -> bool {
        let delimiter = char::from(self.delimiter);
        let (before, field) = (String::from_utf8_lossy(before), String::from_utf8_lossy(field));
        let has_puzzle = |line: &str, index: usize| {
            let mut fields = line.split(delimiter).skip(index);
            let (cells, next) = (fields.next().unwrap_or_default(), fields.next());
            // A reply may restate the puzzle, and has a space after its commas.
            let is_prose = cells.contains([' ', '"']) || next.is_some_and(|it| it.starts_with(' '));
            (line.contains(delimiter) || self.columns.names.len() == 1)
                && Content::of(cells, notation).is_grid()
                && !(is_prose || before.contains(cells))
        };
        let (mut lines, first) = (field.lines(), before.matches(delimiter).count());
        let last = field.rsplit([delimiter, '\n', ' ']).next().unwrap_or_default();
        let is_inches = last.len() <= 2 && last.parse::<u8>().is_ok();
        lines.next().zip(self.puzzle.checked_sub(first)).is_some_and(|(it, at)| has_puzzle(it, at))
            || (is_inches && lines.any(|line| has_puzzle(line, self.puzzle)))
    }

    /// Where the first of these whole `lines` that is another header starts, as when files are
    /// joined, and the table that goes on below it.
    pub(in crate::read) fn next_header(&self, lines: &[u8]) -> Option<(usize, Table)> {
        // Its first letter may be a capital.
        let name = columns::bare(&self.columns.names[self.puzzle]);
        let tail =
            name.as_bytes().get(1..).filter(|tail| tail.len() > 1).unwrap_or(name.as_bytes());
        let (mut splitter, mut from) = (Splitter::new(self.delimiter), 0);
        memchr::memmem::find_iter(lines, tail).find_map(|index| {
            let next = lines.get(index + tail.len()).copied().unwrap_or(b'\n');
            (index >= from && !next.is_ascii_alphanumeric() && !tail.is_empty()).then_some(())?;
            let start = memchr::memrchr(b'\n', &lines[..index]).map_or(0, |end| end + 1);
            from = start + line_length(&lines[start..]);
            let row = trim_row(str::from_utf8(&lines[start..from]).ok()?);
            Some((start, self.below(row, splitter.split(row))?))
        })
    }

    fn below(&self, row: &str, fields: Fields) -> Option<Table> {
        let old = &self.columns.names;
        let is_name =
            |it: &str| it.is_empty() || columns::is_name(it) || old.iter().any(|old| old == it);
        fields.iter().all(is_name).then_some(())?;
        // A column keeps its name, however this header spells it.
        let known = |name| {
            columns::find(old, crate::write::unguarded(name))
                .map_or(name, |index| old[index].as_str())
        };
        let names =
            columns::distinct(fields.iter().take(fields.used()).map(|it| known(it).to_owned()));
        let puzzle = columns::find(&names, &old[self.puzzle]).filter(|_| names.len() <= COLUMNS)?;
        let is_remark = is_comment(row) && !old.contains(&names[0]);
        let moved = |place: &Option<Place>| columns::find(&names, &old[place.as_ref()?.index]);
        let named = || names.iter().position(|name| choice::is_solution_name(name));
        let reference = moved(&self.columns.reference);
        let solution =
            moved(&self.columns.solution).or_else(named).filter(|&it| Some(it) != reference);
        // A reference that is gone is missing, and no reason to mark by the rules.
        let reference = reference.or(self.columns.reference.as_ref().map(|_| usize::MAX));
        let is_same = names == *old;
        let columns = if is_same {
            Arc::clone(&self.columns)
        } else {
            Arc::new(Columns::of_table(names, [Some(puzzle), solution, reference]))
        };
        (!is_remark).then_some(Table {
            columns,
            puzzle,
            has_header: self.has_header || !is_same,
            ..*self
        })
    }

    pub(in crate::read) fn parse<'a>(
        &self,
        rows: impl Iterator<Item = Frame<&'a str>>,
        batch: &mut Batch,
    ) {
        let mut splitter = Splitter::new(self.delimiter);
        let mut wider = Arc::clone(&self.columns);
        let notation = &{ batch.notation };
        batch.delimiter = Some(self.delimiter.into()).filter(|_| !self.has_header);
        for Frame { text, lines, .. } in rows {
            let (row, line) = (trim_row(text), *lines.start());
            let fields = splitter.split(row);
            let boxes = match self.columns.boxes {
                None if !self.has_header && !notation.is_classic() => {
                    row.rsplit_once(sized::BOX).map(|it| it.1)
                }
                index => index.map(|index| fields.get(index)),
            };
            let (position, own) = sized::read(fields.get(self.puzzle), boxes, false, notation);
            let is_doubtful = position.is_err() || row.starts_with(['#', '%']);
            if is_doubtful && line == *lines.end() {
                if self.is_comment(row, fields, notation) {
                    text::skip_comment((line, row), notation, batch);
                    continue;
                } else if self.is_filler(row, fields) {
                    continue;
                }
            }
            let has_note =
                || row.len() > notation.cells() && run::find(row, notation).next().is_some();
            if self.is_guess
                && fields.len() == 1
                && has_note()
                && variant::find(row, notation).is_none()
            {
                let (stated, row) = sized::on_line(row, notation);
                text::runs::read((line, &row), stated.as_deref().unwrap_or(notation), false, batch);
                continue;
            }
            let width = self.width(fields);
            if width > COLUMNS {
                batch.record(lines, Err(Fault::of_record(Cause::TooWide, line)));
                continue;
            }
            let position = position.and_then(|it| {
                self.check_alignment(it, fields, own.as_deref().unwrap_or(notation))
            });
            let locate = |flaw| self.in_row(flaw, row, fields).locate(line, row);
            batch.record(lines, position.map_err(locate));
            batch.set_notation(own.as_deref());

            let is_wider = width > self.columns.names.len();
            if is_wider && width != wider.names.len() {
                wider = Arc::new(self.widened(width));
            }
            let columns = if is_wider { &wider } else { &self.columns };
            batch.set_fields(columns, fields.text, fields.iter().take(width));
        }
    }

    /// Below a header, a line with the table's fields is a row, whatever starts it.
    fn is_comment(&self, row: &str, fields: Fields, notation: &Notation) -> bool {
        let count = self.columns.names.len();
        let has_fields = count > 1 && (fields.used()..=fields.len()).contains(&count);
        let has_puzzle =
            || self.puzzle > 0 && Content::of(fields.get(self.puzzle), notation).is_grid();
        is_comment(row) && !(self.has_header && (has_fields || has_puzzle()))
    }

    /// Whether the row is empty or a rule.
    fn is_filler(&self, row: &str, fields: Fields) -> bool {
        let is_rule = self.delimiter == b'|' && row.trim_matches(['|', '-', ':', ' ']).is_empty();
        // In a table of one column, a data frame writes a missing value as two quotes.
        let is_empty = fields.used() == 0 && (fields.len() > 1 || !row.contains('"'));
        is_empty || is_rule
    }

    /// How many columns the row needs. Empty fields past the header's last do not count.
    #[inline]
    fn width(&self, fields: Fields) -> usize {
        let named = self.columns.names.len();
        if fields.len() <= named { named } else { fields.used().max(named) }
    }

    /// A row that has lost a field may have its solution where the puzzle should be. With no header,
    /// a second puzzle would be lost.
    #[inline]
    fn check_alignment(
        &self,
        position: Position,
        fields: Fields,
        notation: &Notation,
    ) -> Result<Position, Flaw> {
        let has_slid = self.columns.solution.as_ref().is_some_and(|solution| {
            fields.len() < self.columns.names.len() && solution.index > self.puzzle
        });
        if has_slid
            && position.is_full()
            && fields.iter().skip(self.puzzle + 1).all(|field| field.len() < notation.cells())
        {
            return Err(Cause::OnlySolution.at(0..fields.get(self.puzzle).len()));
        }
        let is_second = |(index, text): (usize, &str)| {
            let is_known = index == self.puzzle
                || self.columns.solution.as_ref().is_some_and(|it| it.index == index);
            let is_other =
                |other: Position| !other.is_full() && !other.keeps(position.grid.as_ref());
            !is_known
                && text.len() >= notation.cells()
                && field::parse(text, notation).is_ok_and(is_other)
        };
        if self.is_guess && fields.iter().enumerate().any(is_second) {
            return Err(Cause::SecondPuzzle.at(0..fields.get(self.puzzle).len()));
        }
        Ok(position)
    }

    /// Moves a flaw in the puzzle's field to its place in the row.
    fn in_row(&self, flaw: Flaw, row: &str, fields: Fields) -> Flaw {
        let before: usize = fields.iter().take(self.puzzle).map(|field| field.len() + 1).sum();
        let (before, field) = (before.min(row.len()), fields.get(self.puzzle));
        // Quotes may have pushed the field further along.
        let further = memchr::memmem::find(&row.as_bytes()[before..], field.as_bytes());
        flaw.moved(before + further.unwrap_or(0))
    }

    fn widened(&self, width: usize) -> Columns {
        let names = &self.columns.names;
        let names = names.iter().cloned().chain((names.len()..width).map(columns::numbered));
        Columns { names: columns::distinct(names), ..Columns::clone(&self.columns) }
    }
}
