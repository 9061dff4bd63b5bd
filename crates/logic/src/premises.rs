//! What a pattern relies on having been eliminated.
//!
//! A hint uses this to leave out steps that its placement does not need, and a dynamic chain to
//! find what a pattern met on the way depends on.

use ninefold_core::{Candidates, Cell, Constraint, Digit, Unit};

use crate::candidate::CandidateSet;
use crate::geometry::Geometry;
use crate::state::State;
use crate::{Candidate, Cases, Cells, Escape, Inference, Pattern, Reason};

impl Pattern {
    /// The pattern holds as long as none of these that `position` lacks comes back.
    pub(crate) fn premises<G: Geometry>(
        &self,
        position: &State<G>,
        placed: Option<Candidate>,
    ) -> CandidateSet<G> {
        let mut premises = Premises { position, set: CandidateSet::none() };
        premises.pattern(self, placed);
        premises.set
    }
}

/// Candidates that something relies on, as they are gathered.
pub(crate) struct Premises<'a, G: Geometry> {
    pub(crate) position: &'a State<G>,
    pub(crate) set: CandidateSet<G>,
}

impl<G: Geometry> Premises<'_, G> {
    fn pattern(&mut self, pattern: &Pattern, placed: Option<Candidate>) {
        let position = self.position;
        let cells = |unit: &Unit| position.cells(*unit);
        match pattern {
            Pattern::LastValue(_) | Pattern::Contradiction => {}
            Pattern::HiddenSingle(unit) => {
                placed.iter().for_each(|it| self.places(*unit, it.digit))
            }
            Pattern::NakedSingle => self.contents(placed.map(|it| it.cell)),
            Pattern::Intersection { digit, source, crossing } => {
                self.set[*digit] |= cells(source) - cells(crossing);
            }
            Pattern::NakedSet(set) => self.add(set.cells.cast(), position.digits() - set.digits),
            Pattern::HiddenSet(set) => self.add(cells(&set.unit) - set.cells.cast(), set.digits),
            Pattern::Direct { cause, unit } => {
                self.pattern(cause, None);
                self.pattern(&Pattern::HiddenSingle(*unit), placed);
            }
            Pattern::Fish { digit, base, cover, .. } => {
                let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
                for unit in base.iter().map(cells) {
                    twice |= once & unit;
                    once |= unit;
                }
                self.set[*digit] |= (once - position.cells_of(cover.iter().copied())) | twice;
            }
            Pattern::Wing { pivot, wings, .. } => self.contents([*pivot, wings[0], wings[1]]),
            Pattern::EmptyRectangle { digit, square, arms, line, .. } => {
                self.set[*digit] |= (cells(square) - position.cells_of(*arms)) | cells(line);
            }
            Pattern::RemotePair { path, .. } => self.contents(path.iter().copied()),
            Pattern::Colouring { digit, .. } | Pattern::MultiColouring { digit, .. } => {
                self.set[*digit] = position.all_cells();
            }
            Pattern::UniqueLoop { cells, escape, .. } => {
                self.contents(*cells);
                self.escape(escape);
            }
            Pattern::Bug { .. } => self.contents(position.all_cells()),
            Pattern::AlignedExclusion { base, excluders } => self.contents(*base | *excluders),
            Pattern::SueDeCoq { core, wings, .. } => self.contents(*core | wings[0] | wings[1]),
            Pattern::AlmostLockedSets { sets, .. } => self.contents(sets[0] | sets[1]),
            Pattern::Chain { nodes, .. } => {
                for link in nodes.chunks(2) {
                    let ends = Cells::from(link[0].cell) | link[1].cell;
                    match position.unit_confining(link[0].digit, ends) {
                        Some(unit) if ends.has_several() => self.places(unit, link[0].digit),
                        _ => self.contents(ends.single()),
                    }
                }
            }
            Pattern::GroupedChain { links, .. } => links.iter().for_each(|link| match link.unit {
                Some(unit) => self.places(unit, link.ends[0].digit),
                None => self.contents(link.cells),
            }),
            Pattern::AlmostLockedChain { sets, .. } => {
                self.contents(sets.iter().copied().flatten())
            }
            Pattern::Rule { index, .. } => match &position.rules.constraints()[*index] {
                Constraint::Pair { cells, .. } => self.contents(*cells),
                sum => self.sum(sum.cells()),
            },
            Pattern::Leftover(leftover) => self.sum((leftover.inside | leftover.outside).iter()),
            Pattern::Forcing { cases, branches } => {
                self.cases(*cases);
                for Inference { candidate, reason, .. } in branches.iter().flatten() {
                    match reason {
                        Reason::Assumed | Reason::Excluded => {}
                        Reason::OnlyDigit => self.contents([candidate.cell]),
                        Reason::OnlyPlace(unit) => self.places(*unit, candidate.digit),
                        Reason::Pattern(pattern) => self.pattern(pattern, None),
                    }
                }
            }
        }
    }

    /// The last empty cell of a sum is settled whatever its candidates are.
    fn sum(&mut self, cells: impl Iterator<Item = Cell>) {
        let open: Cells<G> = cells.filter(|&cell| self.position.get(cell).is_none()).collect();
        if open.has_several() {
            self.contents(open);
        }
    }

    fn escape(&mut self, escape: &Escape) {
        match *escape {
            Escape::OneCell(_) | Escape::OneDigit(_) => {}
            Escape::NakedSet(set) => self.contents(set.cells),
            Escape::HiddenSet(set) => self.add(self.position.cells(set.unit), set.digits),
            Escape::StrongLink(digit, unit) => self.places(unit, digit),
            Escape::XWing(digit, lines) => self.set[digit] |= self.position.cells_of(lines),
            Escape::Corner(Candidate { cell, digit }) => {
                let [row, column, _] = self.position.plain_units_of(cell);
                self.set[digit] |= self.position.cells_of([row, column]);
            }
        }
    }

    /// Adds every candidate that could be one of the cases of a cell or a unit.
    #[inline]
    pub(crate) fn cases(&mut self, cases: Cases) {
        match cases {
            Cases::Cell(cell) => self.contents([cell]),
            Cases::Unit(digit, unit) => self.places(unit, digit),
            Cases::Both(_) | Cases::Clash(_) => {}
        }
    }

    #[inline]
    fn add(&mut self, cells: Cells<G>, digits: Candidates) {
        digits.iter().for_each(|digit| self.set[digit] |= cells);
    }

    #[inline]
    fn contents(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells = Cells::<G>::from_iter(cells);
        self.position.each_digit().for_each(|digit| self.set[digit] |= cells);
    }

    #[inline]
    fn places(&mut self, unit: Unit, digit: Digit) {
        self.set[digit] |= self.position.cells(unit);
    }
}
