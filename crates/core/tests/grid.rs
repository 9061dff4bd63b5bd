//! The grid, its text and the rules.

use ninefold_core::{BoardError, Candidates, Cell, Digit, Grid, Solution, Unit};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const ANSWER: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn a_line_reads_back_with_any_blank() {
    for blank in ['.', '0', '_', '·'] {
        let line = grid(PUZZLE).line(blank);
        assert_eq!(line, PUZZLE.replace('.', &blank.to_string()));
        assert_eq!(Grid::parse_with_blank(&line, blank), Ok(grid(PUZZLE)));
    }
}

#[test]
fn rows_read_back_and_refuse_a_ten() {
    let mut rows = grid(PUZZLE).to_rows();
    assert_eq!(rows[0], [5, 3, 0, 0, 7, 0, 0, 0, 0]);
    assert_eq!(Grid::from_rows(rows), Ok(grid(PUZZLE)));
    rows[8][7] = 10;
    assert_eq!(Grid::from_rows(rows).unwrap_err().to_string(), "10 at r9c8 is not from 0 to 9");
}

#[test]
fn bad_text_gives_the_count_or_the_column() {
    assert!(matches!(PUZZLE[..80].parse::<Grid>(), Err(BoardError::Length { found: 80, .. })));
    assert!(matches!(
        format!("{PUZZLE}1").parse::<Grid>(),
        Err(BoardError::Length { found: 82, .. })
    ));
    let letter = PUZZLE.replacen('7', "é", 1).parse::<Grid>();
    assert!(matches!(letter, Err(BoardError::Character { found: 'é', column: 5, .. })));
}

#[test]
fn the_boxed_display_has_rules_between_the_boxes() {
    let boxed = grid(PUZZLE).boxed('.').to_string();
    let lines: Vec<_> = boxed.lines().collect();
    assert_eq!(lines.len(), 11);
    assert_eq!(
        lines[2..5],
        [". 9 8 | . . . | . 6 .", "------+-------+------", "8 . . | . 6 . | . . 3"]
    );
}

#[test]
fn a_clash_names_the_digit_the_unit_and_both_cells() {
    for (other, unit) in [("r1c9", "row 1"), ("r9c1", "column 1"), ("r3c3", "box 1")] {
        let mut grid = Grid::EMPTY;
        grid.set(cell("r1c1"), Digit::ALL[6]);
        grid.set(cell(other), Digit::ALL[6]);
        let message = format!("7 appears twice in {unit}, at r1c1 and {other}");
        assert_eq!(grid.validate().unwrap_err().to_string(), message);
    }
}

#[test]
fn an_answer_must_be_full_valid_and_true_to_the_clues() {
    let puzzle = grid(PUZZLE);
    assert!(puzzle.is_solved_by(&grid(ANSWER)));
    assert!(!puzzle.is_solved_by(&puzzle));
    assert!(!puzzle.is_solved_by(&grid(&ANSWER.replacen("46", "64", 1))));
    let relabelled = ANSWER.replace('1', "x").replace('2', "1").replace('x', "2");
    assert!(
        Grid::EMPTY.is_solved_by(&grid(&relabelled)) && !puzzle.is_solved_by(&grid(&relabelled))
    );
    assert_eq!(Solution::new(puzzle), None);
}

#[test]
fn what_a_grid_allows_is_what_keeps_it_valid() {
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..50 {
        let mut sparse = grid(ANSWER);
        Cell::ALL.into_iter().filter(|_| rng.random_bool(0.7)).for_each(|cell| sparse.clear(cell));
        for (cell, digit) in
            Cell::ALL.into_iter().flat_map(|cell| Digit::ALL.map(|digit| (cell, digit)))
        {
            let mut changed = sparse;
            changed.set(cell, digit);
            assert_eq!(sparse.allows(cell, digit), changed.validate().is_ok());
            assert_eq!(sparse.candidates(cell).contains(digit), changed.validate().is_ok());
        }
    }
}

#[test]
fn cells_and_units_agree() {
    for cell in Cell::ALL {
        assert_eq!(cell.to_string().parse(), Ok(cell));
        let holders = Unit::ALL.into_iter().filter(|unit| unit.cells().contains(&cell));
        assert!(holders.eq(cell.units()));
    }
    assert!("r0c1".parse::<Cell>().is_err() && Cell::at(0, 9).is_none());
}

#[test]
fn candidates_are_sets() {
    let (a, b) = (Candidates::from_bits(0b1_0000_0011), Candidates::from_bits(0b110));
    assert_eq!(
        [a | b, a & b, a - b, Candidates::ALL - a].map(|set| set.to_string()),
        ["1239", "2", "19", "345678"]
    );
    assert_eq!((a.len(), a.single(), (a & b).single()), (3, None, Digit::new(2)));
}
