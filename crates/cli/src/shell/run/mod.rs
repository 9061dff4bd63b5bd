//! Read, map in parallel, write: the path that every command with many puzzles takes.

mod peek;
mod relay;
mod sink;
mod work;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use ninefold_formats::{Format, Writer};
use ninefold_runner::pipeline::{self, Outlet};

use self::relay::{Leg, Relay};
use self::sink::{Piece, Sink};
pub(crate) use self::work::{Reply, Work};
use super::input::{Chunks, Part, Supply};
use super::{BatchArgs, InputArgs, Output, Progress, Threads, Totals};

type Parts = Box<dyn Iterator<Item = Result<Part, String>> + Send>;

/// A run that is ready for its function in the middle.
///
/// It reports unreadable records itself, so that function sees only puzzles.
pub(crate) struct Run {
    input: InputArgs,
    parts: Parts,
    supply: Arc<Supply>,
    /// None if the run writes nothing.
    output: Option<Output>,
    writer: Writer,
    threads: NonZeroUsize,
    manner: Manner,
    advice: Option<String>,
}

/// What a run does on a command's behalf.
#[derive(Clone, Copy, Default)]
struct Manner {
    fields: &'static [&'static str],
    unreadable: Unreadable,
    uses_marks: bool,
    has_paragraphs: bool,
    is_colored: bool,
}

/// What becomes of an unreadable record.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Unreadable {
    /// It gets a message.
    #[default]
    Reported,
    /// It gets a message, and its place in the output.
    Kept,
    /// It gets its place in the output, which in lines and grids is the message.
    Listed,
}

impl Run {
    /// A run that answers every record, with these result fields in CSV and JSON Lines.
    pub(crate) fn results(
        args: &BatchArgs,
        fields: &'static [&'static str],
    ) -> anyhow::Result<Run> {
        Run::rows(args, fields, Unreadable::Kept)
    }

    /// Like [`Run::results`], but what is wrong with a record is itself the result.
    pub(crate) fn findings(
        args: &BatchArgs,
        fields: &'static [&'static str],
    ) -> anyhow::Result<Run> {
        Run::rows(args, fields, Unreadable::Listed)
    }

    /// A run that writes puzzles.
    pub(crate) fn puzzles(args: &BatchArgs) -> anyhow::Result<Run> {
        Run::rows(args, &[], Unreadable::Reported)
    }

    /// A run that writes free text or JSON to `output`.
    pub(crate) fn text(input: &InputArgs, output: Output, threads: Threads) -> Run {
        let mut run = Run::silent(input, threads);
        run.manner.is_colored = output.is_colored();
        run.output = Some(output);
        run
    }

    /// A run that only reads.
    pub(crate) fn silent(input: &InputArgs, threads: Threads) -> Run {
        let supply = Supply::new();
        Run {
            input: input.clone(),
            parts: Box::new(Chunks::new(input, Arc::clone(&supply))),
            supply,
            output: None,
            writer: Writer::new(Format::Line, &[]),
            threads: threads.get(),
            manner: Manner::default(),
            advice: None,
        }
    }

    fn rows(
        args: &BatchArgs,
        fields: &'static [&'static str],
        unreadable: Unreadable,
    ) -> anyhow::Result<Run> {
        let output = args.output.open(&args.input.paths())?;
        let is_terminal = output.is_terminal();
        let mut run = Run::text(&args.input, output, args.threads);
        let format = args.format.requested(&args.output).unwrap_or_else(|| {
            let is_single = is_terminal && peek::has_one_record(&mut run.parts);
            if is_single { Format::Grid } else { Format::Line }
        });
        run.manner = Manner { fields, unreadable, ..run.manner };
        run.writer =
            Writer::new(format, fields).blank(args.input.blank()).colored(run.manner.is_colored);
        Ok(run)
    }

    /// Says that the command starts from pencil marks, so that no warning says they were ignored.
    pub(crate) fn using_marks(mut self) -> Run {
        self.manner.uses_marks = true;
        self
    }

    /// Puts a blank line between records in the `line` format, for when each has many lines.
    pub(crate) fn in_paragraphs(mut self) -> Run {
        self.manner.has_paragraphs = self.writer.format() == Format::Line;
        self
    }

    /// Says whether no puzzle can take long, so that batches need not start small.
    pub(crate) fn quick(self, is_quick: bool) -> Run {
        if is_quick {
            self.supply.expect_quick_work();
        }
        self
    }

    /// Shows `advice` on a terminal if the work takes more than a few seconds.
    pub(crate) fn when_slow(self, advice: Option<String>) -> Run {
        Run { advice, ..self }
    }

    /// Calls `answer` for each puzzle, on any thread.
    pub(crate) fn each(self, answer: impl Fn(&mut Reply) + Sync) -> anyhow::Result<Totals> {
        self.batches(|| |work| work.each(&answer))
    }

    /// Calls `new_worker` once on each thread, and what it returns for each batch of puzzles.
    ///
    /// Batches grow to a few thousand puzzles if they are quick, and shrink to one if they are slow.
    pub(crate) fn batches<Worker: FnMut(Work)>(
        self,
        new_worker: impl Fn() -> Worker + Sync,
    ) -> anyhow::Result<Totals> {
        let Run { input, parts, supply, output, writer, threads, manner, advice } = self;
        let progress = if input.is_typed() {
            Progress::hidden()
        } else {
            Progress::with_advice(input.bytes(), "puzzle", advice)
        };
        let mut sink = Sink::new(output, writer.clone());
        let new_stage = || {
            let mut worker = new_worker();
            let (progress, supply) = (&progress, &supply);
            move |(part, leg): (Result<Part, String>, Leg), outlet: &Outlet<Piece>| match part {
                Ok(mut part) => {
                    let start = Instant::now();
                    let batch = part.chunk.parse();
                    let work = Work::new(batch, &part.source, leg, manner, outlet);
                    progress.busy(|| worker(work));
                    progress.advance(part.bytes, batch.records().len() as u64);
                    supply.recycle(part, start.elapsed());
                    ControlFlow::Continue(())
                }
                Err(message) => {
                    leg.skip();
                    outlet.send(Piece::trouble(message), 0)
                }
            }
        };
        pipeline::run(threads, parts.zip(Relay::new(writer)), new_stage, |piece| {
            sink.take(&piece)
        })?;
        drop(progress);
        sink.finish()
    }
}
