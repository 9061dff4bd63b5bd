//! Threads for the costly end of an output, which would otherwise hold every worker up in turn.

use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::thread::{self, JoinHandle};

/// Each task holds its data until it is done, and no more are needed to keep up with a disk.
const MOST_THREADS: usize = 8;

/// Does tasks side by side, and gives back what they make in the order of the tasks.
pub(crate) struct Crew<T> {
    pub(crate) threads: NonZeroUsize,
    busy: VecDeque<JoinHandle<T>>,
}

impl<T: Send + 'static> Crew<T> {
    /// A crew of the caller's own thread alone.
    pub(crate) fn new() -> Crew<T> {
        Crew { threads: NonZeroUsize::MIN, busy: VecDeque::new() }
    }

    /// Starts `task`. If that leaves no thread free, it waits for the oldest result.
    pub(crate) fn start(
        &mut self,
        task: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<Option<T>> {
        if self.threads.get() == 1 && self.busy.is_empty() {
            return Ok(Some(task()));
        }
        self.busy.push_back(thread::Builder::new().spawn(task)?);
        let is_full = self.busy.len() > self.threads.get().min(MOST_THREADS);
        Ok(if is_full { self.oldest() } else { None })
    }

    /// Waits for the result of the oldest task, if any is left.
    pub(crate) fn oldest(&mut self) -> Option<T> {
        Some(self.busy.pop_front()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

/// No thread outlives a failed run, since its caller may be about to fork.
impl<T> Drop for Crew<T> {
    fn drop(&mut self) {
        self.busy.drain(..).for_each(|thread| drop(thread.join()));
    }
}
