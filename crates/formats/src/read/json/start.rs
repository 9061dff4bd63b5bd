//! Tells where JSON starts among lines of text.

use crate::json::tokens;
use crate::{NESTING, Notation};

/// How far ahead the shape of an array is sought. It is more than the tallest grid's.
const LOOKAHEAD: usize = 16_384;

/// What a text starts with, if that is JSON which free text would not read as well.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Start {
    /// An array of records.
    List,
    /// An object, or a grid with each cell on a line of its own.
    Value,
}

/// Whether a line may be the first of an object, or of an array of them.
pub(in crate::read) fn opens_object(line: &[u8]) -> bool {
    line.iter().find(|byte| !matches!(byte, b' ' | b'\t' | b'[')) == Some(&b'{')
}

/// What `bytes` start with, unless more are needed to know it.
pub(in crate::read) fn at(
    bytes: &[u8],
    is_last: bool,
    notation: &Notation,
) -> Option<Option<Start>> {
    let near = &bytes[..bytes.len().min(LOOKAHEAD)];
    let undecided = (is_last || near.len() == LOOKAHEAD).then_some(None);
    let mut arrays = 0;
    for (index, byte) in near.iter().enumerate() {
        let rest = &near[index..];
        return Some(match byte {
            b'[' if arrays > NESTING => Some(Start::List),
            b']' if arrays == 1 => Some(Start::List),
            b'[' | b' ' | b'\t' | b'\r' | b'\n' if *byte != b'\n' || arrays > 0 => {
                arrays += usize::from(*byte == b'[');
                continue;
            }
            b'{' => match has_key(rest) {
                None => return undecided,
                Some(has_key) => {
                    has_key.then_some(if arrays > 0 { Start::List } else { Start::Value })
                }
            },
            b'"' | b'-' | b'0'..=b'9' | b'n' if arrays > 0 => match levels(rest, notation) {
                None => return undecided,
                Some(levels) if arrays > levels => Some(Start::List),
                Some(levels) => (arrays == levels && is_tall(rest)).then_some(Start::Value),
            },
            _ => None,
        });
    }
    undecided
}

/// Whether the braces that `bytes` start with are an object, and no row of cells in source code.
fn has_key(bytes: &[u8]) -> Option<bool> {
    let mut tokens = tokens(bytes).map(|it| it.1.trim_ascii()).filter(|it| !it.is_empty());
    let first = tokens.nth(1)?;
    Some(first == b"}" || (first[0] == b'"' && tokens.next()? == b":"))
}

/// How many levels of arrays one puzzle has, going by the text from its first value on.
fn levels(rest: &[u8], notation: &Notation) -> Option<usize> {
    let is_string = |value: &[u8], shortest| value.starts_with(b"\"") && value.len() > shortest;
    let is_record =
        |value: &[u8]| is_string(value, notation.shortest_run()) || value.starts_with(b"{");
    let end = memchr::memchr(b']', rest);
    let list = &rest[..end.unwrap_or(rest.len())];
    let values = || list.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    // The first puzzles may be missing.
    if values().any(is_record) {
        return Some(0);
    }
    let has_rows = values().next().is_some_and(|first| is_string(first, notation.size() - 1));
    end.map(|_| if has_rows || values().count() > notation.shortest_run() { 1 } else { 2 })
}

/// Whether an array has each cell on a line of its own.
fn is_tall(rest: &[u8]) -> bool {
    let line = rest.split(|&byte| byte == b'\n').next().unwrap_or(rest);
    line.trim_ascii().len() <= "null,".len() && !line.contains(&b']')
}
