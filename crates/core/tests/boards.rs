//! Boards, against the classic grid where both apply.

use ninefold_core::{Board, Cell, Grid, Rules, Shape, Symbols, Unit};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

#[test]
fn boxes_are_as_square_as_can_be_and_wider_than_tall() {
    let shapes = (0..100).filter_map(|size| Shape::of_size(size).ok());
    let boxes: Vec<_> = shapes.map(|shape| (shape.box_rows(), shape.box_columns())).collect();
    assert_eq!(boxes, [(2, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4), (4, 4), (5, 5)]);
    assert!(Shape::with_boxes(1, 4).is_err());
    let tall = Shape::with_boxes(3, 2).unwrap();
    assert_eq!(tall.units()[13].1, [2, 3, 8, 9, 14, 15].map(|index| tall.cell(index)));
}

#[test]
fn the_classic_shape_has_the_units_and_peers_of_the_grid() {
    let rules = Rules::of(Shape::CLASSIC);
    assert_eq!(rules.units(), Unit::ALL);
    assert!(Unit::ALL.into_iter().all(|unit| rules.cells_of(unit) == unit.cells()));
    for cell in Cell::ALL {
        assert_eq!(rules.units_of(cell), cell.units());
        assert_eq!(rules.peers(cell), cell.peers());
    }
}

#[test]
fn a_cell_knows_its_row_and_column_at_every_size() {
    for &size in Shape::SIZES {
        for (index, cell) in Shape::of_size(size).unwrap().all_cells().enumerate() {
            assert_eq!(
                [cell.index(), cell.row(), cell.column()],
                [index, index / size, index % size]
            );
        }
    }
}

#[test]
fn a_board_is_judged_and_drawn_as_its_grid_is() {
    for (cell, digit) in (0..81).zip("123456789".chars().cycle().step_by(4)) {
        let line = format!("{}{digit}{}", &PUZZLE[..cell], &PUZZLE[cell + 1..]);
        let (grid, board): (Grid, Board) = (line.parse().unwrap(), line.parse().unwrap());
        assert_eq!(board.validate(), grid.validate());
        assert!(
            Cell::ALL
                .into_iter()
                .filter(|&cell| grid.get(cell).is_none())
                .all(|cell| board.candidates(cell) == grid.candidates(cell))
        );
        assert_eq!(board.to_string(), grid.to_string());
    }
}

#[test]
fn pencil_marks_read_back_and_are_givens() {
    let line = format!("1........{}{}", "12......9", "123456789".repeat(79));
    let board: Board = line.parse().unwrap();
    assert_eq!(board.to_string(), line);
    assert_eq!(board.clue_count(), 1);
    assert_eq!(board.candidates(Cell::ALL[1]).to_string(), "29");
}

#[test]
fn symbols_must_differ_in_any_case() {
    assert_eq!("wxyz".parse::<Symbols>().unwrap().digit('Y'), Some(3));
    assert!("abcA".parse::<Symbols>().is_err());
}
