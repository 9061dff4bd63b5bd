//! What the user says about a source.

use ninefold_core::{AnyGrid, GridRef, ParseError, Rule, Shape, Status, Symbols};

/// A text encoding. It parses from a label of the WHATWG Encoding Standard, such as `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

ninefold_core::impl_from_str!(Encoding, ParseError, |label| {
    let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
    encoding.map(Encoding).ok_or(ParseError(
        "no encoding has this name; some that do are windows-1252, shift_jis and utf-16le",
    ))
});

ninefold_core::impl_default!(Encoding, Encoding(encoding_rs::UTF_8));

/// Gives the status of a puzzle, and a solution if it has any.
pub type Solve = fn(GridRef<'_>) -> (Status, Option<AnyGrid>);

/// What a [`Reader`](crate::Reader) cannot work out for itself. The default is UTF-8, with whatever size and
/// symbols the source has, the usual blanks and the usual names of columns.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Accepted beside the usual blanks. A digit is always a digit.
    pub blank: Option<char>,
    /// The column with the puzzles: a name, a number from 1, or a dotted path in JSON.
    pub puzzle_column: Option<String>,
    /// The column with the stored answers, named in the same way.
    pub solution_column: Option<String>,
    /// The column with the grids to mark against, named in the same way.
    pub reference_column: Option<String>,
    /// Reads the answers to mark them. One may then be cut short or be a list of placements, and a
    /// source in which several columns have different answers is refused.
    pub is_marking: bool,
    /// Takes only what `<answer>` tags hold for an answer.
    pub needs_tags: bool,
    /// Whether the comments that go with a record will be written. The reader then waits for the first
    /// few records, which show whose they are.
    pub keeps_comments: bool,
    /// That of the source, unless it has a byte order mark.
    pub encoding: Encoding,
    /// Reads only puzzles of this shape.
    pub shape: Option<Shape>,
    /// Reads digits in these symbols. If there are fewer than 25, their number is the size.
    pub symbols: Option<Symbols>,
    /// Takes all pencil marks for givens, and not just those on a line of 729 characters.
    pub marks_as_givens: bool,
    /// Added to every puzzle. They are about the whole board, as those of [`Rule::listed`] are.
    pub rules: Vec<Rule>,
    /// Given to every record that has no field of the same name.
    pub labels: crate::Labels,
    /// Tells whether the pencil marks of a 9×9 puzzle are givens, since its digits alone have several
    /// solutions, and whether a record quotes a part of its solution.
    pub solve: Option<Solve>,
}

impl Options {
    /// The same for text that has been decoded already.
    pub(crate) fn decoded(&self) -> Options {
        Options { encoding: Encoding::default(), ..self.clone() }
    }

    pub(crate) fn names_a_column(&self) -> bool {
        let names = [&self.puzzle_column, &self.solution_column, &self.reference_column];
        names.iter().any(|name| name.is_some())
    }
}
