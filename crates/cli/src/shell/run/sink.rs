//! The end of the pipeline, where the workers' pieces arrive in input order.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Instant;

use ninefold_formats::{Format, Writer};

use crate::shell::problems::{Log, Problems};
use crate::shell::totals::UNREADABLE;
use crate::shell::{Exit, Output, Totals, console, exit};

/// What a worker has made of some records.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) bytes: Vec<u8>,
    pub(super) problems: Problems,
    pub(super) totals: Totals,
    pub(super) ignored_marks: bool,
    /// Whether `bytes` has more than a header.
    pub(super) has_results: bool,
    /// Why a source could not be read.
    trouble: Option<String>,
}

impl Piece {
    pub(super) fn trouble(message: String) -> Piece {
        let mut piece = Piece { trouble: Some(message), ..Piece::default() };
        piece.totals.worsen(Exit::Trouble);
        piece
    }
}

pub(super) struct Sink {
    output: Option<Output>,
    writer: Writer,
    log: Log,
    totals: Totals,
    start: Instant,
    has_written: bool,
    has_results: bool,
    has_warned_of_marks: bool,
}

impl Sink {
    pub(super) fn new(output: Option<Output>, writer: Writer) -> Sink {
        Sink {
            output,
            writer,
            log: Log::default(),
            totals: Totals::default(),
            start: Instant::now(),
            has_written: false,
            has_results: false,
            has_warned_of_marks: false,
        }
    }

    pub(super) fn take(&mut self, piece: &Piece) -> ControlFlow<()> {
        if piece.ignored_marks && !std::mem::replace(&mut self.has_warned_of_marks, true) {
            console::warning(
                "pencil marks were ignored; only `hint` and `explain` start from them",
            );
        }
        if let Err(error) = self.write(&piece.bytes) {
            exit::abort(error);
        }
        piece.trouble.iter().for_each(console::error);
        self.log.show(&piece.problems);
        self.totals.add(&piece.totals);
        self.has_results |= piece.has_results;
        ControlFlow::Continue(())
    }

    fn write(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        let Some(output) = self.output.as_mut().filter(|_| !bytes.is_empty()) else {
            return Ok(());
        };
        if !std::mem::replace(&mut self.has_written, true) && self.writer.format() == Format::Grid {
            bytes = bytes.strip_prefix(b"\n").unwrap_or(bytes);
        }
        output.write_all(bytes)?;
        output.flush()
    }

    pub(super) fn finish(mut self) -> anyhow::Result<Totals> {
        self.log.show_totals();
        if self.totals.records == 0 && self.totals.exit == Exit::Success {
            let mut header = Vec::new();
            self.writer.start(&mut header, None);
            self.write(&header)?;
        }
        self.totals.elapsed = self.start.elapsed();
        let has_puzzle = self.totals.records > self.totals.count(UNREADABLE);
        let has_only_failed = !self.has_results && self.totals.exit != Exit::Success;
        match self.output {
            Some(output) if !has_puzzle && output.replaces_a_file() => {
                console::warning("no puzzle was read, so the output file is left as it was");
            }
            Some(output) if has_only_failed && output.replaces_a_file() => {
                console::warning("no puzzle got a result, so the output file is left as it was");
            }
            Some(_) if self.totals.records == 0 && self.totals.exit == Exit::Trouble => {}
            output => output.map_or(Ok(()), Output::finish)?,
        }
        Ok(self.totals)
    }
}
