//! The names of a record's fields, and which of them hold the puzzle and its stored answer.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use ninefold_core::Grid;

use crate::batch::line;
use crate::json::{descend, lists_objects};
use crate::parse::{field, sized};
use crate::{Flaw, Notation, Position, offset};

/// Fields that many records share, such as the `split` in the name of their folder. Each is a name
/// and a JSON value.
pub type Labels = Vec<(String, Arc<str>)>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Columns {
    /// No two are the same.
    pub(crate) names: Vec<String>,
    /// The values of the last of those, which are not stored with each record.
    pub(crate) labels: Vec<Arc<str>>,
    pub(crate) puzzle: Option<Place>,
    pub(crate) solution: Option<Place>,
    /// The grid that the answer is marked against.
    pub(crate) reference: Option<Place>,
    /// Whether the puzzle was found unasked in the first record, so that a later one may have it elsewhere.
    pub(crate) is_sought: bool,
    /// A field with the name of a reply, beside the one that is being marked unasked.
    pub(crate) unmarked_reply: Option<usize>,
    /// The runs of columns that have a cell each. Such a grid goes by its first column.
    pub(crate) spreads: Vec<Range<usize>>,
    /// The field `box`, which may state the shape of the puzzle.
    pub(crate) boxes: Option<usize>,
    /// A field that goes by its name for one cell, as `row` does beside `col`.
    pub(crate) cell: Option<usize>,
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
    /// The dotted path from the field to the value.
    pub(crate) path: Option<String>,
}

impl Place {
    pub(crate) fn field(index: usize) -> Place {
        Place { index, path: None }
    }

    /// Where `path` leads: to a key with just that name, or else through a key or an index at each dot.
    pub(crate) fn of(names: &[impl AsRef<str>], path: &str) -> Option<Place> {
        find(names, path).map(Place::field).or_else(|| {
            let (first, rest) = path.split_once('.')?;
            Some(Place { index: find(names, first)?, path: Some(rest.to_owned()) })
        })
    }
}

impl Columns {
    /// The name of `place`, or the dotted path to it.
    pub(crate) fn path(&self, place: Option<&Place>) -> Option<String> {
        let (name, path) = (self.names.get(place?.index)?, place?.path.as_ref());
        path.map(|path| format!("{name}.{path}")).or(Some(name.clone()))
    }

    /// Columns with these `names`, none of which has been chosen for anything yet.
    pub(crate) fn new(names: Vec<String>, json: bool, notation: &Notation) -> Columns {
        // Ours has a prefix if the name was taken.
        let boxes = find(&names, "ninefold_box").or_else(|| find(&names, "box"));
        let named = |word: &str| {
            let is_it = |name: &str| {
                name.trim_start_matches("target_")
                    .trim_start_matches("next_")
                    .eq_ignore_ascii_case(word)
            };
            names.iter().position(|name| is_it(name))
        };
        let row = named("row").filter(|_| named("col").or(named("column")).is_some());
        let cell = row.or_else(|| named("cell"));
        let mut spreads = Vec::from_iter(numbered_cells(&names, notation.cells()));
        spreads.retain(|run| is_in_order(&names[run.clone()]));
        Columns { spreads, names, boxes, cell, json, ..Columns::default() }
    }

    /// Those of a line or a drawn grid.
    pub(crate) fn of_line() -> Columns {
        let (names, puzzle) = (vec!["puzzle".to_owned()], Some(Place::field(0)));
        Columns { names, puzzle, solution: Some(Place::field(line::ANSWER)), ..Columns::default() }
    }

    /// The `field` in column `index`. The cells of a spread are one list in its first column.
    #[inline(always)]
    pub(crate) fn value<'a>(
        &self,
        index: usize,
        field: impl Fn(usize) -> Option<&'a str>,
    ) -> Option<Cow<'a, str>> {
        let Some(spread) = self.spreads.iter().find(|spread| spread.contains(&index)) else {
            return field(index).map(Cow::Borrowed);
        };
        let cells = spread.clone().take_while(|_| index == spread.start).map_while(field);
        let cells = Vec::from_iter(cells).join(",");
        Some(if self.json { format!("[{cells}]") } else { cells }.into())
    }

    /// The fast path of [`read`](Columns::read): the puzzle's `field` is a classic grid's cells.
    #[inline(always)]
    pub(crate) fn plain<'a>(
        &self,
        field: impl Fn(usize) -> &'a str,
        notation: &Notation,
    ) -> Option<Grid> {
        let place = self.puzzle.as_ref().filter(|it| it.path.is_none() && self.boxes.is_none())?;
        field::plain(field(place.index), self.json, notation)
    }

    /// Reads the puzzle of a record, if it has a `field` for one. Any flaw is placed in that field.
    pub(crate) fn read<'a>(
        &self,
        field: impl Fn(usize) -> Option<&'a str>,
        notation: &Notation,
    ) -> Option<Result<Position, Flaw>> {
        let place = self.puzzle.as_ref()?;
        let whole = self.value(place.index, &field)?;
        // Where a list of messages or of blocks was, a later record may have just the text, or the reverse.
        let text = || Some(&*whole).filter(|it| self.is_sought && it.starts_with('"'));
        let value = descend(&whole, place.path.as_deref()).or_else(text)?;
        let is_json = self.json && !(self.is_sought && lists_objects(value));
        let boxes = self.boxes.and_then(|index| field(index).or(self.label(index)));
        let position = sized::read(value, boxes, is_json, notation);
        Some(position.map_err(|flaw| flaw.moved(offset(&whole, value))))
    }

    pub(crate) fn add_label(&mut self, name: &str, value: &Arc<str>) {
        self.boxes = self.boxes.or((name == "box").then_some(self.names.len()));
        self.names.push(name.to_owned());
        self.labels.push(Arc::clone(value));
        self.is_compact = false;
    }

    /// The value of the column `index`, if that is a label.
    pub(crate) fn label(&self, index: usize) -> Option<&str> {
        Some(self.labels.get((index + self.labels.len()).checked_sub(self.names.len())?)?)
    }
}

/// The runs of `names` that number the cells of up to three grids, as `r1c1` or `A1` and so on do.
pub(crate) fn numbered_cells(names: &[String], cells: usize) -> impl Iterator<Item = Range<usize>> {
    let letters = |name: &String| {
        name.contains(char::is_numeric).then(|| name.matches(|it: char| !it.is_numeric()).count())
    };
    let runs =
        names.chunk_by(move |one, next| letters(one).is_some() && letters(one) == letters(next));
    let mut end = 0;
    runs.flat_map(move |run| {
        end += run.len();
        let are_grids = run.len() % cells == 0 && run.len() <= 3 * cells;
        (end - run.len()..end)
            .step_by(cells)
            .filter(move |_| are_grids)
            .map(move |it| it..it + cells)
    })
}

/// Cells that were sorted as text, with `c10` before `c2`, are in no order that we could read.
pub(crate) fn is_in_order(names: &[String]) -> bool {
    let rank = |name: &String| {
        let numbers = name.split(|it: char| !it.is_numeric()).flat_map(str::parse::<usize>);
        (name.replace(char::is_numeric, ""), Vec::from_iter(numbers))
    };
    names.iter().map(rank).is_sorted_by(|a, b| a < b)
}

/// A name without padding and quotes, or the `#` that starts some headers.
pub(crate) fn bare(name: &str) -> &str {
    let is_padding =
        |symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | '\'' | '\u{feff}');
    name.trim_start_matches(['#', '%']).trim_matches(is_padding)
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
