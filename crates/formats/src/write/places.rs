//! Writes new grids over the old ones, where they stand in a record and as they are written there.

use ninefold_core::{AnyGrid, Grid, GridRef};

use super::carry::Change;
use super::encoder::Encoder;
use super::grids::Grids;
use super::loss::Loss;
use super::row::{ABOVE, Spelling};
use super::stale::Search;
use crate::batch::{Record, line};
use crate::parse::field;

/// The grids of a record that belong to its puzzle, and where they stand.
#[derive(Debug)]
pub struct Places<'a> {
    record: Record<'a>,
    /// The fast path: the puzzle's field and the answer's, if they are just a classic grid's cells.
    plain: [Option<(usize, Grid)>; 2],
    /// The index of each other field that has any.
    fields: Vec<(usize, Grids<'a>)>,
}

impl<'a> Places<'a> {
    /// Finds the puzzle of `record`, and if `encoder` moves cells also its stored answer, its solution,
    /// and any part of that. Other grids, such as the example in a prompt, are none of its business.
    ///
    /// # Errors
    ///
    /// The record has something of the puzzle in a form that we cannot write over.
    pub fn of(record: Record<'a>, encoder: &Encoder) -> Result<Places<'a>, Loss> {
        let mut places = Places { record, plain: [None; 2], fields: Vec::new() };
        let (change, notation) = (encoder.carry.change, record.notation());
        let (Ok(puzzle), true) = (record.puzzle(), encoder.shows_text(record)) else {
            return Ok(places);
        };
        let are_moved = change == Change::Places;
        let (columns, names) = (record.columns(), &record.heading().names);
        let solution = columns.and_then(|columns| columns.solution.as_ref());
        let answer = are_moved.then(|| record.answer()).flatten();
        let is_damaged = matches!(answer, Some(Err(_))) && record.attempts_answer();
        let named = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let row = named("row").filter(|_| named("col").or(named("column")).is_some());
        let stale = (is_damaged || record.lists_marks())
            .then(|| solution.map_or(line::AFTER, |it| it.index));
        if let Some(index) = stale.or(row).filter(|_| are_moved) {
            return Err(Loss::Stale(name(record, index).into()));
        }
        let (answer, marked) = (answer.and_then(Result::ok), record.with_spare_marks());
        let whole = marked.as_ref().map_or(puzzle, GridRef::from);
        let own = columns.and_then(|columns| columns.puzzle.as_ref());
        let known = [own.zip(Some(whole)), solution.zip(answer.as_ref().map(AnyGrid::as_ref))];
        let mut search = Search::new((puzzle, answer.clone()), notation, are_moved);
        let is_json = columns.is_some_and(|columns| columns.json);
        for (plain, known) in places.plain.iter_mut().zip(known) {
            let index = known.filter(|it| it.0.path.is_none() && encoder.carry.blank.is_none());
            let cells =
                |index| Some((index, field::plain(record.field(index)?, is_json, notation)?));
            *plain = index.and_then(|it| cells(it.0.index));
        }
        for index in (0..record.width()).chain(record.above().map(|_| ABOVE)) {
            let text =
                if index == ABOVE { record.above().map(Into::into) } else { record.value(index) };
            let text = text.unwrap_or_default();
            // Most fields are a word or a small number, and only a count among those can change.
            let is_small = text.len() < notation.size()
                && (!text.bytes().any(|it| it.is_ascii_digit())
                    || (change != Change::Clues
                        && text.bytes().all(|it| it.is_ascii_digit() || it == b'.')));
            if is_small || places.plain.iter().flatten().any(|plain| plain.0 == index) {
                continue;
            }
            let mut grids = Grids::of(text, is_json && index != ABOVE, &search);
            for (place, grid) in known.into_iter().flatten().filter(|it| it.0.index == index) {
                let found = grids.insist_on(place.path.as_deref(), grid);
                found.ok_or_else(|| Loss::Grid(name(record, index).into()))?;
            }
            let is_written = || match columns {
                Some(_) => !change.outdates(name(record, index), names),
                None => index != line::ANSWER,
            };
            // Another grid above it may be the solution of the record before.
            let is_foreign = index == ABOVE && are_moved && !grids.follow().0;
            let is_stale = is_foreign || (change != Change::Nothing && grids.is_stale(&mut search));
            if is_stale && is_written() {
                return Err(Loss::Stale(name(record, index).into()));
            }
            if grids.follow().1 || change == Change::Clues {
                places.fields.push((index, grids));
            }
        }
        Ok(places)
    }

    /// The new text of each field that changes when the puzzle becomes `puzzle`, and any other grid
    /// what `change` makes of it. Blanks stay as they were, unless there is a `blank`.
    ///
    /// # Errors
    ///
    /// A field would not read back as the new grid.
    pub fn rewrite(
        &self,
        puzzle: GridRef<'_>,
        change: impl Fn(GridRef<'_>) -> AnyGrid,
        blank: Option<char>,
    ) -> Result<Vec<(usize, String)>, Loss> {
        let mut edits = Vec::new();
        for (slot, plain) in self.plain.iter().enumerate() {
            let Some((index, old)) = plain else { continue };
            let text = self.record.field(*index).unwrap_or_default();
            let blank = if text.contains('.') || !text.contains('0') { '.' } else { '0' };
            let answer = (slot > 0).then(|| change(old.into()));
            let line = Spelling { blank, ..Spelling::USUAL }
                .line(answer.as_ref().map_or(puzzle, AnyGrid::as_ref));
            edits.push((*index, if text.starts_with('"') { format!("\"{line}\"") } else { line }));
        }
        for &(index, ref grids) in &self.fields {
            let name = name(self.record, index);
            let text = grids.rewrite((name, puzzle), &change, blank);
            let text = text.ok_or_else(|| Loss::Grid(name.into()))?;
            if self.record.heading().spreads.iter().any(|spread| spread.start == index) {
                edits.extend(
                    (index..).zip(text.trim_matches(['[', ']']).split(',').map(Into::into)),
                );
            } else if text != grids.text {
                edits.push((index, text));
            }
        }
        edits.sort_unstable_by_key(|edit| edit.0);
        Ok(edits)
    }
}

/// What the field `index` of `record` is called.
fn name(record: Record<'_>, index: usize) -> &str {
    record.heading().names.get(index).filter(|_| record.has_header()).map_or("note", String::as_str)
}
