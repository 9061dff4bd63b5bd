//! Operations in parallel, on puzzles that are already in memory.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ninefold_core::{Defect, Grid, Limits, Puzzles, Report};
use ninefold_operations::{
    Cancel, Crop, Dedupe, Fate, Generate, GenerateError, Generated, Input, Operation, Profile,
    Sameness, Sample, Solve, Statistics, Stats, Strategy, Unsupported, Workspace,
};

use crate::pipeline::{self, Outlet};

/// Vector lanes stand idle at the end of each batch, so batches are long.
const LARGEST_BATCH: usize = 8192;

/// How long a batch should take. Longer ones share badly between threads and hold progress up.
const BATCH_TIME: Duration = Duration::from_millis(80);

/// Runs [operations](Operation) on threads. The results are the same on any number of them.
///
/// Each call starts its own threads and ends them, so a process may fork between calls.
///
/// ```
/// use ninefold_core::{Grid, Status};
/// use ninefold_operations::Check;
/// use ninefold_runner::Runner;
///
/// let checked = Runner::new().run(&Check::new(), &vec![Grid::EMPTY])?;
/// assert_eq!(checked[0].status(), Status::Multiple);
/// # Ok::<(), ninefold_runner::RunError>(())
/// ```
#[derive(Clone, Default)]
pub struct Runner<'a> {
    threads: Option<NonZeroUsize>,
    cancel: Option<Cancel>,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
}

/// Why a [`Runner`] has no results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The operation does not take puzzles of this kind.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// Too few puzzles could be made.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// The run was cancelled.
    #[error("the run was cancelled")]
    Cancelled,
    /// The system would not start the threads.
    #[error("{0}")]
    Threads(String),
}

impl<'a> Runner<'a> {
    /// A runner with a thread for each core.
    pub fn new() -> Runner<'a> {
        Runner::default()
    }

    /// Uses this many threads. One is the caller's own, and 0 is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Runner<'a> {
        Runner { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Stops soon after `cancel` is thrown, even in the middle of a search.
    #[must_use]
    pub fn cancelled_by(self, cancel: Cancel) -> Runner<'a> {
        Runner { cancel: Some(cancel), ..self }
    }

    /// Tells `progress`, on any thread, each time that so many more puzzles are done.
    #[must_use]
    pub fn with_progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Runner<'a> {
        Runner { progress: Some(progress), ..self }
    }

    /// The result of `operation` for each puzzle, in order.
    ///
    /// # Errors
    ///
    /// The operation does not take these puzzles, or the run is cancelled.
    pub fn run<'i, O: Operation>(
        &self,
        operation: &O,
        input: impl Into<Input<'i>>,
    ) -> Result<Vec<O::Output>, RunError> {
        let input = input.into();
        let mut results = Vec::with_capacity(input.puzzles().len());
        self.for_each(operation, input, |result| results.push(result))?;
        Ok(results)
    }

    /// Like [`Runner::run`], but hands each result to `take` in order, and keeps none.
    ///
    /// # Errors
    ///
    /// The operation does not take these puzzles, or the run is cancelled.
    pub fn for_each<'i, O: Operation>(
        &self,
        operation: &O,
        input: impl Into<Input<'i>>,
        mut take: impl FnMut(O::Output) + Send,
    ) -> Result<(), RunError> {
        let input = input.into();
        let is_quick = operation.is_quick() && matches!(input.puzzles(), Puzzles::Classic(_));
        self.batches(
            input.puzzles().len(),
            is_quick,
            |range, workspace| Ok(Vec::from_iter(operation.run(input.slice(range), workspace)?)),
            |results| results.into_iter().for_each(&mut take),
        )
    }

    /// The fate of each of `puzzles`, when repeats and anything in `against` are dropped.
    ///
    /// # Errors
    ///
    /// `by` does not take these puzzles, or the run is cancelled.
    pub fn dedupe<'i>(
        &self,
        by: Sameness,
        puzzles: impl Into<Input<'i>>,
        against: Option<Input<'_>>,
    ) -> Result<Vec<Result<Fate, Defect>>, RunError> {
        let (mut dedupe, mut firsts, mut fates) = (Dedupe::new(), Vec::new(), Vec::new());
        for input in against.into_iter().chain([puzzles.into()]) {
            dedupe.set_aside();
            fates.clear();
            self.for_each(&by, input, |key| {
                fates.push(key.map(|key| match dedupe.meet(key) {
                    Fate::Repeated(class) => Fate::Repeated(firsts[class]),
                    Fate::Leaked(class) => Fate::Leaked(firsts[class]),
                    kept => {
                        firsts.push(fates.len());
                        kept
                    }
                }));
            })?;
        }
        Ok(fates)
    }

    /// The puzzles that `generate` describes.
    ///
    /// # Errors
    ///
    /// Too few are as they should be, or the run is cancelled.
    pub fn generate(&self, generate: &Generate) -> Result<Vec<Generated>, RunError> {
        let mut puzzles = Vec::new();
        self.generate_each(generate, |new, _| puzzles.append(new))?;
        Ok(puzzles)
    }

    /// The statistics of a collection.
    ///
    /// # Errors
    ///
    /// The run is cancelled.
    pub fn stats<'i>(
        &self,
        stats: &Stats,
        puzzles: impl Into<Input<'i>>,
    ) -> Result<Statistics, RunError> {
        let (input, (survey, mut census, profile)) = (puzzles.into(), stats.parts());
        let mut index = 0;
        self.for_each(&survey, input, |surveyed| {
            census.add(index as u64, input.puzzles().at(index), &surveyed);
            index += 1;
        })?;
        Runner { progress: None, ..self.clone() }.complete(census.finish(0), &profile)
    }

    /// Adds the slow figures of a sample to the quick ones.
    #[doc(hidden)]
    pub fn complete(
        &self,
        (mut statistics, sample): (Statistics, Sample),
        profile: &Profile,
    ) -> Result<Statistics, RunError> {
        for puzzles in sample.parts() {
            self.for_each(profile, puzzles, |profiled| statistics.add(profiled))?;
        }
        Ok(statistics)
    }

    /// Hands new puzzles to `take` as they are made, with how many more attempts there have been.
    /// It returns how many attempts were needed in all.
    #[doc(hidden)]
    pub fn generate_each(
        &self,
        generate: &Generate,
        mut take: impl FnMut(&mut Vec<Generated>, u64) + Send,
    ) -> Result<u64, RunError> {
        let attempts = &generate.attempts()?;
        let mut harvest = attempts.harvest();
        let new_worker = || {
            let workspace = self.workspace();
            move |numbers, outlet: &Outlet<Crop>| {
                attempts.make(numbers, &workspace).try_for_each(|crop| {
                    self.flow()?;
                    let bytes = size_of_val(&crop[..]);
                    outlet.send(crop, bytes)
                })
            }
        };
        let consume = |crop: Crop| {
            let (attempts, mut new) = (crop.len() as u64, Vec::new());
            let flow = harvest.take(crop, &mut new);
            self.advance(new.len());
            take(&mut new, attempts);
            flow
        };
        self.ended(pipeline::run(self.threads(), attempts.batches(), new_worker, consume))?;
        Ok(harvest.finish()?)
    }

    /// Cuts `0..len` into ranges, does `work` on each, and hands the results to `take` in order.
    ///
    /// Unless the work `is_quick`, the ranges start with one item, and grow as far as time allows.
    #[doc(hidden)]
    pub fn batches<T: Send>(
        &self,
        len: usize,
        is_quick: bool,
        work: impl Fn(Range<usize>, &mut Workspace) -> Result<T, Unsupported> + Sync,
        mut take: impl FnMut(T) + Send,
    ) -> Result<(), RunError> {
        let useful = if is_quick { len.div_ceil(LARGEST_BATCH / 8) } else { len };
        let threads = NonZeroUsize::new(useful).filter(|useful| useful.get() > 1);
        let threads = threads.map_or(NonZeroUsize::MIN, |useful| useful.min(self.threads()));
        let largest = len.div_ceil(threads.get()).clamp(1, LARGEST_BATCH);
        let size = AtomicUsize::new(if is_quick { largest } else { 1 });
        let mut start = 0;
        let ranges = std::iter::from_fn(|| {
            let range = start..len.min(start + size.load(Relaxed));
            start = range.end;
            (!range.is_empty()).then_some(range)
        });
        let new_worker = || {
            let (mut workspace, work, size) = (self.workspace(), &work, &size);
            move |range: Range<usize>, outlet: &Outlet<Result<T, Unsupported>>| {
                let (count, start) = (range.len(), Instant::now());
                let result = work(range, &mut workspace);
                let growth = BATCH_TIME.div_duration_f64(start.elapsed()).min(4.0);
                size.store(((count as f64 * growth) as usize).clamp(1, largest), Relaxed);
                self.flow()?;
                self.advance(count);
                outlet.send(result, count * size_of::<Generated>())
            }
        };
        let mut refusal = Ok(());
        let consume = |result: Result<T, Unsupported>| {
            refusal = result.map(&mut take);
            if refusal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        self.ended(pipeline::run(threads, ranges, new_worker, consume))?;
        Ok(refusal?)
    }

    fn threads(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).unwrap_or(NonZeroUsize::MIN)
    }

    fn workspace(&self) -> Workspace {
        self.cancel.clone().map_or_else(Workspace::new, Workspace::cancelled_by)
    }

    fn advance(&self, puzzles: usize) {
        self.progress.inspect(|progress| progress(puzzles as u64));
    }

    fn flow(&self) -> ControlFlow<()> {
        let is_cancelled = self.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        if is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn ended(&self, pipeline: Result<(), pipeline::SpawnError>) -> Result<(), RunError> {
        pipeline.map_err(|error| RunError::Threads(error.to_string()))?;
        self.flow().continue_value().ok_or(RunError::Cancelled)
    }
}

/// What [`solve`](ninefold_operations::solve) says of each grid, in order. It uses every core and
/// every vector lane, so it is many times faster than a loop.
///
/// # Panics
///
/// The system will not start the threads.
pub fn solve_all(grids: &[Grid]) -> Vec<Report> {
    solve_with(Strategy::default(), grids, Limits::UNIQUE, 0)
}

/// The same with this strategy and these limits, on so many [threads](Runner::with_threads).
pub fn solve_with(
    strategy: Strategy,
    grids: &[Grid],
    limits: Limits,
    threads: usize,
) -> Vec<Report> {
    let solve = Solve::new().with_strategy(strategy).with_limits(limits);
    let mut reports = Vec::with_capacity(grids.len());
    let work = |range, workspace: &mut _| Ok(solve.reports(&grids[range], workspace).to_vec());
    let runner = Runner::new().with_threads(threads);
    let run = runner.batches(grids.len(), solve.is_quick(), work, |batch| reports.extend(batch));
    run.map(|()| reports).expect("the threads start")
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("threads", &self.threads).finish_non_exhaustive()
    }
}
