//! One ordered, bounded, parallel map.
//!
//! Workers take jobs from an iterator, and send what they make to an [`Outlet`]. One consumer gets
//! it all in the order of the jobs, so the result is the same on any number of threads.
//!
//! ```
//! use std::num::NonZeroUsize;
//! use std::ops::ControlFlow;
//!
//! use ninefold_runner::pipeline::{self, Outlet};
//!
//! let mut squares = Vec::new();
//! pipeline::run(
//!     NonZeroUsize::new(2).unwrap(),
//!     1..=4,
//!     || |number: u32, outlet: &Outlet<u32>| outlet.send(number * number, 4),
//!     |square| {
//!         squares.push(square);
//!         ControlFlow::Continue(())
//!     },
//! )?;
//! assert_eq!(squares, [1, 4, 9, 16]);
//! # Ok::<(), pipeline::SpawnError>(())
//! ```
//!
//! No thread is set aside to read or write. A worker fetches its own job, and the worker whose turn
//! it is runs the consumer, so data stays in one core's cache from input to output.

mod queue;
#[cfg(test)]
mod tests;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use queue::Queue;

/// How many bytes of output each worker may have waiting behind a slow job.
const WAITING_BYTES_PER_THREAD: usize = 4 << 20;

/// The system would not start the threads.
#[derive(Debug, thiserror::Error)]
#[error("cannot start {threads} threads: {reason}")]
pub struct SpawnError {
    threads: NonZeroUsize,
    reason: String,
}

/// Does every job on one of `threads` threads, and gives the outputs to `consume` in order.
///
/// `new_worker` is called once on each thread, so the closure that it returns can own working
/// memory. A job is fetched only when a worker is free, and outputs are consumed as soon as their
/// turn comes. When `consume` or a worker breaks, no more jobs are started or outputs consumed.
///
/// # Errors
///
/// The threads cannot be started. One thread is the caller's own, and never fails.
///
/// # Panics
///
/// If a closure panics, the other workers stop and the panic is passed on.
pub fn run<Job, Output, Worker>(
    threads: NonZeroUsize,
    jobs: impl IntoIterator<Item = Job, IntoIter: Send>,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(Output) -> ControlFlow<()> + Send,
) -> Result<(), SpawnError>
where
    Output: Send,
    Worker: FnMut(Job, &Outlet<Output>) -> ControlFlow<()>,
{
    let jobs = Mutex::new(jobs.into_iter().fuse().enumerate());
    let queue = Queue::new(&mut consume, WAITING_BYTES_PER_THREAD.saturating_mul(threads.get()));
    let work = || {
        let _guard = queue.stop_on_panic();
        let mut worker = new_worker();
        while queue.wait_for_room().is_continue()
            && let Some((position, job)) = jobs.lock().ok().and_then(|mut jobs| jobs.next())
        {
            match worker(job, &Outlet { queue: &queue, position }) {
                ControlFlow::Continue(()) => queue.finish(position),
                ControlFlow::Break(()) => queue.stop(),
            }
        }
    };
    if threads.get() == 1 {
        work();
    } else {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
        pool.map_err(|error| SpawnError { threads, reason: error.to_string() })?
            .broadcast(|_| work());
    }
    Ok(())
}

/// Where a worker sends the outputs of one job.
pub struct Outlet<'a, Output> {
    queue: &'a dyn Port<Output>,
    position: usize,
}

/// What an outlet needs of the queue. It hides the consumer's type.
trait Port<Output> {
    fn send(&self, position: usize, output: Output, bytes: usize) -> ControlFlow<()>;
    fn wait_for_turn(&self, position: usize) -> ControlFlow<()>;
}

impl<Output> Outlet<'_, Output> {
    /// Sends an output that holds about `bytes` of memory. A job may send any number of them.
    ///
    /// It waits while too much is held up behind an earlier job, and breaks if the run has stopped.
    pub fn send(&self, output: Output, bytes: usize) -> ControlFlow<()> {
        self.queue.send(self.position, output, bytes)
    }

    /// Waits until every earlier job is finished, so that the rest of this one happens in order.
    ///
    /// It breaks if the run has stopped.
    pub fn wait_for_turn(&self) -> ControlFlow<()> {
        self.queue.wait_for_turn(self.position)
    }
}

impl<Output> fmt::Debug for Outlet<'_, Output> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outlet").field("position", &self.position).finish_non_exhaustive()
    }
}
