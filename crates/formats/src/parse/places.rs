//! Finds the grids in any text, and where their cells are, in time linear in its length.
//!
//! Words and colons cut a line into *stretches*. A stretch that splits into a grid's cells is a
//! grid, and one that splits into a row's goes on the stack.

use std::ops::Range;

use super::cells::{Cells, Label};
use super::punctuation::{is_bar, is_decoration};
use super::stack::{Drawn, Gap, Stack};
use super::{array, line, markup, run, split};
use crate::{Cause, Notation, Position, json, offset};

/// A grid in some text, or an attempt at one.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub(crate) position: Result<Position, Cause>,
    /// The digit of each cell, or 0, as far as there are cells.
    pub(crate) values: Vec<u8>,
    /// The bytes that each is written in.
    pub(crate) cells: Vec<Range<usize>>,
}

/// The whole grids in a field. In JSON they may be at any depth.
pub(crate) fn find(text: &str, is_json: bool, notation: &Notation) -> Vec<Spot> {
    let mut spots = if is_json { in_json(text, notation) } else { in_text(text, notation) };
    spots.retain(|spot| spot.cells.len() >= notation.cells() && spot.position.is_ok());
    spots
}

fn in_json(json: &str, notation: &Notation) -> Vec<Spot> {
    let moved = |part: &str, mut spots: Vec<Spot>| {
        let start = offset(json, part);
        let cells = spots.iter_mut().flat_map(|spot| &mut spot.cells);
        cells.for_each(|cell| *cell = cell.start + start..cell.end + start);
        spots
    };
    match json.as_bytes() {
        short if short.len() < notation.cells() => Vec::new(),
        [b'"', .., b'"'] => {
            let inside = &json[1..json.len() - 1];
            let text = markup::unescaped(inside);
            let mut spots = in_text(&text.text, notation);
            spots.iter_mut().for_each(|spot| text.restore(&mut spot.cells));
            moved(inside, spots)
        }
        [b'[' | b'{', ..] => {
            if json.starts_with('[')
                && let Ok(cells) = array::cells(json, notation)
            {
                return vec![Spot::new(cells.position(notation), &cells, json)];
            }
            let values = json::values(json).into_iter();
            values.flat_map(|value| moved(value, in_json(value, notation))).collect()
        }
        _ => in_text(json, notation),
    }
}

/// The grids of `text` and the attempts at one, in order.
pub(super) fn in_text(text: &str, notation: &Notation) -> Vec<Spot> {
    // CSV has a chat, or the blocks of a message, as the text of its JSON.
    if json::lists_objects(text) && json::check(text).is_ok() {
        return in_json(text, notation);
    }
    let plain = markup::plain(text, notation);
    let mut finder =
        Finder { text: &plain.text, notation, stack: Stack::new(notation), spots: Vec::new() };
    plain.text.split('\n').for_each(|line| finder.read(without_stop(line, notation)));
    finder.end();
    finder.spots.iter_mut().for_each(|spot| plain.restore(&mut spot.cells));
    finder.spots
}

/// The fast path: the cells of one grid as a word among others, which have nothing like a row.
pub(super) fn lone_run(text: &str, notation: &Notation) -> Option<Position> {
    let run = text.split_ascii_whitespace().find(|word| word.len() >= notation.cells())?;
    let grid = notation.plain_grid(run.as_bytes())?;
    let (before, rest) = text.split_at(offset(text, run));
    let is_words =
        |it: &str| it.is_empty() || (is_prose(it, notation) && !it.contains(['<', '\\']));
    (is_words(before) && is_words(rest[run.len()..].trim_ascii())).then(|| grid.into())
}

impl Spot {
    /// Whether it is the start of a grid.
    pub(super) fn is_cut(&self, notation: &Notation) -> bool {
        let is_short = matches!(
            self.position,
            Err(Cause::Rows(..) | Cause::Length(..) | Cause::StrippedZeros(..))
        );
        is_short && self.values.len() < notation.cells()
    }

    fn new(position: Result<Position, Cause>, cells: &Cells, text: &str) -> Spot {
        let values = position.as_ref().map(|it| it.grid.as_ref().values().to_vec());
        let values = values.unwrap_or_else(|_| cells.values());
        let mut cells = cells.places(text);
        // A dot after some digits ends a sentence. After all of them, it makes each a float.
        let is_bare =
            |cell: &Range<usize>| text[cell.clone()].ends_with(|it: char| it.is_numeric());
        if cells.iter().any(is_bare) {
            let stops = cells.iter_mut().filter(|it| it.len() > 1 && text[..it.end].ends_with('.'));
            stops.for_each(|cell| cell.end -= 1);
        }
        Spot { position, values, cells }
    }
}

struct Finder<'a> {
    text: &'a str,
    notation: &'a Notation,
    stack: Stack,
    spots: Vec<Spot>,
}

impl Finder<'_> {
    fn read(&mut self, line: &str) {
        let notation = self.notation;
        if is_prose(line, notation) {
            return self.end();
        }
        let has_words = words(line, notation).next().is_some();
        if (!has_words || line.contains(is_bar))
            && let Some(cells) = split::split(line, notation)
        {
            return self.add(cells);
        }
        if !line.contains(char::is_alphanumeric) && run::find(line, notation).next().is_none() {
            return self.stack.pass(if line.trim().is_empty() { Gap::Blank } else { Gap::Rule });
        }
        let (mut label, mut start) = (0, 0);
        for word in breaks(line, notation).chain([&line[line.len()..]]) {
            let stretch = &line[start..offset(line, word)];
            let is_whole = !has_words && word != ":" && label == 0;
            if (is_whole || stretch.len() >= notation.size() - 1)
                && self.stretch(line, &line[label..start], stretch, is_whole)
            {
                label = offset(line, word);
            }
            start = offset(line, word) + word.len();
        }
        if label == 0 {
            self.end();
        }
    }

    /// Takes the cells of a stretch of `line`, and returns whether it has any that count.
    fn stretch(&mut self, line: &str, label: &str, stretch: &str, is_whole: bool) -> bool {
        let notation = self.notation;
        // What ends the sentence before, or starts an item of a list, is no cell.
        let is_after_word = label.ends_with(char::is_alphanumeric);
        let stretch = stretch.strip_prefix('.').filter(|_| is_after_word).unwrap_or(stretch);
        let item = stretch.trim_start().trim_start_matches("- ").trim_start_matches("* ");
        let sentence = item.trim_end().strip_suffix('.');
        let mut has_run = false;
        for text in run::find(stretch, notation).map(|run| run::trimmed(run, notation)) {
            let position = run::in_line(line, text, notation).map_err(|flaw| flaw.cause);
            self.spot(position, &split::loosely(text, notation));
            has_run = true;
        }
        let may_be_cell = |symbol| notation.is_cell(symbol) || matches!(symbol, 'n' | 'N' | '|');
        if has_run || (!is_whole && item.matches(may_be_cell).count() < 4) {
            return has_run;
        }
        let mut readings = [stretch, item].into_iter().chain(sentence);
        let Some(mut cells) = readings.find_map(|text| split::split(text, notation)) else {
            let cells = split::loosely(sentence.unwrap_or(item), notation);
            let (count, size) = (cells.len(), notation.size());
            let is_row = line::row_like(notation).contains(&count);
            let is_meant = is_whole || (is_row_label(label) && self.stack.has_rows());
            let counts = count > 1 && (!is_row || is_meant);
            if counts && is_row {
                self.stack.push(1, cells, Some(Cause::RowLength(size, count).into()));
            } else if counts {
                self.spot(Err(Cause::miscount(notation.cells(), count)), &cells);
            }
            return counts;
        };
        if label.contains(char::is_alphanumeric) {
            cells.label = if cells.label == Label::None { Label::Words } else { cells.label };
            // Any words may lead into a grid, but those of a later row must say that it is one.
            if !is_row_label(label) {
                self.end();
            }
        }
        self.add(cells);
        true
    }

    fn add(&mut self, cells: Cells) {
        if cells.len() == self.notation.size() {
            return self.stack.push(1, cells, None);
        }
        self.spot(cells.position(self.notation), &cells);
    }

    /// Adds a grid that is all on one line, and so ends any drawn one.
    fn spot(&mut self, position: Result<Position, Cause>, cells: &Cells) {
        self.end();
        self.spots.push(Spot::new(position, cells, self.text));
    }

    fn end(&mut self) {
        self.stack.end();
        for Drawn { rows, position } in self.stack.drawn.drain(..) {
            let cells = Cells::of_rows(rows.iter().map(|row| &row.cells));
            let (size, good) =
                (self.notation.size(), rows.iter().take_while(|it| it.fault.is_none()).count());
            let position = position.map_err(|fault| match rows.get(good..) {
                Some([last]) if good > 0 && last.cells.len() < size => {
                    Cause::Length(size * size, cells.len())
                }
                _ => fault.cause,
            });
            self.spots.push(Spot::new(position, &cells, self.text));
        }
    }
}

/// `line` without a full stop that touches the last of a row of separate cells.
fn without_stop<'a>(line: &'a str, notation: &Notation) -> &'a str {
    let ends_in_row = |line: &&str| {
        line.rsplit(' ').take(notation.size()).filter(|it| it.len() == 1).count() == notation.size()
    };
    line.trim_end().strip_suffix('.').filter(ends_in_row).unwrap_or(line)
}

/// The fast path: a line with words, and too few cells between any two of them to make a row.
fn is_prose(line: &str, notation: &Notation) -> bool {
    let (mut has_word, mut cells, enough) = (false, 0, notation.size() * 2 / 3);
    for byte in line.bytes() {
        if matches!(byte, b'|' | b'n' | b'N' | 0x80..) || notation.is_cell(byte.into()) {
            cells += 1;
            if cells > enough {
                return false;
            }
        } else if byte.is_ascii_alphabetic()
            && !matches!(byte, b'u' | b'l' | b'o' | b'e' | b'a' | b'i' | b'E' | b'A')
        {
            // The other letters may be those of `null`, of `NA` or of an exponent.
            (has_word, cells) = (true, 0);
        }
    }
    has_word
}

/// Whether the end of `label` names a row, as `r5`, `5`, `E` and `Fifth row` do.
fn is_row_label(label: &str) -> bool {
    let tail = (label.len().saturating_sub(40)..).find(|&index| label.is_char_boundary(index));
    let label = label[tail.unwrap_or(0)..].to_ascii_lowercase();
    let mut words = label.split(|symbol: char| !symbol.is_alphabetic()).filter(|it| !it.is_empty());
    let has_number = label.contains(char::is_numeric);
    label.contains("row") || words.all(|word| word == "r" || (word.len() == 1 && !has_number))
}

/// The words of `line` that are neither cells nor numbers.
fn words<'a>(line: &'a str, notation: &'a Notation) -> impl Iterator<Item = &'a str> {
    breaks(line, notation).filter(|word| word.starts_with(char::is_alphanumeric))
}

/// What ends a stretch: a word, a colon, or a sign that belongs in no grid.
fn breaks<'a>(line: &'a str, notation: &'a Notation) -> impl Iterator<Item = &'a str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        loop {
            let is_inside = |it: char| {
                notation.is_cell(it) || it.is_ascii_digit() || (is_decoration(it) && it != ':')
            };
            let (index, symbol) = rest.char_indices().find(|&(_, symbol)| !is_inside(symbol))?;
            let (mut start, mut end) = (index, index + symbol.len_utf8());
            if symbol.is_alphanumeric() {
                start = rest[..index].trim_end_matches(char::is_alphanumeric).len();
                end = rest.len() - rest[index..].trim_start_matches(char::is_alphanumeric).len();
            }
            let word = &rest[start..end];
            rest = &rest[end..];
            let is_exponent =
                word.trim_start_matches('0').eq_ignore_ascii_case("e") && rest.starts_with("+0");
            if !is_exponent && notation.token(word).is_none() {
                return Some(word);
            }
        }
    })
}
