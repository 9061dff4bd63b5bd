//! A trace as JSON lines.

use std::io::{self, Write};

use serde::Serialize;

use super::entry::Entry;
use super::{Outcome, Trace};

#[derive(Serialize)]
struct Line<T> {
    strategy: &'static str,
    depth: usize,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize)]
struct End<T> {
    event: &'static str,
    #[serde(flatten)]
    ending: T,
}

impl Trace {
    /// Writes a JSON object on a line for each event, and a last one, `end`, with the outcome.
    ///
    /// Each has `strategy`, `depth`, `event`, `reason` and `text`, and says what it is about with
    /// `cell`, `digit` and `unit`.
    ///
    /// # Errors
    ///
    /// `out` fails, which ends the search at once.
    pub fn write_jsonl(&self, mut out: impl Write) -> io::Result<Outcome> {
        let outcome =
            self.run(|Entry { depth, action }| self.write_line(&mut out, *depth, action))?;
        self.write_line(&mut out, 0, End { event: "end", ending: outcome.ending() })?;
        Ok(outcome)
    }

    fn write_line(
        &self,
        mut out: impl Write,
        depth: usize,
        content: impl Serialize,
    ) -> io::Result<()> {
        serde_json::to_writer(&mut out, &Line { strategy: self.algorithm.name(), depth, content })?;
        writeln!(out)
    }
}
