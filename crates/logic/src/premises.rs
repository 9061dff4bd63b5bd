//! What a pattern relies on having been eliminated.
//!
//! A hint uses this to leave out steps that its placement does not need, and a dynamic chain to
//! find what a pattern met on the way depends on.

use ninefold_core::search::Need;
use ninefold_core::{Constraint, Unit};

use crate::{
    Candidate, CandidateSet, Cases, Cells, Escape, Geometry, GroupLink, Inference, Overlap,
    Pattern, Reason, State,
};

impl Pattern {
    /// The pattern holds as long as none of these that `position` lacks comes back.
    pub(crate) fn premises<G: Geometry>(&self, position: &State<G>) -> CandidateSet<G> {
        let cells = |unit: &Unit| position.cells(*unit);
        let contents = |cells: Cells| CandidateSet::new(cells.cast(), position.digits());
        let places = |units: &[Unit], digit| {
            CandidateSet::new(Cells::from_iter(units.iter().map(cells)), digit)
        };
        // The last empty cell of a sum is settled whatever its candidates are.
        let sum = |cells: Cells| {
            let open = cells & position.open.cast();
            if open.has_several() { contents(open) } else { CandidateSet::none() }
        };
        match self {
            Pattern::Contradiction => CandidateSet::none(),
            Pattern::Single(need) => position.ways(*need),
            Pattern::Intersection { digit, source, crossing } => {
                CandidateSet::new(cells(source) - cells(crossing), *digit)
            }
            Pattern::NakedSet(set) => {
                CandidateSet::new(set.cells.cast(), position.digits() - set.digits)
            }
            Pattern::HiddenSet(set) => {
                CandidateSet::new(cells(&set.unit) - set.cells.cast(), set.digits)
            }
            Pattern::Direct { cause, need } => cause.premises(position) | position.ways(*need),
            Pattern::Fish { digit, base, cover, .. } => {
                let Overlap { once, twice } = Overlap::of(base.iter().map(cells));
                CandidateSet::new((once - position.cells_of(cover.iter().copied())) | twice, *digit)
            }
            Pattern::Wing { pivot, wings, .. } => contents(Cells::from_iter(*wings) | *pivot),
            Pattern::EmptyRectangle { digit, square, arms, line, .. } => {
                (places(&[*square], *digit) - places(arms, *digit)) | places(&[*line], *digit)
            }
            Pattern::Colouring { digit, .. } => CandidateSet::new(position.all_cells, *digit),
            Pattern::UniqueLoop { cells, escape, .. } => {
                let of_escape = match *escape {
                    Escape::OneCell(_) | Escape::OneDigit(_) => CandidateSet::none(),
                    Escape::NakedSet(set) => contents(set.cells),
                    Escape::HiddenSet(set) => {
                        CandidateSet::new(position.cells(set.unit), set.digits)
                    }
                    Escape::StrongLink(digit, unit) => places(&[unit], digit),
                    Escape::XWing(digit, lines) => places(&lines, digit),
                    Escape::Corner(it) => places(&position.plain_units_of(it.cell)[..2], it.digit),
                };
                contents(*cells) | of_escape
            }
            Pattern::Bug { .. } => contents(position.all_cells.cast()),
            Pattern::AlignedExclusion { base, excluders } => contents(*base | *excluders),
            Pattern::SueDeCoq { core, wings, .. } => contents(*core | wings[0] | wings[1]),
            Pattern::AlmostLockedSets { sets, .. } => contents(sets[0] | sets[1]),
            Pattern::Chain { nodes, .. } => {
                let need = |link: &[Candidate]| {
                    let [Candidate { cell, digit }, to] = [link[0], link[1]];
                    let unit = position.unit_confining(digit, Cells::from(cell) | to.cell);
                    let unit = unit.filter(|_| cell != to.cell);
                    unit.map_or(Need::Cell(cell), |unit| Need::Unit(unit, digit))
                };
                nodes.chunks(2).map(|link| position.ways(need(link))).collect()
            }
            Pattern::GroupedChain { links, .. } => {
                let of = |&GroupLink { ends, unit, cells }| match unit {
                    Some(unit) => places(&[unit], ends[0].digit),
                    None => contents(cells),
                };
                links.iter().map(of).collect()
            }
            Pattern::Rule { index, .. } => match &position.rules.constraints()[*index] {
                Constraint::Pair { cells, .. } => contents(Cells::from_iter(*cells)),
                constraint => sum(constraint.cells().collect()),
            },
            Pattern::Leftover(leftover) => sum(leftover.inside | leftover.outside),
            Pattern::Forcing { cases, branches } => {
                let of = |inference: &Inference| match (&inference.reason, cases) {
                    (Reason::Only(need), _) | (Reason::Assumed, Cases::Each(need)) => {
                        position.ways(*need)
                    }
                    (Reason::Pattern(pattern), _) => pattern.premises(position),
                    _ => CandidateSet::none(),
                };
                branches.iter().flatten().map(of).collect()
            }
        }
    }
}
