//! Reads the files in `formats/`.

use std::path::Path;

use anyhow::{Result, bail};

pub(super) fn check(_data: &Path) -> Result<()> {
    bail!("this check is not written yet")
}
