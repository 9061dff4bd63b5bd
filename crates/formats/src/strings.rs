//! A column of strings that is already in memory, with a puzzle or an answer in each.

use ninefold_core::{AnyGrid, GridRef, Shape, Symbols};

use crate::cause::Cause;
use crate::fault::Fault;
use crate::lone::Parsed;
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::parse::{field, reply, survey};

/// Reads strings as the fields of one column: each in any layout, but all at one size.
#[derive(Clone, Copy, Debug)]
pub struct Strings {
    notation: Notation,
    has_boards: bool,
}

impl Strings {
    /// How many strings [`Strings::settle`] looks at, at most.
    pub const SAMPLE: usize = survey::CLASSIC_RECORDS;

    /// Works out the size and the symbols from the first strings.
    pub fn settle(sample: &[String], options: &Options) -> Result<Strings, Fault> {
        let asked = Notation::of(options).map_err(|cause| Fault::of_record(cause, 1))?;
        let notation = survey::of_fields(&asked, sample, false);
        let first = sample.iter().find_map(|text| field::parse(text, &notation).ok());
        let has_boards = first.is_some_and(|it| matches!(it.grid, AnyGrid::Board(_)));
        let has_boards =
            has_boards || notation.marks_are_givens || notation.shape != Shape::CLASSIC;
        Ok(Strings { notation, has_boards })
    }

    /// The shape of every puzzle.
    pub fn shape(&self) -> Shape {
        self.notation.shape
    }

    /// The symbols of the digits.
    pub fn symbols(&self) -> Symbols {
        self.notation.symbols
    }

    /// Whether the puzzles are to be kept as boards rather than as classic grids.
    pub fn has_boards(&self) -> bool {
        self.has_boards
    }

    /// The puzzle in `text`.
    #[inline]
    pub fn puzzle(&self, text: &str) -> Result<AnyGrid, Fault> {
        match field::parse(text, &self.notation).map_err(|flaw| flaw.locate(1, text))?.grid {
            AnyGrid::Board(_) if !self.has_boards => Err(Fault::of_record(Cause::Sukaku, 1)),
            grid => Ok(grid),
        }
    }

    /// The puzzle in `text`, which may have a size and boxes of its own.
    #[inline]
    pub fn read(&self, text: &str) -> Result<Parsed, Fault> {
        Parsed::of(text, &self.notation)
    }

    /// The answer to `puzzle` in `text`, as [`read_answer`](crate::read_answer) finds it.
    #[inline]
    pub fn answer(&self, text: &str, puzzle: GridRef<'_>) -> Option<Result<AnyGrid, Fault>> {
        match reply::answer(text, Some(puzzle), &self.notation) {
            Ok(answer) => Some(Ok(answer.into_digits())),
            Err(Cause::Empty) => None,
            Err(cause) => Some(Err(Fault::of_record(cause, 1))),
        }
    }
}
