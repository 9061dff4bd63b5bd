//! `solve` and `count`, end to end.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{
    Folder, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, command, ninefold,
};

const MANY: &str =
    "009170000020600001800200000200006053000051009005040080040000700006000320700003900";

#[test]
fn each_status_has_its_line_and_exit_status() {
    let solve = |puzzle: &str| ninefold(&["solve"], puzzle);
    assert_eq!(solve(PUZZLE).success(), format!("{SOLUTION}\n"));
    assert!(solve(TWO_SOLUTIONS).success().ends_with("987125 multiple\n"));
    assert_eq!(solve(UNSOLVABLE).fails(1, "").stdout, format!("{UNSOLVABLE} unsolvable\n"));
    let clash = "<stdin>:1: 1 appears twice in row 1, at r1c1 and r1c2";
    assert_eq!(solve(INVALID).fails(1, clash).stdout, format!("{INVALID} invalid\n"));
    assert_eq!(
        solve(&PUZZLE[1..]).fails(1, "<stdin>:1:1: a puzzle has 81").stdout,
        "- unreadable\n"
    );
}

#[test]
fn first_writes_any_solution_without_a_word() {
    assert_eq!(
        ninefold(&["solve", "-s", "backtrack", "--first", MANY], "").success(),
        "369175842427689531851234697218796453634851279975342186143928765596417328782563914\n",
    );
}

#[test]
fn a_spent_budget_is_gave_up_even_after_one_solution() {
    let outcome = ninefold(&["solve", "-s", "backtrack", "--max-nodes", "4208", PUZZLE], "");
    assert_eq!(outcome.fails(1, "").stdout, format!("{PUZZLE} gave-up\n"));
}

#[test]
fn grids_are_headed_by_a_status_that_a_line_would_have() {
    let outcome =
        ninefold(&["solve", "-f", "grid", PUZZLE, INVALID, &PUZZLE[1..]], "").fails(1, "");
    assert!(outcome.stdout.starts_with("5 3 4 | 6 7 8 | 9 1 2\n"));
    assert!(outcome.stdout.contains("1 7 9\n\n# invalid\n1 1 . | . . . | . . .\n"));
    assert!(outcome.stdout.ends_with(". . .\n\n# unreadable\n"));
}

#[test]
fn results_follow_the_columns_of_the_input() {
    let folder = Folder::new();
    let table = format!("id;puzzle;solution\n7;{PUZZLE};?\n8;oops;?\n");
    folder
        .run(&["solve", "-s", "backtrack", "--first", "-o", "out.csv"], table)
        .fails(1, "<stdin>:3:3:");
    assert_eq!(
        folder.read("out.csv"),
        format!(
            "id,puzzle,solution,status,ninefold_solution,clues,nodes,line\n\
             7,{PUZZLE},?,solved,{SOLUTION},30,4208,2\n8,oops,?,unreadable,,,,3\n"
        ),
    );
}

#[test]
fn files_arguments_and_standard_input_mix_in_order() {
    let folder = Folder::new();
    folder.write("one", UNSOLVABLE);
    let dashed = format!("-{}", &PUZZLE[1..]).replace('.', "-");
    let outcome = folder.run(&["convert", "one", "missing", "-", &dashed, "--blank", "0"], INVALID);
    let expected = format!("{UNSOLVABLE}\n{INVALID}\n.{}\n", &PUZZLE[1..]).replace('.', "0");
    assert_eq!(outcome.fails(2, "missing: ").stdout, expected);
}

#[test]
fn output_and_messages_are_the_same_on_any_number_of_threads() {
    let input = [PUZZLE, TWO_SOLUTIONS, INVALID, "123", UNSOLVABLE, ""].join("\n").repeat(400);
    for format in ["line", "grid", "csv"] {
        let run = |threads| ninefold(&["count", "-f", format, "-j", threads], &input);
        assert_eq!(run("1"), run("3"));
    }
}

#[test]
fn many_bad_lines_give_a_few_messages_and_a_total() {
    let outcome = ninefold(&["solve"], format!("{}\n", &PUZZLE[1..]).repeat(5000) + PUZZLE);
    let outcome = outcome.fails(1, "5,000 problems in all");
    assert!(outcome.stderr.lines().count() < 50);
    assert_eq!(outcome.stdout, "- unreadable\n".repeat(5000) + SOLUTION + "\n");
}

#[test]
fn a_program_that_waits_for_each_answer_gets_it() {
    let exchanges = [
        (String::new(), format!("{PUZZLE}\n")),
        (String::new(), format!("{}\n", PUZZLE.parse::<ninefold_core::Grid>().unwrap().boxed('.'))),
        ("id,puzzle\r\n".to_owned(), format!("1,\"{PUZZLE}\"\r\n")),
        (String::new(), format!("{{\"puzzle\":\"{PUZZLE}\"}}\n")),
    ];
    for (header, record) in exchanges {
        let mut child =
            command().arg("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut questions = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        questions.write_all(header.as_bytes()).unwrap();
        for _ in 0..3 {
            questions.write_all(record.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
        }
        drop(questions);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn ignored_pencil_marks_get_one_warning() {
    let library = format!(":0000:1:{PUZZLE}:113:::\n").repeat(3);
    assert_eq!(
        ninefold(&["solve"], &library).stderr.matches("pencil marks were ignored").count(),
        1
    );
    assert_eq!(ninefold(&["solve", "-q"], &library).stderr, "");
}

#[test]
fn counts_are_exact_or_marked() {
    let empty = ".".repeat(81);
    let counts = ninefold(&["count", "--limit", "500", MANY, UNSOLVABLE, INVALID, &empty], "");
    assert_eq!(counts.success(), "198\n0\n0\n500+\n");
    let outcome = ninefold(&["count", "-s", "backtrack", "--max-nodes", "4208", PUZZLE], "");
    assert_eq!(outcome.fails(1, "").stdout, "1+ gave-up\n");
    assert_eq!(
        ninefold(&["count", "-f", "csv", "--limit", "9", PUZZLE, &empty], "").success(),
        format!(
            "puzzle,count,exact,line,status\n{PUZZLE},1,true,1,unique\n{empty},9,false,1,multiple\n"
        ),
    );
}

#[test]
fn a_list_has_a_paragraph_for_each_puzzle() {
    let list = ninefold(&["count", "--list", MANY, UNSOLVABLE, PUZZLE], "").success();
    let (many, rest) = list.split_once("\n\n").unwrap();
    assert_eq!(many.lines().collect::<std::collections::HashSet<_>>().len(), 198);
    assert_eq!(rest, format!("\n{SOLUTION}\n"));
    ninefold(&["count", "--list", "--limit", "3", MANY], "")
        .fails(0, "stopped at the --limit of 3");
}

#[test]
fn a_long_file_of_bare_lines_gives_what_its_lines_give_alone() {
    let kinds = [PUZZLE, TWO_SOLUTIONS, MANY, UNSOLVABLE, INVALID, &PUZZLE[1..]];
    let alone = kinds.map(|puzzle| ninefold(&["solve"], puzzle).stdout);
    let kind = |line: usize| match line {
        4000 => 3,
        7001 => 4,
        13_500 => 5,
        // Whole chunks of one kind, after a chunk that ends in the same kind or in the other.
        14_001..33_000 => 1,
        33_000.. => 0,
        _ => [0, 0, 1, 0, 2, 2, 0][line % 7],
    };
    let expected = String::from_iter((1..=46_000).map(|line| &alone[kind(line)][..]));
    let folder = Folder::new();
    for (end, threads) in [("\n", "-j1"), ("\r\n", "-j3")] {
        folder
            .write("p.txt", String::from_iter((1..=46_000).flat_map(|it| [kinds[kind(it)], end])));
        let outcome =
            folder.run(&["solve", threads, "p.txt"], "").fails(1, "p.txt:7001: 1 appears");
        assert!(outcome.stderr.contains("p.txt:13500:1: "), "{}", outcome.stderr);
        assert!(outcome.stdout == expected, "{threads}");
    }
}
