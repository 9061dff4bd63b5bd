//! Puzzles on paper: a book or a worksheet with its answer key, or a picture of each.
//!
//! One layout places [sketches](crate::sketch) and words on sheets, which HTML, SVG and PDF then
//! only paint. A PDF or a picture needs nothing of the viewer's, not even a font.
//!
//! ```
//! use ninefold_core::Symbols;
//! use ninefold_render::book::{Book, Chapter, Exercise, Format};
//!
//! let mut exercise = Exercise::new("1..4.4....4.4.21".parse()?, Symbols::USUAL);
//! exercise.solution = Some("1234341221434321".parse()?);
//! let chapters = vec![Chapter { title: "Friday".into(), exercises: vec![exercise] }];
//! let book = Book { chapters, start: 1, paper: Some("6x9in".parse()?), ..Book::default() };
//! assert!(String::from_utf8(book.print(Format::Html)?.0)?.contains("Answer 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod font;
mod layout;
mod paper;
mod pdf;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use ninefold_core::{Board, Symbols};
use ninefold_logic::Level;

pub use self::font::font_licence;
use self::layout::Layout;
pub use self::paper::{Length, Paper, PerPage};
use self::words::plain;
use crate::figure::{Figure, Sheet, svg};
use crate::numbers::{counted, grouped};
use crate::page::Page;
use crate::steps::words::and;

/// Smaller boards have so few solutions that they must repeat.
const LEAST_SIZE_TO_COMPARE: usize = 7;

const ONE_EACH: &str = "an SVG holds one puzzle; for a file each, use a name such as 'day-{}.svg'";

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

ninefold_core::named_enum! {
    /// The kind of file.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Format {
        /// A worksheet, which a browser prints.
        Html = "html",
        /// A book, or a picture.
        Pdf = "pdf",
        /// A picture.
        Svg = "svg",
    }
}

impl Format {
    /// Refuses more `puzzles` than a browser will still print, or than the thickest book has.
    ///
    /// # Errors
    ///
    /// They are too many.
    pub fn takes(self, puzzles: usize) -> Result<(), PrintError> {
        let most = if self == Format::Html { 2000 } else { 10_000 };
        let refusal = || format!("{self} takes at most {} puzzles; split them", grouped(most));
        (puzzles as u64 <= most).then_some(()).ok_or_else(|| PrintError(refusal()))
    }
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
    /// Each puzzle with its number.
    pub fn numbered(&self) -> impl Iterator<Item = (u64, &Exercise)> {
        (self.start.into()..).zip(self.chapters.iter().flat_map(|chapter| &chapter.exercises))
    }

    /// The file, and sentences on what its publisher should know. An SVG is a lone puzzle's picture.
    /// HTML needs no script and no network, and takes the browser's font.
    ///
    /// # Errors
    ///
    /// A puzzle would be too small to read, or the font lacks a character.
    pub fn print(&self, format: Format) -> Result<(Vec<u8>, Vec<String>), PrintError> {
        let (paper, gutter) = match (format, self.paper.unwrap_or(Paper::A4)) {
            (Format::Svg, _) if self.numbered().count() != 1 => {
                return Err(PrintError(ONE_EACH.into()));
            }
            (Format::Svg, _) => return Ok((self.pictures(format)?.concat(), Vec::new())),
            (Format::Html, _) => (self.paper.unwrap_or(Paper::EITHER), 0),
            (Format::Pdf, paper) => (paper, paper.margin() / 2),
        };
        let (mut cut, mut html, mut sheets) = (BTreeSet::new(), String::new(), Vec::new());
        let gutter = self.gutter.map_or(gutter, |Length(it)| it);
        let opening = Layout::of(self, paper, gutter, &mut |mut sheet| {
            cut.extend(sheet.cut.drain(..));
            match format {
                Format::Html => svg::append(&mut html, &sheet, None),
                _ => sheets.push(sheet),
            }
        })?;
        cut.extend(opening.iter().flat_map(|sheet| sheet.cut.clone()));
        sheets.splice(..0, opening);
        let file = match format {
            Format::Html => self.page(&sheets, html).into_bytes(),
            _ => font::check(&sheets).map(|()| pdf::write(&self.title, &sheets))?,
        };
        Ok((file, self.shared_solutions().chain(cut_short(&cut)).collect()))
    }

    /// A file for each puzzle, with only its board. Any `paper` is the size of that picture.
    ///
    /// # Errors
    ///
    /// A puzzle would be too small to read.
    pub fn pictures(&self, format: Format) -> Result<Vec<Vec<u8>>, PrintError> {
        let pictures = self.numbered().map(|(number, exercise)| {
            let solution = exercise.solution.as_ref().filter(|_| self.answers == Some(true));
            let title = plain(&format!("{} {number} {}", self.title, exercise.name));
            let figure = Figure::new(number, &exercise.puzzle, &exercise.symbols, solution);
            let sheet = match self.paper {
                Some(Paper(size)) => figure.filling(size).map_err(PrintError)?,
                None => figure.alone(),
            };
            match format {
                Format::Html => Err(PrintError("a picture of each puzzle is SVG or PDF".into())),
                Format::Pdf => Ok(pdf::write(&title, &[sheet])),
                Format::Svg => {
                    Ok(svg::write(&Sheet { title, ..sheet }, Some(font::outlines)).into_bytes())
                }
            }
        });
        pictures.collect()
    }

    fn level(&self, exercise: &Exercise) -> &str {
        match (exercise.level, &self.level_names) {
            (Some(level), Some(names)) => &names[level as usize],
            (level, _) => level.map_or("", Level::name),
        }
    }

    /// The page with the `opening` sheets, and then those that have been `painted`.
    fn page(&self, opening: &[Sheet], mut painted: String) -> String {
        let size = self.paper.map(|Paper(size)| size.map(svg::in_points).join(" "));
        let size = size.as_deref().unwrap_or("portrait");
        let style = format!("@page {{ size: {size} }}\n{}", include_str!("../assets/book.css"));
        painted.insert_str(0, &String::from_iter(opening.iter().map(|it| svg::write(it, None))));
        Page { title: &self.title, styles: &[&style], is_for_paper: true, ..Page::default() }
            .around(painted)
    }

    fn shared_solutions(&self) -> impl Iterator<Item = String> {
        let mut numbers: BTreeMap<&[u8], Vec<u64>> = BTreeMap::new();
        for (number, exercise) in self.numbered() {
            let large =
                exercise.solution.iter().filter(|it| it.shape().size() >= LEAST_SIZE_TO_COMPARE);
            large.for_each(|solution| numbers.entry(solution.values()).or_default().push(number));
        }
        let groups = BTreeSet::from_iter(numbers.into_values().filter(|group| group.len() > 1));
        groups.into_iter().map(|group| format!("puzzles {} have the same solution", and(group)))
    }
}

/// A warning, if any text was too long for its place.
fn cut_short(cut: &BTreeSet<String>) -> Option<String> {
    let count = counted(cut.len() as u64, "long text");
    cut.first().map(|text| format!("{count} had to end in \"…\", such as \"{text:.60}\""))
}
