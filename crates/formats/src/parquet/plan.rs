//! Settles the types of an output's columns, and then turns cells into pieces on any thread.

use std::borrow::Cow;
use std::sync::Arc;

use super::guess::Guess;
use super::leaf::{Rows, Span, put_piece};
use super::nested::{Shredder, match_leaves};
use super::notes::{self, RangeIndex};
use super::{Meaning, Node, Schema};
use crate::write::Cell;
use crate::{Kind, Loss, Options, Record, Value, resembles_puzzle};

/// The columns of an output.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    seen: Vec<Seen>,
    /// Those of the Parquet inputs, until it is closed.
    inputs: Vec<Arc<Schema>>,
    pub(super) schema: Schema,
    /// For each column, how many leaves come before its own.
    first_leaves: Vec<usize>,
}

/// What the inputs have in one column.
#[derive(Clone, Debug, Default)]
struct Seen {
    /// A type for the values from Parquet, and the schema that last had a say in it.
    declared: Option<(Node, Arc<Schema>)>,
    /// The same for all other values, and how many keys they have had.
    guess: Guess,
    keys: usize,
    /// How many records have come since it turned up, and whether any had no stored value here.
    cells: u64,
    has_gaps: bool,
}

impl Plan {
    /// Makes room for a cell that is to come.
    pub(crate) fn foresee(
        &mut self,
        column: usize,
        name: &str,
        cell: &Cell,
        record: Option<Record>,
    ) -> Result<(), Loss> {
        if let Some((rows, index, _)) = stored(cell, record) {
            self.declare(column, name, rows, index)?;
        } else {
            let seen = self.seen(column);
            let json = if text(cell).is_some() { "\"\"".into() } else { json(cell) };
            seen.guess.add(&json, 0, &mut seen.keys);
            seen.has_gaps = true;
        }
        self.seen[column].cells += 1;
        Ok(())
    }

    fn seen(&mut self, column: usize) -> &mut Seen {
        self.seen.resize_with(self.seen.len().max(column + 1), Seen::default);
        &mut self.seen[column]
    }

    /// Makes room in `column` for the column `index` of `rows`, if they have it.
    pub(crate) fn declare(
        &mut self,
        column: usize,
        name: &str,
        rows: &Rows,
        index: usize,
    ) -> Result<(), Loss> {
        let (seen, schema) = (self.seen(column), &rows.schema);
        let Some(own) = schema.columns.get(index) else { return Ok(()) };
        match &mut seen.declared {
            Some((_, last)) if Arc::ptr_eq(last, schema) => {}
            Some((node, last)) => {
                node.widen(own).ok_or_else(|| differs(name))?;
                *last = Arc::clone(schema);
            }
            None => seen.declared = Some((own.clone(), Arc::clone(schema))),
        }
        if self.inputs.last().is_none_or(|last| !Arc::ptr_eq(last, schema)) {
            self.inputs.push(Arc::clone(schema));
        }
        Ok(())
    }

    /// Fixes the `columns`, of which those with a kind are results.
    pub(crate) fn close(&mut self, columns: &[(String, Option<Kind>)]) -> Result<(), Loss> {
        let records = self.seen.iter().map(|seen| seen.cells).max().unwrap_or(0);
        let (mut seen, mut leaves) = (std::mem::take(&mut self.seen).into_iter(), 0);
        for (name, kind) in columns {
            let Seen { declared, guess, cells, has_gaps, .. } = seen.next().unwrap_or_default();
            let node = match (kind, declared) {
                (Some(Kind::Integer), _) => Node::leaf(name, Meaning::INT64),
                (Some(Kind::Number), _) => Node::leaf(name, Meaning::Float),
                (Some(Kind::Bool), _) => Node::leaf(name, Meaning::Bool),
                (Some(_), _) => Node::leaf(name, Meaning::Text),
                // What has had only nulls is likeliest to have text later.
                (None, None) => guess.node(name, Meaning::Text),
                (None, Some((mut node, _))) => {
                    if has_gaps || cells < records {
                        node.widen(&guess.node(name, Meaning::Null))
                            .ok_or_else(|| differs(name))?;
                    }
                    node.name.clone_from(name);
                    // Unused categories would bring along the puzzles that were left out.
                    for leaf in node.leaves_mut() {
                        let is_grid = |text: &Vec<u8>| {
                            str::from_utf8(text)
                                .is_ok_and(|text| resembles_puzzle(text, &Options::default()))
                        };
                        if leaf.is_ordered() != Some(true)
                            && leaf.categories.first().is_some_and(is_grid)
                        {
                            leaf.categories.clear();
                        }
                    }
                    node
                }
            };
            self.first_leaves.push(leaves);
            leaves += node.leaf_count();
            self.schema.columns.push(node);
        }
        self.schema.metadata =
            notes::merge(&std::mem::take(&mut self.inputs), &self.schema.columns)?;
        Ok(())
    }

    /// Appends the text that `spell` writes to `block`, if `column` is one of plain text.
    #[inline(always)]
    pub(crate) fn put_text(
        &self,
        block: &mut Vec<u8>,
        column: usize,
        spell: impl FnOnce(&mut Vec<u8>),
    ) -> Option<()> {
        self.put(block, column, (Meaning::Text, None), |out| {
            let start = out.len();
            out.extend([0; 4]);
            spell(out);
            let length = i32::try_from(out.len() - start - 4).ok()?;
            out[start..start + 4].copy_from_slice(&length.to_le_bytes());
            Some(())
        })
    }

    /// Appends the bytes that `fill` writes, if `column` is a leaf of this meaning and width.
    #[inline(always)]
    fn put(
        &self,
        block: &mut Vec<u8>,
        column: usize,
        kind: (Meaning, Option<usize>),
        fill: impl FnOnce(&mut Vec<u8>) -> Option<()>,
    ) -> Option<()> {
        let node = &self.schema.columns[column];
        node.scalar().filter(|scalar| (scalar.meaning, scalar.width) == kind)?;
        put_piece(self.first_leaves[column], &[[0, node.is_nullable.into()]], block, fill)
    }

    /// Appends a cell to `block`. A row is a cell of each column in turn.
    #[inline]
    pub(crate) fn encode(
        &self,
        block: &mut Vec<u8>,
        column: usize,
        cell: &Cell,
        record: Option<Record>,
    ) -> Result<(), Loss> {
        let done = match (cell, text(cell)) {
            (_, Some(text)) => self.put_text(block, column, |out| out.extend(text.as_bytes())),
            (&Cell::Value(Value::Integer(number)), _) => {
                self.put(block, column, (Meaning::INT64, Some(8)), |out| {
                    i64::try_from(number).ok().map(|number| out.extend(number.to_le_bytes()))
                })
            }
            _ => None,
        };
        done.map_or_else(|| self.copy_or_shred(block, column, cell, record), Ok)
    }

    fn copy_or_shred(
        &self,
        block: &mut Vec<u8>,
        column: usize,
        cell: &Cell,
        record: Option<Record>,
    ) -> Result<(), Loss> {
        let (node, first_leaf) = (&self.schema.columns[column], self.first_leaves[column]);
        // The first shard of a data frame has its index too, though it needed no column.
        let row_number = record.filter(|record| {
            let index = || record.batch.typed.as_ref()?.schema.index;
            node.name == notes::UNNAMED_INDEX && index() == Some(RangeIndex::RowNumbers)
        });
        let cell =
            &row_number.map_or(*cell, |record| Cell::Value(Value::Integer(record.line() - 1)));
        let mut shredder = Shredder { block, stored: Vec::new(), first_leaf };
        if let Some((rows, index, row)) = stored(cell, record) {
            let (old, spans) = (
                &rows.schema.columns[index],
                rows.columns[index].iter().map(|leaf| leaf.span(row)),
            );
            if matches!(cell, Cell::Field { is_new: false, .. }) && old.is_like(node) {
                (first_leaf..).zip(spans).for_each(|(leaf, span)| span.put(leaf, shredder.block));
                return Ok(());
            }
            match_leaves(node, Some((old, &spans.collect::<Vec<Span>>())), &mut shredder.stored);
        }
        let fits = shredder.shred(node, &json(cell), first_leaf, 0, [0, 0]);
        fits.ok_or_else(|| Loss::Value(node.name.clone()))
    }
}

/// Where a Parquet input has the value of `cell`: in which rows, column and row.
fn stored<'a>(cell: &Cell, record: Option<Record<'a>>) -> Option<(&'a Rows, usize, usize)> {
    let (&Cell::Field { index, .. }, record) = (cell, record?) else { return None };
    let rows = record.batch.typed.as_deref().filter(|rows| index < rows.columns.len())?;
    Some((rows, index, (record.line() - rows.first_line) as usize))
}

/// The cell's text, if it is plain text.
fn text<'a>(cell: &Cell<'a>) -> Option<&'a str> {
    match *cell {
        Cell::Field { text, is_json: false, .. } | Cell::Value(Value::Text(text)) => Some(text),
        _ => None,
    }
}

fn json<'a>(cell: &Cell<'a>) -> Cow<'a, str> {
    let value: serde_json::Value = match *cell {
        Cell::Field { text, is_json: true, .. } => return text.into(),
        Cell::Value(Value::Missing) => return "null".into(),
        Cell::Value(Value::Integer(number)) => number.into(),
        Cell::Value(Value::Number(number)) => number.into(),
        Cell::Value(Value::Bool(truth)) => truth.into(),
        _ => text(cell).into(),
    };
    value.to_string().into()
}

pub(super) fn differs(name: &str) -> Loss {
    Loss::Other(format!(
        "the inputs differ in the type, the class labels or the ordered categories of the column \
         {name:.60?}, so one Parquet file cannot hold it; write JSON Lines, or each input by itself"
    ))
}
