//! Choosing the dynamic forcing chain that is least to read.
//!
//! Shortening a proof costs far more than finding it, so only the smallest few are shortened.

use super::branch::Node;
use super::proofs::{Judge, Proof, Prover};
use super::propagation::Deepen;
use super::shortcut::{self, Goal};
use crate::findings::{Findings, Flow, GO_ON};
use crate::geometry::Geometry;
use crate::rating::Cost;
use crate::{Cases, Inference, Pattern, Reason, Technique};

/// How many proofs are shortened when one is wanted.
const ROOM: usize = 12;

/// More than the nodes of any proof, so that they only break ties between as many facts.
const FACT_WEIGHT: usize = 1 << 14;

/// Offers the proofs of `prover`, each in as few inferences as can be found.
pub(super) fn offer<G: Geometry, D: Deepen<G>>(
    prover: &Prover<G, D>,
    technique: Technique,
    out: &mut Findings<G>,
) -> Flow {
    let room = if out.keeps_all() { usize::MAX } else { ROOM };
    let mut shortlist = Shortlist { room, proofs: Vec::new() };
    prover.all_cases(false, &mut shortlist)?;
    let mut most = usize::MAX;
    for proof in &shortlist.proofs {
        let Some((cases, branches)) = shortened(prover, proof, most) else { continue };
        let facts = branches.iter().map(|branch| facts(branch)).sum::<usize>();
        let cost = Cost::of_size(facts * FACT_WEIGHT + branches.iter().flatten().count());
        out.offer(technique, cost, prover.effect(proof), || Pattern::Forcing { cases, branches })?;
        if !out.keeps_all() {
            most = facts;
        }
    }
    GO_ON
}

/// The smallest proof of each conclusion, as far as there is room. The smallest comes first.
struct Shortlist {
    room: usize,
    proofs: Vec<Proof>,
}

impl<G: Geometry> Judge<G> for Shortlist {
    #[inline]
    fn wants(&self, _: Cases, conclusion: Option<Node>, size: usize) -> bool {
        self.proofs.get(self.room - 1).is_none_or(|last| size < last.size)
            && !self.proofs.iter().any(|it| Some(it.conclusion) == conclusion && it.size <= size)
    }

    fn offer<D: Deepen<G>>(&mut self, _: &Prover<G, D>, proof: Proof) -> Flow {
        self.proofs.retain(|other| other.conclusion != proof.conclusion);
        self.proofs.insert(self.proofs.partition_point(|other| other.size <= proof.size), proof);
        self.proofs.truncate(self.room);
        GO_ON
    }
}

/// `proof` with the better of two derivations for each branch, unless that takes over `most` facts.
fn shortened<G: Geometry, D: Deepen<G>>(
    prover: &Prover<G, D>,
    proof: &Proof,
    mut most: usize,
) -> Option<(Cases, Vec<Vec<Inference>>)> {
    let (mut cases, mut branches) = (proof.cases, prover.inferences(proof));
    let goal = if let Cases::Clash(_) = cases { Goal::Clash } else { Goal::Node(proof.conclusion) };
    for branch in &mut branches {
        let start =
            Node::new(prover.derivations.graph.vertex(branch[0].candidate), branch[0].holds);
        let limit = most.min(facts(branch) - 1);
        if let Some(shorter) = shortcut::find(prover.derivations, D::GOES_ON, (start, goal), limit)
        {
            if goal == Goal::Clash {
                cases = Cases::Clash(shorter[shorter.len() - 1].candidate);
            }
            *branch = shorter;
        }
        most = most.checked_sub(facts(branch))?;
    }
    Some((cases, branches))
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
