//! Algorithm X.

use std::ops::ControlFlow::{self, Continue};

use crate::links::{Link, Links};

/// One move of Algorithm X. Items and options are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<'a> {
    /// No item has fewer options than this one, so each of its options will be tried.
    #[non_exhaustive]
    Choose {
        /// The item.
        item: usize,
        /// How many options it has left: at least one.
        options: usize,
    },
    /// This item is set aside, with every option that contains it.
    Cover(usize),
    /// This item and its options return.
    Uncover(usize),
    /// An option joins the partial solution.
    #[non_exhaustive]
    Select {
        /// The option.
        option: usize,
        /// How many options the chosen item had, this one included.
        among: usize,
    },
    /// This option leaves the partial solution.
    Deselect(usize),
    /// This item has no option left.
    DeadEnd(usize),
    /// These options, in the order of their selection, are an exact cover.
    Solution(&'a [usize]),
}

/// A search in progress. Each `?` leaves at once if the observer has heard enough.
pub(crate) struct Dance<F> {
    pub(crate) links: Links,
    pub(crate) selected: Vec<usize>,
    pub(crate) observer: F,
}

impl<F: FnMut(Step<'_>) -> ControlFlow<()>> Dance<F> {
    pub(crate) fn search(&mut self) -> ControlFlow<()> {
        let Some(header) = self.links.smallest_column() else {
            return (self.observer)(Step::Solution(&self.selected));
        };
        let (item, options) = (header.item(), self.links.size(header));
        if options == 0 {
            return (self.observer)(Step::DeadEnd(item));
        }
        (self.observer)(Step::Choose { item, options })?;

        self.cover(header)?;
        let mut row = self.links[header].down;
        while row != header {
            self.select(row, options)?;
            self.search()?;
            self.deselect(row)?;
            row = self.links[row].down;
        }
        self.uncover(header)
    }

    /// Takes the option of `row`, and covers its other items from left to right.
    fn select(&mut self, row: Link, among: usize) -> ControlFlow<()> {
        let option = self.links.option(row);
        (self.observer)(Step::Select { option, among })?;
        self.selected.push(option);
        let mut node = self.links[row].right;
        while node != row {
            self.cover(self.links[node].header)?;
            node = self.links[node].right;
        }
        Continue(())
    }

    /// Uncovers those items from right to left, and drops the option.
    fn deselect(&mut self, row: Link) -> ControlFlow<()> {
        let mut node = self.links[row].left;
        while node != row {
            self.uncover(self.links[node].header)?;
            node = self.links[node].left;
        }
        self.selected.pop();
        (self.observer)(Step::Deselect(self.links.option(row)))
    }

    fn cover(&mut self, header: Link) -> ControlFlow<()> {
        self.links.cover(header);
        (self.observer)(Step::Cover(header.item()))
    }

    fn uncover(&mut self, header: Link) -> ControlFlow<()> {
        self.links.uncover(header);
        (self.observer)(Step::Uncover(header.item()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backtracking_restores_every_link() {
        // Every pair of six items: the covers are the 15 ways to pair them all off.
        let mut links = Links::new(6, 0);
        let pairs = (0..6).flat_map(|second| (0..second).map(move |first| [first, second]));
        for (option, pair) in pairs.enumerate() {
            links.push_option(option, &pair);
        }
        let mut covers = 0;
        let observer = |step: Step<'_>| {
            covers += usize::from(matches!(step, Step::Solution(_)));
            Continue(())
        };
        let mut dance = Dance { links: links.clone(), selected: Vec::new(), observer };
        assert!(dance.search().is_continue());
        assert_eq!(dance.links, links);
        assert_eq!(covers, 15);
    }
}
