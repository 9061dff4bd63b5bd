//! A shell command as a rival.

mod answers;
mod leash;
mod line;
mod process;

use std::fs::{self, File};
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

pub use leash::Leash;
use ninefold_core::{Puzzles, Status};

use super::{Answer, Attempt, Rival};

/// Stands for the file of puzzles in a command.
const PLACEHOLDER: &str = "{}";
/// A rival may print this much, and this much more for each 9×9 puzzle.
const OUTPUT_LIMIT: usize = 1 << 20;
const OUTPUT_LIMIT_PER_PUZZLE: usize = 1 << 10;
/// How much of a rival's last complaint is quoted.
const LONGEST_COMPLAINT: usize = 200;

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
