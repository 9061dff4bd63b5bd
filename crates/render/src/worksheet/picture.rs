//! A puzzle of any size, or its answer, as SVG. A cell is 10 units wide.

use std::fmt;

use ninefold_core::{Board, Symbols};

/// How far the baseline lies below the middle of a digit, as a share of the font's size.
const BASELINE: f64 = 0.36;

/// The font size of a digit, which `worksheet.css` sets.
const DIGIT_SIZE: f64 = 6.4;

pub(super) struct Picture<'a> {
    pub(super) puzzle: &'a Board,
    /// Fills the blanks, in an answer.
    pub(super) solution: Option<&'a Board>,
    pub(super) symbols: &'a Symbols,
    pub(super) label: &'a str,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (frame, label) = (self.puzzle.shape().size() * 10 + 1, self.label);
        write!(f, r#"<svg viewBox="-.5 -.5 {frame} {frame}" role="img" aria-label="{label}">"#)?;
        self.rules(f, false)?;
        self.rules(f, true)?;
        let clues = self.puzzle.values();
        self.digits(f, "given", clues.iter().copied())?;
        match self.solution {
            Some(solution) => {
                let found = |(&clue, &digit)| if clue == 0 { digit } else { 0 };
                self.digits(f, "found", clues.iter().zip(solution.values()).map(found))?;
            }
            None if self.puzzle.marks().is_some() => self.marks(f)?,
            None => {}
        }
        write!(f, "</svg>")
    }
}

impl Picture<'_> {
    /// The lines between boxes and around the grid, or else the others.
    fn rules(&self, f: &mut fmt::Formatter<'_>, thick: bool) -> fmt::Result {
        let shape = self.puzzle.shape();
        let side = shape.size() * 10;
        match thick {
            true => write!(f, r#"<path class="thick" d="M0 0h{side}v{side}H0z"#)?,
            false => write!(f, r#"<path class="thin" d=""#)?,
        }
        for line in 1..shape.size() {
            if line.is_multiple_of(shape.box_columns()) == thick {
                write!(f, "M{} 0v{side}", line * 10)?;
            }
            if line.is_multiple_of(shape.box_rows()) == thick {
                write!(f, "M0 {}h{side}", line * 10)?;
            }
        }
        write!(f, r#""/>"#)
    }

    fn digits(
        &self,
        f: &mut fmt::Formatter<'_>,
        class: &str,
        values: impl Iterator<Item = u8>,
    ) -> fmt::Result {
        write!(f, r#"<g class="{class}">"#)?;
        for (cell, digit) in values.enumerate() {
            self.text(f, cell, (5.0, 5.0 + BASELINE * DIGIT_SIZE), digit)?;
        }
        write!(f, "</g>")
    }

    /// The marks that are given in blank cells, each at its own place in a square.
    fn marks(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = (self.puzzle.shape().size() as u8 - 1).isqrt() + 1;
        let pitch = 9.0 / f64::from(columns);
        let middle = |place: u8| 0.5 + pitch * (f64::from(place) + 0.5);
        write!(f, r#"<g class="marks" font-size="{pitch}">"#)?;
        for cell in self.puzzle.blanks() {
            for digit in self.puzzle.allowed(cell).iter().map(|digit| digit.get()) {
                let (x, y) = (middle((digit - 1) % columns), middle((digit - 1) / columns));
                self.text(f, cell.index(), (x, y + BASELINE * pitch), digit)?;
            }
        }
        write!(f, "</g>")
    }

    /// Writes `digit` at a point within `cell`, unless it is a blank.
    fn text(
        &self,
        f: &mut fmt::Formatter<'_>,
        cell: usize,
        (x, y): (f64, f64),
        digit: u8,
    ) -> fmt::Result {
        let Some(symbol) = self.symbols.symbol(digit) else { return Ok(()) };
        let size = self.puzzle.shape().size();
        // In whole tenths, which are much quicker to write than fractions.
        let tenths = |cells: usize, offset: f64| cells * 100 + (offset * 10.0).round() as usize;
        let (x, y) = (tenths(cell % size, x), tenths(cell / size, y));
        write!(f, r#"<text x="{}.{}" y="{}.{}">{symbol}</text>"#, x / 10, x % 10, y / 10, y % 10)
    }
}
