//! The one way in which work reaches the threads, whether its puzzles are in memory or in files.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ninefold_operations::{Cancel, GenerateError, Unsupported, Workspace};

use crate::pipeline::{self, Outlet};

/// How long a batch should take. Longer ones share badly between threads and hold progress up.
const BATCH_TIME: Duration = Duration::from_millis(80);

/// Runs [operations](ninefold_operations::Operation) on threads. The results are the same on any
/// number of them.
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
    pub(crate) progress: Option<&'a (dyn Fn(u64) + Sync)>,
}

/// Why a [`Runner`] has no results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// The operation does not take puzzles of this kind.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// Too few puzzles could be made.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// Too many puzzles were found.
    #[error("the classes that have been met and the seeds that wait would take more than 1 GB")]
    TooManyToVary,
    /// Two contenders in a comparison have this name.
    #[error("two of those compared are called {0}")]
    SameName(String),
    /// The budget ran out on the puzzle with this index in the other collection.
    #[error("the node budget ran out on puzzle {0} of the other collection")]
    Unsolved(usize),
    /// The run was cancelled.
    #[error("the run was cancelled")]
    Cancelled,
    /// The system would not start the threads, or an output failed.
    #[error("{0}")]
    Io(String),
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

    /// How many threads it uses.
    pub fn threads(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).unwrap_or(NonZeroUsize::MIN)
    }

    /// Does `work` for each job, on no more than the `useful` threads, each with a workspace of its
    /// own. What the work sends goes to `take` in the order of the jobs.
    pub(crate) fn drive<Job, Output: Send>(
        &self,
        useful: usize,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job, &mut Workspace, &Outlet<Output>) -> ControlFlow<()> + Sync,
        take: impl FnMut(Output) -> ControlFlow<()> + Send,
    ) -> Result<(), RunError> {
        // Counting the cores takes longer than a small job does.
        let useful = NonZeroUsize::new(useful).filter(|useful| useful.get() > 1);
        let threads = useful.map_or(NonZeroUsize::MIN, |useful| useful.min(self.threads()));
        let new_worker = || {
            let mut workspace =
                self.cancel.clone().map_or_else(Workspace::default, Workspace::cancelled_by);
            let work = &work;
            // A cancelled job may end without a word, and jobs may be endless.
            move |job, outlet: &Outlet<Output>| {
                work(job, &mut workspace, outlet)?;
                self.flow()
            }
        };
        let ended = pipeline::run(threads, jobs, new_worker, take);
        ended.map_err(|error| RunError::Io(format!("cannot start {threads} threads: {error}")))?;
        self.flow().continue_value().ok_or(RunError::Cancelled)
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.progress.inspect(|progress| progress(steps));
    }

    pub(crate) fn flow(&self) -> ControlFlow<()> {
        let is_cancelled = self.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        if is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

ninefold_core::impl_debug!(Runner<'_>, |runner, f| {
    f.debug_struct("Runner").field("threads", &runner.threads).finish_non_exhaustive()
});

/// How large the next batch should be, going by how long the latest took.
pub(crate) struct Pace {
    size: AtomicUsize,
    largest: usize,
}

impl Pace {
    pub(crate) fn new(size: usize, largest: usize) -> Pace {
        Pace { size: AtomicUsize::new(size), largest }
    }

    pub(crate) fn size(&self) -> usize {
        self.size.load(Relaxed)
    }

    /// Does `work`, which is on a batch of this `size`.
    pub(crate) fn time<T>(&self, size: usize, work: impl FnOnce() -> T) -> T {
        let (start, done) = (Instant::now(), work());
        let growth = BATCH_TIME.div_duration_f64(start.elapsed()).min(4.0);
        // A quick batch may be small only because the source had no more at hand.
        let size = if growth < 1.0 { size } else { size.max(self.size()) } as f64 * growth;
        self.size.store((size as usize).clamp(1, self.largest), Relaxed);
        done
    }
}
