//! The [branching rule](crate#branching), in every lane at once.
//!
//! Numbers are bit-sliced: a number is an array of planes, with the lowest bit first.

use fearless_simd::prelude::*;

use super::branch::Branch;
use super::plane::{Plane, nobody};
use super::state::{ALONGSIDE, HALF_BYTES, Square, State};
use crate::logic::{Word, add_three, any, count_nine, seen_from, unions};

/// The cell that a box puts forward.
#[derive(Clone, Copy)]
struct Nominee<S: Simd> {
    /// The box has an open cell.
    exists: Plane<S>,
    at_most_three: Plane<S>,
    just_two: Plane<S>,
    in_row: [Plane<S>; 3],
    in_column: [Plane<S>; 3],
    /// Every cell of the box that has two candidates.
    pairs: [[Plane<S>; 3]; 3],
    digits: [Plane<S>; 9],
    /// Whether at least one, and at least two, of its digits are linked.
    linked: [Plane<S>; 2],
    /// The same for common digits.
    common: [Plane<S>; 2],
}

/// Six bits of score, below three that say how few the candidates are.
type Rank<S> = [Plane<S>; 9];

impl<S: Simd> State<S> {
    #[inline(always)]
    pub(super) fn choose(&self, s: S) -> Branch<S> {
        let mut nominees = [Nominee::none(s); 9];
        for (nominee, square) in nominees.iter_mut().zip(&self.boxes) {
            nominee.pick(s, square);
        }
        for d in 0..9 {
            self.weigh_digit(s, d, &mut nominees);
        }
        let ranks = self.ranks(s, &nominees);

        let mut branch = Branch::none(s);
        let winners = first_highest(s, &ranks);
        nine!(|b| {
            let nominee = &nominees[b];
            nine!(|d| branch.digits[d] |= winners[b] & nominee.digits[d]);
            three!(|i| three!(|j| {
                let chosen = winners[b] & nominee.in_row[i] & nominee.in_column[j];
                for bit in 0..7 {
                    if HALF_BYTES[b][i][j] >> bit & 1 == 1 {
                        branch.cell[bit] |= chosen;
                    }
                }
            }));
        });
        branch
    }

    /// Tells each nominee whether it has digit `d`, and whether that is linked or common.
    #[inline(always)]
    fn weigh_digit(&self, s: S, d: usize, nominees: &mut [Nominee<S>; 9]) {
        let mut in_pairs = [([nobody(s); 3], [nobody(s); 3]); 9];
        for b in 0..9 {
            let (digit, pairs) = (&self.boxes[b].digits[d], &nominees[b].pairs);
            in_pairs[b] =
                unions(&three!(|i| three!(|j| digit.rows[i] & digit.columns[j] & pairs[i][j])));
        }
        let [_, _, four, eight] =
            count(three!(|i| three!(|j| self.boxes[i * 3 + j].digits[d].placed)));
        for (b, nominee) in nominees.iter_mut().enumerate() {
            let (digit, [p, q, u, v]) = (&self.boxes[b].digits[d], ALONGSIDE[b]);
            let (in_row, in_column) = (nominee.in_row, nominee.in_column);
            let has = any(three!(|i| in_row[i] & digit.rows[i]))
                & any(three!(|j| in_column[j] & digit.columns[j]));
            let linked = any(three!(|i| seen_from(
                in_row[i],
                [in_pairs[b].0[i], in_pairs[p].0[i], in_pairs[q].0[i]]
            ))) | any(three!(|j| seen_from(
                in_column[j],
                [in_pairs[b].1[j], in_pairs[u].1[j], in_pairs[v].1[j]]
            )));
            nominee.digits[d] = has;
            count_up_to_two(&mut nominee.linked, has & linked);
            count_up_to_two(&mut nominee.common, has & (four | eight));
        }
    }

    #[inline(always)]
    fn ranks(&self, s: S, nominees: &[Nominee<S>; 9]) -> [Rank<S>; 9] {
        let none = nobody(s);
        let (mut rows, mut columns) = ([[[none; 4]; 3]; 3], [[[none; 4]; 3]; 3]);
        for third in 0..3 {
            for k in 0..3 {
                rows[third][k] = count(three!(|n| self.boxes[third * 3 + n].open[k]));
                columns[third][k] =
                    count(three!(|n| three!(|i| self.boxes[n * 3 + third].open[i][k])));
            }
        }
        let mut ranks = [[none; 9]; 9];
        for (b, nominee) in nominees.iter().enumerate() {
            let ([one_link, two_links], [one_common, two_common]) =
                (nominee.linked, nominee.common);
            let mut score = [none, none, one_link & !two_links, two_links, none, none];
            add(s, &mut score, [none, one_common & !two_common, !one_common, none]);
            add(s, &mut score, count(self.boxes[b].open));
            add(s, &mut score, select(nominee.in_row, &rows[b / 3]));
            add(s, &mut score, select(nominee.in_column, &columns[b % 3]));
            ranks[b][..6].copy_from_slice(&score);
            ranks[b][6..].copy_from_slice(&[
                nominee.just_two,
                nominee.at_most_three,
                nominee.exists,
            ]);
        }
        ranks
    }
}

impl<S: Simd> Nominee<S> {
    #[inline(always)]
    fn none(s: S) -> Nominee<S> {
        let none = nobody(s);
        Nominee {
            exists: none,
            at_most_three: none,
            just_two: none,
            in_row: [none; 3],
            in_column: [none; 3],
            pairs: [[none; 3]; 3],
            digits: [none; 9],
            linked: [none; 2],
            common: [none; 2],
        }
    }

    /// Takes the first cell with two candidates, or else with three, or else the first open one.
    #[inline(always)]
    fn pick(&mut self, s: S, square: &Square<S>) {
        let mut small = [[nobody(s); 3]; 3];
        for i in 0..3 {
            for j in 0..3 {
                let digits = &square.digits;
                let [odd, _, four, eight] = count(three!(|m| three!(|n| digits[m * 3 + n].rows
                    [i]
                    & digits[m * 3 + n].columns[j])));
                // Propagation leaves no open cell with fewer than two.
                small[i][j] = square.open[i][j] & !(four | eight);
                self.pairs[i][j] = small[i][j] & !odd;
            }
        }
        self.just_two = any(three!(|i| any(self.pairs[i])));
        self.at_most_three = any(three!(|i| any(small[i])));
        let chosen = three!(|i| three!(|j| {
            let smallest = self.pairs[i][j]
                | small[i][j] & !self.just_two
                | square.open[i][j] & !self.at_most_three;
            let first = smallest & !self.exists;
            self.exists |= smallest;
            first
        }));
        (self.in_row, self.in_column) = unions(&chosen);
    }
}

/// One plane for each of the nine numbers, set in the lanes where it is the first of the highest.
#[inline(always)]
fn first_highest<S: Simd>(s: S, ranks: &[Rank<S>; 9]) -> [Plane<S>; 9] {
    let mut running = [!nobody(s); 9];
    for bit in (0..9).rev() {
        let somebody = any(three!(|m| any(three!(|n| running[m * 3 + n] & ranks[m * 3 + n][bit]))));
        running = nine!(|b| running[b] & (ranks[b][bit] | !somebody));
    }
    let mut taken = nobody(s);
    nine!(|b| {
        let first = running[b] & !taken;
        taken |= first;
        first
    })
}

/// How many of the nine are set.
#[inline(always)]
fn count<W: Word>(planes: [[W; 3]; 3]) -> [W; 4] {
    count_nine(three!(|k| add_three(planes[k])))
}

#[inline(always)]
fn count_up_to_two<W: Word>([once, twice]: &mut [W; 2], more: W) {
    *twice = *twice | *once & more;
    *once = *once | more;
}

#[inline(always)]
fn add<S: Simd>(s: S, sum: &mut [Plane<S>; 6], term: [Plane<S>; 4]) {
    let mut carry = nobody(s);
    for bit in 0..6 {
        [sum[bit], carry] =
            add_three([sum[bit], if bit < 4 { term[bit] } else { nobody(s) }, carry]);
    }
}

/// In each lane, the one of three numbers that `which` marks.
#[inline(always)]
fn select<W: Word>(which: [W; 3], numbers: &[[W; 4]; 3]) -> [W; 4] {
    let mut selected = numbers[0];
    for bit in 0..4 {
        selected[bit] = any(three!(|k| which[k] & numbers[k][bit]));
    }
    selected
}
