//! Works out the layout of a source whose notation is known, and reads it in that.

use std::io::Read;

use super::buffer::Buffer;
use super::chunk::{Chunk, Parser};
use super::cut::{Cutter, Flow};
use super::json::{self, Framing, Keys};
use super::signature;
use super::table::{self, Table};
use super::text;
use crate::fault::ReadError;
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::variant;

pub(super) struct Scanner {
    options: Options,
    notation: Notation,
    layout: Layout,
    has_record: bool,
}

enum Layout {
    /// No puzzle has been read yet. Until a table or JSON starts, lines are taken as free text.
    Unknown(text::Parser),
    Text(text::Parser),
    Table(Table),
    /// The keys are known once a record has had a puzzle.
    Json(Framing, Option<Keys>),
    /// Any error waits for the last chunk to be taken.
    Ended(Option<ReadError>),
}

impl Scanner {
    pub(super) fn new(options: Options, notation: Notation) -> Scanner {
        let layout = Layout::Unknown(text::Parser::new(&notation));
        Scanner { options, notation, layout, has_record: false }
    }

    /// Fills `chunk` from about `budget` bytes, and returns false at the end.
    pub(super) fn read<R: Read>(
        &mut self,
        buffer: &mut Buffer<R>,
        chunk: &mut Chunk,
        budget: usize,
    ) -> Result<bool, ReadError> {
        chunk.clear();
        chunk.batch.notation = self.notation;
        while chunk.is_empty() {
            match self.step(buffer, chunk, budget) {
                Ok(Flow::More) => self.has_record |= !chunk.is_empty(),
                Ok(Flow::End)
                    if chunk.batch.skipped_lines() > 0
                        || (chunk.batch.heading.is_some() && !self.has_record) =>
                {
                    self.layout = Layout::Ended(self.last_error());
                    break;
                }
                end => {
                    let error = end.err().or_else(|| self.last_error());
                    self.layout = Layout::Ended(None);
                    return error.map_or(Ok(false), Err);
                }
            }
        }
        chunk.batch.has_replacements = buffer.has_replacements;
        Ok(true)
    }

    fn step<R: Read>(
        &mut self,
        buffer: &mut Buffer<R>,
        chunk: &mut Chunk,
        budget: usize,
    ) -> Result<Flow, ReadError> {
        if let Some(layout) = self.detect(buffer)? {
            self.layout = layout;
        }
        let mut cutter = Cutter { buffer, chunk, budget };
        match &mut self.layout {
            Layout::Unknown(parser) => {
                let flow = Cutter { budget: 1, ..cutter }.text(parser)?;
                if chunk.batch.readable() > 0 {
                    let parser = std::mem::take(parser);
                    self.refuse_columns()?;
                    self.layout = Layout::Text(parser);
                }
                Ok(flow)
            }
            Layout::Text(parser) => cutter.text(parser),
            Layout::Table(table) => {
                cutter.chunk.batch.heading = table.heading();
                cutter.chunk.parser = Some(Parser::Table(table.clone()));
                cutter.rows(table)
            }
            Layout::Json(framing, keys) => {
                cutter.budget = if keys.is_some() { budget } else { 1 };
                let flow = match framing {
                    Framing::Lines => cutter.lines(),
                    Framing::Values(walk) => cutter.values(walk, &self.options),
                };
                if keys.is_none() {
                    let record = String::from_utf8_lossy(chunk.unparsed());
                    *keys = Keys::settle(&record, &self.options, &self.notation)?;
                }
                let keys = keys.clone().unwrap_or_else(|| Keys::asked(&self.options));
                chunk.parser = Some(Parser::Json(keys));
                flow
            }
            Layout::Ended(error) => error.take().map_or(Ok(Flow::End), Err),
        }
    }

    /// The layout that starts on the next line, if none is known yet. A header is consumed.
    fn detect<R: Read>(&mut self, buffer: &mut Buffer<R>) -> Result<Option<Layout>, ReadError> {
        let Layout::Unknown(parser) = &self.layout else { return Ok(None) };
        let notation = &self.notation;
        let json = |bytes: &[u8], is_last| json::detect(bytes, is_last, &self.options, notation);
        let framing = if parser.has_open_grid() { None } else { buffer.scan(0, json)?.flatten() };
        if let Some(Framing::Values(_)) = framing {
            return Ok(framing.map(|framing| Layout::Json(framing, None)));
        }
        let length = buffer.next_line()?;
        // An object of f-puzzles is a puzzle like any other, and may have a note.
        if let Some(framing) =
            framing.filter(|_| variant::object_in(&buffer.text(length.unwrap_or(0))).is_none())
        {
            return Ok(Some(Layout::Json(framing, None)));
        }
        signature::check_text(&buffer.text(length.unwrap_or(Chunk::MAX_BYTES)), buffer.line == 1)?;
        let Some(length) = length.filter(|_| !parser.has_open_grid()) else { return Ok(None) };
        let table = table::detect(buffer, (length, !parser.has_content), &self.options, notation)?;
        Ok(table.map(Layout::Table))
    }

    /// Free text has no columns. A name for the puzzles' may be meant for another source.
    fn refuse_columns(&self) -> Result<(), ReadError> {
        let Options { puzzle_column, solution_column, reference_column, .. } = &self.options;
        let is_later = |name: &&String| name.parse().is_ok_and(|number: usize| number > 1);
        let Some(name) = puzzle_column
            .iter()
            .find(is_later)
            .or(solution_column.as_ref())
            .or(reference_column.as_ref())
        else {
            return Ok(());
        };
        Err(ReadError::Column(format!("there is no column {name:?}, only puzzles"), None))
    }

    /// What is wrong with a source that has come to its end.
    fn last_error(&self) -> Option<ReadError> {
        let has_no_puzzle = match &self.layout {
            Layout::Unknown(parser) => parser.has_content && !self.has_record,
            layout => matches!(layout, Layout::Json(_, None)) && self.has_record,
        };
        has_no_puzzle.then_some(ReadError::NoPuzzle)
    }
}
