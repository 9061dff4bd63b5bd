//! The `line` and `grid` formats.

use std::borrow::Cow;

use super::notes::{Around, commented};
use super::row::{Row, is_variant, unusual_boxes};
use crate::{Encoder, Format, Notes, Record};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const PLAIN: &str = "\x1b[0m";

impl Encoder {
    /// The boxes and our own note come straight after the cells, and then the record's text.
    #[inline(always)]
    pub(super) fn write_picture(
        &self,
        out: &mut Vec<u8>,
        row: &Row<'_>,
        shown: fn(&str) -> Cow<'_, str>,
    ) {
        let boxes = row
            .givens()
            .and_then(|it| unusual_boxes(it, self.size.filter(|_| row.solution.is_none())));
        let has_text = self.carry.notes >= Notes::Kept
            && row.record.is_some_and(|it| !it.is_bare() || it.heading().names.len() > 1);
        let is_alone = |it: Record<'_>| it.above().is_none() && it.heading().names.len() == 1;
        let plain = match has_text {
            true if self.format == Format::Line && row.record.is_some_and(is_alone) => {
                row.plain_note(self.carry.change)
            }
            true => None,
            false => Some(""),
        };
        if let Some(after) = plain.filter(|_| boxes.is_none() && row.note.is_empty()) {
            return self.write_between(out, row, "", &shown(after));
        }
        let mut around = if has_text { row.around(self.carry.change) } else { Around::default() };
        around.after += &row.record.filter(|_| has_text).map(|it| it.labels()).unwrap_or_default();
        if self.format == Format::Grid {
            around = Around { after: around.joined(), ..Around::default() };
        } else if boxes.is_some() || !row.note.is_empty() {
            around = around.unquoted();
        }
        let Around { before, list: mut text, after } = around;
        // Words after a list of deleted candidates would undo it, unless a colon ends it.
        text.extend(
            (!text.is_empty() && !text.ends_with(':') && !row.note.is_empty()).then_some(':'),
        );
        let length = text.len();
        text.extend(boxes.map(|boxes| format!(" box={boxes}")));
        text.extend([" ", row.note].into_iter().filter(|_| !row.note.is_empty()));
        let is_apart =
            text.len() == length || after.is_empty() || after.starts_with(char::is_whitespace);
        text.extend([if is_apart { "" } else { " " }, &after]);
        let above = commented(&self.above(row).unwrap_or_default());
        self.write_between(out, row, &shown(&(above + &before)), &shown(&text));
    }

    /// Writes a line between `before` and `after`, or a grid with `after` as a comment above it.
    #[inline(always)]
    fn write_between(&self, out: &mut Vec<u8>, row: &Row<'_>, before: &str, after: &str) {
        let (grid, blank) =
            (row.solution.or_else(|| row.givens()), self.carry.blank.unwrap_or('.'));
        // A drawn grid would lose the rules.
        let variant = grid.filter(|&it| row.solution.is_none() && is_variant(it));
        if self.format == Format::Grid {
            // This blank line stands between two grids. The writer drops it before the first.
            out.push(b'\n');
            out.extend_from_slice(before.as_bytes());
            if !after.is_empty() {
                out.extend(format!("# {}\n", after.trim()).bytes());
            }
            let grid = row.marked.map(Into::into).or(grid);
            let picture =
                variant.map(|it| it.to_string()).or(grid.map(|it| row.spelling(blank).picture(it)));
            return draw(
                out,
                &picture.map_or(String::new(), |it| it + "\n"),
                row,
                self.carry.is_colored,
            );
        }
        out.extend_from_slice(before.as_bytes());
        match grid {
            Some(grid) if variant.is_some() => out.extend(grid.to_string().bytes()),
            Some(grid) if self.carry.is_colored => {
                draw(out, &row.spelling(blank).line(grid), row, true)
            }
            Some(grid) => row.write(out, grid, blank),
            None => out.push(b'-'),
        }
        row.marked.inspect(|it| out.extend(super::marks::deletions(it).bytes()));
        out.extend_from_slice(after.as_bytes());
        out.push(b'\n');
    }
}

/// Writes `picture`, and colours its digits if they are those of a solution.
fn draw(out: &mut Vec<u8>, picture: &str, row: &Row<'_>, is_colored: bool) {
    let Some(givens) = row.givens().filter(|_| is_colored && row.solution.is_some()) else {
        return out.extend_from_slice(picture.as_bytes());
    };
    let mut givens = givens.values().iter();
    for byte in picture.bytes() {
        if byte.is_ascii_alphanumeric() {
            let style = if givens.next() == Some(&0) { CYAN } else { BOLD };
            out.extend(style.bytes().chain([byte]).chain(PLAIN.bytes()));
        } else {
            out.push(byte);
        }
    }
}
