//! A step as JSON: for programs, and for pages.

use ninefold_core::search::Need;
use ninefold_logic::{Candidate, Group, Pattern};
use serde_json::{Value, json};

use super::words::joined;
use super::{Account, Line, notation};
use crate::picture::{Link, Tone};

impl Account<'_> {
    /// The fields of step `number` of the puzzle on input line `line`, as the manual lists them.
    pub fn json(&self, line: u64, number: usize) -> Value {
        let step = self.step;
        let has_groups = matches!(step.pattern(), Pattern::GroupedChain { .. });
        let named = |it: Group| Value::from_iter(it.cells.iter().map(|cell| cell.to_string()));
        let end = |it: Group| match has_groups {
            true => json!({ "cells": named(it), "digit": it.digit.get() }),
            false => json!({ "cell": joined(it.cells, ""), "digit": it.digit.get() }),
        };
        let link = |&Link { ends: [from, to], is_strong }| json!({ "from": end(from), "to": end(to), "strong": is_strong });
        let links =
            |wanted| Value::from_iter(self.picture.links.iter().filter(|_| wanted).map(link));
        let candidate =
            |it: Candidate| json!({ "cell": it.cell.to_string(), "digit": it.digit.get() });
        let passage = |lines: &Vec<Line>| joined(lines.iter().map(|line| &line.text), " ");
        Value::from_iter([
            ("line", line.into()),
            ("step", number.into()),
            ("technique", step.technique().name().into()),
            ("text", self.sentence.as_str().into()),
            ("placements", Value::from_iter(step.placement().map(candidate))),
            ("eliminations", Value::from_iter(step.eliminations().map(candidate))),
            ("cells", Value::from_iter(self.cells.iter().map(|cell| cell.to_string()))),
            ("units", Value::from_iter(self.picture.units.iter().map(|unit| unit.0.to_string()))),
            ("links", links(!has_groups)),
            ("eureka", self.eureka.as_deref().into()),
            ("details", Value::from_iter(self.proof.iter().map(passage))),
            ("group_links", links(has_groups)),
        ])
    }

    /// The same with the position before the step: `file`, `puzzle`, `grid` and `candidates`.
    ///
    /// `candidates` has a string of digits for each cell, which for a filled one is empty.
    pub fn json_with_state(&self, line: u64, number: usize, file: &str, puzzle: &str) -> Value {
        let (position, mut object) = (self.position, self.json(line, number));
        (object["file"], object["puzzle"]) = (file.into(), puzzle.into());
        object["grid"] = position.board().line(position.symbols(), '.').into();
        object["candidates"] = position.marks().into_iter().map(|it| self.step.spell(it)).collect();
        object
    }

    /// The words and the picture, as `drawing.js` takes them.
    pub fn drawing(&self) -> Value {
        let (technique, mut picture) = (self.step.technique(), self.picture.clone());
        if !self.proof.is_empty() {
            // All of a proof at once is a tangle, so the step itself shows only its two ends.
            picture.links.clear();
            picture.marks.retain(|_, tone| *tone >= Tone::Accent);
        }
        if let Pattern::Single(Need::Cell(cell)) = *self.step.pattern() {
            // It has no unit of its own: its cell's row, column and box all rule digits out.
            picture.outline(self.position.rules().units_of(cell), Tone::Primary);
        }
        let is_drawn = |tone| !self.proof.is_empty() || picture.marks.values().any(|it| it == tone);
        let mut drawing = json!(picture);
        drawing["technique"] = technique.name().into();
        drawing["title"] = technique.title().into();
        drawing["single"] = technique.is_single().into();
        drawing["notation"] = notation(self.step).into();
        drawing["sentence"] = json!(self.sentence);
        drawing["proof"] = json!(self.proof);
        drawing["eureka"] = json!(self.eureka);
        drawing["legend"] = json!(Vec::from_iter(self.legend.iter().filter(|it| is_drawn(it.0))));
        drawing["nudge"] = json!(self.nudge);
        drawing
    }
}
