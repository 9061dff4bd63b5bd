//! Finds out where chains are, before any is traced.
//!
//! A chain removes a candidate exactly if supposing that candidate true leads back to its being
//! false. Here every candidate is supposed at once, each in its own bit *lane*, so one pass over the
//! graph advances all of those searches. It keeps no paths, but shows which few vertices are worth
//! an ordinary search.

use super::graph::{Graph, Mode, Vertex};
use crate::Candidate;
use crate::bits::{Lanes, Overlap};
use crate::candidate::CandidateSet;
use crate::geometry::Geometry;

/// The searches from many candidates.
pub(crate) struct Flood<'a, G: Geometry> {
    graph: &'a Graph<'a, G>,
    supposed: Vec<Candidate>,
    waves: Vec<Wave>,
    /// For each cell, and each digit of each unit, the lanes in which its candidates are true.
    needs: Vec<Overlap<Lanes>>,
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
        let mut needs = vec![Overlap::default(); graph.position.need_count()];
        let start = |supposed: &[Candidate]| {
            let none = || vec![Lanes::NONE; graph.len()];
            let (found_false, found_true) = (none(), none());
            let mut wave = Wave { rivals: Vec::new(), found_false, found_true, is_growing: true };
            for (lane, &candidate) in supposed.iter().enumerate() {
                let own = wave.found_true.get_mut(usize::from(graph.vertex(candidate)));
                own.into_iter().for_each(|own| *own = Lanes::only(lane));
                wave.assert(graph, candidate, Lanes::only(lane), &mut needs);
            }
            wave.follow(graph, &mut needs);
            Wave { rivals: wave.found_false.clone(), ..wave }
        };
        let waves = supposed.chunks(Lanes::ROOM).map(start).collect();
        Flood { graph, supposed, waves, needs }
    }

    /// Goes one weak and one strong link further. Returns whether that found anything new true.
    pub(crate) fn advance(&mut self) -> bool {
        for wave in self.waves.iter_mut().filter(|wave| wave.is_growing) {
            for (at, &candidate) in self.graph.candidates.iter().enumerate() {
                wave.assert(self.graph, candidate, wave.found_true[at], &mut self.needs);
            }
            wave.follow(self.graph, &mut self.needs);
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

impl Wave {
    /// Tells the rivals of `candidate` that it is true in `lanes`, most of them by way of `needs`.
    #[inline(always)]
    fn assert<G: Geometry>(
        &mut self,
        graph: &Graph<G>,
        candidate: Candidate,
        lanes: Lanes,
        needs: &mut [Overlap<Lanes>],
    ) {
        if graph.mode != Mode::OneDigit {
            needs[candidate.cell.index()].add(lanes);
        }
        graph.position.unit_needs(candidate).for_each(|need| needs[need].add(lanes));
        graph.for_each_stray(candidate, |rival| self.found_false[usize::from(rival)] |= lanes);
    }

    /// Follows the weak links from what has been asserted, and then the strong ones. That leaves
    /// `needs` empty. To skip the vertices with no news would cost more, in branches.
    fn follow<G: Geometry>(&mut self, graph: &Graph<G>, needs: &mut [Overlap<Lanes>]) {
        let (found_false, found_true) = (&mut self.found_false[..], &mut self.found_true[..]);
        for ((lanes, &own), &it) in found_false.iter_mut().zip(&*found_true).zip(&graph.candidates)
        {
            let Overlap { mut once, mut twice } = needs[it.cell.index()];
            for need in graph.position.unit_needs(it).map(|need| &needs[need]) {
                (once, twice) = (once | need.once, twice | need.twice);
            }
            *lanes |= Overlap { once, twice }.besides(own);
        }
        needs.fill(Overlap::default());
        let mut news = Lanes::NONE;
        for &[a, b] in &graph.pairs {
            for (from, to) in [(usize::from(a), usize::from(b)), (b.into(), a.into())] {
                news |= found_false[from] - found_true[to];
                found_true[to] |= found_false[from];
            }
        }
        self.is_growing = !news.is_empty();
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
