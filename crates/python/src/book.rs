//! Books and pictures.

use ninefold::Limits;
use ninefold_operations::{Grade, named};
use ninefold_render::book::press::Format;
use ninefold_render::book::{Book, Chapter, Exercise};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Threads, failure, parsed, refusal, wrong};
use crate::item::Item;
use crate::jobs::budget;
use crate::layout::Layout;
use crate::watch::wait;

/// The arguments of `book` and `pictures`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Design {
    format: String,
    has_pictures: bool,
    title: String,
    subtitle: String,
    title_page: bool,
    paper: Option<String>,
    gutter: Option<String>,
    per_page: Option<i128>,
    start: u32,
    is_rated: bool,
    level_names: Option<[String; 4]>,
    answers: bool,
    max_nodes: Option<i128>,
}

/// The files, and any warnings. A chapter is its title, its puzzles and their names.
#[pyfunction]
pub(crate) fn print(
    chapters: Vec<(String, Vec<String>, Vec<String>)>,
    design: Design,
    layout: &Bound<'_, PyDict>,
    threads: Option<i128>,
) -> PyResult<(Vec<Vec<u8>>, Vec<String>)> {
    let (py, layout, threads) = (layout.py(), Layout::of(layout)?, Threads::new(threads)?);
    let format = named(&Format::ALL, &design.format).map_err(wrong("format"))?;
    format.takes(chapters.iter().map(|chapter| chapter.1.len()).sum()).map_err(refusal)?;
    let limits = budget(Limits::UNIQUE, design.max_nodes)?;
    let grade = Grade { limits, is_rated: design.is_rated };
    let mut book = Book {
        title: design.title,
        subtitle: design.subtitle,
        chapters: Vec::new(),
        paper: design.paper.map(|it| parsed("paper", &it)).transpose()?,
        gutter: design.gutter.map(|it| parsed("gutter", &it)).transpose()?,
        per_page: design.per_page.map(|it| parsed("per_page", &it.to_string())).transpose()?,
        start: design.start,
        level_names: design.level_names,
        answers: Some(design.answers),
        has_title_page: design.title_page,
    };
    wait(py, |cancel| {
        let runner = threads.runner(cancel);
        for (title, lines, names) in chapters {
            let read = lines.into_iter().zip(names).map(|(line, name)| {
                let lone = Item::Text(line).puzzle(&layout)?;
                let puzzle = lone.grid.as_ref().to_board().into_owned();
                Ok(Exercise { name, ..Exercise::new(puzzle, lone.spelling.symbols) })
            });
            let mut exercises = read.collect::<PyResult<Vec<_>>>()?;
            let puzzles = Vec::from_iter(exercises.iter().map(|it| it.puzzle.clone()));
            let place = if title.is_empty() { String::new() } else { format!(" of {title:?}") };
            for (row, graded) in runner.run(&grade, &puzzles).map_err(failure)?.iter().enumerate() {
                let (solution, level) =
                    graded.clone().map_err(wrong(&format!("row {row}{place}")))?;
                (exercises[row].solution, exercises[row].level) = (Some(solution), level);
            }
            book.chapters.push(Chapter { title, exercises });
        }
        let printed = match design.has_pictures {
            true => book.pictures(format).map(|files| (files, Vec::new())),
            false => book.print(format).map(|(file, warnings)| (vec![file], warnings)),
        };
        printed.map_err(refusal)
    })
}
