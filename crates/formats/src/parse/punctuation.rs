//! The characters that stand around cells, and the text that stands in for a record.

/// Whether `symbol` can stand between a puzzle and other text on its line.
#[inline]
pub(crate) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | ':' | '|' | '#' | '=' | '<' | '>' | '/' | '&' | '`')
        || is_quote(symbol)
        || is_bracket(symbol)
        || symbol.is_whitespace()
}

/// Whether `symbol` can stand between the cells of a drawn grid.
#[inline]
pub(crate) fn is_decoration(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | ':' | '+' | '/' | '，' | '、' | '；' | '\u{2500}'..='\u{257f}')
        || is_bar(symbol)
        || is_quote(symbol)
        || is_bracket(symbol)
        || symbol.is_whitespace()
}

/// The pieces of `text` between its decoration. The plus of an exponent divides nothing.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    let divides = move |symbol| {
        let is_exponent = matches!(std::mem::replace(&mut previous, symbol), 'e' | 'E');
        is_decoration(symbol) && !(symbol == '+' && is_exponent)
    };
    text.split(divides).filter(|word| !word.is_empty())
}

pub(crate) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '│' | '┃' | '║' | '¦')
}

pub(crate) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '“' | '”' | '‘' | '’')
}

pub(crate) fn is_bracket(symbol: char) -> bool {
    matches!(symbol, '[' | ']' | '(' | ')' | '{' | '}')
}

/// What spreadsheets, databases and data frames write where a value is missing.
const MISSING: &[&str] = &[
    "n/a",
    "na",
    "<na>",
    "nan",
    "null",
    "none",
    "nil",
    "undefined",
    "missing",
    "error",
    "\\N",
    "\"\"",
    "?",
];

/// Whether `field` says that a value is missing, as `N/A` and a spreadsheet's `#VALUE!` do.
pub(crate) fn is_missing(field: &str) -> bool {
    let field = field.trim();
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_uppercase() || first == '¡' || first == '¿')
            && !name.contains(|symbol: char| symbol.is_lowercase() || symbol == ' ')
    };
    let is_error = |name: &str| is_name(name) && (name.ends_with(['!', '?']) || name.contains('/'));
    MISSING.iter().any(|&word| {
        word.eq_ignore_ascii_case(field) || word.eq_ignore_ascii_case(field.trim_matches('"'))
    }) || field.trim_matches('"').strip_prefix('#').is_some_and(is_error)
}

/// Whether `line` is a comment, or the fence around a block of Markdown.
pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let first_field = || line.split([',', ';', '|', '\t', ' ']).next().unwrap_or_default();
    let is_fence = |language: &str| language.trim().chars().all(char::is_alphabetic);
    (line.starts_with(['#', '%']) && !is_missing(first_field()))
        || line.strip_prefix("```").is_some_and(|rest| is_fence(rest.trim_start_matches('`')))
}

pub(crate) fn is_binary(line: &str) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    line.bytes().filter(is_control).nth(3).is_some()
}

#[inline]
pub(crate) fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr(b'\n', bytes).map_or(bytes.len(), |index| index + 1)
}

/// Whether any byte passes `test`, in text that is too short to be worth a call to `memchr`.
#[inline(always)]
pub(crate) fn has_byte(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    let Some(last) = bytes.last_chunk::<16>() else { return bytes.iter().any(|&byte| test(byte)) };
    // With whole blocks and no early exit, this compiles to vector instructions.
    let mask = |byte: u8| if test(byte) { u8::MAX } else { 0 };
    let mut found = last.map(mask);
    for block in bytes.as_chunks::<16>().0 {
        for lane in 0..16 {
            found[lane] |= mask(block[lane]);
        }
    }
    found.iter().fold(0, |any, &byte| any | byte) != 0
}
