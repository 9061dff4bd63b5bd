//! The app's current puzzle: reading, making, judging and rating it.

use ninefold_core::{AnyGrid, Board, Candidates, Defect, GridRef, Shape, Symbols};
use ninefold_course::Topic;
use ninefold_formats::{Chunk, Reader, Record};
use ninefold_operations::records::reading;
use ninefold_operations::{Check, Generate, Operation, Rate, Solve, Workspace};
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
    fn new(grid: GridRef<'_>, symbols: &Symbols) -> Puzzle {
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
        let mut reader = Reader::new(text.as_bytes(), reading());
        let (mut chunk, mut puzzles) = (Chunk::new(), Vec::new());
        while puzzles.len() < 2 && reader.read(&mut chunk, Chunk::MAX_BYTES)? {
            puzzles.extend(chunk.parse().records().take(2).map(Puzzle::of_record));
        }
        if puzzles.len() > 1 {
            return Err(
                "that is more than one puzzle; paste one, or solve them all under File".into()
            );
        }
        puzzles.pop().ok_or("there is no puzzle in that text")?
    }

    fn of_record(record: Record) -> Result<Puzzle> {
        Ok(Puzzle::new(record.puzzle().map_err(Clone::clone)?, record.symbols()))
    }

    pub(crate) fn generate(generate: &Generate) -> Result<Puzzle> {
        Ok(Puzzle::new(generate.run(&mut Workspace::new())?[0].puzzle(), &Symbols::USUAL))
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
        let marks: Vec<_> = marks.iter().copied().map(Candidates::from_bits).collect();
        let mut board = empty.with_marks(&marks)?;
        digits.blanks().for_each(|cell| board.clear(cell));
        digits.clues().for_each(|(cell, digit)| board.set(cell, digit));
        Ok(board)
    }

    pub(crate) fn symbols(&self) -> Result<Symbols> {
        Ok(self.symbols.parse()?)
    }

    /// A classic grid wherever that will do, since it has the fast engine.
    pub(crate) fn grid(&self) -> Result<AnyGrid> {
        let board = self.board()?;
        Ok(GridRef::from(&board).classic().map_or(AnyGrid::Board(board), AnyGrid::Classic))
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
        let defect = match solved.clone().into_only_solution() {
            // Only a check looks for where the solutions differ.
            Err(Defect::Multiple(_)) => Check::new().one(&grid)?.defect().cloned(),
            other => other.err(),
        };
        let cells = match &defect {
            Some(Defect::Multiple(Some(at))) => {
                at.cells().iter().map(|(cell, _)| cell.index()).collect()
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

    pub(crate) fn rate(&self, rate: Rate) -> Result<Value> {
        let rating = rate.one(&self.grid()?)?.rating().map_err(Clone::clone)?;
        let hardest = rating.technique().map(|technique| {
            let lesson = Some(technique.name()).filter(|name| name.parse::<Topic>().is_ok());
            json!({ "title": technique.title(), "lesson": lesson })
        });
        Ok(json!({
            "level": rating.level().name(),
            "er": rating.is_classic().then(|| rating.er().to_string()),
            "is_exact": rating.is_exact(),
            "hardest": hardest,
        }))
    }
}
