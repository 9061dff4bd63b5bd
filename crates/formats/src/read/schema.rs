//! Rows whose fields a container has told apart already, as Parquet does.

use std::sync::Arc;

use super::{Chunk, Reader, choice, json};
use crate::batch::Batch;
use crate::cause::Advice;
use crate::columns::{self, Columns};
use crate::fault::{Fault, ReadError};
use crate::json::descend;
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::parse::sized;

/// What the first rows have settled: the size, and the columns of puzzles and of answers.
#[derive(Clone, Debug)]
pub struct Schema {
    columns: Arc<Columns>,
    notation: Notation,
}

impl Schema {
    /// Chooses as for JSON Lines with these keys. Fields are JSON values.
    ///
    /// # Errors
    ///
    /// No column has puzzles, or the choice is the user's.
    pub fn settle(
        names: Vec<String>,
        sample: &[Vec<String>],
        options: &Options,
    ) -> Result<Schema, ReadError> {
        let (names, mut options) = (columns::distinct(names), options.clone());
        for wanted in [
            &mut options.puzzle_column,
            &mut options.solution_column,
            &mut options.reference_column,
        ]
        .into_iter()
        .flatten()
        {
            if json::place(&names, wanted).is_none() {
                *wanted = names[choice::asked(&names, wanted)?].clone();
            }
        }
        // A lone object that holds a list of puzzles would be taken for a wrapper around them.
        let rows = sample.iter().chain(sample.last().filter(|_| sample.len() == 1));
        let lines: String = rows.map(|row| as_object(&names, row)).collect();
        let (mut reader, mut chunk) =
            (Reader::new(lines.as_bytes(), options.decoded()), Chunk::new());
        while reader.read(&mut chunk, 1)? {
            let batch = chunk.parse();
            let mut columns = batch.records().filter_map(|record| record.columns());
            if let Some(columns) = columns.find(|columns| columns.puzzle.is_some()) {
                if columns.names != names {
                    let text = "a row holds several puzzles, so give the path to one, as in `tasks.0.puzzle`";
                    return Err(ReadError::Column(text.to_owned(), Some(Advice::ChoosePuzzles)));
                }
                let columns = Arc::new(Columns { is_compact: false, ..Columns::clone(columns) });
                return Ok(Schema { columns, notation: batch.notation });
            }
        }
        let columns = Arc::new(Columns { names, json: true, ..Columns::default() });
        Ok(Schema { columns, notation: Notation::default() })
    }

    /// A record for each row, numbered from `first_line`.
    pub fn batch<'a, Row>(&self, first_line: u64, rows: impl IntoIterator<Item = Row>) -> Batch
    where
        Row: IntoIterator<Item = &'a str>,
    {
        let (mut batch, mut fields) = (Batch::default(), Vec::new());
        batch.notation = self.notation;
        for (row, line) in rows.into_iter().zip(first_line..) {
            fields.clear();
            fields.extend(row);
            let place = self.columns.puzzle.as_ref();
            let text = place.and_then(|place| descend(fields.get(place.index)?, &place.path));
            let text = text.unwrap_or_default();
            let boxes = self.columns.boxes.and_then(|index| fields.get(index).copied());
            let (position, own) = sized::read(text, boxes, true, &self.notation);
            batch.record(line..=line, position.map_err(|flaw| Fault::of_record(flaw.cause, line)));
            batch.set_notation(own.as_deref());
            batch.set_fields(&self.columns, "", std::iter::empty());
            batch.copy_fields(fields.iter().copied());
        }
        batch
    }
}

/// `row` as a line of JSON.
fn as_object(names: &[String], row: &[String]) -> String {
    let member = |(name, field): (&String, &String)| {
        format!("{}:{field}", serde_json::Value::from(name.as_str()))
    };
    format!("{{{}}}\n", names.iter().zip(row).map(member).collect::<Vec<_>>().join(","))
}
