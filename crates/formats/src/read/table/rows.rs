//! Finds where a row of a table ends, and splits it into fields.

use std::ops::Range;

use crate::read::buffer::line_length;
use crate::{Cause, Flaw};

/// The length of the first row with its line end, or the quote that leaves it without an end.
///
/// A quoted field can carry it over several lines. `is_stray` judges such a field, given the row
/// up to its quote, and its text.
pub(super) fn extent(
    bytes: &[u8],
    is_last: bool,
    delimiter: u8,
    is_stray: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Result<usize, Flaw>> {
    if matches!(bytes, [b'#' | b'%', b' ', ..]) {
        return line_length(bytes, is_last).map(Ok);
    }
    let mut from = 0;
    while let Some(found) = memchr::memchr2(b'\n', b'"', &bytes[from..]) {
        let index = from + found;
        from = index + 1;
        if bytes[index] == b'\n' {
            return Some(Ok(from));
        } else if index == 0 || bytes[index - 1] == delimiter {
            let Some(length) = quoted_length(&bytes[from..], is_last, delimiter)? else {
                return Some(Err(Cause::OpenQuote.at(index..from)));
            };
            let field = &bytes[from..from + length - 1];
            if field.contains(&b'\n') && is_stray(&bytes[..index], field) {
                return Some(Err(Cause::StrayQuote.at(index..from)));
            }
            from += length;
        }
    }
    is_last.then_some(Ok(bytes.len()))
}

/// The length of a quoted field after its opening quote, if it is closed, once that is known.
fn quoted_length(bytes: &[u8], is_last: bool, delimiter: u8) -> Option<Option<usize>> {
    let mut end = 0;
    while let Some(found) = memchr::memchr(b'"', &bytes[end..]) {
        end += found + 1;
        match bytes.get(end) {
            Some(b'"') => end += 1,
            None => return is_last.then_some(Some(end)),
            Some(&next) if matches!(next, b'\r' | b'\n') || next == delimiter => {
                return Some(Some(end));
            }
            // A stray quote has met the opening quote of a later row, and must not swallow it.
            Some(_) => return Some(Some(end).filter(|_| !bytes[..end].contains(&b'\n'))),
        }
    }
    is_last.then_some(None)
}

/// Splits rows into fields, and reuses its memory.
pub(super) struct Splitter {
    delimiter: u8,
    /// Built when the first quote is met, since that takes longer than a few hundred rows do.
    csv: Option<Box<csv_core::Reader>>,
    unquoted: Vec<u8>,
    ranges: Vec<Range<usize>>,
}

/// The fields of one row.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    /// Each field is a slice of this.
    pub(super) text: &'a str,
    ranges: &'a [Range<usize>],
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Splitter {
        Splitter { delimiter, csv: None, unquoted: Vec::new(), ranges: Vec::new() }
    }

    /// Splits a row that has lost its line end.
    #[inline(always)]
    pub(super) fn split<'a>(&'a mut self, row: &'a str) -> Fields<'a> {
        self.ranges.clear();
        let mut start = 0;
        while let Some(length) = field_length(&row.as_bytes()[start..], self.delimiter) {
            if row.as_bytes()[start + length] == b'"' {
                return self.split_quoted(row);
            }
            self.ranges.push(start..start + length);
            start += length + 1;
        }
        self.ranges.push(start..row.len());
        Fields { text: row, ranges: &self.ranges }
    }

    fn split_quoted(&mut self, row: &str) -> Fields<'_> {
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(self.delimiter).build());
        let csv = self.csv.get_or_insert_with(build);
        csv.reset();
        self.ranges.clear();
        self.unquoted.resize(row.len() + 2, 0);
        let (mut input, mut start, mut end) = (row.as_bytes(), 0, 0);
        let mut raw = input;
        loop {
            let (result, read, written) = csv.read_field(input, &mut self.unquoted[end..]);
            (input, end) = (&input[read..], end + written);
            match result {
                csv_core::ReadFieldResult::InputEmpty => {}
                csv_core::ReadFieldResult::Field { .. } => {
                    let field = &raw[..raw.len() - input.len()];
                    let field = field.strip_suffix(&[self.delimiter]).unwrap_or(field);
                    // A field that goes on after its quotes only starts with a quotation.
                    if let [b'"', inner @ ..] = field.trim_ascii_end()
                        && let Some(Some(length)) = quoted_length(inner, true, self.delimiter)
                        && length < inner.len()
                    {
                        end = start + field.len();
                        self.unquoted[start..end].copy_from_slice(field);
                    }
                    self.ranges.push(start..end);
                    (start, raw) = (end, input);
                }
                _ => break,
            }
        }
        let text = str::from_utf8(&self.unquoted[..end]).expect("only ASCII bytes were dropped");
        Fields { text, ranges: &self.ranges }
    }
}

/// How far it is to a delimiter or a quote. Most fields are too short to be worth a call.
#[inline(always)]
fn field_length(bytes: &[u8], delimiter: u8) -> Option<usize> {
    let is_end = |&byte: &u8| byte == delimiter || byte == b'"';
    let Some((start, rest)) = bytes.split_first_chunk::<8>() else {
        return bytes.iter().position(is_end);
    };
    start.iter().position(is_end).or_else(|| Some(8 + memchr::memchr2(delimiter, b'"', rest)?))
}

impl<'a> Fields<'a> {
    pub(super) fn len(self) -> usize {
        self.ranges.len()
    }

    /// How many fields there are, not counting empty ones at the end.
    pub(super) fn used(self) -> usize {
        self.len() - self.iter().rev().take_while(|field| field.trim().is_empty()).count()
    }

    /// A field, which is empty if the row is too short.
    #[inline]
    pub(super) fn get(self, index: usize) -> &'a str {
        self.ranges.get(index).map_or("", |range| &self.text[range.clone()])
    }

    pub(super) fn iter(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.ranges.iter().map(move |range| &self.text[range.clone()])
    }
}

/// The row without its line end.
#[inline]
pub(super) fn trim_row(row: &str) -> &str {
    let end = row.bytes().rposition(|byte| !matches!(byte, b'\n' | b'\r' | 0x1a));
    let row = &row[..end.map_or(0, |last| last + 1)];
    row.strip_prefix('\u{feff}').unwrap_or(row)
}
