//! Rates the puzzles in `rating/`.

use std::path::Path;

use anyhow::{Result, bail};

pub(super) fn check(_data: &Path) -> Result<()> {
    bail!("this check is not written yet")
}
