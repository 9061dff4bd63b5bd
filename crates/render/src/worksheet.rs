//! Puzzles to print, with an answer key.
//!
//! ```
//! use ninefold_core::Symbols;
//! use ninefold_render::worksheet::{Exercise, PerPage, Worksheet};
//!
//! let (puzzle, solution) = ("1..4.4....4.4.21".parse()?, "1234341221434321".parse()?);
//! let (symbols, name, level) = (Symbols::USUAL, "Warm-up".into(), "easy".into());
//! let exercises = vec![Exercise { puzzle, solution, symbols, name, level }];
//! let sheet = Worksheet { title: "Friday".into(), per_page: Some(PerPage::Two), exercises };
//! assert!(sheet.html().contains("Answer 1"));
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```

use std::fmt;

use ninefold_core::{Board, GridRef, Symbols};

use crate::page::{Page, escape};
use crate::sketch::Sketch;

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PerPage {
    /// One, as wide as the page.
    One = 1,
    /// Two, one above the other.
    Two = 2,
    /// Two rows of two.
    Four = 4,
    /// Three rows of two.
    Six = 6,
}

/// A puzzle on a worksheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    /// The clues.
    pub puzzle: Board,
    /// What the answer key shows.
    pub solution: Board,
    /// How its digits are written.
    pub symbols: Symbols,
    /// Plain text, after the puzzle's number.
    pub name: String,
    /// Plain text, at the end of its caption.
    pub level: String,
}

/// Numbered puzzles, then their answers on pages of their own. Each page fits both A4 and Letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worksheet {
    /// Plain text, which heads every page.
    pub title: String,
    /// Without this, a page holds as many as leave room to write in the cells.
    pub per_page: Option<PerPage>,
    /// The puzzles, in order.
    pub exercises: Vec<Exercise>,
}

impl Worksheet {
    /// One HTML file that needs no script and no network.
    pub fn html(&self) -> String {
        let largest = self.exercises.iter().map(|exercise| room(&exercise.puzzle)).max();
        let has_small_print = self.exercises.iter().any(|exercise| has_sums(&exercise.puzzle));
        let (roomy, answers_per_page) = match largest.unwrap_or(0) {
            ..=9 => (PerPage::Six, 12),
            10..=12 => (PerPage::Four, if has_small_print { 6 } else { 12 }),
            13..=16 => (PerPage::Two, 6),
            _ => (PerPage::One, 2),
        };
        let has_marks = self.exercises.iter().any(|exercise| exercise.puzzle.marks().is_some());
        let roomy = if has_marks && roomy as usize > 2 { PerPage::Two } else { roomy };
        let per_page = self.per_page.unwrap_or(roomy) as usize;
        let puzzles = Part { sheet: self, per_page, is_key: false };
        let answers = Part { sheet: self, per_page: answers_per_page, is_key: true };
        let page =
            Page::new(&self.title).for_paper().style(include_str!("../assets/worksheet.css"));
        page.render(&format!("{puzzles}{answers}"))
    }
}

fn has_sums(puzzle: &Board) -> bool {
    puzzle.rules().named().iter().any(|rule| rule.sum.is_some())
}

/// The size of a plain board that needs as much paper. Sums are small print.
fn room(puzzle: &Board) -> usize {
    puzzle.shape().size() * if has_sums(puzzle) { 4 } else { 3 } / 3
}

/// One puzzle as an image that needs no page around it.
pub fn svg(puzzle: GridRef<'_>, symbols: &Symbols) -> String {
    let puzzle = &puzzle.to_board();
    let side = (room(puzzle) * 36).min(640);
    let sketch = Sketch::of(puzzle.rules()).with_puzzle(puzzle, symbols);
    let picture = sketch.svg("A puzzle");
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" font-family="system-ui, sans-serif"><rect width="100%" height="100%" fill="#fff"/>{picture}</svg>"##
    )
}

/// The pages of puzzles, or those of answers.
struct Part<'a> {
    sheet: &'a Worksheet,
    per_page: usize,
    is_key: bool,
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Part { sheet, per_page, is_key } = *self;
        let (class, suffix) =
            if is_key { ("answers", "<span>: answers</span>") } else { ("puzzles", "") };
        let pages = sheet.exercises.chunks(per_page);
        let (title, page_count) = (escape(&sheet.title), pages.len());
        for (index, exercises) in pages.enumerate() {
            writeln!(f, r#"<section class="sheet {class} per-page-{per_page}">"#)?;
            let heading = format!(r#"<h2><span class="title">{title}</span>{suffix}</h2>"#);
            writeln!(f, "<header>{heading}{} of {page_count}</header>", index + 1)?;
            for (exercise, number) in exercises.iter().zip(index * per_page + 1..) {
                figure(f, exercise, number, is_key)?;
            }
            writeln!(f, "</section>")?;
        }
        Ok(())
    }
}

fn figure(
    f: &mut fmt::Formatter<'_>,
    exercise: &Exercise,
    number: usize,
    is_key: bool,
) -> fmt::Result {
    let Exercise { puzzle, solution, symbols, name, level } = exercise;
    let (name, level) = (escape(name), escape(level));
    let noun = if is_key { "Answer" } else { "Puzzle" };
    writeln!(
        f,
        r#"<figure><figcaption><b>{number}</b><span class="name">{name}</span><span class="level">{level}</span></figcaption>"#
    )?;
    let sketch = match Sketch::of(puzzle.rules()) {
        empty if is_key => empty.with_answer(puzzle, solution, symbols),
        empty => empty.with_puzzle(puzzle, symbols),
    };
    writeln!(f, "{}</figure>", sketch.svg(&format!("{noun} {number}")))
}
