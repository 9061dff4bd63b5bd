//! What every form of a trace is made from, and a trace as JSON lines.

use std::fmt::Display;
use std::io::{self, Write};

use ninefold_core::search::Need;
use ninefold_core::{Cell, Digit, Unit};
use ninefold_operations::trace::{Counts, Trace, Traced};
use serde::{Serialize, Serializer};

use super::narrator::{ending, narrate};

/// The name of an event or of a reason, as the manual lists them.
pub(super) type Word = &'static str;

/// What happened and why. The same action recurs at many depths, and a page stores it once.
#[derive(Serialize)]
pub(super) struct Action {
    pub(super) event: Word,
    pub(super) reason: Word,
    #[serde(flatten)]
    pub(super) subject: Subject,
    pub(super) text: String,
}

/// How a trace ended.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Ending {
    pub(super) event: Word,
    pub(super) reason: Word,
    pub(super) cut_short: bool,
    #[serde(flatten)]
    pub(super) counts: Counts,
    pub(super) text: String,
}

/// What an action is about. A need is a cell, or else a unit with a digit.
#[derive(Default, Serialize)]
pub(super) struct Subject {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cell: Option<Written<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) digit: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unit: Option<Written<Unit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) by: Option<Written<Cell>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) options: Vec<Subject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) solution: Option<String>,
}

impl From<(Cell, Digit)> for Subject {
    fn from((cell, digit): (Cell, Digit)) -> Subject {
        Subject { cell: Some(Written(cell)), digit: Some(digit.get()), ..Subject::default() }
    }
}

impl From<Need> for Subject {
    fn from(need: Need) -> Subject {
        let (cell, unit, digit) = match need {
            Need::Cell(cell) => (Some(Written(cell)), None, None),
            Need::Unit(unit, digit) => (None, Some(Written(unit)), Some(digit.get())),
        };
        Subject { cell, unit, digit, ..Subject::default() }
    }
}

/// Serialises a value as the string that it displays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Written<T>(pub(super) T);

impl<T: Display> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Writes a JSON object on a line for each event, and a last one, `end`, with the outcome.
///
/// Each has `strategy`, `depth`, `event`, `reason`, `text` and the puzzle's `line`, and says what it
/// is about with `cell`, `digit` and `unit`. It ends with any `more` members, each after a comma.
///
/// # Errors
///
/// `out` fails, which ends the search at once.
pub fn write_jsonl(
    trace: &Trace,
    line: u64,
    more: &str,
    mut out: impl Write,
) -> io::Result<Traced> {
    let head = format!(r#"{{"strategy":"{}","depth":"#, trace.strategy);
    let tail = format!(",\"line\":{line}{more}}}\n");
    let mut write = |depth: usize, object: String| {
        write!(out, "{head}{depth},{}{tail}", &object[1..object.len() - 1])
    };
    let outcome = narrate(trace, |at, _, action| write(at.depth, serde_json::to_string(&action)?))?;
    write(0, serde_json::to_string(&ending(&outcome))?)?;
    Ok(outcome)
}
