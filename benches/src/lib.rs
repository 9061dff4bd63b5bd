//! What the benchmarks share: the collections in `puzzles/`.

use std::fmt::Debug;
use std::fs;
use std::path::Path;
use std::str::FromStr;

use ninefold_core::{Board, Grid};

/// The text of `puzzles/NAME.txt`.
///
/// # Panics
///
/// There is no such collection.
pub fn text(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../puzzles/{name}.txt"));
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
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
    text(name)
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_whitespace().next())
        .map(|puzzle| puzzle.parse().expect("our own collections are well formed"))
        .collect()
}
