//! What the user says about a source.

use std::str::FromStr;

use ninefold_core::{Grid, ParseError, Rule, Shape, Symbols};

/// A text encoding. It parses from a label of the WHATWG Encoding Standard, such as `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Encoding, ParseError> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Encoding).ok_or(ParseError(
            "no encoding has this name; some that do are windows-1252, shift_jis and utf-16le",
        ))
    }
}

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding(encoding_rs::UTF_8)
    }
}

/// What a [`Reader`](crate::Reader) cannot work out for itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) blank: Option<char>,
    pub(crate) puzzle_column: Option<String>,
    pub(crate) solution_column: Option<String>,
    pub(crate) reference_column: Option<String>,
    pub(crate) is_marking: bool,
    pub(crate) needs_tags: bool,
    pub(crate) encoding: Encoding,
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) marks_as_givens: bool,
    pub(crate) rules: u32,
    pub(crate) is_ambiguous: Option<fn(&Grid) -> bool>,
}

impl Options {
    /// UTF-8, with whatever size and symbols the source has, the usual blanks and the usual names of columns.
    pub fn new() -> Options {
        Options::default()
    }

    pub(crate) fn names_a_column(&self) -> bool {
        self.puzzle_column.is_some()
            || self.solution_column.is_some()
            || self.reference_column.is_some()
    }

    /// Accepts `blank` beside the usual blanks. A digit is always a digit.
    #[must_use]
    pub fn blank(self, blank: char) -> Options {
        Options { blank: Some(blank), ..self }
    }

    /// Takes the puzzles from this column: a name, a number from 1, or a dotted path in JSON.
    #[must_use]
    pub fn puzzle_column(self, name: impl Into<String>) -> Options {
        Options { puzzle_column: Some(name.into()), ..self }
    }

    /// Takes the stored answers from this column, named as for [`Options::puzzle_column`].
    #[must_use]
    pub fn solution_column(self, name: impl Into<String>) -> Options {
        Options { solution_column: Some(name.into()), ..self }
    }

    /// Reads the answers to mark them. One may then be cut short or be a list of placements, and a
    /// source in which several columns have different answers is refused.
    #[must_use]
    pub fn marking(self) -> Options {
        Options { is_marking: true, ..self }
    }

    /// Takes only what `<answer>` tags hold for an answer.
    #[must_use]
    pub fn tags_only(self) -> Options {
        Options { needs_tags: true, ..self }
    }

    /// Takes the grids to mark against from this column, named as for [`Options::puzzle_column`].
    #[must_use]
    pub fn reference_column(self, name: impl Into<String>) -> Options {
        Options { reference_column: Some(name.into()), ..self }
    }

    /// Decodes the source from `encoding`, unless it has a byte order mark.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Options {
        Options { encoding, ..self }
    }

    /// Reads only puzzles of this shape.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Options {
        Options { shape: Some(shape), ..self }
    }

    /// Adds `rules` to every puzzle. They are about the whole board, as those of [`Rule::listed`] are.
    #[must_use]
    pub fn rules(self, rules: &[Rule]) -> Options {
        Options { rules: rules.iter().fold(0, |bits, rule| bits | 1 << rule.kind as u32), ..self }
    }

    /// Reads digits in these symbols. If there are fewer than 25, their number is the size.
    #[must_use]
    pub fn symbols(self, symbols: Symbols) -> Options {
        Options { symbols: Some(symbols), ..self }
    }

    /// Takes the pencil marks of a 9×9 puzzle for givens if its digits alone pass this test.
    #[must_use]
    pub fn marks_as_givens_if(self, is_ambiguous: fn(&Grid) -> bool) -> Options {
        Options { is_ambiguous: Some(is_ambiguous), ..self }
    }

    /// Takes all pencil marks for givens, and not just those on a line of 729 characters.
    #[must_use]
    pub fn marks_as_givens(self) -> Options {
        Options { marks_as_givens: true, ..self }
    }
}
