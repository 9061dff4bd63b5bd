//! All the inputs as one stream of chunks.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ninefold_formats::{Chunk, Options, ReadError, Reader};

use super::InputArgs;
use super::source::{Source, Stream};

/// About 12,000 lines. The engine's lanes drain at the end of each chunk, so that should be rare.
const MAX_CHUNK_BYTES: usize = 1 << 20;

/// How long a chunk should take. Longer ones share badly between threads and hold progress up.
const CHUNK_TIME: Duration = Duration::from_millis(80);

/// A chunk, and where it comes from.
pub(in crate::shell) struct Part {
    pub(in crate::shell) source: Arc<str>,
    pub(in crate::shell) chunk: Chunk,
    /// How much of the input it accounts for.
    pub(in crate::shell) bytes: u64,
}

/// What the workers hand back to the reader: used chunks, and how large the next should be.
pub(in crate::shell) struct Supply {
    chunk_bytes: AtomicUsize,
    spare: Mutex<Vec<Chunk>>,
}

impl Supply {
    /// Starts with single records, in case they are slow.
    pub(in crate::shell) fn new() -> Arc<Supply> {
        Arc::new(Supply { chunk_bytes: AtomicUsize::new(1), spare: Mutex::default() })
    }

    /// Goes straight to the largest chunks.
    pub(in crate::shell) fn expect_quick_work(&self) {
        self.chunk_bytes.store(MAX_CHUNK_BYTES, Relaxed);
    }

    /// Takes back a part whose work took `elapsed`.
    pub(in crate::shell) fn recycle(&self, part: Part, elapsed: Duration) {
        let growth = CHUNK_TIME.div_duration_f64(elapsed).min(4.0);
        let ceiling = (part.bytes as usize).max(self.chunk_bytes.load(Relaxed)) as f64 * growth;
        self.chunk_bytes.store((ceiling as usize).clamp(1, MAX_CHUNK_BYTES), Relaxed);
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(part.chunk);
        }
    }

    fn chunk(&self) -> Chunk {
        self.spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default()
    }
}

/// Yields each part, or the message for a source that cannot be read, and goes on to the next.
pub(in crate::shell) struct Chunks {
    sources: std::vec::IntoIter<Source>,
    current: Option<(Arc<str>, Reader<Stream>)>,
    options: Options,
    supply: Arc<Supply>,
}

impl Chunks {
    pub(in crate::shell) fn new(args: &InputArgs, supply: Arc<Supply>) -> Chunks {
        let (sources, options) = (args.sources().into_iter(), args.layout.options());
        Chunks { sources, current: None, options, supply }
    }
}

impl Iterator for Chunks {
    type Item = Result<Part, String>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some((name, mut reader)) = self.current.take() else {
                let source = self.sources.next()?;
                let name = source.name();
                match source.open() {
                    Ok(stream) => {
                        self.current =
                            Some((name.into(), Reader::new(stream, self.options.clone())));
                    }
                    Err(error) => return Some(Err(format!("{name}: {error}"))),
                }
                continue;
            };
            let (mut chunk, start) = (self.supply.chunk(), reader.position());
            match reader.read(&mut chunk, self.supply.chunk_bytes.load(Relaxed)) {
                Ok(true) => {
                    let part =
                        Part { source: Arc::clone(&name), chunk, bytes: reader.position() - start };
                    self.current = Some((name, reader));
                    return Some(Ok(part));
                }
                Ok(false) => {}
                Err(ref error @ ReadError::Stopped(ref fault)) => {
                    return Some(Err(format!(
                        "{name}:{}:{}: {error}",
                        fault.line(),
                        fault.column()
                    )));
                }
                Err(error) => return Some(Err(format!("{name}: {error}"))),
            }
        }
    }
}
