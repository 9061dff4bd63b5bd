//! The result of [`Stats`](super::Stats).

use std::collections::BTreeMap;

use ninefold_logic::{Level, Rating, Score, Technique};
use serde_json::json;

use super::Profiled;

/// Counts of a collection's puzzles, by one property at a time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// How many records there are, unreadable ones included.
    pub puzzles: u64,
    /// How many puzzles are an earlier one again, in any disguise. Past 900,000 different puzzles,
    /// it is an estimate.
    pub repeats: u64,
    /// Repeats were counted for one class in this many.
    pub(super) thinning: u64,
    profiled: u64,
    pub(super) status: BTreeMap<&'static str, u64>,
    pub(super) size: BTreeMap<usize, u64>,
    pub(super) clues: BTreeMap<usize, u64>,
    pub(super) symmetry: BTreeMap<&'static str, u64>,
    level: BTreeMap<Level, u64>,
    /// Each ER, and whether it is only a lower bound.
    rating: BTreeMap<(Score, bool), u64>,
    technique: BTreeMap<Technique, u64>,
    minimal: BTreeMap<&'static str, u64>,
}

/// How many puzzles have each value of one property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// The property's key in JSON, such as `clues`.
    pub name: &'static str,
    /// What a heading calls it.
    pub title: &'static str,
    /// Whether it counts only the [sample](Statistics::sampled) of unique puzzles.
    pub is_sampled: bool,
    /// Each value that occurs, in order, with its count.
    pub counts: Vec<(String, u64)>,
}

impl Statistics {
    /// Counts one more puzzle of the sample.
    pub fn add(&mut self, Profiled { rating, technique, is_minimal }: Profiled) {
        self.profiled += 1;
        if let Some(rating) = rating {
            count(&mut self.level, rating.level());
        }
        if let Some(rating) = rating.filter(Rating::is_classic) {
            count(&mut self.rating, (rating.er(), !rating.is_exact()));
        }
        technique.into_iter().for_each(|technique| count(&mut self.technique, technique));
        let minimal = is_minimal.map_or("unknown", |is| if is { "minimal" } else { "not-minimal" });
        count(&mut self.minimal, minimal);
    }

    /// How many puzzles the slow figures count, if that is not all the unique ones.
    pub fn sampled(&self) -> Option<u64> {
        Some(self.profiled).filter(|profiled| self.status.get("unique") > Some(profiled))
    }

    /// Whether some ratings are only lower bounds.
    pub fn has_lower_bounds(&self) -> bool {
        self.rating.keys().any(|&(_, is_bound)| is_bound)
    }

    /// The counts by status, size, clues, symmetry, level, rating, technique and minimality.
    pub fn figures(&self) -> Vec<Figure> {
        let quick = |name, title, counts| Figure { name, title, is_sampled: false, counts };
        let is_sampled = self.sampled().is_some();
        let slow = |name, title, counts| Figure { name, title, is_sampled, counts };
        let rating = |&(er, is_bound): &_| format!("{er}{}", if is_bound { "+" } else { "" });
        vec![
            quick("status", "Status", commonest_first(&self.status)),
            quick("size", "Size", named(&self.size, ToString::to_string)),
            quick("clues", "Clues", named(&self.clues, ToString::to_string)),
            quick("symmetry", "Symmetry of the clues", commonest_first(&self.symmetry)),
            slow("level", "Level", named(&self.level, ToString::to_string)),
            slow("rating", "Rating", named(&self.rating, rating)),
            slow("technique", "Hardest technique", named(&self.technique, ToString::to_string)),
            slow("minimal", "Minimality", commonest_first(&self.minimal)),
        ]
    }

    /// What a reader should know about how the figures were got, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let sampled = self.sampled().map(|_| {
            "Level, rating, technique and minimality count a random sample of the unique puzzles."
        });
        let estimated = (self.thinning > 1).then(|| {
            format!("Repeats are estimated from one class of puzzle in {}.", self.thinning)
        });
        let other_sizes =
            self.size.keys().any(|&size| size != 9).then_some("Only 9×9 puzzles have a rating, and larger ones a technique only if they are not diabolical.");
        let bounds = self.has_lower_bounds().then_some("A rating with a + is a lower bound.");
        let notes = [sampled, estimated.as_deref(), other_sizes, bounds];
        notes.into_iter().flatten().map(str::to_owned).collect()
    }

    /// A JSON object with `puzzles`, `repeats`, `repeats_exact` and `sampled`, and each of the
    /// [figures](Statistics::figures) as an object from value to count.
    pub fn to_json(&self) -> String {
        let (puzzles, repeats, is_exact) = (self.puzzles, self.repeats, self.thinning == 1);
        let mut object = json!({ "puzzles": puzzles, "repeats": repeats, "repeats_exact": is_exact, "sampled": self.sampled() });
        for Figure { name, counts, .. } in self.figures() {
            object[name] = counts.into_iter().collect();
        }
        format!("{object:#}")
    }
}

pub(super) fn count<K: Ord>(counts: &mut BTreeMap<K, u64>, key: K) {
    *counts.entry(key).or_default() += 1;
}

fn named<K>(counts: &BTreeMap<K, u64>, name: impl Fn(&K) -> String) -> Vec<(String, u64)> {
    counts.iter().map(|(key, &count)| (name(key), count)).collect()
}

fn commonest_first(counts: &BTreeMap<&str, u64>) -> Vec<(String, u64)> {
    let mut counts = named(counts, ToString::to_string);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
