//! The rule of 45: every unit has the same sum, so cages that nearly fill some tell the rest.

use ninefold_core::{Constraint, Rules, Total, Unit, UnitKind};

use crate::Cells;

/// With more cells than this, a leftover is of no use even late in a solve.
const MOST_CELLS: usize = 10;

/// Where some units differ from the cages that nearly fill them.
///
/// The digits `inside`, less those `outside`, come to `whole - caged`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    /// Units that share no cell.
    pub units: Vec<Unit>,
    /// What their digits add up to.
    pub whole: i32,
    /// What the cages add up to.
    pub caged: i32,
    /// The cells of the units that the cages miss, or *innies*.
    pub inside: Cells,
    /// The cells of the cages that lie beyond the units, or *outies*.
    pub outside: Cells,
}

impl Leftover {
    /// Those that `rules` have, with the fewest units first.
    pub(crate) fn all(rules: &Rules) -> Vec<Leftover> {
        let (cages, size) = (cages(rules), rules.shape().size() as i32);
        let mut all: Vec<Leftover> = Vec::new();
        for (units, area) in if cages.is_empty() { Vec::new() } else { areas(rules) } {
            // A cage counts if it lies wholly inside; or mostly; or at all.
            let tests: [fn(usize, usize) -> bool; 3] =
                [|_, out| out == 0, |within, out| within > out, |within, _| within > 0];
            for counts in tests {
                let counted =
                    cages.iter().filter(|it| counts((it.0 & area).len(), (it.0 - area).len()));
                let (cells, caged) =
                    counted.fold((Cells::NONE, 0), |all, it| (all.0 | it.0, all.1 + it.1));
                let (inside, outside) = (area - cells, cells - area);
                let is_new = || all.iter().all(|it| (it.inside, it.outside) != (inside, outside));
                if caged > 0 && (1..=MOST_CELLS).contains(&(inside | outside).len()) && is_new() {
                    let whole = units.len() as i32 * size * (size + 1) / 2;
                    all.push(Leftover { units: units.clone(), whole, caged, inside, outside });
                }
            }
        }
        all
    }
}

/// Sets of cells with known sums. Of two that overlap, the later is left out.
fn cages(rules: &Rules) -> Vec<(Cells, i32)> {
    let mut cages: Vec<(Cells, i32)> = Vec::new();
    for constraint in rules.constraints() {
        if let Constraint::Sum { total: Total::Number(total), .. } = constraint
            && let cells = constraint.cells().collect()
            && cages.iter().all(|other| !other.0.meets(cells))
        {
            cages.push((cells, i32::from(*total)));
        }
    }
    cages
}

/// Every run of rows or of columns, and up to three units of any other kind, with their cells.
fn areas(rules: &Rules) -> Vec<(Vec<Unit>, Cells)> {
    let cells = |unit| <Cells>::from_iter(rules.cells_of(unit).iter().copied());
    let mut areas = Vec::from_iter(rules.units().iter().map(|&unit| (vec![unit], cells(unit))));
    let mut next = 0;
    while let Some((units, area)) = areas.get(next).cloned() {
        let last = units[units.len() - 1];
        let later = rules.units()[last.index() + 1..].iter().filter(|it| it.kind() == last.kind());
        let choices = match last.kind() {
            UnitKind::Row | UnitKind::Column => 1,
            _ if units.len() < 3 => usize::MAX,
            _ => 0,
        };
        for &unit in later.take(choices).filter(|&&unit| !area.meets(cells(unit))) {
            areas.push(([&units[..], &[unit]].concat(), area | cells(unit)));
        }
        next += 1;
    }
    areas
}
