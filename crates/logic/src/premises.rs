//! What a pattern relies on having been eliminated.
//!
//! A hint uses this to leave out steps that its placement does not need, and a dynamic chain to
//! find what a pattern met on the way depends on.

use ninefold_core::{Candidates, Digit, Unit};

use crate::candidate::CandidateSet;
use crate::{Candidate, Cases, Cells, Escape, Inference, Pattern, Position, Reason};

impl Pattern {
    /// The pattern holds as long as none of these that `position` lacks comes back.
    pub(crate) fn premises(&self, position: &Position, placed: Option<Candidate>) -> CandidateSet {
        let for_placed = |premises: &dyn Fn(Candidate) -> CandidateSet| {
            placed.map_or(CandidateSet::NONE, premises)
        };
        match self {
            Pattern::LastValue(_) | Pattern::Contradiction => CandidateSet::NONE,
            Pattern::HiddenSingle(unit) => for_placed(&|placed| places(*unit, placed.digit)),
            Pattern::NakedSingle => for_placed(&|placed| contents(placed.cell)),
            Pattern::Intersection { digit, source, crossing } => {
                CandidateSet::new(Cells::from(*source) - *crossing, *digit)
            }
            Pattern::NakedSet(set) => CandidateSet::new(set.cells, Candidates::ALL - set.digits),
            Pattern::HiddenSet(set) => {
                CandidateSet::new(Cells::from(set.unit) - set.cells, set.digits)
            }
            Pattern::Direct { cause, unit } => {
                cause.premises(position, None) | for_placed(&|placed| places(*unit, placed.digit))
            }
            Pattern::Fish { digit, base, cover, .. } => {
                let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
                for &unit in base {
                    twice |= once & unit;
                    once |= unit;
                }
                CandidateSet::new((once - Cells::from_iter(cover.iter().copied())) | twice, *digit)
            }
            Pattern::Wing { pivot, wings, .. } => contents(Cells::from_iter(*wings) | *pivot),
            Pattern::EmptyRectangle { digit, square, arms, line, .. } => {
                CandidateSet::new((Cells::from(*square) - arms[0] - arms[1]) | *line, *digit)
            }
            Pattern::RemotePair { path, .. } => contents(Cells::from_iter(path.iter().copied())),
            Pattern::Colouring { digit, .. } | Pattern::MultiColouring { digit, .. } => {
                CandidateSet::new(Cells::ALL, *digit)
            }
            Pattern::UniqueLoop { cells, escape, .. } => contents(*cells) | escape.premises(),
            Pattern::Bug { .. } => CandidateSet::ALL,
            Pattern::AlignedExclusion { base, excluders } => contents(*base | *excluders),
            Pattern::SueDeCoq { core, wings, .. } => contents(*core | wings[0] | wings[1]),
            Pattern::AlmostLockedSets { sets, .. } => contents(sets[0] | sets[1]),
            Pattern::Chain { nodes, .. } => {
                union(nodes.chunks(2).map(|link| strong_link(position, link[0], link[1])))
            }
            Pattern::GroupedChain { links, .. } => {
                union(links.iter().map(|link| match link.unit {
                    Some(unit) => places(unit, link.ends[0].digit),
                    None => contents(link.cells),
                }))
            }
            Pattern::AlmostLockedChain { sets, .. } => {
                contents(sets.iter().copied().collect::<Cells>())
            }
            Pattern::Forcing { cases, branches } => {
                let inferences = branches.iter().flatten();
                let mut premises = union(inferences.map(|inference| inference.premises(position)));
                cases.add_premises(&mut premises);
                premises
            }
        }
    }
}

impl Escape {
    fn premises(self) -> CandidateSet {
        match self {
            Escape::OneCell(_) | Escape::OneDigit(_) => CandidateSet::NONE,
            Escape::NakedSet(set) => contents(set.cells),
            Escape::HiddenSet(set) => CandidateSet::new(set.unit, set.digits),
            Escape::StrongLink(digit, unit) => places(unit, digit),
            Escape::XWing(digit, lines) => CandidateSet::new(Cells::from_iter(lines), digit),
            Escape::Corner(Candidate { cell, digit }) => {
                union(cell.units()[..2].iter().map(|&line| places(line, digit)))
            }
        }
    }
}

impl Cases {
    /// Adds every candidate that could be one of the cases of a cell or a unit.
    #[inline]
    pub(crate) fn add_premises(self, premises: &mut CandidateSet) {
        match self {
            Cases::Cell(cell) => Digit::ALL.into_iter().for_each(|digit| premises[digit] |= cell),
            Cases::Unit(digit, unit) => premises[digit] |= unit,
            Cases::Both(_) | Cases::Clash(_) => {}
        }
    }
}

impl Inference {
    fn premises(&self, position: &Position) -> CandidateSet {
        match &self.reason {
            Reason::Assumed | Reason::Excluded => CandidateSet::NONE,
            Reason::OnlyDigit => contents(self.candidate.cell),
            Reason::OnlyPlace(unit) => places(*unit, self.candidate.digit),
            Reason::Pattern(pattern) => pattern.premises(position, None),
        }
    }
}

fn strong_link(position: &Position, from: Candidate, to: Candidate) -> CandidateSet {
    if from.cell == to.cell {
        return contents(from.cell);
    }
    let unit = position.unit_confining(from.digit, Cells::from(from.cell) | to.cell);
    union(unit.into_iter().map(|unit| places(unit, from.digit)))
}

fn contents(cells: impl Into<Cells>) -> CandidateSet {
    CandidateSet::new(cells, Candidates::ALL)
}

fn places(unit: Unit, digit: Digit) -> CandidateSet {
    CandidateSet::new(unit, digit)
}

fn union(sets: impl Iterator<Item = CandidateSet>) -> CandidateSet {
    sets.fold(CandidateSet::NONE, |all, set| all | set)
}
