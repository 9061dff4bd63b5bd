//! Hands on, from each batch to the next, the little that depends on all the records before it.
//!
//! A worker passes the baton as soon as it has parsed its chunk, so nobody waits for a search.

use std::sync::mpsc::{self, Receiver, SyncSender};

use ninefold_formats::{Batch, Writer};

#[derive(Clone)]
pub(super) struct Baton {
    /// How many records came before.
    pub(super) records: u64,
    /// The writer, whose CSV columns the first record has fixed.
    pub(super) writer: Writer,
}

/// Yields a [`Leg`] for each chunk.
pub(super) struct Relay(Receiver<Baton>);

pub(super) struct Leg {
    previous: Receiver<Baton>,
    next: SyncSender<Baton>,
}

impl Relay {
    pub(super) fn new(mut writer: Writer) -> Relay {
        // No worker knows whether its grid will be the first, so the sink drops that separator.
        writer.resume();
        let (start, first) = mpsc::sync_channel(1);
        let _ = start.send(Baton { records: 0, writer });
        Relay(first)
    }
}

impl Iterator for Relay {
    type Item = Leg;

    fn next(&mut self) -> Option<Leg> {
        let (next, receiver) = mpsc::sync_channel(1);
        Some(Leg { previous: std::mem::replace(&mut self.0, receiver), next })
    }
}

impl Leg {
    /// The baton as it stands before `batch`. The first batch writes any header to `out`.
    pub(super) fn run(self, batch: &Batch, out: &mut Vec<u8>) -> Baton {
        let mut baton = self.receive();
        if let Some(first) = batch.records().next() {
            baton.writer.start(out, Some(first));
        }
        let records = baton.records + batch.records().len() as u64;
        let _ = self.next.send(Baton { records, ..baton.clone() });
        baton
    }

    pub(super) fn skip(self) {
        let _ = self.next.send(self.receive());
    }

    fn receive(&self) -> Baton {
        self.previous.recv().expect("every chunk passes the baton on")
    }
}
