//! The Arrow schema that pyarrow and Polars leave in a footer. Only it has time zones, durations,
//! categories and lists of a fixed length, and they ignore one that lacks any of the columns.
//!
//! Its types come from the small crate of Polars, since Arrow's own would double our first build.

use base64::prelude::{BASE64_STANDARD, Engine};
use polars_arrow_format::ipc::planus::{Builder, ReadAsRoot, Result, Vector};
use polars_arrow_format::ipc::{
    Date, DateUnit, Decimal, DictionaryEncoding, Duration, Field, FieldRef, FixedSizeBinary,
    FloatingPoint, Int, KeyValue, KeyValueRef, Message, MessageHeader, MessageHeaderRef,
    MessageRef, MetadataVersion, Precision, Schema, Time, TimeUnit, Timestamp, Type,
};

use super::{Meaning, Metadata, Node, Shape};

/// Its key among the metadata.
pub(super) const KEY: &str = "ARROW:schema";

/// What that schema says of one node.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hint {
    kind: Type,
    /// If its values are categories, how they are numbered, and whether they are in order.
    pub(super) dictionary: Option<DictionaryEncoding>,
    metadata: Metadata,
}

impl Hint {
    /// Widens the numbers of its categories, if they could not tell so many apart.
    pub(super) fn make_room(&mut self, categories: usize) {
        if let Some(DictionaryEncoding { index_type: Some(index), .. }) = &mut self.dictionary
            && matches!(index.bit_width, 8 | 16)
            && categories >= 1 << (index.bit_width - 1)
        {
            index.bit_width = 32;
        }
    }
}

/// Gives `columns` their hints, and returns the schema's own metadata.
pub(super) fn read(encoded: &str, columns: &mut [Node]) -> Option<Metadata> {
    let bytes = BASE64_STANDARD.decode(encoded).ok()?;
    // The message's length comes first, and since 2019 a mark before that.
    let message = bytes.strip_prefix(&[0xff; 4]).unwrap_or(&bytes).get(4..)?;
    let header = MessageRef::read_as_root(message).ok()?.header().ok()??;
    let MessageHeaderRef::Schema(schema) = header else { return None };
    read_fields(schema.fields().ok()?, columns);
    Some(read_metadata(schema.custom_metadata().ok()?))
}

fn read_fields(fields: Option<Vector<Result<FieldRef>>>, nodes: &mut [Node]) {
    let fields = fields.filter(|fields| fields.len() == nodes.len());
    for (field, node) in fields.into_iter().flatten().zip(nodes) {
        // A type that is newer than the library only goes without its hint.
        _ = field.and_then(|field| read_field(field, node));
    }
}

fn read_field(field: FieldRef, node: &mut Node) -> Result<()> {
    let Some(kind) = field.type_()?.map(Type::try_from).transpose()? else { return Ok(()) };
    if let Shape::Leaf(scalar) = &mut node.shape
        && matches!(scalar.meaning, Meaning::Integer { .. })
    {
        // Parquet has no annotation for a duration, or for a time in seconds.
        let decimals = |unit| 3 * unit as u32;
        let moment = |decimals, is_utc| Meaning::Moment { decimals, is_utc };
        scalar.meaning = match &kind {
            Type::Duration(span) => Meaning::Duration(decimals(span.unit)),
            Type::Time(time) => Meaning::Time(decimals(time.unit)),
            Type::Date(_) if scalar.width == Some(8) => moment(3, false),
            Type::Timestamp(time) => moment(decimals(time.unit), time.timezone.is_some()),
            _ => scalar.meaning,
        };
    }
    let dictionary = field.dictionary()?.map(DictionaryEncoding::try_from).transpose()?;
    let dictionary = dictionary.map(|dictionary| DictionaryEncoding { id: 0, ..dictionary });
    node.hint = Some(Hint { kind, dictionary, metadata: read_metadata(field.custom_metadata()?) });
    read_fields(field.children()?, &mut node.parts);
    Ok(())
}

fn read_metadata(pairs: Option<Vector<Result<KeyValueRef>>>) -> Metadata {
    let pairs = pairs.into_iter().flatten().flat_map(|pair| KeyValue::try_from(pair?));
    pairs.filter_map(|pair| pair.key.zip(pair.value)).collect()
}

/// The schema of these `columns`, as the value for [`KEY`].
pub(super) fn write(columns: &[Node], metadata: &Metadata) -> String {
    let (fields, custom_metadata) = (Some(fields(columns, &mut 0)), pairs(metadata));
    let schema = Schema { fields, custom_metadata, ..Schema::default() };
    let header = Some(MessageHeader::Schema(schema.into()));
    let message = Message { version: MetadataVersion::V5, header, ..Message::default() };
    let mut bytes = Builder::new().finish(message, None).to_vec();
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    BASE64_STANDARD.encode([&[0xff; 4], &(bytes.len() as u32).to_le_bytes(), &bytes[..]].concat())
}

/// `count` is how many came before, since each dictionary needs a number of its own.
fn fields(nodes: &[Node], count: &mut i64) -> Vec<Field> {
    let field = |node: &Node| {
        *count += 1;
        let hint = node.hint.as_ref();
        let dictionary = hint.and_then(|hint| hint.dictionary.clone());
        Field {
            name: Some(node.name.clone()),
            nullable: node.is_nullable,
            type_: Some(hint.map_or_else(|| usual(node), |hint| hint.kind.clone())),
            dictionary: dictionary.map(|it| DictionaryEncoding { id: *count, ..it }.into()),
            children: Some(fields(&node.parts, count)),
            custom_metadata: hint.and_then(|hint| pairs(&hint.metadata)),
        }
    };
    nodes.iter().map(field).collect()
}

fn pairs(metadata: &Metadata) -> Option<Vec<KeyValue>> {
    let pair = |(key, value)| KeyValue { key: Some(key), value: Some(value) };
    (!metadata.is_empty()).then(|| metadata.clone().into_iter().map(pair).collect())
}

/// The type that Arrow would give `node` without a hint.
fn usual(node: &Node) -> Type {
    let (meaning, width) = match &node.shape {
        Shape::Struct(_) => return Type::Struct(Box::default()),
        Shape::List => return Type::List(Box::default()),
        Shape::Map => return Type::Map(Box::default()),
        Shape::Leaf(scalar) => (scalar.meaning, scalar.width.unwrap_or(0) as i32),
    };
    let unit = |decimals| TimeUnit::ENUM_VALUES[decimals as usize / 3];
    match meaning {
        Meaning::Null => Type::Null(Box::default()),
        Meaning::Bool => Type::Bool(Box::default()),
        Meaning::Integer { bits, is_signed } => {
            Type::Int(Int { bit_width: bits.into(), is_signed }.into())
        }
        Meaning::Float => {
            let precision = Precision::ENUM_VALUES[width as usize / 4];
            Type::FloatingPoint(FloatingPoint { precision }.into())
        }
        Meaning::Decimal { precision, scale } => {
            let bit_width = if precision > 38 { 256 } else { 128 };
            Type::Decimal(Decimal { precision, scale, bit_width }.into())
        }
        Meaning::Text | Meaning::Json => Type::Utf8(Box::default()),
        Meaning::Date => Type::Date(Date { unit: DateUnit::Day }.into()),
        Meaning::Time(it) => Type::Time(Time { unit: unit(it), bit_width: 8 * width }.into()),
        Meaning::Duration(it) => Type::Duration(Duration { unit: unit(it) }.into()),
        Meaning::Moment { decimals, is_utc } => {
            let timezone = is_utc.then(|| "UTC".to_owned());
            Type::Timestamp(Timestamp { unit: unit(decimals), timezone }.into())
        }
        _ if width == 0 => Type::Binary(Box::default()),
        _ => Type::FixedSizeBinary(FixedSizeBinary { byte_width: width }.into()),
    }
}
