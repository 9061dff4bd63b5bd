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

use ninefold_core::{Cell, Digit};

use super::groups::Literal;
use super::segments::Segments;
use super::trail::Trail;

/// The most conflicts from one look to the next. Unit tests look often, to meet small crowds too.
const LONGEST_WAIT: u32 = if cfg!(test) { 1 } else { 128 };

/// For each guest, the seats that it might take, each with the literal that says it does. No two
/// guests may take one seat.
type Party = Vec<Vec<(usize, Literal)>>;

#[derive(Debug)]
pub(super) struct Crowds {
    /// Most searches end before they need these.
    parties: Option<Vec<Party>>,
    wait: u32,
    conflicts: u32,
}

impl Crowds {
    pub(super) fn new() -> Crowds {
        Crowds { parties: None, wait: LONGEST_WAIT, conflicts: 0 }
    }

    pub(super) fn note_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// If it is time to look, and there is a crowd: a clause whose literals are all false.
    pub(super) fn find(&mut self, trail: &Trail, segments: &Segments) -> Option<Vec<Literal>> {
        if self.conflicts < self.wait {
            return None;
        }
        // A crowd that formed early is to blame for more, so each one found lowers the bar.
        let (mut clause, mut levels) = (None, trail.level() + 1);
        for party in self.parties.get_or_insert_with(|| parties(segments)) {
            while let Some(found) = crowd(party, |literal| is_lost(literal, levels, trail)) {
                levels = found.iter().map(|&literal| trail.level_of(literal)).max().unwrap_or(0);
                clause = Some(found);
                if levels == 0 {
                    return clause;
                }
            }
        }
        // Where there was one crowd there are often more.
        self.wait = if clause.is_some() { 1 } else { 2 * self.wait }.min(LONGEST_WAIT);
        self.conflicts = 0;
        clause
    }
}

/// Whether `literal` turned false on one of the first so many levels.
fn is_lost(literal: Literal, levels: usize, trail: &Trail) -> bool {
    trail.is_true(!literal) && trail.level_of(literal) < levels
}

fn parties(segments: &Segments) -> Vec<Party> {
    let rules = segments.rules();
    let choice = |seat, cell: Cell, digit| Some((seat, segments.literal(cell.index(), digit)?));
    let of_unit = |&unit| {
        let digits = |&cell| rules.digits().iter().filter_map(move |d| choice(d.index(), cell, d));
        rules.cells_of(unit).iter().map(|cell| digits(cell).collect()).collect()
    };
    let of_digit = |digit: Digit| {
        let columns =
            |&row| rules.cells_of(row).iter().filter_map(|&c| choice(c.column(), c, digit));
        let rows = &rules.units()[..rules.shape().size()];
        rows.iter().map(|row| columns(row).collect()).collect()
    };
    let mut parties: Vec<Party> = rules.units().iter().map(of_unit).collect();
    parties.extend(rules.digits().iter().map(of_digit));
    // A guest with no choice was seated before the search began.
    parties.iter_mut().for_each(|party| party.retain(|choices| !choices.is_empty()));
    parties
}

/// The lost choices that would let some crowd of `party` spread out, unless all can be seated.
fn crowd(party: &Party, is_lost: impl Fn(Literal) -> bool) -> Option<Vec<Literal>> {
    let mut open = [0u32; Digit::MOST];
    for (open, choices) in open.iter_mut().zip(party) {
        *open = choices.iter().fold(0, |set, &(at, lit)| set | u32::from(!is_lost(lit)) << at);
    }
    let mut holders = [None; Digit::MOST];
    (0..party.len()).find_map(|guest| {
        let mut tried = 0;
        if seat(guest, &open, &mut holders, &mut tried) {
            return None;
        }
        // The seats that were tried are all taken, by guests who have no others.
        let is_tried = |seat: usize| tried >> seat & 1 == 1;
        let crowd = (0..Digit::MOST).filter(|&seat| is_tried(seat)).flat_map(|seat| holders[seat]);
        let choices = crowd.chain([guest]).flat_map(|guest| &party[guest]);
        Some(choices.filter(|&&(seat, _)| !is_tried(seat)).map(|&(_, literal)| literal).collect())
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
