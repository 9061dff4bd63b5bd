//! JSON and JSON Lines. A record is an object, or just a puzzle.

mod frame;
mod value;

use std::borrow::Cow;
use std::sync::Arc;

pub(super) use self::frame::{Framing, detect, value_length};
use self::value::Members;
pub(super) use self::value::{array, position};
pub(crate) use self::value::{descend, plain_text};
use super::cells::Symbols;
use super::choice::{self, Sample};
use super::chunk::Frame;
use super::field::{self, Content};
use super::text;
use crate::batch::Position;
use crate::columns::{self, Columns, Place};
use crate::fault::{Cause, Flaw, offset};
use crate::limits::{COLUMNS, NESTING};
use crate::{Batch, Options, ReadError};

/// The keys, or dotted paths, that the first record with a puzzle has fixed for its source.
#[derive(Clone, Debug, Default)]
pub(super) struct Keys {
    puzzle: Option<String>,
    solution: Option<String>,
}

impl Keys {
    /// The keys, if `record` has a puzzle.
    pub(super) fn settle(
        record: &str,
        options: &Options,
        symbols: Symbols,
    ) -> Result<Option<Keys>, ReadError> {
        let asked = Keys::asked(options);
        let (record, mut members) = (trim_record(record), Members::default());
        if !record.starts_with('{') {
            return Ok(bare_puzzle(record, symbols).is_ok().then_some(asked));
        }
        if members.parse(record).is_err() || members.keys.len() > COLUMNS {
            return Ok(None);
        }
        let names = columns::distinct(members.keys.iter().map(|key| key.to_string()));
        let content = |json: &&str| match position(json, symbols) {
            Ok(position) => Content::of_position(&position),
            Err(_) => Content::of(&plain_text(json), symbols),
        };
        let contents: Vec<Content> = members.values.iter().map(content).collect();
        let sample = Sample { names: &names, contents: &contents };

        let puzzle = match &asked.puzzle {
            Some(path) => place(&names, path).map(|place| place.index),
            None => sample.puzzle(options)?,
        };
        let Some(puzzle) = puzzle else { return Ok(None) };
        let solution = match asked.solution {
            None => sample.solution(puzzle, options)?.map(|index| names[index].clone()),
            path => path,
        };
        Ok(Some(Keys { puzzle: asked.puzzle.or_else(|| Some(names[puzzle].clone())), solution }))
    }

    /// The keys that the options name, which serve until a record settles them.
    pub(super) fn asked(options: &Options) -> Keys {
        Keys { puzzle: options.puzzle_column.clone(), solution: options.solution_column.clone() }
    }

    pub(super) fn parse<'a>(&self, records: impl Iterator<Item = Frame<'a>>, batch: &mut Batch) {
        let mut members = Members::default();
        // The latest object's keys and columns, which the next will usually share.
        let mut latest: Option<(Vec<Cow<str>>, Arc<Columns>)> = None;
        for frame in records {
            let json = trim_record(frame.text);
            if json.is_empty() || text::is_comment(json) {
                continue;
            }
            let locate = |flaw: Flaw| {
                let fault = flaw.moved(offset(frame.text, json)).locate(frame.line, frame.text);
                fault.indented(frame.line, frame.indent)
            };
            if !json.starts_with('{') {
                batch.push_position(frame.line, bare_puzzle(json, batch.symbols).map_err(locate));
            } else if let Err(flaw) = parse_object(json, &mut members) {
                batch.push(frame.line, Err(locate(flaw)));
            } else {
                latest.take_if(|(keys, _)| *keys != members.keys);
                let (_, columns) = latest.get_or_insert_with(|| {
                    (members.keys.clone(), Arc::new(self.columns(&members)))
                });
                let position = self.puzzle(json, &members, columns, batch.symbols);
                batch.push_position(frame.line, position.map_err(locate));
                batch.set_fields(columns, members.values.iter().copied());
            }
        }
    }

    fn columns(&self, members: &Members) -> Columns {
        let names = columns::distinct(members.keys.iter().map(|key| key.to_string()));
        let puzzle = self.puzzle.as_ref().and_then(|path| place(&names, path));
        let solution = match &self.solution {
            Some(path) => place(&names, path).or(Some(Place::field(names.len()))),
            None => names.iter().position(|name| choice::is_solution_name(name)).map(Place::field),
        };
        Columns {
            solution: solution.filter(|place| Some(place) != puzzle.as_ref()),
            puzzle,
            names,
            json: true,
        }
    }

    fn puzzle(
        &self,
        json: &str,
        members: &Members,
        columns: &Columns,
        symbols: Symbols,
    ) -> Result<Position, Flaw> {
        let value = columns
            .puzzle
            .as_ref()
            .and_then(|place| descend(members.values[place.index], &place.path));
        match value {
            Some(value) => position(value, symbols).map_err(|flaw| flaw.moved(offset(json, value))),
            None => Err(self.puzzle.clone().map_or(Cause::NoPuzzleKey, Cause::MissingKey).at(0..1)),
        }
    }
}

/// Where `path` leads: to a key with just that name, or else through a key at each dot.
fn place(names: &[String], path: &str) -> Option<Place> {
    choice::find(names, path).map(Place::field).or_else(|| {
        let (first, rest) = path.split_once('.')?;
        Some(Place {
            index: choice::find(names, first)?,
            path: rest.split('.').map(str::to_owned).collect(),
        })
    })
}

/// Drops white space, and the comma that remains when lines are cut out of an array.
fn trim_record(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_ascii().trim_end_matches([',', '\x1a'])
}

fn parse_object<'a>(json: &'a str, members: &mut Members<'a>) -> Result<(), Flaw> {
    if frame::is_deeper_than(json.as_bytes(), NESTING) {
        return Err(Cause::TooDeep.at(0..1));
    }
    members.parse(json).map_err(|error| value::syntax(&error, json))?;
    if members.keys.len() > COLUMNS { Err(Cause::TooWide.at(0..1)) } else { Ok(()) }
}

/// A record that is only a puzzle. If it is not quite JSON, it may be a list that Python printed.
fn bare_puzzle(json: &str, symbols: Symbols) -> Result<Position, Flaw> {
    if frame::is_deeper_than(json.as_bytes(), NESTING) {
        return Err(Cause::TooDeep.at(0..1));
    }
    position(json, symbols).or_else(|flaw| match flaw.cause {
        Cause::Json(_) => field::parse_text(json, symbols).map_err(|_| flaw),
        _ => Err(flaw),
    })
}
