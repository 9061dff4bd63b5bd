//! Remote pairs.
//!
//! Along a path of cells that hold the same two digits, each seeing the next, the digits alternate.
//! A cell that sees an odd and an even cell of the path can hold neither.

use ninefold_core::{Candidates, Cell};

use crate::{Candidate, Cells, Cost, Findings, Geometry, Pattern, State, Technique};

pub(super) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let pairs = position.cells_with(2);
    for start in pairs {
        let alike = pairs & position.cells_holding(position.candidates(start));
        if alike.len() >= 4 {
            extend(position, &mut vec![start], alike - start, out);
        }
    }
}

fn extend<G: Geometry>(
    position: &State<G>,
    path: &mut Vec<Cell>,
    unused: Cells<G>,
    out: &mut Findings<G>,
) {
    let (first, last) = (path[0], path[path.len() - 1]);
    if path.len() >= 4 && path.len().is_multiple_of(2) && first < last {
        let digits = position.candidates(first);
        let cells = |from: usize| path[from..].iter().copied().step_by(2).collect::<Cells<G>>();
        let (odd, even) = (cells(0), cells(1));
        let needs_both_ends = position.peers(first) & position.peers(last);
        if !position.marks_in(needs_both_ends - odd - even, digits).is_empty() {
            let victims = (position.any_peers(odd) & position.any_peers(even)) - odd - even;
            let removed = position.marks_in(victims, digits);
            let pattern = || Pattern::Chain { nodes: chain(path, digits), closed: false };
            out.offer(Technique::RemotePair, Cost::of_size(path.len()), removed, pattern);
        }
    }
    // Later cells must not see this one, or the path would have a short cut.
    for next in unused & position.peers(last) {
        path.push(next);
        extend(position, path, unused - position.peers(last), out);
        path.pop();
    }
}

/// Each cell is entered by the digit with which the one before was left.
fn chain(path: &[Cell], digits: Candidates) -> Vec<Candidate> {
    let (pair, twice) = (Vec::from_iter(digits), path.iter().flat_map(|&cell| [cell, cell]));
    let digits = [pair[0], pair[1], pair[1], pair[0]].into_iter().cycle();
    twice.zip(digits).map(|(cell, digit)| Candidate::new(cell, digit)).collect()
}
