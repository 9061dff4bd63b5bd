//! The type of a column whose values come as JSON, and how a value is made to fit one.

use std::sync::Arc;

use arrow_schema::{DataType, Field, Fields};
use ninefold_core::Board;
use serde_json::Value;

/// The narrowest type that holds `value`.
pub(crate) fn type_of(value: &Value) -> DataType {
    match value {
        Value::Null => DataType::Null,
        Value::Bool(_) => DataType::Boolean,
        Value::Number(number) if number.is_i64() => DataType::Int64,
        // A whole number that is too large for that would lose digits as a float.
        Value::Number(number)
            if number.as_f64().is_some_and(|size| size.abs() < i64::MAX as f64) =>
        {
            DataType::Float64
        }
        Value::Array(items) => list_of(
            items.iter().fold(DataType::Null, |so_far, item| widest(&so_far, &type_of(item))),
        ),
        // Parquet has no struct without fields.
        Value::Object(members) if !members.is_empty() => {
            let field = |(name, value)| Field::new(name, type_of(value), true);
            DataType::Struct(members.iter().map(field).collect())
        }
        _ => DataType::Utf8,
    }
}

/// A type that holds the values of both. Text holds anything.
pub(crate) fn widest(one: &DataType, other: &DataType) -> DataType {
    match (one, other) {
        _ if one == other => one.clone(),
        (DataType::Null, known) | (known, DataType::Null) => known.clone(),
        _ if one.is_integer() && other.is_integer() => DataType::Int64,
        _ if one.is_numeric() && other.is_numeric() => DataType::Float64,
        (DataType::Struct(one), DataType::Struct(other)) => DataType::Struct(union(one, other)),
        _ => match (item_type(one), item_type(other)) {
            (Some(one), Some(other)) => list_of(widest(one, other)),
            _ => DataType::Utf8,
        },
    }
}

/// Whether values of this type are built as strings.
pub(crate) fn is_text(data_type: &DataType) -> bool {
    match data_type {
        DataType::Dictionary(_, values) => is_text(values),
        _ => data_type.is_string() || matches!(data_type, DataType::Binary | DataType::LargeBinary),
    }
}

/// `value` in the form that `data_type` takes, unless something of it would be lost.
pub(crate) fn fitted(value: Value, data_type: &DataType) -> Option<Value> {
    match (value, data_type, item_type(data_type)) {
        (Value::Null, ..) => Some(Value::Null),
        (Value::String(line), _, Some(item)) => fitted(as_list(&line, data_type, item)?, data_type),
        (Value::Array(items), _, Some(item)) => {
            items.into_iter().map(|value| fitted(value, item)).collect()
        }
        (Value::Object(members), DataType::Struct(fields), _) => {
            let fit = |(name, value): (String, Value)| {
                let value = fitted(value, fields.find(&name)?.1.data_type())?;
                Some((name, value))
            };
            members.into_iter().map(fit).collect()
        }
        (value @ Value::String(_), ..) if is_text(data_type) => Some(value),
        (value, ..) if is_text(data_type) => Some(value.to_string().into()),
        (value, ..) => {
            let fits = match &value {
                Value::Bool(_) => *data_type == DataType::Boolean,
                Value::Number(number) if data_type.is_integer() => !number.is_f64(),
                Value::Number(_) => data_type.is_numeric(),
                Value::String(_) => data_type.is_temporal(),
                _ => matches!(data_type, DataType::Map(..)),
            };
            fits.then_some(value)
        }
    }
}

/// A new grid, which comes as a line, for a column that has lists of cells or of rows.
fn as_list(line: &str, list: &DataType, item: &DataType) -> Option<Value> {
    let board: Board = line.parse().ok()?;
    let (cells, size) = (board.values(), board.shape().size());
    let has_cells = matches!(list, DataType::FixedSizeList(_, length) if *length as usize > size);
    Some(if item_type(item).is_some() {
        cells.chunks(size).collect()
    } else if is_text(item) && !has_cells {
        (0..size).map(|row| &line[row * size..][..size]).collect()
    } else {
        cells.into()
    })
}

fn item_type(list: &DataType) -> Option<&DataType> {
    match list {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            Some(item.data_type())
        }
        _ => None,
    }
}

fn list_of(item: DataType) -> DataType {
    DataType::List(Arc::new(Field::new_list_field(item, true)))
}

fn union(one: &Fields, other: &Fields) -> Fields {
    let type_in = |fields: &Fields, name| {
        fields.find(name).map_or(DataType::Null, |(_, field)| field.data_type().clone())
    };
    let new = other.iter().filter(|field| one.find(field.name()).is_none());
    let names = one.iter().chain(new).map(|field| field.name().as_str());
    names
        .map(|name| Field::new(name, widest(&type_in(one, name), &type_in(other, name)), true))
        .collect()
}
