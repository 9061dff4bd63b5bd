//! Transforms of boards of any size.

use std::iter;

use ninefold_core::{Board, Candidates, Digit, Shape};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A [`Transform`](crate::Transform) for the boards of one shape. It transposes only where boxes
/// are square, since otherwise that would turn them.
///
/// ```
/// use ninefold_core::Board;
/// use ninefold_symmetry::BoardTransform;
///
/// let puzzle: Board = "1..4.4....4.4..1".parse()?;
/// let answer: Board = "1234341221434321".parse()?;
/// for transform in BoardTransform::random(&puzzle, 7).take(3) {
///     assert!(transform.apply(&puzzle).is_solved_by(&transform.apply(&answer)));
/// }
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardTransform {
    shape: Shape,
    /// The cell that each cell of the result comes from.
    sources: Vec<usize>,
    /// What each value becomes. A blank stays 0.
    labels: Vec<u8>,
}

impl BoardTransform {
    /// An endless series of transforms for `board`, each drawn uniformly. Like
    /// [`Transform::random`](crate::Transform::random), it depends on the board and the seed.
    pub fn random(board: &Board, seed: u64) -> impl Iterator<Item = BoardTransform> + use<> {
        let shape = board.shape();
        let mut rng = shape.all_cells().fold(Pcg64Mcg::seed_from_u64(seed), |mut rng, cell| {
            Pcg64Mcg::seed_from_u64(rng.next_u64() ^ u64::from(board.allowed(cell).bits()))
        });
        iter::repeat_with(move || BoardTransform::draw(shape, &mut rng))
    }

    fn draw(shape: Shape, rng: &mut impl Rng) -> BoardTransform {
        let size = shape.size();
        let is_transposed = shape.box_rows() == shape.box_columns() && rng.random();
        let (row_step, column_step) = if is_transposed { (1, size) } else { (size, 1) };
        let rows = line_order(size, shape.box_rows(), rng);
        let columns = line_order(size, shape.box_columns(), rng);
        let source =
            |cell: usize| rows[cell / size] * row_step + columns[cell % size] * column_step;
        let mut labels = Vec::from_iter(0..=size as u8);
        labels[1..].shuffle(rng);
        BoardTransform { shape, sources: (0..shape.cells()).map(source).collect(), labels }
    }

    /// The board that this transform turns `board` into, with its pencil marks.
    ///
    /// # Panics
    ///
    /// The board has another shape than the one that the transform was drawn for.
    #[must_use]
    pub fn apply(&self, board: &Board) -> Board {
        assert_eq!(board.shape(), self.shape, "a transform is for boards of one shape");
        let label =
            |digit: Digit| Digit::new(self.labels[digit.index() + 1]).expect("it is a digit");
        let mut result = board.marks().map_or_else(
            || Board::empty(self.shape),
            |marks| {
                let moved = self.sources.iter().map(|&source| marks[source].iter().map(label));
                let marks: Vec<Candidates> = moved.map(Iterator::collect).collect();
                Board::from_marks(self.shape, &marks).expect("there are marks for each cell")
            },
        );
        for (cell, &source) in self.shape.all_cells().zip(&self.sources) {
            match board.get(self.shape.cell(source)) {
                Some(digit) => result.set(cell, label(digit)),
                None => result.clear(cell),
            }
        }
        result
    }
}

/// A random order of `size` lines that keeps each band of `height` together.
fn line_order(size: usize, height: usize, rng: &mut impl Rng) -> Vec<usize> {
    let mut bands = Vec::from_iter((0..size).step_by(height));
    bands.shuffle(rng);
    let mut lines = Vec::from_iter(bands.into_iter().flat_map(|first| first..first + height));
    lines.chunks_mut(height).for_each(|band| band.shuffle(rng));
    lines
}
