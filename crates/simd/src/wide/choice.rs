//! The [branching rule](crate#branching), in every lane at once.
//!
//! Numbers are bit-sliced: a number is an array of planes, with the lowest bit first.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::branch::{Branch, first_of};
use super::dock::Bits;
use super::kernel::Verdicts;
use super::plane::{Plane, everybody, nobody};
use super::state::{ALONGSIDE, Cells, Lines, Places, Square, State};
use crate::logic::{add, any, anywhere, count, count_roughly, meet, or_both, repeated, unions};

/// The cell that a box puts forward.
#[derive(Clone, Copy)]
struct Nominee<S: Simd> {
    in_row: Lines<S>,
    in_column: Lines<S>,
    digits: [Plane<S>; 9],
    /// Those of its digits that are linked and not locked.
    strong: [Plane<S>; 9],
    /// The score, and above it whether the cell is of the best kind, of the best two, and of any.
    rank: [Plane<S>; SCORE_BITS + 3],
}

const SCORE_BITS: usize = 5;

/// The rows and the columns of each box that have a cell with two candidates.
type PairLines<S> = [(Lines<S>, Lines<S>); 9];

/// Room for the choice's working, which would otherwise be cleared in every round.
pub(super) struct Chooser<S: Simd> {
    nominees: [Nominee<S>; 9],
    with_pairs: PairLines<S>,
}

impl<S: Simd> Chooser<S> {
    #[inline(always)]
    pub(super) fn new(s: S) -> Chooser<S> {
        let (lines, digits, rank) = ([nobody(s); _], [nobody(s); _], [nobody(s); _]);
        let nominee = Nominee { in_row: lines, in_column: lines, digits, strong: digits, rank };
        Chooser { nominees: [nominee; 9], with_pairs: [(lines, lines); 9] }
    }

    /// Counts each cell's candidates, which completes the `verdicts`: a lane `at_rest` is stuck
    /// only if no open cell has fewer than two. Writes a branch for each of those into `bits`.
    #[simd]
    #[inline(never)]
    pub(super) fn choose(
        &mut self,
        s: S,
        State { boxes, .. }: &State<S>,
        at_rest: Plane<S>,
        bits: &mut Bits<S>,
        verdicts: &mut Verdicts<S>,
    ) {
        let (Chooser { nominees, with_pairs }, everybody) = (self, everybody(s));
        let [one, two, four, eight] =
            count(three!(|m| three!(|n| everybody ^ anywhere(&boxes[m * 3 + n].open))));
        // Three boxes are full, or more.
        let is_late = or_both(four | eight, [one, two]);
        let [mut empty, mut naked, mut larger] = [nobody(s); 3];
        for (b, Square { digits, open }) in boxes.iter().enumerate() {
            let (mut pairs, mut small) = (*open, *open);
            for i in 0..3 {
                three!(|j| {
                    let [one, carry, two, four] = count_roughly(three!(|m| three!(|n| {
                        digits[m * 3 + n].rows[i] & digits[m * 3 + n].columns[j]
                    })));
                    let below_two = open[i][j] & !any([carry, two, four]);
                    (empty, naked) = (empty | below_two & !one, naked | below_two);
                    small[i][j] &= !or_both(four, [carry, two]);
                    pairs[i][j] = small[i][j] & !one;
                    larger |= open[i][j] ^ pairs[i][j];
                });
            }
            with_pairs[b] = unions(&pairs);
            let best = three!(|i| three!(|j| pairs[i][j] ^ small[i][j] & is_late));
            nominees[b].pick(s, [&best, &small, open]);
        }
        verdicts.dead |= empty;
        verdicts.stuck = at_rest & !naked;
        verdicts.two_way = verdicts.stuck & !larger;
        for b in 0..9 {
            nominees[b].score(s, boxes, with_pairs, b);
        }
        let boxes = first_highest(s, nominees);
        macro_rules! winning {
            ($field:ident[$k:ident]) => {
                meet(boxes, nine!(|b| nominees[b].$field[$k]))
            };
        }
        let (rows, columns) = (three!(|i| winning!(in_row[i])), three!(|j| winning!(in_column[j])));
        let strong = nine!(|d| winning!(strong[d]));
        let digits = [strong, nine!(|d| winning!(digits[d]) & !strong[d])];
        Branch::<S> { boxes, rows, columns, digits }.store(verdicts.stuck, bits);
    }
}

impl<S: Simd> Nominee<S> {
    /// Takes the first cell of the first of these kinds that the box has. Each includes the one before.
    #[inline(always)]
    fn pick(&mut self, s: S, [best, small, open]: [&Cells<S>; 3]) {
        let [has_best, has_small, has_open] = [anywhere(best), anywhere(small), anywhere(open)];
        let eligible = nine!(|n| {
            let (i, j) = (n / 3, n % 3);
            best[i][j] | small[i][j] & !has_best | open[i][j] & !has_small
        });
        let chosen = first_of(s, eligible);
        (self.in_row, self.in_column) = unions(&three!(|i| three!(|j| chosen[i * 3 + j])));
        self.rank[SCORE_BITS..].copy_from_slice(&[has_best, has_small, has_open]);
    }

    /// Finds its digits and its score, as the nominee of box `b`.
    #[inline(always)]
    fn score(&mut self, s: S, boxes: &[Square<S>; 9], with_pairs: &PairLines<S>, b: usize) {
        let (Nominee { in_row, in_column, .. }, none) = (*self, nobody(s));
        let (own, [p, q, u, v]) = (&boxes[b], ALONGSIDE[b]);
        let sees_pair = [
            (p, meet(in_row, with_pairs[p].0)),
            (q, meet(in_row, with_pairs[q].0)),
            (u, meet(in_column, with_pairs[u].1)),
            (v, meet(in_column, with_pairs[v].1)),
        ];
        // At least one of its digits is so, and at least two are.
        let (mut linked, mut locked) = ([none; 2], [none; 2]);
        for d in 0..9 {
            let Places { rows, columns, .. } = own.digits[d];
            let has = meet(in_row, rows) & meet(in_column, columns);
            let mut is_linked = none;
            for (other, sees_pair) in sees_pair {
                is_linked |= sees_pair & !boxes[other].digits[d].placed;
            }
            is_linked &= has;
            let is_locked = has & !(repeated(rows) & repeated(columns));
            (self.digits[d], self.strong[d]) = (has, is_linked & !is_locked);
            linked = [linked[0] | is_linked, or_both(linked[1], [linked[0], is_linked])];
            locked = [locked[0] | is_locked, or_both(locked[1], [locked[0], is_locked])];
        }
        macro_rules! open_in {
            (row, $box:ident) => {
                three!(|j| meet(in_row, three!(|i| boxes[$box].open[i][j])))
            };
            (column, $box:ident) => {
                three!(|i| meet(in_column, boxes[$box].open[i]))
            };
        }
        let [one, two, four, eight] = add(
            count([open_in!(row, p), open_in!(row, q), open_in!(column, u)]),
            count([open_in!(column, v), [none; 3], [none; 3]]),
        );
        let in_box = count(three!(|i| three!(|j| own.open[i][j] & !(in_row[i] | in_column[j]))));
        let peers =
            add([one, two, four, eight, none], [in_box[0], in_box[1], in_box[2], none, none]);
        let links = [none, linked[0] ^ linked[1], linked[1], none, none];
        let freedom = [none, none, locked[0] ^ locked[1], !locked[0], none];
        self.rank[..SCORE_BITS].copy_from_slice(&add(peers, add(links, freedom)));
    }
}

/// One plane for each nominee, set in the lanes where it is the first of the highest in rank.
#[inline(always)]
fn first_highest<S: Simd>(s: S, nominees: &[Nominee<S>; 9]) -> [Plane<S>; 9] {
    let mut running = [!nobody(s); 9];
    for bit in (0..nominees[0].rank.len()).rev() {
        let somebody = meet(running, nine!(|b| nominees[b].rank[bit]));
        running = nine!(|b| running[b] & (nominees[b].rank[bit] | !somebody));
    }
    first_of(s, running)
}
