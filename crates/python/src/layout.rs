//! The keyword arguments that say how puzzles are written.

use std::fmt::Display;

use ninefold::{Rule, Shape};
use ninefold_formats::{Advice, Fault, Options};
use ninefold_operations::records::reading;
use ninefold_operations::shape_of;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{parsed, wrong};

pub(crate) fn layout(keywords: &Bound<'_, PyDict>) -> PyResult<Options> {
    let (mut options, mut size, mut boxes) = (reading(), None, None);
    for (name, value) in keywords {
        match name.extract::<&str>()? {
            "size" => size = value.extract()?,
            "box" => boxes = value.extract()?,
            "blank" => options.blank = value.extract()?,
            "symbols" | "rules" if value.is_none() => {}
            "symbols" => options.symbols = Some(parsed("symbols", value.extract()?)?),
            "rules" => options.rules = listed(&value)?,
            "marks" => options.marks_as_givens = value.is_truthy()?,
            // The functions that mark answers add this, and it says whether they need tags.
            "_marking" => (options.is_marking, options.needs_tags) = (true, value.is_truthy()?),
            other => {
                let message = format!("got an unexpected keyword argument '{other}'");
                return Err(PyTypeError::new_err(message));
            }
        }
    }
    options.shape = shape(size, boxes, false)?;
    Ok(options)
}

/// The shape of a grid of numbers.
pub(crate) fn shape_of_cells(layout: &Options, cells: usize) -> Shape {
    layout.shape.or(Shape::of_cells(cells)).unwrap_or(Shape::CLASSIC)
}

/// The blank to write. A puzzle that came with zeros goes back with them.
pub(crate) fn blank_like(layout: &Options, text: &str) -> char {
    let has_zeros = !text.contains('.') && text.contains('0');
    let asked = layout.blank.filter(|blank| !('1'..='9').contains(blank));
    asked.unwrap_or(if has_zeros { '0' } else { '.' })
}

/// The rules that a string names, with commas between, or that several strings do.
fn listed(names: &Bound<'_, PyAny>) -> PyResult<Vec<Rule>> {
    let lists: Vec<String> = match names.extract() {
        Ok(list) => vec![list],
        Err(_) => names.try_iter()?.map(|name| name?.extract()).collect::<PyResult<_>>()?,
    };
    let lists = lists.iter().map(|list| Rule::listed(list).map_err(wrong("rules")));
    Ok(lists.collect::<PyResult<Vec<_>>>()?.concat())
}

/// The shape that `size` and `box` ask for, if either does.
pub(crate) fn shape(
    size: Option<i64>,
    boxes: Option<[i64; 2]>,
    is_variant: bool,
) -> PyResult<Option<Shape>> {
    let side = |side: i64| usize::try_from(side).unwrap_or(0);
    let boxes = boxes.map(|[rows, columns]| Shape::with_boxes(side(rows), side(columns)));
    let boxes = boxes.transpose().map_err(wrong("box"))?;
    shape_of(size.map(side), boxes, is_variant).map_err(wrong("size"))
}

pub(crate) fn finding(fault: &Fault) -> String {
    advised(fault, fault.advice())
}

/// The message `text`, and then the argument that might help.
pub(crate) fn advised(text: &dyn Display, advice: Option<Advice>) -> String {
    let cure = match advice {
        Some(Advice::Blank(blank)) => &format!("; if it stands for a blank, pass blank={blank:?}"),
        Some(Advice::PuzzlePath) => "; name one, as in puzzle_column='meta.grid'",
        Some(Advice::ChoosePuzzles) => "; choose with puzzle_column",
        Some(Advice::ChooseAnswers) => "; choose with solution_column",
        Some(Advice::SolutionsAsPuzzles) => {
            "; to read solutions as puzzles, name their column with puzzle_column"
        }
        Some(Advice::LeadingZeros) => {
            ", so leading zeros were probably stripped; import the column as text"
        }
        Some(Advice::Encoding) => "; name the encoding, as in encoding='windows-1252'",
        Some(Advice::Size(size)) => &format!("; size={size} reads that size instead"),
        _ => "",
    };
    format!("{text}{cure}")
}
