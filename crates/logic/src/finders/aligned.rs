//! Aligned pair and triple exclusion.
//!
//! Try every way to fill two or three *base* cells. A way fails if it repeats a digit in a unit, or
//! takes every candidate of an *excluder*: a cell that sees the whole base. A candidate that is in
//! no surviving way is false.

use ninefold_core::{Candidates, Cell};

use crate::{
    CandidateSet, Cells, Cost, Findings, Geometry, Overlap, Pattern, Slots, State, Technique,
};

/// A large board has many cells with more digits than this between two, and they are seldom of use.
const MOST_DIGITS: usize = 9;

pub(crate) fn pairs<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for_each_pair(position, position.cells_with(2), |base @ [first, second], excluders| {
        // A cell loses a digit only if the excluders have every digit of the other.
        let digits = position.digits_in(excluders);
        let is_beset = |cell| (position.candidates(cell) - digits).is_empty();
        let is_new = out.changes.cells.meets(excluders | first | second);
        if is_new && base.into_iter().any(is_beset) {
            let unused = unused(position, [first, second, second], [Candidates::NONE], excluders);
            if unused != [Candidates::NONE; 3] {
                offer(position, &base, unused, excluders, out);
            }
        }
    });
}

pub(crate) fn triples<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let small = position.cells_with(2) | position.cells_with(3);
    for_each_pair(position, small, |[first, second], excluders| {
        let (near_first, near_second) = (position.peers(first), position.peers(second));
        let mut thirds = (small & (near_first | near_second)) - first - second;
        if !out.changes.cells.meets(excluders | first | second) {
            thirds &= out.changes.cells;
        }
        if thirds.is_empty() || out.is_full() {
            return;
        }
        // The same three cells came up before, if a later one could have been the third.
        for (cell, other) in [(first, second), (second, first)] {
            if small.contains(cell) {
                let near = position.peers(cell);
                thirds -= if near.contains(other) { position.all_cells } else { near }.before(cell);
            }
        }
        if thirds.is_empty() {
            return;
        }
        // The third has to give an excluder whatever digit the first two lack.
        let digits = position.candidates(first) | position.candidates(second);
        let threatening = |cell| match position.candidates(cell) - digits {
            lacking if lacking.len() > 1 => Cells::NONE,
            lacking => position.peers(cell) & position.cells_holding(lacking),
        };
        thirds &= seeing_several(position, excluders)
            & Cells::from_iter(excluders.iter().map(threatening));
        let unused = |third| {
            // With only two candidates, trying one again is quicker than asking how many there are.
            let mut digits = position.candidates(third).iter().map(Candidates::from);
            let lowest = digits.next().unwrap_or_default();
            let tried = [(); 4].map(|()| digits.next().unwrap_or(lowest));
            unused(position, [first, second, third], tried, excluders & position.peers(third))
        };
        if thirds.iter().any(|third| unused(third) != [Candidates::NONE; 3]) {
            let beside_second = position.peers_among(second, thirds - near_first);
            for third in position.peers_among(first, thirds).chain(beside_second) {
                let excluders = excluders & position.peers(third);
                offer(position, &[first, second, third], unused(third), excluders, out);
            }
        }
    });
}

/// Calls `each` with every two empty cells that both see several of `small`, and with those.
fn for_each_pair<G: Geometry>(
    position: &State<G>,
    small: Cells<G>,
    mut each: impl FnMut([Cell; 2], Cells<G>),
) {
    let open = position.open - position.cells_with(1);
    for second in open {
        let seen = small & position.peers(second);
        for first in open.before(second) & seeing_several(position, seen) {
            let digits = position.candidates(first) | position.candidates(second);
            if position.size() <= MOST_DIGITS || digits.len() <= MOST_DIGITS {
                each([first, second], seen & position.peers(first));
            }
        }
    }
}

/// The cells that see at least two of `cells`.
fn seeing_several<G: Geometry>(position: &State<G>, cells: Cells<G>) -> Cells<G> {
    Overlap::of(cells.iter().map(|cell| position.peers(cell))).twice
}

/// The candidates of each base cell that are in no surviving way. The digits of the third are
/// `tried` side by side, and a pair tries no digit there.
fn unused<G: Geometry, const TRIED: usize>(
    position: &State<G>,
    [first, second, third]: [Cell; 3],
    tried: [Candidates; TRIED],
    excluders: Cells<G>,
) -> [Candidates; 3] {
    let all_if = |condition| if condition { position.digits() } else { Candidates::NONE };
    let [first_second, first_third, second_third] =
        [(first, second), (first, third), (second, third)]
            .map(|(cell, other)| all_if(position.peers(cell).contains(other)));
    let (mut unused, mut of_third) = ([first, second].map(|it| position.candidates(it)), tried);
    for digit in position.candidates(first).iter().map(Candidates::from) {
        // What the second cell may hold, beside this digit and each that is tried.
        let beside = position.candidates(second) - (digit & first_second);
        let mut partners = tried.map(|it| {
            (beside - (it & second_third)) & all_if((it & digit & first_third).is_empty())
        });
        for marks in excluders.iter().map(|cell| position.candidates(cell) - digit) {
            for (partners, left) in partners.iter_mut().zip(tried.map(|it| marks - it)) {
                // The excluder has to keep a digit.
                let has_choice = Slots(left.bits()).has_several();
                *partners = (*partners - (left & all_if(!has_choice))) & all_if(!left.is_empty());
            }
        }
        let any = partners.into_iter().fold(Candidates::NONE, |any, some| any | some);
        unused = [unused[0] - (digit & all_if(!any.is_empty())), unused[1] - any];
        of_third = std::array::from_fn(|at| of_third[at] & all_if(partners[at].is_empty()));
    }
    [unused[0], unused[1], of_third.into_iter().fold(Candidates::NONE, |all, some| all | some)]
}

/// Offers the removal of what is `unused` in the `base` cells, if that takes an excluder.
fn offer<G: Geometry>(
    position: &State<G>,
    base: &[Cell],
    unused: [Candidates; 3],
    excluders: Cells<G>,
    out: &mut Findings<G>,
) {
    let technique =
        [Technique::AlignedPairExclusion, Technique::AlignedTripleExclusion][base.len() - 2];
    let removed = base.iter().zip(unused).map(|(&cell, digits)| CandidateSet::new(cell, digits));
    let base = Cells::from_iter(base.iter().copied());
    let is_threatened =
        |&cell: &Cell| (position.candidates(cell) - position.digits_in(base)).is_empty();
    let excluders: Cells = excluders.iter().filter(is_threatened).collect();
    if !excluders.is_empty() {
        let pattern = || Pattern::AlignedExclusion { base: base.cast(), excluders };
        out.offer(technique, Cost::NONE, CandidateSet::from_iter(removed), pattern);
    }
}
