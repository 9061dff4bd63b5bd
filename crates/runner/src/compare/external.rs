//! A shell command as a rival.

mod answers;
mod leash;
mod line;

use std::fs::{self, File};
use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{iter, thread};

pub use leash::Leash;
use ninefold_core::{Puzzles, Shape, Status};

use super::{Answer, Attempt, Rival};

/// Stands for the file of puzzles in a command.
const PLACEHOLDER: &str = "{}";
/// A rival may print this much, and this much more for each 9×9 puzzle.
const OUTPUT_LIMIT: usize = 1 << 20;
const OUTPUT_LIMIT_PER_PUZZLE: usize = 1 << 10;
/// How much of a rival's last complaint is quoted.
const LONGEST_COMPLAINT: usize = 200;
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

/// A shell command that reads a puzzle a line, and prints its answers in order.
#[derive(Debug)]
pub struct External {
    /// What the results call it.
    pub name: String,
    /// The puzzles are in a file where it has `{}`, and otherwise on its standard input.
    pub command: String,
    /// How long one run may take.
    pub timeout: Duration,
    /// Lets another thread end it.
    pub leash: Leash,
}

impl Rival for External {
    fn name(&self) -> &str {
        &self.name
    }

    fn solve(&self, puzzles: Puzzles<'_>, patience: Option<Duration>) -> Attempt {
        let attempt = self.attempt(puzzles, patience);
        self.leash.tidy_up();
        let failure = |error| Err(format!("could not be run: {error}"));
        attempt.unwrap_or_else(|error| Attempt { answers: Vec::new(), time: failure(error) })
    }
}

impl External {
    fn attempt(&self, puzzles: Puzzles<'_>, patience: Option<Duration>) -> io::Result<Attempt> {
        // A fresh folder for each lap, in case the rival changes the file or writes beside it.
        let file = self.leash.new_folder()?.join("puzzles.txt");
        let input = String::from_iter(puzzles.iter().map(|puzzle| format!("{puzzle}\n")));
        fs::write(&file, &input)?;
        let has_placeholder = self.command.contains(PLACEHOLDER);
        let stdin = if has_placeholder { Stdio::null() } else { File::open(&file)?.into() };
        let mut command = shell(&self.command, &file.to_string_lossy())?;
        // Python would keep its answers in a buffer, and lose them when it is ended for time.
        command.stdin(stdin).env("PYTHONUNBUFFERED", "1");
        let room = OUTPUT_LIMIT + (OUTPUT_LIMIT_PER_PUZZLE * puzzles.len()).max(4 * input.len());
        let (end, [stdout, stderr]) = self.run(command, puzzles, patience, room)?;

        // Status 1 is also how a solver says that some puzzle got no solution, as ours does. But
        // a lone line before it may as well be a banner.
        let code = end.as_ref().ok().and_then(|(status, _)| status.code());
        let is_cut_short = !(code == Some(0) || code == Some(1) && puzzles.len() > 1);
        let answers = answers::read(&String::from_utf8_lossy(&stdout), puzzles, is_cut_short);
        let is_whole = answers.len() == puzzles.len();
        let is_no = |answer: &Answer| matches!(answer.status, Status::Unsolvable | Status::GaveUp);
        let time = end.and_then(|(status, time)| match code {
            Some(0) if is_whole || patience.is_none() => Ok(time),
            Some(0) => Err("ended before its last answer".to_owned()),
            Some(1) if is_whole && answers.iter().any(is_no) => Ok(time),
            _ => Err(crash(status, &stderr)),
        });
        Ok(Attempt { answers, time })
    }

    /// Times `command` on `puzzles`, and keeps what it prints however it ends.
    ///
    /// It is ended if its time is up, if it goes for longer than
    /// `patience` without an answer, or if it prints more than there is `room` for. With its
    /// end come its standard output and its standard error.
    fn run(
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

fn crash(status: ExitStatus, stderr: &[u8]) -> String {
    let stderr = String::from_utf8_lossy(stderr);
    let last_words = stderr.trim().lines().last();
    let last_words = last_words.map(|line| format!(" ({})", excerpt(line, LONGEST_COMPLAINT)));
    format!("ended with {status}{}", last_words.unwrap_or_default())
}

/// The start of something that a rival printed, with no character that could steer a terminal.
fn excerpt(text: &str, length: usize) -> String {
    let start = text.chars().take(length).map(|c| if c.is_control() { ' ' } else { c });
    ninefold_formats::inert(&String::from_iter(start.chain(text.chars().nth(length).map(|_| '…'))))
}

#[cfg(not(windows))]
fn shell(script: &str, puzzles: &str) -> io::Result<Command> {
    // A usual path gets no quotes, so it also works where the user has added their own.
    let quoted = shlex::try_quote(puzzles).map_err(io::Error::other)?;
    let mut command = Command::new("sh");
    command.arg("-c").arg(script.replace(PLACEHOLDER, &quoted));
    Ok(command)
}

#[cfg(windows)]
fn shell(script: &str, puzzles: &str) -> io::Result<Command> {
    use std::os::windows::process::CommandExt;
    let script = script.replace(PLACEHOLDER, &format!("\"{puzzles}\""));
    let mut command = Command::new("cmd");
    command.args(["/S", "/C"]).raw_arg(format!("\"{script}\""));
    Ok(command)
}
