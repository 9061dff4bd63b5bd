//! A board as data, so that a page need not work anything out again.

use ninefold_core::{Board, Cell, Rules, Shape, Symbols, Unit};

use serde_json::{Value, json};

use crate::sketch::{Sketch, outline};

/// The `rules` of a board whose digits are written in `symbols`, and their drawing. It is what `Shape`
/// in `assets/grid.js` is made from.
pub fn geometry(rules: &Rules, symbols: &Symbols) -> Value {
    let numbers = |cells: &[Cell]| Value::from_iter(cells.iter().map(|cell| cell.index()));
    let named = |unit: &Unit| {
        let (name, cells) = (unit.to_string(), rules.cells_of(*unit));
        json!({ "name": name, "cells": numbers(cells), "outline": outline(cells, 10) })
    };
    // The other sets of cells that must differ, such as cages.
    let groups = rules.constraints().iter().map(|constraint| constraint.distinct_cells());
    json!({
        "symbols": spelled(rules, symbols),
        "units": Value::from_iter(rules.units().iter().map(named)),
        "groups": Value::from_iter(groups.filter(|cells| !cells.is_empty()).map(numbers)),
        "sketch": Sketch::of(rules),
    })
}

/// `board` as the command takes it: `puzzle` is one word, and `flags` has those that it takes to read
/// that word, each after a space. Its digits are written in `symbols` unless it is a variant.
pub fn arguments(board: &Board, symbols: &Symbols) -> Value {
    let (rules, shape, mut flags) = (board.rules(), board.shape(), String::new());
    if !rules.is_plain() {
        return json!({ "puzzle": board.to_string(), "flags": flags });
    }
    if Shape::of_size(shape.size()) != Ok(shape) {
        flags += &format!(" --box {}x{}", shape.box_rows(), shape.box_columns());
    }
    if spelled(rules, symbols) != spelled(rules, &Symbols::USUAL) {
        flags += &format!(" --symbols {}", spelled(rules, symbols));
    }
    json!({ "puzzle": board.line(symbols, '.'), "flags": flags })
}

fn spelled(rules: &Rules, symbols: &Symbols) -> String {
    rules.digits().iter().map(|digit| symbols.of(digit)).collect()
}
