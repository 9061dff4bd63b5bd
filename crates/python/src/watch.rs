//! Long work on a thread of its own, while the caller's thread answers to Python.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use ninefold::Runner;
use ninefold_operations::Cancel;
use pyo3::prelude::*;

use crate::arguments::Keywords;

/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// How many messages may wait for Python, which bounds the memory that they hold.
const BACKLOG: usize = 4;

/// That of a main thread, since the strategies that recurse go one frame deeper for each cell.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` without the GIL, and gives what it sends to `take`, on the caller's thread.
///
/// An exception, from `take` or from a signal, cancels the work. No thread outlives the call, so
/// the process may fork afterwards.
pub(crate) fn watch<Message: Send, Output: Send>(
    py: Python<'_>,
    work: impl FnOnce(Cancel, &(dyn Fn(Message) + Sync)) -> PyResult<Output> + Send,
    mut take: impl FnMut(Python<'_>, Message) -> PyResult<()> + Send,
) -> PyResult<Output> {
    py.detach(|| {
        thread::scope(|scope| {
            let (cancel, (sender, messages)) = (Cancel::default(), sync_channel(BACKLOG));
            let switch = cancel.clone();
            let work = move || work(switch, &|message| _ = sender.send(message));
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            let mut watched = Ok(());
            while watched.is_ok() {
                let message = match messages.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    message => message.ok(),
                };
                watched = Python::attach(|py| {
                    py.check_signals()?;
                    message.map_or(Ok(()), |message| take(py, message))
                });
            }
            cancel.cancel();
            drop(messages);
            let output = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            watched.and(output)
        })
    })
}

/// The same, for work that has nothing to tell until it ends.
pub(crate) fn wait<Output: Send>(
    py: Python<'_>,
    work: impl FnOnce(Cancel) -> PyResult<Output> + Send,
) -> PyResult<Output> {
    watch(py, |cancel, _| work(cancel), |_, ()| Ok(()))
}

impl Keywords<'_> {
    /// Like [`wait`], but `work` gets a runner, whose progress goes to Python's function.
    pub(crate) fn run<Output: Send>(
        &self,
        work: impl FnOnce(Runner<'_>) -> PyResult<Output> + Send,
    ) -> PyResult<Output> {
        let (runner, progress) = (self.runner()?, self.get::<Option<Py<PyAny>>>("progress")?);
        let report = |py: Python<'_>, done| {
            progress.iter().try_for_each(|it| it.call1(py, (done,)).map(drop))
        };
        watch(self.0.py(), |it, send| work(runner.cancelled_by(it).with_progress(send)), report)
    }
}
