use std::iter;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ninefold_core::{AnyGrid, Board, Limits, Rules, Shape};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::dig::{Plan, dig_all};
use crate::quota::{CluesError, Quota, fewest_clues};
use crate::{Difficulty, DifficultyError, Puzzle, Symmetry, Variety, VarietyError};
use crate::{classic, fill, jigsaw, killer};

static NEVER: AtomicBool = AtomicBool::new(false);

/// How often to look for a full grid of a variety, before it is refused.
const PROBES: usize = 10;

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
}

impl Generator {
    /// The series of minimal 9×9 puzzles for `seed`.
    pub fn new(seed: u64) -> Generator {
        let (rules, symmetry) = (Rules::of(Shape::CLASSIC).clone(), Symmetry::None);
        let (variety, difficulty) = (Variety::PLAIN, Difficulty::ANY);
        Generator { seed, rules, variety, symmetry, clues: None, difficulty }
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
    /// The rules do not fit the size, or no full grid keeps them.
    pub fn with_variety(self, shape: Shape, variety: Variety) -> Result<Generator, VarietyError> {
        let generator = Generator { rules: variety.first_rules(shape)?, variety, ..self };
        // What is refused must not depend on the seed.
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let mut grids = iter::repeat_with(|| generator.full_grid(&mut rng, &NEVER)).take(PROBES);
        let is_possible = generator.is_plain() || grids.any(|grid| grid.is_some());
        if is_possible {
            Ok(generator)
        } else {
            Err(VarietyError::NoGrid(shape, generator.variety))
        }
    }

    /// Gives the clues a pattern. The puzzles are then minimal only as far as the pattern allows:
    /// no clue can be taken out together with its images.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Generator {
        Generator { symmetry, ..self }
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
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Result<Generator, CluesError> {
        let generator = Generator { clues: Some(clues), ..self };
        generator.targets().map(|_| generator)
    }

    /// Refuses a difficulty that none of its puzzles can have, as far as that is known.
    ///
    /// # Errors
    ///
    /// The board is too small for it, or has no rating by number.
    pub fn check(&self) -> Result<(), DifficultyError> {
        self.difficulty.check(self.rules.shape(), self.is_plain(), self.has_sums())
    }

    /// How many attempts are best made together. Only classic grids share the solver's lanes.
    pub fn best_batch(&self) -> u64 {
        if self.is_classic() { classic::SIDE_BY_SIDE as u64 } else { 1 }
    }

    /// The whole series, from number 0.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> + use<> {
        // Batches grow, so that a caller who wants only a few does not wait for many.
        let (generator, most) = (self.clone(), self.best_batch());
        let after = move |last: &Range<u64>| Some(last.end..last.end + last.end.min(most));
        let is_feasible = self.targets().is_ok() && self.check().is_ok();
        let first = is_feasible.then_some(0..most.min(8));
        iter::successors(first, after).flat_map(move |numbers| generator.batch(numbers))
    }

    /// The puzzles with these numbers, so that threads can share a series out.
    pub fn batch(&self, numbers: Range<u64>) -> Vec<Puzzle> {
        self.attempts(numbers, &NEVER).flatten().collect()
    }

    /// Like [`Generator::batch`], with a gap for each attempt that is not as asked. Once `cancel`
    /// is set, the searches of boards give up.
    pub fn attempts(
        &self,
        numbers: Range<u64>,
        cancel: &AtomicBool,
    ) -> impl Iterator<Item = Option<Puzzle>> + use<'_> {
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
        dig_all(plans.iter_mut().flatten(), Limits::UNIQUE, cancel);
        plans.into_iter().map(|plan| self.admit(plan?.puzzle))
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

    fn admit(&self, mut puzzle: Puzzle) -> Option<Puzzle> {
        // With a number of clues or a ceiling, it was never meant to be minimal.
        puzzle.has_unproven_clues &= self.clues.is_none() && !self.difficulty.has_ceiling();
        let fits = |clues: &RangeInclusive<_>| clues.contains(&puzzle.givens().clue_count());
        (self.clues.as_ref().is_none_or(fits) && self.difficulty.admits(&puzzle)).then_some(puzzle)
    }

    fn is_plain(&self) -> bool {
        self.rules.is_plain() && self.variety == Variety::PLAIN
    }

    /// Or any other rule about values.
    fn has_sums(&self) -> bool {
        self.variety.is_killer || self.rules.are_about_values()
    }

    fn is_classic(&self) -> bool {
        self.is_plain() && self.rules.shape() == Shape::CLASSIC
    }

    fn targets(&self) -> Result<Vec<Quota>, CluesError> {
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
        wishes.bytes().fold(scramble(self.seed), |key, byte| scramble(key ^ u64::from(byte)))
    }
}
