//! What a footer says of its file: the types of the columns, and notes for other programs.

use std::collections::BTreeMap;
use std::sync::Arc;

use parquet::errors::Result;
use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::schema::types::{Type, TypePtr};

use super::notes::{self, RangeIndex};
use super::{Node, arrow};

pub(super) type Metadata = BTreeMap<String, String>;

#[derive(Clone, Debug, Default)]
pub(super) struct Schema {
    pub(super) columns: Vec<Node>,
    pub(super) metadata: Metadata,
    pub(super) index: Option<RangeIndex>,
}

impl Schema {
    pub(super) fn of(file: &FileMetaData) -> Schema {
        let mut columns: Vec<Node> =
            file.schema().get_fields().iter().map(Node::declared).collect();
        let pairs = file.key_value_metadata().into_iter().flatten();
        let mut metadata: Metadata =
            pairs.map(|pair| (pair.key.clone(), pair.value.clone().unwrap_or_default())).collect();
        // Some writers leave the metadata only in there.
        let inner = metadata.remove(arrow::KEY).and_then(|text| arrow::read(&text, &mut columns));
        metadata.extend(inner.into_iter().flatten());
        let mut schema = Schema { columns, metadata, index: None };
        schema.index = notes::unfold_index(&mut schema, file.num_rows());
        schema
    }

    pub(super) fn declaration(&self) -> Result<TypePtr> {
        let fields = self.columns.iter().map(Node::declaration).collect::<Result<_>>()?;
        Ok(Arc::new(Type::group_type_builder("schema").with_fields(fields).build()?))
    }

    /// The metadata for a footer.
    pub(super) fn pairs(&self) -> impl Iterator<Item = KeyValue> {
        let has_hints = self.columns.iter().flat_map(Node::leaves).any(|leaf| leaf.hint.is_some());
        let arrow =
            has_hints.then(|| (arrow::KEY.to_owned(), arrow::write(&self.columns, &self.metadata)));
        self.metadata.clone().into_iter().chain(arrow).map(|(key, value)| KeyValue::new(key, value))
    }
}
