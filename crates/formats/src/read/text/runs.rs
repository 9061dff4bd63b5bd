//! A line with long runs of cells. Each is a record, unless it is the answer to the one beside it.

use std::ops::RangeInclusive;

use crate::parse::punctuation::is_quote;
use crate::parse::run;
use crate::variant::Found;
use crate::{Batch, Cause, Flaw, Notation, Position, offset};

struct Run<'a> {
    text: &'a str,
    position: Result<Position, Flaw>,
    answer: Option<&'a str>,
}

impl Run<'_> {
    /// Whether it has no blank, though it may be damaged.
    fn is_full(&self, notation: &Notation) -> bool {
        let has_blank = || self.text.contains(|symbol| notation.value(symbol) == Some(0));
        self.position.as_ref().map_or_else(|_| !has_blank(), Position::is_full)
    }

    /// Whether it has all the clues of `other`, and more unless both are full.
    fn extends(&self, other: &Run<'_>) -> bool {
        let (Ok(ours), Ok(theirs)) = (&self.position, &other.position) else { return false };
        ours.keeps(theirs.grid.as_ref()) && (ours != theirs || ours.is_full())
    }
}

/// Reads the records of `line`, and returns whether the last has an answer.
///
/// `has_solutions` says that the source has a solution after each puzzle.
pub(super) fn read(
    (number, line): (u64, &str),
    notation: &Notation,
    has_solutions: bool,
    batch: &mut Batch,
) -> bool {
    let mut runs = runs(line, notation).into_iter().peekable();
    let (mut from, mut has_answer) = (0, false);
    while let Some(run) = runs.next() {
        let start = offset(line, run.text);
        let is_lone_solution = has_solutions
            && start > 0
            && run.answer.is_none()
            && run.position.as_ref().is_ok_and(Position::is_full);
        let position = if is_lone_solution {
            Err(Cause::OnlySolution.in_part(line, run.text))
        } else {
            run.position
        };
        let position = position.map(|it| it.read_in(notation));
        batch.record(number..=number, position.map_err(|flaw| flaw.locate(number, line)));

        let to = runs.peek().map_or(line.len(), |next| offset(line, next.text));
        let around = [&line[from..start], &line[start + run.text.len()..to]];
        // What stands around a puzzle in markup or a list is no note, unless it has another value.
        let is_item = line[..start].ends_with(is_quote)
            && (from > 0 || around[0].contains(['<', '[']))
            && around.iter().all(|text| text.matches(is_quote).count() < 3);
        batch.note(if is_item { [""; 2] } else { around }, run.answer);
        (from, has_answer) = (to, run.answer.is_some());
    }
    has_answer
}

/// Reads a `line` whose puzzle is in a notation for variants. The next word may be its answer.
pub(super) fn read_variant(
    (lines, line): (RangeInclusive<u64>, &str),
    found: Found<'_>,
    notation: &Notation,
    batch: &mut Batch,
) {
    let (position, start) = (found.read(line, notation), offset(line, found.text));
    let (before, after) = (&line[..start], &line[start + found.text.len()..]);
    let (own, number) = (position.as_ref().ok().and_then(|it| it.own.clone()), *lines.start());
    let answer = own.as_ref().and_then(|own| run::find(after, own).next());
    batch.record(lines, position.map_err(|flaw| flaw.locate(number, line)));
    batch.note([before, after], answer);
}

/// The runs that are records, each with its answer.
fn runs<'a>(line: &'a str, notation: &'a Notation) -> Vec<Run<'a>> {
    let read = |text: &'a str| {
        // Stars that are only at its ends, and too many, are Markdown's.
        let is_bold = |bare: &&str| bare.len() == notation.cells() && !bare.contains('*');
        let text = text
            .strip_prefix("**")
            .map(|it| it.trim_end_matches('*'))
            .filter(is_bold)
            .unwrap_or(text);
        Run { text, position: run::in_line(line, text, notation), answer: None }
    };
    let mut all: Vec<Run> = run::with_games(line, notation).into_iter().map(read).collect();
    // What is nowhere near a puzzle's length may be a hash.
    let is_near = |run: &Run| {
        run.position.is_ok()
            || run.text.len().abs_diff(notation.cells()) <= notation.cells() / 7 + 1
    };
    // But a cut puzzle must not give way to its solution.
    let has_puzzle = all.iter().any(|run| is_near(run) && !run.is_full(notation));
    if has_puzzle || (all.iter().any(is_near) && all.iter().all(|run| run.is_full(notation))) {
        all.retain(is_near);
    }
    let mut records: Vec<Run> = Vec::new();
    for mut run in all {
        let is_first = records.len() == 1;
        match records.last_mut() {
            Some(last)
                if run.extends(last) || (run.is_full(notation) && !last.is_full(notation)) =>
            {
                last.answer = Some(run.text);
            }
            Some(last) if is_first && last.is_full(notation) && !run.is_full(notation) => {
                run.answer = Some(last.text);
                *last = run;
            }
            _ => records.push(run),
        }
    }
    records
}
