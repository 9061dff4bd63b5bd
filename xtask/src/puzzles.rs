//! Makes the collections in `puzzles/`.

use std::cmp::Reverse;
use std::fmt::Display;
use std::fs;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use ninefold_core::{Board, Candidates, Cell, Grid, Limits, Puzzles, Shape, Solver};
use ninefold_generate::{Difficulty, Generator, Puzzle, Symmetry, minimize_batch};
use ninefold_logic::Level;
use ninefold_propagate::Propagate;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::workspace;

/// How many puzzles each of the collections for solving has.
const SIZE: usize = 1000;
/// How many puzzles each level has.
const LEVEL_SIZE: usize = 60;

struct Collection {
    name: String,
    about: String,
    puzzles: Vec<String>,
}

impl Collection {
    fn new(name: &str, about: &str, puzzles: impl IntoIterator<Item = impl Display>) -> Collection {
        let puzzles = puzzles.into_iter().map(|puzzle| puzzle.to_string()).collect();
        Collection { name: name.into(), about: about.into(), puzzles }
    }

    fn text(&self) -> String {
        format!("# {}\n# Made by `cargo xtask puzzles`.\n{}\n", self.about, self.puzzles.join("\n"))
    }
}

pub(crate) fn run() -> Result<()> {
    let levels = Level::ALL.iter().copied().zip(5..).map(|(level, seed)| graded(level, seed));
    let classic = [easy(1), minimal(2), hard(3), multiple(4)].into_iter().chain(levels);
    let sizes = Shape::SIZES.iter().map(|&size| sized(size, 9));
    let variants =
        ["killer", "jigsaw", "diagonal", "anti-king,jigsaw,killer"].map(|it| variant(it, 11));
    for collection in classic.chain(sizes).chain([pencil_marks(10)]).chain(variants) {
        let name = format!("puzzles/{}.txt", collection.name);
        let (path, text) = (workspace::root().join(&name), collection.text());
        fs::write(path, text)?;
        println!("{name}: {} puzzles", collection.puzzles.len());
    }
    Ok(())
}

fn easy(seed: u64) -> Collection {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let filled = Generator::new(seed).puzzles().map(|puzzle| filled_up(&puzzle, 36, &mut rng));
    Collection::new(
        "easy",
        "Random puzzles with 36 clues, most of which fall to singles.",
        filled.take(SIZE),
    )
}

fn filled_up(puzzle: &Puzzle, clues: usize, rng: &mut Pcg64Mcg) -> Grid {
    let (mut grid, solution) = (*puzzle.grid(), puzzle.solution().to_board());
    let mut blanks: Vec<_> =
        Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none()).collect();
    blanks.shuffle(rng);
    for cell in blanks.into_iter().take(clues - grid.clue_count()) {
        grid.set(cell, solution.get(cell).expect("a solution is full"));
    }
    grid
}

fn minimal(seed: u64) -> Collection {
    let puzzles = Generator::new(seed).puzzles().take(SIZE);
    Collection::new("minimal", "Random minimal puzzles.", puzzles)
}

fn hard(seed: u64) -> Collection {
    let mut puzzles: Vec<_> =
        Generator::new(seed).puzzles().take(100 * SIZE).map(|puzzle| *puzzle.grid()).collect();
    let mut solver = Propagate::with_hidden_singles();
    puzzles.sort_by_cached_key(|grid| Reverse(solver.solve(grid, Limits::UNIQUE).nodes()));
    puzzles.truncate(SIZE);
    puzzles.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
    Collection::new(
        "hard",
        "The one in a hundred random minimal puzzles on which propagate-hidden searches most.",
        puzzles,
    )
}

fn multiple(seed: u64) -> Collection {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let puzzles = Generator::new(seed).puzzles().take(SIZE).map(|puzzle| {
        let (mut grid, clues) = (*puzzle.grid(), Vec::from_iter(puzzle.grid().clues()));
        grid.clear(clues[rng.random_range(0..clues.len())].0);
        grid
    });
    Collection::new(
        "multiple",
        "Minimal puzzles less one clue, so each has several solutions.",
        puzzles,
    )
}

fn graded(level: Level, seed: u64) -> Collection {
    let wanted = Difficulty::new(Some(level), None, None).expect("one wish contradicts nothing");
    let series = Generator { symmetry: Symmetry::HalfTurn, ..Generator::new(seed) }.puzzles();
    let puzzles = series.filter(|puzzle| wanted.admits(puzzle)).take(LEVEL_SIZE);
    let about = format!("Puzzles for people, of level {level}, with half-turn symmetry.");
    Collection::new(&format!("levels/{level}"), &about, puzzles)
}

fn sized(size: usize, seed: u64) -> Collection {
    let shape = Shape::of_size(size).expect("it is one of the sizes");
    let (series, name) =
        (Generator { shape, ..Generator::new(seed) }, format!("sizes/{size}x{size}"));
    if size < 25 {
        let puzzles = series.puzzles().take(if size < 16 { 100 } else { 20 });
        Collection::new(&name, &format!("Random minimal {shape} puzzles."), puzzles)
    } else {
        let series = Generator { clues: Some(300..=300), ..series };
        let about = format!("Random {shape} puzzles with 300 clues.");
        Collection::new(&name, &about, series.puzzles().take(10))
    }
}

fn variant(rules: &str, seed: u64) -> Collection {
    let variety = rules.parse().expect("these are rules");
    let series = Generator { variety, ..Generator::new(seed) };
    let name = format!("variants/{}", if rules.contains(',') { "mixed" } else { rules });
    let about = format!("Random 9×9 puzzles under the rules {rules}.");
    Collection::new(&name, &about, series.puzzles().take(20))
}

fn pencil_marks(seed: u64) -> Collection {
    let never = AtomicBool::new(false);
    let marked = |puzzle: Puzzle| {
        let digits =
            Vec::from_iter(puzzle.solution().values().iter().copied().map(Candidates::of_value));
        let full = Board::empty(Shape::CLASSIC).with_marks(&digits).expect("a grid has 81 cells");
        minimize_batch(Puzzles::Boards(&[full]), None, &never).remove(0).expect("it is full")
    };
    Collection::new(
        "sizes/pencil-marks",
        "Random 9×9 puzzles of pencil marks alone, nine characters for each cell.",
        Generator::new(seed).puzzles().take(20).map(marked),
    )
}
