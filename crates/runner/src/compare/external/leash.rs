//! Leaves nothing of a rival behind: no process, and no file.
//!
//! The process-wrap crate ends a process group, and no more. Rivals are often started through
//! `timeout` or a shell with job control, which make groups of their own, so we follow descent too.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(unix)]
use rustix::process::{Pid as Group, Signal, kill_process_group};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tempfile::TempDir;

/// A hold on the rival that is running. Its clones share it, so a signal's thread can have one.
#[derive(Clone, Debug, Default)]
pub struct Leash(Arc<Mutex<Held>>);

#[derive(Debug, Default)]
struct Held {
    process: Option<u32>,
    folder: Option<TempDir>,
    is_pulled: bool,
}

impl Leash {
    /// Ends the rival with all that it started, and removes its files. No other starts afterwards.
    pub fn pull(&self) {
        self.held().is_pulled = true;
        self.tidy_up();
    }

    /// A temporary folder that lasts until the next tidying.
    pub(super) fn new_folder(&self) -> io::Result<PathBuf> {
        let mut held = self.held_unless_pulled()?;
        let folder = tempfile::Builder::new().prefix("ninefold-").tempdir()?;
        Ok(held.folder.insert(folder).path().to_owned())
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // Under the lock, so that Ctrl-C cannot fall between starting it and knowing its id.
        let mut held = self.held_unless_pulled()?;
        command.spawn().inspect(|child| held.process = Some(child.id()))
    }

    /// Descent finds a process that has left the group, and the group one whose parent has gone.
    pub(super) fn tidy_up(&self) {
        let mut held = self.held();
        if let Some(root) = held.process.take() {
            kill_descendants(Pid::from_u32(root));
            #[cfg(unix)]
            Group::from_raw(root.cast_signed()).map(|it| kill_process_group(it, Signal::KILL));
        }
        held.folder = None;
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn held_unless_pulled(&self) -> io::Result<MutexGuard<'_, Held>> {
        Some(self.held()).filter(|held| !held.is_pulled).ok_or(io::ErrorKind::Interrupted.into())
    }
}

/// Kills `root` too, but only while it is our child: once it has ended, its id may be another's.
fn kill_descendants(root: Pid) {
    let mut system = System::new();
    let details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let us = Pid::from_u32(std::process::id());
    let mut doomed = Vec::from_iter(system.process(root).filter(|root| root.parent() == Some(us)));
    while let Some(parent) = doomed.pop() {
        parent.kill();
        doomed.extend(system.processes().values().filter(|it| it.parent() == Some(parent.pid())));
    }
}
