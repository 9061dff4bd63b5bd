//! Chooses a source's size and symbols, by reading its start in each notation that might do.
//!
//! It is 9×9 if any record is. Otherwise it has the notation that reads the largest share of its
//! records, and the smaller of two that read as well. So no layout needs a rule of its own.

use ninefold_core::{Candidates, Digit, GridRef, Shape, Symbols};

use super::field;
use super::notation::Notation;
use crate::Cause;

/// How many records are searched for a 9×9 puzzle.
pub(crate) const CLASSIC_RECORDS: usize = 100;

/// What one notation makes of the start of a source.
#[derive(Default)]
pub(crate) struct Tally {
    wanted: usize,
    pub(crate) records: usize,
    readable: usize,
    /// The digits that occur.
    digits: Candidates,
    has_blank: bool,
    /// Whether it has grids of this size, if only damaged ones or in a column that is in doubt.
    pub(crate) has_grids: bool,
    /// The size that the first unreadable record looks like.
    likely_size: Option<usize>,
}

impl Tally {
    /// Counts a record, and returns whether another could change what is made of `notation`.
    pub(crate) fn add(&mut self, puzzle: Result<GridRef<'_>, &Cause>, notation: &Notation) -> bool {
        self.records += 1;
        match puzzle {
            Ok(puzzle) => {
                (self.readable, self.has_grids) = (self.readable + 1, true);
                self.digits |= puzzle.values().iter().copied().filter_map(Digit::new).collect();
                self.has_blank |= puzzle.values().contains(&0);
            }
            Err(&Cause::OtherSize(_, size)) => _ = self.likely_size.get_or_insert(size),
            Err(&(Cause::Length(cells, found) | Cause::StrippedZeros(cells, found))) => {
                self.has_grids |= notation.is_classic && cells.abs_diff(found) <= 3;
            }
            Err(Cause::UnknownBlank(' ') | Cause::Rounded | Cause::Variant(_)) => {
                self.has_grids = true
            }
            Err(Cause::SeveralGrids) => self.has_grids |= notation.is_classic,
            Err(_) => {}
        }
        self.records < self.wanted && !(notation.is_classic && self.has_grids)
    }

    /// Whether it shows that these are its symbols: `0` is a digit only beside another blank.
    fn suits(&self, symbols: Symbols) -> bool {
        let has_zero = self.digits.contains(Digit::ALL[0]);
        self.has_grids
            && (symbols != Symbols::FROM_ZERO || (has_zero && self.has_blank))
            && (symbols != Symbols::LETTERS || !self.digits.is_empty())
    }
}

/// The notation of a source, given what was `asked` for, and that `read` tallies its start.
pub(crate) fn settle(asked: &Notation, mut read: impl FnMut(&Notation, &mut Tally)) -> Notation {
    let mut trial = |notation: &Notation, wanted| {
        let mut tally = Tally { wanted, ..Tally::default() };
        read(&notation.fixed(), &mut tally);
        tally
    };
    let mut shapes: Vec<Shape> = Shape::SIZES.iter().flat_map(|&it| Shape::of_size(it)).collect();
    if asked.is_classic {
        let tally = trial(asked, CLASSIC_RECORDS);
        if tally.has_grids {
            return *asked;
        }
        shapes.sort_by_key(|shape| Some(shape.size()) != tally.likely_size);
    }
    let shapes = if asked.has_shape { vec![asked.shape] } else { shapes };
    let all = [Symbols::FROM_ZERO, Symbols::LETTERS, Symbols::USUAL];
    let symbols = if asked.has_symbols { &[asked.symbols][..] } else { &all };
    if asked.has_shape && asked.has_symbols {
        return *asked;
    }
    let mut best: Option<(Notation, Tally)> = None;
    let at_size = |shape| symbols.iter().map(move |&symbols| asked.with(shape, symbols));
    for notation in shapes.into_iter().flat_map(at_size) {
        // Fewer records are enough to judge by, if they are large.
        let new = trial(&notation, (1500 / notation.cells()).clamp(5, 40));
        let is_better = |old: &Tally| new.readable * old.records > old.readable * new.records;
        if ((asked.has_symbols && new.has_grids) || new.suits(notation.symbols))
            && best.as_ref().is_none_or(|(_, old)| is_better(old))
            && let (_, new) = best.insert((notation, new))
            && new.readable == new.records
        {
            break;
        }
    }
    let Some((mut notation, tally)) = best else { return *asked };
    let has_letter =
        |it: &Tally| it.digits.iter().any(|it| notation.symbols.of(it).is_alphabetic());
    let to_first_puzzle = tally.records - tally.readable + 1;
    if !asked.has_symbols
        && has_letter(&tally)
        && has_letter(&trial(&notation.in_lowercase_only(), to_first_puzzle))
    {
        notation.symbols = notation.symbols.to_lowercase();
    }
    notation
}

/// The same for fields that each have one puzzle.
pub(crate) fn of_fields(asked: &Notation, fields: &[impl AsRef<str>], is_json: bool) -> Notation {
    settle(asked, |notation, tally| {
        fields.iter().all(|text| {
            let read = field::read(text.as_ref(), is_json, notation);
            tally.add(read.as_ref().map(|it| it.grid.as_ref()).map_err(|it| &it.cause), notation)
        });
    })
}
