//! `ninefold compare`, from end to end.

#[cfg(unix)]
mod rivals;

use crate::common::{Folder, INVALID, Outcome, PUZZLE, TWO_SOLUTIONS, UNSOLVABLE, ninefold};
use serde_json::{Value, json};

/// Runs `compare` once on a puzzle of each status.
fn compare(args: &[&str]) -> Outcome {
    let puzzles = [PUZZLE, TWO_SOLUTIONS, UNSOLVABLE, INVALID].join("\n");
    ninefold(&[&["compare", "--repeat=1"], args].concat(), puzzles)
}

/// The path of a collection in `puzzles/sizes`.
fn sized(name: &str) -> String {
    format!("{}/../../puzzles/sizes/{name}.txt", env!("CARGO_MANIFEST_DIR"))
}

/// One field of every object.
fn column(json: &str, field: &str) -> Value {
    let rows: Vec<Value> = serde_json::from_str(json).unwrap();
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn every_strategy_is_timed_and_right() {
    let json = compare(&["-f", "json"]).success();
    let names = "simd backtrack forward-checking mrv propagate propagate-hidden dlx sat";
    assert_eq!(column(&json, "strategy"), json!(Vec::from_iter(names.split(' '))));
    for (field, value) in [("puzzles", 4), ("wrong", 0), ("threads", 1)] {
        assert_eq!(column(&json, field), json!(vec![value; 8]), "{field}");
    }
    let ratios: Vec<f64> = serde_json::from_value(column(&json, "ratio")).unwrap();
    assert_eq!(ratios.into_iter().reduce(f64::min), Some(1.0));
}

#[test]
fn first_and_shuffle_change_the_work() {
    let nodes = |flags: &[&str]| {
        let args = ["compare", PUZZLE, "--strategies=backtrack", "-fjson"];
        column(&ninefold(&[&args, flags].concat(), "").success(), "nodes_max")[0].as_u64().unwrap()
    };
    assert_eq!(nodes(&["--first"]), 4208);
    assert!(nodes(&[]) > 4208);
    assert_ne!(nodes(&["--first", "--shuffle=1"]), 4208);
    assert_eq!(nodes(&["--shuffle=1"]), nodes(&["--shuffle=1", "-j2"]));
}

#[test]
fn giving_up_makes_the_time_a_lower_bound() {
    let args = ["--strategies=backtrack,simd", "--max-nodes=100"];
    assert_eq!(
        column(&compare(&[&args[..], &["-fjson"]].concat()).success(), "gave_up"),
        json!([1, 0])
    );
    let table = compare(&args).success();
    let is_bound = |name| table.lines().find(|line| line.starts_with(name)).unwrap().contains('≥');
    assert!(is_bound("| backtrack") && !is_bound("| simd"), "{table}");
    assert!(table.contains("lower bound"));
}

#[test]
fn there_is_a_headline_when_all_give_up() {
    let folder = Folder::new();
    let args = ["compare", PUZZLE, "--strategies=backtrack,dlx", "--max-nodes=3", "--html=a.html"];
    for text in [folder.run(&args, "").success(), folder.read("a.html")] {
        assert!(text.contains("no winner: every strategy gave up"), "{text}");
    }
}

#[test]
fn each_file_has_its_own_result() {
    let folder = Folder::new();
    folder
        .write("a.txt", PUZZLE)
        .write("b.txt", [PUZZLE, UNSOLVABLE].join("\n"))
        .write("c.txt", "");
    let flags = ["compare", "--each-file", "--strategies=dlx", "-fjson", "--html=a.html"];
    let outcome = folder.run(&[&flags[..], &["a.txt", "c.txt", "b.txt", "a.txt"]].concat(), "");
    let json = outcome.fails(0, "c.txt has no puzzles").stdout;
    assert_eq!(column(&json, "input"), json!(["a.txt", "b.txt", "a.txt (4)"]));
    assert_eq!(column(&json, "puzzles"), json!([1, 2, 1]));
    assert_eq!(column(&json, "standing"), json!(vec!["fastest"; 3]));
    assert!(folder.read("a.html").contains("How the cost grows"));
}

#[test]
fn sizes_and_pencil_marks_share_one_line_up_and_one_budget() {
    let (folder, flags) = (Folder::new(), ["compare", "--each-file", "--sample=1", "--repeat=1"]);
    let inputs = ["4x4", "12x12", "pencil-marks"].map(sized);
    let args =
        [&flags[..], &["-fjson", "--shuffle=1"], &inputs.each_ref().map(String::as_str)].concat();
    let rows: Vec<Value> = serde_json::from_str(&folder.run(&args, "").success()).unwrap();
    let leaders =
        rows.iter().step_by(8).map(|row| json!([row["strategy"], row["size"], row["max_nodes"]]));
    assert_eq!(Vec::from_iter(leaders), [4, 12, 9].map(|size| json!(["auto", size, 30_000])));

    let simd = [&flags[..], &["--strategies=simd", &inputs[0]]].concat();
    ninefold(&simd, "").fails(2, "simd takes only classic");
    ninefold(&[&simd[..], &[PUZZLE]].concat(), "").fails(0, "4x4.txt: simd is left out");
}

#[test]
fn a_curve_stops_where_most_are_given_up_and_auto_names_its_engines() {
    let (folder, inputs) = (Folder::new(), ["4x4", "9x9", "16x16"].map(sized));
    let flags =
        "compare --each-file --sample=3 --repeat=1 --strategies=auto,backtrack --chart=c.svg";
    let args = flags.split(' ').chain(inputs.iter().map(String::as_str));
    folder.run(&Vec::from_iter(args), "").success();
    let chart = folder.read("c.svg");
    assert!(chart.starts_with("<svg xmlns=") && !chart.contains("var(--"));
    assert!(chart.contains("<title>backtrack on") && chart.contains("16x16.txt: "));
    assert!(!chart.contains(&format!("<title>backtrack on {}", inputs[2])));
    assert!(chart.contains("backtrack stops at 16x16: it gave up on 3 of 3 puzzles"));
    assert!(chart.contains("auto changes engine at 9x9, from clauses to simd"));
}

#[test]
fn verdicts_are_csv_or_json_lines() {
    let folder = Folder::new();
    folder.write("=in.txt", format!("# two\n{PUZZLE}\n{INVALID}\n"));
    for file in ["--verdicts=v.csv", "--verdicts=v.jsonl"] {
        folder
            .run(&["compare", "=in.txt", "--strategies=dlx", "--max-nodes=3", file], "")
            .success();
    }
    let expected = format!(
        "strategy,line,puzzle,verdict,reason,nodes,file\n\
         dlx,2,{PUZZLE},gave-up,it gave up before the search was over,3,'=in.txt\n\
         dlx,3,{INVALID},right,,0,'=in.txt\n"
    );
    assert_eq!(folder.read("v.csv"), expected);
    let last: Value = serde_json::from_str(folder.read("v.jsonl").lines().last().unwrap()).unwrap();
    let expected = json!({"strategy": "dlx", "line": 3, "puzzle": INVALID, "verdict": "right",
        "reason": null, "nodes": 0, "file": "=in.txt"});
    assert_eq!(last, expected);
}

#[test]
fn a_sample_is_announced() {
    assert!(compare(&["--sample=3"]).success().contains("a random sample of 3 from 4 puzzles"));
    assert!(!compare(&["--sample=9"]).success().contains("sample"));
    let many = format!("{}\n", crate::common::SOLUTION).repeat(50_001);
    let outcome = ninefold(&["compare", "--strategies=simd", "--repeat=1"], many);
    outcome.fails(0, "a sample of 50,000 from 50,001 puzzles");
}

#[test]
fn every_format_names_the_machine_and_the_version() {
    let folder = Folder::new();
    for name in ["out.json", "out.csv", "out.md"] {
        folder.run(&["compare", PUZZLE, "-o", name, "--html", "out.html"], "").success();
    }
    let header = "strategy,puzzles,gave_up,wrong,microseconds_per_puzzle,";
    assert!(folder.read("out.csv").starts_with(header));
    for field in ["cpu", "simd", "version"] {
        let value = column(&folder.read("out.json"), field)[0].as_str().unwrap().to_owned();
        assert_ne!(value, "");
        for name in ["out.csv", "out.md", "out.html"] {
            assert!(folder.read(name).contains(&value), "{name} lacks {value}");
        }
    }
}

#[test]
fn an_unreadable_record_is_reported_and_the_rest_compared() {
    let outcome = ninefold(&["compare", "-fjson"], format!("{PUZZLE}\n{}\n", &PUZZLE[1..]));
    assert_eq!(column(&outcome.fails(1, "80").stdout, "puzzles")[0], 1);
}

#[test]
fn no_puzzles_leave_old_files_alone() {
    assert_eq!(ninefold(&["compare", "-fjson"], "").success(), "[]\n");
    let folder = Folder::new();
    folder.write("old.csv", "old").write("old.html", "old");
    folder.run(&["compare", "gone", "-o", "old.csv", "--html", "old.html"], "").fails(2, "gone");
    assert_eq!([folder.read("old.csv"), folder.read("old.html")], ["old", "old"]);
}

#[test]
fn wrong_calls_are_refused() {
    for (flag, cause) in [
        ("--strategies=simd,quantum", "quantum"),
        ("--external=cat", "NAME=COMMAND"),
        ("--external=a\nb=cat", "one line"),
        ("--timeout=0", "above 0"),
        ("--timeout=NaN", "above 0"),
        ("--sample=0", "--sample"),
        ("--repeat=0", "--repeat"),
        ("--puzzle-timeout=0", "above 0"),
        ("--strategies=none", "needs --external"),
        ("--chart=c.png", "end its name in .svg"),
        ("--html=-", "a file each"),
        ("--verdicts=-", "a file each"),
    ] {
        ninefold(&["compare", PUZZLE, flag], "").fails(2, cause);
    }
    let folder = Folder::new();
    folder
        .write("in.txt", PUZZLE)
        .run(&["compare", "in.txt", "--html=in.txt"], "")
        .fails(2, "input");
}
