//! Moves are checked against the plain route: list every grid that far away, and solve each.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;

use ninefold_core::search::Search;
use ninefold_core::{Board, Grid, GridRef, Limits, Shape, Solver, Status};
use ninefold_generate::{
    Difficulty, Generator, Move, Pattern, Puzzle, Symmetry, generate, neighbours,
};
use ninefold_logic::{Position, Score, Technique};
use ninefold_propagate::Propagate;
use ninefold_simd::Simd;

fn is_unique(puzzle: GridRef<'_>) -> bool {
    let report = Propagate::with_hidden_singles().solve_board(&puzzle.to_board(), Limits::UNIQUE);
    report.status() == Status::Unique
}

fn plainly(seed: &Board, [remove, add]: [usize; 2], keeps_pattern: bool) -> BTreeSet<Vec<u8>> {
    let mut all = HashSet::from([seed.clone()]);
    for step in 0..remove + add {
        for board in std::mem::take(&mut all) {
            for cell in board.rules().cells() {
                let mut next = board.clone();
                if step < remove && board.get(cell).is_some() {
                    next.clear(cell);
                    all.insert(next);
                } else if step >= remove
                    && board.get(cell).is_none()
                    && (!keeps_pattern || seed.get(cell).is_some())
                {
                    for digit in board.candidates(cell) {
                        next.set(cell, digit);
                        all.insert(next.clone());
                    }
                }
            }
        }
    }
    let mut all = Vec::from_iter(all.into_iter().filter(|board| board != seed));
    let (grids, mut reports) =
        (Vec::from_iter(all.iter().flat_map(|it| GridRef::from(it).classic())), Vec::new());
    Simd::new().solve_batch(&grids, Limits::UNIQUE, &mut reports);
    let mut reports = reports.iter();
    all.retain(|it| {
        reports.next().map_or_else(|| is_unique(it.into()), |report| report.count() == 1)
    });
    all.iter().map(|board| board.values().to_vec()).collect()
}

/// Returns how many neighbours there are.
fn assert_complete(seed: GridRef<'_>, [remove, add]: [usize; 2], keeps_pattern: bool) -> usize {
    let step = Move::of(Some(remove), Some(add), keeps_pattern).unwrap();
    let found = neighbours(&Vec::from_iter(step.stems(seed, 7)), None, &AtomicBool::new(false));
    for (tag, new) in &found {
        assert!(*tag == 7 && new.givens().to_board().is_solved_by(&new.solution().to_board()));
    }
    let found = found.iter().map(|(_, new)| new.givens().values().to_vec());
    let found = BTreeSet::from_iter(found.filter(|values| values != seed.values()));
    assert_eq!(found, plainly(&seed.to_board(), [remove, add], keeps_pattern), "{seed} {step:?}");
    found.len()
}

#[test]
fn classic_neighbours_are_those_of_the_plain_route() {
    let series = |clues| Generator { clues: Some(clues..=clues), ..Generator::new(1) }.puzzles();
    for seed in [19, 24, 30].into_iter().flat_map(|clues| series(clues).take(2)) {
        let moves = [[1, 1], [1, 0], [0, 1], [2, 0]];
        assert!(moves.map(|it| assert_complete(seed.givens(), it, false))[2] > 0);
        assert_complete(seed.givens(), [1, 1], true);
        assert_complete(seed.givens(), [2, 2], true);
    }
    assert!(assert_complete(series(28).next().unwrap().givens(), [2, 1], false) > 0);
    assert!(assert_complete(series(70).next().unwrap().givens(), [1, 2], false) > 0);
}

#[test]
fn a_seed_need_not_have_one_solution() {
    for seed in 0..3 {
        let mut open = *generate(seed).grid();
        let clues = Vec::from_iter(open.clues());
        clues[..2].iter().for_each(|&(cell, _)| open.clear(cell));
        assert!(assert_complete((&open).into(), [0, 2], false) > 0);
        open.set(clues[0].0, clues[1].1);
        open.set(clues[1].0, clues[1].1);
        assert_complete((&open).into(), [1, 1], false);
    }
    assert_eq!(assert_complete((&Grid::EMPTY).into(), [1, 1], false), 0);
}

#[test]
fn so_are_those_of_boards_and_variants() {
    let series = |size, rules: &str| {
        let variety = rules.parse().unwrap_or_default();
        Generator { variety, shape: Shape::of_size(size).unwrap(), ..Generator::new(2) }.puzzles()
    };
    for seed in series(4, "").take(3).chain(series(4, "diagonal").take(2)) {
        assert!(assert_complete(seed.givens(), [2, 2], false) > 0);
        assert_complete(seed.givens(), [1, 3], false);
        assert_complete(seed.givens(), [3, 3], true);
    }
    for seed in series(6, "").take(2).chain(series(6, "anti-king").take(2)) {
        assert!(assert_complete(seed.givens(), [1, 1], false) > 0);
    }
    assert!(assert_complete(series(4, "killer").next().unwrap().givens(), [0, 1], false) > 0);
}

fn pattern_of(puzzle: &Puzzle) -> Pattern {
    puzzle.to_string().parse().unwrap()
}

#[test]
fn a_pattern_is_met_at_any_size() {
    for (size, clues) in [(4, 4), (6, 10), (9, 22), (12, 60), (16, 130)] {
        let series = Generator { shape: Shape::of_size(size).unwrap(), ..Generator::new(1) };
        let pattern = pattern_of(
            &Generator { clues: Some(clues..=clues), ..series.clone() }.puzzles().next().unwrap(),
        );
        for puzzle in (Generator { pattern: Some(pattern.clone()), ..series }).puzzles().take(6) {
            assert!(pattern_of(&puzzle) == pattern && is_unique(puzzle.givens()), "{puzzle}");
        }
    }
}

#[test]
fn a_pattern_is_read_as_people_type_it() {
    let plain: Pattern = "x..x.x....x.x..x".parse().unwrap();
    let boxed =
        "\u{feff}# mine\r\nX . | . x\r\n. 3 | . .\r\n----+----\r\n. . | 1 .\r\n4 . | . 2\r\n";
    for text in
        [boxed, "1002010000304001", "x--x -x-- --x- x--x", "x,_,_,x\n_,x,_,_\n_,_,x,_\nx,_,_,x"]
    {
        assert_eq!(text.parse(), Ok(plain.clone()), "{text}");
    }
    for (text, cause) in
        [("xooxoxooooxoxoox", "'o'"), ("x..x.x....x.x..", "15 cells"), ("", "0 cells")]
    {
        assert!(text.parse::<Pattern>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn searches_give_what_they_were_asked_for() {
    for puzzle in (Generator { clues: Some(18..=19), ..Generator::new(1) }).puzzles().take(10) {
        assert!(puzzle.grid().clue_count() <= 19 && is_unique(puzzle.givens()), "{puzzle}");
    }
    let least = Score::from_tenths(91);
    let wanted = Difficulty::new(None, Some(least..=Score::MAX), None).unwrap();
    let never = AtomicBool::new(false);
    let series = Generator { difficulty: wanted, ..Generator::new(1) };
    let hard = series.attempts(0..100, &never).find_map(|it| it.puzzle).unwrap();
    assert!(Position::new(hard.grid()).unwrap().rate_up_to(least).er() >= least, "{hard}");
    assert_eq!(ninefold_generate::minimize(hard.grid()).as_ref(), Ok(&hard));

    let wanted = Difficulty::new(None, None, Some(Technique::NakedQuad)).unwrap();
    let series =
        Generator { difficulty: wanted, symmetry: Symmetry::HalfTurn, ..Generator::new(1) };
    let quad = series.attempts(0..100, &never).find_map(|it| it.puzzle).unwrap();
    let hardest = Position::new(quad.grid()).unwrap().explain().map(|step| step.technique()).max();
    assert!(hardest == Some(Technique::NakedQuad) && Symmetry::HalfTurn.fits(quad.givens()));
}
