//! What the rules of a variant say of a few cells: pairs, arrows, cages and the rule of 45.
//!
//! Each tries every way to fill its cells, and a candidate that is in none is false.

use ninefold_core::{Candidates, Cell, Constraint, RuleKind};

use super::filling::Filling;
use crate::{Candidate, CandidateSet, Cells, Cost, Findings, Geometry, Pattern, State, Technique};

/// The most empty cells of a cage whose sums a player knows by sight.
const SMALL_CAGE: usize = 3;

/// The most empty cells of a leftover that a player would work through.
const LARGEST_LEFTOVER: usize = 6;

/// Every constraint that is not a cage's.
pub(super) fn partners<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for (index, constraint) in changed(position, out.changes.cells) {
        let pattern = || Pattern::Rule { index, ways: Vec::new(), needed: None };
        if let Constraint::Pair { cells, partners } = constraint {
            let [first, second] =
                cells.map(|it| position.get(it).map_or(position.candidates(it), Candidates::from));
            let mut usable = [Candidates::NONE; 2];
            for digit in first.iter().filter(|it| !(partners[it.index()] & second).is_empty()) {
                usable = [usable[0] | digit.into(), usable[1] | partners[digit.index()]];
            }
            let usable = cells.iter().copied().zip(usable);
            conclude(position, Technique::NoPartner, usable, pattern, out);
        } else if !is_cage(position, index)
            && let Some(filling) = fill(position, constraint)
        {
            conclude(position, Technique::NoPartner, usable(&filling), pattern, out);
        }
        if out.is_full() {
            return;
        }
    }
}

/// A cage sum is of a small cage. A combination is of a larger one, or is a digit that a cage of any
/// size cannot do without.
pub(super) fn cages<G: Geometry>(position: &State<G>, technique: Technique, out: &mut Findings<G>) {
    let sizes = if technique == Technique::CageSum { 1..=SMALL_CAGE } else { 2..=usize::MAX };
    for (index, cage) in changed(position, out.changes.cells).filter(|it| is_cage(position, it.0)) {
        let open = position.open & Cells::from_iter(cage.cells());
        let is_wanted = sizes.contains(&open.len()) && out.wants(technique, open.len());
        let Some(filling) = is_wanted.then(|| fill(position, cage)).flatten() else { continue };
        let pattern = |needed| Pattern::Rule { index, ways: filling.ways.clone(), needed };
        if (technique == Technique::CageSum) == (open.len() <= SMALL_CAGE) {
            conclude(position, technique, usable(&filling), || pattern(None), out);
        }
        let in_every_way = filling.ways.iter().copied().reduce(|all, way| all & way);
        for digit in in_every_way.filter(|_| technique != Technique::CageSum).unwrap_or_default() {
            let removed = CandidateSet::new(position.seeing(open, digit), digit);
            out.offer(technique, cost(out, open.len()), removed, || pattern(Some(digit)));
        }
    }
}

/// The rule of 45 leaves one empty cell over, and innies and outies several.
pub(super) fn leftovers<G: Geometry>(
    position: &State<G>,
    technique: Technique,
    out: &mut Findings<G>,
) {
    let sizes = if technique == Technique::RuleOf45 { 1..=1 } else { 2..=LARGEST_LEFTOVER };
    let open = position.leftovers().iter().filter_map(|leftover| {
        let cells = (leftover.inside | leftover.outside).cast();
        out.changes.cells.meets(cells).then(|| ((cells & position.open).len(), leftover))
    });
    let mut open = Vec::from_iter(open.filter(|it| sizes.contains(&it.0)));
    open.sort_by_key(|it| it.0);
    for (size, leftover) in open {
        let inside = leftover.inside.iter().map(|cell| (cell, 1));
        let terms = inside.chain(leftover.outside.iter().map(|cell| (cell, -1)));
        if out.wants(technique, size)
            && let Some(filling) = Filling::of(position, terms, leftover.whole - leftover.caged)
        {
            let pattern = || Pattern::Leftover(Box::new(leftover.clone()));
            conclude(position, technique, usable(&filling), pattern, out);
        }
    }
}

/// The sums and pairs that speak of some of `cells`, with their indices.
fn changed<G: Geometry>(
    position: &State<G>,
    cells: Cells<G>,
) -> impl Iterator<Item = (usize, &Constraint)> {
    let all = position.rules.constraints().iter().enumerate();
    all.filter(move |it| {
        it.1.distinct_cells().is_empty() && it.1.cells().any(|it| cells.contains(it))
    })
}

fn is_cage<G: Geometry>(position: &State<G>, index: usize) -> bool {
    position.rules.origin(index).kind == RuleKind::Cage
}

fn fill<G: Geometry>(position: &State<G>, constraint: &Constraint) -> Option<Filling> {
    constraint.equation().and_then(|(terms, total)| Filling::of(position, terms, total))
}

fn usable(filling: &Filling) -> impl Iterator<Item = (Cell, Candidates)> {
    filling.terms.iter().map(|term| term.0).zip(filling.usable)
}

/// A teacher takes the fewest cells first. To the scale, a size would be a chain's length.
fn cost<G: Geometry>(out: &Findings<G>, cells: usize) -> Cost {
    if out.on_scale { Cost::NONE } else { Cost::of_size(cells) }
}

/// Offers the digit of a cell that has only one `usable`, and the removal of all that are not.
fn conclude<G: Geometry>(
    position: &State<G>,
    technique: Technique,
    usable: impl Iterator<Item = (Cell, Candidates)>,
    pattern: impl Fn() -> Pattern,
    out: &mut Findings<G>,
) {
    let marked = usable.map(|(cell, usable)| (cell, position.candidates(cell), usable));
    let open = Vec::from_iter(marked.filter(|it| !it.1.is_empty()));
    let (cost, mut removed) = (cost(out, open.len()), Vec::new());
    for (cell, marks, usable) in open {
        removed.extend((marks - usable).iter().map(|digit| Candidate::new(cell, digit)));
        if let Some(digit) = (marks & usable).single().filter(|_| marks.len() > 1) {
            out.offer(technique, cost, Candidate::new(cell, digit), &pattern);
        }
    }
    if !removed.is_empty() {
        out.offer(technique, cost, CandidateSet::from_iter(removed), pattern);
    }
}
