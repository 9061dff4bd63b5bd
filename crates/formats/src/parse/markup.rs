//! Takes escapes and markup out of text, and keeps the way back to where each byte came from.

use std::borrow::Cow;
use std::ops::Range;

use super::notation::Notation;
use super::punctuation::{is_bracket, is_decoration};

/// Text in which some parts have been replaced.
pub(crate) struct Edited<'a> {
    pub(crate) text: Cow<'a, str>,
    /// Each replacement: where it is, and what it stands for in the original.
    edits: Vec<(Range<usize>, Range<usize>)>,
}

impl<'a> Edited<'a> {
    /// `edit` is given each index whose byte `may_start` something, and says how many bytes become
    /// what.
    fn new(
        original: &'a str,
        may_start: impl Fn(u8) -> bool,
        mut edit: impl FnMut(usize) -> Option<(usize, Cow<'static, str>)>,
    ) -> Edited<'a> {
        let (mut text, mut edits, mut copied, mut next) = (String::new(), Vec::new(), 0, 0);
        while let Some(found) = original.as_bytes()[next..].iter().position(|&it| may_start(it)) {
            let index = next + found;
            next = index + 1;
            if let Some((length, new)) = edit(index) {
                text.push_str(&original[copied..index]);
                edits.push((text.len()..text.len() + new.len(), index..index + length));
                text.push_str(&new);
                (copied, next) = (index + length, index + length);
            }
        }
        let text =
            if edits.is_empty() { original.into() } else { (text + &original[copied..]).into() };
        Edited { text, edits }
    }

    /// Turns places in the text into places in the original. What was taken out next to one is no
    /// part of it.
    pub(super) fn restore(&self, places: &mut [Range<usize>]) {
        let restore = |index: usize, is_start: bool| {
            let is_before =
                |new: &Range<usize>| new.start < index || (is_start && new.end == index);
            let last = self.edits[..self.edits.partition_point(|it| is_before(&it.0))].last();
            last.map_or(index, |(new, old)| old.end + index.saturating_sub(new.end))
        };
        for place in places {
            let start = restore(place.start, true);
            *place = start..restore(place.end, false).max(start);
        }
    }
}

/// The inside of a JSON string, as the text that it stands for.
pub(crate) fn unescaped(json: &str) -> Edited<'_> {
    let edit = |index: usize| {
        let length = match json.as_bytes().get(index + 1)? {
            b'n' => return Some((2, "\n".into())),
            b'u' => 6,
            _ => 2,
        };
        let symbol = serde_json::from_str(&format!("\"{}\"", json.get(index..index + length)?));
        // Half of a pair is no cell, and no more is the whole.
        Some((length, symbol.map_or("\u{fffd}".into(), Cow::Owned)))
    };
    Edited::new(json, |byte| byte == b'\\', edit)
}

/// `text` without the Markdown, LaTeX and tags that may touch the cells of a grid, with LF for each
/// line end, and with each list of cells on one line.
pub(super) fn plain<'a>(text: &'a str, notation: &Notation) -> Edited<'a> {
    let (mut line_end, mut has_emphasis, mut list_end) = (0, false, 0);
    let is_markup = |byte| matches!(byte, b'\\' | b'`' | b'&' | b'$' | b'<' | b'*' | b'[');
    let may_start = |byte| is_markup(byte) || matches!(byte, b'\r' | b'\n' | 0xe2 | 0xef);
    Edited::new(text, may_start, |index| {
        let rest = &text[index..];
        let letters = |from: usize, also: &[u8]| {
            let is_name = |byte: &u8| byte.is_ascii_alphabetic() || also.contains(byte);
            from + rest.bytes().skip(from).take_while(is_name).count()
        };
        let (length, new) = match rest.as_bytes() {
            [b'[', ..] => {
                let length =
                    rest[1..].find(is_bracket).filter(|&it| rest[it + 1..].starts_with(']'))?;
                list_end = index + length;
                return None;
            }
            [b'\r' | b'\n', ..] if index <= list_end && index > 0 => (1, " "),
            [b'\r', b'\n', ..] => (2, "\n"),
            [b'\r', ..] => (1, "\n"),
            [b'\\', b'\\' | b'n', ..] => (2, "\n"),
            [b'\\', ..] => (letters(1, b""), " "),
            [b'`', b'`', b'`', ..] => (3, "\n"),
            [b'`' | b'&' | b'$', ..] if !notation.is_cell(rest.chars().next()?) => (1, " "),
            [b'<', ..] => {
                let end = Some(letters(1, b"/_|")).filter(|&it| rest[it..].starts_with('>'))?;
                // A row of a table in HTML becomes one between bars.
                let new = match &rest[1..end] {
                    "tr" => "\n|",
                    "td" | "th" => "",
                    "/td" | "/th" => "|",
                    _ => "\n",
                };
                (end + 1, new)
            }
            [b'*', b'*', ..] => {
                if index >= line_end {
                    let start = text[..index].rfind('\n').map_or(0, |end| end + 1);
                    line_end = index + rest.find('\n').unwrap_or(rest.len());
                    has_emphasis = is_emphasis(&text[start..line_end], notation);
                }
                has_emphasis.then_some((2, ""))?
            }
            _ if rest.starts_with('…') => ('…'.len_utf8(), "..."),
            _ if rest.starts_with(['\u{feff}', '\u{200b}']) => ('\u{feff}'.len_utf8(), ""),
            _ => return None,
        };
        Some((length, new.into()))
    })
}

/// Whether the stars of a line are in pairs, and would make it too long as blanks.
fn is_emphasis(line: &str, notation: &Notation) -> bool {
    let mut stars = line.trim_start().trim_start_matches("* ").split(|symbol| symbol != '*');
    stars.all(|run| matches!(run.len(), 0 | 2))
        && line.chars().filter(|&symbol| !is_decoration(symbol)).count() != notation.size()
}
