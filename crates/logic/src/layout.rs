//! A board's units and peers as the tables that finders read.
//!
//! The lists are in the orders in which the scale scans a grid. Ratings depend on them, as the
//! first step found wins.

use std::sync::{Arc, LazyLock, OnceLock};

use ninefold_core::{Candidates, Cell, Digit, Rules, Shape, Unit, UnitKind};

use crate::candidate::DIGITS;
use crate::leftover::Leftover;
use crate::{AnyBoard, Cells, Classic, Geometry, LockedSet, Slots, Table};

pub(crate) struct Layout<G: Geometry> {
    pub(crate) rules: Arc<Rules>,
    pub(crate) all_cells: Cells<G>,
    units: G::PerUnit<Unit>,
    /// The boxes and any other units, then the columns, then the rows.
    pub(crate) scan: G::PerUnit<(Unit, Cells<G>)>,
    members: G::PerUnit<G::PerDigit<Cell>>,
    cells: G::PerUnit<Cells<G>>,
    crossings: Vec<Vec<(Unit, Slots)>>,
    peers: G::PerCell<Cells<G>>,
    leftovers: OnceLock<Vec<Leftover>>,
    unit_bits: G::PerCell<u128>,
    homes: G::PerCell<G::PerHome<(Unit, u8)>>,
}

impl Layout<Classic> {
    pub(crate) fn classic() -> &'static Layout<Classic> {
        static CLASSIC: LazyLock<Layout<Classic>> =
            LazyLock::new(|| Layout::new(Rules::of(Shape::CLASSIC)));
        &CLASSIC
    }
}

impl Layout<AnyBoard> {
    /// Plain boards of one shape share theirs.
    pub(crate) fn of(rules: &Arc<Rules>) -> Arc<Layout<AnyBoard>> {
        type Kept = OnceLock<Arc<Layout<AnyBoard>>>;
        static PLAIN: [[Kept; 9]; 9] = [const { [const { OnceLock::new() }; 9] }; 9];
        let (shape, new) = (rules.shape(), || Arc::new(Layout::new(rules)));
        match rules.is_plain() {
            true => PLAIN[shape.box_rows()][shape.box_columns()].get_or_init(new).clone(),
            false => new(),
        }
    }
}

impl<G: Geometry> Layout<G> {
    fn new(rules: &Arc<Rules>) -> Layout<G> {
        use UnitKind::*;
        let set = |cells: &[Cell]| Cells::<G>::from_iter(cells.iter().copied());
        let units = || rules.units().iter().copied();
        let cells = Vec::from_iter(units().map(|unit| set(rules.cells_of(unit))));
        let mut scan = Vec::from_iter(units().zip(cells.iter().copied()));
        scan.sort_by_key(|&(unit, _)| (unit.kind() <= Column, unit.kind() == Row));
        let crossings = |unit| {
            let shared = |other: Unit| {
                Slots::matching(rules.cells_of(unit), |it| cells[other.index()].contains(it))
            };
            let others = units().filter(|&other| other != unit).map(|other| (other, shared(other)));
            others.filter(|(_, slots)| slots.len() > 1).collect()
        };
        let homes = |cell| {
            let home = |&unit| (unit, rules.cells_of(unit).partition_point(|&it| it < cell) as u8);
            let mut homes = Vec::from_iter(rules.units_of(cell).iter().map(home));
            homes.sort_by_key(|&(unit, _)| (unit.kind() != Box, unit.kind()));
            Table::of(&homes)
        };
        let unit_bits =
            |cell| rules.units_of(cell).iter().fold(0, |bits, it| bits | 1 << (it.index() % 128));
        Layout {
            all_cells: rules.cells().collect(),
            units: Table::of(rules.units()),
            scan: Table::of(&scan),
            members: Table::of(&Vec::from_iter(units().map(|it| Table::of(rules.cells_of(it))))),
            cells: Table::of(&cells),
            crossings: units().map(crossings).collect(),
            peers: Table::of(&Vec::from_iter(rules.cells().map(|cell| set(rules.peers(cell))))),
            homes: Table::of(&Vec::from_iter(rules.cells().map(homes))),
            unit_bits: Table::of(&Vec::from_iter(rules.cells().map(unit_bits))),
            leftovers: OnceLock::new(),
            rules: rules.clone(),
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        G::SHAPE.unwrap_or_else(|| self.rules.shape())
    }

    /// How many digits there are, and so how many cells a unit has.
    pub(crate) fn size(&self) -> usize {
        self.shape().size()
    }

    /// Whether the rules are rows, columns and boxes, and nothing else.
    pub(crate) fn is_plain(&self) -> bool {
        G::SHAPE.is_some() || self.rules.is_plain()
    }

    pub(crate) fn digits(&self) -> Candidates {
        Candidates::up_to(self.size())
    }

    pub(crate) fn each_digit(&self) -> impl Iterator<Item = Digit> + use<G> {
        DIGITS[..self.size()].iter().copied()
    }

    /// A table with `item` for each cell.
    pub(crate) fn per_cell<T: Clone>(&self, item: T) -> G::PerCell<T> {
        Table::filled(item, self.shape().cells())
    }

    /// A table with `item` for each unit.
    pub(crate) fn per_unit<T: Clone>(&self, item: T) -> G::PerUnit<T> {
        Table::filled(item, self.units().len())
    }

    pub(crate) fn units(&self) -> &[Unit] {
        self.units.as_ref()
    }

    /// The rows, the columns or the boxes. A jigsaw has no boxes, and no other kind is listed.
    pub(crate) fn plain(&self, kind: UnitKind) -> &[Unit] {
        let is_listed = kind < UnitKind::Box || kind == UnitKind::Box && self.shape().has_boxes();
        if is_listed { &self.units()[kind as usize * self.size()..][..self.size()] } else { &[] }
    }

    pub(crate) fn leftovers(&self) -> &[Leftover] {
        self.leftovers.get_or_init(|| Leftover::all(&self.rules))
    }

    pub(crate) fn cells(&self, unit: Unit) -> Cells<G> {
        self.cells[unit.index()]
    }

    pub(crate) fn cells_of(&self, units: impl IntoIterator<Item = Unit>) -> Cells<G> {
        units.into_iter().map(|unit| self.cells(unit)).collect()
    }

    /// The cells of `unit`, each at its slot.
    pub(crate) fn members(&self, unit: Unit) -> &[Cell] {
        &self.members[unit.index()].as_ref()[..self.size()]
    }

    pub(crate) fn cells_at(&self, unit: Unit, slots: Slots) -> Cells<G> {
        let mut cells = Cells::NONE;
        slots.iter().for_each(|slot| cells.insert(self.members(unit)[slot]));
        cells
    }

    /// The cells at `slots` of `unit`, locked with `digits`.
    pub(crate) fn locked(&self, unit: Unit, slots: Slots, digits: Candidates) -> LockedSet {
        LockedSet { unit, cells: self.cells_at(unit, slots).cast(), digits }
    }

    /// The units that share several cells with `unit`, each with where in `unit` those are.
    pub(crate) fn crossings(&self, unit: Unit) -> &[(Unit, Slots)] {
        &self.crossings[unit.index()]
    }

    pub(crate) fn peers(&self, cell: Cell) -> Cells<G> {
        self.peers[cell.index()]
    }

    /// The peers of `cell` that share no unit with it, as in a cage.
    pub(crate) fn strays(&self, cell: Cell) -> Cells<G> {
        if self.is_plain() {
            Cells::NONE
        } else {
            self.peers(cell) - self.cells_of(self.units_of(cell))
        }
    }

    /// The cells that see every one of `cells`.
    pub(crate) fn common_peers(&self, cells: Cells<G>) -> Cells<G> {
        cells.iter().fold(self.all_cells, |peers, cell| peers & self.peers(cell))
    }

    /// The cells that see at least one of `cells`.
    pub(crate) fn any_peers(&self, cells: Cells<G>) -> Cells<G> {
        cells.iter().map(|cell| self.peers(cell)).collect()
    }

    /// The box, row and column of `cell`, and any other unit, each with the cell's slot in it.
    pub(crate) fn homes_of(&self, cell: Cell) -> &[(Unit, u8)] {
        self.homes[cell.index()].as_ref()
    }

    pub(crate) fn units_of(&self, cell: Cell) -> impl Iterator<Item = Unit> + Clone {
        self.homes_of(cell).iter().map(|home| home.0)
    }

    /// The cells diagonally across from `cell` in a rectangle that lies in two boxes.
    pub(crate) fn opposites(&self, cell: Cell) -> Cells<G> {
        let lines = self.crossings(self.plain_units_of(cell)[2]).iter().map(|line| line.0);
        self.cells_of(lines) - self.peers(cell) - cell
    }

    /// A bit for each unit of a cell of a plain board.
    pub(crate) fn unit_bits(&self, cell: Cell) -> u128 {
        self.unit_bits[cell.index()]
    }

    /// The row, column and box of a cell of a board that has boxes.
    pub(crate) fn plain_units_of(&self, cell: Cell) -> [Unit; 3] {
        [1, 2, 0].map(|at| self.homes_of(cell)[at].0)
    }

    /// The units that hold all of `cells`: box, row, column.
    pub(crate) fn units_holding(&self, cells: Cells<G>) -> impl Iterator<Item = Unit> {
        let homes = cells.first().map_or(&[][..], |cell| self.homes_of(cell));
        homes.iter().map(|home| home.0).filter(move |&unit| cells.is_within(self.cells(unit)))
    }

    /// The peers of `cell` that are in `among`: those in its box, then its row, then its column.
    pub(crate) fn peers_among(&self, cell: Cell, among: Cells<G>) -> impl Iterator<Item = Cell> {
        let mut left = among - cell;
        self.units_of(cell).flat_map(move |unit| {
            let here = left & self.cells(unit);
            left -= here;
            here
        })
    }
}
