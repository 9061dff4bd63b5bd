//! A file that takes the place of another only once it is complete.
//!
//! The outcome is what writing to the old file would give: its links, owner and permissions stay.
//! The crate atomic-write-file does not do that where the owner cannot be set, hides the name that
//! a signal must clean up, and cannot keep what an incomplete run has written.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::shell::interrupt::{self, Guard, on_interrupt};
use crate::shell::{console, lock};

/// Whether an input has failed, so that no output of this process is complete.
static IS_INCOMPLETE: AtomicBool = AtomicBool::new(false);

/// The files that are being replaced. Of two outputs to one of them, only the last would stay.
static CLAIMED: Mutex<Vec<Weak<Claim>>> = Mutex::new(Vec::new());

/// A temporary file, which is deleted unless it is committed.
pub(crate) struct Replacement {
    pub(in crate::shell) target: PathBuf,
    pub(super) name: String,
    temporary: NamedTempFile,
    /// The old file, if no other can stand in for it. The new content is then copied into it.
    irreplaceable: Option<File>,
    _guard: Guard,
    _claim: Arc<Claim>,
}

/// A file and its name. It counts among the [`CLAIMED`] until it is dropped.
///
/// A handle is the same under all the names of a file. One that is not there yet has only its path.
struct Claim(Result<Handle, PathBuf>, String);

fn claim(target: &Path, name: &str) -> io::Result<Arc<Claim>> {
    let identity = Handle::from_path(target).map_err(|_| target.to_owned());
    let mut claimed = lock(&CLAIMED);
    claimed.retain(|claim| claim.strong_count() > 0);
    if let Some(other) = claimed.iter().filter_map(Weak::upgrade).find(|it| it.0 == identity) {
        return Err(io::Error::other(format!("the output {} is the same file", other.1)));
    }
    let claim = Arc::new(Claim(identity, name.to_owned()));
    claimed.push(Arc::downgrade(&claim));
    Ok(claim)
}

impl Replacement {
    /// Starts to replace `target`, which is no link, and which messages call `name`.
    pub(super) fn start(target: PathBuf, name: &str) -> io::Result<(Replacement, File)> {
        let _claim = claim(&target, name)?;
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
        let name = name.to_owned();
        Ok((Replacement { target, name, temporary, irreplaceable, _guard, _claim }, file))
    }

    /// Says that an input has failed. From now on a commit keeps its file under another name.
    pub(in crate::shell) fn spare_old_files() {
        IS_INCOMPLETE.store(true, Relaxed);
    }

    /// Puts the files in their places, but only once all of them are safely on the disk.
    pub(super) fn commit_all(files: Vec<Replacement>) -> io::Result<()> {
        for file in &files {
            file.temporary.as_file().sync_all().map_err(|error| named(&file.name, &error))?;
        }
        let _pause = interrupt::postpone();
        for file in files {
            let name = file.name.clone();
            let is_whole = !IS_INCOMPLETE.load(Relaxed);
            let outcome = if is_whole { file.commit() } else { file.set_aside("an input failed") };
            outcome.map_err(|error| named(&name, &error))?;
        }
        Ok(())
    }

    fn commit(mut self) -> io::Result<()> {
        let Some(mut old) = self.irreplaceable.take() else {
            return Ok(self.temporary.into_temp_path().persist(&self.target)?);
        };
        let Err(error) = copy_into(&mut old, self.temporary.as_file_mut()) else { return Ok(()) };
        let kept = self.keep_as("new")?;
        let message = format!("{error}; the finished output is in {kept}");
        Err(io::Error::new(error.kind(), message))
    }

    /// Keeps what has been written as `NAME.partial`, and says so with the `cause`.
    pub(super) fn set_aside(self, cause: &str) -> io::Result<()> {
        let (name, kept) = (self.name.clone(), self.keep_as("partial")?);
        console::error(format!(
            "{cause}, so {name} was not written; the results so far are in {kept}"
        ));
        Ok(())
    }

    /// Keeps the file as `NAME.ENDING`, or under the first such name that is free. It gives that
    /// name from the working folder, if it is in there.
    fn keep_as(self, ending: &str) -> io::Result<String> {
        let here = std::env::current_dir().unwrap_or_default();
        let (mut temporary, mut attempt) = (self.temporary.into_temp_path(), 0);
        loop {
            attempt += 1;
            let number = if attempt == 1 { String::new() } else { format!("-{attempt}") };
            let mut name = self.target.file_name().unwrap_or_default().to_owned();
            name.push(format!(".{ending}{number}"));
            let path = temporary.with_file_name(name);
            match temporary.persist_noclobber(&path) {
                Ok(()) => return Ok(console::name_of(path.strip_prefix(here).unwrap_or(&path))),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    temporary = taken.path;
                }
                Err(failure) => return Err(failure.error),
            }
        }
    }
}

/// Gives `old` the content of `new`. What needs more room goes first, so that a full disk shows
/// while the old content is still whole.
fn copy_into(old: &mut File, new: &mut File) -> io::Result<()> {
    let old_length = old.seek(SeekFrom::End(0))?;
    new.seek(SeekFrom::Start(old_length))?;
    io::copy(new, old).and_then(|_| old.sync_all()).inspect_err(|_| _ = old.set_len(old_length))?;
    old.rewind()?;
    new.rewind()?;
    io::copy(&mut new.take(old_length), old)?;
    old.set_len(new.metadata()?.len())?;
    old.sync_all()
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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn an_output_that_cannot_be_copied_into_place_is_kept_and_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        let (mut replacement, mut file) = Replacement::start(path.clone(), "out").unwrap();
        file.write_all(b"new and longer").unwrap();
        // Like a full disk, this refuses every write.
        replacement.irreplaceable = Some(File::open(&path).unwrap());
        assert!(replacement.commit().unwrap_err().to_string().ends_with("out.new"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read(path.with_extension("new")).unwrap(), b"new and longer");
    }
}
