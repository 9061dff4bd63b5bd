//! JSON values, kept as text: the members of an object, and the elements of an array.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::cause::Cause;
use crate::columns;
use crate::fault::{Flaw, offset};

/// The members of an object, in order.
#[derive(Default)]
pub(crate) struct Members<'a> {
    pub(crate) keys: Vec<Cow<'a, str>>,
    pub(crate) values: Vec<&'a str>,
}

impl<'a> Members<'a> {
    /// Replaces the members with those of `json`.
    pub(crate) fn parse(&mut self, json: &'a str) -> serde_json::Result<()> {
        self.parse_strictly(json).or_else(|error| {
            let (finite, mut members) = (finite(json).ok_or(error)?, Members::default());
            members.parse_strictly(&finite)?;
            self.keys = members.keys.iter().map(|key| key.to_string().into()).collect();
            self.values =
                members.values.iter().map(|it| &json[offset(&finite, it)..][..it.len()]).collect();
            Ok(())
        })
    }

    fn parse_strictly(&mut self, json: &'a str) -> serde_json::Result<()> {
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

/// The members of an object, or the elements of an array under their indices. Other text has none.
pub(crate) fn children(json: &str) -> Members<'_> {
    let mut members = Members::default();
    if !json.starts_with('{') || members.parse(json).is_err() {
        members.values =
            if json.starts_with('[') { elements(json).unwrap_or_default() } else { Vec::new() };
        members.keys = (0..members.values.len()).map(|index| index.to_string().into()).collect();
    }
    members
}

/// The elements of an array.
pub(crate) fn elements(json: &str) -> Result<Vec<&str>, Cause> {
    let parse = |text: &str| {
        let values: Vec<&RawValue> =
            serde_json::from_str(text).map_err(|it| syntax(&it, text).cause)?;
        Ok(values.iter().map(|it| &json[offset(text, it.get())..][..it.get().len()]).collect())
    };
    parse(json).or_else(|cause| parse(&finite(json).ok_or(cause)?))
}

/// `json` with a number of the same length for each `NaN` and `Infinity`, which Python writes.
fn finite(json: &str) -> Option<String> {
    let mut copy: Option<String> = None;
    for (index, _) in tokens(json.as_bytes()).filter(|(_, token)| matches!(token, [b'N' | b'I'])) {
        let is_start =
            json[..index].trim_end_matches([' ', '-', '\n', '\r', '\t']).ends_with([':', ',', '[']);
        if let Some(word) =
            ["NaN", "Infinity"].into_iter().find(|it| is_start && json[index..].starts_with(it))
        {
            let number = &"1.000000"[..word.len()];
            copy.get_or_insert_with(|| json.to_owned())
                .replace_range(index..index + word.len(), number);
        }
    }
    copy
}

/// The value that `path` leads to, by the keys of objects and the indices of arrays, from 0.
#[inline]
pub(crate) fn descend<'a>(json: &'a str, path: &[String]) -> Option<&'a str> {
    path.iter().try_fold(json, |json, key| {
        if json.starts_with('[') {
            return elements(json).ok()?.get(key.parse::<usize>().ok()?).copied();
        }
        let mut members = Members::default();
        members.parse(json).ok()?;
        Some(members.values[columns::find(&members.keys, key)?])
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

/// The flaw that the parser found in `json`.
pub(crate) fn syntax(error: &serde_json::Error, json: &str) -> Flaw {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let line: usize =
        json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = line + error.column().saturating_sub(1);
    Cause::Json(cause.to_owned()).at(start..start + 1)
}

/// Each string of `json` and each other byte, with its index. A string also ends with its line.
pub(crate) fn tokens(json: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, mut is_open) = (end, *json.get(end)? == b'"');
        end += 1;
        while is_open {
            end += memchr::memchr3(b'"', b'\\', b'\n', json.get(end..)?)? + 1;
            is_open = json[end - 1] == b'\\';
            end += usize::from(is_open);
        }
        Some((start, &json[start..end]))
    })
}
