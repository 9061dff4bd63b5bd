//! From bytes to batches of records.
//!
//! The reader looks [`ahead`] for the size of a source's puzzles. Then it reads line by line, until
//! the source has shown its layout: [`table`], [`json`] or free [`text`]. From then on it only
//! [`cut`]s it into chunks. What a source yields never depends on where those cuts fall.

mod ahead;
mod answers;
mod buffer;
pub(crate) mod choice;
mod chunk;
mod cut;
mod decode;
mod habit;
mod json;
mod side;
mod signature;
mod table;
mod text;

use std::io::Read;

use self::buffer::Buffer;
use self::choice::Keys;
pub use self::chunk::Chunk;
use self::chunk::Parser;
use self::cut::{Cutter, Flow};
pub(crate) use self::habit::Habit;
use self::json::Walk;
use self::json::start::{self, Start};
pub(crate) use self::side::{Gap, Side};
use self::table::Table;
use crate::{COMMENT_BYTES, Loss, Notation, Options, ReadError, variant};

/// Cuts a source into chunks of whole records, in flat memory.
///
/// Each line is part of a record, part of an unreadable record, or skipped as a comment, a title or
/// the like. A line that holds a puzzle is never skipped.
pub struct Reader<R> {
    buffer: Buffer<R>,
    options: Options,
    /// It is known once the start of the source has been looked at.
    notation: Option<Notation>,
    habit: Habit,
    /// The first line, if it came alone and so the habit is still to be found.
    lone_line: Vec<u8>,
    layout: Layout,
    /// What free text has shown so far.
    text: text::Parser,
    /// Those of JSON, once a record has had a puzzle.
    keys: Option<Keys>,
    has_record: bool,
    /// Those that wait for the next record.
    comments: Vec<(u64, String)>,
    /// An error that waits for the last chunk to be taken.
    error: Option<ReadError>,
}

#[derive(Clone)]
enum Layout {
    /// JSON may start on any of its lines, and a table on any before the first puzzle.
    Text,
    Table(Table),
    JsonLines,
    /// JSON values that are laid out in any other way.
    Json(Box<Walk>),
    Ended,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which is UTF-8 unless a byte order mark or the options say otherwise.
    ///
    /// It does its own buffering.
    pub fn new(source: R, options: Options) -> Reader<R> {
        Reader::start(source, options, Layout::Text, buffer::BLOCK_BYTES)
    }

    /// The same for a source that is known to have a JSON record on each line.
    #[cfg(feature = "parquet")]
    pub(crate) fn of_json_lines(source: R, options: Options) -> Reader<R> {
        Reader { layout: Layout::JsonLines, ..Reader::new(source, options) }
    }

    fn start(source: R, options: Options, layout: Layout, block: usize) -> Reader<R> {
        Reader {
            buffer: Buffer::new(source, options.encoding, block),
            options,
            notation: None,
            habit: Habit::default(),
            lone_line: Vec::new(),
            layout,
            text: text::Parser::default(),
            keys: None,
            has_record: false,
            comments: Vec::new(),
            error: None,
        }
    }

    fn read_in(&mut self, notation: Notation) {
        (self.notation, self.text) = (Some(notation), text::Parser::new(&notation));
    }

    /// Fills `chunk` from about `bytes` of input, and returns false at the end.
    ///
    /// Once it has a record it takes only what the source has ready, up to [`Chunk::MAX_BYTES`].
    ///
    /// # Errors
    ///
    /// The source cannot be read any further. Later calls return false.
    pub fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        let bytes = bytes.clamp(1, Chunk::MAX_BYTES);
        self.buffer.top_up(bytes);
        chunk.clear();
        chunk.batch.comments.append(&mut self.comments);
        chunk.batch.unkept = self.find_habit_late();
        let (limit, mut kept) = (self.buffer.position + COMMENT_BYTES as u64, 0);
        while chunk.is_empty() && !matches!(self.layout, Layout::Ended) {
            match self.step(chunk, bytes) {
                Ok(Flow::More) => {}
                Ok(Flow::Turn(layout)) => self.layout = layout,
                end => {
                    // The record that could not settle the columns is not handed on.
                    if let Err(ReadError::Column(..)) = end {
                        chunk.clear();
                    }
                    self.has_record |= !chunk.is_empty();
                    self.error = end.err().or(self.lacks_puzzles().then_some(ReadError::NoPuzzle));
                    self.layout = Layout::Ended;
                }
            }
            if self.buffer.position <= limit || !chunk.is_empty() {
                kept = chunk.batch.comments.len();
            } else if chunk.batch.comments.len() > kept {
                chunk.batch.comments.truncate(kept);
                chunk.batch.unkept = self.has_record.then_some(Loss::Comments);
            }
            if !self.has_record && (!chunk.is_empty() || !matches!(self.layout, Layout::Text)) {
                chunk.batch.find_head();
            }
            self.has_record |= !chunk.is_empty();
        }
        (chunk.position, chunk.stored_position) = (self.buffer.position, self.buffer.position);
        if chunk.unparsed().is_empty() && !matches!(self.layout, Layout::Ended) {
            let earlier = chunk.batch.comments.len() - chunk.batch.later_comments().len();
            self.comments = chunk.batch.comments.split_off(earlier);
        }
        let is_empty = chunk.is_empty() && chunk.batch.comments.is_empty();
        let batch = &mut chunk.batch;
        let is_header = batch.heading.is_some() && !self.has_record && self.error.is_none();
        if is_empty && !is_header && batch.skipped_lines == 0 && batch.unkept.is_none() {
            return self.error.take().map_or(Ok(false), Err);
        }
        batch.has_replacements = self.buffer.has_replacements;
        chunk.labels.clone_from(&self.options.labels);
        Ok(true)
    }

    fn step(&mut self, chunk: &mut Chunk, budget: usize) -> Result<Flow, ReadError> {
        let notation = self.notation.map_or_else(|| self.settle(), Ok)?;
        (chunk.batch.notation, chunk.batch.habit) = (notation, self.habit);
        if let Some(layout) = self.detect(&notation)? {
            self.text.finish(&mut chunk.batch);
            self.keys = None;
            return Ok(Flow::Turn(layout));
        }
        let Reader { buffer, options, layout, text, keys, .. } = self;
        // Until a puzzle has shown what the records are like, they are taken one by one.
        let is_known = match layout {
            Layout::Text => text.is_settled,
            Layout::Table(_) => true,
            _ => keys.is_some(),
        };
        let mut cutter = Cutter { buffer, chunk, budget: if is_known { budget } else { 1 } };
        let (flow, labels) = match layout {
            Layout::Text => {
                let flow = text.cut(&mut cutter)?;
                return text.is_settled.then(|| refuse_columns(options)).transpose().and(Ok(flow));
            }
            Layout::Table(table) => return table.cut(&mut cutter),
            Layout::Json(walk) => (walk.cut(&mut cutter, options)?, walk.wrapper.labels.clone()),
            _ => (cutter.lines()?, Vec::new()),
        };
        if keys.is_none() {
            *keys = json::settle(&String::from_utf8_lossy(chunk.unparsed()), options, &notation)?;
        }
        let keys = keys.clone().unwrap_or_else(|| Keys::asked(options));
        chunk.parser = Some(Parser::Json(keys, labels));
        Ok(flow)
    }

    /// The layout that starts on the next line of free text, if one does. A header is consumed.
    fn detect(&mut self, notation: &Notation) -> Result<Option<Layout>, ReadError> {
        let Reader { buffer, text, layout: Layout::Text, .. } = self else { return Ok(None) };
        let is_start = !text.is_settled && !text.stack.has_rows();
        let starts = |bytes: &[u8], is_last| start::at(bytes, is_last, notation);
        let may_start =
            is_start || (buffer.next_line()?.is_some() && start::opens_object(buffer.unread()));
        let start = if may_start { buffer.scan(0, starts)?.flatten() } else { None };
        // An array may be all on one line, of any length.
        let length = if start == Some(Start::List) { None } else { buffer.next_line()? };
        // An object of f-puzzles is a puzzle like any other, and may have a note.
        if start.is_some() && variant::object_in(&buffer.text(length.unwrap_or(0))).is_none() {
            return Ok(Some(Layout::Json(Walk::new(!text.is_settled).into())));
        }
        if !text.is_settled {
            let line = buffer.text(length.unwrap_or(Chunk::MAX_BYTES));
            signature::check_text(&line, buffer.line == 1)?;
        }
        let Some(length) = length.filter(|_| is_start) else { return Ok(None) };
        let table = table::detect(buffer, (length, !text.has_content), &self.options, notation)?;
        Ok(table.map(Layout::Table))
    }

    /// Whether a source that has come to its end had content, but no puzzle.
    fn lacks_puzzles(&self) -> bool {
        match self.layout {
            Layout::Text => self.text.has_content && !self.has_record,
            Layout::JsonLines | Layout::Json(_) => {
                self.has_record && self.keys.is_none() && !self.text.is_settled
            }
            _ => false,
        }
    }
}

/// Free text has no columns. A name for the puzzles' may be meant for another source.
fn refuse_columns(options: &Options) -> Result<(), ReadError> {
    let is_later = |name: &&String| name.parse().is_ok_and(|number: usize| number > 1);
    let puzzles = options.puzzle_column.iter().filter(is_later);
    let name = puzzles.chain(&options.solution_column).chain(&options.reference_column).next();
    let refusal = |name| format!("there is no column {name:?}, only puzzles");
    name.map_or(Ok(()), |name| Err(ReadError::Column(refusal(name), None)))
}

/// Anything that can be cut into chunks of whole records.
pub trait Source: Send {
    /// As [`Reader::read`].
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError>;
}

impl<R: Read + Send> Source for Reader<R> {
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        Reader::read(self, chunk, bytes)
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("line", &self.buffer.line).finish_non_exhaustive()
    }
}
