//! Writes new grids over the old ones, where they stand in a record and as they are written there.

use ninefold_core::{AnyGrid, Grid, GridRef};

use super::grids::Grids;
use super::notes::without_ours;
use super::row::{ABOVE, Row, spell};
use super::stale::Search;
use crate::batch::line;
use crate::parse::field;
use crate::parse::position::completes;
use crate::parse::punctuation::has_byte;
use crate::{Change, Encoder, Loss, Record};

/// The grids of a record that belong to its puzzle, and where they stand.
#[derive(Debug)]
pub struct Places<'a> {
    record: Record<'a>,
    loses_clues: bool,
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
        let loses_clues = encoder.carry.change == Change::Clues;
        let mut places = Places { record, loses_clues, plain: [None; 2], fields: Vec::new() };
        let (Ok(puzzle), true) = (record.puzzle(), encoder.shows_text(record)) else {
            return Ok(places);
        };
        let (change, notation, columns) =
            (encoder.carry.change, record.notation(), record.heading());
        let are_moved = change == Change::Places;
        let listed = (are_moved && record.lists_marks()).then_some(line::AFTER);
        if let Some(index) = columns.cell.filter(|_| change != Change::Nothing).or(listed) {
            return Err(Loss::Stale(name(record, index).into()));
        }
        let own = record.columns().and_then(|columns| columns.puzzle.as_ref());
        let solution = record.columns().and_then(|it| it.solution.as_ref()).filter(|_| are_moved);
        for (plain, place) in places.plain.iter_mut().zip([own, solution]) {
            let place = place.filter(|it| it.path.is_none() && encoder.carry.blank.is_none());
            let cells = |index| field::plain(record.field(index)?, columns.json, notation);
            *plain = place.and_then(|place| Some((place.index, cells(place.index)?)));
        }
        // An answer that has lost a clue may be the solution in another order.
        if places.plain[1].as_ref().is_some_and(|it| !completes(it.1.values(), puzzle.values())) {
            places.plain[1] = None;
        }
        // Most other fields are a word or a small number, and only a count among those can change.
        let is_small = |text: &str| {
            let is_digit = |byte: u8| matches!(byte, b'0'..=b'9' | b'.');
            let is_fixed_number = || !loses_clues && text.bytes().all(is_digit);
            text.len() < notation.size() && (is_fixed_number() || !text.bytes().any(is_digit))
        };
        let (plain, mut open) =
            (places.plain.each_ref().map(|it| it.as_ref().map(|it| it.0)), Vec::new());
        for (index, text) in record.fields().enumerate() {
            if !plain.contains(&Some(index)) && (!columns.spreads.is_empty() || !is_small(text)) {
                open.push(index);
            }
        }
        open.extend(record.above().map(|_| ABOVE));
        if open.is_empty() {
            return Ok(places);
        }

        let answer = are_moved.then(|| record.answer()).flatten();
        let is_damaged = matches!(answer, Some(Err(_))) && record.attempts_answer();
        let (answer, marked) = (answer.and_then(Result::ok), record.with_spare_marks());
        let whole = marked.as_ref().map_or(puzzle, GridRef::from);
        let known = [own.zip(Some(whole)), solution.zip(answer.as_ref().map(AnyGrid::as_ref))];
        let mut search = Search::new((puzzle, answer.clone()), notation, are_moved);
        if is_damaged || search.has_encoded_answer() {
            let index = solution.map_or(line::AFTER, |it| it.index);
            return Err(Loss::Stale(name(record, index).into()));
        }
        for index in open {
            let text = record.value(index).or(record.above().map(Into::into)).unwrap_or_default();
            let mut grids =
                Grids::of(name(record, index), text, columns.json && index != ABOVE, &search);
            for (place, grid) in known.into_iter().flatten().filter(|it| it.0.index == index) {
                let found = grids.insist_on(place.path.as_deref(), grid);
                found.ok_or_else(|| Loss::Grid(name(record, index).into()))?;
            }
            let is_written = || match record.columns() {
                Some(_) => !change.outdates(name(record, index), &columns.names),
                None => index != line::ANSWER,
            };
            // Another grid above it may be the solution of the record before.
            let is_foreign = index == ABOVE && are_moved && !grids.follow().0;
            let is_stale = is_foreign
                || (change != Change::Nothing && grids.is_stale(name(record, index), &mut search));
            if is_stale && is_written() {
                return Err(Loss::Stale(name(record, index).into()));
            } else if grids.follow().1 || loses_clues {
                places.fields.push((index, grids));
            }
        }
        Ok(places)
    }

    /// Fills `edits` with the new text of each field that changes when the puzzle becomes `puzzle`, and
    /// any other grid what `change` makes of it. Blanks stay as they were, unless there is a `blank`.
    ///
    /// # Errors
    ///
    /// A field would not read back as the new grid.
    pub fn rewrite(
        &self,
        puzzle: GridRef<'_>,
        change: impl Fn(GridRef<'_>) -> AnyGrid,
        blank: Option<char>,
        edits: &mut Vec<(usize, String)>,
    ) -> Result<(), Loss> {
        // The last record's strings serve again.
        edits.resize_with(self.plain.iter().flatten().count(), Default::default);
        let plain =
            self.plain.iter().zip([true, false]).filter_map(|it| Some((it.0.as_ref()?, it.1)));
        for (edit, ((index, old), is_puzzle)) in edits.iter_mut().zip(plain) {
            let text = self.record.field(*index).unwrap_or_default().as_bytes();
            let new =
                if is_puzzle { puzzle.classic() } else { change(old.into()).as_ref().classic() };
            let blank = if is_puzzle && has_byte(text, |byte| byte == b'0') { b'0' } else { b'.' };
            // In JSON there is a quote on either side.
            let quote = text.first().filter(|&&first| first == b'"');
            let mut bytes = std::mem::take(&mut edit.1).into_bytes();
            bytes.clear();
            bytes.extend(quote);
            spell(&mut bytes, new.expect("a classic grid stays one").values(), blank);
            bytes.extend(quote);
            *edit = (*index, String::from_utf8(bytes).expect("cells are ASCII"));
        }
        for &(index, ref grids) in &self.fields {
            let name = name(self.record, index);
            let text = grids.rewrite((name, puzzle), &change, blank);
            let mut text = text.ok_or_else(|| Loss::Grid(name.into()))?;
            // A table that was made from lines has our rating at the start of this column.
            if self.loses_clues && name == "note" && self.record.has_header() {
                let quote = usize::from(self.record.heading().json && text.starts_with('"'));
                let rest = without_ours(&text[quote..], &Row::of(self.record));
                if rest.len() + quote < text.len() {
                    text = [&text[..quote], rest.trim_start()].concat();
                }
            }
            if self.record.heading().spreads.iter().any(|spread| spread.start == index) {
                edits.extend(
                    (index..).zip(text.trim_matches(['[', ']']).split(',').map(Into::into)),
                );
            } else if text != grids.text {
                edits.push((index, text));
            }
        }
        edits.sort_unstable_by_key(|edit| edit.0);
        Ok(())
    }
}

/// What the field `index` of `record` is called.
fn name(record: Record<'_>, index: usize) -> &str {
    record.heading().names.get(index).filter(|_| record.has_header()).map_or("note", String::as_str)
}
