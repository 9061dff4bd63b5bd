//! Explains and rates the published puzzles of other sizes and rules, which people solve by hand.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use ninefold_core::Symbols;
use ninefold_logic::Technique;
use ninefold_operations::{Workspace, start};

use super::sizes::expected;

/// Each collection, and how many of its puzzles in a hundred may need `contradiction`.
const COLLECTIONS: &[(&str, &str, usize)] = &[
    ("sizes", "4-course", 0),
    ("sizes", "6-solo", 0),
    ("sizes", "12-solo", 0),
    ("sizes", "16-janko", 0),
    ("variants", "jigsaw-janko", 10),
    ("variants", "killer-janko", 10),
];

pub(super) fn check(data: &Path) -> Result<()> {
    for &(folder, name, allowed) in COLLECTIONS {
        let mut puzzles = expected(&data.join(format!("{folder}/expected/{name}.csv")))?;
        puzzles.retain(|each| each.status == "unique");
        ensure!(!puzzles.is_empty(), "{name} has no puzzles");
        let (mut levels, mut tried) = (BTreeMap::new(), 0);
        for each in &puzzles {
            let position = start(&each.puzzle, None, &mut Workspace::default())?;
            let mut end = position.clone();
            let steps = position.explain().inspect(|step| end.apply(step));
            let hardest = steps.map(|step| step.technique()).max();
            tried += usize::from(hardest == Some(Technique::Contradiction));
            let (end, solution) = (end.board(), each.solution.bytes());
            let digits = solution.map(|symbol| Symbols::USUAL.digit(symbol.into()).unwrap_or(0));
            ensure!(digits.eq(end.values().iter().copied()), "{} ends as {end}", each.puzzle);
            *levels.entry(position.rate().level()).or_insert(0) += 1;
        }
        let levels = Vec::from_iter(levels.iter().map(|(level, count)| format!("{count} {level}")));
        println!("{name}: {}; {tried} need contradiction", levels.join(", "));
        ensure!(100 * tried <= allowed * puzzles.len(), "{name}: too many need trial and error");
    }
    Ok(())
}
