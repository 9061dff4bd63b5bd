/// What a [`Reader`](crate::Reader) cannot work out for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) blank: Option<char>,
    pub(crate) puzzle_column: Option<String>,
    pub(crate) solution_column: Option<String>,
    pub(crate) strict_answers: bool,
}

impl Options {
    /// The usual blanks, and the usual names of columns.
    pub fn new() -> Options {
        Options::default()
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

    /// Refuses a source in which several columns could be the answers, instead of taking the first.
    #[must_use]
    pub fn strict_answers(self) -> Options {
        Options { strict_answers: true, ..self }
    }
}
