//! A shell command as a rival.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use ninefold_core::Grid;
use ninefold_runner::compare::{Answer, Rival};

use super::{answers, process};
use crate::shell::{console, interrupt};

/// Stands for the file of puzzles in a command.
const PLACEHOLDER: &str = "{}";
/// A rival may print this much, and this much more for each puzzle.
const OUTPUT_LIMIT: usize = 1 << 20;
const OUTPUT_LIMIT_PER_PUZZLE: usize = 1 << 10;

pub(super) struct External {
    command: String,
    timeout: Duration,
}

impl External {
    pub(super) fn new(command: &str, timeout: Duration) -> External {
        External { command: command.to_owned(), timeout }
    }

    fn command(&self, puzzles: &Path) -> io::Result<Command> {
        let has_placeholder = self.command.contains(PLACEHOLDER);
        let stdin = if has_placeholder { Stdio::null() } else { File::open(puzzles)?.into() };
        let mut command = shell(&self.command, &puzzles.to_string_lossy())?;
        command.stdin(stdin);
        Ok(command)
    }
}

impl Rival for External {
    fn solve(&mut self, puzzles: &[Grid]) -> io::Result<(Duration, Vec<Answer>)> {
        // A fresh folder for each lap, in case the rival changes the file or writes beside it.
        let folder = tempfile::Builder::new().prefix("ninefold-").tempdir()?;
        let path = folder.path().to_owned();
        let _tidy = interrupt::on_interrupt(move || _ = fs::remove_dir_all(path));
        let file = folder.path().join("puzzles.txt");
        write_puzzles(&file, puzzles)?;

        let output_limit = OUTPUT_LIMIT + OUTPUT_LIMIT_PER_PUZZLE * puzzles.len();
        let run = process::run(self.command(&file)?, self.timeout, output_limit)?;
        let answers = answers::read(&String::from_utf8_lossy(&run.stdout), puzzles);
        // Status 1 is also how a solver says that some puzzle has no solution, as ours does.
        let said_no = run.status.code() == Some(1)
            && answers.len() == puzzles.len()
            && answers.contains(&Answer::NoSolution);
        if run.status.success() || said_no { Ok((run.time, answers)) } else { Err(crash(&run)) }
    }
}

fn write_puzzles(path: &Path, puzzles: &[Grid]) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    puzzles.iter().try_for_each(|puzzle| writeln!(file, "{puzzle}"))?;
    file.flush()
}

fn crash(run: &process::Run) -> io::Error {
    const LONGEST_QUOTE: usize = 200;
    let stderr = String::from_utf8_lossy(&run.stderr);
    let last_words = stderr.trim().lines().last().map(|line| {
        format!(" ({})", console::printable(&line.chars().take(LONGEST_QUOTE).collect::<String>()))
    });
    io::Error::other(format!("ended with {}{}", run.status, last_words.unwrap_or_default()))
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
