//! Picking puzzles out of a collection.

mod shortlist;

use std::ops::RangeInclusive;

use ninefold_core::{GridRef, Limits, Puzzles, Status};
use ninefold_generate::{Symmetry, are_minimal};
use ninefold_logic::{Level, Position, Rating, Score, Technique};

use self::shortlist::Measure;
pub use self::shortlist::{MOST_HELD, Order, Shortlist};
use crate::check::judge;
use crate::rate::rating_of;
use crate::{Cancel, Input, Mark, Operation, Pile, Rate, Unsupported, Workspace, position};

/// Says which puzzles pass every one of some tests. The cheap tests are tried first.
///
/// Only a puzzle with exactly one solution has a rating or a technique, or is minimal. The default
/// keeps everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Select {
    /// Tests the number of clues.
    pub clues: Option<RangeInclusive<usize>>,
    /// Tests that the clues have this symmetry, or for [`Symmetry::None`] that they have none.
    pub symmetry: Option<Symmetry>,
    /// Tests that the status is one of these.
    pub statuses: Option<Vec<Status>>,
    /// Tests that there is an [answer](Input::with_answers), and that its mark is one of these.
    pub marks: Option<Vec<Mark>>,
    /// Tests that no clue can be spared.
    pub is_minimal: bool,
    /// Tests the ER, which only 9×9 puzzles have. A lower bound may leave it in [doubt](Doubt).
    pub ratings: Option<RangeInclusive<Score>>,
    /// Tests the EP in the same way.
    pub ep: Option<RangeInclusive<Score>>,
    /// Tests the ED in the same way.
    pub ed: Option<RangeInclusive<Score>>,
    /// Tests that the level is one of these.
    pub levels: Option<Vec<Level>>,
    /// Tests the hardest step of the explanation. For a technique that only the rating scale uses,
    /// it is the hardest step of the rating.
    pub technique: Option<Technique>,
    /// Keeps the puzzles that fail some test instead.
    pub is_inverted: bool,
    /// Gives each puzzle its [rank](Selected::rank) in this order.
    pub order: Option<Order>,
    /// How to rate.
    pub rate: Rate,
    /// [`Limits::UNIQUE`], with any budget of nodes. Past that, the status is `gave-up`.
    pub limits: Limits,
}

/// Whether a puzzle is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selected {
    /// Whether it is known to pass every test, or to fail one if the selection is inverted.
    pub is_kept: bool,
    /// What could not be settled about it.
    pub doubt: Option<Doubt>,
    /// What a [`Shortlist`] sorts it by. Without an order, it is 0.
    pub rank: u64,
    pub(crate) rating: Option<Rating>,
}

/// What a [`Select`] could not settle about a puzzle within its budgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    /// Whether it is as hard as is wanted.
    #[error("it is left out, since its rating is a lower bound that leaves the test open")]
    Rating,
    /// Whether it needs every clue.
    #[error("it is left out, since it is too dear to prove whether it is minimal")]
    Minimality,
    /// Its place in the order. It is kept all the same.
    #[error("it is sorted by a rating that is only a lower bound")]
    Order,
}

impl Select {
    /// The statuses that a puzzle can have here.
    pub const STATUSES: &[Status] =
        &[Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid, Status::GaveUp];

    /// The selection that has no test yet.
    pub fn new() -> Select {
        Select::default()
    }

    fn rates_all(&self) -> bool {
        self.order.is_some_and(|order| order.measure.is_some())
    }

    /// Whether some test is of the ER, the EP, the ED or the level.
    pub fn tests_ratings(&self) -> bool {
        Measure::ALL.into_iter().any(|it| self.tests(it))
    }

    fn uses_logic(&self) -> bool {
        self.tests_ratings() || self.technique.is_some()
    }

    fn range(&self, measure: Measure) -> Option<&RangeInclusive<Score>> {
        [&self.ratings, &self.ep, &self.ed][measure as usize].as_ref()
    }

    fn tests(&self, measure: Measure) -> bool {
        self.range(measure).is_some() || (measure == Measure::Er && self.levels.is_some())
    }

    fn wants(&self, measure: Measure, score: Score) -> bool {
        self.range(measure).is_none_or(|wanted| wanted.contains(&score))
            && (measure != Measure::Er
                || self.levels.as_ref().is_none_or(|it| it.contains(&score.into())))
    }

    /// For each measure that is tested, the score above which all are wanted or none is, so that
    /// there is no need to rate any further.
    fn boundaries(&self) -> Vec<(Measure, Score)> {
        let boundary = |measure| {
            let wants = |tenths| self.wants(measure, Score::from_tenths(tenths));
            let last = (0..u8::MAX).rfind(|&tenths| wants(tenths) != wants(tenths + 1));
            (measure, Score::from_tenths(last.unwrap_or(0)))
        };
        Measure::ALL.into_iter().filter(|&it| self.tests(it)).map(boundary).collect()
    }

    /// Of the puzzles at `indices`, those with a wanted status and a wanted answer.
    fn sift_by_search(&self, input: Input, indices: &mut Vec<usize>, workspace: &mut Workspace) {
        let must_be_unique = self.is_minimal || self.uses_logic();
        if !must_be_unique && self.statuses.is_none() && self.marks.is_none() {
            return;
        }
        let engine = workspace.fastest();
        with_subset(input.puzzles, indices, |some| engine.solve_ahead(some, self.limits));
        let mut places = 0..;
        indices.retain(|&index| {
            let puzzle = input.puzzles.at(index);
            let solved = engine.result(places.next().unwrap_or_default(), puzzle, self.limits);
            let has_mark = |wanted: &Vec<Mark>| {
                judge(puzzle, &solved, input.answer(index)).is_some_and(|it| wanted.contains(&it.0))
            };
            (!must_be_unique || solved.status() == Status::Unique)
                && self.statuses.as_ref().is_none_or(|wanted| wanted.contains(&solved.status()))
                && self.marks.as_ref().is_none_or(has_mark)
        });
    }

    /// Whether a unique puzzle may have a wanted rating and technique. Any doubt is noted.
    fn is_hard_enough(
        &self,
        start: &Position,
        boundaries: &[(Measure, Score)],
        selected: &mut Selected,
        cancel: &Cancel,
    ) -> bool {
        if let Some(limit) = boundaries.iter().map(|&(_, boundary)| boundary).max() {
            let rating = rating_of(start, Rate { limit, ..self.rate }, cancel);
            selected.rating = Some(rating);
            let is_open = |&(measure, boundary): &(Measure, Score)| {
                measure.is_bound(rating) && rating.er() <= boundary
            };
            let fails =
                |test: &(Measure, Score)| !is_open(test) && !self.wants(test.0, test.0.of(rating));
            if boundaries.iter().any(fails) {
                return false;
            }
            if boundaries.iter().any(is_open) {
                selected.doubt = Some(Doubt::Rating);
            }
        }
        self.technique.is_none_or(|wanted| match wanted.is_taught() {
            true => start.hardest_step(wanted) == Some(wanted),
            false => {
                // A puzzle that needs nested chains has no simpler step as its hardest.
                let is_nested = wanted == Technique::NestedForcingChain;
                let rate = if is_nested { self.rate } else { self.rate.with_max_work(0) };
                let rating = rating_of(start, rate, cancel);
                let is_open = is_nested && !rating.is_exact() && rating.technique() != Some(wanted);
                selected.doubt = selected.doubt.or(is_open.then_some(Doubt::Rating));
                is_open || rating.technique() == Some(wanted)
            }
        })
    }
}

impl Operation for Select {
    type Output = Selected;

    fn takes(&self, puzzles: Puzzles) -> Result<(), Unsupported> {
        let is_numeric =
            Measure::ALL.into_iter().any(|it| self.range(it).is_some()) || self.rates_all();
        let is_unrated = |it| matches!(it, GridRef::Board(board) if !board.rules().is_classic());
        if is_numeric && puzzles.iter().any(is_unrated) { Err(Unsupported::Rating) } else { Ok(()) }
    }

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Selected> {
        let (puzzles, cancel) = (input.puzzles, workspace.cancel());
        let mut all = vec![Selected::default(); puzzles.len()];

        let mut passing: Vec<usize> = (0..all.len()).collect();
        if let Some(clues) = &self.clues {
            passing.retain(|&index| clues.contains(&puzzles.at(index).clue_count()));
        }
        if let Some(symmetry) = self.symmetry {
            passing.retain(|&index| has_symmetry(puzzles.at(index), symmetry));
        }
        self.sift_by_search(input, &mut passing, workspace);
        if self.is_minimal {
            let verdicts = with_subset(puzzles, &passing, |some| are_minimal(some, cancel.flag()));
            let mut verdicts = verdicts.into_iter();
            passing.retain(|&index| {
                let is_minimal = verdicts.next().flatten();
                all[index].doubt = is_minimal.is_none().then_some(Doubt::Minimality);
                is_minimal != Some(false)
            });
        }
        if self.uses_logic() {
            let boundaries = self.boundaries();
            passing.retain(|&index| {
                let start = position::of_unique(puzzles.at(index), workspace.fastest());
                start.is_ok_and(|start| {
                    self.is_hard_enough(&start, &boundaries, &mut all[index], &cancel)
                })
            });
        }
        passing.into_iter().for_each(|index| all[index].is_kept = true);

        for (puzzle, selected) in puzzles.iter().zip(&mut all) {
            // A test that it has failed makes any doubt about another idle.
            selected.doubt = selected.doubt.filter(|_| selected.is_kept);
            selected.is_kept = selected.is_kept != self.is_inverted && selected.doubt.is_none();
            let is_rated = selected.rating.is_some_and(|it| it.is_exact());
            if selected.is_kept && self.rates_all() && !is_rated {
                let rated = self.rate.each(puzzle.into(), workspace).next();
                selected.rating = rated.and_then(|rated| rated.rating().ok());
                selected.doubt = selected.rating.filter(|it| !it.is_exact()).map(|_| Doubt::Order);
            }
            selected.rank = self.order.map_or(0, |order| order.rank(puzzle, selected.rating));
        }
        all.into_iter()
    }

    fn is_quick(&self) -> bool {
        !(self.uses_logic() || self.rates_all())
    }
}

/// A killer has no clues, and so no symmetry of them.
pub(crate) fn has_symmetry(puzzle: GridRef<'_>, wanted: Symmetry) -> bool {
    let has = |symmetry: Symmetry| {
        symmetry != Symmetry::None && puzzle.clue_count() > 0 && symmetry.fits(puzzle)
    };
    if wanted == Symmetry::None { !Symmetry::ALL.iter().copied().any(has) } else { has(wanted) }
}

/// Calls `job` with the puzzles at `indices`, side by side as the engines want them.
fn with_subset<T>(puzzles: Puzzles<'_>, indices: &[usize], job: impl FnOnce(Puzzles) -> T) -> T {
    if indices.len() == puzzles.len() {
        return job(puzzles);
    }
    job(Pile::from_iter(indices.iter().map(|&index| puzzles.at(index))).puzzles())
}
