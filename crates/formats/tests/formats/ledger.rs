//! The reader's one invariant, checked from outside. The fuzzer checks it with this file too.

use std::collections::{HashMap, HashSet};

use ninefold_formats::{Chunk, Notices, Options, ReadError, Reader, Skip};

/// Checks that each line of `input` is part of a record or has a reason to be skipped, and that no
/// line with a 9×9 puzzle is skipped without a word.
pub(crate) fn audit(input: &[u8], options: Options) -> Result<(), String> {
    let (mut reader, mut chunk) = (Reader::new(input, options), Chunk::new());
    let (mut in_records, mut skips) = (HashSet::new(), HashMap::new());
    let (mut notices, mut is_classic) = (Notices::default(), true);
    loop {
        match reader.read(&mut chunk, 1 << 12) {
            Ok(true) => {}
            Ok(false) | Err(ReadError::NoPuzzle) => break,
            // The error speaks for the rest.
            Err(_) => return Ok(()),
        }
        let batch = chunk.parse();
        in_records.extend(batch.records().flat_map(|record| record.lines()));
        skips.extend(batch.skips().iter().copied());
        notices.merge(batch.notices());
        is_classic &= batch.puzzles().iter().all(|puzzle| puzzle.classic().is_some());
    }
    let text = String::from_utf8_lossy(input);
    // A line ends in a lone CR, or in LF after up to two.
    let lines = text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    for (line, number) in lines.zip(1..).filter(|(_, number)| !in_records.contains(number)) {
        let is_warned = notices.iter().any(|notice| notice.line() <= number);
        match skips.get(&number) {
            None if line.contains(|symbol: char| symbol.is_ascii_alphanumeric()) => {
                return Err(format!("line {number} is lost: {line:.200}"));
            }
            Some(Skip::Section) => {}
            Some(Skip::Comment) if is_warned => {}
            reason if is_classic && line.split([' ', '\t', ',', ';']).any(is_puzzle) => {
                return Err(format!("the puzzle on line {number} is skipped as {reason:?}"));
            }
            _ => {}
        }
    }
    Ok(())
}

fn is_puzzle(word: &str) -> bool {
    let is_cell = |byte: u8| byte == b'.' || byte.is_ascii_digit();
    word.len() == 81 && word.bytes().all(is_cell) && word.contains(['.', '0'])
}
