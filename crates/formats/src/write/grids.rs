//! The grids in one text, and which of them belong to a puzzle.

use std::borrow::Cow;
use std::ops::Range;

use ninefold_core::{AnyGrid, Grid, GridRef};

use super::row::{Spelling, is_variant};
use super::stale::Search;
use crate::json::{check, descend, parts, plain_text, speaker};
use crate::parse::position::belongs;
use crate::parse::{field, places};
use crate::{Notation, offset};

/// The words by which a number is a count of clues, and those for one of blanks.
const COUNTED: [&[&str]; 2] = [
    &["clue", "given", "hint", "filled", "known"],
    &["blank", "empt", "missing", "hole", "masked", "unknown", "removed", "zero"],
];

#[derive(Debug)]
pub(crate) struct Grids<'a> {
    pub(super) text: Cow<'a, str>,
    is_json: bool,
    notation: &'a Notation,
    puzzle: GridRef<'a>,
    found: Vec<Found>,
}

#[derive(Debug)]
struct Found {
    grid: AnyGrid,
    span: Range<usize>,
    /// The bytes of each cell, unless it is a whole value that can be written anew.
    cells: Vec<Range<usize>>,
    /// Whether it changes with the puzzle.
    follows: bool,
}

impl<'a> Grids<'a> {
    /// The grids in `text`, which is the field called `name`. Copies of the puzzle and its masks follow it,
    /// and if cells are moved so do any stored answer or reply, and all that [`belongs`] to the puzzle.
    pub(crate) fn of(name: &str, text: Cow<'a, str>, is_json: bool, search: &Search<'a>) -> Self {
        let Search { puzzle, notation, .. } = *search;
        // On a small board, a wrong reply may keep no more of the clues than another grid would.
        let replied = (notation.size() < 9).then(|| reply_start(name, &text)).flatten();
        let answer = search.answer.as_ref().map(|answer| answer.as_ref().values());
        let follows = |values: &[u8], start| match search.are_moved {
            // A full grid that loses clues is still the solution everywhere but in its own place.
            false if values == puzzle.values() => values.contains(&0),
            true if answer == Some(values) || values == puzzle.values() => true,
            true if belongs(values, puzzle) => true,
            true if replied.is_some_and(|it| it <= start) && !values.contains(&0) => true,
            _ => mask_of(values, puzzle).is_some(),
        };
        let found = |values: &[u8], marked: Option<AnyGrid>, span: Range<usize>, cells| {
            let follows = marked.is_none() && follows(values, span.start);
            Some(Found { grid: marked.or_else(|| like(puzzle, values))?, span, cells, follows })
        };
        let spotted = |spot: places::Spot| {
            let span = spot.cells.first()?.start..spot.cells.last()?.end;
            // With two kinds of blank and no digit, it is a pattern.
            let differ = |it: &[Range<usize>]| text[it[0].clone()] != text[it[1].clone()];
            (spot.values.iter().any(|&it| it > 0) || !spot.cells.windows(2).any(differ))
                .then_some(())?;
            found(&spot.values, spot.position.ok()?.with_marks(), span, spot.cells)
        };
        let found = match field::plain(&text, is_json, notation).filter(|it| it.clue_count() > 0) {
            _ if text.len() < notation.cells() => Vec::new(),
            Some(grid) => Vec::from_iter(found(grid.values(), None, 0..text.len(), Vec::new())),
            None => {
                places::find(&text, is_json, notation).into_iter().filter_map(spotted).collect()
            }
        };
        Grids { text, is_json, notation, puzzle, found }
    }

    /// Whether each grid follows the puzzle, and whether any does.
    pub(super) fn follow(&self) -> (bool, bool) {
        (self.found.iter().all(|it| it.follows), self.found.iter().any(|it| it.follows))
    }

    /// Makes sure that `grid`, which the reader has found at `path`, follows the puzzle.
    pub(crate) fn insist_on(&mut self, path: Option<&str>, grid: GridRef<'_>) -> Option<()> {
        let value = descend(&self.text, path)?;
        let whole = offset(&self.text, value)..offset(&self.text, value) + value.len();
        let is_it = |it: &&mut Found| {
            let has_marks = grid.marks().or(it.grid.as_ref().marks()).is_some();
            it.grid.as_ref().values() == grid.values()
                && !has_marks
                && whole.contains(&it.span.start)
        };
        if let Some(found) = self.found.iter_mut().find(is_it).filter(|_| !is_variant(grid)) {
            found.follows = true;
            return Some(());
        }
        // Pencil marks and variants are written anew, unless there are words around them.
        let text = if self.is_json { plain_text(value) } else { value.into() };
        let is_word = |it: char| it.is_alphabetic() && !self.notation.is_cell(it);
        (!(text.trim().contains(char::is_whitespace) && text.contains(is_word))).then_some(())?;
        self.found.retain(|other| !whole.contains(&other.span.start));
        self.found.push(Found { grid: grid.into(), span: whole, cells: Vec::new(), follows: true });
        self.found.sort_by_key(|found| found.span.start);
        Some(())
    }

    /// Whether the text, which is the field called `name`, says something of the puzzle's cells that
    /// cannot change with them. Its candidates can, if they are all of the text.
    pub(crate) fn is_stale(&mut self, name: &str, search: &mut Search<'_>) -> bool {
        let has_candidates = |it: &&Found| {
            !it.follows
                && search.are_moved
                && it.grid.as_ref().marks().is_some()
                && belongs(it.grid.as_ref().values(), self.puzzle)
        };
        if let Some(grid) = self.found.iter().find(has_candidates).map(|it| it.grid.clone()) {
            let is_alone =
                self.found.len() == 1 && !(self.is_json && self.text.starts_with(['{', '[']));
            return !is_alone || self.insist_on(None, grid.as_ref()).is_none();
        }
        let is_left = |values: &[u8]| match search.are_moved {
            true => search.is_disguise(values),
            // It is the answer for just the blanks.
            false => values.iter().zip(self.puzzle.values()).all(|(&a, &b)| (a == 0) != (b == 0)),
        };
        if self.found.iter().any(|it| !it.follows && is_left(it.grid.as_ref().values())) {
            return true;
        }
        let is_all = matches!(&self.found[..], [only] if only.span.len() == self.text.len());
        let spans = self.found.iter().map(|found| found.span.clone());
        !is_all && search.finds((name, &self.text), &Vec::from_iter(spans))
    }

    /// The text once the puzzle has become `puzzle`, and each other grid that follows it what
    /// `change` makes of it, unless that would not read back. The text is the field called `name`.
    pub(crate) fn rewrite(
        &self,
        (name, puzzle): (&str, GridRef<'_>),
        change: impl Fn(GridRef<'_>) -> AnyGrid,
        blank: Option<char>,
    ) -> Option<String> {
        let (text, is_json, notation) = (&*self.text, self.is_json, self.notation);
        let copy = |out: &mut String, words: &str| {
            if words.is_empty() || self.puzzle.clue_count() == puzzle.clue_count() {
                return out.push_str(words);
            }
            recount(out, (name, words), self.puzzle, puzzle);
        };
        let escaped = |text: String| {
            if is_json { text.replace('\\', "\\\\").replace('\n', "\\n") } else { text }
        };
        let (mut out, mut from, mut doubtful) = (String::new(), 0, Vec::new());
        for found in self.found.iter().filter(|found| found.follows) {
            let (old, cells, span) =
                (found.grid.as_ref(), &found.cells, text.get(found.span.clone())?);
            let (signs, of_clues) = emphasis(text, cells, self.puzzle).unwrap_or_default();
            let width = aligned_width(text, cells, notation.size());
            let padded = |cell: &Range<usize>| cell.start.min(cell.end - width);
            let first = cells.first().map_or(found.span.start, padded);
            let start = first.saturating_sub(signs[0].len()).max(from);
            copy(&mut out, text.get(from..start)?);
            from = start;
            let new = match mask_of(old.values(), self.puzzle) {
                _ if old == self.puzzle => puzzle.into(),
                Some(of_clues) => like(old, &Vec::from_iter(mask(puzzle, of_clues)))?,
                None => change(old),
            };
            if cells.is_empty() {
                let own = if !span.contains('.') && span.contains('0') { '0' } else { '.' };
                let spelling = Spelling { symbols: notation.symbols, blank: blank.unwrap_or(own) };
                let quote = if is_json { "\"" } else { "" };
                // As one line, marks that were drawn would become givens.
                let is_drawn = old.marks().is_some() && span.trim().contains([' ', ':', '|']);
                let cells = match new.as_ref() {
                    // A full grid is a solution, unless it came with its rules.
                    new if is_variant(old) && span.len() > notation.cells() + 2 => new.to_string(),
                    new if is_drawn => spelling.picture(new),
                    new => spelling.line(new),
                };
                out.extend([quote, &escaped(cells), quote]);
                from = found.span.end;
                continue;
            }
            // The blank of a list must stay a number.
            let is_list = span.contains(',');
            let blank = blank.filter(|_| !is_list).map(|blank| escaped(blank.into()));
            let olds =
                old.values().iter().zip(cells).map(|(&value, cell)| (value, &text[cell.clone()]));
            let tokens = tokens(olds, blank, is_list, notation);
            let stresses = mask(self.puzzle, of_clues).zip(mask(puzzle, of_clues));
            for ((cell, &value), (was, is)) in cells.iter().zip(new.as_ref().values()).zip(stresses)
            {
                let [old, new] = [was, is].map(|it| if it == 1 { signs } else { [""; 2] });
                let (before, token) =
                    (text.get(from..padded(cell) - old[0].len())?, &tokens[usize::from(value)]);
                out.extend([
                    before,
                    new[0],
                    &" ".repeat(width.saturating_sub(token.len())),
                    token,
                    new[1],
                ]);
                from = cell.end + old[1].len();
            }
            let is_plain =
                matches!(&*tokens[0], "." | "0") && tokens.iter().all(|it| it.len() == 1);
            doubtful.extend((!is_plain || (is_json && !text.starts_with('"'))).then_some(new));
        }
        copy(&mut out, &text[from..]);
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

/// Where a model's reply starts in `text`, which is the field called `name`.
fn reply_start(name: &str, text: &str) -> Option<usize> {
    let words = "answer attempt completion generation guess output pred reply response rejected";
    let last = parts(text)
        .last()
        .filter(|it| speaker(it.1).is_some_and(|it| it != "user" && it != "human"));
    let is_named = words.split(' ').any(|word| name.contains(word)) && !name.contains("example");
    if is_named { Some(0) } else { Some(offset(text, last?.1)) }
}

/// Appends `text`, which is from the field called `name`. A number in it that is called a count of clues
/// or of blanks, and was true of the `old` puzzle, becomes true of the `new` one.
fn recount(out: &mut String, (name, mut text): (&str, &str), old: GridRef<'_>, new: GridRef<'_>) {
    let counts = |it: GridRef<'_>| [it.clue_count(), it.values().len() - it.clue_count()];
    let is_word = |symbol: char| symbol.is_alphabetic() || matches!(symbol, '_' | '-');
    while let Some(start) = text.find(|symbol: char| symbol.is_ascii_digit()) {
        let after = text[start..].trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let number = &text[start..text.len() - after.len()];
        out.push_str(&text[..start]);
        // It is called so before a colon, by the next word, or by the name of a field that it is all of.
        let label = match out.trim_end_matches([' ', '"', '\\']) {
            "" if after.trim_matches(['.', '0', ' ', '"']).is_empty() => name,
            label if label.ends_with([':', '=']) => label.trim_end_matches([':', '=', '"', '\\']),
            _ => "",
        };
        let label = label.rsplit(|it| !is_word(it) && it != ' ').next();
        let unit = after.strip_prefix([' ', '-']).and_then(|it| it.split(|it| !is_word(it)).next());
        let is_called = |word: &&str| {
            let names = label.iter().chain(unit.iter().filter(|_| number != "0"));
            names.into_iter().any(|name| name.to_lowercase().contains(word))
        };
        let is_count = |&kind: &usize| {
            number.parse() == Ok(counts(old)[kind]) && COUNTED[kind].iter().any(is_called)
        };
        match (0..2).find(is_count) {
            Some(kind) => out.push_str(&counts(new)[kind].to_string()),
            None => out.push_str(number),
        }
        text = after;
    }
    out.push_str(text);
}

/// A 1 for each clue of `puzzle` and a 0 for each blank, or the reverse.
fn mask(puzzle: GridRef<'_>, of_clues: bool) -> impl Iterator<Item = u8> {
    puzzle.values().iter().map(move |&value| u8::from((value != 0) == of_clues))
}

/// Which [`mask`] of `puzzle` these `values` are, if they are one.
fn mask_of(values: &[u8], puzzle: GridRef<'_>) -> Option<bool> {
    [true, false].into_iter().find(|&it| mask(puzzle, it).eq(values.iter().copied()))
}

/// The signs that stand around just those `cells` that have the clues of `puzzle`, or its blanks, and which.
fn emphasis(
    text: &str,
    cells: &[Range<usize>],
    puzzle: GridRef<'_>,
) -> Option<([&'static str; 2], bool)> {
    [["**"; 2], ["[", "]"], ["(", ")"]].into_iter().find_map(|[open, close]| {
        let has_them = |it: &Range<usize>| {
            text[..it.start].ends_with(open) && text[it.end..].starts_with(close)
        };
        cells.iter().any(has_them).then_some(())?;
        let stressed = Vec::from_iter(cells.iter().map(|cell| u8::from(has_them(cell))));
        Some(([open, close], mask_of(&stressed, puzzle)?))
    })
}

/// The width to which spaces pad numbers of two lengths, if those `cells` stand in columns, or else 0.
fn aligned_width(text: &str, cells: &[Range<usize>], size: usize) -> usize {
    let width = cells.iter().map(Range::len).max().filter(|_| size > 9).unwrap_or(0);
    let is_padded = |it: &Range<usize>| text[..it.start].ends_with(&" ".repeat(width - it.len()));
    let is_below = |at: usize| {
        cells[at].end - cells[at - at % size].end == cells[at % size].end - cells[0].end
    };
    let is_aligned = width > 1 && cells.iter().all(is_padded) && (0..cells.len()).all(is_below);
    if is_aligned { width } else { 0 }
}

/// A grid with these `values`, and the size and rules of `other`.
fn like(other: GridRef<'_>, values: &[u8]) -> Option<AnyGrid> {
    match other {
        GridRef::Classic(_) => Some(Grid::from_values(values.try_into().ok()?).ok()?.into()),
        GridRef::Board(board) => Some(board.with_values(values).ok()?.into()),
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
