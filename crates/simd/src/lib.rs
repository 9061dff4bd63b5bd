//! A batch Sudoku solver with one puzzle in each vector lane.

mod engine;
mod level;
mod lone;
mod tally;
mod weighted;

pub use engine::Simd;
pub use level::Level;

/// `[f(0), f(1), f(2)]` without a closure, which would not inherit the caller's instruction set.
macro_rules! three {
    (|$i:ident| $element:expr) => {
        [
            {
                let $i = 0usize;
                $element
            },
            {
                let $i = 1usize;
                $element
            },
            {
                let $i = 2usize;
                $element
            },
        ]
    };
}
use three;
