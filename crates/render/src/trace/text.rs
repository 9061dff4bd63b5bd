//! A trace as a story.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::entry::{Action, Entry, Kind};
use super::outcome::counted;
use super::{Algorithm, Outcome, Trace};

impl Trace {
    /// Writes the puzzle, then a sentence for each event, indented by depth, then the outcome.
    ///
    /// # Errors
    ///
    /// `out` fails, which ends the search at once.
    pub fn write_text(&self, out: impl Write) -> io::Result<Outcome> {
        self.write_story(out, |_| Style::new())
    }

    /// Like [`Trace::write_text`], with terminal colours that bring out the turning points.
    ///
    /// # Errors
    ///
    /// `out` fails, which ends the search at once.
    pub fn write_colored_text(&self, out: impl Write) -> io::Result<Outcome> {
        self.write_story(out, color)
    }

    fn write_story(&self, mut out: impl Write, style: fn(&Action) -> Style) -> io::Result<Outcome> {
        let blanks = counted(81 - self.puzzle.clue_count() as u64, "blank");
        writeln!(out, "{}, on a puzzle with {blanks}.", self.algorithm.title())?;
        writeln!(out, "{}\n\n{}\n", self.algorithm.plan(), self.puzzle.boxed('.'))?;
        // Where every placement is a node, the search goes some sixty deep.
        let step =
            if matches!(self.algorithm, Algorithm::Backtrack | Algorithm::Dlx) { 1 } else { 2 };
        let outcome = self.run(|Entry { depth, action }| {
            let (indent, style) = (depth * step, style(action));
            writeln!(out, "{:indent$}{style}{}{style:#}", "", action.text)?;
            match &action.subject.solution {
                Some(solution) => writeln!(out, "\n{}", solution.0.grid().boxed('.')),
                None => Ok(()),
            }
        })?;
        writeln!(out, "\n{outcome}")?;
        Ok(outcome)
    }
}

fn color(action: &Action) -> Style {
    match action.event {
        Kind::Place if action.reason == "guess" => AnsiColor::Yellow.on_default().bold(),
        Kind::Place => Style::new().bold(),
        Kind::DeadEnd => AnsiColor::Red.on_default(),
        Kind::Solution => AnsiColor::Green.on_default().bold(),
        Kind::Eliminate | Kind::Cover | Kind::Uncover => Style::new().dimmed(),
        Kind::Choose | Kind::Undo => Style::new(),
    }
}
