//! Every search under random rules, against trying every 4×4 grid that has its rows and columns.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use ninefold_core::search::Tally;
use ninefold_core::{Board, Candidates, Cell, Constraint, Limits, Rules, Shape, Total, UnitKind};
use ninefold_operations::{Operation, Rate, Strategy};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// The 576 ways to fill 4×4 cells with no digit twice in a row or a column.
fn latin_squares() -> Vec<Vec<u8>> {
    let mut squares = vec![Vec::new()];
    for cell in 0..16 {
        let extend = |start: Vec<u8>| {
            let sees = |other: usize| other / 4 == cell / 4 || other % 4 == cell % 4;
            let fits = |&digit: &u8| (0..cell).all(|other| !sees(other) || start[other] != digit);
            Vec::from_iter((1..=4).filter(fits).map(|digit| [&start[..], &[digit]].concat()))
        };
        squares = squares.into_iter().flat_map(extend).collect();
    }
    squares
}

fn random_rules(rng: &mut Pcg64) -> Rules {
    let shape = Shape::of_size(4).unwrap();
    let mut cells = Vec::from_iter(shape.all_cells());
    let mut units = shape.units();
    units.truncate(if rng.random() { 8 } else { 12 });
    let mut constraints = Vec::new();
    for _ in 0..rng.random_range(1..4) {
        cells.shuffle(rng);
        let sum = |total| Constraint::Sum { cells: cells[..2].to_vec(), total };
        let partners = (0..4).map(|_| Candidates::from_bits(rng.random_range(1..16))).collect();
        match rng.random_range(0..4) {
            0 => units.push((UnitKind::Region, cells[..4].to_vec())),
            1 => constraints.push(sum(Total::Number(rng.random_range(2..9)))),
            2 => constraints.push(sum(Total::Cell(cells[2]))),
            _ => constraints.push(Constraint::Pair { cells: [cells[0], cells[1]], partners }),
        }
    }
    Rules::new(shape, units, constraints).unwrap()
}

fn obeys(digits: &[u8], rules: &Rules) -> bool {
    let at = |cell: &Cell| u16::from(digits[cell.index()]);
    let is_whole = |&unit| BTreeSet::from_iter(rules.cells_of(unit).iter().map(at)).len() == 4;
    let holds = |constraint: &Constraint| match constraint {
        Constraint::Sum { cells, total: Total::Number(n) } => {
            cells.iter().map(at).sum::<u16>() == *n
        }
        Constraint::Sum { cells, total: Total::Cell(c) } => {
            cells.iter().map(at).sum::<u16>() == at(c)
        }
        Constraint::Pair { cells: [a, b], partners } => {
            partners[usize::from(at(a)) - 1].bits() >> (at(b) - 1) & 1 == 1
        }
        _ => unreachable!(),
    };
    rules.units().iter().all(is_whole) && rules.constraints().iter().all(holds)
}

#[test]
fn every_search_finds_just_the_grids_that_obey_the_rules() {
    let (squares, mut rng, mut solvable) = (latin_squares(), Pcg64::seed_from_u64(1), 0);
    assert_eq!(squares.len(), 576);
    let mut searches = Vec::from_iter(Strategy::ALL.iter().flat_map(|s| Some((s, s.search()?))));
    for _ in 0..40 {
        let mut board = Board::under(Arc::new(random_rules(&mut rng)));
        let (cell, digit) = (board.shape().cell(rng.random_range(0..16)), rng.random_range(1..=4));
        board.set(cell, Candidates::of_value(digit).single().unwrap());
        let is_right = |grid: &&Vec<u8>| grid[cell.index()] == digit && obeys(grid, board.rules());
        let expected = Vec::from_iter(squares.iter().filter(is_right).cloned());
        solvable += usize::from(!expected.is_empty());
        for (strategy, search) in &mut searches {
            let mut found = Vec::new();
            let mut keep = |solution: &Board| {
                assert!(board.is_solved_by(solution));
                found.push(solution.values().to_vec());
                Continue(())
            };
            Tally::new(Limits::ALL).listing(&mut keep).run(search, &board);
            found.sort();
            assert!(found == expected, "{strategy} under {:?}", board.rules());
        }
    }
    assert!((20..40).contains(&solvable), "{solvable}");
}

#[test]
fn a_job_that_knows_only_the_plain_rules_refuses_others() {
    let diagonal = (UnitKind::Region, Cell::ALL.into_iter().step_by(10).collect());
    let units = [Shape::CLASSIC.units(), vec![diagonal]].concat();
    let board = Board::under(Arc::new(Rules::new(Shape::CLASSIC, units, Vec::new()).unwrap()));
    assert!(Rate::new().one(&board).unwrap_err().to_string().contains("plain rules only"));
}
