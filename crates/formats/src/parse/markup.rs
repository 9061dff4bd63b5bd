//! Takes the markup out of text.

use super::notation::Notation;
use super::punctuation::{is_bracket, is_decoration};

/// `edit` is given each index whose byte `may_start` something, and says how many bytes become what.
fn edited(
    original: &str,
    may_start: impl Fn(u8) -> bool,
    mut edit: impl FnMut(usize) -> Option<(usize, &'static str)>,
) -> String {
    let (mut text, mut copied, mut next) = (String::new(), 0, 0);
    while let Some(found) = original.as_bytes()[next..].iter().position(|&it| may_start(it)) {
        let index = next + found;
        next = index + 1;
        if let Some((length, new)) = edit(index) {
            text.extend([&original[copied..index], new]);
            (copied, next) = (index + length, index + length);
        }
    }
    text + &original[copied..]
}

/// `text` without the Markdown, LaTeX and tags that may touch the cells of a grid, with LF for each
/// line end, and with each list of cells on one line.
pub(super) fn plain(text: &str, notation: &Notation) -> String {
    let (mut line_end, mut has_emphasis, mut list_end) = (0, false, 0);
    let may_start = |byte| {
        matches!(
            byte,
            b'\\' | b'`' | b'&' | b'$' | b'<' | b'*' | b'[' | b'\r' | b'\n' | 0xe2 | 0xef
        )
    };
    edited(text, may_start, |index| {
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
                (Some(letters(1, b"/_|")).filter(|&it| rest[it..].starts_with('>'))? + 1, "\n")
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
        Some((length, new))
    })
}

/// Whether the stars of a line are in pairs, and would make it too long as blanks.
fn is_emphasis(line: &str, notation: &Notation) -> bool {
    let mut stars = line.trim_start().trim_start_matches("* ").split(|symbol| symbol != '*');
    stars.all(|run| matches!(run.len(), 0 | 2))
        && line.chars().filter(|&symbol| !is_decoration(symbol)).count() != notation.size()
}
