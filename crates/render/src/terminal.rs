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

    /// Appends `symbol`. Its style is worked out only if it is shown.
    #[inline(always)]
    fn put(self, out: &mut String, symbol: char, style: impl FnOnce() -> Style) {
        if self.colored {
            *out += &self.paint(&symbol.to_string(), style())
        } else {
            out.push(symbol)
        }
    }

    /// `text` in `style`.
    pub fn paint(self, text: &str, style: Style) -> String {
        if self.colored { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

/// `text` in lines of 80 columns, each with its end.
pub fn wrap(text: &str, first_indent: &str, later_indent: &str) -> String {
    let (mut done, mut text, mut indent) =
        (String::with_capacity(2 * text.len()), text, first_indent);
    // Nearly all text is plain, a column to a byte, and so needs no measuring word by word.
    let is_plain = text.is_ascii() && !text.contains('\x1b') && !indent.contains('\x1b');
    while is_plain
        && let Some(end) =
            text.get(..=WIDTH.saturating_sub(indent.len())).and_then(|it| it.rfind(' '))
    {
        done.extend([indent, &text[..end], "\n"]);
        (text, indent) = (&text[end + 1..], later_indent);
    }
    if indent.len() + text.len() <= WIDTH {
        return done + indent + text + "\n";
    }
    let options = Options::new(WIDTH)
        .initial_indent(indent)
        .subsequent_indent(later_indent)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    done + &textwrap::fill(text, options) + "\n"
}

/// Prose that starts at the margin.
pub fn paragraph(text: &str) -> String {
    wrap(text, "", "")
}
