//! The answer in a reply, which may also restate the puzzle, think aloud, make drafts and check them.
//!
//! What `<think>` holds is never the answer. What the last `<answer>` tags hold is. Without those it
//! is the last *offer*: a grid, the start of one, or a list of placements.

use ninefold_core::{GridRef, Shape};

use super::notation::Notation;
use super::places::{self, Spot};
use super::position::Position;
use super::{array, field, placements};
use crate::cause::Cause;
use crate::json::{children, plain_text};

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
    if is_json && text.starts_with(['[', '{']) {
        // A message has its reply in one member, and a chat in its last message.
        let members = children(text);
        let content = members.keys.iter().position(|key| key == "content");
        match (content, &members.values[..]) {
            (Some(index), values) => return search(values[index], true, puzzle, notation),
            (_, [.., last]) if last.starts_with('{') || members.values.len() == 1 => {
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
    let said = without_thoughts(&reply);
    let lowercase = said.to_ascii_lowercase();
    let opened = |end: usize| Some(lowercase[..end].rfind("<answer>")? + "<answer>".len());
    let mut closed =
        lowercase.rmatch_indices("</answer>").map_while(|(end, _)| Some(opened(end)?..end));
    // Tags with nothing in them, and a tag that is never closed, may be only spoken of.
    if let Some(inside) =
        closed.clone().take(8).find(|it| said[it.clone()].contains(char::is_alphanumeric))
    {
        return last_offer(&said[inside], puzzle, notation);
    }
    let from = closed.next().map_or(0, |inside| inside.end);
    match opened(said.len())
        .filter(|&start| start > from)
        .map(|start| last_offer(&said[start..], puzzle, notation))
    {
        _ if notation.needs_tags => Err(Cause::NoTags),
        None | Some(Err(Cause::NoGrid)) => last_offer(&said[from..], puzzle, notation),
        Some(answer) => answer,
    }
}

/// A prompt may have opened the first `<think>`, and a limit on length may leave the last open.
fn without_thoughts(reply: &str) -> String {
    let (mut said, mut from) = (String::new(), Some(0));
    for (index, _) in reply.match_indices('<') {
        let is_here = |tag: &&str| {
            reply[index..].get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag))
        };
        if ["<think>", "<thinking>"].iter().any(is_here) {
            said.extend(from.take().into_iter().flat_map(|from| [&reply[from..index], "\n"]));
        } else if let Some(tag) = ["</think>", "</thinking>"].into_iter().find(is_here) {
            said.truncate(if from.is_some() { 0 } else { said.len() });
            from = Some(index + tag.len());
        }
    }
    said + from.map_or("", |from| &reply[from..])
}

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
    let mut offers = Offers { givens, shape: notation.shape, best: None, placed: None };
    let mut placements =
        placements::find(text, notation).filter(|_| notation.is_marking).peekable();
    for spot in places::in_text(text, notation) {
        let start = spot.cells.first().map_or(0, |cell| cell.start);
        while let Some((_, cell, value)) = placements.next_if(|placement| placement.0 < start) {
            offers.place(cell, value);
        }
        let is_cut = notation.is_marking && spot.is_cut(notation);
        match placements::row_before(&text[..start], notation).filter(|_| is_cut) {
            Some(row) => (row * notation.size()..)
                .zip(spot.values)
                .for_each(|(cell, it)| offers.place(cell, it)),
            None => offers.add(spot, is_cut),
        }
    }
    placements.for_each(|(_, cell, value)| offers.place(cell, value));
    offers.end_placements();
    let values =
        offers.best.map_or_else(|| Err(field::diagnose(text, notation)), |(_, values)| values)?;
    Position::of_values(notation.shape, &values).ok_or(Cause::NoGrid)
}

struct Offers {
    givens: Vec<u8>,
    shape: Shape,
    best: Option<(Claim, Result<Vec<u8>, Cause>)>,
    /// The grid that the placements since the last grid have made.
    placed: Option<Vec<u8>>,
}

impl Offers {
    /// Placements go on from a grid that has blanks, or else from the puzzle.
    fn place(&mut self, cell: usize, value: u8) {
        let so_far = self.best.as_ref().and_then(|(_, values)| values.as_ref().ok());
        let start = so_far.filter(|values| values.contains(&0)).unwrap_or(&self.givens);
        if let Some(slot) = self.placed.get_or_insert_with(|| start.clone()).get_mut(cell) {
            *slot = value;
        }
    }

    /// Placements that only repeat a grid explain it.
    fn end_placements(&mut self) {
        let Some(values) = self.placed.take() else { return };
        if !matches!(&self.best, Some((_, Ok(best))) if within(&values, best.iter().copied())) {
            self.offer(self.claim(&values), Ok(values));
        }
    }

    fn add(&mut self, Spot { position, mut values, .. }: Spot, is_cut: bool) {
        let (count, cells) = (values.len(), self.givens.len());
        let keeps_givens = within(&self.givens[..count.min(cells)], values.iter().copied());
        values.resize(cells, 0);
        let claim = self.claim(&values);
        // A few digits in a sentence are no start of a grid, unless they have its givens.
        let is_start =
            is_cut && (count * 2 >= cells || (keeps_givens && count >= self.shape.size()));
        if position.is_ok() || is_start || count * 4 > cells * 3 {
            self.end_placements();
            self.offer(claim, position.err().filter(|_| !is_cut).map_or(Ok(values), Err));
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

/// Whether `whole` has every digit of `part`.
fn within(part: &[u8], whole: impl Iterator<Item = u8>) -> bool {
    part.iter().zip(whole).all(|(&ours, theirs)| ours == 0 || ours == theirs)
}
