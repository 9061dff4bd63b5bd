//! Tables that restate a puzzle as a constraint problem, and as clauses.

use ninefold_clauses::Encoding;
use ninefold_core::{Board, Cell, Grid, Shape};
use ninefold_render::numbers::grouped;

use crate::costs::PUZZLES;
use crate::table::markdown;

fn variables(puzzle: &Grid) -> impl Iterator<Item = Cell> {
    Cell::ALL.into_iter().filter(|&cell| puzzle.get(cell).is_none())
}

/// Each variable of `puzzle`, with its domain and the variables that it must differ from.
pub(crate) fn domains(puzzle: &Grid) -> String {
    let row = |cell: Cell| {
        let domain: Vec<String> = puzzle.candidates(cell).iter().map(|d| d.to_string()).collect();
        let peers = variables(puzzle).filter(|other| cell.peers().contains(other));
        let peers: Vec<String> = peers.map(|peer| peer.to_string()).collect();
        let peers = if peers.is_empty() { "no other".to_owned() } else { peers.join(", ") };
        vec![cell.to_string(), format!("{{{}}}", domain.join(", ")), peers]
    };
    markdown(["Variable", "Domain", "Differs from"], variables(puzzle).map(row))
}

/// How large a constraint problem each of the course's puzzles is.
pub(crate) fn spaces() -> String {
    let row = |&(name, puzzle): &(&str, &str)| {
        let puzzle: Grid = puzzle.parse().expect("the tests draw every table");
        let later_peers = |cell: Cell| {
            variables(&puzzle).filter(|&c| c > cell && cell.peers().contains(&c)).count()
        };
        let constraints: usize = variables(&puzzle).map(later_peers).sum();
        let sizes = variables(&puzzle).map(|cell| puzzle.candidates(cell).len() as f64);
        let power = sizes.product::<f64>().log10().round();
        let counts = [variables(&puzzle).count(), constraints].map(|count| count.to_string());
        [name.to_owned()].into_iter().chain(counts).chain([format!("10^{power}")]).collect()
    };
    markdown(["Puzzle", "Variables", "Constraints", "Assignments"], PUZZLES.iter().map(row))
}

/// How the empty board, and its encoding as clauses, grow with its size.
pub(crate) fn encodings(shapes: &[Shape]) -> String {
    let row = |&shape: &Shape| {
        let board = Board::empty(shape);
        let (encoding, peers) = (Encoding::new(&board), board.rules().peers(shape.cell(0)));
        let counts = [shape.cells(), peers.len(), encoding.variables(), encoding.clauses()];
        let counts = counts.map(|count| grouped(count as u64));
        [format!("{0}×{0}", shape.size())].into_iter().chain(counts).collect()
    };
    markdown(["Size", "Cells", "Peers", "Variables", "Clauses"], shapes.iter().map(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counts_are_those_that_the_lessons_derive() {
        // 324 groups of nine, each with one long clause and 36 pairs.
        assert!(encodings(&[Shape::CLASSIC]).contains("|9×9|81|20|729|11,988|"));
        assert!(spaces().contains("|Easy|51|"));
    }
}
