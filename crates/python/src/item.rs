//! One puzzle or answer from Python: text, or a number for each cell.

use std::borrow::Cow;

use ninefold::{AnyGrid, Board, Grid, GridRef, Shape, Symbols};
use ninefold_formats::{Notation, Options, Parsed, read_puzzle};
use ninefold_operations::Answer;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::refusal;
use crate::layout::{finding, layout, shape_of_cells};

pub(crate) const MISSING: &str = "the puzzle is missing";

pub(crate) enum Item<'a> {
    Missing,
    Text(Cow<'a, str>),
    /// See [`cell`].
    Cells(Cow<'a, [u8]>),
}

impl Item<'_> {
    /// `object` is None, a string, or a flat list of integers.
    pub(crate) fn of(object: &Bound<'_, PyAny>) -> PyResult<Item<'static>> {
        if object.is_none() {
            return Ok(Item::Missing);
        }
        if let Ok(text) = object.cast::<PyString>() {
            return Ok(Item::Text(text.to_string_lossy().into_owned().into()));
        }
        let cells = object.try_iter()?.map(|number| Ok(number?.extract().map_or(u8::MAX, cell)));
        Ok(Item::Cells(cells.collect::<PyResult<Vec<_>>>()?.into()))
    }

    /// Its text, unless that is a classic grid's cells and nothing else.
    #[inline]
    pub(crate) fn wording(&self) -> Option<&str> {
        let Item::Text(text) = self else { return None };
        let is_bare = text.len() == 81
            && text.bytes().fold(true, |all, it| all & (it.is_ascii_digit() | (it == b'.')));
        (!is_bare).then_some(text)
    }

    /// It as a puzzle that came by itself.
    pub(crate) fn puzzle(&self, layout: &Options) -> PyResult<Parsed> {
        match self {
            Item::Missing => Err(refusal(MISSING)),
            Item::Text(text) => read_puzzle(text, layout).map_err(|it| refusal(finding(&it))),
            Item::Cells(cells) => {
                let grid = grid_of(cells, shape_of_cells(layout, cells.len()));
                grid.and_then(|grid| ruled(grid, &layout.rules)).map_err(refusal)
            }
        }
    }

    /// It as the answer to `puzzle`. Unless it `is_marking`, it must be a whole grid.
    #[inline]
    pub(crate) fn answer(
        &self,
        puzzle: GridRef<'_>,
        notation: &Notation,
        is_marking: bool,
    ) -> Answer {
        match self {
            Item::Missing => Answer::Missing,
            Item::Text(text) if is_marking => Answer::read(notation.answer(text, puzzle)),
            Item::Text(text) => Answer::read(notation.unmarked().answer(text, puzzle)),
            Item::Cells(cells) => answer_of(cells, puzzle, is_marking),
        }
    }
}

pub(crate) fn lone(puzzle: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<Parsed> {
    Item::of(puzzle)?.puzzle(&layout(keywords)?)
}

/// The cell that `number` stands for. -1 is a blank, and what no byte holds becomes 255.
#[inline]
pub(crate) fn cell(number: i16) -> u8 {
    if number == -1 { 0 } else { number.try_into().unwrap_or(u8::MAX) }
}

/// A grid of numbers with the `rules` that the reader adds to one of text.
#[inline]
pub(crate) fn ruled(mut grid: AnyGrid, rules: &[ninefold::Rule]) -> Result<Parsed, String> {
    if !rules.is_empty() {
        let board = grid.as_ref().to_board().into_owned();
        let rules = board.rules().with(rules).map_err(|error| error.to_string())?;
        grid = board.with_rules(rules).into();
    }
    Ok(Parsed { grid, marks: None, symbols: Symbols::USUAL })
}

/// The grid with these cells, or why there is none.
#[inline]
pub(crate) fn grid_of(cells: &[u8], shape: Shape) -> Result<AnyGrid, String> {
    let grid = match <[u8; 81]>::try_from(cells) {
        Ok(cells) if shape == Shape::CLASSIC => Grid::from_values(cells).ok().map(AnyGrid::from),
        _ => Board::from_values(shape, cells).ok().map(AnyGrid::from),
    };
    grid.ok_or_else(|| objection(cells, shape))
}

/// In marking, a number that is out of range is only a wrong cell.
#[inline]
fn answer_of(cells: &[u8], puzzle: GridRef<'_>, is_marking: bool) -> Answer {
    let shape = puzzle.shape();
    let in_range = |cause| {
        let cell = |&value: &u8| if usize::from(value) > shape.size() { 0 } else { value };
        // With every value one too high, no cell is 1.
        let is_meant = is_marking && (cells.contains(&1) || !is_shifted(cells, shape));
        if is_meant { grid_of(&Vec::from_iter(cells.iter().map(cell)), shape) } else { Err(cause) }
    };
    match (grid_of(cells, shape).or_else(in_range), puzzle) {
        (Ok(AnyGrid::Classic(grid)), GridRef::Board(_)) => Board::from(&grid).into(),
        (Ok(grid), _) => Answer::Grid(grid),
        (Err(cause), _) => Answer::Unreadable(cause),
    }
}

/// Whether every value is one too high, as in datasets that keep 0 for padding.
pub(crate) fn is_shifted(cells: &[u8], shape: Shape) -> bool {
    !cells.contains(&0) && cells.iter().max() == Some(&(shape.size() as u8 + 1))
}

#[cold]
fn objection(cells: &[u8], shape: Shape) -> String {
    let size = shape.size();
    match cells.iter().position(|&value| usize::from(value) > size) {
        Some(cell) if cells.len() == shape.cells() && !is_shifted(cells, shape) => {
            format!("{} is not from 0 to {size}, where 0 is a blank", shape.cell(cell))
        }
        _ if cells.len() == shape.cells() => format!(
            "the values run from 1 to {}, as HRM stores them; subtract 1, so that 0 is a blank",
            size + 1
        ),
        _ => format!("a {shape} grid has {} cells, but this has {}", shape.cells(), cells.len()),
    }
}
