//! A line with a long run of cells, among other fields.

use ninefold_core::AnyGrid;

use super::saved;
use super::sink::Sink;
use crate::cause::Cause;
use crate::fault::{Flaw, offset};
use crate::notice::Concern;
use crate::parse::notation::Notation;
use crate::parse::position::Position;
use crate::parse::{refusal, run};

/// A second puzzle on a line may be a remark on the first, such as its minlex form. More are a
/// list that has lost its line ends.
const TOO_MANY_PUZZLES: usize = 3;

/// A field that is meant as a grid.
struct Attempt<'a> {
    text: &'a str,
    position: Result<Position, Flaw>,
}

impl Attempt<'_> {
    fn is_full(&self) -> bool {
        self.position.as_ref().is_ok_and(Position::is_full)
    }

    fn is_puzzle(&self) -> bool {
        self.position.is_ok() && !self.is_full()
    }

    /// Whether it is nowhere near a puzzle's length, and so may be a hash.
    fn is_remote(&self, notation: &Notation) -> bool {
        self.position.is_err()
            && self.text.len().abs_diff(notation.cells()) > notation.cells() / 7 + 1
    }

    /// Whether it is a solution of `other`, as far as can be told.
    fn solves(&self, other: &Attempt<'_>) -> bool {
        match (&self.position, &other.position) {
            (Ok(answer), Ok(puzzle)) => answer.completes(puzzle.grid.as_ref()),
            _ => other.position.is_err() && self.is_full(),
        }
    }
}

fn attempts<'a>(line: &'a str, notation: &'a Notation) -> Vec<Attempt<'a>> {
    let runs = run::find(line, notation).map(|text| (text, run::parse(text, notation)));
    let games = saved::games(line).map(|text| match notation.size() {
        9 => (text, saved::clues(text)),
        size => (text, Err(Cause::OtherSize(size, 9).at(0..text.len()))),
    });
    let attempt = |(text, position)| Attempt { text, position };
    let mut found: Vec<_> = runs.chain(games).map(attempt).collect();
    found.sort_by_key(|attempt| offset(line, attempt.text));
    found
}

/// Whether `line` has a grid with blanks.
pub(super) fn has_puzzle(line: &str, notation: &Notation) -> bool {
    attempts(line, notation).iter().any(Attempt::is_puzzle)
}

/// Whether `line` has a solution beside its puzzle.
pub(super) fn has_solution(line: &str, notation: &Notation) -> bool {
    attempts(line, notation).iter().skip(1).any(Attempt::is_full)
}

/// Reads the puzzle of `line`, or all of them if it is markup or a list.
///
/// `has_solutions` says that the source has a solution after each puzzle.
pub(super) fn read(
    (number, line): (u64, &str),
    notation: &Notation,
    has_solutions: bool,
    sink: &mut impl Sink,
) {
    let found = attempts(line, notation);
    let has_others = found.iter().any(|attempt| !attempt.is_full() && !attempt.is_remote(notation));
    let (mut taken, mut left): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|attempt| !has_others || !attempt.is_full());
    let is_markup =
        taken.first().is_some_and(|it| line[..offset(line, it.text)].contains(['<', '[']));
    if !is_markup {
        if let count @ TOO_MANY_PUZZLES.. = taken.iter().filter(|it| it.is_puzzle()).count() {
            let flaw = Cause::SeveralPuzzles(count).in_part(line, line.trim());
            return sink.record(number..=number, Err(flaw.locate(number, line)));
        }
        taken.sort_by_key(|it| (it.is_full(), it.is_remote(notation)));
        left.extend(taken.drain(taken.len().min(1)..));
    }
    // In a list, a solution is next to its puzzle.
    let is_solution = |grid: &Attempt<'_>| {
        let next = taken.partition_point(|puzzle| puzzle.text.as_ptr() < grid.text.as_ptr());
        taken.iter().skip(next.saturating_sub(1)).take(2).any(|puzzle| grid.solves(puzzle))
    };
    if left.iter().any(|other| !other.is_remote(notation) && !is_solution(other)) {
        sink.notice(number, Concern::SecondGrid);
    }
    for attempt in taken {
        let (run, start) = (attempt.text, offset(line, attempt.text));
        let position = if has_solutions && start > 0 && attempt.is_full() {
            Err(Cause::OnlySolution.in_part(line, run))
        } else {
            let position = attempt.position.map_err(|flaw| flaw.moved(start));
            position.and_then(|position| with_marks(position, line, run, notation))
        };
        if position.is_ok() && refusal::is_rounded(run.as_bytes()) {
            sink.notice(number, Concern::Rounded);
        }
        sink.record(number..=number, position.map_err(|flaw| flaw.locate(number, line)));
        if !is_markup {
            sink.note(line[start + run.len()..].trim_start_matches(['"', '\'']));
        }
    }
}

fn with_marks(
    position: Position,
    line: &str,
    run: &str,
    notation: &Notation,
) -> Result<Position, Flaw> {
    let AnyGrid::Classic(grid) = position.grid else { return Ok(position) };
    let marked = |marks| Position::marked(grid, marks, notation.marks_are_givens);
    Ok(saved::marks(line, run, &grid)?.map_or(position, marked))
}
