//! Writes new grids over the old ones, where they stand in a record and as they are written there.

use std::ops::Range;

use ninefold_core::{AnyGrid, Grid, GridRef};

use super::loss::Loss;
use super::notes::Change;
use super::row::{Spelling, is_variant};
use super::stale::Search;
use crate::batch::{Record, line};
use crate::columns::{self, Place};
use crate::fault::offset;
use crate::json::{check, descend, plain_text};
use crate::parse::notation::Notation;
use crate::parse::places::{self, Spot};

/// The grids of a record that belong to its puzzle, and where they stand.
#[derive(Debug)]
pub struct Places<'a> {
    record: Record<'a>,
    /// The index of each field that has any.
    fields: Vec<(usize, Grids<'a>)>,
}

/// The grids in one text.
#[derive(Debug)]
pub(crate) struct Grids<'a> {
    text: &'a str,
    is_json: bool,
    notation: &'a Notation,
    /// Each with the bytes of its cells, or else of a whole value that is only this grid.
    found: Vec<(AnyGrid, Vec<Range<usize>>)>,
    /// The same of those that are none of the puzzle's business.
    others: Vec<(AnyGrid, Vec<Range<usize>>)>,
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
        let stale = |index| Loss::Stale(name(record, index));
        let answer = are_moved.then(|| record.answer()).flatten();
        let solution = columns.and_then(|it| it.solution.as_ref());
        let is_damaged = matches!(answer, Some(Err(_))) && record.attempts_answer();
        if is_damaged || (are_moved && record.lists_marks()) {
            return Err(stale(solution.map_or(line::AFTER, |place| place.index)));
        }
        let column = columns::find(names, "col").or_else(|| columns::find(names, "column"));
        if let Some(index) = column.filter(|_| are_moved).and_then(|_| columns::find(names, "row"))
        {
            return Err(stale(index));
        }
        let (answer, marked) = (answer.and_then(Result::ok), record.with_spare_marks());
        let (answer, whole) =
            (answer.as_ref().map(AnyGrid::as_ref), marked.as_ref().map_or(puzzle, GridRef::from));
        let known =
            [columns.and_then(|it| it.puzzle.as_ref()).zip(Some(whole)), solution.zip(answer)];
        let mut search = Search::new(puzzle, notation);
        for (index, text) in (0..).map_while(|index| Some((index, record.field(index)?))) {
            let mut grids = Grids::of(text, columns.is_some_and(|it| it.json), notation, puzzle);
            grids.keep(puzzle, are_moved.then_some(answer));
            for (place, grid) in known.into_iter().flatten().filter(|it| it.0.index == index) {
                grids.insist_on(place, grid).ok_or_else(|| Loss::Grid(name(record, index)))?;
            }
            let is_written = || match names.get(index) {
                Some(name) => !Change::Places.outdates(name, names),
                None => index != line::ANSWER && index != line::HEAD,
            };
            if are_moved && grids.is_stale(puzzle, &mut search) && is_written() {
                return Err(stale(index));
            }
            places.fields.extend((!grids.found.is_empty()).then_some((index, grids)));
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
        let new = |grid: GridRef<'_>| match mask_of(grid, old) {
            _ if grid == old => puzzle.into(),
            Some(of_clues) => like(grid, &Vec::from_iter(mask(puzzle, of_clues))).expect("it fits"),
            None => change(grid),
        };
        let mut edits = Vec::new();
        for (index, grids) in &self.fields {
            let loss = || Loss::Grid(name(self.record, *index));
            edits.push((*index, grids.rewrite(new, blank).ok_or_else(loss)?));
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
    record
        .columns()
        .filter(|_| record.has_header())
        .map_or("note", |it| &it.names[index])
        .to_owned()
}

/// A 1 for each clue of `puzzle` and a 0 for each blank, or the reverse.
fn mask(puzzle: GridRef<'_>, of_clues: bool) -> impl Iterator<Item = u8> {
    puzzle.values().iter().map(move |&value| u8::from((value != 0) == of_clues))
}

/// Which [`mask`] of `puzzle` this `grid` is, if it is one.
fn mask_of(grid: GridRef<'_>, puzzle: GridRef<'_>) -> Option<bool> {
    [true, false].into_iter().find(|&it| mask(puzzle, it).eq(grid.values().iter().copied()))
}

/// A grid with these `values`, and the size and rules of `other`.
fn like(other: GridRef<'_>, values: &[u8]) -> Option<AnyGrid> {
    match other {
        GridRef::Classic(_) => Some(Grid::from_values(values.try_into().ok()?).ok()?.into()),
        GridRef::Board(board) => Some(board.with_values(values).ok()?.into()),
    }
}

/// Whether `values` are an attempt at `puzzle` that keeps nearly all its clues, or else can be laid
/// over it without breaking a rule, as a part of its solution can.
fn belongs(values: &[u8], puzzle: GridRef<'_>) -> bool {
    let pairs = || values.iter().zip(puzzle.values());
    let kept = pairs().filter(|&(&value, &clue)| clue != 0 && value == clue).count();
    let both = pairs().map(|(&value, &clue)| {
        (value == 0 || clue == 0 || value == clue).then_some(value.max(clue))
    });
    let fits =
        |both: Vec<u8>| puzzle.to_board().with_values(&both).is_ok_and(|it| it.validate().is_ok());
    (kept > 0 && 10 * kept >= 9 * puzzle.clue_count())
        || both.collect::<Option<_>>().is_some_and(fits)
}

impl<'a> Grids<'a> {
    /// All the grids in `text` that have the size of `puzzle`.
    pub(crate) fn of(
        text: &'a str,
        is_json: bool,
        notation: &'a Notation,
        puzzle: GridRef<'_>,
    ) -> Self {
        let like = |values: &[u8]| like(puzzle, values);
        let bare = if is_json { text.trim_matches('"') } else { text };
        let found = match notation.plain_grid(bare.as_bytes()) {
            _ if text.len() < notation.cells() => Vec::new(),
            Some(grid) => {
                Vec::from_iter(like(grid.values()).zip(Some(Vec::from([0..text.len(); 1]))))
            }
            None => {
                let spots = places::find(text, is_json, notation).into_iter();
                let grid = |spot: &Spot| {
                    spot.position.as_ref().ok()?.with_marks().or_else(|| like(&spot.values))
                };
                spots.filter_map(|spot| Some((grid(&spot)?, spot.cells))).collect()
            }
        };
        Grids { text, is_json, notation, found, others: Vec::new() }
    }

    /// Keeps the copies of `puzzle` and its masks, or `with_answer` all that belongs to it and any
    /// stored answer.
    pub(crate) fn keep(&mut self, puzzle: GridRef<'_>, with_answer: Option<Option<GridRef<'_>>>) {
        let is_other = |(grid, _): &mut (AnyGrid, _)| match (grid.as_ref().values(), with_answer) {
            _ if grid.as_ref().marks().is_some() => true,
            // A full grid that loses clues is still the solution everywhere but in its own place.
            (values, None) if values == puzzle.values() => !values.contains(&0),
            (values, Some(it))
                if it.is_some_and(|it| it.values() == values) || belongs(values, puzzle) =>
            {
                false
            }
            _ => mask_of(grid.as_ref(), puzzle).is_none(),
        };
        self.others.extend(self.found.extract_if(.., is_other));
    }

    /// Whether the text says something of the cells of `puzzle` that cannot move with them.
    pub(crate) fn is_stale(&mut self, puzzle: GridRef<'_>, search: &mut Search<'_>) -> bool {
        let span = |cells: &[Range<usize>]| cells[0].start..cells[cells.len() - 1].end;
        if matches!(&self.found[..], [(_, cells)] if span(cells).len() == self.text.len()) {
            return false;
        }
        // Candidates are written anew, if they are all of the text.
        for (grid, cells) in self.others.clone() {
            let is_covered = self.found.iter().any(|it| span(&it.1).contains(&cells[0].start));
            let is_alone = self.others.len() + self.found.len() == 1
                && !(self.is_json && self.text.starts_with(['{', '[']));
            let is_related =
                grid.as_ref().marks().is_some() && belongs(grid.as_ref().values(), puzzle);
            if is_related
                && !is_covered
                && !(is_alone && self.insist_on(&Place::field(0), grid.as_ref()).is_some())
            {
                return true;
            }
        }
        let mut spans = Vec::from_iter(self.found.iter().chain(&self.others).map(|it| span(&it.1)));
        spans.sort_by_key(|span| (span.start, usize::MAX - span.end));
        spans.dedup_by(|inner, outer| inner.end <= outer.end);
        search.finds(self.text, &spans)
    }

    /// Makes sure that `grid`, which the reader has found at `place`, is among them.
    pub(crate) fn insist_on(&mut self, place: &Place, grid: GridRef<'_>) -> Option<()> {
        let value = descend(self.text, place.path.as_deref())?;
        let whole = offset(self.text, value)..offset(self.text, value) + value.len();
        let is_it = |(old, cells): &(AnyGrid, Vec<Range<usize>>)| {
            let is_same = old.as_ref().values() == grid.values()
                && grid.marks().or(old.as_ref().marks()).is_none()
                && !is_variant(grid);
            is_same && whole.contains(&cells[0].start)
        };
        if !self.found.iter().any(is_it) {
            let cells = Grids::of(self.text, self.is_json, self.notation, grid)
                .found
                .into_iter()
                .find(is_it);
            // Pencil marks and variants are written anew, unless there are words around them.
            let text = if self.is_json { plain_text(value) } else { value.into() };
            let is_word = |it: char| it.is_alphabetic() && !self.notation.is_cell(it);
            let is_alone = !(text.trim().contains(char::is_whitespace) && text.contains(is_word));
            let cells =
                cells.map(|it| it.1).or_else(|| is_alone.then(|| Vec::from([whole.clone(); 1])))?;
            self.found.retain(|(_, other)| cells.len() > 1 || !whole.contains(&other[0].start));
            self.found.push((grid.into(), cells));
            self.found.sort_by_key(|(_, cells)| cells[0].start);
        }
        Some(())
    }

    /// The text with each grid as `new` has it, unless that would not read back.
    pub(crate) fn rewrite(
        &self,
        new: impl Fn(GridRef<'_>) -> AnyGrid,
        blank: Option<char>,
    ) -> Option<String> {
        let Grids { text, is_json, notation, .. } = *self;
        let escaped = |text: String| {
            if is_json { text.replace('\\', "\\\\").replace('\n', "\\n") } else { text }
        };
        let (mut out, mut from, mut doubtful) = (String::with_capacity(text.len()), 0, Vec::new());
        for (old, cells) in &self.found {
            let (old, new) = (old.as_ref(), new(old.as_ref()));
            let span = text.get(cells[0].start..cells[cells.len() - 1].end)?;
            if let [whole] = &cells[..] {
                let own = if span.contains('0') && !span.contains('.') { '0' } else { '.' };
                let spelling = Spelling { symbols: notation.symbols, blank: blank.unwrap_or(own) };
                let quote = if is_json { "\"" } else { "" };
                // As one line, marks that were drawn would become givens.
                let is_drawn = old.marks().is_some() && span.trim().contains([' ', ':', '|']);
                let spell =
                    if is_drawn && !is_variant(old) { Spelling::picture } else { Spelling::line };
                let cells = escaped(spell(spelling, new.as_ref()));
                out.extend([text.get(from..whole.start)?, quote, &cells, quote]);
                from = whole.end;
                continue;
            }
            // The blank of a list must stay a number.
            let is_list = span.contains(',');
            let blank = blank.filter(|_| !is_list).map(|blank| escaped(blank.into()));
            let olds =
                old.values().iter().zip(cells).map(|(&value, cell)| (value, &text[cell.clone()]));
            let tokens = tokens(olds, blank, is_list, notation);
            for (cell, &value) in cells.iter().zip(new.as_ref().values()) {
                out.extend([text.get(from..cell.start)?, &tokens[usize::from(value)]]);
                from = cell.end;
            }
            let is_plain =
                matches!(&*tokens[0], "." | "0") && tokens.iter().all(|it| it.len() == 1);
            doubtful.extend((!is_plain || (is_json && !text.starts_with('"'))).then_some(new));
        }
        out.push_str(&text[from..]);
        // A row of `-` may pass for a rule, and a row that is one number cannot start with 0.
        let is_sound = |json: &str| !is_json || check(json).is_ok();
        let reads_back = || {
            let mut spots = places::find(&out, is_json, notation).into_iter();
            doubtful.iter().all(|grid| spots.any(|spot| spot.values == grid.as_ref().values()))
        };
        (doubtful.is_empty() || (reads_back() && (is_sound(&out) || !is_sound(text))))
            .then_some(out)
    }
}

/// How to write the blank and each digit, going by how the `old` cells are written.
fn tokens<'a>(
    old: impl Iterator<Item = (u8, &'a str)>,
    blank: Option<String>,
    is_list: bool,
    notation: &Notation,
) -> Vec<String> {
    let mut known = vec![None; notation.size() + 1];
    old.for_each(|(value, token)| _ = known[usize::from(value)].get_or_insert(token));
    let symbol = |value: usize| char::from(notation.symbols.as_bytes()[value - 1]);
    let largest = (1..known.len()).rev().find_map(|value| Some((value, known[value]?)));
    let guess = |value: usize| match largest {
        _ if value == 0 => if is_list { "0" } else { "." }.to_owned(),
        Some((10.., token)) if token.starts_with(|it: char| it.is_ascii_digit()) => {
            value.to_string()
        }
        Some((other, token)) if token.starts_with(symbol(other)) => {
            token.replacen(symbol(other), &symbol(value).to_string(), 1)
        }
        _ => symbol(value).to_ascii_lowercase().into(),
    };
    let token = |value: usize| known[value].map_or_else(|| guess(value), str::to_owned);
    [blank.unwrap_or_else(|| token(0))].into_iter().chain((1..known.len()).map(token)).collect()
}
