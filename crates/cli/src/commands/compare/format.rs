//! The ways to write a comparison.

use ninefold_formats::{self as formats, Encoder, Field, Kind, Writer};
use ninefold_render::comparison;
use ninefold_runner::compare::Row;
use serde_json::{Map, Value};

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

impl Format {
    pub(super) fn bytes(self, rows: &[Row]) -> anyhow::Result<Vec<u8>> {
        match self {
            Format::Table => Ok(comparison::table(rows, &[]).into()),
            Format::Csv => csv(rows),
            Format::Json => Ok((serde_json::to_string_pretty(rows)? + "\n").into()),
        }
    }
}

fn csv(rows: &[Row]) -> anyhow::Result<Vec<u8>> {
    let names = columns(&Row::default())?.into_iter().map(|(name, _)| name.leak());
    let fields = Vec::from_iter(names.map(|name| Field::new(name, Kind::Text)));
    let mut encoder = Encoder::new(formats::Format::Csv, &fields);
    encoder.carry.omits_input = true;
    let mut writer = Writer::new(Vec::new(), encoder);
    for row in rows {
        let columns = columns(row)?;
        let values: Vec<formats::Value> = columns.values().map(cell).collect();
        writer.write(&formats::Row { values: &values, ..Default::default() })?;
    }
    writer.finish()?;
    Ok(writer.stream)
}

/// The fields of the JSON object, but for the lists, which are no single values.
fn columns(row: &Row) -> serde_json::Result<Map<String, Value>> {
    let mut fields: Map<_, _> = serde_json::from_value(serde_json::to_value(row)?)?;
    fields.retain(|_, value| !value.is_array());
    Ok(fields)
}

fn cell(value: &Value) -> formats::Value<'_> {
    match value {
        Value::String(text) => text.as_str().into(),
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => number.as_u64().map_or(number.as_f64().into(), Into::into),
        _ => formats::Value::Missing,
    }
}
