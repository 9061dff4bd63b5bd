//! What the name of an output leads to.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Output, Replacement};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// Opens `path`, which messages call `name`. Standard output or error may write to it already.
pub(super) fn open(path: &Path, name: &str) -> io::Result<Output> {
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
