//! `ninefold print`

use std::io::Write;

use anyhow::{anyhow, ensure};
use ninefold_core::GridRef;
use ninefold_logic::Level;
use ninefold_operations::{Operation, Rate, Solve};
use ninefold_render::worksheet::{Exercise, PerPage, Worksheet};

use super::search::Budget;
use crate::shell::{
    Conclude, Exit, InputArgs, OutputArgs, Policy, Reply, Run, Threads, check_page_name, console,
    exit,
};

/// A thick book, and about as much as a browser will still print.
const MAX_PUZZLES: u64 = 2000;

/// The columns that may name a puzzle, the best first.
const NAME_COLUMNS: [&str; 3] = ["name", "title", "id"];

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 12 --technique x-wing | ninefold print -o sheet.html
  ninefold print class.csv --per-page 2 --title 'Friday club' -o sheet.html";

/// Make a worksheet to print, with an answer key
///
/// It is one HTML file for A4 or Letter, of up to 2,000 puzzles. Each has its number, its level, and
/// the text of any column called name, title or id. A puzzle that does not have exactly one solution
/// is reported and left out, and gives exit status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many puzzles share a page: 1, 2, 4 or 6 [default: 6, or fewer of a large size]
    #[arg(long, value_name = "N", value_parser = parse_per_page)]
    per_page: Option<PerPage>,

    /// The heading of each page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    threads: Threads,
}

fn parse_per_page(text: &str) -> Result<PerPage, &'static str> {
    match text {
        "1" => Ok(PerPage::One),
        "2" => Ok(PerPage::Two),
        "4" => Ok(PerPage::Four),
        "6" => Ok(PerPage::Six),
        _ => Err("a page holds 1, 2, 4 or 6 puzzles"),
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    args.output.path.as_deref().map_or(Ok(()), check_page_name)?;
    let mut output = args.output.open(&args.input.paths())?;
    ensure!(!output.is_terminal(), "a worksheet is an HTML file; name one with -o sheet.html");

    let (exercises, exit) = read(args)?;
    if exercises.is_empty() {
        return output.finish_empty(exit);
    }
    let puzzles = console::counted(exercises.len() as u64, "puzzle");
    let sheet = Worksheet { title: args.title.clone(), per_page: args.per_page, exercises };
    output.write_all(sheet.html().as_bytes())?;
    output.finish()?;
    console::summary(format_args!(
        "Wrote {puzzles} with answers. Open the file in a browser to print it."
    ));
    Ok(exit)
}

fn read(args: &Args) -> anyhow::Result<(Vec<Exercise>, Exit)> {
    let mut exercises = Vec::new();
    let run = Run::new(&args.input, args.threads, Vec::new(), Policy::PUZZLES);
    let solve = Solve { limits: args.budget.limits(), ..Solve::default() };
    let ending = run.operate_in_order(&solve, |reply, solved| match solved.into_only_solution() {
        Ok(_) if exercises.len() as u64 == MAX_PUZZLES => exit::abort(anyhow!(
            "a worksheet holds at most {}; split the input",
            console::counted(MAX_PUZZLES, "puzzle")
        )),
        Ok(solution) => exercises.push(exercise(reply, solution.as_ref())),
        Err(defect) => reply.fail(defect),
    });
    let exit = ending?.finish([])?.exit();
    Ok((exercises, exit))
}

fn exercise(reply: &Reply, solution: GridRef) -> Exercise {
    // Whatever is beyond `hard` is diabolical, so the slow chains need not be sought.
    let rated = Rate::new().up_to(*Level::Hard.scores().end()).one(reply.puzzle());
    let level = rated.ok().and_then(|rated| Some(rated.rating().ok()?.level().name()));
    let name = NAME_COLUMNS.iter().find_map(|column| reply.record().column(column));
    Exercise {
        puzzle: reply.puzzle().to_board().into_owned(),
        solution: solution.to_board().into_owned(),
        symbols: *reply.record().symbols(),
        name: name.unwrap_or_default(),
        level: level.unwrap_or_default().to_owned(),
    }
}
