//! A record whose shape is its own, and not the source's: it says so, or else only that shape fits.

use std::borrow::Cow;

use ninefold_core::{Shape, Symbols};

use super::{field, survey};
use crate::json::plain_text;
use crate::{Flaw, Notation, Position};

/// What states the shape of the boxes on a line, as in `box=3x2`. A field is called by its word.
pub(crate) const BOX: &str = "box=";

/// The puzzle in a field, at any size. `boxes` is the record's field `box`.
#[inline]
pub(crate) fn read(
    field: &str,
    boxes: Option<&str>,
    is_json: bool,
    notation: &Notation,
) -> Result<Position, Flaw> {
    match boxes.and_then(|boxes| stated(boxes, field, is_json, notation)) {
        Some(own) => Ok(field::read(field, is_json, &own)?.read_in(&own)),
        None => field::read(field, is_json, notation)
            .or_else(|flaw| at_other_size(field, is_json, notation).ok_or(flaw)),
    }
}

/// The notation of a puzzle in `text` whose `boxes` are such as `3x2`, if the options allow it.
#[cold]
fn stated(boxes: &str, text: &str, is_json: bool, notation: &Notation) -> Option<Box<Notation>> {
    let (rows, columns) = boxes.trim_matches(['"', ' ']).split_once(['x', 'X', '×'])?;
    let shape = Shape::with_boxes(rows.parse().ok()?, columns.parse().ok()?).ok()?;
    let mut own = if shape.size() == notation.size() {
        *notation
    } else {
        survey::of_fields(&unsettled(notation, shape)?.fixed(), &[text], is_json)
    };
    (own.shape, own.is_stated) = (shape, true);
    Some(Box::new(own))
}

/// The notation that `box=` states in `line`, and the line without that.
pub(crate) fn on_line<'a>(
    line: &'a str,
    notation: &Notation,
) -> (Option<Box<Notation>>, Cow<'a, str>) {
    let stated =
        line.contains('=').then(|| line.split_once(BOX)).flatten().and_then(|(before, rest)| {
            let (boxes, after) =
                rest.split_at(rest.find(|it: char| !it.is_alphanumeric()).unwrap_or(rest.len()));
            let before =
                before.strip_suffix([' ', '\t']).or(Some(before).filter(|&it| it == "#"))?;
            Some((stated(boxes, before, false, notation)?, [before, after].concat()))
        });
    stated.map_or((None, line.into()), |(own, rest)| (Some(own), rest.into()))
}

/// A puzzle of another size in a field that has none of the source's.
#[cold]
pub(crate) fn at_other_size(field: &str, is_json: bool, notation: &Notation) -> Option<Position> {
    let text = if is_json { plain_text(field) } else { field.into() };
    let asked = unsettled(notation, Shape::CLASSIC).filter(|_| text.len() >= 16)?;
    let own = survey::of_fields(&asked, &[field], is_json);
    let position =
        field::read(field, is_json, &own).ok().filter(|_| own.size() != notation.size())?;
    // The start of a larger puzzle may be as long as a smaller one, but would hardly obey its rules.
    let is_cut = own.size() < notation.size() && !position.obeys_rules();
    (!is_cut).then(|| Position { own: Some(own.into()), ..position })
}

/// What the options alone would make of `shape`, unless they or the record fix another.
fn unsettled(notation: &Notation, shape: Shape) -> Option<Notation> {
    let symbols = if notation.has_symbols { notation.symbols } else { Symbols::USUAL };
    (!notation.has_shape && !notation.is_stated).then(|| notation.with(shape, symbols))
}
