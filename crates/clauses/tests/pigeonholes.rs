//! Boards that only counting refutes.

use ninefold_clauses::Auto;
use ninefold_core::search::Search;
use ninefold_core::{Board, Candidates, Limits, Rules, Shape, Status};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const BUDGET: Limits = Limits::UNIQUE.with_max_nodes(2_000);

#[test]
fn five_digits_do_not_fit_four_cells() {
    for rows in [
        "14..3...25......25..14..3.......3...25..14......",
        ".9...G..7EC.....7.EC9.....G........GE.C7.9......",
        "G6.E...9..5.....9..5.G...E6.........E5.6G.9.....",
        "D......13.B8......B.83....1D.....183..BD........",
        ".C.67.3B........3..7....C6B.......B.6C....37....",
    ] {
        let board = format!("{:.<16}{rows:.<240}", "").parse().unwrap();
        assert_eq!(Auto::new().solve_board(&board, BUDGET).status(), Status::Unsolvable);
    }
}

#[test]
fn a_hard_corner_does_not_hide_an_easy_refutation() {
    let rows = "A.7.9.E.5.......3..5..86.9........4.....GDC.67....8DA..3..E.1F92";
    let board = format!("{rows:.<256}").parse().unwrap();
    let report = Auto::new().solve_board(&board, Limits::UNIQUE.with_max_nodes(5_000));
    assert_eq!(report.status(), Status::Unsolvable);
}

/// Pencil marks that leave `cells` cells of some unit only `digits` digits.
fn squeeze(marks: &mut [Candidates], rules: &Rules, [cells, digits]: [usize; 2], rng: &mut Pcg64) {
    let mut unit = rules.cells_of(rules.units()[rng.random_range(0..rules.units().len())]).to_vec();
    let mut all = Vec::from_iter(rules.digits());
    unit.shuffle(rng);
    all.shuffle(rng);
    let few = Candidates::from_iter(all.into_iter().take(digits));
    unit[..cells].iter().for_each(|cell| marks[cell.index()] &= few);
}

#[test]
fn no_crowd_of_any_size_runs_away() {
    let mut rng = Pcg64::seed_from_u64(1);
    for shape in [12, 16].map(|size| Shape::of_size(size).unwrap()) {
        let (rules, size) = (Rules::of(shape), shape.size());
        for crowd in [size / 3, size / 2, size - 3] {
            let mut in_a_unit = vec![rules.digits(); shape.cells()];
            squeeze(&mut in_a_unit, rules, [crowd, crowd - 1], &mut rng);
            // Some rows, spread over the bands, have one column too few for the digit 1.
            let spread = |line: usize| line * 7 % size;
            let in_rows = rules.cells().map(|cell| {
                let is_shut = spread(cell.row()) < crowd && spread(cell.column()) >= crowd - 1;
                rules.digits() - Candidates::of_value(is_shut.into())
            });
            for marks in [in_a_unit, in_rows.collect()] {
                let report = Auto::new()
                    .solve_board(&Board::empty(shape).with_marks(&marks).unwrap(), BUDGET);
                assert_eq!(report.status(), Status::Unsolvable, "{crowd} at {shape}");
            }
        }
    }
}
