//! Decides whether a table starts at some line, and what its columns are.
//!
//! A table is a run of equally wide rows that holds a grid, or whose first row names the puzzles.
//! That row is a header if it holds only names.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::parse::Table;
use super::rows::{Splitter, extent, trim_row};
use super::spread;
use crate::cause::{Advice, Cause};
use crate::columns::{self, Columns, Place};
use crate::fault::{Fault, ReadError, offset};
use crate::limits::{COLUMNS, RECORD_BYTES};
use crate::options::Options;
use crate::parse::field::Content;
use crate::parse::notation::Notation;
use crate::parse::punctuation::{is_comment, is_missing};
use crate::parse::split::split;
use crate::read::buffer::{Buffer, line_length};
use crate::read::choice::{self, Sample, asked};
use crate::variant;
use crate::write::unguarded;

/// The last two separate free text, and are delimiters only if a column has been asked for.
const DELIMITERS: &[u8] = b"\t,;|: ";

/// How many rows are searched for a puzzle, when the first has none.
const SAMPLED_ROWS: usize = 16;

/// The table that starts with the next line, of `length` bytes. Its header is consumed.
///
/// Only the first line with any content may be a header over nothing.
pub(in crate::read) fn detect<R: Read>(
    buffer: &mut Buffer<R>,
    (length, is_first): (usize, bool),
    options: &Options,
    notation: &Notation,
) -> Result<Option<Table>, ReadError> {
    for &delimiter in &DELIMITERS[..if options.names_a_column() { 6 } else { 4 }] {
        // A single column has no delimiter, and a quoted field may hide one until a later line.
        let line = &buffer.unread()[..length];
        let may_split = delimiter == b',' || line.contains(&delimiter) || line.starts_with(b"\"");
        if may_split && !would_cut(line, delimiter, notation) && !line.trim_ascii().is_empty() {
            let mut probe = Probe { buffer, delimiter, spreads: Vec::new(), options, notation };
            probe.spreads = probe.spreads()?;
            if let Some(table) = probe.table(is_first)? {
                return Ok(Some(table));
            }
        }
    }
    Ok(None)
}

/// Whether `delimiter` is a part of a variant on `line`, as commas are of Solo's ids.
fn would_cut(line: &[u8], delimiter: u8, notation: &Notation) -> bool {
    let line = String::from_utf8_lossy(line);
    variant::find(&line, notation).is_some_and(|found| {
        found.text.contains(char::from(delimiter))
            && !line[..offset(&line, found.text)].contains('"')
    })
}

/// Looks at the coming rows, as one delimiter splits them.
struct Probe<'a, R> {
    buffer: &'a mut Buffer<R>,
    delimiter: u8,
    spreads: Vec<Range<usize>>,
    options: &'a Options,
    notation: &'a Notation,
}

struct Row {
    fields: Vec<String>,
    contents: Vec<Content>,
    /// How many fields it has, not counting empty ones at the end.
    used: usize,
    /// Where it ends in the unread text.
    end: usize,
    /// Whether it is a row of a drawn grid.
    is_drawn: bool,
}

impl Row {
    fn holding(&self, content: Content) -> impl Iterator<Item = usize> {
        (0..self.used).filter(move |&index| self.contents[index] == content)
    }

    fn has(&self, content: Content) -> bool {
        self.contents.contains(&content)
    }

    fn has_grid(&self) -> bool {
        self.has(Content::Puzzle) || self.has(Content::FullGrid)
    }

    /// Whether it has no grid, even among other text.
    fn is_plain(&self) -> bool {
        self.contents.iter().all(|&content| content == Content::Other)
    }

    /// Whether it has several words and no number.
    fn has_only_names(&self) -> bool {
        let filled = || self.fields.iter().filter(|field| !field.trim().is_empty());
        let is_name =
            |it: &String| it.contains(char::is_alphabetic) && !is_missing(it) || it == "#";
        filled().count() > 1 && filled().all(is_name) && self.is_plain()
    }
}

impl<R: Read> Probe<'_, R> {
    /// The runs of columns that are the cells of a grid. Only a very wide table has any.
    fn spreads(&mut self) -> io::Result<Vec<Range<usize>>> {
        let (mut rows, cells) = (Vec::<Row>::new(), self.notation.cells());
        while rows.len() <= SAMPLED_ROWS
            && rows.last().is_none_or(|row| row.fields.len() > cells)
            && let Some(row) = self.row_at(rows.last().map_or(0, |row| row.end))?
        {
            rows.push(row);
        }
        rows.retain(|row| row.fields.len() > cells && row.is_plain());
        let rows = Vec::from_iter(rows.iter().map(|row| &row.fields[..]));
        let is_cell = |it: &&String| self.notation.token(it.trim()).is_some();
        Ok(match rows.split_first() {
            Some((header, rows)) if header.iter().filter(is_cell).count() < cells => {
                spread::find(header, rows, self.notation)
            }
            _ => spread::find(&[], &rows, self.notation),
        })
    }

    fn table(&mut self, is_first: bool) -> Result<Option<Table>, ReadError> {
        let Some(first) = self.row_at(0)?.filter(|row| self.may_start(row)) else {
            return Ok(None);
        };
        let is_named = self.names_puzzles(&first);
        let has_header = is_named || first.has_only_names();
        // A puzzle with other fields may be a line with a note, until a second row is like it.
        let is_enough = first.has(Content::FullGrid) || self.options.names_a_column();
        let (mut rows, mut is_alone) = (vec![first], false);
        while let [.., last] = &rows[..]
            && rows.len() <= SAMPLED_ROWS
            && !(last.has(Content::Puzzle) && (is_enough || rows.len() > 1))
        {
            match self.row_after(last.end)? {
                Some(row) if row.is_drawn => return Ok(None),
                Some(row) if self.continues(&rows[0], &row) => rows.push(row),
                next => {
                    is_alone = next.is_none() && rows.len() == 1;
                    break;
                }
            }
        }
        let (first, is_run) = (&rows[0], rows.len() > 1);
        let with_grid = rows
            .iter()
            .find(|row| row.has(Content::Puzzle))
            .or(rows.iter().find(|row| row.has_grid()));
        let is_name = |it: &String| {
            it.is_empty() || (columns::is_name(it) && !it.starts_with([' ', '#', '%']))
        };
        let sample = match with_grid {
            Some(row) if is_run || is_alone || is_enough => row,
            None if is_named && is_run && !is_comment(&first.fields[0]) => &rows[1],
            None if has_header && is_alone && is_first && first.fields.iter().all(is_name) => first,
            _ => return Ok(None),
        };
        let table = self.columns(first, sample, has_header)?;
        self.buffer.consume(if has_header { first.end } else { 0 });
        Ok(Some(table))
    }

    fn may_start(&self, row: &Row) -> bool {
        let (is_named, is_weak) = (self.names_puzzles(row), matches!(self.delimiter, b':' | b' '));
        // `#` alone is a usual name for a column of numbers.
        if is_comment(&row.fields[0]) && row.fields[0] != "#" {
            let is_terse = row.fields.iter().all(|it| !columns::bare(it).contains(' '));
            return !is_weak && row.used > 1 && (is_named || (row.has_only_names() && is_terse));
        }
        let has_fields = row.fields.len() > 1 && row.used > 0;
        !row.is_drawn
            && (is_named || (has_fields && (!is_weak || row.has_grid() || row.has_only_names())))
    }

    /// Whether `row` is as wide as `first`. Any width will do if the puzzles' column is known.
    fn continues(&self, first: &Row, row: &Row) -> bool {
        let is_known = self.names_puzzles(first) || first.has_grid();
        let is_word = |it: &str| {
            !it.contains(char::is_whitespace)
                && it.starts_with(|it: char| it.is_alphanumeric() || it == '.')
        };
        let has_id = |row: &Row| row.fields[0].trim().parse::<u32>().is_ok();
        let is_header =
            self.names_puzzles(row) || (row.has_only_names() && !(is_known && first.used > 1));
        !is_header
            && (self.has_row_names(first, row)
                || match (first.fields.len(), row.fields.len()) {
                    (1, width) => width == 1 && (row.has_grid() || is_word(&row.fields[0])),
                    (_, width) if is_known => width > 1 || (row.has_grid() && !first.has_grid()),
                    // One field alone is a title or a count, unless it is an id like the next row's.
                    _ if first.used == 1 && !(has_id(first) && has_id(row)) => false,
                    (ours, theirs) => first.used <= theirs && row.used <= ours,
                })
    }

    /// Whether `row` starts with a field that `header` has no name for, as R writes its tables.
    fn has_row_names(&self, header: &Row, row: &Row) -> bool {
        let is_grid = |index: usize| row.contents[index].is_grid();
        row.fields.len() == header.fields.len() + 1
            && row.has_grid()
            && match header.fields.iter().position(|name| choice::is_puzzle_name(name)) {
                Some(index) => !is_grid(index) && is_grid(index + 1),
                None => {
                    let is_terse = header.fields.iter().all(|name| !name.contains(' '));
                    header.has_only_names() && is_terse && row.fields[0].parse::<u32>().is_ok()
                }
            }
    }

    fn names_puzzles(&self, row: &Row) -> bool {
        let asked = self.options.puzzle_column.as_ref().filter(|it| it.parse::<usize>().is_err());
        let has_name = match &row.fields[..] {
            // With a capital it is the title of a solution.
            [name] if name.starts_with(char::is_lowercase) && choice::is_solution_name(name) => {
                true
            }
            names => names.iter().any(|name| choice::is_puzzle_name(name)),
        };
        row.is_plain()
            && (has_name || asked.is_some_and(|it| columns::find(&row.fields, it).is_some()))
    }

    /// With no header, the first puzzle in `row` fixes the column, or else the first full grid.
    fn columns(&self, first: &Row, row: &Row, has_header: bool) -> Result<Table, ReadError> {
        let (named, width) = if has_header { (first.used, 0) } else { (0, first.fields.len()) };
        let shift = usize::from(has_header && self.has_row_names(first, row));
        let unnamed = (named + shift..row.used.max(width)).map(columns::numbered);
        let mut names = columns::distinct(
            (0..shift)
                .map(columns::numbered)
                .chain(first.fields[..named].iter().map(|name| unguarded(name).to_owned()))
                .chain(unnamed),
        );
        if names.len() > COLUMNS {
            return Err(ReadError::Stopped(Fault::of_record(Cause::TooWide, self.buffer.line)));
        }
        let chosen = |name: &Option<String>, usual: &str| {
            let name = name.as_ref().filter(|&name| has_header || name != usual);
            name.map(|name| asked(&names, name)).transpose()
        };
        let sample = Sample { names: &names, contents: &row.contents };
        let mut grids = row.holding(Content::Puzzle).chain(row.holding(Content::FullGrid));
        let puzzle = match chosen(&self.options.puzzle_column, "puzzle")? {
            Some(index) => index,
            None if !has_header => grids.next().unwrap_or(0),
            None => sample
                .puzzle(self.options)?
                .or((row.end == first.end).then_some(0))
                .ok_or_else(|| {
                    let message =
                        format!("none of the columns {} has puzzles", choice::list(names.iter()));
                    ReadError::Column(message, Some(Advice::SolutionsAsPuzzles))
                })?,
        };
        let reference = chosen(&self.options.reference_column, "")?;
        let solution = chosen(&self.options.solution_column, "solution")?;
        let solution = solution.or_else(|| sample.solution([Some(puzzle), reference]));
        if !has_header {
            solution.into_iter().for_each(|index| "solution".clone_into(&mut names[index]));
            "puzzle".clone_into(&mut names[puzzle]);
        }
        let places = [Some(puzzle), solution, reference].map(|it| it.map(Place::field));
        let (columns, spreads) =
            (Arc::new(Columns::new(names, places, false)), self.spreads.clone());
        let (delimiter, is_guess) =
            (self.delimiter, !has_header && self.options.puzzle_column.is_none());
        Ok(Table { delimiter, spreads, columns, puzzle, has_header, is_guess })
    }

    /// The first row from `start` on that is neither empty, a rule nor a comment.
    fn row_after(&mut self, mut start: usize) -> io::Result<Option<Row>> {
        while let Some(row) = self.row_at(start)? {
            let is_rule = row.fields.iter().all(|it| it.trim().trim_matches(['-', ':']).is_empty());
            if !is_rule && (row.has_grid() || !is_comment(&row.fields[0])) {
                return Ok(Some(row));
            }
            start = row.end;
        }
        Ok(None)
    }

    /// The row that starts at `start`. One with an open quote is taken to end with its line.
    fn row_at(&mut self, start: usize) -> io::Result<Option<Row>> {
        if start > RECORD_BYTES {
            return Ok(None);
        }
        let (delimiter, notation) = (self.delimiter, self.notation);
        let length = match self
            .buffer
            .scan(start, |it, is_last| extent(it, is_last, delimiter, |_, _| false))?
        {
            Some(Ok(length)) => Some(length),
            _ => self.buffer.scan(start, line_length)?,
        };
        let Some(length @ 1..) = length else { return Ok(None) };
        let text = String::from_utf8_lossy(&self.buffer.unread()[start..start + length]);
        let mut splitter = Splitter::new(delimiter, self.spreads.clone());
        let split_row = splitter.split(trim_row(&text));
        let mut fields: Vec<_> = split_row.iter().take(COLUMNS + 1).map(str::to_owned).collect();
        fields.resize(fields.len().max(1), String::new());
        let contents = Vec::from_iter(fields.iter().map(|field| Content::of(field, notation)));
        // A header has no one name for the columns of a grid.
        let joined = fields.iter_mut().zip(&contents).filter(|(field, content)| {
            !self.spreads.is_empty()
                && !content.is_grid()
                && field.split(char::from(delimiter)).count() == notation.cells()
        });
        joined.zip(["puzzle", "solution"]).for_each(|((field, _), name)| name.clone_into(field));
        Ok(Some(Row {
            contents,
            used: split_row.used().min(fields.len()),
            end: start + length,
            is_drawn: split(trim_row(&text), notation)
                .is_some_and(|it| it.len() == notation.size()),
            fields,
        }))
    }
}
