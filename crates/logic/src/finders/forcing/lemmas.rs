//! How a branch goes on when its links have run out.

use super::branch::Rule;
use crate::candidate::{CandidateSet, Effect};
use crate::finders::{fish, intersections, subsets, variants};
use crate::findings::{Changes, Definitions, Finder, Finding, Findings, Keep};
use crate::geometry::Geometry;
use crate::state::State;

/// Given a position, and that less a branch's false nodes, says what more can be removed.
pub(super) type Deepen<'a, G> = &'a mut dyn FnMut(&State<G>, &State<G>) -> Vec<Lemma<G>>;

/// Eliminations that hold inside a branch.
#[derive(Clone)]
pub(super) struct Lemma<G: Geometry> {
    pub(super) rule: Rule,
    /// The candidates that it counts on being gone.
    pub(super) needs: CandidateSet<G>,
    pub(super) victims: CandidateSet<G>,
}

impl<G: Geometry> Lemma<G> {
    /// The same, needing only what a branch has `deleted`, unless it needs none of that.
    pub(super) fn after(mut self, deleted: CandidateSet<G>) -> Option<Self> {
        self.needs &= deleted;
        (!self.needs.is_empty()).then_some(self)
    }
}

/// Every instance of the first simple pattern that a branch has brought about.
pub(super) fn first_pattern<G: Geometry>(original: &State<G>, working: &State<G>) -> Vec<Lemma<G>> {
    let changes = Changes::since(&original.marks(), working);
    by_pattern(original, working, changes).find(|lemmas| !lemmas.is_empty()).unwrap_or_default()
}

/// For each simple pattern in turn, the instances that `changes` may have brought about.
pub(super) fn by_pattern<G: Geometry>(
    original: &State<G>,
    working: &State<G>,
    changes: Changes<G>,
) -> impl Iterator<Item = Vec<Lemma<G>>> {
    let plain: [Finder<G>; 4] =
        [intersections::find, subsets::hidden::<G, 2>, subsets::naked::<G, 2>, fish::basic::<G, 2>];
    let rules: Option<[Finder<G>; 2]> =
        (!original.is_plain()).then_some([variants::partners, variants::small_cages]);
    let lemma = |Finding { effect, pattern, .. }| {
        let Effect::Remove(victims) = effect else { return None };
        let (needs, rule) = (pattern.premises(working), Rule::Pattern(Box::new(pattern)));
        Lemma { rule, needs, victims }.after(original.marks() - working.marks())
    };
    rules.into_iter().flatten().chain(plain).map(move |finder| {
        let mut findings = Findings::new(Definitions::Scale, Keep::All);
        findings.changes = changes;
        let _ = finder(working, &mut findings);
        findings.into_all().into_iter().filter_map(lemma).collect()
    })
}
