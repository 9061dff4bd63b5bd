//! The scale's cycles and forcing chains, all of them, as inner chains.

use ninefold_core::Candidates;

use super::choice::Proved;
use crate::candidate::{CandidateSet, Effect};
use crate::finders::branch::InnerChain;
use crate::finders::flood::Flood;
use crate::finders::graph::{Chains, Graph, Mode, strongly_linked, tie};
use crate::finders::search::Search;
use crate::findings::{Definitions, Finding, Findings, Keep};
use crate::geometry::Classic;
use crate::premises::Premises;
use crate::rating::Cost;
use crate::state::State;
use crate::{Candidate, Cases, Cells, Pattern, Technique};

/// For each candidate that a chain removes, the first to do so, in the scale's order.
pub(super) fn all(position: &State<Classic>) -> Vec<Proved> {
    // What any chain or loop removes, a mixed chain removes too.
    let victims = refuted(position, Mode::Mixed, position.marks());
    if victims.is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (mode, open, closed) in [
        (Mode::OneDigit, Some(Technique::ForcingXChain), Technique::XCycle),
        (Mode::TwoCandidateCells, None, Technique::YCycle),
        (Mode::Mixed, Some(Technique::ForcingChain), Technique::ContinuousLoop),
    ] {
        let victims = if mode == Mode::Mixed { victims } else { refuted(position, mode, victims) };
        if victims.is_empty() {
            continue;
        }
        let members = strongly_linked(position, mode, position.digits()) | victims;
        let graph = Graph::new(position, mode, &members);
        let mut search = Search::new(&graph);
        let mut loops = Findings::new(Definitions::Scale, Keep::All);
        let _ = Chains { position, graph: &graph, mode, technique: closed }
            .find_loops(&mut search, &mut loops);
        found.extend(loops.into_all());
        if let Some(technique) = open {
            let open = Chains { position, graph: &graph, mode, technique };
            open.find_each(&victims, &mut search, &mut found);
        }
    }
    found.sort_by_cached_key(|found| (found.score(), found.cost.size, found.cost.tie));
    let mut left = position.marks();
    let first_to_remove = |found: Finding<Classic>| {
        let victims = match found.effect {
            Effect::Place(truth) => {
                position.marks_in(truth.cell, position.digits() - Candidates::from(truth.digit))
            }
            Effect::Remove(victims) => victims,
        };
        if (victims & left).is_empty() {
            return None;
        }
        left -= victims;
        describe(position, &found, victims)
    };
    found.into_iter().filter_map(first_to_remove).collect()
}

/// Those of `supposed` that a chain of any length removes.
fn refuted(
    position: &State<Classic>,
    mode: Mode,
    supposed: CandidateSet<Classic>,
) -> CandidateSet<Classic> {
    let graph = Graph::new(position, mode, &strongly_linked(position, mode, position.digits()));
    let mut flood = Flood::new(position, &graph, mode, &supposed);
    while flood.advance() {}
    flood.refuted()
}

impl Chains<'_, Classic> {
    /// Adds the shortest chain that removes each of `victims`, and each that places what they leave.
    fn find_each(
        &self,
        victims: &CandidateSet<Classic>,
        search: &mut Search,
        found: &mut Vec<Finding<Classic>>,
    ) {
        let left = self.position.marks() - *victims;
        for vertex in self.graph.vertices() {
            let start @ Candidate { cell, digit } = self.graph.candidate(vertex);
            let mut add = |nodes: Vec<Candidate>, size, effect| {
                let cost = Cost { tie: tie(self.mode, start, true), ..Cost::of_size(size) };
                let pattern = Pattern::Chain { nodes, closed: false };
                found.push(Finding { technique: self.technique, cost, effect, pattern });
            };
            if victims[digit].contains(cell) {
                search.start_true(vertex);
                let rivals = self.graph.weak(vertex);
                if let Some(end) = search.first(|reached| rivals.contains(&reached)) {
                    let nodes = search.nodes(end).split_off(2);
                    let size = nodes.len() + 2;
                    add(nodes, size, CandidateSet::from(start).into());
                }
            }
            // If a chain places a candidate, others remove all its rivals.
            if !self.graph.strong(vertex).is_empty()
                && (left[digit] & self.position.peers(cell)).is_empty()
            {
                search.start_false(vertex);
                if let Some(end) = search.first(|reached| reached == vertex) {
                    let nodes = search.nodes(end);
                    let size = nodes.len();
                    add(nodes, size, start.into());
                }
            }
        }
    }
}

fn describe(
    position: &State<Classic>,
    found: &Finding<Classic>,
    victims: CandidateSet<Classic>,
) -> Option<Proved> {
    let Pattern::Chain { nodes, closed } = &found.pattern else { return None };
    let mut chain = InnerChain::of_size(found.cost.size);
    let mut premises = Premises { position, set: CandidateSet::none() };
    victims.iter().filter(|_| !closed).for_each(|victim| chain.add_node(0, victim, false));
    for (index, &from) in nodes.iter().enumerate() {
        chain.add_node(1 + index, from, index % 2 == 1);
        let (to, is_strong) = (nodes[(index + 1) % nodes.len()], index % 2 == 0);
        // The scale also reads a loop backwards, and then takes its weak links for strong ones.
        if is_strong || *closed {
            let mut units = position.units_holding(Cells::from(from.cell) | to.cell);
            let unit = units.find(|&unit| !is_strong || position.slots(unit, to.digit).len() == 2);
            premises.cases(match unit {
                Some(unit) if from.cell != to.cell => Cases::Unit(to.digit, unit),
                _ => Cases::Cell(to.cell),
            });
        }
    }
    Some(Proved { chain, premises: premises.set, victims })
}
