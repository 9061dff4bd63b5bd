//! What steps and lessons share in a terminal: colours, wrapping and the frame of a grid.

use anstyle::Style;
use ninefold_core::{Cell, Unit};
use textwrap::{Options, WordSeparator, WordSplitter};

const WIDTH: usize = 80;
pub(crate) const INDENT: &str = "    ";

/// Writes with ANSI styles, or without.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pen {
    pub(crate) colored: bool,
}

impl Pen {
    pub(crate) fn paint(self, text: &str, style: Style) -> String {
        if self.colored { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    /// Appends `text`. Its style is worked out only if it is shown.
    #[inline]
    pub(crate) fn write(
        self,
        out: &mut String,
        text: impl IntoIterator<Item = char>,
        style: impl FnOnce() -> Style,
    ) {
        if self.colored {
            *out += &self.paint(&String::from_iter(text), style());
        } else {
            text.into_iter().for_each(|character| out.push(character));
        }
    }
}

/// `text` in lines of 80 columns, each with its end.
pub(crate) fn wrap(text: &str, first_indent: &str, later_indent: &str) -> String {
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

/// Appends a grid with numbered rows and columns. `write` appends a cell's entry, which starts with
/// a sign or a space, and `width` tells how many characters of it show.
pub(crate) fn frame(
    width: impl Fn(Cell) -> usize,
    write: impl Fn(Cell, &mut String),
    out: &mut String,
) {
    let widths =
        Unit::COLUMNS.map(|column| column.cells().iter().map(|&it| width(it)).fold(3, usize::max));
    let mut line =
        |label: &str, [bar, fill]: [char; 2], entry: &dyn Fn(usize, &mut String) -> usize| {
            out.extend([INDENT, label]);
            for (column, width) in widths.into_iter().enumerate() {
                out.push(if column == 0 { ' ' } else { fill });
                if column % 3 == 0 {
                    out.push(bar);
                }
                let written = entry(column, out);
                (written..width).for_each(|_| out.push(fill));
            }
            out.extend([fill, bar]);
            out.truncate(out.trim_end().len());
            out.push('\n');
        };
    line("  ", [' '; 2], &|column, out| {
        *out += &format!(" c{}", column + 1);
        3
    });
    for (index, row) in Unit::ROWS.into_iter().enumerate() {
        if index % 3 == 0 {
            line("  ", ['+', '-'], &|_, _| 0);
        }
        line(&format!("r{}", index + 1), ['|', ' '], &|column, out| {
            write(row.cells()[column], out);
            width(row.cells()[column])
        });
    }
    line("  ", ['+', '-'], &|_, _| 0);
}
