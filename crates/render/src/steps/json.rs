//! A step as one line of JSON.

use ninefold_logic::{Candidate, Group, Step, Strength};
use serde_json::{Value, json};

use super::{details, eureka, sentence};

/// `step` as a JSON object on one line, as step `number` of the puzzle on input line `line`.
///
/// Its fields are `line`, `step`, `technique`, `text`, `placements`, `eliminations`, `cells`,
/// `units`, `links`, `eureka`, `details` and `group_links`.
pub fn json(step: &Step, line: u64, number: usize) -> String {
    object(step, line, number).to_string()
}

/// Like [`json()`], with the position before the step: `file`, `puzzle`, `grid` and `candidates`.
///
/// `candidates` has a string of digits for each cell, which for a filled one is empty.
pub fn json_with_state(step: &Step, line: u64, number: usize, file: &str, puzzle: &str) -> String {
    let (position, mut object) = (step.position(), object(step, line, number));
    (object["file"], object["puzzle"]) = (file.into(), puzzle.into());
    object["grid"] = position.board().line(position.symbols(), '.').into();
    object["candidates"] = position.marks().into_iter().map(|digits| step.spell(digits)).collect();
    object.to_string()
}

fn object(step: &Step, line: u64, number: usize) -> Value {
    let figure = step.figure();
    let units = figure.units.iter().chain(&figure.crossing_units);
    let links = figure.links.iter().map(|link| {
        let strong = link.strength == Strength::Strong;
        json!({ "from": candidate(link.from), "to": candidate(link.to), "strong": strong })
    });
    let group_links = figure.group_links.iter().map(|&(from, to, strength)| {
        json!({ "from": group(from), "to": group(to), "strong": strength == Strength::Strong })
    });
    json!({
        "line": line,
        "step": number,
        "technique": step.technique().name(),
        "text": sentence(step),
        "placements": Value::from_iter(step.placement().map(candidate)),
        "eliminations": Value::from_iter(step.eliminations().map(candidate)),
        "cells": Value::from_iter(figure.cells.iter().map(|cell| cell.to_string())),
        "units": Value::from_iter(units.map(|unit| unit.to_string())),
        "links": Value::from_iter(links),
        "eureka": eureka(step),
        "details": details(step),
        "group_links": Value::from_iter(group_links),
    })
}

fn candidate(candidate: Candidate) -> Value {
    json!({ "cell": candidate.cell.to_string(), "digit": candidate.digit.get() })
}

fn group(group: Group) -> Value {
    let cells = Value::from_iter(group.cells.iter().map(|cell| cell.to_string()));
    json!({ "cells": cells, "digit": group.digit.get() })
}
