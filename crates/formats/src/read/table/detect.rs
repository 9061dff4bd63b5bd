//! Decides whether a table starts at some line, and what its columns are.

use std::io::{self, Read};
use std::sync::Arc;

use super::rows::{Extent, Splitter, extent};
use super::{Table, trim_row};
use crate::columns::{self, Columns, Place};
use crate::fault::Cause;
use crate::limits::{COLUMNS, RECORD_BYTES};
use crate::read::buffer::Buffer;
use crate::read::cells::Symbols;
use crate::read::choice::{self, Sample};
use crate::read::field::Content;
use crate::read::text;
use crate::{Fault, Options, ReadError};

const DELIMITERS: &[u8] = b"\t,;|";

/// These separate free text, and are delimiters only if a column has been asked for.
const WEAK_DELIMITERS: &[u8] = b": ";

/// How many rows are searched for a puzzle, when the first has none.
const SAMPLED_ROWS: usize = 16;

pub(in crate::read) struct Detector {
    splitters: Vec<(u8, Splitter)>,
}

/// A row that has been looked at, but not consumed.
struct Peeked {
    fields: Vec<String>,
    contents: Vec<Content>,
    /// Where it ends in the unread text.
    end: usize,
    is_grid_row: bool,
}

/// Looks at the coming rows as one delimiter splits them.
struct Probe<'a, R> {
    buffer: &'a mut Buffer<R>,
    delimiter: u8,
    splitter: &'a mut Splitter,
    options: &'a Options,
    symbols: Symbols,
}

impl Detector {
    pub(in crate::read) fn new(options: &Options) -> Detector {
        let is_asked = options.puzzle_column.is_some() || options.solution_column.is_some();
        let delimiters = DELIMITERS.iter().chain(WEAK_DELIMITERS.iter().filter(|_| is_asked));
        Detector { splitters: delimiters.map(|&byte| (byte, Splitter::new(byte))).collect() }
    }

    /// The table that starts with the next line, of `length` bytes. Its header is consumed.
    pub(in crate::read) fn detect<R: Read>(
        &mut self,
        buffer: &mut Buffer<R>,
        length: usize,
        options: &Options,
        symbols: Symbols,
    ) -> Result<Option<Table>, ReadError> {
        let line = &buffer.unread()[..length];
        // `#` alone is a usual name for a column of numbers.
        let is_number_sign = matches!(line, [b'#', next, ..] if DELIMITERS.contains(next));
        if line.trim_ascii().is_empty()
            || (text::is_comment(&buffer.text(length)) && !is_number_sign)
        {
            return Ok(None);
        }
        for (delimiter, splitter) in &mut self.splitters {
            // A single column has no delimiter, and a quoted field may hide one until a later line.
            let line = &buffer.unread()[..length];
            if *delimiter == b',' || line.contains(delimiter) || line.starts_with(b"\"") {
                let mut probe = Probe { buffer, delimiter: *delimiter, splitter, options, symbols };
                if let Some(table) = probe.table()? {
                    return Ok(Some(table));
                }
            }
        }
        Ok(None)
    }
}

impl Peeked {
    fn has(&self, content: Content) -> bool {
        self.contents.contains(&content)
    }

    fn has_grid(&self) -> bool {
        self.has(Content::Puzzle) || self.has(Content::FullGrid)
    }

    /// How many fields it has, not counting empty ones at the end.
    fn used(&self) -> usize {
        self.fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether it has several words and no number, as a header does.
    fn has_only_words(&self) -> bool {
        let filled = || self.fields.iter().filter(|field| !field.trim().is_empty());
        filled().count() > 1
            && filled().all(|field| field.contains(char::is_alphabetic) || field == "#")
            && !self.has_grid()
    }
}

impl<R: Read> Probe<'_, R> {
    fn table(&mut self) -> Result<Option<Table>, ReadError> {
        let Some(first) = self.row_at(0)?.filter(|first| !first.is_grid_row) else {
            return Ok(None);
        };
        if first.has_grid() {
            return self.without_header(first);
        }
        let sample = if self.names_a_column(&first) {
            self.row_under_known_header(&first)?
        } else if first.has_only_words() {
            self.row_under_unknown_header(&first)?
        } else {
            None
        };
        let Some(sample) = sample else { return Ok(None) };
        let table = self.with_header(&first, &sample)?;
        self.buffer.consume(first.end);
        Ok(Some(table))
    }

    fn names_a_column(&self, row: &Peeked) -> bool {
        let asked =
            self.options.puzzle_column.as_ref().filter(|name| name.parse::<usize>().is_err());
        let has_name = match &row.fields[..] {
            [name] if is_lowercase(name) && choice::is_solution_name(name) => true,
            names => names.iter().any(|name| choice::is_puzzle_name(name)),
        };
        !row.has_grid()
            && (has_name || asked.is_some_and(|name| choice::find(&row.fields, name).is_some()))
    }

    /// The first row, unless `header` is only a title such as `Puzzles, by date`.
    fn row_under_known_header(&mut self, header: &Peeked) -> io::Result<Option<Peeked>> {
        let Some(row) = self.row_after(header)? else { return Ok(None) };
        let fits = match header.fields.len() {
            1 => row.fields.len() == 1 && (row.has_grid() || is_lone_header(header, &row)),
            _ => row.fields.len() > 1 || row.has_grid(),
        };
        let is_real_header =
            self.names_a_column(&row) || (header.used() == 1 && row.has_only_words());
        Ok(Some(row).filter(|row| fits && !row.is_grid_row && !is_real_header))
    }

    /// The first row with a grid, if those up to it are as wide as `header`.
    fn row_under_unknown_header(&mut self, header: &Peeked) -> io::Result<Option<Peeked>> {
        let fits = |row: &Peeked| {
            (row.used().min(header.used())..=row.fields.len()).contains(&header.fields.len())
                && row.used() <= header.fields.len()
        };
        let mut next = self.row_after(header)?;
        for _ in 0..SAMPLED_ROWS {
            match next.filter(|row| fits(row) && !row.has_only_words()) {
                Some(row) if row.has_grid() => return Ok(Some(row)),
                Some(row) => next = self.row_after(&row)?,
                None => break,
            }
        }
        Ok(None)
    }

    fn with_header(&self, header: &Peeked, row: &Peeked) -> Result<Table, ReadError> {
        let named = header.fields.iter().take(header.used()).cloned();
        let names = self.names(named.chain((header.used()..row.used()).map(columns::numbered)))?;
        let sample = Sample { names: &names, contents: &row.contents };
        let puzzle = match &self.options.puzzle_column {
            Some(name) => asked(&names, name)?,
            None => sample.puzzle(self.options)?.ok_or_else(|| {
                let names = choice::list(names.iter());
                ReadError::Column(format!(
                    "none of the columns {names} has puzzles; to read solutions as puzzles, \
                     name their column with --puzzle-column"
                ))
            })?,
        };
        let solution = match &self.options.solution_column {
            Some(name) => Some(asked(&names, name)?),
            None => sample.solution(puzzle, self.options)?,
        };
        Ok(self.settle(names, puzzle, solution, true))
    }

    /// The first field that is a puzzle fixes the column, and a full grid does only if none is.
    fn without_header(&mut self, first: Peeked) -> Result<Option<Table>, ReadError> {
        if first.fields.len() == 1 {
            return Ok(None);
        }
        let width = first.fields.len();
        let row = self.row_with_puzzle(first)?;
        let mut names = self.names((0..width.max(row.used())).map(columns::numbered))?;
        let holding = |content, except| {
            (0..row.used()).find(|&index| row.contents[index] == content && Some(index) != except)
        };
        let puzzle =
            holding(Content::Puzzle, None).or(holding(Content::FullGrid, None)).unwrap_or(0);
        let or_found = |name: &Option<String>, usual: &str, found| match name {
            Some(name) if name != usual => asked(&names, name).map(Some),
            _ => Ok(found),
        };
        let puzzle = or_found(&self.options.puzzle_column, "puzzle", None)?.unwrap_or(puzzle);
        let solution = holding(Content::FullGrid, Some(puzzle));
        let solution = or_found(&self.options.solution_column, "solution", solution)?;
        solution.into_iter().for_each(|index| names[index] = "solution".to_owned());
        names[puzzle] = "puzzle".to_owned();
        Ok(Some(self.settle(names, puzzle, solution, false)))
    }

    /// `first`, unless it has lost its puzzle and a row soon after has not.
    fn row_with_puzzle(&mut self, first: Peeked) -> io::Result<Peeked> {
        let mut end = first.end;
        for _ in (0..SAMPLED_ROWS).take_while(|_| !first.has(Content::Puzzle)) {
            match self.row_at(end)? {
                Some(row) if row.has(Content::Puzzle) => return Ok(row),
                Some(row) => end = row.end,
                None => break,
            }
        }
        Ok(first)
    }

    fn names(&self, names: impl Iterator<Item = String>) -> Result<Vec<String>, ReadError> {
        let names = columns::distinct(names.take(COLUMNS + 1));
        if names.len() > COLUMNS {
            return Err(ReadError::Stopped(Fault::of_record(Cause::TooWide, self.buffer.line)));
        }
        Ok(names)
    }

    fn settle(
        &self,
        names: Vec<String>,
        puzzle: usize,
        solution: Option<usize>,
        has_header: bool,
    ) -> Table {
        let (place, solution) = (Some(Place::field(puzzle)), solution.map(Place::field));
        let columns = Arc::new(Columns { names, puzzle: place, solution, json: false });
        Table { delimiter: self.delimiter, columns, puzzle, has_header }
    }

    /// The next row that has something in it.
    fn row_after(&mut self, previous: &Peeked) -> io::Result<Option<Peeked>> {
        let mut end = previous.end;
        while let Some(row) = self.row_at(end)? {
            if row.used() > 0 && (row.has_grid() || !text::is_comment(&row.fields[0])) {
                return Ok(Some(row));
            }
            end = row.end;
        }
        Ok(None)
    }

    /// The row that starts at `start`. One with an open quote is taken to end with its line.
    fn row_at(&mut self, start: usize) -> io::Result<Option<Peeked>> {
        if start > RECORD_BYTES {
            return Ok(None);
        }
        let delimiter = self.delimiter;
        let length =
            match self.buffer.scan(start, |bytes, is_last| extent(bytes, is_last, delimiter))? {
                Some(Extent::Row(length)) => Some(length),
                _ => self.buffer.scan(start, crate::read::buffer::line_length)?,
            };
        let Some(length @ 1..) = length else { return Ok(None) };
        let text = String::from_utf8_lossy(&self.buffer.unread()[start..start + length]);
        let row = trim_row(&text);
        let fields: Vec<String> =
            self.splitter.split(row).iter().take(COLUMNS + 1).map(str::to_owned).collect();
        let contents = fields.iter().map(|field| Content::of(field, self.symbols)).collect();
        let is_grid_row = text::is_row(row, self.symbols);
        Ok(Some(Peeked { fields, contents, end: start + length, is_grid_row }))
    }
}

/// Whether a header of one name is over a bad first row, rather than a title over other text.
fn is_lone_header(header: &Peeked, row: &Peeked) -> bool {
    let is_one_word = |field: &str| !field.contains(char::is_whitespace);
    is_lowercase(&header.fields[0])
        && is_one_word(&row.fields[0])
        && row.fields[0].starts_with(|first: char| first.is_alphanumeric() || first == '.')
}

/// Programs name columns in lower case, and people start titles with a capital.
fn is_lowercase(name: &str) -> bool {
    name.starts_with(char::is_lowercase)
}

/// The column that a flag asks for, by name or by number.
fn asked(names: &[String], wanted: &str) -> Result<usize, ReadError> {
    let numbered =
        || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    choice::find(names, wanted).or_else(numbered).ok_or_else(|| {
        let names = choice::list(names.iter());
        ReadError::Column(format!("there is no column {wanted:?}; the columns are {names}"))
    })
}
