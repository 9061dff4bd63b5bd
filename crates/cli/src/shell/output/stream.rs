//! Standard output, or a file that is never left half written.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, ensure};
use ninefold_formats::Stream;
use ninefold_formats::container::Compression;
use same_file::Handle;

use super::replacement::{Replacement, named};
use crate::shell::exit::{self, Exit};
use crate::shell::{console, input};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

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
        let output = open_target(path, &name).with_context(|| format!("cannot write {name}"))?;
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

    fn new(stream: impl Write + Send + 'static, name: &str) -> Output {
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

/// Opens what `path` leads to, which messages call `name`.
/// Standard output or error may write to it already.
fn open_target(path: &Path, name: &str) -> io::Result<Output> {
    // A device, a pipe, or a file that the caller has opened for us cannot be replaced.
    let append = || {
        let file = File::options().append(true).open(path)?;
        Ok(Output { is_terminal: file.is_terminal(), ..Output::new(file, name) })
    };
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return append();
    }
    match Handle::from_path(path).ok() {
        None => {}
        file if file == Handle::stdout().ok() => return Ok(Output::stdout()),
        file if file == Handle::stderr().ok() => return Ok(Output::new(io::stderr(), name)),
        Some(_) => {}
    }
    let Some(target) = ordinary_file(path)? else { return append() };
    let (replacement, file) = Replacement::start(target, name)?;
    Ok(Output { replacement: Some(replacement), ..Output::new(file, name) })
}

/// The file at the end of any links, in its folder's own path, unless it is a descriptor. It need
/// not exist yet.
fn ordinary_file(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        match fs::read_link(&path) {
            _ if lists_descriptors(&folder) => return Ok(None),
            Ok(link) => path = folder.join(link),
            // A final slash is kept, so that it is still an error.
            Err(_) if path.to_string_lossy().ends_with('/') => return Ok(Some(path)),
            Err(_) => return Ok(Some(folder.join(path.file_name().unwrap_or_default()))),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether `folder` is `/dev/fd`, which on Linux leads to `/proc/N/fd`.
fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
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
