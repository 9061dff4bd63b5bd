//! The links between candidates.
//!
//! Two candidates are *weakly* linked if they cannot both be true: they share a cell, or are one digit in
//! two peers. They are *strongly* linked if they cannot both be false: they are the only two in their
//! cell, or the only two places for their digit in a unit.

use std::cell::OnceCell;

use ninefold_core::search::Need;
use ninefold_core::{Candidates, UnitKind};

use super::flood::{Flood, rivals};
use crate::{Candidate, CandidateSet, Cells, Geometry, Slots, State};

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Only links between cells, so the digit never changes.
    OneDigit,
    /// Only the strong links inside cells.
    TwoCandidateCells,
    /// All of them.
    Mixed,
}

/// A candidate's number in a [`Graph`]. Numbers ascend by cell, and then by digit.
pub(crate) type Vertex = u16;

/// Stands for a candidate that is not in the graph.
const ABSENT: Vertex = Vertex::MAX;

/// One list of vertices for each vertex.
pub(crate) struct Lists {
    /// Where each list starts, and where the last ends.
    starts: Vec<u32>,
    items: Vec<Vertex>,
}

impl Lists {
    /// For each of `count` vertices, those that `pairs` join it to, in that order.
    pub(crate) fn of_pairs(count: usize, pairs: &[[Vertex; 2]]) -> Lists {
        let (mut starts, mut items) = (vec![0; count + 1], vec![0; 2 * pairs.len()]);
        pairs.as_flattened().iter().for_each(|&end| starts[usize::from(end)] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        // Each list is filled from its end, which leaves its start where it belongs.
        for [from, to] in pairs.iter().rev().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            starts[usize::from(from)] -= 1;
            items[starts[usize::from(from)] as usize] = to;
        }
        Lists { starts, items }
    }

    pub(crate) fn get(&self, list: impl Into<usize>) -> &[Vertex] {
        let list = list.into();
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// The links of each vertex, in the order in which the scale follows them.
pub(crate) struct Links {
    /// What is false if it is true.
    pub(crate) weak: Lists,
    /// What is true if it is false.
    pub(crate) strong: Lists,
}

/// Some candidates of a position, and their links.
pub(crate) struct Graph<'a, G: Geometry> {
    pub(crate) position: &'a State<G>,
    pub(crate) mode: Mode,
    members: CandidateSet<G>,
    /// Those that have a strong link.
    linked: CandidateSet<G>,
    pub(crate) candidates: Vec<Candidate>,
    /// By cell and then by digit.
    vertices: Vec<Vertex>,
    /// The ends of each strong link.
    pairs: Vec<[Vertex; 2]>,
    /// Most graphs are only flooded, which does without these.
    links: OnceCell<Links>,
}

impl<'a, G: Geometry> Graph<'a, G> {
    /// The graph of every pencil mark.
    pub(crate) fn whole(position: &'a State<G>) -> Self {
        Graph::new(position, Mode::Mixed, position.digits(), position.marks())
    }

    /// The candidates of `digits` that have a strong link, as no other can be inside a chain; and
    /// any `others`.
    pub(crate) fn new(
        position: &'a State<G>,
        mode: Mode,
        digits: Candidates,
        others: CandidateSet<G>,
    ) -> Self {
        let (size, pairs) = (position.size(), strong_links(position, mode, digits));
        let (mut linked, mut in_cell) = (CandidateSet::none(), position.per_cell(Candidates::NONE));
        for (digit, cells) in others.boards() {
            cells.iter().for_each(|cell| in_cell[cell.index()].insert(digit));
        }
        for &Candidate { cell, digit } in pairs.as_flattened() {
            linked[digit].insert(cell);
            in_cell[cell.index()].insert(digit);
        }
        let (members, mut candidates) = (linked | others, Vec::with_capacity(256));
        let mut vertices = vec![ABSENT; size * size * size];
        for cell in members.cells() {
            for digit in in_cell[cell.index()] {
                vertices[cell.index() * size + digit.index()] = candidates.len() as Vertex;
                candidates.push(Candidate::new(cell, digit));
            }
        }
        let vertex = |it: Candidate| vertices[it.cell.index() * size + it.digit.index()];
        let pairs = pairs.iter().map(|&[a, b]| [vertex(a), vertex(b)]).collect();
        let links = OnceCell::new();
        Graph { position, mode, members, linked, candidates, vertices, pairs, links }
    }

    pub(crate) fn len(&self) -> usize {
        self.candidates.len()
    }

    pub(crate) fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    pub(crate) fn candidate(&self, vertex: Vertex) -> Candidate {
        self.candidates[usize::from(vertex)]
    }

    /// The vertex of a member.
    pub(crate) fn vertex(&self, candidate: Candidate) -> Vertex {
        self.vertices[candidate.cell.index() * self.position.size() + candidate.digit.index()]
    }

    pub(crate) fn links(&self) -> &Links {
        let strong = || Lists::of_pairs(self.len(), &self.pairs);
        self.links.get_or_init(|| Links { weak: self.weak_lists(), strong: strong() })
    }

    fn weak_lists(&self) -> Lists {
        let (mut starts, mut items) =
            (vec![0; self.len() + 1], Vec::with_capacity(12 * self.len()));
        for (&Candidate { cell, digit }, end) in self.candidates.iter().zip(&mut starts[1..]) {
            if self.mode != Mode::OneDigit {
                let others = (self.position.candidates(cell) - digit.into()).iter();
                let others = others.map(|other| self.vertex(Candidate::new(cell, other)));
                others.filter(|&other| other != ABSENT).for_each(|other| items.push(other));
            }
            let strays = self.position.strays(cell) & self.members[digit];
            let peers = self.position.peers_among(cell, self.members[digit]).chain(strays);
            peers.for_each(|peer| items.push(self.vertex(Candidate::new(peer, digit))));
            *end = items.len() as u32;
        }
        Lists { starts, items }
    }

    /// The searches from each of `supposed`.
    pub(crate) fn flood(&self, supposed: &CandidateSet<G>) -> Flood {
        Flood::new(supposed.by_digit(), [self.weak_pairs(), self.pairs.clone()], |supposed| {
            let rivals = rivals(self.position, supposed, self.mode != Mode::OneDigit);
            self.candidates.iter().copied().map(rivals).collect()
        })
    }

    /// The ends of each weak link, in any order, but for most of those that lead to no strong one.
    fn weak_pairs(&self) -> Vec<[Vertex; 2]> {
        let (mut pairs, mut first_of_cell) = (Vec::with_capacity(6 * self.len()), 0);
        for (&Candidate { cell, digit }, vertex) in self.candidates.iter().zip(0..) {
            if self.mode == Mode::OneDigit || self.candidate(first_of_cell).cell != cell {
                first_of_cell = vertex;
            }
            (first_of_cell..vertex).for_each(|other| pairs.push([other, vertex]));
            let others =
                if self.linked[digit].contains(cell) { &self.members } else { &self.linked };
            for peer in (others[digit] & self.position.peers(cell)).before(cell) {
                pairs.push([self.vertex(Candidate::new(peer, digit)), vertex]);
            }
        }
        pairs
    }

    /// Calls `each` with every candidate that would meet `need`. They must be members.
    pub(crate) fn for_each_way(&self, need: Need, mut each: impl FnMut(Vertex)) {
        let mut each = |cell, digit| each(self.vertex(Candidate::new(cell, digit)));
        match need {
            Need::Cell(cell) => self.position.candidates(cell).iter().for_each(|it| each(cell, it)),
            Need::Unit(unit, digit) => {
                let cells = self.position.members(unit);
                self.position.slots(unit, digit).iter().for_each(|slot| each(cells[slot], digit));
            }
        }
    }
}

/// Those in cells, then in boxes, and then in any other unit.
fn strong_links<G: Geometry>(
    position: &State<G>,
    mode: Mode,
    digits: Candidates,
) -> Vec<[Candidate; 2]> {
    let mut links = Vec::with_capacity(128);
    for cell in if mode == Mode::OneDigit { Cells::NONE } else { position.cells_with(2) } {
        let mut both = position.candidates(cell).iter().map(|digit| Candidate::new(cell, digit));
        links.extend(both.next().zip(both.next()).map(<[_; 2]>::from));
    }
    // The rows and columns stand first among the units, and any boxes next.
    let units = if mode == Mode::TwoCandidateCells { &[][..] } else { position.units() };
    let (lines, rest) = units.split_at(units.len().min(2 * position.size()));
    let (boxes, others) = rest.split_at(rest.len().min(position.plain(UnitKind::Box).len()));
    for units in [boxes, lines, others] {
        for &unit in units {
            let paired = Slots::matching(position.slots_by_digit(unit), Slots::is_pair).digits();
            for digit in paired & digits {
                if let Some([a, b]) = position.conjugates(unit, digit) {
                    links.push([Candidate::new(a, digit), Candidate::new(b, digit)]);
                }
            }
        }
    }
    links
}
