use std::iter;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ninefold_core::{AnyGrid, Board, GridRef, Limits, Rules, Shape};
use ninefold_logic::Score;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::dig::{Plan, dig_all};
use crate::quota::{Quota, fewest_clues};
use crate::search::{Best, Family, Guide};
use crate::{Difficulty, Pattern, Puzzle, Symmetry, Variety, WishError};
use crate::{classic, fill, jigsaw, killer};

static NEVER: AtomicBool = AtomicBool::new(false);

/// How often to look for a full grid of a variety, before it is refused.
const PROBES: usize = 10;

/// With fewer clues, hardly one dug classic puzzle in ten thousand is left.
const FEWEST_DUG: usize = 21;

/// A minimal puzzle has no last value to start from, and no puzzle is known to be above 11.9.
const WITHIN_REACH: RangeInclusive<Score> = Score::from_tenths(12)..=Score::from_tenths(119);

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

/// An endless series of numbered attempts at a puzzle.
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
/// let generator = Generator::new(7).with_symmetry(Symmetry::HalfTurn);
/// let puzzles: Vec<_> = generator.puzzles().take(10).collect();
/// assert_eq!(generator.batch(5..10), puzzles[5..]);
///
/// let small = generator.with_shape(Shape::of_size(6)?).with_clues(16..=16)?;
/// assert!(small.puzzles().take(10).all(|puzzle| puzzle.givens().clue_count() == 16));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    seed: u64,
    /// Those of the full grids. A jigsaw or a killer goes on from there.
    rules: Arc<Rules>,
    variety: Variety,
    symmetry: Symmetry,
    /// Without a range, the puzzles are to be minimal.
    clues: Option<RangeInclusive<usize>>,
    difficulty: Difficulty,
    pattern: Option<Pattern>,
}

impl Generator {
    /// The series of minimal 9×9 puzzles for `seed`.
    pub fn new(seed: u64) -> Generator {
        let (rules, symmetry) = (Rules::of(Shape::CLASSIC).clone(), Symmetry::None);
        let (variety, difficulty) = (Variety::PLAIN, Difficulty::ANY);
        Generator { seed, rules, variety, symmetry, clues: None, difficulty, pattern: None }
    }

    /// Makes plain puzzles of this shape.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Generator {
        self.with_rules(Rules::of(shape).clone())
    }

    /// Makes puzzles under these rules.
    #[must_use]
    pub fn with_rules(self, rules: Arc<Rules>) -> Generator {
        Generator { rules, variety: Variety::PLAIN, ..self }
    }

    /// Makes variants of this shape. A killer has no givens, unless clues are asked for.
    ///
    /// # Errors
    ///
    /// The rules do not fit the size, or no full grid that keeps them is found.
    pub fn with_variety(self, shape: Shape, variety: Variety) -> Result<Generator, WishError> {
        let rules =
            variety.first_rules(shape).map_err(|error| WishError::Wrong(error.to_string()))?;
        let wanted = format!("full {shape} grid under the rules {variety}");
        let generator = Generator { rules, variety, ..self };
        // What is refused must not depend on the seed.
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let mut grids = iter::repeat_with(|| generator.full_grid(&mut rng, &NEVER)).take(PROBES);
        let finding = if generator.is_plain() || grids.any(|grid| grid.is_some()) {
            return Ok(generator);
        } else if !generator.variety.is_jigsaw && fill::is_impossible(&generator.rules) {
            format!("there is no {wanted}")
        } else {
            format!("gave up looking for a {wanted}, though there may be one")
        };
        Err(WishError::Wrong(format!("{finding}; try another size, or fewer rules")))
    }

    /// Gives the clues a symmetry. The puzzles are then minimal only as far as that allows:
    /// no clue can be taken out together with its images.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Generator {
        Generator { symmetry, ..self }
    }

    /// Puts clues in exactly these cells, so the puzzles need not be minimal.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Generator {
        Generator { pattern: Some(pattern), ..self }
    }

    /// Keeps only puzzles of this difficulty. Large minimal puzzles are never easy, so any board but
    /// the classic one also keeps each clue without which it would be harder.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Generator {
        Generator { difficulty, ..self }
    }

    /// Stops each dig at a number of clues drawn from `clues`, so the puzzles need not be minimal.
    /// A dig that cannot get into the range gives no puzzle.
    ///
    /// # Errors
    ///
    /// No count in the range is within reach, with the shape and symmetry that are set so far.
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Result<Generator, WishError> {
        let generator = Generator { clues: Some(clues), ..self };
        generator.targets().map(|_| generator)
    }

    /// Refuses wishes that none of its puzzles can meet, as far as that is known.
    ///
    /// # Errors
    ///
    /// They do not suit the board or each other, or are out of reach.
    pub fn check(&self) -> Result<(), WishError> {
        let (shape, (lowest, highest)) = (self.rules.shape(), WITHIN_REACH.into_inner());
        self.difficulty.check(shape, self.is_plain(), self.has_sums())?;
        let is_minimal = self.clues.is_none() && self.pattern.is_none();
        let from = if is_minimal { lowest } else { Score::default() };
        if self.difficulty.with_rating(from..=highest).is_err() {
            let reason = format!(
                "minimal puzzles are rated from {lowest}, and none is known above {highest}"
            );
            return Err(WishError::OutOfReach(reason));
        }
        self.targets()?;
        let Some(pattern) = &self.pattern else { return Ok(()) };
        let conflict = match &self.clues {
            _ if pattern.shape().size() != shape.size() => "size",
            _ if self.variety == Variety::PLAIN && !Shape::SIZES.contains(&shape.size()) => "size",
            _ if !pattern.has(self.symmetry) => "symmetry",
            Some(clues) if !clues.contains(&pattern.clue_count()) => "number of clues",
            _ => return if self.is_plain() { pattern.check(shape) } else { Ok(()) },
        };
        Err(WishError::Wrong(format!("the pattern does not have the {conflict} that is asked for")))
    }

    /// Whether it goes on from puzzles to their neighbours. It does for a pattern and, on the
    /// classic grid, for 20 clues or fewer, a rating above 9.0 or a technique.
    pub fn searches(&self) -> bool {
        let is_sparse = self.clues.as_ref().is_some_and(|clues| *clues.end() < FEWEST_DUG);
        self.pattern.is_some() || self.guide().is_some() || (self.is_classic() && is_sparse)
    }

    /// How many numbers are best done together. Only digs of classic grids share the solver's lanes.
    pub fn best_batch(&self) -> u64 {
        if self.is_classic() && !self.searches() { classic::SIDE_BY_SIDE as u64 } else { 1 }
    }

    /// The whole series, from number 0.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> + use<> {
        // Batches grow, so that a caller who wants only a few does not wait for many.
        let (generator, most) = (self.clone(), self.best_batch());
        let after = move |last: &Range<u64>| Some(last.end..last.end + last.end.min(most));
        let first = self.check().is_ok().then_some(0..most.min(8));
        iter::successors(first, after).flat_map(move |numbers| generator.batch(numbers))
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
            return Box::new(
                numbers.flat_map(|number| Family::new(self, number, cancel).flatten()),
            );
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
        let (shape, symmetry) = (self.rules.shape(), self.symmetry);
        let leaders = Vec::from_iter(symmetry.leaders(shape).map(|cell| (cell, None)));
        let (key, targets) = (self.key(), self.targets().unwrap_or_default());
        let plan = |number: u64| {
            let (mut rng, mut order) = (Pcg64Mcg::seed_from_u64(key ^ number), leaders.clone());
            let (mut solution, mut ceiling) = (self.full_grid(&mut rng, cancel)?, self.difficulty);
            let mut givens = solution.clone();
            if self.variety.is_killer {
                let caged = killer::draw(&solution.as_ref().to_board(), ceiling, &mut rng, cancel);
                // Its cages are enough, and easy enough, so there is no digging but for clues.
                order.retain(|_| self.clues.is_some());
                let empty = order.is_empty().then(|| Board::under(caged.rules().clone()));
                givens = empty.unwrap_or_else(|| caged.clone()).into();
                (solution, ceiling) = (caged.into(), Difficulty::ANY);
            }
            order.shuffle(&mut rng);
            let quota = targets.choose(&mut rng).copied();
            Some(Plan { puzzle: Puzzle::new(givens, solution), symmetry, order, quota, ceiling })
        };
        let mut plans = Vec::from_iter(numbers.map(plan));
        if self.pattern.is_none() {
            dig_all(plans.iter_mut().flatten(), Limits::UNIQUE, cancel);
        }
        let finish = |Plan { mut puzzle, .. }| {
            self.pattern.iter().for_each(|pattern| puzzle.givens = pattern.cut(&puzzle.solution));
            // With a number of clues or a ceiling, it was never meant to be minimal.
            puzzle.has_unproven_clues &= self.clues.is_none() && !self.difficulty.has_ceiling();
            puzzle
        };
        plans.into_iter().map(|plan| plan.map(finish)).collect()
    }

    /// Takes out the clues that a move has made spare, as far as the wishes allow.
    pub(crate) fn dig_further(&self, puzzles: Vec<Puzzle>, rng: &mut Pcg64Mcg) -> Vec<Puzzle> {
        if self.pattern.is_some() {
            return puzzles;
        }
        let (symmetry, ceiling) = (self.symmetry, Difficulty::ANY);
        let leaders = Vec::from_iter(symmetry.leaders(self.rules.shape()).map(|cell| (cell, None)));
        let plan = |puzzle: Puzzle| {
            let mut order = leaders.clone();
            order.retain(|given| puzzle.givens().values()[given.0.index()] != 0);
            order.shuffle(rng);
            let spare = |clues: &RangeInclusive<_>| puzzle.givens().clue_count() - clues.start();
            let quota = self.clues.as_ref().map(spare).map(Quota::at_most);
            Plan { puzzle, symmetry, order, quota, ceiling }
        };
        let mut plans = Vec::from_iter(puzzles.into_iter().map(plan));
        dig_all(plans.iter_mut(), Limits::UNIQUE, &NEVER);
        plans.into_iter().map(|plan| plan.puzzle).collect()
    }

    fn full_grid(&self, rng: &mut Pcg64Mcg, cancel: &AtomicBool) -> Option<AnyGrid> {
        let grid: AnyGrid = match self.rules.is_plain() && self.rules.shape() == Shape::CLASSIC {
            true => classic::random_solution(rng).into(),
            false => fill::random_solution(&self.rules, rng, cancel)?.into(),
        };
        if !self.variety.is_jigsaw {
            return Some(grid);
        }
        let boxed = grid.as_ref().to_board().into_owned();
        Some(jigsaw::draw(boxed, &self.variety.fixed, rng, cancel)?.into())
    }

    pub(crate) fn has_too_many_clues(&self, puzzle: GridRef<'_>) -> bool {
        self.clues.as_ref().is_some_and(|clues| puzzle.clue_count() > *clues.end())
    }

    /// Whether a puzzle has the difficulty, and how good it is by what is searched for.
    pub(crate) fn judge(&self, puzzle: &Puzzle) -> (bool, Option<Best>) {
        let (is_wanted, rating) = self.difficulty.judge(puzzle);
        let best = match self.guide() {
            Some(_) => rating.map(Best::rated),
            None if self.pattern.is_some() => Some(Best::Solutions(1)),
            None => Some(Best::Clues(puzzle.givens().clue_count())),
        };
        (is_wanted, best)
    }

    pub(crate) fn guide(&self) -> Option<Guide> {
        self.difficulty.guide().filter(|_| self.is_classic())
    }

    /// Whether a move must leave the clues in their cells.
    pub(crate) fn keeps_pattern(&self) -> bool {
        self.pattern.is_some() || self.symmetry != Symmetry::None
    }

    pub(crate) fn rng(&self, number: u64) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(self.key() ^ number)
    }

    fn is_plain(&self) -> bool {
        self.rules.is_plain() && self.variety == Variety::PLAIN
    }

    /// Or any other rule about values.
    fn has_sums(&self) -> bool {
        self.variety.is_killer || self.rules.are_about_values()
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.is_plain() && self.rules.shape() == Shape::CLASSIC
    }

    fn targets(&self) -> Result<Vec<Quota>, WishError> {
        let shape = self.rules.shape();
        let fewest = match self.is_plain() {
            true => fewest_clues(shape, self.symmetry),
            false if self.has_sums() => 0,
            // Two digits that are never given could change places.
            false => shape.size() - 1,
        };
        let targets = |clues| Quota::targets(clues, shape, self.symmetry, fewest);
        self.clues.as_ref().map_or(Ok(Vec::new()), targets)
    }

    /// The seed, scrambled so that its neighbours do not give the same series in another order.
    /// Each wish is stirred in, or else puzzles of two kinds would share their solutions.
    fn key(&self) -> u64 {
        let scramble = |bits: u64| Pcg64Mcg::seed_from_u64(bits).next_u64();
        let (shape, mut wishes) = (self.rules.shape(), self.difficulty.wishes());
        if !self.is_classic() {
            wishes += &format!(" box {}x{}", shape.box_rows(), shape.box_columns());
        }
        if !self.is_plain() {
            wishes += &format!(" rules {} {}", self.variety, Board::under(self.rules.clone()));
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
