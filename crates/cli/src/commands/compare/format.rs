//! The three ways to write a comparison.

use std::io::Write;

use ninefold_render::comparison::{self, Row};
use serde_json::{Map, Value};

use crate::shell::{Output, OutputArgs};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Format {
    Table,
    Csv,
    Json,
}

impl Format {
    pub(super) fn implied_by(output: &OutputArgs) -> Format {
        if output.has_extension("csv") {
            Format::Csv
        } else if output.has_extension("json") {
            Format::Json
        } else {
            output.warn_if_misnamed("a Markdown table");
            Format::Table
        }
    }

    pub(super) fn write(self, rows: &[Row], output: &mut Output) -> anyhow::Result<()> {
        let bytes = match self {
            Format::Table => comparison::table(rows, &[]).into_bytes(),
            Format::Csv => csv(rows)?,
            Format::Json => (serde_json::to_string_pretty(rows)? + "\n").into_bytes(),
        };
        Ok(output.write_all(&bytes)?)
    }
}

fn csv(rows: &[Row]) -> anyhow::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns(&Row::default())?.keys())?;
    for row in rows {
        writer.write_record(columns(row)?.values().map(cell))?;
    }
    Ok(writer.into_inner()?)
}

/// The fields of the JSON object, but for the histogram, which is no single value.
fn columns(row: &Row) -> serde_json::Result<Map<String, Value>> {
    let mut fields: Map<_, _> = serde_json::from_value(serde_json::to_value(row)?)?;
    fields.retain(|_, value| !value.is_array());
    Ok(fields)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // The apostrophe keeps a spreadsheet from running it as a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
