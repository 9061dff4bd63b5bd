//! The fast path: lines that start with a byte for each cell, and need no second look.

use ninefold_core::GridRef;

use super::sink::Sink;
use crate::parse::notation::Notation;
use crate::parse::punctuation::line_length;
use crate::parse::refusal;

/// Reads the plain lines that `text` starts with, and returns the rest and its line number.
pub(super) fn read<'a>(
    (mut number, mut text): (u64, &'a str),
    notation: &Notation,
    sink: &mut impl Sink,
) -> (u64, &'a str) {
    loop {
        let mut rest = text.as_bytes();
        // Most files are nothing but these, and lengths that are constant make the loop tight.
        while let Some((cells, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
            rest.split_first_chunk::<81>()
            && let Some(grid) = notation.plain_grid(cells)
            && !refusal::is_rounded(cells)
        {
            sink.grid(number, grid);
            (number, rest) = (number + 1, after);
        }
        text = &text[text.len() - rest.len()..];
        let Some(length) = line(text, number, notation, sink) else { return (number, text) };
        (number, text) = (number + 1, &text[length..]);
    }
}

/// Reads the first line if it is plain, and returns its length.
#[inline]
fn line(text: &str, number: u64, notation: &Notation, sink: &mut impl Sink) -> Option<usize> {
    let (cells, after) = text.as_bytes().split_at_checked(notation.cells())?;
    let rest = match after {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b' ' | b'\t' | b':', ..] => line_length(after),
        _ => return None,
    };
    let position = notation.plain(cells).filter(|_| !refusal::is_rounded(cells))?;
    let note = text[cells.len()..][..rest].trim_ascii_end();
    (note.is_empty() || is_only_a_note(note.as_bytes(), position.grid.as_ref(), notation)).then(
        || {
            sink.record(number..=number, Ok(position));
            sink.note(note);
            cells.len() + rest
        },
    )
}

/// Whether what follows `puzzle` has no deleted candidates, and no grid but its solution.
fn is_only_a_note(note: &[u8], puzzle: GridRef<'_>, notation: &Notation) -> bool {
    let is_solution = |cells| notation.plain(cells).is_some_and(|grid| grid.completes(puzzle));
    let is_short = |text: &[u8]| text.len() < notation.shortest_run();
    let has_list =
        || note.iter().skip(1).take_while(|&&byte| byte != b':').any(|&byte| byte == b' ');
    let rest = match note.split_at_checked(note.len().wrapping_sub(notation.cells())) {
        Some((rest @ [.., b' ' | b'\t' | b':'], cells)) if is_solution(cells) => rest,
        _ => note,
    };
    !(note.starts_with(b":") && has_list())
        && note.is_ascii()
        && (is_short(rest)
            || (notation.blank != ' ' && rest.split(|&byte| byte == b' ').all(is_short)))
}
