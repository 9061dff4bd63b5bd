//! A puzzle gets the same report in any lane of any batch as it gets alone.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use ninefold_core::{Cell, Digit, End, Grid, Limits, Report, Solver, Status};
use ninefold_simd::{Level, Simd};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Each of these takes the search past its patience, and on to the clause learner.
const TRAPS: [&str; 3] = [
    "..3....6....2..........7.......1.....7..6......2....8...47.........3.4...........",
    ".1....6...3.............8........2...............6.5....582.......6...4...4......",
    "9.1.8............2.......3..3.7..........5....2.8....................9........8..",
];

fn up_to(solutions: u64) -> Limits {
    Limits::up_to(NonZeroU64::new(solutions).unwrap())
}

/// Grids cut from random solutions, half of them with a wrong digit: all four kinds occur.
fn mixed_grids(seed: u64, how_many: usize) -> Vec<Grid> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut solver = Simd::new();
    let mut random_grid = || {
        let (mut cells, mut grid) = (Cell::ALL, Grid::EMPTY);
        cells.shuffle(&mut rng);
        cells[..6].iter().zip(Digit::ALL).for_each(|(&cell, digit)| grid.set(cell, digit));
        let mut grid = *solver.solve(&grid, Limits::FIRST).solution().unwrap().grid();
        cells[..rng.random_range(40..62)].iter().for_each(|&cell| grid.clear(cell));
        if rng.random() {
            grid.set(cells[0], *Digit::ALL.choose(&mut rng).unwrap());
        }
        grid
    };
    (0..how_many).map(|_| random_grid()).collect()
}

fn alone(grids: &[Grid], limits: Limits) -> Vec<Report> {
    let mut solver = Simd::new();
    grids.iter().map(|grid| solver.solve(grid, limits)).collect()
}

#[track_caller]
fn assert_batch_gives(solver: &mut Simd, grids: &[Grid], limits: Limits, expected: &[Report]) {
    let mut reports = Vec::new();
    solver.solve_batch(grids, limits, &mut reports);
    assert_eq!(reports.len(), grids.len());
    for ((grid, report), expected) in grids.iter().zip(&reports).zip(expected) {
        assert_eq!(report, expected, "{grid} with {limits:?} in a batch of {}", grids.len());
    }
}

/// An independent count: no propagation, and only the plain rules.
fn plain_count(mut grid: Grid, limit: u64) -> u64 {
    let blanks = Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none());
    let Some(cell) = blanks.min_by_key(|&cell| grid.candidates(cell).len()) else { return 1 };
    let mut count = 0;
    for digit in grid.candidates(cell) {
        if count < limit {
            grid.set(cell, digit);
            count += plain_count(grid, limit - count);
        }
    }
    count
}

#[test]
fn a_batch_agrees_with_a_plain_search() {
    let grids = mixed_grids(1, 600);
    let mut reports = Vec::new();
    Simd::new().solve_batch(&grids, up_to(5), &mut reports);
    for (grid, report) in grids.iter().zip(&reports) {
        match grid.validate() {
            Err(clash) => assert_eq!(*report, Report::invalid(clash)),
            Ok(()) => assert_eq!(report.count(), plain_count(*grid, 5), "{grid}"),
        }
        assert!(report.solution().is_none_or(|solution| grid.is_solved_by(solution.grid())));
    }
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid] {
        assert!(reports.iter().any(|report| report.status() == status), "no grid is {status}");
    }
}

#[test]
fn limits_and_budgets_end_a_lane_where_they_end_a_lone_search() {
    let grids = mixed_grids(2, 1500);
    let budgets = [0, 1, 2, 7].map(|nodes| Limits::UNIQUE.with_max_nodes(nodes));
    for limits in [Limits::FIRST, Limits::UNIQUE, up_to(30)].into_iter().chain(budgets) {
        let expected = alone(&grids, limits);
        for level in Level::available() {
            assert_batch_gives(&mut Simd::with_level(level), &grids, limits, &expected);
        }
    }
}

#[test]
fn every_batch_length_past_twice_the_most_lanes() {
    let grids = mixed_grids(3, 1030);
    let expected = alone(&grids, Limits::UNIQUE);
    for level in Level::available() {
        let mut solver = Simd::with_level(level);
        for length in 0..=grids.len() {
            assert_batch_gives(&mut solver, &grids[..length], Limits::UNIQUE, &expected);
        }
    }
}

#[test]
fn a_broken_puzzle_in_each_lane_harms_no_other() {
    let mut good = mixed_grids(4, 2000);
    good.retain(|grid| Simd::new().solve(grid, Limits::FIRST).count() == 1);
    let good = &good[..512];
    let expected = alone(good, Limits::UNIQUE);
    let broken = Grid::from_values([9; 81]).unwrap();
    for level in Level::available() {
        let mut solver = Simd::with_level(level);
        for lane in 0..good.len() {
            let (mut grids, mut expected) = (good.to_vec(), expected.clone());
            (grids[lane], expected[lane]) =
                (broken, Report::invalid(broken.validate().unwrap_err()));
            assert_batch_gives(&mut solver, &grids, Limits::UNIQUE, &expected);
        }
    }
}

#[test]
fn every_clash_is_refused_before_any_guess() {
    let mut grids = Vec::new();
    for cell in Cell::ALL {
        for &peer in cell.peers().iter().filter(|&&peer| peer > cell) {
            for digit in Digit::ALL {
                let mut grid = Grid::EMPTY;
                grid.set(cell, digit);
                grid.set(peer, digit);
                grids.push(grid);
            }
        }
    }
    let expected: Vec<_> =
        grids.iter().map(|grid| Report::invalid(grid.validate().unwrap_err())).collect();
    assert_eq!(alone(&grids, Limits::UNIQUE), expected);
    assert_batch_gives(&mut Simd::new(), &grids, Limits::UNIQUE, &expected);
}

#[test]
fn trapped_lanes_escape_as_a_lone_search_does() {
    let traps = TRAPS.map(|line| line.parse::<Grid>().unwrap());
    let expected = alone(&traps, Limits::UNIQUE);
    assert!(expected.iter().all(|report| (4096..20_000).contains(&report.nodes())), "{expected:?}");
    // The smaller batch is draining when it is trapped, and the larger still fills most lanes.
    for copies in [24, 130] {
        let (grids, expected) = (traps.repeat(copies), expected.repeat(copies));
        assert_batch_gives(&mut Simd::new(), &grids, Limits::UNIQUE, &expected);
    }
}

#[test]
fn the_worst_known_traps_end_within_the_stated_bound() {
    let traps = [
        "..................3.....2.4..15.3....5....3.....4.28...3.2.4........9......3....9",
        "....15.....3....12....23.......5194.....39..7...........7.......15.....3.........",
    ];
    for trap in traps.map(|line| line.parse::<Grid>().unwrap()) {
        let report = Simd::new().solve(&trap, Limits::UNIQUE.with_max_nodes(4_200));
        assert_eq!(report.status(), Status::Unsolvable, "{trap}");
    }
}

#[test]
fn lanes_that_work_ahead_change_no_report() {
    // The sparse grids outlast the rest, and have far more solutions than any limit here.
    let mut grids = mixed_grids(6, 150);
    for grid in grids.iter_mut().step_by(5) {
        Cell::ALL[30..].iter().for_each(|&cell| grid.clear(cell));
    }
    let budgets = [3, 20, 60].map(|nodes| up_to(9).with_max_nodes(nodes));
    for limits in [Limits::FIRST, Limits::UNIQUE, up_to(700)].into_iter().chain(budgets) {
        let expected = alone(&grids, limits);
        for level in Level::available() {
            assert_batch_gives(&mut Simd::with_level(level), &grids, limits, &expected);
        }
    }
}

#[test]
fn counting_in_every_lane_gives_the_ordered_count() {
    let many = ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";
    let mut grids = mixed_grids(5, 20);
    grids.extend([many].iter().chain(&TRAPS).map(|line| line.parse::<Grid>().unwrap()));
    grids.push(Grid::EMPTY);
    for (limit, end) in [(10_105, End::Enough), (10_106, End::Enough), (10_107, End::Exhausted)] {
        let expected = alone(&grids, up_to(limit));
        assert_eq!((expected[20].count(), expected[20].end()), (limit.min(10_106), end));
        for level in Level::available() {
            let mut reports = Vec::new();
            Simd::with_level(level).count_batch(&grids, up_to(limit), &mut reports);
            let outcomes = |reports: &[Report]| {
                reports.iter().map(|r| (r.count(), r.end())).collect::<Vec<_>>()
            };
            assert_eq!(outcomes(&reports), outcomes(&expected), "{level}");
        }
    }
}

#[test]
fn an_escape_lists_no_solution_twice() {
    let mut listed = 0;
    for trap in TRAPS.map(|line| line.parse::<Grid>().unwrap()) {
        let mut seen = std::collections::HashSet::new();
        Simd::new().list(&trap, up_to(500), &mut |solution| {
            assert!(trap.is_solved_by(solution.grid()) && seen.insert(*solution));
            ControlFlow::Continue(())
        });
        listed += seen.len();
    }
    assert!(listed >= 500);
}

#[test]
fn lines_get_the_solutions_of_their_grids_as_far_as_the_first_without_one() {
    let mut grids = mixed_grids(9, 2500);
    let mut solver = Simd::new();
    let unsolved = *grids.iter().find(|it| solver.solve(it, Limits::FIRST).count() == 0).unwrap();
    grids.retain(|grid| solver.solve(grid, Limits::FIRST).count() == 1);
    let reports = alone(&grids, Limits::UNIQUE);
    let spoilers = [unsolved.to_string(), "x".repeat(81), format!("{}:", "0".repeat(80))];
    let cuts = [0, 1, 63, 64, 700, grids.len()].into_iter().zip(spoilers.iter().cycle());
    for ((cut, spoiler), end) in cuts.flat_map(|cut| [(cut, "\n"), (cut, "\r\n")]) {
        let mut lines = Vec::from_iter(grids.iter().map(Grid::to_string));
        lines.insert(cut, spoiler.clone());
        let text = lines.join(end) + end;
        let line = |report: &Report| format!("{}\n", report.solution().unwrap()).into_bytes();
        let expected = &reports[..cut];
        for level in Level::available() {
            let (mut solutions, text) =
                (vec![b'\n'; lines.len() * 82], (text.as_bytes(), 81 + end.len()));
            let statuses =
                Simd::with_level(level).solve_lines(text, (&mut solutions, 82), Limits::UNIQUE);
            solutions.truncate(cut * 82);
            assert_eq!(statuses, Vec::from_iter(expected.iter().map(Report::status)), "{level}");
            assert!(solutions == Vec::from_iter(expected.iter().flat_map(line)), "{level}");
        }
    }
}
