//! Times another program, and keeps what it prints however it ends.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Leash;

/// How long the pipes may stay open after the program, held by something that has escaped.
const GRACE: Duration = Duration::from_secs(2);
/// The end of standard error is kept, since that is where a crash is explained.
const STDERR_KEPT: usize = 1 << 16;
/// A pipe's usual capacity.
const READ_BYTES: usize = 1 << 16;
/// How many pieces of output may wait to be kept.
const BACKLOG: usize = 256;

/// Past any of these, a program is ended.
pub(super) struct Bounds<'a> {
    pub(super) time: Duration,
    pub(super) output_bytes: usize,
    /// How long it may go without a line that `is_progress`.
    pub(super) patience: Option<Duration>,
    pub(super) is_progress: &'a dyn Fn(&str) -> bool,
}

#[derive(Default)]
pub(super) struct Output {
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
    /// How much of `stdout` is whole lines.
    settled: usize,
}

/// How and when a program ended by itself, or why it was ended.
type End = io::Result<(ExitStatus, Duration)>;

enum Event {
    Printed(Vec<u8>),
    Complained(Vec<u8>),
    Ended(End),
}

pub(super) fn run(
    mut command: Command,
    leash: &Leash,
    bounds: &Bounds<'_>,
) -> io::Result<(End, Output)> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let (start, (sender, events)) = (Instant::now(), mpsc::sync_channel(BACKLOG));
    let mut child = leash.spawn(&mut command)?;
    // Both pipes are read while the child runs, so that it never waits on a full one.
    forward(child.stdout.take().expect("it is piped"), Event::Printed, sender.clone())?;
    forward(child.stderr.take().expect("it is piped"), Event::Complained, sender.clone())?;
    thread::Builder::new()
        .spawn(move || sender.send(Event::Ended(child.wait().map(|it| (it, start.elapsed())))))?;

    let next = |deadline: Duration| {
        events.recv_timeout(deadline.checked_sub(start.elapsed()).ok_or(RecvTimeoutError::Timeout)?)
    };
    let &Bounds { time, output_bytes, patience, is_progress } = bounds;
    let due = || patience.map_or(time, |it| time.min(start.elapsed().saturating_add(it)));
    let failure = |cause: String| Err(io::Error::other(cause));
    let (mut output, mut deadline) = (Output::default(), due());
    let mut end = loop {
        match (next(deadline), patience.filter(|_| deadline < time)) {
            (Ok(Event::Ended(end)), _) => break end,
            (Ok(event), _) if output.stdout.len() <= output_bytes => {
                let lines = output.keep(event);
                if patience.is_some() && String::from_utf8_lossy(lines).lines().any(is_progress) {
                    deadline = due();
                }
            }
            (_, Some(it)) => {
                break failure(format!("stalled for {it:?}, or did not flush its output"));
            }
            (_, None) => break failure(format!("timed out after {time:?}")),
        }
    };
    leash.kill();

    // What it printed last may still be in the pipes.
    let deadline = start.elapsed() + GRACE;
    let is_whole = loop {
        match next(deadline) {
            Ok(event) if output.stdout.len() <= output_bytes => _ = output.keep(event),
            other => break matches!(other, Err(RecvTimeoutError::Disconnected)),
        }
    };
    if output.stdout.len() > output_bytes {
        end = failure(format!("printed more than {output_bytes} bytes"));
    } else if end.is_ok() && !is_whole {
        end = failure("left a process that holds its output".to_owned());
    }
    Ok((end, output))
}

impl Output {
    /// Returns the lines of `stdout` that this makes whole.
    fn keep(&mut self, event: Event) -> &[u8] {
        let before = self.settled;
        match event {
            Event::Printed(piece) => {
                let last_break = piece.iter().rposition(|&byte| byte == b'\n');
                self.settled = last_break.map_or(before, |at| self.stdout.len() + at + 1);
                self.stdout.extend(piece);
            }
            Event::Complained(piece) => {
                self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_KEPT));
                self.stderr.extend(piece);
            }
            Event::Ended(_) => {}
        }
        &self.stdout[before..self.settled]
    }
}

/// Sends each piece that comes through `pipe` as an `event`, from another thread.
fn forward(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let mut buffer = vec![0; READ_BYTES];
    let work = move || loop {
        match pipe.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(length @ 1..) if sender.send(event(buffer[..length].to_vec())).is_ok() => {}
            _ => return,
        }
    };
    thread::Builder::new().spawn(work).map(drop)
}
