//! `ninefold dedupe`

use std::path::PathBuf;
use std::sync::Arc;

use ninefold_formats::{Change, Field, Kind, Row};
use ninefold_operations::{Dedupe, Fate, Keys, Sameness, listed};
use ninefold_render::numbers::{counted, grouped};

use super::against::Against;
use super::flags::{Budget, KEY_BUDGET};
use crate::shell::{
    BatchArgs, Destination, Exit, Policy, Reply, Run, console, exit, one_of, passing,
};

const REPORT_FIELDS: &[Field] = &[
    Field::new("file", Kind::Text),
    Field::LINE,
    Field::new("first_file", Kind::Text),
    Field::new("first_line", Kind::Integer),
    Field::new("same", Kind::Text),
];

/// Keep the first of each class of equivalent puzzles
///
/// Puzzles that are kept are written as they came, in order, with their columns. A puzzle has
/// leaked from --against if it is there in any disguise or, above 6×6, if its solution is.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold dedupe a.txt b.txt -o both.txt                      Merge two collections
  ninefold dedupe test.csv --against train-* -o clean.csv      Drop what leaked from training
  ninefold dedupe --by solution puzzles.txt                    One puzzle for each solution grid
  ninefold dedupe data.csv -o distinct.csv --report why.csv    Which line repeats which")]
#[command(mut_arg("max_nodes", |arg| arg.help(KEY_BUDGET)))]
pub(crate) struct Args {
    /// What is the same: the exact clues, an equivalent puzzle, or an equivalent solution
    /// [default: the puzzle, and with --against the solution too]
    #[arg(long, value_name = "WHAT", value_parser = one_of(Sameness::CHOICES, Sameness::name))]
    by: Option<Sameness>,

    #[command(flatten)]
    against: Against,

    /// Write a table with the place of each dropped record, and of the first of its class
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let (against, inputs) = args.against.settle(&mut args.batch.input)?;
    let destination = args.batch.open(&inputs, passing(Change::Nothing), &[])?;
    let report = args.report.as_ref().map(|path| Destination::plain(path, REPORT_FIELDS, &inputs));
    let (mut report, mut dedupe) = (report.transpose()?, Dedupe::default());
    let by = args.by.unwrap_or_default();
    let by = if against.is_some() { by } else { by.within() };
    let keys = Keys { by, max_nodes: args.budget.max_nodes };
    // Where the first of each class stood, if there is a report.
    let (mut firsts, has_report) = (Vec::new(), report.is_some());
    let place =
        |reply: &Reply| has_report.then(|| (Arc::clone(reply.work.source), reply.record.line()));

    if let Some(against) = &against {
        Against::read(against, keys, |reply, key| {
            firsts.extend(dedupe.set_aside(key).then(|| place(reply)).flatten());
        })?;
    }

    let (run, mut shared) = (Run::new(&args.batch.input, vec![destination], Policy::PUZZLES), 0);
    let mut ending = run.operate_in_order(&keys, |reply, key| {
        let Some(mut fate) = reply.accept(key).map(|key| dedupe.meet(key)) else { return };
        reply.tally(fate.name());
        shared += u64::from(matches!(fate, Fate::SharesSolution(_)));
        let Some(&mut first) = fate.first_mut() else {
            firsts.extend(place(reply));
            return reply.write(reply.row());
        };
        if let Some(report) = &mut report {
            let (file, (first_file, first_line)) = (reply.work.source, &firsts[first]);
            let values = [
                (&**file).into(),
                reply.record.line().into(),
                (&**first_file).into(),
                (*first_line).into(),
                fate.sameness(by).map(Sameness::name).into(),
            ];
            let written = report.writer.write(&Row { values: &values, ..Row::default() });
            written.unwrap_or_else(|error| exit::abort(error));
        }
    })?;
    ending.destinations.extend(report);
    let totals = ending.finish()?;

    // These counts are what the user came for, so a log gets them too, and even when they are 0.
    let fates = ["kept", "repeated", "leaked"].into_iter().take(2 + usize::from(against.is_some()));
    let fates = listed(fates.map(|fate| format!("{} {fate}", grouped(totals.count(fate)))));
    let [same, shared] = [totals.count("leaked") - shared, shared].map(grouped);
    let kinds = (by != by.within()).then(|| format!(" ({same} by puzzle, {shared} by solution)"));
    let puzzles = counted(totals.records, "puzzle");
    console::note(format_args!("{puzzles}: {fates}{}", kinds.unwrap_or_default()));
    Ok(Exit::of(&totals))
}
