//! Explanations, hints and pictures.

use ninefold::logic::{Position, Step};
use ninefold_operations::{Review, Workspace, start};
use ninefold_render::steps::Account;
use ninefold_render::terminal::Pen;
use ninefold_render::walkthrough::{Walkthrough, html};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{parsed, refusal};
use crate::item;
use crate::watch::wait;

#[pyclass(frozen, module = "_ninefold.native")]
pub(crate) struct Steps {
    start: Position,
    steps: Vec<Step>,
    /// The kind, the cell and the sentence of each.
    #[pyo3(get)]
    mistakes: Vec<(&'static str, String, String)>,
}

#[pymethods]
impl Steps {
    #[staticmethod]
    fn explain(puzzle: &Bound<'_, PyAny>, layout: &Bound<'_, PyDict>) -> PyResult<Steps> {
        let lone = item::lone(puzzle, layout)?;
        wait(puzzle.py(), |cancel| {
            let mut workspace = Workspace::cancelled_by(cancel.clone());
            let start = start(lone.grid.as_ref(), lone.marks.as_deref(), &mut workspace);
            let start = start.map_err(refusal)?.with_symbols(lone.symbols);
            let steps = start.explain().take_while(|_| !cancel.is_cancelled()).collect();
            Ok(Steps { start, steps, mistakes: Vec::new() })
        })
    }

    #[staticmethod]
    fn hint(
        puzzle: &Bound<'_, PyAny>,
        grid: Option<&Bound<'_, PyAny>>,
        technique: Option<&str>,
        every: bool,
        layout: &Bound<'_, PyDict>,
    ) -> PyResult<Steps> {
        let technique = technique.map(|name| parsed("technique", name)).transpose()?;
        let lone = item::lone(puzzle, layout)?;
        let progress = grid.map(|grid| item::lone(grid, layout)).transpose()?;
        wait(puzzle.py(), |cancel| {
            let mut workspace = Workspace::cancelled_by(cancel);
            let review = Review::new(sheet(&lone), progress.as_ref().map(sheet), &mut workspace);
            let review = review.map_err(refusal)?.with_symbols(lone.symbols);
            let steps = review.steps(technique, every);
            let mistakes = review.mistakes.iter();
            let mistakes =
                mistakes.map(|&it| (it.name(), it.at.cell.to_string(), review.describe(it, true)));
            Ok(Steps { mistakes: mistakes.collect(), start: review.position, steps })
        })
    }

    /// Each step as the command's JSON, and as its text.
    fn rows(&self) -> Vec<(String, String)> {
        let numbered = self.steps.iter().zip(1..);
        let row = |(step, number)| {
            let json = Account::new(step).json_with_state(0, number, "", "");
            (json.to_string(), Pen::PLAIN.step(step, Some(number)))
        };
        numbered.map(row).collect()
    }

    fn text(&self) -> String {
        Pen::PLAIN.explanation(&self.start, &self.steps)
    }

    /// A page with every step, or with the one at `index`.
    fn html(&self, index: Option<usize>) -> String {
        let walkthrough = match index.and_then(|index| self.steps.get(index)) {
            Some(step) => Walkthrough::new("", step.position(), std::slice::from_ref(step)),
            None => Walkthrough::new("", &self.start, &self.steps),
        };
        html(&[walkthrough])
    }
}

fn sheet(lone: &ninefold_formats::Parsed) -> ninefold_operations::Sheet<'_> {
    (lone.grid.as_ref(), lone.marks.as_ref().map(|marks| &marks[..]))
}

#[pyfunction]
pub(crate) fn svg(puzzle: &Bound<'_, PyAny>, layout: &Bound<'_, PyDict>) -> PyResult<String> {
    let lone = item::lone(puzzle, layout)?;
    Ok(ninefold_render::figure::svg(lone.grid.as_ref(), &lone.symbols))
}
