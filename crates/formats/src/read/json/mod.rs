//! JSON and JSON Lines. A record is an object, or just a puzzle.

mod frame;
mod nested;
mod template;
mod walk;

use std::borrow::Cow;
use std::sync::Arc;

pub(super) use self::frame::{Framing, detect};
use self::template::Template;
pub(super) use self::walk::{Step, Walk};
use super::choice::{self, Sample};
use super::frame::Frame;
use super::text;
use crate::batch::Batch;
use crate::cause::Cause;
use crate::columns::{self, Columns, Place};
use crate::fault::{Flaw, ReadError, offset};
use crate::json::{Members, descend, syntax};
use crate::limits::{COLUMNS, NESTING};
use crate::options::Options;
use crate::parse::field::Content;
use crate::parse::notation::Notation;
use crate::parse::position::Position;
use crate::parse::punctuation::is_comment;
use crate::parse::{field, sized};
use crate::variant;

/// The keys, or dotted paths, that the first record with a puzzle has fixed for its source.
#[derive(Clone, Debug, Default)]
pub(super) struct Keys {
    puzzle: Option<String>,
    solution: Option<String>,
    reference: Option<String>,
    /// The path to the next element of the list that the puzzle was found in, unasked.
    sibling: Option<String>,
}

impl Keys {
    /// The keys, if `record` has a puzzle.
    pub(super) fn settle(
        record: &str,
        options: &Options,
        notation: &Notation,
    ) -> Result<Option<Keys>, ReadError> {
        let asked = Keys::asked(options);
        let (record, mut members) = (trim_record(record), Members::default());
        if variant::is_object(record) {
            return Ok(Some(asked));
        } else if !record.starts_with('{') {
            return Ok(bare_puzzle(record, notation).0.is_ok().then_some(asked));
        }
        if members.parse(record).is_err() || members.keys.len() > COLUMNS {
            return Ok(None);
        }
        let names = columns::distinct(members.keys.iter().map(|key| key.to_string()));
        let of = |content: fn(&str, &Notation) -> Content| -> Vec<Content> {
            members.values.iter().map(|json| content(json, notation)).collect()
        };
        let contents = Some(of(Content::of_json)).filter(|it| it.contains(&Content::Puzzle));
        let contents = contents.unwrap_or_else(|| of(nested::content));
        let sample = Sample { names: &names, contents: &contents };

        let path = match asked.puzzle {
            None => nested::puzzle_path(record, &sample, options, notation)?,
            path => path,
        };
        let sibling = path
            .as_ref()
            .filter(|_| options.puzzle_column.is_none())
            .and_then(|it| nested::sibling(record, it));
        let Some(puzzle) = path.as_ref().and_then(|path| place(&names, path)) else {
            return Ok(None);
        };
        let find = |path: &String| {
            place(&names, path).map_or_else(|| choice::asked(&names, path), |it| Ok(it.index))
        };
        let taken = [Some(puzzle.index), asked.reference.as_ref().map(find).transpose()?];
        let solution = asked.solution.or_else(|| Some(names[sample.solution(taken)?].clone()));
        let solution = solution.or_else(|| nested::solution_beside(record, path.as_ref()?));
        Ok(Some(Keys { puzzle: path, solution, reference: asked.reference, sibling }))
    }

    /// The keys that the options name, which serve until a record settles them.
    pub(super) fn asked(options: &Options) -> Keys {
        let (puzzle, solution) = (options.puzzle_column.clone(), options.solution_column.clone());
        Keys { puzzle, solution, reference: options.reference_column.clone(), sibling: None }
    }

    pub(super) fn parse<'a>(
        &self,
        records: impl Iterator<Item = Frame<&'a str>>,
        batch: &mut Batch,
    ) {
        let (mut objects, notation) = (Objects::default(), &{ batch.notation });
        for Frame { text, lines, indent } in records {
            let (json, line) = (trim_record(text), *lines.start());
            let locate = |flaw: Flaw| {
                flaw.moved(offset(text, json)).locate(line, text).indented(line, indent)
            };
            if json.starts_with('{') {
                match objects.parse(json, self) {
                    Ok((columns, values)) => {
                        let (position, own) = match self.puzzle(values, columns, notation) {
                            Ok(value) => {
                                let boxes = columns.boxes.map(|index| values[index]);
                                let (position, own) = sized::read(value, boxes, true, notation);
                                (position.map_err(|it| it.moved(offset(json, value))), own)
                            }
                            Err(flaw) => (Err(flaw), None),
                        };
                        if position.is_err() && variant::is_object(json) {
                            batch.record(lines, field::parse(json, notation).map_err(locate));
                            continue;
                        }
                        batch.record(lines, position.map_err(locate));
                        batch.set_notation(own.as_deref());
                        batch.set_fields(columns, json, values.iter().copied());
                    }
                    Err(flaw) => batch.record(lines, Err(locate(flaw))),
                }
            } else if is_comment(json) {
                text::skip_comment((line, json), notation, batch);
            } else if !json.is_empty() {
                let (position, own) = bare_puzzle(json, notation);
                batch.record(lines, position.map_err(locate));
                batch.set_notation(own.as_deref());
            }
        }
    }

    fn columns(&self, members: &Members, template: &Template) -> Columns {
        let names = columns::distinct(members.keys.iter().map(|key| key.to_string()));
        let puzzle = self.puzzle.as_ref().and_then(|path| place(&names, path));
        let solution = match &self.solution {
            Some(path) => place(&names, path).or(Some(Place::field(names.len()))),
            None => names.iter().position(|name| choice::is_solution_name(name)).map(Place::field),
        };
        let reference = self
            .reference
            .as_ref()
            .map(|it| place(&names, it).unwrap_or(Place::field(names.len())));
        let is_taken = |it: &Place| {
            Some(it) == puzzle.as_ref()
                || (Some(it) == reference.as_ref() && self.solution.is_none())
        };
        Columns {
            solution: solution.filter(|place| !is_taken(place)),
            reference,
            boxes: columns::boxes(&names),
            is_compact: template.is_compact() && names == members.keys,
            puzzle,
            names,
            json: true,
        }
    }

    /// The value that should be the puzzle.
    #[inline]
    fn puzzle<'a>(
        &self,
        values: &[&'a str],
        columns: &Columns,
        notation: &Notation,
    ) -> Result<&'a str, Flaw> {
        if let Some(next) = self.sibling.as_ref().and_then(|path| place(&columns.names, path))
            && descend(values[next.index], &next.path)
                .is_some_and(|it| nested::content(it, notation) == Content::Puzzle)
        {
            return Err(Cause::SeveralGrids.at(0..1));
        }
        let place = columns.puzzle.as_ref();
        let missing = || self.puzzle.clone().map_or(Cause::NoPuzzleKey, Cause::MissingKey).at(0..1);
        place.and_then(|it| descend(values[it.index], &it.path)).ok_or_else(missing)
    }
}

/// Splits objects into values, and keeps what the next will usually share with the latest.
#[derive(Default)]
struct Objects<'a> {
    members: Members<'a>,
    template: Template<'a>,
    latest: Option<(Vec<Cow<'a, str>>, Arc<Columns>)>,
}

impl<'a> Objects<'a> {
    #[inline]
    fn parse(&mut self, json: &'a str, keys: &Keys) -> Result<(&Arc<Columns>, &[&'a str]), Flaw> {
        let Objects { members, template, latest } = self;
        if template.split(json, &mut members.values).is_none() {
            parse_object(json, members)?;
            template.learn(json, &members.values);
            latest.take_if(|(keys, it)| {
                *keys != members.keys || (it.is_compact && !template.is_compact())
            });
        }
        let new = || (members.keys.clone(), Arc::new(keys.columns(members, template)));
        Ok((&latest.get_or_insert_with(new).1, &members.values))
    }
}

/// Where `path` leads: to a key with just that name, or else through a key or an index at each dot.
pub(super) fn place(names: &[impl AsRef<str>], path: &str) -> Option<Place> {
    columns::find(names, path).map(Place::field).or_else(|| {
        let (first, rest) = path.split_once('.')?;
        Some(Place {
            index: columns::find(names, first)?,
            path: rest.split('.').map(str::to_owned).collect(),
        })
    })
}

/// Drops white space, and the comma that remains when lines are cut out of an array.
#[inline]
fn trim_record(text: &str) -> &str {
    if let [b'{', .., b'}', b'\n'] = text.as_bytes() {
        return &text[..text.len() - 1];
    }
    text.trim_start_matches('\u{feff}').trim_ascii().trim_end_matches([',', '\x1a'])
}

fn parse_object<'a>(json: &'a str, members: &mut Members<'a>) -> Result<(), Flaw> {
    if frame::is_deeper_than(json.as_bytes(), NESTING) {
        return Err(Cause::TooDeep.at(0..1));
    }
    members.parse(json).map_err(|error| syntax(&error, json))?;
    if members.keys.len() > COLUMNS { Err(Cause::TooWide.at(0..1)) } else { Ok(()) }
}

/// A record that is only a puzzle. If it is not quite JSON, it may be a list that Python printed.
fn bare_puzzle(json: &str, notation: &Notation) -> (Result<Position, Flaw>, Option<Box<Notation>>) {
    if frame::is_deeper_than(json.as_bytes(), NESTING) {
        return (Err(Cause::TooDeep.at(0..1)), None);
    }
    let (position, own) = sized::read(json, None, true, notation);
    let printed = |flaw: Flaw| match flaw.cause {
        Cause::Json(_) => field::parse_text(json, notation).map_err(|_| flaw),
        _ => Err(flaw),
    };
    (position.or_else(printed), own)
}
