//! Transforms at every shape.

use std::collections::HashSet;

use ninefold_core::{Board, Candidates, Shape};
use ninefold_symmetry::Transform;

/// A solution in which each row is the one above, shifted.
fn shifted_rows(shape: Shape) -> Board {
    let (size, height) = (shape.size(), shape.box_rows());
    let value = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        ((row % height * shape.box_columns() + row / height + column) % size) as u8 + 1
    };
    Board::from_values(shape, &Vec::from_iter((0..shape.cells()).map(value))).unwrap()
}

#[test]
fn a_puzzle_and_its_answer_still_belong_together() {
    let usual = Shape::SIZES.iter().map(|&size| Shape::of_size(size).unwrap());
    for shape in usual.chain([Shape::with_boxes(3, 2).unwrap(), Shape::with_boxes(2, 8).unwrap()]) {
        let answer = shifted_rows(shape);
        let marks = answer
            .values()
            .iter()
            .map(|&digit| Candidates::of_value(digit) | Candidates::of_value(2));
        let puzzle = Board::empty(shape).with_marks(&Vec::from_iter(marks)).unwrap();
        for transform in Transform::random(&puzzle, 1).take(20) {
            let [copy, solution] = [&puzzle, &answer]
                .map(|each| transform.apply_to(each).as_ref().to_board().into_owned());
            assert!(copy.is_solved_by(&solution), "{shape}");
            assert_eq!(copy.clue_count(), shape.size());
            assert!(copy.marks().unwrap().iter().all(|marks| marks.len() <= 2));
        }
    }
}

#[test]
fn a_seed_repeats_and_every_transform_is_drawn() {
    let board = Board::empty(Shape::of_size(4).unwrap());
    let series = |seed| Transform::random(&board, seed);
    assert!(series(1).take(5).eq(series(1).take(5)));
    assert!(series(1).take(5).ne(series(2).take(5)));
    assert_eq!(HashSet::<_>::from_iter(series(1).take(50_000)).len(), 2 * 8 * 8 * 24);
}
