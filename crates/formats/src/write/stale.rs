//! Finds what a record says of its puzzle's cells outside the grids that can be rewritten.
//!
//! It would stay behind when the cells move, so it stops the run. It is a value for each cell, the
//! name of a cell, or rows of the puzzle or its solution in any layout at all.

use std::collections::HashMap;
use std::ops::Range;

use ninefold_core::GridRef;

use crate::fault::offset;
use crate::json::{plain_text, values};
use crate::parse::notation::Notation;
use crate::parse::placements;
use crate::parse::punctuation::words;

/// What leads into a move that only shows how to write one.
const EXAMPLES: [&str; 6] = ["e.g", "example", "instance", "such as", "like", "format"];

/// So many rows in their places are no accident.
const ENOUGH_ROWS: usize = 4;

/// Goes through the fields of one record.
pub(crate) struct Search<'a> {
    puzzle: GridRef<'a>,
    notation: &'a Notation,
    /// All that may be cells so far. The rows of a grid may be in different fields.
    cells: Vec<u8>,
    /// For each place among those, how many rows have been seen of a grid that would end there.
    rows: HashMap<usize, usize>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(puzzle: GridRef<'a>, notation: &'a Notation) -> Search<'a> {
        Search { puzzle, notation, cells: Vec::new(), rows: HashMap::new() }
    }

    /// Whether `text` says any such thing outside its `grids`, which are in order.
    pub(super) fn finds(&mut self, text: &str, grids: &[Range<usize>]) -> bool {
        let starts = [0].into_iter().chain(grids.iter().map(|grid| grid.end));
        let ends = grids.iter().map(|grid| grid.start).chain([text.len()]);
        let mut rest = starts.zip(ends).filter_map(|(start, end)| text.get(start..end));
        let is_free = |value: &str| {
            let start = offset(text, value);
            grids
                .get(grids.partition_point(|it| it.end <= start))
                .is_none_or(|it| it.start >= start + value.len())
        };
        rest.any(|text| self.has_rows(text) || self.names_a_cell(text))
            || self.is_per_cell(text, &is_free)
    }

    /// Whether `json` has a list with an item for each cell or candidate, and not all the same, or a
    /// list of cells by their rows and columns.
    fn is_per_cell(&self, json: &str, is_free: &dyn Fn(&str) -> bool) -> bool {
        let (size, cells) = (self.notation.size(), self.notation.cells());
        let is_list = |items: &[&str]| {
            [cells, cells * size].contains(&items.len())
                && items.iter().any(|it| *it != items[0])
                && is_free(json)
        };
        let items = values(json);
        if items.is_empty() && json.len() <= cells + 2 {
            return false;
        } else if items.is_empty() {
            let text = plain_text(json);
            return !text.contains(char::is_alphabetic) && is_list(&Vec::from_iter(words(&text)));
        }
        let rows = items.iter().filter(|_| items.len() == size).flat_map(|row| values(row));
        let is_small = |json: &&str| json.parse().is_ok_and(|number: usize| number <= size);
        let is_move = |json: &&str| matches!(&values(json)[..], all @ ([_, _] | [_, _, _]) if all.iter().all(is_small));
        is_list(&items)
            || is_list(&Vec::from_iter(rows))
            || (items.len() > 1 && items.iter().all(is_move))
            || items.iter().any(|it| self.is_per_cell(it, is_free))
    }

    fn names_a_cell(&self, text: &str) -> bool {
        // A prompt says which are the first cell and the last.
        let corners = [1, self.notation.size()].map(|it| b'0' + it.min(9) as u8);
        let is_name = |&start: &usize| match text.as_bytes()[start..] {
            [_, row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9', ..] => {
                let (before, is_corner) =
                    (&text[..start], corners.contains(&row) && corners.contains(&column));
                !is_corner && (!before.ends_with(char::is_alphanumeric) || before.ends_with("\\n"))
            }
            _ => text[start..].starts_with("row\":") && text.contains("\"col"),
        };
        let is_example = |start: usize| {
            let lead = String::from_utf8_lossy(&text.as_bytes()[start.saturating_sub(120)..start]);
            EXAMPLES.iter().any(|it| lead.to_lowercase().contains(it))
        };
        let names = memchr::memchr2_iter(b'r', b'R', text.as_bytes()).filter(is_name);
        let moves = || placements::find(text, self.notation).map(|it| it.0);
        text.len() >= 4 && names.chain(moves()).any(|start| !is_example(start))
    }

    /// Whether enough rows of the puzzle, or rows that complete them, stand in their order.
    fn has_rows(&mut self, text: &str) -> bool {
        let (notation, size, seen) = (self.notation, self.notation.size(), self.cells.len());
        let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'\\');
        for word in text
            .as_bytes()
            .split(|byte| !is_inside(byte))
            .flat_map(|word| word.split(|&it| it == b'\\').zip(0..))
        {
            // The letter of an escape is no part of the next word.
            let word = word.0.get(usize::from(word.1 > 0)..).unwrap_or_default();
            if word.iter().all(|&byte| byte.is_ascii_digit() || notation.is_cell(byte.into()))
                && !word.is_empty()
            {
                let one = str::from_utf8(word)
                    .ok()
                    .filter(|_| size > 9)
                    .and_then(|it| notation.token(it));
                let each = word
                    .iter()
                    .filter(|_| one.is_none())
                    .filter_map(|&it| notation.value(it.into()));
                self.cells.extend(one.into_iter().chain(each));
            }
        }
        let rows = || {
            (0..)
                .zip(self.puzzle.values().chunks(size))
                .filter(|it| it.1.iter().any(|&clue| clue > 0))
        };
        (seen.max(size - 1)..self.cells.len()).any(|last| {
            let window = &self.cells[last + 1 - size..=last];
            let is_full =
                window.iter().fold(1_u32, |all, it| all | 1 << it).count_ones() as usize > size;
            let is_row = |(_, clues): &(usize, &[u8])| {
                let keeps = |(clue, value): (&u8, &u8)| clue == value || (*clue == 0 && is_full);
                clues.iter().zip(window).all(keeps)
            };
            rows().filter(is_row).any(|(row, _)| {
                let count = self.rows.entry(last + (size - row) * size).or_default();
                *count += 1;
                *count >= rows().count().clamp(ENOUGH_ROWS - 1, ENOUGH_ROWS)
            })
        })
    }
}
