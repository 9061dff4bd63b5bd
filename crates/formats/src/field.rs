//! The named, typed fields of a result.

/// One column of results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// What it is called, in every format.
    pub name: &'static str,
    /// What it holds, where it is not missing.
    pub kind: Kind,
}

/// The type of a [`Field`], named after the [`Value`](crate::Value) that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Text.
    Text,
    /// A whole number.
    Integer,
    /// A number with a decimal point.
    Number,
    /// `true` or `false`.
    Bool,
    /// A grid or a board.
    Grid,
}

impl Field {
    /// The line on which a record starts.
    pub const LINE: Field = Field::new("line", Kind::Integer);

    /// The `status` of a record that holds no puzzle.
    pub const UNREADABLE: &str = "unreadable";

    /// The field called `name`.
    pub const fn new(name: &'static str, kind: Kind) -> Field {
        Field { name, kind }
    }

    /// Its value in the row of a record that holds no puzzle.
    pub fn if_unreadable<'a>(&self, line: u64, finding: &'a str) -> crate::Value<'a> {
        match self.name {
            "status" => Field::UNREADABLE.into(),
            "line" => line.into(),
            "finding" => finding.into(),
            _ => crate::Value::Missing,
        }
    }
}
