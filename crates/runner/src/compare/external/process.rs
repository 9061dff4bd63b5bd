//! Times another program, and keeps what it prints however it ends.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use ninefold_core::{Puzzles, Shape};

use super::{External, answers, line};

/// How long the pipes may stay open after the program, held by something that has escaped.
const GRACE: Duration = Duration::from_secs(2);
/// The end of standard error is kept, since that is where a crash is explained.
const STDERR_KEPT: usize = 1 << 16;
/// A pipe's usual capacity.
const READ_BYTES: usize = 1 << 16;
/// How many pieces of output may wait to be kept.
const BACKLOG: usize = 256;

/// How and when a program ended by itself, or why it was ended.
type End = Result<(ExitStatus, Duration), String>;

enum Event {
    Printed(Vec<u8>),
    Complained(Vec<u8>),
    Ended(End),
}

impl External {
    /// Runs `command` on `puzzles`. It is ended if its time is up, if it goes for longer than
    /// `patience` without an answer, or if it prints more than there is `room` for. With its
    /// end come its standard output and its standard error.
    pub(super) fn run(
        &self,
        mut command: Command,
        puzzles: Puzzles<'_>,
        patience: Option<Duration>,
        room: usize,
    ) -> io::Result<(End, [Vec<u8>; 2])> {
        let (shapes, patience) = (answers::shapes(puzzles), patience.unwrap_or(Duration::MAX));
        let time = if puzzles.len() == 1 { self.timeout.min(patience) } else { self.timeout };
        let (start, (sender, events)) = (Instant::now(), mpsc::sync_channel(BACKLOG));
        let mut child = self.leash.spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        // Both pipes are read while the child runs, so that it never waits on a full one.
        forward(child.stdout.take().expect("it is piped"), Event::Printed, sender.clone())?;
        forward(child.stderr.take().expect("it is piped"), Event::Complained, sender.clone())?;
        let mut wait = move || child.wait().map(|status| (status, start.elapsed()));
        let report = move || sender.send(Event::Ended(wait().map_err(|error| error.to_string())));
        thread::Builder::new().spawn(report)?;

        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut listen = |start: Instant, time: Duration, patience: Duration| {
            let mut latest = start;
            loop {
                let left = time.checked_sub(start.elapsed()).filter(|_| stdout.len() <= room);
                let left = left.min(patience.checked_sub(latest.elapsed()));
                match events.recv_timeout(left.ok_or(RecvTimeoutError::Timeout)?)? {
                    Event::Ended(end) => return Ok(end),
                    Event::Printed(piece) => {
                        if patience < time && brings_answer(&stdout, &piece, &shapes) {
                            latest = Instant::now();
                        }
                        stdout.extend(piece);
                    }
                    Event::Complained(piece) => {
                        stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
                        stderr.extend(piece);
                    }
                }
            }
        };
        let (end, is_late) = (listen(start, time, patience), start.elapsed() >= time);
        self.leash.tidy_up();
        // What it printed last may still be in the pipes.
        let mut rest = iter::repeat_with(|| listen(Instant::now(), GRACE, Duration::MAX));
        let is_whole = rest.find_map(Result::err) == Some(RecvTimeoutError::Disconnected);
        let end = match end {
            _ if stdout.len() > room => Err(format!("printed more than {room} bytes")),
            Ok(_) if !is_whole => Err("left a process that holds its output".to_owned()),
            Ok(end) => end,
            Err(_) if is_late => Err(format!("timed out after {time:?}")),
            Err(_) => Err(format!("stalled for {patience:?}, or did not flush its output")),
        };
        Ok((end, [stdout, stderr]))
    }
}

/// Whether a line that ends in `piece`, and may start in what came `before`, is an answer or a row of one.
fn brings_answer(before: &[u8], piece: &[u8], shapes: &[Shape]) -> bool {
    let last_break = |bytes: &[u8]| bytes.iter().rposition(|&byte| byte == b'\n');
    let Some(end) = last_break(piece) else { return false };
    let lines = [&before[last_break(before).unwrap_or(0)..], &piece[..end]].concat();
    String::from_utf8_lossy(&lines).lines().any(|text| {
        shapes.iter().any(|&it| line::is_attempt(text, it) || answers::cells(text, it).is_some())
    })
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
