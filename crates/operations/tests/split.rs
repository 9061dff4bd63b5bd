//! The assignment of a split is a stored format.

use ninefold_core::{Board, Candidates, GridRef, Shape};
use ninefold_generate::Generator;
use ninefold_operations::{Operation, Sameness, Split};

fn part<'a>(by: Sameness, seed: u64, puzzle: impl Into<GridRef<'a>>) -> String {
    let split: Split = "train=0.5,valid=0.25,test=0.25".parse().unwrap();
    let mut split = split.clone();
    (split.keys, split.seed) = (by.into(), seed);
    split.names[split.one(puzzle).unwrap().unwrap().part].clone()
}

/// Enough seeds that two classes will not have the same parts by chance.
fn parts<'a>(by: Sameness, puzzle: impl Into<GridRef<'a>> + Copy) -> Vec<String> {
    (0..16).map(|seed| part(by, seed, puzzle)).collect()
}

#[test]
fn every_puzzle_keeps_its_part() {
    for row in include_str!("split.txt").lines().filter(|line| !line.starts_with('#')) {
        let [line, parts @ ..] = &row.split(' ').collect::<Vec<_>>()[..] else { unreachable!() };
        let by = if line.len() == 81 { Sameness::Puzzle } else { Sameness::Exact };
        let puzzle: Board = line.parse().unwrap();
        assert_eq!([part(by, 0, &puzzle), part(by, 7, &puzzle)], parts, "{row}");
    }
}

#[test]
fn a_puzzle_goes_where_its_solution_would_unless_it_is_small_or_has_several() {
    for size in [4, 6, 8, 9, 12] {
        let generator = Generator { shape: Shape::of_size(size).unwrap(), ..Generator::new(1) };
        let puzzle = generator.batch(0..1).remove(0);
        let class = if size > 6 { puzzle.solution() } else { puzzle.givens() };
        assert_eq!(parts(Sameness::Solution, puzzle.givens()), parts(Sameness::Puzzle, class));

        let mut fewer = puzzle.givens().to_board().into_owned();
        fewer.clear(puzzle.givens().to_board().clues().next().unwrap().0);
        assert_eq!(parts(Sameness::Solution, &fewer), parts(Sameness::Puzzle, &fewer));
    }
}

#[test]
fn marks_that_say_no_more_than_the_clues_change_nothing() {
    let plain: Board = format!("{:.<81}", "53..7....6..195").parse().unwrap();
    let marked = |marks: &dyn Fn(_) -> Candidates| {
        plain.with_marks(&Vec::from_iter(plain.rules().cells().map(marks))).unwrap()
    };
    let expected = parts(Sameness::Solution, &plain);
    assert_eq!(parts(Sameness::Solution, &marked(&|cell| plain.allowed(cell))), expected);
    assert_eq!(parts(Sameness::Solution, &marked(&|cell| plain.candidates(cell))), expected);
    let narrower = marked(&|cell| plain.allowed(cell) - Candidates::of_value(2));
    assert_ne!(parts(Sameness::Solution, &narrower), expected);
}
