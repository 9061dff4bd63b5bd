//! The order in which a teacher would look: that of [`Technique`].

use crate::finders::finder;
use crate::findings::{Definitions, Finding, Findings, Keep};
use crate::memory::Memory;
use crate::{Position, Step, Technique};

/// Techniques that are sought together, so that the shorter chain wins whichever kind it is.
const PEERS: &[&[Technique]] = &[
    &[Technique::XCycle, Technique::XChain],
    &[Technique::YCycle, Technique::XyChain],
    &[Technique::ContinuousLoop, Technique::Aic],
    &[Technique::GroupedLoop, Technique::GroupedAic],
    &[Technique::AlsXyWing, Technique::AlsChain, Technique::AlsAic],
    &[Technique::CellForcingChain, Technique::RegionForcingChain],
];

/// The simplest finding, unless it needs something harder than `hardest`.
fn simplest(position: &Position, hardest: Technique, memory: &mut Memory) -> Option<Finding> {
    let allowed = Technique::ALL.iter().take_while(|&&technique| technique <= hardest);
    let finding = allowed.filter(|technique| technique.is_taught()).find_map(|&technique| {
        match PEERS.iter().find(|peers| peers.contains(&technique)) {
            Some(peers) if peers[0] == technique => best_of(position, peers, memory),
            Some(_) => None,
            None => best_of(position, &[technique], memory),
        }
    });
    finding.filter(|finding| finding.technique <= hardest)
}

/// The smallest instance of `techniques`, which share a finder; then the one that achieves most.
fn best_of(position: &Position, techniques: &[Technique], memory: &mut Memory) -> Option<Finding> {
    let technique = techniques[0];
    let any_will_do = technique.is_single() || technique == Technique::Contradiction;
    let keep = if any_will_do { Keep::First } else { Keep::Best };
    let mut findings = Findings::new(definitions_for(technique), keep).only(techniques);
    memory.search(technique, position, &mut findings);
    findings.into_best()
}

fn definitions_for(technique: Technique) -> Definitions {
    if technique.is_taught() { Definitions::Players } else { Definitions::Scale }
}

impl Position {
    /// The simplest step, unless the puzzle is solved.
    pub fn next_step(&self) -> Option<Step> {
        self.explain().next()
    }

    /// The simplest instance of `technique`, whether or not something easier is available.
    pub fn find(&self, technique: Technique) -> Option<Step> {
        best_of(self, &[technique], &mut Memory::new()).map(|finding| Step::new(self, finding))
    }

    /// Every instance of `technique`, the smallest first.
    ///
    /// Of several instances that place or remove exactly the same, only the smallest is listed.
    pub fn find_all(&self, technique: Technique) -> Vec<Step> {
        let mut findings = Findings::new(definitions_for(technique), Keep::All).only(&[technique]);
        let _ = finder(technique)(self, &mut findings);
        let mut all = findings.into_all();
        all.sort_by_key(|finding| (finding.cost.surcharge, finding.cost.size));
        all.into_iter().map(|finding| Step::new(self, finding)).collect()
    }

    /// The steps from here to the solution, each the simplest available at its turn.
    pub fn explain(&self) -> Explanation {
        self.explain_up_to(Technique::Contradiction)
    }

    /// The steps of [`Position::explain`], as far as the first that is harder than `hardest`.
    ///
    /// [`Explanation::current`] then tells whether they reached the solution.
    pub fn explain_up_to(&self, hardest: Technique) -> Explanation {
        Explanation { position: self.clone(), hardest, memory: Memory::new() }
    }
}

/// The steps of a solve, found one at a time.
#[derive(Clone, Debug)]
pub struct Explanation {
    position: Position,
    hardest: Technique,
    memory: Memory,
}

impl Explanation {
    /// The position after the steps taken so far.
    pub fn current(&self) -> &Position {
        &self.position
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.position.is_solved() {
            return None;
        }
        let finding = simplest(&self.position, self.hardest, &mut self.memory)?;
        let step = Step::new(&self.position, finding);
        self.position.apply(&step);
        Some(step)
    }
}
