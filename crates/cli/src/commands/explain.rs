//! `ninefold explain`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use ninefold_core::Shape;
use ninefold_logic::{Position, Step};
use ninefold_operations::{Workspace, start};
use ninefold_render::steps::Account;
use ninefold_render::walkthrough::{self, Walkthrough};

use crate::shell::{Exit, MOST_PUZZLES_ON_A_PAGE, ProseArgs, Reply, Style, named_as, place};

/// How many 9×9 puzzles one of this shape counts as: it has a step for each cell, and draws them all.
fn weight(shape: Shape) -> usize {
    shape.cells().pow(2).div_ceil(Shape::CLASSIC.cells().pow(2))
}

/// Show every step that a person would take, and why
///
/// Each step is the simplest one available, and a named pattern comes before a general chain.
/// Pencil marks in the input are the starting point. `ninefold learn` teaches the techniques.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold explain puzzle.txt                  Every step, with its reason
  ninefold explain puzzle.txt --html out.html  The same, drawn on the grid
  ninefold explain -f jsonl puzzles.txt        One JSON object a step")]
pub(crate) struct Args {
    /// Write a page that draws each step instead, for up to 200 puzzles, or fewer above 9×9
    #[arg(long, value_name = "FILE", value_parser = named_as("page", "html"), conflicts_with_all = ["path", "format"])]
    html: Option<PathBuf>,

    /// In JSON Lines, give each step its file and puzzle, and the grid and candidates before it
    #[arg(long, conflicts_with = "html")]
    states: bool,

    #[command(flatten)]
    prose: ProseArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    if let Some(path) = &args.html {
        return write_page(&args.prose, path);
    }
    let (run, mut style) = args.prose.run(None)?;
    ensure!(!args.states || style.is_json, "--states is for JSON Lines; add -f jsonl");
    style.names_files &= !args.states;
    let ending = run.each(|reply, workspace| {
        let Some(position) = position(reply, workspace) else { return };
        reply.tally("explained");
        if style.is_json {
            return reply.print(jsonl(reply, &position, args.states, style));
        }
        // Steps are large, and slow to move.
        let mut steps = Vec::with_capacity(position.rules().shape().cells());
        steps.extend(position.explain());
        let text = style.pen.explanation(&position, &steps);
        reply.print(style.heading(reply) + &text);
    });
    ending?.summarize()
}

fn position(reply: &mut Reply, workspace: &mut Workspace) -> Option<Position> {
    let position = reply.accept(start(reply.puzzle(), reply.record.marks(), workspace))?;
    Some(position.with_symbols(*reply.record.symbols()))
}

fn write_page(prose: &ProseArgs, path: &Path) -> anyhow::Result<Exit> {
    let mut load = 0;
    let start = |reply: &mut Reply| {
        load += weight(reply.puzzle().shape());
        ensure!(
            load <= MOST_PUZZLES_ON_A_PAGE,
            "a page holds at most {MOST_PUZZLES_ON_A_PAGE} puzzles of 9×9, and fewer large ones; \
             split the input, or leave out --html"
        );
        Ok(position(reply, &mut Workspace::default()).map(|position| (place(reply), position)))
    };
    let walk = |(name, start): &(String, Position)| {
        Walkthrough::new(name, start, &Vec::from_iter(start.explain()))
    };
    prose.write_page(path, start, |all| walkthrough::html(&Vec::from_iter(all.iter().map(walk))))
}

fn jsonl(reply: &Reply, position: &Position, has_states: bool, style: Style) -> String {
    let (source, line) = (reply.work.source, reply.record.line());
    let puzzle = has_states.then(|| match position.rules().is_plain() {
        true => reply.puzzle().to_board().line(position.symbols(), '.'),
        false => reply.puzzle().to_string(),
    });
    let object = |(step, number): (Step, _)| match &puzzle {
        Some(puzzle) => Account::new(&step).json_with_state(line, number, source, puzzle),
        None => Account::new(&step).json(line, number),
    };
    style.lines(reply, position.explain().zip(1..).map(object))
}
