//! Reads and writes Sudoku files in the layouts that people have.
//!
//! A [`Reader`] works out the layout from the content: a puzzle a line, drawn grids, CSV or JSON.
//! It cuts the input into [`Chunk`]s, which other threads can parse into [`Batch`]es of
//! [`Record`]s. A record that cannot be read is a [`Fault`], and costs no other record.
//!
//! A [`Writer`] turns a record and named results back into bytes.
//!
//! ```
//! use ninefold_formats::{Chunk, Encoder, Field, Format, Kind, Options, Reader, Row, Writer};
//!
//! let file = format!("id;Puzzle\n7;123{}\n", "0".repeat(78));
//! let (mut reader, mut chunk) = (Reader::new(file.as_bytes(), Options::default()), Chunk::default());
//! let encoder = Encoder::new(Format::Jsonl, &[Field::new("clues", Kind::Integer)]);
//! let mut writer = Writer::new(Vec::new(), encoder);
//! while reader.read(&mut chunk, 1 << 16)? {
//!     for record in chunk.parse().records() {
//!         let clues = record.puzzle().map_err(Clone::clone)?.clue_count();
//!         writer.write(&Row { values: &[clues.into()], ..Row::of(record) })?;
//!     }
//! }
//! writer.finish()?;
//! let expected = format!(r#"{{"id":"7","Puzzle":"123{}","clues":3}}"#, "0".repeat(78));
//! assert_eq!(String::from_utf8(writer.stream)?.trim_end(), expected);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod cause;
mod columns;
#[cfg(feature = "containers")]
pub mod container;
#[cfg(any(feature = "containers", feature = "parquet"))]
mod crew;
mod fault;
mod field;
mod json;
mod limits;
mod options;
#[cfg(feature = "parquet")]
mod parquet;
mod parse;
mod read;
mod strings;
mod variant;
mod write;

pub use batch::{Batch, Record, Ties};
pub use cause::Advice;
pub use columns::Labels;
pub use fault::{Fault, ReadError};
pub use field::{Field, Kind};
pub use options::{Encoding, Options, Solve};
pub use parse::notation::Notation;
pub use parse::position::Marks;
pub use read::{Chunk, Reader, Source};
pub use strings::{Parsed, read_puzzle, resembles_puzzle};
pub use write::{
    Carry, Change, Encoder, Format, Loss, Notes, Places, Row, Spelling, Stream, Value, Writer,
    guarded, inert,
};

// What the readers and writers are written in. Like the public names, these are all imported from here.
use cause::Cause;
use columns::{Columns, Place};
use fault::{Flaw, offset};
use limits::{
    COLUMNS, COMMENT_BYTES, LINE_BYTES, NESTING, RECORD_BYTES, START_LINES, WRAPPER_BYTES,
};
use parse::position::Position;
