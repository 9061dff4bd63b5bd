//! Puzzles whose pencil marks are givens, made and judged by a plain search of their own.

mod common;

use common::{assert_sound, random_solution};
use ninefold_core::{Board, Candidates, Cell, Digit, Grid, Solution};
use ninefold_logic::{Position, Technique, only_solution};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

type Marks = [Candidates; 81];

/// Whether the `open` cells can be filled from their marks.
fn can_fill(marks: &Marks, open: &[Cell]) -> bool {
    let Some(&cell) = open.iter().min_by_key(|cell| marks[cell.index()].len()) else { return true };
    let rest: Vec<Cell> = open.iter().copied().filter(|&other| other != cell).collect();
    marks[cell.index()].iter().any(|digit| {
        let mut marks = *marks;
        cell.peers().iter().for_each(|peer| marks[peer.index()].remove(digit));
        can_fill(&marks, &rest)
    })
}

fn given(grid: &Grid, marks: &Marks, solution: &Solution) -> Position {
    Position::assume_unique(&Board::from(grid).marked(marks)).with_solution(solution.grid().into())
}

/// Starts from a solution with `clues` digits given, and adds marks while it stays the only one.
fn puzzle(rng: &mut Pcg64, clues: usize, tries: usize) -> (Position, Solution) {
    let solution = random_solution(rng);
    let mut cells = Cell::ALL;
    cells.shuffle(rng);
    let mut grid = Grid::EMPTY;
    cells[..clues].iter().for_each(|&cell| grid.set(cell, solution.get(cell)));
    let mut marks: Marks = Cell::ALL.map(|cell| solution.get(cell).into());
    let mut extras: Vec<_> =
        cells[clues..].iter().flat_map(|&cell| Digit::ALL.map(|digit| (cell, digit))).collect();
    extras.shuffle(rng);
    for (cell, digit) in extras.into_iter().take(tries) {
        let mut trial = marks;
        trial[cell.index()] = digit.into();
        if !can_fill(&trial, &Cell::ALL) {
            marks[cell.index()].insert(digit);
        }
    }
    (given(&grid, &marks, &solution), solution)
}

#[test]
fn every_step_keeps_to_the_solution_that_the_marks_allow() {
    use Technique::*;
    let mut rng = Pcg64::seed_from_u64(7);
    for (clues, tries) in [(0, 230), (12, 330), (20, 729), (24, 729)].repeat(3) {
        let (start, solution) = puzzle(&mut rng, clues, tries);
        assert!(only_solution(&start.board().to_grid().unwrap()).is_err());
        let steps = Vec::from_iter(start.explain());
        for step in &steps {
            assert_sound(step, &solution);
            let from_uniqueness =
                [UniqueRectangle, UniqueLoop, HiddenRectangle, AvoidableRectangle, Bug];
            assert!(from_uniqueness.iter().all(|&kind| step.position().find(kind).is_none()));
        }
        assert_eq!(steps.last().unwrap().after().board(), solution.grid().into());
        for &technique in Technique::ALL {
            start.find(technique).inspect(|step| assert_sound(step, &solution));
        }
        start.hint().iter().for_each(|step| assert_sound(step, &solution));
        assert!(start.rate().is_exact());
    }
}

#[test]
fn contradiction_refutes_every_false_mark() {
    let (start, _) = puzzle(&mut Pcg64::seed_from_u64(8), 0, 200);
    let marks: usize = Cell::ALL.iter().map(|&cell| start.candidates(cell).len()).sum();
    assert_eq!(start.find_all(Technique::Contradiction).len(), marks - 81);
}

#[test]
fn a_grid_that_only_its_marks_make_unique_is_solved() {
    let marks = "\
        9 1367 123 37 14678 1234678 5 13468 1346 \
        167 1367 8 1379 5 134679 169 2 13469 \
        1256 4 1235 1239 1689 123689 1689 7 1369 \
        157 2 6 4 179 1579 3 15 8 \
        157 137 1359 8 179 13579 4 156 2 \
        1457 1378 1345 6 17 12357 17 9 157 \
        1246 9 124 157 3 145678 12678 14568 14567 \
        8 16 7 159 1469 14569 1269 13456 134569 \
        3 5 14 179 2 146789 16789 1468 14679";
    let solution =
        "972364581638157924145289673726495318519873462483612795294738156867541239351926847";
    let solution = Solution::new(solution.parse().unwrap()).unwrap();
    let digits = |cell: &str| cell.bytes().filter_map(|byte| Digit::new(byte - b'0')).collect();
    let marks: Marks = Vec::from_iter(marks.split(' ').map(digits)).try_into().unwrap();
    let mut grid = Grid::EMPTY;
    for (cell, digits) in Cell::ALL.into_iter().zip(marks) {
        digits.single().inspect(|&digit| grid.set(cell, digit));
    }
    assert!(only_solution(&grid).is_err());
    let steps = Vec::from_iter(given(&grid, &marks, &solution).explain());
    steps.iter().for_each(|step| assert_sound(step, &solution));
    assert_eq!(steps.last().unwrap().after().board(), solution.grid().into());
}
