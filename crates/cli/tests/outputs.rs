//! Snapshots of each output format, which later versions must keep.

use std::fmt::Write;

use crate::common::{INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, ninefold};

/// What a command writes, in each format, for a table with one record of each kind.
fn in_every_format(args: &[&str]) -> String {
    let table = format!(
        "id,puzzle,solution\n1,{PUZZLE},{SOLUTION}\n2,{TWO_SOLUTIONS},{SOLUTION}\n\
         3,{UNSOLVABLE},\n=4,{INVALID},{INVALID}\n5,123,\n"
    );
    let mut text = String::new();
    for format in ["line", "grid", "csv", "jsonl"] {
        let outcome = ninefold(&[args, &["-f", format]].concat(), &table);
        writeln!(text, "==== {format}, exit status {}\n{}", outcome.status, outcome.stdout)
            .unwrap();
    }
    text
}

// Only `backtrack` promises the order of its solutions and its node counts.

#[test]
fn solve() {
    insta::assert_snapshot!(in_every_format(&["solve", "-s", "backtrack"]));
}

#[test]
fn count() {
    insta::assert_snapshot!(in_every_format(&["count", "--limit", "2"]));
}

#[test]
fn list() {
    insta::assert_snapshot!(in_every_format(&["count", "--list", "-s", "backtrack"]));
}

#[test]
fn check() {
    insta::assert_snapshot!(in_every_format(&["check"]));
}

#[test]
fn convert() {
    insta::assert_snapshot!(in_every_format(&["convert"]));
}
