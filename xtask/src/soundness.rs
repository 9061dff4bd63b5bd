//! Checks that no human technique ever contradicts the solution.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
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
}

/// Solves each puzzle, and wherever singles run out, checks every instance of every technique.
pub(crate) fn run(args: Args) -> Result<()> {
    let mut instances = BTreeMap::new();
    let mut positions = 0;
    for puzzle in Generator::new(args.seed).puzzles().take(args.puzzles) {
        for (index, step) in Position::new(puzzle.grid())?.explain().enumerate() {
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
            ensure!(is_sound, "an unsound step in {}: {step:?}", puzzle.grid());
        }
        *instances.entry(technique).or_default() += steps.len();
    }
    Ok(())
}
