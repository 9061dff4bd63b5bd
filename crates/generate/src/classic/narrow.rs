//! The candidates that the simplest techniques leave.

use ninefold_core::{Candidates, Cell, Digit, Grid};

use super::sets::{Cells, UNIT_CELLS, each, only, peers};

/// The digits that each cell may hold, after singles, pointing and claiming.
pub(crate) fn narrowed(grid: &Grid) -> [Candidates; 81] {
    let blanks = Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none());
    let mut places = [blanks.map(only).sum::<Cells>(); 9];
    grid.clues().for_each(|(cell, digit)| places[digit.index()] |= only(cell));
    let (mut placed, mut examined) = (0, [0; 9]);
    while places != examined {
        let count = |(once, twice), &cells| (once | cells, twice | once & cells);
        let (once, twice) = places.iter().fold((0, 0), count);
        let singles = once & !twice & !std::mem::replace(&mut placed, once & !twice);
        for digit in 0..9 {
            each(places[digit] & singles).for_each(|cell| places[digit] &= !peers(cell));
            if std::mem::replace(&mut examined[digit], places[digit]) == places[digit] {
                continue;
            }
            for unit in UNIT_CELLS {
                // A digit leaves every cell that sees all its places in some unit.
                let here = places[digit] & unit;
                if here & placed == 0 && here.count_ones() <= 3 {
                    places[digit] &= !each(here).fold(Cells::MAX, |all, cell| all & peers(cell));
                    if here.is_power_of_two() {
                        places = places.map(|cells| cells & !here);
                        places[digit] |= here;
                    }
                }
            }
        }
    }
    let mut marks = [Candidates::NONE; 81];
    for (digit, cells) in Digit::ALL.into_iter().zip(places) {
        each(cells).for_each(|cell| marks[cell.index()].insert(digit));
    }
    marks
}
