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
use crate::state::State;

/// The searches from many candidates.
pub(super) struct Flood {
    supposed: Vec<Candidate>,
    /// The weak links that start at a vertex with a strong one. No other vertex is ever found true.
    weak: Vec<[Vertex; 2]>,
    strong: Vec<[Vertex; 2]>,
    waves: Vec<Wave>,
}

/// As many searches as there are lanes. Each list has an entry for each vertex.
struct Wave {
    /// The lanes whose supposed candidate is weakly linked to the vertex.
    rivals: Vec<Lanes>,
    found_false: Vec<Lanes>,
    found_true: Vec<Lanes>,
}

impl Flood {
    /// The searches from each of `supposed`, after one weak and one strong link.
    pub(super) fn new<G: Geometry>(
        position: &State<G>,
        graph: &Graph,
        mode: Mode,
        supposed: &CandidateSet<G>,
    ) -> Self {
        let supposed = supposed.by_digit();
        let [mut weak, mut strong] = [8, 3].map(|links| Vec::with_capacity(links * graph.len()));
        for from in graph.vertices().filter(|&vertex| !graph.strong(vertex).is_empty()) {
            weak.extend(graph.weak(from).iter().map(|&to| [from, to]));
            strong.extend(graph.strong(from).iter().map(|&to| [from, to]));
        }
        let start = |supposed| {
            let rivals = rivals(position, graph, mode, supposed);
            let mut found_true = vec![Lanes::NONE; graph.len()];
            follow(&strong, &rivals, &mut found_true);
            Wave { found_false: rivals.clone(), found_true, rivals }
        };
        let waves = supposed.chunks(Lanes::ROOM).map(start).collect();
        Flood { supposed, weak, strong, waves }
    }

    /// Goes one weak and one strong link further. Returns whether that reached anything new.
    pub(super) fn advance(&mut self) -> bool {
        let mut has_grown = false;
        for Wave { found_false, found_true, .. } in &mut self.waves {
            let before = found_false.clone();
            follow(&self.weak, found_true, found_false);
            if *found_false != before {
                follow(&self.strong, found_false, found_true);
                has_grown = true;
            }
        }
        has_grown
    }

    /// The candidates that some chain removes, which is no longer than the flood has gone.
    pub(super) fn refuted<G: Geometry>(&self) -> CandidateSet<G> {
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

/// How far each candidate's being true is from each other's being false, along the static links.
pub(super) struct Distances {
    /// For each wave, and then each round of the flood, what it has found false.
    waves: Vec<Vec<Vec<Lanes>>>,
}

impl Distances {
    /// `graph` has all the marks of `position`.
    pub(super) fn new<G: Geometry>(position: &State<G>, graph: &Graph) -> Distances {
        let mut flood = Flood::new(position, graph, Mode::Mixed, &position.marks());
        let mut waves = vec![Vec::new(); flood.waves.len()];
        loop {
            for (rounds, wave) in waves.iter_mut().zip(&flood.waves) {
                rounds.push(wave.found_false.clone());
            }
            if !flood.advance() {
                return Distances { waves };
            }
        }
    }

    /// The fewest nodes on paths that lead from each of `cases` to one false candidate.
    ///
    /// Paths read both ways: if a lane's candidate makes a case false, the case makes it false.
    pub(super) fn to_agreement(&self, cases: &[Vertex]) -> Option<usize> {
        let mut fewest = None;
        for rounds in &self.waves {
            let last = &rounds[rounds.len() - 1];
            let reached = cases.iter().map(|&case| last[usize::from(case)]);
            for lane in reached.fold(Lanes::below(Lanes::ROOM), |all, some| all & some).iter() {
                let waits = |&case: &Vertex| {
                    rounds.iter().filter(|round| !round[usize::from(case)].contains(lane)).count()
                };
                let nodes = 2 * (cases.len() + cases.iter().map(waits).sum::<usize>());
                fewest = Some(nodes.min(fewest.unwrap_or(nodes)));
            }
        }
        fewest
    }
}

/// For each vertex, the lanes of `supposed` that are weakly linked to it.
fn rivals<G: Geometry>(
    position: &State<G>,
    graph: &Graph,
    mode: Mode,
    supposed: &[Candidate],
) -> Vec<Lanes> {
    let mut in_cell = position.per_cell(Lanes::NONE);
    let mut in_unit = position.per_unit(Lanes::NONE);
    let mut of_digit: G::PerDigit<Lanes> = Table::filled(Lanes::NONE, 0);
    for (&Candidate { cell, digit }, lane) in supposed.iter().zip((0..).map(Lanes::only)) {
        in_cell[cell.index()] |= lane;
        of_digit[digit.index()] |= lane;
        position.units_of(cell).for_each(|unit| in_unit[unit.index()] |= lane);
    }
    let rivals_of = |vertex| {
        let Candidate { cell, digit } = graph.candidate(vertex);
        let (same_cell, same_digit) = (in_cell[cell.index()], of_digit[digit.index()]);
        let mut near =
            position.units_of(cell).fold(Lanes::NONE, |lanes, unit| lanes | in_unit[unit.index()]);
        if !position.is_plain() {
            near = position.peers(cell).iter().fold(near, |lanes, it| lanes | in_cell[it.index()]);
        }
        let in_peers = (near & same_digit) - same_cell;
        if mode == Mode::OneDigit { in_peers } else { in_peers | (same_cell - same_digit) }
    };
    graph.vertices().map(rivals_of).collect()
}

/// Passes `causes` on along every link. To skip those with no news would cost more, in branches.
fn follow(links: &[[Vertex; 2]], causes: &[Lanes], effects: &mut [Lanes]) {
    for &[from, to] in links {
        effects[usize::from(to)] |= causes[usize::from(from)];
    }
}
