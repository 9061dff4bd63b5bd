//! With no flag, no puzzle and no solution turns up twice where it should not.

use std::collections::HashSet;

use crate::common::{Folder, Outcome, PUZZLE, SOLUTION, TWO_SOLUTIONS};

trait Line {
    fn line(&self, command: &str, stdin: &str) -> Outcome;
}

impl Line for Folder {
    fn line(&self, command: &str, stdin: &str) -> Outcome {
        self.run(&Vec::from_iter(command.split_whitespace()), stdin)
    }
}

fn output(command: &str, stdin: &str) -> String {
    Folder::new().line(command, stdin).success()
}

fn distinct(text: &str) -> usize {
    HashSet::<_>::from_iter(text.lines()).len()
}

#[test]
fn requests_for_different_kinds_of_puzzle_share_no_solution() {
    let kinds = [
        "",
        "--clues 30..35",
        "--clues 24..29",
        "--symmetry mirror",
        "--level easy",
        "--level easy --clues 30..35",
        "--rating ..2",
        "--technique hidden-single",
    ];
    let puzzles = kinds.map(|kind| output(&format!("generate -n 20 --seed 1 {kind}"), ""));
    assert_eq!(distinct(&output("solve", &puzzles.concat())), 20 * kinds.len());
}

#[test]
fn small_puzzles_never_repeat_and_may_run_out() {
    let many = output("generate --size 4 -n 2000 --seed 1 -j 1", "");
    assert_eq!(distinct(&many), 2000);
    assert_eq!(output("generate --size 4 -n 2000 --seed 1 -j 3", ""), many);
    let all = "generate --size 4 --clues 16 -n 300 --seed 1 --max-attempts 3000";
    let outcome = Folder::new().line(all, "").fails(1, "ran out at 288 of 300");
    assert_eq!(distinct(&outcome.stdout), 288);
}

#[test]
fn a_puzzle_with_fewer_clues_stays_with_its_original_or_is_a_leak() {
    for (size, clues) in [(9, 40), (8, 36)] {
        let folder = Folder::new();
        let easy = output(&format!("generate --size {size} --clues {clues} -n 30 --seed 1"), "");
        let fewer = output("shuffle --seed 1", &output("minimize", &easy));
        folder.line("split --into a=50,b=50 -o new/{}.txt", &(easy.clone() + &fewer)).success();
        let classes = |part| {
            let solutions = output("solve", &folder.read(&format!("new/{part}.txt")));
            distinct(&output("canon", &solutions))
        };
        assert_eq!(classes("a") + classes("b"), 30);

        folder.write("train.txt", &easy);
        let test = format!("{fewer}{}\n", easy.lines().last().unwrap());
        let outcome = folder.line("dedupe --against train.txt --report why.csv", &test);
        outcome.fails(0, "0 kept, 0 repeated, 31 leaked (1 by puzzle, 30 by solution)");
        assert!(folder.read("why.csv").ends_with(",30,solution\n<stdin>,31,train.txt,30,puzzle\n"));
        assert_eq!(folder.line("dedupe --against train.txt --by puzzle", &test).success(), fewer);
    }
}

#[test]
fn repeats_and_small_or_ambiguous_puzzles_go_by_their_own_class() {
    let folder = Folder::new();
    folder.write("train.txt", TWO_SOLUTIONS);
    let input = format!("{PUZZLE}\n{SOLUTION}\n{TWO_SOLUTIONS}\n");
    let outcome = folder.line("dedupe --against train.txt", &input);
    outcome.fails(0, "2 kept, 0 repeated, 1 leaked (1 by puzzle, 0 by solution)");

    let small = output("generate --size 4 -n 400 --seed 1", "");
    folder.line("split --into a=50,b=50 -o {}.txt", &small).success();
    folder.line("dedupe a.txt --against b.txt", "").fails(0, " 0 leaked");
    let classes = distinct(&output("canon", &small));
    assert!(classes <= 36 && output("dedupe", &small).lines().count() == classes);
    assert!(output("stats -f json", &small).contains(&format!("\"repeats\": {}", 400 - classes)));
}

#[test]
fn split_stops_if_one_solution_swamps_the_shares() {
    let folder = Folder::new();
    let cousins = output("minimize", &output("shuffle -n 40 --seed 1", SOLUTION));
    let split = "split --into train=80,test=20 -o {}.txt";
    folder.line(split, &cousins).fails(2, "40 of the 40 puzzles").fails(2, "--by puzzle");
    assert_eq!(folder.files(), [""; 0]);
    folder.line(&format!("{split} --by puzzle"), &cousins).success();
    folder.line(split, &(cousins + &output("generate -n 200 --seed 1", ""))).success();
}

#[test]
fn a_puzzle_is_the_same_as_81_characters_and_as_729() {
    let marks = |symbol: char| {
        String::from_iter(('1'..='9').map(|it| if [it, '.'].contains(&symbol) { it } else { '.' }))
    };
    let folder = Folder::new();
    folder
        .write("short.txt", PUZZLE)
        .write("long.txt", String::from_iter(PUZZLE.chars().map(marks)));
    folder.line("dedupe short.txt long.txt", "").fails(0, "1 kept, 1 repeated");
}

#[test]
fn the_paths_after_against_are_all_references_if_an_input_stands_before() {
    let folder = Folder::new();
    let puzzles = output("generate -n 3 --seed 1", "");
    let [a, b, c] = Vec::from_iter(puzzles.lines())[..] else { unreachable!() };
    folder.write("test", &puzzles).write("a", a).write("b", b);
    for paths in ["test --against a b", "- --against a b", "--against a --against b test"] {
        assert_eq!(folder.line(&format!("dedupe {paths}"), &puzzles).success().trim(), c);
    }
    folder.line("dedupe --against a test", "").fails(0, "3 puzzles: 2 kept");
    folder.line("dedupe --against a b test", "").fails(2, "Put those first");
}

#[test]
fn a_reference_with_a_bad_record_proves_nothing() {
    let folder = Folder::new();
    folder.write("train.txt", format!("{TWO_SOLUTIONS}\n{}\n", &PUZZLE[1..]));
    folder.line("dedupe --against train.txt -o clean.txt", PUZZLE).fails(2, "nothing was written");
    assert_eq!(folder.files(), ["train.txt"]);
}

#[test]
fn a_puzzle_that_stands_again_gets_other_copies() {
    let input = format!("{PUZZLE}\n").repeat(3000);
    let copies = output("shuffle -n 2 --seed 1 -j 1", &input);
    assert_eq!(distinct(&copies), 6000);
    assert_eq!(output("shuffle -n 2 --seed 1 -j 3", &input), copies);
}
