//! Parsing and writing.

fn main() {}
