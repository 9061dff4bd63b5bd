//! The names of a record's fields, and which of them hold the puzzle and its stored answer.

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
    pub(crate) index: usize,
    /// The keys that lead from the field to the value.
    pub(crate) path: Vec<String>,
}

impl Place {
    pub(crate) fn field(index: usize) -> Place {
        Place { index, path: Vec::new() }
    }
}
