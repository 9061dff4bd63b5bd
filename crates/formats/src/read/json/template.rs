//! Splits objects into values. Most differ from the one before only in those, which is the fast path.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::json::{self, is_deeper_than};
use crate::parse::punctuation::has_byte;
use crate::{COLUMNS, Cause, Columns, Flaw, NESTING, offset};

/// The latest valid object.
#[derive(Default)]
pub(super) struct Template<'a> {
    pub(super) columns: Arc<Columns>,
    pub(super) values: Vec<&'a str>,
    keys: Option<Vec<Cow<'a, str>>>,
    /// What comes before each value: its key, and punctuation.
    leads: Vec<&'a str>,
    end: Option<&'a str>,
}

impl<'a> Template<'a> {
    /// Becomes that of `json`. If it has other keys, they get new `columns`.
    pub(super) fn read(
        &mut self,
        json: &'a str,
        columns: impl Fn(&[Cow<str>]) -> Columns,
    ) -> Result<(), Flaw> {
        json::check(json)?;
        let keys: Vec<_>;
        (keys, self.values) = json::parts(json).unzip();
        if keys.len() > COLUMNS {
            return Err(Cause::TooWide.at(0..1));
        }
        self.leads.clear();
        let mut from = 0;
        for value in &self.values {
            self.leads.push(&json[from..offset(json, value)]);
            from = offset(json, value) + value.len();
        }
        let is_plain = |lead: &&str| {
            matches!(lead.as_bytes(), [b'{' | b',', b'"', .., b'"', b':']) && !lead.contains('\\')
        };
        let is_compact = self.leads.iter().all(is_plain);
        if self.keys.as_ref() != Some(&keys) || (self.columns.is_compact && !is_compact) {
            let mut columns = columns(&keys);
            columns.is_compact = is_compact && columns.names == keys;
            self.columns = columns.into();
        }
        (self.keys, self.end) = (Some(keys), Some(&json[from..]));
        Ok(())
    }

    /// Finds the values of `json`, if it is valid and has the same text around them.
    pub(super) fn split(&mut self, json: &'a str) -> Option<()> {
        // With these ruled out, a string with no backslash is valid whatever it holds.
        if has_byte(json.as_bytes(), |byte| byte < b' ') {
            return None;
        }
        self.values.clear();
        let mut rest = json;
        for lead in &self.leads {
            rest = rest.strip_prefix(lead)?;
            let length = plain_length(rest.as_bytes()).or_else(|| any_length(rest))?;
            let value;
            (value, rest) = rest.split_at_checked(length)?;
            self.values.push(value);
        }
        (self.end == Some(rest)).then_some(())
    }
}

/// The length of a string with no escape, or of a whole number.
fn plain_length(json: &[u8]) -> Option<usize> {
    if let [b'"', text @ ..] = json {
        return memchr::memchr2(b'"', b'\\', text)
            .filter(|&end| text[end] == b'"')
            .map(|end| end + 2);
    }
    let digits = json.iter().position(|byte| !byte.is_ascii_digit())?;
    let is_whole = !matches!(json[digits], b'.' | b'e' | b'E');
    (is_whole && (digits == 1 || (digits > 1 && json[0] != b'0'))).then_some(digits)
}

/// The length of whatever valid value `json` starts with.
fn any_length(json: &str) -> Option<usize> {
    let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(json)).ok()?.get();
    let is_too_deep =
        value.starts_with(['[', '{']) && is_deeper_than(value.as_bytes(), NESTING - 1);
    (offset(json, value) == 0 && !is_too_deep).then_some(value.len())
}
