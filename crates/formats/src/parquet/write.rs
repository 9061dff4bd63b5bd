//! Gathers pieces into row groups. Where a group or a page ends depends on the rows alone, so the
//! file is the same on any number of threads.

use std::io::{self, Write};
use std::mem;
use std::sync::Arc;

use bytes::Bytes;
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;

use super::{Leaf, Node, Plan, Schema, Span, pages};
use crate::crew::Crew;

/// A row group is held in memory until it is complete and compressed.
const GROUP_BYTES: usize = 4 << 20;

/// A page ends with the row that takes it past this.
const PAGE_BYTES: usize = 1 << 18;

/// A file whose columns are fixed.
pub(crate) struct File {
    /// It writes into memory, from which the bytes go on to the stream.
    writer: SerializedFileWriter<Vec<u8>>,
    /// The tasks share it, until the last is done.
    schema: Arc<Schema>,
    group: Vec<Leaf>,
    group_bytes: usize,
    pub(crate) crew: Crew<Result<Encoded>>,
    /// For each leaf, at most how many different values it has had.
    distinct: Vec<usize>,
}

/// Each leaf of a row group, with its pages. Its memory serves a later group.
pub(crate) struct Encoded(Vec<(Leaf, pages::Column)>);

impl File {
    pub(crate) fn new(plan: &Plan) -> io::Result<File> {
        let (schema, root) = (Arc::new(plan.schema.clone()), plan.schema.declaration()?);
        let properties = WriterProperties::builder()
            .set_created_by(concat!("ninefold version ", env!("CARGO_PKG_VERSION")).to_owned());
        let writer = SerializedFileWriter::new(Vec::new(), root, Arc::new(properties.build()))?;
        let leaves = || schema.columns.iter().flat_map(Node::leaves);
        let group = leaves().map(|_| Leaf::default()).collect();
        let distinct = leaves().map(|leaf| leaf.categories.len()).collect();
        Ok(File { writer, schema, group, group_bytes: 0, crew: Crew::new(), distinct })
    }

    /// Adds whole rows, as [`Plan::encode`] made them.
    pub(crate) fn write(&mut self, stream: &mut dyn Write, mut block: &[u8]) -> io::Result<()> {
        let size = |(levels, bytes): (usize, usize)| 2 * levels + bytes;
        while let Some((index, piece)) = Span::take(&mut block) {
            let starts_row = piece.levels[0][0] == 0;
            if starts_row && index == 0 && self.group_bytes >= GROUP_BYTES {
                self.end_group(stream)?;
            }
            let leaf = &mut self.group[index];
            let end = size((leaf.levels.len(), leaf.bytes.len()));
            if starts_row && leaf.starts.last().is_none_or(|&page| end - size(page) >= PAGE_BYTES) {
                leaf.start_span();
            }
            piece.levels.iter().for_each(|&level| leaf.levels.push(level));
            leaf.bytes.extend_from_slice(piece.bytes);
            self.group_bytes += size((piece.levels.len(), piece.bytes.len()));
        }
        Ok(())
    }

    /// Writes the last rows and the footer.
    pub(crate) fn finish(&mut self, stream: &mut dyn Write) -> io::Result<()> {
        if self.group_bytes > 0 {
            self.end_group(stream)?;
        }
        while let Some(encoded) = self.crew.oldest() {
            self.append(stream, encoded?)?;
        }
        let leaves = Arc::make_mut(&mut self.schema).columns.iter_mut().flat_map(Node::leaves_mut);
        for (leaf, &distinct) in leaves.zip(&self.distinct) {
            leaf.hint.iter_mut().for_each(|hint| hint.make_room(distinct));
        }
        self.schema.pairs().for_each(|pair| self.writer.append_key_value_metadata(pair));
        self.writer.finish()?;
        self.pass_on(stream)
    }

    fn end_group(&mut self, stream: &mut dyn Write) -> Result<()> {
        let about = self.writer.schema_descr().columns().to_vec();
        let leaves = Vec::from_iter(self.group.iter_mut().map(mem::take));
        let schema = Arc::clone(&self.schema);
        self.group_bytes = 0;
        let oldest = self.crew.start(move || {
            let nodes = schema.columns.iter().flat_map(Node::leaves);
            let columns = leaves.into_iter().zip(about).zip(nodes).map(|((leaf, about), node)| {
                pages::encode(&leaf, about, &node.categories).map(|column| (leaf, column))
            });
            columns.collect::<Result<_>>().map(Encoded)
        })?;
        oldest.map_or(Ok(()), |encoded| self.append(stream, encoded?))
    }

    fn append(&mut self, stream: &mut dyn Write, Encoded(columns): Encoded) -> Result<()> {
        let mut group = self.writer.next_row_group()?;
        for (index, (leaf, (pages, summary, new_values))) in columns.into_iter().enumerate() {
            self.distinct[index] += new_values;
            group.append_column(&Bytes::from(pages), summary)?;
            self.group[index] = leaf.emptied();
        }
        group.close()?;
        Ok(self.pass_on(stream)?)
    }

    fn pass_on(&mut self, stream: &mut dyn Write) -> io::Result<()> {
        stream.write_all(self.writer.inner_mut().drain(..).as_slice())
    }
}

ninefold_core::impl_debug!(File, |_, f| f.debug_struct("File").finish_non_exhaustive());
