//! Takes the records of files through the driver: read, work in parallel, write in order.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use ninefold_formats::{Chunk, Encoder, ReadError, Source, Stream};
use ninefold_operations::Workspace;
use ninefold_operations::records::{Ledger, Piece, Policy, Post, Remark, Work};

use crate::driver::{Pace, RunError, Runner};
use crate::pipeline::Outlet;

/// An input that has just been opened, and what messages call it.
pub type Opened = (Arc<str>, Result<Box<dyn Source>, ReadError>);

/// Used chunks, whose memory serves the reader again.
#[derive(Default)]
struct Spare(Mutex<Vec<Chunk>>);

impl Spare {
    fn take(&self) -> Chunk {
        self.0.lock().ok().and_then(|mut all| all.pop()).unwrap_or_default()
    }

    fn put(&self, chunk: Chunk) {
        _ = self.0.lock().map(|mut all| all.push(chunk));
    }
}

/// A chunk, and where it comes from.
struct Part {
    chunk: Chunk,
    source: Arc<str>,
    pace: Arc<Pace>,
    /// How much text it has, and how much of the input as it is stored.
    bytes: (u64, u64),
    /// Hears how many records come before it, and tells the next part. That waits until the earlier
    /// parts are parsed, but never for their work.
    count: (Receiver<u64>, Sender<u64>),
}

impl Runner<'_> {
    /// As [`Ledger::preview`], but it goes through a long source on all threads.
    ///
    /// # Errors
    ///
    /// An output cannot hold the columns, or the run is cancelled.
    pub fn preview<S: Stream>(
        &self,
        source: &mut dyn Source,
        name: &str,
        ledger: &mut Ledger<S>,
    ) -> Result<(), RunError> {
        if !ledger.preview(source, name, 1 << 20).map_err(unwritten)? {
            return Ok(());
        }
        let (spare, has_types, mut outcome) = (Spare::default(), ledger.has_types(), Ok(()));
        let chunks = std::iter::from_fn(|| {
            let mut chunk = spare.take();
            source.read(&mut chunk, Chunk::RECORDS_BYTES).ok()?.then_some(chunk)
        });
        let skim = |mut chunk: Chunk, _: &mut Workspace, outlet: &Outlet<Chunk>| {
            chunk.skim(has_types);
            outlet.send(chunk, 4 * Chunk::MAX_BYTES)
        };
        self.drive(usize::MAX, chunks, skim, |mut chunk| {
            outcome = ledger.foresee(chunk.parse(), name);
            spare.put(chunk);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        outcome.map_err(unwritten)
    }

    /// Calls `work` for each batch of records in `inputs`, which are read one after another.
    ///
    /// Rows reach the ledger, and remarks `hear`, in input order. Batches grow to a few thousand
    /// puzzles if they are quick, and shrink to one if they are slow. Progress is in stored bytes.
    ///
    /// # Errors
    ///
    /// An output failed, or the run is cancelled. An input that fails is only a remark.
    pub fn stream<S: Stream>(
        &self,
        inputs: impl Iterator<Item = Opened> + Send,
        ledger: &mut Ledger<S>,
        work: impl Fn(&mut Work<'_>, &mut Workspace) + Sync,
        mut hear: impl FnMut(Remark) + Send,
    ) -> Result<(), RunError> {
        let (policy, spare, start) = (ledger.policy, Spare::default(), Instant::now());
        let is_bare =
            policy.solves.is_some() && ledger.writers.iter().all(|it| !it.format().has_fields());
        let largest = if is_bare { Chunk::MAX_BYTES } else { Chunk::RECORDS_BYTES };
        let mut parts = parts(inputs, (policy, largest), &spare);
        let mut first = None;
        while first.is_none()
            && let Some(part) = parts.next()
        {
            match part {
                Ok(mut part) => match part.chunk.parse() {
                    batch if Work::is_idle(batch, &policy) => {
                        ledger.foresee(batch, &part.source).map_err(unwritten)?;
                        let mut idle =
                            Work::new((batch, &part.source, 0), policy, Vec::new(), ledger);
                        idle.each(|_| ());
                        idle.finish();
                        _ = part.count.1.send(ledger.totals.records);
                    }
                    _ => first = Some(part),
                },
                Err(unread) => _ = ledger.send(*unread),
            }
            ledger.remarks.drain(..).for_each(&mut hear);
        }
        let encoders = match &mut first {
            Some(part) => ledger.encoders(part.chunk.parse(), &part.source),
            None => Ok(Vec::new()),
        };
        let encoders = encoders.map_err(unwritten)?;

        let solves = policy.solves.filter(|_| encoders.iter().all(Encoder::is_bare));

        let job =
            |part: Result<Part, Box<Piece>>, workspace: &mut Workspace, outlet: &Outlet<Piece>| {
                let Part { mut chunk, source, pace, bytes, count: (before, after) } = match part {
                    Ok(part) => part,
                    Err(unread) => return outlet.send(*unread, 0),
                };
                pace.time(bytes.0 as usize, || {
                    let post = &mut Courier(self, outlet);
                    // Solving needs no numbers, so later parts do not wait for these lines.
                    let after = Some(after).filter(|_| solves.is_none());
                    let solved = solves.and_then(|it| Piece::solving(&mut chunk, it, workspace));
                    if solved.is_some_and(|piece| post.send(piece).is_break()) {
                        return;
                    }
                    let (batch, ordinal) = (chunk.parse(), before.recv().unwrap_or(0));
                    after.inspect(|after| _ = after.send(ordinal + batch.records().len() as u64));
                    let mut batch =
                        Work::new((batch, &source, ordinal), policy, encoders.clone(), post);
                    work(&mut batch, workspace);
                    batch.finish();
                });
                self.advance(bytes.1);
                spare.put(chunk);
                self.flow()
            };
        // Starting threads would take longer than a few quick puzzles do.
        let is_brief = first
            .as_mut()
            .is_some_and(|it| policy.is_quick && it.chunk.parse().classic().is_some());
        let mut flow = ControlFlow::Continue(());
        if is_brief {
            self.drive(1, first.take().map(Ok).into_iter(), job, |piece| {
                flow = take(ledger, piece, &mut hear);
                flow
            })?;
        }
        let mut parts = first.map(Ok).into_iter().chain(parts).peekable();
        if flow.is_continue() && parts.peek().is_some() {
            // glibc gives free memory back to the system once there is twice as much as in the largest
            // block that it has freed. After this one, no batch has to fetch its pages anew.
            drop(std::hint::black_box(Vec::<u8>::with_capacity(8 * Chunk::MAX_BYTES)));
            let threads = self.threads();
            ledger.writers.iter_mut().for_each(|writer| writer.spread(threads));
            self.drive(threads.get(), parts, job, |piece| take(ledger, piece, &mut hear))?;
        }
        ledger.totals.elapsed = start.elapsed();
        ledger.error.take().map_or(Ok(()), |error| Err(unwritten(error)))
    }
}

fn take<S: Stream>(
    ledger: &mut Ledger<S>,
    piece: Piece,
    hear: impl FnMut(Remark),
) -> ControlFlow<()> {
    let flow = ledger.send(piece);
    ledger.remarks.drain(..).for_each(hear);
    flow
}

fn unwritten(error: std::io::Error) -> RunError {
    RunError::Io(error.to_string())
}

/// Each part of each input, or what says that an input has failed.
fn parts(
    mut inputs: impl Iterator<Item = Opened> + Send,
    (policy, largest): (Policy, usize),
    spare: &Spare,
) -> impl Iterator<Item = Result<Part, Box<Piece>>> + Send {
    let (mut current, mut before, mut reached) = (None, channel().1, (0, 0));
    std::iter::from_fn(move || {
        loop {
            // It starts with single records, in case they are slow.
            let new = || inputs.next().map(|it| (it, Arc::new(Pace::new(1, largest))));
            let ((source, opened), mut pace) = current.take().or_else(new)?;
            let unread = |error| Box::new(Piece::unread(Arc::clone(&source), &error, &policy));
            let mut reader: Box<dyn Source> = match opened {
                Ok(reader) => reader,
                Err(error) => return Some(Err(unread(error))),
            };
            let mut chunk = spare.take();
            let (text, stored) = std::mem::take(&mut reached);
            match reader.read(&mut chunk, pace.size()) {
                Ok(true) => {}
                Ok(false) => continue,
                Err(error) => return Some(Err(unread(error))),
            }
            // The engine's lanes drain at the end of each chunk, so that should be rare.
            if text == 0 && policy.is_quick && chunk.parse().classic().is_some() {
                pace = Arc::new(Pace::new(largest, largest));
            }
            reached = (chunk.position, chunk.stored_position);
            let bytes = (chunk.position - text, chunk.stored_position - stored);
            current = Some(((Arc::clone(&source), Ok(reader)), Arc::clone(&pace)));
            let (after, next) = channel();
            let count = (std::mem::replace(&mut before, next), after);
            return Some(Ok(Part { chunk, source, pace, bytes, count }));
        }
    })
}

/// Takes the pieces of one batch into the pipeline.
struct Courier<'a, 'c>(&'a Runner<'a>, &'a Outlet<'a, 'c, Piece>);

impl Post for Courier<'_, '_> {
    fn send(&mut self, piece: Piece) -> ControlFlow<()> {
        self.0.flow()?;
        let bytes = piece.bytes();
        self.1.send(piece, bytes)
    }

    fn wait_for_turn(&mut self) -> ControlFlow<()> {
        self.1.wait_for_turn()
    }
}
