//! JSON and JSON Lines. A record is an object, or just a puzzle.

mod columnar;
mod holding;
mod keys;
pub(super) mod start;
mod template;
mod walk;
mod wrapper;

pub(super) use self::keys::Keys;
use self::template::Template;
pub(super) use self::walk::Walk;
use super::chunk::Frame;
use super::text;
use crate::batch::Batch;
use crate::cause::Cause;
use crate::columns::Labels;
use crate::fault::{Flaw, ReadError, offset};
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::parse::position::Position;
use crate::parse::punctuation::is_comment;
use crate::parse::{field, sized};
use crate::{json, variant};

impl Keys {
    /// The keys, if `record` has a puzzle.
    pub(super) fn settle(
        record: &str,
        options: &Options,
        notation: &Notation,
    ) -> Result<Option<Keys>, ReadError> {
        let record = trim_record(record);
        if !record.starts_with('{') || variant::is_object(record) {
            let has_puzzle = record.starts_with('{') || bare_puzzle(record, notation).is_ok();
            return Ok(has_puzzle.then(|| Keys::asked(options)));
        }
        let is_valid = json::check(record).is_ok()
            && json::parts(record).nth(crate::limits::COLUMNS).is_none();
        if is_valid { Keys::of(record, options, notation) } else { Ok(None) }
    }

    /// Parses `records`, each of which gets the `labels` of the wrappers around it.
    pub(super) fn parse<'a>(
        &self,
        records: impl Iterator<Item = (&'a str, Frame)>,
        labels: &Labels,
        batch: &mut Batch,
    ) {
        let (mut template, notation) = (Template::default(), &{ batch.notation });
        for (text, Frame { lines, indent, .. }) in records {
            let (json, line) = (trim_record(text), *lines.start());
            let locate = |flaw: Flaw| {
                flaw.moved(offset(text, json)).locate(line, text).indented(line, indent)
            };
            if !json.starts_with('{') {
                let is_line = !json.contains(['"', '[']);
                if is_comment(json) {
                    text::skip_comment((line, json), notation, batch);
                } else if !(json.is_empty()
                    || (is_line && text::read_noted((line, json), notation, batch)))
                {
                    batch.record(lines, bare_puzzle(json, notation).map_err(locate));
                }
            } else if let Err(flaw) = template.read(json, |keys| self.columns(keys, labels)) {
                batch.record(lines, Err(locate(flaw)));
            } else {
                let Template { columns, values, .. } = &template;
                let boxes =
                    columns.boxes.and_then(|it| values.get(it).copied().or(columns.label(it)));
                let value = self.puzzle((json, values), columns, notation);
                let is_plain = boxes.is_none() && line == *lines.end();
                if let Some(grid) = value
                    .iter()
                    .filter(|_| is_plain)
                    .find_map(|it| field::plain(it, true, notation))
                {
                    batch.grid(line, grid);
                    batch.set_fields(columns, json, values.iter().copied());
                    continue;
                }
                let position = value.and_then(|value| {
                    sized::read(value, boxes, true, notation)
                        .map_err(|it| it.moved(offset(json, value)))
                });
                if position.is_err() && variant::is_object(json) {
                    batch.record(lines, field::parse(json, notation).map_err(locate));
                } else {
                    batch.record(lines, position.map_err(locate));
                    batch.set_fields(columns, json, values.iter().copied());
                }
            }
        }
    }
}

/// Drops white space, and the comma that remains when lines are cut out of an array.
#[inline]
fn trim_record(text: &str) -> &str {
    if let [b'{', .., b'}', b'\n'] = text.as_bytes() {
        return &text[..text.len() - 1];
    }
    text.trim_start_matches('\u{feff}').trim_ascii().trim_end_matches([',', '\x1a'])
}

/// A record that is only a puzzle. If it is not quite JSON, it may be a list that Python printed.
fn bare_puzzle(json: &str, notation: &Notation) -> Result<Position, Flaw> {
    sized::read(json, None, true, notation).or_else(|flaw| match flaw.cause {
        Cause::Json(_) => field::parse_text(json, notation).map_err(|_| flaw),
        _ => Err(flaw),
    })
}
