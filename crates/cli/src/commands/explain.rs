//! `ninefold explain`

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use ninefold_core::Shape;
use ninefold_logic::{Position, Step};
use ninefold_operations::{Workspace, start};
use ninefold_render::steps::Account;
use ninefold_render::terminal::Pen;
use ninefold_render::walkthrough::{self, Walkthrough};

use crate::shell::{
    Conclude, Destination, Exit, InputArgs, Output, OutputArgs, Policy, Reply, Run, TextFormat,
    Threads, console, page_parser, whose,
};

/// A 9×9 puzzle takes about 50 kB of a page.
const MOST_PUZZLES_ON_A_PAGE: usize = 200;

/// How many 9×9 puzzles one of this shape counts as: it has a step for each cell, and draws them all.
fn weight(shape: Shape) -> usize {
    shape.cells().pow(2).div_ceil(Shape::CLASSIC.cells().pow(2))
}

const EXAMPLES: &str = "\
Examples:
  ninefold explain puzzle.txt                  Every step, with its reason
  ninefold explain puzzle.txt --html out.html  The same, drawn on the grid
  ninefold explain -f jsonl puzzles.txt        One JSON object a step";

/// Show every step that a person would take, and why
///
/// Each step is the simplest one available, and a named pattern comes before a general chain.
/// Pencil marks in the input are the starting point. `ninefold learn` teaches the techniques.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write a page that draws each step instead, for up to 200 puzzles, or fewer above 9×9
    #[arg(long, value_name = "FILE", value_parser = page_parser(), conflicts_with_all = ["path", "format"])]
    html: Option<PathBuf>,

    /// In JSON Lines, give each step its file and puzzle, and the grid and candidates before it
    #[arg(long, conflicts_with = "html")]
    states: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// The output format [default: by the ending of -o, else text]
    #[arg(short, long)]
    format: Option<TextFormat>,

    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    if let Some(path) = &args.html {
        return write_page(&args.input, path);
    }
    let format = TextFormat::choose(args.format, &args.output);
    ensure!(
        !args.states || format == TextFormat::Jsonl,
        "--states is for JSON Lines; add -f jsonl"
    );
    let output = args.output.open(&args.input.paths())?;
    let (is_colored, are_several) = (output.is_colored(), args.input.are_several());
    let options = Policy { uses_marks: true, ..Policy::PUZZLES };
    let run = Run::new(&args.input, args.threads, vec![Destination::text(output)], options);
    let totals = run.batches(|work, workspace| {
        work.each(|reply| match start(reply.puzzle(), reply.record().marks(), workspace) {
            Ok(position) => {
                let position = position.with_symbols(*reply.record().symbols());
                reply.tally("explained");
                match format {
                    TextFormat::Text => write_text(reply, &position, is_colored),
                    TextFormat::Jsonl => write_jsonl(reply, &position, args.states, are_several),
                }
            }
            Err(refusal) => reply.refuse(refusal),
        });
    })?;
    Ok(totals.summarize())
}

fn write_page(input: &InputArgs, path: &Path) -> anyhow::Result<Exit> {
    let mut output = Output::open(Some(path), &input.paths())?;
    let (mut puzzles, mut load) = (Vec::new(), 0);
    let mut exit = input.for_each(|puzzle| {
        load += weight(puzzle.grid.as_ref().shape());
        puzzles.push(puzzle);
        if load > MOST_PUZZLES_ON_A_PAGE { Break(()) } else { Continue(()) }
    });
    ensure!(
        load <= MOST_PUZZLES_ON_A_PAGE,
        "a page holds at most {MOST_PUZZLES_ON_A_PAGE} puzzles of 9×9, and fewer large ones; \
         split the input, or leave out --html"
    );

    let mut walkthroughs = Vec::new();
    for puzzle in &puzzles {
        match start(&puzzle.grid, puzzle.marks.as_deref(), &mut Workspace::new()) {
            Ok(position) => {
                let position = position.with_symbols(puzzle.symbols);
                let steps: Vec<_> = position.explain().collect();
                walkthroughs.push(Walkthrough::new(&puzzle.name(), &position, &steps));
            }
            Err(refusal) => exit = exit.max(puzzle.fail(refusal)),
        }
    }
    if walkthroughs.is_empty() {
        return output.finish_empty(exit);
    }
    output.write_all(walkthrough::html(&walkthroughs).as_bytes())?;
    output.finish()?;
    console::wrote_page(path);
    Ok(exit)
}

fn write_text(reply: &mut Reply, position: &Position, is_colored: bool) {
    let steps: Vec<Step> = position.explain().collect();
    let gap = if reply.ordinal() == 0 { "" } else { "\n" };
    let text = Pen { colored: is_colored }.explanation(position, &steps);
    let (source, line) = (reply.source(), reply.line());
    reply.print(format_args!("{gap}# {source}:{line}\n{text}"));
}

fn write_jsonl(reply: &mut Reply, position: &Position, has_states: bool, are_several: bool) {
    let (source, line) = (reply.source(), reply.line());
    let puzzle = has_states.then(|| match position.rules().is_plain() {
        true => reply.puzzle().to_board().line(position.symbols(), '.'),
        false => reply.puzzle().to_string(),
    });
    let whose = whose(reply, are_several && !has_states);
    for (step, number) in position.explain().zip(1..) {
        let json = match &puzzle {
            Some(puzzle) => Account::new(&step).json_with_state(line, number, source, puzzle),
            None => Account::new(&step).json(line, number),
        };
        let json = serde_json::to_string(&json).expect("it is a value");
        reply.print(format_args!("{}{whose}}}\n", &json[..json.len() - 1]));
    }
}
