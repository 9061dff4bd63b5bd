//! `select`, `split`, `stats`, and the flags that say where a record came from.

use crate::common::{Folder, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, ninefold};
use serde_json::{Value, json};

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

fn generated(flags: &str) -> String {
    ninefold(&words(&format!("generate --seed 1 {flags}")), "").success()
}

fn clues(line: &str) -> usize {
    line.chars().take(81).filter(char::is_ascii_digit).count()
}

#[test]
fn select_keeps_trailing_text_and_dropping_is_no_failure() {
    let input = format!("{PUZZLE} from Wikipedia\n{TWO_SOLUTIONS} two\n{INVALID}\n");
    let select = |flags: &str| ninefold(&words(&format!("select {flags}")), &input).success();
    assert_eq!(select("--status unique"), format!("{PUZZLE} from Wikipedia\n"));
    assert_eq!(select("--level easy --invert -n 1"), format!("{TWO_SOLUTIONS} two\n"));
    assert_eq!(select("--status invalid,multiple --clues ..5"), format!("{INVALID}\n"));
    assert_eq!(select("--rating 9.."), "");
    assert_eq!(
        select("--clues 30 --notes -f csv"),
        format!("puzzle,note\n{PUZZLE},from Wikipedia\n")
    );
}

#[test]
fn an_empty_selection_replaces_the_old_file() {
    let folder = Folder::new();
    folder.write("old.txt", "stale").run(&words("select --clues 17 -o old.txt"), PUZZLE).success();
    assert_eq!(folder.read("old.txt"), "");
}

#[test]
fn select_tests_stored_answers_and_keeps_columns() {
    let input = format!("id,puzzle,solution\n1,{PUZZLE},{PUZZLE}\n2,{PUZZLE},{SOLUTION}\n");
    let kept = ninefold(&words("select --answer correct -f csv"), input).success();
    assert_eq!(kept, format!("id,puzzle,solution\n2,{PUZZLE},{SOLUTION}\n"));
    ninefold(&words("select --answer correct"), PUZZLE).fails(1, "--solution-column");
}

#[test]
fn a_puzzle_in_doubt_is_named_and_left_out_of_both_halves() {
    let inkala = include_str!("../../../puzzles/examples/inkala.txt").lines().last().unwrap();
    for test in ["--rating 10.5..", "--rating 10.5.. --invert", "--technique nested-forcing-chain"]
    {
        let outcome = ninefold(&words(&format!("select --no-nested {test}")), inkala);
        assert_eq!(outcome.fails(0, "<stdin>:1: it is left out").stdout, "", "{test}");
    }
    let failing =
        ninefold(&words("select --no-nested --rating 10.5.. --clues 30.. --invert"), inkala);
    assert_eq!(failing.success().lines().count(), 1);
}

#[test]
fn select_sorts_as_rate_says_on_any_number_of_threads() {
    let input = generated("-n 200");
    let rated = ninefold(&["rate"], &input).success();
    let mut rated: Vec<&str> = rated.lines().collect();
    let er =
        |line: &&str| line[85..].split('/').next().unwrap().replace('.', "").parse::<u8>().unwrap();
    rated.sort_by_key(|line| std::cmp::Reverse(er(line)));
    let expected: String = rated[..25].iter().map(|line| format!("{}\n", &line[..81])).collect();
    let select = |flags: &str| ninefold(&words(&format!("select {flags}")), &input).success();
    assert_eq!(select("--sort -rating -n 25 -j 1"), expected);
    assert_eq!(select("--sort -rating -n 25 -j 3"), expected);
    let sample = select("--sample 9 --seed 3 --sort clues -j 1");
    assert!(sample.lines().count() == 9 && sample.lines().map(clues).is_sorted());
    assert_eq!(select("--sample 9 --seed 3 --sort clues -j 3"), sample);
}

#[test]
fn split_loses_nothing_and_leaks_nothing() {
    let folder = Folder::new();
    let copies =
        ninefold(&words("shuffle -n 3 --seed 1 --numbered -f csv"), generated("-n 40")).success();
    assert!(copies.starts_with("puzzle,group,copy\n") && copies.ends_with(",40,3\n"));
    folder.run(&words("split --into a=0.5,b=0.5 -o data-{}.csv"), &copies).success();
    let rows = ["data-a.csv", "data-b.csv"].map(|name| folder.read(name).lines().count() - 1);
    assert!(rows[0] + rows[1] == 120 && rows.iter().all(|&rows| rows % 3 == 0 && rows > 0));
    folder.run(&words("dedupe data-a.csv --against data-b.csv"), "").fails(0, " 0 leaked");
}

#[test]
fn split_replaces_all_of_its_files_or_none() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path().join("a")).unwrap();
    folder.write("a/part.txt", "old").write("b", "a file, where the folder would go");
    folder.run(&words("split --into a=0.5,b=0.5 -o {}/part.txt"), PUZZLE).fails(2, "cannot write");
    assert_eq!(folder.read("a/part.txt"), "old");
    folder.run(&words("split --into a=0.5,b=0.5 -o both.txt"), PUZZLE).fails(2, "{}");
}

#[test]
fn stats_counts_every_record() {
    let input = format!("{PUZZLE}\n{PUZZLE}\n{TWO_SOLUTIONS}\n{}\n", &PUZZLE[1..]);
    let json = ninefold(&words("stats -f json"), &input).fails(1, "81 cells").stdout;
    let stats: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&stats["puzzles"], &stats["repeats"]), (&json!(4), &json!(1)));
    assert_eq!(stats["status"], json!({"unique": 2, "multiple": 1, "unreadable": 1}));
    assert_eq!(stats["clues"], json!({"30": 2, "75": 1}));
    assert_eq!(stats["level"], json!({"easy": 2}));
    assert_eq!(stats["symmetry"]["half-turn"], 2);
    assert_eq!(stats["minimal"], json!({"not-minimal": 2}));
}

#[test]
fn stats_gives_other_sizes_a_level_and_no_rating() {
    let json = ninefold(&words("stats -f json"), generated("--size 12 --level medium -n 2"));
    let stats: Value = serde_json::from_str(&json.success()).unwrap();
    assert_eq!((&stats["level"], &stats["rating"]), (&json!({"medium": 2}), &json!({})));
    assert_ne!(stats["technique"], json!({}));
}

#[test]
fn the_name_on_a_card_stays_text() {
    let folder = Folder::new();
    folder
        .write("a&b.txt", generated("-n 30"))
        .run(&words("stats a&b.txt --html card.html"), "")
        .success();
    assert!(folder.read("card.html").contains("<h1>a&amp;b.txt</h1>"));
}

#[test]
fn generate_reaches_a_number_of_clues_or_says_why_not() {
    for count in [23, 40, 78] {
        assert_eq!(
            Vec::from_iter(generated(&format!("-n 3 --clues {count}")).lines().map(clues)),
            [count; 3]
        );
    }
    ninefold(&words("generate --clues 16"), "").fails(1, "--clues 16");
    assert_eq!(generated("--size 16 --clues 90").trim().replace('.', "").len(), 90);
}

#[test]
fn dedupe_reports_which_line_repeats_which() {
    let folder = Folder::new();
    folder
        .write("a.txt", format!("{INVALID}\n{PUZZLE} first\n"))
        .write("b.txt", format!("{PUZZLE}\n"));
    let outcome = folder.run(&words("dedupe a.txt b.txt --notes --report why.csv"), "");
    let outcome = outcome.fails(0, "3 puzzles: 2 kept, 1 repeated");
    assert_eq!(outcome.stdout, folder.read("a.txt"));
    assert_eq!(
        folder.read("why.csv"),
        "file,line,first_file,first_line,same\nb.txt,1,a.txt,2,puzzle\n"
    );
}

#[test]
fn each_state_is_the_one_before_its_step() {
    let steps = ninefold(&words("explain -f jsonl --states"), PUZZLE).success();
    let mut grid = PUZZLE.to_owned();
    for step in steps.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert_eq!([&step["file"], &step["puzzle"], &step["grid"]], ["<stdin>", PUZZLE, &grid]);
        let (cell, digit) =
            (&step["placements"][0]["cell"], step["placements"][0]["digit"].to_string());
        let cell = cell.as_str().unwrap().parse::<ninefold::Cell>().unwrap().index();
        assert!(step["candidates"][cell].as_str().unwrap().contains(&digit));
        grid.replace_range(cell..=cell, &digit);
    }
    assert_eq!(grid, SOLUTION);
}
