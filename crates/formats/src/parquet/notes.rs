//! The notes that pandas and Hugging Face leave in a footer. They hold data too, such as an index
//! or the names of classes, and must still be true of the rows and columns that we write.

use std::sync::Arc;

use serde_json::{Value, json};

use super::plan::differs;
use super::{Meaning, Metadata, Node, Schema};
use crate::Loss;

const PANDAS: &str = "pandas";
const HUGGING_FACE: &str = "huggingface";

/// These list every column, and their readers would see no others.
const WHOLE_SCHEMAS: [&str; 2] =
    ["org.apache.spark.sql.parquet.row.metadata", "parquet.avro.schema"];

/// What pandas calls the column of an index that has no name.
pub(super) const UNNAMED_INDEX: &str = "__index_level_0__";

/// An index of pandas that is stored only as its first value and its step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RangeIndex {
    /// It has no name and counts from 0, so it tells nothing and gets no column.
    RowNumbers,
    /// It is the last column.
    Column { start: i64, step: i64 },
}

fn note(schema: &Schema, key: &str) -> Option<Value> {
    serde_json::from_str(schema.metadata.get(key)?).ok().filter(Value::is_object)
}

/// Makes a column of a range index, since the ids must stay with their rows in any order.
pub(super) fn unfold_index(schema: &mut Schema, rows: i64) -> Option<RangeIndex> {
    let mut pandas = note(schema, PANDAS)?;
    let [range] = &pandas["index_columns"].as_array()?[..] else { return None };
    let [start, stop, step] = ["start", "stop", "step"].map(|key| range[key].as_i64());
    let (name, start, step) = (range["name"].clone(), start?, step.filter(|&step| step != 0)?);
    // pandas too ignores a range of another length.
    let span = i128::from(stop?) - i128::from(start) + i128::from(step - step.signum());
    let fits = span / i128::from(step) == rows.into();
    let is_free = |name: &&str| schema.columns.iter().all(|column| column.name != *name);
    let field = name.as_str().into_iter().chain([UNNAMED_INDEX]).find(is_free).filter(|_| fits);
    pandas["index_columns"] = field.into_iter().collect();
    let entry = json!({"name": name, "field_name": field, "pandas_type": "int64", "numpy_type": "int64", "metadata": null});
    pandas["columns"].as_array_mut()?.extend(field.map(|_| entry));
    schema.metadata.insert(PANDAS.to_owned(), pandas.to_string());
    let column = Node::leaf(field?, Meaning::INT64);
    if name.is_null() && (start, step) == (0, 1) {
        return Some(RangeIndex::RowNumbers);
    }
    schema.columns.push(column);
    Some(RangeIndex::Column { start, step })
}

/// The metadata for rows from these `inputs` in these `columns`: what holds for all of them.
pub(super) fn merge(inputs: &[Arc<Schema>], columns: &[Node]) -> Result<Metadata, Loss> {
    let Some(first) = inputs.first() else { return Ok(Metadata::new()) };
    let mut metadata = first.metadata.clone();
    metadata.retain(|key, value| {
        inputs.iter().all(|input| input.metadata.get(key) == Some(value))
            && (first.columns == columns || !WHOLE_SCHEMAS.contains(&key.as_str()))
    });
    let notes = [(PANDAS, pandas(inputs, columns)), (HUGGING_FACE, features(inputs, columns)?)];
    metadata.extend(
        notes.into_iter().filter_map(|(key, note)| Some((key.to_owned(), note?.to_string()))),
    );
    Ok(metadata)
}

/// The input's column called `name`, unless it has only nulls.
fn column_of<'a>(input: &'a Schema, name: &str) -> Option<&'a Node> {
    let has_values = |node: &&Node| node.scalar().is_none_or(|it| it.meaning != Meaning::Null);
    input.columns.iter().find(|node| node.name == name).filter(has_values)
}

fn pandas(inputs: &[Arc<Schema>], columns: &[Node]) -> Option<Value> {
    let notes: Vec<_> =
        inputs.iter().filter_map(|input| Some((input, note(input, PANDAS)?))).collect();
    let (mut merged, mut entries) = (notes.first()?.1.clone(), Vec::new());
    for column in columns {
        let own = notes.iter().filter_map(|(input, note)| {
            let is_own =
                |entry: &&Value| *entry.get("field_name").unwrap_or(&entry["name"]) == *column.name;
            Some((column_of(input, &column.name), note["columns"].as_array()?.iter().find(is_own)?))
        });
        let Some((_, first)) = own.clone().next() else { continue };
        let mut entry = first.clone();
        let holds = |(node, other): (Option<&Node>, &Value)| {
            let is_same = |node: &Node| {
                Node { is_nullable: column.is_nullable, ..node.clone() }.is_like(column)
            };
            node.is_none_or(is_same) && other["pandas_type"] == first["pandas_type"]
        };
        if !own.clone().all(holds) {
            // With this, the column's own type decides.
            (entry["pandas_type"], entry["numpy_type"]) = (json!("object"), json!("object"));
            entry["metadata"] = Value::Null;
        }
        entries.push(entry);
    }
    // An index that not all the rows have is an ordinary column.
    let is_shared = notes.len() == inputs.len()
        && notes.iter().all(|(_, note)| note["index_columns"] == merged["index_columns"]);
    let is_written = |name: &Value| columns.iter().any(|column| *name == *column.name);
    merged["index_columns"].as_array_mut()?.retain(|name| is_shared && is_written(name));
    for entry in entries.iter_mut().filter(|entry| !is_shared && entry["field_name"].is_string()) {
        entry["name"] = entry["field_name"].clone();
    }
    // pandas would try to make numbers or tuples of our columns' names too.
    let labels = &merged["column_indexes"];
    if entries.len() < columns.len()
        && (labels[0]["pandas_type"] != "unicode" || !labels[1].is_null())
    {
        merged["column_indexes"] = json!([]);
    }
    merged["columns"] = entries.into();
    Some(merged)
}

/// The same number is another class under other labels, so those must agree.
fn features(inputs: &[Arc<Schema>], columns: &[Node]) -> Result<Option<Value>, Loss> {
    let notes: Vec<_> =
        inputs.iter().map(|input| note(input, HUGGING_FACE).unwrap_or_default()).collect();
    let mut features = serde_json::Map::new();
    for Node { name, .. } in columns {
        let own = inputs.iter().zip(&notes).filter(|(input, _)| column_of(input, name).is_some());
        let own: Vec<&Value> = own.map(|(_, note)| &note["info"]["features"][name]).collect();
        if own.windows(2).all(|pair| pair[0] == pair[1]) {
            features.extend(
                own.first().filter(|it| !it.is_null()).map(|&it| (name.clone(), it.clone())),
            );
        } else if own.iter().any(|feature| feature.to_string().contains("\"ClassLabel\"")) {
            return Err(differs(name));
        }
    }
    Ok(notes.into_iter().find(|note| note["info"]["features"].is_object()).map(|mut note| {
        note["info"]["features"] = features.into();
        note
    }))
}
