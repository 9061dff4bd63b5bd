//! Checks the pages' JavaScript, and tests them in Chromium.

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> Result<()> {
    bail!("this task is not written yet")
}
