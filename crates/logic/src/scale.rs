//! The order of Sudoku Explainer 1.2.1, by Nicolas Juillerat.
//!
//! Each step comes from the first row of the table that has one. We add the rows for variants.

use std::sync::LazyLock;

use crate::{Finding, Findings, Geometry, Keep, Memory, Score, State, Technique};

/// The rows, from the cheapest. Of two that are worth the same, a variant's comes first.
static TABLE: LazyLock<Vec<(Technique, Keep)>> = LazyLock::new(|| {
    let mut rows = Technique::ROWS.to_vec();
    rows.sort_by_key(|(technique, _)| (technique.least(), !technique.is_for_variants()));
    rows
});

/// Every row has one finder, but for that of chains and loops, which has one for each of these.
const CHAINS: &[Technique] = &[Technique::XCycle, Technique::ContinuousLoop, Technique::YCycle];

/// The table's next step, or else the least that it is worth, if its row starts above `limit`.
///
/// On a plain board, the rows that start below `from` are passed over.
pub(crate) fn next_step<G: Geometry>(
    position: &State<G>,
    [from, limit]: [Score; 2],
    memory: &mut Memory<G>,
) -> Result<Option<Finding<G>>, Score> {
    for &(first, keep) in TABLE.iter() {
        let least = first.least();
        if position.is_plain() && (least < from || first.is_for_variants()) {
            continue;
        } else if least > limit {
            return Err(least);
        }
        let mut findings = Findings::of_scale(position, keep);
        let techniques = if first == CHAINS[0] { CHAINS } else { &[first] };
        techniques.iter().for_each(|&technique| memory.search(technique, position, &mut findings));
        if findings.best.is_some() {
            return Ok(findings.best);
        }
    }
    Ok(None)
}
