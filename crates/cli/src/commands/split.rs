//! `ninefold split`

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::Context;
use ninefold_operations::Split;
use ninefold_render::card::bars;

use super::notes::{NotesArgs, noted};
use crate::shell::{BatchArgs, Conclude, Exit, OutputArgs, Policy, Run, console};

const EXAMPLES: &str = "\
Examples:
  ninefold split data.csv --into train=0.8,test=0.2 -o 'data-{}.csv'
  ninefold split a.txt b.txt --into train=90,valid=5,test=5 --seed 7 -o '{}.txt.gz'";

/// Share records out among files, keeping equivalent puzzles together
///
/// A record's part depends only on the seed and on its puzzle's minlex form. So no copy in disguise
/// can leak from one part to another, and a dataset that grows keeps its split. Other sizes and
/// pencil-mark puzzles go by the exact puzzle.
///
/// -o is required, and {} in it stands for each part's name. All the files are replaced, or none.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The parts, with shares that add up to 1 or to 100
    #[arg(long, value_name = "NAME=SHARE,...")]
    into: Split,

    /// Another seed gives another split
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    notes: NotesArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { into, seed, notes, batch } = args;
    let split = into.with_seed(seed);
    let pattern = batch.output.path.as_ref().and_then(|path| path.to_str());
    let pattern = pattern
        .filter(|pattern| pattern.contains("{}"))
        .context("name the files with -o, where {} stands for each part, as in -o 'data-{}.csv'")?;
    let open = |name: &String| {
        let path = Some(PathBuf::from(pattern.replace("{}", name)));
        batch.open(&OutputArgs { path }, &batch.input.paths(), notes.fields())
    };
    let destinations = split.names().iter().map(open).collect::<anyhow::Result<_>>()?;

    let counts: Vec<AtomicU64> = split.names().iter().map(|_| AtomicU64::new(0)).collect();
    let has_boards = AtomicBool::new(false);
    let run = Run::new(&batch.input, batch.threads, destinations, Policy::PUZZLES);
    let totals = run.operate(&split, |reply, part| {
        counts[part].fetch_add(1, Relaxed);
        if reply.puzzle().classic().is_none() && !has_boards.swap(true, Relaxed) {
            console::warning(
                "only 9×9 puzzles of digits have a canonical form; these are split by the exact \
                 puzzle, so copies in disguise may land in different parts",
            );
        }
        noted(reply.row(), true, |row| reply.write_to(part, row));
    })?;
    let counts = split.names().iter().cloned().zip(counts.into_iter().map(AtomicU64::into_inner));
    let puzzles = console::counted(totals.records, "puzzle");
    console::note(format_args!("{puzzles}\n{}", bars(&Vec::from_iter(counts))));
    Ok(totals.exit())
}
