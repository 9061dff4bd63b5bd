//! One strategy or rival, and what it has done so far.

use std::fmt::Debug;
use std::io;
use std::time::{Duration, Instant};

use ninefold_core::Puzzles;
use ninefold_operations::Strategy;

use super::Answer;
use super::claim::Claim;
use super::track::Track;

/// A solver from outside, such as another program.
pub trait Rival: Debug {
    /// What the results call it.
    fn name(&self) -> &str;

    /// Solves `puzzles` as far as it can, and fails if an answer takes longer than `patience`.
    fn solve(&self, puzzles: Puzzles<'_>, patience: Option<Duration>) -> Attempt;
}

/// One run of a [`Rival`].
#[derive(Debug)]
pub struct Attempt {
    /// The answers in order. They count even if it failed afterwards.
    pub answers: Vec<Answer>,
    /// How long it took, or why it failed. After a failure it is not timed again.
    pub time: io::Result<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Entrant<'a> {
    Strategy(Strategy),
    /// With the time that it has for each puzzle, if that is limited.
    Rival(&'a dyn Rival, Option<Duration>),
}

#[derive(Debug)]
pub(super) struct Contender<'a> {
    pub(super) entrant: Entrant<'a>,
    /// In the order in which they ran. A rival that failed has none.
    pub(super) laps: Vec<Duration>,
    /// One for each puzzle, once it has run.
    pub(super) claims: Vec<Claim>,
    pub(super) failure: Option<String>,
    /// On its laps and on checking them, which can take longer.
    pub(super) spent: Duration,
}

impl<'a> Contender<'a> {
    pub(super) fn new(entrant: Entrant<'a>) -> Contender<'a> {
        let (laps, claims, failure, spent) = Default::default();
        Contender { entrant, laps, claims, failure, spent }
    }

    pub(super) fn name(&self) -> &str {
        match self.entrant {
            Entrant::Strategy(strategy) => strategy.name(),
            Entrant::Rival(rival, _) => rival.name(),
        }
    }

    pub(super) fn is_rival(&self) -> bool {
        matches!(self.entrant, Entrant::Rival(..))
    }

    /// Runs on the first `count` puzzles. That counts only if a rival fails, as it would again.
    pub(super) fn warm_up(&mut self, puzzles: Puzzles<'_>, count: usize, track: &mut Track) {
        let first = puzzles.slice(0..count.min(puzzles.len()));
        let attempt = self.attempt(first, track);
        // One that fails only after its last answer deserves to see the other puzzles.
        let has_more_to_say = (first.len()..puzzles.len()).contains(&attempt.answers.len());
        if attempt.time.is_err() && !has_more_to_say {
            self.record(puzzles, attempt);
        }
    }

    /// Runs one lap, and checks its answers once the clock has stopped.
    pub(super) fn time(&mut self, puzzles: Puzzles<'_>, track: &mut Track) {
        if self.failure.is_none() {
            let (start, attempt) = (Instant::now(), self.attempt(puzzles, track));
            self.record(puzzles, attempt);
            self.spent += start.elapsed();
        }
    }

    fn attempt(&self, puzzles: Puzzles<'_>, track: &mut Track) -> Attempt {
        match self.entrant {
            Entrant::Strategy(strategy) => track.lap(strategy, puzzles),
            Entrant::Rival(rival, patience) => rival.solve(puzzles, patience),
        }
    }

    fn record(&mut self, puzzles: Puzzles<'_>, Attempt { answers, time }: Attempt) {
        let given = (0..puzzles.len()).zip(answers);
        let mut claims = Vec::from_iter(given.map(|(index, it)| Claim::new(puzzles, index, it)));
        let is_first = self.claims.is_empty();
        match (&time, self.entrant) {
            (Err(_), Entrant::Rival(rival, patience @ Some(_))) if is_first => {
                // What follows its last true solution may be the wreck of an answer, or out of step.
                while claims.pop_if(|claim| claim.count.least == 0).is_some() {}
                for index in claims.len()..puzzles.len() {
                    let mut alone = rival.solve(puzzles.slice(index..index + 1), patience);
                    let claim = alone.answers.pop().map(|it| Claim::new(puzzles, index, it));
                    claims.push(claim.unwrap_or_else(|| silence(&alone.time)));
                }
            }
            // A crash takes back none of the answers of earlier repeats.
            (Err(_), _) if !is_first => {}
            _ => claims.resize(puzzles.len(), silence(&time)),
        }
        if is_first {
            self.claims = claims;
        } else {
            let repeat = self.laps.len() + 1;
            self.claims.iter_mut().zip(claims).for_each(|(claim, later)| claim.add(later, repeat));
        }
        match time {
            Ok(time) => self.laps.push(time),
            Err(failure) => (self.laps, self.failure) = (Vec::new(), Some(failure.to_string())),
        }
    }
}

/// For a puzzle that got no answer, in a run that came to this `end`.
fn silence(end: &io::Result<Duration>) -> Claim {
    match end {
        Ok(_) => Claim::missing("its output ended before this answer"),
        Err(failure) => Claim::missing(&format!("no answer: it {failure}")),
    }
}
