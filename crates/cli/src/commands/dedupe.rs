//! `ninefold dedupe`

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use ninefold_formats::{Field, Kind, Row};
use ninefold_operations::{Dedupe, Fate, Sameness};
use ninefold_render::numbers::{counted, grouped};

use super::notes::{NotesArgs, noted};
use crate::shell::{
    BatchArgs, Conclude, Destination, Ending, Exit, InputArgs, Policy, Reply, Run, console, exit,
    one_of,
};

const EXAMPLES: &str = "\
Examples:
  ninefold dedupe a.txt b.txt -o both.txt                      Merge two collections
  ninefold dedupe test.csv --against train.csv -o clean.csv    Drop what leaked from training
  ninefold dedupe --by solution puzzles.txt                    One puzzle for each solution grid
  ninefold dedupe data.csv -o distinct.csv --report why.csv    Which line repeats which";

const REPORT_FIELDS: &[Field] = &[
    Field::new("file", Kind::Text),
    Field::LINE,
    Field::new("first_file", Kind::Text),
    Field::new("first_line", Kind::Integer),
];

/// Keep the first of each class of equivalent puzzles
///
/// Puzzles that are kept are written as they came, in order, with their columns.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// What is the same: the exact clues, an equivalent puzzle, or an equivalent solution
    #[arg(long, value_name = "WHAT", default_value_t, value_parser = one_of(Sameness::ALL, Sameness::name))]
    by: Sameness,

    /// Also drop what is the same as a puzzle in this file; may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    against: Vec<OsString>,

    /// Write a table with the place of each dropped record, and of the first of its class
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    #[command(flatten)]
    notes: NotesArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let against = (!args.against.is_empty()).then(|| args.batch.input.with_inputs(&args.against));
    let mut inputs = args.batch.input.paths();
    inputs.extend(against.iter().flat_map(InputArgs::paths));
    let reads_stdin = |input: &InputArgs| input.paths().contains(&PathBuf::from("-"));
    ensure!(
        !(against.as_ref().is_some_and(reads_stdin) && reads_stdin(&args.batch.input)),
        "standard input cannot be both the input and --against"
    );
    ensure!(
        args.report.is_none() || args.report != args.batch.output.path,
        "--report and -o name the same file"
    );

    let BatchArgs { input, output, threads, .. } = &args.batch;
    let destination = args.batch.open(output, &inputs, args.notes.fields())?;
    let report = args.report.as_ref().map(|path| Destination::plain(path, REPORT_FIELDS, &inputs));
    let mut sieve =
        Sieve { args, dedupe: Dedupe::new(), report: report.transpose()?, firsts: Vec::new() };

    let mut exit = Exit::Success;
    if let Some(against) = &against {
        let run = Run::new(against, *threads, Vec::new(), Policy::PUZZLES);
        exit = sieve.sift(run, false)?.finish([])?.exit();
        // Without all of the other side, clean output would prove nothing.
        ensure!(exit != Exit::Trouble, "--against could not be read, so nothing was written");
        sieve.dedupe.set_aside();
    }
    let totals = sieve.sift(Run::new(input, *threads, vec![destination], Policy::PUZZLES), true)?;
    let totals = totals.finish(sieve.report)?;

    // These counts are what the user came for, so a log gets them too, and even when they are 0.
    let fates = ["kept", "repeated", "leaked"].into_iter().take(2 + usize::from(against.is_some()));
    let fates: Vec<_> =
        fates.map(|fate| format!("{} {fate}", grouped(totals.count(fate)))).collect();
    console::note(format_args!("{}: {}", counted(totals.records, "puzzle"), fates.join(", ")));
    Ok(exit.max(totals.exit()))
}

struct Sieve<'a> {
    args: &'a Args,
    dedupe: Dedupe,
    report: Option<Destination>,
    /// Where the first of each class stood, if there is a report.
    firsts: Vec<(Arc<str>, u64)>,
}

impl Sieve<'_> {
    /// Meets every puzzle of `run`. Unless `is_answered`, that is all.
    fn sift(&mut self, run: Run, is_answered: bool) -> anyhow::Result<Ending> {
        run.operate_in_order(&self.args.by, |reply, key| {
            let fate = match key {
                Ok(key) => self.dedupe.meet(key),
                Err(defect) => return reply.refuse(defect),
            };
            if fate == Fate::Kept && self.report.is_some() {
                self.firsts.push((Arc::clone(reply.source()), reply.line()));
            }
            if is_answered {
                self.answer(reply, fate);
            }
        })
    }

    fn answer(&mut self, reply: &mut Reply, fate: Fate) {
        reply.tally(fate.name());
        let (Fate::Repeated(class) | Fate::Leaked(class)) = fate else {
            return noted(reply.row(), self.args.notes.notes, |row| reply.write(row));
        };
        if let Some(report) = &mut self.report {
            let (file, (first_file, first_line)) = (reply.source(), &self.firsts[class]);
            let values = [
                (&**file).into(),
                reply.line().into(),
                (&**first_file).into(),
                (*first_line).into(),
            ];
            report
                .writer
                .write(&Row::default().values(&values))
                .unwrap_or_else(|error| exit::abort(error));
        }
    }
}
