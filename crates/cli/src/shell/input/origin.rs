//! One input.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufRead, Cursor, IsTerminal, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Context;
use ninefold_formats::{
    Labels, Options, ReadError, Source, container, read_puzzle, resembles_puzzle,
};
use same_file::Handle;

use crate::shell::console;

pub(in crate::shell) struct Origin {
    /// The argument that stands for it alone.
    pub(super) argument: OsString,
    place: Place,
    options: Options,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Stdin,
    File,
    Argument,
}

impl Origin {
    /// What `argument` stands for: one input, or the files of a folder.
    pub(super) fn all(argument: &OsStr, options: &Options) -> Vec<Origin> {
        let (place, argument) = match argument.to_str() {
            Some("-") => (Place::Stdin, argument),
            Some(it) if is_puzzle(it, options) => (Place::Argument, it.trim_matches('\n').as_ref()),
            _ => (Place::File, argument),
        };
        let origin = |(path, labels): (PathBuf, Labels)| {
            let options = Options { labels, ..options.clone() };
            Origin { argument: path.into(), place, options }
        };
        // What is wrong with a folder is told when it is opened.
        match (place == Place::File).then(|| container::files_in(argument.as_ref())) {
            Some(Ok(files)) => files.into_iter().map(origin).collect(),
            _ => vec![origin((argument.into(), Labels::new()))],
        }
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        (self.place != Place::Argument).then(|| self.argument.clone().into())
    }

    pub(in crate::shell) fn bytes(&self) -> Option<u64> {
        match self.place {
            Place::Stdin => {
                stdin_file().and_then(|(it, start)| it.metadata().ok()?.len().checked_sub(start))
            }
            Place::File => {
                fs::metadata(&self.argument).map_or(Some(0), |it| it.is_file().then_some(it.len()))
            }
            Place::Argument => Some(self.argument.len() as u64),
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.place == Place::Stdin && io::stdin().is_terminal()
    }

    /// What messages call it.
    pub(in crate::shell) fn name(&self) -> String {
        match self.place {
            Place::Stdin => "<stdin>".to_owned(),
            Place::File => console::name_of(self.argument.as_ref()),
            Place::Argument => "<argument>".to_owned(),
        }
    }

    pub(in crate::shell) fn open(&self) -> Result<Box<dyn Source>, ReadError> {
        if self.is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            console::summary(format_args!("Type or paste puzzles, and end with {end}."));
        }
        let (argument, options) = (self.argument.clone(), self.options.clone());
        Ok(match self.place {
            Place::Stdin => match stdin_file() {
                Some((file, _)) => container::open_file(file, options)?,
                None => container::open_stream(widened_stdin(), options)?,
            },
            Place::File => container::open_file(open_file(argument.as_ref())?, options)?,
            Place::Argument => {
                container::open_stream(Cursor::new(argument.into_encoded_bytes()), options)?
            }
        })
    }

    /// Lets `look` read as much as can be seen without using anything up: all of a file, and what
    /// a pipe has brought so far.
    pub(in crate::shell) fn preview<T>(
        &self,
        look: impl FnOnce(&mut dyn Source) -> T,
    ) -> Option<T> {
        let (options, stdin) = (self.options.clone(), stdin_file());
        let mut source = match (self.place, &stdin) {
            (Place::Stdin, None) if self.is_terminal() => None,
            // What the first read brings stays in the buffer, for the run.
            (Place::Stdin, None) => {
                let start = io::stdin().lock().fill_buf().ok()?.to_vec();
                container::open_stream(Cursor::new(start), options).ok()
            }
            (Place::File, _) if !Path::new(&self.argument).is_file() => None,
            _ => self.open().ok(),
        };
        let seen = source.as_mut().map(|source| look(source.as_mut()));
        if let Some((mut file, start)) = stdin {
            file.seek(SeekFrom::Start(start)).ok()?;
        }
        seen
    }
}

/// Standard input, if it is a file, and how far it has been read.
fn stdin_file() -> Option<(File, u64)> {
    let mut file = Handle::stdin().ok()?.as_file().try_clone().ok()?;
    let start = file.metadata().ok()?.is_file().then(|| file.stream_position().ok())??;
    Some((file, start))
}

fn open_file(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        container::files_in(path)?;
    }
    File::open(path)
}

/// Fails if the input at `path`, or `-`, could not be opened.
pub(in crate::shell) fn check_path(path: &Path) -> anyhow::Result<()> {
    // Opening a named pipe just to look at it would end its writer.
    let is_stream = fs::metadata(path).is_ok_and(|about| !about.is_file() && !about.is_dir());
    if !is_stream && path != Path::new("-") {
        open_file(path).with_context(|| console::name_of(path))?;
    }
    Ok(())
}

/// A pipe holds only 800 puzzles unless asked, which is too few for the engine's lanes.
fn widened_stdin() -> io::Stdin {
    // It fails harmlessly if standard input is no pipe.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
    io::stdin()
}

/// Keeps a puzzle whose first blank is `-` from being taken for a flag, by indenting it.
pub(crate) fn shield_puzzle(argument: OsString) -> OsString {
    // The smallest puzzle has 16 cells, and setting up a reader would slow every start.
    let is_long_and_dashed = |text: &&str| text.starts_with('-') && text.len() >= 16;
    let Some(text) = argument.to_str().filter(is_long_and_dashed) else {
        return argument;
    };
    let options = Options::default();
    let is_digits = text.chars().all(|c| c == '-' || c.is_ascii_digit() || c.is_whitespace());
    let has_cells = is_digits || (!text.contains('=') && read_puzzle(text, &options).is_ok());
    if has_cells && is_puzzle(text, &options) { format!(" {text}").into() } else { argument }
}

/// Whether an argument is a puzzle rather than the name of a file.
fn is_puzzle(argument: &str, options: &Options) -> bool {
    !Path::new(argument).exists() && resembles_puzzle(argument, options)
}
