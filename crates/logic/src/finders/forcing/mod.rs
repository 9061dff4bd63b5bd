//! Forcing chains: suppose something, and see what follows.
//!
//! An assumption that contradicts itself is false. If several assumptions cover all the cases and
//! agree on something, that is true.
//!
//! [`propagation`] follows an assumption into a [`branch`], perhaps by way of [`lemmas`], and
//! [`proofs`] puts branches together. A player gets a [`shortcut`]; a rating may go on to
//! [`nested`] chains, which have [`inner`] ones for lemmas.

mod branch;
mod inner;
mod lemmas;
pub(crate) mod nested;
mod proofs;
mod propagation;
mod shortcut;

use ninefold_core::Candidates;
use ninefold_core::search::Need;

use self::branch::Node;
use self::lemmas::Deepen;
use self::proofs::{Proof, Prover};
use self::propagation::Reach;
use super::chains::graph::{Graph, Mode};
use super::templates::promising_digits;
use crate::findings::size_by;
use crate::{
    CandidateSet, Cases, Cost, Findings, Geometry, Inference, Keep, Pattern, Reason, State,
    Technique,
};

/// Shortening a proof costs far more than finding it, so only so many of the smallest are shortened.
const SHORTLIST: usize = 12;

/// Nishio, cell and region chains, or dynamic ones, as `technique` says.
///
/// The scale measures a proof as it is first found. A player gets the shortest that we can make.
pub(super) fn find<G: Geometry>(position: &State<G>, technique: Technique, out: &mut Findings<G>) {
    let (reach, graph) = match technique {
        Technique::Nishio => (Reach::OneDigit, of_digits(position, out.changes.digits)),
        Technique::CellForcingChain => (Reach::Static, Graph::whole(position)),
        _ => (Reach::Dynamic, Graph::whole(position)),
    };
    let deepen: Deepen<G> = &mut lemmas::first_pattern;
    let prover =
        &Prover::new(&graph, reach, (technique == Technique::DynamicPlus).then_some(deepen));
    let name = |cases| match (reach, cases) {
        (Reach::Static, Cases::Each(Need::Unit(..))) => Technique::RegionForcingChain,
        _ => technique,
    };
    let shortens = reach == Reach::Dynamic && !out.on_scale;
    let room = match out.keep {
        Keep::All => usize::MAX,
        _ if shortens => SHORTLIST,
        _ => 1,
    };
    let mut most = usize::MAX;
    for proof in prover.proofs(room, out.on_scale, &|it| out.wants(name(Cases::Each(it)), 0)) {
        let (mut cases, mut size) = (proof.cases, proof.size);
        let branches = prover.branches(&proof).into_iter();
        let mut branches = Vec::from_iter(branches.map(|(branch, ends)| branch.inferences(ends)));
        if shortens {
            let Some(facts) = shorten(prover, &proof, &mut branches, most) else { continue };
            // Nodes only break ties between as many facts.
            size = size_by(facts, branches.iter().flatten().count());
            most = if out.keep == Keep::All { most } else { facts };
            if let Cases::Clash(clash) = &mut cases {
                *clash = branches[0][branches[0].len() - 1].candidate;
            }
        }
        let pattern = || Pattern::Forcing { cases, branches };
        out.offer(name(cases), Cost::of_size(size), prover.effect(&proof), pattern);
    }
}

/// The graph for Nishio. Templates foresee all that it can find, but off the classic grid they may
/// miss some.
fn of_digits<G: Geometry>(position: &State<G>, digits: Candidates) -> Graph<'_, G> {
    let digits = if G::SHAPE.is_some() { promising_digits(position, digits) } else { digits };
    Graph::new(position, Mode::OneDigit, digits, position.marks_in(position.all_cells, digits))
}

/// Gives each branch the better of two derivations, and returns their facts unless those are more
/// than `most`.
fn shorten<G: Geometry>(
    prover: &Prover<G>,
    proof: &Proof,
    branches: &mut [Vec<Inference>],
    most: usize,
) -> Option<usize> {
    let goal = (!matches!(proof.cases, Cases::Clash(_))).then_some(proof.conclusion);
    let mut left = most;
    for branch in branches {
        let start = Node::new(prover.graph.vertex(branch[0].candidate), branch[0].holds);
        let limit = left.min(facts(branch) - 1);
        if let Some(shorter) = shortcut::find(prover.graph, prover.is_deep, start, goal, limit) {
            *branch = shorter;
        }
        left = left.checked_sub(facts(branch))?;
    }
    Some(most - left)
}

/// The supposition, the singles and the patterns of a branch. A pattern counts once.
fn facts(branch: &[Inference]) -> usize {
    let is_fact = |&(place, inference): &(usize, &Inference)| match inference.reason {
        Reason::Excluded => false,
        Reason::Pattern(_) => branch[..place].iter().all(|other| other.reason != inference.reason),
        _ => true,
    };
    branch.iter().enumerate().filter(is_fact).count()
}

/// The last resort, for the few puzzles that outlast every technique.
///
/// The full search that proved the solution unique has refuted every candidate outside it.
pub(super) fn contradiction<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let Some(solution) = position.solution() else { return };
    let mut candidates = Vec::from_iter(position.marks().iter());
    // The fewer candidates a cell has, the sooner this leads to a placement.
    candidates.sort_by_key(|candidate| position.candidates(candidate.cell).len());
    for candidate in candidates {
        if solution.get(candidate.cell) != Some(candidate.digit) {
            let removed = CandidateSet::from(candidate);
            out.offer(Technique::Contradiction, Cost::NONE, removed, || Pattern::Contradiction);
        }
    }
}
