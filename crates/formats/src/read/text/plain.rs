//! The fast path: lines that start with a byte for each cell, and need no second look.

use crate::parse::position::completes;
use crate::parse::punctuation::{has_byte, line_length};
use crate::parse::sized::BOX;
use crate::{Batch, Notation, Position};

/// Reads the plain lines that `text` starts with, and returns the rest and its line number.
pub(super) fn read<'a>(
    (mut number, mut text): (u64, &'a str),
    notation: &Notation,
    batch: &mut Batch,
) -> (u64, &'a str) {
    loop {
        let mut rest = text.as_bytes();
        // Most files are nothing but these, and lengths that are constant make the loop tight.
        while notation.rules == 0
            && let Some((cells, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
                rest.split_first_chunk::<81>()
            && let Some(grid) = notation.plain_grid(cells)
        {
            batch.grid(number, grid);
            (number, rest) = (number + 1, after);
        }
        text = &text[text.len() - rest.len()..];
        let Some(length) = line(text, number, notation, batch) else { return (number, text) };
        (number, text) = (number + 1, &text[length..]);
    }
}

/// Reads the first line if it is plain, and returns its length.
#[inline]
fn line(text: &str, number: u64, notation: &Notation, batch: &mut Batch) -> Option<usize> {
    let (cells, after) = text.split_at_checked(notation.cells())?;
    let rest = match after.as_bytes() {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b' ' | b'\t' | b':' | b';' | b',', ..] => line_length(after.as_bytes()),
        _ => return None,
    };
    let note = after[..rest].trim_end_matches(['\r', '\n']);
    // To move a grid into a `Position` and out again would cost as much as reading it.
    let answer;
    if let Some(grid) = notation.plain_grid(cells.as_bytes()).filter(|_| notation.rules == 0) {
        answer = answer_in(note, grid.values(), notation)?;
        batch.grid(number, grid);
    } else {
        let position = notation.plain(cells.as_bytes())?;
        answer = answer_in(note, position.grid.as_ref().values(), notation)?;
        batch.record(number..=number, Ok(position));
    }
    batch.note(["", note], answer);
    Some(cells.len() + rest)
}

/// Any solution to these `clues` that ends `note`, if the rest of that is only words.
#[inline(always)]
fn answer_in<'a>(note: &'a str, clues: &[u8], notation: &Notation) -> Option<Option<&'a str>> {
    let is_answer = |cells: &str| {
        let is_solution = |it: Position| completes(it.grid.as_ref().values(), clues);
        notation.plain(cells.as_bytes()).is_some_and(is_solution)
    };
    let (words, answer) = match note.split_at_checked(note.len().wrapping_sub(notation.cells())) {
        Some((words, cells)) if words.ends_with([' ', '\t', ':']) && is_answer(cells) => {
            (words, Some(cells))
        }
        _ => (note, None),
    };
    (note.is_empty() || is_only_words(words.as_bytes(), notation)).then_some(answer)
}

/// Whether a note has no deleted candidates, no shape and no grid.
fn is_only_words(note: &[u8], notation: &Notation) -> bool {
    let is_short = |text: &[u8]| text.len() < notation.shortest_run();
    let has_box = || note.windows(BOX.len()).any(|word| word == BOX.as_bytes());
    let has_list =
        || note.iter().skip(1).take_while(|&&byte| byte != b':').any(|&byte| byte == b' ');
    !(note.starts_with(b":") && (has_list() || note.contains(&b'\t')))
        && (!has_byte(note, |byte| (byte == b'x') | !byte.is_ascii())
            || (note.is_ascii() && !has_box()))
        && !note.ends_with(b"\x1a")
        && (is_short(note)
            || (notation.blank != ' ' && note.split(|&byte| byte == b' ').all(is_short)))
}
