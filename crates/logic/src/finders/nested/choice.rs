//! The scale's choice among forcing proofs: the smallest of all, or of each conclusion.

use crate::candidate::CandidateSet;
use crate::finders::branch::{InnerChain, Node};
use crate::finders::proofs::{Judge, Proof, Prover};
use crate::finders::propagation::Deepen;
use crate::findings::{Flow, GO_ON};
use crate::geometry::Classic;
use crate::premises::Premises;
use crate::{Candidate, Cases};

/// What an inner search has proved.
pub(super) struct Proved {
    pub(super) chain: InnerChain,
    /// The cells' digits and the units' places that it counts on having been thinned out.
    pub(super) premises: CandidateSet<Classic>,
    pub(super) victims: CandidateSet<Classic>,
}

/// The best proofs so far.
pub(super) struct Choice {
    /// One for each conclusion, or one for all.
    best: Vec<Option<Ranked>>,
    offers: usize,
}

#[derive(Clone, Copy)]
struct Ranked {
    /// Its size, its place among equals, and then when it was offered.
    rank: (usize, usize, usize),
    proof: Proof,
}

impl Choice {
    fn among(prover: &Prover<Classic, impl Deepen<Classic>>, count: usize) -> Vec<Ranked> {
        let mut choice = Choice { best: vec![None; count], offers: 0 };
        let _ = prover.all_cases(true, &mut choice);
        choice.best.into_iter().flatten().collect()
    }

    pub(super) fn smallest(prover: &Prover<Classic, impl Deepen<Classic>>) -> Option<Proof> {
        Choice::among(prover, 1).pop().map(|best| best.proof)
    }

    /// The proofs that are the first to remove some candidate, and the nodes derived on the way.
    pub(super) fn all(prover: &Prover<Classic, impl Deepen<Classic>>) -> (Vec<Proved>, usize) {
        let (position, graph) = (prover.derivations.position, prover.derivations.graph);
        let mut ranked = Choice::among(prover, 2 * graph.len());
        ranked.sort_unstable_by_key(|ranked| ranked.rank);
        let (mut proved, mut left) = (Vec::new(), position.marks());
        for Ranked { proof, .. } in ranked {
            let Candidate { cell, digit } = graph.candidate(proof.conclusion.vertex());
            let digits = match proof.conclusion.holds() {
                true => position.candidates(cell) - digit.into(),
                false => digit.into(),
            };
            if digits.iter().any(|digit| left[digit].contains(cell)) {
                let victims = CandidateSet::new(cell, digits);
                left -= victims;
                proved.push(describe(prover, &proof, victims));
            }
        }
        (proved, prover.nodes_derived())
    }

    #[inline]
    fn slot(&self, conclusion: Node) -> usize {
        if self.best.len() == 1 { 0 } else { conclusion.index() }
    }
}

impl Judge<Classic> for Choice {
    #[inline]
    fn wants(&self, _: Cases, conclusion: Option<Node>, size: usize) -> bool {
        let best = conclusion.and_then(|node| self.best[self.slot(node)].as_ref());
        best.is_none_or(|best| size <= best.proof.size)
    }

    fn offer<D: Deepen<Classic>>(&mut self, prover: &Prover<Classic, D>, mut proof: Proof) -> Flow {
        if D::GOES_ON {
            // The branches may share inner chains, so only the one with most is sure to count.
            let mut most = 0;
            prover.for_each_branch(&proof, |branch, ends| {
                let sizes = ends.iter().map(|&end| prover.derivations.inner_size(branch, end));
                most = sizes.fold(most, usize::max);
            });
            if !self.wants(proof.cases, Some(proof.conclusion), proof.size + most) {
                return GO_ON;
            }
            let mut chains = Vec::new();
            prover.for_each_branch(&proof, |branch, ends| {
                prover.derivations.add_inner_chains(branch, ends, &mut chains);
            });
            proof.size += InnerChain::total_size(chains);
        }
        self.offers += 1;
        let rank = (proof.size, prover.tie(&proof), self.offers);
        let slot = self.slot(proof.conclusion);
        if self.best[slot].is_none_or(|best| rank < best.rank) {
            self.best[slot] = Some(Ranked { rank, proof });
        }
        GO_ON
    }
}

fn describe(
    prover: &Prover<Classic, impl Deepen<Classic>>,
    proof: &Proof,
    victims: CandidateSet<Classic>,
) -> Proved {
    let mut chain = InnerChain::of_size(proof.size);
    let mut premises =
        Premises { position: prover.derivations.position, set: CandidateSet::none() };
    premises.cases(proof.cases);
    let mut number = 0;
    prover.for_each_branch(proof, |branch, ends| {
        prover.derivations.for_each_needed(branch, ends, |candidate, holds, cases| {
            chain.add_node(number, candidate, holds);
            cases.into_iter().for_each(|cases| premises.cases(cases));
        });
        number += 1;
    });
    Proved { chain, premises: premises.set, victims }
}
