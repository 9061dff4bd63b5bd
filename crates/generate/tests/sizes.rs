//! Other sizes, and numbers of clues. Solutions are counted by the textbook's search.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;

use ninefold_core::search::Search;
use ninefold_core::{Board, Candidates, Defect, GridRef, Limits, Rule, RuleKind, Shape, Status};
use ninefold_generate::{Generator, Symmetry, Variety, are_minimal, minimize_batch};
use ninefold_propagate::Propagate;

static NEVER: AtomicBool = AtomicBool::new(false);

fn shape(size: usize) -> Shape {
    Shape::of_size(size).unwrap()
}

fn is_unique(board: &Board) -> bool {
    { Propagate::with_hidden_singles() }.solve_board(board, Limits::UNIQUE).status()
        == Status::Unique
}

fn minimized(board: &Board) -> Board {
    let dug = minimize_batch(GridRef::from(board).into(), None, &NEVER).remove(0).unwrap();
    dug.givens().to_board().into_owned()
}

fn has_spare_clue(board: &Board) -> bool {
    (0..board.shape().cells()).filter(|&cell| board.values()[cell] != 0).any(|cell| {
        let mut fewer = board.clone();
        fewer.clear(fewer.shape().cell(cell));
        is_unique(&fewer)
    })
}

#[test]
fn puzzles_are_unique_and_have_their_symmetry_and_without_one_are_minimal() {
    for shape in [4, 6, 8, 10].map(shape).into_iter().chain(Shape::with_boxes(3, 2)) {
        for &symmetry in Symmetry::ALL {
            for puzzle in (Generator { shape, symmetry, ..Generator::new(1) }).puzzles().take(3) {
                let board = &*puzzle.givens().to_board();
                assert!(
                    is_unique(board) && board.is_solved_by(&puzzle.solution().to_board()),
                    "{puzzle}"
                );
                assert!(symmetry.fits(board.into()), "{symmetry}: {puzzle}");
                assert_eq!(
                    are_minimal(puzzle.givens().into(), &NEVER),
                    [Some(!has_spare_clue(board))],
                    "{puzzle}"
                );
                assert!(!has_spare_clue(&minimized(board)), "{puzzle}");
                assert!(symmetry != Symmetry::None || !has_spare_clue(board), "{puzzle}");
            }
        }
    }
}

#[test]
fn a_pattern_fits_only_its_own_symmetries() {
    let board: Board = "1..2............".parse().unwrap();
    let fitting = Symmetry::ALL.iter().filter(|symmetry| symmetry.fits((&board).into()));
    assert!(fitting.eq(&[Symmetry::None, Symmetry::Mirror]));
}

#[test]
fn every_full_4x4_grid_comes_out() {
    let full = Generator { shape: shape(4), clues: Some(16..=16), ..Generator::new(1) };
    assert_eq!(HashSet::<_>::from_iter(full.puzzles().take(5_000)).len(), 288);
}

#[test]
fn the_largest_sizes_get_the_clues_asked_for() {
    for (size, clues) in [(12, 70), (16, 140), (25, 400)] {
        let series =
            Generator { shape: shape(size), symmetry: Symmetry::HalfTurn, ..Generator::new(1) };
        let puzzle = Generator { clues: Some(clues..=clues), ..series }.batch(0..1).remove(0);
        assert_eq!(puzzle.givens().clue_count(), clues);
        assert!(is_unique(&puzzle.givens().to_board()), "{puzzle}");
    }
}

#[test]
fn a_dig_that_cannot_search_keeps_clues_and_says_so() {
    let full =
        Generator { shape: shape(12), clues: Some(144..=144), ..Generator::new(1) }.batch(0..1);
    let stopped = AtomicBool::new(true);
    let puzzle = minimize_batch(full[0].givens().into(), None, &stopped).remove(0).unwrap();
    assert!(puzzle.has_unproven_clues && is_unique(&puzzle.givens().to_board()));
    assert_eq!(are_minimal(puzzle.givens().into(), &stopped), [None]);
    let empty = vec![Board::empty(shape(4))];
    assert_eq!(minimize_batch((&empty).into(), Some(0), &NEVER), [Err(Defect::GaveUp)]);
}

#[test]
fn puzzles_keep_to_any_rules_and_impossible_rules_give_none() {
    let with_region = |size, cells: Vec<usize>| {
        let region = Rule::new(RuleKind::Region, cells.into_iter().map(|at| shape(size).cell(at)));
        Generator { shape: shape(size), variety: Variety::of(vec![region]), ..Generator::new(1) }
    };
    let puzzles = with_region(9, (0..81).step_by(10).collect()).batch(0..5);
    assert_eq!(puzzles.len(), 5);
    for puzzle in puzzles {
        let (board, diagonal) = (puzzle.givens().to_board(), puzzle.solution().values().iter());
        assert!(is_unique(&board) && !has_spare_clue(&board), "{puzzle}");
        assert_eq!(HashSet::<_>::from_iter(diagonal.step_by(10)).len(), 9, "{puzzle}");
    }
    // The last cell would have to repeat the last of the first row, which is in its column.
    assert_eq!(with_region(4, vec![0, 1, 2, 15]).batch(0..5), []);
}

#[test]
fn minimizing_pencil_marks_adds_every_mark_that_it_can() {
    let plain = Generator { shape: shape(6), ..Generator::new(1) }.batch(0..1).remove(0);
    let marked = |marks: &[Candidates]| Board::empty(shape(6)).with_marks(marks).unwrap();
    let digits = plain.solution().values().iter().copied().map(Candidates::of_value);
    let puzzle = minimized(&marked(&Vec::from_iter(digits)));
    let marks = puzzle.marks().unwrap();
    for (cell, digit) in (0..36).flat_map(|cell| (1..=6).map(move |digit| (cell, digit))) {
        let mut more = marks.to_vec();
        more[cell] |= Candidates::of_value(digit);
        assert_eq!(is_unique(&marked(&more)), more == marks);
    }
}

#[test]
fn every_count_of_classic_clues_is_reached_or_refused() {
    for &symmetry in Symmetry::ALL {
        let series = Generator { symmetry, ..Generator::new(1) };
        let fewest = if symmetry == Symmetry::None { 22 } else { 27 };
        for clues in fewest..=81 {
            let series = Generator { clues: Some(clues..=clues), ..series.clone() };
            match series.check() {
                Ok(()) => {
                    let board = Board::from(series.puzzles().next().unwrap().grid());
                    assert_eq!(board.clue_count(), clues);
                    assert!(symmetry.fits((&board).into()) && is_unique(&board), "{board}");
                }
                Err(error) => {
                    assert!(symmetry == Symmetry::QuarterTurn && clues % 4 > 1, "{error}");
                    assert!(
                        error.to_string().ends_with(&format!("is {}", clues.next_multiple_of(4)))
                    );
                }
            }
        }
    }
}

#[test]
fn a_range_gives_all_of_its_counts_but_a_full_grid() {
    let puzzles = Generator { clues: Some(75..=usize::MAX), ..Generator::new(1) }.batch(0..100);
    let counts = BTreeSet::from_iter(puzzles.iter().map(|puzzle| puzzle.grid().clue_count()));
    assert!(counts.into_iter().eq(75..=80));
}

#[test]
fn a_count_out_of_reach_is_refused() {
    for clues in [0..=16, 82..=90] {
        let message =
            Generator { clues: Some(clues), ..Generator::new(1) }.check().unwrap_err().to_string();
        assert_eq!(message, "9×9 puzzles can be made with 17 to 81 clues");
    }
    let odd = Generator { shape: shape(6), clues: Some(15..=15), ..Generator::new(1) };
    assert_eq!(Generator { symmetry: Symmetry::HalfTurn, ..odd }.puzzles().next(), None);
}

#[test]
fn a_classic_puzzle_is_minimal_if_it_has_no_spare_clue() {
    let puzzles = Generator { symmetry: Symmetry::HalfTurn, ..Generator::new(1) }.batch(0..60);
    let grids = Vec::from_iter(puzzles.iter().map(|puzzle| *puzzle.grid()));
    let expected = Vec::from_iter(grids.iter().map(|grid| Some(!has_spare_clue(&grid.into()))));
    assert!(expected.contains(&Some(true)) && expected.contains(&Some(false)));
    assert_eq!(are_minimal((&grids).into(), &NEVER), expected);
}
