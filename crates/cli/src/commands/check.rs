//! `ninefold check`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;

use ninefold_core::Limits;
use ninefold_formats::{Carry, Format, Record, Row};
use ninefold_operations::{Audit, Check, Checked, Outcome, Share, listed};
use ninefold_render::card::bars;
use ninefold_render::numbers::{counted, grouped};
use serde_json::{Value, json};

use super::flags::Budget;
use crate::shell::{
    BatchArgs, Exit, Output, Policy, Reply, Unreadable, by_label, console, lock, place,
};

/// Audit a collection, and mark its stored answers
///
/// A finding is a puzzle that is unreadable, invalid, unsolvable or has several solutions, or a
/// stored answer that is not correct. Any finding gives exit status 1.
///
/// An answer is marked by the rules, so any valid completion is correct. Its mark is the first
/// that applies of unreadable, changed-given, clash, incomplete and correct. In a model's reply, it
/// is what <answer> tags hold, or else the last grid or placements, but never text in <think>.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold check puzzles.txt                         Every bad puzzle, with its line
  ninefold check data.csv -o audit.csv               A verdict for each row, after its columns
  ninefold check runs.jsonl --solution-column reply  How well a solver or a model did")]
#[allow(rustdoc::invalid_html_tags, reason = "these comments are the help")]
pub(crate) struct Args {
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
    batch: BatchArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let options = &mut args.batch.input.options;
    (options.is_marking, options.needs_tags) = (true, args.strict);
    options.reference_column = args.reference_column.clone();
    let check = &Check { limits: args.budget.on(Limits::UNIQUE) };
    let unreadable = Unreadable::Listed;
    let policy = Policy { unreadable, uses_answers: true, is_quick: true, ..Policy::RESULTS };
    let summary = args.summary.map(|path| Output::open(Some(&path), &args.batch.input.paths()));
    let summary = summary.transpose()?;

    let (whole, columns) = (Mutex::new(Audit::default()), Mutex::new(BTreeSet::new()));
    let ending = args.batch.run(Carry::default(), Checked::FIELDS, policy)?.batches(
        &|work, workspace| {
            let mut audit = Audit::default();
            lock(&columns).extend(work.batch.records().find_map(Record::answer_column));
            work.operate(check, workspace, |reply, checked| {
                audit.count(&checked);
                write(reply, &checked);
            });
            lock(&whole).add(audit);
        },
    )?;
    let (exit, totals, audit) = (ending.exit(), ending.finish()?, lock(&whole));
    let column = Some(listed(&*lock(&columns))).filter(|it| !it.is_empty());

    if totals.records > 0 || exit == Exit::Success {
        let skipped = (totals.skipped_lines > 0).then(|| counted(totals.skipped_lines, "line"));
        let skipped = skipped.map(|it| format!("{it} skipped, as comments, titles or the like"));
        let parts =
            [Some(by_label(&totals)), skipped, Some(answers(&audit, &column)), clues(&audit)];
        parts.into_iter().flatten().for_each(console::note);
    }
    if let Some(output) = summary.filter(|_| exit != Exit::Trouble) {
        let json = json!({
            "records": totals.records,
            "statuses": Value::from_iter(totals.tallies),
            "column": column,
            "reference_column": args.reference_column,
            "answers": audit.puzzles().total,
            "marks": Value::from_iter(audit.marks.iter().map(|(mark, &count)| (mark.name(), count))),
            "accuracy": audit.puzzles().ratio(),
            "cell_accuracy": audit.cells.ratio(),
            "blank_accuracy": audit.blanks.ratio(),
            "score": audit.score.ratio(),
        });
        output.finish_with(format!("{json:#}\n"))?;
    }
    Ok(exit)
}

#[inline]
fn write(reply: &mut Reply, checked: &Checked) {
    reply.tally(checked.status().name());
    if reply.work.format.has_fields() {
        reply.write_fields(checked);
    }
    let Some(finding) = &checked.finding else { return };
    reply.fail_silently();
    let placed = |finding| format!("{}: {finding}", place(reply));
    match reply.work.format {
        Format::Grid => reply.write(Row { note: &placed(finding), ..reply.row() }),
        Format::Line => {
            reply.print(String::from_iter(checked.findings.iter().map(|it| placed(it) + "\n")))
        }
        _ => {}
    }
}

/// The accuracy of the answers in `column`, in words.
fn answers(audit: &Audit, column: &Option<String>) -> String {
    let puzzles = audit.puzzles();
    if puzzles.total == 0 {
        return "no answers were marked; --solution-column names a column of them".into();
    }
    let marks = audit.marks.iter().map(|(mark, &count)| format!("{} {mark}", grouped(count)));
    let mut lines = vec![format!("{}: {}", counted(puzzles.total, "answer"), listed(marks))];
    lines.extend(column.iter().map(|name| format!("in the column {name:?}")));
    let shares =
        [("by puzzle", puzzles), ("by cell", audit.cells), ("by blank cell", audit.blanks)];
    for (unit, Share { right, total }) in shares.into_iter().filter(|(_, share)| share.total > 0) {
        // Rounded down, so that only a perfect score shows as 100%.
        let percent = (right * 10_000 / total) as f64 / 100.0;
        let (right, total) = (grouped(right), grouped(total));
        lines.push(format!("{unit:<15}{percent:>6.2}% right ({right} of {total})"));
    }
    lines.extend(audit.score.ratio().map(|mean| format!("{:<15}{mean:>6.4}", "mean score")));
    lines.join("\n  ")
}

/// The spread of the clue counts, in words and bars.
fn clues(Audit { clues, .. }: &Audit) -> Option<String> {
    let (fewest, most) = (clues.keys().next()?, clues.keys().last()?);
    let sum: u64 = clues.iter().map(|(&it, count)| it as u64 * count).sum();
    let mean = sum as f64 / clues.values().sum::<u64>() as f64;
    let bars = bars(&Vec::from_iter(clues.iter().map(|(it, &count)| (it.to_string(), count))));
    let spread = if fewest == most { "" } else { &format!(" to {most}, mean {mean:.1}\n{bars}") };
    Some(format!("clues: {fewest}{spread}"))
}
