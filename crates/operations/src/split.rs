//! Sharing puzzles out among parts, so that equivalent ones always land together.
//!
//! The assignment is a stored format: a dataset that grows must keep its split. `docs/curating.md`
//! states it, and `tests/split.rs` pins it.

use std::str::FromStr;

use ninefold_core::GridRef;
use ninefold_symmetry::canonical;
use twox_hash::XxHash64;

use crate::{Input, Operation, Unsupported, Workspace};

/// Shares are counted in billionths, so that no rounding of floats can move a boundary.
const UNITS: f64 = 1e9;

const MOST_PARTS: usize = 100;

/// Gives each puzzle the index of its part. It parses from text like `train=0.8,test=0.2`.
///
/// The part depends only on the seed, the parts' names and shares, and the puzzle's minlex form.
/// Other sizes and pencil-mark puzzles have no such form, so they go by the exact puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    names: Vec<String>,
    /// The parts in order of name: where each ends, and its index.
    ends: Vec<(u64, usize)>,
    seed: u64,
}

/// Why some parts are not a [`Split`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// The text is not a list of names and shares.
    #[error("write the parts like train=0.8,test=0.2, each with a share above 0")]
    Syntax,
    /// A name is empty, or has more than letters, digits, `-`, `_` and inner dots.
    #[error("{0:?} cannot name a part; use letters, digits, - and _")]
    Name(String),
    /// Two parts have this name, in some letter case.
    #[error("two parts are called {0:?}")]
    Repeated(String),
    /// The shares add up to this, and not to a whole.
    #[error("the shares add up to {0}, and not to 1 or 100")]
    Total(f64),
    /// There are more than 100 parts.
    #[error("there may be at most {MOST_PARTS} parts")]
    TooMany,
}

impl Split {
    /// A split into parts with these names and shares, which add up to 1 or to 100. Its seed is 0.
    ///
    /// # Errors
    ///
    /// The shares do not add up, or a name is repeated or would not do in a file's name.
    pub fn new<Name: Into<String>>(
        parts: impl IntoIterator<Item = (Name, f64)>,
    ) -> Result<Split, SplitError> {
        let (names, shares): (Vec<String>, Vec<f64>) =
            parts.into_iter().map(|(name, share)| (name.into(), share)).unzip();
        if names.len() > MOST_PARTS {
            return Err(SplitError::TooMany);
        }
        for (index, name) in names.iter().enumerate() {
            let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            if name.is_empty() || name.starts_with('.') || !name.chars().all(is_plain) {
                return Err(SplitError::Name(name.clone()));
            }
            if names[..index].iter().any(|other| other.to_lowercase() == name.to_lowercase()) {
                return Err(SplitError::Repeated(name.clone()));
            }
        }
        if !shares.iter().all(|&share| share > 0.0) {
            return Err(SplitError::Syntax);
        }
        // Thirds written as 0.333 are near enough.
        let total: f64 = shares.iter().sum();
        let whole = [1.0, 100.0].into_iter().find(|whole| (total / whole - 1.0).abs() < 0.002);
        let whole = whole.ok_or(SplitError::Total((total * 1e6).round() / 1e6))?;

        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_key(|&index| &names[index]);
        let ends = order.into_iter().scan(0, |end, index| {
            *end += (shares[index] / whole * UNITS).round() as u64;
            Some((*end, index))
        });
        Ok(Split { ends: ends.collect(), names, seed: 0 })
    }

    /// Another seed gives another split.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Split {
        Split { seed, ..self }
    }

    /// The names of the parts, as they were given.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    fn part(&self, puzzle: GridRef<'_>) -> usize {
        let total = self.ends.last().map_or(0, |&(end, _)| end);
        let point = (u128::from(class_hash(puzzle, self.seed)) * u128::from(total)) >> 64;
        self.ends[self.ends.partition_point(|&(end, _)| u128::from(end) <= point)].1
    }
}

/// XXH64 of the minlex form as a line, or else of the puzzle's own line.
pub(crate) fn class_hash(puzzle: GridRef<'_>, seed: u64) -> u64 {
    match puzzle.classic() {
        Some(grid) => {
            let symbol = |value: u8| if value == 0 { b'.' } else { b'0' + value };
            XxHash64::oneshot(seed, &canonical(&grid).values().map(symbol))
        }
        None => XxHash64::oneshot(seed, puzzle.to_string().as_bytes()),
    }
}

impl FromStr for Split {
    type Err = SplitError;

    fn from_str(text: &str) -> Result<Split, SplitError> {
        let parts = text.split(',').map(|part| {
            let (name, share) = part.split_once('=')?;
            Some((name.trim(), share.trim().trim_end_matches('%').parse().ok()?))
        });
        Split::new(parts.collect::<Option<Vec<_>>>().ok_or(SplitError::Syntax)?)
    }
}

impl Operation for Split {
    type Output = usize;

    fn run<'a>(
        &'a self,
        input: Input<'a>,
        _: &'a mut Workspace,
    ) -> Result<impl Iterator<Item = usize>, Unsupported> {
        Ok(input.puzzles().iter().map(|puzzle| self.part(puzzle)))
    }

    fn is_quick(&self) -> bool {
        true
    }
}
