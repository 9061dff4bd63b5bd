//! From bytes to batches of records.
//!
//! The start of a source is read line by line, until it has shown its layout: [`table`], [`json`]
//! or free [`text`]. From then on the reader only [`cut`]s it into chunks. What a source yields never
//! depends on where those cuts fall.

mod buffer;
mod cells;
mod choice;
mod chunk;
mod cut;
mod field;
mod json;
mod refusal;
mod table;
mod text;

use std::fmt;
use std::io::Read;

use ninefold_core::Grid;

use self::buffer::{BLOCK_BYTES, Buffer};
pub(crate) use self::cells::Symbols;
pub use self::chunk::Chunk;
use self::chunk::Parser;
use self::cut::{Cutter, Flow};
use self::json::{Framing, Keys};
pub(crate) use self::json::{descend, plain_text};
use self::table::{Detector, Table};
use crate::columns::Place;
use crate::fault::Cause;
use crate::{Options, ReadError};

/// Cuts a source into chunks of whole records, in flat memory.
pub struct Reader<R> {
    buffer: Buffer<R>,
    options: Options,
    symbols: Symbols,
    layout: Layout,
    has_record: bool,
}

enum Layout {
    /// No puzzle has been read yet. Until a table or JSON starts, lines are taken as free text.
    Unknown(text::Parser, Detector),
    Text(text::Parser),
    Table(Table),
    /// The keys are known once a record has had a puzzle.
    Json(Framing, Option<Keys>),
    Ended,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which is UTF-8, or UTF-16 with a byte order mark.
    ///
    /// It does its own buffering.
    pub fn new(source: R, options: Options) -> Reader<R> {
        let symbols = options.blank.map_or_else(Symbols::default, |blank| Symbols { blank });
        let layout = Layout::Unknown(text::Parser::new(symbols), Detector::new(&options));
        Reader { buffer: Buffer::new(source), options, symbols, layout, has_record: false }
    }

    /// How many bytes of decoded text have been dealt with, for showing progress.
    pub fn position(&self) -> u64 {
        self.buffer.position
    }

    /// Fills `chunk` from about `bytes` of input, and returns false at the end.
    ///
    /// Once it has a record it takes only what the source has ready, and never more than 512 KiB.
    ///
    /// # Errors
    ///
    /// The source cannot be read any further. Later calls return false.
    pub fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        chunk.clear();
        chunk.batch.symbols = self.symbols;
        while chunk.is_empty() {
            let flow = self.step(chunk, bytes.clamp(1, BLOCK_BYTES));
            if !matches!(flow, Ok(Flow::More)) {
                let layout = std::mem::replace(&mut self.layout, Layout::Ended);
                return flow.and_then(|_| self.check_end(&layout)).map(|()| false);
            }
        }
        self.has_record = true;
        Ok(true)
    }

    fn step(&mut self, chunk: &mut Chunk, budget: usize) -> Result<Flow, ReadError> {
        if let Some(layout) = self.detect()? {
            self.layout = layout;
        }
        let mut cutter = Cutter { buffer: &mut self.buffer, chunk, budget };
        match &mut self.layout {
            Layout::Unknown(parser, _) => {
                let flow = Cutter { budget: 1, ..cutter }.text(parser)?;
                if !chunk.batch.puzzles().is_empty() {
                    let parser = std::mem::take(parser);
                    self.refuse_columns()?;
                    self.layout = Layout::Text(parser);
                }
                Ok(flow)
            }
            Layout::Text(parser) => cutter.text(parser),
            Layout::Table(table) => {
                cutter.chunk.parser = Some(Parser::Table(table.clone()));
                cutter.rows(table)
            }
            Layout::Json(framing, keys) => {
                cutter.budget = if keys.is_some() { budget } else { 1 };
                let flow = if *framing == Framing::Lines {
                    cutter.lines()
                } else {
                    cutter.values(framing)
                };
                if keys.is_none() {
                    let record = String::from_utf8_lossy(chunk.unparsed());
                    *keys = Keys::settle(&record, &self.options, self.symbols)?;
                }
                let keys = keys.clone().unwrap_or_else(|| Keys::asked(&self.options));
                chunk.parser = Some(Parser::Json(keys));
                flow
            }
            Layout::Ended => Ok(Flow::End),
        }
    }

    /// The layout that starts on the next line, if none is known yet.
    fn detect(&mut self) -> Result<Option<Layout>, ReadError> {
        let Layout::Unknown(parser, detector) = &mut self.layout else { return Ok(None) };
        let buffer = &mut self.buffer;
        if !parser.has_open_grid()
            && let Some(framing) = buffer.scan(0, json::detect)?.flatten()
        {
            return Ok(Some(Layout::Json(framing, None)));
        }
        let length = buffer.next_line()?;
        refusal::check_text(&buffer.text(length.unwrap_or(BLOCK_BYTES)), buffer.line == 1)?;
        let Some(length) = length.filter(|_| !parser.has_open_grid()) else { return Ok(None) };
        Ok(detector.detect(buffer, length, &self.options, self.symbols)?.map(Layout::Table))
    }

    /// Free text has no columns. A name for the puzzles' may be meant for another source.
    fn refuse_columns(&self) -> Result<(), ReadError> {
        let Options { puzzle_column, solution_column, .. } = &self.options;
        let is_later = |name: &&String| name.parse().is_ok_and(|number: usize| number > 1);
        let Some(name) = puzzle_column.iter().find(is_later).or(solution_column.as_ref()) else {
            return Ok(());
        };
        Err(ReadError::Column(format!("there is no column {name:?}, only puzzles")))
    }

    fn check_end(&self, layout: &Layout) -> Result<(), ReadError> {
        match layout {
            Layout::Unknown(parser, _) if parser.has_content && !self.has_record => {
                Err(ReadError::NoPuzzle)
            }
            Layout::Json(_, None) => Err(ReadError::NoPuzzle),
            _ => Ok(()),
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.buffer.line).finish_non_exhaustive()
    }
}

/// The grid at `place` in a record's solution field.
#[inline]
pub(crate) fn answer(
    field: &str,
    place: &Place,
    is_json: bool,
    symbols: Symbols,
) -> Result<Grid, Cause> {
    let position = if is_json {
        json::position(descend(field, &place.path).unwrap_or_default(), symbols)
    } else {
        field::parse(field, symbols)
    };
    position.map(|position| position.grid).map_err(|flaw| flaw.cause)
}
