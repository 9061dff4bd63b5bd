//! Finds out where chains are, before any is traced.
//!
//! A chain removes a candidate exactly if supposing that candidate true leads back to its being
//! false. Here every candidate is supposed at once, each in its own bit *lane*, so one pass over the
//! links advances all of those searches. It keeps no paths, but shows which few vertices are worth
//! an ordinary search.

use super::graph::{Graph, Mode, Vertex};
use crate::Candidate;
use crate::bits::Lanes;
use crate::candidate::CandidateSet;
use crate::geometry::{Geometry, Table};

/// The searches from many candidates.
pub(crate) struct Flood<'a, G: Geometry> {
    graph: &'a Graph<'a, G>,
    supposed: Vec<Candidate>,
    weak: Vec<[Vertex; 2]>,
    waves: Vec<Wave>,
}

/// As many searches as there are lanes. Each list has an entry for each vertex.
struct Wave {
    /// The lanes whose supposed candidate is weakly linked to the vertex.
    rivals: Vec<Lanes>,
    found_false: Vec<Lanes>,
    found_true: Vec<Lanes>,
    is_growing: bool,
}

impl<'a, G: Geometry> Flood<'a, G> {
    /// The searches from each of `supposed`, after one weak and one strong link.
    pub(crate) fn new(graph: &'a Graph<'a, G>, supposed: &CandidateSet<G>) -> Self {
        let supposed = supposed.by_digit();
        let start = |supposed| {
            let (rivals, mut found_true) =
                (rivals(graph, supposed), vec![Lanes::NONE; graph.len()]);
            follow(&graph.pairs, &rivals, &mut found_true);
            Wave { found_false: rivals.clone(), found_true, rivals, is_growing: true }
        };
        let waves = supposed.chunks(Lanes::ROOM).map(start).collect();
        Flood { graph, supposed, weak: graph.weak_pairs(), waves }
    }

    /// Goes one weak and one strong link further. Returns whether that found anything new true.
    pub(crate) fn advance(&mut self) -> bool {
        for wave in self.waves.iter_mut().filter(|wave| wave.is_growing) {
            let before = wave.found_true.clone();
            follow(&self.weak, &before, &mut wave.found_false);
            follow(&self.graph.pairs, &wave.found_false, &mut wave.found_true);
            wave.is_growing = wave.found_true != before;
        }
        self.waves.iter().any(|wave| wave.is_growing)
    }

    /// The candidates that some chain removes, which is no longer than the flood has gone.
    pub(crate) fn refuted(&self) -> CandidateSet<G> {
        let mut refuted = CandidateSet::none();
        for (wave, supposed) in self.waves.iter().zip(self.supposed.chunks(Lanes::ROOM)) {
            let clashes = wave.found_true.iter().zip(&wave.rivals).map(|(&a, &b)| a & b);
            let lanes = clashes.fold(Lanes::NONE, |all, some| all | some);
            lanes.iter().for_each(|lane| refuted[supposed[lane].digit].insert(supposed[lane].cell));
        }
        refuted
    }

    /// Whether a chain that removes something, and is no longer than the flood has gone, ends here.
    pub(super) fn is_chain_end(&self, vertex: Vertex) -> bool {
        let at = usize::from(vertex);
        self.waves.iter().any(|wave| !(wave.found_true[at] & wave.rivals[at]).is_empty())
    }
}

/// For each vertex, the lanes of `supposed` that are weakly linked to it.
fn rivals<G: Geometry>(graph: &Graph<G>, supposed: &[Candidate]) -> Vec<Lanes> {
    let (position, mode) = (graph.position, graph.mode);
    let mut in_cell = position.per_cell(Lanes::NONE);
    let mut in_unit = position.per_unit(Lanes::NONE);
    let mut of_digit: G::PerDigit<Lanes> = Table::filled(Lanes::NONE, 0);
    for (&Candidate { cell, digit }, lane) in supposed.iter().zip((0..).map(Lanes::only)) {
        in_cell[cell.index()] |= lane;
        of_digit[digit.index()] |= lane;
        position.units_of(cell).for_each(|unit| in_unit[unit.index()] |= lane);
    }
    let rivals_of = |&Candidate { cell, digit }| {
        let (same_cell, same_digit) = (in_cell[cell.index()], of_digit[digit.index()]);
        let mut near =
            position.units_of(cell).fold(Lanes::NONE, |lanes, unit| lanes | in_unit[unit.index()]);
        if !position.is_plain() {
            near = position.strays(cell).iter().fold(near, |lanes, it| lanes | in_cell[it.index()]);
        }
        let in_peers = (near & same_digit) - same_cell;
        if mode == Mode::OneDigit { in_peers } else { in_peers | (same_cell - same_digit) }
    };
    graph.candidates.iter().map(rivals_of).collect()
}

/// Passes `causes` on along every link, both ways. To skip those with no news would cost more, in
/// branches.
fn follow(links: &[[Vertex; 2]], causes: &[Lanes], effects: &mut [Lanes]) {
    let effects = &mut effects[..causes.len()];
    for [a, b] in links.iter().map(|&[a, b]| [usize::from(a), usize::from(b)]) {
        let passed = [causes[a], causes[b]];
        effects[b] |= passed[0];
        effects[a] |= passed[1];
    }
}

/// How far each candidate's being true is from each other's being false, along the static links.
pub(crate) struct Distances {
    /// For each wave, and then each round of the flood, what it has found false.
    waves: Vec<Vec<Vec<Lanes>>>,
}

impl Distances {
    /// `graph` is the whole of its position.
    pub(crate) fn new<G: Geometry>(graph: &Graph<G>) -> Distances {
        let mut flood = Flood::new(graph, &graph.position.marks());
        let mut waves = Vec::from_iter(flood.waves.iter().map(|wave| vec![wave.rivals.clone()]));
        loop {
            let is_growing = flood.advance();
            for (rounds, wave) in waves.iter_mut().zip(&flood.waves) {
                rounds.push(wave.found_false.clone());
            }
            if !is_growing {
                return Distances { waves };
            }
        }
    }

    /// The fewest nodes on paths that lead from each of `cases` to one false candidate.
    ///
    /// Paths read both ways: if a lane's candidate makes a case false, the case makes it false.
    pub(crate) fn to_agreement(&self, cases: &[Vertex]) -> Option<usize> {
        let mut fewest = None;
        for rounds in &self.waves {
            let last = &rounds[rounds.len() - 1];
            let reached = cases.iter().map(|&case| last[usize::from(case)]);
            for lane in reached.fold(Lanes::below(Lanes::ROOM), |all, some| all & some).iter() {
                let waits = |&case: &Vertex| {
                    rounds
                        .iter()
                        .take_while(|round| !round[usize::from(case)].contains(lane))
                        .count()
                };
                let nodes = 2 * (cases.len() + cases.iter().map(waits).sum::<usize>());
                fewest = Some(nodes.min(fewest.unwrap_or(nodes)));
            }
        }
        fewest
    }
}
