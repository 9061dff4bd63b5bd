//! Finds out where chains are, before any is traced.
//!
//! A chain removes a candidate exactly if supposing that candidate true leads back to its being
//! false. Here every candidate is supposed at once, each in its own bit *lane*, so one pass over the
//! links advances all of those searches. It keeps no paths, but shows which few vertices are worth
//! an ordinary search.

use super::graph::{Graph, Mode, Vertex};
use crate::orders::units_of;
use crate::{Candidate, Position};

type Lanes = u128;

/// The searches from all of a position's candidates.
pub(super) struct Flood<'a> {
    graph: &'a Graph,
    waves: Vec<Wave>,
}

/// As many searches as there are lanes. Each list has an entry for each vertex.
struct Wave {
    /// The lanes whose supposed candidate is weakly linked to the vertex.
    rivals: Vec<Lanes>,
    found_false: Vec<Lanes>,
    found_true: Vec<Lanes>,
    /// The lanes that have made a rival true, and so refuted their candidate.
    refuted: Lanes,
}

impl<'a> Flood<'a> {
    /// The searches after one weak and one strong link.
    pub(super) fn new(position: &Position, graph: &'a Graph, mode: Mode) -> Flood<'a> {
        let marks = position.all_marks();
        let waves =
            marks.chunks(Lanes::BITS as usize).map(|supposed| Wave::new(graph, mode, supposed));
        Flood { graph, waves: waves.collect() }
    }

    /// Goes one weak and one strong link further. Returns whether that reached anything new.
    pub(super) fn advance(&mut self) -> bool {
        let mut has_grown = false;
        for wave in &mut self.waves {
            has_grown |= wave.follow_weak_links(self.graph);
            wave.follow_strong_links(self.graph);
        }
        has_grown
    }

    /// Whether a chain that removes something, and is no longer than the flood has gone, ends here.
    pub(super) fn is_chain_end(&self, vertex: Vertex) -> bool {
        let at = usize::from(vertex);
        self.waves.iter().any(|wave| wave.found_true[at] & wave.rivals[at] != 0)
    }

    /// Whether such a loop may pass here. Its victim, if true, would drive it in both directions.
    pub(super) fn may_be_in_loop(&self, vertex: Vertex) -> bool {
        let at = usize::from(vertex);
        self.waves.iter().any(|wave| wave.found_true[at] & wave.found_false[at] & wave.refuted != 0)
    }
}

impl Wave {
    fn new(graph: &Graph, mode: Mode, supposed: &[Candidate]) -> Wave {
        let mut in_cell: [Lanes; 81] = [0; 81];
        let mut in_unit: [Lanes; 27] = [0; 27];
        let mut of_digit: [Lanes; 9] = [0; 9];
        for (lane, &Candidate { cell, digit }) in supposed.iter().enumerate() {
            let lane = 1 << lane;
            in_cell[cell.index()] |= lane;
            of_digit[digit.index()] |= lane;
            units_of(cell).iter().for_each(|unit| in_unit[unit.index()] |= lane);
        }
        let rivals_of = |vertex| {
            let Candidate { cell, digit } = graph.candidate(vertex);
            let (same_cell, same_digit) = (in_cell[cell.index()], of_digit[digit.index()]);
            let near = units_of(cell).iter().fold(0, |lanes, unit| lanes | in_unit[unit.index()]);
            let in_peers = near & same_digit & !same_cell;
            if mode == Mode::OneDigit { in_peers } else { in_peers | (same_cell & !same_digit) }
        };
        let rivals: Vec<Lanes> = graph.vertices().map(rivals_of).collect();
        let mut wave = Wave {
            found_false: rivals.clone(),
            found_true: vec![0; graph.len()],
            rivals,
            refuted: 0,
        };
        wave.follow_strong_links(graph);
        wave
    }

    fn follow_weak_links(&mut self, graph: &Graph) -> bool {
        let mut fresh = 0;
        for (vertex, found_false) in graph.vertices().zip(&mut self.found_false) {
            let lanes = union(&self.found_true, graph.weak(vertex));
            fresh |= lanes & !*found_false;
            *found_false |= lanes;
        }
        fresh != 0
    }

    fn follow_strong_links(&mut self, graph: &Graph) {
        for ((vertex, found_true), rivals) in
            graph.vertices().zip(&mut self.found_true).zip(&self.rivals)
        {
            *found_true = union(&self.found_false, graph.strong(vertex));
            self.refuted |= *found_true & rivals;
        }
    }
}

#[inline]
fn union(lanes: &[Lanes], vertices: &[Vertex]) -> Lanes {
    vertices.iter().fold(0, |union, &vertex| union | lanes[usize::from(vertex)])
}
