//! Times strategies and outside rivals on the same puzzles, and checks their answers.
//!
//! A [`Sample`] gathers an input's puzzles. The contenders then take turns on them, the judge rules
//! on each answer, and the times become a [`Row`] for each contender.
//!
//! ```
//! use ninefold_core::Grid;
//! use ninefold_runner::compare::Comparison;
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let comparison = Comparison { repeats: Some(3.try_into()?), ..Comparison::default() };
//! let mut sample = comparison.sample("example");
//! sample.offer((&puzzle).into(), &"example".into(), 1);
//! for row in comparison.run(vec![sample], |_| ())?[0].rows() {
//!     assert_eq!(row.wrong, 0);
//!     println!("{} took {:?} µs", row.strategy, row.microseconds_per_puzzle);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claim;
mod contender;
mod effort;
mod external;
mod judge;
mod machine;
mod outcome;
mod sample;
mod statistics;
mod track;

use std::collections::HashSet;
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

pub use claim::Answer;
pub use contender::{Attempt, Rival};
use contender::{Contender, Entrant};
use effort::Effort;
pub use external::{External, Leash};
use ninefold_core::{Limits, Puzzles};
use ninefold_operations::Strategy;
pub use ninefold_operations::scores::{Row, Standing, Verdict};
pub use outcome::{Outcome, Ruling};
pub use sample::Sample;
use track::Track;

/// Enough to fill the vector lanes, train the branch predictor and load a rival from disk.
const WARM_UP_PUZZLES: usize = 256;

/// On classic grids it is `simd` by another name.
const AUTO: &str = "auto";

/// Who is compared, and under which rules. What is left out is chosen to take a few seconds.
#[derive(Debug, Default)]
pub struct Comparison {
    /// Without this, all that suit the puzzles run.
    pub strategies: Option<Vec<Strategy>>,
    /// Solvers from outside.
    pub rivals: Vec<Box<dyn Rival>>,
    /// How long a rival may take over a puzzle. If it fails, it gets those that are left one by one.
    pub puzzle_timeout: Option<Duration>,
    /// Whether to stop at the first solution, rather than prove it unique.
    pub first: bool,
    /// The node budget for each puzzle.
    pub max_nodes: Option<u64>,
    /// How many puzzles of each input to use.
    pub sample: Option<NonZeroUsize>,
    /// The seed of the symmetries that disguise the puzzles.
    pub shuffle: Option<u64>,
    /// How often each contender is timed.
    pub repeats: Option<NonZeroU32>,
    /// The threads of each strategy, if more than one. Rivals choose their own.
    pub threads: Option<NonZeroUsize>,
}

/// What a comparison is about to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step<'a> {
    /// Go without a strategy that was named, on an input that it cannot take.
    LeavingOut {
        /// The strategy.
        strategy: Strategy,
        /// What it cannot take.
        why: ninefold_operations::Unsupported,
        /// The input's name.
        input: &'a str,
    },
    /// To save time, use only some of an input's puzzles.
    Sampling {
        /// The input's name.
        input: &'a str,
        /// How many are used.
        chosen: u64,
        /// How many it has.
        offered: u64,
    },
    /// Let one contender solve them all.
    Lap {
        /// The contender's name.
        name: &'a str,
        /// From 1, or 0 for the warm-up.
        repeat: u32,
        /// Its part of the planned laps, which sum to 1. Further ones have 0.
        share: f64,
    },
}

/// Why a comparison cannot be held.
#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    /// Two contenders have this name.
    #[error("two of those compared are called {0}")]
    SameName(String),
    /// A strategy was named that can run on none of the inputs.
    #[error(transparent)]
    Unfit(ninefold_operations::Unsupported),
}

impl Comparison {
    /// An empty sample of the input called `name`, to offer its puzzles to.
    pub fn sample(&self, name: impl Into<String>) -> Sample {
        Sample::new(name.into(), self.sample.map_or(effort::MOST_PUZZLES, NonZeroUsize::get))
    }

    /// Holds a comparison on each sample that has puzzles, and tells `watch` of each step.
    ///
    /// # Errors
    ///
    /// The contenders cannot all take part.
    pub fn run(
        &self,
        mut samples: Vec<Sample>,
        mut watch: impl FnMut(Step<'_>),
    ) -> Result<Vec<Outcome<'_>>, CompareError> {
        samples.retain(|sample| sample.offered() > 0);
        let lineup = self.lineup(&samples)?;
        let effort = Effort::new(self.repeats, samples.len());
        // One budget serves all the samples, or a curve would fall where the budget does.
        let budgets = samples.iter().flat_map(Sample::puzzles).map(effort::default_budget);
        let Some(max_nodes) = self.max_nodes.or_else(|| budgets.min()) else {
            return Ok(Vec::new());
        };
        let hold = |sample| self.hold(sample, &lineup, max_nodes, &effort, &mut watch);
        Ok(samples.into_iter().map(hold).collect())
    }

    /// Checks that the contenders can be told apart, which needs no puzzles.
    ///
    /// # Errors
    ///
    /// Two have the same name.
    pub fn check_names(&self) -> Result<(), CompareError> {
        let strategies = self.strategies.iter().flatten().map(|strategy| strategy.name());
        let mut names = strategies.chain(self.rivals.iter().map(|rival| rival.name()));
        let mut seen = HashSet::new();
        let twice = names.find(|&name| !seen.insert(name));
        twice.map_or(Ok(()), |name| Err(CompareError::SameName(name.to_owned())))
    }

    /// The strategies for a series of samples. By default all the samples get the same, so that
    /// each has a whole curve, and a rival may take the name of one.
    fn lineup(&self, samples: &[Sample]) -> Result<Vec<Strategy>, CompareError> {
        self.check_names()?;
        let suited = |strategy| samples.iter().filter(|it| it.obstacle(strategy).is_none()).count();
        let Some(named) = &self.strategies else {
            let is_wanted = |&strategy: &Strategy| {
                suited(strategy) == samples.len()
                    && self.rivals.iter().all(|rival| rival.name() != strategy.name())
                    && !(strategy.name() == AUTO && samples.iter().all(Sample::is_classic))
            };
            return Ok(Strategy::ALL.iter().copied().filter(is_wanted).collect());
        };
        let mut useless = named.iter().filter(|&&strategy| suited(strategy) == 0);
        let obstacle = useless.find_map(|&strategy| samples.first()?.obstacle(strategy));
        obstacle.map_or(Ok(named.clone()), |why| Err(CompareError::Unfit(why)))
    }

    fn hold(
        &self,
        sample: Sample,
        lineup: &[Strategy],
        max_nodes: u64,
        effort: &Effort,
        watch: &mut dyn FnMut(Step<'_>),
    ) -> Outcome<'_> {
        let (input, offered, mut strategies) = (sample.name.as_str(), sample.offered(), Vec::new());
        for &strategy in lineup {
            match sample.obstacle(strategy) {
                Some(why) => watch(Step::LeavingOut { strategy, why, input }),
                None => strategies.push(strategy),
            }
        }
        let limits = if self.first { Limits::FIRST } else { Limits::UNIQUE };
        let limits = limits.with_max_nodes(max_nodes);

        let entries = sample.choose(self.shuffle, |candidates| match self.sample {
            Some(_) => candidates.len(),
            None => effort.affordable(&strategies, candidates, limits),
        });
        let chosen = entries.len() as u64;
        if self.sample.is_none() && chosen < offered {
            watch(Step::Sampling { input, chosen, offered });
        }

        let threads = self.threads.map_or(1, NonZeroUsize::get);
        let rivals = self.rivals.iter().map(|it| Entrant::Rival(&**it, self.puzzle_timeout));
        let entrants = strategies.into_iter().map(Entrant::Strategy).chain(rivals);
        let mut contenders = Vec::from_iter(entrants.map(Contender::new));
        let counts = sample.lend(&entries, |puzzles| {
            take_turns(&mut contenders, puzzles, &mut Track::new(limits, threads), effort, watch);
            judge::counts(puzzles, &contenders, max_nodes)
        });

        let mut sizes = entries.iter().map(|entry| entry.puzzle.as_ref().shape().size() as u64);
        let conditions = Row {
            puzzles: chosen,
            input: input.to_owned(),
            input_puzzles: offered,
            size: sizes.next().filter(|&first| sizes.all(|size| size == first)),
            engine: Some(
                if sample.puzzles().all(|it| it.to_board().rules().is_classic()) {
                    "simd"
                } else {
                    "clauses"
                }
                .to_owned(),
            ),
            shuffle: self.shuffle,
            first: self.first,
            max_nodes,
            threads: threads as u64,
            puzzle_timeout: self.puzzle_timeout.map(|time| time.as_secs_f64()),
            ..machine::description()
        };
        Outcome { entries, contenders, counts, conditions }
    }
}

/// Warms each contender up, then times them in turn, so that a busy moment on the machine hurts
/// them all alike.
fn take_turns(
    contenders: &mut [Contender<'_>],
    puzzles: Puzzles<'_>,
    track: &mut Track,
    effort: &Effort,
    watch: &mut dyn FnMut(Step<'_>),
) {
    let share = 1.0 / (effort.inputs * contenders.len()) as f64 / f64::from(effort.repeats + 1);
    for contender in contenders.iter_mut() {
        watch(Step::Lap { name: contender.name(), repeat: 0, share });
        contender.warm_up(puzzles, WARM_UP_PUZZLES, track);
    }
    for repeat in 1..=effort.most_repeats() {
        let is_planned = repeat <= effort.repeats;
        for contender in contenders.iter_mut() {
            if is_planned || !contender.is_rival() && contender.spent < effort.filling {
                let share = if is_planned { share } else { 0.0 };
                watch(Step::Lap { name: contender.name(), repeat, share });
                contender.time(puzzles, track);
            }
        }
    }
}
