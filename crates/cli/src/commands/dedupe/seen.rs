//! The grids that `dedupe` has met, in little memory.

use std::array;
use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use ninefold_core::Grid;

/// A whole grid in 36 bytes: each row as a number of nine decimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key([u32; 9]);

impl Key {
    pub(super) fn of(grid: &Grid) -> Key {
        let number =
            |row: &[u8]| row.iter().fold(0, |number, &value| number * 10 + u32::from(value));
        Key(array::from_fn(|row| number(&grid.values()[row * 9..][..9])))
    }
}

/// A set of keys that remembers the order in which they came.
///
/// Whole keys are compared, so a collision of hashes costs only time. They are kept outside the
/// table, whose spare room and growth would otherwise more than triple their size.
#[derive(Default)]
pub(super) struct Seen<Hasher = DefaultHashBuilder> {
    keys: Vec<Key>,
    positions: HashTable<usize>,
    hasher: Hasher,
}

impl<Hasher: BuildHasher> Seen<Hasher> {
    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    /// Adds `key` if it is new. If not, says how many different keys came before it first did.
    pub(super) fn insert(&mut self, key: Key) -> Option<usize> {
        let Seen { keys, positions, hasher } = self;
        let rehash = |&position: &usize| hasher.hash_one(keys[position]);
        match positions.entry(hasher.hash_one(key), |&position| keys[position] == key, rehash) {
            Entry::Occupied(entry) => Some(*entry.get()),
            Entry::Vacant(entry) => {
                entry.insert(keys.len());
                keys.push(key);
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasherDefault, Hasher};

    use ninefold_core::{Cell, Digit};

    use super::*;

    #[derive(Default)]
    struct AlwaysCollides;

    impl Hasher for AlwaysCollides {
        fn write(&mut self, _: &[u8]) {}

        fn finish(&self) -> u64 {
            0
        }
    }

    #[test]
    fn grids_stay_apart_even_if_all_their_hashes_collide() {
        let with_one_clue = |cell, digit| {
            let mut grid = Grid::EMPTY;
            grid.set(cell, digit);
            Key::of(&grid)
        };
        let keys = Cell::ALL.map(|cell| Digit::ALL.map(|digit| with_one_clue(cell, digit)));
        let mut seen = Seen::<BuildHasherDefault<AlwaysCollides>>::default();
        assert!(keys.as_flattened().iter().all(|&key| seen.insert(key).is_none()));
        for (position, &key) in keys.as_flattened().iter().enumerate() {
            assert_eq!(seen.insert(key), Some(position));
        }
    }
}
