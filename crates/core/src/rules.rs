use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::{Candidates, Cell, Constraint, Shape, Unit, UnitKind};

/// What makes a board's solution right: its units, and any further constraints.
///
/// A size, a diagonal and a piece of a jigsaw differ only in their units, so a search that asks the
/// rules for units and peers serves them all.
#[derive(Debug)]
pub struct Rules {
    shape: Shape,
    units: Vec<Unit>,
    cells: Vec<Vec<Cell>>,
    constraints: Vec<Constraint>,
    is_plain: bool,
    around: Vec<Surroundings>,
}

/// What the rules say of one cell. It is derived from the rest.
#[derive(Clone, Debug, Default)]
struct Surroundings {
    units: Vec<Unit>,
    peers: Vec<Cell>,
    constraints: Vec<usize>,
}

/// Why some units and constraints are not [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A unit has too few cells or too many.
    #[error("{0} must have as many cells as there are digits")]
    UnitSize(Unit),
    /// There are too many units of one kind.
    #[error("a board has at most {} units of a kind", Unit::MOST_OF_A_KIND)]
    TooManyUnits,
    /// A unit or a constraint has a cell twice, or one of another board.
    #[error("{0} is named twice, or is not of this board")]
    Cell(Cell),
}

impl Rules {
    /// The plain rules of `shape`: rows, columns and boxes. Every caller shares one copy.
    pub fn of(shape: Shape) -> &'static Arc<Rules> {
        // No side of a box is longer than 8.
        static PLAIN: [[OnceLock<Arc<Rules>>; 9]; 9] =
            [const { [const { OnceLock::new() }; 9] }; 9];
        let plain = || Rules::new(shape, shape.units(), Vec::new()).expect("every shape has rules");
        PLAIN[shape.box_rows()][shape.box_columns()].get_or_init(|| Arc::new(plain()))
    }

    /// The rules with just these units and constraints. [`Shape::units`] has the usual ones.
    ///
    /// # Errors
    ///
    /// One of them does not fit the shape.
    pub fn new(
        shape: Shape,
        units: Vec<(UnitKind, Vec<Cell>)>,
        constraints: Vec<Constraint>,
    ) -> Result<Rules, RulesError> {
        let is_plain = constraints.is_empty() && units == shape.units();
        let (mut names, mut members) = (Vec::<Unit>::new(), Vec::new());
        let mut around = vec![Surroundings::default(); shape.cells()];
        for (kind, cells) in units {
            let position = names.iter().filter(|unit| unit.kind() == kind).count();
            if position == Unit::MOST_OF_A_KIND {
                return Err(RulesError::TooManyUnits);
            }
            let (unit, cells) = (Unit::new(names.len(), kind, position), in_order(shape, cells)?);
            if cells.len() != shape.size() {
                return Err(RulesError::UnitSize(unit));
            }
            for &cell in &cells {
                around[cell.index()].units.push(unit);
                around[cell.index()].peers.extend(cells.iter().filter(|&&other| other != cell));
            }
            names.push(unit);
            members.push(cells);
        }
        for Surroundings { peers, .. } in &mut around {
            peers.sort();
            peers.dedup();
        }
        for (index, constraint) in constraints.iter().enumerate() {
            for cell in in_order(shape, constraint.cells().collect())? {
                around[cell.index()].constraints.push(index);
            }
        }
        Ok(Rules { shape, units: names, cells: members, constraints, is_plain, around })
    }

    /// The board's size, and that of its boxes.
    #[inline]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether these are the rows, columns and boxes of the shape, and nothing else.
    #[inline]
    pub const fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone + use<> {
        self.shape.all_cells()
    }

    /// Every digit.
    #[inline]
    pub const fn digits(&self) -> Candidates {
        Candidates::up_to(self.shape.size())
    }

    /// Every unit. Plain rules have the rows, then the columns, then the boxes.
    #[inline]
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The cells of `unit`, in reading order.
    #[inline]
    pub fn cells_of(&self, unit: Unit) -> &[Cell] {
        &self.cells[unit.index()]
    }

    /// The units that `cell` is in.
    #[inline]
    pub fn units_of(&self, cell: Cell) -> &[Unit] {
        &self.around[cell.index()].units
    }

    /// The other cells that share a unit with `cell`, in reading order.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.around[cell.index()].peers
    }

    /// The rules that are not units.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Those that speak of `cell`.
    #[inline]
    pub fn constraints_on(&self, cell: Cell) -> impl Iterator<Item = &Constraint> {
        self.around[cell.index()].constraints.iter().map(|&index| &self.constraints[index])
    }
}

/// `cells` in reading order, if they are different cells of `shape`.
fn in_order(shape: Shape, mut cells: Vec<Cell>) -> Result<Vec<Cell>, RulesError> {
    cells.sort();
    let stranger = cells.iter().find(|cell| cell.board_size() != shape.size());
    let repeated = cells.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| &pair[0]);
    stranger.or(repeated).copied().map_or(Ok(cells), |cell| Err(RulesError::Cell(cell)))
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        (self.shape, &self.units, &self.cells, &self.constraints)
            == (other.shape, &other.units, &other.cells, &other.constraints)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape, &self.constraints).hash(state);
    }
}
