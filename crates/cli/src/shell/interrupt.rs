//! Tidying up when the process ends early, by Ctrl-C, a polite kill or a failed write.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::console;

/// The status that shells give a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

type Chores = Vec<Option<Box<dyn FnOnce() + Send>>>;

static CHORES: Mutex<Chores> = Mutex::new(Vec::new());

fn chores() -> MutexGuard<'static, Chores> {
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Cancels its chore when it is dropped.
#[must_use]
pub(crate) struct Guard(usize);

/// Does `chore` if the process ends early while the guard lives.
pub(crate) fn on_interrupt(chore: impl FnOnce() + Send + 'static) -> Guard {
    static HANDLER: Once = Once::new();
    // This fails, rightly, where the signals are meant to be ignored, as under `nohup`.
    HANDLER.call_once(|| drop(ctrlc::try_set_handler(|| leave(INTERRUPTED))));
    let mut chores = chores();
    chores.push(Some(Box::new(chore)));
    Guard(chores.len() - 1)
}

impl Drop for Guard {
    fn drop(&mut self) {
        chores()[self.0] = None;
    }
}

/// Does the chores, and ends the process.
pub(super) fn leave(status: i32) -> ! {
    // The lock is never released, so no other thread gets past the end of a guarded task.
    let mut chores = chores();
    chores.drain(..).flatten().for_each(|chore| chore());
    console::set_bar(None);
    std::process::exit(status)
}
