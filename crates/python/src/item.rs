//! One puzzle or answer from Python: text, or a number for each cell.

use std::borrow::Cow;

use ninefold::{AnyGrid, Board, Grid, GridRef, Shape, Symbols};
use ninefold_formats::{Marks, Spelling, read_answer, read_puzzle};
use ninefold_operations::Answer;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::refusal;
use crate::layout::{Layout, finding};

pub(crate) const MISSING: &str = "the puzzle is missing";

pub(crate) enum Item<'a> {
    Missing,
    Text(Cow<'a, str>),
    /// See [`cell`].
    Cells(Cow<'a, [u8]>),
}

/// A puzzle that came by itself.
pub(crate) struct Lone {
    pub(crate) grid: AnyGrid,
    pub(crate) marks: Option<Marks>,
    pub(crate) spelling: Spelling,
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

    pub(crate) fn puzzle(&self, layout: &Layout) -> PyResult<Lone> {
        match self {
            Item::Missing => Err(refusal(MISSING)),
            Item::Text(text) => {
                let parsed = read_puzzle(text, &layout.options);
                let parsed = parsed.map_err(|fault| refusal(finding(&fault)))?;
                let spelling = Spelling { symbols: parsed.symbols, blank: layout.blank_like(text) };
                Ok(Lone { marks: parsed.marks.map(|it| *it), grid: parsed.grid, spelling })
            }
            Item::Cells(cells) => {
                let grid = grid_of(cells, layout.shape_of(cells.len()));
                let grid =
                    grid.and_then(|grid| ruled(grid, &layout.options.rules)).map_err(refusal)?;
                let spelling = Spelling { symbols: Symbols::USUAL, blank: layout.blank_like("") };
                Ok(Lone { grid, marks: None, spelling })
            }
        }
    }

    pub(crate) fn answer(&self, puzzle: &Lone, layout: &Layout) -> Answer {
        match self {
            Item::Missing => Answer::Missing,
            Item::Text(text) => {
                let shape = puzzle.grid.as_ref().shape();
                let mut options = layout.options.clone();
                (options.shape, options.symbols) = (Some(shape), Some(puzzle.spelling.symbols));
                Some(read_answer(text, puzzle.grid.as_ref(), &options)).into()
            }
            Item::Cells(cells) => answer_of(cells, puzzle.grid.as_ref(), layout.options.is_marking),
        }
    }
}

/// The cell that `number` stands for. -1 is a blank, and what no byte holds becomes 255.
#[inline]
pub(crate) fn cell(number: i16) -> u8 {
    if number == -1 { 0 } else { number.try_into().unwrap_or(u8::MAX) }
}

/// A grid of numbers with the `rules` that the reader adds to one of text.
#[inline]
pub(crate) fn ruled(grid: AnyGrid, rules: &[ninefold::Rule]) -> Result<AnyGrid, String> {
    if rules.is_empty() {
        return Ok(grid);
    }
    let board = grid.as_ref().to_board().into_owned();
    let rules = board.rules().with(rules).map_err(|error| error.to_string())?;
    Ok(board.with_rules(rules).into())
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
pub(crate) fn answer_of(cells: &[u8], puzzle: GridRef<'_>, is_marking: bool) -> Answer {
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
