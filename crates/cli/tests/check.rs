//! `check`, end to end.

use serde_json::Value;

use crate::common::{Folder, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, ninefold};

/// `grid` with `symbol` at `index`.
fn with(grid: &str, index: usize, symbol: char) -> String {
    format!("{}{symbol}{}", &grid[..index], &grid[index + 1..])
}

fn rows(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The mark and the cells right of each answer.
fn marks(puzzle: &str, answers: &[&str]) -> Vec<String> {
    let record = |reply| serde_json::json!({"puzzle": puzzle, "reply": reply}).to_string() + "\n";
    let input: String = answers.iter().map(record).collect();
    let output = ninefold(&["check", "-f", "jsonl", "--solution-column", "reply"], input).stdout;
    let rows = rows(&output).into_iter();
    rows.map(|row| format!("{} {}", row["answer"].as_str().unwrap(), row["cells_right"])).collect()
}

#[test]
fn a_sound_collection_has_only_totals() {
    let outcome = ninefold(&["check"], format!("{PUZZLE},{SOLUTION}\n").repeat(2));
    let outcome =
        outcome.fails(0, "2 puzzles: 2 unique\n2 answers: 2 correct\n").fails(0, "clues: 30");
    assert_eq!(outcome.stdout, "");
}

#[test]
fn each_finding_has_its_place_and_its_reason() {
    let input = [PUZZLE, INVALID, UNSOLVABLE, TWO_SOLUTIONS, &PUZZLE[1..]].join("\n");
    assert_eq!(
        ninefold(&["check"], input).fails(1, "clues: 2 to 75").stdout,
        "<stdin>:2: invalid: 1 appears twice in row 1, at r1c1 and r1c2\n\
         <stdin>:3: unsolvable: the givens do not clash, but nothing completes them\n\
         <stdin>:4: multiple: two solutions differ at r2c7, r2c8, r2c9, r4c7, r4c8, r4c9\n\
         <stdin>:5: unreadable: a puzzle has 81 cells, but this has 80 (column 1)\n",
    );
}

#[test]
fn every_bad_record_is_listed() {
    let input = format!("{}\n", &PUZZLE[1..]).repeat(100);
    for format in ["line", "jsonl"] {
        let outcome = ninefold(&["check", "-f", format], &input).fails(1, "100 unreadable");
        assert_eq!(outcome.stdout.matches("this has 80").count(), 100);
    }
}

#[test]
fn an_answer_gets_the_first_mark_that_applies() {
    let incomplete = with(SOLUTION, 3, '.');
    let clash = with(&incomplete, 2, '5');
    let changed = with(&clash, 0, '3');
    assert_eq!(
        marks(PUZZLE, &[SOLUTION, &incomplete, &clash, &changed, "no idea", ""]),
        [
            "correct 81",
            "incomplete 80",
            "clash 79",
            "changed-given 78",
            "unreadable 0",
            "unreadable 0"
        ],
    );
    assert_eq!(marks(INVALID, &[INVALID]), ["clash null"]);
}

#[test]
fn any_completion_is_correct_and_cells_are_counted_against_the_nearest() {
    let list = ninefold(&["count", "--list", TWO_SOLUTIONS], "").success();
    assert_eq!(list.lines().count(), 2);
    for solution in list.lines() {
        assert_eq!(
            marks(TWO_SOLUTIONS, &[solution, &with(solution, 15, '.')]),
            ["correct 81", "incomplete 80"]
        );
    }
}

#[test]
fn the_totals_give_accuracy_by_puzzle_and_by_cell() {
    let table = format!("puzzle,answer\n{PUZZLE},{SOLUTION}\n{PUZZLE},{PUZZLE}\n");
    let outcome = ninefold(&["check"], table)
        .fails(1, "50.00% right (1 of 2)")
        .fails(1, "68.51% right (111 of 162)")
        .fails(1, "50.00% right (51 of 102)");
    assert_eq!(
        outcome.stdout,
        "<stdin>:3: answer incomplete: 51 cells are blank, starting with r1c3\n"
    );
}

#[test]
fn a_doubtful_or_missing_solution_column_stops_the_audit() {
    let table = format!("puzzle,solution,answer\n{PUZZLE},{SOLUTION},{PUZZLE}\n");
    ninefold(&["check"], &table).fails(2, "choose with --solution-column");
    ninefold(&["check", "--solution-column", "reply"], &table)
        .fails(2, "there is no column \"reply\"");
    ninefold(&["check", "--solution-column", "solution"], &table).success();
}

#[test]
fn answers_are_found_by_content_or_said_to_be_missing() {
    let wrong = SOLUTION.replacen("46", "64", 1);
    ninefold(&["check"], format!("input,output\n{PUZZLE},{wrong}\n")).fails(1, "1 clash");
    ninefold(&["check"], format!("input,a,b\n{PUZZLE},{wrong},{SOLUTION}\n"))
        .fails(2, "--solution-column");
    ninefold(&["check"], format!("{PUZZLE} {SOLUTION}\n{PUZZLE} {wrong}\n"))
        .fails(1, "1 correct, 1 clash");
    ninefold(&["check"], PUZZLE).fails(0, "no answers were marked");
}

#[test]
fn the_score_is_the_share_of_blanks_and_nothing_if_a_given_is_changed() {
    let answers = [SOLUTION, &SOLUTION[..72], &with(SOLUTION, 0, '1'), "No idea"];
    let input = format!("puzzle,reply\n{}", answers.map(|it| format!("{PUZZLE},{it}\n")).concat());
    let rows = rows(&ninefold(&["check", "-f", "jsonl"], input).stdout);
    let blanks = |cells: &str| cells.matches('.').count() as f64;
    let expected = [1.0, blanks(&PUZZLE[..72]) / blanks(PUZZLE), 0.0, 0.0];
    for (row, expected) in rows.iter().zip(expected) {
        assert!((row["score"].as_f64().unwrap() - expected).abs() < 1e-9, "{row}");
    }
    assert_eq!(
        [&rows[1]["answer"], &rows[1]["extracted"]],
        ["incomplete", &format!("{:.<81}", answers[1])]
    );
    assert!(rows[3]["extracted"].is_null());
}

#[test]
fn a_reference_takes_the_place_of_the_rules() {
    let (empty, other) =
        (".".repeat(81), SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2"));
    let row = |answer: &str| format!("{empty},{SOLUTION},{answer}\n");
    let table = "grid,solution,final\n".to_owned()
        + &[SOLUTION, &other, &SOLUTION[..50], "?"].map(row).concat();
    ninefold(&["check"], &table).fails(2, "--solution-column");

    let (folder, reference) = (Folder::new(), "--reference-column=solution");
    let outcome = folder.run(&["check", reference, "-f", "jsonl", "--summary", "all.json"], &table);
    let marks: Vec<_> = rows(&outcome.stdout).iter().map(|row| row["answer"].clone()).collect();
    assert_eq!(marks, ["correct", "different", "incomplete", "unreadable"]);
    outcome.fails(1, "in the column \"final\"");
    let summary: Value = serde_json::from_str(&folder.read("all.json")).unwrap();
    assert_eq!((&summary["column"], &summary["accuracy"]), (&"final".into(), &0.25.into()));

    ninefold(&["check", reference], format!("grid,solution,final\n{}", row(SOLUTION))).success();
    ninefold(&["check", "--reference-column=truth"], &table).fails(2, "there is no column");
}

#[test]
fn only_tags_count_in_a_strict_check() {
    let table = format!("puzzle,text\n{PUZZLE},{SOLUTION}\n{PUZZLE},<answer>{SOLUTION}</answer>\n");
    ninefold(&["check", "--strict"], table).fails(1, "1 correct, 1 unreadable");
}

#[test]
fn a_list_that_has_lost_its_line_ends_is_read() {
    ninefold(&["check"], format!("{PUZZLE}\n{PUZZLE} {PUZZLE} {PUZZLE}\n")).fails(0, "4 unique");
}

#[test]
fn column_numbers_above_a_grid_are_not_its_first_row() {
    let rows: Vec<&str> = (0..9).map(|row| &PUZZLE[row * 9..][..9]).collect();
    let ruled = ninefold(&["convert", "-f", "grid", PUZZLE], "").success();
    for ruler in
        ["0,1,2,3,4,5,6,7,8", "1 2 3 4 5 6 7 8 9", "1 2 3   4 5 6   7 8 9\n-----+-----+-----"]
    {
        for grid in [&rows.join("\n"), ruled.trim_end()] {
            let twice = format!("{ruler}\n{grid}\n\n").repeat(2);
            assert_eq!(ninefold(&["convert"], twice).success(), format!("{PUZZLE}\n").repeat(2));
        }
    }
    let minlex = ninefold(&["canon", SOLUTION], "").success();
    let rows = ninefold(&["convert", "-f", "grid"], &minlex).success();
    assert_eq!(ninefold(&["convert"], rows.repeat(2)).success(), minlex.repeat(2));
}

#[test]
fn the_truth_is_not_marked_in_place_of_a_reply_that_comes_late() {
    let plain = serde_json::json!({"puzzle": PUZZLE, "solution": SOLUTION});
    let mut replied = plain.clone();
    replied["response"] = "I give up.".into();
    let input = format!("{plain}\n").repeat(150) + &format!("{replied}\n");
    let outcome = ninefold(&["check"], &input).fails(1, "");
    assert!(outcome.stdout.contains("\"response\" may be the answer"), "{}", outcome.stdout);
    ninefold(&["check", "--solution-column=solution"], &input).success();
}
