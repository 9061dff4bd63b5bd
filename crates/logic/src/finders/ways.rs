//! The ways to fill two cells, all tried at once for aligned exclusion.

use ninefold_core::{Candidates, Cell, table};

use crate::candidate::DIGITS;
use crate::geometry::Geometry;
use crate::state::State;

/// A table of bits, with a row for each digit of the first cell and a column for each digit of the
/// second. A row has a tenth bit to carry into.
#[derive(Clone, Copy)]
pub(super) struct Ways(u128);

const ROW: usize = 10;

/// For each set of digits, the lowest bit of each of their rows.
static ROW_STARTS: [u128; 512] = table!(512, |digits| row_starts(digits));

const fn row_starts(digits: usize) -> u128 {
    if digits == 0 { 0 } else { row_starts(digits >> 1) << ROW | digits as u128 & 1 }
}

const EVERY_ROW: u128 = ROW_STARTS[511];

static TAKING: [Ways; 512] = table!(512, |digits| {
    let (rows, columns) = (ROW_STARTS[digits] * 511, EVERY_ROW * digits as u128);
    Ways(match usize::count_ones(digits) {
        1 => rows | columns,
        2 => rows & columns & !Ways::REPEATING.0,
        _ => 0,
    })
});

impl Ways {
    /// The same digit in both cells.
    const REPEATING: Ways = Ways(((1 << (9 * (ROW + 1))) - 1) / ((1 << (ROW + 1)) - 1));

    #[inline]
    pub(super) fn first_in(digits: Candidates) -> Ways {
        Ways(ROW_STARTS[digits.bits() as usize % 512] * 511)
    }

    #[inline]
    pub(super) fn second_in(digits: Candidates) -> Ways {
        Ways(EVERY_ROW * u128::from(digits.bits()))
    }

    /// The ways that use up all of `digits`, of which there is at least one.
    #[inline]
    pub(super) fn taking(digits: Candidates) -> Ways {
        TAKING[digits.bits() as usize % 512]
    }

    #[inline]
    pub(super) fn only_if(self, condition: bool) -> Ways {
        Ways(self.0 & u128::from(condition).wrapping_neg())
    }

    #[inline]
    fn zip(self, other: Ways, how: impl Fn(u128, u128) -> u128) -> Ways {
        Ways(how(self.0, other.0))
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those of the two cells' `marks` that are in none of these ways, if there are any.
    #[inline]
    fn unused(self, marks: [Candidates; 2]) -> Option<[Candidates; 2]> {
        // Adding nine ones to a row carries unless the row is empty.
        let rows = (self.0 + EVERY_ROW * 511) >> 9 & EVERY_ROW;
        let folded = (self.0 | self.0 >> (5 * ROW)) as u64;
        let columns = (0..5).fold(0, |columns, row| columns | folded >> (row * ROW)) as u16 & 511;
        if rows == ROW_STARTS[marks[0].bits() as usize % 512]
            && u32::from(columns) == marks[1].bits()
        {
            return None;
        }
        let of_first = marks[0].iter().filter(|digit| rows >> (ROW * digit.index()) & 1 == 0);
        Some([of_first.collect(), marks[1] - Candidates::classic(columns)])
    }
}

ninefold_core::set_operators!([] Ways, Self);

/// Two cells to fill. [`Ways`] has room for nine digits, so on a larger board theirs are renumbered.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    marks: [Candidates; 2],
    are_peers: bool,
    /// The digits that become 1, 2, 3 and so on, unless all keep their numbers.
    renumbering: Option<Candidates>,
}

impl Pair {
    /// Whether the cells have few enough digits.
    #[inline]
    pub(super) fn fits<G: Geometry>(position: &State<G>, [a, b]: [Cell; 2]) -> bool {
        position.size() <= 9 || (position.candidates(a) | position.candidates(b)).len() <= 9
    }

    #[inline]
    pub(super) fn new<G: Geometry>(position: &State<G>, [a, b]: [Cell; 2]) -> Pair {
        let marks = [position.candidates(a), position.candidates(b)];
        let renumbering = (position.size() > 9).then(|| marks[0] | marks[1]);
        let pair = Pair { marks, are_peers: position.peers(a).contains(b), renumbering };
        Pair { marks: marks.map(|digits| pair.renumbered(digits)), ..pair }
    }

    /// Digits that the cells cannot take all of give none.
    #[inline]
    pub(super) fn renumbered(self, digits: Candidates) -> Candidates {
        match self.renumbering {
            None => digits,
            Some(all) if !(digits - all).is_empty() => Candidates::NONE,
            Some(all) => {
                all.iter().zip(DIGITS).filter(|it| digits.contains(it.0)).map(|it| it.1).collect()
            }
        }
    }

    /// Every way that repeats no digit in a unit.
    #[inline]
    pub(super) fn ways(self) -> Ways {
        let all = Ways::first_in(self.marks[0]) & Ways::second_in(self.marks[1]);
        all - Ways::REPEATING.only_if(self.are_peers)
    }

    /// For each cell, the candidates that are in none of `ways`, if there are any.
    #[inline]
    pub(super) fn unused(self, ways: Ways) -> Option<[Candidates; 2]> {
        let unused = ways.unused(self.marks)?;
        let restored = |all: Candidates| {
            unused.map(|set| {
                all.iter().zip(DIGITS).filter(|it| set.contains(it.1)).map(|it| it.0).collect()
            })
        };
        Some(self.renumbering.map_or(unused, restored))
    }
}
