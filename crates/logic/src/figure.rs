//! A step's evidence in one shape for all techniques, ready to be drawn.

use std::collections::BTreeMap;

use ninefold_core::{Candidates, Cell, Digit, Unit};

use crate::geometry::Geometry;
use crate::position::either;
use crate::state::State;
use crate::{
    Candidate, Cases, Cells, Escape, Group, GroupLink, Inference, Pattern, Position, Reason, Step,
};

/// What to draw for a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figure {
    /// The cells of the pattern. For a hidden single, these include the filled cells that block it.
    pub cells: Cells,
    /// The units in which the pattern is found.
    pub units: Vec<Unit>,
    /// The units that the pattern acts on, such as the cover lines of a fish.
    pub crossing_units: Vec<Unit>,
    /// The candidates that take part, the placed and the eliminated included.
    pub marks: BTreeMap<Candidate, Role>,
    /// The links, in the order in which they are followed.
    pub links: Vec<Link>,
    /// The same for a chain of groups, which has no other links: from, to, and what it says.
    pub group_links: Vec<(Group, Group, Strength)>,
}

/// The part that a candidate plays in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// It belongs to the body of the pattern.
    Pattern,
    /// It stands out from the body: a fin, an extra, a wing's digit or a restricted digit.
    Key,
    /// A chain finds it true, or it has the first of two colours.
    On,
    /// A chain finds it false, or it has the second of two colours.
    Off,
    /// The step removes it.
    Eliminated,
    /// The step places it.
    Placed,
}

/// An inference from one candidate to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// Where it starts.
    pub from: Candidate,
    /// Where it ends.
    pub to: Candidate,
    /// What it says.
    pub strength: Strength,
    /// The unit in which it holds, if it joins two cells that share one.
    pub unit: Option<Unit>,
}

/// What a [`Link`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strength {
    /// If one end is false, the other is true.
    Strong,
    /// If one end is true, the other is false.
    Weak,
}

impl Step {
    /// The cells, units, candidates and links that show this step.
    pub fn figure(&self) -> Figure {
        let mut sketch = Sketch { position: self.position(), figure: Figure::default() };
        sketch.pattern(self.pattern(), self.placement());
        if let Pattern::AlmostLockedChain { sets, .. } = self.pattern() {
            let digits: Candidates = self.eliminations().map(|gone| gone.digit).collect();
            sketch.mark(sets[0] | sets[sets.len() - 1], digits, Role::On);
        }
        let mut figure = sketch.figure;
        figure.marks.extend(self.eliminations().map(|candidate| (candidate, Role::Eliminated)));
        figure.marks.extend(self.placement().map(|candidate| (candidate, Role::Placed)));
        figure.cells |= self.placement().iter().map(|placed| placed.cell).collect::<Cells>();
        figure
    }
}

/// A few placed digits that between them see the other empty cells of `unit`.
fn blockers<G: Geometry>(position: &State<G>, unit: Unit, placed: Candidate) -> Cells {
    let cells = position.shape().all_cells().zip(position.values());
    let copies: Cells<G> = cells.filter(|it| *it.1 == placed.digit.get()).map(|it| it.0).collect();
    let mut open = position.cells_at(unit, position.blanks(unit)) - placed.cell;
    let mut blockers = Cells::NONE;
    while let Some(blocker) = copies
        .iter()
        .filter(|&copy| open.meets(position.peers(copy)))
        .max_by_key(|&copy| (open & position.peers(copy)).len())
    {
        blockers.insert(blocker);
        open -= position.peers(blocker);
    }
    blockers
}

const EVERY_DIGIT: Candidates = Candidates::up_to(Digit::MOST);

struct Sketch<'a> {
    position: &'a Position,
    figure: Figure,
}

impl Sketch<'_> {
    fn pattern(&mut self, pattern: &Pattern, placement: Option<Candidate>) {
        match pattern {
            Pattern::NakedSingle | Pattern::Contradiction => {}
            Pattern::LastValue(unit) => self.figure.units.push(*unit),
            Pattern::HiddenSingle(unit) => {
                self.figure.units.push(*unit);
                if let Some(placed) = placement {
                    self.figure.cells |=
                        either!(&self.position.form, |state| blockers(state, *unit, placed));
                }
            }
            Pattern::Intersection { digit, source, crossing } => {
                self.mark(self.position.cells(*source), *digit, Role::Pattern);
                self.figure.units.push(*source);
                self.figure.crossing_units.push(*crossing);
            }
            Pattern::NakedSet(set) | Pattern::HiddenSet(set) => {
                self.mark(set.cells, set.digits, Role::Pattern);
                self.figure.units.push(set.unit);
            }
            Pattern::Direct { cause, unit } => {
                self.pattern(cause, None);
                if !self.figure.units.contains(unit) {
                    self.figure.crossing_units.push(*unit);
                }
            }
            Pattern::Fish { digit, base, cover, fins } => {
                base.iter()
                    .for_each(|&unit| self.mark(self.position.cells(unit), *digit, Role::Pattern));
                self.mark(*fins, *digit, Role::Key);
                self.figure.units.extend(base);
                self.figure.crossing_units.extend(cover);
            }
            Pattern::Wing { pivot, wings, digit } => self.wing(*pivot, *wings, *digit),
            Pattern::EmptyRectangle { digit, square, arms, line, link } => {
                self.mark(self.position.cells(*square), *digit, Role::Pattern);
                self.mark(self.position.cells(*line), *digit, Role::Key);
                let [near, far] = link.map(|cell| Candidate::new(cell, *digit));
                self.link(far, near, Strength::Strong);
                self.figure.units.extend([square, line]);
                self.figure.crossing_units.extend(arms);
            }
            Pattern::RemotePair { digits, path } => self.remote_pair(*digits, path),
            Pattern::Colouring { digit, colours, clash } => {
                self.mark(colours[0], *digit, Role::On);
                self.mark(colours[1], *digit, Role::Off);
                self.colour_links(*digit, clash.as_slice());
            }
            Pattern::MultiColouring { digit, networks, clashes } => {
                let [a, b] = **networks;
                let is_wrap = clashes.len() > 1;
                self.mark(a[0], *digit, Role::Off);
                self.mark(a[1], *digit, Role::On);
                self.mark(b[0], *digit, Role::Key);
                self.mark(b[1], *digit, if is_wrap { Role::Off } else { Role::On });
                self.colour_links(*digit, clashes);
            }
            Pattern::UniqueLoop { cells, digits, escape } => {
                self.figure.cells |= *cells;
                self.mark(*cells, *digits, Role::Pattern);
                if !matches!(escape, Escape::Corner(_) | Escape::StrongLink(..) | Escape::XWing(..))
                {
                    self.mark(*cells, EVERY_DIGIT - *digits, Role::Key);
                }
                self.escape(*escape);
            }
            Pattern::Bug { extras, escape } => {
                extras.iter().for_each(|extra| self.mark(extra.cell, extra.digit, Role::Key));
                self.escape(*escape);
            }
            Pattern::AlignedExclusion { base, excluders } => {
                self.mark(*base, EVERY_DIGIT, Role::Key);
                self.mark(*excluders, EVERY_DIGIT, Role::Pattern);
            }
            Pattern::SueDeCoq { units, core, wings } => {
                self.mark(*core, EVERY_DIGIT, Role::Key);
                for (&wing, role) in wings.iter().zip([Role::On, Role::Off]) {
                    let digits = wing.iter().flat_map(|cell| self.position.candidates(cell));
                    self.mark(*core | wing, Candidates::from_iter(digits), role);
                }
                self.figure.units.push(units[0]);
                self.figure.crossing_units.push(units[1]);
            }
            Pattern::AlmostLockedSets { sets, restricted } => {
                self.mark(sets[0], EVERY_DIGIT, Role::On);
                self.mark(sets[1], EVERY_DIGIT, Role::Off);
                self.mark(sets[0] | sets[1], *restricted, Role::Key);
            }
            Pattern::Chain { nodes, closed } => self.chain(nodes, *closed),
            Pattern::GroupedChain { links, closed } => self.grouped_chain(links, *closed),
            Pattern::AlmostLockedChain { sets, restricted } => self.set_chain(sets, restricted),
            Pattern::Rule { index, needed, .. } => {
                let cells: Cells = self.position.rules().constraints()[*index].cells().collect();
                self.figure.cells |= cells;
                self.mark(cells, EVERY_DIGIT, Role::Pattern);
                self.mark(cells, Candidates::from_iter(*needed), Role::Key);
            }
            Pattern::Leftover(leftover) => {
                self.figure.cells |= leftover.inside | leftover.outside;
                self.figure.units.extend(&leftover.units);
                self.mark(leftover.inside, EVERY_DIGIT, Role::Pattern);
                self.mark(leftover.outside, EVERY_DIGIT, Role::Key);
            }
            Pattern::Forcing { cases, branches } => self.forcing(*cases, branches),
        }
    }

    fn mark(&mut self, cells: impl Into<Cells>, digits: impl Into<Candidates>, role: Role) {
        let digits = digits.into();
        for cell in cells.into() {
            for digit in self.position.candidates(cell) & digits {
                self.figure.cells.insert(cell);
                self.figure.marks.insert(Candidate::new(cell, digit), role);
            }
        }
    }

    fn link(&mut self, from: Candidate, to: Candidate, strength: Strength) {
        let unit = either!(&self.position.form, |state| {
            let ends = Cells::from(from.cell) | to.cell;
            match strength {
                _ if from.cell == to.cell => None,
                Strength::Strong => state.unit_confining(from.digit, ends),
                Strength::Weak => state.units_holding(ends).last(),
            }
        });
        self.add(Link { from, to, strength, unit });
    }

    fn add(&mut self, link: Link) {
        if !self.figure.links.contains(&link) {
            self.figure.links.push(link);
        }
    }

    fn wing(&mut self, pivot: Cell, wings: [Cell; 2], digit: Digit) {
        let cells = <Cells>::from_iter(wings) | pivot;
        self.mark(cells, EVERY_DIGIT, Role::Pattern);
        self.mark(cells, digit, Role::Key);
        for wing in wings {
            for shared in self.position.candidates(wing) - digit.into() {
                let [from, to] = [pivot, wing].map(|cell| Candidate::new(cell, shared));
                self.link(from, to, Strength::Weak);
            }
        }
    }

    fn remote_pair(&mut self, digits: Candidates, path: &[Cell]) {
        for (&cell, role) in path.iter().zip([Role::On, Role::Off].into_iter().cycle()) {
            self.mark(cell, digits, role);
        }
        let digits: Vec<Digit> = digits.iter().collect();
        for (pair, &digit) in path.windows(2).zip(digits.iter().cycle()) {
            self.link(
                Candidate::new(pair[0], digit),
                Candidate::new(pair[1], digit),
                Strength::Weak,
            );
        }
    }

    /// The strong links between the cells that are marked, and then the `clashes`.
    fn colour_links(&mut self, digit: Digit, clashes: &[[Cell; 2]]) {
        let pairs =
            self.position.rules().units().iter().filter_map(|&unit| self.pair_in(unit, digit));
        let strong = pairs.filter(|pair| self.figure.cells.contains(pair[0]));
        let mut links: Vec<_> = strong.map(|pair| (pair, Strength::Strong)).collect();
        links.extend(clashes.iter().map(|&pair| (pair, Strength::Weak)));
        for (pair, strength) in links {
            let [from, to] = pair.map(|cell| Candidate::new(cell, digit));
            self.link(from, to, strength);
        }
    }

    fn escape(&mut self, escape: Escape) {
        match escape {
            Escape::OneCell(_) | Escape::OneDigit(_) => {}
            Escape::NakedSet(set) | Escape::HiddenSet(set) => {
                self.mark(set.cells, set.digits, Role::Key);
                self.figure.units.push(set.unit);
            }
            Escape::StrongLink(digit, unit) => self.conjugates(unit, digit),
            Escape::XWing(digit, lines) => {
                lines.into_iter().for_each(|line| self.conjugates(line, digit))
            }
            Escape::Corner(Candidate { cell, digit }) => {
                self.position.rules().units_of(cell)[..2]
                    .iter()
                    .for_each(|&line| self.conjugates(line, digit));
            }
        }
    }

    fn pair_in(&self, unit: Unit, digit: Digit) -> Option<[Cell; 2]> {
        either!(&self.position.form, |state| state.conjugates(unit, digit))
    }

    fn conjugates(&mut self, unit: Unit, digit: Digit) {
        if let Some(pair) = self.pair_in(unit, digit) {
            let [from, to] = pair.map(|cell| Candidate::new(cell, digit));
            self.mark(self.position.cells(unit), digit, Role::Key);
            self.add(Link { from, to, strength: Strength::Strong, unit: Some(unit) });
            self.figure.units.push(unit);
        }
    }

    fn chain(&mut self, nodes: &[Candidate], closed: bool) {
        for (node, role) in nodes.iter().zip([Role::Off, Role::On].into_iter().cycle()) {
            self.mark(node.cell, node.digit, role);
        }
        let strengths = [Strength::Strong, Strength::Weak].into_iter().cycle();
        let successors = nodes[1..].iter().chain(closed.then_some(&nodes[0]));
        for ((&from, &to), strength) in nodes.iter().zip(successors).zip(strengths) {
            self.link(from, to, strength);
        }
    }

    fn grouped_chain(&mut self, links: &[GroupLink], closed: bool) {
        for set in links.iter().filter(|link| link.unit.is_none()) {
            self.mark(set.cells, EVERY_DIGIT, Role::Key);
        }
        let nodes: Vec<Group> = links.iter().flat_map(|link| link.ends).collect();
        for (node, role) in nodes.iter().zip([Role::Off, Role::On].into_iter().cycle()) {
            self.mark(node.cells, node.digit, role);
        }
        let strengths = [Strength::Strong, Strength::Weak].into_iter().cycle();
        let successors = nodes[1..].iter().chain(closed.then_some(&nodes[0]));
        for ((&from, &to), strength) in nodes.iter().zip(successors).zip(strengths) {
            self.figure.group_links.push((from, to, strength));
        }
    }

    fn set_chain(&mut self, sets: &[Cells], restricted: &[Digit]) {
        self.figure.cells = sets.iter().copied().collect();
        for (pair, &digit) in sets.windows(2).zip(restricted) {
            let group = |set| Group { digit, cells: self.position.places(digit) & set };
            self.figure.group_links.push((group(pair[0]), group(pair[1]), Strength::Weak));
            self.mark(pair[0] | pair[1], digit, Role::Key);
        }
    }

    fn forcing(&mut self, cases: Cases, branches: &[Vec<Inference>]) {
        if let Cases::Unit(_, unit) = cases {
            self.figure.units.push(unit);
        }
        for branch in branches {
            for inference in branch {
                let to = inference.candidate;
                self.mark(to.cell, to.digit, if inference.holds { Role::On } else { Role::Off });
                for from in inference.parents.iter().map(|&parent| branch[parent].candidate) {
                    let strength = Strength::Strong;
                    match inference.reason {
                        Reason::Excluded => self.link(from, to, Strength::Weak),
                        Reason::OnlyDigit => self.add(Link { from, to, strength, unit: None }),
                        Reason::OnlyPlace(unit) => {
                            self.add(Link { from, to, strength, unit: Some(unit) });
                        }
                        Reason::Assumed | Reason::Pattern(_) => {}
                    }
                }
            }
        }
        for assumed in branches.iter().map(|branch| branch[0].candidate) {
            self.mark(assumed.cell, assumed.digit, Role::Key);
        }
    }
}
