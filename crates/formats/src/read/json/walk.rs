//! Walks through JSON values that may span lines or share one, and into any wrappers around them.
//!
//! A *wrapper* is a value that holds a collection of records. It is entered as it streams by, so
//! it may be of any size. Of its other members, those with a grid are bad records.

use super::frame::value_length;
use super::nested;
use crate::cause::Cause;
use crate::fault::Flaw;
use crate::json::plain_text;
use crate::limits::{NESTING, RECORD_BYTES};
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::parse::places;
use crate::read::choice;

#[derive(Debug)]
pub(in crate::read) struct Walk {
    /// The source itself, and then each array or object that has been entered.
    levels: Vec<Level>,
    /// Whether the source has only arrays of records.
    is_array: bool,
    /// Records that were stored by columns, and wait to be taken.
    pub(in crate::read) rows: std::vec::IntoIter<String>,
}

#[derive(Debug, Default)]
struct Level {
    is_object: bool,
    is_keyed: bool,
    /// How its latest record starts, up to the first colon.
    record: Option<Vec<u8>>,
}

/// What to do with the coming bytes.
pub(in crate::read) enum Step {
    Skip(usize),
    /// Enter the bracket after this many bytes. Its members may be puzzles under their names.
    Enter(usize, bool),
    Leave,
    /// Take the record that starts and ends here.
    Take(usize, usize),
    /// Take these records, whose columns end here.
    Rows(usize, Vec<String>),
    /// Report the value that starts and ends here.
    Stray(usize, usize),
    Stop(Flaw),
    End,
}

impl Walk {
    pub(super) fn new(is_array: bool) -> Walk {
        Walk { levels: vec![Level::default()], is_array, rows: Default::default() }
    }

    /// The next step, unless more bytes are needed to know it.
    pub(in crate::read) fn next(
        &self,
        bytes: &[u8],
        is_last: bool,
        options: &Options,
        notation: &Notation,
    ) -> Option<Step> {
        let stop = |why: &str| Some(Step::Stop(Cause::Json(why.into()).at(0..1)));
        let (level, is_top) = (self.levels.last()?, self.levels.len() == 1);
        let is_between =
            |byte: &&u8| matches!(byte, b',' | b';' | b'`' | 0x1a) || byte.is_ascii_whitespace();
        match *bytes {
            [] if !is_last => return None,
            [] if is_top => return Some(Step::End),
            [] => return stop("the input ends before its brackets do"),
            [first, ..] if is_between(&&first) => {
                return Some(Step::Skip(bytes.iter().take_while(is_between).count()));
            }
            [b'[', ..] if is_top && self.is_array => return Some(Step::Enter(0, false)),
            _ if is_top && self.is_array => {
                return stop("there is more after the end of the array");
            }
            [first, ..] if !is_top && first == if level.is_object { b'}' } else { b']' } => {
                return Some(Step::Leave);
            }
            _ => {}
        }
        let (mut key, mut start) = (&bytes[..0], 0);
        if level.is_object {
            let Ok(length) = value_length(bytes, is_last)? else { return stop("expected a key") };
            let rest = match bytes[length..].trim_ascii_start() {
                [b':', rest @ ..] => rest.trim_ascii_start(),
                [] if !is_last => return None,
                _ => return stop("expected a key and a colon"),
            };
            (key, start) = (&bytes[..length], bytes.len() - rest.len());
        }
        // This column of pandas is in a table that was not taken whole, so the others would be lost.
        if key == br#""puzzle""# && bytes[start..].starts_with(br#"{"0":"#) {
            return stop("these columns are too long or uneven; write a record for each puzzle");
        }
        let is_list = !level.is_object && level.record.is_some();
        let end = match value_length(&bytes[start..], is_last) {
            Some(Ok(length)) => start + length,
            Some(Err(flaw)) => return Some(Step::Stop(flaw.moved(start))),
            None => {
                let may_enter = !is_list
                    && self.levels.len() <= NESTING
                    && matches!(bytes.get(start), Some(b'[' | b'{'));
                return (bytes.len() > RECORD_BYTES && may_enter)
                    .then_some(Step::Enter(start, false));
            }
        };
        if is_list {
            return Some(Step::Take(start, end));
        }
        let (key, value) =
            (String::from_utf8_lossy(key), String::from_utf8_lossy(&bytes[start..end]));
        let holding = nested::Holding::of(&value, options, notation);
        let mut is_wrapper = holding.has_collection
            || (level.is_object && holding.is_keyed)
            || (level.is_object && value.starts_with('[') && holding.has_inner);
        // Beside a puzzle of its own, a list is part of a record, unless this is all of the source.
        if is_wrapper && holding.has_own && !level.is_object {
            let is_followed = !bytes[end..].iter().all(|it| is_between(&it));
            (is_followed || is_last).then_some(())?;
            is_wrapper = is_top && !is_followed;
        }
        if is_wrapper && let Some(rows) = nested::rows_of_columns(&value, notation) {
            return Some(Step::Rows(end, rows));
        }
        let key = plain_text(&key);
        Some(if is_wrapper && !choice::is_solution_name(&key) && self.levels.len() <= NESTING {
            Step::Enter(start, holding.is_keyed)
        } else if !level.is_object {
            Step::Take(start, end)
        } else {
            let is_object = value.starts_with('{');
            let is_like_last =
                is_object && level.record.as_deref() == Some(opening(value.as_bytes()));
            let is_numbered = level.is_keyed || key.contains(char::is_numeric);
            match (is_object && holding.has_inner)
                || is_like_last
                || (holding.is_puzzle && is_numbered)
            {
                true if !choice::is_solution_name(&key) => Step::Take(start, end),
                _ if holding.is_puzzle
                    || holding.has_inner
                    || !places::find(&value, true, notation).is_empty() =>
                {
                    Step::Stray(start, end)
                }
                _ => Step::Skip(end),
            }
        })
    }

    /// Follows `step` through `bytes`, and returns how many of them it uses.
    pub(in crate::read) fn follow(&mut self, step: &Step, bytes: &[u8]) -> usize {
        match *step {
            Step::Enter(start, is_keyed) => {
                self.levels.push(Level { is_object: bytes[start] == b'{', is_keyed, record: None });
                start + 1
            }
            Step::Leave => self.levels.pop().map_or(0, |_| 1),
            Step::Take(start, end) => {
                let level = self.levels.last_mut().expect("the source is never left");
                if level.is_object || level.record.is_none() {
                    level.record = Some(opening(&bytes[start..end]).to_vec());
                }
                end
            }
            Step::Skip(end) | Step::Stray(_, end) | Step::Rows(end, _) => end,
            Step::Stop(_) | Step::End => 0,
        }
    }
}

fn opening(json: &[u8]) -> &[u8] {
    json.split(|&byte| byte == b':').next().unwrap_or(json)
}
