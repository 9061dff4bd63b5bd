//! What finders report, and where they report it.
//!
//! A finder offers every instance that it sees to a [`Findings`], which keeps the first, the best
//! or all of them. That is how rating, explaining and listing share one set of finders.

use hashbrown::HashMap;
use ninefold_core::{Candidates, Unit};

use crate::rating::length_bonus;
use crate::{CandidateSet, Cells, Effect, Geometry, Pattern, Score, State, Technique};

/// Offers the instances that it sees in a position.
pub(crate) type Finder<G> = fn(&State<G>, &mut Findings<G>);

/// Where a finder has to look. Any instance depends on a mark in these cells and of these digits.
#[derive(Clone, Copy)]
pub(crate) struct Changes<G: Geometry> {
    pub(crate) cells: Cells<G>,
    pub(crate) digits: Candidates,
}

impl<G: Geometry> Changes<G> {
    pub(crate) fn all(position: &State<G>) -> Changes<G> {
        Changes { cells: position.all_cells, digits: position.digits() }
    }

    pub(crate) fn since(before: &CandidateSet<G>, position: &State<G>) -> Changes<G> {
        let (mut cells, mut digits) = (Cells::NONE, 0);
        for digit in position.each_digit() {
            let changed = before[digit].zip(position.places(digit), |a, b| a ^ b);
            cells |= changed;
            digits |= u32::from(!changed.is_empty()) << digit.index();
        }
        Changes { cells, digits: Candidates::from_bits(digits) }
    }

    /// The units with a changed cell: boxes, then columns, then rows.
    pub(crate) fn units(self, position: &State<G>) -> impl Iterator<Item = Unit> {
        position.scan.as_ref().iter().filter(move |it| self.cells.meets(it.1)).map(|it| it.0)
    }
}

/// What sets an instance apart from the others of its technique. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cost {
    /// Tenths that the scale adds to the technique's value for this form of it.
    pub(crate) surcharge: u8,
    /// The nodes of a chain, or the cells of a pattern that comes in many sizes.
    pub(crate) size: usize,
    /// The scale's order among instances that are otherwise equal.
    pub(crate) tie: usize,
}

impl Cost {
    pub(crate) const NONE: Cost = Cost::of_size(0);

    pub(crate) const fn of_size(size: usize) -> Cost {
        Cost { surcharge: 0, size, tie: 0 }
    }

    /// What such an instance of `technique` is worth.
    pub(crate) fn score(self, technique: Technique) -> Score {
        Score::from_tenths(technique.least().tenths() + self.surcharge + length_bonus(self.size))
    }
}

/// A size that goes by the `first` count, and `then` by one that is at most the nodes of a proof.
pub(crate) const fn size_by(first: usize, then: usize) -> usize {
    (first << 14) + then
}

/// An instance of a technique.
pub(crate) struct Finding<G: Geometry> {
    pub(crate) technique: Technique,
    pub(crate) cost: Cost,
    pub(crate) effect: Effect<G>,
    pub(crate) pattern: Pattern,
}

/// Which instances are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    First,
    Best,
    /// The best instance for each effect.
    All,
}

/// The instances kept so far.
pub(crate) struct Findings<G: Geometry> {
    /// Whether the finders follow Sudoku Explainer's definitions, with its extra conditions and its
    /// narrower eliminations, or else those that players learn.
    pub(crate) on_scale: bool,
    pub(crate) keep: Keep,
    /// A bit for each technique that is not ignored.
    wanted: u128,
    /// A finder may skip whatever these leave untouched. Whoever runs it may narrow them.
    pub(crate) changes: Changes<G>,
    /// Whether the latest finder has met no instance, not even of a technique that is ignored.
    pub(crate) is_barren: bool,
    /// The first or the best instance.
    pub(crate) best: Option<Finding<G>>,
    /// All the instances, in the order offered.
    pub(crate) all: Vec<Finding<G>>,
    /// Where in `all` each technique's finding with each effect is.
    places: Option<HashMap<(Technique, Effect<G>), usize>>,
}

const _: () = assert!(Technique::ALL.len() <= u128::BITS as usize);

impl<G: Geometry> Findings<G> {
    /// For every technique, as the scale defines it.
    #[inline]
    pub(crate) fn of_scale(position: &State<G>, keep: Keep) -> Findings<G> {
        let (changes, all, places) = (Changes::all(position), Vec::new(), None);
        Findings {
            on_scale: true,
            keep,
            wanted: !0,
            changes,
            is_barren: true,
            best: None,
            all,
            places,
        }
    }

    /// For these `techniques` alone, as they are taught. Those that are not have only the scale's form.
    #[inline(always)]
    pub(crate) fn of(techniques: &[Technique], position: &State<G>, keep: Keep) -> Findings<G> {
        let wanted = techniques.iter().fold(0, |bits, &technique| bits | 1 << technique as u32);
        let mut findings = Findings::of_scale(position, keep);
        (findings.on_scale, findings.wanted) = (!techniques[0].is_taught(), wanted);
        findings
    }

    /// Whether nothing more can be kept, so that a finder may as well stop.
    pub(crate) fn is_full(&self) -> bool {
        self.keep == Keep::First && self.best.is_some()
    }

    /// Whether an instance of this size could still be kept. Searches are cut short with this.
    pub(crate) fn wants(&self, technique: Technique, size: usize) -> bool {
        self.wants_at(technique, Cost::of_size(size))
    }

    /// The same, where the search knows how the instance would fare in a tie.
    pub(crate) fn wants_at(&self, technique: Technique, cost: Cost) -> bool {
        let is_as_good = |best: &Finding<G>| {
            self.weight(technique, cost) <= self.weight(best.technique, best.cost)
        };
        self.admits(technique) && self.best.as_ref().is_none_or(is_as_good)
    }

    fn admits(&self, technique: Technique) -> bool {
        self.wanted & 1 << technique as u32 != 0 && !self.is_full()
    }

    /// Offers an instance. Its pattern is built only if it is kept, and one with no effect never is.
    pub(crate) fn offer(
        &mut self,
        technique: Technique,
        cost: Cost,
        effect: impl Into<Effect<G>>,
        pattern: impl FnOnce() -> Pattern,
    ) {
        let effect = effect.into();
        let is_idle = matches!(&effect, Effect::Remove(candidates) if candidates.is_empty());
        self.is_barren &= is_idle;
        if is_idle || !self.admits(technique) {
            return;
        }
        let finding = || Finding { technique, cost, effect, pattern: pattern() };
        if self.keep == Keep::All {
            let places = self.places.get_or_insert_default();
            let place = *places.entry((technique, effect)).or_insert(self.all.len());
            match self.all.get_mut(place) {
                None => self.all.push(finding()),
                Some(kept) if cost.size < kept.cost.size => *kept = finding(),
                Some(_) => {}
            }
        } else if self.beats_best(technique, cost, &effect) {
            self.best = Some(finding());
        }
    }

    fn beats_best(&self, technique: Technique, cost: Cost, effect: &Effect<G>) -> bool {
        let Some(best) = &self.best else { return true };
        let by_weight = self.weight(technique, cost).cmp(&self.weight(best.technique, best.cost));
        by_weight.is_lt()
            || by_weight.is_eq() && !self.on_scale && effect.gain() > best.effect.gain()
    }

    fn weight(&self, technique: Technique, cost: Cost) -> (u8, usize, usize) {
        match self.on_scale {
            true => (cost.score(technique).tenths(), cost.size, cost.tie),
            false => (cost.surcharge, cost.size, 0),
        }
    }
}
