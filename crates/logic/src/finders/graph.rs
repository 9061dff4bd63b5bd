//! The links between candidates.
//!
//! Two candidates are *weakly* linked if they cannot both be true: they share a cell, or a digit and
//! a unit. They are *strongly* linked if they cannot both be false: they are the only two in their
//! cell, or the only two places for their digit in a unit.

use ninefold_core::{Candidates, Digit, Unit};

use crate::candidate::CandidateSet;
use crate::orders::{homes_of, peers_among};
use crate::slots::Slots;
use crate::{Candidate, Cells, Position, Technique};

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
    ends: Vec<usize>,
    items: Vec<Vertex>,
}

/// Stands for a candidate that is not in the graph.
const ABSENT: Vertex = Vertex::MAX;

impl Lists {
    fn with_capacity(lists: usize, items: usize) -> Lists {
        let mut ends = Vec::with_capacity(lists + 1);
        ends.push(0);
        Lists { ends, items: Vec::with_capacity(items) }
    }

    /// Adds `vertex` to the latest list, unless it is [`ABSENT`].
    #[inline]
    fn push(&mut self, vertex: Vertex) {
        if vertex != ABSENT {
            self.items.push(vertex);
        }
    }

    #[inline]
    fn get(&self, vertex: Vertex) -> &[Vertex] {
        let index = usize::from(vertex);
        &self.items[self.ends[index]..self.ends[index + 1]]
    }
}

/// Candidates and their links. Each list is in the order in which the scale follows it.
pub(super) struct Graph {
    candidates: Vec<Candidate>,
    /// By digit and then by cell. A power of two spares index checks.
    vertices: [[Vertex; 128]; 9],
    weak: Lists,
    strong: Lists,
}

impl Graph {
    /// The graph of `members`. With any candidate, they include those strongly linked to it.
    pub(super) fn new(position: &Position, mode: Mode, members: &CandidateSet) -> Graph {
        let mut candidates = Vec::with_capacity(256);
        let mut vertices = [[ABSENT; 128]; 9];
        let mut digits = [Candidates::NONE; 81];
        for digit in Digit::ALL {
            members[digit].iter().for_each(|cell| digits[cell.index()].insert(digit));
        }
        for cell in members.cells() {
            for digit in digits[cell.index()] {
                vertices[digit.index()][cell.index()] = candidates.len() as Vertex;
                candidates.push(Candidate::new(cell, digit));
            }
        }
        let mut weak = Lists::with_capacity(candidates.len(), 12 * candidates.len());
        let mut strong = Lists::with_capacity(candidates.len(), 4 * candidates.len());
        for &Candidate { cell, digit } in &candidates {
            let in_cell = |other: usize| vertices[other][cell.index() % 128];
            let of_digit = &vertices[digit.index()];
            let others = match mode {
                Mode::OneDigit => Slots::NONE,
                _ => (position.candidates(cell) - digit.into()).into(),
            };
            others.iter().for_each(|other| weak.push(in_cell(other)));
            peers_among(cell, members[digit]).for_each(|it| weak.push(of_digit[it.index() % 128]));
            others.single().into_iter().for_each(|other| strong.push(in_cell(other)));
            for (unit, slot) in homes_of(cell) {
                let partner = (position.slots(unit, digit) - Slots::only(slot.into())).single();
                if let Some(partner) = partner.filter(|_| mode != Mode::TwoCandidateCells) {
                    strong.push(of_digit[unit.cells()[partner].index() % 128]);
                }
            }
            weak.ends.push(weak.items.len());
            strong.ends.push(strong.items.len());
        }
        Graph { candidates, vertices, weak, strong }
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
        self.vertices[candidate.digit.index()][candidate.cell.index() % 128]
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
pub(super) struct Chains<'a> {
    pub(super) position: &'a Position,
    pub(super) graph: &'a Graph,
    pub(super) mode: Mode,
    pub(super) technique: Technique,
}

/// The scale's order among equals: by mode, then by the candidate it starts from, loops first.
pub(super) fn tie(mode: Mode, start: Candidate, is_open: bool) -> usize {
    (mode as usize * 729 + start.index()) * 2 + usize::from(is_open)
}

/// The fewest candidates in a chain or loop. Anything shorter is pointing or claiming.
pub(super) const SHORTEST: usize = 4;

/// The candidates of `digits` that have a strong link. No other can be inside a chain.
pub(super) fn strongly_linked(position: &Position, mode: Mode, digits: Candidates) -> CandidateSet {
    let pairs = if mode == Mode::OneDigit { Cells::NONE } else { position.cells_with(2) };
    let units = if mode == Mode::TwoCandidateCells { &[] } else { &Unit::ALL[..] };
    let mut linked = CandidateSet::new(pairs, digits);
    for &unit in units {
        let slots = position.slots_by_digit(unit);
        for digit in Slots::matching(|digit| slots[digit].len() == 2).digits() & digits {
            linked[digit] |= unit;
        }
    }
    linked & position.marks()
}

/// The candidates that are weakly linked to both `a` and `b`, if there are any.
#[inline]
pub(super) fn common_victims(
    position: &Position,
    a: Candidate,
    b: Candidate,
) -> Option<CandidateSet> {
    if a.digit == b.digit {
        let cells = position.places(a.digit) & Cells::peers_of(a.cell) & Cells::peers_of(b.cell);
        (!cells.is_empty()).then(|| CandidateSet::new(cells, a.digit))
    } else if a.cell == b.cell {
        let digits = position.candidates(a.cell) - a.digit.into() - b.digit.into();
        (!digits.is_empty()).then(|| CandidateSet::new(a.cell, digits))
    } else if Cells::peers_of(a.cell).contains(b.cell) {
        let crossed = [Candidate::new(a.cell, b.digit), Candidate::new(b.cell, a.digit)];
        let is_marked =
            |victim: &Candidate| position.candidates(victim.cell).contains(victim.digit);
        crossed.iter().any(is_marked).then(|| crossed.into_iter().filter(is_marked).collect())
    } else {
        None
    }
}
