//! Walks through JSON values that may span lines or share one, and into any wrappers around them.
//!
//! A wrapper is entered as it streams by, so it may be of any size.

use std::io::Read;

use super::columnar;
use super::holding::{Judge, is_empty_collection};
use super::start::{self, Start};
use super::wrapper::{Role, Wrapper};
use crate::json::{self, value_length};
use crate::limits::{NESTING, RECORD_BYTES, TABLE_BYTES, WRAPPER_BYTES};
use crate::read::Layout;
use crate::read::buffer::{Buffer, line_length};
use crate::read::cut::{Cutter, Flow};
use crate::{Cause, Flaw, Loss, Notation, Options, ReadError, offset};

/// A longer array is a list of records, and no row.
const ROW_BYTES: usize = 1 << 16;

#[derive(Clone, Default)]
pub(in crate::read) struct Walk {
    /// The innermost wrapper, and those around it. The source itself is the outermost.
    pub(in crate::read) wrapper: Wrapper,
    around: Vec<Wrapper>,
    /// Whether it is at the start of a source, whose first record shows if there is one on each line.
    may_be_lines: bool,
}

enum Next {
    Value(Value),
    /// The end of the wrapper.
    Close,
    /// What is no JSON, or nothing, where a value of the source might start.
    Text,
    Broken(Cause),
}

struct Value {
    key: String,
    /// Unless it has yet to be judged.
    role: Option<Role>,
    length: Result<usize, Flaw>,
}

impl Walk {
    pub(in crate::read) fn new(may_be_lines: bool) -> Walk {
        Walk { may_be_lines, ..Walk::default() }
    }

    /// Cuts records of one wrapper.
    pub(in crate::read) fn cut<R: Read>(
        &mut self,
        cutter: &mut Cutter<R>,
        options: &Options,
    ) -> Result<Flow, ReadError> {
        let notation = &{ cutter.chunk.batch.notation };
        let judge = Judge { options, notation };
        while cutter.has_room() {
            if let Some(row) = self.wrapper.rows.pop_front() {
                cutter.chunk.push(row.as_bytes(), cutter.buffer.line, 0);
                continue;
            }
            let next = cutter.look(|bytes, is_last| self.next(bytes, is_last, notation));
            // Whatever is no plain record comes after the records so far.
            let is_plain = matches!(&next, Some((_, Next::Value(Value { role, length, .. })))
                if *role == Some(Role::Record) && matches!(length, Ok(..=RECORD_BYTES)));
            if !is_plain && !cutter.chunk.is_empty() {
                break;
            }
            // What is too long, or is cut short by an error, is judged by its start.
            let bytes = cutter.buffer.unread();
            let start = || self.next(&bytes[..bytes.len().min(RECORD_BYTES)], true, notation);
            let (gap, next) = next.or_else(start).expect("the last text decides");
            cutter.buffer.consume(gap);
            match next {
                Next::Text if cutter.buffer.next_line()? == Some(0) => return Ok(Flow::End),
                Next::Text => return Ok(Flow::Turn(Layout::Text)),
                Next::Broken(cause) => return Err(cutter.buffer.stop(cause.at(0..1))),
                Next::Close => self.wrapper = self.around.pop().unwrap_or_default(),
                Next::Value(value) => match self.take(cutter, value, judge)? {
                    Flow::More => {}
                    flow => return Ok(flow),
                },
            }
        }
        Ok(Flow::More)
    }

    /// What comes next and how far that is, unless more bytes are needed to know it.
    fn next(&self, bytes: &[u8], is_last: bool, notation: &Notation) -> Option<(usize, Next)> {
        let mut gap = json::gap(bytes).or(is_last.then_some(bytes.len()))?;
        let (mut key, mut role) = (String::new(), self.wrapper.is_list.then_some(Role::Record));
        let broken = |why: &str| Next::Broken(Cause::Json(why.into()));
        match (&bytes[gap..], self.wrapper.is_object) {
            (rest, _) if self.around.is_empty() => match start::at(rest, is_last, notation)? {
                Some(Start::List) if is_longer_than_a_row(rest) => {
                    let list = Value { key, role: Some(Role::Wrapper), length: Ok(0) };
                    return Some((gap, Next::Value(list)));
                }
                Some(Start::List) => role = None,
                Some(Start::Value) => {}
                None => {
                    // A line of text may start with blanks.
                    let start = memchr::memrchr(b'\n', &bytes[..gap]).map_or(gap, |end| end + 1);
                    return Some((start, Next::Text));
                }
            },
            ([], _) => return Some((gap, broken("the input ends before its brackets do"))),
            ([b'}', ..], true) | ([b']', ..], false) => return Some((gap + 1, Next::Close)),
            (rest, true) => match json::key(rest, is_last)? {
                Some((name, length)) => (key, gap) = (name.into(), gap + length),
                None => return Some((gap, broken("expected a key and a colon"))),
            },
            _ => {}
        }
        let (role, length) = match self.wrapper.plan.front() {
            Some(&(role, length)) => (Some(role), Ok(length)),
            None => (role, value_length(&bytes[gap..], is_last)?),
        };
        Some((gap, Next::Value(Value { key, role, length })))
    }

    fn take<R: Read>(
        &mut self,
        cutter: &mut Cutter<R>,
        value: Value,
        judge: Judge,
    ) -> Result<Flow, ReadError> {
        let role = value.role.unwrap_or_else(|| self.role(cutter.buffer, &value, judge));
        let (is_top, is_planned) =
            (self.around.is_empty(), self.wrapper.plan.pop_front().is_some());
        let is_first = is_top && std::mem::take(&mut self.may_be_lines);
        let Cutter { buffer, chunk, .. } = cutter;
        let length = match value.length {
            _ if role == Role::Wrapper && self.around.len() < NESTING => {
                self.enter(buffer, &value.key, judge);
                return Ok(Flow::More);
            }
            _ if is_first && is_alone_on_line(buffer, &value.length) => {
                return Ok(Flow::Turn(Layout::JsonLines));
            }
            Ok(length) if length <= RECORD_BYTES || role != Role::Record => {
                self.wrapper.is_list = !self.wrapper.is_object;
                length
            }
            // A damaged record is its first line, and those that go on with it.
            _ if is_top => {
                self.may_be_lines = is_first;
                let Some(length) = buffer.scan(0, paragraph_length)? else {
                    return cutter.no_line();
                };
                length
            }
            Err(flaw) if flaw.span.start > 0 || buffer.unread().len() < RECORD_BYTES => {
                return Err(buffer.stop(flaw));
            }
            _ => return Err(buffer.stop(Cause::TooLong.at(0..1))),
        };
        match role {
            Role::Record => {
                let json = &buffer.unread()[..length];
                let object = self.wrapper.object(&value.key, json);
                let record = object.as_ref().map_or(json, String::as_bytes);
                chunk.push(record, buffer.line, buffer.indent);
            }
            Role::Shared if is_planned => {}
            Role::Shared => chunk.batch.unkept = Some(Loss::Key(value.key)),
            _ => chunk.batch.refuse(buffer.locate(Cause::Stray.at(0..length))),
        }
        buffer.consume(length);
        Ok(Flow::More)
    }

    /// The role of the coming value, which may be damaged or too long.
    fn role<R: Read>(&mut self, buffer: &mut Buffer<R>, value: &Value, judge: Judge) -> Role {
        let mut json = buffer.text(*value.length.as_ref().unwrap_or(&RECORD_BYTES)).into_owned();
        // A bracket that is never closed does not make the lines of text below it its own.
        let is_text = |line: &&str| {
            line.len() > 16 && !line.starts_with([' ', '\t', '"', '[', '{', ']', '}', ','])
        };
        let text = json.lines().take_while(|_| value.length.is_err()).find(is_text);
        json.truncate(text.map_or(json.len(), |text| offset(&json, text)));
        if self.wrapper.is_object {
            return self.wrapper.role(&value.key, &json, judge);
        }
        let (holding, is_top) = (judge.holding(&json), self.around.is_empty());
        let is_row = holding.flat == 1 && json.starts_with('[') && json.len() <= ROW_BYTES;
        let is_row = is_row || json::is_chat(&json);
        let speaker = |index| json::speaker(json::parts(&json).nth(index)?.1);
        let is_dialogue = is_row && speaker(0).zip(speaker(1)).is_some_and(|(a, b)| a != b);
        // Beside a puzzle of its own, a list is part of a record, unless this is all of the source.
        let mut is_followed = || {
            value.length.is_ok()
                && buffer.look((json.len(), RECORD_BYTES), |it, _| json::gap(it)).is_some()
        };
        if self.may_be_lines && is_empty_collection(&json) && !is_followed() {
            return Role::Wrapper;
        }
        let is_alone = is_top && self.wrapper.names.is_none();
        let is_record = (is_row || holding.has_own)
            && (!is_alone || ((is_row || holding.has_records) && is_followed()));
        if is_record || is_dialogue {
            self.wrapper.names = is_row.then(|| columnar::names(&json, judge.notation));
            return Role::Record;
        }
        let is_list =
            is_top && start::at(json.as_bytes(), true, judge.notation) == Some(Some(Start::List));
        let is_like_last = self.wrapper.has_wrappers && holding.path.is_some();
        if holding.has_records || is_list || is_like_last { Role::Wrapper } else { Role::Record }
    }

    fn enter<R: Read>(&mut self, buffer: &mut Buffer<R>, key: &str, judge: Judge) {
        let mut length = 1;
        if buffer.unread()[0] == b'{' {
            // The puzzles of a table that is stored by columns are in no objects of their own.
            let path = judge.holding(&buffer.text(RECORD_BYTES)).path.unwrap_or_default();
            let has_objects = path.iter().skip(1).any(|key| key.contains(char::is_alphabetic));
            let most = if has_objects { WRAPPER_BYTES } else { TABLE_BYTES };
            length = buffer.look((0, most), value_length).and_then(Result::ok).unwrap_or(most);
        }
        let inner = self.wrapper.enter(key, &buffer.text(length), judge);
        self.wrapper.has_wrappers = !self.around.is_empty();
        self.around.push(std::mem::replace(&mut self.wrapper, inner));
        buffer.consume(1);
    }
}

fn is_longer_than_a_row(list: &[u8]) -> bool {
    let is_open = |start| value_length(start, false).is_none();
    list.get(..ROW_BYTES)
        .is_some_and(|it| is_open(it) && !json::is_chat(&String::from_utf8_lossy(it)))
}

/// Whether the coming value is an object of this `length` that has a line to itself, or that is too long
/// to show it.
fn is_alone_on_line<R: Read>(buffer: &mut Buffer<R>, length: &Result<usize, Flaw>) -> bool {
    let end = buffer.look((0, RECORD_BYTES), line_length);
    let rest = end.zip(length.as_ref().ok()).and_then(|(end, &it)| buffer.unread().get(it..end));
    let is_long = end.is_none() && length.is_err();
    (is_long || rest.is_some_and(|rest| !rest.contains(&b'{'))) && buffer.unread()[0] == b'{'
}

/// The length of a line and of those after it that are indented, or that close its brackets.
fn paragraph_length(bytes: &[u8], is_last: bool) -> Option<usize> {
    let ends = |&end: &usize| bytes.get(end).is_some_and(|next| !b" \t\"]}".contains(next));
    let mut starts = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1);
    starts.find(ends).or(is_last.then_some(bytes.len()))
}
