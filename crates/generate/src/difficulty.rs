use std::ops::RangeInclusive;

use ninefold_core::GridRef;
use ninefold_logic::{Level, Position, Score, Technique};

use crate::{Generator, Puzzle, WishError};

/// Above this rating, hardly one dug puzzle in ten thousand is left.
const HARDEST_DUG: Score = Score::from_tenths(90);

/// A minimal puzzle has no last value to start from, and no puzzle is known to be above 11.9.
const WITHIN_REACH: [Score; 2] = [Score::from_tenths(12), Score::from_tenths(119)];

/// How hard a puzzle should be: a test to pick some out of a [`Generator`]'s.
///
/// Each wish narrows it further, and wishes that contradict each other are refused.
///
/// ```
/// use ninefold_generate::{Difficulty, Generator};
/// use ninefold_logic::{Level, Technique};
///
/// let wanted = Difficulty::new(None, None, Some(Technique::NakedPair))?;
/// // Some wishes are rare and some impossible, so bound the attempts.
/// let mut attempts = Generator::new(7).puzzles().take(10_000);
/// assert!(attempts.any(|puzzle| wanted.admits(&puzzle)));
///
/// assert!(Difficulty::new(Some(Level::Easy), None, Some(Technique::NakedPair)).is_err());
/// # Ok::<(), ninefold_generate::WishError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Difficulty {
    least: Score,
    most: Score,
    pub(crate) technique: Option<Technique>,
    /// Whether a rating was asked for by number, which only the classic grid has.
    has_number: bool,
}

impl Difficulty {
    /// Admits every puzzle.
    pub const ANY: Difficulty = Difficulty {
        least: Score::from_tenths(0),
        most: Score::MAX,
        technique: None,
        has_number: false,
    };

    /// Admits the puzzles that meet whichever of these wishes there are. [`Position::rate`] must put
    /// them in the `level`, with an ER in `rating`. One that is only a lower bound is admitted only if
    /// the range ends at [`Score::MAX`]. [`Position::explain`] must use the `technique`, and nothing harder.
    ///
    /// # Errors
    ///
    /// No puzzle can meet them all.
    pub fn new(
        level: Option<Level>,
        rating: Option<RangeInclusive<Score>>,
        technique: Option<Technique>,
    ) -> Result<Difficulty, WishError> {
        let (mut least, mut most, has_number) = (Score::default(), Score::MAX, rating.is_some());
        for scores in level.map(Level::scores).into_iter().chain(rating) {
            (least, most) = (least.max(*scores.start()), most.min(*scores.end()));
        }
        Err(WishError::Wrong(match technique.map(|it| (it, ratings_of(it).into_inner())) {
            _ if least > most => format!("no rating is at least {least} and at most {most}"),
            Some((it, _)) if !it.is_taught() => {
                format!("explanations never use {it}; they take that step as {}", it.taught_as())
            }
            Some((it, (from, Score::MAX))) if from > most => {
                format!("a puzzle whose hardest step is {it} is rated {from} or more")
            }
            Some((it, (from, to))) if from > most || to < least => {
                format!("a puzzle whose hardest step is {it} is rated from {from} to {to}")
            }
            _ => return Ok(Difficulty { least, most, technique, has_number }),
        }))
    }

    /// Refuses what no puzzle of `generator` can be, as far as that is known.
    pub(crate) fn check(&self, generator: &Generator) -> Result<(), WishError> {
        let (shape, [lowest, highest]) = (generator.shape, WITHIN_REACH);
        let is_minimal = generator.clues.is_none() && generator.pattern.is_none();
        let most = self.technique.map_or(self.most, |it| self.most.min(*ratings_of(it).end()));
        let is_beyond_singles = self.least > *Level::Easy.scores().end()
            || self.technique > Some(Technique::HiddenSingle);
        Err(WishError::Wrong(match self.technique {
            _ if self.has_number && !generator.is_classic() => {
                "only classic 9×9 puzzles have a rating; ask for a level or a technique".into()
            }
            _ if shape.size() == 4 && generator.is_plain() && is_beyond_singles => {
                "every 4×4 puzzle is easy, and needs no more than hidden singles".into()
            }
            Some(it) if it.is_for_variants() && !generator.has_sums() => {
                format!("only variants with sums or pairs, such as killers, need {it}")
            }
            Some(it) if shape.size() < least_size(it) => format!("no {shape} puzzle needs {it}"),
            _ if self.least > highest || is_minimal && most < lowest => {
                return Err(WishError::OutOfReach(format!(
                    "minimal puzzles are rated from {lowest}, and none is known above {highest}"
                )));
            }
            _ => return Ok(()),
        }))
    }

    /// Whether a puzzle can be too hard for it.
    pub(crate) fn has_ceiling(&self) -> bool {
        self.most < Score::MAX || self.technique.is_some()
    }

    /// Whether only easy puzzles will do.
    pub(crate) fn is_easy(&self) -> bool {
        self.most <= *Level::Easy.scores().end()
    }

    /// Whether `puzzle`, which is unique, is no harder than is wanted.
    pub(crate) fn covers(&self, puzzle: GridRef<'_>) -> bool {
        let position = Position::assume_unique(puzzle);
        (self.most == Score::MAX || position.rate_up_to(self.most).is_exact())
            && self.technique.is_none_or(|wanted| position.hardest_step(wanted).is_some())
    }

    /// Text that only equal difficulties share. It is empty for [`Difficulty::ANY`].
    pub(crate) fn wishes(&self) -> String {
        let technique = self.technique.map_or("", Technique::name);
        let wishes = || format!("{}..{} {technique}", self.least, self.most);
        if *self == Difficulty::ANY { String::new() } else { wishes() }
    }

    /// Whether `puzzle` is as hard as is wanted. It solves no further than it must to tell.
    pub fn admits(&self, puzzle: &Puzzle) -> bool {
        self.judge(puzzle).0
    }

    /// The same, and the least that its rating can be, if that was looked into.
    pub(crate) fn judge(&self, puzzle: &Puzzle) -> (bool, Option<Score>) {
        if *self == Difficulty::ANY {
            return (true, None);
        }
        let position = Position::assume_unique(puzzle.givens());
        let just_below = self.least.tenths().checked_sub(1).map(Score::from_tenths);
        let limit = if self.most < Score::MAX { Some(self.most) } else { just_below };
        let rating = limit.map(|limit| position.rate_up_to(limit));
        let is_wanted = rating
            .is_none_or(|it| it.er() >= self.least && (it.is_exact() || self.most == Score::MAX))
            && self.technique.is_none_or(|wanted| position.hardest_step(wanted) == Some(wanted));
        (is_wanted, rating.map(|rating| rating.er()))
    }

    /// Whether it asks for a rating that digging hardly ever reaches.
    pub fn is_very_hard(&self) -> bool {
        self.least > HARDEST_DUG
    }
}

/// The other cells of a subset's unit form a subset of the other kind, and the other lines of a fish
/// a fish. If that comes earlier in the teaching order, it is taken instead.
const fn least_size(technique: Technique) -> usize {
    match technique {
        Technique::NakedTriple | Technique::Swordfish => 6,
        Technique::HiddenTriple => 7,
        Technique::NakedQuad | Technique::Jellyfish => 8,
        Technique::HiddenQuad => 9,
        _ => 4,
    }
}

/// Bounds on the rating of a puzzle whose explanation peaks at `technique`.
///
/// The scale ranks techniques in another order than a teacher does. The lower bound is the value
/// of its cheapest step that the simpler techniques cannot make, and the upper bound that of the
/// dearest among them.
fn ratings_of(technique: Technique) -> RangeInclusive<Score> {
    use Technique::*;
    let (least, most) = match technique {
        LastValue => (10, 10),
        HiddenSingle => (12, 15),
        NakedSingle => (17, 23),
        NoPartner | CageSum | RuleOf45 | CageCombination => (12, 24),
        InniesAndOuties => (25, 40),
        Pointing => (17, 26),
        Claiming => (19, 28),
        NakedPair => (20, 30),
        HiddenPair => (20, 34),
        NakedTriple => (25, 36),
        HiddenTriple => (25, 40),
        XWing => (32, 40),
        NakedQuad | HiddenQuad | Swordfish => (38, 54),
        _ if technique <= XyzWing => (42, u8::MAX),
        _ => (45, u8::MAX),
    };
    Score::from_tenths(least)..=Score::from_tenths(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_is_admitted_by_its_full_rating_and_explanation_and_by_no_others() {
        let score = Score::from_tenths;
        for puzzle in Generator::new(1).batch(0..300) {
            let position = Position::new(puzzle.grid()).unwrap();
            let (rating, er) = (position.rate(), position.rate().er().tenths());
            let hardest = position.explain().map(|step| step.technique()).max().unwrap();
            assert!(ratings_of(hardest).contains(&rating.er()), "{puzzle}: {hardest}, {rating}");

            for &level in Level::ALL {
                let wanted = Difficulty::new(Some(level), None, None).unwrap();
                assert_eq!(wanted.admits(&puzzle), level == rating.level(), "{puzzle}");
            }
            for (least, most) in [(er, er), (er, 255), (er + 1, 255), (er + 1, 120), (0, er - 1)] {
                let wanted = Difficulty::new(None, Some(score(least)..=score(most)), None).unwrap();
                assert_eq!(wanted.admits(&puzzle), (least..=most).contains(&er), "{puzzle}");
            }
            for technique in [hardest, Technique::NakedSingle, Technique::Skyscraper] {
                let wanted = Difficulty::new(None, None, Some(technique)).unwrap();
                assert_eq!(wanted.admits(&puzzle), technique == hardest, "{puzzle}");
            }
        }
    }
}
