//! A comparison of strategies, as a Markdown table and as a page of charts.
//!
//! ```
//! use ninefold_render::comparison::table;
//! use ninefold_operations::scores::Row;
//!
//! let row = Row { strategy: "mine".into(), microseconds_per_puzzle: Some(12.34), ..Row::default() };
//! assert!(table(&[row], &[]).contains("| mine     |      12.3 |"));
//! ```

mod chart;
mod columns;
mod growth;
mod html;
mod lanes;
mod markdown;
mod notes;

pub use html::{page, svg};
pub use markdown::table;
use ninefold_operations::scores::Row;
pub use notes::advice;

/// The runs of rows that share an input.
fn by_input(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.input == b.input)
}
