//! The end of the path, where encoded rows arrive in order.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use super::notes::commented;
use crate::{Batch, Encoder, Format, Loss, Notes, Record, Row, inert};

/// Somewhere to write that may need an ending, as a compressed file does.
pub trait Stream: Write + Send {
    /// Writes all that is left.
    fn finish(&mut self) -> io::Result<()> {
        self.flush()
    }

    /// Lets it compress on this many threads. Its bytes stay the same.
    fn spread(&mut self, _threads: NonZeroUsize) {}
}

impl Stream for Vec<u8> {}

impl Stream for Box<dyn Stream> {
    fn finish(&mut self) -> io::Result<()> {
        (**self).finish()
    }

    fn spread(&mut self, threads: NonZeroUsize) {
        (**self).spread(threads);
    }
}

/// Writes rows to a stream. The output's columns are those of the records that it has foreseen.
///
/// Each of its methods fails if the stream does, or if the format cannot hold those columns.
#[derive(Debug)]
pub struct Writer<S = Box<dyn Stream>> {
    /// Where the rows go.
    pub stream: S,
    encoder: Encoder,
    is_closed: bool,
    /// What goes before the first row.
    header: Option<Vec<u8>>,
    /// What goes before the next, if any comes. By themselves, comments would not read back.
    comments: String,
    /// What goes after the last.
    feet: String,
    #[cfg(feature = "parquet")]
    file: Option<crate::parquet::File>,
}

impl<S: Stream> Writer<S> {
    /// A writer of the rows that `encoder` makes.
    pub fn new(stream: S, encoder: Encoder) -> Writer<S> {
        Writer {
            stream,
            encoder,
            is_closed: false,
            header: None,
            comments: String::new(),
            feet: String::new(),
            #[cfg(feature = "parquet")]
            file: None,
        }
    }

    /// The format that it writes.
    pub fn format(&self) -> Format {
        self.encoder.format
    }

    /// Whether it writes the comments that go with a record.
    pub fn keeps_comments(&self) -> bool {
        self.encoder.keeps_comments()
    }

    /// Makes room for the columns of a row to come, unless they are fixed already.
    pub fn foresee(&mut self, row: &Row<'_>) -> Result<(), Loss> {
        if self.is_closed { Ok(()) } else { self.encoder.foresee(row) }
    }

    /// The same for the header of a table that has no rows in `batch`.
    pub fn foresee_header(&mut self, batch: &Batch) -> Result<(), Loss> {
        if self.is_closed { Ok(()) } else { self.encoder.foresee_header(batch) }
    }

    /// Whether what it writes first may depend on the records to come.
    pub fn wants_preview(&self) -> bool {
        let has_header = self.format().has_fields() && self.format() != Format::Jsonl;
        has_header || self.encoder.carry.follows_input
    }

    /// How many bytes it would foresee of a source that starts with `first`.
    ///
    /// Parquet declares its columns, and a CSV has a header, though joined files may have a second.
    /// Anywhere else a key, a type or a note may first turn up in the last record.
    pub fn foresight(&self, first: Record<'_>) -> u64 {
        let keeps_notes = self.encoder.carry.notes > Notes::Dropped;
        match (self.format(), first.columns().map(|columns| columns.json)) {
            #[cfg(feature = "parquet")]
            _ if first.batch.typed.is_some() => 0,
            (Format::Line | Format::Grid | Format::Jsonl, _) => 0,
            (Format::Csv, Some(false)) => 1 << 20,
            (_, None) if !keeps_notes => 1 << 20,
            _ => u64::MAX,
        }
    }

    /// Fixes the columns, and gives the encoder. Any thread can make rows with a clone of it.
    pub fn encoder(&mut self) -> io::Result<&mut Encoder> {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.header = Some(self.encoder.close().map_err(io::Error::other)?);
            #[cfg(feature = "parquet")]
            if self.format() == Format::Parquet {
                self.file = Some(crate::parquet::File::new(&self.encoder.plan)?);
            }
        }
        Ok(&mut self.encoder)
    }

    /// Lets it compress on this many threads, once the columns are fixed. Its bytes stay the same.
    pub fn spread(&mut self, threads: NonZeroUsize) {
        self.stream.spread(threads);
        #[cfg(feature = "parquet")]
        self.file.iter_mut().for_each(|file| file.crew.threads = threads);
    }

    /// Writes whole rows that its [encoder](Writer::encoder) has made.
    pub fn append(&mut self, mut rows: &[u8]) -> io::Result<()> {
        #[cfg(feature = "parquet")]
        if let Some(file) = &mut self.file {
            return file.write(&mut self.stream, rows);
        }
        let is_asked =
            self.encoder.carry.notes == Notes::Expected && self.encoder.writes_comments();
        let comments =
            Some(std::mem::take(&mut self.comments)).filter(|_| is_asked).unwrap_or_default();
        self.stream.write_all(inert(&comments).as_bytes())?;
        if let Some(header) = self.header.take() {
            self.stream.write_all(&header)?;
            let is_top = self.format() == Format::Grid && comments.is_empty();
            rows = rows.strip_prefix(b"\n").filter(|_| is_top).unwrap_or(rows);
        }
        self.stream.write_all(rows)
    }

    /// Takes any head and foot of an input, which it writes only if notes were asked for.
    pub fn comment(&mut self, head: &str, foot: &str) {
        self.comments += &commented(head);
        self.feet += &commented(foot);
    }

    /// Encodes `row`, and writes it.
    pub fn write(&mut self, row: &Row<'_>) -> io::Result<()> {
        let mut bytes = Vec::with_capacity(256);
        self.foresee(row).map_err(io::Error::other)?;
        self.encoder()?.write(&mut bytes, row).map_err(io::Error::other)?;
        self.append(&bytes)
    }

    /// Completes the output. With no rows, that is a header alone.
    pub fn finish(&mut self) -> io::Result<()> {
        self.encoder()?;
        self.comments += &self.feet;
        if self.header.is_some() {
            self.comments.clear();
        } else if !self.comments.is_empty() && !self.format().has_fields() {
            // So the foot cannot pass for the last puzzle's text.
            self.comments.insert(0, '\n');
        }
        self.append(&[])?;
        #[cfg(feature = "parquet")]
        if let Some(file) = &mut self.file {
            file.finish(&mut self.stream)?;
        }
        self.stream.finish()
    }
}
