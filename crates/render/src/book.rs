//! Puzzles on paper: a book or a worksheet with its answer key, or a picture of each.
//!
//! One layout places [sketches](crate::sketch) and words on sheets, which HTML, SVG and PDF then
//! only paint. The feature `press` brings the font, and with it the files that stand alone.
//!
//! ```
//! use ninefold_core::Symbols;
//! use ninefold_render::book::{Book, Exercise};
//!
//! let mut exercise = Exercise::new("1..4.4....4.4.21".parse()?, Symbols::USUAL);
//! exercise.solution = Some("1234341221434321".parse()?);
//! let book = Book { paper: Some("6x9in".parse()?), ..Book::new("Friday", vec![exercise]) };
//! assert!(book.html()?.contains("Answer 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod figure;
#[cfg(feature = "press")]
mod font;
mod layout;
mod paper;
#[cfg(feature = "press")]
mod pdf;
#[cfg(feature = "press")]
pub mod press;
mod sheet;
mod svg;

use ninefold_core::{Board, GridRef, Symbols};
use ninefold_logic::Level;

use self::figure::Figure;
use self::layout::Layout;
pub use self::paper::{Length, Paper, PerPage};
use self::sheet::Sheet;
use crate::page::Page;

/// Numbered puzzles, and how to set them. All its text is plain text.
#[derive(Clone, Debug, Default)]
pub struct Book {
    /// It heads every page.
    pub title: String,
    /// It stands under the title on the title page, which it brings about.
    pub subtitle: String,
    /// Each starts a page.
    pub chapters: Vec<Chapter>,
    /// Without this, a PDF is A4, a worksheet fits A4 and Letter, and a picture fits its board.
    pub paper: Option<Paper>,
    /// What the margin at the binding has more than the others. Only a PDF has any by default.
    pub gutter: Option<Length>,
    /// Without this, a page holds as many as leave room to write in the cells.
    pub per_page: Option<PerPage>,
    /// The first puzzle's number.
    pub start: u32,
    /// What to call the levels in place of their own names, from the easiest.
    pub level_names: Option<[String; 4]>,
    /// Whether to show the solutions. By default a book does, and a picture does not.
    pub answers: Option<bool>,
    /// Whether to open with a title page, and the contents if the chapters have titles.
    pub has_title_page: bool,
}

/// Some puzzles under a heading.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// It may be empty.
    pub title: String,
    /// The puzzles, in order.
    pub exercises: Vec<Exercise>,
}

/// A puzzle to print.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The clues.
    pub puzzle: Board,
    /// How its digits are written.
    pub symbols: Symbols,
    /// What the answer key shows.
    pub solution: Option<Board>,
    /// It follows the puzzle's number.
    pub name: String,
    /// It ends the puzzle's caption.
    pub level: Option<Level>,
}

/// Why something cannot be printed as it was asked for.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct PrintError(String);

impl Exercise {
    /// A puzzle with no answer, name or level.
    pub fn new(puzzle: Board, symbols: Symbols) -> Exercise {
        Exercise { puzzle, symbols, solution: None, name: String::new(), level: None }
    }
}

impl Book {
    /// A book of one chapter, numbered from 1.
    pub fn new(title: &str, exercises: Vec<Exercise>) -> Book {
        let chapters = vec![Chapter { title: String::new(), exercises }];
        Book { title: title.to_owned(), chapters, start: 1, ..Book::default() }
    }

    /// Each puzzle with its number.
    pub fn numbered(&self) -> impl Iterator<Item = (u64, &Exercise)> {
        (self.start.into()..).zip(self.chapters.iter().flat_map(|chapter| &chapter.exercises))
    }

    /// One HTML file that needs no script and no network, and takes the browser's font.
    ///
    /// # Errors
    ///
    /// A puzzle would be too small to read.
    pub fn html(&self) -> Result<String, PrintError> {
        Ok(self.page(&self.browser_sheets()?))
    }

    fn browser_sheets(&self) -> Result<Vec<Sheet>, PrintError> {
        let paper = self.paper.unwrap_or(Paper::EITHER);
        Layout::of(self, paper, self.gutter.unwrap_or_default(), sheet::likely_width)
    }

    fn page(&self, sheets: &[Sheet]) -> String {
        let size = self
            .paper
            .map_or("portrait".to_owned(), |Paper(size)| size.map(svg::in_points).join(" "));
        let style = format!("@page {{ size: {size} }}\n{}", include_str!("../assets/book.css"));
        let body = String::from_iter(sheets.iter().map(|sheet| svg::write(sheet, None)));
        Page::new(&self.title).for_paper().style(&style).render(&body)
    }
}

/// One puzzle as an image for a page or a notebook, in the viewer's font.
pub fn svg(puzzle: GridRef<'_>, symbols: &Symbols) -> String {
    let exercise = Exercise::new(puzzle.to_board().into_owned(), *symbols);
    svg::write(&Figure::new(1, &exercise, None).alone(), None)
}
