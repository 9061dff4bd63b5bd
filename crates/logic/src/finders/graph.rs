//! The links between candidates.
//!
//! Two candidates are *weakly* linked if they cannot both be true: they share a cell, or are one digit in
//! two peers. They are *strongly* linked if they cannot both be false: they are the only two in their
//! cell, or the only two places for their digit in a unit.

use std::hint::select_unpredictable;

use ninefold_core::{Candidates, Cell};

use crate::candidate::CandidateSet;
use crate::geometry::Geometry;
use crate::slots::Slots;
use crate::state::State;
use crate::{Candidate, Cells, Technique};

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Only links between cells, so the digit never changes.
    OneDigit,
    /// Only the strong links inside cells.
    TwoCandidateCells,
    /// All of them.
    Mixed,
}

/// A candidate's number in a [`Graph`]. Numbers ascend by cell, and then by digit.
pub(super) type Vertex = u16;

/// One list of vertices for each vertex.
struct Lists {
    ranges: Vec<[u32; 2]>,
    items: Vec<Vertex>,
}

/// Stands for a candidate that is not in the graph.
const ABSENT: Vertex = Vertex::MAX;

impl Lists {
    fn with_capacity(lists: usize, items: usize) -> Lists {
        Lists { ranges: Vec::with_capacity(lists), items: Vec::with_capacity(items) }
    }

    /// Adds `vertex` to the latest list, unless it is [`ABSENT`].
    #[inline]
    fn push(&mut self, vertex: Vertex) {
        // A branch here would be hard to predict.
        self.items.push(vertex);
        self.items.truncate(self.items.len() - usize::from(vertex == ABSENT));
    }

    #[inline]
    fn end_list(&mut self) {
        let start = self.ranges.last().map_or(0, |range| range[1]);
        self.ranges.push([start, self.items.len() as u32]);
    }

    #[inline]
    fn get(&self, vertex: Vertex) -> &[Vertex] {
        let [start, end] = self.ranges[usize::from(vertex)];
        &self.items[start as usize..end as usize]
    }
}

/// Candidates and their links. Each list is in the order in which the scale follows it.
pub(super) struct Graph {
    candidates: Vec<Candidate>,
    size: usize,
    /// By cell and then by digit.
    vertices: Vec<Vertex>,
    weak: Lists,
    strong: Lists,
}

impl Graph {
    /// The graph of `members`. With any candidate, they include those strongly linked to it.
    pub(super) fn new<G: Geometry>(
        position: &State<G>,
        mode: Mode,
        members: &CandidateSet<G>,
    ) -> Graph {
        let size = position.size();
        let mut candidates = Vec::with_capacity(256);
        let mut vertices = vec![ABSENT; size * size * size];
        let mut digits = position.per_cell(Candidates::NONE);
        for digit in position.each_digit() {
            members[digit].iter().for_each(|cell| digits[cell.index()].insert(digit));
        }
        for cell in members.cells() {
            for digit in digits[cell.index()] {
                vertices[cell.index() * size + digit.index()] = candidates.len() as Vertex;
                candidates.push(Candidate::new(cell, digit));
            }
        }
        let mut weak = Lists::with_capacity(candidates.len(), 12 * candidates.len());
        let mut strong = Lists::with_capacity(candidates.len(), 4 * candidates.len());
        for &Candidate { cell, digit } in &candidates {
            let in_cell = |other: usize| vertices[cell.index() * size + other];
            let of_digit = |other: Cell| vertices[other.index() * size + digit.index()];
            let others = match mode {
                Mode::OneDigit => Slots::NONE,
                _ => (position.candidates(cell) - digit.into()).into(),
            };
            others.iter().for_each(|other| weak.push(in_cell(other)));
            others.single().into_iter().for_each(|other| strong.push(in_cell(other)));
            let mut peers = members[digit] & position.peers(cell);
            for &(unit, slot) in position.homes_of(cell) {
                let here = peers & position.cells(unit);
                peers -= here;
                for peer in here {
                    weak.items.push(of_digit(peer));
                }
                let places = position.slots(unit, digit);
                let other = (places - Slots::only(slot.into())).0.trailing_zeros() as usize;
                let partner = position.members(unit).get(other).map_or(ABSENT, |&it| of_digit(it));
                let is_strong = places.is_pair() & (mode != Mode::TwoCandidateCells);
                strong.push(select_unpredictable(is_strong, partner, ABSENT));
            }
            peers.iter().for_each(|peer| weak.push(of_digit(peer)));
            weak.end_list();
            strong.end_list();
        }
        Graph { candidates, size, vertices, weak, strong }
    }

    pub(super) fn len(&self) -> usize {
        self.candidates.len()
    }

    pub(super) fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    #[inline]
    pub(super) fn candidate(&self, vertex: Vertex) -> Candidate {
        self.candidates[usize::from(vertex)]
    }

    #[inline]
    pub(super) fn vertex(&self, candidate: Candidate) -> Vertex {
        self.vertices[candidate.cell.index() * self.size + candidate.digit.index()]
    }

    /// What is false if `vertex` is true.
    #[inline]
    pub(super) fn weak(&self, vertex: Vertex) -> &[Vertex] {
        self.weak.get(vertex)
    }

    /// What is true if `vertex` is false.
    #[inline]
    pub(super) fn strong(&self, vertex: Vertex) -> &[Vertex] {
        self.strong.get(vertex)
    }
}

/// A search for the chains of one technique, in a graph of one mode.
pub(super) struct Chains<'a, G: Geometry> {
    pub(super) position: &'a State<G>,
    pub(super) graph: &'a Graph,
    pub(super) mode: Mode,
    pub(super) technique: Technique,
}

/// The scale's order among equals: by mode, then by the candidate it starts from, loops first.
pub(super) fn tie(mode: Mode, start: Candidate, is_open: bool) -> usize {
    (mode as usize * Candidate::MOST + start.index()) * 2 + usize::from(is_open)
}

/// The fewest candidates in a chain or loop. Anything shorter is pointing or claiming.
pub(super) const SHORTEST: usize = 4;

/// The candidates of `digits` that have a strong link. No other can be inside a chain.
pub(super) fn strongly_linked<G: Geometry>(
    position: &State<G>,
    mode: Mode,
    digits: Candidates,
) -> CandidateSet<G> {
    let pairs = if mode == Mode::OneDigit { Cells::NONE } else { position.cells_with(2) };
    let units = if mode == Mode::TwoCandidateCells { &[][..] } else { position.units() };
    let mut linked = CandidateSet::new(pairs, digits);
    for &unit in units {
        let slots = position.slots_by_digit(unit);
        for digit in Slots::matching(slots, Slots::is_pair).digits() & digits {
            linked[digit] |= position.cells(unit);
        }
    }
    linked & position.marks()
}

/// The candidates that are weakly linked to both `a` and `b`, if there are any.
#[inline]
pub(super) fn common_victims<G: Geometry>(
    position: &State<G>,
    a: Candidate,
    b: Candidate,
) -> Option<CandidateSet<G>> {
    if a.digit == b.digit {
        let cells = position.places(a.digit) & position.peers(a.cell) & position.peers(b.cell);
        (!cells.is_empty()).then(|| CandidateSet::new(cells, a.digit))
    } else if a.cell == b.cell {
        let digits = position.candidates(a.cell) - a.digit.into() - b.digit.into();
        (!digits.is_empty()).then(|| CandidateSet::new(a.cell, digits))
    } else if position.peers(a.cell).contains(b.cell) {
        let crossed = [Candidate::new(a.cell, b.digit), Candidate::new(b.cell, a.digit)];
        let is_marked =
            |victim: &Candidate| position.candidates(victim.cell).contains(victim.digit);
        crossed.iter().any(is_marked).then(|| crossed.into_iter().filter(is_marked).collect())
    } else {
        None
    }
}
