//! A board as data, so that a page need not work anything out again.

use ninefold_core::{Board, Cell, Rules, Shape, Symbols, Unit};
use serde::Serialize;
use serde_json::{Value, json};

use crate::sketch::{Sketch, outline};

/// A board's rules, and their drawing. It is what `Shape` in `assets/grid.js` is made from.
#[derive(Clone, Debug, Serialize)]
pub struct Geometry(Value);

impl Geometry {
    /// That of a board with these rules, whose digits are written in `symbols`.
    pub fn new(rules: &Rules, symbols: &Symbols) -> Geometry {
        let numbers = |cells: &[Cell]| Value::from_iter(cells.iter().map(|cell| cell.index()));
        let named = |unit: &Unit| {
            let (name, cells) = (unit.to_string(), rules.cells_of(*unit));
            json!({ "name": name, "cells": numbers(cells), "outline": outline(cells, 10) })
        };
        // The other sets of cells that must differ, such as cages.
        let groups = rules.constraints().iter().map(|constraint| constraint.distinct_cells());
        Geometry(json!({
            "symbols": spelled(rules, symbols),
            "units": Value::from_iter(rules.units().iter().map(named)),
            "groups": Value::from_iter(groups.filter(|cells| !cells.is_empty()).map(numbers)),
            "sketch": Sketch::of(rules),
        }))
    }
}

/// A puzzle as the command takes it.
#[derive(Clone, Debug, Serialize)]
pub struct Arguments {
    /// One word.
    puzzle: String,
    /// The flags that it takes to read that word, each after a space.
    flags: String,
}

impl Arguments {
    /// Those for `board`, whose digits are written in `symbols` unless it is a variant.
    pub fn new(board: &Board, symbols: &Symbols) -> Arguments {
        let (rules, shape, mut flags) = (board.rules(), board.shape(), String::new());
        if !rules.is_plain() {
            return Arguments { puzzle: board.to_string(), flags };
        }
        if Shape::of_size(shape.size()) != Ok(shape) {
            flags += &format!(" --box {}x{}", shape.box_rows(), shape.box_columns());
        }
        if spelled(rules, symbols) != spelled(rules, &Symbols::USUAL) {
            flags += &format!(" --symbols {}", spelled(rules, symbols));
        }
        Arguments { puzzle: board.line(symbols, '.'), flags }
    }
}

fn spelled(rules: &Rules, symbols: &Symbols) -> String {
    rules.digits().iter().map(|digit| symbols.of(digit)).collect()
}
