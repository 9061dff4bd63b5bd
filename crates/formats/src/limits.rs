//! How much a reader takes before it refuses. `docs/formats.md` states the same figures.

/// The longest line, CSV row or record of a JSON array.
pub(crate) const RECORD_BYTES: usize = 1 << 20;

/// How far into a JSON wrapper its other keys are sought, before its records are read.
pub(crate) const WRAPPER_BYTES: usize = 16 << 20;

/// The same if it may be a table that is stored by columns, whose first row ends only with it.
pub(crate) const TABLE_BYTES: usize = 1 << 30;

/// The most comments and titles that are kept above one record.
pub(crate) const COMMENT_BYTES: usize = 1 << 20;

/// The longest record of JSON Lines, which may be a row of Parquet with a picture in it. No line's end
/// is sought any further.
pub(crate) const LINE_BYTES: usize = 64 << 20;

/// The most columns in a CSV row, or keys in a JSON record.
pub(crate) const COLUMNS: usize = 4096;

/// The deepest nesting in a JSON record.
pub(crate) const NESTING: usize = 64;

/// How many lines make the start of a source, which fixes its size and its column of answers.
/// It is also no longer than a record.
pub(crate) const START_LINES: usize = 4096;
