//! A trace as JSON lines.

use std::io::{self, Write};

use ninefold_operations::trace::{Trace, Traced};
use serde::Serialize;

use super::action::{Action, Ending};
use super::narrator::{ending, narrate};

#[derive(Serialize)]
struct Line<'a> {
    strategy: &'static str,
    depth: usize,
    #[serde(flatten)]
    content: Content<'a>,
    line: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Action(&'a Action),
    End(Ending),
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
    let (strategy, mut bytes) = (trace.method().name, Vec::new());
    let mut write = |depth, content: Content| {
        bytes.clear();
        serde_json::to_writer(&mut bytes, &Line { strategy, depth, content, line })?;
        bytes.pop();
        bytes.extend([more, "}\n"].into_iter().flat_map(str::bytes));
        out.write_all(&bytes)
    };
    let outcome = narrate(trace, |at, _, action| write(at.depth, Content::Action(&action)))?;
    write(0, Content::End(ending(&outcome)))?;
    Ok(outcome)
}
