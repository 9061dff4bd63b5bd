//! The story that each algorithm tells, and where it may be cut.

use std::num::NonZeroU64;

use ninefold_core::{Grid, Status};
use ninefold_render::trace::{Algorithm, Trace};

/// Six blanks and two solutions: small enough to read whole, and every search has to turn back.
const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

fn trace(algorithm: Algorithm) -> Trace {
    let puzzle: Grid = TWO_SOLUTIONS.parse().unwrap();
    Trace::new(algorithm, puzzle).unwrap().with_max_solutions(NonZeroU64::MAX)
}

#[test]
fn each_algorithm_tells_its_story() {
    for algorithm in [Algorithm::Backtrack, Algorithm::Propagate, Algorithm::Dlx] {
        let mut story = Vec::new();
        trace(algorithm).write_text(&mut story).unwrap();
        insta::assert_snapshot!(algorithm.name(), String::from_utf8(story).unwrap());
    }
}

#[test]
fn a_trace_is_cut_short_exactly_when_an_event_is_left_out() {
    for &algorithm in Algorithm::ALL {
        let whole = trace(algorithm).write_text(std::io::sink()).unwrap();
        assert_eq!(whole.status(), Status::Multiple);
        for allowed in 0..=whole.events() {
            let part =
                trace(algorithm).with_max_events(allowed).write_text(std::io::sink()).unwrap();
            assert_eq!((part.events(), part.is_cut_short()), (allowed, allowed < whole.events()));
        }
    }
}
