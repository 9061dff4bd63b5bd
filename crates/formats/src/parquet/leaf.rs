//! Values as Parquet stores them: each leaf of a column by itself, with levels that say where in
//! the lists and structs each value stands. The idea is from the Dremel paper (Melnik et al., 2010).

use std::sync::Arc;

use super::schema::Schema;

/// Which list a value continues, where 0 starts a row, and how many of the lists and nullable
/// nodes above it are there. A value has bytes only if all are.
pub(super) type Level = [u8; 2];

/// Some rows of a file.
#[derive(Debug)]
pub(crate) struct Rows {
    pub(super) schema: Arc<Schema>,
    /// For each column, its leaves. Each has a span for each row.
    pub(super) columns: Vec<Vec<Leaf>>,
    pub(super) count: usize,
    /// The number of the first in its file, from 1.
    pub(super) first_line: u64,
}

/// The values of one leaf, cut into spans of whole rows.
#[derive(Debug, Default)]
pub(super) struct Leaf {
    pub(super) levels: Vec<Level>,
    /// In the format's plain encoding, but for a whole byte to each Boolean.
    pub(super) bytes: Vec<u8>,
    /// Where each span starts, in the levels and in the bytes.
    pub(super) starts: Vec<(usize, usize)>,
}

/// Some of a leaf's values, to be taken from the front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span<'a> {
    pub(super) levels: &'a [Level],
    pub(super) bytes: &'a [u8],
}

impl Leaf {
    pub(super) fn start_span(&mut self) {
        self.starts.push((self.levels.len(), self.bytes.len()));
    }

    /// A leaf with no values, in the same memory.
    pub(super) fn emptied(mut self) -> Leaf {
        self.levels.clear();
        self.bytes.clear();
        Leaf { starts: Vec::new(), ..self }
    }

    #[inline(always)]
    pub(super) fn span(&self, index: usize) -> Span<'_> {
        let end = (self.levels.len(), self.bytes.len());
        let (from, to) = (self.starts[index], self.starts.get(index + 1).copied().unwrap_or(end));
        Span { levels: &self.levels[from.0..to.0], bytes: &self.bytes[from.1..to.1] }
    }
}

impl<'a> Span<'a> {
    /// Takes the next value that has bytes. They are `width` many, or else say how many.
    pub(super) fn value(&mut self, width: Option<usize>) -> Option<&'a [u8]> {
        let length =
            || Some(u32::from_le_bytes(*self.bytes.split_off(..4)?.first_chunk()?) as usize);
        let width = width.or_else(length)?;
        self.bytes.split_off(..width)
    }

    /// Appends it as a *piece* for the output's leaf of this number. A block is such pieces.
    pub(super) fn put(self, leaf: usize, block: &mut Vec<u8>) {
        put_piece(leaf, self.levels, block, |block| {
            block.extend_from_slice(self.bytes);
            Some(())
        });
    }

    /// Takes the first piece of a block.
    pub(super) fn take(block: &mut &'a [u8]) -> Option<(usize, Span<'a>)> {
        let (header, rest) = block.split_first_chunk::<12>()?;
        let [leaf, levels, bytes] =
            [0, 1, 2].map(|at| u32::from_le_bytes(header.as_chunks().0[at]) as usize);
        let (levels, rest) = rest.split_at_checked(2 * levels)?;
        let (bytes, rest) = rest.split_at_checked(bytes)?;
        *block = rest;
        Some((leaf, Span { levels: levels.as_chunks().0, bytes }))
    }
}

/// Appends a piece with these `levels`, and with the bytes that `fill` appends, if it can.
#[inline(always)]
pub(super) fn put_piece(
    leaf: usize,
    levels: &[Level],
    block: &mut Vec<u8>,
    fill: impl FnOnce(&mut Vec<u8>) -> Option<()>,
) -> Option<()> {
    let length = block.len() + 8..block.len() + 12;
    block.extend_from_slice(
        [leaf, levels.len(), 0].map(|number| (number as u32).to_le_bytes()).as_flattened(),
    );
    block.extend_from_slice(levels.as_flattened());
    let start = block.len();
    fill(block)?;
    let bytes = (block.len() - start) as u32;
    block[length].copy_from_slice(&bytes.to_le_bytes());
    Some(())
}
