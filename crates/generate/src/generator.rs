use std::iter;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ninefold_core::{AnyGrid, Board, GridRef, Limits, Rules, Shape};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::dig::{Engine, Plan, dig_all, engine};
use crate::quota::Quota;
use crate::search::{Best, Family, Guide};
use crate::{Difficulty, Pattern, Puzzle, Symmetry, Variety, classic, fill, jigsaw, killer};

static NEVER: AtomicBool = AtomicBool::new(false);

/// How often to look for a full grid of a variety, before it is refused.
const PROBES: usize = 10;

/// With fewer clues, hardly one dug classic puzzle in ten thousand is left.
const FEWEST_DUG: usize = 21;

/// Why no puzzle is made for some wishes. Each kind holds a sentence with the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WishError {
    /// They are malformed, contradict each other, or do not suit the board.
    #[error("{0}")]
    Wrong(String),
    /// They make sense, but no number of attempts would meet them.
    #[error("{0}")]
    OutOfReach(String),
}

/// What one try at a puzzle came to.
#[derive(Clone, Debug)]
pub struct Attempt<P = Puzzle> {
    /// The puzzle, if it is as asked.
    pub puzzle: Option<P>,
    /// A number that only relatives share. They come one after another.
    pub family: u64,
    /// How near a search came.
    pub best: Option<Best>,
}

/// A minimal puzzle with no symmetry: the first that a [`Generator`] with this seed makes.
#[must_use]
pub fn generate(seed: u64) -> Puzzle {
    Generator::new(seed).batch(0..1).remove(0)
}

/// Some wishes, and the endless series of numbered attempts at a puzzle that meets them.
///
/// Each digs a random full grid of its own, by trying its cells in a random order. Neither grids
/// nor puzzles are drawn uniformly: digging favours puzzles with few clues. With one seed, series that
/// differ in any wish are unrelated.
///
/// For some wishes it [searches](Generator::searches) instead, and each number is a family.
///
/// ```
/// use ninefold_core::Shape;
/// use ninefold_generate::{Generator, Symmetry};
///
/// let generator = Generator { symmetry: Symmetry::HalfTurn, ..Generator::new(7) };
/// let puzzles: Vec<_> = generator.puzzles().take(10).collect();
/// assert_eq!(generator.batch(5..10), puzzles[5..]);
///
/// let small = Generator { shape: Shape::of_size(6)?, clues: Some(16..=16), ..generator };
/// assert!(small.puzzles().take(10).all(|puzzle| puzzle.givens().clue_count() == 16));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    /// Another seed gives other puzzles.
    pub seed: u64,
    /// Their size, and that of their boxes.
    pub shape: Shape,
    /// What kind of variant they are, if any. A killer has no givens, unless clues are asked for.
    pub variety: Variety,
    /// That of the clues. The puzzles are minimal only as far as it allows: no clue can be taken
    /// out together with its images.
    pub symmetry: Symmetry,
    /// Stops each dig at a number of clues drawn from this range, so the puzzles need not be minimal.
    /// A dig that cannot get into the range gives no puzzle.
    pub clues: Option<RangeInclusive<usize>>,
    /// Keeps only puzzles of this difficulty. Large minimal puzzles are never easy, so any board but
    /// the classic one also keeps each clue without which it would be harder.
    pub difficulty: Difficulty,
    /// Puts clues in exactly these cells, so the puzzles need not be minimal.
    pub pattern: Option<Pattern>,
}

impl Generator {
    /// The series of minimal 9×9 puzzles for `seed`.
    pub const fn new(seed: u64) -> Generator {
        let (shape, symmetry, difficulty) = (Shape::CLASSIC, Symmetry::None, Difficulty::ANY);
        let variety = Variety::PLAIN;
        Generator { seed, shape, variety, symmetry, clues: None, difficulty, pattern: None }
    }

    /// Refuses wishes that none of its puzzles can meet, as far as that is known.
    ///
    /// # Errors
    ///
    /// They do not suit the board or each other, or are out of reach.
    pub fn check(&self) -> Result<(), WishError> {
        self.check_rules()?;
        self.difficulty.check(self)?;
        Quota::targets(self)?;
        self.pattern.iter().try_for_each(|pattern| pattern.check(self))
    }

    fn check_rules(&self) -> Result<(), WishError> {
        let Generator { shape, variety, .. } = self;
        let rules = variety.first_rules(*shape).map_err(|it| WishError::Wrong(it.to_string()))?;
        // What is refused must not depend on the seed.
        let (mut rng, solve) = (Pcg64Mcg::seed_from_u64(0), &mut engine(&NEVER));
        let mut grids = iter::repeat_with(|| self.full_grid(&rules, &mut rng, solve)).take(PROBES);
        let wanted = format!("full {shape} grid under the rules {variety}");
        let finding = if self.is_plain() || grids.any(|grid| grid.is_some()) {
            return Ok(());
        } else if !variety.is_jigsaw && fill::is_impossible(&rules, solve) {
            format!("there is no {wanted}")
        } else {
            format!("gave up looking for a {wanted}, though there may be one")
        };
        Err(WishError::Wrong(format!("{finding}; try another size, or fewer rules")))
    }

    /// Whether it goes on from puzzles to their neighbours. It does for a pattern and, on the
    /// classic grid, for 20 clues or fewer, a rating above 9.0 or a technique.
    pub fn searches(&self) -> bool {
        let is_sparse = self.clues.as_ref().is_some_and(|clues| *clues.end() < FEWEST_DUG);
        self.pattern.is_some() || Guide::of(self).is_some() || (self.is_classic() && is_sparse)
    }

    /// Whether its puzzles are meant to have no clue to spare, as far as their symmetry allows.
    pub fn is_minimal(&self) -> bool {
        let keeps_clues = self.difficulty.has_ceiling() && !self.is_classic();
        self.clues.is_none() && self.pattern.is_none() && !keeps_clues
    }

    /// How many numbers are best done together. Only digs of classic grids share the solver's lanes.
    pub fn best_batch(&self) -> u64 {
        if self.is_classic() && !self.searches() { classic::SIDE_BY_SIDE as u64 } else { 1 }
    }

    /// The numbers below `end`, in batches that grow from the `first` to the best, so that a caller
    /// who wants only a few does not wait for many.
    pub fn batches(&self, first: u64, end: u64) -> impl Iterator<Item = Range<u64>> + use<> {
        let best = self.best_batch();
        let from = move |start: u64| start..start + start.min(best).max(first).min(end - start);
        iter::successors(Some(from(0)), move |last| Some(from(last.end)))
            .take_while(|numbers| !numbers.is_empty())
    }

    /// The whole series, from number 0. It is empty if the wishes are [refused](Generator::check).
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> + use<> {
        let (generator, end) = (self.clone(), self.check().map_or(0, |()| u64::MAX));
        self.batches(self.best_batch().min(8), end).flat_map(move |it| generator.batch(it))
    }

    /// The puzzles with these numbers, so that threads can share a series out.
    pub fn batch(&self, numbers: Range<u64>) -> Vec<Puzzle> {
        self.attempts(numbers, &NEVER).filter_map(|attempt| attempt.puzzle).collect()
    }

    /// Like [`Generator::batch`], with the attempts that are not as asked too. Once `cancel` is
    /// set, its searches give up.
    pub fn attempts<'a>(
        &'a self,
        numbers: Range<u64>,
        cancel: &'a AtomicBool,
    ) -> Box<dyn Iterator<Item = Attempt> + 'a> {
        if self.searches() {
            return Box::new(numbers.flat_map(|it| Family::new(self, it, cancel).flatten()));
        }
        Box::new(self.dig(numbers.clone(), cancel).into_iter().zip(numbers).map(|(dug, family)| {
            let is_wanted =
                |it: &Puzzle| !self.has_too_many_clues(it.givens()) && self.difficulty.admits(it);
            Attempt { puzzle: dug.filter(is_wanted), family, best: None }
        }))
    }

    /// A random puzzle for each number, unless no full grid is found. One that is cut to a pattern
    /// may have more solutions.
    pub(crate) fn dig(&self, numbers: Range<u64>, cancel: &AtomicBool) -> Vec<Option<Puzzle>> {
        let (key, targets) = (self.key(), Quota::targets(self).unwrap_or_default());
        let (rules, symmetry) = (self.variety.first_rules(self.shape).ok(), self.symmetry);
        let leaders = Vec::from_iter(symmetry.leaders(self.shape).map(|cell| (cell, None)));
        let solve = &mut engine(cancel);
        let plan = |number: u64| {
            let (mut rng, mut order) = (Pcg64Mcg::seed_from_u64(key ^ number), leaders.clone());
            let grid = self.full_grid(rules.as_ref()?, &mut rng, solve)?;
            let (mut puzzle, mut ceiling) = (Puzzle::new(grid.clone(), grid), self.difficulty);
            if self.variety.is_killer {
                let caged = killer::draw(&puzzle.solution().to_board(), ceiling, &mut rng, solve);
                // Its cages are enough, and easy enough, so there is no digging but for clues.
                order.retain(|_| self.clues.is_some());
                let empty = Board::under(caged.rules().clone());
                let givens = if order.is_empty() { empty } else { caged.clone() };
                (puzzle, ceiling) = (Puzzle::new(givens.into(), caged.into()), Difficulty::ANY);
            }
            order.shuffle(&mut rng);
            let quota = targets.choose(&mut rng).copied();
            Some(Plan { puzzle, symmetry, order, quota, ceiling })
        };
        let mut plans = Vec::from_iter(numbers.map(plan));
        let all = plans.iter_mut().flatten();
        match &self.pattern {
            Some(pattern) => all.for_each(|it| it.puzzle.givens = pattern.cut(&it.puzzle.solution)),
            None => dig_all(all, Limits::UNIQUE, cancel),
        }
        plans.into_iter().map(|plan| Some(plan?.puzzle)).collect()
    }

    fn full_grid(&self, rules: &Arc<Rules>, rng: &mut impl Rng, solve: Engine) -> Option<AnyGrid> {
        let grid: AnyGrid = match rules.is_classic() {
            true => classic::random_solution(rng).into(),
            false => fill::full_board(rules, rng, solve)?.into(),
        };
        if !self.variety.is_jigsaw {
            return Some(grid);
        }
        let boxed = grid.as_ref().to_board().into_owned();
        Some(jigsaw::draw(boxed, &self.variety.fixed, rng, solve)?.into())
    }

    pub(crate) fn has_too_many_clues(&self, puzzle: GridRef<'_>) -> bool {
        self.clues.as_ref().is_some_and(|clues| puzzle.clue_count() > *clues.end())
    }

    /// Whether its puzzles are no variants.
    pub fn is_plain(&self) -> bool {
        self.variety == Variety::PLAIN
    }

    /// Or any other rule about values.
    pub(crate) fn has_sums(&self) -> bool {
        let rules = self.variety.first_rules(self.shape);
        self.variety.is_killer || rules.is_ok_and(|rules| rules.are_about_values())
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.is_plain() && self.shape == Shape::CLASSIC
    }

    /// The seed, scrambled so that its neighbours do not give the same series in another order.
    /// Each wish is stirred in, or else puzzles of two kinds would share their solutions.
    pub(crate) fn key(&self) -> u64 {
        let scramble = |bits: u64| Pcg64Mcg::seed_from_u64(bits).next_u64();
        let (shape, mut wishes) = (self.shape, self.difficulty.wishes());
        if !self.is_classic() {
            wishes += &format!(" box {}x{}", shape.box_rows(), shape.box_columns());
        }
        if let (false, Ok(rules)) = (self.is_plain(), self.variety.first_rules(shape)) {
            wishes += &format!(" rules {} {}", self.variety, Board::under(rules));
        }
        if self.symmetry != Symmetry::None {
            wishes += &format!(" symmetry {}", self.symmetry);
        }
        if let Some(clues) = &self.clues {
            wishes += &format!(" clues {}..{}", clues.start(), shape.cells().min(*clues.end()));
        }
        wishes.extend(self.pattern.iter().map(|pattern| format!(" pattern {pattern}")));
        wishes.bytes().fold(scramble(self.seed), |key, byte| scramble(key ^ u64::from(byte)))
    }
}
