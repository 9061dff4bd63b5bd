//! Standard error: messages, and the progress bar that they must not tear.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;
pub(super) use ninefold_formats::inert;
pub(crate) use ninefold_render::numbers::counted;

use super::lock;

static QUIET: AtomicBool = AtomicBool::new(false);
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(crate) fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
}

/// Whether someone is watching who wants progress and summaries.
pub(crate) fn is_watched() -> bool {
    !QUIET.load(Ordering::Relaxed) && std::io::stderr().is_terminal()
}

/// Always shown.
pub(crate) fn error(message: impl Display) {
    print(labelled("error", AnsiColor::BrightRed, message));
}

/// Shown unless `--quiet` is given.
pub(crate) fn warning(message: impl Display) {
    note(labelled("warning", AnsiColor::Yellow, message));
}

/// Shown unless `--quiet` is given, for what a log should have too, such as a seed.
pub(crate) fn note(message: impl Display) {
    if !QUIET.load(Ordering::Relaxed) {
        print(message);
    }
}

/// Shown only on a terminal, and not under `--quiet`.
pub(crate) fn summary(message: impl Display) {
    if is_watched() {
        print(message);
    }
}

/// A name on one line, in which nothing can steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    inert(text).replace('\n', "\\n").replace('\t', "\\t")
}

/// What messages call a file.
pub(crate) fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn labelled(label: &str, color: AnsiColor, message: impl Display) -> String {
    let style = Style::new().bold().fg_color(Some(color.into()));
    format!("{style}{label}{style:#}: {}", inert(&message.to_string()))
}

pub(super) fn print(message: impl Display) {
    let text = format!("{message}\n");
    // If standard error is closed or full, there is nowhere left to say so.
    let _ = without_bar(|| anstream::stderr().write_all(text.as_bytes()));
}

/// Takes the progress bar off the screen while `write` runs.
pub(super) fn without_bar<T>(write: impl FnOnce() -> T) -> T {
    let shown = lock(&BAR).clone();
    match shown {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(super) fn set_bar(new: Option<ProgressBar>) {
    if let Some(old) = std::mem::replace(&mut *lock(&BAR), new) {
        old.finish_and_clear();
    }
}
