//! Decides whether a table starts at some line, and what its columns are.
//!
//! A table is a run of equally wide rows that holds a grid, or whose first row names the puzzles.
//! That row is a header if it holds only names.

use std::io::{self, Read};
use std::ops::Range;

use super::Table;
use super::rows::{Splitter, extent, trim_row};
use crate::limits::{COLUMNS, RECORD_BYTES};
use crate::parse::field::Content;
use crate::parse::punctuation::{is_comment, is_missing};
use crate::parse::split::split;
use crate::read::buffer::{Buffer, line_length};
use crate::read::choice::{self, Keys, LONE_NAMES, Sample, asked};
use crate::write::unguarded;
use crate::{
    Advice, Cause, Columns, Fault, Notation, Options, Position, ReadError, columns, offset, variant,
};

/// The last two separate free text, and are delimiters only if a column has been asked for.
const DELIMITERS: &[u8] = b"\t,;|: ";

/// How many rows are searched for a puzzle, when the first has none.
const SAMPLED_ROWS: usize = 16;

/// A longer line is not the header of a single column.
const LONGEST_NAME: usize = 200;

/// The table that starts with the next line, of `length` bytes. Its header is consumed.
///
/// Only the first line with any content may be a header over nothing.
pub(in crate::read) fn detect<R: Read>(
    buffer: &mut Buffer<R>,
    (length, is_first): (usize, bool),
    options: &Options,
    notation: &Notation,
) -> Result<Option<Table>, ReadError> {
    // R's `write.table` parts its quoted names with spaces.
    let line = &buffer.unread()[..length];
    let is_spaced = line.starts_with(b"\"") && line.split(|&it| it == b'"').nth(2) == Some(b" ");
    let usual = &DELIMITERS[..if options.names_a_column() { 6 } else { 4 }];
    for &delimiter in is_spaced.then_some(&b' ').into_iter().chain(usual) {
        // A single column has no delimiter, and a quoted field may hide one until a later line.
        let line = &buffer.unread()[..length];
        let is_name = delimiter == b',' && length <= LONGEST_NAME;
        let may_split = is_name || line.contains(&delimiter) || line.starts_with(b"\"");
        if may_split && !would_cut(line, delimiter, notation) && !line.trim_ascii().is_empty() {
            let mut probe =
                Probe { buffer, delimiter, cells: Columns::default(), options, notation };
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
    /// The columns of a table that has one for each cell.
    cells: Columns,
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
    is_quoted: bool,
    /// Whether it is the header of a single column that is not called for the puzzles.
    is_lone_name: bool,
}

impl Row {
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

    /// Whether it has several names, and no value.
    fn has_only_names(&self) -> bool {
        let filled = || self.fields.iter().filter(|field| !field.trim().is_empty());
        let is_name =
            |it: &String| it.contains(char::is_alphabetic) && !is_missing(it) || it == "#";
        // A data frame numbers the columns that have no names.
        let are_numbered =
            filled().zip(0_usize..).all(|(field, number)| field.parse() == Ok(number));
        let has_answers = filled().any(|name| choice::is_same_name(name, "solution"));
        // Nor has its index a name.
        let is_indexed = matches!(&self.fields[..], [index, name] if index.is_empty() && LONE_NAMES.contains(&&**name));
        let are_names =
            is_indexed || (filled().count() > 1 && (filled().all(is_name) || has_answers));
        self.is_plain() && (are_names || (are_numbered && self.used > 1))
    }
}

impl<R: Read> Probe<'_, R> {
    /// The runs of columns that have a cell each, in a table with no header.
    ///
    /// A number beside it may look like a cell too, so just one reading must be free of clashes.
    fn spreads(&mut self, width: usize) -> io::Result<Vec<Range<usize>>> {
        let (mut rows, cells) = (Vec::<Row>::new(), self.notation.cells());
        while rows.len() <= SAMPLED_ROWS
            && let Some(row) = self.row_at(rows.last().map_or(0, |row| row.end))?
            && (row.fields.len() == width && row.is_plain())
        {
            rows.push(row);
        }
        let grid = |fields: &[String]| {
            let values = fields.iter().map(|field| self.notation.token(field.trim()));
            let values: Vec<u8> = values.collect::<Option<_>>()?;
            Position::of_values(self.notation.shape, &values).filter(|_| values != vec![0; cells])
        };
        let is_sound = |fields: &[String]| grid(fields).is_some_and(|grid| grid.obeys_rules());
        let starts =
            (0..=width - cells).filter(|start| !width.is_multiple_of(cells) || start % cells == 0);
        let mut runs = Vec::from_iter(starts.map(|start| start..start + cells));
        runs.retain(|run| rows.iter().all(|row| is_sound(&row.fields[run.clone()])));
        Ok(if runs.is_sorted_by(|one, next| one.end <= next.start) { runs } else { Vec::new() })
    }

    fn table(&mut self, is_first: bool) -> Result<Option<Table>, ReadError> {
        let Some(mut first) = self.row_at(0)? else { return Ok(None) };
        first.is_lone_name = self.is_lone_name(&first)?;
        if !self.may_start(&first) {
            return Ok(None);
        }
        self.cells = Columns::new(first.fields.clone(), false, self.notation);
        let (is_named, cells) = (self.names_puzzles(&first), self.notation.cells());
        let is_jumbled = |names: &[String]| {
            let are_names = names.iter().all(|name| name.len() < cells);
            are_names && !columns::is_in_order(names) && columns::distinct(names.to_vec()) == names
        };
        let runs = || columns::numbered_cells(&first.fields, cells);
        if !is_named && runs().any(|run| is_jumbled(&first.fields[run])) {
            let cause = "the columns of the cells are not in the order of their numbers; sort them";
            return Err(ReadError::Column(cause.to_owned(), None));
        }
        let has_header = is_named || first.has_only_names() || !self.cells.spreads.is_empty();
        if !has_header && first.is_plain() && (cells + 1..4 * cells).contains(&first.fields.len()) {
            self.cells.spreads = self.spreads(first.fields.len())?;
            first = self.row_at(0)?.unwrap_or(first);
        }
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
        let with_puzzle = rows.iter().find(|row| row.has(Content::Puzzle));
        let is_name = |it: &String| {
            it.is_empty() || (columns::is_name(it) && !it.starts_with([' ', '#', '%']))
        };
        let sample = match with_puzzle.or(rows.iter().find(|row| row.has_grid())) {
            Some(row) if is_run || is_alone || is_enough => row,
            None if is_named && is_run && !is_comment(&first.fields[0]) => &rows[1],
            None if has_header && is_alone && is_first && first.fields.iter().all(is_name) => first,
            _ => return Ok(None),
        };
        let table = self.columns(first, sample, has_header)?;
        self.buffer.consume(if has_header { first.end } else { 0 });
        Ok(Some(table))
    }

    /// One field is a title, unless it is a usual name or has a quote in front or below, and no
    /// other title follows soon.
    fn is_lone_name(&mut self, first: &Row) -> io::Result<bool> {
        let [name] = &first.fields[..] else { return Ok(false) };
        let is_word = columns::is_name(name) && !name.contains([' ', ':', '#']);
        let is_name = is_word || (first.is_quoted && !name.contains([',', '\n']));
        if !is_name || choice::is_puzzle_name(name) || !first.is_plain() || self.delimiter != b',' {
            return Ok(false);
        }
        let mut end = first.end;
        for count in 0..SAMPLED_ROWS {
            let Some(row) = self.row_after(end)? else { return Ok(count > 0) };
            let is_header = first.is_quoted || row.is_quoted || LONE_NAMES.contains(&name.as_str());
            if row.is_plain() || row.fields.len() > 1 || (count == 0 && !is_header) {
                return Ok(false);
            }
            end = row.end;
        }
        Ok(true)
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
                    (1, width) => {
                        width == 1
                            && (first.is_lone_name || row.has_grid() || is_word(&row.fields[0]))
                    }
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
            [name] if choice::is_solution_name(name) => name.starts_with(char::is_lowercase),
            [_] if row.is_lone_name => true,
            names => names.iter().any(|name| choice::is_puzzle_name(name)),
        };
        row.is_plain()
            && (has_name || asked.is_some_and(|it| columns::find(&row.fields, it).is_some()))
    }

    /// With no header, the first puzzle in `row` fixes the column, or else the first full grid.
    fn columns(&self, first: &Row, row: &Row, has_header: bool) -> Result<Table, ReadError> {
        let named = &first.fields[..if has_header { first.used } else { 0 }];
        let mut names = Vec::from_iter(named.iter().map(|name| unguarded(name).to_owned()));
        if has_header && self.has_row_names(first, row) {
            names.insert(0, columns::numbered(0));
        }
        let width = if has_header { row.used } else { row.used.max(first.fields.len()) };
        let is_cell = |index| self.cells.spreads.iter().any(|run| run.contains(&index));
        let name =
            |it| if is_cell(it) { format!("cell_{}", it + 1) } else { columns::numbered(it) };
        names.extend((names.len()..width).map(name));
        let mut names = columns::distinct(names);
        if names.len() > COLUMNS {
            return Err(ReadError::Stopped(Fault::of_record(Cause::TooWide, self.buffer.line)));
        }
        let chosen = |name: &Option<String>, usual: &str| {
            let name = name.as_ref().filter(|&name| has_header || name != usual);
            name.map(|name| asked(&names, name)).transpose()
        };
        let (Row { fields, contents, .. }, notation) = (row, self.notation);
        let sample = Sample { names: &names, contents, fields, is_json: false, notation };
        let first_with = |content| row.contents.iter().position(|&it| it == content);
        let none = || {
            let message = format!("none of the columns {} has puzzles", choice::list(names.iter()));
            ReadError::Column(message, Some(Advice::SolutionsAsPuzzles))
        };
        let puzzle = match chosen(&self.options.puzzle_column, "puzzle")? {
            None if has_header => sample.puzzle(self.options)?,
            asked => asked.or(first_with(Content::Puzzle)).or(first_with(Content::FullGrid)),
        };
        let puzzle = puzzle.or((row.end == first.end).then_some(0)).ok_or_else(none)?;
        let reference = chosen(&self.options.reference_column, "")?;
        let solution = chosen(&self.options.solution_column, "solution")?;
        let solution = solution.or_else(|| sample.solution([Some(puzzle), reference]));
        if !has_header && self.cells.spreads.is_empty() {
            solution.into_iter().for_each(|index| "solution".clone_into(&mut names[index]));
            "puzzle".clone_into(&mut names[puzzle]);
        }
        let name = |index: Option<usize>| Some(names[index?].clone());
        let (solution, reference) = (name(solution), name(reference));
        let keys =
            Keys { puzzle: name(Some(puzzle)), solution, reference, ..Keys::asked(self.options) };
        let columns = keys.columns(names, false, self.notation).into();
        let is_guess = !has_header && self.options.puzzle_column.is_none();
        Ok(Table { delimiter: self.delimiter, keys, columns, puzzle, has_header, is_guess })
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
        let whole = |bytes: &[u8], is_last| extent(bytes, is_last, delimiter, |_, _| false);
        let length = match self.buffer.scan(start, whole)? {
            Some(Ok(length)) => Some(length),
            _ => self.buffer.scan(start, line_length)?,
        };
        let Some(length @ 1..) = length else { return Ok(None) };
        let text = String::from_utf8_lossy(&self.buffer.unread()[start..start + length]);
        let mut splitter = Splitter::new(delimiter);
        let row = splitter.split(trim_row(&text));
        let width = row.len().clamp(1, COLUMNS + 1);
        let values = (0..width).filter_map(|index| self.cells.value(index, |it| Some(row.get(it))));
        Ok(Some(Row {
            fields: (0..width).map(|index| row.get(index).to_owned()).collect(),
            contents: values.map(|value| Content::of(&value, notation)).collect(),
            used: row.used().min(width),
            end: start + length,
            is_quoted: text.starts_with('"'),
            is_lone_name: false,
            is_drawn: split(trim_row(&text), notation)
                .is_some_and(|it| it.len() == notation.size()),
        }))
    }
}
