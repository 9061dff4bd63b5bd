//! Who is right.
//!
//! The validator settles whether a grid solves a puzzle. What is left of an answer is a claim about
//! the number of solutions. Where claims disagree there is no vote: whoever can show more true
//! solutions wins.

use std::ops::ControlFlow::Continue;

use ninefold_core::{Grid, Limits, Report, Status};

use super::Answer;
use crate::strategy::Strategy;

/// Counts go no higher: this stands for two or more.
const MANY: u8 = 2;
/// What a strategy may spend on showing its solutions in a dispute.
const APPEAL: Limits = Limits::UNIQUE.with_max_nodes(10_000_000);

/// What an answer says of a puzzle, once the validator has seen it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// It has from this many to that many solutions.
    Between(u8, u8),
    /// The answer is wrong whatever the others say.
    Refuted,
}

impl Claim {
    pub(super) fn of_report(puzzle: &Grid, report: &Report) -> Claim {
        let solves = report.solution().map(|solution| puzzle.is_solved_by(solution.grid()));
        match (report.status(), solves) {
            (Status::Unique, Some(true)) => Claim::Between(1, 1),
            (Status::Solved | Status::GaveUp, Some(true)) => Claim::Between(1, MANY),
            (Status::Multiple, Some(true)) => Claim::Between(MANY, MANY),
            (Status::GaveUp, None) => Claim::Between(0, MANY),
            (Status::Unsolvable, None) if puzzle.validate().is_ok() => Claim::Between(0, 0),
            (Status::Invalid, None) if puzzle.validate().is_err() => Claim::Between(0, 0),
            _ => Claim::Refuted,
        }
    }

    pub(super) fn of_answer(puzzle: &Grid, answer: &Answer) -> Claim {
        match answer {
            Answer::Solution(found) if puzzle.is_solved_by(found.grid()) => Claim::Between(1, MANY),
            Answer::NoSolution => Claim::Between(0, 0),
            Answer::Solution(_) | Answer::Missing => Claim::Refuted,
        }
    }

    pub(super) fn allows(self, count: u8) -> bool {
        matches!(self, Claim::Between(least, most) if (least..=most).contains(&count))
    }
}

/// How many solutions each puzzle has, up to [`MANY`], given each contender's claims.
///
/// The default strategy adds its own, with no budget, so that there is a second opinion even when
/// the contenders are few or gave up.
pub(super) fn solution_counts(puzzles: &[Grid], contenders: &[&[Claim]]) -> Vec<u8> {
    let mut opinions = Vec::new();
    Strategy::default().solver().solve_batch(puzzles, Limits::UNIQUE, &mut opinions);
    let cases = puzzles.iter().zip(&opinions).enumerate();
    cases
        .map(|(index, (puzzle, opinion))| {
            let claims = contenders.iter().filter_map(|claims| claims.get(index).copied());
            settle(puzzle, claims.chain([Claim::of_report(puzzle, opinion)]))
        })
        .collect()
}

fn settle(puzzle: &Grid, claims: impl Iterator<Item = Claim>) -> u8 {
    let (least, most) = claims.fold((0, MANY), |(least, most), claim| match claim {
        Claim::Between(low, high) => (least.max(low), most.min(high)),
        Claim::Refuted => (least, most),
    });
    // A claim of one solution comes with its proof. Only a claim of more needs to be proved.
    let disputed = least == MANY && most < MANY;
    let proved = || Strategy::ALL.iter().any(|&strategy| shows_two_solutions(strategy, puzzle));
    if disputed && !proved() { 1 } else { least }
}

fn shows_two_solutions(strategy: Strategy, puzzle: &Grid) -> bool {
    let mut shown = Vec::new();
    strategy.solver().list(puzzle, APPEAL, &mut |solution| {
        shown.push(*solution.grid());
        Continue(())
    });
    matches!(shown[..], [a, b] if a != b && puzzle.is_solved_by(&a) && puzzle.is_solved_by(&b))
}

#[cfg(test)]
mod tests {
    use ninefold_core::{End, Solution};

    use super::*;

    const PROPER: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    /// Which of these claims about `puzzle` stand.
    fn upheld<const N: usize>(puzzle: Grid, claims: [Claim; N]) -> [bool; N] {
        let contenders = claims.each_ref().map(std::slice::from_ref);
        let count = solution_counts(&[puzzle], &contenders)[0];
        claims.map(|claim| claim.allows(count))
    }

    #[test]
    fn evidence_beats_a_majority() {
        let [none, one, many] = [0, 1, MANY].map(|count| Claim::Between(count, count));
        assert_eq!(upheld(Grid::EMPTY, [one, one, many]), [false, false, true]);
        assert_eq!(upheld(PROPER.parse().unwrap(), [many, many, one]), [false, false, true]);
        assert_eq!(upheld(PROPER.parse().unwrap(), [none, none]), [false, false]);
    }

    #[test]
    fn a_report_needs_the_evidence_for_its_status() {
        let puzzle: Grid = PROPER.parse().unwrap();
        let clash = format!("{:.<81}", "11").parse::<Grid>().unwrap();
        let false_solution = Solution::new(Grid::from_values([5; 81]).unwrap());
        for (puzzle, report) in [
            (puzzle, Report::new(false_solution, 1, 0, End::Exhausted)),
            (puzzle, Report::new(false_solution, 1, 0, End::GaveUp)),
            (puzzle, Report::new(None, 1, 0, End::Exhausted)),
            (puzzle, Report::invalid(clash.validate().unwrap_err())),
            (clash, Report::new(None, 0, 0, End::Exhausted)),
        ] {
            assert_eq!(Claim::of_report(&puzzle, &report), Claim::Refuted, "{report:?}");
        }
    }
}
