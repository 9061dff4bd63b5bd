//! The one thing that clauses are bad at: counting.
//!
//! To see that twelve cells cannot share eleven digits, a learner has to try nearly every way to
//! seat them; Armin Haken proved that in *The Intractability of Resolution* (1985). Worse, those
//! conflicts draw all its attention, so it never looks at the five digits beside them that have four
//! cells left. A matching sees either at once.
//!
//! So now and then the search tries to match each unit's cells with its digits, and each digit's rows
//! with its columns. If that fails, then by Hall's theorem there is a *crowd*: some cells or rows that
//! have too few choices between them. One of them must take a choice that it has lost, and that is a
//! clause like any other.

use ninefold_core::{Cell, Digit, Rules};

use super::needs::{Literal, Need};
use super::trail::Trail;

/// The level on which a crowd formed, if there is one, and a clause whose literals are all false there.
pub(super) fn find(trail: &Trail, rules: &Rules) -> Option<(usize, Vec<Literal>)> {
    let size = rules.shape().size();
    let of_cell = |cell: &Cell| Literal::holds(cell.index(), 0).word();
    let of_unit = |&unit| Vec::from_iter(rules.cells_of(unit).iter().map(of_cell));
    let in_row = |row: usize, digit| trail.needs.around[row * size].needs[0] + digit as Need;
    let of_digit = |digit| Vec::from_iter((0..size).map(|row| in_row(row, digit)));
    // A crowd that formed early is to blame for more, so each one found lowers the bar.
    let (mut found, mut levels) = (None, trail.level() + 1);
    for party in rules.units().iter().map(of_unit).chain((0..size).map(of_digit)) {
        while levels > 0
            && let Some(clause) = crowd(&party, levels - 1, trail)
        {
            levels -= 1;
            found = Some((levels, clause));
        }
    }
    found
}

/// The lost ways that would let some crowd of `party` spread out on `level`, unless all can be seated.
/// Its guests are needs, and no two may take the same way as their seat.
fn crowd(party: &[Need], level: usize, trail: &Trail) -> Option<Vec<Literal>> {
    let open = Vec::from_iter(party.iter().map(|&need| trail.ways_on(level, need)));
    let mut holders = [None; Digit::MOST];
    (0..party.len()).find_map(|guest| {
        let mut tried = 0;
        if seat(guest, &open, &mut holders, &mut tried) {
            return None;
        }
        // The seats that were tried are all taken, by guests who have no others.
        let crowd =
            (0..Digit::MOST).filter(|seat| tried >> seat & 1 == 1).flat_map(|seat| holders[seat]);
        let crowd = crowd.chain([guest]).map(|guest| party[guest]);
        Some(
            crowd
                .flat_map(|need| trail.needs.ways(need, trail.ways_on(0, need) & !tried))
                .collect(),
        )
    })
}

/// Gives `guest` a seat that has not been `tried`, if whoever holds it can be given another.
fn seat(guest: usize, open: &[u32], holders: &mut [Option<usize>], tried: &mut u32) -> bool {
    while open[guest] & !*tried != 0 {
        let next = (open[guest] & !*tried).trailing_zeros() as usize;
        *tried |= 1 << next;
        if holders[next].is_none_or(|holder| seat(holder, open, holders, tried)) {
            holders[next] = Some(guest);
            return true;
        }
    }
    false
}
