//! Feeds the reader damaged copies of its sample files.
//!
//! A case depends only on its number, so a failure is repeated with `--start N --cases 1`.

mod damage;
#[path = "../../../crates/formats/tests/formats/ledger.rs"]
mod ledger;
mod oracle;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::workspace;

const SAMPLES: &str = "crates/formats/tests/samples";

/// Other sizes, pencil marks, variants and replies.
const OTHER_SAMPLES: &str = "crates/formats/tests/seeds";

/// A case that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(30);

const MAX_MEMORY_KIB: u64 = 128 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How long to go on
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    /// Stop after this many cases
    #[arg(long)]
    cases: Option<usize>,
    /// The number of the first case
    #[arg(long, default_value_t = 0)]
    start: u64,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let shell = workspace::shell()?;
    let files = [shell.read_dir(SAMPLES)?, shell.read_dir(OTHER_SAMPLES)?].concat();
    let samples: Vec<Vec<u8>> = files.iter().map(fs::read).collect::<Result<_, _>>()?;
    let (cases, inbox) = mpsc::channel::<(Vec<u8>, Pcg64)>();
    let (outbox, verdicts) = mpsc::channel();
    thread::spawn(move || {
        inbox.iter().try_for_each(|(input, mut rng)| outbox.send(oracle::check(&input, &mut rng)))
    });

    let (start, mut count) = (Instant::now(), 0);
    for number in (args.start..).take(args.cases.unwrap_or(usize::MAX)) {
        let mut rng = Pcg64::seed_from_u64(number);
        let input = damage::case(&samples, &mut rng);
        cases.send((input.clone(), rng))?;
        let verdict = verdicts.recv_timeout(PATIENCE).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Err(anyhow!("it hung")),
            RecvTimeoutError::Disconnected => Err(anyhow!("it panicked")),
        });
        verdict.or_else(|error| keep(number, &input, error))?;
        count += 1;
        if start.elapsed().as_secs() >= args.seconds {
            break;
        }
    }
    println!("fuzz: {count} cases from number {} passed in {:.0?}", args.start, start.elapsed());
    if let Some(kib) = peak_memory_kib() {
        println!("fuzz: memory peaked at {} MiB", kib >> 10);
        ensure!(kib <= MAX_MEMORY_KIB, "that is over {} MiB", MAX_MEMORY_KIB >> 10);
    }
    Ok(())
}

/// Saves the input of a case that failed.
fn keep(number: u64, input: &[u8], error: anyhow::Error) -> Result<()> {
    let path = workspace::target().join(format!("fuzz-{number}.txt"));
    fs::write(&path, input)?;
    Err(error).with_context(|| format!("case {number} failed; its input is {}", path.display()))
}

/// Known only where the system has `/proc`.
fn peak_memory_kib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.trim_end_matches("kB").trim().parse().ok()
}
