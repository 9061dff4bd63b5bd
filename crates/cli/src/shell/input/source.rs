//! One input.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::shell::console;

/// An argument that names no file is a puzzle if it has this many cells.
const PUZZLE_CELLS: usize = 40;

pub(super) type Stream = Box<dyn Read + Send>;

pub(super) enum Source {
    Stdin,
    File(PathBuf),
    Argument(String),
}

impl Source {
    pub(super) fn from_argument(argument: &OsStr, blank: char) -> Source {
        match argument.to_str() {
            Some("-") => Source::Stdin,
            Some(text) if is_puzzle(text, blank) => {
                Source::Argument(text.trim_matches('\n').to_owned())
            }
            _ => Source::File(argument.into()),
        }
    }

    /// What messages call it.
    pub(super) fn name(&self) -> String {
        match self {
            Source::Stdin => "<stdin>".to_owned(),
            Source::File(path) => console::printable(&path.to_string_lossy()),
            Source::Argument(_) => "<argument>".to_owned(),
        }
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        match self {
            Source::Stdin => Some("-".into()),
            Source::File(path) => Some(path.clone()),
            Source::Argument(_) => None,
        }
    }

    pub(super) fn bytes(&self) -> Option<u64> {
        match self {
            Source::Stdin => None,
            Source::File(path) => {
                fs::metadata(path).map_or(Some(0), |about| about.is_file().then_some(about.len()))
            }
            Source::Argument(text) => Some(text.len() as u64),
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self, Source::Stdin) && io::stdin().is_terminal()
    }

    pub(super) fn open(self) -> io::Result<Stream> {
        if self.is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            console::summary(format_args!("Type or paste puzzles, and end with {end}."));
        }
        Ok(match self {
            Source::Stdin => {
                widen_pipe();
                Box::new(io::stdin())
            }
            Source::File(path) if path.is_dir() => {
                return Err(io::Error::other("this is a directory; name the files in it"));
            }
            Source::File(path) => Box::new(File::open(path)?),
            Source::Argument(text) => Box::new(Cursor::new(text)),
        })
    }
}

/// A pipe holds only 800 puzzles unless asked, which is too few for the engine's lanes.
fn widen_pipe() {
    // It fails harmlessly if standard input is no pipe.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
}

/// Keeps a puzzle whose first blank is `-` from being taken for a flag, by indenting it.
pub(crate) fn shield_puzzle(argument: OsString) -> OsString {
    let is_cells =
        |text: &str| text.chars().all(|c| c == '-' || c.is_ascii_digit() || c.is_whitespace());
    match argument.to_str() {
        Some(text) if text.starts_with('-') && is_cells(text) && is_puzzle(text, '-') => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

/// Whether an argument is a puzzle rather than the name of a file.
fn is_puzzle(argument: &str, blank: char) -> bool {
    let is_cell = |&c: &char| c.is_ascii_digit() || ".-_*xX".contains(c) || c == blank;
    argument.chars().filter(is_cell).count() >= PUZZLE_CELLS && !Path::new(argument).exists()
}
