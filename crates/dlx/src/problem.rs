//! Stating an exact cover problem, and checking an answer to it.

use std::ops::ControlFlow::{self, Break, Continue};

use bitvec::bitvec;
use bitvec::vec::BitVec;

use crate::links::{Link, Links};
use crate::search::{Dance, Step};

/// An exact cover problem. Items are numbered from 0, and so are options, as they are added.
///
/// The search recurses once for each option of a solution, so solutions of up to some thousands of
/// options fit an ordinary stack. Building panics past 2³² items and entries in all.
#[derive(Clone, Debug)]
pub struct ExactCover {
    primary: usize,
    pub(crate) items: usize,
    pub(crate) options: Vec<Box<[usize]>>,
    links: Links,
}

/// Why a list of items is not an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// The problem has no item with this number.
    #[error("there is no item {0}")]
    UnknownItem(usize),
    /// This item is listed twice.
    #[error("item {0} is listed twice")]
    RepeatedItem(usize),
    /// No item is primary, so the search could never select the option.
    #[error("an option needs at least one primary item")]
    NoPrimaryItem,
}

impl ExactCover {
    /// A problem with this many items, each to be covered exactly once, and no options yet.
    pub fn new(items: usize) -> ExactCover {
        ExactCover::with_secondary(items, 0)
    }

    /// A problem whose `primary` items are followed by `secondary` ones, which are covered *at most*
    /// once, like the diagonals in the problem of N queens.
    pub fn with_secondary(primary: usize, secondary: usize) -> ExactCover {
        let links = Links::new(primary, secondary);
        ExactCover { primary, items: primary + secondary, options: Vec::new(), links }
    }

    /// Adds the option that covers `items`, and returns its number.
    ///
    /// # Errors
    ///
    /// An item is unknown or repeated, or none is primary. The problem is then unchanged.
    pub fn add_option(&mut self, items: &[usize]) -> Result<usize, OptionError> {
        let mut seen = bitvec![0; self.items];
        for &item in items {
            if item >= self.items {
                return Err(OptionError::UnknownItem(item));
            }
            if seen.replace(item, true) {
                return Err(OptionError::RepeatedItem(item));
            }
        }
        if items.iter().all(|&item| item >= self.primary) {
            return Err(OptionError::NoPrimaryItem);
        }
        let option = self.options.len();
        self.links.push_option(option, items);
        self.options.push(items.into());
        Ok(option)
    }

    /// Whether `options` are a solution. This check shares nothing with the search.
    pub fn is_solved_by(&self, options: &[usize]) -> bool {
        self.items_of(options).is_some_and(|covered| covered[..self.primary].all())
    }

    /// The items of `options`, unless two of them overlap or one does not exist.
    fn items_of(&self, options: &[usize]) -> Option<BitVec> {
        let mut covered = bitvec![0; self.items];
        for &option in options {
            if self.options.get(option)?.iter().any(|&item| covered.replace(item, true)) {
                return None;
            }
        }
        Some(covered)
    }

    /// The options of one solution in ascending order, if there is any.
    pub fn first_solution(&self) -> Option<Vec<usize>> {
        let mut first = None;
        let _ = self.search(&[], |step| match step {
            Step::Solution(options) => {
                first.insert(options.to_vec()).sort_unstable();
                Break(())
            }
            _ => Continue(()),
        });
        first
    }

    /// Finds every solution that includes the options `given`, and tells `observer` each step until
    /// it breaks. If the given options overlap, or one does not exist, there are no steps.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use ninefold_dlx::{ExactCover, Step};
    ///
    /// let mut problem = ExactCover::new(2);
    /// for items in [&[0, 1][..], &[0], &[1]] {
    ///     problem.add_option(items)?;
    /// }
    /// let mut solutions = Vec::new();
    /// let _ = problem.search(&[], |step| {
    ///     if let Step::Solution(options) = step {
    ///         solutions.push(options.to_vec());
    ///     }
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(solutions, [vec![0], vec![1, 2]]);
    /// # Ok::<(), ninefold_dlx::OptionError>(())
    /// ```
    pub fn search(
        &self,
        given: &[usize],
        observer: impl FnMut(Step<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(covered) = self.items_of(given) else { return Continue(()) };
        // The dance is on a copy, so a search that is cut short has nothing to put back.
        let mut links = self.links.clone();
        for item in covered.iter_ones() {
            links.cover(Link::header_of(item));
        }
        Dance { links, selected: given.to_vec(), observer }.search()
    }
}
