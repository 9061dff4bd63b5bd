//! JSON values, kept as text: the members of an object, and the grid in a string or an array.

use std::borrow::Cow;
use std::fmt;

use ninefold_core::Grid;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::batch::Position;
use crate::fault::{Cause, Flaw};
use crate::read::cells::{Cells, Symbols, is_decoration};
use crate::read::{choice, field};

/// The members of an object, in order.
#[derive(Default)]
pub(super) struct Members<'a> {
    pub(super) keys: Vec<Cow<'a, str>>,
    pub(super) values: Vec<&'a str>,
}

impl<'a> Members<'a> {
    /// Replaces the members with those of `json`.
    pub(super) fn parse(&mut self, json: &'a str) -> serde_json::Result<()> {
        self.keys.clear();
        self.values.clear();
        let mut deserializer = serde_json::Deserializer::from_str(json);
        deserializer.deserialize_map(self)?;
        deserializer.end()
    }
}

impl<'a> Visitor<'a> for &mut Members<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<(), Map::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        while let Some((Key(key), value)) = map.next_entry::<Key, &RawValue>()? {
            self.keys.push(key);
            self.values.push(value.get());
        }
        Ok(())
    }
}

/// The value that the keys of `path` lead to.
pub(crate) fn descend<'a>(json: &'a str, path: &[String]) -> Option<&'a str> {
    path.iter().try_fold(json, |json, key| {
        let mut members = Members::default();
        members.parse(json).ok()?;
        Some(members.values[choice::find(&members.keys, key)?])
    })
}

/// A value as it stands in a CSV field: a string loses its quotes, and `null` is empty.
#[inline]
pub(crate) fn plain_text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if !text.contains('\\') => text.into(),
        Some(text) => serde_json::from_str::<String>(json).map_or(text.into(), Cow::Owned),
        None if json == "null" => "".into(),
        None => json.into(),
    }
}

/// The grid in a value: a string in any layout, 81 values or nine rows.
pub(in crate::read) fn position(json: &str, symbols: Symbols) -> Result<Position, Flaw> {
    let whole = |cause: Cause| cause.at(0..json.len());
    match json.as_bytes().first() {
        Some(b'[') => Ok(array(json, symbols).map_err(whole)?.into()),
        Some(b'{') => Err(whole(Cause::NoGrid)),
        _ => match plain_text(json) {
            Cow::Borrowed(text) => {
                field::parse(text, symbols).map_err(|flaw| flaw.moved(json.starts_with('"').into()))
            }
            Cow::Owned(text) => field::parse(&text, symbols).map_err(|flaw| whole(flaw.cause)),
        },
    }
}

/// Reads 81 values, or nine rows that are each nine values or a string.
pub(in crate::read) fn array(json: &str, symbols: Symbols) -> Result<Grid, Cause> {
    let items = elements(json)?;
    let mut cells = Cells::new();
    match items.len() {
        9 => items.iter().try_for_each(|row| push_row(row.get(), symbols, &mut cells))?,
        81 => items
            .iter()
            .try_for_each(|item| cell(item.get(), symbols).map(|value| cells.push(value)))?,
        size @ (4 | 6 | 16 | 25) if items[0].get().starts_with('[') => {
            return Err(Cause::OtherSize(size));
        }
        2.. if items[0].get().len() > 81 => return Err(Cause::SeveralGrids),
        rows @ 1..=12 if items[0].get().len() > 8 => return Err(Cause::Rows(rows)),
        count => return Err(Cause::Length(count)),
    }
    cells.grid().ok_or(Cause::Length(cells.count))
}

fn elements(json: &str) -> Result<Vec<&RawValue>, Cause> {
    serde_json::from_str(json).map_err(|error| syntax(&error, json).cause)
}

fn push_row(row: &str, symbols: Symbols, cells: &mut Cells) -> Result<(), Cause> {
    let before = cells.count;
    if row.starts_with('[') {
        for item in elements(row)? {
            cells.push(cell(item.get(), symbols)?);
        }
    } else {
        for symbol in plain_text(row).chars().filter(|&symbol| !is_decoration(symbol)) {
            cells.push(symbols.value(symbol).ok_or(Cause::Character(symbol))?);
        }
    }
    match cells.count - before {
        9 => Ok(()),
        count => Err(Cause::RowLength(count)),
    }
}

fn cell(json: &str, symbols: Symbols) -> Result<u8, Cause> {
    let text = plain_text(json);
    // Data frames write whole numbers as 5.0 when a column has gaps.
    let mut characters = text.trim().strip_suffix(".0").unwrap_or(text.trim()).chars();
    let value = match (characters.next(), characters.as_str()) {
        (None, _) | (Some('-'), "1") => Some(0),
        (Some(symbol), "") => symbols.value(symbol),
        _ => None,
    };
    value.ok_or_else(|| Cause::value(&text))
}

/// The flaw that the parser found in `json`.
pub(super) fn syntax(error: &serde_json::Error, json: &str) -> Flaw {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let line: usize =
        json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = line + error.column().saturating_sub(1);
    Cause::Json(cause.to_owned()).at(start..start + 1)
}
