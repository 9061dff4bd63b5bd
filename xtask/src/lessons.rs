//! Finds the positions that the lessons use, by explaining generated puzzles.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, ensure};
use ninefold_core::{Candidates, Cell, Grid, Shape};
use ninefold_generate::Generator;
use ninefold_logic::{Cells, Escape, Pattern, Position, Step, Technique};
use ninefold_render::steps::Account;

use crate::workspace;

const FILE: &str = "crates/course/lessons/positions.txt";
const HEADING: &str = "\
# Positions in which a technique is the next step. Made by `cargo xtask lessons`.
# Each line: the technique, its form, the puzzle, the grid so far, and the pencil marks that earlier
# steps have removed, as row, column and digit. The first of each form is its worked example.
# The puzzles are generated, but for that of the last technique, which is by Arto Inkala.
";

const SIZES_FILE: &str = "crates/course/lessons/sizes.txt";
const SIZES: [usize; 5] = [4, 6, 9, 12, 16];
const PUZZLES_OF_EACH_SIZE: usize = 3;

/// Random puzzles all but never need dynamic plus. These were bred from generated ones, by moving
/// one or two clues at a time and keeping the hardest.
const BRED: [&str; 2] = [
    "7.......1.3..2.9..6....8..3.7......69.68...3.81346.2......8.31.3..1.4..2157......",
    "...34..61.3..2.9.......8.23..5.....69..8...3...3.6.2..42..8..1.3..1.4..2157......",
];
/// Breeding found none that needs a step by contradiction, so that comes from Arto Inkala's.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

const SEED: u64 = 9;
const BATCH: u64 = 4096;
/// How many positions are kept for each form of a technique: enough for a round of practice.
const KEPT: usize = 6;
/// Enough pencil marks to be a real position, and few enough to read.
const IDEAL_MARKS: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many batches of 4,096 puzzles to search
    #[arg(long, value_name = "N", default_value_t = 12)]
    batches: u64,
}

pub(crate) fn run(args: Args) -> Result<()> {
    fs::write(workspace::root().join(SIZES_FILE), puzzles_of_each_size()?)?;
    let mut shelf = Shelf::default();
    for batch in 0..args.batches {
        for puzzle in Generator::new(SEED).batch(batch * BATCH..(batch + 1) * BATCH) {
            shelf.offer(puzzle.grid(), Position::assume_unique(puzzle.grid()).explain());
        }
    }
    let bred = BRED.map(|line| (line, Technique::DynamicPlus));
    for (line, technique) in bred.into_iter().chain([(INKALA, Technique::Contradiction)]) {
        let puzzle: Grid = line.parse()?;
        let steps = Position::assume_unique(&puzzle).explain();
        shelf.offer(&puzzle, steps.filter(|step| step.technique() == technique));
    }
    fs::write(workspace::root().join(FILE), shelf.text())?;
    let missing = shelf.missing();
    ensure!(missing.is_empty(), "no puzzle needed {}", missing.join(", "));
    Ok(())
}

fn puzzles_of_each_size() -> Result<String> {
    let mut text = "# Random puzzles of each size. Made by `cargo xtask lessons`.\n".to_owned();
    for size in SIZES {
        let puzzles = Generator { shape: Shape::of_size(size)?, ..Generator::new(SEED) }.puzzles();
        text.extend(puzzles.take(PUZZLES_OF_EACH_SIZE).map(|each| format!("{each}\n")));
    }
    Ok(text)
}

/// The clearest steps so far for each technique and form, the best first.
#[derive(Default)]
struct Shelf(BTreeMap<(Technique, u8), Vec<Exhibit>>);

struct Exhibit {
    clutter: usize,
    puzzle: Grid,
    step: Step,
}

impl Shelf {
    /// Considers the first step of each form in a puzzle's solve.
    fn offer(&mut self, puzzle: &Grid, steps: impl Iterator<Item = Step>) {
        let mut seen = Vec::new();
        for step in steps {
            let key = (step.technique(), form(&step));
            if seen.contains(&key) {
                continue;
            }
            seen.push(key);
            let exhibits = self.0.entry(key).or_default();
            exhibits.push(Exhibit { clutter: clutter(&step), puzzle: *puzzle, step });
            exhibits.sort_by_key(|exhibit| exhibit.clutter);
            exhibits.truncate(KEPT);
        }
    }

    fn missing(&self) -> Vec<&'static str> {
        let taught = Technique::ALL.iter().filter(|it| it.is_taught() && !it.is_for_variants());
        let lacking = taught.filter(|&&technique| !self.0.contains_key(&(technique, 1)));
        lacking.map(|technique| technique.name()).collect()
    }

    fn text(&self) -> String {
        let mut text = HEADING.to_owned();
        for ((technique, form), exhibits) in &self.0 {
            for Exhibit { puzzle, step, .. } in exhibits {
                let (grid, removed) = (step.position().board(), removed(step.position()).concat());
                text += &format!("{technique} {form} {puzzle} {grid}{removed}\n");
            }
        }
        text
    }
}

/// The number by which players know this form of a pattern, or 1 if it has only one.
/// A rectangle that has lost a candidate is 7, whatever its type.
fn form(step: &Step) -> u8 {
    let is_whole = |cells: Cells, digits: Candidates| {
        cells.iter().all(|cell| (digits - step.position().candidates(cell)).is_empty())
    };
    match step.pattern() {
        Pattern::UniqueLoop { cells, digits, .. }
            if step.technique() != Technique::AvoidableRectangle && !is_whole(*cells, *digits) =>
        {
            7
        }
        Pattern::UniqueLoop { escape, .. } | Pattern::Bug { escape, .. } => match escape {
            Escape::OneDigit(_) => 2,
            Escape::NakedSet(_) | Escape::HiddenSet(_) => 3,
            Escape::StrongLink(..) => 4,
            Escape::XWing(..) => 6,
            _ => 1,
        },
        // A wrap has a clash for each network, and a trap one fewer.
        Pattern::Colouring { networks, clashes, .. } if clashes.len() == networks.len() => 2,
        _ => 1,
    }
}

/// How hard a step is to make out. Marks that are missing for no visible reason count against it.
fn clutter(step: &Step) -> usize {
    let (position, figure) = (step.position(), Account::new(step).picture);
    let marks: usize = Cell::ALL.into_iter().map(|cell| position.candidates(cell).len()).sum();
    let unexplained = removed(position).len() * if step.technique().is_single() { 100 } else { 2 };
    let links = figure.links.len();
    marks.abs_diff(IDEAL_MARKS) + unexplained + 8 * links + 2 * figure.marks.len()
}

/// The candidates that the grid allows but the position lacks, each after a space.
fn removed(position: &Position) -> Vec<String> {
    let blanks = Cell::ALL.into_iter().filter(|&cell| position.get(cell).is_none());
    let in_cell = |cell: Cell| {
        let digits = position.board().candidates(cell) - position.candidates(cell);
        digits.iter().map(move |digit| format!(" {}{}{digit}", cell.row() + 1, cell.column() + 1))
    };
    blanks.flat_map(in_cell).collect()
}
