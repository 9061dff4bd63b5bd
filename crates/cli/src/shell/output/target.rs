//! What the name of an output leads to.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Target {
    /// The file that standard output already writes to.
    Stdout,
    /// The same for standard error.
    Stderr,
    /// A device, a pipe, or a file that the caller has opened for us. None can be replaced.
    Stream,
    /// An ordinary file at the end of any links, in its folder's own path. It need not exist yet.
    File(PathBuf),
}

impl Target {
    pub(super) fn of(path: &Path) -> io::Result<Target> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(Target::Stream);
        }
        match Handle::from_path(path).ok() {
            None => {}
            file if file == Handle::stdout().ok() => return Ok(Target::Stdout),
            file if file == Handle::stderr().ok() => return Ok(Target::Stderr),
            Some(_) => {}
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
            if lists_descriptors(&folder) {
                return Ok(Target::Stream);
            }
            match fs::read_link(&path) {
                Ok(link) => path = folder.join(link),
                // A final slash is kept, so that it is still an error.
                Err(_) if path.to_string_lossy().ends_with('/') => return Ok(Target::File(path)),
                Err(_) => {
                    return Ok(Target::File(folder.join(path.file_name().unwrap_or_default())));
                }
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

/// Whether `folder` is `/dev/fd`, which on Linux leads to `/proc/N/fd`.
fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}
