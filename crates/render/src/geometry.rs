//! A board's rules as data, so that a page need not work them out again.

use ninefold_core::{Rules, Symbols};
use serde::Serialize;

/// What `Shape.of` in `assets/grid.js` reads.
#[derive(Clone, Debug, Serialize)]
pub struct Geometry {
    /// The rows and columns of a box, which also lay out a cell's pencil marks.
    #[serde(rename = "box")]
    box_size: [usize; 2],
    symbols: String,
    units: Vec<NamedUnit>,
}

#[derive(Clone, Debug, Serialize)]
struct NamedUnit {
    name: String,
    cells: Vec<usize>,
}

impl Geometry {
    /// That of a board with these rules, whose digits are written in `symbols`.
    pub fn new(rules: &Rules, symbols: &Symbols) -> Geometry {
        let named = |&unit| {
            let cells = rules.cells_of(unit).iter().map(|cell| cell.index()).collect();
            NamedUnit { name: format!("{unit}"), cells }
        };
        Geometry {
            box_size: [rules.shape().box_rows(), rules.shape().box_columns()],
            symbols: rules.digits().iter().map(|digit| symbols.of(digit)).collect(),
            units: rules.units().iter().map(named).collect(),
        }
    }
}
