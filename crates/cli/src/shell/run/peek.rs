//! Looks ahead to see whether the input is a single puzzle.

use std::sync::mpsc;
use std::time::Duration;

use super::Parts;

/// How long a puzzle waits for a second one before it counts as alone.
const PATIENCE: Duration = Duration::from_millis(100);

/// Whether `parts` has just one record, which it still has afterwards.
///
/// From here on a thread does the reading, since whoever wrote one puzzle may be waiting for its
/// answer before writing the next.
pub(super) fn has_one_record(parts: &mut Parts) -> bool {
    let (sender, receiver) = mpsc::sync_channel(0);
    let mut rest = std::mem::replace(parts, Box::new(std::iter::empty()));
    std::thread::spawn(move || rest.try_for_each(|part| sender.send(part).ok()));

    let (mut seen, mut records) = (Vec::new(), 0);
    while records < 2 {
        let next =
            if records == 0 { receiver.recv().ok() } else { receiver.recv_timeout(PATIENCE).ok() };
        let Some(mut part) = next else { break };
        let count = part.as_mut().map(|part| part.chunk.parse().records().len());
        if count != Ok(0) {
            // A source that fails is shown at once, and suggests that there are several.
            records += count.unwrap_or(2);
            seen.push(part);
        }
    }
    *parts = Box::new(seen.into_iter().chain(receiver));
    records == 1
}
