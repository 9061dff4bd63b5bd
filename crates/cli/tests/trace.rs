//! `ninefold trace`, end to end.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Folder, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, ninefold};
use serde_json::Value;

fn events(args: &[&str]) -> Vec<Value> {
    let lines = ninefold(&[&["trace", "-f", "jsonl"], args].concat(), "").success();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn by_default_it_is_backtracking_as_far_as_the_first_solution() {
    let events = events(&[PUZZLE]);
    assert_eq!(events.iter().filter(|event| event["event"] == "place").count(), 4_208);
    let [.., solution, end] = events.as_slice() else { panic!("too few events") };
    assert_eq!(solution["solution"], SOLUTION);
    assert_eq!(end["text"], "Solved: 4,208 digits written, 4,208 nodes, 1,246 dead ends.");
}

#[test]
fn a_limit_of_two_shows_whether_the_solution_is_unique() {
    for (puzzle, verdict) in [(PUZZLE, "unique"), (TWO_SOLUTIONS, "multiple")] {
        let events = events(&[puzzle, "-s", "dlx", "--limit", "2"]);
        assert_eq!(events.last().unwrap()["reason"], verdict);
    }
}

#[test]
fn a_trace_that_is_cut_short_says_so() {
    let run = ninefold(&["trace", PUZZLE, "--max-events", "5"], "").fails(0, "--max-events");
    assert!(run.stdout.contains("Cut short at 5 events"), "{}", run.stdout);
    let events = events(&[PUZZLE, "--max-events", "5"]);
    assert_eq!((events.len(), &events[5]["cut_short"]), (6, &Value::Bool(true)));
}

#[test]
fn an_endless_trace_streams_and_ends_with_its_reader() {
    let (blanks, endless) = (".".repeat(81), u64::MAX.to_string());
    for format in ["text", "jsonl"] {
        let mut command = crate::common::command();
        command.args([
            "trace",
            &blanks,
            "-f",
            format,
            "--max-events",
            &endless,
            "--limit",
            &endless,
        ]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(500).count(), 500);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn a_race_in_text_ends_with_the_standings() {
    let text = ninefold(&["trace", PUZZLE, "-s", "backtrack,dlx,backtrack"], "").success();
    let (_, standings) = text.split_once("deduced:\n\n").unwrap();
    let names: Vec<_> = standings.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["dlx", "backtrack"]);
}

#[test]
fn the_textbook_s_strategies_race_with_the_nodes_that_solve_counts() {
    let events = events(&[PUZZLE, "-s", "forward-checking,mrv,ac3"]);
    let ends: Vec<_> = events.iter().filter(|event| event["event"] == "end").collect();
    assert_eq!(ends.len(), 3);
    for (end, name) in ends.into_iter().zip(["forward-checking", "mrv", "propagate"]) {
        let solved = ninefold(&["solve", PUZZLE, "-s", name, "--first", "-f", "jsonl"], "");
        let solved: Value = serde_json::from_str(&solved.success()).unwrap();
        assert_eq!((&end["strategy"], &end["nodes"]), (&name.into(), &solved["nodes"]));
    }
}

#[test]
fn every_board_is_traced_to_the_solution_that_solve_finds() {
    let marks = format!(".2345678.{}", "123456789".repeat(80));
    let (six, twelve) = (format!("{:.<36}", "123456"), format!("{:.<144}", "C"));
    let boards: [&[&str]; 5] = [
        &["1..4.4....4.4..1"],
        &["a..d.d....d.d..a", "--symbols", "abcd"],
        &[&six, "--box", "3x2"],
        &[&twelve],
        &[&marks],
    ];
    for board in boards {
        for strategy in ["mrv", "propagate-hidden", "dlx"] {
            let call = [board, &["-s", strategy]].concat();
            let solved = ninefold(&[&["solve", "--first", "-f", "jsonl"], &call[..]].concat(), "");
            let solved: Value = serde_json::from_str(&solved.success()).unwrap();
            let [.., full, end] = &events(&call)[..] else { panic!("too few events") };
            assert_eq!((&full["solution"], &end["nodes"]), (&solved["solution"], &solved["nodes"]));
        }
    }
    let story = ninefold(&["trace", "a..d.d....d.d..a", "--symbols", "abcd"], "").success();
    assert!(story.contains("The next blank is r1c2, which allows b or c.\n Guess b in r1c2"));
}

#[test]
fn each_of_many_puzzles_has_its_line_and_a_bad_one_stops_no_other() {
    let input = "1..4.4....4.4..1\n11..............\n\n................\n";
    let run = ninefold(&["trace", "-s", "mrv,dlx", "-f", "jsonl"], input).fails(1, ":2: 1 appears");
    let events = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let ends = events.filter(|event| event["event"] == "end").map(|event| event["line"].clone());
    assert!(ends.eq([1, 1, 4, 4].map(Value::from)));
}

#[test]
fn what_has_no_trace_is_told_why() {
    ninefold(&["trace", PUZZLE, "-s", "auto"], "").fails(2, "On 9×9 it is simd");
    ninefold(&["trace", PUZZLE, "-s", "sat"], "").fails(2, "A library does its search");
    ninefold(&["trace", PUZZLE, "-s", "dlx,simd"], "").fails(2, "no single step to show");
    ninefold(&["trace", PUZZLE, "-s", "dancing"], "").fails(2, "choose from backtrack");
}

#[test]
fn an_unsolvable_puzzle_gets_its_trace_and_status_1() {
    let run = ninefold(&["trace"], UNSOLVABLE).fails(1, "no solution");
    assert!(run.stdout.contains("Dead end: no digit fits the next blank, r1c9."));
}

#[test]
fn a_refusal_leaves_no_page_behind() {
    let folder = Folder::new();
    folder.run(&["trace", INVALID, "--html", "p.html"], "").fails(1, "1 appears twice in row 1");
    let too_long = ["trace", PUZZLE, "--html", "p.html", "--max-events", "1000001"];
    folder.run(&too_long, "").fails(2, "at most 1,000,000 events");
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn a_page_never_replaces_its_puzzle() {
    let folder = Folder::new();
    folder.write("p.txt", PUZZLE).run(&["trace", "p.txt", "--html", "p.txt"], "").fails(2, "input");
    assert_eq!(folder.read("p.txt"), PUZZLE);
}
