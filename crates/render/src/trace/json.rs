//! A trace as JSON lines.

use std::io::{self, Write};

use ninefold_operations::trace::{Trace, Traced};
use serde::Serialize;

use super::entry::Entry;
use super::narrator::narrate;
use super::outcome::Ending;

#[derive(Serialize)]
struct Line<T> {
    strategy: &'static str,
    depth: usize,
    #[serde(flatten)]
    content: T,
    line: u64,
}

#[derive(Serialize)]
struct End {
    event: &'static str,
    #[serde(flatten)]
    ending: Ending,
}

/// Writes a JSON object on a line for each event, and a last one, `end`, with the outcome.
///
/// Each has `strategy`, `depth`, `event`, `reason`, `text` and the puzzle's `line`, and says what it
/// is about with `cell`, `digit` and `unit`.
///
/// # Errors
///
/// `out` fails, which ends the search at once.
pub fn write_jsonl(trace: &Trace, line: u64, mut out: impl Write) -> io::Result<Traced> {
    let strategy = trace.method().name;
    let outcome = narrate(trace, |Entry { depth, action }| {
        write_line(&mut out, Line { strategy, depth: *depth, content: action, line })
    })?;
    let content = End { event: "end", ending: Ending::new(&outcome) };
    write_line(&mut out, Line { strategy, depth: 0, content, line })?;
    Ok(outcome)
}

fn write_line(mut out: impl Write, line: Line<impl Serialize>) -> io::Result<()> {
    serde_json::to_writer(&mut out, &line)?;
    writeln!(out)
}
