//! `ninefold split`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use ninefold_formats::Change;
use ninefold_operations::{Sameness, Split};
use ninefold_render::card::bars;

use crate::shell::{BatchArgs, Conclude, Exit, OutputArgs, Policy, Run, console, one_of, passing};

const EXAMPLES: &str = "\
Examples:
  ninefold split data.csv --into train=0.8,test=0.2 -o 'data-{}.csv'
  ninefold split a.txt b.txt --into train=90,valid=5,test=5 --seed 7 -o '{}.txt.gz'";

/// Share records out among files, so that nothing leaks from one to another
///
/// A record's part depends only on the seed and on the class of its puzzle's solution. So copies in
/// disguise stay together, as do puzzles with clues added or taken out, and a dataset that grows
/// keeps its split. A puzzle of 6×6 or less, or without exactly one solution, goes by its own class.
///
/// -o is required, and {} in it stands for each part's name. All the files are replaced, or none.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Up to 100 parts, with shares that add up to 1 or to 100
    #[arg(long, value_name = "NAME=SHARE,...")]
    into: Split,

    /// What stays together: equivalent solutions, equivalent puzzles, or only exact repeats
    #[arg(long, value_name = "WHAT", default_value = "solution")]
    #[arg(value_parser = one_of(Sameness::ALL, Sameness::name))]
    by: Sameness,

    /// Another seed gives another split
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { into: mut split, by, seed, batch } = args;
    (split.by, split.seed) = (by, seed);
    let pattern = batch.output.path.as_ref().and_then(|path| path.to_str());
    let pattern = pattern
        .filter(|pattern| pattern.contains("{}"))
        .context("name the files with -o, where {} stands for each part, as in -o 'data-{}.csv'")?;
    let open = |name: &String| {
        let path = PathBuf::from(pattern.replace("{}", name));
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.with_context(|| format!("cannot write {}", path.display()))?;
        batch.open(
            &OutputArgs { path: Some(path) },
            &batch.input.paths(),
            passing(Change::Nothing),
            &[],
        )
    };
    let destinations = split.names().iter().map(open).collect::<anyhow::Result<_>>()?;

    let shares = split.shares();
    let run = Run::new(&batch.input, batch.threads, destinations, Policy::PUZZLES);
    let ending = run.operate_open(&split, |reply, lot| {
        shares.add(lot);
        reply.write_to(lot.part, reply.row());
    })?;
    let counts = shares.counts().map_err(|swamped| {
        anyhow!("{swamped}; nothing was written. To let the parts share solutions, add --by puzzle")
    })?;
    let (totals, counts) = (ending.finish([])?, split.names().iter().cloned().zip(counts));
    let puzzles = console::counted(totals.records, "puzzle");
    console::note(format_args!("{puzzles}\n{}", bars(&Vec::from_iter(counts))));
    Ok(totals.exit())
}
