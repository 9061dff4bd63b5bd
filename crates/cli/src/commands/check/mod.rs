//! `ninefold check`

mod summary;

use std::sync::{Mutex, PoisonError};

use ninefold_formats::Format;
use ninefold_operations::{Audit, Check, Checked, Outcome};

use self::summary::Summary;
use super::search::{Budget, MarksArgs};
use crate::shell::{AnswerArgs, BatchArgs, Conclude, Exit, Policy, Reply, Unreadable, console};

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
/// that applies of unreadable, changed-given, clash, incomplete and correct.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    marks: MarksArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    args.batch.input.want_answers(args.answers.solution_column);
    args.marks.apply(&mut args.batch.input);
    let check = &args.budget.apply(Check::new(), Check::with_max_nodes);
    let (unreadable, whole) = (Unreadable::Listed, Mutex::new(Audit::default()));
    let policy = Policy { unreadable, uses_answers: true, is_quick: true, ..Policy::RESULTS };
    let totals = args.batch.run(Checked::FIELDS, policy)?.batches(|work, workspace| {
        let mut audit = Audit::default();
        work.operate(check, workspace, |reply, checked| {
            audit.count(&checked);
            write(reply, &checked);
        });
        whole.lock().unwrap_or_else(PoisonError::into_inner).add(&audit);
    })?;
    if totals.records > 0 || totals.exit() == Exit::Success {
        console::note(Summary(&totals, &whole.lock().unwrap_or_else(PoisonError::into_inner)));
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
