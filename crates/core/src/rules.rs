use std::sync::{Arc, OnceLock};

use crate::kinds::Part;
use crate::{
    Candidates, Cell, Constraint, Layout, Rule, RuleKind, RuleName, RulesError, Shape, Unit,
};

/// What makes a board's solution right.
///
/// People speak of a shape and some [named rules](Rules::named). A search sees only what those come
/// to: units and constraints. So one that asks the rules for these serves every size and variant.
///
/// ```
/// use ninefold_core::{Board, Rule, RuleKind, Rules, Shape};
///
/// let shape = Shape::of_size(4)?;
/// let cage = Rule::cage(3, [shape.cell(1), shape.cell(0)]);
/// let rules = Rules::new(shape, [cage, RuleKind::AntiKnight.into()])?;
/// assert_eq!(Board::under(rules).to_string(), ".Shape~4x4.AntiKnight.Cage~3~R1C1~R1C2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Rules {
    shape: Shape,
    named: Vec<Rule>,
    is_plain: bool,
    units: Vec<Unit>,
    cells: Vec<Vec<Cell>>,
    constraints: Vec<Constraint>,
    /// For each constraint, the rule that it came from.
    origins: Vec<RuleName>,
    around: Vec<Surroundings>,
}

/// What the rules say of one cell.
#[derive(Clone, Debug, Default)]
struct Surroundings {
    units: Vec<Unit>,
    peers: Vec<Cell>,
    constraints: Vec<usize>,
}

impl Rules {
    /// How many cells the rules of a board may list in all.
    pub(crate) const MOST_CELLS: usize = 4096;

    /// The rows, columns and boxes of `shape`, and no more. Every caller shares one copy.
    pub fn of(shape: Shape) -> &'static Arc<Rules> {
        static BARE: [[OnceLock<Arc<Rules>>; 26]; 9] =
            [const { [const { OnceLock::new() }; 26] }; 9];
        let bare = || Arc::new(Rules::derive(shape, Vec::new()));
        BARE[shape.box_rows()][shape.box_columns()].get_or_init(bare)
    }

    /// Those of `shape`, and these too. Their order and any repeats make no difference.
    ///
    /// If the shape has no boxes, but the regions are those of one that has, that shape is taken.
    ///
    /// # Errors
    ///
    /// A rule makes no sense on this board, there are too many, or it is larger than 16×16.
    pub fn new(
        mut shape: Shape,
        named: impl IntoIterator<Item = Rule>,
    ) -> Result<Arc<Rules>, RulesError> {
        let mut named = Vec::from_iter(named);
        if !named.is_empty() {
            Shape::of_variant(shape.size())?;
        }
        let regions = named.iter().filter(|rule| rule.kind == RuleKind::Region).count();
        let listed: usize = named.iter().map(|rule| rule.cells.len()).sum();
        if regions > Unit::MOST_OF_A_KIND || listed > Rules::MOST_CELLS {
            return Err(RulesError::TooMany);
        }
        named.iter_mut().try_for_each(|rule| rule.settle(shape))?;
        named.sort();
        named.dedup();
        for boxed in shape.boxings().filter(|_| regions > 0) {
            let boxes = boxed.boxes().into_iter().map(|cells| Rule::new(RuleKind::Region, cells));
            let boxes = Vec::from_iter(boxes);
            if !shape.has_boxes() && boxes.iter().all(|each| named.contains(each)) {
                named.retain(|rule| !boxes.contains(rule));
                shape = boxed;
            }
        }
        Ok(if named.is_empty() {
            Rules::of(shape).clone()
        } else {
            Rules::derive(shape, named).into()
        })
    }

    /// These rules, and some more.
    ///
    /// # Errors
    ///
    /// As for [`Rules::new`].
    pub fn with(&self, more: &[Rule]) -> Result<Arc<Rules>, RulesError> {
        Rules::new(self.shape, self.named.iter().chain(more).cloned())
    }

    /// The rules of the board that is this one [turned](Cell::turned).
    pub fn turned(&self, turn: usize) -> Arc<Rules> {
        let turned = |cells: &[Cell]| cells.iter().map(|cell| cell.turned(turn)).collect();
        let turn_rule = |rule: &Rule| {
            // One diagonal may become the other, and windows may land where no name describes them.
            let houses = Vec::from_iter(rule.houses(self.shape).iter().map(|cells| turned(cells)));
            if rule.kind.layout() == Layout::Whole && !houses.is_empty() {
                Rule::of_houses(self.shape, houses)
            } else {
                vec![Rule { cells: turned(&rule.cells), ..*rule }]
            }
        };
        let mut named = Vec::from_iter(self.named.iter().flat_map(turn_rule));
        let shape = self.shape.turned(turn);
        named.iter_mut().for_each(|rule| rule.settle(shape).expect("it made sense before"));
        named.sort();
        named.dedup();
        if named.is_empty() { Rules::of(shape).clone() } else { Rules::derive(shape, named).into() }
    }

    fn derive(shape: Shape, named: Vec<Rule>) -> Rules {
        let (mut houses, mut constraints, mut origins) = (shape.units(), Vec::new(), Vec::new());
        for rule in &named {
            for part in rule.parts(shape) {
                match part {
                    Part::House(kind, cells) => houses.push((kind, cells)),
                    Part::Constraint(constraint) => constraints.push(constraint),
                }
            }
            origins.resize(constraints.len(), rule.name());
        }
        let mut around = vec![Surroundings::default(); shape.cells()];
        let (mut units, mut members) = (Vec::<Unit>::new(), Vec::new());
        for (kind, cells) in houses {
            let position = units.iter().filter(|unit| unit.kind() == kind).count();
            let unit = Unit::new(units.len(), kind, position);
            cells.iter().for_each(|cell| around[cell.index()].units.push(unit));
            units.push(unit);
            members.push(cells);
        }
        for (index, constraint) in constraints.iter().enumerate() {
            for cell in constraint.cells() {
                let on_it = &mut around[cell.index()].constraints;
                on_it.extend((on_it.last() != Some(&index)).then_some(index));
            }
        }
        for (cell, it) in shape.all_cells().zip(&mut around) {
            let houses = it.units.iter().map(|unit| &members[unit.index()][..]);
            let groups = it.constraints.iter().map(|&index| constraints[index].distinct_cells());
            it.peers = others_in(cell, houses.chain(groups));
        }
        let is_plain =
            named.is_empty() && shape.has_boxes() && Shape::SIZES.contains(&shape.size());
        Rules { shape, named, is_plain, units, cells: members, constraints, origins, around }
    }

    /// The rules besides rows, columns and boxes: by kind, and then by their cells.
    pub fn named(&self) -> &[Rule] {
        &self.named
    }

    /// Whether the size of a digit matters to some rule, so that digits cannot be relabelled.
    pub fn are_about_values(&self) -> bool {
        self.constraints.iter().any(|constraint| constraint.distinct_cells().is_empty())
    }

    /// The rule that the [constraint](Rules::constraints) at `index` came from.
    pub fn origin(&self, index: usize) -> RuleName {
        self.origins[index]
    }

    /// The board's size, and that of its boxes.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether these are just the rows, columns and boxes of one of [`Shape::SIZES`].
    pub const fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Whether these are just the rows, columns and boxes of the 9×9 grid.
    #[inline]
    pub const fn is_classic(&self) -> bool {
        self.is_plain && self.shape.size() == 9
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

    /// Every unit: the rows, the columns, any boxes, and then those of the named rules.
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

    /// The cells that must differ from `cell`, by a unit or a constraint, in reading order.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.around[cell.index()].peers
    }

    /// What the rules ask besides units.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Those that speak of `cell`.
    #[inline]
    pub fn constraints_on(&self, cell: Cell) -> impl Iterator<Item = &Constraint> {
        self.around[cell.index()].constraints.iter().map(|&index| &self.constraints[index])
    }
}

/// The cells of `groups` but `cell`, once each and in reading order.
fn others_in<'a>(cell: Cell, groups: impl Iterator<Item = &'a [Cell]>) -> Vec<Cell> {
    // A generator makes rules by the thousand, and marking is much quicker than sorting.
    let (mut rows, size) = ([0u32; 32], cell.board_size());
    groups.flatten().for_each(|other| rows[other.row()] |= 1 << other.column());
    rows[cell.row()] &= !(1 << cell.column());
    let mut others = Vec::with_capacity(4 * size);
    for (row, &columns) in rows[..size].iter().enumerate() {
        let columns = Candidates::from_bits(columns).iter();
        others.extend(columns.map(|column| Cell::on(size, row * size + column.index())));
    }
    others
}

impl_eq!([] Rules, |rules| (rules.shape, &rules.named));
