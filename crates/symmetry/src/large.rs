//! The canonical form of a board above 9×9, which has too many orders of its lines for minlex.
//!
//! This is individualisation and refinement, as in nauty. Rows, columns, digits, bands and stacks are
//! *points*, and each given links three of them. Points are ranked by the ranks of those that they
//! are linked to, again and again. No disguise changes that, and it usually puts them all in order.
//! Where some still tie, each in turn is put first, and the ranking goes on. Of the boards that come
//! out, the smallest is the form. Two that are equal show a symmetry, which spares the like of them.
//!
//! Splits rest on this form, so nothing that decides it may change: `tests/forms.txt` pins it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::iter;

use ninefold_core::{Board, Candidates, Digit};

use crate::Transform;

/// The rows, the columns, the digits, the bands and the stacks, in that order.
const MOST_POINTS: usize = 3 * Digit::MOST + 10;

/// For each point, how many are ranked before it.
type Ranks = [u8; MOST_POINTS];

/// A set of points, as bits.
type Points = u128;

pub(crate) fn to_canonical(board: &Board) -> Transform {
    let given = |cell| match board.marks() {
        Some(_) => board.rules().digits() - board.allowed(cell),
        None => Candidates::from_iter(board.get(cell)),
    };
    let givens = Vec::from_iter(board.shape().all_cells().map(given));
    let smallest = Transform::directions(board.shape()).filter_map(|start| {
        let mut search = Search::new(start, &givens);
        search.explore(&search.first_ranks(), &mut Vec::new());
        search.leaves.pop_first()
    });
    smallest.min_by(|a, b| a.0.cmp(&b.0)).expect("a search has a leaf").1.transform
}

struct Search<'a> {
    /// It transposes or not, and does no more.
    start: Transform,
    givens: &'a [Candidates],
    size: usize,
    /// The band of each row, and then the stack of each column.
    chutes: Vec<usize>,
    links: Vec<[u8; 3]>,
    /// The points with a given. The order of the others makes no difference.
    busy: Points,
    /// By the board that comes out, and the ranks of its lines and digits.
    leaves: BTreeMap<(Vec<u32>, Vec<u8>), Leaf>,
    /// Each symmetry that has been found, as pairs of a point that it moves and its image.
    symmetries: Vec<Vec<(usize, usize)>>,
}

/// A ranking in which no busy points tie.
struct Leaf {
    /// The points that were put first on the way.
    path: Vec<usize>,
    order: Vec<usize>,
    transform: Transform,
}

impl<'a> Search<'a> {
    fn new(start: Transform, givens: &'a [Candidates]) -> Search<'a> {
        let (size, height, width) =
            (start.shape.size(), start.shape.box_rows(), start.shape.box_columns());
        let bands = (0..size).map(|row| 3 * size + row / height);
        let chutes = Vec::from_iter(bands.chain((0..size).map(|at| 3 * size + width + at / width)));
        let mut links = Vec::new();
        for (cell, digits) in start.apply_to_sets(givens).into_iter().enumerate() {
            let link = |digit: Digit| [cell / size, size + cell % size, 2 * size + digit.index()];
            links.extend(digits.iter().map(link));
        }
        let busy = links.as_flattened().iter().fold(0, |busy, point| busy | 1 << point);
        links.extend(chutes.iter().enumerate().map(|(line, &chute)| [line, chute, chute]));
        let links = links.into_iter().map(|link| link.map(|point| point as u8)).collect();
        Search {
            start,
            givens,
            size,
            chutes,
            links,
            busy,
            leaves: BTreeMap::new(),
            symmetries: Vec::new(),
        }
    }

    /// Links alone cannot tell the lines of a full grid apart. How many digits their parts within
    /// boxes have in common can.
    fn first_ranks(&self) -> Ranks {
        let (size, shape) = (self.size, self.start.shape);
        let mut parts = vec![vec![Candidates::NONE; shape.box_rows()]; size];
        parts.resize(2 * size, vec![Candidates::NONE; shape.box_columns()]);
        for (cell, digits) in self.start.apply_to_sets(self.givens).into_iter().enumerate() {
            parts[cell / size][cell % size / shape.box_columns()] |= digits;
            parts[size + cell % size][cell / size / shape.box_rows()] |= digits;
        }
        let mut scores = [0; MOST_POINTS];
        for line in 0..2 * size {
            for other in line - line % size..line {
                let mut overlap = u64::from(self.chutes[line] == self.chutes[other]);
                for (here, &ours) in parts[line].iter().enumerate() {
                    for (there, &theirs) in parts[other].iter().enumerate() {
                        add(
                            &mut overlap,
                            (2 * (ours & theirs).len() + usize::from(here == there)) as u64,
                        );
                    }
                }
                [line, other].into_iter().for_each(|point| add(&mut scores[point], overlap));
            }
        }
        let kind = |point: usize| match point / size {
            kind @ ..3 => kind,
            _ => 3 + usize::from(point >= self.chutes[size]),
        };
        self.refine(self.rank_by(|point| (kind(point), scores[point]))).1
    }

    fn rank_by<K: Ord + Copy>(&self, key: impl Fn(usize) -> K) -> Ranks {
        let points = 0..=self.chutes[2 * self.size - 1];
        let mut sorted = Vec::from_iter(points.map(|point| (key(point), point)));
        sorted.sort_unstable();
        let (mut ranks, mut before) = ([0; MOST_POINTS], 0);
        for tied in sorted.chunk_by(|a, b| a.0 == b.0) {
            tied.iter().for_each(|&(_, point)| ranks[point] = before);
            before += tied.len() as u8;
        }
        ranks
    }

    /// Breaks all the ties that links can. It gives a summary too, which no disguise changes.
    fn refine(&self, mut ranks: Ranks) -> (u64, Ranks) {
        loop {
            let (mut scores, mut summary) = ([0; MOST_POINTS], 0);
            for link in &self.links {
                let [a, b, c] = link.map(|point| ranks[usize::from(point)]);
                let code = u64::from(u32::from_le_bytes([a, b, c, 0]));
                link.iter().for_each(|&point| add(&mut scores[usize::from(point)], code));
                add(&mut summary, code);
            }
            let finer = self.rank_by(|point| (ranks[point], scores[point]));
            if finer == ranks {
                return (summary, ranks);
            }
            ranks = finer;
        }
    }

    /// Finds the leaves below `path`. If they prove to be like some that are known, it gives how
    /// much of the path is worth going on with.
    fn explore(&mut self, ranks: &Ranks, path: &mut Vec<usize>) -> Option<usize> {
        let mut busy =
            Vec::from_iter((0..3 * self.size).filter(|point| self.busy >> point & 1 == 1));
        busy.sort_by_key(|&point| ranks[point]);
        let largest =
            busy.chunk_by(|&a, &b| ranks[a] == ranks[b]).rev().max_by_key(|tie| tie.len());
        let Some(tie) = largest.filter(|tie| tie.len() > 1) else { return self.reach(ranks, path) };

        let put_first = |&first: &usize| self.refine(self.rank_by(|at| (ranks[at], at != first)));
        let children = Vec::from_iter(tie.iter().map(put_first));
        let least = children.iter().map(|child| child.0).min();
        let mut tried: Points = 0;
        for (&first, (summary, ranks)) in iter::zip(tie, &children) {
            if Some(*summary) == least && self.images(tried, path) >> first & 1 == 0 {
                tried |= 1 << first;
                path.push(first);
                let worthwhile = self.explore(ranks, path);
                path.pop();
                if worthwhile.is_some_and(|length| length < path.len()) {
                    return worthwhile;
                }
            }
        }
        None
    }

    /// Where the known symmetries that move nothing on `path` can take `points`.
    fn images(&self, points: Points, path: &[usize]) -> Points {
        let keeps_path = |moves: &&Vec<(usize, usize)>| moves.iter().all(|m| !path.contains(&m.0));
        let moves = self.symmetries.iter().filter(keeps_path).flatten();
        let more = moves.fold(points, |points, &(from, to)| points | (points >> from & 1) << to);
        if more == points { points } else { self.images(more, path) }
    }

    fn reach(&mut self, ranks: &Ranks, path: &[usize]) -> Option<usize> {
        let (size, mut transform) = (self.size, self.start);
        let mut order = Vec::from_iter(0..3 * size);
        order.sort_by_key(|&point| {
            let chute = self.chutes.get(point).map(|&chute| (ranks[chute], chute));
            (point / size, chute, ranks[point])
        });
        for at in 0..size {
            transform.rows[at] = order[at] as u8;
            transform.columns[at] = (order[size + at] - size) as u8;
            transform.labels[order[2 * size + at] - 2 * size + 1] = at as u8 + 1;
        }
        let board =
            transform.apply_to_sets(self.givens).into_iter().map(Candidates::bits).collect();
        match self.leaves.entry((board, order.iter().map(|&point| ranks[point]).collect())) {
            Entry::Vacant(entry) => {
                entry.insert(Leaf { path: path.to_vec(), order, transform });
                None
            }
            Entry::Occupied(entry) => {
                let moves = iter::zip(entry.get().order.iter().copied(), order);
                self.symmetries.push(moves.filter(|(from, to)| from != to).collect());
                iter::zip(&entry.get().path, path).position(|(known, new)| known != new)
            }
        }
    }
}

/// Adds to a hash that ignores order. This scrambles as Steele's `SplitMix64` does.
#[inline]
fn add(sum: &mut u64, item: u64) {
    let mut bits = item.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    *sum = sum.wrapping_add(bits ^ bits >> 31);
}
