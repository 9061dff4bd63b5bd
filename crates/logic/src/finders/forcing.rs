//! Forcing chains: suppose something, and see what follows.
//!
//! An assumption that contradicts itself is false. If several assumptions cover all the cases and
//! agree on something, that is true.

use ninefold_core::{Cell, Unit};

use super::branch::{Branch, Derivations, Node, Place};
use super::graph::{Graph, Mode, Vertex};
use super::propagation::{Reach, propagate};
use crate::candidate::CandidateSet;
use crate::findings::{Cost, Effect, Findings, Flow, GO_ON};
use crate::orders::units_of;
use crate::{Candidate, Cases, Pattern, Position, Technique};

pub(crate) fn nishio(position: &Position, out: &mut Findings) -> Flow {
    let graph = Graph::new(position, Mode::OneDigit, &position.marks());
    let forcing = Forcing::new(position, &graph, Reach::OneDigit);
    let nodes =
        graph.vertices().flat_map(|vertex| [true, false].map(|holds| Node::new(vertex, holds)));
    nodes.into_iter().try_for_each(|node| forcing.contradiction(node, &forcing.branch(node), out))
}

pub(crate) fn cell_and_region(position: &Position, out: &mut Findings) -> Flow {
    all_cases(position, Reach::Static, out)
}

pub(crate) fn dynamic(position: &Position, out: &mut Findings) -> Flow {
    all_cases(position, Reach::Dynamic, out)
}

pub(crate) fn dynamic_plus(position: &Position, out: &mut Findings) -> Flow {
    all_cases(position, Reach::Patterns, out)
}

fn all_cases(position: &Position, reach: Reach, out: &mut Findings) -> Flow {
    let graph = Graph::new(position, Mode::Mixed, &position.marks());
    let forcing = Forcing::new(position, &graph, reach);
    let if_true: Vec<Branch> =
        graph.vertices().map(|v| forcing.branch(Node::new(v, true))).collect();
    // Two static branches make an ordinary chain, so the scale starts none from a cell with two.
    let least_candidates = if reach == Reach::Static && out.on_scale() { 3 } else { 2 };
    for cell in position.marks().cells() {
        if position.candidates(cell).len() >= least_candidates {
            forcing.cases_from(cell, &if_true, out)?;
        }
    }
    GO_ON
}

struct Forcing<'a> {
    position: &'a Position,
    graph: &'a Graph,
    derivations: Derivations<'a>,
    reach: Reach,
}

impl<'a> Forcing<'a> {
    fn new(position: &'a Position, graph: &'a Graph, reach: Reach) -> Forcing<'a> {
        Forcing { position, graph, derivations: Derivations { position, graph }, reach }
    }

    fn branch(&self, assumption: Node) -> Branch {
        propagate(self.position, self.graph, self.reach, assumption)
    }

    /// Every deduction whose cases start in `cell`. `if_true` has a branch for each vertex.
    fn cases_from(&self, cell: Cell, if_true: &[Branch], out: &mut Findings) -> Flow {
        let branch_of = |candidate| &if_true[usize::from(self.graph.vertex(candidate))];
        let digits = self.position.candidates(cell);
        for digit in digits {
            let candidate = Candidate::new(cell, digit);
            if self.reach != Reach::Static {
                self.both_ways(self.graph.vertex(candidate), branch_of(candidate), out)?;
            }
            let places_in = |unit: Unit| self.position.places(digit) & unit;
            for unit in units_of(cell) {
                if places_in(unit).first() == Some(cell) && places_in(unit).has_several() {
                    let cases = places_in(unit).iter().map(|place| Candidate::new(place, digit));
                    let branches: Vec<_> = cases.map(branch_of).collect();
                    self.agreement(Cases::Unit(digit, unit), &branches, out)?;
                }
            }
        }
        let branches: Vec<_> = digits.iter().map(|d| branch_of(Candidate::new(cell, d))).collect();
        self.agreement(Cases::Cell(cell), &branches, out)
    }

    fn both_ways(&self, vertex: Vertex, if_true: &Branch, out: &mut Findings) -> Flow {
        let if_false = self.branch(Node::new(vertex, false));
        self.contradiction(Node::new(vertex, true), if_true, out)?;
        self.contradiction(Node::new(vertex, false), &if_false, out)?;
        let candidate = self.graph.candidate(vertex);
        // With two candidates, this is the same as trying the whole cell.
        if self.position.candidates(candidate.cell).len() > 2 {
            self.agreement(Cases::Both(candidate), &[if_true, &if_false], out)?;
        }
        GO_ON
    }

    fn contradiction(&self, assumption: Node, branch: &Branch, out: &mut Findings) -> Flow {
        let Some(ends) = branch.clash() else { return GO_ON };
        let Some(clashing) = branch.node_at(ends[0]) else { return GO_ON };
        let cases = Cases::Clash(self.graph.candidate(clashing.vertex()));
        let Some(cost) = self.cost(cases, ends.iter().map(|&end| (branch, end)), out) else {
            return GO_ON;
        };
        out.offer(self.technique(cases), cost, self.effect(assumption.opposite()), || {
            Pattern::Forcing { cases, branches: vec![self.derivations.inferences(branch, &ends)] }
        })
    }

    /// Offers each node that all of `branches` have: the true ones first.
    fn agreement(&self, cases: Cases, branches: &[&Branch], out: &mut Findings) -> Flow {
        let is_common =
            |&node: &Node| branches[1..].iter().all(|branch| branch.place_of(node).is_some());
        for node in branches[0].nodes().filter(is_common) {
            let ends = branches.iter().filter_map(|&branch| Some((branch, branch.place_of(node)?)));
            let Some(mut cost) = self.cost(cases, ends.clone(), out) else { continue };
            cost.tie += usize::from(!node.holds());
            out.offer(self.technique(cases), cost, self.effect(node), || {
                let branches =
                    ends.map(|(branch, end)| self.derivations.inferences(branch, &[end]));
                Pattern::Forcing { cases, branches: branches.collect() }
            })?;
        }
        GO_ON
    }

    /// The cost of deriving all of `ends`, unless it is too much to be kept.
    #[inline]
    fn cost<'b>(
        &self,
        cases: Cases,
        ends: impl Iterator<Item = (&'b Branch, Place)> + Clone,
        out: &Findings,
    ) -> Option<Cost> {
        let technique = self.technique(cases);
        let mut size = ends.clone().map(|(branch, end)| branch.depth(end)).sum();
        if !out.wants(technique, size) {
            return None;
        }
        // A static derivation is a single path, so its depth is its size.
        if self.reach != Reach::Static {
            for (branch, end) in ends {
                size += self.derivations.size(branch, end) - branch.depth(end);
                if !out.wants(technique, size) {
                    return None;
                }
            }
        }
        Some(Cost { tie: self.tie(cases), ..Cost::of_size(size) })
    }

    /// The scale's order among equals: by the kind of cases, then as they are discovered. It leaves
    /// room to put the false conclusions of the same cases after the true ones.
    fn tie(&self, cases: Cases) -> usize {
        let (kind, discovery) = match cases {
            Cases::Both(candidate) => (0, candidate.index()),
            Cases::Cell(cell) => (1, cell.index()),
            Cases::Unit(digit, unit) => {
                let first = (self.position.places(digit) & unit).first().unwrap_or(Cell::ALL[0]);
                let box_row_column = (unit.kind() as usize + 1) % 3;
                (2, Candidate::new(first, digit).index() * 3 + box_row_column)
            }
            Cases::Clash(_) => (3, 0),
        };
        (kind * 3 * 729 + discovery) * 2
    }

    fn technique(&self, cases: Cases) -> Technique {
        match (self.reach, cases) {
            (Reach::Static, Cases::Cell(_)) => Technique::CellForcingChain,
            (Reach::Static, _) => Technique::RegionForcingChain,
            (Reach::OneDigit, _) => Technique::Nishio,
            (Reach::Dynamic, _) => Technique::DynamicForcingChain,
            (Reach::Patterns, _) => Technique::DynamicPlus,
        }
    }

    fn effect(&self, conclusion: Node) -> Effect {
        let candidate = self.graph.candidate(conclusion.vertex());
        if conclusion.holds() { candidate.into() } else { CandidateSet::from(candidate).into() }
    }
}
