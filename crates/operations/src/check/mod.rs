mod audit;
mod marking;

use ninefold_core::{Board, Cell, Defect, GridRef, Limits, Status};

pub use self::audit::{Audit, Share};
pub(crate) use self::marking::judge;
pub use self::marking::{Answer, Mark, Marked, first_fault};
use crate::{Input, Operation, Workspace, fields};

/// Finds what is wrong with puzzles, and marks any [answers](Input::with_answers) to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Check {
    /// [`Limits::UNIQUE`], with any budget of nodes for a puzzle.
    pub limits: Limits,
}

impl Check {
    /// A check that never gives up.
    pub fn new() -> Check {
        Check::default()
    }
}

impl Operation for Check {
    type Output = Checked;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Checked> {
        let engine = workspace.fastest();
        engine.solve_ahead(input.puzzles, self.limits);
        input.puzzles.iter().enumerate().map(move |(index, puzzle)| {
            let solved = engine.result(index, puzzle, self.limits);
            let (answer, defect) = (input.answer(index), engine.defect(puzzle, &solved));
            // Against a reference, the puzzle may have other rules, so a defect is no finding.
            let is_by_rules = !matches!(answer, Answer::Compared(_));
            let findings =
                Vec::from_iter(defect.iter().filter(|_| is_by_rules).map(Defect::finding));
            let (cells, clues) = (puzzle.shape().cells(), solved.clues);
            let mut checked =
                Checked { defect, findings, finding: None, marked: None, cells, clues };
            if let Some((mark, reason)) = judge(puzzle, &solved, answer) {
                if mark != Mark::Correct {
                    checked.findings.push(format!("answer {mark}: {reason}"));
                }
                checked.marked =
                    Some(Marked::new(mark, puzzle, &solved, answer, engine, self.limits));
            }
            checked.finding = (!checked.findings.is_empty()).then(|| checked.findings.join("; "));
            checked
        })
    }
}

/// The verdict on one puzzle, and on its answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    /// What is wrong with the puzzle, if anything.
    pub defect: Option<Defect>,
    /// What is wrong with the puzzle, and then with the answer, in words.
    pub findings: Vec<String>,
    /// The same on one line, unless nothing is wrong.
    pub finding: Option<String>,
    marked: Option<Marked>,
    cells: usize,
    clues: usize,
}

fields!(Checked, |checked, line| [
    status: Text = checked.status().name(),
    answer: Text = checked.marked().map(|marked| marked.mark().name()),
    cells_right: Integer = checked.marked().and_then(|marked| marked.cells_right),
    line: Integer = line,
    finding: Text = checked.finding.as_deref(),
    blanks: Integer = checked.cells - checked.clues,
    blanks_right: Integer = checked.marked().and_then(Marked::blanks_right),
    score: Number = checked.marked().and_then(|marked| marked.score),
    extracted: Grid = checked.marked().and_then(|it| it.extracted.as_ref()).map(GridRef::from),
]);

impl Checked {
    /// The verdict on the puzzle.
    #[inline]
    pub fn status(&self) -> Status {
        self.defect.as_ref().map_or(Status::Unique, Defect::status)
    }

    /// The marks of the answer, if one was asked for.
    pub const fn marked(&self) -> Option<&Marked> {
        self.marked.as_ref()
    }
}

/// The clues of `puzzle`, which has no solution, that each stand alone between it and one.
///
/// If it has exactly one solution without some clue, only such clues are listed, since a misprint
/// leaves a puzzle so. The list is empty if more than one clue must go.
pub fn suspects(puzzle: &Board, workspace: &mut Workspace) -> Vec<Cell> {
    let (mut mended, mut loosened) = (Vec::new(), Vec::new());
    for (cell, _) in puzzle.clues() {
        let mut rest = puzzle.clone();
        rest.clear(cell);
        match workspace.fastest().solve(GridRef::from(&rest), Limits::UNIQUE).status() {
            Status::Unique => mended.push(cell),
            Status::Multiple => loosened.push(cell),
            _ => {}
        }
    }
    if mended.is_empty() { loosened } else { mended }
}
