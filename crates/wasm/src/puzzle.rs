//! The app's current puzzle: reading, judging and rating it.

use ninefold_core::{AnyGrid, Board, Candidates, Cell, Defect, GridRef, Shape, Symbols};
use ninefold_formats::{Chunk, Options, Reader};
use ninefold_logic::Position;
use ninefold_operations::records::reading;
use ninefold_operations::{Check, Operation, Rate, Solve, Workspace, packed, start, suspects};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Result;

/// A puzzle as JavaScript holds it.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Puzzle {
    /// A variant has its boxes in its `rules`, and here one row of its size.
    #[serde(rename = "box")]
    box_size: [usize; 2],
    /// The empty board of a variant, in the notation of ISS.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    symbols: String,
    values: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<Vec<u32>>,
}

impl Puzzle {
    pub(crate) fn new(grid: GridRef<'_>, symbols: &Symbols) -> Puzzle {
        let empty = Some(Board::under(grid.to_board().rules().clone()));
        let rules = empty.filter(|it| !it.rules().is_plain()).map(|it| it.to_string());
        let shape = if rules.is_some() { grid.shape().without_boxes() } else { grid.shape() };
        Puzzle {
            rules,
            box_size: [shape.box_rows(), shape.box_columns()],
            symbols: symbols.as_bytes()[..shape.size()].escape_ascii().to_string(),
            values: grid.values().to_vec(),
            marks: grid.marks().map(|marks| marks.iter().map(|set| set.bits()).collect()),
        }
    }

    /// The one puzzle in `text`, which has any layout.
    pub(crate) fn read(text: &str) -> Result<Puzzle> {
        // Spaces stand between cells, unless they are all that there is for a blank.
        let has_no_blank = text.chars().all(|it| matches!(it, '1'..='9' | ' ' | '\r' | '\n'));
        Puzzle::read_with(text, None).or_else(|error| match has_no_blank {
            true => Puzzle::read_with(text, Some(' ')).or(Err(error)),
            false => Err(error),
        })
    }

    fn read_with(text: &str, blank: Option<char>) -> Result<Puzzle> {
        let mut reader = Reader::new(text.as_bytes(), Options { blank, ..reading() });
        let (mut chunk, mut puzzles) = (Chunk::default(), Vec::new());
        while puzzles.len() < 2 && reader.read(&mut chunk, Chunk::MAX_BYTES)? {
            for record in chunk.parse().records().take(2) {
                let grid = record.puzzle().map_err(|it| format!("line {}: {it}", it.line))?;
                puzzles.push(Puzzle::new(grid, record.symbols()));
            }
        }
        let last = puzzles.pop().ok_or("there is no puzzle in that text")?;
        let several = "that is more than one puzzle; paste one, or solve them all under File";
        if puzzles.is_empty() { Ok(last) } else { Err(several.into()) }
    }

    pub(crate) fn board(&self) -> Result<Board> {
        let empty = match &self.rules {
            Some(rules) => Board::from_iss(rules)?,
            None => Board::empty(Shape::with_boxes(self.box_size[0], self.box_size[1])?),
        };
        if empty != Board::under(empty.rules().clone()) {
            return Err("its rules have clues among them".into());
        }
        let digits = empty.with_values(&self.values)?;
        let Some(marks) = &self.marks else { return Ok(digits) };
        let mut board = empty.with_marks(&sets(marks))?;
        digits.blanks().for_each(|cell| board.clear(cell));
        digits.clues().for_each(|(cell, digit)| board.set(cell, digit));
        Ok(board)
    }

    pub(crate) fn symbols(&self) -> Result<Symbols> {
        Ok(self.symbols.parse()?)
    }

    pub(crate) fn grid(&self) -> Result<AnyGrid> {
        Ok(packed(&self.board()?))
    }

    /// The filled cells that break a rule.
    pub(crate) fn clashes(&self) -> Result<Vec<usize>> {
        let board = self.board()?;
        let clashes = board.clues().filter(|&(cell, _)| board.candidates(cell).is_empty());
        Ok(clashes.map(|(cell, _)| cell.index()).collect())
    }

    /// What the rules allow in each blank cell.
    pub(crate) fn candidates(&self) -> Result<Vec<u32>> {
        let board = self.board()?;
        let of = |(cell, &value)| if value == 0 { board.candidates(cell).bits() } else { 0 };
        Ok(board.rules().cells().zip(board.values()).map(of).collect())
    }

    pub(crate) fn judge(&self) -> Result<Value> {
        let grid = self.grid()?;
        let solved = Solve::default().one(&grid)?;
        let defect = match solved.report.defect() {
            // Only a check looks for where the solutions differ.
            Some(Defect::Multiple(_)) => Check::new().one(&grid)?.defect,
            other => other,
        };
        let cells = match &defect {
            Some(Defect::Multiple(Some(at))) => {
                at.cells.iter().map(|(cell, _)| cell.index()).collect()
            }
            _ => self.clashes()?,
        };
        Ok(json!({
            "status": solved.status().name(),
            "reason": defect.map(|defect| defect.to_string()),
            "cells": cells,
            "solution": solved.solution().map(GridRef::values),
        }))
    }

    /// The clues that keep it from having a solution.
    pub(crate) fn suspects(&self) -> Result<Vec<usize>> {
        let cells = suspects(&self.board()?, &mut Workspace::default());
        Ok(cells.into_iter().map(Cell::index).collect())
    }

    pub(crate) fn rate(&self, rate: Rate) -> Result<Value> {
        let rating = rate.one(&self.grid()?)?.rating().map_err(Clone::clone)?;
        Ok(json!({
            "level": rating.level().name(),
            "er": rating.is_classic().then(|| rating.er().to_string()),
            "is_exact": rating.is_exact(),
        }))
    }

    /// Where its explanation starts.
    pub(crate) fn position(&self) -> Result<Position> {
        Ok(start(&self.grid()?, None, &mut Workspace::default())?.with_symbols(self.symbols()?))
    }
}

/// Sets of digits, from their bits.
pub(crate) fn sets(bits: &[u32]) -> Vec<Candidates> {
    bits.iter().copied().map(Candidates::from_bits).collect()
}
