//! `rate`, `explain` and `hint`, as a user runs them.

use crate::common::{Folder, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, ninefold};
use serde_json::{Value, json};

/// Its first step is an X-wing on 1.
const X_WING: &str =
    "..536148..6.7845..84.92576.25964713831785294648619327553.47689...85396.4694218357";

fn objects(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// `PUZZLE` as a pencil-mark grid in which every empty cell has every digit but r1c3, a 4.
fn pencil_marks(r1c3: &str) -> String {
    let cell = |(index, digit): (usize, char)| match (index, digit) {
        (2, _) => r1c3.to_owned(),
        (_, '.') => "123456789".to_owned(),
        _ => digit.to_string(),
    };
    let cells: Vec<String> = PUZZLE.chars().enumerate().map(cell).collect();
    cells.chunks(9).map(|row| row.join(" ") + "\n").collect()
}

#[test]
fn rate_writes_the_rating_the_level_and_the_technique() {
    let outcome = ninefold(&["rate", PUZZLE, X_WING, SOLUTION], "");
    assert!(outcome.stderr.contains("3 puzzles") && outcome.stderr.contains("66.7% ####"));
    let expected = format!(
        "{PUZZLE} ED=1.2/1.2/1.2 easy hidden-single\n{X_WING} ED=4.2/4.2/3.2 hard xy-wing\n\
         {SOLUTION} ED=0.0/0.0/0.0 easy -\n"
    );
    assert_eq!(outcome.success(), expected);
}

#[test]
fn rate_marks_a_lower_bound() {
    let line = ninefold(&["rate", "--max-rating", "2.5", X_WING], "").success();
    assert_eq!(line, format!("{X_WING} ED=2.6+/2.6+/2.6+ hard -\n"));
    let jsonl = ninefold(&["rate", "--max-rating=2.5", "-fjsonl", X_WING], "").success();
    let object = &objects(&jsonl)[0];
    assert_eq!((&object["er"], &object["exact"]), (&json!(2.6), &json!(false)));
    ninefold(&["rate", "--max-rating", "hard", X_WING], "").fails(2, "such as 7.2");
}

#[test]
fn rate_keeps_columns_and_goes_on_past_flawed_puzzles() {
    let input = format!("id,puzzle\na,{TWO_SOLUTIONS}\nb,{PUZZLE}\n");
    let outcome = ninefold(&["rate", "-f", "csv"], input).fails(1, "r2c7");
    let expected = format!(
        "id,puzzle,er,ep,ed,exact,level,technique,line,status\na,{TWO_SOLUTIONS},,,,,,,2,multiple\n\
         b,{PUZZLE},1.2,1.2,1.2,true,easy,hidden-single,3,unique\n"
    );
    assert_eq!(outcome.stdout, expected);
}

#[test]
fn nothing_guesses_about_a_flawed_puzzle() {
    let flaws = [
        (INVALID, "twice in row 1"),
        (UNSOLVABLE, "nothing completes"),
        (TWO_SOLUTIONS, "differ at r2c7"),
    ];
    for (puzzle, reason) in flaws {
        assert_eq!(ninefold(&["explain", puzzle], "").fails(1, reason).stdout, "");
        assert_eq!(ninefold(&["hint", puzzle], "").fails(1, reason).stdout, "");
        assert!(!ninefold(&["rate", puzzle], "").fails(1, reason).stdout.contains("ED="));
    }
}

#[test]
fn explain_lists_every_step_of_every_puzzle_in_json() {
    let steps =
        objects(&ninefold(&["explain", "-f", "jsonl"], format!("{X_WING}\n{PUZZLE}\n")).success());
    assert_eq!(steps[0]["technique"], "x-wing");
    assert_eq!(steps[0]["eliminations"][0], json!({"cell": "r2c3", "digit": 1}));
    let mut grid = PUZZLE.as_bytes().to_vec();
    for step in steps.iter().filter(|step| step["line"] == 2) {
        let (placed, cell) = (&step["placements"][0], &step["placements"][0]["cell"]);
        let cell: ninefold_core::Cell = cell.as_str().unwrap().parse().unwrap();
        grid[cell.index()] = b'0' + placed["digit"].as_u64().unwrap() as u8;
    }
    assert_eq!(grid, SOLUTION.as_bytes());
}

#[test]
fn explain_writes_a_page_only_if_it_has_something_to_show() {
    let folder = Folder::new();
    folder.run(&["explain", INVALID, "--html", "none.html"], "").fails(1, "twice");
    folder
        .run(&["explain", "--html", "many.html"], format!("{PUZZLE}\n").repeat(201))
        .fails(2, "at most 200");
    folder.run(&["explain", X_WING, "--html", "one.html"], "").success();
    assert_eq!(folder.files(), ["one.html"]);
    assert!(folder.read("one.html").contains("fits only in rows 2 and 8"));
}

#[test]
fn hint_reveals_only_what_is_asked() {
    let hint = |reveal| ninefold(&["hint", PUZZLE, "--reveal", reveal], "").success();
    assert_eq!(hint("where"), "Look at box 2.\n");
    assert_eq!(hint("technique"), "Hidden single: look at box 2.\n");
    assert!(hint("step").contains("so r1c6 is 8."));
    let jsonl = ninefold(&["hint", PUZZLE, "--reveal=where", "-fjsonl"], "").success();
    let nudge = json!({"line": 1, "technique": null, "text": "Look at box 2.", "placements": [], "eliminations": []});
    assert_eq!(objects(&jsonl), [nudge]);
}

#[test]
fn hint_runs_on_to_a_placement() {
    let steps = objects(&ninefold(&["hint", X_WING, "-f", "jsonl"], "").success());
    // The X-wing plays no part in the next digit, so it is left out.
    assert_eq!(steps[0]["technique"], "remote-pair");
    assert_eq!(steps.last().unwrap()["placements"].as_array().unwrap().len(), 1);
    assert_eq!(
        ninefold(&["hint", PUZZLE, "--progress", SOLUTION], "").success(),
        "The puzzle is solved.\n"
    );
}

#[test]
fn hint_points_out_wrong_entries_first() {
    let hint = |start: &str| {
        ninefold(&["hint", PUZZLE, "--progress", &format!("{start}{}", &PUZZLE[3..])], "").success()
    };
    assert!(hint("531").starts_with("Your 1 at r1c3 is wrong. Take it out.\n"));
    assert!(hint("537").starts_with("Your 7 at r1c3 is wrong: it sees the 7 at r1c5."));
    assert!(hint("23.").starts_with("Your 2 at r1c1 is wrong: that cell has the clue 5."));
    assert!(!hint("..4").contains("wrong"));
    ninefold(&["hint", PUZZLE, "--progress", X_WING], "").fails(1, "another puzzle");
}

#[test]
fn each_of_several_puzzles_gets_its_hint() {
    let alone = |puzzle| ninefold(&["hint", puzzle], "").success();
    let both = format!("id,puzzle\na,{PUZZLE}\nb,{X_WING}\n");
    let expected = format!("# <stdin>:2\n{}\n# <stdin>:3\n{}", alone(PUZZLE), alone(X_WING));
    assert_eq!(ninefold(&["hint"], &both).success(), expected);
    let steps = objects(&ninefold(&["hint", "-f", "jsonl"], &both).success());
    assert!(steps[0]["id"] == "a" && steps[steps.len() - 1]["id"] == "b");
    ninefold(&["hint", "--progress", PUZZLE], &both).fails(2, "goes with one puzzle");
    ninefold(&["hint", PUZZLE, "--progress", "-"], &both).fails(2, "takes one grid");
}

#[test]
fn pencil_marks_are_honoured_and_checked() {
    let singles = ["hint", "--all", "--technique", "naked-single"];
    assert!(!ninefold(&singles, PUZZLE).success().contains("r1c3=4"));
    assert!(ninefold(&singles, pencil_marks("49")).success().contains("r1c3=4"));

    let lost = ninefold(&["hint"], pencil_marks("12")).success();
    assert!(lost.starts_with("The pencil marks of r1c3 have lost its true digit. Put the 4 back."));
    assert!(!ninefold(&["hint", "--reveal=where"], pencil_marks("12")).success().contains('4'));
    ninefold(&["explain"], pencil_marks("12")).fails(1, "4 in r1c3");
}

#[test]
fn hint_lists_steps_and_looks_for_one_kind() {
    let all = objects(&ninefold(&["hint", X_WING, "--all", "-f", "jsonl"], "").success());
    assert!(all[0]["technique"] == "x-wing" && all.iter().any(|step| step["technique"] == "bug"));
    assert!(ninefold(&["hint", X_WING, "--technique", "BUG"], "").success().starts_with("BUG: "));
    ninefold(&["hint", X_WING, "--technique", "pointing"], "").fails(1, "no pointing step");
    ninefold(&["hint", X_WING, "--technique", "x-wnig"], "").fails(2, "nearest are x-wing");
}

#[test]
fn ratings_go_through_nested_chains_unless_told_not_to() {
    let inkala =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let run = |args: &[&str]| ninefold(args, inkala).success();
    assert!(run(&["rate"]).contains(" ED=10.7/10.7/9.7 diabolical nested-forcing-chain"));
    assert!(run(&["rate", "--no-nested"]).contains(" ED=10.0+/10.0+/9.7 diabolical -"));
    assert!(run(&["rate", "--no-nested", "--nested"]).contains(" ED=10.7/"));
    assert_eq!(run(&["select", "--rating", "10.5.."]).trim(), inkala);
    assert_eq!(run(&["select", "--rating", "10.5..", "--invert"]), "");
    assert!(run(&["stats", "-f", "json"]).contains("10.7"));
}

#[test]
fn other_sizes_get_levels_steps_and_hints() {
    let small = "1..4.4....4.4.21";
    assert_eq!(ninefold(&["rate", small], "").success(), format!("{small} easy hidden-single\n"));
    let rated = &objects(&ninefold(&["rate", "-f", "jsonl", small], "").success())[0];
    assert_eq!((&rated["er"], &rated["level"]), (&json!(null), &json!("easy")));
    let select = |flag, value| ninefold(&["select", flag, value, small], "");
    assert_eq!(select("--level", "easy").success().trim(), small);
    assert_eq!(select("--technique", "hidden-single").success().trim(), small);
    assert_eq!(select("--level", "hard").success(), "");
    assert!(select("--rating", "..2").stderr.contains("9×9"));

    let letters = "A..D.D....D.D.BA";
    let explained = ninefold(&["explain", letters], "").success();
    assert!(explained.contains("A . | . D\n") && explained.contains("r4c2=C"), "{explained}");
    let hint = ninefold(&["hint", letters, "--progress", "AA.D.D....D.D.BA"], "").success();
    assert!(hint.starts_with("Your A at r1c2 is wrong"), "{hint}");
    ninefold(&["hint", small, "--progress", PUZZLE], "").fails(1, "the puzzle is 4×4");
}

#[test]
fn a_killer_gets_a_level_steps_and_hints() {
    let killer = include_str!("../../course/lessons/variants.txt")
        .split_whitespace()
        .find(|it| it.starts_with(".Shape"))
        .unwrap();
    assert!(ninefold(&["rate"], killer).success().ends_with(" hard innies-and-outies\n"));
    let steps = objects(&ninefold(&["explain", "-f", "jsonl"], killer).success());
    let placed = steps.iter().filter(|step| step["placements"] != json!([])).count();
    assert_eq!((&steps[0]["technique"], placed), (&json!("cage-sum"), 36));
    let hint = ninefold(&["hint", "--progress", &format!("{:.<36}", 6)], killer).success();
    assert!(hint.starts_with("Your 6 at r1c1 is wrong") && hint.contains("r3c4 is 6"), "{hint}");
}
