//! Makes records of a file's rows.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::sync::Arc;

use super::decode::{CONTRADICTION, Decoder, corrupt};
use super::leaf::Rows;
use super::nested::assemble;
use crate::json::object;
use crate::read::choice;
use crate::{
    Cause, Chunk, Columns, Fault, Notation, Options, Place, ReadError, Reader, Source, columns,
};

/// How many rows settle the size of the puzzles, and which columns hold them.
const SAMPLE_ROWS: usize = 256;

/// A longer value, such as a picture, has no say in that.
const SAMPLE_VALUE_BYTES: usize = 1 << 16;

/// Opens a Parquet file. The line of a record is the number of its row, from 1.
pub(crate) fn open(file: File, options: Options) -> io::Result<Box<dyn Source>> {
    let (file_bytes, (decoder, count)) = (file.metadata()?.len(), Decoder::open(file)?);
    let (row_bytes, settled, rows) = (file_bytes as f64 / count.max(1) as f64, None, None);
    Ok(Box::new(Records { decoder, options, settled, rows, line: 1, position: 0, row_bytes }))
}

struct Records {
    decoder: Decoder,
    options: Options,
    /// What the first rows have shown.
    settled: Option<(Arc<Columns>, Notation)>,
    rows: Option<Arc<Rows>>,
    /// The next row, and how much text those before it had.
    line: u64,
    position: u64,
    /// How much of the file a row stands for.
    row_bytes: f64,
}

impl Records {
    fn stopped(&self, cause: io::Error) -> io::Error {
        io::Error::other(format!("reading stopped at row {}: {cause}", self.line))
    }

    /// The values of the next rows as JSON, until there are `most` rows or about so many `bytes`.
    /// They are one text, with the bounds of each.
    fn values(&self, rows: &Rows, most: usize, bytes: usize) -> io::Result<(String, Vec<usize>)> {
        let (mut json, mut bounds, mut spans) = (String::new(), vec![0], Vec::new());
        json.reserve(bytes.min(Chunk::MAX_BYTES) * 9 / 8);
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

    /// Chooses the columns and the size as for JSON Lines with these rows.
    fn settle(&self, rows: &Rows) -> Result<(Arc<Columns>, Notation), ReadError> {
        let names = columns::distinct(rows.schema.columns.iter().map(|node| node.name.clone()));
        let mut options = self.options.decoded();
        let Options { puzzle_column, solution_column, reference_column, .. } = &mut options;
        for wanted in [puzzle_column, solution_column, reference_column].into_iter().flatten() {
            if Place::of(&names, wanted).is_none() {
                *wanted = names[choice::asked(&names, wanted)?].clone();
            }
        }
        let (json, bounds) = self.values(rows, SAMPLE_ROWS, usize::MAX)?;
        let brief = |value| if str::len(value) > SAMPLE_VALUE_BYTES { "null" } else { value };
        let line = |row| object(names.iter().cloned().zip(values(&json, row).map(brief))) + "\n";
        let lines: String =
            bounds.windows(names.len() + 1).step_by(names.len().max(1)).map(line).collect();
        let (mut reader, mut chunk) =
            (Reader::of_json_lines(lines.as_bytes(), options), Chunk::default());
        while reader.read(&mut chunk, 1)? {
            let batch = chunk.parse();
            let mut all = batch.records().filter_map(|record| record.columns());
            if let Some(columns) = all.find(|columns| columns.puzzle.is_some()) {
                let Columns { puzzle, solution, reference, is_sought, .. } =
                    Columns::clone(columns);
                let new = Columns::new(names, true, &batch.notation);
                let columns = Columns { puzzle, solution, reference, is_sought, ..new };
                return Ok((columns.into(), batch.notation));
            }
        }
        Ok((Columns::new(names, true, &Notation::default()).into(), Notation::default()))
    }
}

/// The values between the `bounds` of a row.
fn values<'a>(json: &'a str, bounds: &'a [usize]) -> impl Iterator<Item = &'a str> {
    bounds.windows(2).map(|ends| &json[ends[0]..ends[1]])
}

impl Source for Records {
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        let rows = match self.rows.take() {
            Some(rows) if self.line < rows.first_line + rows.count as u64 => rows,
            _ => Arc::new(self.decoder.next(self.line).map_err(|cause| self.stopped(cause))?),
        };
        let (usual, notation) = self.settled.take().map_or_else(|| self.settle(&rows), Ok)?;
        chunk.clear();
        chunk.labels.clone_from(&self.options.labels);
        let batch = &mut chunk.batch;
        (batch.notation, batch.typed) = (notation, Some(Arc::clone(&rows)));
        self.settled = Some((Arc::clone(&usual), notation));
        if rows.count == 0 {
            // A file with no rows still has its columns.
            batch.heading = Some(usual);
            let is_first = self.line == 1;
            self.line += u64::from(is_first);
            (chunk.position, chunk.stored_position) = (0, self.row_bytes as u64);
            return Ok(is_first);
        }
        let ((json, bounds), width) = (self.values(&rows, usize::MAX, bytes)?, rows.columns.len());
        for row in bounds.windows(width + 1).step_by(width) {
            let (line, mut columns) = (self.line, Cow::Borrowed(&usual));
            if let Some(grid) = columns.plain(|index| &json[row[index]..row[index + 1]], &notation)
            {
                batch.grid(line, grid);
            } else {
                let position;
                (columns, position) = usual.seek(|index| values(&json, row).nth(index), &notation);
                let position = position.unwrap_or(Err(Cause::Empty.at(0..0)));
                batch.record(line..=line, position.map_err(|it| Fault::of_record(it.cause, line)));
            }
            batch.set_fields(&columns, &json[row[0]..row[width]], values(&json, row));
            self.line += 1;
        }
        (self.rows, self.position) = (Some(rows), self.position + json.len() as u64);
        chunk.position = self.position;
        chunk.stored_position = (self.row_bytes * (self.line - 1) as f64) as u64;
        Ok(true)
    }
}
