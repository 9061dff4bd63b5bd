//! The totals of `check` in words and as JSON: the statuses, the accuracy of the answers and the clue counts.

use std::fmt;

use ninefold_operations::{Audit, Share};
use ninefold_render::card::bars;
use ninefold_render::numbers::{counted, grouped};
use serde_json::{Value, json};

use crate::shell::{Conclude, Totals};

pub(super) struct Summary<'a> {
    pub(super) totals: &'a Totals,
    pub(super) audit: Audit,
    /// The column that was marked, and the one that it was marked against.
    pub(super) column: Option<String>,
    pub(super) reference: Option<String>,
}

impl Summary<'_> {
    pub(super) fn json(&self) -> Value {
        let Summary { totals, audit, column, reference } = self;
        let ratio = |share: Share| (share.total > 0).then(|| share.ratio());
        json!({
            "records": totals.records,
            "statuses": Value::from_iter(totals.tallies.iter().copied()),
            "column": column,
            "reference_column": reference,
            "answers": audit.puzzles().total,
            "marks": Value::from_iter(audit.marks().map(|(mark, count)| (mark.name(), count))),
            "accuracy": ratio(audit.puzzles()),
            "cell_accuracy": ratio(audit.cells),
            "blank_accuracy": ratio(audit.blanks),
            "score": ratio(audit.score),
        })
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { totals, audit, column, .. } = self;
        f.write_str(&totals.by_label())?;
        if totals.skipped_lines > 0 {
            let lines = counted(totals.skipped_lines, "line");
            write!(f, "\n{lines} skipped, as comments, titles or the like")?;
        }
        write_answers(f, audit, column.as_deref())?;
        write_clues(f, audit)
    }
}

fn write_answers(f: &mut fmt::Formatter<'_>, audit: &Audit, column: Option<&str>) -> fmt::Result {
    let puzzles = audit.puzzles();
    if puzzles.total == 0 {
        return write!(f, "\nno answers were marked; --solution-column names a column of them");
    }
    let marks: Vec<_> =
        audit.marks().map(|(mark, count)| format!("{} {mark}", grouped(count))).collect();
    write!(f, "\n{}: {}", counted(puzzles.total, "answer"), marks.join(", "))?;
    column.map_or(Ok(()), |name| write!(f, "\n  in the column {name:?}"))?;
    let shares =
        [("by puzzle", puzzles), ("by cell", audit.cells), ("by blank cell", audit.blanks)];
    for (unit, Share { right, total }) in shares.into_iter().filter(|(_, share)| share.total > 0) {
        // Rounded down, so that only a perfect score shows as 100%.
        let percent = (right * 10_000 / total) as f64 / 100.0;
        let (right, total) = (grouped(right), grouped(total));
        write!(f, "\n  {unit:<15}{percent:>6.2}% right ({right} of {total})")?;
    }
    write!(f, "\n  {:<15}{:>6.4}", "mean score", audit.score.ratio())
}

fn write_clues(f: &mut fmt::Formatter<'_>, audit: &Audit) -> fmt::Result {
    let (Some((fewest, _)), Some((most, _))) = (audit.clues().next(), audit.clues().next_back())
    else {
        return Ok(());
    };
    if fewest == most {
        return write!(f, "\nclues: {fewest}");
    }
    let (sum, all) = audit
        .clues()
        .fold((0, 0), |(sum, all), (it, count)| (sum + it as u64 * count, all + count));
    let counts = Vec::from_iter(audit.clues().map(|(clues, count)| (clues.to_string(), count)));
    write!(f, "\nclues: {fewest} to {most}, mean {:.1}\n{}", sum as f64 / all as f64, bars(&counts))
}
