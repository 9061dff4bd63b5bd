//! Tables whose rows are no objects, as pandas and `datasets` write them.

use std::borrow::Cow;
use std::collections::HashMap;

use super::holding::Judge;
use crate::Notation;
use crate::columns::numbered;
use crate::json::{is_chat, object, parts, plain_text, values};
use crate::parse::field::Content;
use crate::read::choice::{is_puzzle_name, is_solution_name};

/// Each row repeats the names, so longer ones would cost far more than their text.
const LONGEST_NAME: usize = 100;

/// The names for the values of arrays that are like `row`: those of a table with no header.
pub(super) fn names(row: &str, notation: &Notation) -> Vec<String> {
    let name = |(index, json)| match Content::of_json(json, notation) {
        Content::Puzzle => "puzzle".to_owned(),
        Content::FullGrid => "solution".to_owned(),
        _ => numbered(index),
    };
    values(row).into_iter().enumerate().map(name).collect()
}

/// The values of the array `row` under these `names`.
pub(super) fn named<'a>(row: &'a str, names: &[String]) -> impl Iterator<Item = (String, &'a str)> {
    names.iter().cloned().chain((names.len()..).map(numbered)).zip(values(row))
}

/// The records of an object that has a column under each key, or the names of its columns and then
/// its rows. They come with the indices of the `members` that they were made of.
pub(super) fn rows(
    members: &[(Cow<str>, &str)],
    judge: Judge,
) -> Option<(Vec<String>, Vec<usize>)> {
    let find = |name| members.iter().position(|member| member.0 == name);
    let holders = (0..members.len()).filter(|&index| !is_solution_name(&members[index].0));
    let holders = holders.map(|index| (index, judge.holding(members[index].1)));
    let holders = Vec::from_iter(holders.filter(|it| it.1.path.is_some()).take(8));
    let (main, holding) =
        holders.iter().find(|it| holders.len() == 1 || is_puzzle_name(&members[it.0].0))?;
    let (main, json) = (*main, members[*main].1);
    let has_rows = Some(main) == find("data") && parts(json).next()?.1.starts_with('[');
    let header = find("columns").filter(|_| has_rows);
    let has_chats = parts(json).next().is_some_and(|first| is_chat(first.1));
    let is_object =
        (header.is_some() || holding.flat > 0 || has_chats).then(|| json.starts_with('{'))?;

    // A column of an object has some of the same labels, and one of an array is as long.
    let labels = Vec::from_iter(parts(json).map(|cell| cell.0));
    let rows: HashMap<&str, usize> = labels.iter().map(AsRef::as_ref).zip(0..).collect();
    let column = |index: usize| {
        let ((name, other), mut count) = (&members[index], 0);
        let mut cells = other.starts_with(&json[..1]).then(|| vec!["null"; labels.len()])?;
        for (label, value) in parts(other) {
            *cells.get_mut(if is_object { *rows.get(&*label)? } else { count })? = value;
            count += 1;
        }
        let fits = if is_object { rows.len() } else { count } == labels.len();
        let is_free = name.len() <= LONGEST_NAME && header != Some(index);
        (fits && is_free && count > 0).then_some((index, cells))
    };
    let columns = Vec::from_iter((0..members.len()).filter_map(column));
    let is_table =
        header.is_some() || columns.len() > 1 || members[main].0 == "puzzle" || has_chats;
    (is_table && columns.iter().any(|column| column.0 == main)).then_some(())?;

    let names = header.map_or(Vec::new(), |index| values(members[index].1));
    let names = Vec::from_iter(names.into_iter().map(|name| plain_text(name).into_owned()));
    let has_index =
        is_object && labels.iter().zip(0..).any(|(label, row)| label.parse() != Ok(row));
    let record = |row: usize| {
        let label = serde_json::json!(labels[row]).to_string();
        let mut fields = Vec::from_iter(has_index.then(|| ("index".to_owned(), label.as_str())));
        for (index, cells) in &columns {
            match header {
                Some(_) if *index == main => fields.extend(named(cells[row], &names)),
                _ => fields.push((members[*index].0.to_string(), cells[row])),
            }
        }
        object(fields)
    };
    let used = columns.iter().map(|column| column.0).chain(header);
    Some(((0..labels.len()).map(record).collect(), used.collect()))
}
