//! An array or an object with records in it, and what each of its members is.

use std::collections::VecDeque;

use super::columnar;
use super::holding::Judge;
use crate::json::{is_chat, object, parts, value_length};
use crate::parse::places;
use crate::read::choice::{is_puzzle_name, is_solution_name};
use crate::{Labels, RECORD_BYTES, WRAPPER_BYTES, variant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Record,
    Wrapper,
    /// It holds a grid, but is none of the records.
    Stray,
    /// It goes with each of the records, or they have been made of it.
    Shared,
}

#[derive(Clone, Default)]
pub(in crate::read) struct Wrapper {
    pub(super) is_object: bool,
    /// Its own, and those of the wrappers around it.
    pub(in crate::read) labels: Labels,
    /// The role and the length of each coming member of an object, as far as it has been seen.
    pub(super) plan: VecDeque<(Role, usize)>,
    /// The records that were stored by columns, and wait to be taken.
    pub(super) rows: VecDeque<String>,
    /// Whether an array has had a record, so that all its later elements are.
    pub(super) is_list: bool,
    /// Whether it has had a wrapper, so that another may hold just one record.
    pub(super) has_wrappers: bool,
    /// The names for the values of those records, if they are arrays.
    pub(super) names: Option<Vec<String>>,
    /// The keys that lead to it, as far as they tell it from others.
    path: Vec<String>,
    /// Whether the members of an object are puzzles, whatever their keys.
    is_keyed: bool,
    /// The [`likeness`] of its first record.
    like: Option<[String; 2]>,
    /// Whether several members hold records, unless it is too long to know.
    has_several: Option<bool>,
    /// Whether it has no end. What its keys mean cannot then be known, and they are left out.
    is_broken: bool,
}

impl Wrapper {
    /// The wrapper that `json` is or starts, which stands under `key` in this one. The role of each
    /// member is found now, so that a record gets the labels that come after it too.
    pub(super) fn enter(&self, key: &str, json: &str, judge: Judge) -> Wrapper {
        let (is_object, labels) = (json.starts_with('{'), self.labels.clone());
        let mut inner =
            Wrapper { is_object, labels, path: self.path_to(key, false), ..Wrapper::default() };
        let mut members = Vec::from_iter(parts(json).take_while(|_| is_object));
        let is_whole = matches!(value_length(json.as_bytes(), true), Some(Ok(_)));
        members.truncate(members.len().saturating_sub((!is_whole).into()));
        inner.is_broken = self.is_broken || (is_object && !is_whole && json.len() < WRAPPER_BYTES);
        inner.is_keyed = judge.holding(json).is_keyed();
        let table = is_whole.then(|| columnar::rows(&members, judge)).flatten();
        let (rows, columns) = table.unwrap_or_default();
        let others = || members.iter().enumerate().filter(|it| !columns.contains(&it.0));
        let first = others().find(|(_, (key, json))| inner.role(key, json, judge) == Role::Record);
        inner.like = first.map(|(_, (key, json))| likeness(key, json));
        inner.plan = members.iter().map(|member| (Role::Shared, member.1.len())).collect();
        for (index, (key, json)) in others() {
            inner.plan[index].0 = inner.role(key, json, judge);
            if inner.plan[index].0 == Role::Shared && !inner.is_broken {
                inner.labels.push((key.to_string(), (*json).into()));
            }
        }
        let holders = inner.plan.iter().filter(|it| matches!(it.0, Role::Record | Role::Wrapper));
        let count = holders.count() + usize::from(!rows.is_empty());
        Wrapper { has_several: is_whole.then_some(count > 1), rows: rows.into(), ..inner }
    }

    /// What the member `json` of an object is.
    pub(super) fn role(&self, key: &str, json: &str, judge: Judge) -> Role {
        let holding = judge.holding(json);
        let (is_puzzle, has_puzzle) = (holding.is_puzzle(), holding.path.is_some());
        let is_list = json.starts_with('[') && has_puzzle && !is_puzzle;
        // A damaged record has no puzzle, but is like the others.
        let [stem, opening] = likeness(key, json);
        let is_like = self.like.as_ref().is_some_and(|like| {
            (like[0] == stem && stem != key) || (like[1] == opening && json.starts_with('{'))
        });
        let has_grid =
            || json.len() >= RECORD_BYTES || !places::find(json, true, judge.notation).is_empty();
        match () {
            () if is_solution_name(key) && (has_puzzle || has_grid()) => Role::Stray,
            () if has_puzzle && is_chat(json) => Role::Record,
            () if holding.has_records || holding.is_keyed() || is_list => Role::Wrapper,
            () if is_puzzle && !self.is_keyed && stem == key => Role::Stray,
            () if has_puzzle || is_like => Role::Record,
            () if has_grid() => Role::Stray,
            () => Role::Shared,
        }
    }

    /// The record `json` as an object with the `key` that it stood under, unless it will do as it is.
    pub(super) fn object(&self, key: &str, json: &[u8]) -> Option<String> {
        let path = self.path_to(key, true);
        let is_plain = json[0] == b'{' || (self.labels.is_empty() && self.names.is_none());
        let json = (!is_plain || !path.is_empty()).then(|| String::from_utf8_lossy(json))?;
        let mut record = match &self.names {
            _ if json.starts_with('{') && !variant::is_object(&json) => json.into_owned(),
            _ if is_chat(&json) => object([("messages".to_owned(), &*json)]),
            // A longer row might hide a second puzzle.
            Some(names) if json.starts_with('[') && parts(&json).count() <= names.len() => {
                object(columnar::named(&json, names))
            }
            _ => object([("puzzle".to_owned(), &*json)]),
        };
        if !path.is_empty() && parts(&record).next().is_some() {
            let member = format!(",\"key\":{}", serde_json::json!(path.join(".")));
            record.insert_str(record.len() - 1, &member);
        }
        Some(record)
    }

    /// The path to the member under `key`. The key of all the records, such as `data`, says nothing.
    fn path_to(&self, key: &str, is_record: bool) -> Vec<String> {
        let is_usual = || is_puzzle_name(key) || ["data", "records", "rows"].contains(&key);
        let tells = self.is_object
            && !self.is_broken
            && (is_record || self.has_several.unwrap_or(!is_usual()));
        self.path.iter().cloned().chain(tells.then(|| key.to_owned())).collect()
    }
}

/// What records have in common: their keys but for the numbers, and their text up to a colon.
fn likeness(key: &str, json: &str) -> [String; 2] {
    let opening = json.split(':').next().filter(|_| json.starts_with('{'));
    [key.replace(char::is_numeric, ""), opening.unwrap_or_default().to_owned()]
}
