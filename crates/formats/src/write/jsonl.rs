//! The `jsonl` format.

use super::fields::{self, Field, Layout};
use super::picture::write_cells;
use super::{Row, Value};

/// The keys of the latest record, each ready to write with its quotes and colon.
#[derive(Clone, Debug)]
pub(super) struct Keys {
    layout: Layout,
    input: Vec<Vec<u8>>,
    results: Vec<Vec<u8>>,
}

impl Keys {
    pub(super) fn new(layout: Layout, results: &[String]) -> Keys {
        let key = |name: &String| {
            let mut key = Vec::new();
            write_string(&mut key, name);
            key.push(b':');
            key
        };
        let names = fields::input_names(&layout);
        let results = fields::result_names(&names, results).iter().map(key).collect();
        Keys { layout, input: names.iter().map(key).collect(), results }
    }

    pub(super) fn write(
        &mut self,
        out: &mut Vec<u8>,
        row: &Row<'_>,
        results: &[String],
        blank: char,
    ) {
        if !fields::has_layout(row, &self.layout) {
            *self = Keys::new(fields::layout_of(row), results);
        }
        out.push(b'{');
        for (index, key) in self.input.iter().enumerate() {
            out.extend_from_slice(key);
            match fields::input_field(row, index, blank) {
                Field::Value(value) => write_value(out, value, blank),
                Field::Json(json) => write_on_one_line(out, &json),
            }
            out.push(b',');
        }
        for (index, key) in self.results.iter().enumerate() {
            out.extend_from_slice(key);
            write_value(out, row.result(index), blank);
            out.push(b',');
        }
        out.pop_if(|last| *last == b',');
        out.extend_from_slice(b"}\n");
    }
}

fn write_value(out: &mut Vec<u8>, value: Value<'_>, blank: char) {
    match value {
        Value::Text(text) => write_string(out, text),
        Value::Grid(grid) if matches!(blank, '.' | '0') => {
            out.push(b'"');
            write_cells(out, grid, blank);
            out.push(b'"');
        }
        Value::Grid(grid) => write_string(out, &grid.line(blank).to_string()),
        _ => fields::write_scalar(out, value, "null"),
    }
}

fn write_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("writing a string to memory cannot fail");
}

/// A JSON string cannot hold a raw line end, so any that is here is only layout.
fn write_on_one_line(out: &mut Vec<u8>, json: &str) {
    for line in json.lines() {
        out.extend_from_slice(line.trim_ascii().as_bytes());
    }
}
