//! One strategy or rival, and its record so far.

use std::io;
use std::time::{Duration, Instant};

use ninefold_core::{Grid, Limits, Report, Solution, Solver, Status};
use rayon::ThreadPool;

use super::Measurement;
use super::judge::Claim;
use crate::strategy::Strategy;

/// A solver from outside, such as another program.
pub trait Rival: Send {
    /// Solves `puzzles`, and gives the time that it took and the answers in order.
    ///
    /// # Errors
    ///
    /// It could not finish. It is then not asked again, and the comparison goes on without it.
    fn solve(&mut self, puzzles: &[Grid]) -> io::Result<(Duration, Vec<Answer>)>;
}

/// What a [`Rival`] says of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// This solves it.
    Solution(Solution),
    /// Nothing solves it.
    NoSolution,
    /// The rival did not say, which counts as wrong.
    Missing,
}

/// What all the strategies run on.
pub(super) struct Track {
    limits: Limits,
    /// With one thread there is none, so that handing work over is not on the clock.
    pool: Option<ThreadPool>,
    /// Reused, so that no lap pays for fresh memory.
    reports: Vec<Report>,
}

impl Track {
    pub(super) fn new(limits: Limits, pool: Option<ThreadPool>) -> Track {
        Track { limits, pool, reports: Vec::new() }
    }

    /// Leaves the reports in `self.reports`.
    fn lap(&mut self, strategy: Strategy, solver: &mut dyn Solver, puzzles: &[Grid]) -> Duration {
        let start = Instant::now();
        match &self.pool {
            None => {
                self.reports.clear();
                solver.solve_batch(puzzles, self.limits, &mut self.reports);
            }
            Some(pool) => {
                pool.install(|| strategy.solve_all_into(puzzles, self.limits, &mut self.reports));
            }
        }
        start.elapsed()
    }
}

enum Entrant {
    Strategy(Strategy, Box<dyn Solver>),
    Rival(Box<dyn Rival>),
}

pub(super) struct Contender {
    entrant: Entrant,
    /// One for each puzzle, once a lap has been timed.
    claims: Vec<Claim>,
    measurement: Measurement,
    /// On its laps and on checking them, which can take longer.
    spent: Duration,
}

impl Contender {
    pub(super) fn strategy(strategy: Strategy) -> Contender {
        Contender::new(strategy.to_string(), Entrant::Strategy(strategy, strategy.solver()))
    }

    pub(super) fn rival(name: String, rival: Box<dyn Rival>) -> Contender {
        Contender::new(name, Entrant::Rival(rival))
    }

    fn new(name: String, entrant: Entrant) -> Contender {
        let measurement = Measurement::new(name);
        Contender { entrant, claims: Vec::new(), measurement, spent: Duration::ZERO }
    }

    pub(super) fn name(&self) -> &str {
        self.measurement.name()
    }

    pub(super) fn claims(&self) -> &[Claim] {
        &self.claims
    }

    pub(super) fn is_strategy_quicker_than(&self, time: Duration) -> bool {
        matches!(self.entrant, Entrant::Strategy(..)) && self.spent < time
    }

    pub(super) fn warm_up(&mut self, puzzles: &[Grid], track: &mut Track) {
        match &mut self.entrant {
            Entrant::Strategy(strategy, solver) => _ = track.lap(*strategy, &mut **solver, puzzles),
            Entrant::Rival(rival) => self.measurement.failure = rival.solve(puzzles).err(),
        }
    }

    /// Runs one lap, and checks its answers once the clock has stopped.
    pub(super) fn time(&mut self, puzzles: &[Grid], track: &mut Track) {
        let start = Instant::now();
        match &mut self.entrant {
            Entrant::Strategy(strategy, solver) => {
                let time = track.lap(*strategy, &mut **solver, puzzles);
                let reports = &track.reports;
                self.measurement.nodes = reports.iter().map(Report::nodes).collect();
                self.measurement.gave_up =
                    reports.iter().filter(|report| report.status() == Status::GaveUp).count();
                self.record(time, puzzles, reports, Claim::of_report);
            }
            Entrant::Rival(_) if self.measurement.failure.is_some() => {}
            Entrant::Rival(rival) => match rival.solve(puzzles) {
                Ok((time, answers)) => self.record(time, puzzles, &answers, Claim::of_answer),
                Err(error) => self.measurement.failure = Some(error),
            },
        }
        self.spent += start.elapsed();
    }

    fn record<A>(
        &mut self,
        time: Duration,
        puzzles: &[Grid],
        answers: &[A],
        claim: fn(&Grid, &A) -> Claim,
    ) {
        let claims = puzzles.iter().enumerate().map(|(index, puzzle)| {
            answers.get(index).map_or(Claim::Refuted, |answer| claim(puzzle, answer))
        });
        if self.measurement.laps.is_empty() {
            self.claims = claims.collect();
        } else {
            // To change an answer between laps is to be wrong in one of them.
            for (earlier, _) in self.claims.iter_mut().zip(claims).filter(|(a, b)| *a != b) {
                *earlier = Claim::Refuted;
            }
        }
        self.measurement.laps.push(time);
    }

    /// The result, given how many solutions each puzzle has.
    pub(super) fn finish(self, counts: &[u8]) -> Measurement {
        let Contender { mut claims, mut measurement, .. } = self;
        if measurement.failure.is_some() {
            claims.clear();
            measurement.laps.clear();
        }
        let right = claims.iter().zip(counts).filter(|&(claim, &count)| claim.allows(count));
        measurement.wrong = counts.len() - right.count();
        measurement.laps.sort_unstable();
        measurement.nodes.sort_unstable();
        measurement
    }
}
