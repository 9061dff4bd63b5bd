//! Holding batsat to a budget of nodes.
//!
//! It has no hook for decisions, but tells a *theory* of each level that one opens. So a theory that
//! knows nothing counts them, and a callback stops the search once one has been refused.

use std::cell::Cell;

use batsat::{Callbacks, Lit, Theory, TheoryArg};
use ninefold_core::search::Tally;

/// Stops the solver once the flag is set.
pub(crate) struct Brake<'a>(pub(crate) &'a Cell<bool>);

impl Callbacks for Brake<'_> {
    fn stop(&self) -> bool {
        self.0.get()
    }
}

/// Counts each decision as a node.
pub(crate) struct Meter<'a, 'b> {
    pub(crate) tally: &'a mut Tally<'b>,
    pub(crate) is_spent: &'a Cell<bool>,
    pub(crate) levels: usize,
}

impl Theory for Meter<'_, '_> {
    fn create_level(&mut self) {
        self.levels += 1;
        if self.tally.node().is_break() {
            self.is_spent.set(true);
        }
    }

    fn pop_levels(&mut self, levels: usize) {
        self.levels -= levels;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn final_check(&mut self, _: &mut TheoryArg<'_>) {}

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("this theory propagates nothing")
    }
}
