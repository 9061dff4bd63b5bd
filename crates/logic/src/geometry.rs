//! The two forms in which every finder is compiled: for the classic grid, and for any board.
//!
//! They differ only in how much room their sets and tables have. Which cells make which units is
//! data, in a `Layout`.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Deref, IndexMut};
use std::sync::Arc;

use ninefold_core::{Digit, Shape};

use crate::Cells;

/// The most cells that any board has.
pub(crate) const MOST_CELLS: usize = Digit::MOST * Digit::MOST;

/// The most candidates among which forcing chains are sought. Their memory grows as its square.
pub(crate) const MOST_MARKS: usize = 2048;

/// The room that a kind of board needs. A value is what a set must know to name its cells.
pub(crate) trait Geometry: Copy + Default + Debug + Eq + Hash + 'static {
    /// The shape, if there is only one and its rules are plain. Loops over it then unroll.
    const SHAPE: Option<Shape>;
    /// What a set with no cell knows.
    const UNKNOWN: Self;
    const NO_CELLS: Self::Words;

    /// A bit for each cell.
    type Words: Copy + Default + Eq + Hash + AsRef<[u128]> + AsMut<[u128]>;
    /// A set of cells for each digit.
    type Boards: Table<Cells<Self>> + Copy + Eq + Hash;
    type PerDigit<T: Copy>: Table<T> + Copy;
    type PerCell<T: Clone>: Table<T>;
    type PerUnit<T: Clone>: Table<T>;
    /// An item for each unit of one cell.
    type PerHome<T: Clone>: Table<T>;
    type Shared<T: 'static>: Deref<Target = T> + Clone;

    fn of_size(size: usize) -> Self;

    fn size(self) -> usize;
}

/// The 9×9 grid with its plain rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Classic;

impl Geometry for Classic {
    const SHAPE: Option<Shape> = Some(Shape::CLASSIC);
    const UNKNOWN: Classic = Classic;
    const NO_CELLS: Self::Words = [0];

    type Words = [u128; 1];
    type Boards = Self::PerDigit<Cells<Self>>;
    type PerDigit<T: Copy> = [T; 9];
    type PerCell<T: Clone> = [T; 81];
    type PerUnit<T: Clone> = [T; 27];
    type PerHome<T: Clone> = [T; 3];
    // Threads would fight over a reference count.
    type Shared<T: 'static> = &'static T;

    fn of_size(_: usize) -> Classic {
        Classic
    }

    fn size(self) -> usize {
        9
    }
}

/// A board of any size, with any units. The [`Cells`] of a step have room for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AnyBoard(u8);

impl Geometry for AnyBoard {
    const SHAPE: Option<Shape> = None;
    const UNKNOWN: AnyBoard = AnyBoard(0);
    const NO_CELLS: Self::Words = [0; _];

    type Words = [u128; MOST_CELLS.div_ceil(128)];
    type Boards = Self::PerDigit<Cells<Self>>;
    type PerDigit<T: Copy> = [T; Digit::MOST];
    type PerCell<T: Clone> = Vec<T>;
    type PerUnit<T: Clone> = Vec<T>;
    type PerHome<T: Clone> = Vec<T>;
    type Shared<T: 'static> = Arc<T>;

    fn of_size(size: usize) -> AnyBoard {
        AnyBoard(size as u8)
    }

    fn size(self) -> usize {
        self.0.into()
    }
}

/// An array or a vector.
pub(crate) trait Table<T: Clone>:
    Clone + AsRef<[T]> + AsMut<[T]> + IndexMut<usize, Output = T>
{
    /// At least `length` copies of `item`.
    fn filled(item: T, length: usize) -> Self;

    /// A table that starts with `items`, of which there is at least one.
    fn of(items: &[T]) -> Self {
        let mut table = Self::filled(items[0].clone(), items.len());
        table.as_mut()[..items.len()].clone_from_slice(items);
        table
    }
}

impl<T: Clone, const LENGTH: usize> Table<T> for [T; LENGTH] {
    fn filled(item: T, _: usize) -> Self {
        std::array::from_fn(|_| item.clone())
    }
}

impl<T: Clone> Table<T> for Vec<T> {
    fn filled(item: T, length: usize) -> Self {
        vec![item; length]
    }
}
