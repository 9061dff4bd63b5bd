//! What one line of a file is, taken by itself.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use ninefold_core::Shape;

use super::cells::Cells;
use super::notation::{Notation, WIDEST};
use super::punctuation::{
    is_binary, is_bracket, is_comment, is_decoration, is_missing, is_separator, words,
};
use super::{run, saved, split};
use crate::{Cause, Flaw, offset, variant};

/// A word of so many letters and digits may be a puzzle. In a link half as many may be, and a
/// quarter if the link is all of its line.
const SHORTEST_PACKED: usize = 80;

/// A shorter run of cells among words is taken for a number.
const SHORTEST_FRAGMENT: usize = 20;

pub(crate) enum Line<'a> {
    Blank,
    Comment,
    /// A heading in square brackets.
    Section(&'a str),
    /// Words.
    Title,
    /// A border or a divider.
    Rule,
    /// A row of a drawn grid, and what is wrong with it.
    Row(Cells, Option<Flaw>),
    /// It has a puzzle in a notation for variants.
    Variant(variant::Found<'a>),
    /// It has a long run of cells.
    Runs,
    /// It has a grid's cells in groups.
    Spread(Cells),
    /// It looks like cells or stands in for them, but is none of the above.
    Bad(Flaw),
}

/// The line without its end, and without what editors and `cat` leave in it.
pub(crate) fn clean(line: &str) -> Cow<'_, str> {
    let line = line.trim_end_matches(['\n', '\r', '\x1a']);
    if line.is_ascii() {
        return line.into();
    }
    // Word processors join three dots.
    line.replace(['\u{feff}', '\u{200b}'], "").replace('…', "...").into()
}

/// A comment without its sign.
pub(crate) fn uncommented(comment: &str) -> &str {
    comment.trim_start().trim_start_matches(['#', '%'])
}

pub(crate) fn classify<'a>(line: &'a str, notation: &Notation) -> Line<'a> {
    // The fast path for a border, which has too many dashes to be a row of blanks.
    let dashes = || line.bytes().filter(|&byte| byte == b'-').count();
    if line.is_empty() {
        return Line::Blank;
    } else if line.bytes().all(|byte| b"-+|".contains(&byte))
        && dashes() > notation.size()
        && notation.blank != '-'
    {
        return Line::Rule;
    }
    // The fast path for the line of a large puzzle, which every source is first tried as 9×9 for.
    if line.len() > 3 * notation.cells().max(81)
        && let Some(cause @ Cause::OtherSize(..)) = run::explain(line, notation)
    {
        return Line::Bad(cause.at(0..line.len()));
    }
    // The sign may be that of a number, as in `#12`.
    let is_numbered = || {
        let first = line.split([' ', '\t', ':', ',', ';']).next().unwrap_or_default();
        first[1..].trim_end_matches(['.', ')']).parse::<u32>().is_ok()
            && run::find(line, notation).next().is_some()
    };
    if is_comment(line) && !(line.starts_with('#') && is_numbered()) {
        // A sign may also point out the first cell of a row of pencil marks.
        let is_sign = line.trim_start()[1..].starts_with(|next| notation.is_clue(next));
        let row = Some(line).filter(|_| is_sign).and_then(|it| split::pencil_marks(it, notation));
        return row.map_or(Line::Comment, |row| Line::Row(row, None));
    }
    if let Some(found) = variant::find(line, notation) {
        return Line::Variant(found);
    }
    if run::find(line, notation).next().is_some() || saved::games(line).next().is_some() {
        return Line::Runs;
    }
    match split::split(line, notation) {
        Some(cells) if cells.len() == notation.size() => Line::Row(cells, None),
        Some(cells) => Line::Spread(cells),
        None if line.trim().is_empty() => Line::Blank,
        None => section(line.trim()).map_or_else(|| leftover(line, notation), Line::Section),
    }
}

/// With this many cells, a bad line is a damaged row of a grid rather than a record of its own.
pub(super) fn row_like(notation: &Notation) -> RangeInclusive<usize> {
    1..=notation.size() * 4 / 3
}

fn section(line: &str) -> Option<&str> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    let is_word = |symbol: char| symbol.is_alphanumeric() || symbol == ' ';
    (name.starts_with(char::is_alphabetic) && name.chars().all(is_word)).then_some(name)
}

/// A line that is no puzzle and no row may be skipped only if it neither looks like cells nor
/// stands in for them.
fn leftover(line: &str, notation: &Notation) -> Line<'static> {
    let whole = |cause: Cause| cause.in_part(line, line.trim());
    if is_binary(line) {
        return Line::Bad(whole(Cause::Binary));
    }
    let content = split::innermost(line).next().filter(|group| group.len() > 12).unwrap_or(line);
    let (cells, others) = census(content, notation);
    let is_dots = others == 0
        && cells >= (notation.size() * 2 / 3).max(4)
        && content.contains('.')
        && !content.contains(|symbol| notation.may_rule(symbol));
    if !content.contains(char::is_numeric) && !is_dots {
        let otherwise = if line.contains(char::is_alphabetic) { Line::Title } else { Line::Rule };
        return stand_in(line).map_or(otherwise, Line::Bad);
    }
    let found = split::loosely(line, notation);
    let count = found.len();
    let is_foreign = |&(_, c): &(usize, char)| !is_decoration(c) && !notation.is_cell(c);
    let flaw = if let Some(size) = other_size(line, notation) {
        whole(Cause::OtherSize(notation.size(), size))
    } else if let Some(flaw) =
        run::spaces_as_blanks(line, notation).or_else(|| known_field(line, others == 0, notation))
    {
        return Line::Bad(flaw);
    } else if let Some(token) = split::odd_token(content, notation) {
        return Line::Row(found, Some(Cause::value(notation.size(), token).in_part(line, token)));
    } else if others * 3 > cells || is_date(line) || is_picture_size(line) {
        return fragment(line, notation).or_else(|| stand_in(line)).map_or(Line::Title, Line::Bad);
    } else if let Some((index, symbol)) = content.char_indices().find(is_foreign) {
        notation.foreign(content, index, symbol).moved(offset(line, content))
    } else if row_like(notation).contains(&count) {
        whole(Cause::RowLength(notation.size(), count))
    } else {
        whole(Cause::miscount(notation.cells(), count))
    };
    if row_like(notation).contains(&count) { Line::Row(found, Some(flaw)) } else { Line::Bad(flaw) }
}

/// How many characters of `text` are cells, and how many are neither cells nor decoration.
fn census(text: &str, notation: &Notation) -> (usize, usize) {
    let (mut cells, mut all) = (0, 0);
    for word in words(text) {
        // The letters of `Grid` are digits of a large puzzle, but are not meant so.
        let is_word = word.len() > 1 && word.chars().all(char::is_alphabetic);
        let is_cell = |&c: &char| notation.value(c).is_some_and(|it| it == 0 || !is_word);
        cells += word.chars().filter(|symbol| is_cell(symbol) || symbol.is_numeric()).count();
        all += word.chars().count();
    }
    (cells, all - cells)
}

/// The size of the grid that `line` is a row of, if that is far from the source's.
fn other_size(line: &str, notation: &Notation) -> Option<usize> {
    let line =
        line.trim_matches(|symbol| is_bracket(symbol) || symbol == ' ').trim_end_matches('\t');
    let tokens: Vec<&str> = match split::delimited(line).filter(|_| !line.contains('|')) {
        Some(fields) => fields.take(WIDEST + 1).collect(),
        None => words(line).take(WIDEST + 1).collect(),
    };
    let (size, ours) = (tokens.len(), notation.size());
    let is_cell = |token: &&str| match token.parse::<isize>() {
        Ok(number) => number.unsigned_abs() <= size,
        Err(_) => token.len() <= 1 && run::fits(token.trim(), size),
    };
    let is_far = Shape::SIZES.contains(&size) && size.abs_diff(ours) > ours / 3;
    (is_far && tokens.iter().all(is_cell)).then_some(size)
}

/// A field that is something known, such as a puzzle of another size.
fn known_field(line: &str, is_all_cells: bool, notation: &Notation) -> Option<Flaw> {
    line.split(is_separator).find_map(|field| {
        let cause = run::explain(field, notation)?;
        // Sixteen digits among words are more likely an identifier.
        (is_all_cells || field.len() != 16).then(|| cause.in_part(line, field))
    })
}

/// The start of a puzzle among words.
fn fragment(line: &str, notation: &Notation) -> Option<Flaw> {
    let is_fragment = |field: &&str| {
        field.len() >= SHORTEST_FRAGMENT
            && field.contains(char::is_numeric)
            && field.chars().all(|symbol| notation.is_cell(symbol))
    };
    let field = line.split(is_separator).find(is_fragment)?;
    Some(Cause::Length(notation.cells(), field.chars().count()).in_part(line, field))
}

/// What stands where a puzzle should: a word for a missing value, or a packed puzzle.
fn stand_in(line: &str) -> Option<Flaw> {
    let text = line.trim();
    // A word for a missing value can also start a title, such as `None of these is hard`.
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    let is_alone = is_missing(first) && (first.contains('/') || !rest.contains(char::is_lowercase));
    if is_alone
        || text == "- unreadable"
        || text.trim_start_matches("\"\",").split([',', ';', '\t']).any(is_missing)
    {
        return Some(Cause::Missing.in_part(line, text));
    }
    let is_packed = |text: &str, length| {
        let is_code = |symbol: char| symbol.is_ascii_alphanumeric() || "+/%".contains(symbol);
        let mut codes = text.split(|symbol| !is_code(symbol));
        codes.any(|code| code.len() >= length && code.contains(char::is_numeric))
    };
    let word = text.split_whitespace().find(|word| match word.split_once(['?', '#']) {
        Some((link, value)) if link.contains("://") && *word == text => {
            is_packed(value, SHORTEST_PACKED / 4)
        }
        Some((link, value)) if link.contains("://") => is_packed(value, SHORTEST_PACKED / 2),
        _ => is_packed(word, SHORTEST_PACKED),
    })?;
    Some(Cause::Packed.in_part(line, word))
}

/// Whether a line starts as `800x600:24 JPG` does, above the grid that a photograph shows.
fn is_picture_size(line: &str) -> bool {
    let is_pixels =
        |number: &str| !number.starts_with('0') && matches!(number.parse(), Ok(100..10_000));
    let size = words(line).next().and_then(|word| word.split_once(['x', 'X', '×']));
    size.is_some_and(|(width, height)| is_pixels(width) && is_pixels(height))
}

fn is_date(line: &str) -> bool {
    let first = line.split([' ', 'T', ',', ';', '\t']).find(|word| !word.is_empty());
    ['-', '.', '/'].into_iter().any(|mark| {
        let number = |part: &str| part.parse::<u16>().ok();
        let parts: Vec<_> = first.unwrap_or_default().split(mark).map(number).take(4).collect();
        matches!(
            parts[..],
            [Some(1900..2200), Some(1..=12), Some(1..=31)]
                | [Some(1..=31), Some(1..=31), Some(1900..2200)]
        )
    })
}
