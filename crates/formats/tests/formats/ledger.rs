//! The reader's one invariant, checked from outside. The fuzzer checks it with this file too.

use std::collections::HashSet;

use ninefold_formats::{Chunk, Options, Reader};

/// Checks that each line of `input` with a 9×9 puzzle is part of a record, if only a bad one.
pub(crate) fn audit(input: &[u8], options: Options) -> Result<(), String> {
    let (mut reader, mut chunk) = (Reader::new(input, options), Chunk::default());
    let mut in_records = HashSet::new();
    loop {
        match reader.read(&mut chunk, 1 << 12) {
            Ok(true) => {}
            Ok(false) => break,
            // The error speaks for the rest.
            Err(_) => return Ok(()),
        }
        in_records.extend(chunk.parse().records().flat_map(|record| record.lines()));
    }
    let text = String::from_utf8_lossy(input);
    // The state of a saved game is not its puzzle.
    let has_sections =
        text.lines().any(|line| line.trim().ends_with(']') && line.trim().len() < 20);
    // A line ends in a lone CR, or in LF after up to two.
    let lines = text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    let is_lost = |&(line, number): &(&str, u64)| {
        !in_records.contains(&number) && line.split([' ', '\t', ',', ';']).any(is_puzzle)
    };
    match lines.zip(1..).find(is_lost) {
        Some((_, number)) if !has_sections => Err(format!("the puzzle on line {number} is lost")),
        _ => Ok(()),
    }
}

fn is_puzzle(word: &str) -> bool {
    let is_cell = |byte: u8| byte == b'.' || byte.is_ascii_digit();
    word.len() == 81 && word.bytes().all(is_cell) && word.contains(['.', '0'])
}
