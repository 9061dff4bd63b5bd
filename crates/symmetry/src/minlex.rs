//! The minlex form: of all the grids equivalent to a given one, the one with the smallest line.
//!
//! The line is built a row at a time. The *frontier* holds every [`Arrangement`] that gives the
//! smallest rows so far. Each is tried with each row that may come next, and only those that give
//! the smallest next row go on. A puzzle's frontier seldom holds more than a handful.

mod arrangement;
mod solved;

use std::array;
use std::collections::HashSet;

use ninefold_core::Grid;

use self::arrangement::Arrangement;
use crate::Transform;

/// A grid's rows, either as they are or transposed.
type View = [[u8; 9]; 9];

/// A frontier that is still this large after two rows is a sign of symmetry, and worth merging.
const CROWDED: usize = 48;

/// The *minlex* form of `grid`: the smallest of all equivalent grids, with blanks before digits.
///
/// Two grids are equivalent exactly if their forms are equal. Any grid has one, whether it is
/// empty, full, ambiguous or breaks the rules.
///
/// ```
/// use ninefold_core::Grid;
///
/// let grid: Grid = format!("7.4{}", ".".repeat(78)).parse()?;
/// let form = ninefold_symmetry::canonical(&grid);
/// assert_eq!(form.to_string(), format!("{}12", ".".repeat(79)));
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
#[must_use]
pub fn canonical(grid: &Grid) -> Grid {
    Transform::to_canonical(grid).apply(grid)
}

impl Transform {
    /// A transform that turns `grid` into its [`canonical`] form.
    #[must_use]
    pub fn to_canonical(grid: &Grid) -> Transform {
        let rows = grid.to_rows();
        let views = [rows, array::from_fn(|column| array::from_fn(|row| rows[row][column]))];
        let mut search = Search::new(&views, grid.validate().is_err());
        if search.clashes {
            search.frontier.extend(Arrangement::with_every_column_order());
        } else if grid.is_full() {
            solved::openings(&views, &mut search.frontier);
        } else {
            search.frontier.extend([false, true].map(Arrangement::open));
        }
        search.finish()
    }
}

struct Search<'a> {
    views: &'a [View; 2],
    /// Whether the grid breaks the rules, on which the short cuts rely.
    clashes: bool,
    frontier: Vec<Arrangement>,
    /// The arrangements, each with a next row, that tie for the smallest next row.
    leaders: Vec<(Arrangement, u8)>,
}

impl<'a> Search<'a> {
    fn new(views: &'a [View; 2], clashes: bool) -> Search<'a> {
        Search { views, clashes, frontier: Vec::with_capacity(24), leaders: Vec::with_capacity(24) }
    }

    fn finish(mut self) -> Transform {
        for depth in self.frontier[0].depth()..9 {
            if depth >= 2 && self.frontier.len() > CROWDED {
                self.merge_twins();
            }
            self.find_leaders();
            self.frontier.clear();
            for (arrangement, row) in &self.leaders {
                arrangement.extend(arrangement.view(self.views), *row, &mut self.frontier);
            }
        }
        self.frontier[0].transform()
    }

    fn find_leaders(&mut self) {
        let mut smallest = u64::MAX;
        for arrangement in &self.frontier {
            let view = arrangement.view(self.views);
            for row in arrangement.next_rows() {
                let values = &view[usize::from(row)];
                let key = if self.clashes {
                    arrangement.spell(values)
                } else {
                    arrangement.preview(values)
                };
                if key < smallest {
                    smallest = key;
                    self.leaders.clear();
                }
                if key == smallest {
                    self.leaders.push((*arrangement, row));
                }
            }
        }
    }

    /// Keeps one of each set of arrangements that are bound to end in the same line.
    fn merge_twins(&mut self) {
        let mut seen = HashSet::new();
        self.frontier.retain(|twin| seen.insert(twin.remainder(twin.view(self.views))));
    }
}
