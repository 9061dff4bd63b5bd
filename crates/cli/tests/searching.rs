//! `vary`, the searches of `generate`, and what keeps their families apart, end to end.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::common::{Folder, Outcome, PUZZLE, SOLUTION, ninefold};

const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn run(line: &str, stdin: &str) -> Outcome {
    ninefold(&Vec::from_iter(line.split_whitespace()), stdin)
}

fn objects(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn classes(puzzles: &str) -> HashSet<String> {
    run("canon --no-notes -f line", puzzles).success().lines().map(str::to_owned).collect()
}

#[test]
fn vary_writes_each_new_class_once_on_any_threads() {
    let seeds = run("generate -n 50 --seed 1", "").success();
    let found = run("vary -j 1", &seeds).success();
    assert_eq!(run("vary -j 3", &seeds).success(), found);
    assert_eq!(classes(&found).len(), found.lines().count());
    assert!(classes(&found).is_disjoint(&classes(&seeds)));
    assert_eq!(run("select --status unique", &found).success(), found);
    assert_eq!(
        classes(&run("vary", &run("shuffle --seed 1", &seeds).success()).success()),
        classes(&found)
    );

    let first = objects(&run("vary -n 50 -f jsonl", &seeds).success());
    assert!(first.iter().zip(found.lines()).all(|(row, line)| row["puzzle"] == line));
    assert!(first.iter().map(|row| row["family"].as_u64().unwrap()).eq(1..=50));
}

#[test]
fn vary_has_the_tests_of_select_and_goes_on_from_what_passes() {
    let all = run("vary", INKALA).success();
    for tests in ["--level hard,medium", "--ed 8.. --clues 21", "--level diabolical --invert"] {
        let passed = run(&format!("vary {tests}"), INKALA).success();
        assert!(!passed.is_empty() && passed != all, "{tests}");
        assert_eq!(passed, run(&format!("select {tests}"), &all).success(), "{tests}");
    }
    let first = run("vary --level hard,medium", INKALA).success();
    let mut expected = classes(&(run("vary --level hard,medium", &first).success() + &first));
    expected = &expected - &classes(INKALA);
    assert_eq!(classes(&run("vary --level hard,medium --rounds 2", INKALA).success()), expected);

    for row in objects(&run("vary --rating 9.1.. -n 2 -f jsonl", INKALA).success()) {
        let rated = &objects(&run("rate -f jsonl", row["puzzle"].as_str().unwrap()).success())[0];
        assert!(row["er"] == rated["er"] && row["er"].as_f64() >= Some(9.1) && row["family"] == 1);
    }
}

#[test]
fn vary_keeps_patterns_and_families_and_leaves_out_what_is_known() {
    let blanks = |line: &str| Vec::from_iter(line.chars().map(|cell| cell == '.'));
    let found = run("vary --keep-pattern --remove 2", PUZZLE).success();
    assert!(found.lines().count() > 5 && found.lines().all(|line| blanks(line) == blanks(PUZZLE)));
    run("vary --keep-pattern --remove 2 --add 1", PUZZLE).fails(2, "the same number");

    let (folder, (known, rest)) = (Folder::new(), found.split_at(3 * 82));
    folder.write("known.txt", run("shuffle --seed 1", known).success());
    folder.write("seed.csv", format!("puzzle,family\n{PUZZLE},41\n"));
    let args = ["vary", "seed.csv", "--keep-pattern", "--add=2", "--against", "known.txt"];
    assert_eq!(folder.run(&args, "").success(), rest);
    let table = folder.run(&["vary", "seed.csv", "-n1", "-f", "csv"], "").success();
    assert!(table.starts_with("puzzle,solution,clues,family\n") && table.ends_with(",30,41\n"));

    let marked = include_str!("../../../puzzles/sizes/pencil-marks.txt");
    assert_eq!(run("vary", marked).fails(1, "pencil marks").stdout, "");
}

#[test]
fn a_search_repeats_and_draws_on_many_families() {
    for wish in ["--clues 19..20".to_owned(), format!("--pattern {INKALA}")] {
        let line = format!("generate --seed 1 {wish} -f jsonl");
        let found = run(&format!("{line} -n 40 -j 1"), "").success();
        assert_eq!(run(&format!("{line} -n 40 -j 3"), "").success(), found);
        assert!(found.starts_with(&run(&format!("{line} -n 7"), "").success()));
        assert_eq!(classes(&found).len(), 40);
        let mut sizes = HashMap::new();
        objects(&found)
            .iter()
            .for_each(|row| *sizes.entry(row["family"].as_u64()).or_insert(0) += 1);
        assert!(sizes.len() >= 7 && sizes.values().all(|&size| size <= 7), "{sizes:?}");
    }
}

#[test]
fn a_pattern_goes_with_other_wishes() {
    let folder = Folder::new();
    folder.write("shape.txt", run("convert -f grid", PUZZLE).success());
    for wish in ["--level=hard", "--rating=2.6", "--technique=naked-pair"] {
        let found =
            folder.run(&["generate", "-n2", "--seed=1", "--pattern=shape.txt", wish], "").success();
        assert_eq!(
            run(&format!("select {wish} --clues 30 --symmetry half-turn"), &found).success().len(),
            2 * 82
        );
    }
    let found = run("generate --seed 1 --pattern xx.......x...... --rules diagonal", "").success();
    assert_eq!(run("select --status unique --clues 3", &found).success(), found);
}

#[test]
fn a_pattern_that_cannot_work_is_given_up_with_the_reason() {
    for (flags, status, cause) in [
        (format!("{:.<81}", "x".repeat(16)), 1, "needs at least 17"),
        (format!("{:.<81}", "x".repeat(63)), 1, "rows 8 and 9"),
        ("xx..xx..xx..xx..".to_owned(), 1, "columns 3 and 4"),
        ("xxxxxx..x....... --max-attempts 50".to_owned(), 1, "(at best, 3 solutions)"),
        ("x..x.x....x.x..x -n 1000 --max-attempts 200".to_owned(), 1, "ran out"),
        (format!("{PUZZLE} --size 6"), 2, "does not have the size"),
        ("x.".repeat(12) + "x", 2, "does not have the size"),
        (format!("{PUZZLE} --clues 31"), 2, "number of clues"),
        (format!("{PUZZLE} --symmetry mirror"), 2, "the symmetry"),
        ("hart.txt".to_owned(), 2, "no file has that name"),
    ] {
        run(&format!("generate --seed 1 --pattern {flags}"), "").fails(status, cause);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_keeps_what_it_has_found() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    let folder = Folder::new();
    folder.write("out.csv.gz", "old");
    let mut search = crate::common::command();
    search.args(["generate", "-q", "-j1", "-n999999999", "--pattern", PUZZLE, "-o", "out.csv.gz"]);
    let mut child = search.current_dir(folder.path()).spawn().unwrap();
    let size = |name: &String| std::fs::metadata(folder.path().join(name)).map_or(0, |it| it.len());
    while !folder.files().iter().any(|name| size(name) > 2000) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(folder.files(), ["out.csv.gz", "out.csv.gz.partial"]);
    assert_eq!(folder.read("out.csv.gz"), "old");
    let kept = folder.run(&["select", "--answer", "correct", "out.csv.gz.partial"], "").success();
    assert!(kept.lines().count() > 5);
}

#[test]
fn groups_stay_together_and_so_do_those_that_share_a_solution() {
    let puzzles = run("generate -n 200 --seed 1", "").success();
    let mut table = "puzzle,author\n".to_owned();
    table.extend(puzzles.lines().enumerate().map(|(at, line)| format!("{line},{}\n", at % 50)));
    table += &format!("{PUZZLE},1\n{SOLUTION},2\n{PUZZLE},3\n{SOLUTION},\n");
    let folder = Folder::new();
    folder.write("all.csv", table);
    let split = |more: &str| {
        let line = format!("split --into a=0.5,b=0.5 -o {{}}.csv {more}");
        folder.run(&Vec::from_iter(line.split(' ')), "")
    };
    for seed in 0..4 {
        split(&format!("all.csv --group-column author --seed {seed}")).success();
        let authors = |name| {
            HashSet::<_>::from_iter(
                folder.read(name).lines().skip(1).map(|row| row[82..].to_owned()),
            )
        };
        let [a, b] = ["a.csv", "b.csv"].map(authors);
        assert!(a.is_disjoint(&b) && a.len() > 10 && b.len() > 10 && a.len() + b.len() == 51);
        assert!(["2", "3", ""].iter().all(|&it| a.contains(it) == a.contains("1")));
    }
    split("all.csv --group-column editor").fails(2, "all.csv:2: the record has no column");
    split("--group-column author").fails(2, "must be files");
    folder.write("one.csv", format!("puzzle,author\n{}", puzzles.replace('\n', ",me\n")));
    split("one.csv --group-column author").fails(2, "200 of the 200 puzzles are tied");
}

#[test]
fn a_row_that_outlasts_the_budget_is_reported_and_never_guessed() {
    let (folder, input) = (Folder::new(), format!("{INKALA}\n{PUZZLE}\n"));
    folder.write("both.txt", &input).write("easy.txt", PUZZLE);
    let run = |line: &str| folder.run(&Vec::from_iter(line.split(' ')), "");
    run("split both.txt --into all=1 -o {}.txt --max-nodes 2").fails(1, "both.txt:1");
    assert_eq!(folder.read("all.txt"), format!("{PUZZLE}\n"));
    run("dedupe both.txt --against easy.txt --max-nodes 2").fails(1, "both.txt:1");
    run("dedupe easy.txt --against both.txt --max-nodes 2").fails(2, "nothing was written");
}

#[test]
fn select_tests_and_sorts_by_ep_and_ed_as_rate_gives_them() {
    let puzzles =
        run("generate -n 150 --seed 1", "").success() + &run("vary -n 30", INKALA).success();
    let rated = objects(&run("rate -f jsonl --no-nested", &puzzles).success());
    for field in ["ep", "ed"] {
        let value = |row: &&Value| (row[field].as_f64().unwrap() * 10.0).round() as u32;
        let lines = |rows: Vec<&Value>| {
            String::from_iter(
                rows.iter().map(|row| format!("{}\n", row["puzzle"].as_str().unwrap())),
            )
        };
        for (text, range) in [("1.5..", 15..=255), ("..1.2", 0..=12), ("1.5..7", 15..=70)] {
            let expected = lines(rated.iter().filter(|row| range.contains(&value(row))).collect());
            assert!(!expected.is_empty());
            assert_eq!(run(&format!("select --{field} {text}"), &puzzles).success(), expected);
        }
        let mut sorted = Vec::from_iter(rated.iter().filter(|row| row["er"].as_f64() <= Some(8.0)));
        sorted.sort_by_key(|row| !value(row));
        assert_eq!(
            run(&format!("select --rating ..8 --sort -{field}"), &puzzles).success(),
            lines(sorted)
        );
    }
}

#[test]
fn select_tests_the_symmetry_of_the_clues() {
    let [quarter, mirror, none] = ["quarter-turn", "mirror", "none"]
        .map(|it| run(&format!("generate --seed 1 --symmetry {it}"), "").success());
    let all = [&quarter[..], &mirror, &none].concat();
    for (wanted, expected) in [("half-turn", quarter), ("mirror", mirror), ("none", none)] {
        assert_eq!(run(&format!("select --symmetry {wanted}"), &all).success(), expected);
    }
}
