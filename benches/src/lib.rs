//! What the benchmarks share: the collections in `puzzles/`.

use std::fmt::Debug;
use std::fs;
use std::path::Path;
use std::str::FromStr;

use ninefold_core::{Board, Grid};

/// `full`, or far less in a debug build, which only shows that a benchmark runs.
pub const fn scaled(full: usize) -> usize {
    if cfg!(debug_assertions) { full.div_ceil(32) } else { full }
}

/// The puzzles of `puzzles/NAME.txt`.
///
/// # Panics
///
/// There is no such collection, or a line is neither a comment nor starts with a puzzle.
pub fn puzzles(name: &str) -> Vec<Grid> {
    parsed(name)
}

/// The puzzles of `puzzles/sizes/NAME.txt`.
///
/// # Panics
///
/// As [`puzzles`].
pub fn boards(name: &str) -> Vec<Board> {
    parsed(&format!("sizes/{name}"))
}

fn parsed<T: FromStr<Err: Debug>>(name: &str) -> Vec<T> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../puzzles/{name}.txt"));
    let mut all: Vec<T> = fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_whitespace().next())
        .map(|puzzle| puzzle.parse().expect("our own collections are well formed"))
        .collect();
    all.truncate(scaled(all.len()));
    all
}
