//! `ninefold count`

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use ninefold_core::{Limits, Status};
use ninefold_formats::{Field, Format, Kind, Row, Value};
use ninefold_operations::{Count, Counted, Outcome, Workspace};

use super::flags::SearchArgs;
use crate::shell::{Exit, Policy, Reply, console, parse_positive};

const DEFAULT_LIMIT: NonZeroU64 = NonZeroU64::new(1_000_000).unwrap();

/// A row of a listing: one solution, or the status of a puzzle that has none.
const LISTED: &[Field] =
    &[Field::new("solution", Kind::Grid), Field::LINE, Field::new("status", Kind::Text)];

/// Count the solutions of puzzles, or list them
///
/// A line of output is the count. It is written N+ if counting stopped at the limit, and
/// N+ gave-up if it stopped at the node budget.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold count 009170000020600001800200000200006053000051009005040080040000700006000320700003900
  ninefold count --limit 2 puzzles.txt     0, 1 or 2+ for each puzzle
  ninefold count --list puzzle.txt | head  The first ten solutions")]
pub(crate) struct Args {
    /// Stop at this many solutions of a puzzle [default: 1000000]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    limit: Option<NonZeroU64>,

    /// Write the solutions themselves, with a blank line between puzzles
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let limits = args.search.budget.on(Limits::up_to(args.limit.unwrap_or(DEFAULT_LIMIT)));
    let count = &Count { strategy: args.search.strategy, limits };
    let fields = if args.list { LISTED } else { Counted::FIELDS };
    let policy = Policy { has_paragraphs: args.list, ..Policy::RESULTS };
    let run = args.search.run(fields, policy)?;
    let ending = if args.list {
        run.each(|reply, workspace| list(reply, count, &args, workspace))
    } else {
        run.operate(count, write_count)
    };
    ending?.summarize()
}

fn write_count(reply: &mut Reply, counted: Counted) {
    tally(reply, &counted);
    let suffix = match counted.status {
        Status::GaveUp => "+ gave-up",
        _ if counted.is_exact => "",
        _ => "+",
    };
    match reply.work.format {
        Format::Line => reply.print(format_args!("{}{suffix}\n", counted.count())),
        Format::Grid => {
            reply.write(Row { note: &format!("{}{suffix}", counted.count()), ..reply.row() })
        }
        _ => reply.write_fields(&counted),
    }
}

fn list(reply: &mut Reply, count: &Count, args: &Args, workspace: &mut Workspace) {
    let line = reply.record.line();
    let listed = count.list(reply.puzzle(), workspace, |solution| {
        let row = Row { solution: Some(solution), ..reply.row() };
        reply.write(Row { values: &[solution.into(), line.into()], ..row });
        if reply.work.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let Some(counted) = reply.accept(listed) else { return };
    let status = counted.status;
    if counted.count() == 0 && reply.work.format != Format::Line {
        let values = &[Value::Missing, line.into(), status.name().into()];
        reply.write(Row { note: status.name(), values, ..reply.row() });
    }
    tally(reply, &counted);
    let listed = || console::counted(counted.count(), "solution");
    if status == Status::GaveUp {
        reply.fail(format_args!("gave up at --max-nodes, after {}", listed()));
    } else if !counted.is_exact && args.limit.is_none() {
        reply.fail(format_args!("the list is cut short at {}; --limit sets that", listed()));
    } else if !counted.is_exact {
        reply.warn(format_args!("stopped at the --limit of {}", listed()));
    }
}

fn tally(reply: &mut Reply, counted: &Counted) {
    reply.tally(counted.status.name());
    if let Some(clash) = counted.clash {
        // Its count of 0 is an answer, but most likely a typo is to blame.
        reply.warn(clash);
    } else if counted.status == Status::GaveUp {
        reply.fail_silently();
    }
}
