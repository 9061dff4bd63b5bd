//! `ninefold trace`

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::ensure;
use ninefold_core::{Clash, Grid, Status};
use ninefold_render::trace::{Algorithm, Outcome, Player, Trace};

use crate::shell::{Exit, Output, OutputArgs, PuzzleArgs, TextFormat, console, parse_positive};

const EXAMPLES: &str = "\
Examples:
  ninefold trace 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold trace puzzle.txt -s propagate | less               Read it as a story
  ninefold trace puzzle.txt -s dlx --html dlx.html            Play it in a browser
  ninefold trace puzzle.txt -s backtrack,dlx --html race.html Race two algorithms";

const NO_SIMD_TRACE: &str = "\
simd has no trace. It updates whole vectors of candidates at once, for many puzzles together, so \
there is no single step to show, and reporting steps would undo its speed.
Trace propagate-hidden, which is the nearest to it, or read `ninefold learn simd`";

/// Watch an algorithm search, event by event
///
/// The events come from the very code that `solve` and `compare` run. The search stops at its first
/// solution. A puzzle with none gets its trace, and exit status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// backtrack, propagate, propagate-hidden or dlx; several with commas make a race
    #[arg(short, long, value_name = "NAMES", default_value = "backtrack")]
    #[arg(value_delimiter = ',', value_parser = parse_algorithm)]
    strategy: Vec<Algorithm>,

    /// Cut each trace short after this many events
    #[arg(long, value_name = "N", default_value_t = Trace::DEFAULT_MAX_EVENTS)]
    max_events: u64,

    /// Search on until this many solutions are found; 2 shows the proof of uniqueness
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_positive)]
    limit: NonZeroU64,

    /// Write a page that plays the search, and works offline
    #[arg(long, value_name = "FILE", conflicts_with_all = ["format", "path"])]
    html: Option<PathBuf>,

    /// The output format [default: by the ending of -o, else text]
    #[arg(short, long)]
    format: Option<TextFormat>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: PuzzleArgs,
}

fn parse_algorithm(name: &str) -> Result<Algorithm, String> {
    let names: Vec<&str> = Algorithm::ALL.iter().map(|algorithm| algorithm.name()).collect();
    match names.iter().position(|&known| known == name.trim()) {
        Some(index) => Ok(Algorithm::ALL[index]),
        None if name.trim() == "simd" => Err(NO_SIMD_TRACE.to_owned()),
        None => Err(format!("choose from {}", names.join(", "))),
    }
}

impl Args {
    /// One trace for each algorithm, however often it was named.
    fn traces(&self, puzzle: Grid) -> Result<Vec<Trace>, Clash> {
        let mut traces = Vec::new();
        for (index, &algorithm) in self.strategy.iter().enumerate() {
            if !self.strategy[..index].contains(&algorithm) {
                let trace = Trace::new(algorithm, puzzle)?;
                traces.push(trace.with_max_events(self.max_events).with_max_solutions(self.limit));
            }
        }
        Ok(traces)
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    ensure!(
        args.html.is_none() || args.max_events <= Player::MAX_EVENTS,
        "a page holds at most {} of a search; lower --max-events, or use -f jsonl",
        console::counted(Player::MAX_EVENTS, "event"),
    );
    let puzzle = match args.input.read() {
        Ok(puzzle) => puzzle,
        Err(exit) => return Ok(exit),
    };
    let traces = match args.traces(puzzle.grid) {
        Ok(traces) => traces,
        Err(clash) => return Ok(puzzle.fail(format_args!("{clash}, so there is no search"))),
    };

    let path = args.html.as_deref().or(args.output.path.as_deref());
    let mut output = Output::open(path, &args.input.paths())?;
    let outcomes = match TextFormat::choose(args.format, &args.output) {
        _ if args.html.is_some() => write_page(&traces, &mut output),
        TextFormat::Text => write_stories(&traces, &mut output),
        TextFormat::Jsonl => traces.iter().map(|trace| trace.write_jsonl(&mut output)).collect(),
    }?;
    output.finish()?;

    for outcome in outcomes.iter().filter(|outcome| outcome.is_cut_short()) {
        let (name, events) = (outcome.algorithm(), console::counted(outcome.events(), "event"));
        console::warning(format_args!("{name} was cut short at {events}; --max-events sets that"));
    }
    args.html.as_deref().inspect(|page| console::wrote_page(page));
    if outcomes.iter().any(|outcome| outcome.status() == Status::Unsolvable) {
        return Ok(puzzle.fail("the puzzle has no solution, and the trace shows why"));
    }
    Ok(Exit::Success)
}

fn write_page(traces: &[Trace], output: &mut Output) -> io::Result<Vec<Outcome>> {
    let (first, rivals) = traces.split_first().expect("--strategy has a default");
    let mut player = Player::new(first);
    rivals.iter().for_each(|rival| player.add_rival(rival));
    output.write_all(player.html().as_bytes())?;
    Ok(player.outcomes().collect())
}

/// Writes each story in turn, and after a race their outcomes together.
fn write_stories(traces: &[Trace], output: &mut Output) -> io::Result<Vec<Outcome>> {
    let is_race = traces.len() > 1;
    let mut outcomes = Vec::new();
    for trace in traces {
        outcomes.push(if output.is_colored() {
            trace.write_colored_text(&mut *output)?
        } else {
            trace.write_text(&mut *output)?
        });
        if is_race {
            writeln!(output, "\n{:=<80}\n", "")?;
        }
    }
    if is_race {
        let mut standings = outcomes.clone();
        standings.sort_by_key(|outcome| (outcome.is_cut_short(), outcome.placements()));
        writeln!(output, "The race, by digits written, whether guessed or deduced:\n")?;
        for outcome in standings {
            writeln!(output, "{:<17} {outcome}", outcome.algorithm())?;
        }
    }
    Ok(outcomes)
}
