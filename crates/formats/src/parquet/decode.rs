//! Decodes a file, a batch of rows at a time. `docs/files.md` states the same limits.

use std::cell::Cell;
use std::collections::HashSet;
use std::fs::File;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};
use std::{io, vec};

use parquet::basic::Type;
use parquet::column::page::{Page, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, DataType};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaDataReader, RowGroupMetaData};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::pages::DICTIONARY_BYTES;
use super::{Leaf, Node, RangeIndex, Rows, Scalar, Schema, Span};
use crate::NESTING;

/// One column of a row group may always unpack to this many bytes, or values. So may one row.
const COLUMN_BYTES: u64 = 256 << 20;

/// Past that, a column may unpack to this many times what it takes in the file.
const EXPANSION: u64 = 100;

/// Rows are decoded about this many bytes at a time.
const BATCH_BYTES: u64 = 1 << 20;
const BATCH_ROWS: u64 = 1 << 13;

/// What a value costs beside its text.
const VALUE_BYTES: u64 = 8;

pub(super) const CONTRADICTION: &str = "its parts contradict one another";

/// Decodes up to so many more rows of a leaf.
type ReadLeaf = Box<dyn FnMut(usize) -> Result<Leaf> + Send>;

pub(super) struct Decoder {
    file: Arc<File>,
    schema: Arc<Schema>,
    groups: vec::IntoIter<RowGroupMetaData>,
    /// Those of the current row group, and how many rows it has left.
    leaves: Vec<ReadLeaf>,
    rows_left: usize,
    batch_rows: usize,
}

impl Decoder {
    /// Reads the footer, without which nothing in the file can be found, and says how many rows it has.
    pub(super) fn open(file: File) -> io::Result<(Decoder, i64)> {
        let footer = decoding(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
        let (about, groups) = (footer.file_metadata(), footer.row_groups().to_vec());
        let mut paths = about.schema_descr().columns().iter().map(|leaf| leaf.path().parts());
        if let Some([name, ..]) = paths.find(|path| path.len() > NESTING) {
            let cause = format!("the column {name:.60?} is nested past the limit of {NESTING}");
            return Err(io::Error::other(cause));
        }
        let (file, mut schema) = (Arc::new(file), decoding(|| Ok(Schema::of(about)))?);
        find_categories(&file, &groups, &mut schema)?;
        let (schema, groups, leaves) = (Arc::new(schema), groups.into_iter(), Vec::new());
        Ok((
            Decoder { file, schema, groups, leaves, rows_left: 0, batch_rows: 1 },
            about.num_rows(),
        ))
    }

    /// The next rows, of which there are none only at the end. They start on `first_line`.
    pub(super) fn next(&mut self, first_line: u64) -> io::Result<Rows> {
        while self.rows_left == 0
            && let Some(group) = self.groups.next()
        {
            self.start(&group)?;
        }
        let count = self.rows_left.min(self.batch_rows);
        self.rows_left -= count;
        // Asking for one too many shows whether the group ends where the footer says.
        let asked = count + usize::from(self.rows_left == 0);
        let mut leaves: Vec<Leaf> =
            decoding(|| self.leaves.iter_mut().map(|read| read(asked)).collect())?;
        if leaves.iter().any(|leaf| leaf.starts.len() != count) {
            return Err(corrupt(CONTRADICTION));
        }
        if let Some(RangeIndex::Column { start, step }) = self.schema.index {
            let mut ids = Leaf::default();
            for row in (first_line - 1..).take(count) {
                ids.start_span();
                ids.levels.push([0, 1]);
                ids.bytes.extend(start.wrapping_add(step.wrapping_mul(row as i64)).to_le_bytes());
            }
            leaves.push(ids);
        }
        let (schema, mut leaves) = (Arc::clone(&self.schema), leaves.into_iter());
        let columns =
            schema.columns.iter().map(|node| leaves.by_ref().take(node.leaf_count()).collect());
        Ok(Rows { columns: columns.collect(), schema, count, first_line })
    }

    fn start(&mut self, group: &RowGroupMetaData) -> io::Result<()> {
        let (rows, file_bytes) = (group.num_rows().unsigned_abs(), self.file.metadata()?.len());
        let mut row_bytes = 0u64;
        self.leaves.clear();
        for chunk in group.columns().iter().filter(|chunk| rows > 0 || chunk.num_values() > 0) {
            let sizes = [chunk.num_values(), chunk.uncompressed_size(), chunk.compressed_size()];
            let [values, bytes, stored] = sizes.map(i64::unsigned_abs);
            let fits = bytes.max(values) <= COLUMN_BYTES.max(stored.min(file_bytes) * EXPANSION);
            // Every row may get its own copy of the dictionary's longest entry.
            let mut longest = 0;
            if fits && matches!(chunk.column_type(), Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY)
            {
                read_dictionary(&self.file, chunk, |entry| longest = entry.len().max(longest))?;
            }
            let decoded = bytes.max(values.saturating_mul(VALUE_BYTES + longest as u64));
            row_bytes = row_bytes.saturating_add(decoded / rows.max(1));
            if !fits || row_bytes > COLUMN_BYTES {
                return Err(io::Error::other(format!(
                    "the column {:.60} unpacks to more than the limit, which is {} MiB for a row, and \
                     that or {EXPANSION} times its stored size for a row group; write smaller ones",
                    chunk.column_path().to_string(),
                    COLUMN_BYTES >> 20
                )));
            }
            let pages = decoding(|| pages(&self.file, chunk))?;
            self.leaves.push(leaf_reader(chunk.column_descr_ptr(), pages));
        }
        self.rows_left = rows as usize;
        self.batch_rows = (BATCH_BYTES / row_bytes.max(1)).clamp(1, BATCH_ROWS) as usize;
        if (rows == 0) != self.leaves.is_empty() { Err(corrupt(CONTRADICTION)) } else { Ok(()) }
    }
}

fn pages(file: &Arc<File>, chunk: &ColumnChunkMetaData) -> Result<Box<dyn PageReader>> {
    Ok(Box::new(SerializedPageReader::new(Arc::clone(file), chunk, 0, None)?))
}

/// Shows `each` the entries of the chunk's dictionary, if it has one.
fn read_dictionary(
    file: &Arc<File>,
    chunk: &ColumnChunkMetaData,
    each: impl FnMut(&[u8]),
) -> io::Result<()> {
    let width = Scalar::declared(chunk.column_descr().self_type_ptr()).width;
    if let Some(Page::DictionaryPage { buf, num_values, .. }) =
        decoding(|| pages(file, chunk)?.get_next_page())?
    {
        let mut entries = Span { levels: &[], bytes: &buf };
        (0..num_values).map_while(|_| entries.value(width)).for_each(each);
    }
    Ok(())
}

/// Gives each leaf that has categories the list of them. Those in no order only matter where no row
/// has them, so a long list of those is not worth a copy in every row group.
fn find_categories(
    file: &Arc<File>,
    groups: &[RowGroupMetaData],
    schema: &mut Schema,
) -> io::Result<()> {
    for (index, leaf) in schema.columns.iter_mut().flat_map(Node::leaves_mut).enumerate() {
        let Some(is_ordered) = leaf.is_ordered() else { continue };
        let (mut known, mut bytes) = (HashSet::new(), 0);
        for group in groups.iter().take(if is_ordered { usize::MAX } else { 1 }) {
            read_dictionary(file, group.column(index), |entry| {
                if (is_ordered || bytes <= DICTIONARY_BYTES) && known.insert(entry.to_vec()) {
                    leaf.categories.push(entry.to_vec());
                    bytes += entry.len();
                }
            })?;
        }
    }
    Ok(())
}

fn leaf_reader(about: ColumnDescPtr, pages: Box<dyn PageReader>) -> ReadLeaf {
    match get_column_reader(about.clone(), pages) {
        ColumnReader::BoolColumnReader(reader) => typed_reader(about, reader),
        ColumnReader::Int32ColumnReader(reader) => typed_reader(about, reader),
        ColumnReader::Int64ColumnReader(reader) => typed_reader(about, reader),
        ColumnReader::Int96ColumnReader(reader) => typed_reader(about, reader),
        ColumnReader::FloatColumnReader(reader) => typed_reader(about, reader),
        ColumnReader::DoubleColumnReader(reader) => typed_reader(about, reader),
        ColumnReader::ByteArrayColumnReader(reader) => typed_reader(about, reader),
        ColumnReader::FixedLenByteArrayColumnReader(reader) => typed_reader(about, reader),
    }
}

fn typed_reader<T: DataType>(about: ColumnDescPtr, mut reader: ColumnReaderImpl<T>) -> ReadLeaf {
    let scalar = Scalar::declared(about.self_type_ptr());
    Box::new(move |rows| {
        let (mut lists, mut defined, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let (.., count) =
            reader.read_records(rows, Some(&mut defined), Some(&mut lists), &mut values)?;
        // A file has no levels that could only be zero.
        lists.resize(count, 0);
        defined.resize(count, 0);
        let (mut leaf, mut values) = (Leaf::default(), values.iter().map(AsBytes::as_bytes));
        leaf.levels.reserve(count);
        leaf.starts.reserve(rows);
        leaf.bytes.reserve(values.clone().map(|value| 4 + value.len()).sum());
        let is_sound = lists.iter().zip(defined).try_for_each(|(&list, defined)| {
            if list == 0 {
                leaf.start_span();
            }
            leaf.levels.push([list as u8, defined as u8]);
            if defined == about.max_def_level() {
                scalar.put_bytes(values.next()?, &mut leaf.bytes)?;
            }
            (list <= about.max_rep_level() && defined <= about.max_def_level()).then_some(())
        });
        is_sound.map(|()| leaf).ok_or_else(|| ParquetError::General(CONTRADICTION.to_owned()))
    })
}

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Calls the library, which answers some kinds of damage with a panic.
fn decoding<T>(decode: impl FnOnce() -> Result<T>) -> io::Result<T> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_DECODING.get() {
                report(panic)
            }
        }));
    });
    IS_DECODING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    let outcome = outcome.map_err(|_| corrupt(CONTRADICTION))?;
    outcome.map_err(|error| corrupt(error.to_string().rsplit("error: ").next().unwrap_or_default()))
}

pub(super) fn corrupt(cause: &str) -> io::Error {
    io::Error::other(format!("the Parquet data is truncated or corrupt ({cause})"))
}
