//! The text of each record in a chunk of a table or of JSON.

use std::ops::{Range, RangeInclusive};

use crate::parse::punctuation::line_length;

/// The text of one record, or its bytes in a chunk, and where it is in the source.
#[derive(Clone, Debug)]
pub(super) struct Frame<Text> {
    pub(super) text: Text,
    pub(super) lines: RangeInclusive<u64>,
    /// How many characters come before it on its first line.
    pub(super) indent: usize,
}

/// The records at `spans`, or a record on each line if there are none.
pub(super) fn frames<'a>(
    text: &'a str,
    first_line: u64,
    spans: &'a [Frame<Range<usize>>],
) -> impl Iterator<Item = Frame<&'a str>> {
    let (mut rest, mut line) = (if spans.is_empty() { text } else { "" }, first_line);
    let mut spans = spans.iter().cloned();
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return spans.next().map(|it| Frame {
                text: &text[it.text],
                lines: it.lines,
                indent: it.indent,
            });
        }
        let text;
        (text, rest) = rest.split_at(line_length(rest.as_bytes()));
        line += 1;
        Some(Frame { text, lines: line - 1..=line - 1, indent: 0 })
    })
}
