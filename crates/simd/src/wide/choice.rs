//! The [branching rule](crate#branching), in every lane at once.
//!
//! Numbers are bit-sliced: a number is an array of planes, with the lowest bit first.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::branch::{Branch, first_of};
use super::dock::Bits;
use super::plane::{Plane, nobody};
use super::state::{ALONGSIDE, Places, Square, State};
use crate::logic::{add, any, count, meet, repeated, seen_from, unions, up_to_two};

/// The cell that a box puts forward.
#[derive(Clone, Copy)]
struct Nominee<S: Simd> {
    /// Whether the box has a cell with two candidates, with at most three, and with any number.
    smallness: [Plane<S>; 3],
    in_row: Lines<S>,
    in_column: Lines<S>,
    digits: [Plane<S>; 9],
    /// Those of its digits that are linked, and those that are locked.
    linked: [Plane<S>; 9],
    locked: [Plane<S>; 9],
}

/// One plane for each row of a box, or for each column.
type Lines<S> = [Plane<S>; 3];

/// Six bits of score, below the three of [`Nominee::smallness`].
type Rank<S> = [Plane<S>; 9];

/// Room for the choice's working, which would otherwise be cleared in every round.
pub(super) struct Chooser<S: Simd> {
    nominees: [Nominee<S>; 9],
    /// The rows and columns of each box in which a cell with two candidates has the digit at hand.
    in_pairs: [(Lines<S>, Lines<S>); 9],
    ranks: [Rank<S>; 9],
}

impl<S: Simd> Chooser<S> {
    #[inline(always)]
    pub(super) fn new(s: S) -> Chooser<S> {
        let none = nobody(s);
        let nominee = Nominee {
            smallness: [none; 3],
            in_row: [none; 3],
            in_column: [none; 3],
            digits: [none; 9],
            linked: [none; 9],
            locked: [none; 9],
        };
        Chooser {
            nominees: [nominee; 9],
            in_pairs: [([none; 3], [none; 3]); 9],
            ranks: [[none; 9]; 9],
        }
    }

    /// Writes a branch for each `stuck` lane into `bits`. Gives the lanes in which every open
    /// cell has two candidates.
    #[simd]
    #[inline(never)]
    pub(super) fn choose(
        &mut self,
        s: S,
        state: &State<S>,
        stuck: Plane<S>,
        bits: &mut Bits<S>,
    ) -> Plane<S> {
        let mut larger = nobody(s);
        for b in 0..9 {
            let Square { open, pairs, .. } = &state.boxes[b];
            larger |= any(three!(|i| any(three!(|j| open[i][j] & !pairs[i][j]))));
            self.nominees[b].pick(s, &state.boxes[b]);
        }
        for d in 0..9 {
            self.weigh_digit(state, d);
        }
        for b in 0..9 {
            self.ranks[b] = self.nominees[b].rank(s, &state.boxes, b);
        }
        let boxes = first_highest(s, &self.ranks);
        macro_rules! winning {
            ($field:ident[$k:ident]) => {
                meet(boxes, nine!(|b| self.nominees[b].$field[$k]))
            };
        }
        let (rows, columns) = (three!(|i| winning!(in_row[i])), three!(|j| winning!(in_column[j])));
        let strong = nine!(|d| winning!(linked[d]) & !winning!(locked[d]));
        let digits = [strong, nine!(|d| winning!(digits[d]) & !strong[d])];
        Branch::<S> { boxes, rows, columns, digits }.store(stuck, bits);
        !larger
    }

    /// Tells each nominee whether it has digit `d`, and whether that is linked or locked.
    #[inline(always)]
    fn weigh_digit(&mut self, state: &State<S>, d: usize) {
        let Chooser { nominees, in_pairs, .. } = self;
        for (in_pairs, square) in in_pairs.iter_mut().zip(&state.boxes) {
            *in_pairs = unions(&square.digits[d].among(&square.pairs));
        }
        for (b, nominee) in nominees.iter_mut().enumerate() {
            let (Places { rows, columns, .. }, [p, q, u, v]) =
                (state.boxes[b].digits[d], ALONGSIDE[b]);
            let (in_row, in_column) = (nominee.in_row, nominee.in_column);
            let has = meet(in_row, rows) & meet(in_column, columns);
            nominee.digits[d] = has;
            nominee.locked[d] = has & !(repeated(rows) & repeated(columns));
            let linked = any(three!(|i| seen_from(
                in_row[i],
                [in_pairs[b].0[i], in_pairs[p].0[i], in_pairs[q].0[i]]
            ))) | any(three!(|j| seen_from(
                in_column[j],
                [in_pairs[b].1[j], in_pairs[u].1[j], in_pairs[v].1[j]]
            )));
            nominee.linked[d] = has & linked;
        }
    }
}

impl<S: Simd> Nominee<S> {
    /// Takes the first cell with two candidates, or else with three, or else the first open one.
    #[inline(always)]
    fn pick(&mut self, s: S, Square { pairs, small, open, .. }: &Square<S>) {
        let [has_pair, has_small, has_open] = three!(|size| {
            let cells = [pairs, small, open][size];
            any(three!(|i| any(cells[i])))
        });
        let smallest = nine!(|n| {
            let (i, j) = (n / 3, n % 3);
            pairs[i][j] | small[i][j] & !has_pair | open[i][j] & !has_small
        });
        let chosen = first_of(s, smallest);
        (self.in_row, self.in_column) = unions(&three!(|i| three!(|j| chosen[i * 3 + j])));
        self.smallness = [has_pair, has_small, has_open];
    }

    /// Its rank as the nominee of box `b`.
    #[inline(always)]
    fn rank(&self, s: S, boxes: &[Square<S>; 9], b: usize) -> Rank<S> {
        let (Nominee { in_row, in_column, linked, locked, .. }, none) = (self, nobody(s));
        let [p, q, u, v] = ALONGSIDE[b];
        macro_rules! open_in {
            (row, $box:ident) => {
                three!(|j| meet(*in_row, three!(|i| boxes[$box].open[i][j])))
            };
            (column, $box:ident) => {
                three!(|i| meet(*in_column, boxes[$box].open[i]))
            };
        }
        let [one, two, four, eight] = add(
            count([open_in!(row, p), open_in!(row, q), open_in!(column, u)]),
            count([open_in!(column, v), [none; 3], [none; 3]]),
        );
        let in_box =
            count(three!(|i| three!(|j| boxes[b].open[i][j] & !(in_row[i] | in_column[j]))));
        let [one, two, four, eight, sixteen] =
            add([one, two, four, eight, none], [in_box[0], in_box[1], in_box[2], none, none]);
        // The rest of the score comes in fours.
        let (linked, locked) = (up_to_two(*linked), up_to_two(*locked));
        let fours =
            count([[linked[0], linked[1], none], [!locked[0], !locked[1], none], [none; 3]]);
        let [four, eight, sixteen, most] = add([four, eight, sixteen, none], fours);
        let [has_pair, has_small, has_open] = self.smallness;
        [one, two, four, eight, sixteen, most, has_pair, has_small, has_open]
    }
}

/// One plane for each of the nine numbers, set in the lanes where it is the first of the highest.
#[inline(always)]
fn first_highest<S: Simd>(s: S, ranks: &[Rank<S>; 9]) -> [Plane<S>; 9] {
    let mut running = [!nobody(s); 9];
    for bit in (0..ranks[0].len()).rev() {
        let somebody = meet(running, nine!(|b| ranks[b][bit]));
        running = nine!(|b| running[b] & (ranks[b][bit] | !somebody));
    }
    first_of(s, running)
}
