//! What each rule looks like.

use std::collections::HashSet;

use ninefold_core::{Cell, Layout, Rule, RuleKind, Rules, UnitKind};

use super::{CELL, Form, Layer, Point, Sketch, centre, corner, outline, shifted};

/// The radius of a thermometer's bulb, and of an arrow's circle.
const BULB: i32 = 88;
const DOT: i32 = 26;
const SUM_SIZE: i32 = 68;
/// The height of the gap that a sum leaves in its cage.
const LABEL: i32 = 56;

impl Sketch {
    /// The empty board of `rules`.
    pub fn of(rules: &Rules) -> Sketch {
        let side = rules.shape().size() as i32 * CELL;
        let pencil = [[9, 9], [CELL - 9, CELL - 9]];
        let mut sketch = Sketch { side, layers: Vec::new(), pencil, captions: Vec::new() };
        // Bold walls can show one division of the board. Any other region is a cage with no sum.
        let regions = Vec::from_iter(houses(rules, UnitKind::Region));
        let is_jigsaw = !rules.shape().has_boxes()
            && HashSet::<&Cell>::from_iter(regions.iter().copied().flatten()).len()
                == regions.len() * rules.shape().size();
        let walled = if is_jigsaw { UnitKind::Region } else { UnitKind::Box };
        let is_cage = |rule: &&Rule| match rule.kind {
            RuleKind::Region => !is_jigsaw || Cell::pieces(&rule.cells).len() > 1,
            kind => kind == RuleKind::Cage,
        };
        sketch.draw_houses(rules);
        sketch.draw_lines(rules);
        sketch.draw_ruling(houses(rules, walled), is_jigsaw);
        sketch.draw_signs(rules);
        sketch.draw_cages(rules.named().iter().filter(is_cage));
        sketch.captions.extend(rules.named().iter().filter_map(|rule| match rule.kind {
            RuleKind::AntiKnight => Some("Cells a knight’s move apart must differ."),
            RuleKind::AntiKing => Some("Cells that touch at a corner must differ."),
            _ => None,
        }));
        sketch
    }

    fn draw_houses(&mut self, rules: &Rules) {
        let mut windows = Layer::filled("windows", 12);
        windows.forms.extend(houses(rules, UnitKind::Window).flat_map(|cells| outline(cells, 0)));
        let mut diagonals = Layer::stroked("diagonals", 42, 9);
        for cells in houses(rules, UnitKind::Diagonal) {
            let top = if cells[0].column() == 0 { 0 } else { self.side };
            diagonals.forms.push(Form::Line(vec![[top, 0], [self.side - top, self.side]]));
        }
        self.add([windows, diagonals]);
    }

    fn draw_ruling<'a>(&mut self, walled: impl Iterator<Item = &'a [Cell]>, is_jigsaw: bool) {
        let (mut thin, mut thick) =
            (Layer::stroked("thin", 67, 4), Layer::stroked("thick", 100, 16));
        let side = self.side;
        for at in (CELL..side).step_by(CELL as usize) {
            thin.forms
                .extend([vec![[at, 0], [at, side]], vec![[0, at], [side, at]]].map(Form::Line));
        }
        thick.forms.push(rectangle([0, 0], [side, side]));
        for cells in walled {
            let end = shifted(corner(cells[cells.len() - 1]), [1, 1], CELL);
            match is_jigsaw {
                true => thick.forms.extend(outline(cells, 0)),
                false => thick.forms.push(rectangle(corner(cells[0]), end)),
            }
        }
        self.add([thin, thick]);
    }

    /// Thermometers and arrows. One that jumps over cells has a bead in each cell that counts.
    fn draw_lines(&mut self, rules: &Rules) {
        let mut thermos = Layer { stroke: Some((24, 56)), ..Layer::filled("thermometers", 24) };
        let mut arrows = Layer::stroked("arrows", 48, 9);
        let mut has_beads = false;
        for rule in rules.named() {
            let mut points = Vec::from_iter(rule.cells.iter().copied().map(centre));
            // An arrow may list a cell twice running.
            points.dedup();
            let (layer, bead) = match rule.kind {
                RuleKind::Thermo => (&mut thermos, 24),
                RuleKind::Arrow => (&mut arrows, 30),
                _ => continue,
            };
            let is_jump = |two: &[Point]| (0..2).any(|i| (two[0][i] - two[1][i]).abs() > CELL);
            if points.windows(2).any(is_jump) {
                layer.forms.extend(points[1..].iter().map(|&at| Form::Circle(at, bead)));
                has_beads = true;
            }
            if rule.kind == RuleKind::Thermo {
                layer.forms.push(Form::Circle(points[0], BULB - 28));
            } else if let [first, second, ..] = points[..] {
                let (before, last) = (points[points.len() - 2], points.len() - 1);
                let tip = along(points[last], before, -36, 0);
                let head = vec![along(tip, before, 42, 32), tip, along(tip, before, 42, -32)];
                layer.forms.extend([Form::Circle(first, BULB + 4), Form::Line(head)]);
                (points[0], points[last]) = (along(first, second, BULB + 4, 0), tip);
            }
            layer.forms.push(Form::Line(points));
        }
        self.captions.extend(has_beads.then_some("On a line with beads, only those cells count."));
        self.add([thermos, arrows]);
    }

    /// Dots and letters on the edges of cells. Several on one edge stand side by side.
    fn draw_signs(&mut self, rules: &Rules) {
        let dots = |name, shade| Layer { stroke: Some((100, 6)), ..Layer::filled(name, shade) };
        let (mut white, mut black) = (dots("white-dots", 0), dots("black-dots", 100));
        let mut gaps = Layer::filled("labels", 0);
        let mut letters = Layer { is_bold: true, ..Layer::lettered("letters", 100, 72) };
        let signs =
            Vec::from_iter(rules.named().iter().filter(|it| it.kind.layout() == Layout::Edge));
        for sign in &signs {
            let [first, second] = [0, 1].map(|end| centre(sign.cells[end]));
            let mates = signs.iter().filter(|other| other.cells == sign.cells);
            let aside = mates.map(|other| other.kind.cmp(&sign.kind) as i32).sum::<i32>();
            let at = along(first, second, CELL / 2, aside * (DOT + 6));
            match sign.kind {
                RuleKind::WhiteDot => white.forms.push(Form::Circle(at, DOT)),
                RuleKind::BlackDot => black.forms.push(Form::Circle(at, DOT)),
                kind => {
                    gaps.forms.push(Form::Circle(at, DOT + 10));
                    letters.write(at, kind.name());
                }
            }
            self.pencil = [[DOT, DOT], [CELL - DOT, CELL - DOT]];
        }
        self.add([gaps, white, black, letters]);
    }

    /// A cage that overlaps another lies deeper in its cells. The pieces of one share a letter.
    fn draw_cages<'a>(&mut self, cages: impl Iterator<Item = &'a Rule>) {
        let mut dashes = Layer { dash: Some(15), ..Layer::stroked("cages", 100, 5) };
        let (mut gaps, mut sums) =
            (Layer::filled("labels", 0), Layer::lettered("sums", 100, SUM_SIZE));
        // For each cell: the depths that are taken, as bits, and how wide its labels are so far.
        let cells = (self.side / CELL).pow(2) as usize;
        let (mut depths, mut written, mut scattered) = (vec![0u8; cells], vec![0; cells], 0);
        for cage in cages {
            let taken = cage.cells.iter().fold(0, |taken, cell| taken | depths[cell.index()]);
            let depth = taken.trailing_ones() % 4;
            cage.cells.iter().for_each(|cell| depths[cell.index()] |= 1 << depth);
            let inset = 24 + 16 * depth as i32;
            dashes.forms.extend(outline(&cage.cells, inset));

            let pieces = Cell::pieces(&cage.cells);
            let mut label = cage.sum.map_or(String::new(), |sum| sum.to_string());
            if pieces.len() > 1 {
                label
                    .extend([char::from(b'a' + (scattered % 26) as u8)].repeat(scattered / 26 + 1));
                scattered += 1;
            }
            let width = label.len() as i32 * SUM_SIZE * 64 / 100 + 6;
            for piece in pieces.iter().filter(|_| !label.is_empty()) {
                // On a stretch of its own outline, and if possible in a cell with no other label.
                let is_under = |cell: &Cell, other: &Cell| {
                    other.column() == cell.column() && other.row() + 1 == cell.row()
                };
                let tops = piece.iter().filter(|cell| !piece.iter().any(|it| is_under(cell, it)));
                let cell = *tops.min_by_key(|cell| written[cell.index()]).unwrap_or(&piece[0]);
                let [x, y] =
                    shifted(corner(cell), [inset - 11 + written[cell.index()], inset - 10], 1);
                gaps.forms.push(rectangle([x, y], [x + width, y + LABEL]));
                sums.write([x + width / 2, y + LABEL / 2], label.clone());
                written[cell.index()] += width + 12;
            }
            self.pencil = [[30, 66], [CELL - 30, CELL - 24]];
        }
        self.captions
            .extend((scattered > 0).then_some("Pieces with the same letter are one cage."));
        self.add([dashes, gaps, sums]);
    }
}

fn houses(rules: &Rules, kind: UnitKind) -> impl Iterator<Item = &[Cell]> {
    rules.units().iter().filter(move |unit| unit.kind() == kind).map(|&unit| rules.cells_of(unit))
}

fn rectangle([left, top]: Point, [right, bottom]: Point) -> Form {
    Form::Loop(vec![[left, top], [right, top], [right, bottom], [left, bottom]])
}

/// The point that lies so far from `start` on the way to `end`, and so far to one side.
fn along(start: Point, end: Point, ahead: i32, aside: i32) -> Point {
    let [x, y] = shifted(end, start, -1);
    let length = (x * x + y * y).isqrt().max(1);
    shifted(start, [(x * ahead - y * aside) / length, (y * ahead + x * aside) / length], 1)
}
