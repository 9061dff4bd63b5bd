//! One strategy or rival, and what it has done so far.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use ninefold_core::{Limits, Puzzles};
use ninefold_operations::{Operation, Solve, Solved, Strategy, Workspace};

use super::claim::Claim;
use super::{Answer, Row};
use crate::{Runner, solve_with};

/// Enough to fill the vector lanes, train the branch predictor and load a rival from disk.
const WARM_UP_PUZZLES: usize = 256;

/// A solver from outside, such as another program.
pub trait Rival: Debug {
    /// What the results call it.
    fn name(&self) -> &str;

    /// Solves `puzzles` as far as it can, and fails if an answer takes longer than `patience`.
    fn solve(&self, puzzles: Puzzles<'_>, patience: Option<Duration>) -> Attempt;
}

/// One run of a strategy or a [`Rival`].
#[derive(Debug)]
pub struct Attempt {
    /// The answers in order. They count even if it failed afterwards.
    pub answers: Vec<Answer>,
    /// How long it took, or why it failed. After a failure it is not timed again.
    pub time: Result<Duration, String>,
}

/// A strategy or a rival, ready to run.
pub(super) type Solver<'a> = Box<dyn FnMut(Puzzles<'_>) -> Attempt + 'a>;

/// Runs `strategy` against the clock, as `solve` runs it. It must take the puzzles.
pub(super) fn timed(strategy: Strategy, limits: Limits, threads: usize) -> Solver<'static> {
    // On one thread it lasts from lap to lap, so that setting an engine up is not on the clock.
    let (solve, mut workspace) = (Solve { strategy, limits }, Workspace::default());
    let runner = Runner::new().with_threads(threads);
    let answer = |solved: Solved| Answer::from(solved.report);
    Box::new(move |puzzles| match (puzzles, threads, Instant::now()) {
        (Puzzles::Classic(grids), 1, start) => {
            finish(start, solve.reports(grids, &mut workspace), |&report| report.into())
        }
        (Puzzles::Classic(grids), _, start) => {
            finish(start, solve_with(strategy, grids, limits, threads), Answer::from)
        }
        (_, 1, start) => {
            let results = solve.takes(puzzles).map(|()| solve.each(puzzles.into(), &mut workspace));
            finish(start, Vec::from_iter(results.into_iter().flatten()), answer)
        }
        (.., start) => finish(start, runner.run(&solve, puzzles).unwrap_or_default(), answer),
    })
}

/// Stops the clock, and only then makes answers of the `results`.
fn finish<I: IntoIterator>(start: Instant, results: I, answer: fn(I::Item) -> Answer) -> Attempt {
    let time = Ok(start.elapsed());
    Attempt { answers: results.into_iter().map(answer).collect(), time }
}

#[derive(Debug, Default)]
pub(super) struct Contender {
    /// Its name and the conditions, and the time of each lap. A rival that failed has only its error.
    pub(super) row: Row,
    /// One for each puzzle, once it has run.
    pub(super) claims: Vec<Claim>,
    /// On its laps and on checking them, which can take longer.
    pub(super) spent: Duration,
}

impl Contender {
    /// Runs on the first puzzles. That counts only if a rival fails, as it would again.
    pub(super) fn warm_up(&mut self, solver: &mut Solver<'_>, puzzles: Puzzles<'_>) {
        let first = puzzles.slice(0..WARM_UP_PUZZLES.min(puzzles.len()));
        let attempt = solver(first);
        // One that fails only after its last answer deserves to see the other puzzles.
        let has_more_to_say = (first.len()..puzzles.len()).contains(&attempt.answers.len());
        if attempt.time.is_err() && !has_more_to_say {
            self.record(attempt, solver, puzzles);
        }
    }

    /// Runs one lap, and checks its answers once the clock has stopped.
    pub(super) fn time(&mut self, solver: &mut Solver<'_>, puzzles: Puzzles<'_>) {
        if self.row.error.is_none() {
            let start = Instant::now();
            self.record(solver(puzzles), solver, puzzles);
            self.spent += start.elapsed();
        }
    }

    fn record(&mut self, attempt: Attempt, solver: &mut Solver<'_>, puzzles: Puzzles<'_>) {
        let (given, laps) =
            ((0..puzzles.len()).zip(attempt.answers), &mut self.row.repeat_microseconds);
        let mut claims = Vec::from_iter(given.map(|(index, it)| Claim::new(puzzles, index, it)));
        // A crash takes back none of the answers of earlier repeats.
        if attempt.time.is_ok() || laps.is_empty() && self.row.puzzle_timeout.is_none() {
            claims.resize(puzzles.len(), Claim::missing(&attempt.time));
        } else if laps.is_empty() {
            // What follows its last true solution may be the wreck of an answer, or out of step.
            while claims.pop_if(|claim| claim.count.least == 0).is_some() {}
            for index in claims.len()..puzzles.len() {
                let mut alone = solver(puzzles.slice(index..index + 1));
                let claim = alone.answers.pop().map(|it| Claim::new(puzzles, index, it));
                claims.push(claim.unwrap_or_else(|| Claim::missing(&alone.time)));
            }
        }
        match laps.len() {
            0 => self.claims = claims,
            done => self.claims.iter_mut().zip(claims).for_each(|(it, new)| it.add(new, done + 1)),
        }
        match attempt.time {
            // A lap too quick for the clock still took some time.
            Ok(time) => laps.push(time.as_nanos().max(1) as f64 / 1e3 / puzzles.len() as f64),
            Err(failure) => (*laps, self.row.error) = (Vec::new(), Some(failure)),
        }
    }
}
