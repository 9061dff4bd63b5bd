//! Books and pictures as files that need nothing of the viewer's, not even a font.

use std::collections::{BTreeMap, BTreeSet};

use super::figure::Figure;
use super::layout::Layout;
use super::sheet::{Sheet, plain};
use super::{Book, Length, Paper, PrintError, font, pdf, svg};
use crate::numbers::{counted, grouped};

/// Smaller boards have so few solutions that they must repeat.
const LEAST_SIZE_TO_COMPARE: usize = 7;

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
    /// Every format.
    pub const ALL: [Format; 3] = [Format::Html, Format::Pdf, Format::Svg];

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

/// The copyright and licence of the font, which the font itself holds, in every PDF too.
pub fn font_licence() -> String {
    let names = font::face(false).names().into_iter();
    let mut licences = names.filter(|name| name.name_id == ttf_parser::name_id::LICENSE);
    licences.find_map(|name| name.to_string()).expect("the font has its licence")
}

impl Book {
    /// The file, and sentences on what its publisher should know. An SVG is a lone puzzle's picture.
    ///
    /// # Errors
    ///
    /// A puzzle would be too small to read, or the font lacks a character.
    pub fn print(&self, format: Format) -> Result<(Vec<u8>, Vec<String>), PrintError> {
        let mut warnings = self.shared_solutions();
        let file = match format {
            Format::Html => {
                let sheets = self.browser_sheets()?;
                warnings.extend(cut_short(&sheets));
                self.page(&sheets).into_bytes()
            }
            Format::Svg if self.numbered().count() == 1 => self.pictures(format)?.concat(),
            Format::Svg => return Err(PrintError(ONE_EACH.into())),
            Format::Pdf => {
                let paper = self.paper.map_or_else(|| "a4".parse(), Ok)?;
                let gutter = self.gutter.unwrap_or(Length(paper.margin() / 2));
                let sheets = Layout::of(self, paper, gutter, font::width)?;
                font::check(&sheets)?;
                warnings.extend(cut_short(&sheets));
                pdf::write(&self.title, &sheets)
            }
        };
        Ok((file, warnings))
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
            let figure = Figure::new(number, exercise, solution);
            let sheet = match self.paper {
                Some(Paper(size)) => figure.filling(size)?,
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

    fn shared_solutions(&self) -> Vec<String> {
        let mut numbers: BTreeMap<&[u8], Vec<u64>> = BTreeMap::new();
        for (number, exercise) in self.numbered() {
            let large =
                exercise.solution.iter().filter(|it| it.shape().size() >= LEAST_SIZE_TO_COMPARE);
            large.for_each(|solution| numbers.entry(solution.values()).or_default().push(number));
        }
        let groups = BTreeSet::from_iter(numbers.into_values().filter(|group| group.len() > 1));
        let sentence = |group: Vec<u64>| {
            let mut numbers = Vec::from_iter(group.iter().map(u64::to_string));
            let last = numbers.pop().unwrap_or_default();
            format!("puzzles {} and {last} have the same solution", numbers.join(", "))
        };
        groups.into_iter().map(sentence).collect()
    }
}

const ONE_EACH: &str = "an SVG holds one puzzle; for a file each, use a name such as 'day-{}.svg'";

/// A warning, if any text was too long for its place.
fn cut_short(sheets: &[Sheet]) -> Option<String> {
    let cut = BTreeSet::from_iter(sheets.iter().flat_map(|sheet| &sheet.cut));
    let count = counted(cut.len() as u64, "long text");
    cut.first().map(|text| format!("{count} had to end in \"…\", such as \"{text:.60}\""))
}
