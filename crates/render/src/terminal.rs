//! What steps and lessons share in a terminal: colours, wrapping and grids.

mod grid;
mod walls;

use anstyle::Style;
use textwrap::{Options, WordSeparator, WordSplitter};

pub use self::grid::View;
pub use self::walls::key;

const WIDTH: usize = 80;
/// What sets a figure or a reason in from the margin.
pub const INDENT: &str = "    ";
/// The style of a title.
pub const BOLD: Style = Style::new().bold();
/// The style of what matters least.
pub const FAINT: Style = Style::new().dimmed();

/// Writes with ANSI styles, or without.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pen {
    /// Which.
    pub colored: bool,
}

impl Pen {
    /// One that writes without.
    pub const PLAIN: Pen = Pen { colored: false };

    /// `text` in `style`.
    pub fn paint(self, text: &str, style: Style) -> String {
        if self.colored { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

/// `text` in lines of 80 columns, each with its end.
pub fn wrap(text: &str, first_indent: &str, later_indent: &str) -> String {
    if first_indent.len() + text.len() <= WIDTH {
        return [first_indent, text, "\n"].concat();
    }
    let options = Options::new(WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// Prose that starts at the margin.
pub fn paragraph(text: &str) -> String {
    wrap(text, "", "")
}

/// Appends `prefix` and the number of a line or a unit, which counts from 1. It spares `format!`.
#[inline]
pub(crate) fn push_number(out: &mut String, prefix: &str, index: usize) {
    let figure = |value: usize| char::from(b'0' + (value % 10) as u8);
    out.push_str(prefix);
    if index >= 9 {
        out.push(figure((index + 1) / 10));
    }
    out.push(figure(index + 1));
}
