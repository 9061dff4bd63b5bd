//! Cuts whole rows off a table. A quote may carry one over several lines, and a header may come again.

use std::collections::HashSet;
use std::io::Read;
use std::sync::Arc;

use super::Table;
use super::rows::{self, Fields, Splitter, trim_row};
use crate::parse::field::Content;
use crate::parse::punctuation::{is_comment, line_length};
use crate::read::choice::is_puzzle_name;
use crate::read::chunk::Parser;
use crate::read::cut::{Cutter, Flow};
use crate::{COLUMNS, Cause, Notation, ReadError, columns};

impl Table {
    pub(in crate::read) fn cut<R: Read>(
        &mut self,
        cutter: &mut Cutter<R>,
    ) -> Result<Flow, ReadError> {
        cutter.chunk.batch.heading = self.has_header.then(|| Arc::clone(&self.columns));
        cutter.chunk.parser = Some(Parser::Table(self.clone()));
        let Some(first @ 1..) = cutter.buffer.next_line()? else { return cutter.no_line() };
        let (mut block, notation) = (cutter.rows(first), cutter.chunk.batch.notation);
        match self.next_header(&cutter.buffer.unread()[..block.length], &notation) {
            Some((0, below)) => {
                *self = below;
                cutter.buffer.consume(first);
                return Ok(Flow::More);
            }
            Some((start, _)) => block = cutter.buffer.lines_within(start, first),
            None => {}
        }
        if memchr::memchr(b'"', &cutter.buffer.unread()[..block.length]).is_none() {
            cutter.take_lines(block);
            return Ok(Flow::More);
        }
        let is_stray = |before: &[u8], field: &[u8]| self.encloses_rows(before, field, &notation);
        let extent = |bytes: &[u8], is_last| rows::extent(bytes, is_last, self.delimiter, is_stray);
        let mut row = cutter.buffer.scan(0, extent)?;
        cutter.budget = block.length;
        while let Some(Ok(length)) = row {
            // A lone CR inside quotes is data, and is put back.
            let copy = cutter.chunk.push(&cutter.buffer.unread()[..length], cutter.buffer.line, 0);
            cutter.buffer.returns_before(length).for_each(|index| copy[index] = b'\r');
            cutter.buffer.consume(length);
            row = cutter.has_room().then(|| cutter.look(extent)).flatten();
        }
        // Only the first line of a row that has no end is given up, so that the later rows are read.
        if cutter.chunk.is_empty() {
            let quote = memchr::memrchr(b'"', &cutter.buffer.unread()[..first]).unwrap_or(0);
            let flaw = row.and_then(Result::err).filter(|flaw| flaw.span.start < first);
            let flaw = flaw.unwrap_or(Cause::OpenQuote.at(quote..quote + 1));
            cutter.chunk.batch.refuse(cutter.buffer.locate(flaw));
            cutter.buffer.consume(first);
        }
        Ok(Flow::More)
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
    fn next_header(&self, lines: &[u8], notation: &Notation) -> Option<(usize, Table)> {
        // Its first letter may be a capital, and one usual name may take the place of another.
        let name = columns::bare(&self.columns.names[self.puzzle]);
        let tail = name.as_bytes().get(1..).filter(|it| it.len() > 1).unwrap_or(name.as_bytes());
        let tails: &[&[u8]] =
            if is_puzzle_name(name) { &[b"uzzle", b"uiz", b"uestion"] } else { &[tail] };
        let header = |tail: &&[u8]| {
            let (mut splitter, mut from) = (Splitter::new(self.delimiter), 0);
            memchr::memmem::find_iter(lines, tail).find_map(|index| {
                let next =
                    lines[index + tail.len()..].iter().take(4).find(|it| !b"zes".contains(it));
                (index >= from && !next.is_some_and(u8::is_ascii_alphanumeric)).then_some(())?;
                let start = memchr::memrchr(b'\n', &lines[..index]).map_or(0, |end| end + 1);
                from = start + line_length(&lines[start..]);
                let row = trim_row(str::from_utf8(&lines[start..from]).ok()?);
                Some((start, self.below(row, splitter.split(row), notation)?))
            })
        };
        tails.iter().filter(|tail| !tail.is_empty()).filter_map(header).min_by_key(|it| it.0)
    }

    /// The table below `row`, if that is a header with a column for the puzzles.
    fn below(&self, row: &str, fields: Fields, notation: &Notation) -> Option<Table> {
        let old = &self.columns.names;
        let mut odd = fields.iter().filter(|it| !it.is_empty() && !columns::is_name(it));
        // Where the columns are called by numbers, the cells of a row are among them, but repeat.
        let mut unseen: HashSet<&str> = old.iter().map(String::as_str).collect();
        let is_header = odd.all(|name| unseen.remove(name))
            && (!is_comment(row) || old.iter().any(|old| old == fields.get(0)))
            && fields.used() <= COLUMNS;
        let names = fields.iter().take(fields.used()).map(|it| crate::write::unguarded(it).into());
        let columns =
            self.keys.columns(is_header.then(|| columns::distinct(names))?, false, notation);
        let puzzle = columns.puzzle.as_ref()?.index;
        let columns = Arc::new(columns);
        Some(Table { columns, puzzle, has_header: true, is_guess: false, ..self.clone() })
    }
}
