//! Writing new puzzles as they are found, for `generate` and `vary`.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use ninefold_formats::Row;
use ninefold_operations::Crop;
use ninefold_render::numbers::{counted, grouped};

use crate::shell::{Destination, Progress, console, exit, interrupt};

/// An output that is being filled, and the progress that is shown meanwhile.
pub(super) struct Finds {
    /// A signal may take it away.
    output: Arc<Mutex<Option<Destination>>>,
    /// Whether the puzzles are dear enough to keep if a signal comes, which is yet to be arranged.
    must_guard: bool,
    progress: Progress,
    start: Instant,
    pub(super) found: u64,
    attempts: u64,
    unproven: u64,
}

impl Finds {
    /// If it `is_search`, a signal leaves what has been found in `NAME.partial`.
    pub(super) fn new(output: Destination, wanted: Option<u64>, is_search: bool) -> Finds {
        Finds {
            must_guard: is_search && output.is_file(),
            output: Arc::new(Mutex::new(Some(output))),
            progress: Progress::new(wanted, "attempt"),
            start: Instant::now(),
            found: 0,
            attempts: 0,
            unproven: 0,
        }
    }

    pub(super) fn take(&mut self, Crop { puzzles, attempts, best }: Crop) {
        self.found += puzzles.len() as u64;
        self.attempts += attempts;
        self.unproven += puzzles.iter().filter(|new| new.has_unproven_clues()).count() as u64;
        self.progress.advance(puzzles.len() as u64, attempts);
        best.inspect(|best| {
            self.progress.say(format!(", best {best}, {} found", grouped(self.found)))
        });
        if puzzles.is_empty() {
            return;
        }
        if let Some(Destination { writer, .. }) = &mut *lock(&self.output) {
            let written = puzzles.iter().try_for_each(|new| {
                let row = Row { puzzle: Some(new.puzzle()), ..Row::default() };
                writer.write(&row.values(&new.known_values()))
            });
            written.and_then(|()| writer.stream.flush()).unwrap_or_else(|error| exit::abort(error));
        }
        if std::mem::take(&mut self.must_guard) {
            let output = Arc::clone(&self.output);
            interrupt::on_signal(move || {
                let mut output = lock(&output);
                output.take().into_iter().for_each(Destination::set_aside);
                // The search must not go on to say that it has ended well.
                std::mem::forget(output);
            });
        }
    }

    /// Completes the output. A search that has failed and found nothing leaves any old file.
    pub(super) fn finish(self, has_failed: bool) -> anyhow::Result<()> {
        drop(self.progress);
        let output = lock(&self.output).take();
        Destination::finish_all(output.filter(|_| self.found > 0 || !has_failed))?;
        if self.unproven > 0 {
            let puzzles = counted(self.unproven, "puzzle");
            console::warning(format_args!(
                "{puzzles} may not be minimal: some clues were kept because their removal was too dear to prove"
            ));
        }
        if self.found != 1 && !has_failed {
            let effort = (self.attempts > self.found)
                .then(|| format!(" in {} attempts", grouped(self.attempts)));
            let (puzzles, seconds) =
                (counted(self.found, "puzzle"), self.start.elapsed().as_secs_f64());
            console::summary(format_args!(
                "{puzzles}{} ({seconds:.3} s)",
                effort.unwrap_or_default()
            ));
        }
        Ok(())
    }
}

fn lock<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
