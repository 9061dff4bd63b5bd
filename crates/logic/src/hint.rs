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
            steps.push(step);
            if steps.last().is_some_and(|step| step.placement().is_some()) {
                break;
            }
        }
        let (mut premises, mut needed) = (BTreeSet::new(), Vec::new());
        for step in steps.into_iter().rev() {
            if needed.is_empty() || step.eliminations().any(|gone| premises.contains(&gone)) {
                either!(&step.position.form, |it| premises
                    .extend(step.pattern().premises(it).iter()));
                needed.insert(0, step);
            }
        }
        // Each is taken in the position that the needed ones before it leave.
        let mut position = self.clone();
        for step in &mut needed {
            step.position = position.clone();
            position.apply(step);
        }
        needed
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
}
