//! The notations of variants. Each puzzle is one string, which says its own size and rules.
//!
//! They are sought before a text is read in any other way, so that no variant is taken for the
//! classic puzzle of its givens. Some of them can hold a classic puzzle too.

mod fpuzzles;
mod lines;
mod link;
mod solo;

use ninefold_core::{Board, Cell, GridRef, RulesError};

pub(crate) use self::fpuzzles::{is_object, object_in};
use crate::parse::run;
use crate::{Cause, Flaw, Notation, Position, offset};

/// Why a text in one of these notations is no puzzle: a sentence, or an error of its rules.
type Unreadable = Box<dyn std::error::Error>;

type Reading = Result<Board, Unreadable>;

/// A puzzle in some text, which has been recognised but not yet read.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub(crate) text: &'a str,
    read: fn(&str) -> Reading,
}

impl Found<'_> {
    /// Reads it. It must be the only one in `whole`, the text that it was found in.
    pub(crate) fn read(self, whole: &str, notation: &Notation) -> Result<Position, Flaw> {
        let after = &whole[offset(whole, self.text) + self.text.len()..];
        let flaw = |why: Unreadable| Cause::Variant(why.to_string()).in_part(whole, self.text);
        let board = (self.read)(self.text).map_err(flaw)?;
        let is_same = |other: &Found| (other.read)(other.text).is_ok_and(|it| it == board);
        if let Some(other) = first_in(after).filter(|it| !is_same(it)) {
            return Err(Cause::SeveralGrids.in_part(whole, other.text));
        }
        let own = notation.beside(board.shape());
        let classic = GridRef::from(&board).classic();
        Ok(classic.map_or(board.into(), Position::from).read_in(&own))
    }
}

/// For each notation: the puzzle that a text starts with, if any, and how that is read. The first
/// function is given the text and its first word.
type Row = (for<'a> fn(&'a str, &'a str) -> Option<&'a str>, fn(&str) -> Reading);

const NOTATIONS: [Row; 6] = [
    (lines::jigsaw_at, lines::jigsaw),
    (link::at, link::read),
    (iss_at, |text| Ok(Board::from_iss(text)?)),
    (lines::killer_at, lines::killer),
    (solo::at, solo::read),
    (lines::tarek_at, lines::tarek),
];

fn cage_fault(cell: Cell, why: &'static str) -> Unreadable {
    RulesError::malformed(&format!("the cage of {cell}"), why).into()
}

/// What ends a word, and so a puzzle in most notations.
fn is_break(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, ',' | ';' | '|' | '"' | '\'' | '`' | '<' | '>' | '(' | ')' | '[' | ']')
}

fn first_word(text: &str) -> &str {
    text.split(is_break).next().unwrap_or(text)
}

/// The puzzle of `text`, if it is in one of these notations. After a plain one it is only a note.
pub(crate) fn find<'a>(text: &'a str, notation: &Notation) -> Option<Found<'a>> {
    first_in(text).filter(|found| {
        let is_puzzle = |it: Position| !it.is_full() || found.text.len() < notation.shortest_run();
        let mut runs = run::find(&text[..offset(text, found.text)], notation);
        !runs.any(|cells| run::parse(cells, notation).is_ok_and(is_puzzle))
    })
}

fn first_in(text: &str) -> Option<Found<'_>> {
    // Most grids have no letter, and of these notations only a jigsaw can do without.
    let notations = match text.bytes().any(|byte| byte.is_ascii_alphabetic() || byte == b'<') {
        true => &NOTATIONS[..],
        false if text.len() >= 162 => &NOTATIONS[..1],
        false => return None,
    };
    if let Some(object) = object_in(text) {
        return Some(Found { text: object, read: fpuzzles::read });
    }
    text.split(is_break).find_map(|word| {
        let rest = &text[offset(text, word)..];
        let at = |&(at, read): &Row| Some(Found { text: at(rest, word)?, read });
        // Among other words, one such as `.Net` is no unknown rule.
        let is_stray = || {
            let is_name = Board::looks_like_iss(word) && !word.contains('~');
            is_name && rest.len() < text.len() && Board::from_iss(word).is_err()
        };
        (!is_stray()).then(|| notations.iter().find_map(at))?
    })
}

/// A space ends the puzzle, unless more of its items follow.
fn iss_at<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    // The first dot may have been left out, and a space may have cut an item in two.
    let has_cell = |it: &str| matches!(it.as_bytes(), [b'R' | b'r', b'1'..=b'9', b'C' | b'c', ..]);
    let is_iss = |word: &str| Board::looks_like_iss(word) || word.split('~').skip(1).any(has_cell);
    let mut length = is_iss(word).then_some(word.len())?;
    loop {
        let rest = text[length..].trim_start();
        let word = first_word(rest);
        if !(is_iss(word) || word.contains("~R")) {
            return Some(&text[..length]);
        }
        length = text.len() - rest.len() + word.len();
    }
}
