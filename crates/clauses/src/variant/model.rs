//! The rules in the form that the search wants: cells and checks as numbers, and sets of them as bits.

use ninefold_core::{Cell, Constraint, Rules, Total, UnitKind};

use super::combinations::Combinations;
use super::implied::{self, Effort, Equation};
use super::set::Set;

/// What bears on one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Around<const W: usize> {
    pub(super) itself: Set<W>,
    pub(super) peers: Set<W>,
    pub(super) groups: Set<W>,
    /// If there are more checks than a set has room for, a member stands for several.
    pub(super) checks: Set<W>,
}

/// Cells of a sum that all differ, and are all added or all taken away.
#[derive(Clone, Debug)]
pub(super) struct Term {
    pub(super) cells: Vec<u8>,
    pub(super) is_negative: bool,
}

/// A constraint that is looked at again whenever one of its cells loses a candidate.
#[derive(Clone, Debug)]
pub(super) enum Check {
    Pair {
        cells: [u8; 2],
        partners: [u16; 16],
    },
    /// A sum of one term, which is a group too if there was room.
    Cage {
        cells: Vec<u8>,
        total: i32,
        group: Option<usize>,
    },
    Sum {
        terms: Vec<Term>,
        total: i32,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Model<const W: usize> {
    pub(super) size: usize,
    pub(super) around: Box<[Around<W>; 256]>,
    /// A *group* is cells among which some digits are known to be needed. The houses come first, and
    /// need every digit. What a cage needs depends on the combinations that it has left.
    pub(super) groups: Vec<Set<W>>,
    pub(super) houses: usize,
    /// For each group, the check that wants to hear of what it needs.
    pub(super) listeners: Vec<Set<W>>,
    /// Groups that hold the same digits.
    pub(super) twins: Vec<[usize; 2]>,
    pub(super) checks: Vec<Check>,
    /// The cells of each check.
    pub(super) scopes: Vec<Set<W>>,
    /// The checks that find little for what they cost, and so come last.
    pub(super) slow: Set<W>,
    pub(super) combinations: &'static Combinations,
}

fn set_of<const W: usize>(cells: &[Cell]) -> Set<W> {
    cells.iter().map(|cell| cell.index()).collect()
}

impl<const W: usize> Model<W> {
    pub(super) fn new(rules: &Rules, effort: Effort) -> Model<W> {
        let (size, none) = (rules.shape().size(), Set::NONE);
        let nothing = Around { itself: none, peers: none, groups: none, checks: none };
        let mut model = Model {
            size,
            around: Box::new([nothing; 256]),
            groups: Vec::new(),
            houses: 0,
            listeners: Vec::new(),
            twins: Vec::new(),
            checks: Vec::new(),
            scopes: Vec::new(),
            slow: none,
            combinations: Combinations::of(size),
        };
        let mut houses = Vec::from_iter(rules.units().iter().map(|&it| set_of(rules.cells_of(it))));
        let is_irregular = |kind| matches!(kind, UnitKind::Region | UnitKind::Window);
        let has_leftovers = rules.units().iter().any(|unit| is_irregular(unit.kind()));
        let twins = if has_leftovers { implied::leftovers(size, &mut houses) } else { Vec::new() };
        for cells in rules.constraints().iter().map(Constraint::distinct_cells) {
            model.add_peers(set_of(cells));
            houses.extend((cells.len() == size).then(|| set_of(cells)));
        }
        for &house in &houses {
            model.add_peers(house);
            model.houses += usize::from(model.add_group(house).is_some());
        }
        for twins in twins {
            if let [Some(a), Some(b)] = twins.map(|cells| model.add_group(cells)) {
                model.twins.push([a, b]);
            }
        }
        let cages = Vec::from_iter(rules.constraints().iter().filter_map(|it| model.add(it)));
        for Equation { plus, minus, total } in implied::sums(&model, &houses, &cages, effort) {
            model.add_sum(plus, minus, total);
        }
        model
    }

    fn add_peers(&mut self, cells: Set<W>) {
        for cell in cells {
            self.around[cell].itself = Set::only(cell);
            self.around[cell].peers |= cells - Set::only(cell);
        }
    }

    /// Groups only speed the search up, so it does without those for which there is no room.
    fn add_group(&mut self, cells: Set<W>) -> Option<usize> {
        let group = Some(self.groups.len()).filter(|&group| group < Set::<W>::ROOM)?;
        cells.for_each(|cell| self.around[cell].groups |= Set::only(group));
        self.groups.push(cells);
        self.listeners.push(Set::NONE);
        Some(group)
    }

    /// Adds the check of `constraint`, and returns what it says if its cells have a known sum.
    fn add(&mut self, constraint: &Constraint) -> Option<Equation<W>> {
        match constraint {
            Constraint::Distinct { .. } => {}
            Constraint::Pair { cells, partners } => {
                let bits = |at: usize| partners.get(at).map_or(0, |set| set.bits() as u16);
                let (numbers, partners) =
                    (cells.map(|it| it.index() as u8), std::array::from_fn(bits));
                self.add_check(Check::Pair { cells: numbers, partners }, set_of(cells));
            }
            Constraint::Sum { cells, total } => {
                let (minus, total) = match *total {
                    Total::Number(number) => (Set::NONE, number.into()),
                    Total::Cell(circle) => (set_of(&[circle]), 0),
                };
                self.add_sum(cells.iter().map(|cell| cell.index()), minus, total);
                let plus = set_of(cells);
                let is_cage = plus.size() == cells.len() && minus.is_empty();
                return is_cage.then_some(Equation { plus, minus, total });
            }
        }
        None
    }

    fn add_check(&mut self, check: Check, cells: Set<W>) {
        let member = Set::only(self.checks.len() % Set::<W>::ROOM);
        cells.for_each(|cell| self.around[cell].checks |= member);
        match check {
            Check::Cage { group: Some(group), .. } => self.listeners[group] = member,
            Check::Sum { .. } => self.slow |= member,
            _ => {}
        }
        self.checks.push(check);
        self.scopes.push(cells);
    }

    fn add_sum(&mut self, plus: impl Iterator<Item = usize>, minus: Set<W>, total: i32) {
        let term = |set: Set<W>, is_negative| Term {
            cells: set.map(|it| it as u8).collect(),
            is_negative,
        };
        let (mut terms, mut added) = (Vec::new(), Set::NONE);
        for cell in plus {
            terms.extend(added.has(cell).then(|| term(Set::only(cell), false)));
            added |= Set::only(cell);
        }
        terms.extend(self.cliques(added).map(|set| term(set, false)));
        terms.extend(self.cliques(minus).map(|set| term(set, true)));
        let check = match &terms[..] {
            [Term { cells, is_negative: false }] if cells.len() <= self.size => {
                Check::Cage { cells: cells.clone(), total, group: self.add_group(added) }
            }
            _ => Check::Sum { terms, total },
        };
        self.add_check(check, added | minus);
    }

    /// Shares `cells` out among a few sets, in each of which all are peers.
    pub(super) fn cliques(&self, mut cells: Set<W>) -> impl Iterator<Item = Set<W>> {
        std::iter::from_fn(move || {
            let (mut open, mut clique) = (cells, Set::NONE);
            while let Some(best) = open.max_by_key(|&cell| (open & self.around[cell].peers).size())
            {
                clique |= Set::only(best);
                open &= self.around[best].peers;
            }
            cells -= clique;
            (!clique.is_empty()).then_some(clique)
        })
    }
}
