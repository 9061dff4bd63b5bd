//! A board as *needs*: each cell needs a digit, and each unit needs a place for each digit.
//!
//! A need is a word, with a bit for each *way* that is left to meet it. So a candidate is a bit in
//! four words. Each cell has a second word, for the digits that it might yet *not* hold. A literal is
//! then a bit of one of its cell's two words, and is false once that is cleared.
//!
//! ```text
//! word    0     1         2     3         …  2·cells        2·cells + 1    …
//!         r1c1  not r1c1  r1c2  not r1c2  …  1 in row 1     2 in row 1     …
//! ```

use std::ops::Not;

use ninefold_core::{Digit, Rules};

/// The number of a word.
pub(super) type Need = u16;

/// That a cell holds a digit, or that it does not. Digits count from 0 here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Literal(u16);

impl Literal {
    /// How many numbers those of one cell take up.
    pub(super) const PER_CELL: usize = 64;

    pub(crate) fn holds(cell: usize, digit: usize) -> Literal {
        Literal((cell * Literal::PER_CELL + digit) as u16)
    }

    /// Its place in a table of all literals.
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn word(self) -> Need {
        self.0 / 32
    }

    pub(super) fn cell(self) -> usize {
        self.index() / Literal::PER_CELL
    }

    pub(super) fn digit(self) -> u16 {
        self.0 % 32
    }

    pub(super) fn is_denial(self) -> bool {
        self.word() % 2 == 1
    }

    /// The candidate that it asserts or denies.
    pub(super) fn candidate(self) -> Literal {
        Literal(self.0 & !32)
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 32)
    }
}

/// How many of the units of `rules` have needs: the rows, the columns, and any boxes or pieces of a
/// jigsaw. Others must be said in clauses.
pub(crate) fn known_units(rules: &Rules) -> usize {
    let size = rules.shape().size();
    let is_boxed = |cell| rules.units_of(cell).get(2).is_some_and(|unit| unit.index() < 3 * size);
    if rules.cells().all(is_boxed) { 3 * size } else { 2 * size }
}

/// A cell's row, column and box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Around {
    /// The need of each for the first digit.
    pub(super) needs: [Need; 3],
    /// `shared[a][b]` are the places in unit `a` that lie in `b` too. If that is `a`, the cell's own.
    pub(super) shared: [[u32; 3]; 3],
}

#[derive(Debug)]
pub(super) struct Needs {
    /// There is room for the cell of any literal, which spares the bounds checks.
    pub(super) around: [Around; 1024],
    /// For each word, a list and a number, whose sums are the candidates of its ways.
    words: Vec<(u8, u16)>,
    lists: [[u16; 32]; 256],
}

impl Needs {
    pub(super) fn new(rules: &Rules) -> Needs {
        let (size, cells) = (rules.shape().size(), rules.shape().cells());
        let mut around = [Around::default(); 1024];
        let mut words = Vec::from_iter((0..2 * cells as u16).map(|word| (0, 32 * word)));
        let mut lists = [std::array::from_fn(|digit| digit as u16); 256];
        // Where there are no boxes, the rows stand in.
        let known = known_units(rules);
        let position =
            |cell, kind: usize| rules.units_of(cell)[kind % (known / size)].index() % size;
        for (number, &unit) in rules.units()[..known].iter().cycle().take(3 * size).enumerate() {
            let (kind, members) = (number / size, rules.cells_of(unit).iter().enumerate());
            let mut crossings = [[0; Digit::MOST]; 3];
            for (place, &cell) in members.clone() {
                lists[1 + number][place] = Literal::holds(cell.index(), 0).0;
                (0..3).for_each(|other| crossings[other][position(cell, other)] |= 1 << place);
            }
            for (place, &cell) in members {
                let Around { needs, shared } = &mut around[cell.index()];
                needs[kind] = words.len() as Need;
                shared[kind] = [0, 1, 2].map(|other| crossings[other][position(cell, other)]);
                shared[kind][kind] = 1 << place;
            }
            words.extend((0..size as u16).map(|digit| (1 + number as u8, digit)));
        }
        Needs { around, words, lists }
    }

    pub(super) fn words(&self) -> usize {
        self.words.len()
    }

    /// The four needs that `candidate` would meet, and its bit in each. Its cell's is first.
    #[inline(always)]
    pub(super) fn met_by(&self, candidate: Literal) -> [(Need, u32); 4] {
        let (Around { needs, shared }, digit) = (&self.around[candidate.cell()], candidate.digit());
        let in_unit = |kind: usize| (needs[kind] + digit, shared[kind][kind]);
        [(candidate.word(), 1 << digit), in_unit(0), in_unit(1), in_unit(2)]
    }

    /// The candidate that is the first of these `ways` to meet `need`.
    #[inline(always)]
    pub(super) fn first_way(&self, need: Need, ways: u32) -> Literal {
        let (list, number) = self.words[usize::from(need)];
        Literal(self.lists[usize::from(list)][ways.trailing_zeros() as usize % 32] + number)
    }

    /// Those of them all.
    #[inline(always)]
    pub(super) fn ways(&self, need: Need, mut ways: u32) -> impl Iterator<Item = Literal> {
        std::iter::from_fn(move || {
            let first = (ways != 0).then(|| self.first_way(need, ways))?;
            ways &= ways - 1;
            Some(first)
        })
    }
}
