//! Following an assumption to its consequences, for forcing chains.
//!
//! True nodes and false nodes each wait in their order, and a true one is always served first.

use super::branch::{Branch, Cause, Draft, Node, Place, Rule};
use super::graph::{Graph, Vertex};
use super::{fish, intersections, subsets, variants};
use crate::Candidate;
use crate::candidate::{CandidateSet, Effect};
use crate::findings::{Changes, Definitions, Finder, Findings, Keep};
use crate::geometry::{Geometry, MOST_MARKS, Table};
use crate::state::State;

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
pub(super) trait Deepen<G: Geometry> {
    /// Whether it ever does.
    const GOES_ON: bool = true;

    /// What can be removed from `working`, which is `original` less the branch's false nodes.
    fn lemmas(&mut self, original: &State<G>, working: &State<G>) -> Vec<Lemma<G>>;
}

/// Eliminations that hold inside a branch.
pub(super) struct Lemma<G: Geometry> {
    pub(super) rule: Rule,
    /// The candidates that the branch had to find false for it. There is at least one.
    pub(super) needs: CandidateSet<G>,
    pub(super) victims: CandidateSet<G>,
}

/// It stops.
pub(super) struct Singles;

impl<G: Geometry> Deepen<G> for Singles {
    const GOES_ON: bool = false;

    fn lemmas(&mut self, _: &State<G>, _: &State<G>) -> Vec<Lemma<G>> {
        Vec::new()
    }
}

/// It takes every instance of the first simple pattern that the assumption has brought about.
pub(super) struct SimplePatterns;

fn patterns<G: Geometry>(position: &State<G>) -> impl Iterator<Item = Finder<G>> + use<G> {
    let plain: [Finder<G>; 4] =
        [intersections::find, subsets::hidden::<G, 2>, subsets::naked::<G, 2>, fish::basic::<G, 2>];
    let rules: Option<[Finder<G>; 2]> =
        (!position.is_plain()).then_some([variants::partners, variants::small_cages]);
    rules.into_iter().flatten().chain(plain)
}

impl SimplePatterns {
    /// The instances of every pattern, wherever `changes` may have brought one about.
    pub(super) fn all<G: Geometry>(
        original: &State<G>,
        working: &State<G>,
        changes: Changes<G>,
    ) -> Vec<Lemma<G>> {
        patterns(original)
            .flat_map(|finder| lemmas_of(finder, original, working, changes))
            .collect()
    }
}

impl<G: Geometry> Deepen<G> for SimplePatterns {
    fn lemmas(&mut self, original: &State<G>, working: &State<G>) -> Vec<Lemma<G>> {
        let changes = Changes::since(&original.marks(), working);
        let mut each =
            patterns(original).map(|finder| lemmas_of(finder, original, working, changes));
        each.find(|lemmas| !lemmas.is_empty()).unwrap_or_default()
    }
}

fn lemmas_of<G: Geometry>(
    finder: Finder<G>,
    original: &State<G>,
    working: &State<G>,
    changes: Changes<G>,
) -> Vec<Lemma<G>> {
    let mut findings = Findings::new(Definitions::Scale, Keep::All);
    findings.changes = changes;
    let _ = finder(working, &mut findings);
    let mut lemmas = Vec::new();
    for finding in findings.into_all() {
        let needs = finding.pattern.premises(working, None) & (original.marks() - working.marks());
        if let Effect::Remove(victims) = finding.effect
            && !needs.is_empty()
        {
            lemmas.push(Lemma { rule: Rule::Pattern(Box::new(finding.pattern)), needs, victims });
        }
    }
    lemmas
}

/// What is left in a cell, or of a digit in a unit: the sum of [`ONE`] plus the vertex, over each
/// candidate. When only one is left, the sum tells which.
type Tally = u32;

const ONE: Tally = MOST_MARKS as Tally;

/// Marks a tally that has nothing more to tell.
const SETTLED: Tally = 1 << 31;

/// Makes the branches of one position.
pub(super) struct Propagator<'a, G: Geometry, D> {
    position: &'a State<G>,
    graph: &'a Graph,
    reach: Reach,
    deepen: D,
    /// For each vertex, the tally of its cell, and those of its box, row and column.
    homes: Vec<(u16, G::PerHome<u16>)>,
    /// The tallies of the cells, and then of each unit's digits.
    at_start: Vec<Tally>,
    /// The tallies less the false nodes served so far.
    tallies: Vec<Tally>,
    draft: Draft,
}

impl<'a, G: Geometry, D: Deepen<G>> Propagator<'a, G, D> {
    pub(super) fn new(position: &'a State<G>, graph: &'a Graph, reach: Reach, deepen: D) -> Self {
        let (size, cells) = (position.size(), position.shape().cells());
        let mut at_start = vec![0; cells + size * position.units().len()];
        if reach == Reach::OneDigit {
            at_start[..cells].fill(SETTLED);
        }
        let enter = |vertex| {
            let Candidate { cell, digit } = graph.candidate(vertex);
            let mut enter = |tally: usize| {
                at_start[tally] += ONE + Tally::from(vertex);
                tally as u16
            };
            let mut units: G::PerHome<u16> = Table::filled(0, position.homes_of(cell).len());
            for (home, unit) in units.as_mut().iter_mut().zip(position.units_of(cell)) {
                *home = enter(cells + size * unit.index() + digit.index());
            }
            (enter(cell.index()), units)
        };
        let homes = graph.vertices().map(enter).collect();
        let (tallies, draft) = (at_start.clone(), Draft::new(graph));
        Propagator { position, graph, reach, deepen, homes, at_start, tallies, draft }
    }

    /// Everything that follows from `assumption`, up to the first contradiction.
    pub(super) fn follow(&mut self, assumption: Node) -> Branch<G> {
        self.tallies.copy_from_slice(&self.at_start);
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
        let (first, loss) = (self.draft.len(), ONE + Tally::from(vertex));
        let (tallies, (cell, units)) = (&mut self.tallies[..], &self.homes[usize::from(vertex)]);
        // A static branch forgets each loss at once.
        let kept = if self.reach == Reach::Static { 0 } else { loss };
        let least = units.as_ref().iter().chain([cell]).fold(Tally::MAX, |least, &home| {
            tallies[usize::from(home)] -= kept;
            least.min(tallies[usize::from(home)])
        });
        if least + kept - loss >= 2 * ONE {
            return;
        }
        let left_alone = |home: u16| {
            let left = tallies[usize::from(home)] + kept - loss;
            (left / ONE == 1).then(|| Node::new((left % ONE) as Vertex, true))
        };
        if let Some(node) = left_alone(*cell) {
            self.draft.derive(node, Cause::OnlyDigit, Some(place));
        }
        for &home in units.as_ref() {
            if let Some(node) = left_alone(home) {
                let size = self.position.size();
                let unit = self.position.units()[usize::from(home) / size - size];
                self.draft.derive(node, Cause::OnlyPlace(unit), Some(place));
            }
        }
        self.serve_true(first);
    }

    /// Serves the nodes from `first` on, which are all true.
    #[inline]
    fn serve_true(&mut self, first: Place) {
        let places = first..self.draft.len();
        for place in places.clone() {
            let vertex = self.draft.node(place).vertex();
            let (cell, units) = &self.homes[usize::from(vertex)];
            let tallies = &mut self.tallies[..];
            units.as_ref().iter().chain([cell]).for_each(|&at| tallies[usize::from(at)] |= SETTLED);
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

    fn apply(&mut self, Lemma { rule, needs, victims }: Lemma<G>) {
        let falsity = |candidate| Node::new(self.graph.vertex(candidate), false);
        let parents: Vec<Place> =
            needs.iter().map(|gone| self.draft.place(falsity(gone))).collect();
        let trigger = parents.iter().copied().max();
        let cause = self.draft.add_rule(rule, parents);
        victims.iter().for_each(|victim| self.draft.derive(falsity(victim), cause, trigger));
    }
}
