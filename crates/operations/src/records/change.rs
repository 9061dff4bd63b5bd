//! Writes a record whose puzzle has changed. Its other grids follow, and the rest is copied.

use ninefold_core::{AnyGrid, GridRef};
use ninefold_formats::{Places, Row, Value};
use ninefold_symmetry::Transform;

use super::reply::Reply;

impl<'a> Reply<'_, 'a> {
    /// Where the record's grids stand, unless it cannot be changed, which has then been said.
    pub fn places(&mut self) -> Option<Places<'a>> {
        Places::of(self.record, &self.work.encoders[0]).map_err(|loss| self.lose(&loss)).ok()
    }

    /// Writes the record with `puzzle` in the place of its own, and with what `transform` makes of
    /// its other grids.
    pub fn write_changed(
        &mut self,
        places: &Places<'_>,
        puzzle: GridRef<'_>,
        transform: Option<&Transform>,
        values: &[Value<'_>],
    ) {
        let (record, old) = (self.record, self.record.with_spare_marks());
        let moved = match transform {
            Some(transform) => old.as_ref().map(|old| transform.apply_to(old)),
            None => record.spare_marks_on(puzzle).map(AnyGrid::from),
        };
        let marked = if let Some(AnyGrid::Board(board)) = &moved { Some(board) } else { None };
        let change = |grid: GridRef<'_>| match (transform, marked) {
            (Some(transform), _) => transform.apply_to(grid),
            (None, Some(marked)) if grid.marks().is_some() => marked.clone().into(),
            _ => grid.into(),
        };
        let row = Row { puzzle: Some(puzzle), marked, values, ..self.row() };
        let mut edits = std::mem::take(&mut self.work.edits);
        match places.rewrite(puzzle, change, self.work.encoders[0].carry.blank, &mut edits) {
            Ok(()) => self.write(Row { edits: &edits, ..row }),
            Err(loss) => self.lose(&loss),
        }
        self.work.edits = edits;
    }
}
