//! Picking puzzles out of a collection.

mod scores;
mod shortlist;

use std::ops::RangeInclusive;

use ninefold_core::{Board, Grid, GridRef, Limits, Puzzles, Status};
use ninefold_generate::are_minimal;
use ninefold_logic::{Level, Position, Rating, Score, Technique};

use self::scores::Scores;
pub use self::shortlist::{Order, Shortlist, TooManyToSort};
use crate::check::judge;
use crate::{Cancel, Input, Mark, Operation, Rate, Unsupported, Workspace, position};

/// Says which puzzles pass every one of some tests. The cheap tests are tried first.
///
/// Only a puzzle with exactly one solution has a rating or a technique, or is minimal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Select {
    clues: Option<RangeInclusive<usize>>,
    statuses: Option<Vec<Status>>,
    marks: Option<Vec<Mark>>,
    is_minimal: bool,
    scores: Option<Scores>,
    /// Whether the scores are asked for as numbers, which only 9×9 puzzles have, or just by level.
    tests_rating: bool,
    technique: Option<Technique>,
    is_inverted: bool,
    rates_all: bool,
    rate: Rate,
    limits: Limits,
}

/// Whether a puzzle is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selected {
    is_kept: bool,
    is_in_doubt: bool,
    has_lower_bound: bool,
    clues: usize,
    rating: Option<Rating>,
}

impl Selected {
    /// Whether it passed every test, or failed one if the selection is inverted.
    #[inline]
    pub const fn is_kept(&self) -> bool {
        self.is_kept
    }

    /// Whether its rating is a lower bound that may or may not be wanted. That counts as failing.
    #[inline]
    pub const fn is_in_doubt(&self) -> bool {
        self.is_in_doubt
    }

    /// Whether the rating was needed further than it could be taken, so that a bound had to do.
    #[inline]
    pub const fn has_lower_bound(&self) -> bool {
        self.has_lower_bound
    }
}

impl Select {
    /// The statuses that a puzzle can have here.
    pub const STATUSES: &[Status] =
        &[Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid, Status::GaveUp];

    /// A selection that keeps everything.
    pub fn new() -> Select {
        Select::default()
    }

    /// Tests the number of clues.
    #[must_use]
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Select {
        Select { clues: Some(clues), ..self }
    }

    /// Tests that the status is one of these.
    #[must_use]
    pub fn with_status(self, statuses: impl IntoIterator<Item = Status>) -> Select {
        Select { statuses: Some(statuses.into_iter().collect()), ..self }
    }

    /// Tests that there is an [answer](Input::with_answers), and that its mark is one of these.
    #[must_use]
    pub fn with_answer(self, marks: impl IntoIterator<Item = Mark>) -> Select {
        Select { marks: Some(marks.into_iter().collect()), ..self }
    }

    /// Tests that no clue can be spared.
    #[must_use]
    pub fn minimal(self) -> Select {
        Select { is_minimal: true, ..self }
    }

    /// Tests that the ER is in `scores`. A lower bound passes only if all above it would.
    #[must_use]
    pub fn with_rating(self, scores: RangeInclusive<Score>) -> Select {
        Select { tests_rating: true, ..self }.with_scores(|score| scores.contains(&score))
    }

    /// Tests that the level is one of these.
    #[must_use]
    pub fn with_levels(self, levels: impl IntoIterator<Item = Level>) -> Select {
        let levels = Vec::from_iter(levels);
        self.with_scores(|score| levels.contains(&score.into()))
    }

    fn with_scores(self, is_wanted: impl Fn(Score) -> bool) -> Select {
        Select { scores: Some(self.scores.unwrap_or(Scores::ALL).narrowed(is_wanted)), ..self }
    }

    /// Tests that the hardest step of the explanation is `technique`. For one that only the rating
    /// scale uses, it is the hardest step of the rating.
    #[must_use]
    pub fn with_technique(self, technique: Technique) -> Select {
        Select { technique: Some(technique), ..self }
    }

    /// Keeps the puzzles that fail some test instead.
    #[must_use]
    pub fn inverted(self) -> Select {
        Select { is_inverted: !self.is_inverted, ..self }
    }

    /// Rates in this way.
    #[must_use]
    pub fn rating_with(self, rate: Rate) -> Select {
        Select { rate, ..self }
    }

    /// Gives a puzzle the status `gave-up` rather than take more than this many nodes.
    #[must_use]
    pub fn with_max_nodes(self, nodes: u64) -> Select {
        Select { limits: self.limits.with_max_nodes(nodes), ..self }
    }

    /// Works out what a [`Shortlist`] in this order needs to know.
    #[doc(hidden)]
    #[must_use]
    pub fn for_order(self, order: Option<Order>) -> Select {
        Select { rates_all: order.is_some_and(Order::is_by_rating), ..self }
    }

    fn uses_logic(&self) -> bool {
        self.scores.is_some() || self.technique.is_some()
    }

    /// Of the puzzles at `indices`, those with a wanted status and a wanted answer.
    fn sift_by_search(
        &self,
        input: Input<'_>,
        indices: &mut Vec<usize>,
        workspace: &mut Workspace,
    ) {
        let must_be_unique = self.is_minimal || self.uses_logic();
        if !must_be_unique && self.statuses.is_none() && self.marks.is_none() {
            return;
        }
        let engine = workspace.fastest();
        with_subset(input.puzzles(), indices, |some| engine.solve_ahead(some, self.limits));
        let mut places = 0..;
        indices.retain(|&index| {
            let puzzle = input.puzzles().at(index);
            let solved = engine.result(places.next().unwrap_or_default(), puzzle, self.limits);
            let mark = || judge(puzzle, &solved, input.answer(index)).map(|(mark, _)| mark);
            (!must_be_unique || solved.status() == Status::Unique)
                && self.statuses.as_ref().is_none_or(|wanted| wanted.contains(&solved.status()))
                && self
                    .marks
                    .as_ref()
                    .is_none_or(|wanted| mark().is_some_and(|m| wanted.contains(&m)))
        });
    }

    /// Whether a unique puzzle has a wanted rating and technique.
    fn is_hard_enough(&self, start: &Position, selected: &mut Selected, cancel: &Cancel) -> bool {
        if let Some(scores) = &self.scores {
            let is_all_needed = self.rates_all && scores.contains(Score::MAX) != self.is_inverted;
            let limit = if is_all_needed { Score::MAX } else { scores.last_boundary() };
            let rating = *selected.rating.insert(self.rate.up_to(limit).of(start, cancel));
            selected.is_in_doubt = !rating.is_exact() && rating.er() <= scores.last_boundary();
            selected.has_lower_bound = !rating.is_exact() && rating.er() <= limit;
            if selected.is_in_doubt || !scores.contains(rating.er()) {
                return false;
            }
        }
        self.technique.is_none_or(|wanted| match wanted.is_taught() {
            true => start.hardest_step(wanted) == Some(wanted),
            false => {
                // A puzzle that needs nested chains has no simpler step as its hardest.
                let is_nested = wanted == Technique::NestedForcingChain;
                let rate = if is_nested { self.rate } else { self.rate.without_nesting() };
                rate.of(start, cancel).technique() == Some(wanted)
            }
        })
    }
}

impl Operation for Select {
    type Output = Selected;

    fn run<'a>(
        &'a self,
        input: Input<'a>,
        workspace: &'a mut Workspace,
    ) -> Result<impl Iterator<Item = Selected>, Unsupported> {
        if self.tests_rating || self.rates_all {
            input.nine_by_nine("a numeric rating")?;
        }
        let (puzzles, cancel) = (input.puzzles(), workspace.cancel());
        let new = |puzzle: GridRef| Selected { clues: puzzle.clue_count(), ..Selected::default() };
        let mut all: Vec<Selected> = puzzles.iter().map(new).collect();

        let mut passing: Vec<usize> = (0..all.len()).collect();
        if let Some(clues) = &self.clues {
            passing.retain(|&index| clues.contains(&all[index].clues));
        }
        self.sift_by_search(input, &mut passing, workspace);
        if self.is_minimal {
            let verdicts = with_subset(puzzles, &passing, |some| are_minimal(some, cancel.flag()));
            let mut verdicts = verdicts.into_iter();
            passing.retain(|_| verdicts.next() == Some(Some(true)));
        }
        if self.uses_logic() {
            passing.retain(|&index| {
                let start = position::of_unique(puzzles.at(index), workspace.fastest());
                start.is_ok_and(|start| self.is_hard_enough(&start, &mut all[index], &cancel))
            });
        }
        passing.into_iter().for_each(|index| all[index].is_kept = true);

        for (puzzle, selected) in puzzles.iter().zip(&mut all) {
            selected.is_kept ^= self.is_inverted;
            if selected.is_kept && self.rates_all && selected.rating.is_none() {
                let rated = self.rate.run(puzzle.into(), workspace)?.next();
                selected.rating = rated.and_then(|rated| rated.rating().ok());
                selected.has_lower_bound = selected.rating.is_some_and(|rating| !rating.is_exact());
            }
        }
        Ok(all.into_iter())
    }

    fn is_quick(&self) -> bool {
        !(self.uses_logic() || self.rates_all)
    }
}

/// Calls `job` with the puzzles at `indices`, side by side as the engines want them.
fn with_subset<T>(puzzles: Puzzles<'_>, indices: &[usize], job: impl FnOnce(Puzzles) -> T) -> T {
    match puzzles {
        _ if indices.len() == puzzles.len() => job(puzzles),
        Puzzles::Classic(grids) => {
            job((&indices.iter().map(|&index| grids[index]).collect::<Vec<Grid>>()).into())
        }
        Puzzles::Boards(boards) => {
            job((&indices.iter().map(|&index| boards[index].clone()).collect::<Vec<Board>>())
                .into())
        }
    }
}
