//! The Arrow schema that pyarrow and Polars leave in a footer. Only it has time zones, durations,
//! categories and lists of a fixed length, and they ignore one that lacks any of the columns.
//!
//! The numbers of slots and of types are those of Arrow's `Schema.fbs` and `Message.fbs`.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::flatbuffer::Flat::{self, Absent, List, Number, Text};
use super::flatbuffer::Table;
use super::scalar::Meaning;
use super::schema::Metadata;
use super::tree::{Node, Shape};

/// Its key among the metadata.
pub(super) const KEY: &str = "ARROW:schema";

const NULL: usize = 1;
const INTEGER: usize = 2;
const FLOAT: usize = 3;
const BINARY: usize = 4;
const UTF8: usize = 5;
const BOOL: usize = 6;
const DECIMAL: usize = 7;
const DATE: usize = 8;
const TIME: usize = 9;
const TIMESTAMP: usize = 10;
const INTERVAL: usize = 11;
const LIST: usize = 12;
const STRUCT: usize = 13;
const FIXED_BINARY: usize = 15;
const FIXED_LIST: usize = 16;
const MAP: usize = 17;
const DURATION: usize = 18;

/// What that schema says of one node.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hint {
    kind: usize,
    parameters: Vec<Flat>,
    /// If its values are categories, whether they are in order.
    pub(super) is_ordered: Option<bool>,
    /// The type of a category's number.
    index: Flat,
    metadata: Metadata,
}

impl Hint {
    /// Widens the numbers of its categories, if they could not tell so many apart.
    pub(super) fn make_room(&mut self, categories: usize) {
        if let Flat::Table(index) = &mut self.index
            && let [Number(bits @ (8 | 16)), _] = &mut index[..]
            && categories >= 1 << (*bits - 1)
        {
            *bits = 32;
        }
    }
}

/// Gives `columns` their hints, and returns the schema's own metadata.
pub(super) fn read(encoded: &str, columns: &mut [Node]) -> Option<Metadata> {
    let bytes = BASE64_STANDARD.decode(encoded).ok()?;
    // The message's length comes first, and since 2019 a mark before that.
    let message = Table::root(bytes.strip_prefix(&[0xff; 4]).unwrap_or(&bytes).get(4..)?)?;
    let schema = message.table(2)?;
    read_fields(schema.tables(1), columns);
    Some(read_metadata(schema, 2))
}

fn read_fields(fields: Vec<Table>, nodes: &mut [Node]) {
    if fields.len() != nodes.len() {
        return;
    }
    for (field, node) in fields.into_iter().zip(nodes) {
        let Some((kind, about)) = field.number(2, 1).zip(field.table(3)) else { continue };
        let dictionary = field.table(4);
        let index = dictionary.and_then(|dictionary| dictionary.table(1));
        if let Shape::Leaf(scalar) = &mut node.shape
            && matches!(scalar.meaning, Meaning::Integer { .. })
        {
            // Parquet has no annotation for a duration, or for a time in seconds.
            let decimals = |usual| 3 * about.number(0, 2).unwrap_or(usual).min(3) as u32;
            scalar.meaning = match kind {
                DURATION => Meaning::Duration(decimals(1)),
                TIME => Meaning::Time(decimals(1)),
                DATE if scalar.width == Some(8) => Meaning::Moment { decimals: 3, is_utc: false },
                TIMESTAMP => {
                    Meaning::Moment { decimals: decimals(0), is_utc: about.text(1).is_some() }
                }
                _ => scalar.meaning,
            };
        }
        node.hint = Some(Hint {
            kind,
            parameters: parameters(kind, about),
            is_ordered: dictionary.map(|dictionary| dictionary.number(2, 1) == Some(1)),
            index: index.map_or(Absent, |index| Flat::Table(parameters(INTEGER, index))),
            metadata: read_metadata(field, 6),
        });
        read_fields(field.tables(5), &mut node.parts);
    }
}

fn parameters(kind: usize, about: Table) -> Vec<Flat> {
    let widths: &[usize] = match kind {
        INTEGER => &[4, 1],
        DECIMAL => &[4, 4, 4],
        TIME => &[2, 4],
        FLOAT | DATE | TIMESTAMP | INTERVAL | DURATION => &[2],
        FIXED_BINARY | FIXED_LIST => &[4],
        MAP => &[1],
        _ => &[],
    };
    let numbers =
        (0..).zip(widths).map(|(slot, &width)| about.number(slot, width).map_or(Absent, Number));
    numbers.chain((kind == TIMESTAMP).then(|| about.text(1).map(Text)).flatten()).collect()
}

fn read_metadata(table: Table, slot: usize) -> Metadata {
    table.tables(slot).into_iter().filter_map(|pair| pair.text(0).zip(pair.text(1))).collect()
}

/// The schema of these `columns`, as the value for [`KEY`].
pub(super) fn write(columns: &[Node], metadata: &Metadata) -> String {
    const VERSION_5: Flat = Number(4);
    const IS_SCHEMA: Flat = Number(1);
    let schema = Flat::Table(vec![Absent, fields(columns, &mut 0), pairs(metadata)]);
    let message = Flat::Table(vec![VERSION_5, IS_SCHEMA, schema]).buffer();
    BASE64_STANDARD
        .encode([&[0xff; 4], &(message.len() as u32).to_le_bytes(), &message[..]].concat())
}

/// `count` is how many came before, since each dictionary needs a number of its own.
fn fields(nodes: &[Node], count: &mut usize) -> Flat {
    let field = |node: &Node| {
        let Hint { kind, parameters, is_ordered, index, metadata } =
            node.hint.clone().unwrap_or_else(|| usual(node));
        *count += 1;
        let dictionary =
            |is_ordered: bool| Flat::Table(vec![Number(*count), index, Number(is_ordered.into())]);
        let dictionary = is_ordered.map_or(Absent, dictionary);
        let (name, is_nullable) = (Text(node.name.clone()), Number(node.is_nullable.into()));
        let (about, parts) = (Flat::Table(parameters), fields(&node.parts, count));
        Flat::Table(vec![
            name,
            is_nullable,
            Number(kind),
            about,
            dictionary,
            parts,
            pairs(&metadata),
        ])
    };
    List(nodes.iter().map(field).collect())
}

fn pairs(metadata: &Metadata) -> Flat {
    let pair = |(key, value): (&String, &String)| {
        Flat::Table(vec![Text(key.clone()), Text(value.clone())])
    };
    if metadata.is_empty() { Absent } else { List(metadata.iter().map(pair).collect()) }
}

/// The type that Arrow would give `node` without a hint.
fn usual(node: &Node) -> Hint {
    let unit = |decimals: u32| decimals as usize / 3;
    let mut zone = None;
    let (kind, numbers) = match &node.shape {
        Shape::Struct(_) => (STRUCT, vec![]),
        Shape::List => (LIST, vec![]),
        Shape::Map => (MAP, vec![]),
        Shape::Leaf(scalar) => match (scalar.meaning, scalar.width.unwrap_or(0)) {
            (Meaning::Null, _) => (NULL, vec![]),
            (Meaning::Bool, _) => (BOOL, vec![]),
            (Meaning::Integer { bits, is_signed }, _) => {
                (INTEGER, vec![bits.into(), is_signed.into()])
            }
            (Meaning::Float, width) => (FLOAT, vec![width / 4]),
            (Meaning::Decimal { precision, scale }, _) => (
                DECIMAL,
                vec![precision as usize, scale as usize, if precision > 38 { 256 } else { 128 }],
            ),
            (Meaning::Text | Meaning::Json, _) => (UTF8, vec![]),
            (Meaning::Date, _) => (DATE, vec![0]),
            (Meaning::Time(decimals), width) => (TIME, vec![unit(decimals), 8 * width]),
            (Meaning::Duration(decimals), _) => (DURATION, vec![unit(decimals)]),
            (Meaning::Moment { decimals, is_utc }, _) => {
                zone = is_utc.then(|| Text("UTC".to_owned()));
                (TIMESTAMP, vec![unit(decimals)])
            }
            (_, 0) => (BINARY, vec![]),
            (_, width) => (FIXED_BINARY, vec![width]),
        },
    };
    let parameters = numbers.into_iter().map(Number).chain(zone).collect();
    Hint { kind, parameters, is_ordered: None, index: Absent, metadata: Metadata::new() }
}
