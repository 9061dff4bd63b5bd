//! Canonical forms at every shape: against exhaustion, against known counts, and in disguise.

use std::collections::HashSet;
use std::ops::ControlFlow;

use ninefold_core::search::Tally;
use ninefold_core::{AnyGrid, Board, Candidates, Limits, Shape};
use ninefold_propagate::Propagate;
use ninefold_symmetry::Transform;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn form(board: &Board) -> AnyGrid {
    Transform::to_canonical(board).apply_to(board)
}

fn shape(rows: usize, columns: usize) -> Shape {
    Shape::with_boxes(rows, columns).unwrap()
}

fn board_of(shape: Shape, mut value: impl FnMut(usize, usize) -> usize) -> Board {
    let values = shape.all_cells().map(|cell| value(cell.row(), cell.column()) as u8);
    Board::from_values(shape, &Vec::from_iter(values)).unwrap()
}

fn marks_of(shape: Shape, mut bits: impl FnMut(usize, usize) -> u32) -> Board {
    let marks =
        shape.all_cells().map(|cell| Candidates::from_bits(bits(cell.row(), cell.column())));
    Board::empty(shape).with_marks(&Vec::from_iter(marks)).unwrap()
}

/// The full grids that start with these values.
fn completions(shape: Shape, start: &[usize], limits: Limits) -> Vec<Board> {
    let given = |row, column| start.get(row * shape.size() + column).copied().unwrap_or(0);
    let (board, mut all) = (board_of(shape, given), Vec::new());
    let mut keep = |full: &Board| {
        all.push(full.clone());
        ControlFlow::Continue(())
    };
    Tally::new(limits).listing(&mut keep).run(&mut Propagate::with_hidden_singles(), &board);
    all
}

/// Boards that many transforms leave as they are, or very nearly. Some break the rules.
fn symmetric_boards(shape: Shape) -> Vec<Board> {
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    let shifted = |row, column| (row % height * width + row / height + column) % size + 1;
    let cyclic = |row: usize, column: usize| {
        (row + column / width) % height * width + (row / height + column) % width + 1
    };
    let mut boards = vec![
        Board::empty(shape),
        board_of(shape, shifted),
        board_of(shape, cyclic),
        board_of(shape, |row, column| if row + column == 0 { 0 } else { cyclic(row, column) }),
        board_of(shape, |row, column| if row < height { cyclic(row, column) } else { 0 }),
        board_of(shape, |row, column| usize::from(cyclic(row, column) == 1)),
        board_of(shape, |row, column| if row == column { row + 1 } else { 0 }),
        board_of(shape, |row, _| row + 1),
        marks_of(shape, |_, _| u32::MAX),
        marks_of(shape, |row, column| !(1 << (cyclic(row, column) - 1))),
    ];
    if size.is_power_of_two() {
        let xor = |row: usize, column| ((row % height * width + row / height) ^ column) + 1;
        // Two digits trade places in a rectangle of the first band, which leaves it a solution.
        let is_traded = |row, column| row < 2 && [0, width].contains(&column);
        boards.push(board_of(shape, xor));
        boards.push(board_of(shape, |row, at| xor(row ^ usize::from(is_traded(row, at)), at)));
    }
    boards
}

/// Sparse and dense boards of random digits, and of random marks.
fn random_boards(shape: Shape, rng: &mut Pcg64Mcg) -> Vec<Board> {
    let mut boards = Vec::new();
    for share in [0.05, 0.15, 0.4, 1.0] {
        let most = rng.random_range(1..=shape.size());
        let digit = |_, _| usize::from(rng.random_bool(share)) * rng.random_range(1..=most);
        boards.push(board_of(shape, digit));
        boards.push(marks_of(shape, |_, _| if rng.random_bool(share) { rng.random() } else { !0 }));
    }
    boards
}

#[test]
fn every_disguise_has_the_same_form_at_every_shape() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let usual = Shape::SIZES.iter().map(|&size| Shape::of_size(size).unwrap());
    for shape in usual.chain([shape(3, 2), shape(4, 2), shape(6, 2), shape(2, 8)]) {
        let searched = completions(shape, &[], Limits::FIRST.with_max_nodes(1000));
        for board in [symmetric_boards(shape), random_boards(shape, &mut rng), searched].concat() {
            let expected = form(&board);
            for transform in Transform::random(&board, 1).take(2) {
                let copy = transform.apply_to(&board);
                assert_eq!(form(&copy.as_ref().to_board()), expected, "{board}");
            }
        }
    }
}

/// Every order of `size` lines that keeps the bands of `height` together.
fn orders(size: usize, height: usize) -> Vec<Vec<usize>> {
    (0..size).fold(vec![Vec::new()], |orders, at| {
        let longer = |order: Vec<usize>| {
            let fits = |line: &usize| {
                !order.contains(line)
                    && (at % height == 0 || line / height == order[at - 1] / height)
            };
            Vec::from_iter((0..size).filter(fits).map(|line| [&order[..], &[line]].concat()))
        };
        orders.into_iter().flat_map(longer).collect()
    })
}

/// The smallest line of all, by trying each order of the lines and, with marks, of the digits.
fn by_exhaustion(board: &Board) -> String {
    let (shape, size, line) = (board.shape(), board.shape().size(), board.to_string().into_bytes());
    let (each, mut lines) = (line.len() / shape.cells(), Vec::<Vec<u8>>::new());
    let steps = [(size, 1), (1, size)].into_iter();
    for (down, across) in steps.take(1 + usize::from(shape.box_rows() == shape.box_columns())) {
        for rows in orders(size, shape.box_rows()) {
            for columns in orders(size, shape.box_columns()) {
                let source = |at: usize| rows[at / size] * down + columns[at % size] * across;
                for digits in orders(each, each) {
                    let mut met = vec![b'.'];
                    let symbol = |at: usize| {
                        let old = line[source(at / each) * each + digits[at % each]];
                        if !met.contains(&old) {
                            met.push(old);
                        }
                        match met.iter().position(|&seen| seen == old).unwrap() {
                            0 => b'.',
                            label => b'0' + if each > 1 { at % each + 1 } else { label } as u8,
                        }
                    };
                    lines.push((0..line.len()).map(symbol).collect());
                }
            }
        }
    }
    String::from_utf8(lines.into_iter().min().unwrap()).unwrap()
}

#[test]
fn a_small_form_is_the_smallest_of_all_symmetries() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    for shape in [shape(2, 2), shape(2, 3), shape(3, 2)] {
        let boards = [symmetric_boards(shape), random_boards(shape, &mut rng)].concat();
        for board in boards.iter().filter(|board| shape.size() == 4 || board.marks().is_none()) {
            assert_eq!(form(board).to_string(), by_exhaustion(board), "{board}");
        }
    }
}

#[test]
fn full_grids_fall_into_the_known_numbers_of_classes() {
    let classes = |boards: &[Board]| HashSet::<_>::from_iter(boards.iter().map(form)).len();
    let all = completions(shape(2, 2), &[], Limits::ALL);
    assert_eq!((all.len(), classes(&all)), (288, 2));
    // Relabelling gives any grid this first row, and its lower rows can be put in order.
    let mut all = completions(shape(2, 3), &[1, 2, 3, 4, 5, 6], Limits::ALL);
    all.retain(|full| {
        [(12, 18), (24, 30), (12, 24)].iter().all(|&(a, b)| full.values()[a] < full.values()[b])
    });
    assert_eq!((all.len() * 720 * 8, classes(&all)), (28_200_960, 49));
}

#[test]
fn minimal_4x4_puzzles_fall_into_36_classes() {
    let all = completions(shape(2, 2), &[], Limits::ALL);
    let mut forms = HashSet::new();
    for full in HashSet::<_>::from_iter(all.iter().map(form)) {
        let values = full.as_ref().values();
        let differences = |other: &Board| {
            (0..16).fold(0, |cells, at| cells | u16::from(other.values()[at] != values[at]) << at)
        };
        let rivals = Vec::from_iter(all.iter().map(differences).filter(|&cells| cells != 0));
        let is_unique = |clues: u16| rivals.iter().all(|cells| cells & clues != 0);
        let is_needed =
            |clues: u16, at: u32| clues >> at & 1 == 0 || !is_unique(clues & !(1 << at));
        let is_minimal = |&clues: &u16| (0..16).all(|at| is_needed(clues, at)) && is_unique(clues);
        forms.extend(
            (0..=u16::MAX).filter(|clues| clues.count_ones() <= 7).filter(is_minimal).map(
                |clues| {
                    let clue = |at: usize| usize::from(clues >> at & 1) * usize::from(values[at]);
                    form(&board_of(shape(2, 2), |row, column| clue(4 * row + column)))
                },
            ),
        );
    }
    assert_eq!(forms.len(), 36);
}

#[test]
fn a_form_is_the_same_in_every_version() {
    for row in include_str!("forms.txt").lines().filter(|line| !line.starts_with('#')) {
        let board: Board = row.parse().unwrap();
        let copy = Transform::random(&board, 1).next().unwrap().apply_to(&board);
        assert_eq!(form(&copy.as_ref().to_board()).to_string(), row);
    }
}
