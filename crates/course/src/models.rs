//! Tables that restate a puzzle as a constraint problem, as an exact cover, as clauses and as planes.

use ninefold_clauses::Encoding;
use ninefold_core::{Board, Cell, Rule, Rules, Shape};
use ninefold_render::numbers::grouped;
use ninefold_render::steps::words::joined;

use crate::costs::puzzles;
use crate::markdown::table;

/// The blanks of `puzzle` that `cell` must differ from.
pub(crate) fn neighbours(puzzle: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    puzzle.rules().peers(cell).iter().copied().filter(|&peer| puzzle.get(peer).is_none())
}

fn counts<const N: usize>(counts: [usize; N]) -> Vec<String> {
    counts.map(|count| grouped(count as u64)).into()
}

/// Each variable of `puzzle`, with its domain and the variables that it must differ from.
pub(crate) fn domains(puzzle: &Board) -> String {
    let row = |cell: Cell| {
        let (domain, peers) =
            (joined(puzzle.candidates(cell), ", "), joined(neighbours(puzzle, cell), ", "));
        let peers = if peers.is_empty() { "no other".to_owned() } else { peers };
        (cell.to_string(), vec![format!("{{{domain}}}"), peers])
    };
    table(&["Variable", "Domain", "Differs from"], puzzle.blanks().map(row))
}

/// How large a constraint problem each of the course's puzzles is.
pub(crate) fn spaces() -> String {
    let row = |(name, puzzle): (String, Board)| {
        let arcs = puzzle.blanks().flat_map(|cell| neighbours(&puzzle, cell)).count();
        let sizes = puzzle.blanks().map(|cell| puzzle.candidates(cell).len() as f64);
        let assignments = format!("10^{}", sizes.product::<f64>().log10().round());
        (name, [counts([puzzle.blanks().count(), arcs / 2]), vec![assignments]].concat())
    };
    table(&["Puzzle", "Variables", "Constraints", "Assignments"], puzzles().map(row))
}

/// The lines of the exact-cover matrix of `board`: its items, and then each option.
fn matrix(board: &Board) -> Option<Vec<String>> {
    let text = ninefold_dlx::matrix_text(board).ok()?;
    Some(text.lines().filter(|line| !line.starts_with('|')).map(str::to_owned).collect())
}

/// The options that the clues of `puzzle` leave for its blanks, and the items that each covers.
pub(crate) fn options(puzzle: &Board) -> Option<String> {
    let digits = |cell| puzzle.candidates(cell).iter().map(move |digit| (cell, digit));
    let options = puzzle.rules().cells().flat_map(digits).zip(matrix(puzzle)?.into_iter().skip(1));
    let open = options.filter(|((cell, _), _)| puzzle.get(*cell).is_none());
    let rows = open.map(|((cell, digit), items)| (format!("{cell}={digit}"), vec![items]));
    Some(table(&["Option", "Covers"], rows))
}

/// How the matrix of the empty classic board grows with each of these rules.
pub(crate) fn columns(names: &[String]) -> Option<String> {
    let row = |name: &str, rules: Vec<Rule>| {
        let lines = matrix(&Board::under(Rules::new(Shape::CLASSIC, rules).ok()?))?;
        let (primary, secondary) = lines[0].split_once('|').unwrap_or((&lines[0], ""));
        let words = |line: &str| line.split_whitespace().count();
        let entries = lines[1..].iter().map(|line| words(line)).sum();
        let counts = counts([lines.len() - 1, words(primary), words(secondary), entries]);
        Some((name.to_owned(), counts))
    };
    let variants = names.iter().map(|name| row(name, Rule::listed(name).ok()?));
    let rows = [row("classic", Vec::new())].into_iter().chain(variants).collect::<Option<Vec<_>>>();
    Some(table(&["Rules", "Options", "Primary", "Secondary", "Entries"], rows?))
}

/// How the empty board, and its encoding as clauses, grow with its size.
pub(crate) fn encodings(shapes: impl IntoIterator<Item = Shape>) -> String {
    let row = |shape: Shape| {
        let board = Board::empty(shape);
        let (encoding, peers) = (Encoding::new(&board), board.rules().peers(shape.cell(0)));
        let counts = counts([shape.cells(), peers.len(), encoding.variables(), encoding.clauses()]);
        (format!("{0}×{0}", shape.size()), counts)
    };
    table(&["Size", "Cells", "Peers", "Variables", "Clauses"], shapes.into_iter().map(row))
}

/// For each digit, the lanes in which the cell may hold it.
const PLANES: [u8; 3] = [0b1100_1010, 0b0110_1000, 0b0100_0011];

/// The vector engine's way of finding naked singles, on eight lanes and three digits.
///
/// The table has a row for each plane, and the lanes from the highest bit down.
pub(crate) fn planes() -> String {
    let [a, b, c] = PLANES;
    let some = a | b | c;
    let many = a & b | (a | b) & c;
    let rows = [
        ("Can be 1", "a", a),
        ("Can be 2", "b", b),
        ("Can be 3", "c", c),
        ("Has some digit", "some = a or b or c", some),
        ("Has two or more", "many = a and b or (a or b) and c", many),
        ("**Naked single**", "some and not many", some & !many),
        ("**Dead end**", "not some", !some),
    ];
    let rows = rows.map(|(fact, formula, plane)| format!("|{fact}|`{plane:08b}`|{formula}|\n"));
    format!("|Plane|Puzzles|Computed as|\n|---|---|---|\n{}", rows.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counts_are_those_that_the_lessons_derive() {
        // 324 groups of nine, each with one long clause and 36 pairs.
        assert!(encodings([Shape::CLASSIC]).contains("|9×9|81|20|729|11,988|"));
        // Two diagonals of nine cells, and 128 pairs of cells that touch at a corner.
        let table = columns(&["diagonal".into(), "anti-king".into()]).unwrap();
        assert!(table.contains("|diagonal|729|342|0|3,078|\n|anti-king|729|324|1,152|5,220|"));
        assert!(spaces().contains("|Easy|51|"));
    }

    #[test]
    fn the_planes_agree_with_counting_each_lane() {
        let lanes_with = |count: u8| -> String {
            let digits = |lane: u8| PLANES.iter().map(|plane| plane >> lane & 1).sum::<u8>();
            (0..8).rev().map(|lane| if digits(lane) == count { '1' } else { '0' }).collect()
        };
        assert!(planes().contains(&format!("single**|`{}`", lanes_with(1))));
        assert!(planes().contains(&format!("end**|`{}`", lanes_with(0))));
    }
}
