//! Explains and rates the published puzzles of other sizes, which people solve by hand.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use ninefold_logic::Technique;
use ninefold_operations::{Workspace, start};

use super::sizes::expected;

pub(super) fn check(data: &Path) -> Result<()> {
    for name in ["4-course", "6-solo", "12-solo", "16-janko"] {
        let puzzles = expected(&data.join(format!("sizes/expected/{name}.csv")))?;
        ensure!(!puzzles.is_empty(), "{name} has no puzzles");
        let (mut levels, mut hardest) = (BTreeMap::new(), Technique::LastValue);
        for each in &puzzles {
            let position = start(&each.puzzle, None, &mut Workspace::new())?;
            let mut steps = position.explain();
            hardest = steps.by_ref().map(|step| step.technique()).fold(hardest, Technique::max);
            ensure!(hardest < Technique::Contradiction, "{} needs trial and error", each.puzzle);
            let end = steps.current().board();
            ensure!(end.to_string() == each.solution, "{} ends as {end}", each.puzzle);
            *levels.entry(position.rate().level()).or_insert(0) += 1;
        }
        let levels = Vec::from_iter(levels.iter().map(|(level, count)| format!("{count} {level}")));
        println!("{name}: {}; the hardest step is {hardest}", levels.join(", "));
    }
    Ok(())
}
