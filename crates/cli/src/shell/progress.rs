//! A progress bar that appears only when the work turns out to be long.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use ninefold_formats::Batch;

use super::{console, lock};

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
/// How long one batch takes before the bar names its line.
const LINGERING: Duration = Duration::from_secs(1);
/// How long a user waits before being told why.
const PATIENCE: Duration = Duration::from_secs(3);

/// Shows progress on a terminal until it is dropped, and does nothing elsewhere.
pub(crate) struct Progress {
    state: Arc<Mutex<State>>,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

/// What the work is, and how far it has come.
#[derive(Clone, Default)]
struct State {
    total: Option<u64>,
    noun: &'static str,
    advice: Option<String>,
    /// Whether someone types the input, so that the bar may show only while they wait.
    is_typed: bool,
    position: u64,
    items: u64,
    /// Each batch that a worker has in hand: its input, its first line, and when the work began.
    /// There is none while a run waits for input.
    tasks: Vec<(Arc<str>, u64, Instant)>,
    message: String,
}

impl Progress {
    /// Progress towards `total`, if that is known, that counts items called `noun`.
    pub(crate) fn new(total: Option<u64>, noun: &'static str) -> Progress {
        Progress::start(State { total, noun, ..State::default() })
    }

    /// The progress of a run over `total` bytes. It shows `advice` once, if the work takes a while.
    pub(super) fn of_run(total: Option<u64>, is_typed: bool, advice: Option<String>) -> Progress {
        Progress::start(State { total, noun: "puzzle", advice, is_typed, ..State::default() })
    }

    fn start(state: State) -> Progress {
        let (state, (stop, stopped)) = (Arc::new(Mutex::new(state)), mpsc::channel());
        let shared = Arc::clone(&state);
        let spawn = || thread::Builder::new().spawn(move || paint_until(&shared, &stopped)).ok();
        Progress { state, painter: Some(stop).zip(console::is_watched().then(spawn).flatten()) }
    }

    /// Moves `steps` nearer to the total, with `items` more done.
    pub(crate) fn advance(&self, steps: u64, items: u64) {
        let mut state = lock(&self.state);
        (state.position, state.items) = (state.position + steps, state.items + items);
    }

    /// Shows `text` after the count.
    pub(crate) fn say(&self, text: String) {
        lock(&self.state).message = text;
    }

    /// Does `work`, which is on `batch` of the input called `source`.
    pub(super) fn during(&self, batch: &Batch, source: &Arc<str>, work: impl FnOnce()) {
        let Some(first) = batch.records().next() else { return };
        let task = (Arc::clone(source), first.line(), Instant::now());
        lock(&self.state).tasks.push(task.clone());
        work();
        lock(&self.state).tasks.retain(|other| *other != task);
        self.advance(0, batch.records().len() as u64);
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

fn paint_until(shared: &Mutex<State>, stopped: &Receiver<()>) {
    let (start, mut advice, mut shown) = (Instant::now(), lock(shared).advice.take(), None);
    let goes_on = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    while goes_on(TICK + DELAY.saturating_sub(start.elapsed())) {
        // A slow terminal must not hold the workers up.
        let state = lock(shared).clone();
        let lingering = state.tasks.first().filter(|task| task.2.elapsed() > LINGERING);
        let place = lingering.map(|(source, line, _)| format!(", working on {source}:{line}"));
        if state.is_typed && place.is_none() {
            shown = None;
            console::set_bar(None);
            continue;
        }
        let bar = shown.get_or_insert_with(|| new_bar(&state));
        bar.set_position(state.position);
        bar.set_prefix(console::counted(state.items, state.noun));
        bar.set_message(place.unwrap_or(state.message));
        bar.tick();
        let is_slow = start.elapsed() > PATIENCE && !state.tasks.is_empty();
        advice.take_if(|_| is_slow).into_iter().for_each(console::note);
    }
    console::set_bar(None);
}

/// Puts a bar on the screen.
fn new_bar(state: &State) -> ProgressBar {
    let gauge = if state.total.is_some() { "{bar:30.cyan} {percent:>3}%  " } else { "" };
    let template = ["{spinner:.cyan} ", gauge, "{prefix} in {elapsed}{wide_msg}"].concat();
    let bar = state.total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = bar.with_style(ProgressStyle::with_template(&template).expect("it is valid"));
    let bar = bar.with_elapsed(if state.is_typed { LINGERING } else { DELAY });
    console::set_bar(Some(bar.clone()));
    bar
}
