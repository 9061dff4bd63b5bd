//! Splits a line into the cells of a row, or those of a whole grid.

use ninefold_core::Candidates;

use super::cells::{Cells, EMPTY, Label};
use super::notation::Notation;
use super::punctuation::{is_bar, is_bracket, is_decoration, is_quote, words};

/// Splits a line, which may have a label before its cells and a remark after them.
pub(crate) fn split(line: &str, notation: &Notation) -> Option<Cells> {
    let unlabelled = |line| {
        let bare = without_remark(line);
        any_way(bare, notation).or_else(|| pencil_marks(line, notation))
    };
    // Most rows of large grids are just these.
    let is_bare = || line.bytes().all(|it| it.is_ascii_alphanumeric() || b" .-".contains(&it));
    let spaced = || from_tokens(is_bare().then(|| line.split_ascii_whitespace())?, notation);
    let labelled = || {
        let (label, rest) = label(line, notation)?;
        let mut cells = unlabelled(rest)?;
        cells.label = label;
        Some(cells).filter(|cells| label == Label::Words || cells.len() == notation.size())
    };
    plain_row(line, notation).or_else(spaced).or_else(|| {
        let Some(mut cells) = unlabelled(line) else { return labelled() };
        if delimited(line).is_some_and(|fields| fields.count() == notation.size() + 1) {
            cells.if_numbered = labelled().map(Box::new);
        }
        Some(cells)
    })
}

/// The fast path: digits and dots, in a grid so small that two digits side by side are no number.
#[inline]
pub(super) fn plain_row(line: &str, notation: &Notation) -> Option<Cells> {
    let tokens = line.bytes().enumerate().filter(|(_, byte)| !matches!(byte, b' ' | b'|'));
    let is_plain = |count: usize, (_, byte)| {
        (count < 9 && matches!(byte, b'.' | b'0'..=b'9')).then_some(count + 1)
    };
    (tokens.clone().try_fold(0, is_plain)? == notation.size()).then_some(())?;
    let mut cells = Cells::default();
    for (index, byte) in tokens {
        cells.push(Candidates::of_value(notation.value(byte.into())?), &line[index..=index]);
    }
    Some(cells)
}

/// The first way to give a row or a grid: by brackets, a delimiter, white space or characters.
fn any_way(line: &str, notation: &Notation) -> Option<Cells> {
    let may_be_uneven = !line.contains(',');
    let bracketed = || innermost(line).flat_map(words);
    from_tokens(bracketed(), notation)
        .or_else(|| from_characters(bracketed(), may_be_uneven, notation))
        .or_else(|| sheet(line, notation, true))
        .or_else(|| from_tokens(words(line), notation))
        .or_else(|| sheet(line, notation, false))
        .or_else(|| pencil_marks(line, notation))
        .or_else(|| from_characters(words(line), may_be_uneven, notation))
        .or_else(|| from_tokens(spaced_boxes(line, notation)?, notation))
        .or_else(|| from_tokens(characters(line).filter(|_| notation.blank == ' '), notation))
}

/// A row of a spreadsheet. Unless it `is_exact`, it has empty columns to the right of its grid.
fn sheet(line: &str, notation: &Notation, is_exact: bool) -> Option<Cells> {
    let (fields, width) = (delimited(line)?, if is_exact { usize::MAX } else { notation.size() });
    let mut cells = from_tokens(fields.clone().take(width), notation)?;
    let padding =
        fields.skip(width).try_fold(0, |count, it| it.trim().is_empty().then_some(count + 1))?;
    cells.padding = Some(padding).filter(|_| cells.blank == Some(EMPTY));
    Some(cells)
}

/// The cells that a line seems to have, where anything else counts as a blank.
pub(crate) fn loosely(line: &str, notation: &Notation) -> Cells {
    let mut cells = Cells::default();
    let mut add =
        |token| cells.read(token, notation).unwrap_or_else(|| cells.push(Candidates::NONE, token));
    let is_cell = |field: &str| field.len() <= 2 && !field.contains(is_bracket);
    if let Some(fields) = delimited(line).filter(|fields| fields.clone().all(is_cell)) {
        fields.for_each(add);
        return cells;
    }
    let whole = Some(line).filter(|_| innermost(line).next().is_none());
    for word in innermost(line).chain(whole).flat_map(words) {
        match notation.token(word).filter(|_| !word.ends_with('.')) {
            Some(_) => add(word),
            None => characters(word).for_each(&mut add),
        }
    }
    cells
}

/// The first token that is no cell, if the line is otherwise a row.
pub(super) fn odd_token<'a>(line: &'a str, notation: &Notation) -> Option<&'a str> {
    let size = notation.size();
    let row = |tokens: Vec<_>| Some(tokens).filter(|tokens| tokens.len() == size);
    let fields = delimited(line).and_then(|fields| row(fields.take(size + 1).collect()));
    let tokens: Vec<&str> = fields.or_else(|| row(words(line).take(size + 1).collect()))?;
    let (cells, odd): (Vec<&str>, Vec<&str>) =
        tokens.iter().partition(|token| notation.token(token).is_some());
    let has_digit = cells.iter().any(|cell| cell.starts_with(char::is_numeric));
    odd.first().copied().filter(|_| has_digit && odd.len() <= size / 3)
}

/// The lists in the innermost pairs of brackets, or after a bracket that stays open.
pub(super) fn innermost(line: &str) -> impl Iterator<Item = &str> {
    line.match_indices(['[', '(', '{']).filter_map(|(index, _)| {
        let rest = &line[index + 1..];
        let end = rest.find(is_bracket).unwrap_or(rest.len());
        (end > 2 && !rest[end..].starts_with(['[', '(', '{'])).then_some(&rest[..end])
    })
}

fn without_remark(line: &str) -> &str {
    let end = [line.find(" #"), line.find("//"), line.find(" ED=")].into_iter().flatten().min();
    end.map_or(line, |end| &line[..end])
}

/// The remark after the cells of `line`. Among pencil marks, `#12` is a cell.
pub(crate) fn remark(line: &str) -> Option<&str> {
    memchr::memchr3(b'#', b'/', b'=', line.as_bytes())?;
    let remark = line[without_remark(line).len()..].trim();
    Some(remark).filter(|it| it.contains(char::is_alphabetic) && !it.contains(is_bar))
}

/// A label such as `r5`, `Row 5:`, `5.`, R's `[5,]` or a letter before a bar, and what follows it.
fn label<'a>(line: &'a str, notation: &Notation) -> Option<(Label, &'a str)> {
    let printed = line.trim_start().strip_prefix('[').and_then(|line| line.split_once(",]"));
    if let Some((number, rest)) = printed {
        return Some((Label::Number(number.parse().ok()?), rest));
    }
    let line = line.trim_start_matches(|symbol| is_bar(symbol) || matches!(symbol, ' ' | '"'));
    let (word, rest) = line.split_at(line.find(|symbol: char| !symbol.is_ascii_alphabetic())?);
    let number = rest.trim_start_matches(' ');
    if word.len() == 1 && number.starts_with(is_bar) && notation.size() <= 9 {
        return Some((Label::Words, number));
    }
    let rest = number.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let number = number[..number.len() - rest.len()].parse().ok()?;
    let label = match word.to_ascii_lowercase().as_str() {
        "" => Label::Number(number),
        "r" | "row" => Label::Words,
        _ => return None,
    };
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    let rest = rest.strip_prefix(['.', ')']).filter(|it| it.starts_with(' ')).unwrap_or(rest);
    // A bar also opens the first cell.
    let rest = rest
        .strip_prefix([':', ' ', '\t', ',', ';'])
        .or(rest.starts_with(is_bar).then_some(rest))?;
    Some((label, rest))
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// The fields of `line` without their quotes and padding, empty ones included.
pub(super) fn delimited(line: &str) -> Option<impl Iterator<Item = &str> + Clone> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter));
    let inside = if delimiter.is_some() { line } else { between_bars(line)? };
    let fields = inside.split(move |symbol| delimiter.map_or(is_bar(symbol), |it| it == symbol));
    Some(fields.map(|field| {
        let quoted = field.trim().strip_prefix(is_quote).and_then(|it| it.strip_suffix(is_quote));
        trimmed(quoted.unwrap_or(field))
    }))
}

/// `field` without its padding. Of nothing but spaces, the middle one is kept as the cell.
fn trimmed(field: &str) -> &str {
    let middle = field.get(field.len() / 2..=field.len() / 2).filter(|_| field.trim().is_empty());
    middle.filter(|&middle| middle == " ").unwrap_or(field.trim())
}

fn between_bars(line: &str) -> Option<&str> {
    line.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)
}

/// The cells of `| 5 3   |   7   |       |`, which share out boxes of equal width.
fn spaced_boxes<'a>(line: &'a str, notation: &Notation) -> Option<impl Iterator<Item = &'a str>> {
    let boxes = between_bars(line).unwrap_or(line).split(is_bar);
    let (width, count) = (boxes.clone().next()?.len(), notation.shape.box_columns());
    let is_box = |text: &str| {
        text.len() == width && text.chars().all(|it| it == ' ' || notation.is_clue(it))
    };
    let edge = move |cell: usize| (cell * width).div_ceil(count);
    let cell = move |text: &'a str, cell| match text[edge(cell)..edge(cell + 1)].trim() {
        "" => &text[(2 * cell + 1) * width / (2 * count)..][..1],
        clue => clue,
    };
    let cells = boxes.clone().flat_map(move |text| (0..count).map(move |index| cell(text, index)));
    (width >= count && boxes.into_iter().all(is_box)).then_some(cells)
}

fn from_tokens<'a>(tokens: impl Iterator<Item = &'a str>, notation: &Notation) -> Option<Cells> {
    let (mut cells, mut has_dot, mut has_float) = (Cells::default(), false, false);
    for token in tokens.take(notation.cells() + 1) {
        cells.read(token, notation)?;
        has_dot |= token == ".";
        has_float |= token.len() > 1 && token.bytes().any(|byte| byte == b'.');
    }
    let is_grid = cells.len() == notation.cells() && !cells.is_hollow(notation);
    // Where a dot is a blank, `7.` is two cells.
    ((is_grid || cells.len() == notation.size()) && !(has_dot && has_float)).then_some(cells)
}

fn from_characters<'a>(
    words: impl Iterator<Item = &'a str>,
    may_be_uneven: bool,
    notation: &Notation,
) -> Option<Cells> {
    let (mut size, mut is_even) = (None, true);
    let characters = words.flat_map(|word| {
        let length = word.chars().count();
        is_even &= *size.get_or_insert(length) == length;
        characters(word)
    });
    // In uneven groups, a number beside a short puzzle could make up the count, and so could the
    // numbers above 9 in a short row.
    from_tokens(characters, notation).filter(|cells| is_even || (may_be_uneven && cells.len() <= 9))
}

/// A group of rising digits for each cell. Signs and letters that point out a step are passed over.
pub(super) fn pencil_marks(line: &str, notation: &Notation) -> Option<Cells> {
    let is_sign = |symbol| matches!(symbol, '*' | '#' | '-' | '^' | '@' | '%' | '&' | '~' | '$');
    let is_tag = |symbol: char| symbol.is_ascii_alphabetic() && !notation.is_cell(symbol);
    let mut cells = Cells::default();
    let words = line.split(is_decoration).filter(|it| !it.chars().all(|c| is_sign(c) && c != '-'));
    for word in words.take(notation.size() + 1) {
        let word = word.strip_prefix(is_tag).or(word.strip_suffix(is_tag)).unwrap_or(word);
        // What a step removes comes last, after a minus.
        let (mut last, mut digits) = (0, Candidates::NONE);
        for symbol in word.chars() {
            last =
                if is_sign(symbol) { 0 } else { notation.value(symbol).filter(|&it| it > last)? };
            digits |= Candidates::of_value(last);
        }
        cells.push(Some(digits).filter(|it| !it.is_empty())?, word.trim_matches(is_sign));
    }
    let has_signs = line.contains(|symbol: char| is_sign(symbol) || symbol.is_alphabetic());
    let may_be_numbers = notation.size() > 9 && !line.contains(char::is_alphabetic);
    let is_marks =
        !has_signs || line.contains(is_bar) || cells.digits.iter().any(|it| it.len() > 1);
    let is_row = cells.len() == notation.size() && !line.contains(',');
    (is_row && is_marks && !may_be_numbers).then_some(cells)
}
