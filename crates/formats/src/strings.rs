//! A column of strings that is already in memory, with a puzzle or an answer in each.

use ninefold_core::{AnyGrid, GridRef, Shape, Symbols};

use crate::cause::Cause;
use crate::fault::Fault;
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::parse::{field, reply, survey};

/// Reads strings as the fields of one column: each in any layout, but all at one size.
#[derive(Clone, Copy, Debug)]
pub struct Strings(Notation);

impl Strings {
    /// How many strings [`Strings::settle`] looks at, at most.
    pub const SAMPLE: usize = survey::CLASSIC_RECORDS;

    /// Works out the size and the symbols from the first strings.
    pub fn settle(sample: &[String], options: &Options) -> Result<Strings, Fault> {
        let notation = survey::settle(options, |notation, evidence| {
            for (text, line) in sample.iter().zip(1..) {
                if evidence.wants_more(notation) {
                    let position = field::parse(text, notation);
                    let puzzle = position.as_ref().map(|position| position.grid.as_ref());
                    evidence.add(line, puzzle.map_err(|flaw| &flaw.cause));
                }
            }
        });
        notation.map(Strings).map_err(|cause| Fault::of_record(cause, 1))
    }

    /// The shape of every puzzle.
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// The symbols of the digits.
    pub fn symbols(&self) -> Symbols {
        self.0.symbols
    }

    /// Whether the puzzles are to be kept as boards rather than as classic grids.
    pub fn has_boards(&self) -> bool {
        self.0.has_boards
    }

    /// The puzzle in `text`.
    #[inline]
    pub fn puzzle(&self, text: &str) -> Result<AnyGrid, Fault> {
        match field::parse(text, &self.0).map_err(|flaw| flaw.locate(1, text))?.grid {
            AnyGrid::Board(_) if !self.0.has_boards => Err(Fault::of_record(Cause::Sukaku, 1)),
            grid => Ok(grid),
        }
    }

    /// The answer to `puzzle` in `text`, as [`read_answer`](crate::read_answer) finds it.
    #[inline]
    pub fn answer(&self, text: &str, puzzle: GridRef<'_>) -> Option<Result<AnyGrid, Fault>> {
        match reply::answer(text, Some(puzzle), &self.0) {
            Ok(answer) => Some(Ok(answer.into_digits(matches!(puzzle, GridRef::Board(_))))),
            Err(Cause::Empty) => None,
            Err(cause) => Some(Err(Fault::of_record(cause, 1))),
        }
    }
}
