//! Cuts free text where another thread can go on without the lines before.

use std::io::Read;

use super::{Parser, items};
use crate::parse::line::{self, Line};
use crate::parse::sized;
use crate::read::buffer::{Lines, line_length};
use crate::read::cut::{Cutter, Flow};
use crate::read::json::start::opens_object;
use crate::read::{Habit, Side, chunk};
use crate::{COMMENT_BYTES, Loss, RECORD_BYTES, ReadError};

/// How many lines back from the end of a block a place to cut is sought.
const LINES_SEARCHED: usize = 32;

impl Parser {
    /// Hands lines on if they can be cut where no grid is open, and otherwise parses them here.
    pub(in crate::read) fn cut<R: Read>(
        &mut self,
        cutter: &mut Cutter<R>,
    ) -> Result<Flow, ReadError> {
        let Some(first @ 1..) = cutter.buffer.next_line()? else {
            self.end(cutter);
            return if cutter.chunk.is_empty() { cutter.no_line() } else { Ok(Flow::More) };
        };
        let mut block = cutter.buffer.lines_within(cutter.budget, first);
        if let Some(end) = json_start(&cutter.buffer.unread()[..block.length], first) {
            block = cutter.buffer.lines_within(end, first);
        }
        if cutter.chunk.batch.habit.side != Side::Above {
            self.parse_until_record(cutter, block);
        } else if let Some(lines) = self.resting_place(cutter.buffer.unread(), block) {
            cutter.chunk.parser = Some(chunk::Parser::Text(Box::new(self.clone())));
            cutter.take_lines(lines);
        } else {
            self.parse_here(cutter, block);
        }
        Ok(Flow::More)
    }

    /// Ends the text. Its last puzzle shows whether the others were given the text on their right side.
    fn end<R: Read>(&mut self, Cutter { buffer, chunk, .. }: &mut Cutter<R>) {
        let batch = &mut chunk.batch;
        self.finish(batch);
        let (Habit { side, is_guess, is_spaced, .. }, last) = (batch.habit, batch.last_line());
        let is_close = |line| line > last && (is_spaced || line == self.last_touch);
        let has_text = batch.comments.iter().any(|it| is_close(it.0));
        match side {
            _ if !buffer.unread().is_empty() => {}
            Side::Above => batch.ends_in_text = has_text,
            _ if is_guess && !has_text && !batch.is_empty() => batch.unkept = Some(Loss::Unclear),
            _ => {}
        }
    }

    fn parse_here<R: Read>(&mut self, Cutter { buffer, chunk, .. }: &mut Cutter<R>, block: Lines) {
        self.parse(&buffer.text(block.length), buffer.line, &mut chunk.batch);
        buffer.consume_lines(block);
    }

    /// Parses `block`, and on to the start of a record, so that the last one has all its text.
    fn parse_until_record<R: Read>(&mut self, cutter: &mut Cutter<R>, block: Lines) {
        self.parse_here(cutter, block);
        let limit = cutter.buffer.position + COMMENT_BYTES as u64;
        while !cutter.chunk.is_empty() && cutter.buffer.position <= limit {
            let Some(length @ 1..) = cutter.buffer.look((0, RECORD_BYTES), line_length) else {
                return self.end(cutter);
            };
            let text = cutter.buffer.text(length);
            let is_text = matches!(
                line::classify(&line::clean(&text), &self.notation),
                Line::Blank | Line::Comment | Line::Section(_) | Line::Title | Line::Rule
            );
            if opens_object(cutter.buffer.unread()) || (!is_text && self.is_between_records()) {
                return;
            }
            self.parse_here(cutter, cutter.buffer.lines_within(0, length));
        }
        if cutter.buffer.position > limit {
            cutter.chunk.batch.unkept = Some(Loss::Comments);
        }
    }

    /// The start of `block` up to the end of a record: a line, or a row with a title below it.
    fn resting_place(&self, bytes: &[u8], block: Lines) -> Option<Lines> {
        let (mut lines, mut has_title) = (Some(block).filter(|_| self.is_at_rest())?, false);
        for _ in 0..LINES_SEARCHED {
            let bytes = &bytes[..lines.length];
            let start = memchr::memrchr(b'\n', bytes.split_last()?.1).map_or(0, |index| index + 1);
            // A line means something else in a grid that has stated its size.
            let is_sure = || memchr::memmem::find(bytes, sized::BOX.as_bytes()).is_none();
            let text = String::from_utf8_lossy(&bytes[start..]);
            match line::classify(&line::clean(&text), &self.notation) {
                Line::Runs => return Some(lines),
                Line::Variant(found) if items::is_rule(found.text).is_none() => return Some(lines),
                Line::Spread(_) if is_sure() => return Some(lines),
                Line::Row(row, None)
                    if has_title && !row.is_hollow(&self.notation) && is_sure() =>
                {
                    return Some(lines);
                }
                Line::Title => has_title = true,
                Line::Blank | Line::Rule | Line::Comment => {}
                _ => has_title = false,
            }
            lines = Lines { length: start, ends: lines.ends.checked_sub(1)? };
        }
        None
    }
}

/// The start of the first line after `from` on which JSON may start.
fn json_start(lines: &[u8], from: usize) -> Option<usize> {
    memchr::memchr_iter(b'{', &lines[from..]).find_map(|index| {
        let (before, after) = lines.split_at(from + index);
        let start = before.iter().rposition(|byte| !matches!(byte, b' ' | b'\t' | b'['))? + 1;
        let has_key = matches!(after[1..].trim_ascii_start(), [] | [b'"' | b'}', ..]);
        (lines[start - 1] == b'\n' && has_key).then_some(start)
    })
}
