use crate::{Cell, Digit, Rules, Unit};

/// One of the things that a solution does exactly once: fill a cell, or give a unit a digit. The
/// classic grid has 324.
///
/// It is written `r1c2` or `5 in row 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    /// This cell needs a digit.
    Cell(Cell),
    /// This unit needs this digit.
    Unit(Unit, Digit),
}

impl Need {
    /// Every need of `rules`, in ascending order: the cells, then the digits of each unit.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Need> {
        let of_unit = |&unit| rules.digits().iter().map(move |digit| Need::Unit(unit, digit));
        rules.cells().map(Need::Cell).chain(rules.units().iter().flat_map(of_unit))
    }

    /// The needs that `digit` in `cell` meets: that of the cell, and one for each of its units.
    pub fn met_by(rules: &Rules, cell: Cell, digit: Digit) -> impl Iterator<Item = Need> {
        let units = rules.units_of(cell).iter().map(move |&unit| Need::Unit(unit, digit));
        [Need::Cell(cell)].into_iter().chain(units)
    }

    /// The placements that would meet it on an empty board, in the order that every search tries.
    pub fn ways(self, rules: &Rules) -> impl Iterator<Item = (Cell, Digit)> {
        rules.digits().iter().enumerate().map(move |(place, nth_digit)| match self {
            Need::Cell(cell) => (cell, nth_digit),
            Need::Unit(unit, digit) => (rules.cells_of(unit)[place], digit),
        })
    }
}

impl_display!(Need, |need, f| match need {
    Need::Cell(cell) => cell.fmt(f),
    Need::Unit(unit, digit) => write!(f, "{digit} in {unit}"),
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn the_ways_to_meet_a_need_are_the_placements_that_meet_it() {
        let rules = Rules::of(Shape::of_size(6).unwrap());
        assert!(Need::all(rules).is_sorted());
        assert_eq!(Need::all(rules).count(), 4 * 36);
        for need in Need::all(rules) {
            let all = rules.cells().flat_map(|cell| Need::Cell(cell).ways(rules));
            let meets = |&(cell, digit): &_| Need::met_by(rules, cell, digit).any(|n| n == need);
            assert!(need.ways(rules).eq(all.filter(meets)), "{need}");
        }
    }

    #[test]
    fn a_placement_meets_its_cell_row_column_and_box() {
        let met = Need::met_by(Rules::of(Shape::CLASSIC), "r2c7".parse().unwrap(), Digit::ALL[4]);
        let names = Vec::from_iter(met.map(|need| need.to_string()));
        assert_eq!(names, ["r2c7", "5 in row 2", "5 in column 7", "5 in box 3"]);
    }
}
