//! JSON and JSON Lines. A record is an object, or just a puzzle.

mod columnar;
mod deep;
mod holding;
mod keys;
pub(super) mod start;
mod template;
mod walk;
mod wrapper;

use std::borrow::Cow;

pub(super) use self::keys::settle;
use self::template::Template;
pub(super) use self::walk::Walk;
use super::choice::{Keys, is_reply_name};
use super::chunk::Frame;
use super::text;
use crate::parse::punctuation::is_comment;
use crate::parse::{field, sized};
use crate::{
    Batch, Cause, Columns, Flaw, Labels, Notation, Place, Position, columns, offset, variant,
};

impl Keys {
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
                    batch.skip((line, json));
                } else if !(json.is_empty() || (is_line && text::read_noted((line, json), batch))) {
                    batch.record(lines, bare_puzzle(json, notation).map_err(locate));
                }
                continue;
            } else if template.split(json).is_some() {
                let puzzle =
                    template.columns.puzzle.as_ref().and_then(|it| template.values.get(it.index));
                let is_plain = puzzle.is_some_and(|it| it.len() == notation.cells() + 2);
                if batch.skips_repeats && is_plain && batch.comments.is_empty() {
                    continue;
                }
            } else if let Err(flaw) = template.read(json, |keys| {
                let usual = self.labelled(keys, labels, notation);
                let is_lacking = usual.is_sought && usual.puzzle.is_none();
                let other = is_lacking.then(|| self.joined(json, notation)).flatten();
                other.map_or(usual, |other| other.labelled(keys, labels, notation))
            }) {
                batch.record(lines, Err(locate(flaw)));
                continue;
            }
            let Template { columns, values, .. } = &template;
            if let Some(reply) =
                columns.unmarked_reply.filter(|&it| values[it].parse::<f64>().is_err())
            {
                let cause = Cause::LateReply(columns.names[reply].clone());
                batch.record(lines, Err(locate(cause.at(0..1))));
                batch.set_fields(columns, json, values.iter().copied());
                continue;
            }
            let plain = columns.plain(|index| values[index], notation);
            if let Some(grid) = plain.filter(|_| line == *lines.end()) {
                batch.grid(line, grid);
                batch.set_fields(columns, json, values.iter().copied());
                continue;
            }
            let (columns, position) = columns.seek(|index| values.get(index).copied(), notation);
            let start = |place: &Place| offset(json, values[place.index]);
            let missing = || self.puzzle.clone().map_or(Cause::NoPuzzleKey, Cause::MissingKey);
            let position = match position.zip(columns.puzzle.as_ref()) {
                Some((position, place)) => position.map_err(|flaw| flaw.moved(start(place))),
                None => Err(missing().at(0..1)),
            };
            if position.is_err() && variant::is_object(json) {
                batch.record(lines, field::parse(json, notation).map_err(locate));
                continue;
            }
            batch.record(lines, position.map_err(locate));
            batch.set_fields(&columns, json, values.iter().copied());
        }
    }

    /// The columns of an object with these `keys`, in wrappers with these `labels`.
    fn labelled(&self, keys: &[Cow<str>], labels: &Labels, notation: &Notation) -> Columns {
        let shared = labels.iter().map(|label| label.0.clone());
        let mut names = columns::distinct(keys.iter().map(Cow::to_string).chain(shared));
        let shared = names.split_off(keys.len());
        let mut columns = self.columns(names, true, notation);
        let taken = [&columns.puzzle, &columns.solution, &columns.reference];
        let is_free = |index| taken.iter().all(|it| it.as_ref().is_none_or(|it| it.index != index));
        columns.unmarked_reply = (0..keys.len())
            .find(|&it| self.marks_unasked && is_reply_name(&keys[it]) && is_free(it));
        shared.iter().zip(labels).for_each(|(name, label)| columns.add_label(name, &label.1));
        columns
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
