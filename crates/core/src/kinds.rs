//! The table of named rules. A new rule is one more row.

use crate::{Candidates, Cell, Constraint, Digit, Rule, Shape, Total, UnitKind};

/// Which cells a rule of some kind lists, and whether their order matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// None: it is about the whole board.
    Whole,
    /// Different cells, kept in reading order.
    Area,
    /// Two or more different cells, from the start of a line to its end.
    Line,
    /// A first cell, and then a line of others, which may cross itself.
    Tail,
    /// Two cells that share a side, kept in reading order.
    Edge,
}

/// One piece of what a rule means to a search.
pub(crate) enum Part {
    House(UnitKind, Vec<Cell>),
    Constraint(Constraint),
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident: $name:literal, $iss:literal, $layout:ident, $parts:expr;)*) => {
        named_enum! {
            /// A rule that puzzles have, besides rows, columns and boxes, in the order in which rules
            /// are kept. Its name is such as `white dot`, and both diagonals are `diagonal`.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum RuleKind { $($(#[$doc])* $kind = $name,)* }
        }

        impl RuleKind {
            /// What Interactive Sudoku Solver calls it.
            pub(crate) const fn iss_name(self) -> &'static str {
                [$($iss),*][self as usize]
            }

            /// How its cells are listed.
            pub const fn layout(self) -> Layout {
                [$(Layout::$layout),*][self as usize]
            }
        }

        impl Rule {
            /// The houses and constraints that say the same on a board of this size.
            pub(crate) fn parts(&self, shape: Shape) -> Vec<Part> {
                let parts: &[fn(&Rule, Shape) -> Vec<Part>] = &[$($parts),*];
                parts[self.kind as usize](self, shape)
            }
        }
    };
}

kinds! {
    /// One more house, such as a piece of a jigsaw.
    Region: "region", "Jigsaw", Area, |rule, _| vec![Part::House(UnitKind::Region, rule.cells.clone())];
    /// The cells from the top left to the bottom right are a house.
    FallingDiagonal: "diagonal", "Diagonal~-1", Whole, |_, shape| diagonal(shape, |row| row);
    /// The cells from the bottom left to the top right are a house.
    RisingDiagonal: "diagonal", "Diagonal~1", Whole, |_, shape| diagonal(shape, |row| shape.size() - 1 - row);
    /// Windows are houses. They have the shape of the size's usual boxes, start at r2c2, are one
    /// cell apart, and do not touch the border.
    Windoku: "windoku", "Windoku", Whole, |_, shape| windows(shape);
    /// Cells a knight's move apart differ.
    AntiKnight: "anti-knight", "AntiKnight", Whole, |_, shape| apart(shape, &[(1, -2), (1, 2), (2, -1), (2, 1)]);
    /// Cells that touch at a corner differ.
    AntiKing: "anti-king", "AntiKing", Whole, |_, shape| apart(shape, &[(1, -1), (1, 1)]);
    /// The digits differ, and add up to the sum if there is one.
    Cage: "cage", "Cage", Area, |rule, _| {
        let total = rule.sum.map(|total| sum(&rule.cells, Total::Number(total)));
        [distinct(&rule.cells)].into_iter().chain(total).collect()
    };
    /// The digits rise from the first cell, the bulb.
    Thermo: "thermometer", "Thermo", Line, |rule, _| {
        pairs(rule, |a, b| a < b).chain([distinct(&rule.cells)]).collect()
    };
    /// The first cell, the circle, is the sum of the others. They may repeat.
    Arrow: "arrow", "Arrow", Tail, |rule, _| vec![sum(&rule.cells[1..], Total::Cell(rule.cells[0]))];
    /// The digits differ by 1.
    WhiteDot: "white dot", "WhiteDot", Edge, |rule, _| pairs(rule, |a, b| a.abs_diff(b) == 1).collect();
    /// One digit is twice the other.
    BlackDot: "black dot", "BlackDot", Edge, |rule, _| pairs(rule, |a, b| a == 2 * b || b == 2 * a).collect();
    /// The digits add up to 10.
    X: "X", "X", Edge, |rule, _| vec![sum(&rule.cells, Total::Number(10))];
    /// The digits add up to 5.
    V: "V", "V", Edge, |rule, _| vec![sum(&rule.cells, Total::Number(5))];
}

fn diagonal(shape: Shape, column: impl Fn(usize) -> usize) -> Vec<Part> {
    let cells = (0..shape.size()).filter_map(|row| shape.at(row, column(row)));
    vec![Part::House(UnitKind::Diagonal, cells.collect())]
}

fn windows(shape: Shape) -> Vec<Part> {
    let usual = Shape::of_variant(shape.size()).unwrap_or(shape);
    let (height, width) = (usual.box_rows(), usual.box_columns());
    let starts = |side| (1..shape.size() - side).step_by(side + 1);
    let window = |top, left| {
        let cells =
            (0..shape.size()).filter_map(|at| shape.at(top + at / width, left + at % width));
        Part::House(UnitKind::Window, cells.collect())
    };
    starts(height).flat_map(|top| starts(width).map(move |left| window(top, left))).collect()
}

/// Cells differ if one of these `moves`, down and across, leads from one to the other.
fn apart(shape: Shape, moves: &[(usize, isize)]) -> Vec<Part> {
    let pair = |cell: Cell, (down, across): (usize, isize)| {
        let other = shape.at(cell.row() + down, cell.column().checked_add_signed(across)?)?;
        Some(distinct(&[cell, other]))
    };
    shape.all_cells().flat_map(|cell| moves.iter().filter_map(move |&by| pair(cell, by))).collect()
}

fn distinct(cells: &[Cell]) -> Part {
    Part::Constraint(Constraint::Distinct { cells: cells.to_vec() })
}

fn sum(cells: &[Cell], total: Total) -> Part {
    Part::Constraint(Constraint::Sum { cells: cells.to_vec(), total })
}

/// The digit in each cell of `rule` goes with that in the next if they `fit`.
fn pairs(rule: &Rule, fit: fn(u8, u8) -> bool) -> impl Iterator<Item = Part> {
    let digits = Candidates::up_to(rule.cells[0].board_size());
    let partners_of = |a: Digit| digits.iter().filter(|b| fit(a.get(), b.get())).collect();
    let partners: Vec<Candidates> = digits.iter().map(partners_of).collect();
    rule.cells.windows(2).map(move |two| {
        Part::Constraint(Constraint::Pair { cells: [two[0], two[1]], partners: partners.clone() })
    })
}
