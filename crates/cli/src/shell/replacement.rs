//! A file that takes the place of another only once it is complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::interrupt::{Guard, on_interrupt};

/// A temporary file beside its target, which is deleted unless it is committed.
pub(super) struct Replacement {
    target: PathBuf,
    temporary: TempPath,
    _guard: Guard,
}

impl Replacement {
    pub(super) fn start(target: &Path) -> io::Result<(Replacement, File)> {
        // A link keeps pointing at its file.
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        // Renaming would get round a read-only file, so ask for the right to write it.
        let permissions = match File::options().write(true).open(&target) {
            Ok(old) => Some(old.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".ninefold-")
            .suffix(".tmp")
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?
            .into_parts();
        let path = temporary.to_path_buf();
        let _guard = on_interrupt(move || drop(fs::remove_file(path)));
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok((Replacement { target, temporary, _guard }, file))
    }

    pub(super) fn target_exists(&self) -> bool {
        self.target.exists()
    }

    pub(super) fn commit(self) -> io::Result<()> {
        Ok(self.temporary.persist(&self.target)?)
    }
}
