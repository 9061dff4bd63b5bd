//! What steps and lessons share in a terminal: colours, wrapping and the frame of a grid.

use anstyle::Style;
use ninefold_core::{Cell, Shape};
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
    shape: Shape,
    width: impl Fn(Cell) -> usize,
    write: impl Fn(Cell, &mut String),
    out: &mut String,
) {
    let size = shape.size();
    let shown = Vec::from_iter(shape.all_cells().map(width));
    let heading = |column| if column < 9 { 3 } else { 4 };
    let widest =
        |column| (0..size).map(|row| shown[row * size + column]).fold(heading(column), usize::max);
    let widths = Vec::from_iter((0..size).map(widest));
    let mut line = |row: Option<usize>,
                    [bar, fill]: [char; 2],
                    entry: &dyn Fn(usize, &mut String) -> usize| {
        let margin = out.len() + INDENT.len() + if size <= 9 { 3 } else { 4 };
        out.push_str(INDENT);
        row.into_iter().for_each(|row| push_number(out, "r", row));
        (out.len()..margin).for_each(|_| out.push(' '));
        for (stack, widths) in widths.chunks(shape.box_columns()).enumerate() {
            out.push(bar);
            for (&width, column) in widths.iter().zip(stack * shape.box_columns()..) {
                let written = entry(column, out);
                (written..=width).for_each(|_| out.push(fill));
            }
        }
        out.push(bar);
        out.truncate(out.trim_end().len());
        out.push('\n');
    };
    line(None, [' '; 2], &|column, out| {
        push_number(out, " c", column);
        heading(column)
    });
    for row in 0..size {
        if row == 0 || (shape.has_boxes() && row % shape.box_rows() == 0) {
            line(None, ['+', '-'], &|_, _| 0);
        }
        line(Some(row), ['|', ' '], &|column, out| {
            write(shape.cell(row * size + column), out);
            shown[row * size + column]
        });
    }
    line(None, ['+', '-'], &|_, _| 0);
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
