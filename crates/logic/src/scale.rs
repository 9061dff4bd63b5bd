//! The order and the values of Sudoku Explainer 1.2.1, by Nicolas Juillerat.
//!
//! Each step comes from the first row of the table that has one.

use ninefold_core::Grid;

use crate::finders::{
    Finder, aligned, bug, chains, fish, forcing, intersections, singles, subsets, unique_loops,
    wings,
};
use crate::findings::{Cost, Effect, Finding, Findings, Keep, Rules};
use crate::{Flaw, Position, Rating, Score, Step, Technique};

/// The rows: the cheapest technique of each, its finder, and which instance is taken.
const TABLE: &[(Technique, Finder, Keep)] = &[
    (Technique::LastValue, singles::last_value, Keep::First),
    (Technique::HiddenSingle, singles::hidden, Keep::First),
    (Technique::DirectPointing, intersections::direct, Keep::First),
    (Technique::DirectHiddenPair, subsets::direct_hidden::<2>, Keep::First),
    (Technique::NakedSingle, singles::naked, Keep::First),
    (Technique::DirectHiddenTriple, subsets::direct_hidden::<3>, Keep::First),
    (Technique::Pointing, intersections::find, Keep::First),
    (Technique::NakedPair, subsets::naked::<2>, Keep::First),
    (Technique::XWing, fish::basic::<2>, Keep::Best),
    (Technique::HiddenPair, subsets::hidden::<2>, Keep::First),
    (Technique::NakedTriple, subsets::naked::<3>, Keep::First),
    (Technique::Swordfish, fish::basic::<3>, Keep::Best),
    (Technique::HiddenTriple, subsets::hidden::<3>, Keep::First),
    (Technique::XyWing, wings::xy, Keep::First),
    (Technique::XyzWing, wings::xyz, Keep::First),
    (Technique::UniqueRectangle, unique_loops::find, Keep::Best),
    (Technique::NakedQuad, subsets::naked::<4>, Keep::First),
    (Technique::Jellyfish, fish::basic::<4>, Keep::Best),
    (Technique::HiddenQuad, subsets::hidden::<4>, Keep::First),
    (Technique::Bug, bug::find, Keep::First),
    (Technique::AlignedPairExclusion, aligned::pairs, Keep::First),
    (Technique::XCycle, chains::every_kind, Keep::Best),
    (Technique::AlignedTripleExclusion, aligned::triples, Keep::First),
    (Technique::Nishio, forcing::nishio, Keep::Best),
    (Technique::CellForcingChain, forcing::cell_and_region, Keep::Best),
    (Technique::DynamicForcingChain, forcing::dynamic, Keep::Best),
    (Technique::DynamicPlus, forcing::dynamic_plus, Keep::Best),
];

/// The least that nested chains are worth, which follow the table and are not implemented.
const BEYOND_THE_TABLE: Score = Score::from_tenths(95);

/// What an instance is worth. A technique that the scale lacks counts as beyond the table.
#[inline]
pub(crate) fn score(technique: Technique, cost: Cost) -> Score {
    use Technique::*;
    let base = match technique {
        LastValue => 10,
        HiddenSingle => 12,
        DirectPointing => 17,
        DirectClaiming => 19,
        DirectHiddenPair => 20,
        NakedSingle => 23,
        DirectHiddenTriple => 25,
        Pointing => 26,
        Claiming => 28,
        NakedPair => 30,
        XWing => 32,
        HiddenPair => 34,
        NakedTriple => 36,
        Swordfish => 38,
        HiddenTriple => 40,
        XyWing => 42,
        XyzWing => 44,
        UniqueRectangle | UniqueLoop => 45,
        NakedQuad => 50,
        Jellyfish => 52,
        HiddenQuad => 54,
        Bug => 56,
        AlignedPairExclusion => 62,
        XCycle | YCycle => 65,
        ForcingXChain => 66,
        ContinuousLoop | ForcingChain => 70,
        AlignedTripleExclusion | Nishio => 75,
        CellForcingChain | RegionForcingChain => 80,
        DynamicForcingChain => 85,
        DynamicPlus => 90,
        _ => BEYOND_THE_TABLE.tenths(),
    };
    Score::from_tenths(base + cost.surcharge + length_bonus(cost.size))
}

/// One tenth for each of 4, 6, 8, 12, 16, 24, 32, ... that the nodes, less two, exceed.
#[inline]
fn length_bonus(nodes: usize) -> u8 {
    if nodes <= 6 {
        return 0;
    }
    let reached = nodes - 3;
    let doublings = reached.ilog2();
    let is_past_halfway = reached >> (doublings - 1) == 0b11;
    (2 * doublings - 3) as u8 + u8::from(is_past_halfway)
}

/// The next step, or else the least that it is worth, if that is above `limit` or beyond the table.
#[inline]
fn next_step(position: &Position, limit: Score) -> Result<Finding, Score> {
    for &(cheapest, finder, keep) in TABLE {
        let least = score(cheapest, Cost::NONE);
        if least > limit {
            return Err(least);
        }
        if let Some(finding) = Findings::new(Rules::Scale, keep).one(finder, position) {
            return if finding.score() > limit { Err(finding.score()) } else { Ok(finding) };
        }
    }
    Err(BEYOND_THE_TABLE)
}

/// The rating of `puzzle`.
///
/// ```
/// let puzzle = "..536148..6.7845..84.92576.25964713831785294648619327553.47689...85396.4694218357";
/// let rating = ninefold_logic::rate(&puzzle.parse()?)?;
/// assert_eq!(rating.er().to_string(), "4.2");
/// assert_eq!(rating.technique(), Some(ninefold_logic::Technique::XyWing));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The puzzle does not have exactly one solution.
pub fn rate(puzzle: &Grid) -> Result<Rating, Flaw> {
    Position::new(puzzle).map(|position| position.rate())
}

impl Position {
    /// The rating of the solve from here.
    ///
    /// A puzzle that needs nested chains gets a lower bound of 9.5 or more.
    pub fn rate(&self) -> Rating {
        self.rate_up_to(Score::MAX)
    }

    /// Like [`Position::rate`], but stops with a lower bound as soon as the rating is known to be
    /// above `limit`. The techniques beyond it are never tried, which makes this much quicker.
    pub fn rate_up_to(&self, limit: Score) -> Rating {
        let mut position = self.clone();
        let mut rating = Rating::default();
        while !position.is_solved() {
            match next_step(&position, limit) {
                Ok(finding) => {
                    let places = matches!(finding.effect, Effect::Place(_));
                    rating.record(finding.technique, finding.score(), places);
                    position.perform(&finding.effect);
                }
                Err(least) => return rating.cut_short(least),
            }
        }
        rating
    }

    /// The step that [`Position::rate`] takes next, and its value.
    #[doc(hidden)]
    pub fn next_rated_step(&self) -> Option<(Step, Score)> {
        let finding = next_step(self, Score::MAX).ok()?;
        let score = finding.score();
        Some((Step::new(self, finding), score))
    }
}

#[cfg(test)]
mod tests {
    use super::length_bonus;

    #[test]
    fn the_length_bonus_rises_at_the_published_sizes() {
        let largest = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386];
        for (bonus, nodes) in (0..).zip(largest) {
            assert_eq!(length_bonus(nodes), bonus);
            assert_eq!(length_bonus(nodes + 1), bonus + 1);
        }
    }
}
