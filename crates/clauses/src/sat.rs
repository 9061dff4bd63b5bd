//! Finding every solution with a solver that finds one.
//!
//! Each solution is *blocked* by a clause, and the solver is asked again. Those clauses would pile
//! up without end, so after [`MOST_BLOCKED`] the board is split in two, and each half starts afresh
//! with only its own share of them.

use std::cell::Cell as Shared;
use std::ops::ControlFlow::{self, Break, Continue};

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, Theory, TheoryArg, lbool};
use ninefold_core::search::{Search, Tally};
use ninefold_core::{Board, Cell, Digit};

use crate::Encoding;

const MOST_BLOCKED: usize = 256;

/// The search by a SAT solver. A node is one of its decisions, which may be that a digit is *not*
/// in a cell.
#[derive(Clone, Debug, Default)]
pub struct Sat;

/// Adds new solutions to `found` until it is full, and says whether there may be more.
fn find_more(
    board: &Board,
    found: &mut Vec<Board>,
    tally: &mut Tally<'_>,
) -> ControlFlow<(), bool> {
    let (encoding, is_spent) = (Encoding::new(board), Shared::new(false));
    let mut solver = Solver::new(SolverOpts::default(), Brake(&is_spent));
    let mut buffer = Vec::new();
    encoding.for_each_clause(|clause| {
        let literal = |&it: &i32| Lit::new(solver.var_of_int(it.unsigned_abs() - 1), it > 0);
        buffer.clear();
        buffer.extend(clause.iter().map(literal));
        solver.add_clause_reuse(&mut buffer);
    });
    let variables = Vec::from_iter((0..solver.num_vars()).map(|index| solver.var_of_int(index)));
    let holds =
        |cell, digit| Lit::new(variables[encoding.variable(cell, digit) as usize - 1], true);

    let mut blocked = 0;
    while found.len() < MOST_BLOCKED {
        for solution in &found[blocked..] {
            let differs = solution.clues().map(|(cell, digit)| !holds(cell, digit));
            solver.add_clause_reuse(&mut differs.collect());
        }
        blocked = found.len();
        let mut meter = Meter { tally, is_spent: &is_spent, levels: 0 };
        let answer = solver.solve_limited_th(&mut meter, &[]);
        if is_spent.get() {
            return Break(());
        } else if answer == lbool::FALSE {
            return Continue(false);
        }
        let mut solution = board.clone();
        for cell in board.blanks() {
            let is_true = |&digit: &Digit| solver.value_lit(holds(cell, digit)) == lbool::TRUE;
            let digit = board.rules().digits().iter().find(is_true);
            solution.set(cell, digit.expect("a model fills every cell"));
        }
        tally.solution(solution.values())?;
        found.push(solution);
    }
    Continue(true)
}

impl Search for Sat {
    fn search(&mut self, board: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        let mut parts = vec![(board.clone(), Vec::new())];
        while let Some((part, mut found)) = parts.pop() {
            if find_more(&part, &mut found, tally)? {
                parts.extend(halves(&part, found));
            }
        }
        Continue(())
    }
}

/// `board` without and with one placement, chosen to share its `solutions` out evenly.
fn halves(board: &Board, solutions: Vec<Board>) -> [(Board, Vec<Board>); 2] {
    let first = &solutions[0];
    let agreeing = |cell, digit| solutions.iter().filter(|s| s.get(cell) == Some(digit)).count();
    let imbalance =
        |&(cell, digit): &(Cell, Digit)| agreeing(cell, digit).abs_diff(solutions.len() / 2);
    let (cell, digit) = first.clues().min_by_key(imbalance).expect("a board has cells");

    let mut marks: Vec<_> = board.rules().cells().map(|cell| board.allowed(cell)).collect();
    let (with, without) = solutions.into_iter().partition(|each| each.get(cell) == Some(digit));
    [(board.allowed(cell) - digit.into(), without), (digit.into(), with)].map(|(digits, found)| {
        marks[cell.index()] = digits;
        (board.with_marks(&marks).expect("there are marks for each cell"), found)
    })
}

/// Stops the solver once the flag is set.
struct Brake<'a>(&'a Shared<bool>);

impl Callbacks for Brake<'_> {
    fn stop(&self) -> bool {
        self.0.get()
    }
}

/// Holds batsat to a budget of nodes. It has no hook for decisions, but tells a *theory* of each level
/// that one opens. So this theory, which knows nothing, counts them, and sets the [`Brake`] once one
/// has been refused.
struct Meter<'a, 'b> {
    tally: &'a mut Tally<'b>,
    is_spent: &'a Shared<bool>,
    levels: usize,
}

impl Theory for Meter<'_, '_> {
    fn create_level(&mut self) {
        self.levels += 1;
        if self.tally.node().is_break() {
            self.is_spent.set(true);
        }
    }

    fn pop_levels(&mut self, levels: usize) {
        self.levels -= levels;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn final_check(&mut self, _: &mut TheoryArg<'_>) {}

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("this theory propagates nothing")
    }
}
