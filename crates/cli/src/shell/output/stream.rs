//! Standard output, or a file that is never left half written.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, ensure};
use ninefold_formats::Stream;
use ninefold_formats::container::Compression;
use same_file::Handle;

use super::replacement::{Replacement, named};
use super::target;
use crate::shell::exit::{self, Exit};
use crate::shell::{console, input};

/// A buffered stream whose errors name it. A file appears only when it is [finished](Self::finish).
pub(crate) struct Output {
    pub(crate) stream: Box<dyn Stream>,
    pub(super) replacement: Option<Replacement>,
    pub(crate) is_terminal: bool,
    /// Whether colours are wanted here, going by the terminal and by `NO_COLOR` and its kin.
    pub(crate) is_colored: bool,
}

impl Output {
    /// Opens `path`, or standard output for none or `-`. It must not be one of `inputs`.
    pub(crate) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Output> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            refuse_input(Handle::stdout(), "standard output", inputs)?;
            return Ok(Output::stdout());
        };
        let name = console::name_of(path);
        if path.is_file() {
            refuse_input(Handle::from_path(path), &name, inputs)?;
        }
        // The run could not replace the file, so a typing mistake should not cost its time.
        inputs.iter().try_for_each(|path| input::check_path(path))?;
        let output = target::open(path, &name).with_context(|| format!("cannot write {name}"))?;
        Ok(match compression(path) {
            Some(compression) => {
                Output { stream: compression.onto(output.stream)?, is_colored: false, ..output }
            }
            None => output,
        })
    }

    pub(crate) fn stdout() -> Output {
        let is_terminal = io::stdout().is_terminal();
        let is_colored = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let name = "standard output";
        let output = if is_terminal || is_colored {
            Output::new(Screen, name)
        } else {
            Output::new(io::stdout(), name)
        };
        Output { is_terminal, is_colored, ..output }
    }

    pub(super) fn new(stream: impl Write + Send + 'static, name: &str) -> Output {
        let stream = Box::new(Named(BufWriter::with_capacity(1 << 15, stream), name.to_owned()));
        Output { stream, replacement: None, is_terminal: false, is_colored: false }
    }

    /// Ends the stream, and puts the file in its place.
    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        self.stream.finish()?;
        drop(self.stream);
        Ok(Replacement::commit_all(Vec::from_iter(self.replacement))?)
    }

    /// Writes `bytes` as the last, and finishes.
    pub(crate) fn finish_with(mut self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.stream.write_all(bytes.as_ref())?;
        self.finish()
    }

    /// The same for a page, and tells someone at a terminal what to do with it.
    pub(crate) fn finish_page(self, page: &str) -> anyhow::Result<()> {
        let name = self.replacement.as_ref().map(|file| file.name.clone());
        self.finish_with(page)?;
        name.inspect(|name| console::summary(format_args!("Wrote {name}. Open it in a browser.")));
        Ok(())
    }

    /// Ends a run that had no puzzle to write of. The old file stays only if the run failed.
    pub(crate) fn finish_empty(self, exit: Exit) -> anyhow::Result<Exit> {
        if exit == Exit::Success {
            console::warning("the input has no puzzle");
            self.finish()?;
        }
        Ok(exit)
    }
}

/// A stream, and its name. A failed write ends the process at once, since a run's other threads
/// may be deep in a search or waiting for input.
struct Named<W>(W, String);

impl<W: Write> Write for Named<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes).unwrap_or_else(|error| exit::abort(named(&self.1, &error)));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(|error| exit::abort(named(&self.1, &error)))
    }
}

impl<W: Write + Send> Stream for Named<W> {}

/// The compression that the ending of `path` asks for.
pub(super) fn compression(path: &Path) -> Option<Compression> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "gz" => Some(Compression::Gzip),
        "zst" => Some(Compression::Zstd),
        _ => None,
    }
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
