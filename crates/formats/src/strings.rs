//! A column of strings that is already in memory, with a puzzle or an answer in each.

use ninefold_core::{AnyGrid, GridRef, Shape, Symbols};

use crate::cause::Cause;
use crate::fault::Fault;
use crate::lone::Parsed;
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::parse::{reply, survey};
use crate::write::{Grids, Search};

/// Reads strings as the fields of one column: each in any layout, and likeliest at one size.
#[derive(Clone, Copy, Debug)]
pub struct Strings {
    notation: Notation,
}

impl Strings {
    /// How many strings [`Strings::settle`] looks at, at most.
    pub const SAMPLE: usize = survey::CLASSIC_RECORDS;

    /// Works out the size and the symbols from the first strings.
    pub fn settle(sample: &[String], options: &Options) -> Result<Strings, Fault> {
        let asked = Notation::of(options)?;
        Ok(Strings { notation: survey::of_fields(&asked, sample, false) })
    }

    /// The shape of most puzzles.
    pub fn shape(&self) -> Shape {
        self.notation.shape
    }

    /// The symbols of the digits.
    pub fn symbols(&self) -> Symbols {
        self.notation.symbols
    }

    /// The same for the strings of a puzzle that has this `shape` and these `symbols`.
    #[must_use]
    pub fn like(&self, shape: Shape, symbols: Symbols) -> Strings {
        Strings { notation: self.notation.with(shape, symbols) }
    }

    /// The same for grids that are not being marked, such as references.
    #[must_use]
    pub fn unmarked(&self) -> Strings {
        Strings { notation: self.notation.unmarked() }
    }

    /// The puzzle in `text`, which may have a size and boxes of its own.
    #[inline]
    pub fn read(&self, text: &str) -> Result<Parsed, Fault> {
        Parsed::of(text, &self.notation)
    }

    /// `text`, which was read as `own`, once `puzzle` has become `new`. If there is a `change` of
    /// places, the grids that belong to the puzzle follow it. It is `None` if they cannot.
    pub fn rewrite(
        &self,
        (text, own): (&str, GridRef<'_>),
        (puzzle, new): (GridRef<'_>, GridRef<'_>),
        change: Option<&dyn Fn(GridRef<'_>) -> AnyGrid>,
    ) -> Option<String> {
        let mut search = Search::new((puzzle, Some(own.into())), &self.notation, change.is_some());
        let mut grids = Grids::of(text.into(), false, &search);
        grids.insist_on(None, own)?;
        let change = |grid: GridRef<'_>| change.map_or_else(|| new.into(), |change| change(grid));
        (!grids.is_stale(&mut search)).then(|| grids.rewrite(("", new), change, None))?
    }

    /// The answer to `puzzle` in `text`, as [`read_answer`](crate::read_answer) finds it.
    #[inline]
    pub fn answer(&self, text: &str, puzzle: GridRef<'_>) -> Option<Result<AnyGrid, Fault>> {
        match reply::answer(text, false, Some(puzzle), &self.notation) {
            Ok(answer) => Some(Ok(answer.into_digits())),
            Err(Cause::Empty) => None,
            Err(cause) => Some(Err(cause.into())),
        }
    }
}
