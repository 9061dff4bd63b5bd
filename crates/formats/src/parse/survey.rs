//! Chooses a source's size and symbols, by reading its start in each notation that might do.
//!
//! So every layout has every size, with no rule of its own.

use std::cmp::Reverse;

use ninefold_core::{Candidates, Digit, GridRef, Shape, Symbols};

use super::notation::{Notation, WIDEST};
use crate::cause::Cause;
use crate::options::Options;

/// How many records are searched for a 9×9 puzzle.
pub(crate) const CLASSIC_RECORDS: usize = 100;

/// How many records are enough to judge any other notation by: fewer, if they are large.
fn enough_records(shape: Shape) -> usize {
    (1500 / shape.cells()).clamp(5, 40)
}

/// What one notation makes of the start of a source.
#[derive(Default)]
pub(crate) struct Evidence {
    /// How many records are wanted at most.
    limit: usize,
    records: usize,
    readable: usize,
    /// How many use over half of their size's digits. Sixteen 4×4 lines are no 16×16 grid.
    convincing: usize,
    first_line: u64,
    digits: Candidates,
    has_blank: bool,
    has_marks: bool,
    /// Whether a record was within a few cells of being read.
    has_near_miss: bool,
    /// The size that the first unreadable record looks like.
    likely_size: Option<usize>,
    /// Whether there were grids enough for the choice of a column to fail.
    pub(crate) is_refused: bool,
}

impl Evidence {
    pub(crate) fn add(&mut self, line: u64, puzzle: Result<GridRef<'_>, &Cause>) {
        self.records += 1;
        match puzzle {
            Ok(puzzle) => {
                let digits: Candidates =
                    puzzle.values().iter().copied().filter_map(Digit::new).collect();
                self.first_line = if self.readable == 0 { line } else { self.first_line };
                self.readable += 1;
                self.convincing += usize::from(digits.len() * 2 > puzzle.shape().size());
                self.has_marks |= puzzle.marks().is_some();
                self.digits |= digits;
                self.has_blank |= puzzle.values().contains(&0);
            }
            Err(&Cause::OtherSize(_, size)) => _ = self.likely_size.get_or_insert(size),
            Err(&(Cause::Length(cells, found) | Cause::StrippedZeros(cells, found))) => {
                self.has_near_miss |= cells.abs_diff(found) <= 3;
            }
            Err(_) => {}
        }
    }

    /// Whether another record could change what is made of `notation`.
    pub(crate) fn wants_more(&self, notation: &Notation) -> bool {
        self.records < self.limit && !(notation.is_classic() && self.is_classic())
    }

    fn is_clean(&self) -> bool {
        self.convincing == self.records && self.records > 0
    }

    fn is_classic(&self) -> bool {
        self.readable > 0 || self.has_near_miss || self.is_refused
    }

    fn rank(&self) -> impl Ord + use<> {
        let share = |count: usize| count * 1000 / self.records.max(1);
        (share(self.convincing), share(self.readable), Reverse(self.first_line), self.readable)
    }
}

/// The notation of a source, given that `read` gathers evidence from its start in any notation.
pub(crate) fn settle(
    options: &Options,
    mut read: impl FnMut(&Notation, &mut Evidence),
) -> Result<Notation, Cause> {
    let shape = asked_shape(options)?;
    let symbols = options.symbols.unwrap_or_default();
    let usual = Notation::new(shape.unwrap_or(Shape::CLASSIC), symbols, options);
    let mut trial = |notation: &Notation, limit| {
        let mut evidence = Evidence { limit, ..Evidence::default() };
        read(&notation.with_boards(true), &mut evidence);
        evidence
    };
    let mut likely_size = None;
    if usual.is_classic() {
        let evidence = trial(&usual, CLASSIC_RECORDS);
        if evidence.is_classic() {
            return Ok(usual.with_boards(evidence.has_marks));
        }
        likely_size = evidence.likely_size;
    } else if shape.is_some() && options.symbols.is_some() {
        return Ok(usual);
    }

    let sizes = Shape::SIZES.iter().rev().filter_map(|&size| Shape::of_size(size).ok());
    let mut shapes: Vec<Shape> = shape.map_or_else(|| sizes.collect(), |shape| vec![shape]);
    shapes.sort_by_key(|shape| Some(shape.size()) != likely_size);
    // Of two that read as well, the larger is kept.
    let mut best: Option<(Notation, Evidence)> = None;
    for shape in shapes {
        if let Some(new) = at_shape(shape, options, &mut trial)
            && best.as_ref().is_none_or(|(_, best)| new.1.rank() > best.rank())
            && best.insert(new).1.is_clean()
        {
            break;
        }
    }
    let Some((mut notation, evidence)) = best else { return Ok(usual) };
    let symbols = notation.symbols;
    let has_letter =
        |evidence: &Evidence| evidence.digits.iter().any(|digit| symbols.of(digit).is_alphabetic());
    let to_first_puzzle = evidence.records - evidence.readable + 1;
    if options.symbols.is_none()
        && has_letter(&evidence)
        && has_letter(&trial(&notation.in_lowercase_only(), to_first_puzzle))
    {
        notation.symbols = symbols.to_lowercase();
    }
    Ok(notation.with_boards(evidence.has_marks))
}

/// The symbols that read the most puzzles of one shape, if any read some.
fn at_shape(
    shape: Shape,
    options: &Options,
    trial: &mut impl FnMut(&Notation, usize) -> Evidence,
) -> Option<(Notation, Evidence)> {
    let mut with = |symbols| {
        let notation = Notation::new(shape, symbols, options);
        (notation, trial(&notation, enough_records(shape)))
    };
    let mut best = with(options.symbols.unwrap_or_default());
    // The other symbols lack the last of the usual ones, or else the first.
    let has_ends = [1, shape.size() as u8]
        .into_iter()
        .filter_map(Digit::new)
        .all(|end| best.1.digits.contains(end));
    if options.symbols.is_none() && !(best.1.is_clean() && has_ends) {
        let from_zero = Some(with(Symbols::FROM_ZERO));
        let from_zero =
            from_zero.filter(|(_, it)| it.digits.contains(Digit::ALL[0]) && it.has_blank);
        let letters = Some(with(Symbols::LETTERS)).filter(|(_, it)| !it.digits.is_empty());
        for other in from_zero.into_iter().chain(letters) {
            if other.1.readable >= best.1.readable {
                best = other;
            }
        }
    }
    Some(best).filter(|(_, evidence)| evidence.readable > 0 || evidence.is_refused)
}

/// The shape that the options give, outright or by the number of their symbols.
fn asked_shape(options: &Options) -> Result<Option<Shape>, Cause> {
    let count = options.symbols.map_or(WIDEST, |symbols| symbols.as_bytes().len());
    match options.shape {
        Some(shape) if shape.size() > count => Err(Cause::FewSymbols(shape.size(), count)),
        None if count < WIDEST => {
            Shape::of_size(count).map(Some).map_err(|_| Cause::OddSymbols(count))
        }
        shape => Ok(shape),
    }
}
