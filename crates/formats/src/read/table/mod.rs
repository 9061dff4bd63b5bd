//! CSV, TSV and their kin: one record a row, with the puzzles in one column.

mod detect;
mod rows;

use std::sync::Arc;

pub(super) use self::detect::Detector;
pub(super) use self::rows::{Extent, extent};
use self::rows::{Fields, Splitter};
use super::chunk::Frame;
use super::field::{self, Content};
use super::{choice, text};
use crate::batch::Position;
use crate::columns::{self, Columns};
use crate::fault::{Cause, Flaw};
use crate::limits::COLUMNS;
use crate::{Batch, Fault};

/// What the start of a source has settled about its rows.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) delimiter: u8,
    columns: Arc<Columns>,
    puzzle: usize,
    has_header: bool,
}

impl Table {
    pub(super) fn parse<'a>(&self, rows: impl Iterator<Item = Frame<'a>>, batch: &mut Batch) {
        let mut splitter = Splitter::new(self.delimiter);
        let mut wider = Arc::clone(&self.columns);
        for Frame { text, line, .. } in rows {
            let row = trim_row(text);
            let fields = splitter.split(row);
            let position = field::parse(fields.get(self.puzzle), batch.symbols);
            let is_doubtful = position.is_err() || row.starts_with(['#', '%']);
            if is_doubtful && self.is_no_record(row, fields, batch) {
                continue;
            }
            let width = self.width(fields);
            if width > COLUMNS {
                batch.push(line, Err(Fault::of_record(Cause::TooWide, line)));
                continue;
            }
            let position = position.and_then(|position| self.check_alignment(position, fields));
            let locate = |flaw| self.in_row(flaw, row, fields).locate(line, row);
            batch.push_position(line, position.map_err(locate));

            let is_wider = width > self.columns.names.len();
            if is_wider && width != wider.names.len() {
                wider = Arc::new(self.widened(width));
            }
            batch.set_fields(
                if is_wider { &wider } else { &self.columns },
                fields.iter().take(width),
            );
        }
    }

    /// Whether the row is empty, a comment, a rule, or the header again, as when files are joined.
    fn is_no_record(&self, row: &str, fields: Fields, batch: &Batch) -> bool {
        let field = fields.get(self.puzzle);
        if text::is_comment(row) {
            // A spreadsheet may number its rows #1, #2 and so on.
            let is_row = self.has_header && self.puzzle > 0;
            return !is_row || Content::of(field, batch.symbols) == Content::Other;
        }
        let is_header =
            choice::find(&self.columns.names[self.puzzle..=self.puzzle], field).is_some();
        let is_rule = self.delimiter == b'|'
            && row.contains('-')
            && row.trim_matches(['|', '-', ':', ' ']).is_empty();
        fields.used() == 0 || is_rule || (is_header && !field.is_empty())
    }

    /// How many columns the row needs. Empty fields past the header's last do not count.
    #[inline]
    fn width(&self, fields: Fields) -> usize {
        let named = self.columns.names.len();
        if fields.len() <= named { named } else { fields.used().max(named) }
    }

    /// A row that has lost a field may have its solution where the puzzle should be.
    #[inline]
    fn check_alignment(&self, position: Position, fields: Fields) -> Result<Position, Flaw> {
        let has_slid = self.columns.solution.as_ref().is_some_and(|solution| {
            fields.len() < self.columns.names.len() && solution.index > self.puzzle
        });
        if has_slid
            && position.grid.is_full()
            && fields.iter().skip(self.puzzle + 1).all(|field| field.len() < 81)
        {
            return Err(Cause::OnlySolution.at(0..fields.get(self.puzzle).len()));
        }
        Ok(position)
    }

    /// Moves a flaw in the puzzle's field to its place in the row.
    fn in_row(&self, flaw: Flaw, row: &str, fields: Fields) -> Flaw {
        let before: usize = fields.iter().take(self.puzzle).map(|field| field.len() + 1).sum();
        let (before, field) = (before.min(row.len()), fields.get(self.puzzle));
        // Quotes may have pushed the field further along.
        let further = memchr::memmem::find(&row.as_bytes()[before..], field.as_bytes());
        flaw.moved(before + further.unwrap_or(0))
    }

    fn widened(&self, width: usize) -> Columns {
        let names = &self.columns.names;
        let names = names.iter().cloned().chain((names.len()..width).map(columns::numbered));
        Columns { names: columns::distinct(names), ..Columns::clone(&self.columns) }
    }
}

#[inline]
fn trim_row(row: &str) -> &str {
    let end = row.bytes().rposition(|byte| !matches!(byte, b'\n' | b'\r' | 0x1a));
    let row = &row[..end.map_or(0, |last| last + 1)];
    row.strip_prefix('\u{feff}').unwrap_or(row)
}
