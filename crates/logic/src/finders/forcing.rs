//! Forcing chains: suppose something, and see what follows.
//!
//! An assumption that contradicts itself is false. If several assumptions cover all the cases and
//! agree on something, that is true.

use super::branch::Node;
use super::graph::{Graph, Mode};
use super::proofs::{Judge, Proof, Prover};
use super::propagation::{Deepen, Reach, SimplePatterns, Singles};
use super::shortlist;
use crate::findings::{Findings, Flow};
use crate::geometry::Geometry;
use crate::rating::Cost;
use crate::state::State;
use crate::{Cases, Pattern, Technique};

pub(crate) fn nishio<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    let members = position.marks_in(position.all_cells(), out.changes.digits);
    let graph = Graph::new(position, Mode::OneDigit, &members);
    let prover = Prover::new(position, &graph, Reach::OneDigit, Singles);
    prover.contradictions(&mut Offers { out, name: |_| Technique::Nishio })
}

pub(crate) fn cell_and_region<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    let name = |cases| match cases {
        Cases::Cell(_) => Technique::CellForcingChain,
        _ => Technique::RegionForcingChain,
    };
    all_cases(position, Reach::Static, Singles, Offers { out, name })
}

pub(crate) fn dynamic<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    nets(position, Technique::DynamicForcingChain, Singles, out)
}

pub(crate) fn dynamic_plus<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    nets(position, Technique::DynamicPlus, SimplePatterns, out)
}

/// The scale measures a proof as it is first found. A player gets the shortest that we can make.
fn nets<G: Geometry>(
    position: &State<G>,
    technique: Technique,
    deepen: impl Deepen<G>,
    out: &mut Findings<G>,
) -> Flow {
    if out.on_scale() {
        return all_cases(position, Reach::Dynamic, deepen, Offers { out, name: |_| technique });
    }
    let graph = Graph::new(position, Mode::Mixed, &position.marks());
    shortlist::offer(&Prover::new(position, &graph, Reach::Dynamic, deepen), technique, out)
}

fn all_cases<G: Geometry>(
    position: &State<G>,
    reach: Reach,
    deepen: impl Deepen<G>,
    mut offers: Offers<G, impl Fn(Cases) -> Technique>,
) -> Flow {
    let graph = Graph::new(position, Mode::Mixed, &position.marks());
    Prover::new(position, &graph, reach, deepen).all_cases(offers.out.on_scale(), &mut offers)
}

/// Passes proofs on as findings.
struct Offers<'a, G: Geometry, F> {
    out: &'a mut Findings<G>,
    name: F,
}

impl<G: Geometry, F: Fn(Cases) -> Technique> Judge<G> for Offers<'_, G, F> {
    #[inline]
    fn wants(&self, cases: Cases, _: Option<Node>, size: usize) -> bool {
        self.out.wants((self.name)(cases), size)
    }

    fn offer<D: Deepen<G>>(&mut self, prover: &Prover<G, D>, proof: Proof) -> Flow {
        let cost = Cost { tie: prover.tie(&proof), ..Cost::of_size(proof.size) };
        self.out.offer((self.name)(proof.cases), cost, prover.effect(&proof), || Pattern::Forcing {
            cases: proof.cases,
            branches: prover.inferences(&proof),
        })
    }
}
