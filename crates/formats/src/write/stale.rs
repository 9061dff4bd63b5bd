//! Finds what a record says of its puzzle's cells outside the grids that can be rewritten.
//!
//! It would be false after the change, so it stops the run. Any change outdates a row of the puzzle, or
//! a list of its blanks. If cells move, so does a unit of the solution, a move, or a value for each cell.

use std::cell::OnceCell;
use std::ops::Range;

use ninefold_core::{AnyGrid, Cell, GridRef};

use crate::fault::offset;
use crate::json::{plain_text, values};
use crate::parse::notation::Notation;
use crate::parse::placements;
use crate::parse::punctuation::words;

/// What leads into a move or a row that only shows how to write one.
const EXAMPLES: [&str; 6] = ["e.g", "example", "instance", "such as", "like", "format"];

/// So many cells in their order are no accident. That is one row at 9×9, and three at 4×4.
const ENOUGH_CELLS: usize = 9;

/// Goes through the fields of one record.
pub(crate) struct Search<'a> {
    pub(super) puzzle: GridRef<'a>,
    pub(super) notation: &'a Notation,
    /// The stored one.
    pub(super) answer: Option<AnyGrid>,
    pub(super) are_moved: bool,
    solution: OnceCell<Option<AnyGrid>>,
    /// How many cells have been quoted so far.
    quoted: usize,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        (puzzle, answer): (GridRef<'a>, Option<AnyGrid>),
        notation: &'a Notation,
        are_moved: bool,
    ) -> Search<'a> {
        Search { puzzle, notation, answer, are_moved, solution: OnceCell::new(), quoted: 0 }
    }

    /// Whether `text` says any such thing outside its `grids`, which are in order.
    pub(super) fn finds(&mut self, text: &str, grids: &[Range<usize>]) -> bool {
        let starts = [0].into_iter().chain(grids.iter().map(|grid| grid.end));
        let ends = grids.iter().map(|grid| grid.start).chain([text.len()]);
        let mut rest = starts.zip(ends).filter_map(|(start, end)| text.get(start..end));
        let is_free = |value: &str| {
            let start = offset(text, value);
            let next = grids.get(grids.partition_point(|grid| grid.end <= start));
            next.is_none_or(|grid| grid.start >= start + value.len())
        };
        rest.any(|text| self.quotes_cells(text) || (self.are_moved && self.names_a_cell(text)))
            || self.has_list(text, &is_free)
    }

    /// Whether the grid of these `values` has the puzzle's clues under other names, as when digits
    /// count from 0, or has them by columns.
    pub(super) fn is_disguise(&self, values: &[u8]) -> bool {
        let size = self.notation.size();
        let renames = |value: &dyn Fn(usize) -> u8| {
            let clues = || self.puzzle.values().iter().zip(0..).filter(|it| *it.0 > 0);
            clues()
                .all(|(a, one)| clues().all(|(b, other)| (a == b) == (value(one) == value(other))))
        };
        self.puzzle.clue_count() + 1 >= size + ENOUGH_CELLS
            && (renames(&|cell| values[cell])
                || renames(&|cell| values[cell % size * size + cell / size]))
    }

    /// Whether `json` has a list of cells, or one with an item for each cell or candidate.
    fn has_list(&self, json: &str, is_free: &dyn Fn(&str) -> bool) -> bool {
        let (size, items) = (self.notation.size(), values(json));
        let is_list = |items: &[&str]| self.is_about_cells(items) && is_free(json);
        if items.is_empty() {
            let text = plain_text(json);
            return !text.contains(char::is_alphabetic) && is_list(&Vec::from_iter(words(&text)));
        }
        let rows = items.iter().filter(|_| items.len() == size).flat_map(|row| values(row));
        is_list(&items)
            || is_list(&Vec::from_iter(rows))
            || items.iter().any(|it| self.has_list(it, is_free))
    }

    fn is_about_cells(&self, items: &[&str]) -> bool {
        let (size, givens) = (self.notation.size(), self.puzzle.values());
        let cells = |are_clues| (0..givens.len()).filter(move |&it| (givens[it] > 0) == are_clues);
        let is_small = |json: &&str| json.parse().is_ok_and(|number: usize| number <= size);
        let is_move = |json: &&str| {
            let numbers = values(json);
            matches!(numbers.len(), 2 | 3) && numbers.iter().all(is_small)
        };
        let are_numbers = |(are_clues, first)| {
            cells(are_clues).map(|cell| Ok(cell + first)).eq(items.iter().map(|it| it.parse()))
        };
        let shows_blanks = || {
            let blank = cells(false).next().map(|cell| items[cell]);
            items.iter().zip(givens).all(|(&it, &given)| (Some(it) == blank) == (given == 0))
        };
        let is_per_cell = [givens.len(), givens.len() * size].contains(&items.len());
        match items {
            [] | [_] => false,
            _ if is_per_cell && items.iter().all(|it| *it == items[0]) => false,
            _ if is_per_cell => self.are_moved || shows_blanks(),
            _ if items.iter().all(is_move) => {
                self.are_moved || [true, false].iter().any(|&it| cells(it).count() == items.len())
            }
            _ => [(true, 0), (true, 1), (false, 0), (false, 1)].into_iter().any(are_numbers),
        }
    }

    fn names_a_cell(&self, text: &str) -> bool {
        // A prompt says which are the first cell and the last.
        let corners = [0, 1, self.notation.size()];
        let is_inner = |(row, column, _)| !(corners.contains(&row) && corners.contains(&column));
        let is_name = |&start: &usize| {
            let (before, name) = text.split_at(start);
            (!before.ends_with(char::is_alphanumeric) || before.ends_with("\\n"))
                && placements::cell(name, self.notation).is_some_and(is_inner)
        };
        let names = memchr::memchr2_iter(b'r', b'R', text.as_bytes()).filter(is_name);
        let moves = || placements::starts(text, self.notation);
        text.len() >= 4 && names.chain(moves()).any(|start| !is_example(text, start))
    }

    /// Whether the record has now quoted enough: rows of the puzzle, units of the solution, or the
    /// digits that fill the blanks.
    fn quotes_cells(&mut self, text: &str) -> bool {
        let (cells, starts) = cells_in(text, self.notation);
        for (cell, byte) in starts {
            let Some(row) = cells.get(cell..cell + self.notation.size()) else { break };
            self.quoted += self.weight(row, text).filter(|_| !is_example(text, byte)).unwrap_or(0);
        }
        let givens = self.puzzle.values();
        let fills = |solution: &[u8]| {
            solution.iter().zip(givens).filter(|it| *it.1 == 0).map(|it| it.0).eq(&cells)
        };
        let is_as_long = cells.len() == givens.len() - self.puzzle.clue_count();
        self.quoted >= ENOUGH_CELLS
            || (cells.len() >= ENOUGH_CELLS && is_as_long && self.solutions().any(fills))
    }

    /// How many cells `row` counts for, if it is one of the puzzle's or a unit of its solution.
    fn weight(&self, row: &[u8], text: &str) -> Option<usize> {
        let clues = row.iter().filter(|&&value| value > 0).count();
        if clues < row.len() {
            // The zeros of a number may be only its padding.
            let is_number = || text.trim_matches('"').bytes().all(|byte| byte.is_ascii_digit());
            let is_row = clues > 2 && self.puzzle.values().chunks(row.len()).any(|it| it == row);
            return is_row.then(|| if is_number() { clues } else { row.len() });
        }
        // Rules list the digits in order.
        let are_mixed = !row.is_sorted() && (1..clues).all(|at| !row[..at].contains(&row[at]));
        let board = (self.are_moved && are_mixed).then(|| self.puzzle.to_board())?;
        let mut units = board.rules().units().iter().map(|&unit| board.rules().cells_of(unit));
        let is_row = |cells: &[Cell], grid: &[u8]| cells.iter().map(|it| &grid[it.index()]).eq(row);
        units.any(|cells| self.solutions().any(|grid| is_row(cells, grid))).then_some(clues)
    }

    /// The stored answer, and a solution that is found for the purpose.
    fn solutions(&self) -> impl Iterator<Item = &[u8]> {
        let found = self.solution.get_or_init(|| self.notation.solve?(self.puzzle).1);
        self.answer.iter().chain(found).map(|grid| grid.as_ref().values())
    }
}

/// All in `text` that may be cells, and where a row may start: among those, and in the text.
fn cells_in(text: &str, notation: &Notation) -> (Vec<u8>, Vec<(usize, usize)>) {
    let (mut cells, mut starts) = (Vec::new(), Vec::new());
    let is_inside = |it: char| it.is_ascii_alphanumeric() || matches!(it, '.' | '_' | '\\');
    let pieces = text.split(|it| !is_inside(it)).flat_map(|word| word.split('\\').zip(0..));
    // The letter of an escape is no part of the next word.
    let words = pieces.filter_map(|(word, index)| word.get(usize::from(index > 0)..));
    for word in words.filter(|it| !it.is_empty() && it.chars().all(|it| notation.is_cell(it))) {
        let first = cells.len();
        match notation.token(word).filter(|_| notation.size() > 9) {
            Some(value) => cells.push(value),
            None => cells.extend(word.chars().filter_map(|it| notation.value(it))),
        }
        // A damaged grid may have a row anywhere, but so would some number in a million records.
        let step = if word.len() < notation.shortest_run() { notation.size() } else { 1 };
        starts.extend((first..cells.len()).step_by(step).map(|cell| (cell, offset(text, word))));
    }
    (cells, starts)
}

fn is_example(text: &str, start: usize) -> bool {
    let lead = String::from_utf8_lossy(&text.as_bytes()[start.saturating_sub(120)..start]);
    EXAMPLES.iter().any(|it| lead.to_lowercase().contains(it))
}
