//! Books and pictures.

use ninefold::Limits;
use ninefold_operations::{Grade, named};
use ninefold_render::book::{Book, Chapter, Exercise, Format};
use pyo3::prelude::*;

use crate::arguments::{Keywords, budget, failure, refusal, wrong};
use crate::item::Item;

/// The files, and any warnings. A chapter is its title, its puzzles and their names.
#[pyfunction]
pub(crate) fn print(
    chapters: Vec<(String, Vec<String>, Vec<String>)>,
    design: Keywords,
) -> PyResult<(Vec<Vec<u8>>, Vec<String>)> {
    let layout = design.layout()?;
    let format = named(Format::ALL, &design.get::<String>("format")?).map_err(wrong("format"))?;
    format.takes(chapters.iter().map(|chapter| chapter.1.len()).sum()).map_err(refusal)?;
    let limits = budget(Limits::UNIQUE, design.get("max_nodes")?)?;
    let grade = Grade { limits, is_rated: design.get("is_rated")? };
    let has_pictures = design.get("has_pictures")?;
    let mut book = Book {
        title: design.get("title")?,
        subtitle: design.get("subtitle")?,
        chapters: Vec::new(),
        paper: design.text("paper", str::parse)?,
        gutter: design.text("gutter", str::parse)?,
        per_page: design.text("per_page", str::parse)?,
        start: design.get("start")?,
        level_names: design.get("level_names")?,
        answers: design.get("answers")?,
        has_title_page: design.get("title_page")?,
    };
    design.run(|runner| {
        for (title, lines, names) in chapters {
            let read = lines.into_iter().zip(names).map(|(line, name)| {
                let lone = Item::Text(line.into()).puzzle(&layout)?;
                let puzzle = lone.grid.as_ref().to_board().into_owned();
                Ok(Exercise { name, ..Exercise::new(puzzle, lone.symbols) })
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
        let printed = match has_pictures {
            true => book.pictures(format).map(|files| (files, Vec::new())),
            false => book.print(format).map(|(file, warnings)| (vec![file], warnings)),
        };
        printed.map_err(refusal)
    })
}
