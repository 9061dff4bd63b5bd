//! One strategy or rival, and its record so far.

use std::time::{Duration, Instant};

use ninefold_core::Puzzles;
use ninefold_operations::Strategy;

use super::claim::Claim;
use super::track::Track;
use super::{Answer, Attempt, Rival};

pub(super) enum Entrant<'a> {
    Strategy(Strategy),
    Rival(&'a dyn Rival),
}

pub(super) struct Contender<'a> {
    entrant: Entrant<'a>,
    pub(super) record: Showing,
    /// On its laps and on checking them, which can take longer.
    spent: Duration,
}

/// What a contender did.
#[derive(Debug, Default)]
pub(super) struct Showing {
    pub(super) name: String,
    pub(super) external: bool,
    /// In the order in which they ran. A rival that failed has none.
    pub(super) laps: Vec<Duration>,
    /// One for each puzzle, once it has run.
    pub(super) claims: Vec<Claim>,
    pub(super) failure: Option<String>,
}

impl<'a> Contender<'a> {
    pub(super) fn new(entrant: Entrant<'a>) -> Contender<'a> {
        let (name, external) = match entrant {
            Entrant::Strategy(strategy) => (strategy.name(), false),
            Entrant::Rival(rival) => (rival.name(), true),
        };
        let record = Showing { name: name.to_owned(), external, ..Showing::default() };
        Contender { entrant, record, spent: Duration::ZERO }
    }

    pub(super) fn is_strategy_quicker_than(&self, time: Duration) -> bool {
        !self.record.external && self.spent < time
    }

    /// Runs on the first `count` puzzles. That counts only if a rival fails, as it would again.
    pub(super) fn warm_up(&mut self, puzzles: Puzzles<'_>, count: usize, track: &mut Track) {
        let first = puzzles.slice(0..count.min(puzzles.len()));
        match &mut self.entrant {
            Entrant::Strategy(strategy) => _ = track.lap(*strategy, first),
            Entrant::Rival(rival) => {
                let attempt = rival.solve(first);
                // One that fails only after its last answer deserves to see the other puzzles.
                let has_more_to_say = (first.len()..puzzles.len()).contains(&attempt.answers.len());
                if attempt.time.is_err() && !has_more_to_say {
                    self.record.add_attempt(puzzles, attempt);
                }
            }
        }
    }

    /// Runs one lap, and checks its answers once the clock has stopped.
    pub(super) fn time(&mut self, puzzles: Puzzles<'_>, track: &mut Track) {
        let start = Instant::now();
        match &mut self.entrant {
            Entrant::Strategy(strategy) => {
                let time = track.lap(*strategy, puzzles);
                self.record.add_answers(puzzles, track.answers(), Some("it gave no answer"));
                self.record.laps.push(time);
            }
            Entrant::Rival(_) if self.record.failure.is_some() => {}
            Entrant::Rival(rival) => self.record.add_attempt(puzzles, rival.solve(puzzles)),
        }
        self.spent += start.elapsed();
    }
}

impl Showing {
    fn add_attempt(&mut self, puzzles: Puzzles<'_>, Attempt { answers, time }: Attempt) {
        let answers = answers.into_iter();
        match time {
            Ok(time) => {
                self.add_answers(puzzles, answers, Some("its output ended before this answer"));
                self.laps.push(time);
            }
            Err(failure) => {
                // A crash takes back none of the answers of earlier repeats.
                let silence = self.claims.is_empty().then(|| format!("no answer: it {failure}"));
                self.add_answers(puzzles, answers, silence.as_deref());
                self.laps.clear();
                self.failure = Some(failure.to_string());
            }
        }
    }

    /// Puzzles beyond the last answer are missing for the reason `silence`, if there is one.
    fn add_answers(
        &mut self,
        puzzles: Puzzles<'_>,
        answers: impl Iterator<Item = Answer>,
        silence: Option<&str>,
    ) {
        let given = (0..puzzles.len()).zip(answers);
        let given = given.map(|(index, answer)| Claim::new(puzzles, index, answer));
        let missing = std::iter::from_fn(|| silence.map(Claim::missing));
        let claims = given.chain(missing).take(puzzles.len());
        if self.claims.is_empty() {
            self.claims = claims.collect();
        } else {
            let repeat = self.laps.len() + 1;
            self.claims.iter_mut().zip(claims).for_each(|(claim, later)| claim.add(later, repeat));
        }
    }
}
