//! Writes a record whose puzzle has changed. Its other grids follow, and the rest is copied.

use ninefold_core::{AnyGrid, GridRef};
use ninefold_formats::{Change, Notes, Places, Row, Value};
use ninefold_symmetry::Transform;

use super::reply::Reply;

impl<'a> Reply<'_, 'a> {
    /// Where the record's grids stand, unless it cannot be changed, which has then been said.
    pub fn places(&mut self) -> Option<Places<'a>> {
        let (record, carry) = (self.record(), self.carry());
        let shows_notes =
            carry.notes >= Notes::Kept && (!record.has_header() || record.note().is_some());
        if record.is_bare() || !(self.format().has_fields() || shows_notes) {
            return Some(Places::none(record));
        }
        let are_moved = carry.change == Change::Places;
        let answer = match are_moved.then(|| record.answer()).flatten() {
            // Written as it is, it would pass for the answer to a puzzle that it does not belong to.
            Some(Err(fault)) if record.attempts_answer() => {
                self.fail(format_args!("the stored solution is unreadable: {fault}"));
                return None;
            }
            answer => answer.and_then(Result::ok),
        };
        let places = Places::of(record, are_moved, answer.as_ref().map(AnyGrid::as_ref));
        places.map_err(|loss| self.lose(&loss)).ok()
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
        let change =
            |grid: GridRef<'_>| transform.map_or_else(|| grid.into(), |it| it.apply_to(grid));
        let moved =
            self.record().with_spare_marks().zip(transform).map(|(it, by)| by.apply_to(&it));
        let marked = if let Some(AnyGrid::Board(board)) = &moved { Some(board) } else { None };
        let row = Row { puzzle: Some(puzzle), marked, values, ..self.row() };
        match places.rewrite(puzzle, change, self.carry().blank) {
            Ok(edits) => self.write(Row { edits: &edits, ..row }),
            Err(loss) => self.lose(&loss),
        }
    }
}
