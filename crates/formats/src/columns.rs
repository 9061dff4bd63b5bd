//! The names of a record's fields, and which of them hold the puzzle and its stored answer.

use std::collections::HashSet;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Columns {
    /// No two are the same.
    pub(crate) names: Vec<String>,
    pub(crate) puzzle: Option<Place>,
    pub(crate) solution: Option<Place>,
    /// The grid that the answer is marked against.
    pub(crate) reference: Option<Place>,
    /// The field `box`, which may state the shape of the puzzle.
    pub(crate) boxes: Option<usize>,
    /// Whether the fields are JSON values rather than plain text.
    pub(crate) json: bool,
    /// Whether they are those of a JSON object that has just these keys, and no space around them.
    pub(crate) is_compact: bool,
}

/// A field, or a value nested in a JSON field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// It is past the last field if the record lacks one that it should have.
    pub(crate) index: usize,
    /// The keys and indices that lead from the field to the value.
    pub(crate) path: Vec<String>,
}

impl Place {
    pub(crate) fn field(index: usize) -> Place {
        Place { index, path: Vec::new() }
    }
}

impl Columns {
    /// The name of `place`, or the dotted path to it.
    pub(crate) fn path(&self, place: Option<&Place>) -> Option<String> {
        let place = place?;
        Some([self.names.get(place.index..=place.index)?, &place.path].concat().join("."))
    }

    /// The `places` are those of the puzzle, the answer and the reference.
    pub(crate) fn of_table(names: Vec<String>, places: [Option<usize>; 3]) -> Columns {
        let [puzzle, solution, reference] = places.map(|index| index.map(Place::field));
        Columns { boxes: boxes(&names), names, puzzle, solution, reference, ..Columns::default() }
    }
}

/// A name without padding and quotes, or the `#` that starts some headers.
pub(crate) fn bare(name: &str) -> &str {
    let is_padding =
        |symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | '\'' | '\u{feff}');
    name.trim_start_matches(['#', '%']).trim_matches(is_padding)
}

/// The column that states the shape of the boxes. Ours has a prefix if the name was taken.
pub(crate) fn boxes(names: &[String]) -> Option<usize> {
    find(names, "ninefold_box").or_else(|| find(names, "box"))
}

/// Whether `field` could be the name of a column, even with nothing to compare it to.
pub(crate) fn is_name(field: &str) -> bool {
    field.len() < 40 && bare(field).starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// The column called `wanted`: exactly, or else but for letter case and padding.
pub(crate) fn find(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let names = || names.iter().map(AsRef::as_ref);
    names().position(|name| name == wanted).or_else(|| {
        let wanted = Some(bare(wanted).to_lowercase()).filter(|wanted| !wanted.is_empty())?;
        names().position(|name| bare(name).to_lowercase() == wanted)
    })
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
