//! Alternating inference chains: X-chains, XY-chains and the general kind.
//!
//! A chain alternates strong and weak links, and starts and ends with a strong one. If its first
//! candidate is false then its last is true, so whatever is weakly linked to both is false. If they
//! are the same candidate, it is true.
//!
//! The scale calls this a forcing chain. It counts the victim as a node at either end, and removes
//! only that one.
//!
//! The links make a [`graph`]. A [`flood`] shows where chains end, and [`clusters`] where loops are.
//! From there a [`search`] traces them.

mod clusters;
pub(super) mod cycles;
pub(super) mod flood;
pub(super) mod graph;
pub(super) mod search;

use self::flood::Flood;
use self::graph::{Graph, Mode, Vertex};
use self::search::Search;
use crate::{Candidate, CandidateSet, Cost, Findings, Geometry, Pattern, Score, State, Technique};

/// The fewest candidates in a chain or loop. Anything shorter is pointing or claiming.
const SHORTEST: usize = 4;

impl Mode {
    /// What its open chains and its loops are called. The scale counts an open XY-chain as mixed.
    pub(super) fn techniques(self, on_scale: bool) -> (Option<Technique>, Technique) {
        use Technique::*;
        match self {
            Mode::OneDigit => (Some(if on_scale { ForcingXChain } else { XChain }), XCycle),
            Mode::TwoCandidateCells => ((!on_scale).then_some(XyChain), YCycle),
            Mode::Mixed => (Some(if on_scale { ForcingChain } else { Aic }), ContinuousLoop),
        }
    }

    /// The scale's order among equals: by mode, then by the candidate it starts from, loops first.
    pub(super) fn cost(self, size: usize, start: Candidate, is_open: bool) -> Cost {
        let tie = (self as usize * Candidate::MOST + start.index()) * 2 + usize::from(is_open);
        Cost { tie, ..Cost::of_size(size) }
    }
}

/// Every candidate that the scale can remove by a forcing chain worth at most `limit`.
pub(crate) fn victims_up_to<G: Geometry>(position: &State<G>, limit: Score) -> CandidateSet<G> {
    let fits = |technique, length| Cost::of_size(length + 2).score(technique) <= limit;
    let (mode, technique) = match fits(Technique::ForcingChain, SHORTEST) {
        true => (Mode::Mixed, Technique::ForcingChain),
        false => (Mode::OneDigit, Technique::ForcingXChain),
    };
    let graph = Graph::new(position, mode, position.digits(), CandidateSet::none());
    let mut flood = graph.flood(&position.marks());
    let mut length = SHORTEST;
    while fits(technique, length) && flood.advance() {
        length += 2;
    }
    flood.refuted()
}

pub(super) fn find<G: Geometry>(position: &State<G>, mode: Mode, out: &mut Findings<G>) {
    let (open, closed) = mode.techniques(out.on_scale);
    let open = open.filter(|&open| out.wants(open, SHORTEST));
    // A Y-cycle is a mixed loop too, and the scale has sought those first.
    let is_in_vain = mode == Mode::TwoCandidateCells
        && (out.on_scale && out.best.is_none() || !out.changes.cells.meets(position.cells_with(2)));
    if is_in_vain || open.is_none() && !out.wants(closed, SHORTEST) {
        return;
    }
    let digits = if mode == Mode::OneDigit { out.changes.digits } else { position.digits() };
    let graph = Graph::new(position, mode, digits, CandidateSet::none());
    if let Some(technique) = open {
        let mut flood = graph.flood(&position.marks_in(position.all_cells, digits));
        let (mut untried, mut search) = (Vec::from_iter(graph.vertices()), None);
        let mut length = SHORTEST;
        // The scale counts a victim at both ends. A chain that places has no victim, but it holds a
        // shorter one that has, and that ends at the same candidate.
        let victim_nodes = if out.on_scale { 2 } else { 0 };
        // Short chains are found first, and then rule out looking for long ones.
        flood.advance();
        loop {
            for start in untried.extract_if(.., |&mut vertex| flood.is_chain_end(vertex.into())) {
                let search = search.get_or_insert_with(|| Search::new(&graph));
                find_from(start, technique, search, &flood, out);
            }
            length += 2;
            if !out.wants(technique, length + victim_nodes) || !flood.advance() {
                break;
            }
        }
        // The victim of a loop is the victim of a chain too.
        if search.is_none() && out.best.is_none() {
            return;
        }
    }
    cycles::find(&graph, closed, out);
}

fn find_from<G: Geometry>(
    start: Vertex,
    technique: Technique,
    search: &mut Search<G>,
    flood: &Flood,
    out: &mut Findings<G>,
) {
    let (graph, first) = (search.graph, search.graph.candidate(start));
    search.start(start, false);
    let mut cost = graph.mode.cost(SHORTEST, first, true);
    while out.wants_at(technique, cost) && search.advance() {
        // A chain reads the same from either end, so half of them are enough.
        for &end in search.layer().iter().filter(|it| it.vertex >= start) {
            let last = graph.candidate(end.vertex);
            let pattern = || Pattern::Chain { nodes: search.nodes(end), closed: false };
            if first == last {
                out.offer(technique, cost, first, pattern);
            } else if (graph.mode != Mode::TwoCandidateCells || first.digit == last.digit)
                && flood.share_a_victim(start.into(), end.vertex.into())
            {
                let victims = graph.position.common_rivals(first, last);
                match out.on_scale {
                    true => victims.iter().for_each(|victim| {
                        let cost = graph.mode.cost(cost.size + 2, victim, true);
                        out.offer(technique, cost, CandidateSet::from(victim), pattern);
                    }),
                    false => out.offer(technique, cost, victims, pattern),
                }
            }
        }
        cost.size += 2;
    }
}
