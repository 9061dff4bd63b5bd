//! Makes records of a file's rows.

use std::fs::File;
use std::io;
use std::sync::Arc;

use super::decode::{CONTRADICTION, Decoder, corrupt};
use super::leaf::Rows;
use super::nested::assemble;
use crate::columns::{self, Columns};
use crate::read::Schema;
use crate::source::Source;
use crate::{Batch, Chunk, Options, ReadError};

/// How many rows settle the size of the puzzles, and which columns hold them.
const SAMPLE_ROWS: usize = 256;

/// A longer value, such as a picture, has no say in that.
const SAMPLE_VALUE_BYTES: usize = 1 << 16;

/// Opens a Parquet file. The line of a record is the number of its row, from 1.
pub(crate) fn open(file: File, options: Options) -> io::Result<Box<dyn Source>> {
    let (file_bytes, decoder) = (file.metadata()?.len(), Decoder::open(file)?);
    Ok(Box::new(Records {
        decoder,
        options,
        settled: None,
        rows: None,
        line: 1,
        position: 0,
        file_bytes,
    }))
}

struct Records {
    decoder: Decoder,
    options: Options,
    settled: Option<Schema>,
    rows: Option<Arc<Rows>>,
    /// The next row, and how much text those before it had.
    line: u64,
    position: u64,
    file_bytes: u64,
}

impl Records {
    fn stopped(&self, cause: io::Error) -> io::Error {
        io::Error::other(format!("reading stopped at row {}: {cause}", self.line))
    }

    /// The values of the next rows as JSON, until there are `most` rows or about so many `bytes`.
    /// They are one text, with the bounds of each.
    fn values(&self, rows: &Rows, most: usize, bytes: usize) -> io::Result<(String, Vec<usize>)> {
        let (mut json, mut bounds, mut spans) = (String::new(), vec![0], Vec::new());
        for row in ((self.line - rows.first_line) as usize..rows.count).take(most) {
            for (node, leaves) in rows.schema.columns.iter().zip(&rows.columns) {
                spans.clear();
                spans.extend(leaves.iter().map(|leaf| leaf.span(row)));
                let is_whole = assemble(node, [0, 0], &mut spans, &mut json).is_some()
                    && spans.iter().all(|span| span.levels.is_empty());
                if !is_whole {
                    let cause = format!("in the column {:.60?}, {CONTRADICTION}", node.name);
                    return Err(self.stopped(corrupt(&cause)));
                }
                bounds.push(json.len());
            }
            if json.len() >= bytes {
                break;
            }
        }
        Ok((json, bounds))
    }

    fn settle(&self, rows: &Rows) -> Result<Schema, ReadError> {
        let names: Vec<String> = rows.schema.columns.iter().map(|node| node.name.clone()).collect();
        let (json, bounds) = self.values(rows, SAMPLE_ROWS, usize::MAX)?;
        let brief =
            |value: &str| if value.len() > SAMPLE_VALUE_BYTES { "null" } else { value }.into();
        let sample: Vec<_> =
            cut(&json, &bounds, names.len()).map(|row| row.map(brief).collect()).collect();
        Schema::settle(names, &sample, &self.options)
    }
}

/// The values between the `bounds`, in rows of `width`.
fn cut<'a>(
    json: &'a str,
    bounds: &'a [usize],
    width: usize,
) -> impl Iterator<Item = impl Iterator<Item = &'a str>> {
    bounds
        .windows(width + 1)
        .step_by(width)
        .map(|row| row.windows(2).map(|ends| &json[ends[0]..ends[1]]))
}

impl Source for Records {
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        let rows = match self.rows.take() {
            Some(rows) if self.line < rows.first_line + rows.count as u64 => rows,
            _ => Arc::new(self.decoder.next().map_err(|cause| self.stopped(cause))?),
        };
        if rows.count == 0 {
            // A file with no rows still has its columns.
            let mut batch = Batch::default();
            let names = columns::distinct(rows.schema.columns.iter().map(|node| node.name.clone()));
            batch.heading = Some(Arc::new(Columns { names, json: true, ..Columns::default() }));
            batch.typed = Some(rows);
            *chunk = batch.into();
            let is_first = self.line == 1;
            self.line += u64::from(is_first);
            return Ok(is_first);
        }
        let settled = self.settled.take().map_or_else(|| self.settle(&rows), Ok)?;
        let (json, bounds) = self.values(&rows, usize::MAX, bytes)?;
        let mut batch = settled.batch(self.line, cut(&json, &bounds, rows.columns.len()));
        batch.typed = Some(Arc::clone(&rows));
        self.line += batch.records().len() as u64;
        self.position += json.len() as u64;
        *chunk = batch.into();
        (self.rows, self.settled) = (Some(rows), Some(settled));
        Ok(true)
    }

    fn position(&self) -> u64 {
        self.position
    }

    fn stored_position(&self) -> u64 {
        let rows = self.decoder.footer.file_metadata().num_rows().max(1);
        (self.file_bytes as f64 * (self.line - 1) as f64 / rows as f64) as u64
    }
}
