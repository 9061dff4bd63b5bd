//! The general solver, on problems that have nothing to do with Sudoku.

use std::ops::ControlFlow;

use ninefold_dlx::{ExactCover, OptionError, Step};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Every solution that includes `given`, sorted within and without.
fn solutions(problem: &ExactCover, given: &[usize]) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    let _ = problem.search(given, |step| {
        if let Step::Solution(options) = step {
            all.push(options.to_vec());
        }
        ControlFlow::Continue(())
    });
    all.iter_mut().for_each(|options| options.sort_unstable());
    all.sort();
    all
}

/// The example in Knuth's paper, with its items A to G as 0 to 6.
fn knuths_example() -> ExactCover {
    let mut problem = ExactCover::new(7);
    for items in [&[2, 4, 5][..], &[0, 3, 6], &[1, 2, 5], &[0, 3], &[1, 6], &[3, 4, 6]] {
        problem.add_option(items).unwrap();
    }
    problem
}

fn queens(n: usize) -> ExactCover {
    let diagonals = 2 * n - 1;
    let mut problem = ExactCover::with_secondary(2 * n, 2 * diagonals);
    for rank in 0..n {
        for file in 0..n {
            let (rising, falling) = (rank + file, diagonals + n - 1 + rank - file);
            problem.add_option(&[rank, n + file, 2 * n + rising, 2 * n + falling]).unwrap();
        }
    }
    problem
}

#[test]
fn solves_knuths_example() {
    assert_eq!(solutions(&knuths_example(), &[]), [[0, 3, 4]]);
}

#[test]
fn counts_n_queens() {
    let counts: Vec<usize> = (1..=9).map(|n| solutions(&queens(n), &[]).len()).collect();
    assert_eq!(counts, [1, 0, 0, 2, 10, 4, 40, 92, 352]);
}

#[test]
fn given_options_narrow_the_search() {
    let problem = knuths_example();
    assert_eq!(solutions(&problem, &[3]), [[0, 3, 4]]);
    for hopeless in [&[1][..], &[1, 3], &[3, 3], &[6]] {
        assert!(solutions(&problem, hopeless).is_empty(), "{hopeless:?}");
    }
}

#[test]
fn no_items_have_one_cover_and_no_options_have_none() {
    assert_eq!(ExactCover::new(0).first_solution(), Some(vec![]));
    assert_eq!(ExactCover::new(1).first_solution(), None);
}

#[test]
fn a_bad_option_is_refused_and_leaves_no_mark() {
    let mut problem = ExactCover::with_secondary(2, 1);
    assert_eq!(problem.add_option(&[0, 3]), Err(OptionError::UnknownItem(3)));
    assert_eq!(problem.add_option(&[1, 0, 1]), Err(OptionError::RepeatedItem(1)));
    assert_eq!(problem.add_option(&[2]), Err(OptionError::NoPrimaryItem));
    assert_eq!(problem.add_option(&[]), Err(OptionError::NoPrimaryItem));
    assert_eq!(problem.add_option(&[1, 0]), Ok(0));
    assert_eq!(solutions(&problem, &[]), [[0]]);
}

#[test]
fn agrees_with_trying_every_subset() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut found = 0;
    for _ in 0..200 {
        let mut problem = ExactCover::with_secondary(4, 2);
        let mut options = 0;
        while options < 9 {
            let items: Vec<usize> = (0..6).filter(|_| rng.random_bool(0.3)).collect();
            options += usize::from(problem.add_option(&items).is_ok());
        }
        let mut expected: Vec<Vec<usize>> = (0..1 << options)
            .map(|subset| (0..options).filter(|option| subset >> option & 1 == 1).collect())
            .filter(|subset: &Vec<usize>| problem.is_solved_by(subset))
            .collect();
        expected.sort();
        assert_eq!(solutions(&problem, &[]), expected);
        found += expected.len();
    }
    assert!(found > 100, "too few of the problems had solutions: {found}");
}
