//! Following an assumption to its consequences, for forcing chains.
//!
//! True nodes and false nodes each wait in their order, and a true one is always served first.

use ninefold_core::Unit;

use super::branch::{Branch, Cause, Draft, Node, Place, Rule};
use super::graph::{Graph, Vertex};
use super::{fish, intersections, subsets};
use crate::candidate::{CandidateSet, Effect};
use crate::findings::{Changes, Definitions, Finder, Findings, Keep};
use crate::orders::units_of;
use crate::slots::Slots;
use crate::{Candidate, Position};

/// Along which links an assumption is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only those that the grid has now.
    Static,
    /// Also those that appear as candidates are found false, but only on one digit.
    OneDigit,
    /// All such links.
    Dynamic,
}

/// How a branch goes on when its links have run out.
pub(super) trait Deepen {
    /// Whether it ever does.
    const GOES_ON: bool = true;

    /// What can be removed from `working`, which is `original` less the branch's false nodes.
    fn lemmas(&mut self, original: &Position, working: &Position) -> Vec<Lemma>;
}

/// Eliminations that hold inside a branch.
pub(super) struct Lemma {
    pub(super) rule: Rule,
    /// The candidates that the branch had to find false for it. There is at least one.
    pub(super) needs: CandidateSet,
    pub(super) victims: CandidateSet,
}

/// It stops.
pub(super) struct Singles;

impl Deepen for Singles {
    const GOES_ON: bool = false;

    fn lemmas(&mut self, _: &Position, _: &Position) -> Vec<Lemma> {
        Vec::new()
    }
}

/// It takes every instance of the first simple pattern that the assumption has brought about.
pub(super) struct SimplePatterns;

const PATTERNS: [Finder; 4] =
    [intersections::find, subsets::hidden::<2>, subsets::naked::<2>, fish::basic::<2>];

impl SimplePatterns {
    /// The instances of every pattern, wherever `changes` may have brought one about.
    pub(super) fn all(original: &Position, working: &Position, changes: Changes) -> Vec<Lemma> {
        PATTERNS.iter().flat_map(|&finder| lemmas_of(finder, original, working, changes)).collect()
    }
}

impl Deepen for SimplePatterns {
    fn lemmas(&mut self, original: &Position, working: &Position) -> Vec<Lemma> {
        let changes = Changes::between(&original.marks(), &working.marks());
        let mut each = PATTERNS.iter().map(|&finder| lemmas_of(finder, original, working, changes));
        each.find(|lemmas| !lemmas.is_empty()).unwrap_or_default()
    }
}

fn lemmas_of(
    finder: Finder,
    original: &Position,
    working: &Position,
    changes: Changes,
) -> Vec<Lemma> {
    let mut findings = Findings::new(Definitions::Scale, Keep::All);
    findings.changes = changes;
    let _ = finder(working, &mut findings);
    let mut lemmas = Vec::new();
    for finding in findings.into_all() {
        let needs = finding.pattern.premises(working, None) & (original.marks() - working.marks());
        if let Effect::Remove(victims) = finding.effect
            && !needs.is_empty()
        {
            lemmas.push(Lemma { rule: Rule::Pattern(finding.pattern), needs, victims });
        }
    }
    lemmas
}

/// What is left in a cell, or of a digit in a unit: the sum of [`ONE`] plus the vertex, over each
/// candidate. When only one is left, the sum tells which.
type Tally = u16;

const ONE: Tally = 1024;

/// Marks a tally that has nothing more to tell.
const SETTLED: Tally = 1 << 15;

/// The tallies of the cells, and then of each unit's digits. A power of two spares index checks.
type Tallies = [Tally; 512];

/// Makes the branches of one position.
pub(super) struct Propagator<'a, D> {
    position: &'a Position,
    graph: &'a Graph,
    reach: Reach,
    deepen: D,
    /// For each vertex, the tallies of its cell, box, row and column.
    homes: Vec<[u16; 4]>,
    at_start: Tallies,
    /// The tallies less the false nodes served so far.
    tallies: Tallies,
    draft: Draft,
}

impl<'a, D: Deepen> Propagator<'a, D> {
    pub(super) fn new(position: &'a Position, graph: &'a Graph, reach: Reach, deepen: D) -> Self {
        let mut at_start = [0; 512];
        if reach == Reach::OneDigit {
            at_start[..81].fill(SETTLED);
        }
        let enter = |vertex| {
            let Candidate { cell, digit } = graph.candidate(vertex);
            let mut homes = [cell.index() as u16; 4];
            for (home, unit) in homes[1..].iter_mut().zip(units_of(cell)) {
                *home = (81 + 9 * unit.index() + digit.index()) as u16;
            }
            homes.iter().for_each(|&home| at_start[usize::from(home)] += ONE + vertex);
            homes
        };
        let homes = graph.vertices().map(enter).collect();
        let draft = Draft::new(graph);
        Propagator { position, graph, reach, deepen, homes, at_start, tallies: at_start, draft }
    }

    /// Everything that follows from `assumption`, up to the first contradiction.
    pub(super) fn follow(&mut self, assumption: Node) -> Branch {
        self.tallies[..324].copy_from_slice(&self.at_start[..324]);
        self.draft.derive(assumption, Cause::Assumed, None);
        if assumption.holds() {
            self.serve_true(0);
        }
        let mut next = self.serve(0);
        if D::GOES_ON {
            let (mut working, mut removed) = (self.position.clone(), 0);
            while !self.draft.has_clash() && removed < next {
                for node in (removed..next).map(|place| self.draft.node(place)) {
                    let Candidate { cell, digit } = self.graph.candidate(node.vertex());
                    if !node.holds() {
                        working.remove(cell, digit);
                    }
                }
                for lemma in self.deepen.lemmas(self.position, &working) {
                    self.apply(lemma);
                }
                (removed, next) = (next, self.serve(next));
            }
        }
        self.draft.finish()
    }

    /// Serves the false nodes from `place` on, and returns where it stopped.
    #[inline]
    fn serve(&mut self, mut place: Place) -> Place {
        while place < self.draft.len() && !self.draft.has_clash() {
            let node = self.draft.node(place);
            if !node.holds() {
                self.serve_false(place, node.vertex());
            }
            place += 1;
        }
        place
    }

    /// Derives what is left alone without `vertex`, and serves those true nodes at once.
    #[inline]
    fn serve_false(&mut self, place: Place, vertex: Vertex) {
        let homes = self.homes[usize::from(vertex)];
        let mut left = [0; 4];
        for (left, home) in left.iter_mut().zip(homes) {
            let tally = &mut self.tallies[usize::from(home) % 512];
            *left = *tally - ONE - vertex;
            if self.reach != Reach::Static {
                *tally = *left;
            }
        }
        if left.iter().all(|&left| left >= 2 * ONE) {
            return;
        }
        let first = self.draft.len();
        for index in Slots::matching(|index| index < 4 && left[index] / ONE == 1).iter() {
            let cause = match index {
                0 => Cause::OnlyDigit,
                _ => Cause::OnlyPlace(Unit::ALL[usize::from(homes[index] - 81) / 9]),
            };
            self.draft.derive(Node::new(left[index] % ONE, true), cause, Some(place));
        }
        self.serve_true(first);
    }

    /// Serves the nodes from `first` on, which are all true.
    #[inline]
    fn serve_true(&mut self, first: Place) {
        let places = first..self.draft.len();
        for place in places.clone() {
            let vertex = self.draft.node(place).vertex();
            for home in self.homes[usize::from(vertex)] {
                self.tallies[usize::from(home) % 512] |= SETTLED;
            }
            let rivals = self.graph.weak(vertex);
            if place + 1 == places.end {
                self.draft.exclude(rivals, place);
            } else {
                for &rival in rivals {
                    self.draft.derive(Node::new(rival, false), Cause::Excluded(place), Some(place));
                }
            }
        }
    }

    fn apply(&mut self, Lemma { rule, needs, victims }: Lemma) {
        let falsity = |candidate| Node::new(self.graph.vertex(candidate), false);
        let parents: Vec<Place> =
            needs.iter().map(|gone| self.draft.place(falsity(gone))).collect();
        let trigger = parents.iter().copied().max();
        let cause = self.draft.add_rule(rule, parents);
        victims.iter().for_each(|victim| self.draft.derive(falsity(victim), cause, trigger));
    }
}
