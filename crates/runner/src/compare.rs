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
mod outcome;
mod sample;
mod statistics;

use std::collections::HashSet;
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

pub use claim::Answer;
pub use contender::{Attempt, Rival};
use contender::{Contender, Solver, timed};
pub use external::{External, Leash};
use ninefold_core::{GridRef, Limits};
pub use ninefold_operations::scores::{Row, Standing, Verdict};
use ninefold_operations::{Strategy, Unsupported};
pub use outcome::{Outcome, Ruling};
pub use sample::Sample;
use sysinfo::{CpuRefreshKind, System};

use crate::RunError;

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
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// Go without a strategy that was named, on an input that it cannot take.
    LeavingOut(&'a Sample, Strategy, Unsupported),
    /// To save time, use only so many of an input's puzzles.
    Sampling(&'a Sample, u64),
    /// Let one contender solve them all. This is its share of the planned laps, or 0 for a further one.
    Lap(f64),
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
    /// Two have the same name, or a strategy was named that can run on none of the inputs.
    pub fn run(
        &self,
        mut samples: Vec<Sample>,
        mut watch: impl FnMut(Step<'_>),
    ) -> Result<Vec<Outcome>, RunError> {
        samples.retain(|sample| sample.offered > 0);
        let lineup = self.lineup(&samples)?;
        // One budget serves all the samples, or a curve would fall where the budget does.
        let budgets = samples.iter().flat_map(Sample::puzzles).map(effort::default_budget);
        let max_nodes = self.max_nodes.or_else(|| budgets.min()).unwrap_or_default();
        let hold = |sample| self.hold(sample, samples.len(), &lineup, max_nodes, &mut watch);
        Ok(samples.iter().map(hold).collect())
    }

    /// Checks that the contenders can be told apart, which needs no puzzles.
    ///
    /// # Errors
    ///
    /// Two have the same name.
    pub fn check_names(&self) -> Result<(), RunError> {
        let strategies = self.strategies.iter().flatten().map(|strategy| strategy.name());
        let mut names = strategies.chain(self.rivals.iter().map(|rival| rival.name()));
        let mut seen = HashSet::new();
        let twice = names.find(|&name| !seen.insert(name));
        twice.map_or(Ok(()), |name| Err(RunError::SameName(name.to_owned())))
    }

    /// The strategies for a series of samples. By default all the samples get the same, so that
    /// each has a whole curve, and a rival may take the name of one.
    fn lineup(&self, samples: &[Sample]) -> Result<Vec<Strategy>, RunError> {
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
        obstacle.map_or(Ok(named.clone()), |why| Err(why.into()))
    }

    /// Holds it on one of so many `inputs`.
    fn hold(
        &self,
        sample: &Sample,
        inputs: usize,
        lineup: &[Strategy],
        max_nodes: u64,
        watch: &mut dyn FnMut(Step<'_>),
    ) -> Outcome {
        let mut strategies = lineup.to_vec();
        strategies.retain(|&it| {
            sample.obstacle(it).map(|why| watch(Step::LeavingOut(sample, it, why))).is_none()
        });
        let limits = if self.first { Limits::FIRST } else { Limits::UNIQUE };
        let limits = limits.with_max_nodes(max_nodes);
        let entries = sample.choose(self.shuffle, |candidates| match self.sample {
            Some(_) => candidates.len(),
            None => effort::affordable(&strategies, candidates, limits, inputs),
        });
        let chosen = entries.len() as u64;
        if self.sample.is_none() && chosen < sample.offered {
            watch(Step::Sampling(sample, chosen));
        }

        let threads = self.threads.map_or(1, NonZeroUsize::get);
        let mut sizes = entries.iter().map(|entry| entry.puzzle.as_ref().shape().size() as u64);
        let is_plain_nine = |it: GridRef<'_>| it.to_board().rules().is_classic();
        let engine = if sample.puzzles().all(is_plain_nine) { "simd" } else { "clauses" };
        let conditions = Row {
            puzzles: chosen,
            input: sample.name.clone(),
            input_puzzles: sample.offered,
            size: sizes.next().filter(|&first| sizes.all(|size| size == first)),
            shuffle: self.shuffle,
            first: self.first,
            max_nodes,
            threads: threads as u64,
            puzzle_timeout: self.puzzle_timeout.map(|time| time.as_secs_f64()),
            cpu: processor(),
            simd: ninefold_simd::Level::detect().to_string(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            ..Row::default()
        };
        let contender = |name: &str, external: bool| {
            let engine = (name == AUTO && !external).then(|| engine.to_owned());
            let row = Row { strategy: name.to_owned(), external, engine, ..conditions.clone() };
            Contender { row, ..Contender::default() }
        };
        let ours = |it: Strategy| (contender(it.name(), false), timed(it, limits, threads));
        let mut field = Vec::from_iter(strategies.into_iter().map(ours));
        for rival in &self.rivals {
            let solver: Solver = Box::new(|puzzles| rival.solve(puzzles, self.puzzle_timeout));
            field.push((contender(rival.name(), true), solver));
        }
        let (counts, contenders) = sample.lend(&entries, |puzzles| {
            let contenders = effort::take_turns(field, puzzles, self.repeats, inputs, watch);
            (judge::counts(puzzles, &contenders, max_nodes), contenders)
        });
        Outcome { entries, contenders, counts }
    }
}

fn processor() -> String {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    brand.filter(|brand| !brand.is_empty()).unwrap_or(std::env::consts::ARCH).to_owned()
}
