//! `canon`, `shuffle` and `dedupe`, end to end.

use crate::common::{Folder, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, ninefold};
use ninefold_core::Grid;
use ninefold_generate::Generator;
use ninefold_symmetry::{canonical, shuffle};

fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

fn lines<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

fn different_puzzles(count: u64) -> Vec<Grid> {
    Generator::new(1).batch(0..count).iter().map(|puzzle| *puzzle.grid()).collect()
}

#[test]
fn canon_takes_any_grid_and_reports_a_bad_line() {
    let grids = [PUZZLE, SOLUTION, TWO_SOLUTIONS, INVALID, &".".repeat(81)].map(grid);
    let input = format!("{}{}\n{}", lines(&grids[..2]), &PUZZLE[1..], lines(&grids[2..]));
    let outcome = ninefold(&["canon"], input).fails(1, "<stdin>:3:");
    assert_eq!(outcome.stdout, lines(grids.iter().map(canonical)));
}

#[test]
fn shuffle_writes_the_copies_of_each_puzzle_together() {
    let input = lines([PUZZLE, TWO_SOLUTIONS]);
    let copies = ninefold(&["shuffle", "-n", "3", "--seed", "5"], &input).success();
    let forms = [PUZZLE, TWO_SOLUTIONS].map(|puzzle| [canonical(&grid(puzzle)); 3]);
    assert_eq!(ninefold(&["canon"], &copies).success(), lines(forms.as_flattened()));
    assert_eq!(ninefold(&["dedupe", "--by", "exact"], &copies).success(), copies);
    assert_eq!(copies.lines().next().map(grid), Some(shuffle(&grid(PUZZLE), 5)));
}

#[test]
fn shuffle_reports_a_seed_that_repeats_the_run() {
    let first = ninefold(&["shuffle", PUZZLE], "");
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(ninefold(&["shuffle", PUZZLE, "--seed", seed], "").success(), first.stdout);
}

#[test]
fn a_stored_solution_goes_along_and_other_columns_stay() {
    let input = format!("id,puzzle,solution\n7,{PUZZLE},{SOLUTION}\n8,{PUZZLE},\n");
    for command in [&["canon", "-f", "csv"][..], &["shuffle", "--seed", "1", "-f", "csv"]] {
        let output = ninefold(command, &input).success();
        let rows: Vec<Vec<&str>> = output.lines().map(|row| row.split(',').collect()).collect();
        assert_eq!(rows[0], ["id", "puzzle", "solution"]);
        assert!(rows[1][0] == "7" && rows[1][1] != PUZZLE, "{output}");
        assert!(grid(rows[1][1]).is_solved_by(&grid(rows[1][2])), "{output}");
        assert_eq!([rows[2][0], rows[2][2]], ["8", ""]);
    }
}

#[test]
fn a_stored_solution_that_cannot_go_along_is_reported() {
    let input = format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{PUZZLE},{}\n", &SOLUTION[1..]);
    let outcome = ninefold(&["canon", "-f", "csv"], input)
        .fails(2, "<stdin>:3: \"solution\" speaks of the old");
    assert_eq!(outcome.stdout.lines().count(), 2);
}

#[test]
fn dedupe_has_three_strengths() {
    let mut easier = grid(SOLUTION);
    easier.clear("r1c1".parse().unwrap());
    let grids = [grid(PUZZLE), grid(PUZZLE), shuffle(&grid(PUZZLE), 1), shuffle(&easier, 1)];
    for (by, kept) in [("exact", &[0, 2, 3][..]), ("puzzle", &[0, 3]), ("solution", &[0])] {
        let output = ninefold(&["dedupe", "--by", by], lines(grids)).success();
        assert_eq!(output, lines(kept.iter().map(|&index| grids[index])), "{by}");
    }
}

#[test]
fn dedupe_keeps_the_first_with_its_columns_on_any_number_of_threads() {
    let originals = different_puzzles(1500);
    let all = originals.iter().copied().chain(originals.iter().map(|puzzle| shuffle(puzzle, 1)));
    let rows: Vec<_> = all.zip(1..).map(|(puzzle, id)| format!("{id},{puzzle}")).collect();
    for threads in ["1", "4"] {
        let output = ninefold(
            &["dedupe", "-f", "csv", "-j", threads],
            format!("id,puzzle\n{}", lines(&rows)),
        );
        assert_eq!(output.success(), format!("id,puzzle\n{}", lines(&rows[..1500])));
    }
}

#[test]
fn dedupe_by_solution_reports_puzzles_without_exactly_one() {
    let outcome = ninefold(&["dedupe", "--by", "solution"], lines([TWO_SOLUTIONS, PUZZLE]));
    let outcome = outcome.fails(1, "<stdin>:1: the puzzle has more than one solution");
    assert_eq!(outcome.stdout, lines([PUZZLE]));
}

#[test]
fn dedupe_against_tells_leaks_from_repeats() {
    let [a, b, c] = different_puzzles(3)[..] else { unreachable!() };
    let folder = Folder::new();
    folder.write("a.txt", lines([a])).write("b.txt", lines([b]));
    let input = lines([shuffle(&a, 1), c, shuffle(&c, 1), shuffle(&b, 1), a]);
    let outcome = folder.run(&["dedupe", "--against", "a.txt", "--against", "b.txt"], input);
    assert_eq!(
        outcome.stderr,
        "5 puzzles: 1 kept, 1 repeated, 3 leaked (3 by puzzle, 0 by solution)\n"
    );
    assert_eq!(outcome.success(), lines([c]));
}

#[test]
fn dedupe_against_writes_nothing_without_the_other_side_and_never_overwrites_it() {
    let folder = Folder::new();
    folder.write("train.txt", lines([SOLUTION]));
    let missing = folder.run(&["dedupe", "--against", "tarin.txt"], PUZZLE).fails(2, "tarin.txt");
    assert_eq!(missing.stdout, "");
    folder.run(&["dedupe", "--against", "-"], PUZZLE).fails(2, "cannot be both");
    let overwrite = ["dedupe", "--against", "train.txt", "-o", "train.txt"];
    folder.run(&overwrite, PUZZLE).fails(2, "is also an input");
    assert_eq!(folder.read("train.txt"), lines([SOLUTION]));
}

#[test]
fn every_column_of_answers_follows_its_puzzle() {
    let solved = format!("puzzle,solution,ninefold_solution\n{PUZZLE},{SOLUTION},{SOLUTION}\n");
    let unusual = format!("input,output\n{PUZZLE},{SOLUTION}\n");
    let late = format!("input,output\n{PUZZLE},\n{PUZZLE},{SOLUTION}\n");
    let flag = ["--solution-column", "output"];
    for command in [&["shuffle", "--seed", "1"][..], &["canon"]] {
        for (table, flags) in [(&solved, &[][..]), (&unusual, &[]), (&late, &flag)] {
            let output = ninefold(&[command, flags, &["-f", "csv"]].concat(), table).success();
            let (puzzle, answers) = output.lines().last().unwrap().split_once(',').unwrap();
            assert_ne!(puzzle, PUZZLE);
            let solution = ninefold(&["solve", puzzle], "").success();
            assert!(answers.split(',').all(|answer| answer == solution.trim()), "{output}");
        }
    }
}
