//! The flags that say how hard the puzzles should be.

use std::ops::RangeInclusive;

use anyhow::Context;
use ninefold_generate::{Difficulty, DifficultyError};
use ninefold_logic::{Level, Score, Technique};

/// A minimal puzzle has no last value to start from, and `rate` settles no rating as high as 11.
const WITHIN_REACH: RangeInclusive<Score> = Score::from_tenths(12)..=Score::from_tenths(109);

#[derive(Debug, clap::Args)]
pub(super) struct Wishes {
    /// The level that `rate` gives: easy, medium, hard or diabolical
    #[arg(long, value_name = "L")]
    level: Option<Level>,

    /// The ER that `rate` gives, ends included: 3..4.5, 7.. or 2.6
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    rating: Option<RangeInclusive<Score>>,

    /// The hardest technique that `explain` uses, such as x-wing
    #[arg(long, value_name = "T")]
    technique: Option<Technique>,
}

impl Wishes {
    pub(super) fn asks_for_rating(&self) -> bool {
        self.level.is_some() || self.rating.is_some()
    }

    pub(super) fn difficulty(&self) -> anyhow::Result<Difficulty> {
        self.combine().with_context(|| format!("no puzzle can meet {}", self.flags()))
    }

    fn combine(&self) -> Result<Difficulty, DifficultyError> {
        let mut wanted = Difficulty::ANY;
        wanted = self.level.map_or(Ok(wanted), |level| wanted.with_level(level))?;
        wanted = self.rating.clone().map_or(Ok(wanted), |scores| wanted.with_rating(scores))?;
        self.technique.map_or(Ok(wanted), |technique| wanted.with_technique(technique))
    }

    /// Why no number of attempts would help, if that is known beforehand.
    pub(super) fn out_of_reach(&self) -> Option<String> {
        let (least, most) = self.rating.clone()?.into_inner();
        let (lowest, highest) = WITHIN_REACH.into_inner();
        (most < lowest || least > highest).then(|| {
            format!("found no puzzle for {}: minimal puzzles are rated from {lowest}, and seldom above 9.0", self.flags())
        })
    }

    /// The flags as they could be typed, for messages.
    pub(super) fn flags(&self) -> String {
        let level = self.level.map(|level| format!("--level {level}"));
        let rating = self.rating.clone().map(|scores| match scores.into_inner() {
            (least, Score::MAX) => format!("--rating {least}.."),
            (least, most) => format!("--rating {least}..{most}"),
        });
        let technique = self.technique.map(|technique| format!("--technique {technique}"));
        [level, rating, technique].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<Score>, &'static str> {
    let ends = text.split_once("..=").or_else(|| text.split_once(".."));
    let (least, most) = ends.unwrap_or((text, text));
    let parse = |end: &str, open: Score| if end.is_empty() { Ok(open) } else { end.parse() };
    match (parse(least, Score::from_tenths(0)), parse(most, Score::MAX)) {
        // `3...5` could mean `3..5` or `3..0.5`.
        (Ok(least), Ok(most)) if !text.is_empty() && !text.contains("...") => Ok(least..=most),
        _ => Err(
            "write a range such as 3..4.5 or 7.., with ratings from 0 to 25 and at most one decimal",
        ),
    }
}
