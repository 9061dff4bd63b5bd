//! The one drawing of a board, as plain shapes that SVG, a page's script or any other medium can paint.
//!
//! A cell is [`CELL`] units wide. The origin is the board's top left corner, and y runs down. There
//! is no colour: a shade is a percentage of ink, from 0 for paper to 100 for black.
//!
//! ```
//! use ninefold_core::{Board, Symbols};
//! use ninefold_render::sketch::Sketch;
//!
//! let puzzle: Board = ".Shape~4x4.Cage~3~R1C1~R1C2.~R4C4_2".parse()?;
//! let sketch = Sketch::of(puzzle.rules()).with_digits(&puzzle, None, &Symbols::USUAL);
//! let names = Vec::from_iter(sketch.layers.iter().map(|layer| layer.name));
//! assert_eq!(names, ["thin", "thick", "cages", "labels", "sums", "given"]);
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```

mod outline;
mod rules;

use std::borrow::Cow;

use ninefold_core::{Board, Cell, Digit, Symbols, table};
use serde::Serialize;

pub(crate) use self::outline::outline;

/// The side of a cell.
pub const CELL: i32 = 240;

/// How far right of the origin, and how far below it.
pub type Point = [i32; 2];

/// A board's rules, and perhaps its digits.
#[derive(Clone, Debug, Serialize)]
pub struct Sketch {
    /// The side of the board. Half of its frame lies outside that.
    pub side: i32,
    /// What to paint, from the bottom up. None is empty.
    pub layers: Vec<Layer>,
    /// The corners of the part of each cell that the rules leave free for pencil marks.
    pub pencil: [Point; 2],
    /// Short sentences to set under the board, for what the picture does not say.
    pub captions: Vec<&'static str>,
}

/// Shapes that are painted alike. The ends and corners of lines are round, but dashes are square.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Layer {
    /// What they are, such as `cages`.
    pub name: &'static str,
    /// The shade of text, and of the inside of loops and circles.
    pub fill: Option<u8>,
    /// The shade and the width of lines, and of the edge of loops and circles.
    pub stroke: Option<(u8, i32)>,
    /// The length of a dash and of a gap, unless the lines are solid.
    pub dash: Option<i32>,
    /// The font size of text.
    pub font_size: i32,
    /// Whether text is bold.
    pub is_bold: bool,
    /// Which part of its text stands at a form's point. On a board it is always the middle.
    #[serde(skip)]
    pub(crate) align: Align,
    /// The shapes.
    pub forms: Vec<Form>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Align {
    Start,
    #[default]
    Middle,
    End,
}

impl Align {
    /// How much of the text lies before the point.
    pub(crate) fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// One shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Straight lines from each point to the next.
    Line(Vec<Point>),
    /// The same, and back to the first.
    Loop(Vec<Point>),
    /// A centre and a radius.
    Circle(Point, i32),
    /// The middle of a baseline, and the text.
    Text(Point, Cow<'static, str>),
}

impl Layer {
    fn filled(name: &'static str, shade: u8) -> Layer {
        Layer { name, fill: Some(shade), ..Layer::default() }
    }

    pub(crate) fn stroked(name: &'static str, shade: u8, width: i32) -> Layer {
        Layer { name, stroke: Some((shade, width)), ..Layer::default() }
    }

    pub(crate) fn lettered(name: &'static str, shade: u8, font_size: i32) -> Layer {
        Layer { font_size, ..Layer::filled(name, shade) }
    }

    /// Adds text whose capitals are centred on a point.
    pub(crate) fn write(&mut self, [x, y]: Point, text: impl Into<Cow<'static, str>>) {
        self.forms.push(Form::Text([x, y + self.font_size * 36 / 100], text.into()));
    }
}

impl Sketch {
    /// Adds the clues of `puzzle` and the pencil marks that it gives, or else its clues in bold and
    /// the rest of its `solution`.
    #[must_use]
    pub fn with_digits(
        mut self,
        puzzle: &Board,
        solution: Option<&Board>,
        symbols: &Symbols,
    ) -> Self {
        // A digit keeps clear of whatever the rules draw around it.
        let [[left, _], [right, _]] = self.pencil;
        let digits = |name, shade| Layer::lettered(name, shade, (right - left) * 4 / 5);
        let mut given = Layer { is_bold: solution.is_some(), ..digits("given", 100) };
        let mut rest =
            solution.map_or_else(|| self.marks(puzzle, symbols), |_| digits("found", 73));
        for (cell, digit) in puzzle.clues() {
            given.write(centre(cell), symbol(digit, symbols));
        }
        for (cell, digit) in puzzle.blanks().filter_map(|cell| Some((cell, solution?.get(cell)?))) {
            rest.write(centre(cell), symbol(digit, symbols));
        }
        self.add([given, rest]);
        self
    }

    fn marks(&self, puzzle: &Board, symbols: &Symbols) -> Layer {
        let (size, [[left, top], [right, bottom]]) = (puzzle.shape().size() as i32, self.pencil);
        let columns = (size - 1).isqrt() + 1;
        let (across, down) = ((right - left) / columns, (bottom - top) / columns);
        let mut marks = Layer::lettered("marks", 67, across.min(down) * 15 / 16);
        // A variant limits a few cells, and says nothing of the others.
        let rules = puzzle.rules();
        let is_marked = |&cell: &Cell| rules.is_plain() || puzzle.allowed(cell) != rules.digits();
        for cell in puzzle.blanks().filter(|_| puzzle.marks().is_some()).filter(is_marked) {
            let [x, y] = shifted(corner(cell), [left + across / 2, top + down / 2], 1);
            for digit in puzzle.allowed(cell) {
                let (column, row) =
                    (digit.index() as i32 % columns, digit.index() as i32 / columns);
                marks.write([x + column * across, y + row * down], symbol(digit, symbols));
            }
        }
        marks
    }

    fn add(&mut self, layers: impl IntoIterator<Item = Layer>) {
        self.layers.extend(layers.into_iter().filter(|layer| !layer.forms.is_empty()));
    }
}

/// A book has a great many of these, so they are borrowed.
fn symbol(digit: Digit, symbols: &Symbols) -> &'static str {
    static ASCII: [[u8; 1]; 128] = table!(128, |code| [code as u8]);
    str::from_utf8(&ASCII[symbols.of(digit) as usize]).expect("symbols are ASCII")
}

fn corner(cell: Cell) -> Point {
    [cell.column(), cell.row()].map(|line| line as i32 * CELL)
}

fn centre(cell: Cell) -> Point {
    shifted(corner(cell), [1, 1], CELL / 2)
}

/// Where so many steps lead.
fn shifted([x, y]: Point, step: Point, times: i32) -> Point {
    [x + step[0] * times, y + step[1] * times]
}
