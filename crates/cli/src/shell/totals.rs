//! What a run came to.

use std::time::Duration;

use indicatif::HumanCount;

use super::{Exit, console};

/// The label under which unreadable records are tallied.
pub(super) const UNREADABLE: &str = "unreadable";

#[derive(Debug, Default)]
pub(crate) struct Totals {
    pub(super) records: u64,
    pub(super) exit: Exit,
    pub(super) elapsed: Duration,
    /// In order of first appearance.
    tallies: Vec<(&'static str, u64)>,
}

impl Totals {
    /// How many records there were, unreadable ones included.
    pub(crate) fn records(&self) -> u64 {
        self.records
    }

    /// How many were tallied under `label`.
    pub(crate) fn count(&self, label: &str) -> u64 {
        self.tallies.iter().find(|tally| tally.0 == label).map_or(0, |tally| tally.1)
    }

    pub(crate) fn exit(&self) -> Exit {
        self.exit
    }

    /// Sums up in one line, if someone is watching and there is more than one puzzle to sum up.
    pub(crate) fn summarize(&self) -> Exit {
        if self.records > 1 {
            let seconds = self.elapsed.as_secs_f64();
            let rate = HumanCount((self.records as f64 / seconds).round() as u64);
            console::summary(format_args!("{} ({seconds:.3} s, {rate} a second)", self.by_label()));
        }
        self.exit
    }

    /// Such as `3 puzzles: 2 unique, 1 invalid`.
    pub(crate) fn by_label(&self) -> String {
        let mut tallies = self.tallies.clone();
        tallies.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let mut text = console::counted(self.records, "puzzle");
        for (index, (label, count)) in tallies.into_iter().enumerate() {
            text +=
                &format!("{} {} {label}", if index == 0 { ":" } else { "," }, HumanCount(count));
        }
        text
    }

    #[inline]
    pub(super) fn tally(&mut self, label: &'static str, count: u64) {
        // Comparing addresses first spares the usual case a call to compare the text.
        let is_same = |other: &str| std::ptr::eq(other, label) || other == label;
        match self.tallies.iter_mut().find(|tally| is_same(tally.0)) {
            Some(tally) => tally.1 += count,
            None => self.tallies.push((label, count)),
        }
    }

    #[inline]
    pub(super) fn worsen(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    pub(super) fn add(&mut self, other: &Totals) {
        self.records += other.records;
        self.worsen(other.exit);
        other.tallies.iter().for_each(|&(label, count)| self.tally(label, count));
    }
}
