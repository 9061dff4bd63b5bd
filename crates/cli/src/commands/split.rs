//! `ninefold split`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use ninefold_formats::Change;
use ninefold_operations::{Keys, Sameness, Split};
use ninefold_render::card::bars;

use super::flags::{Budget, KEY_BUDGET};
use crate::shell::{
    BatchArgs, Exit, InputArgs, Policy, Run, Unreadable, console, exit, one_of, passing, place,
};

/// Share records out among files, so that nothing leaks from one to another
///
/// A record's part depends only on the seed and on the class of its puzzle's solution. So copies in
/// disguise stay together, as do puzzles with clues added or taken out, and a dataset that grows
/// keeps its split. A puzzle of 6×6 or less, or without exactly one solution, goes by its own class.
///
/// -o is required, and {} in it stands for each part's name. All the files are replaced, or none.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold split data.csv --into train=0.8,test=0.2 -o 'data-{}.csv'
  ninefold split a.txt b.txt --into train=90,valid=5,test=5 --seed 7 -o '{}.txt.gz'
  ninefold split found.csv --into train=0.8,test=0.2 --group-column family -o '{}.csv'")]
#[command(mut_arg("max_nodes", |arg| arg.help(KEY_BUDGET)))]
pub(crate) struct Args {
    /// Up to 100 parts, with shares that add up to 1 or to 100
    #[arg(long, value_name = "NAME=SHARE,...")]
    into: Split,

    /// What stays together: equivalent solutions, equivalent puzzles, or only exact repeats
    #[arg(long, value_name = "WHAT", default_value = "solution")]
    #[arg(value_parser = one_of(Sameness::CHOICES, Sameness::name))]
    by: Sameness,

    /// Keep the rows with one value in this column together too; the inputs are read twice
    #[arg(long, value_name = "NAME")]
    group_column: Option<String>,

    /// Another seed gives another split
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { into: mut split, by, group_column, seed, budget, mut batch } = args;
    (split.keys, split.seed) = (Keys { by, max_nodes: budget.max_nodes }, seed);
    let pattern =
        batch.rows.output.path.take().and_then(|path| path.into_os_string().into_string().ok());
    let pattern = pattern
        .filter(|pattern| pattern.contains("{}"))
        .context("name the files with -o, where {} stands for each part, as in -o 'data-{}.csv'")?;
    let open = |name: &String| {
        let path = PathBuf::from(pattern.replace("{}", name));
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.with_context(|| format!("cannot write {}", path.display()))?;
        batch.rows.output.path = Some(path);
        batch.open(&batch.input.paths(), passing(Change::Nothing), &[])
    };
    let destinations = split.names.iter().map(open).collect::<anyhow::Result<_>>()?;

    if let Some(column) = &group_column {
        split = tied(&split, column, &batch.input)?;
    }
    let shares = split.shares();
    let run = Run::new(&batch.input, destinations, Policy::PUZZLES);
    let ending = run.operate(&split, |reply, lot| {
        let Some(lot) = reply.accept(lot) else { return };
        shares.add(lot);
        reply.write_to(lot.part, reply.row());
    })?;
    let counts = shares.counts().map_err(|swamped| {
        let advice = match group_column {
            Some(_) => "To let the parts share groups, leave out --group-column",
            None => "To let the parts share solutions, add --by puzzle",
        };
        anyhow!("{swamped}; nothing was written. {advice}")
    })?;
    let (totals, counts) = (ending.finish()?, split.names.iter().cloned().zip(counts));
    let puzzles = console::counted(totals.records, "puzzle");
    console::note(format_args!("{puzzles}\n{}", bars(&Vec::from_iter(counts))));
    Ok(Exit::of(&totals))
}

/// `split` after a first pass, which ties each puzzle to its value in `column`.
fn tied(split: &Split, column: &str, input: &InputArgs) -> anyhow::Result<Split> {
    let is_stream = |path: &PathBuf| path.as_os_str() == "-" || (path.exists() && !path.is_file());
    ensure!(
        !input.paths().iter().any(is_stream),
        "--group-column reads its inputs twice, so they must be files"
    );
    // The second pass reports whatever is wrong with a record.
    let run =
        Run::new(input, Vec::new(), Policy { unreadable: Unreadable::Listed, ..Policy::PUZZLES });
    let mut tied = split.clone();
    let ending = run.operate_in_order(split, |reply, lot| match reply.record.column(column) {
        Some(group) => lot.into_iter().for_each(|lot| tied.tie(lot, &group)),
        None => exit::abort(anyhow!("{}: the record has no column {column:?}", place(reply))),
    });
    ending.map(|_| tied)
}
