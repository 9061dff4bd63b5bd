//! Why a record cannot be read, and which option might help.

use crate::{COLUMNS, LINE_BYTES, NESTING, RECORD_BYTES};

/// Which of the [`Options`](crate::Options) might help. A front end says it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// This symbol may be the blank.
    Blank(char),
    /// The puzzle column can be a path to a nested value.
    PuzzlePath,
    /// Several columns could be the puzzle column.
    ChoosePuzzles,
    /// Several columns could be the solution column.
    ChooseAnswers,
    /// There are only solutions, which the puzzle column can name.
    SolutionsAsPuzzles,
    /// The text around the puzzles can be expected, or dropped.
    Notes,
    /// That text can be dropped.
    NoNotes,
    /// Each record can be taken by itself, without what goes with it.
    Apart,
    /// The source has some other encoding.
    Encoding,
    /// A spreadsheet may have stripped the zeros that the puzzle started with.
    LeadingZeros,
    /// The puzzle has this size, which is not the source's.
    Size(usize),
}

/// Where there are two numbers, the first is what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("a puzzle has {0} cells, but this has {1}")]
    Length(usize, usize),
    #[error("a row has {0} cells, but this has {1}")]
    RowLength(usize, usize),
    #[error("a grid has {0} rows, but this has {1}")]
    Rows(usize, usize),
    #[error("{0:?} is neither a digit nor a blank")]
    Character(char),
    /// A character that is frequent enough to be the blank.
    #[error("{0:?} is neither a digit nor a blank")]
    UnknownBlank(char),
    #[error("{1:?} is neither a digit from 1 to {0} nor a blank")]
    Value(usize, String),
    #[error("these {0} cells are in groups of unequal size, so one may be something else")]
    Grouping(usize),
    #[error("a blank line or a rule divides these {0} rows, so they may be parts of two grids")]
    Divided(usize),
    #[error("it is unclear which empty rows belong to this grid; write 0 in one of their cells")]
    EmptyRows,
    #[error(
        "the rows of this grid have empty fields to spare, so it is unclear which are its blanks"
    )]
    EmptyColumns,
    #[error("this grid has both blanks and cells with several digits")]
    MarksAndBlanks,
    #[error("a deleted candidate is three digits from 1 to 9: the digit, its row and its column")]
    DeletedCandidate,
    #[error(
        "in a line of pencil marks each digit has its own place, and this is not that of {0:?}"
    )]
    MisplacedMark(char),
    #[error("the field is empty")]
    Empty,
    #[error("there is no grid in this field")]
    NoGrid,
    #[error("there are no <answer> tags")]
    NoTags,
    #[error("the puzzle is missing, and this stands in its place")]
    Missing,
    #[error("there is more than one grid in this field; give each a record of its own")]
    SeveralGrids,
    #[error("{0:?} may be the answer to mark, and not the column that the first records had")]
    LateReply(String),
    #[error("this row has a second puzzle, and no header says which is meant")]
    SecondPuzzle,
    #[error("this holds a grid, but is beside the records and not one of them")]
    Stray,
    #[error(
        "it is unclear which puzzle a rule on a line of its own belongs to; put each puzzle on one \
         line with its rules, or a blank line between puzzles"
    )]
    LooseRule,
    #[error("this comment holds a puzzle; remove its sign to have it read, or else the line")]
    Commented,
    #[error(
        "a grid ends here among words or markup; put it on lines of its own, or in a JSON string"
    )]
    AmongWords,
    #[error("the puzzle is missing, and this is its solution")]
    OnlySolution,
    #[error("this record has no {0:?}")]
    MissingKey(String),
    #[error("no key of this record holds a puzzle")]
    NoPuzzleKey,
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("this quote is never closed; close it, and double any quote inside a field")]
    OpenQuote,
    #[error(
        "this quote is closed only after other rows with puzzles; close it, and double any quote \
         inside a field"
    )]
    StrayQuote,
    #[error("this is binary data, not text")]
    Binary,

    #[error("this looks like a {1}×{1} puzzle, and only {0}×{0} is being read")]
    OtherSize(usize, usize),
    #[error("{1} symbols are listed, but a {0}×{0} puzzle has {0}")]
    FewSymbols(usize, usize),
    #[error("{0} symbols are listed, but no size of puzzle has that many")]
    OddSymbols(usize),
    #[error("this may be a puzzle in some program's packed form; export it as plain cells")]
    Packed,
    #[error("{0}")]
    Variant(String),
    #[error("this saved game is damaged, or of an unknown version")]
    SavedGame,
    #[error(
        "a spreadsheet turned the digits into a number and they are lost; import the column as text"
    )]
    LostDigits,
    #[error("this has {1} digits instead of {0}")]
    StrippedZeros(usize, usize),
    #[error(
        "there are only zeros after about 15 digits, so a spreadsheet probably rounded this; \
         import the column as text, or write its blanks as dots"
    )]
    Rounded,

    #[error(
        "this record is longer than the limit of {} MiB, or {} in JSON Lines; put each puzzle on a \
         line of its own, or in its own element of a JSON array",
        RECORD_BYTES >> 20,
        LINE_BYTES >> 20
    )]
    TooLong,
    #[error("this record has more than the limit of {COLUMNS} columns; drop some")]
    TooWide,
    #[error("this record is nested deeper than the limit of {NESTING} levels; flatten it")]
    TooDeep,
}

impl Cause {
    pub(crate) fn advice(&self) -> Option<Advice> {
        match *self {
            Cause::UnknownBlank(symbol) => Some(Advice::Blank(symbol)),
            Cause::SecondPuzzle => Some(Advice::ChoosePuzzles),
            Cause::LateReply(_) => Some(Advice::ChooseAnswers),
            Cause::NoPuzzleKey => Some(Advice::PuzzlePath),
            Cause::StrippedZeros(..) => Some(Advice::LeadingZeros),
            Cause::OtherSize(_, size) => Some(Advice::Size(size)),
            _ => None,
        }
    }

    /// There should have been `cells`, but `count` were found and could not be read as such.
    pub(crate) fn miscount(cells: usize, count: usize) -> Cause {
        if count == cells { Cause::Grouping(count) } else { Cause::Length(cells, count) }
    }

    /// `token` should have been one cell of a grid with `size` rows.
    pub(crate) fn value(size: usize, token: &str) -> Cause {
        Cause::Value(size, token.chars().take(20).collect())
    }
}
