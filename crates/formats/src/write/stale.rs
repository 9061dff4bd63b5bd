//! Finds what a record says of its puzzle's cells outside the grids that can be rewritten.
//!
//! It would be false after the change, so it stops the run. Any change outdates the clues, a move, or a
//! value for each cell. If cells move, so does a unit of the solution.

use std::cell::OnceCell;
use std::ops::Range;

use ninefold_core::{AnyGrid, Cell, GridRef};

use crate::json::{parts, plain_text, values};
use crate::parse::position::MANY_CLUES;
use crate::parse::punctuation::{is_decoration, words};
use crate::parse::{markup, placements};
use crate::{Notation, offset};

/// What leads into a move or a row that only shows how to write one.
const EXAMPLES: [&str; 6] = ["e.g", "example", "instance", "such as", "like", "format"];

/// The same words with another sense.
const NO_EXAMPLES: [&str; 5] = ["looks like", "seems like", "likely", "unlike", "informat"];

/// A list that is called so has a value for each of a model's attempts.
const ROLLOUTS: [&str; 4] = ["reward", "advantage", "length", "rollout"];

/// Under a name that ends in one of these words, two or three small numbers are a cell or a move.
const MOVES: [&str; 5] = ["move", "action", "cell", "position", "hint"];

/// So many cells in their order are no accident. That is one row at 9×9, and three at 4×4.
const ENOUGH_CELLS: usize = 9;

/// Nor are so many true moves on end, even at 4×4.
const ENOUGH_MOVES: usize = 16;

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

    /// Whether the field with this `name` and `text` says any such thing outside its `grids`, which are
    /// in order.
    pub(super) fn finds(&mut self, (name, text): (&str, &str), grids: &[Range<usize>]) -> bool {
        let starts = [0].into_iter().chain(grids.iter().map(|grid| grid.end));
        let ends = grids.iter().map(|grid| grid.start).chain([text.len()]);
        let mut rest = starts.zip(ends).filter_map(|(start, end)| text.get(start..end));
        let is_free = |value: &str| {
            let start = offset(text, value);
            let next = grids.get(grids.partition_point(|grid| grid.end <= start));
            next.is_none_or(|grid| grid.start >= start + value.len())
        };
        let is_stale = |text: &str| {
            // The digits of an escape are no cells.
            let text =
                &*if text.contains("\\u") { markup::unescaped(text).text } else { text.into() };
            self.quotes_cells(text)
                || self.names_a_cell(text)
                || self.has_digits(text)
                || self.has_pattern(text)
        };
        rest.any(is_stale) || self.has_list(name, text, &is_free)
    }

    /// Whether `text` has one sign for each clue and another for each blank. It then changes its sign
    /// just where the puzzle goes from the one to the other.
    fn has_pattern(&self, text: &str) -> bool {
        fn changes<T: PartialEq>(signs: impl Iterator<Item = T>) -> Vec<u8> {
            Vec::from_iter(signs).windows(2).map(|it| u8::from(it[0] != it[1])).collect()
        }
        text.len() >= self.notation.cells() && {
            let wanted = changes(self.puzzle.values().iter().map(|&value| value > 0));
            let signs = text.split("\\n").flat_map(str::chars).filter(|&it| !is_decoration(it));
            [0, 1].iter().all(|kind| wanted.iter().filter(|it| *it == kind).count() >= MANY_CLUES)
                && memchr::memmem::find(&changes(signs), &wanted).is_some()
        }
    }

    /// Whether the grid of these `values` has the puzzle's clues under other names, as when digits
    /// count from 0, or has them by columns or by boxes.
    pub(super) fn is_disguise(&self, values: &[u8]) -> bool {
        let (size, shape) = (self.notation.size(), self.puzzle.shape());
        let (tall, wide) = (shape.box_rows(), shape.box_columns());
        let indices = |row: usize, column: usize| {
            let (unit, place) =
                (row / tall * tall + column / wide, row % tall * wide + column % wide);
            [row * size + column, column * size + row, unit * size + place]
        };
        let has_clues =
            |order: usize| self.is_renamed(&|it| values[indices(it / size, it % size)[order]]);
        self.puzzle.clue_count() + 1 >= size + ENOUGH_CELLS && (0..3).any(has_clues)
    }

    /// Whether the `value` of each cell with a clue is that clue under one other name.
    fn is_renamed(&self, value: &dyn Fn(usize) -> u8) -> bool {
        let clues = || self.puzzle.values().iter().zip(0..).filter(|it| *it.0 > 0);
        clues().all(|(a, one)| clues().all(|(b, other)| (a == b) == (value(one) == value(other))))
    }

    /// Whether the stored answer is no wrong one, but is in another order or counts from 0.
    pub(super) fn has_encoded_answer(&self) -> bool {
        let values = self.answer.as_ref().map_or(&[][..], |it| it.as_ref().values());
        let clues = || self.puzzle.values().iter().zip(values).filter(|it| *it.0 > 0);
        // With two digits swapped throughout, it is only wrong.
        let is_shifted = clues().all(|(&clue, &value)| clue == value + 1);
        values.len() == self.notation.cells()
            && self.is_disguise(values)
            && (is_shifted || !self.is_renamed(&|cell| values[cell]))
    }

    /// Whether `json`, which is called `name`, has a list of cells, or one with an item for each cell
    /// or candidate.
    fn has_list(&self, name: &str, json: &str, is_free: &dyn Fn(&str) -> bool) -> bool {
        let (size, items) = (self.notation.size(), values(json));
        // A bit for each candidate would pass for several grids.
        let digits = || json.bytes().filter(u8::is_ascii_digit);
        let is_one_hot = || digits().all(|it| it < b'2') && digits().count() >= size.pow(3);
        let is_list =
            |items: &[&str]| self.is_about_cells(name, items) && (is_free(json) || is_one_hot());
        if items.is_empty() {
            let text = plain_text(json);
            return !text.contains(char::is_alphabetic) && is_list(&Vec::from_iter(words(&text)));
        }
        let rows = items.iter().filter(|_| items.len() == size).flat_map(|row| values(row));
        is_list(&items)
            || is_list(&Vec::from_iter(rows))
            || parts(json).any(|(key, value)| self.has_list(&key, value, is_free))
    }

    fn is_about_cells(&self, name: &str, items: &[&str]) -> bool {
        let (size, givens) = (self.notation.size(), self.puzzle.values());
        let cells = |are_clues| (0..givens.len()).filter(move |&it| (givens[it] > 0) == are_clues);
        let numbers = || items.iter().flat_map(|it| it.parse::<usize>());
        let is_small = |json: &&str| json.parse().is_ok_and(|number: usize| number <= size);
        let is_move =
            |numbers: &[&str]| matches!(numbers.len(), 2 | 3) && numbers.iter().all(is_small);
        let are_numbers = |(are_clues, first)| {
            cells(are_clues).count() == items.len()
                && cells(are_clues).all(|cell| numbers().any(|it| it == cell + first))
        };
        // One number stands in for all the blanks, or for all the clues.
        let singles_out = |are_clues| {
            let first = cells(are_clues).next().map(|cell| items[cell]);
            cells(are_clues).all(|cell| Some(items[cell]) == first)
        };
        // A model's tokens, their positions and its rollouts may be as many as the cells.
        let are_tokens = || {
            let has_digits = numbers().filter(|&it| it <= size).count() >= ENOUGH_CELLS;
            numbers().eq(0..items.len())
                || ROLLOUTS.iter().any(|it| name.contains(it))
                || (!has_digits && numbers().any(|it| it > 999))
        };
        // A number for each cell stays true while no cell moves.
        let is_outdated = || self.are_moved || items[0].parse::<f64>().is_err();
        match items {
            [] | [_] => false,
            _ if !is_move(items) && items.iter().all(|it| *it == items[0]) => false,
            _ if items.len() == givens.len() => {
                singles_out(true) || singles_out(false) || (is_outdated() && !are_tokens())
            }
            _ if items.len() == givens.len() * size => !are_tokens(),
            _ if is_move(items) => name.rsplit(['_', ' ']).take(1).any(|it| MOVES.contains(&it)),
            _ if items.iter().all(|item| is_move(&values(item))) => true,
            _ => [(true, 0), (true, 1), (false, 0), (false, 1)].into_iter().any(are_numbers),
        }
    }

    fn names_a_cell(&self, text: &str) -> bool {
        // A prompt says which are the first cell and the last.
        let (size, bytes) = (self.notation.size(), text.as_bytes());
        let corners = [0, 1, size - usize::from(text.contains("(0")), size];
        let is_inner = |(row, column, _): (usize, usize, &str)| {
            row.max(column) <= size && !(corners.contains(&row) && corners.contains(&column))
        };
        let is_name = |&start: &usize| {
            let (before, name) = text.split_at(start);
            (!before.ends_with(char::is_alphanumeric) || before.ends_with("\\n"))
                && !before.ends_with(" to ")
                && placements::cell(name, self.notation).is_some_and(is_inner)
        };
        let is_meant = |&start: &usize| !is_example(text, start);
        let names = memchr::memchr2_iter(b'r', b'R', bytes).filter(is_name);
        // A few pairs of numbers may be shapes or ranges, unless they are asked about.
        let pairs = memchr::memchr_iter(b'(', bytes).filter(is_name).filter(is_meant).zip(1..);
        let is_asked = |start: usize| bytes[start..].iter().take(24).any(|&byte| byte == b'?');
        let pairs = pairs.filter(|&(start, count)| count >= ENOUGH_CELLS || is_asked(start));
        let moves = || placements::starts(text, self.notation);
        text.len() >= 4 && names.chain(moves()).chain(pairs.map(|it| it.0)).any(|it| is_meant(&it))
    }

    /// Whether the digits of `text`, whatever stands between them, are the clues or the solution in their
    /// order, or a run of true moves that are each a row, a column and a digit.
    fn has_digits(&self, text: &str) -> bool {
        let digits = Vec::from_iter(text.bytes().filter(u8::is_ascii_digit).map(|it| it - b'0'));
        let size = self.notation.size();
        let are_true = |run: &[u8], solution: &[u8], first: u8| {
            let place =
                |number: u8| number.checked_sub(first).map(usize::from).filter(|&it| it < size);
            let cell = |it: &[u8]| Some(place(it[0])? * size + place(it[1])?);
            // A move that is repeated is no more evidence.
            run.chunks(3).all(|it| cell(it).is_some_and(|cell| solution[cell] == it[2]))
                && run.chunks(3).skip(1).all(|it| it != &run[..3])
        };
        let has_moves = |run: &[u8]| {
            self.solutions().any(|solution| (0..=1).any(|first| are_true(run, solution, first)))
        };
        let filled = |values: &[u8]| {
            Vec::from_iter(values.iter().copied().filter(|it| (1..=9).contains(it)))
        };
        let has_all = |values: &[u8]| {
            let wanted = filled(values);
            wanted.len() >= MANY_CLUES && memchr::memmem::find(&filled(&digits), &wanted).is_some()
        };
        digits.len() >= MANY_CLUES
            && (has_all(self.puzzle.values())
                || (self.are_moved && digits.len() >= 81 && self.solutions().any(has_all))
                || digits.windows(3 * ENOUGH_MOVES).any(has_moves))
    }

    /// Whether the record has now quoted enough: rows of the puzzle, units of the solution, or the
    /// digits that fill the blanks.
    fn quotes_cells(&mut self, text: &str) -> bool {
        let (cells, starts) = cells_in(text, self.notation);
        for (cell, byte) in starts {
            let Some(row) = cells.get(cell..cell + self.notation.size()) else { break };
            self.quoted += match self.weight(row, text) {
                Some(weight) if !is_example(text, byte) => weight,
                // One example may be true of this puzzle by chance, but hardly two long ones.
                Some(ENOUGH_CELLS..) => ENOUGH_CELLS.div_ceil(2),
                _ => 0,
            };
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

/// Whether the words that lead to `start`, in the same message, call what follows an example.
fn is_example(text: &str, start: usize) -> bool {
    let lead = String::from_utf8_lossy(&text.as_bytes()[start.saturating_sub(120)..start]);
    let lead = lead.to_lowercase();
    let lead = lead.rsplit_once("\"},").map_or(&*lead, |(_, message)| message);
    let count = |words: &[&str]| words.iter().flat_map(|it| lead.matches(it)).count();
    count(&EXAMPLES) > count(&NO_EXAMPLES)
}
