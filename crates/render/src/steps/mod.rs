//! Human steps as sentences, as terminal text and as JSON.
//!
//! ```
//! use ninefold_logic::Position;
//! use ninefold_render::steps;
//!
//! let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let step = Position::new(&puzzle.parse()?)?.next_step().unwrap();
//! assert_eq!(steps::notation(&step), "r1c6=8");
//! assert!(steps::sentence(&step).ends_with("so r1c6 is 8."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The wording may change between versions.

mod chains;
mod eureka;
pub(crate) mod forcing;
mod groups;
mod json;
pub(crate) mod marks;
mod patterns;
pub(crate) mod sets;
mod text;
mod uniqueness;
mod variants;
pub(crate) mod words;

use ninefold_logic::{Cases, Pattern, Step};

pub use self::eureka::{eureka, notation};
pub use self::forcing::details;
pub use self::json::{json, json_with_state};
pub use self::patterns::sentence;
pub use self::text::Text;
use self::words::{and, units};

/// What `step` does, as a clause: `r1c2 is 5`, or `r1c2 and r1c3 cannot be 5`.
pub fn conclusion(step: &Step) -> String {
    match step.placement() {
        Some(placed) => words::is(step, placed, true),
        None => words::cannot_be(step, step.eliminations()),
    }
}

/// Where to look for `step`, such as `box 4` or `rows 2 and 7`, giving away no digit.
pub fn whereabouts(step: &Step) -> String {
    let figure = step.figure();
    let box_of = |cell| step.position().rules().units_of(cell).last();
    match step.pattern() {
        Pattern::NakedSingle => and(figure.cells.iter().filter_map(box_of)),
        Pattern::Chain { nodes, .. } if figure.cells.len() > 4 => nodes[0].cell.to_string(),
        Pattern::GroupedChain { links, .. } => and(links[0].ends[0].cells),
        Pattern::AlmostLockedChain { sets, .. } => and(sets[0]),
        Pattern::SueDeCoq { units, .. } => and(units),
        Pattern::Forcing { cases: Cases::Unit(_, unit), .. } => unit.to_string(),
        Pattern::Forcing { branches, .. } => branches[0][0].candidate.cell.to_string(),
        Pattern::Contradiction => and(step.eliminations().map(|gone| gone.cell)),
        Pattern::Rule { index, .. } => step.position().rules().origin(*index).to_string(),
        Pattern::UniqueLoop { cells, .. } => and(*cells),
        _ if figure.units.is_empty() => and(figure.cells),
        _ => units(&figure.units),
    }
}
