//! `ninefold check`

mod summary;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use ninefold_formats::{Format, Record};
use ninefold_operations::{Audit, Check, Checked, Outcome};

use self::summary::Summary;
use super::search::{Budget, MarksArgs};
use crate::shell::{
    AnswerArgs, BatchArgs, Conclude, Exit, Output, Policy, Reply, Unreadable, console,
};

const EXAMPLES: &str = "\
Examples:
  ninefold check puzzles.txt                         Every bad puzzle, with its line
  ninefold check data.csv -o audit.csv               A verdict for each row, after its columns
  ninefold check runs.jsonl --solution-column reply  How well a solver or a model did";

/// Audit a collection, and mark its stored answers
///
/// A finding is a puzzle that is unreadable, invalid, unsolvable or has several solutions, or a
/// stored answer that is not correct. Any finding gives exit status 1.
///
/// An answer is marked by the rules, so any valid completion is correct. Its mark is the first
/// that applies of unreadable, changed-given, clash, incomplete and correct. In a model's reply, it
/// is what <answer> tags hold, or else the last grid or placements, but never text in <think>.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[allow(rustdoc::invalid_html_tags, reason = "these comments are the help")]
pub(crate) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,

    /// Mark against the grid in this column and not by the rules, as for variants in words
    #[arg(long, value_name = "NAME")]
    reference_column: Option<String>,

    /// Take only what <answer> tags hold for an answer
    #[arg(long)]
    strict: bool,

    /// Write the totals to this file, as JSON
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    marks: MarksArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let options = args.batch.input.options();
    (options.solution_column, options.is_marking) = (args.answers.solution_column, true);
    (options.reference_column, options.needs_tags) = (args.reference_column.clone(), args.strict);
    args.marks.apply(&mut args.batch.input);
    let check = &Check { limits: args.budget.limits() };
    let (unreadable, whole) = (Unreadable::Listed, Mutex::new(Audit::default()));
    let policy = Policy { unreadable, uses_answers: true, is_quick: true, ..Policy::RESULTS };
    let summary = args
        .summary
        .map(|path| Output::open(Some(&path), &args.batch.input.paths()))
        .transpose()?;
    let columns = Mutex::new(BTreeSet::new());
    let totals = args.batch.run(Checked::FIELDS, policy)?.batches(|work, workspace| {
        let mut audit = Audit::default();
        let column = work.batch.records().find_map(Record::answer_column);
        columns.lock().unwrap_or_else(PoisonError::into_inner).extend(column);
        work.operate(check, workspace, |reply, checked| {
            audit.count(&checked);
            write(reply, &checked);
        });
        whole.lock().unwrap_or_else(PoisonError::into_inner).add(&audit);
    })?;
    let audit = whole.into_inner().unwrap_or_else(PoisonError::into_inner);
    let columns = Vec::from_iter(columns.into_inner().unwrap_or_else(PoisonError::into_inner));
    let (column, reference) =
        (Some(columns.join(", ")).filter(|it| !it.is_empty()), args.reference_column);
    let all = Summary { totals: &totals, audit, column, reference };
    if totals.records > 0 || totals.exit() == Exit::Success {
        console::note(&all);
    }
    if let Some(mut output) = summary.filter(|_| totals.exit() != Exit::Trouble) {
        writeln!(output, "{:#}", all.json())?;
        output.finish()?;
    }
    Ok(totals.exit())
}

#[inline]
fn write(reply: &mut Reply, checked: &Checked) {
    reply.tally(checked.status().name());
    if reply.format().has_fields() {
        reply.write_fields(checked);
    }
    let Some(finding) = checked.finding() else { return };
    reply.fail_silently();
    let (source, line) = (reply.source(), reply.line());
    match reply.format() {
        Format::Grid => reply.write(reply.row().note(&format!("{source}:{line}: {finding}"))),
        Format::Line => {
            checked
                .findings()
                .for_each(|each| reply.print(format_args!("{source}:{line}: {each}\n")));
        }
        _ => {}
    }
}
