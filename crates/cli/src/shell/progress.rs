//! A progress bar that appears only when the work turns out to be long.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use ninefold_formats::Batch;

use super::console;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
/// How long one batch takes before the bar names its line.
const LINGERING: Duration = Duration::from_secs(1);
/// How long a user waits before being told why.
const PATIENCE: Duration = Duration::from_secs(3);

/// Shows progress on a terminal until it is dropped, and does nothing elsewhere.
pub(crate) struct Progress {
    monitor: Arc<Monitor>,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// Progress towards `total`, if that is known, that counts items called `noun`.
    pub(crate) fn new(total: Option<u64>, noun: &'static str) -> Progress {
        Progress::start(Painter { total, noun, ..Painter::default() })
    }

    /// The progress of a run over `total` bytes. It shows `advice` once, if the work takes a while.
    pub(super) fn of_run(total: Option<u64>, is_typed: bool, advice: Option<String>) -> Progress {
        Progress::start(Painter { total, noun: "puzzle", advice, is_typed, ..Painter::default() })
    }

    fn start(painter: Painter) -> Progress {
        let mut progress = Progress { monitor: Arc::clone(&painter.monitor), painter: None };
        if console::is_watched() {
            let (stop, stopped) = mpsc::channel();
            let thread = thread::Builder::new().spawn(move || painter.paint_until(&stopped));
            progress.painter = thread.ok().map(|thread| (stop, thread));
        }
        progress
    }

    /// Moves `steps` nearer to the total, with `items` more done.
    pub(crate) fn advance(&self, steps: u64, items: u64) {
        self.monitor.position.fetch_add(steps, Relaxed);
        self.monitor.items.fetch_add(items, Relaxed);
    }

    /// Shows `text` after the count.
    pub(crate) fn say(&self, text: String) {
        *self.monitor.message.lock().unwrap_or_else(PoisonError::into_inner) = text;
    }

    /// Does `work`, which is on `batch` of the input called `source`.
    pub(super) fn during(&self, batch: &Batch, source: &Arc<str>, work: impl FnOnce()) {
        let Some(first) = batch.records().next() else { return };
        let task = (Arc::clone(source), first.line(), Instant::now());
        self.monitor.tasks().push(task.clone());
        work();
        self.monitor.tasks().retain(|other| *other != task);
        self.advance(0, batch.records().len() as u64);
    }
}

/// A batch that a worker has in hand: its input, its first line, and when the work began.
type Task = (Arc<str>, u64, Instant);

/// How far the work has come.
#[derive(Default)]
struct Monitor {
    position: AtomicU64,
    items: AtomicU64,
    /// There is none while a run waits for input.
    tasks: Mutex<Vec<Task>>,
    message: Mutex<String>,
}

impl Monitor {
    fn tasks(&self) -> MutexGuard<'_, Vec<Task>> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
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

#[derive(Default)]
struct Painter {
    monitor: Arc<Monitor>,
    total: Option<u64>,
    noun: &'static str,
    advice: Option<String>,
    /// Whether someone types the input, so that the bar may show only while they wait.
    is_typed: bool,
}

impl Painter {
    fn paint_until(mut self, stopped: &Receiver<()>) {
        let start = Instant::now();
        let goes_on = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if !goes_on(DELAY) {
            return;
        }
        let mut shown = None;
        while goes_on(TICK) {
            let task = self.monitor.tasks().first().cloned();
            let place = task.as_ref().and_then(lingering);
            if self.is_typed && place.is_none() {
                shown = None;
                console::set_bar(None);
                continue;
            }
            let bar = shown.get_or_insert_with(|| self.new_bar());
            bar.set_position(self.monitor.position.load(Relaxed));
            bar.set_prefix(console::counted(self.monitor.items.load(Relaxed), self.noun));
            let message = self.monitor.message.lock().map(|text| text.clone());
            bar.set_message(place.or(message.ok()).unwrap_or_default());
            bar.tick();
            let is_slow = start.elapsed() > PATIENCE && task.is_some();
            if let Some(advice) = self.advice.take_if(|_| is_slow) {
                console::note(advice);
            }
        }
        console::set_bar(None);
    }

    /// Puts a bar on the screen.
    fn new_bar(&self) -> ProgressBar {
        let (bar, template) = match self.total {
            Some(total) => (
                ProgressBar::new(total),
                "{spinner:.cyan} {bar:30.cyan} {percent:>3}%  {prefix} in {elapsed}{wide_msg}",
            ),
            None => (ProgressBar::no_length(), "{spinner:.cyan} {prefix} in {elapsed}{wide_msg}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = bar.with_style(style).with_elapsed(if self.is_typed { LINGERING } else { DELAY });
        console::set_bar(Some(bar.clone()));
        bar
    }
}

/// Says where the work is, if it has been there for a while.
fn lingering((source, line, start): &Task) -> Option<String> {
    (start.elapsed() > LINGERING).then(|| format!(", working on {source}:{line}"))
}
