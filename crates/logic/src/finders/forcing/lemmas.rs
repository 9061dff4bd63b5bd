//! How a branch goes on when its links have run out.

use super::branch::Rule;
use crate::Technique::{self, CageSum, HiddenPair, NakedPair, NoPartner, Pointing, XWing};
use crate::finders::finder;
use crate::{CandidateSet, Changes, Effect, Finding, Findings, Geometry, Keep, State};

/// The patterns that a branch may use. The finder of pointing has claiming too.
const SIMPLE: [Technique; 6] = [NoPartner, CageSum, Pointing, HiddenPair, NakedPair, XWing];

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
    let lemma = |Finding { effect, pattern, .. }| {
        let Effect::Remove(victims) = effect else { return None };
        let (needs, rule) = (pattern.premises(working), Rule::Pattern(Box::new(pattern)));
        Lemma { rule, needs, victims }.after(original.marks() - working.marks())
    };
    SIMPLE.into_iter().filter_map(|technique| finder(technique, working)).map(move |finder| {
        let mut findings = Findings::of_scale(working, Keep::All);
        findings.changes = changes;
        finder(working, &mut findings);
        findings.all.into_iter().filter_map(lemma).collect()
    })
}
