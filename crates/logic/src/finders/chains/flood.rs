//! Finds out where chains are, before any is traced.
//!
//! A chain removes a candidate exactly if supposing that candidate true leads back to its being
//! false. Here every candidate is supposed at once, each in its own bit *lane*, so one pass over the
//! links advances all of those searches. It keeps no paths, but shows which few vertices are worth
//! an ordinary search.

use super::graph::{Graph, Vertex};
use crate::{Candidate, CandidateSet, Geometry, Lanes, State, Table};

/// The searches from many candidates.
pub(crate) struct Flood {
    supposed: Vec<Candidate>,
    /// The ends of each weak link, and of each strong one.
    links: [Vec<[Vertex; 2]>; 2],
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

impl Flood {
    /// The searches from each of `supposed`, after one weak and one strong link. For some of those
    /// candidates, `rivals` tells which are weakly linked to each vertex.
    pub(crate) fn new(
        supposed: Vec<Candidate>,
        links: [Vec<[Vertex; 2]>; 2],
        rivals: impl Fn(&[Candidate]) -> Vec<Lanes>,
    ) -> Flood {
        let start = |rivals: Vec<Lanes>| {
            let mut found_true = vec![Lanes::NONE; rivals.len()];
            follow(&links[1], &rivals, &mut found_true);
            Wave { found_false: rivals.clone(), found_true, rivals, is_growing: true }
        };
        let waves = supposed.chunks(Lanes::ROOM).map(rivals).map(start).collect();
        Flood { supposed, links, waves }
    }

    /// Goes one weak and one strong link further. Returns whether that found anything new true.
    pub(crate) fn advance(&mut self) -> bool {
        for wave in self.waves.iter_mut().filter(|wave| wave.is_growing) {
            let before = wave.found_true.clone();
            follow(&self.links[0], &before, &mut wave.found_false);
            follow(&self.links[1], &wave.found_false, &mut wave.found_true);
            wave.is_growing = wave.found_true != before;
        }
        self.waves.iter().any(|wave| wave.is_growing)
    }

    /// The candidates that some chain removes, which is no longer than the flood has gone.
    pub(crate) fn refuted<G: Geometry>(&self) -> CandidateSet<G> {
        let mut refuted = CandidateSet::none();
        for (wave, supposed) in self.waves.iter().zip(self.supposed.chunks(Lanes::ROOM)) {
            let clashes = wave.found_true.iter().zip(&wave.rivals).map(|(&a, &b)| a & b);
            let lanes = clashes.fold(Lanes::NONE, |all, some| all | some);
            lanes.iter().for_each(|lane| refuted[supposed[lane].digit].insert(supposed[lane].cell));
        }
        refuted
    }

    /// Whether a chain that removes something, and is no longer than the flood has gone, ends here.
    pub(crate) fn is_chain_end(&self, vertex: usize) -> bool {
        self.waves.iter().any(|wave| wave.found_true[vertex].meets(wave.rivals[vertex]))
    }

    /// Whether some supposed candidate is weakly linked to both `a` and `b`.
    pub(crate) fn share_a_victim(&self, a: usize, b: usize) -> bool {
        self.waves.iter().any(|wave| wave.rivals[a].meets(wave.rivals[b]))
    }
}

/// Tells which lanes of `supposed` are weakly linked to a candidate, across cells and perhaps
/// `in_cells` too.
pub(crate) fn rivals<G: Geometry>(
    position: &State<G>,
    supposed: &[Candidate],
    in_cells: bool,
) -> impl Fn(Candidate) -> Lanes {
    let mut in_cell = position.per_cell(Lanes::NONE);
    let mut in_unit = position.per_unit(Lanes::NONE);
    let mut of_digit: G::PerDigit<Lanes> = Table::filled(Lanes::NONE, 0);
    for (&Candidate { cell, digit }, lane) in supposed.iter().zip((0..).map(Lanes::only)) {
        in_cell[cell.index()] |= lane;
        of_digit[digit.index()] |= lane;
        position.units_of(cell).for_each(|unit| in_unit[unit.index()] |= lane);
    }
    move |Candidate { cell, digit }| {
        let (same_cell, same_digit) = (in_cell[cell.index()], of_digit[digit.index()]);
        let mut near = Lanes::NONE;
        position.units_of(cell).for_each(|unit| near |= in_unit[unit.index()]);
        position.strays(cell).iter().for_each(|peer| near |= in_cell[peer.index()]);
        let in_peers = (near & same_digit) - same_cell;
        if in_cells { in_peers | (same_cell - same_digit) } else { in_peers }
    }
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
        let mut flood = graph.flood(&graph.position.marks());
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
            for lane in reached.fold(Lanes::ALL, |all, some| all & some).iter() {
                let waits = |&case: &Vertex| {
                    let found = rounds.iter().map(|round| round[usize::from(case)]);
                    found.take_while(|lanes| !lanes.meets(Lanes::only(lane))).count()
                };
                let nodes = 2 * (cases.len() + cases.iter().map(waits).sum::<usize>());
                fewest = Some(nodes.min(fewest.unwrap_or(nodes)));
            }
        }
        fewest
    }
}
