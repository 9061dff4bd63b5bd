//! `ninefold solve`

use ninefold_core::{Limits, Status};
use ninefold_formats::Row;
use ninefold_operations::{Operation, Outcome, Solve, Solved};

use super::flags::SearchArgs;
use crate::shell::{Exit, Policy, Reply};

/// Solve puzzles, and prove each solution unique
///
/// A line of output is the solution alone if it is the only one. Otherwise a word follows the
/// solution or the puzzle: multiple, unsolvable, invalid, gave-up or unreadable. All of these but
/// the first give exit status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold solve puzzles.txt                   One solution a line
  ninefold solve data.csv -o solved.csv        Your columns, then ours
  ninefold solve -s backtrack --first < p.txt  What the textbook algorithm finds")]
pub(crate) struct Args {
    /// Stop at the first solution, without looking for a second
    #[arg(long)]
    first: bool,

    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let limits = args.search.budget.on(if args.first { Limits::FIRST } else { Limits::UNIQUE });
    let solve = Solve { strategy: args.search.strategy, limits };
    let solves = solve.is_quick().then_some(limits);
    let policy = Policy { is_quick: solve.is_quick(), solves, ..Policy::RESULTS };
    let run = args.search.run(Solved::FIELDS, policy)?;
    let ending = run.batches(&|work, workspace| match work.batch.classic() {
        Some(grids) => {
            let reports = solve.reports(grids, workspace);
            if !work.show_solutions(reports) {
                // Made only in the call, a result is never moved.
                let (records, results) = (work.batch.records(), grids.iter().zip(reports));
                work.zip(records, results, |reply, it| write(reply, &Solved::of_grid(it.0, it.1)));
            }
        }
        _ => work.operate(&solve, workspace, |reply, solved| write(reply, &solved)),
    });
    ending?.summarize()
}

#[inline(always)]
fn write(reply: &mut Reply, solved: &Solved) {
    let (status, solution) = (solved.status(), solved.solution());
    reply.tally(status.name());
    if let Some(clash) = solved.report.clash() {
        reply.fail(clash);
    } else if solution.is_none() {
        reply.fail_silently();
    }

    if reply.work.format.has_fields() {
        reply.write_fields(solved);
    } else {
        reply.write(Row { solution, note: note(status), ..reply.row() });
    }
}

fn note(status: Status) -> &'static str {
    if matches!(status, Status::Unique | Status::Solved) { "" } else { status.name() }
}
