//! Checks that no human technique ever contradicts the solution.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use ninefold_core::Shape;
use ninefold_generate::{Generator, Puzzle};
use ninefold_logic::{Candidate, Position, Technique};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many puzzles to generate and solve
    #[arg(short = 'n', long, default_value_t = 1000)]
    puzzles: usize,
    /// The seed for the puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The rows and columns of a box
    #[arg(long = "box", num_args = 2, default_values_t = [3, 3])]
    box_size: Vec<usize>,
}

/// Solves each puzzle, and wherever singles run out, checks every instance of every technique.
pub(crate) fn run(args: Args) -> Result<()> {
    let mut instances = BTreeMap::new();
    let mut positions = 0;
    let shape = Shape::with_boxes(args.box_size[0], args.box_size[1])?;
    for puzzle in (Generator { shape, ..Generator::new(args.seed) }).puzzles().take(args.puzzles) {
        let solution = puzzle.solution().to_board().into_owned();
        let start = Position::assume_unique(puzzle.givens()).with_solution(solution);
        for (index, step) in start.explain().enumerate() {
            if index == 0 || !step.technique().is_single() {
                // Forcing chains are slow and countless, so they are tried only where chains are.
                let hardest = if step.technique() < Technique::Aic {
                    Technique::AlsAic
                } else {
                    Technique::Contradiction
                };
                check(&puzzle, step.position(), hardest, &mut instances)?;
                positions += 1;
            }
        }
    }
    for (technique, count) in &instances {
        println!("{technique:26}{count:>10}");
    }
    let total: usize = instances.values().sum();
    println!("{total} instances in {positions} positions of {} puzzles are sound", args.puzzles);
    Ok(())
}

fn check(
    puzzle: &Puzzle,
    position: &Position,
    hardest: Technique,
    instances: &mut BTreeMap<Technique, usize>,
) -> Result<()> {
    let is_true = |candidate: Candidate| {
        puzzle.solution().values()[candidate.cell.index()] == candidate.digit.get()
    };
    for &technique in Technique::ALL.iter().filter(|&&technique| technique <= hardest) {
        let steps = position.find_all(technique);
        for step in &steps {
            let is_sound =
                step.placement().is_none_or(is_true) && !step.eliminations().any(is_true);
            ensure!(is_sound, "an unsound step in {}: {step:?}", puzzle.givens());
        }
        *instances.entry(technique).or_default() += steps.len();
    }
    Ok(())
}
