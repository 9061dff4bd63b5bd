//! The answer in a reply, which may also restate the puzzle, think aloud, make drafts and check them.
//!
//! What `<think>` holds is never the answer. What the last `<answer>` tags hold is. Without those it
//! is the last *offer*: a grid, the start of one, or a list of placements. A grid with digits to
//! spare is an offer too, and cannot be read.

mod surplus;
mod tags;
mod tidy;

use std::ops::Range;

use ninefold_core::{GridRef, Shape};

use self::tags::{ANSWERS, Tagged};
use super::placements::{self, Placement};
use super::places::{self, Spot};
use super::position::{Position, within};
use super::{array, field};
use crate::json::{lists_objects, member, parts, plain_text, speaker, values};
use crate::{Cause, Notation};

/// The answer in `text`, which is a JSON value or else a reply. Only in marking may it be less than
/// a whole grid, and then the cells that it lacks are blank.
#[inline(always)]
pub(crate) fn answer(
    text: &str,
    is_json: bool,
    puzzle: Option<GridRef<'_>>,
    notation: &Notation,
) -> Result<Position, Cause> {
    let cells = match text.as_bytes() {
        [b'"', cells @ .., b'"'] if is_json => cells,
        cells => cells,
    };
    match notation.plain(cells).filter(|_| !notation.needs_tags) {
        Some(position) => Ok(position),
        None => search(text, is_json, puzzle, &notation.for_answers()),
    }
}

fn search(
    text: &str,
    is_json: bool,
    puzzle: Option<GridRef<'_>>,
    notation: &Notation,
) -> Result<Position, Cause> {
    if text.starts_with('[')
        && !notation.needs_tags
        && let Ok(position) = array::parse(text, notation)
    {
        return Ok(position);
    }
    if is_json && let Some(said) = said(text) {
        return search(&said, false, puzzle, notation);
    } else if is_json && text.starts_with(['[', '{']) {
        // A message has its reply in one member, and a chat in its last message.
        let values = values(text);
        match (member(text, "content"), &values[..]) {
            (Some(content), _) => return search(content, true, puzzle, notation),
            (_, [.., last]) if last.starts_with('{') || values.len() == 1 => {
                return search(last, true, puzzle, notation);
            }
            (_, [first, _, ..]) if text.starts_with('[') && first.len() > notation.cells() => {
                return Err(Cause::SeveralGrids);
            }
            _ => {}
        }
    }
    let reply = if is_json { plain_text(text) } else { text.into() };
    if reply.trim().is_empty() {
        return Err(Cause::Empty);
    }
    let said = tags::without_thoughts(&reply);
    let held = |&pair| tags::tagged(&said, pair).held;
    let offer = |text| last_offer(text, puzzle, notation);
    match tags::tagged(&said, ANSWERS[0]) {
        Tagged { held: Some(inside), .. } => offer(inside),
        _ if notation.needs_tags => Err(Cause::NoTags),
        loose => match ANSWERS[1..].iter().find_map(held).or(loose.open).map(offer) {
            None | Some(Err(Cause::NoGrid)) => offer(loose.rest),
            Some(answer) => answer,
        },
    }
}

/// Whether a key, or the type of a block, is one under which models keep their thoughts.
pub(crate) fn is_thought(name: &str) -> bool {
    matches!(name.trim_matches('"'), "thinking" | "thought" | "reasoning" | "reasoning_content")
}

/// The text of a message that is a list of blocks, all of which are words or thoughts, but for the thoughts.
pub(crate) fn said(json: &str) -> Option<String> {
    let text = |block| match (member(block, "type"), member(block, "thought")) {
        (Some(kind), _) if is_thought(kind) => Some("".into()),
        (_, Some("true")) => Some("".into()),
        (Some(r#""message""#), _) if speaker(block) == Some("assistant") => {
            said(member(block, "content")?).map(Into::into)
        }
        // Each of several choices has a text too.
        (None, _) if parts(block).count() > 1 => None,
        _ => member(block, "text").map(plain_text),
    };
    let texts: Option<Vec<_>> =
        lists_objects(json).then(|| values(json))?.into_iter().map(text).collect();
    Some(texts?.join("\n"))
}

/// Words by which a reply takes back part of a grid that it has given.
const SECOND_THOUGHTS: &[&str] =
    &["wait", "oops", "actually", "mistake", "typo", "correction", "corrected", "should be"];

/// How much an offer claims to be the answer. The last of the highest is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It is the puzzle again, or a check of an earlier grid.
    Echo,
    /// It fills less than half of the blanks.
    Part,
    Most,
}

fn last_offer(
    text: &str,
    puzzle: Option<GridRef<'_>>,
    notation: &Notation,
) -> Result<Position, Cause> {
    let givens =
        puzzle.map_or_else(|| vec![0; notation.cells()], |puzzle| puzzle.values().to_vec());
    let tidied = notation.is_marking.then(|| tidy::tidied(text, notation));
    let (text, shape) = (tidied.as_deref().unwrap_or(text), notation.shape);
    let placements = notation.is_marking.then(|| placements::find(text, &givens, notation));
    let mut placements = placements.unwrap_or_default().into_iter().peekable();
    let mut offers =
        Offers { text, givens, shape, best: None, best_end: 0, started: None, placed: None };
    let spots = places::in_text(text, notation);
    let start_of = |spot: &Spot| spot.cells.first().map_or(0, |cell| cell.start);
    let wholes = Vec::from_iter(spots.iter().filter(|it| it.position.is_ok()).map(start_of));
    for mut spot in spots {
        let (start, end) = (start_of(&spot), spot.cells.last().map_or(0, |cell| cell.end));
        while let Some(Placement { at, cell, value, .. }) = placements.next_if(|it| it.at < start) {
            offers.place(at, cell, value);
        }
        if spot.position.is_err() && placements.peek().is_some_and(|it| it.at < end) {
            // These numbers are those of placements.
            continue;
        }
        let is_cut = notation.is_marking && spot.is_cut(notation);
        let label = |row: &[Range<usize>]| {
            placements::row_before(&text[..row[0].start]).filter(|&row| row < shape.size())
        };
        let labels: Option<Vec<usize>> = spot.cells.chunks(shape.size()).map(label).collect();
        match labels {
            Some(labels) if is_cut => {
                let cells = labels.iter().flat_map(|row| (row * shape.size()..).take(shape.size()));
                cells.zip(spot.values).for_each(|(cell, value)| offers.place(start, cell, value));
                continue;
            }
            Some(labels) => {
                let mut rows = Vec::from_iter(labels.iter().zip(spot.values.chunks(shape.size())));
                rows.sort_by_key(|row| row.0);
                spot.values = rows.iter().flat_map(|row| row.1).copied().collect();
            }
            None => {}
        }
        let next = wholes.get(wholes.partition_point(|&it| it <= start)).copied();
        let named = placements.peek().filter(|it| !it.is_bare && it.at > end).map(|it| it.at);
        let limit = next.into_iter().chain(named).min().unwrap_or(text.len());
        let more =
            notation.is_marking.then(|| surplus::count(&text[..limit], &spot.cells, notation));
        offers.add(spot, is_cut, more.flatten());
    }
    placements.for_each(|it| offers.place(it.at, it.cell, it.value));
    offers.end_placements();
    let values =
        offers.best.map_or_else(|| Err(field::diagnose(text, notation)), |(_, values)| values)?;
    Position::of_values(notation.shape, &values).ok_or(Cause::NoGrid)
}

struct Offers<'a> {
    text: &'a str,
    givens: Vec<u8>,
    shape: Shape,
    best: Option<(Claim, Result<Vec<u8>, Cause>)>,
    /// Where in the text the last grid ends.
    best_end: usize,
    /// That grid, if it was cut short, whether or not it is the best.
    started: Option<Vec<u8>>,
    /// The grid that the placements since the last grid have made, and where the last of them is.
    placed: Option<(Vec<u8>, usize)>,
}

impl Offers<'_> {
    fn so_far(&self) -> Option<&Vec<u8>> {
        self.best.as_ref().and_then(|(_, values)| values.as_ref().ok())
    }

    /// Placements go on from a grid that has blanks, or else from the puzzle.
    fn place(&mut self, at: usize, cell: usize, value: u8) {
        let mut values = match self.placed.take() {
            Some((values, _)) => values,
            None => self.so_far().filter(|it| it.contains(&0)).unwrap_or(&self.givens).clone(),
        };
        values.get_mut(cell).into_iter().for_each(|slot| *slot = value);
        self.placed = Some((values, at));
    }

    /// Placements that only repeat a grid explain it.
    fn end_placements(&mut self) {
        let Some((values, end)) = self.placed.take() else { return };
        if self.so_far().is_none_or(|best| !within(&values, best)) {
            let values = self.corrected(&values, end).unwrap_or(values);
            self.offer(self.claim(&values), Ok(values));
        }
    }

    /// The last grid with `placed` written over it, if the text up to `end` has second thoughts, and
    /// each row that changes then has no digit twice. A digit that was only tried would repeat one.
    fn corrected(&self, placed: &[u8], end: usize) -> Option<Vec<u8>> {
        let (old, said) = (self.so_far()?, self.text.get(self.best_end..end)?.to_lowercase());
        let over = |(&new, &old)| if new == 0 { old } else { new };
        let new = Vec::from_iter(placed.iter().zip(old).map(over));
        let repeats = |row: &[u8]| (1..row.len()).any(|at| row[..at].contains(&row[at]));
        let mut rows = new.chunks(self.shape.size()).zip(old.chunks(self.shape.size()));
        let is_sound = rows.all(|(new, old)| new == old || !repeats(new));
        (is_sound && SECOND_THOUGHTS.iter().any(|word| said.contains(word))).then_some(new)
    }

    /// If the spot makes a whole grid, any `more` digits that run on after it are too many.
    fn add(&mut self, spot: Spot, is_cut: bool, more: Option<usize>) {
        let Spot { position, mut values, cells: places } = spot;
        let (length, cells) = (values.len(), self.givens.len());
        // A grid may come in pieces, if each keeps the givens from where the last one ended.
        let start = self.started.as_ref().or(self.so_far());
        if let Some(start) = start.filter(|_| is_cut && !values.is_sorted())
            && let Some(told) = start.iter().position(|&value| value == 0)
            && start[told..].iter().all(|&value| value == 0)
            && self.givens.get(told..told + length).is_some_and(|givens| within(givens, &values))
            && length >= self.shape.size()
        {
            values.splice(..0, start[..told].iter().copied());
        }
        let (count, keeps_givens) = (values.len(), within(&self.givens, &values));
        values.resize(cells, 0);
        let claim = self.claim(&values);
        // A few digits in a sentence are no start of a grid, unless they have its givens.
        let is_start =
            is_cut && (count * 2 >= cells || (keeps_givens && count >= self.shape.size()));
        if position.is_ok() || is_start || count * 4 > cells * 3 {
            self.end_placements();
            let surplus =
                more.filter(|_| count == cells).map(|more| Cause::Length(cells, cells + more));
            let fault = position.err().filter(|_| !is_cut).or(surplus);
            self.started = is_cut.then(|| values.clone());
            // After a full grid, some of its rows are a check, and only all of them a new offer.
            let is_piece = length < count && count < cells;
            if !(is_piece && self.so_far().is_some_and(|best| !best.contains(&0))) {
                self.offer(claim, fault.map_or(Ok(values), Err));
            }
            self.best_end = places.last().map_or(0, |place| place.end);
        }
    }

    fn offer(&mut self, claim: Claim, values: Result<Vec<u8>, Cause>) {
        let is_last = |(best, old): &(Claim, Result<_, _>)| {
            claim > *best || (claim == *best && (claim > Claim::Echo || old.is_err()))
        };
        if self.best.as_ref().is_none_or(is_last) {
            self.best = Some((claim, values));
        }
    }

    fn claim(&self, values: &[u8]) -> Claim {
        let blanks = || values.iter().zip(&self.givens).filter(|&(_, &given)| given == 0);
        match blanks().filter(|&(&value, _)| value > 0).count() {
            0 if blanks().count() > 0 => Claim::Echo,
            _ if self.is_check(values) => Claim::Echo,
            filled if filled * 2 < blanks().count() => Claim::Part,
            _ => Claim::Most,
        }
    }

    /// Whether the rows go against the givens, but keep them as columns or boxes, or are sorted.
    fn is_check(&self, values: &[u8]) -> bool {
        let (size, rows, columns) =
            (self.shape.size(), self.shape.box_rows(), self.shape.box_columns());
        let agrees = |cell: &dyn Fn(usize, usize) -> usize| {
            let mut pairs = (0..)
                .zip(values)
                .map(|(it, &value)| (value, self.givens[cell(it / size, it % size)]));
            pairs.all(|(value, given)| value == 0 || given == 0 || value == given)
        };
        let in_box = |unit: usize, it: usize| {
            (unit / rows * rows + it / columns) * size + unit % rows * columns + it % columns
        };
        let is_sorted = values.chunks(size).any(|row| row.is_sorted() && row[0] > 0);
        !agrees(&|row, column| row * size + column)
            && (agrees(&|column, row| row * size + column)
                || agrees(&in_box)
                || (is_sorted
                    && values.chunks(size).all(|row| row.contains(&0) || row.is_sorted())))
    }
}
