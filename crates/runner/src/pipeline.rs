//! One ordered, bounded, parallel map.
//!
//! Workers take jobs from an iterator, and send what they make to an [`Outlet`]. One consumer gets
//! it all in the order of the jobs, so the result is the same on any number of threads.
//!
//! No thread is set aside to read or write. A worker fetches its own job, and the worker whose turn
//! it is runs the consumer, so data stays in one core's cache from input to output.

mod queue;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;

pub(crate) use self::queue::Outlet;
use self::queue::Queue;

/// How many bytes of output each worker may have waiting behind a slow job.
const WAITING_BYTES_PER_THREAD: usize = 4 << 20;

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
pub(crate) fn run<Job, Output, Worker>(
    threads: NonZeroUsize,
    jobs: impl IntoIterator<Item = Job, IntoIter: Send>,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(Output) -> ControlFlow<()> + Send,
) -> Result<(), rayon::ThreadPoolBuildError>
where
    Output: Send,
    Worker: FnMut(Job, &Outlet<Output>) -> ControlFlow<()>,
{
    let jobs = Mutex::new(jobs.into_iter().fuse().enumerate());
    let queue = Queue::new(&mut consume, WAITING_BYTES_PER_THREAD.saturating_mul(threads.get()));
    let serve = || {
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
    // Unless they are stopped, the other workers wait for ever for a job that panicked.
    let work = || {
        let served = catch_unwind(AssertUnwindSafe(serve)).inspect_err(|_| queue.stop());
        served.unwrap_or_else(|panic| resume_unwind(panic));
    };
    if threads.get() == 1 {
        work();
        return Ok(());
    }
    // A pool does not wait for its threads to end, and a caller may be about to fork.
    let mut handles = Vec::new();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).spawn_handler(|thread| {
        std::thread::Builder::new().spawn(|| thread.run()).map(|handle| handles.push(handle))
    });
    let ended = pool.build().map(|pool| drop(pool.broadcast(|_| work())));
    handles.into_iter().for_each(|handle| handle.join().expect("the pool catches panics"));
    ended
}
