//! Finds where JSON records start and end, without parsing them.

use super::nested::Holding;
use super::walk::Walk;
use crate::cause::Cause;
use crate::fault::Flaw;
use crate::json::tokens;
use crate::limits::{NESTING, RECORD_BYTES};
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::read::buffer::line_length;

/// How the records of a JSON source are laid out.
pub(in crate::read) enum Framing {
    /// One a line.
    Lines,
    /// In any other way.
    Values(Walk),
}

impl Framing {
    fn values(is_array: bool) -> Option<Framing> {
        Some(Framing::Values(Walk::new(is_array)))
    }
}

/// How far ahead the shape of an array is sought. It is more than the tallest grid's.
const LOOKAHEAD: usize = 16_384;

/// The framing, if the text starts with JSON that free text would not read as well.
pub(in crate::read) fn detect(
    bytes: &[u8],
    is_last: bool,
    options: &Options,
    notation: &Notation,
) -> Option<Option<Framing>> {
    let near = &bytes[..bytes.len().min(LOOKAHEAD)];
    let undecided = (is_last || near.len() == LOOKAHEAD).then_some(None);
    let array = Some(Framing::values(true));
    let mut arrays = 0;
    for (index, byte) in near.iter().enumerate() {
        let rest = &near[index..];
        match byte {
            b'[' if arrays > NESTING => return array,
            b'[' => arrays += 1,
            b']' if arrays == 1 => return array,
            b' ' | b'\t' | b'\r' => {}
            b'\n' if arrays > 0 => {}
            b'{' => {
                return match rest[1..].trim_ascii_start().first() {
                    None => undecided,
                    Some(b'"' | b'}') if arrays > 0 => array,
                    Some(b'"' | b'}') => objects(&bytes[index..], is_last, options, notation),
                    Some(_) => Some(None),
                };
            }
            b'"' | b'-' | b'0'..=b'9' | b'n' if arrays > 0 => {
                return match levels(rest, notation) {
                    None => undecided,
                    Some(levels) if arrays > levels => array,
                    Some(levels) => {
                        Some(Framing::values(false).filter(|_| arrays == levels && is_tall(rest)))
                    }
                };
            }
            _ => return Some(None),
        }
    }
    undecided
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

/// An object that is still open at the end of its line is broken, unless the next line goes on with
/// it. One that is longer than a record may be a wrapper.
fn objects(
    bytes: &[u8],
    is_last: bool,
    options: &Options,
    notation: &Notation,
) -> Option<Option<Framing>> {
    let longest = RECORD_BYTES - LOOKAHEAD;
    let Some(end) = line_length(bytes, is_last).filter(|&end| end <= longest) else {
        return (bytes.len() > longest).then(|| Framing::values(false));
    };
    let is_lines =
        match (value_length(&bytes[..end], true), bytes[end..].trim_ascii_start().first()) {
            (Some(Ok(length)), _) => {
                let is_alone = !bytes[length..end].contains(&b'{');
                is_alone
                    && !Holding::of(&String::from_utf8_lossy(&bytes[..length]), options, notation)
                        .has_collection
            }
            (_, None) => is_last.then_some(true)?,
            (_, Some(&next)) => next == b'{',
        };
    Some(if is_lines { Some(Framing::Lines) } else { Framing::values(false) })
}

/// The length of the value that `bytes` starts with, going by its brackets and quotes alone.
pub(in crate::read) fn value_length(bytes: &[u8], is_last: bool) -> Option<Result<usize, Flaw>> {
    let broken = |why: &str, index: usize| Some(Err(Cause::Json(why.into()).at(index..index + 1)));
    // One bit for each open bracket, set for a brace. Those beyond 128 levels go unchecked.
    let (mut braces, mut depth) = (0_u128, 0_usize);
    for (index, token) in tokens(bytes) {
        match *token {
            [b'"', .., b'\n'] => return broken("this string is never closed", index),
            [byte @ (b'[' | b'{')] => {
                (braces, depth) = (braces << 1 | u128::from(byte == b'{'), depth + 1)
            }
            [b',' | b']' | b'}' | b'\n'] if depth == 0 && index > 0 => return Some(Ok(index)),
            [b']' | b'}'] if depth == 0 => return broken("this bracket closes nothing", index),
            [b']'] if braces & 1 == 1 => return broken("this record is never closed", 0),
            [b']' | b'}'] => (braces, depth) = (braces >> 1, depth - 1),
            _ => {}
        }
        if depth == 0 && matches!(token, [.., b'"' | b']' | b'}']) {
            return Some(Ok(index + token.len()));
        }
    }
    broken("the input ends inside this record", 0).filter(|_| is_last)
}

/// Whether `json` has more than `limit` brackets open at once.
pub(super) fn is_deeper_than(json: &[u8], limit: usize) -> bool {
    let mut depth = 0_usize;
    memchr::memchr2_iter(b'[', b'{', json).nth(limit).is_some()
        && tokens(json).any(|(_, token)| {
            depth += usize::from(matches!(token, [b'[' | b'{']));
            depth = depth.saturating_sub(matches!(token, [b']' | b'}']).into());
            depth > limit
        })
}
