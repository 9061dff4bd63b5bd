//! Checks that come in parts, which can be run alone.

use std::fmt::Debug;

use anyhow::{Result, ensure};
use clap::ValueEnum;

/// Checks the `chosen` parts, or all if none is chosen. A failure does not stop the later ones.
pub(crate) fn check_each<Part: ValueEnum + Debug>(
    chosen: &[Part],
    check: impl Fn(&Part) -> Result<()>,
) -> Result<()> {
    let mut failed = Vec::new();
    for part in if chosen.is_empty() { Part::value_variants() } else { chosen } {
        println!("== {part:?}");
        if let Err(error) = check(part) {
            println!("FAILED: {error:#}");
            failed.push(part);
        }
    }
    ensure!(failed.is_empty(), "these parts failed: {failed:?}");
    Ok(())
}
