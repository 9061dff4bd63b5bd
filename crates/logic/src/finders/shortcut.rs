//! Deriving the end of a branch again, in fewer inferences.
//!
//! A branch keeps the first reason that it meets for each node, which is quick but roundabout. This
//! search always settles next the fact that rests on the fewest others, and prefers reasons that
//! share their facts. It is greedy, so what it finds is short but not always the shortest.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use ninefold_core::Digit;

use super::branch::{Derivations, Node, Rule};
use super::graph::Vertex;
use super::propagation::{Lemma, SimplePatterns};
use crate::bits::Bits;
use crate::candidate::CandidateSet;
use crate::findings::Changes;
use crate::geometry::Geometry;
use crate::state::State;
use crate::{Candidate, Cases, Inference, Reason};

/// What a branch has to reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Node(Node),
    /// Any candidate both true and false. It is then the last inference's.
    Clash,
}

/// A set of facts, a bit for each in the order settled.
type Basis = Bits<[u64; 2]>;

/// A supposition, a single or a pattern: what a reader counts as one inference.
struct Fact {
    reason: Reason,
    makes_true: Option<Vertex>,
    /// What it makes false, if it makes nothing true.
    victims: Vec<Vertex>,
    /// The candidates that have to be false for it.
    needs: Vec<Vertex>,
    /// All the facts that it rests on, directly or not.
    basis: Basis,
}

/// A branch from `assumption` to `goal` with at most `most` facts, if it finds one.
pub(super) fn find<G: Geometry>(
    derivations: Derivations<G>,
    uses_patterns: bool,
    (assumption, goal): (Node, Goal),
    most: usize,
) -> Option<Vec<Inference>> {
    let mut search = Search::new(derivations, goal, most);
    let vertex = assumption.vertex();
    let (makes_true, victims) =
        if assumption.holds() { (Some(vertex), Vec::new()) } else { (None, vec![vertex]) };
    search.settle(Fact {
        reason: Reason::Assumed,
        makes_true,
        victims,
        needs: vec![],
        basis: Basis::NONE,
    });
    let mut level = 0;
    while search.settled.len() < Basis::ROOM {
        // Patterns are slow to seek, so that waits until all facts of one size are settled.
        if uses_patterns && search.queue.peek().is_none_or(|next| next.0.0 > level) {
            search.propose_patterns();
        }
        let Some(Reverse((size, _, index))) = search.queue.pop() else { break };
        if size > search.most {
            break;
        }
        level = size;
        if let Some(fact) = search.proposed[index].take() {
            search.settle(fact);
        }
    }
    search.into_branch()
}

struct Search<'a, G: Geometry> {
    derivations: Derivations<'a, G>,
    goal: Goal,
    /// The most facts that a better branch can have.
    most: usize,
    settled: Vec<Fact>,
    proposed: Vec<Option<Fact>>,
    /// The size of each proposal, how many candidates it needs false, and its index.
    queue: BinaryHeap<Reverse<(usize, usize, usize)>>,
    /// For each vertex, the facts that make it false.
    refuters: Vec<Basis>,
    /// For each vertex, the fact that makes it true.
    provers: Vec<Option<u8>>,
    /// The position less the false candidates, and its marks when patterns were last sought.
    working: State<G>,
    searched: CandidateSet<G>,
    /// The facts of the best branch so far, and the vertex at which it ends.
    best: Option<(Basis, Vertex)>,
}

impl<'a, G: Geometry> Search<'a, G> {
    fn new(derivations: Derivations<'a, G>, goal: Goal, most: usize) -> Search<'a, G> {
        let Derivations { position, graph } = derivations;
        Search {
            derivations,
            goal,
            most,
            settled: Vec::new(),
            proposed: Vec::new(),
            queue: BinaryHeap::new(),
            refuters: vec![Basis::NONE; graph.len()],
            provers: vec![None; graph.len()],
            working: position.clone(),
            searched: position.marks(),
            best: None,
        }
    }

    fn is_refuted(&self, vertex: Vertex) -> bool {
        !self.refuters[usize::from(vertex)].is_empty()
    }

    fn settle(&mut self, mut fact: Fact) {
        let is_known = match fact.makes_true {
            Some(vertex) => self.provers[usize::from(vertex)].is_some(),
            None => fact.victims.iter().all(|&victim| self.is_refuted(victim)),
        };
        if is_known {
            return;
        }
        let number = self.settled.len();
        fact.basis.insert(number);
        let (basis, makes_true, victims) = (fact.basis, fact.makes_true, fact.victims.clone());
        self.settled.push(fact);
        let Some(vertex) = makes_true else { return self.refute(&victims, number) };
        self.provers[usize::from(vertex)] = Some(number as u8);
        // Nothing is built on a fact that is known to be false.
        if self.is_refuted(vertex) {
            return self.note_clash(vertex);
        }
        if self.goal == Goal::Node(Node::new(vertex, true)) {
            self.note(basis, vertex);
        }
        self.refute(self.derivations.graph.weak(vertex), number);
    }

    /// Records that fact `number` makes `victims` false, and proposes the singles that this leaves.
    fn refute(&mut self, victims: &[Vertex], number: usize) {
        let (graph, basis) = (self.derivations.graph, self.settled[number].basis);
        for &victim in victims {
            let Candidate { cell, digit } = graph.candidate(victim);
            self.refuters[usize::from(victim)].insert(number);
            self.working.remove(cell, digit);
            self.note_clash(victim);
            if self.goal == Goal::Node(Node::new(victim, false)) {
                self.note(basis, victim);
            }
        }
        let placed = self.settled[number].makes_true.map(|vertex| graph.candidate(vertex));
        for &victim in victims {
            let Candidate { cell, digit } = graph.candidate(victim);
            if self.working.candidates(cell).len() < 2 && placed.is_none_or(|it| it.cell != cell) {
                self.propose_singles(Cases::Cell(cell), Reason::OnlyDigit, victim, basis);
            }
            for unit in self.derivations.position.units_of(cell) {
                if self.working.slots(unit, digit).len() < 2
                    && placed.is_none_or(|it| {
                        it.digit != digit
                            || !self.derivations.position.cells(unit).contains(it.cell)
                    })
                {
                    let reason = Reason::OnlyPlace(unit);
                    self.propose_singles(Cases::Unit(digit, unit), reason, victim, basis);
                }
            }
        }
    }

    /// Proposes each of `cases` whose rivals are all false, now that `basis` has removed `victim`.
    fn propose_singles(&mut self, cases: Cases, reason: Reason, victim: Vertex, basis: Basis) {
        let (mut all, mut count) = ([0; Digit::MOST], 0);
        self.derivations.for_each_case(cases, |vertex| {
            all[count] = vertex;
            count += 1;
        });
        for &last in all[..count].iter().filter(|&&last| last != victim) {
            let rivals = all[..count].iter().copied().filter(|&rival| rival != last);
            if self.provers[usize::from(last)].is_none()
                && rivals.clone().all(|rival| self.is_refuted(rival))
            {
                let (reason, needs) = (reason.clone(), rivals.collect());
                self.propose(Fact {
                    reason,
                    makes_true: Some(last),
                    victims: vec![],
                    needs,
                    basis,
                });
            }
        }
    }

    fn propose_patterns(&mut self) {
        let Derivations { position, graph } = self.derivations;
        let changes = Changes::since(&self.searched, &self.working);
        self.searched = self.working.marks();
        for Lemma { rule, needs, victims } in SimplePatterns::all(position, &self.working, changes)
        {
            let Rule::Pattern(pattern) = rule else { continue };
            let [needs, victims] =
                [needs, victims].map(|set| set.iter().map(|it| graph.vertex(it)).collect());
            let reason = Reason::Pattern(pattern);
            self.propose(Fact { reason, makes_true: None, victims, needs, basis: Basis::NONE });
        }
    }

    fn propose(&mut self, mut fact: Fact) {
        // Those with no choice of reason come first, so that the others can share theirs.
        for has_choice in [false, true] {
            for &need in &fact.needs {
                if (self.refuters[usize::from(need)].len() > 1) == has_choice {
                    fact.basis = self.with_refuter(fact.basis, need);
                }
            }
        }
        let size = fact.basis.len() + 1;
        if size <= self.most {
            self.queue.push(Reverse((size, fact.needs.len(), self.proposed.len())));
            self.proposed.push(Some(fact));
        }
    }

    /// `basis`, with as few more facts as make `vertex` false.
    fn with_refuter(&self, basis: Basis, vertex: Vertex) -> Basis {
        let refuters = self.refuters[usize::from(vertex)];
        let widened = refuters.iter().map(|fact| basis | self.settled[fact].basis);
        widened.min_by_key(|basis| basis.len()).unwrap_or(basis)
    }

    fn note_clash(&mut self, vertex: Vertex) {
        if let (Goal::Clash, Some(prover)) = (self.goal, self.provers[usize::from(vertex)]) {
            self.note(self.with_refuter(self.settled[usize::from(prover)].basis, vertex), vertex);
        }
    }

    fn note(&mut self, basis: Basis, end: Vertex) {
        let size = basis.len();
        if size <= self.most {
            (self.best, self.most) = (Some((basis, end)), size - 1);
        }
    }

    fn into_branch(self) -> Option<Vec<Inference>> {
        let (basis, end) = self.best?;
        let ends = match self.goal {
            Goal::Node(node) => vec![node],
            Goal::Clash => vec![Node::new(end, true), Node::new(end, false)],
        };
        let mut writer = Writer { search: &self, basis, places: HashMap::new(), branch: vec![] };
        writer.write_all(ends);
        Some(writer.branch)
    }
}

/// Writes the facts of `basis` out, one line of thought after another.
struct Writer<'a, G: Geometry> {
    search: &'a Search<'a, G>,
    basis: Basis,
    places: HashMap<usize, usize>,
    branch: Vec<Inference>,
}

impl<G: Geometry> Writer<'_, G> {
    /// The number of the fact that gives `node`.
    fn source(&self, node: Node) -> usize {
        let vertex = usize::from(node.vertex());
        match self.search.provers[vertex] {
            Some(prover) if node.holds() => prover.into(),
            _ => (self.search.refuters[vertex] & self.basis).iter().next().expect("it is false"),
        }
    }

    /// Writes the longest derivation first, so that a short aside stands next to its use.
    fn write_all(&mut self, mut nodes: Vec<Node>) -> Vec<usize> {
        nodes.sort_by_key(|&node| Reverse(self.source(node)));
        let mut places: Vec<usize> = nodes.into_iter().map(|node| self.write(node)).collect();
        places.sort_unstable();
        places
    }

    /// Writes `node` after all that it rests on, and returns its place.
    fn write(&mut self, node: Node) -> usize {
        if let Some(&place) = self.places.get(&node.index()) {
            return place;
        }
        let fact = &self.search.settled[self.source(node)];
        let (reason, parents) = match fact.makes_true {
            Some(rival) if !node.holds() => (Reason::Excluded, vec![Node::new(rival, true)]),
            _ => {
                let needs = fact.needs.iter().map(|&need| Node::new(need, false));
                (fact.reason.clone(), needs.collect())
            }
        };
        let parents = self.write_all(parents);
        let candidate = self.search.derivations.graph.candidate(node.vertex());
        self.places.insert(node.index(), self.branch.len());
        self.branch.push(Inference { candidate, holds: node.holds(), reason, parents });
        self.branch.len() - 1
    }
}
