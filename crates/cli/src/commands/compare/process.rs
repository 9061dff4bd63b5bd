//! Times another program, and leaves nothing of it running.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::shell::interrupt;

/// How long the pipes may stay open after the program, held by something that has escaped.
const GRACE: Duration = Duration::from_secs(2);
const STDERR_KEPT: u64 = 1 << 16;

/// A program that ended by itself.
pub(super) struct Run {
    pub(super) status: ExitStatus,
    pub(super) time: Duration,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
}

/// Fails if `command` runs for longer than `timeout` or prints more than `output_limit` bytes.
pub(super) fn run(mut command: Command, timeout: Duration, output_limit: usize) -> io::Result<Run> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let tree = Tree::default();
    let _guard = interrupt::on_interrupt({
        let tree = tree.clone();
        move || tree.kill()
    });

    let start = Instant::now();
    let mut child = tree.spawn(&mut command)?;
    let watched = watch(&mut child, output_limit as u64).and_then(|pipes| {
        let ended = in_background(move || Ok((child.wait()?, start.elapsed())))?;
        let timed_out = || io::Error::other(format!("timed out after {timeout:?} (--timeout)"));
        Ok((ended.recv_timeout(timeout).map_err(|_| timed_out())??, pipes))
    });
    tree.kill();

    let ((status, time), pipes) = watched?;
    let [stdout, stderr] = pipes.map(|pipe| {
        pipe.recv_timeout(GRACE)
            .map_err(|_| io::Error::other("left a process that holds its output"))?
    });
    Ok(Run { status, time, stdout: stdout?, stderr: stderr? })
}

/// The result of work on another thread, when it comes.
type Pending<T> = Receiver<io::Result<T>>;

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<Pending<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()))?;
    Ok(receiver)
}

/// Reads both pipes while the child runs, so that it never waits on a full one.
fn watch(child: &mut Child, output_limit: u64) -> io::Result<[Pending<Vec<u8>>; 2]> {
    let stdout = child.stdout.take().expect("it is piped");
    let mut stderr = child.stderr.take().expect("it is piped");
    let stdout = in_background(move || {
        let mut bytes = Vec::new();
        if stdout.take(output_limit + 1).read_to_end(&mut bytes)? as u64 > output_limit {
            return Err(io::Error::other(format!("printed more than {output_limit} bytes")));
        }
        Ok(bytes)
    })?;
    let stderr = in_background(move || {
        let mut bytes = Vec::new();
        stderr.by_ref().take(STDERR_KEPT).read_to_end(&mut bytes)?;
        io::copy(&mut stderr, &mut io::sink())?;
        Ok(bytes)
    })?;
    Ok([stdout, stderr])
}

/// A process and all that it starts, which any thread may end.
#[derive(Clone, Default)]
struct Tree(Arc<Mutex<Option<u32>>>);

impl Tree {
    fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // Under the lock, so that Ctrl-C cannot fall between starting it and knowing its id.
        let mut root = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        command.spawn().inspect(|child| *root = Some(child.id()))
    }

    /// Descent finds a process that has left the group, and the group one whose parent has gone.
    fn kill(&self) {
        let mut root = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(root) = root.take() else { return };
        kill_descendants(Pid::from_u32(root));
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(root.cast_signed()) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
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
        doomed.extend(
            system.processes().values().filter(|child| child.parent() == Some(parent.pid())),
        );
    }
}
