//! The flags that say how hard the puzzles should be.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::Context;
use ninefold_generate::Difficulty;
use ninefold_logic::{Level, Score, Technique};
use ninefold_operations::{Generate, parse_clues, parse_ratings};

#[derive(Debug, clap::Args)]
pub(super) struct Wishes {
    /// The number of clues, ends included: 36..45, 30.. or 40
    #[arg(long, value_name = "RANGE", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,

    /// The level that `rate` gives: easy, medium, hard or diabolical
    #[arg(long, value_name = "L")]
    level: Option<Level>,

    /// The ER that `rate` gives, ends included: 3..4.5, 7.. or 2.6; only 9×9 has one
    #[arg(long, value_name = "A..B", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Score>>,

    /// The hardest technique that `explain` uses, such as x-wing
    #[arg(long, value_name = "T")]
    technique: Option<Technique>,
}

impl Wishes {
    pub(super) fn apply(&self, generate: Generate) -> anyhow::Result<Generate> {
        let difficulty = Difficulty::new(self.level, self.rating.clone(), self.technique)
            .with_context(|| format!("no puzzle can meet {}", self.flags()))?;
        let is_rated = self.level.is_some() || self.rating.is_some();
        Ok(Generate { clues: self.clues.clone(), difficulty, is_rated, ..generate })
    }

    /// The flags as they could be typed, for messages.
    pub(super) fn flags(&self) -> String {
        let flags = [
            self.clues.as_ref().map(|clues| format!("--clues {}", typed(clues, &usize::MAX))),
            self.level.map(|level| format!("--level {level}")),
            self.rating.as_ref().map(|scores| format!("--rating {}", typed(scores, &Score::MAX))),
            self.technique.map(|technique| format!("--technique {technique}")),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn typed<T: Display + PartialEq>(range: &RangeInclusive<T>, open: &T) -> String {
    match (range.start(), range.end()) {
        (least, most) if most == open => format!("{least}.."),
        (least, most) if most == least => least.to_string(),
        (least, most) => format!("{least}..{most}"),
    }
}
