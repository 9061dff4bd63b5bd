//! The `jsonl` format.

use super::heading::Heading;
use super::notes::EXTRAS;
use super::table::{Cell, write_scalar};
use crate::parse::punctuation::has_byte;
use crate::{COLUMNS, Encoder, Loss, Record, Row, Value};

impl Encoder {
    /// Each object has the keys of its own record.
    pub(super) fn write_object(
        &mut self,
        out: &mut Vec<u8>,
        row: &Row<'_>,
    ) -> Result<(), Box<Loss>> {
        let (columns, blank) = (row.record.map(Record::heading), self.carry.blank.unwrap_or('.'));
        if self.keys.is_empty() || (!self.carry.omits_input && !self.heading.suits(row)) {
            self.heading = Heading::default();
            if !self.carry.omits_input {
                self.heading.add(columns, self.carry.change);
            }
            let names = self.heading.names_with(&[&self.results, &EXTRAS[..]].concat());
            if names.len() - EXTRAS.len() > COLUMNS {
                return Err(Loss::TooWide.into());
            }
            self.keys = names.iter().map(Key::new).collect();
        }
        let (start, (input, ours)) = (out.len(), self.keys.split_at(self.heading.names.len()));
        let (results, extras) = ours.split_at(self.results.len());
        let unchanged = row.record.filter(|_| row.puzzle.is_none());
        if let (Some(json), [key, ..]) = (unchanged.and_then(Record::compact_json), input) {
            key.write(out);
            out.extend_from_slice(json.as_bytes());
        } else {
            for (key, &source) in input.iter().zip(&self.heading.sources) {
                key.write(out);
                write_cell(out, Cell::of(row, source), row, blank);
            }
        }
        for (index, key) in results.iter().enumerate() {
            key.write(out);
            write_cell(out, Cell::Value(row.result(index)), row, blank);
        }
        if self.has_extras(row) {
            for (key, text) in extras.iter().zip(&self.extras(row)).filter(|it| it.1.is_some()) {
                key.write(out);
                write_cell(out, Cell::of_extra(text), row, blank);
            }
        }
        end_row(out, start);
        Ok(())
    }
}

/// A key with its comma, quotes and colon, padded to blocks: a copy of unknown length costs a call.
#[derive(Clone, Debug)]
pub(super) struct Key {
    blocks: Vec<[u8; 32]>,
    length: usize,
}

impl Key {
    fn new(name: impl AsRef<str>) -> Key {
        let mut key = vec![b','];
        write_string(&mut key, name.as_ref());
        key.push(b':');
        let length = key.len();
        key.resize(length.next_multiple_of(32), 0);
        Key { blocks: key.as_chunks().0.to_vec(), length }
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        self.blocks.iter().for_each(|block| out.extend_from_slice(block));
        out.truncate(end);
    }
}

#[inline(always)]
fn write_cell(out: &mut Vec<u8>, cell: Cell<'_>, row: &Row<'_>, blank: char) {
    match cell {
        Cell::Field { text, is_json: true, .. } => write_on_one_line(out, text),
        Cell::Field { text, .. } | Cell::Value(Value::Text(text)) => write_string(out, text),
        Cell::Value(Value::Grid(grid)) if matches!(blank, '.' | '0') && row.is_plain(grid) => {
            out.push(b'"');
            row.write(out, grid, blank);
            out.push(b'"');
        }
        Cell::Value(Value::Grid(grid)) => write_string(out, &row.line(grid, blank)),
        Cell::Value(value) => write_scalar(out, value, "null"),
    }
}

/// Closes the object whose members begin at `start`.
fn end_row(out: &mut Vec<u8>, start: usize) {
    // The brace takes the place of the first key's comma.
    match out.get_mut(start) {
        Some(comma) => *comma = b'{',
        None => out.push(b'{'),
    }
    out.extend_from_slice(b"}\n");
}

#[inline(always)]
fn write_string(out: &mut Vec<u8>, text: &str) {
    if !has_byte(text.as_bytes(), |byte| (byte == b'"') | (byte == b'\\') | (byte < b' ')) {
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
        return out.push(b'"');
    }
    serde_json::to_writer(out, text).expect("writing a string to memory cannot fail");
}

/// A JSON string cannot hold a raw line end, so any that is here is only layout.
fn write_on_one_line(out: &mut Vec<u8>, json: &str) {
    if !matches!(json.as_bytes(), [b'[' | b'{', ..]) {
        return out.extend_from_slice(json.as_bytes());
    }
    for line in json.lines() {
        out.extend_from_slice(line.trim_ascii().as_bytes());
    }
}
