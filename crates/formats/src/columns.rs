//! The names of a record's fields, and which of them hold the puzzle and its stored answer.

use std::collections::HashSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    /// No two are the same.
    pub(crate) names: Vec<String>,
    pub(crate) puzzle: Option<Place>,
    pub(crate) solution: Option<Place>,
    /// Whether the fields are JSON values rather than plain text.
    pub(crate) json: bool,
}

/// A field, or a value nested in a JSON field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// It is past the last field if the record lacks one that it should have.
    pub(crate) index: usize,
    /// The keys that lead from the field to the value.
    pub(crate) path: Vec<String>,
}

impl Place {
    pub(crate) fn field(index: usize) -> Place {
        Place { index, path: Vec::new() }
    }
}

/// What a column without a name is called.
pub(crate) fn numbered(index: usize) -> String {
    format!("column_{}", index + 1)
}

/// `names`, with the number of its column added to each that has been seen before.
pub(crate) fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    let rename = |(index, mut name): (usize, String)| {
        while !seen.insert(name.clone()) {
            name = if name.is_empty() { numbered(index) } else { format!("{name}_{}", index + 1) };
        }
        name
    };
    names.into_iter().enumerate().map(rename).collect()
}
