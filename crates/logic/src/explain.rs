//! The order in which a teacher would look, which is that of [`Technique`], and what to do next.

use std::collections::BTreeSet;

use crate::Technique::Contradiction;
use crate::finders::singles;
use crate::position::{Form, either};
use crate::{
    AnyBoard, Classic, Finding, Findings, Geometry, Keep, Memory, Position, State, Step, Technique,
};

/// Techniques that are sought together, so that the shorter chain wins whichever kind it is.
const PEERS: &[&[Technique]] = &[
    &[Technique::XCycle, Technique::XChain],
    &[Technique::YCycle, Technique::XyChain],
    &[Technique::ContinuousLoop, Technique::Aic],
    &[Technique::GroupedLoop, Technique::GroupedAic],
    &[Technique::AlsXyWing, Technique::AlsChain, Technique::AlsAic],
    &[Technique::CellForcingChain, Technique::RegionForcingChain],
];

impl<G: Geometry> Memory<G> {
    /// The simplest finding, unless it needs something harder than `hardest`.
    #[inline(always)]
    fn simplest(&mut self, position: &State<G>, hardest: Technique) -> Option<Finding<G>> {
        let allowed = Technique::ALL.iter().take_while(|&&technique| technique <= hardest);
        for technique in allowed.filter(|technique| technique.is_taught()) {
            let techniques = match PEERS.iter().find(|peers| peers.contains(technique)) {
                Some(peers) if peers[0] != *technique => continue,
                Some(peers) => peers,
                None => std::slice::from_ref(technique),
            };
            if let found @ Some(_) = self.best_of(position, techniques) {
                return found.filter(|finding| finding.technique <= hardest);
            }
        }
        None
    }

    /// The smallest instance of `techniques`, which share a finder; then the one that achieves most.
    #[inline(always)]
    fn best_of(&mut self, position: &State<G>, techniques: &[Technique]) -> Option<Finding<G>> {
        let technique = techniques[0];
        let any_will_do = technique.is_single() || technique == Contradiction;
        let keep = if any_will_do { Keep::First } else { Keep::Best };
        let mut findings = Findings::of(techniques, position, keep);
        self.search(technique, position, &mut findings);
        findings.best
    }
}

impl Position {
    /// The simplest step, unless the puzzle is solved.
    pub fn next_step(&self) -> Option<Step> {
        self.explain().next()
    }

    /// The simplest instance of `technique`, whether or not something easier is available.
    pub fn find(&self, technique: Technique) -> Option<Step> {
        either!(&self.form, |state| {
            Some(Step::new(self, Memory::default().best_of(state, &[technique])?))
        })
    }

    /// Every instance of `technique`, the smallest first.
    ///
    /// Of several instances that place or remove exactly the same, only the smallest is listed.
    pub fn find_all(&self, technique: Technique) -> Vec<Step> {
        either!(&self.form, |state| {
            let mut findings = Findings::of(&[technique], state, Keep::All);
            Memory::default().search(technique, state, &mut findings);
            findings.all.sort_by_key(|finding| (finding.cost.surcharge, finding.cost.size));
            findings.all.into_iter().map(|finding| Step::new(self, finding)).collect()
        })
    }

    /// The steps from here to the solution, each the simplest available at its turn.
    pub fn explain(&self) -> impl Iterator<Item = Step> + use<> {
        let (mut position, mut memories) = (self.clone(), Default::default());
        std::iter::from_fn(move || position.take_step(&mut memories))
    }

    /// In the closure above, it would be compiled into each crate that calls that, with every finder.
    fn take_step(&mut self, memories: &mut (Memory<Classic>, Memory<AnyBoard>)) -> Option<Step> {
        let step = match &self.form {
            _ if self.is_solved() => return None,
            Form::Classic(it) => Step::new(self, memories.0.simplest(it, Contradiction)?),
            Form::Other(it) => Step::new(self, memories.1.simplest(it, Contradiction)?),
        };
        self.apply(&step);
        Some(step)
    }

    /// Follows the explanation until it needs a step that is harder than `at_most`, and returns the
    /// hardest so far. This is quicker than making each [`Step`].
    pub fn advance(&mut self, at_most: Technique) -> Option<Technique> {
        either!(&mut self.form, |state| {
            let (mut memory, mut hardest) = (Memory::default(), None);
            while !state.is_solved()
                && let Some(finding) = memory.simplest(state, at_most)
            {
                hardest = hardest.max(Some(finding.technique));
                state.perform(&finding.effect);
                // No placement spoils another, so the singles that no longer count go in any order.
                if hardest >= Some(Technique::HiddenSingle) {
                    singles::place_all(state, true, hardest >= Some(Technique::NakedSingle));
                }
            }
            hardest
        })
    }

    /// The hardest step of the explanation, unless that is harder than `at_most` or there is none.
    pub fn hardest_step(&self, at_most: Technique) -> Option<Technique> {
        let mut position = self.clone();
        let hardest = position.advance(at_most.min(Technique::DynamicPlus));
        if position.is_solved() { hardest } else { Some(at_most).filter(|&it| it == Contradiction) }
    }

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
                let narrower = unsettled.clone().narrowed_to(&step.after().marks());
                if technique < Technique::XCycle || narrower != unsettled {
                    unsettled = narrower;
                    steps.push(step);
                }
            }
        }
        steps
    }
}
