//! What is drawn over a board, for a step, a line of a proof or a figure of a lesson.
//!
//! A terminal reads it as it is. It serialises as what `drawing.js` puts on a board.

use std::collections::BTreeMap;

use ninefold_core::{Board, Candidates, Cell, Digit, Symbols, Unit};
use ninefold_logic::{Candidate, Group};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// One of the board's kinds of mark. Each has its own colour and shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// The body of a pattern, or what is taken as true.
    Primary,
    /// What a pattern acts on, or what is taken as false.
    Secondary,
    /// What stands out from the body, such as a fin or a supposition.
    Accent,
    /// What is placed.
    Good,
    /// What is removed.
    Bad,
}

/// An inference from some places for a digit to some others. Most groups are one candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where it starts, and where it ends.
    pub ends: [Group; 2],
    /// Whether one end's being false makes the other true, or else the other way round.
    pub is_strong: bool,
}

/// Shading, marks and arrows.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// The units that are picked out.
    pub units: Vec<(Unit, Tone)>,
    /// The cells that are shaded.
    pub cells: BTreeMap<Cell, Tone>,
    /// The candidates that are marked.
    pub marks: BTreeMap<Candidate, Tone>,
    /// The links, in the order in which they are followed.
    pub links: Vec<Link>,
}

impl Picture {
    /// Picks out `units`.
    pub fn outline(&mut self, units: &[Unit], tone: Tone) {
        self.units.extend(units.iter().map(|&unit| (unit, tone)));
    }

    /// Shades `cells`, over any shade that they have.
    pub fn shade(&mut self, cells: impl IntoIterator<Item = Cell>, tone: Tone) {
        self.cells.extend(cells.into_iter().map(|cell| (cell, tone)));
    }

    pub(crate) fn link(&mut self, ends: [impl Into<Group>; 2], is_strong: bool) {
        let link = Link { ends: ends.map(Into::into), is_strong };
        if !self.links.contains(&link) {
            self.links.push(link);
        }
    }

    pub(crate) fn link_places(&mut self, digit: Digit, ends: [Cell; 2], is_strong: bool) {
        self.link(ends.map(|cell| Candidate::new(cell, digit)), is_strong);
    }
}

impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spots =
            |it: Group| Vec::from_iter(it.cells.iter().map(|at| (at.index(), it.digit.get())));
        let links =
            self.links.iter().map(|it| (spots(it.ends[0]), spots(it.ends[1]), it.is_strong));
        let marks = self.marks.iter().map(|(it, tone)| ((it.cell.index(), it.digit.get()), tone));
        let picture = json!({
            "units": Vec::from_iter(self.units.iter().map(|(unit, tone)| (unit.index(), tone))),
            "cells": Vec::from_iter(self.cells.iter().map(|(cell, tone)| (cell.index(), tone))),
            "marks": Vec::from_iter(marks),
            "links": Vec::from_iter(links),
        });
        picture.serialize(serializer)
    }
}

/// What a picture is drawn over, for a page: the clues, the digits so far and the pencil marks.
pub fn state(givens: &Board, values: &Board, marks: &[Candidates], symbols: &Symbols) -> Value {
    let marks = Value::from_iter(marks.iter().map(|digits| digits.bits()));
    json!({ "givens": givens.line(symbols, '.'), "values": values.line(symbols, '.'), "candidates": marks })
}
