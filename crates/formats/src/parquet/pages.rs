//! One leaf of a row group, as compressed pages. It depends on nothing else, so any thread may do it.
//!
//! The numbers in the headers are those of the format's `parquet.thrift`.

use hashbrown::HashMap;
use parquet::basic::{Compression, Encoding, Type};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::ColumnDescPtr;
use zstd::bulk::Compressor;
use zstd::zstd_safe::{CParameter, ParamSwitch};

use super::{Leaf, Scalar, Span};

/// Values are numbered, unless the different ones take more than this.
pub(super) const DICTIONARY_BYTES: usize = 1 << 16;

const DATA_PAGE: usize = 0;
const DICTIONARY_PAGE: usize = 2;
const PLAIN: usize = 0;
const RLE: usize = 3;
const RLE_DICTIONARY: usize = 8;

struct Pages {
    compressor: Compressor<'static>,
    bytes: Vec<u8>,
    unpacked_bytes: usize,
}

/// The different values of a leaf, and for each span the numbers of its own.
#[derive(Default)]
struct Dictionary<'a> {
    numbers: HashMap<&'a [u8], u32>,
    entries: Vec<u8>,
    spans: Vec<Vec<u32>>,
}

/// Pages, what the footer must say of them, and at most how many of their values are no category.
pub(super) type Column = (Vec<u8>, ColumnCloseResult, usize);

/// A page for each span of `leaf`. Its values are numbered from the `categories`, which all differ.
pub(super) fn encode(leaf: &Leaf, about: ColumnDescPtr, categories: &[Vec<u8>]) -> Result<Column> {
    let is_bool = about.physical_type() == Type::BOOLEAN;
    let scalar = Scalar::declared(about.self_type_ptr());
    let dictionary = if is_bool { None } else { Dictionary::of(leaf, &scalar, categories) };
    let most = categories.len() + leaf.levels.len();
    let distinct = dictionary.as_ref().map_or(most, |dictionary| dictionary.numbers.len());
    let mut pages = Pages::new(leaf)?;
    if let Some(Dictionary { numbers, entries, .. }) = &dictionary {
        pages.add(DICTIONARY_PAGE, &[numbers.len(), PLAIN], entries)?;
    }
    let (data_start, mut body) = (pages.bytes.len(), Vec::new());
    for index in 0..leaf.starts.len() {
        let Span { levels, bytes } = leaf.span(index);
        body.clear();
        for (half, most) in [about.max_rep_level(), about.max_def_level()].into_iter().enumerate() {
            if most > 0 {
                let levels: Vec<u32> = levels.iter().map(|level| level[half].into()).collect();
                let run = run(&levels, bits_for(most as usize));
                body.extend((run.len() as u32).to_le_bytes().into_iter().chain(run));
            }
        }
        match &dictionary {
            Some(Dictionary { numbers, spans, .. }) => {
                let bits = bits_for(numbers.len() - 1);
                body.extend([bits as u8].into_iter().chain(run(&spans[index], bits)));
            }
            None if is_bool => pack(bytes.iter().map(|&truth| truth.into()), 1, &mut body),
            None => body.extend_from_slice(bytes),
        }
        let encoding = if dictionary.is_some() { RLE_DICTIONARY } else { PLAIN };
        pages.add(DATA_PAGE, &[levels.len(), encoding, RLE, RLE], &body)?;
    }
    let encodings = [Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY];
    let metadata = ColumnChunkMetaData::builder(about)
        .set_compression(Compression::ZSTD(Default::default()))
        .set_encodings(encodings[..2 + usize::from(dictionary.is_some())].to_vec())
        .set_num_values(leaf.levels.len() as i64)
        .set_total_compressed_size(pages.bytes.len() as i64)
        .set_total_uncompressed_size(pages.unpacked_bytes as i64)
        .set_dictionary_page_offset(dictionary.map(|_| 0))
        .set_data_page_offset(data_start as i64);
    let summary = ColumnCloseResult {
        bytes_written: pages.bytes.len() as u64,
        rows_written: leaf.levels.iter().filter(|level| level[0] == 0).count() as u64,
        metadata: metadata.build()?,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((pages.bytes, summary, distinct - categories.len()))
}

impl<'a> Dictionary<'a> {
    fn of(leaf: &'a Leaf, scalar: &Scalar, categories: &'a [Vec<u8>]) -> Option<Dictionary<'a>> {
        let mut all = Dictionary::default();
        categories.iter().for_each(|category| _ = all.number(category, scalar));
        let most = all.entries.len() + DICTIONARY_BYTES;
        for index in 0..leaf.starts.len() {
            let (mut span, mut numbers) = (leaf.span(index), Vec::new());
            while !span.bytes.is_empty() {
                let before = span.bytes;
                numbers.push(all.number(span.value(scalar.width)?, scalar));
                // Results come in long runs, which are quicker compared than looked up.
                let stored = &before[..before.len() - span.bytes.len()];
                while let Some(rest) = span.bytes.strip_prefix(stored) {
                    numbers.push(numbers[numbers.len() - 1]);
                    span.bytes = rest;
                }
                (all.entries.len() <= most).then_some(())?;
            }
            all.spans.push(numbers);
        }
        Some(all).filter(|all| !all.entries.is_empty())
    }

    fn number(&mut self, value: &'a [u8], scalar: &Scalar) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(value).or_insert_with(|| {
            scalar.put_bytes(value, &mut self.entries);
            next
        })
    }
}

impl Pages {
    /// Grids have few symbols and hardly any long repeats, so it is the coding of single bytes that
    /// shrinks them. Repeats are sought only about as far back as the last sixteen values, and at
    /// every sixth byte. Such steps would turn that coding off, unless it is asked for.
    fn new(leaf: &Leaf) -> Result<Pages> {
        let reach = (16 * leaf.bytes.len() / leaf.levels.len().max(1)).clamp(1 << 8, 1 << 15);
        let mut compressor = Compressor::new(1)?;
        compressor.set_parameter(CParameter::MinMatch(7))?;
        compressor.set_parameter(CParameter::TargetLength(5))?;
        compressor.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
        compressor.set_parameter(CParameter::HashLog(reach.ilog2()))?;
        Ok(Pages { compressor, bytes: Vec::with_capacity(leaf.bytes.len()), unpacked_bytes: 0 })
    }

    /// The header is in Thrift's compact form: a byte gives each field's type, and the step from
    /// the last field's number. The fifth or the seventh is a struct of the `details`.
    fn add(&mut self, kind: usize, details: &[usize], body: &[u8]) -> Result<()> {
        let packed = &self.compressor.compress(body)?;
        let (out, checksum) = (&mut self.bytes, crc32fast::hash(packed) as usize);
        let put = |numbers: &[usize], out: &mut Vec<u8>| {
            for number in numbers.iter().map(|&number| number as i32) {
                out.push(0x15);
                put_varint((number << 1 ^ number >> 31) as u32 as usize, out);
            }
        };
        let start = out.len();
        put(&[kind, body.len(), packed.len(), checksum], out);
        out.push(if kind == DATA_PAGE { 0x1c } else { 0x3c });
        put(details, out);
        out.extend([0, 0]);
        self.unpacked_bytes += out.len() - start + body.len();
        out.extend_from_slice(packed);
        Ok(())
    }
}

fn bits_for(most: usize) -> usize {
    most.max(1).ilog2() as usize + 1
}

/// One run of the format's hybrid encoding: one number many times, or else all of them packed in
/// groups of eight. Compression finds the shorter repeats.
fn run(numbers: &[u32], bits: usize) -> Vec<u8> {
    let mut out = Vec::new();
    if let Some(first) = numbers.first().filter(|&first| numbers.iter().all(|other| other == first))
    {
        put_varint(numbers.len() << 1, &mut out);
        out.extend_from_slice(&first.to_le_bytes()[..bits.div_ceil(8)]);
    } else if !numbers.is_empty() {
        let groups = numbers.len().div_ceil(8);
        put_varint(groups << 1 | 1, &mut out);
        let end = out.len() + groups * bits;
        pack(numbers.iter().copied(), bits, &mut out);
        out.resize(end, 0);
    }
    out
}

fn pack(numbers: impl Iterator<Item = u32>, bits: usize, out: &mut Vec<u8>) {
    let (mut waiting, mut count) = (0u64, 0);
    for number in numbers {
        (waiting, count) = (waiting | u64::from(number) << count, count + bits);
        while count >= 8 {
            out.push(waiting as u8);
            (waiting, count) = (waiting >> 8, count - 8);
        }
    }
    out.extend((count > 0).then_some(waiting as u8));
}

fn put_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
