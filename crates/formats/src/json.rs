//! JSON values, kept as text. They are told apart by their brackets and quotes alone, so that one
//! which is damaged or cut short still has its parts. Only [`check`] judges the rest.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::parse::punctuation::has_byte;
use crate::{Cause, Flaw, NESTING, columns};

/// The members of an object, or the elements of an array with empty keys. Other text has none.
/// From any damage on, all is one value.
pub(crate) fn parts(json: &str) -> impl Iterator<Item = (Cow<'_, str>, &str)> + Clone {
    let mut rest = json.strip_prefix(['[', '{']).unwrap_or_default();
    std::iter::from_fn(move || {
        rest = &rest[gap(rest.as_bytes())?..];
        (!rest.starts_with([']', '}'])).then_some(())?;
        let (key, start) =
            if json.starts_with('{') { key(rest.as_bytes(), true)?? } else { ("".into(), 0) };
        let length = value_length(&rest.as_bytes()[start..], true).and_then(Result::ok);
        let value;
        (value, rest) = rest[start..].split_at(length.unwrap_or(rest.len() - start));
        Some((key, value.trim_ascii_end()))
    })
}

/// The same without their keys.
pub(crate) fn values(json: &str) -> Vec<&str> {
    parts(json).map(|part| part.1).collect()
}

/// The member of an object that has just this key.
pub(crate) fn member<'a>(json: &'a str, key: &str) -> Option<&'a str> {
    Some(parts(json).find(|part| part.0 == key)?.1)
}

/// Who speaks, if `json` is a message of a chat. Its neighbours are then of the same record.
pub(crate) fn speaker(json: &str) -> Option<&str> {
    const SPEAKERS: &str = "system developer user human assistant gpt model bot ai tool function";
    let role = parts(json).find(|part| matches!(&*part.0, "role" | "from"))?.1.trim_matches('"');
    SPEAKERS.split(' ').find(|speaker| speaker.eq_ignore_ascii_case(role))
}

/// Whether `json` is a list of such messages.
pub(crate) fn is_chat(json: &str) -> bool {
    json.starts_with('[') && parts(json).next().is_some_and(|first| speaker(first.1).is_some())
}

/// Whether `json` is a list of objects, such as those or the blocks of one message.
pub(crate) fn lists_objects(json: &str) -> bool {
    json.strip_prefix('[').is_some_and(|rest| rest.trim_ascii_start().starts_with('{'))
}

/// The value that a dotted `path` leads to, by the keys of objects and the indices of arrays, from 0.
#[inline(always)]
pub(crate) fn descend<'a>(json: &'a str, path: Option<&str>) -> Option<&'a str> {
    let Some(path) = path else { return Some(json) };
    let step = |json: &'a str, key: &str| {
        let index = || columns::find(&Vec::from_iter(parts(json).map(|part| part.0)), key);
        match json.starts_with('[') {
            true => Some(parts(json).nth(key.parse().ok()?)?.1),
            false => member(json, key).or_else(|| Some(parts(json).nth(index()?)?.1)),
        }
    };
    path.split('.').try_fold(json, step)
}

/// The values in `json` that are not to be `opened`, each by its dotted path from `name` on.
pub(crate) fn leaves<'a>(
    name: &str,
    json: &'a str,
    opened: &dyn Fn(&str) -> bool,
) -> Vec<(String, &'a str)> {
    if !json.starts_with(['[', '{']) || !opened(json) {
        return vec![(name.to_owned(), json)];
    }
    let inner = |(index, (key, value)): (usize, (Cow<str>, _))| {
        let key = if json.starts_with('[') { index.to_string().into() } else { key };
        leaves(&format!("{name}.{key}"), value, opened)
    };
    parts(json).enumerate().flat_map(inner).collect()
}

/// How far it is to the next value. Some programs put more than commas before it.
pub(crate) fn gap(bytes: &[u8]) -> Option<usize> {
    bytes
        .iter()
        .position(|it| !matches!(it, b',' | b';' | b'`' | 0x1a) && !it.is_ascii_whitespace())
}

/// The key that `bytes` start with, if any, and how far it is to its value, once that is known.
pub(crate) fn key(bytes: &[u8], is_last: bool) -> Option<Option<(Cow<'_, str>, usize)>> {
    let Ok(length) = value_length(bytes, is_last)? else { return Some(None) };
    let (key, rest) = bytes.split_at(length);
    match rest.trim_ascii_start().strip_prefix(b":").map(<[u8]>::trim_ascii_start) {
        Some(value @ [_, ..]) => {
            Some(str::from_utf8(key).ok().map(|it| (plain_text(it), bytes.len() - value.len())))
        }
        _ => (is_last || rest.trim_ascii().len() > 1).then_some(None),
    }
}

/// The length of the value that `bytes` starts with, going by its brackets and quotes alone.
pub(crate) fn value_length(bytes: &[u8], is_last: bool) -> Option<Result<usize, Flaw>> {
    let broken = |why: &str, index: usize| Some(Err(Cause::Json(why.into()).at(index..index + 1)));
    // One bit for each open bracket, set for a brace. Those beyond 128 levels go unchecked.
    let (mut braces, mut depth) = (0_u128, 0_usize);
    for (index, token) in tokens(bytes) {
        match *token {
            [b'"', .., b'\n'] => return broken("this string is never closed", index),
            [byte @ (b'[' | b'{')] => {
                (braces, depth) = (braces << 1 | u128::from(byte == b'{'), depth + 1)
            }
            [b',' | b']' | b'}' | b'\n'] if depth == 0 && index > 0 => return Some(Ok(index)),
            [b']' | b'}'] if depth == 0 => return broken("this bracket closes nothing", index),
            [b']'] if braces & 1 == 1 => return broken("this record is never closed", 0),
            [b']' | b'}'] => (braces, depth) = (braces >> 1, depth - 1),
            _ => {}
        }
        if depth == 0 && matches!(token, [.., b'"' | b']' | b'}']) {
            return Some(Ok(index + token.len()));
        }
    }
    broken("the input ends inside this record", 0).filter(|_| is_last)
}

/// Finds what is wrong with `json`, if it is not one valid value within the limit on nesting.
pub(crate) fn check(json: &str) -> Result<(), Flaw> {
    if is_deeper_than(json.as_bytes(), NESTING) {
        return Err(Cause::TooDeep.at(0..1));
    }
    let parse = |json: &str| serde_json::from_str::<IgnoredAny>(json).map(drop);
    let Err(error) = parse(json).or_else(|_| parse(&finite(json))) else { return Ok(()) };
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let line: usize =
        json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = line + error.column().saturating_sub(1);
    Err(Cause::Json(cause.to_owned()).at(start..start + 1))
}

/// Whether `json` has more than `limit` brackets open at once.
pub(crate) fn is_deeper_than(json: &[u8], limit: usize) -> bool {
    let mut depth = 0_usize;
    memchr::memchr2_iter(b'[', b'{', json).nth(limit).is_some()
        && tokens(json).any(|(_, token)| {
            depth += usize::from(matches!(token, [b'[' | b'{']));
            depth = depth.saturating_sub(matches!(token, [b']' | b'}']).into());
            depth > limit
        })
}

/// `json` with a number of the same length for each `NaN` and `Infinity`, which Python writes.
fn finite(json: &str) -> String {
    let mut copy = json.to_owned();
    for (index, _) in tokens(json.as_bytes()).filter(|(_, token)| matches!(token, [b'N' | b'I'])) {
        let before = json[..index].trim_end_matches([' ', '-', '\n', '\r', '\t']);
        let word = ["NaN", "Infinity"].into_iter().find(|word| json[index..].starts_with(word));
        if let Some(word) = word.filter(|_| before.is_empty() || before.ends_with([':', ',', '[']))
        {
            copy.replace_range(index..index + word.len(), &"1.000000"[..word.len()]);
        }
    }
    copy
}

/// The object with these `members`, whose values are JSON.
pub(crate) fn object<'a>(members: impl IntoIterator<Item = (String, &'a str)>) -> String {
    let member = |(key, value)| format!("{}:{value}", serde_json::Value::String(key));
    format!("{{{}}}", Vec::from_iter(members.into_iter().map(member)).join(","))
}

/// A value as it stands in a CSV field: a string loses its quotes, and `null` is empty.
#[inline]
pub(crate) fn plain_text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if !has_byte(text.as_bytes(), |byte| byte == b'\\') => text.into(),
        Some(text) => serde_json::from_str::<String>(json).map_or(text.into(), Cow::Owned),
        None if json == "null" => "".into(),
        None => json.into(),
    }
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
