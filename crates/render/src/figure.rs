//! A board for paper: how large it must be, and how it is inked.

pub(crate) mod svg;

use ninefold_core::{Board, GridRef, Symbols};

use crate::sketch::{CELL, Layer, Point, Sketch};

/// Lengths on paper are in hundredths of a point.
pub(crate) const POINT: i32 = 100;
pub(crate) const MILLIMETRE: f32 = 7200.0 / 25.4;

/// The least type in points: for the digit of a cell, and for marks, sums and the like.
const LEAST_DIGIT: i32 = 8;
const LEAST_SMALL_PRINT: i32 = 5;
/// A press may lose a finer line.
const FINEST_LINE: f32 = 0.35 * POINT as f32;
/// A press makes grey of dots, which fray fine lines and small type. So dark grey becomes black.
const DARK: u8 = 60;
/// Around the board, for the outer half of its frame.
const BORDER: i32 = 8;
/// With one of these layers, a board needs the paper of one so many times as large.
const CROWDING: [(&str, f32); 2] = [("marks", 1.75), ("sums", 1.33)];

/// One puzzle as an image for a page or a notebook, in the viewer's font.
pub fn svg(puzzle: GridRef<'_>, symbols: &Symbols) -> String {
    svg::write(&Figure::new(1, &puzzle.to_board(), symbols, None).alone(), None)
}

/// A page on which everything has its place.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) size: Point,
    /// The title of a picture, or of the section that starts here. It may be empty.
    pub(crate) title: String,
    /// The words and lines around the boards.
    pub(crate) layers: Vec<Layer>,
    pub(crate) boards: Vec<Figure>,
    /// The texts that were too long for their places.
    pub(crate) cut: Vec<String>,
}

pub(crate) struct Figure {
    /// What it is, for those who cannot see it.
    pub(crate) label: String,
    pub(crate) layers: Vec<Layer>,
    /// Where it stands on its sheet and how large, once it is placed.
    pub(crate) origin: Point,
    pub(crate) scale: f32,
    /// With its frame, and the sentences under it.
    size: Point,
    /// The width on paper that leaves room to write in the cells.
    roomy_width: f32,
}

impl Figure {
    /// The puzzle, or its answer if there is a `solution`.
    pub(crate) fn new(
        number: u64,
        puzzle: &Board,
        symbols: &Symbols,
        solution: Option<&Board>,
    ) -> Figure {
        let label = format!("{} {number}", if solution.is_some() { "Answer" } else { "Puzzle" });
        let Sketch { side, mut layers, captions, .. } =
            Sketch::of(puzzle.rules()).with_digits(puzzle, solution, symbols);
        // A sentence is as wide on every size of board.
        let (mut words, mut bottom) = (Layer::lettered("captions", 100, side / 25), side + BORDER);
        for caption in captions {
            words.write([side / 2, bottom + words.font_size], caption);
            bottom += words.font_size * 16 / 10;
        }
        layers.extend((!words.forms.is_empty()).then_some(words));

        let has = |name| layers.iter().any(|layer| layer.name == name);
        let crowding = CROWDING.iter().find(|(name, _)| has(*name)).map_or(1.0, |it| it.1);
        let millimetres = 20.0 + 5.0 * crowding * (side / CELL) as f32;
        // Nobody writes in an answer.
        let roomy_width = if solution.is_some() { 0.0 } else { millimetres * MILLIMETRE };
        let size = [side + 2 * BORDER, bottom + BORDER];
        Figure { label, layers, origin: [0, 0], scale: 1.0, size, roomy_width }
    }

    /// The scale at which it just fits in `room`, and its size then.
    pub(crate) fn within(&self, room: Point) -> (f32, Point) {
        let [across, down] = [0, 1].map(|axis| room[axis] as f32 / self.size[axis] as f32);
        let scale = across.min(down);
        (scale, self.size.map(|length| (length as f32 * scale) as i32))
    }

    pub(crate) fn is_roomy_in(&self, room: Point) -> bool {
        self.within(room).0 >= self.least_scale().max(self.roomy_width / self.size[0] as f32)
    }

    /// Below this, some of its type is too small to read.
    fn least_scale(&self) -> f32 {
        let texts = self.layers.iter().filter(|layer| layer.font_size > 0);
        let scales = texts.map(|layer| {
            let is_digit = matches!(layer.name, "given" | "found");
            let least = if is_digit { LEAST_DIGIT } else { LEAST_SMALL_PRINT };
            (least * POINT) as f32 / layer.font_size as f32
        });
        // With no type at all, a cell must still hold a digit.
        scales.fold((LEAST_DIGIT * POINT) as f32 / CELL as f32, f32::max)
    }

    /// Fits it into `room`, from a top left corner.
    pub(crate) fn place(self, corner: Point, room: Point) -> Result<Figure, String> {
        let (scale, least) = (self.within(room).0, self.least_scale());
        if scale < least {
            let millimetres = |scale: f32| self.size[0] as f32 * scale.max(0.0) / MILLIMETRE;
            return Err(format!(
                "{} does not fit: it would be {} mm wide, and needs {} mm for digits of \
                 {LEAST_DIGIT} pt, and marks and sums of {LEAST_SMALL_PRINT} pt; take larger \
                 paper, or fewer puzzles a page",
                self.label.to_lowercase(),
                millimetres(scale).floor(),
                millimetres(least).ceil(),
            ));
        }
        Ok(self.inked(corner, scale))
    }

    /// On a sheet of its own, with cells of a centimetre, or more if its type needs that.
    pub(crate) fn alone(self) -> Sheet {
        let scale = (10.0 * MILLIMETRE / CELL as f32).max(self.least_scale());
        let size = self.size.map(|length| (length as f32 * scale) as i32 + 2 * POINT);
        Sheet { size, boards: vec![self.inked([POINT, POINT], scale)], ..Sheet::default() }
    }

    /// On a sheet of this size, in the middle.
    pub(crate) fn filling(self, size: Point) -> Result<Sheet, String> {
        let (_, inner) = self.within(size.map(|length| length - 2 * POINT));
        let corner = [0, 1].map(|axis| (size[axis] - inner[axis]) / 2);
        Ok(Sheet { size, boards: vec![self.place(corner, inner)?], ..Sheet::default() })
    }

    fn inked(mut self, corner: Point, scale: f32) -> Figure {
        let solid = |shade| if shade >= DARK { 100 } else { shade };
        for layer in &mut self.layers {
            // However small the board, its walls stand out.
            let least = if layer.name == "thick" { 3.0 * FINEST_LINE } else { FINEST_LINE };
            let least = (least / scale).ceil() as i32;
            layer.fill = layer.fill.map(solid);
            layer.stroke = layer.stroke.map(|(shade, width)| (solid(shade), width.max(least)));
        }
        let origin = corner.map(|at| at + (BORDER as f32 * scale) as i32);
        Figure { origin, scale, ..self }
    }
}
