//! Every way to fill some cells so that they come to a sum.

use hashbrown::HashMap;
use ninefold_core::{Candidates, Cell, Digit};

use crate::{Geometry, Slots, State};

/// The most empty cells that are filled together.
const ROOM: usize = 16;

/// A long arrow could be filled in countless ways, so the search gives up after so many partial ones.
const PATIENCE: usize = 20_000;

type Marks = [Candidates; ROOM];

/// What all the ways have in common.
pub(super) struct Filling {
    /// The empty cells, each with how many times it counts. That is negative for one taken away.
    pub(super) terms: Vec<(Cell, i32)>,
    /// For each of them, the digits that some way has there.
    pub(super) usable: Marks,
    /// The digits of each way, if the cells all see each other.
    pub(super) ways: Vec<Candidates>,
    /// For each term, those that it sees.
    sees: [Slots; ROOM],
    all_differ: bool,
    /// Whether the rest can be filled, by the sum left, the digits used and the marks left.
    known: HashMap<(i32, Candidates, Marks), bool>,
}

impl Filling {
    /// The ways in which `terms` come to `total`, unless there are too many to try.
    pub(super) fn of<G: Geometry>(
        position: &State<G>,
        terms: impl Iterator<Item = (Cell, i32)>,
        mut total: i32,
    ) -> Option<Filling> {
        let mut open: Vec<(Cell, i32)> = Vec::new();
        for (cell, times) in terms {
            match (position.get(cell), open.iter_mut().find(|term| term.0 == cell)) {
                (Some(digit), _) => total -= times * i32::from(digit.get()),
                (None, Some(term)) => term.1 += times,
                (None, None) => open.push((cell, times)),
            }
        }
        open.retain(|term| term.1 != 0);
        if !(1..=ROOM).contains(&open.len()) {
            return None;
        }
        let (mut marks, mut sees) = (Marks::default(), [Slots::NONE; ROOM]);
        for (at, &(cell, _)) in open.iter().enumerate() {
            marks[at] = position.candidates(cell);
            sees[at] = Slots::matching(&open, |other| position.peers(cell).contains(other.0));
        }
        let all_differ = sees[..open.len()].iter().all(|seen| seen.len() + 1 == open.len());
        let (usable, ways, known) = Default::default();
        let mut filling = Filling { terms: open, usable, ways, sees, all_differ, known };
        filling.fill(0, &marks, total, Candidates::NONE);
        filling.ways.sort_unstable_by_key(|way| !way.bits().reverse_bits());
        filling.ways.dedup();
        (filling.known.len() < PATIENCE).then_some(filling)
    }

    /// Whether the terms from `at` on can come to `left`. It tries every way.
    fn fill(&mut self, at: usize, marks: &Marks, left: i32, used: Candidates) -> bool {
        let (times, remaining) = (self.terms[at].1, self.terms.len() - at);
        if remaining == 1 {
            let digit = u8::try_from(left / times).ok().and_then(Digit::new);
            let fits = |digit: &Digit| left % times == 0 && marks[at].contains(*digit);
            let Some(digit) = digit.filter(fits) else { return false };
            self.usable[at].insert(digit);
            self.ways.extend(self.all_differ.then_some(used | digit.into()));
            return true;
        }
        // A few cells are sooner filled again than looked up.
        let key = (remaining > 3).then_some((left, used, *marks));
        if let Some(&known) = key.and_then(|key| self.known.get(&key)) {
            return known;
        }
        let mut is_possible = self.known.len() >= PATIENCE;
        for digit in if is_possible { Candidates::NONE } else { marks[at] } {
            let mut rest = *marks;
            rest[at] = Candidates::NONE;
            (self.sees[at] - Slots::below(at)).iter().for_each(|later| rest[later].remove(digit));
            let used = if self.all_differ { used | digit.into() } else { used };
            if self.fill(at + 1, &rest, left - times * i32::from(digit.get()), used) {
                self.usable[at].insert(digit);
                is_possible = true;
            }
        }
        self.known.extend(key.map(|key| (key, is_possible)));
        is_possible
    }
}
