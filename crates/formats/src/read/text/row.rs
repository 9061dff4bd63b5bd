//! Splits a line into the nine cells of a row, or the 81 of a grid.

use ninefold_core::{Candidates, Cell, Digit, Grid};

use crate::batch::Position;
use crate::fault::Cause;
use crate::read::cells::{Cells, Symbols, is_bar, is_bracket, is_decoration, is_quote};

/// The blank of a spreadsheet, where a cell is simply empty.
pub(super) const EMPTY: char = ' ';

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    /// No digit for a blank, one for a clue, and several for pencil marks.
    pub(super) cells: [Candidates; 9],
    /// How it writes a blank, if it has one.
    pub(super) blank: Option<char>,
    /// How many empty fields follow it, where empty fields are also blanks.
    pub(super) padding: Option<usize>,
}

pub(super) enum Split {
    Row(Row),
    Grid(Grid),
}

impl Row {
    fn new(values: [u8; 9], blank: Option<char>) -> Row {
        Row {
            cells: values.map(|value| Digit::new(value).into_iter().collect()),
            blank,
            padding: None,
        }
    }

    /// Whether it counts up from 0 or 1, as the column numbers above a grid do.
    pub(super) fn is_ruler(&self) -> bool {
        let counting_from = |first: u8| Row::new(std::array::from_fn(|k| first + k as u8), None);
        [0, 1].into_iter().any(|first| self.cells == counting_from(first).cells)
    }

    /// Its symbol, if it is all blanks that could as well be a rule.
    pub(super) fn hollow(&self, symbols: Symbols) -> Option<char> {
        let is_doubtful = |&blank: &char| blank == EMPTY || symbols.may_rule(blank);
        self.blank.filter(is_doubtful).filter(|_| self.cells.iter().all(|cell| cell.is_empty()))
    }
}

/// The grid with these rows.
pub(super) fn assemble(rows: &[Row; 9]) -> Result<Position, Cause> {
    let mut paddings = rows.iter().filter_map(|row| row.padding);
    if let Some(first) = paddings.next() {
        let may_be_shifted = first > 0 && rows.iter().all(|row| row.cells[0].is_empty());
        if may_be_shifted || paddings.any(|padding| padding != first) {
            return Err(Cause::EmptyColumns);
        }
    }
    let marks = Cell::ALL.map(|cell| rows[cell.row()].cells[cell.column()]);
    let mut grid = Grid::EMPTY;
    for (cell, candidates) in Cell::ALL.into_iter().zip(marks) {
        candidates.single().into_iter().for_each(|digit| grid.set(cell, digit));
    }
    let has_marks = marks.iter().any(|cell| !cell.is_empty() && cell.single().is_none());
    if has_marks && marks.contains(&Candidates::NONE) {
        return Err(Cause::MarksAndBlanks);
    }
    Ok(Position { grid, marks: has_marks.then(|| Box::new(marks)) })
}

/// The fast path: nine digits or dots, with nothing else but spaces and bars.
pub(super) fn plain(line: &str) -> Option<Row> {
    let (mut values, mut count) = ([0; 9], 0);
    for byte in line.bytes().filter(|byte| !matches!(byte, b' ' | b'|')) {
        let value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        *values.get_mut(count).filter(|_| value <= 9)? = value;
        count += 1;
    }
    (count == 9).then(|| Row::new(values, None))
}

/// Tries the splitters in order: brackets, a delimiter, white space, characters.
pub(super) fn split(line: &str, symbols: Symbols) -> Option<Split> {
    let line = without_remark(line);
    let groups = || innermost(line).filter(|group| group.len() > 2);
    from_tokens(groups().flat_map(words), symbols)
        .or_else(|| from_characters(groups().flat_map(words), symbols))
        .or_else(|| {
            from_tokens(delimited(line)?.map(unquoted), symbols).map(|split| padded(split, 0))
        })
        .or_else(|| from_tokens(words(line), symbols))
        .or_else(|| wide_sheet(line, symbols))
        .or_else(|| pencil_marks(line))
        .or_else(|| from_characters(words(line), symbols))
        .or_else(|| from_tokens(spaced_boxes(line)?, symbols))
}

/// A row of a spreadsheet that has empty columns to the right of its grid.
fn wide_sheet(line: &str, symbols: Symbols) -> Option<Split> {
    let fields = delimited(line)?.map(unquoted);
    let padding =
        fields.clone().skip(9).try_fold(0, |count, field| field.is_empty().then_some(count + 1))?;
    from_tokens(fields.take(9), symbols).map(|split| padded(split, padding))
}

fn padded(mut split: Split, padding: usize) -> Split {
    if let Split::Row(row @ Row { blank: Some(EMPTY), .. }) = &mut split {
        row.padding = Some(padding);
    }
    split
}

/// The first token that is no cell, if the line is otherwise a row.
pub(super) fn odd_token(line: &str, symbols: Symbols) -> Option<&str> {
    let nine = |tokens: Vec<_>| Some(tokens).filter(|tokens| tokens.len() == 9);
    let fields = delimited(line).and_then(|fields| nine(fields.map(unquoted).take(10).collect()));
    let tokens: Vec<&str> = fields.or_else(|| nine(words(line).take(10).collect()))?;
    let (cells, odd): (Vec<&str>, Vec<&str>) =
        tokens.iter().partition(|token| word_value(token, symbols).is_some());
    let has_digit = cells.iter().any(|cell| cell.starts_with(char::is_numeric));
    odd.first().copied().filter(|_| has_digit && odd.len() <= 3)
}

/// How many cells a line that could not be split seems to have.
pub(super) fn width(line: &str, symbols: Symbols) -> usize {
    let is_narrow = |field: &str| unquoted(field).len() <= 2;
    if let Some(fields) = delimited(line).filter(|fields| fields.clone().all(is_narrow)) {
        return fields.count();
    }
    let has_groups = innermost(line).any(|group| group.len() > 2);
    let tokens: Vec<&str> =
        if has_groups { innermost(line).flat_map(words).collect() } else { words(line).collect() };
    let cells =
        |token: &&str| if word_value(token, symbols).is_some() { 1 } else { token.chars().count() };
    tokens.iter().map(cells).sum()
}

/// What stands in each innermost pair of brackets, or after a bracket that stays open.
pub(super) fn innermost(line: &str) -> impl Iterator<Item = &str> {
    line.match_indices(['[', '(', '{']).filter_map(|(index, _)| {
        let rest = &line[index + 1..];
        let end = rest.find(is_bracket).unwrap_or(rest.len());
        (!rest[end..].starts_with(['[', '(', '{'])).then_some(&rest[..end])
    })
}

fn without_remark(line: &str) -> &str {
    let end = [line.find(" #"), line.find("//")].into_iter().flatten().min();
    end.map_or(line, |end| &line[..end])
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_decoration).filter(|word| !word.is_empty())
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(is_quote).trim()
}

/// The fields of `line`, empty ones included.
fn delimited(line: &str) -> Option<impl Iterator<Item = &str> + Clone> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter));
    let inside = match delimiter {
        Some(_) => line,
        None => between_bars(line)?,
    };
    Some(inside.split(move |symbol| delimiter.map_or(is_bar(symbol), |other| other == symbol)))
}

fn between_bars(line: &str) -> Option<&str> {
    line.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)
}

/// The cells of `| 5 3   |   7   |       |`, where a blank is a space.
fn spaced_boxes(line: &str) -> Option<impl Iterator<Item = &str>> {
    let boxes = between_bars(line)?.split(is_bar);
    let is_box = |text: &str| matches!(text.as_bytes(), [b' ', _, b' ', _, b' ', _, b' ']);
    let cells = boxes.clone().flat_map(|text| [1, 3, 5].map(|index| text[index..=index].trim()));
    boxes.into_iter().all(is_box).then_some(cells)
}

/// The value of a token that is one cell, and the symbol if that is a blank.
fn word_value(token: &str, symbols: Symbols) -> Option<(u8, Option<char>)> {
    let mut characters = token.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some((0, Some(EMPTY))),
        (Some(symbol), None) => {
            symbols.value(symbol).map(|value| (value, Some(symbol).filter(|_| value == 0)))
        }
        // Data frames and NumPy write whole numbers as 5.0 or 5. beside gaps.
        (Some(digit @ '0'..='9'), Some('.')) if matches!(characters.as_str(), "" | "0") => {
            Some((digit as u8 - b'0', None))
        }
        _ => matches!(token, "-1" | "null" | "None" | "nil" | "nan" | "NaN").then_some((0, None)),
    }
}

fn from_tokens<'a>(tokens: impl Iterator<Item = &'a str>, symbols: Symbols) -> Option<Split> {
    let (mut cells, mut blank) = (Cells::new(), None);
    for token in tokens {
        let (value, symbol) = word_value(token, symbols)?;
        cells.push(value);
        blank = blank.or(symbol);
    }
    let is_rule = |grid: &Grid| {
        *grid == Grid::EMPTY && blank.is_some_and(|blank| blank == EMPTY || symbols.may_rule(blank))
    };
    match cells.row() {
        Some(values) => Some(Split::Row(Row::new(values, blank))),
        None => cells.grid().filter(|grid| !is_rule(grid)).map(Split::Grid),
    }
}

fn from_characters<'a>(words: impl Iterator<Item = &'a str>, symbols: Symbols) -> Option<Split> {
    let (mut size, mut is_even) = (None, true);
    let characters = words.flat_map(|word| {
        let length = word.chars().count();
        is_even &= *size.get_or_insert(length) == length;
        word.split_inclusive(|_| true)
    });
    // In uneven groups, a number beside a short puzzle could make up the 81.
    from_tokens(characters, symbols).filter(|split| is_even || matches!(split, Split::Row(_)))
}

/// Nine groups of rising digits.
fn pencil_marks(line: &str) -> Option<Split> {
    let mut words = words(line);
    let mut row = Row::default();
    for cell in &mut row.cells {
        let word = words.next()?.as_bytes();
        let digits = word.iter().map(|byte| Digit::new(byte.wrapping_sub(b'0')));
        *cell = digits.collect::<Option<_>>().filter(|_| word.is_sorted_by(|a, b| a < b))?;
    }
    (words.next().is_none() && !line.contains(',')).then_some(Split::Row(row))
}
