mod audit;
mod marking;

use ninefold_core::{Defect, GridRef, Limits, Status};

pub use self::audit::{Audit, Share};
pub(crate) use self::marking::judge;
pub use self::marking::{Answer, Mark, Marked};
use crate::outcome::fields;
use crate::{Input, Operation, Unsupported, Workspace};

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

    /// Checks one puzzle, and marks `answer` to it.
    pub fn mark<'a>(&self, puzzle: impl Into<GridRef<'a>>, answer: impl Into<Answer>) -> Checked {
        let (answers, mut workspace) = ([answer.into()], Workspace::new());
        let checked = self.run(Input::from(puzzle.into()).with_answers(&answers), &mut workspace);
        checked.ok().and_then(|mut all| all.next()).expect("any puzzle can be checked")
    }
}

impl Operation for Check {
    type Output = Checked;

    fn run<'a>(
        &'a self,
        input: Input<'a>,
        workspace: &'a mut Workspace,
    ) -> Result<impl Iterator<Item = Checked>, Unsupported> {
        let engine = workspace.fastest();
        engine.solve_ahead(input.puzzles(), self.limits);
        Ok(input.puzzles().iter().enumerate().map(move |(index, puzzle)| {
            let solved = engine.result(index, puzzle, self.limits);
            let marked = Marked::new(puzzle, &solved, input.answer(index), engine, self.limits);
            let is_by_rules = !matches!(input.answer(index), Answer::Compared(_));
            let (cells, clues) = (puzzle.shape().cells(), solved.clues());
            let defect = engine.defect(puzzle, &solved);
            let mut checked = Checked { defect, marked, cells, clues, is_by_rules, finding: None };
            checked.finding = checked.findings().reduce(|first, second| first + "; " + &second);
            checked
        }))
    }

    fn is_quick(&self) -> bool {
        true
    }
}

/// The verdict on one puzzle, and on its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    defect: Option<Defect>,
    marked: Option<Marked>,
    cells: usize,
    clues: usize,
    /// Whether a defect is a finding. Against a reference, the puzzle may have other rules.
    is_by_rules: bool,
    /// All the findings on one line.
    finding: Option<String>,
}

fields!(Checked, |checked, line| [
    status: Text = checked.status().name(),
    answer: Text = checked.marked().map(|marked| marked.mark().name()),
    cells_right: Integer = checked.marked().and_then(Marked::cells_right),
    line: Integer = line,
    finding: Text = checked.finding(),
    blanks: Integer = checked.blanks(),
    blanks_right: Integer = checked.marked().and_then(Marked::blanks_right),
    score: Number = checked.marked().and_then(Marked::score),
    extracted: Grid = checked.marked().and_then(Marked::extracted),
]);

impl Checked {
    /// The verdict on the puzzle.
    #[inline]
    pub fn status(&self) -> Status {
        self.defect.as_ref().map_or(Status::Unique, Defect::status)
    }

    /// What is wrong with the puzzle, if anything.
    pub const fn defect(&self) -> Option<&Defect> {
        self.defect.as_ref()
    }

    /// The marks of the answer, if one was asked for.
    #[inline]
    pub const fn marked(&self) -> Option<&Marked> {
        self.marked.as_ref()
    }

    /// How many cells the puzzle leaves blank.
    #[inline]
    pub const fn blanks(&self) -> usize {
        self.cells - self.clues
    }

    /// What is wrong with the puzzle, and then with the answer, in words.
    #[inline]
    pub fn findings(&self) -> impl Iterator<Item = String> {
        let of_answer = self.marked.as_ref().and_then(Marked::finding);
        self.defect.iter().filter(|_| self.is_by_rules).map(Defect::finding).chain(of_answer)
    }

    /// The same on one line, unless nothing is wrong.
    #[inline]
    pub fn finding(&self) -> Option<&str> {
        self.finding.as_deref()
    }
}
