//! Where results go: standard output, or a file that is never left half written.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, ensure};
use same_file::Handle;

use super::console;
use super::replacement::Replacement;

/// A buffered stream whose errors name it. A file appears only when it is [finished](Self::finish).
pub(crate) struct Output {
    stream: BufWriter<Box<dyn Write + Send>>,
    name: String,
    replacement: Option<Replacement>,
    is_terminal: bool,
    is_colored: bool,
}

impl Output {
    /// Opens `path`, or standard output for none or `-`. It must not be one of `inputs`.
    pub(crate) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Output> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            refuse_input(Handle::stdout(), "standard output", inputs)?;
            return Ok(Output::stdout());
        };
        let name = console::printable(&path.to_string_lossy());
        if path.is_file() {
            refuse_input(Handle::from_path(path), &name, inputs)?;
        }
        Output::file(path, name.clone()).with_context(|| format!("cannot write {name}"))
    }

    pub(crate) fn stdout() -> Output {
        let is_terminal = io::stdout().is_terminal();
        let is_colored = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let stream: Box<dyn Write + Send> =
            if is_terminal || is_colored { Box::new(Screen) } else { Box::new(io::stdout()) };
        Output { is_terminal, is_colored, ..Output::new(stream, "standard output".into(), None) }
    }

    fn file(path: &Path, name: String) -> io::Result<Output> {
        // The file behind `/dev/stdout` is already open, and a device or a pipe cannot be replaced.
        if path.is_file()
            && Handle::from_path(path).is_ok_and(|file| Handle::stdout().ok() == Some(file))
        {
            return Ok(Output::stdout());
        }
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(Output::new(Box::new(File::options().write(true).open(path)?), name, None));
        }
        let (replacement, file) = Replacement::start(path)?;
        Ok(Output::new(Box::new(file), name, Some(replacement)))
    }

    fn new(
        stream: Box<dyn Write + Send>,
        name: String,
        replacement: Option<Replacement>,
    ) -> Output {
        let stream = BufWriter::with_capacity(1 << 15, stream);
        Output { stream, name, replacement, is_terminal: false, is_colored: false }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether colours are wanted here, going by the terminal and by `NO_COLOR` and its kin.
    pub(crate) fn is_colored(&self) -> bool {
        self.is_colored
    }

    /// Whether finishing would replace a file that exists.
    pub(super) fn replaces_a_file(&self) -> bool {
        self.replacement.as_ref().is_some_and(Replacement::target_exists)
    }

    /// Flushes the stream, and puts the file in its place.
    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        let Output { stream, name, replacement, .. } = self;
        drop(stream);
        Ok(replacement.map_or(Ok(()), Replacement::commit).map_err(|error| named(&name, &error))?)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes).map_err(|error| named(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().map_err(|error| named(&self.name, &error))
    }
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

fn refuse_input(output: io::Result<Handle>, name: &str, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|about| about.is_file());
    let Some(output) = output.ok().filter(is_file) else { return Ok(()) };
    for input in inputs {
        // Opening a named pipe just to look at it would end its writer.
        let handle = match input.to_str() {
            Some("-") => Handle::stdin().ok(),
            _ => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
        };
        ensure!(handle.as_ref() != Some(&output), "{name} is also an input; write to another file");
    }
    Ok(())
}

/// Standard output when it shares the screen with the progress bar.
struct Screen;

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        console::without_bar(|| anstream::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
