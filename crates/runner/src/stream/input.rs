//! All the inputs as one stream of chunks.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ninefold_core::Puzzles;
use ninefold_formats::sink::Sink;
use ninefold_formats::source::{Originals, Source};
use ninefold_formats::{Chunk, ReadError, Record};

/// How long a chunk should take. Longer ones share badly between threads and hold progress up.
const CHUNK_TIME: Duration = Duration::from_millis(80);

/// Something that has records, and is not opened until its turn comes.
pub trait Input: Sync {
    /// What messages call it.
    fn name(&self) -> String;

    /// Opens it.
    fn open(&self) -> Result<Box<dyn Source>, ReadError>;

    /// Opens at least its start in such a way that nothing is used up, if that can be done.
    fn preview(&self) -> Option<Box<dyn Source>>;
}

/// Shows `each` the records that `input` lets us see ahead, until it breaks. A failure ends the
/// preview in silence, since the run will come upon it too.
pub fn preview(
    input: &dyn Input,
    mut each: impl FnMut(Record, Option<&Originals>) -> ControlFlow<()>,
) {
    let (Some(mut source), mut chunk) = (input.preview(), Chunk::new()) else { return };
    while let Ok(true) = source.read(&mut chunk, 1 << 14) {
        let originals = source.originals();
        if chunk
            .parse()
            .records()
            .try_for_each(|record| each(record, originals.as_ref()))
            .is_break()
        {
            break;
        }
    }
}

/// Shows the sinks the start of every input, so that a table has the columns of them all.
pub(super) fn foresee(inputs: &[&dyn Input], sinks: &mut [&mut dyn Sink]) {
    let wanted = sinks.iter().map(|sink| sink.foresight()).max().unwrap_or(0);
    // The run itself shows them its first record.
    if wanted * inputs.len() <= 1 {
        return;
    }
    for &input in inputs {
        let mut seen = 0;
        preview(input, |record, originals| {
            // A preview may end in the middle of a record.
            let is_readable = record.any_puzzle().is_ok();
            let curious = sinks.iter_mut().filter(|sink| sink.foresight() > seen && is_readable);
            curious.for_each(|sink| sink.foresee(record, originals));
            seen += 1;
            if seen < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
}

/// A chunk, and where it comes from.
pub(super) struct Part {
    pub(super) origin: Origin,
    pub(super) chunk: Chunk,
    /// How much of the input it accounts for.
    pub(super) stored_bytes: u64,
    text_bytes: u64,
    next_bytes: Arc<AtomicUsize>,
}

pub(super) struct Origin {
    /// That of the input.
    pub(super) name: Arc<str>,
    pub(super) originals: Option<Originals>,
}

/// An input that cannot be read, or no further.
pub(super) struct Failure {
    pub(super) name: Arc<str>,
    pub(super) error: ReadError,
}

/// Used chunks, whose memory the reader takes again.
#[derive(Default)]
pub(super) struct Supply(Mutex<Vec<Chunk>>);

impl Supply {
    /// Takes back a part whose work took `elapsed`, and sizes the next of its input by that.
    pub(super) fn recycle(&self, part: Part, elapsed: Duration) {
        let growth = CHUNK_TIME.div_duration_f64(elapsed).min(4.0);
        let (had, asked) = (part.text_bytes as usize, part.next_bytes.load(Relaxed));
        // A quick chunk may be small only because the source had no more at hand.
        let bytes = if growth < 1.0 { had } else { had.max(asked) } as f64 * growth;
        part.next_bytes.store((bytes as usize).clamp(1, Chunk::MAX_BYTES), Relaxed);
        if let Ok(mut spare) = self.0.lock() {
            spare.push(part.chunk);
        }
    }

    fn chunk(&self) -> Chunk {
        self.0.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default()
    }
}

/// An input that is being read.
struct Open {
    name: Arc<str>,
    source: Box<dyn Source>,
    /// How large its next chunk should be. It starts with single records, in case they are slow.
    next_bytes: Arc<AtomicUsize>,
}

/// Yields each part, or the failure of an input, and goes on to the next.
pub(super) struct Parts<'a> {
    inputs: std::slice::Iter<'a, &'a dyn Input>,
    current: Option<Open>,
    supply: &'a Supply,
    is_quick: bool,
}

impl<'a> Parts<'a> {
    pub(super) fn new(inputs: &'a [&'a dyn Input], supply: &'a Supply, is_quick: bool) -> Self {
        Parts { inputs: inputs.iter(), current: None, supply, is_quick }
    }

    /// Reads a part of `open`, and keeps that for the next time unless it has ended.
    fn read(&mut self, mut open: Open) -> Result<Option<Part>, Failure> {
        let Open { name, source, next_bytes } = &mut open;
        let (mut chunk, text, stored) =
            (self.supply.chunk(), source.position(), source.stored_position());
        let has_chunk = source.read(&mut chunk, next_bytes.load(Relaxed));
        if !has_chunk.map_err(|error| Failure { name: Arc::clone(name), error })? {
            return Ok(None);
        }
        // The engine's lanes drain at the end of each chunk, so that should be rare.
        if text == 0 && self.is_quick && matches!(chunk.parse().any_puzzles(), Puzzles::Classic(_))
        {
            next_bytes.store(Chunk::MAX_BYTES, Relaxed);
        }
        let part = Part {
            origin: Origin { name: Arc::clone(name), originals: source.originals() },
            chunk,
            stored_bytes: source.stored_position() - stored,
            text_bytes: source.position() - text,
            next_bytes: Arc::clone(next_bytes),
        };
        self.current = Some(open);
        Ok(Some(part))
    }
}

impl Iterator for Parts<'_> {
    type Item = Result<Part, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let open = self
                .current
                .take()
                .map(Ok)
                .or_else(|| self.inputs.next().map(|&input| open(input)))?;
            if let Some(outcome) = open.and_then(|open| self.read(open)).transpose() {
                return Some(outcome);
            }
        }
    }
}

fn open(input: &dyn Input) -> Result<Open, Failure> {
    let name = input.name().into();
    match input.open() {
        Ok(source) => Ok(Open { name, source, next_bytes: Arc::new(AtomicUsize::new(1)) }),
        Err(error) => Err(Failure { name, error }),
    }
}
