//! What to do next.

use std::collections::BTreeSet;

use crate::position::either;
use crate::{Position, Step, Technique};

impl Position {
    /// The next placement, after the eliminations that it needs. A solved position has none.
    ///
    /// These are the steps of [`Position::explain`] up to its first placement, less those that play
    /// no part in it.
    pub fn hint(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for step in self.explain() {
            let places = step.placement().is_some();
            steps.push(step);
            if places {
                break;
            }
        }
        self.replay(needed_for_last(steps))
    }

    /// Every step that is available now, the simplest first.
    ///
    /// Chains are countless, so one is listed only if it settles a candidate that no simpler step
    /// does. Nishio and the techniques beyond it are tried only until something is found.
    pub fn available_steps(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        let mut unsettled = self.clone();
        for &technique in Technique::ALL.iter().filter(|technique| technique.is_taught()) {
            if technique >= Technique::Nishio && !steps.is_empty() {
                break;
            }
            for step in self.find_all(technique) {
                let mut after = self.clone();
                after.apply(&step);
                let narrower = unsettled.clone().narrowed_to(&after.marks());
                if technique < Technique::XCycle || narrower != unsettled {
                    unsettled = narrower;
                    steps.push(step);
                }
            }
        }
        steps
    }

    /// The same steps, each with the position that the ones before it leave.
    fn replay(&self, steps: Vec<Step>) -> Vec<Step> {
        let mut position = self.clone();
        let replay_one = |step: Step| {
            let step = step.moved_to(&position);
            position.apply(&step);
            step
        };
        steps.into_iter().map(replay_one).collect()
    }
}

/// The last step, and those whose eliminations it relies on, directly or not.
fn needed_for_last(steps: Vec<Step>) -> Vec<Step> {
    let mut premises = BTreeSet::new();
    let mut needed: Vec<Step> = Vec::new();
    for step in steps.into_iter().rev() {
        if needed.is_empty() || step.eliminations().any(|gone| premises.contains(&gone)) {
            either!(&step.position().form, |state| premises
                .extend(step.pattern().premises(state, step.placement()).iter()));
            needed.push(step);
        }
    }
    needed.reverse();
    needed
}
