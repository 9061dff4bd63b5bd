//! `ninefold trace`

use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::ensure;
use ninefold_core::{AnyGrid, Status};
use ninefold_operations::Strategy;
use ninefold_operations::trace::{NoTrace, Trace, Traced};
use ninefold_render::trace::{Recording, html, write_jsonl, write_stories};

use crate::shell::{
    Exit, Output, OutputArgs, PuzzleArgs, TextFormat, console, page_parser, parse_positive,
};

const EXAMPLES: &str = "\
Examples:
  ninefold trace 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold trace puzzle.txt -s propagate | less               Read it as a story
  ninefold trace puzzle.txt -s dlx --html dlx.html            Play it in a browser
  ninefold trace puzzle.txt -s backtrack,dlx --html race.html Race two algorithms";

/// Watch an algorithm search, event by event
///
/// The events come from the very code that `solve` and `compare` run. The search stops at its first
/// solution. A puzzle with none gets its trace, and exit status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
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

    /// Write a page that plays the search, and works offline
    #[arg(long, value_name = "FILE", value_parser = page_parser(), conflicts_with_all = ["format", "path"])]
    html: Option<PathBuf>,

    /// The output format [default: by the ending of -o, else text]
    #[arg(short, long)]
    format: Option<TextFormat>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: PuzzleArgs,
}

fn parse_traceable(name: &str) -> Result<Strategy, String> {
    let traceable = Strategy::ALL.iter().filter(|strategy| strategy.is_traceable());
    let names = traceable.map(|strategy| strategy.name()).collect::<Vec<_>>().join(", ");
    let strategy: Strategy = name.trim().parse().map_err(|_| format!("choose from {names}"))?;
    strategy
        .method()
        .map(|_| strategy)
        .map_err(|why| format!("{why}.\nRead `ninefold learn {strategy}`, or trace one of {names}"))
}

impl Args {
    /// One trace for each strategy, however often it was named.
    fn traces(&self, puzzle: &AnyGrid) -> Result<Vec<Trace>, NoTrace> {
        let mut named = HashSet::new();
        let strategies = self.strategy.iter().filter(|&strategy| named.insert(strategy));
        let limit =
            |trace: Trace| trace.with_max_events(self.max_events).with_max_solutions(self.limit);
        strategies.map(|&strategy| Trace::new(strategy, puzzle.clone()).map(limit)).collect()
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    ensure!(
        args.html.is_none() || args.max_events <= Recording::MAX_EVENTS,
        "a page holds at most {} of a search; lower --max-events, or use -f jsonl",
        console::counted(Recording::MAX_EVENTS, "event"),
    );
    let puzzle = match args.input.read() {
        Ok(puzzle) => puzzle,
        Err(exit) => return Ok(exit),
    };
    let traces = match args.traces(&puzzle.grid) {
        Ok(traces) => traces,
        Err(why) => return Ok(puzzle.fail(why)),
    };

    let path = args.html.as_deref().or(args.output.path.as_deref());
    let mut output = Output::open(path, &args.input.paths())?;
    let colored = output.is_colored();
    let outcomes = match TextFormat::choose(args.format, &args.output) {
        _ if args.html.is_some() => write_page(&traces, &mut output),
        TextFormat::Text => write_stories(&traces, &mut output, colored),
        TextFormat::Jsonl => traces.iter().map(|trace| write_jsonl(trace, &mut output)).collect(),
    }?;
    output.finish()?;

    for outcome in outcomes.iter().filter(|outcome| outcome.is_cut_short()) {
        let (name, events) = (outcome.strategy, console::counted(outcome.counts.events, "event"));
        console::warning(format_args!("{name} was cut short at {events}; --max-events sets that"));
    }
    args.html.as_deref().inspect(|page| console::wrote_page(page));
    if outcomes.iter().any(|outcome| outcome.status == Status::Unsolvable) {
        return Ok(puzzle.fail("the puzzle has no solution, and the trace shows why"));
    }
    Ok(Exit::Success)
}

fn write_page(traces: &[Trace], output: &mut Output) -> io::Result<Vec<Traced>> {
    let recordings: Vec<Recording> = traces.iter().map(Recording::new).collect();
    output.write_all(html(&recordings).as_bytes())?;
    Ok(recordings.iter().map(Recording::outcome).collect())
}
