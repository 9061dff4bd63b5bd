//! A file that takes the place of another only once it is complete.
//!
//! The outcome is what writing to the old file would give: its links, owner and permissions stay.
//! The crate atomic-write-file does not do that where the owner cannot be set, hides the name that
//! a signal must clean up, and cannot keep what an incomplete run has written.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tempfile::NamedTempFile;

use crate::shell::console;
use crate::shell::interrupt::{self, Guard, on_interrupt};

/// Whether an input has failed, so that no output of this process is complete.
static IS_INCOMPLETE: AtomicBool = AtomicBool::new(false);

/// A temporary file, which is deleted unless it is committed.
pub(in crate::shell) struct Replacement {
    target: PathBuf,
    name: String,
    temporary: NamedTempFile,
    /// The old file, if no other can stand in for it. The new content is then copied into it.
    irreplaceable: Option<File>,
    _guard: Guard,
}

impl Replacement {
    /// Starts to replace `target`, which is no link, and which messages call `name`.
    pub(super) fn start(target: PathBuf, name: &str) -> io::Result<(Replacement, File)> {
        // Renaming would get round a read-only file, so ask for the right to write it.
        let old = match File::options().write(true).open(&target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            old => Some(old?),
        };
        let (temporary, irreplaceable) = match (temporary_in(target.parent()), old) {
            (Ok(temporary), Some(old)) => {
                let metadata = old.metadata()?;
                let can_stand_in = takes_identity(temporary.as_file(), &metadata);
                temporary.as_file().set_permissions(metadata.permissions())?;
                (temporary, Some(old).filter(|_| !can_stand_in))
            }
            (Err(error), Some(old)) if error.kind() == io::ErrorKind::PermissionDenied => {
                (NamedTempFile::new()?, Some(old))
            }
            (temporary, _) => (temporary?, None),
        };
        let (path, file) = (temporary.path().to_owned(), temporary.as_file().try_clone()?);
        let _guard = on_interrupt(move || drop(fs::remove_file(path)));
        Ok((Replacement { target, name: name.to_owned(), temporary, irreplaceable, _guard }, file))
    }

    pub(super) fn target_exists(&self) -> bool {
        self.target.exists()
    }

    /// Says that an input has failed. From now on a commit keeps its file under another name.
    pub(in crate::shell) fn spare_old_files() {
        IS_INCOMPLETE.store(true, Relaxed);
    }

    /// Puts the files in their places, but only once all of them are safely on the disk.
    pub(in crate::shell) fn commit_all(
        files: impl IntoIterator<Item = Replacement>,
    ) -> io::Result<()> {
        let files: Vec<Replacement> = files.into_iter().collect();
        for file in &files {
            file.temporary.as_file().sync_all().map_err(|error| named(&file.name, &error))?;
        }
        let _pause = interrupt::postpone();
        for file in files {
            let name = file.name.clone();
            let outcome =
                if IS_INCOMPLETE.load(Relaxed) { file.set_aside() } else { file.commit() };
            outcome.map_err(|error| named(&name, &error))?;
        }
        Ok(())
    }

    fn commit(mut self) -> io::Result<()> {
        let Some(mut old) = self.irreplaceable else {
            return Ok(self.temporary.into_temp_path().persist(&self.target)?);
        };
        self.temporary.rewind()?;
        let length = io::copy(self.temporary.as_file_mut(), &mut old)?;
        old.set_len(length)?;
        old.sync_all()
    }

    /// Keeps the file as `NAME.partial`, or under the first such name that is free.
    fn set_aside(self) -> io::Result<()> {
        let name = self.target.file_name().unwrap_or_default();
        let mut temporary = self.temporary.into_temp_path();
        for attempt in 1.. {
            let number = if attempt == 1 { String::new() } else { format!("-{attempt}") };
            let mut name = name.to_owned();
            name.push(format!(".partial{number}"));
            let path = temporary.with_file_name(name);
            match temporary.persist_noclobber(&path) {
                Ok(()) => {
                    console::error(format_args!(
                        "an input failed, so {} was not written; the results so far are in {}",
                        self.name,
                        shortened(&path).display()
                    ));
                    break;
                }
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    temporary = taken.path;
                }
                Err(failure) => return Err(failure.error),
            }
        }
        Ok(())
    }
}

pub(super) fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

/// A new file with the usual permissions, where tempfile's own would be private.
fn temporary_in(folder: Option<&Path>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    let builder = builder.prefix(".ninefold-").suffix(".tmp");
    builder.make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
}

/// `path` from the working folder, if it is in there.
fn shortened(path: &Path) -> &Path {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path)
}

/// Gives `new` the owner of the `old` file, and says whether nobody could now tell them apart.
#[cfg(unix)]
fn takes_identity(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn takes_identity(_: &File, _: &Metadata) -> bool {
    true
}
