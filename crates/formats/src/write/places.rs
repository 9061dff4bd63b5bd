//! Writes new grids over the old ones, where they stand in a record and as they are written there.

use ninefold_core::{AnyGrid, GridRef};

use super::grids::Grids;
use super::loss::Loss;
use super::notes::Change;
use super::stale::Search;
use crate::batch::{Record, line};

/// The grids of a record that belong to its puzzle, and where they stand.
#[derive(Debug)]
pub struct Places<'a> {
    record: Record<'a>,
    /// The index of each field that has any.
    fields: Vec<(usize, Grids<'a>)>,
}

impl<'a> Places<'a> {
    /// None at all, for when only the puzzle itself is written.
    pub fn none(record: Record<'a>) -> Places<'a> {
        Places { record, fields: Vec::new() }
    }

    /// Finds the puzzle of `record`, and if cells `are_moved` also its stored answer, its solution, and
    /// any part of that. Other grids, such as the example in a prompt, are none of its business.
    ///
    /// # Errors
    ///
    /// The record has something of the puzzle in a form that we cannot write over.
    pub fn of(record: Record<'a>, are_moved: bool) -> Result<Places<'a>, Loss> {
        let mut places = Places::none(record);
        let Ok(puzzle) = record.puzzle() else { return Ok(places) };
        let (columns, notation) = (record.columns(), record.notation());
        let names = columns.map_or(&[][..], |columns| &columns.names);
        let solution = columns.and_then(|columns| columns.solution.as_ref());
        let answer = are_moved.then(|| record.answer()).flatten();
        let is_damaged = matches!(answer, Some(Err(_))) && record.attempts_answer();
        let named = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let row = named("row").filter(|_| named("col").or(named("column")).is_some());
        let stale = (is_damaged || record.lists_marks())
            .then(|| solution.map_or(line::AFTER, |it| it.index));
        if let Some(index) = stale.or(row).filter(|_| are_moved) {
            return Err(Loss::Stale(name(record, index)));
        }
        let (answer, marked) = (answer.and_then(Result::ok), record.with_spare_marks());
        let answer = answer.as_ref().map(AnyGrid::as_ref);
        let whole = marked.as_ref().map_or(puzzle, GridRef::from);
        let known =
            [columns.and_then(|it| it.puzzle.as_ref()).zip(Some(whole)), solution.zip(answer)];
        let mut search = Search::new(puzzle, notation);
        for (index, text) in (0..).map_while(|index| Some((index, record.field(index)?))) {
            let field = (text, columns.is_some_and(|it| it.json));
            let mut grids = Grids::of(field, notation, puzzle, are_moved.then_some(answer));
            for (place, grid) in known.into_iter().flatten().filter(|it| it.0.index == index) {
                let found = grids.insist_on(place.path.as_deref(), grid);
                found.ok_or_else(|| Loss::Grid(name(record, index)))?;
            }
            let is_written = || match names.get(index) {
                Some(name) => !Change::Places.outdates(name, names),
                None => index != line::ANSWER && index != line::HEAD,
            };
            if are_moved && grids.is_stale(&mut search) && is_written() {
                return Err(Loss::Stale(name(record, index)));
            }
            places.fields.extend(grids.has_any().then_some((index, grids)));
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
        let names = self.record.columns().map_or(&[][..], |columns| &columns.names);
        let Ok(old) = self.record.puzzle() else { return Ok(Vec::new()) };
        let mut edits = Vec::new();
        for (index, grids) in &self.fields {
            let loss = || Loss::Grid(name(self.record, *index));
            edits.push((*index, grids.rewrite(puzzle, &change, blank).ok_or_else(loss)?));
        }
        // A count under one of our names is renewed, if it was true of the old puzzle.
        let (cells, clues) = (old.values().len(), [old, puzzle].map(GridRef::clue_count));
        for (index, name) in names.iter().enumerate().filter(|_| clues[0] != clues[1]) {
            let [was, is] = match name.to_ascii_lowercase().trim_start_matches("ninefold_") {
                "clues" => clues.map(|clues| clues.to_string()),
                "blanks" => clues.map(|clues| (cells - clues).to_string()),
                _ => continue,
            };
            let field = self.record.field(index).filter(|field| field.trim_matches('"') == was);
            edits.extend(field.map(|field| (index, field.replace(&was, &is))));
        }
        Ok(edits)
    }
}

/// What a message calls the field `index` of `record`.
fn name(record: Record<'_>, index: usize) -> String {
    if record.has_header() { &record.heading().names[index] } else { "note" }.to_owned()
}
