//! Who is right about the number of solutions.
//!
//! A referee searches each puzzle afresh, and the strategies add what they found. There is no vote:
//! where they disagree, whoever can show more true solutions wins. A rival's word counts for nothing,
//! but its solutions do.

use std::ops::ControlFlow::Continue;

use ninefold_core::search::Tally;
use ninefold_core::{GridRef, Limits, Puzzles};
use ninefold_operations::Strategy;

use super::claim::{Claim, Count, MANY};
use super::contender::{Contender, timed};
use super::{Verdict, effort};

/// How many times a contender's budget the referee has on a board. A classic grid needs no limit.
const REFEREE_BUDGETS: u64 = 10;

/// What is known of each puzzle.
pub(super) fn counts(puzzles: Puzzles<'_>, contenders: &[Contender], max_nodes: u64) -> Vec<Count> {
    let on_grids = matches!(puzzles, Puzzles::Classic(_)).then(|| referee(puzzles, Limits::UNIQUE));
    let settle = |(index, puzzle): (usize, GridRef<'_>)| {
        let claims = || contenders.iter().map(|it| (it.row.external, it.claims[index].count));
        let budget = max_nodes.max(effort::default_budget(puzzle));
        let limits = Limits::UNIQUE.with_max_nodes(budget.saturating_mul(REFEREE_BUDGETS));
        let opinion = match &on_grids {
            Some(opinions) => opinions[index],
            // A hard board is searched only if something was claimed that a solution cannot prove.
            None if claims().all(|(_, count)| count.least < MANY && count.most == MANY) => {
                Count::UNKNOWN
            }
            None => referee(puzzle.into(), limits)[0],
        };
        let evidence = claims().map(|(external, count)| match external {
            true => Count { least: count.least.min(1), most: MANY },
            false => count,
        });
        // A claim of one solution comes with its proof. Only a disputed claim of more needs to be proved.
        match evidence.fold(opinion, Count::and) {
            all if all.least <= all.most => all,
            Count { least: MANY, .. } if shows_two_solutions(puzzle, limits) => {
                Count::exactly(MANY)
            }
            _ => Count::exactly(1),
        }
    };
    puzzles.iter().enumerate().map(settle).collect()
}

fn referee(puzzles: Puzzles<'_>, limits: Limits) -> Vec<Count> {
    let answers = timed(Strategy::default(), limits, 1)(puzzles).answers;
    let count = |(index, answer)| Claim::new(puzzles, index, answer).count;
    answers.into_iter().enumerate().map(count).collect()
}

fn shows_two_solutions(puzzle: GridRef<'_>, limits: Limits) -> bool {
    let board = puzzle.to_board();
    Strategy::ALL.iter().filter_map(|strategy| strategy.search()).any(|mut solver| {
        let mut shown = Vec::new();
        let mut keep = |solution: &_| {
            shown.extend(board.is_solved_by(solution).then(|| solution.clone()));
            Continue(())
        };
        Tally::new(limits).listing(&mut keep).run(&mut solver, &board);
        matches!(&shown[..], [a, b] if a != b)
    })
}

/// The verdict on `claim`, and the reason unless it is plainly right.
pub(super) fn rule(claim: &Claim, known: Count) -> (Verdict, Option<String>) {
    let said = claim.count;
    let (verdict, reason) = match &claim.fault {
        Some((verdict, reason)) => (*verdict, &**reason),
        None if said.most == 0 && known.least > 0 => {
            let instead = claim.instead.as_deref().unwrap_or("finds no solution");
            return (Verdict::Wrong, Some(format!("it {instead}, but the puzzle has a solution")));
        }
        None if said.most < known.least => {
            (Verdict::Wrong, "it claims unique, but the puzzle has multiple solutions")
        }
        None if said.least > known.most => {
            (Verdict::Wrong, "it claims multiple, but the solution is unique")
        }
        None if claim.gave_up => (Verdict::GaveUp, "it gave up before the search was over"),
        None if known.and(said) != known => {
            (Verdict::Right, "no search could check its claim within the budget")
        }
        None => return (Verdict::Right, None),
    };
    (verdict, Some(reason.to_owned()))
}

#[cfg(test)]
mod tests {
    use ninefold_core::Grid;

    use super::*;

    const PROPER: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    fn claim(count: Count) -> Claim {
        Claim { count, fault: None, ..Claim::missing(&Ok(())) }
    }

    /// Which of these strategies' counts of the solutions of `puzzle` stand.
    fn upheld<const N: usize>(puzzle: Grid, counts_said: [u8; N]) -> [bool; N] {
        let claims = counts_said.map(|count| claim(Count::exactly(count)));
        let new = Contender::default;
        let contenders = claims.clone().map(|claim| Contender { claims: vec![claim], ..new() });
        let known = counts(Puzzles::Classic(&[puzzle]), &contenders, 0)[0];
        claims.map(|claim| rule(&claim, known).0 == Verdict::Right)
    }

    #[test]
    fn evidence_beats_a_majority() {
        assert_eq!(upheld(Grid::EMPTY, [1, 1, MANY]), [false, false, true]);
        assert_eq!(upheld(PROPER.parse().unwrap(), [MANY, MANY, 1]), [false, false, true]);
        assert_eq!(upheld(PROPER.parse().unwrap(), [0, 0]), [false, false]);
    }

    #[test]
    fn a_claim_that_nobody_could_check_stands_with_a_remark() {
        let (verdict, reason) = rule(&claim(Count::exactly(1)), Count { least: 1, most: MANY });
        assert!(verdict == Verdict::Right && reason.unwrap().contains("could check"));
    }
}
