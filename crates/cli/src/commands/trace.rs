//! `ninefold trace`

use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use ninefold_core::Status;
use ninefold_operations::Strategy;
use ninefold_operations::trace::{NoTrace, Trace, Traced};
use ninefold_render::trace::{Recording, html, write_jsonl, write_stories};

use crate::shell::{
    Exit, InputArgs, Output, OutputArgs, Puzzle, TextFormat, console, page_parser, parse_positive,
};

const MOST_PUZZLES_ON_A_PAGE: usize = 200;
/// Enough for the longest race of one puzzle.
const MOST_EVENTS_ON_A_PAGE: u64 = 10 * Recording::MAX_EVENTS;

const EXAMPLES: &str = "\
Examples:
  ninefold trace 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold trace 1..4.4....4.4..1                             A search that fits on a slide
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

    /// Write a page that plays the searches of up to 200 puzzles, and works offline
    #[arg(long, value_name = "FILE", value_parser = page_parser(), conflicts_with_all = ["format", "path"])]
    html: Option<PathBuf>,

    /// The output format [default: by the ending of -o, else text]
    #[arg(short, long)]
    format: Option<TextFormat>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,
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
    fn traces(&self, puzzle: &Puzzle) -> Result<Vec<Trace>, NoTrace> {
        let mut named = HashSet::new();
        let strategies = self.strategy.iter().filter(|&strategy| named.insert(strategy));
        let limited = |mut trace: Trace| {
            (trace.symbols, trace.max_events, trace.max_solutions) =
                (puzzle.symbols, self.max_events, self.limit);
            trace
        };
        strategies.map(|&strategy| Trace::new(strategy, &puzzle.grid).map(limited)).collect()
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    ensure!(
        args.html.is_none() || args.max_events <= Recording::MAX_EVENTS,
        "a page holds at most {} of a search; lower --max-events, or use -f jsonl",
        console::counted(Recording::MAX_EVENTS, "event"),
    );
    let path = args.html.as_deref().or(args.output.path.as_deref());
    let mut report = Report {
        output: Output::open(path, &args.input.paths())?,
        format: args.html.is_none().then(|| TextFormat::choose(args.format, &args.output)),
        page: Vec::new(),
        puzzles: 0,
        events: 0,
    };
    let (mut worst, mut written) = (Exit::Success, Ok(()));
    let exit = args.input.for_each(|puzzle| {
        match args.traces(&puzzle).map(|all| report.add(&puzzle, &all)) {
            Ok(Ok(outcomes)) => worst = worst.max(remark(&puzzle, &outcomes)),
            Ok(Err(error)) => written = Err(error),
            Err(why) => worst = worst.max(puzzle.fail(why)),
        }
        if written.is_ok() { Continue(()) } else { Break(()) }
    });
    written?;
    let exit = exit.max(worst);
    if report.puzzles == 0 {
        return report.output.finish_empty(exit);
    }
    // The old file stays if an input failed.
    if exit <= Exit::Failure {
        report.finish(args.html.as_deref())?;
    }
    Ok(exit)
}

/// The traces so far: written as they come in some `format`, or else kept for a page.
struct Report {
    output: Output,
    format: Option<TextFormat>,
    page: Vec<(String, Vec<Recording>)>,
    puzzles: usize,
    events: u64,
}

impl Report {
    fn add(&mut self, puzzle: &Puzzle, traces: &[Trace]) -> anyhow::Result<Vec<Traced>> {
        let Report { output, format, page, puzzles, events } = self;
        let name = puzzle.name();
        *puzzles += 1;
        Ok(match format {
            Some(TextFormat::Text) => {
                let (gap, is_colored) = (if *puzzles > 1 { "\n" } else { "" }, output.is_colored());
                writeln!(output, "{gap}# {name}")?;
                write_stories(traces, output, is_colored)?
            }
            Some(TextFormat::Jsonl) => {
                let write = |trace| write_jsonl(trace, puzzle.line, &puzzle.whose, &mut *output);
                traces.iter().map(write).collect::<io::Result<_>>()?
            }
            None => {
                let recordings = Vec::from_iter(traces.iter().map(Recording::new));
                let outcomes = Vec::from_iter(recordings.iter().map(Recording::outcome));
                *events += outcomes.iter().map(|outcome| outcome.counts.events).sum::<u64>();
                ensure!(
                    *puzzles <= MOST_PUZZLES_ON_A_PAGE && *events <= MOST_EVENTS_ON_A_PAGE,
                    "a page holds at most {MOST_PUZZLES_ON_A_PAGE} puzzles and {}; split the \
                     input, or leave out --html",
                    console::counted(MOST_EVENTS_ON_A_PAGE, "event"),
                );
                page.push((name, recordings));
                outcomes
            }
        })
    }

    fn finish(mut self, page: Option<&Path>) -> anyhow::Result<()> {
        if page.is_some() {
            self.output.write_all(html(&self.page).as_bytes())?;
        }
        self.output.finish()?;
        page.inspect(|page| console::wrote_page(page));
        Ok(())
    }
}

/// Says what is unusual about the way in which the searches of `puzzle` ended.
fn remark(puzzle: &Puzzle, outcomes: &[Traced]) -> Exit {
    for outcome in outcomes.iter().filter(|outcome| outcome.is_cut_short()) {
        let (name, events) = (outcome.strategy, console::counted(outcome.counts.events, "event"));
        console::warning(format_args!(
            "{}: {name} was cut short at {events}; --max-events sets that",
            puzzle.name()
        ));
    }
    if outcomes.iter().any(|outcome| outcome.status == Status::Unsolvable) {
        return puzzle.fail("the puzzle has no solution, and the trace shows why");
    }
    Exit::Success
}
