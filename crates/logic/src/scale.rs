//! The order of Sudoku Explainer 1.2.1, by Nicolas Juillerat.
//!
//! Each step comes from the first row of the table that has one. We add the rows for variants.

use crate::findings::{Finding, Findings, Keep};
use crate::geometry::Geometry;
use crate::memory::Memory;
use crate::state::State;
use crate::{Score, Technique};

/// The rows: the cheapest technique of each of their finders, and which instance is taken.
const TABLE: &[(&[Technique], Keep)] = &[
    (&[Technique::LastValue], Keep::First),
    (&[Technique::NoPartner], Keep::First),
    (&[Technique::CageSum], Keep::First),
    (&[Technique::HiddenSingle], Keep::First),
    (&[Technique::DirectPointing], Keep::First),
    (&[Technique::DirectHiddenPair], Keep::First),
    (&[Technique::RuleOf45], Keep::First),
    (&[Technique::NakedSingle], Keep::First),
    (&[Technique::CageCombination], Keep::First),
    (&[Technique::DirectHiddenTriple], Keep::First),
    (&[Technique::Pointing], Keep::First),
    (&[Technique::NakedPair], Keep::First),
    (&[Technique::InniesAndOuties], Keep::First),
    (&[Technique::XWing], Keep::Best),
    (&[Technique::HiddenPair], Keep::First),
    (&[Technique::NakedTriple], Keep::First),
    (&[Technique::Swordfish], Keep::Best),
    (&[Technique::HiddenTriple], Keep::First),
    (&[Technique::XyWing], Keep::First),
    (&[Technique::XyzWing], Keep::First),
    // The finder of loops has the scale's rectangles too.
    (&[Technique::UniqueLoop], Keep::Best),
    (&[Technique::NakedQuad], Keep::First),
    (&[Technique::Jellyfish], Keep::Best),
    (&[Technique::HiddenQuad], Keep::First),
    (&[Technique::Bug], Keep::First),
    (&[Technique::AlignedPairExclusion], Keep::First),
    (&[Technique::XCycle, Technique::ContinuousLoop, Technique::YCycle], Keep::Best),
    (&[Technique::AlignedTripleExclusion], Keep::First),
    (&[Technique::Nishio], Keep::Best),
    (&[Technique::CellForcingChain], Keep::Best),
    (&[Technique::DynamicForcingChain], Keep::Best),
    (&[Technique::DynamicPlus], Keep::Best),
];

/// The table's next step, or else the least that it is worth, if its row starts above `limit`.
///
/// On a plain board, the rows that start below `from` are passed over.
pub(crate) fn next_step<G: Geometry>(
    position: &State<G>,
    [from, limit]: [Score; 2],
    memory: &mut Memory<G>,
) -> Result<Option<Finding<G>>, Score> {
    for &(techniques, keep) in TABLE {
        let least = techniques[0].least();
        if position.is_plain() && (least < from || techniques[0].is_for_variants()) {
            continue;
        } else if least > limit {
            return Err(least);
        }
        let mut findings = Findings::of_scale(position, keep);
        techniques.iter().for_each(|&technique| memory.search(technique, position, &mut findings));
        if findings.best.is_some() {
            return Ok(findings.best);
        }
    }
    Ok(None)
}
