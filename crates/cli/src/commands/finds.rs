//! Writing new puzzles as they are found, for `generate` and `vary`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use ninefold_formats::{Carry, Field, Row};
use ninefold_operations::{Crop, Generated, Outcome};
use ninefold_render::numbers::{counted, grouped};

use crate::shell::{Destination, Progress, RowArgs, console, exit, interrupt, lock};

/// Which of the fields that only some runs have a table gets. Only a search has families.
pub(super) struct Columns {
    pub(super) rating: bool,
    pub(super) family: bool,
    pub(super) minimal: bool,
}

/// An output that is being filled, and the progress that is shown meanwhile.
pub(super) struct Finds {
    /// A signal may take it away.
    output: Arc<Mutex<Option<Destination>>>,
    /// Whether the output has each of the fields of a [`Generated`].
    shown: Vec<bool>,
    pub(super) shows_ratings: bool,
    /// Whether the puzzles are dear enough to keep if a signal comes, which is yet to be arranged.
    must_guard: bool,
    progress: Progress,
    start: Instant,
    found: u64,
    attempts: u64,
}

impl Finds {
    /// In a search, a signal leaves what has been found in `NAME.partial`.
    pub(super) fn open(
        rows: &RowArgs,
        inputs: &[PathBuf],
        blank: Option<char>,
        columns: Columns,
        wanted: Option<u64>,
    ) -> anyhow::Result<Finds> {
        let is_shown = |field: &Field| match field.name {
            "solution" | "clues" => true,
            "family" => columns.family,
            "minimal" => columns.minimal,
            _ => columns.rating,
        };
        let fields = Vec::from_iter(Generated::FIELDS.iter().copied().filter(is_shown));
        let output =
            rows.open(inputs, &fields, Carry { blank, ..Carry::default() }, || wanted == Some(1))?;
        Ok(Finds {
            shown: Generated::FIELDS.iter().map(is_shown).collect(),
            shows_ratings: columns.rating && output.writer.format().has_fields(),
            must_guard: columns.family && output.replacement.is_some(),
            output: Arc::new(Mutex::new(Some(output))),
            progress: Progress::new(wanted, "attempt"),
            start: Instant::now(),
            found: 0,
            attempts: 0,
        })
    }

    pub(super) fn take(&mut self, Crop { puzzles, attempts, best }: Crop) {
        self.found += puzzles.len() as u64;
        self.attempts += attempts;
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
                let (mut values, mut shown) = (new.values(0).as_ref().to_vec(), self.shown.iter());
                values.retain(|_| shown.next() == Some(&true));
                writer.write(&Row { values: &values, ..row })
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
        if self.found != 1 && !has_failed {
            let (puzzles, seconds) =
                (counted(self.found, "puzzle"), self.start.elapsed().as_secs_f64());
            let effort = format!(" in {} attempts", grouped(self.attempts));
            let effort = if self.attempts > self.found { &effort } else { "" };
            console::summary(format_args!("{puzzles}{effort} ({seconds:.3} s)"));
        }
        Ok(())
    }
}
