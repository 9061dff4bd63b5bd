//! The grids that have been met, in little memory.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

/// A whole grid in 36 bytes.
pub(super) type Packed = [u32; 9];

/// A set of keys that remembers the order in which they came.
///
/// Whole keys are compared, so a collision of hashes costs only time. They are kept outside the
/// table, whose spare room and growth would otherwise more than triple their size.
#[derive(Debug, Default)]
pub(super) struct Seen<Hasher = DefaultHashBuilder> {
    keys: Vec<Packed>,
    positions: HashTable<usize>,
    hasher: Hasher,
}

impl<Hasher: BuildHasher> Seen<Hasher> {
    /// How many different keys came before `key`, if that has come.
    pub(super) fn position(&self, key: Packed) -> Option<usize> {
        self.positions.find(self.hasher.hash_one(key), |&at| self.keys[at] == key).copied()
    }

    /// Adds `key` if it is new. If not, says how many different keys came before it first did.
    #[inline]
    pub(super) fn insert(&mut self, key: Packed) -> Option<usize> {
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

    use ninefold_core::{Cell, Digit, Grid};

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
            crate::dedupe::pack(&grid)
        };
        let keys = Cell::ALL.map(|cell| Digit::ALL.map(|digit| with_one_clue(cell, digit)));
        let mut seen = Seen::<BuildHasherDefault<AlwaysCollides>>::default();
        assert!(keys.as_flattened().iter().all(|&key| seen.insert(key).is_none()));
        for (position, &key) in keys.as_flattened().iter().enumerate() {
            assert_eq!(seen.insert(key), Some(position));
        }
    }
}
