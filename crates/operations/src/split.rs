//! Sharing puzzles out among parts, so that related ones always land together.
//!
//! The assignment is a stored format: a dataset that grows must keep its split. `docs/curating.md`
//! states it, and `tests/split.rs` pins it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ninefold_core::{AnyGrid, Defect};
use twox_hash::XxHash64;

use crate::sameness::{form, line_hash};
use crate::{Input, Keys, Operation, Sameness, Workspace};

/// Shares are counted in billionths, so that no rounding of floats can move a boundary.
const UNITS: f64 = 1e9;

const MOST_PARTS: usize = 100;

/// Among ties, this bit sets the hash of a class above that of any group.
const CLASS: u64 = 1 << 63;

/// Fewer puzzles than this swamp nothing, as they could not have their shares anyway.
const FEWEST_THAT_SWAMP: u64 = 20;

/// Gives each puzzle its part. It parses from text like `train=0.8,test=0.2`.
///
/// The part depends only on the seed, the parts' names and shares, and the class of the puzzle's
/// solution. A puzzle without exactly one, or of 6×6 or less, goes by its own class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The names of the parts, as they were given.
    pub names: Vec<String>,
    /// The parts in order of name: where each ends, and its index.
    ends: Vec<(u64, usize)>,
    /// Another seed gives another split.
    pub seed: u64,
    /// Only what is the same in this way is kept together.
    pub keys: Keys,
    /// For each class and group that is [tied](Split::tie) to another, one with a smaller hash.
    ties: HashMap<u64, u64>,
}

/// Where a [`Split`] puts one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lot {
    /// The index of its part.
    pub part: usize,
    /// The hash of its class, or of the group that this is tied to.
    class: u64,
    /// Whether that holds more than equivalent puzzles.
    is_wide: bool,
}

/// Why some parts are not a [`Split`], or it does not suit a collection.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SplitError(String);

const SYNTAX: &str = "write the parts like train=0.8,test=0.2, each with a share above 0";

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
            return Err(SplitError(format!("there may be at most {MOST_PARTS} parts")));
        }
        for (index, name) in names.iter().enumerate() {
            let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            if name.is_empty() || name.starts_with('.') || !name.chars().all(is_plain) {
                let rule = "use letters, digits, - and _";
                return Err(SplitError(format!("{name:?} cannot name a part; {rule}")));
            }
            if names[..index].iter().any(|other| other.to_lowercase() == name.to_lowercase()) {
                return Err(SplitError(format!("two parts are called {name:?}")));
            }
        }
        if !shares.iter().all(|&share| share > 0.0) {
            return Err(SplitError(SYNTAX.into()));
        }
        // Thirds written as 0.333 are near enough.
        let total: f64 = shares.iter().sum();
        let whole = [1.0, 100.0].into_iter().find(|whole| (total / whole - 1.0).abs() < 0.002);
        let sum = (total * 1e6).round() / 1e6;
        let whole =
            whole.ok_or(SplitError(format!("the shares add up to {sum}, and not to 1 or 100")))?;

        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_key(|&index| &names[index]);
        let ends = order.into_iter().scan(0, |end, index| {
            *end += (shares[index] / whole * UNITS).round() as u64;
            Some((*end, index))
        });
        let keys = Sameness::Solution.into();
        Ok(Split { ends: ends.collect(), names, seed: 0, keys, ties: HashMap::new() })
    }

    /// Keeps the class that got `lot` with every other that is tied to `group`, unless that is empty.
    ///
    /// The lots come from a first pass, by a copy of this split that has no ties.
    pub fn tie(&mut self, lot: Lot, group: &str) {
        if !group.is_empty() {
            let own = XxHash64::oneshot(self.seed, group.as_bytes()) & !CLASS;
            let roots = [lot.class | CLASS, own].map(|member| self.root(member));
            let root = roots[0].min(roots[1]);
            // Pointing them all at the root keeps the way there short.
            let members = [lot.class | CLASS, own].into_iter().chain(roots);
            self.ties.extend(members.filter(|&it| it != root).map(|it| (it, root)));
        }
    }

    fn root(&self, member: u64) -> u64 {
        let way = std::iter::successors(Some(member), |it| self.ties.get(it).copied());
        way.last().unwrap_or(member)
    }

    /// What counts the lots of a collection.
    pub fn shares(&self) -> Shares {
        let zeros = |count| (0..count).map(|_| AtomicU64::new(0)).collect();
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(end, _)| end));
        let smallest = self.ends.iter().zip(starts).map(|(&(end, _), start)| end - start).min();
        let tolerated = (smallest.unwrap_or(0) as f64 / UNITS).max(0.1);
        let has_groups = !self.ties.is_empty();
        Shares { parts: zeros(self.names.len()), solutions: zeros(1 << 14), tolerated, has_groups }
    }

    fn part(&self, hash: u64) -> usize {
        let total = self.ends.last().map_or(0, |&(end, _)| end);
        let point = (u128::from(hash) * u128::from(total)) >> 64;
        self.ends[self.ends.partition_point(|&(end, _)| u128::from(end) <= point)].1
    }
}

/// Counts [lots](Lot), from any thread and in flat memory.
#[derive(Debug)]
pub struct Shares {
    parts: Vec<AtomicU64>,
    /// By the end of the hash. Classes that meet here add next to nothing to one that swamps.
    solutions: Vec<AtomicU64>,
    /// The share of the puzzles that one class may have.
    tolerated: f64,
    /// Whether any classes were [tied](Split::tie).
    pub has_groups: bool,
}

impl Shares {
    /// Counts one more.
    pub fn add(&self, Lot { part, class, is_wide }: Lot) {
        self.parts[part].fetch_add(1, Relaxed);
        if is_wide {
            self.solutions[class as usize % self.solutions.len()].fetch_add(1, Relaxed);
        }
    }

    /// How many puzzles each part has.
    ///
    /// # Errors
    ///
    /// One class of solution has 20 puzzles or more, which is more than a tenth of them all, and
    /// more than the smallest part's share.
    pub fn counts(&self) -> Result<Vec<u64>, SplitError> {
        let counts = Vec::from_iter(self.parts.iter().map(|count| count.load(Relaxed)));
        let class = self.solutions.iter().map(|count| count.load(Relaxed)).fold(0, u64::max);
        let all: u64 = counts.iter().sum();
        if class < FEWEST_THAT_SWAMP || class as f64 <= self.tolerated * all as f64 {
            return Ok(counts);
        }
        let bond = if self.has_groups {
            "are tied together by their groups"
        } else {
            "have equivalent solutions"
        };
        Err(SplitError(format!(
            "{class} of the {all} puzzles {bond}, so one part would get them all"
        )))
    }
}

ninefold_core::impl_from_str!(Split, SplitError, |text| {
    let parts = text.split(',').map(|part| {
        let (name, share) = part.split_once('=')?;
        Some((name.trim(), share.trim().trim_end_matches('%').parse().ok()?))
    });
    Split::new(parts.collect::<Option<Vec<_>>>().ok_or(SplitError(SYNTAX.into()))?)
});

impl Operation for Split {
    type Output = Result<Lot, Defect>;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Self::Output> {
        let engine = self.keys.prepare(input, workspace);
        let hash = |form: AnyGrid| line_hash(form.as_ref(), self.seed);
        input.puzzles.iter().enumerate().map(move |(index, puzzle)| {
            let solution = match self.keys.by {
                Sameness::Exact | Sameness::Puzzle => None,
                _ => self.keys.telling_solution(engine, index, puzzle)?.map(hash),
            };
            let own =
                || hash(if self.keys.by == Sameness::Exact { puzzle.into() } else { form(puzzle) });
            let class = solution.unwrap_or_else(own);
            let root = self.root(class | CLASS);
            if root & CLASS != 0 {
                return Ok(Lot { part: self.part(class), class, is_wide: solution.is_some() });
            }
            // The least of several hashes would favour the first part, so it is hashed again.
            let part = self.part(XxHash64::oneshot(0, &root.to_le_bytes()));
            Ok(Lot { part, class: root, is_wide: true })
        })
    }
}
