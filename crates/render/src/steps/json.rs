//! A step as one line of JSON.

use ninefold_logic::{Candidate, Step, Strength};
use serde_json::{Value, json};

use super::{details, eureka, sentence};

/// `step` as a JSON object on one line, as step `number` of the puzzle on input line `line`.
///
/// Its fields are `line`, `step`, `technique`, `text`, `placements`, `eliminations`, `cells`,
/// `units`, `links`, `eureka` and `details`.
#[doc(hidden)]
pub fn json(step: &Step, line: u64, number: usize) -> String {
    let figure = step.figure();
    let units = figure.units.iter().chain(&figure.crossing_units);
    let links = figure.links.iter().map(|link| {
        let strong = link.strength == Strength::Strong;
        json!({ "from": candidate(link.from), "to": candidate(link.to), "strong": strong })
    });
    let object = json!({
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
    });
    object.to_string()
}

fn candidate(candidate: Candidate) -> Value {
    json!({ "cell": candidate.cell.to_string(), "digit": candidate.digit.get() })
}
