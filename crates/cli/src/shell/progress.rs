//! A progress bar that appears only when the work turns out to be long.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::console;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
/// How long a user waits before being told why.
const PATIENCE: Duration = Duration::from_secs(3);

/// Shows progress on a terminal until it is dropped, and does nothing elsewhere.
pub(crate) struct Progress {
    counters: Arc<Counters>,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Default)]
struct Counters {
    position: AtomicU64,
    items: AtomicU64,
    busy_workers: AtomicU64,
}

impl Progress {
    /// Progress towards `total`, if that is known, that counts items called `noun`.
    pub(crate) fn new(total: Option<u64>, noun: &'static str) -> Progress {
        Progress::with_advice(total, noun, None)
    }

    pub(super) fn hidden() -> Progress {
        Progress { counters: Arc::default(), painter: None }
    }

    /// Also shows `advice` once, if a worker is still [busy](Progress::busy) after a while.
    pub(super) fn with_advice(
        total: Option<u64>,
        noun: &'static str,
        advice: Option<String>,
    ) -> Progress {
        let mut progress = Progress::hidden();
        if console::is_watched() {
            let (stop, stopped) = mpsc::channel();
            let painter = Painter { counters: Arc::clone(&progress.counters), total, noun, advice };
            let thread = thread::Builder::new().spawn(move || painter.paint_until(&stopped));
            progress.painter = thread.ok().map(|thread| (stop, thread));
        }
        progress
    }

    /// Moves `steps` nearer to the total, with `items` more done.
    pub(crate) fn advance(&self, steps: u64, items: u64) {
        self.counters.position.fetch_add(steps, Relaxed);
        self.counters.items.fetch_add(items, Relaxed);
    }

    /// Runs `work`, as opposed to waiting for input.
    pub(super) fn busy(&self, work: impl FnOnce()) {
        self.counters.busy_workers.fetch_add(1, Relaxed);
        work();
        self.counters.busy_workers.fetch_sub(1, Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

struct Painter {
    counters: Arc<Counters>,
    total: Option<u64>,
    noun: &'static str,
    advice: Option<String>,
}

impl Painter {
    fn paint_until(mut self, stopped: &Receiver<()>) {
        let start = Instant::now();
        let goes_on = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if !goes_on(DELAY) {
            return;
        }
        let bar = self.new_bar();
        console::set_bar(Some(bar.clone()));
        while goes_on(TICK) {
            bar.set_position(self.counters.position.load(Relaxed));
            bar.set_message(console::counted(self.counters.items.load(Relaxed), self.noun));
            bar.tick();
            let is_slow =
                start.elapsed() > PATIENCE && self.counters.busy_workers.load(Relaxed) > 0;
            if let Some(advice) = self.advice.take_if(|_| is_slow) {
                console::note(advice);
            }
        }
        console::set_bar(None);
    }

    fn new_bar(&self) -> ProgressBar {
        let (bar, template) = match self.total {
            Some(total) => {
                (ProgressBar::new(total), "{bar:30.cyan} {percent:>3}%  {msg} in {elapsed}")
            }
            None => (ProgressBar::no_length(), "{spinner:.cyan} {msg} in {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        bar.with_style(style).with_elapsed(DELAY)
    }
}
