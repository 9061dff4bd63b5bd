//! Deriving the end of a branch again, in fewer inferences.
//!
//! A branch keeps the first reason that it meets for each node, which is quick but roundabout. This
//! search always settles next the fact that rests on the fewest others, and prefers reasons that
//! share their facts. It is greedy, so what it finds is short but not always the shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ninefold_core::Digit;
use ninefold_core::search::Need;

use super::branch::{Node, Rule};
use super::lemmas::{self, Lemma};
use crate::finders::chains::graph::{Graph, Vertex};
use crate::{Candidate, CandidateSet, Changes, Geometry, Inference, Lanes, Reason, State};

/// A set of facts, a bit for each in the order settled.
type Basis = Lanes;

/// A supposition, a single or a pattern: what a reader counts as one inference.
struct Fact {
    reason: Reason,
    /// One true node, or some false ones.
    gives: Vec<Node>,
    /// The candidates that have to be false for it.
    needs: Vec<Vertex>,
    /// All the facts that it rests on, directly or not.
    basis: Basis,
}

/// A branch from `assumption` to `goal` with at most `most` facts, if it finds one. With no
/// goal, it ends at any candidate that is both true and false.
pub(super) fn find<G: Geometry>(
    graph: &Graph<G>,
    uses_patterns: bool,
    assumption: Node,
    goal: Option<Node>,
    most: usize,
) -> Option<Vec<Inference>> {
    let mut search = Search {
        graph,
        goal,
        most,
        settled: Vec::new(),
        proposed: Vec::new(),
        queue: BinaryHeap::new(),
        givers: vec![Basis::NONE; 2 * graph.len()],
        working: graph.position.clone(),
        searched: graph.position.marks(),
        best: None,
    };
    let (reason, gives) = (Reason::Assumed, vec![assumption]);
    search.settle(Fact { reason, gives, needs: Vec::new(), basis: Basis::NONE });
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
    graph: &'a Graph<'a, G>,
    goal: Option<Node>,
    /// The most facts that a better branch can have.
    most: usize,
    settled: Vec<Fact>,
    proposed: Vec<Option<Fact>>,
    /// The size of each proposal, how many candidates it needs false, and its index.
    queue: BinaryHeap<Reverse<(usize, usize, usize)>>,
    /// For each node, the facts that give it. A true one has only the first.
    givers: Vec<Basis>,
    /// The position less the false candidates, and its marks when patterns were last sought.
    working: State<G>,
    searched: CandidateSet<G>,
    /// The facts of the best branch so far, and the vertex at which it ends.
    best: Option<(Basis, Vertex)>,
}

impl<G: Geometry> Search<'_, G> {
    fn givers(&self, vertex: Vertex, holds: bool) -> Basis {
        self.givers[Node::new(vertex, holds).index()]
    }

    fn is_known(&self, vertex: Vertex, holds: bool) -> bool {
        !self.givers(vertex, holds).is_empty()
    }

    fn settle(&mut self, mut fact: Fact) {
        if fact.gives.iter().all(|node| self.is_known(node.vertex(), node.holds())) {
            return;
        }
        let (number, first) = (self.settled.len(), fact.gives[0]);
        let vertices = Vec::from_iter(fact.gives.iter().map(|node| node.vertex()));
        fact.basis |= Basis::only(number);
        self.settled.push(fact);
        if !first.holds() {
            return self.refute(&vertices, number, None);
        }
        self.give(first, number);
        // Nothing is built on a fact that is known to be false.
        if !self.is_known(first.vertex(), false) {
            let rivals = self.graph.links().weak.get(first.vertex());
            self.refute(rivals, number, Some(self.graph.candidate(first.vertex())));
        }
    }

    /// Records that fact `number` gives `node`, and notes any branch that this completes.
    fn give(&mut self, node: Node, number: usize) {
        let vertex = node.vertex();
        self.givers[node.index()] |= Basis::only(number);
        let basis = match (self.goal, self.givers(vertex, true).first()) {
            (Some(goal), _) if goal == node => self.settled[number].basis,
            (None, Some(prover)) if self.is_known(vertex, false) => {
                self.with_refuter(self.settled[prover].basis, vertex)
            }
            _ => return,
        };
        if basis.len() <= self.most {
            (self.best, self.most) = (Some((basis, vertex)), basis.len() - 1);
        }
    }

    /// Records that fact `number` makes `victims` false, and proposes the singles that this leaves
    /// wherever it has not `placed` one itself.
    fn refute(&mut self, victims: &[Vertex], number: usize, placed: Option<Candidate>) {
        let (position, basis) = (self.graph.position, self.settled[number].basis);
        for &victim in victims {
            let Candidate { cell, digit } = self.graph.candidate(victim);
            self.working.remove(cell, digit);
            self.give(Node::new(victim, false), number);
        }
        for &victim in victims {
            let Candidate { cell, digit } = self.graph.candidate(victim);
            if self.working.candidates(cell).len() < 2 && placed.is_none_or(|it| it.cell != cell) {
                self.propose_singles(Need::Cell(cell), victim, basis);
            }
            for unit in position.units_of(cell) {
                let meets =
                    |it: Candidate| it.digit == digit && position.cells(unit).contains(it.cell);
                if self.working.slots(unit, digit).len() < 2 && !placed.is_some_and(meets) {
                    self.propose_singles(Need::Unit(unit, digit), victim, basis);
                }
            }
        }
    }

    /// Proposes each way to meet `need` whose rivals are all false, now that `basis` has removed
    /// `victim`.
    fn propose_singles(&mut self, need: Need, victim: Vertex, basis: Basis) {
        let (mut all, mut count) = ([0; Digit::MOST], 0);
        self.graph.for_each_way(need, |vertex| {
            all[count] = vertex;
            count += 1;
        });
        for &last in all[..count].iter().filter(|&&last| last != victim) {
            let rivals = all[..count].iter().copied().filter(|&rival| rival != last);
            if !self.is_known(last, true) && rivals.clone().all(|it| self.is_known(it, false)) {
                let (reason, gives) = (Reason::Only(need), vec![Node::new(last, true)]);
                self.propose(Fact { reason, gives, needs: rivals.collect(), basis });
            }
        }
    }

    fn propose_patterns(&mut self) {
        let (graph, changes) = (self.graph, Changes::since(&self.searched, &self.working));
        self.searched = self.working.marks();
        let all = Vec::from_iter(lemmas::by_pattern(graph.position, &self.working, changes));
        for Lemma { rule, needs, victims } in all.into_iter().flatten() {
            let Rule::Pattern(pattern) = rule else { continue };
            let gives = victims.iter().map(|it| Node::new(graph.vertex(it), false)).collect();
            let needs = needs.iter().map(|it| graph.vertex(it)).collect();
            let reason = Reason::Pattern(pattern);
            self.propose(Fact { reason, gives, needs, basis: Basis::NONE });
        }
    }

    fn propose(&mut self, mut fact: Fact) {
        // Those with no choice of reason come first, so that the others can share theirs.
        for has_choice in [false, true] {
            for &need in &fact.needs {
                if (self.givers(need, false).len() > 1) == has_choice {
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
        let widened =
            self.givers(vertex, false).iter().map(|fact| basis | self.settled[fact].basis);
        widened.min_by_key(|basis| basis.len()).unwrap_or(basis)
    }

    /// Writes the facts of the best branch out, one line of thought after another.
    fn into_branch(mut self) -> Option<Vec<Inference>> {
        let ((basis, end), mut branch) = (self.best?, Vec::new());
        self.givers.iter_mut().for_each(|givers| *givers &= basis);
        let clash = || vec![Node::new(end, true), Node::new(end, false)];
        self.write_all(self.goal.map_or_else(clash, |goal| vec![goal]), &mut branch);
        Some(branch)
    }

    /// The number of the first fact that gives `node`.
    fn source(&self, node: Node) -> usize {
        self.givers[node.index()].first().expect("the basis gives it")
    }

    /// Writes the longest derivation first, so that a short aside stands next to its use.
    fn write_all(&self, mut nodes: Vec<Node>, branch: &mut Vec<Inference>) -> Vec<usize> {
        nodes.sort_by_key(|&node| Reverse(self.source(node)));
        let mut places = Vec::from_iter(nodes.into_iter().map(|node| self.write(node, branch)));
        places.sort_unstable();
        places
    }

    /// Writes `node` after all that it rests on, and returns its place.
    fn write(&self, node: Node, branch: &mut Vec<Inference>) -> usize {
        let (candidate, holds) = (self.graph.candidate(node.vertex()), node.holds());
        let is_it = |known: &Inference| known.candidate == candidate && known.holds == holds;
        if let Some(place) = branch.iter().position(is_it) {
            return place;
        }
        let fact = &self.settled[self.source(node)];
        let needs = fact.needs.iter().map(|&need| Node::new(need, false));
        let (reason, parents) = match fact.gives.contains(&node) {
            true => (fact.reason.clone(), needs.collect()),
            false => (Reason::Excluded, fact.gives.clone()),
        };
        let parents = self.write_all(parents, branch);
        branch.push(Inference { candidate, holds, reason, parents });
        branch.len() - 1
    }
}
