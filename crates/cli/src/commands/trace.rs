//! `ninefold trace`

use std::collections::HashSet;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use ninefold_core::Status;
use ninefold_operations::trace::{Trace, Traced};
use ninefold_operations::{Strategy, listed};
use ninefold_render::numbers::counted;
use ninefold_render::trace::{Recording, html, write_jsonl, write_stories};

use crate::shell::{
    Exit, MOST_PUZZLES_ON_A_PAGE, ProseArgs, Reply, named_as, parse_positive, place,
};

/// Enough for the longest race of one puzzle.
const MOST_EVENTS_ON_A_PAGE: u64 = 10 * Recording::MAX_EVENTS;

/// Watch an algorithm search, event by event
///
/// The events come from the very code that `solve` and `compare` run. The search stops at its first
/// solution. A puzzle with none gets its trace, and exit status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold trace 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold trace 1..4.4....4.4..1                             A search that fits on a slide
  ninefold trace puzzle.txt -s propagate | less               Read it as a story
  ninefold trace puzzle.txt -s dlx --html dlx.html            Play it in a browser
  ninefold trace puzzle.txt -s backtrack,dlx --html race.html Race two algorithms")]
pub(crate) struct Args {
    /// backtrack, forward-checking, mrv, propagate, propagate-hidden or dlx; several with commas make a race
    #[arg(short, long, value_name = "NAMES", default_value = "backtrack")]
    #[arg(value_delimiter = ',', value_parser = parse_traceable)]
    strategy: Vec<Strategy>,

    /// Cut each trace short after this many events
    #[arg(long, value_name = "N", default_value_t = Trace::DEFAULT_MAX_EVENTS)]
    max_events: u64,

    /// Search on until this many solutions are found; 2 shows the proof of uniqueness
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_positive)]
    limit: NonZeroU64,

    /// Write a page that plays the searches of up to 200 puzzles, and works offline
    #[arg(long, value_name = "FILE", value_parser = named_as("page", "html"), conflicts_with_all = ["format", "path"])]
    html: Option<PathBuf>,

    #[command(flatten)]
    prose: ProseArgs,
}

fn parse_traceable(name: &str) -> Result<Strategy, String> {
    let names = listed(Strategy::traceable());
    let strategy: Strategy = name.trim().parse().map_err(|_| format!("choose from {names}"))?;
    let advised =
        |why| format!("{why}.\nRead `ninefold learn {strategy}`, or trace one of {names}");
    strategy.method().map(|_| strategy).map_err(advised)
}

impl Args {
    /// One trace for each strategy, however often it was named.
    fn traces(&self, reply: &mut Reply) -> Option<Vec<Trace>> {
        let mut named = HashSet::new();
        let strategies = self.strategy.iter().filter(|&strategy| named.insert(strategy));
        let (symbols, max_events) = (*reply.record.symbols(), self.max_events);
        let limited = |trace| Trace { symbols, max_events, max_solutions: self.limit, ..trace };
        let traces = strategies.map(|&strategy| Trace::new(strategy, reply.puzzle()).map(limited));
        reply.accept(traces.collect::<Result<_, _>>())
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    if let Some(path) = &args.html {
        return write_page(&args, path);
    }
    let (run, style) = args.prose.run(None)?;
    let ending = run.each(|reply, _| {
        let Some(traces) = args.traces(reply) else { return };
        let (line, whose) = (reply.record.line(), style.whose(reply));
        reply.print(style.heading(reply));
        let outcomes = match style.is_json {
            true => traces.iter().map(|it| write_jsonl(it, line, &whose, &mut *reply)).collect(),
            false => write_stories(&traces, &mut *reply, style.pen.colored),
        };
        // Writing fails only if the run is over.
        remark(reply, &outcomes.unwrap_or_default());
    });
    ending?.summarize()
}

fn write_page(args: &Args, path: &Path) -> anyhow::Result<Exit> {
    ensure!(
        args.max_events <= Recording::MAX_EVENTS,
        "a page holds at most {} of a search; lower --max-events, or use -f jsonl",
        counted(Recording::MAX_EVENTS, "event"),
    );
    let (mut puzzles, mut events) = (0, 0);
    let record = |reply: &mut Reply| {
        let Some(traces) = args.traces(reply) else { return Ok(None) };
        let recordings = Vec::from_iter(traces.iter().map(Recording::new));
        let outcomes = Vec::from_iter(recordings.iter().map(|recording| recording.outcome));
        puzzles += 1;
        events += outcomes.iter().map(|outcome| outcome.counts.events).sum::<u64>();
        ensure!(
            puzzles <= MOST_PUZZLES_ON_A_PAGE && events <= MOST_EVENTS_ON_A_PAGE,
            "a page holds at most {MOST_PUZZLES_ON_A_PAGE} puzzles and {}; split the input, or \
             leave out --html",
            counted(MOST_EVENTS_ON_A_PAGE, "event"),
        );
        remark(reply, &outcomes);
        Ok(Some((place(reply), recordings)))
    };
    args.prose.write_page(path, record, html)
}

/// Says what is unusual about the way in which the searches of a puzzle ended.
fn remark(reply: &mut Reply, outcomes: &[Traced]) {
    for outcome in outcomes.iter().filter(|outcome| outcome.is_cut_short()) {
        let (name, events) = (outcome.strategy, counted(outcome.counts.events, "event"));
        reply.warn(format_args!("{name} was cut short at {events}; --max-events sets that"));
    }
    if outcomes.iter().any(|outcome| outcome.status == Status::Unsolvable) {
        reply.fail("the puzzle has no solution, and the trace shows why");
    }
}
