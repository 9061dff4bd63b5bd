//! Tidying up when the process ends early, by a signal or a failed write.

use std::sync::{Mutex, Once};

use super::{console, lock};

type Chore = Option<Box<dyn FnOnce() + Send>>;

static CHORES: Mutex<Vec<Chore>> = Mutex::new(Vec::new());

/// Held while a step must not be cut in two.
static PAUSE: Mutex<()> = Mutex::new(());

/// Makes an early end wait until the result is dropped.
pub(super) fn postpone() -> impl Drop {
    lock(&PAUSE)
}

/// Cancels its chore when it is dropped.
#[must_use]
pub(crate) struct Guard(usize);

/// Does `chore` if the process ends early while the guard lives.
pub(crate) fn on_interrupt(chore: impl FnOnce() + Send + 'static) -> Guard {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(watch_signals);
    let mut chores = lock(&CHORES);
    chores.push(Some(Box::new(chore)));
    Guard(chores.len() - 1)
}

impl Drop for Guard {
    fn drop(&mut self) {
        lock(&CHORES)[self.0] = None;
    }
}

/// What a signal does before the chores, while the outputs can still be written.
static RESCUE: Mutex<Chore> = Mutex::new(None);

/// Does `rescue` if a signal ends the process.
pub(crate) fn on_signal(rescue: impl FnOnce() + Send + 'static) {
    *lock(&RESCUE) = Some(Box::new(rescue));
}

fn rescue() {
    lock(&RESCUE).take().into_iter().for_each(|it| it());
}

/// Does the chores, and ends the process.
pub(crate) fn leave(status: i32) -> ! {
    tidy_up();
    std::process::exit(status)
}

fn tidy_up() {
    std::mem::forget(postpone());
    let mut chores = lock(&CHORES);
    chores.drain(..).flatten().for_each(|chore| chore());
    console::set_bar(None);
    // The lock is never released, so no other thread gets past the end of a guarded task.
    std::mem::forget(chores);
}

/// If this fails, a signal still ends the process, only untidily.
#[cfg(unix)]
fn watch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    let ignored = ignored_signals();
    let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ];
    let wanted = wanted.into_iter().filter(|signal| ignored & (1 << (signal - 1)) == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        // Once it is caught, passing the limit on file size is an ordinary failed write.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            rescue();
            tidy_up();
            // Dying of the signal itself tells a shell to stop its loop too.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// The signals that our parent wants ignored, as `nohup` and a script's `&` do. Signal 1 is bit 0.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    use std::io::IsTerminal;

    // Asking the system itself would take `unsafe`.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let listed = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let listed = listed.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    // Where there is no such list, `nohup` shows by taking standard error off the terminal.
    listed.unwrap_or_else(|| u64::from(!std::io::stderr().is_terminal()))
}

#[cfg(not(unix))]
fn watch_signals() {
    const INTERRUPTED: i32 = 130;
    let _ = ctrlc::set_handler(|| {
        rescue();
        leave(INTERRUPTED)
    });
}
