//! `ninefold compare`, from end to end.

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

/// Rivals are written for `sh`.
#[cfg(unix)]
mod rivals {
    use std::fs;
    use std::io::Read;
    use std::path::Path;
    use std::process::{Command, Stdio};

    use super::*;

    const US: &str = env!("CARGO_BIN_EXE_ninefold");

    fn against(rivals: &[&str]) -> Outcome {
        let flags: Vec<String> = rivals.iter().map(|rival| format!("--external={rival}")).collect();
        let flags = flags.iter().map(String::as_str);
        compare(&["--strategies=dlx", "-fjson"].into_iter().chain(flags).collect::<Vec<_>>())
    }

    #[test]
    fn a_right_rival_reads_a_pipe_or_a_file() {
        let json =
            against(&[&format!("a='{US}' solve"), &format!("b='{US}' solve {{}}")]).success();
        assert_eq!(column(&json, "wrong"), json!([0, 0, 0]));
        assert_eq!(column(&json, "external"), json!([false, true, true]));
    }

    #[test]
    fn a_rival_is_judged_at_any_size() {
        let rivals = [format!("--external=us='{US}' solve"), "--external=echo=cat".into()];
        for input in ["6x6", "12x12", "pencil-marks"].map(sized) {
            let flags = ["compare", "--strategies=auto", "--sample=2", "--repeat=1", "-fjson"];
            let outcome = ninefold(&[&flags[..], &[&input, &rivals[0], &rivals[1]]].concat(), "");
            assert_eq!(column(&outcome.stdout, "wrong"), json!([0, 0, 2]), "{outcome:?}");
        }
    }

    #[test]
    fn echo_and_silence_have_every_answer_wrong() {
        let outcome = against(&["echo=cat", "mute=true"]).fails(1, "echo: 4 wrong answers");
        assert_eq!(column(&outcome.stdout, "wrong"), json!([0, 4, 4]));
        assert_eq!(column(&outcome.stdout, "ratio"), json!([1.0, null, null]));
    }

    #[test]
    fn a_failed_rival_is_reported_and_the_others_still_run() {
        let right = format!("right='{US}' solve");
        let outcome = against(&["crash=echo oops >&2; exit 3", "flood=yes", &right])
            .fails(1, "crash: ended with exit status: 3 (oops)")
            .fails(1, "flood: printed more than");
        assert_eq!(column(&outcome.stdout, "wrong"), json!([0, 4, 4, 0]));
        assert!(column(&outcome.stdout, "microseconds_per_puzzle")[1].is_null());
    }

    #[test]
    fn answers_before_a_crash_or_a_timeout_count() {
        let three = format!("echo Solver 1.0; '{US}' solve | head -n 3");
        let rivals = [format!("crash={three}; kill -9 $$"), format!("hang={three}; sleep 20")];
        let flags = ["--external", &rivals[0], "--external", &rivals[1], "--timeout=2"];
        let table = compare(&[&flags[..], &["--strategies=dlx"]].concat())
            .fails(1, "--puzzle-timeout")
            .stdout;
        assert_eq!(table.matches("; 1 of 4 answers missing.").count(), 2, "{table}");
        assert!(table.contains("line 4: no answer: it timed out after 2s"), "{table}");
    }

    /// The manual's recipe, on solvers that each do something wrong at the third puzzle of six.
    #[test]
    fn with_a_puzzle_timeout_a_rival_loses_only_the_puzzles_that_it_fails() {
        let folder = Folder::new();
        let puzzles = ninefold(&["generate", "-n6", "--seed=1"], "").success();
        let third = puzzles.lines().nth(2).unwrap();
        let solutions = ninefold(&["solve"], &puzzles).success();
        let pairs =
            puzzles.lines().zip(solutions.lines()).map(|(a, b)| format!("{a}) echo {b};;\n"));
        let solve = format!("case $p in {} esac", String::from_iter(pairs));
        let each =
            |fault: &str| format!("while read p; do [ $p = {third} ] && {fault}; {solve}; done");
        let submissions = [
            ("a chatterer", each("while :; do echo thinking; sleep 0.1; done"), 5),
            ("buffers", format!("({}) | sed -n 'H; $ {{ x; p; }}'", each("sleep 60")), 5),
            ("crashes", format!("echo Solver 1.0; {}", each("exit 1")), 5),
            ("hangs", each("sleep 60"), 5),
            ("quits", "sed s/.*/gave-up/".to_owned(), 0),
            ("rows", format!("({}) | fold -w 9", each(":")), 6),
            ("skips", each("continue"), 5),
        ];
        fs::create_dir(folder.path().join("submissions")).unwrap();
        for (name, script, _) in &submissions {
            folder.write(&format!("submissions/{name}.py"), script);
        }
        let page = include_str!("../../../docs/comparing.md");
        let (recipe, _) = page.split_once("```bash\n").unwrap().1.split_once("```").unwrap();
        let recipe = recipe.replace("python3", "sh").replace("timeout 5", "timeout 2");
        let script = recipe.replace("ninefold", &format!("'{US}'"));
        folder.write("test.txt", &puzzles);
        Command::new("bash").args(["-c", &script]).current_dir(folder.path()).output().unwrap();

        let marks = folder.read("marks.csv");
        let header = Vec::from_iter(marks.lines().next().unwrap().split(','));
        let after = header.iter().rev().position(|&name| name == "right").unwrap();
        assert_eq!(marks.lines().count(), 1 + submissions.len());
        for (row, (name, _, right)) in marks.lines().skip(1).zip(submissions) {
            assert!(
                row.starts_with(name) && row.rsplit(',').nth(after) == Some(&right.to_string()),
                "{row}"
            );
            let has_time = row.split(',').nth(4) != Some("");
            assert_eq!(has_time, right != 5, "{row}");
        }
        assert_eq!(folder.read("verdicts.csv").matches(&format!(",3,{third},missing")).count(), 5);
    }

    #[test]
    fn the_table_says_which_answers_are_wrong_and_why() {
        let rival = format!("--external=sure='{US}' solve | sed 's/multiple/unique/; 1s/^5/6/'");
        let table = compare(&["--strategies=dlx", &rival]).fails(1, "2 wrong answers").stdout;
        let reasons = "line 1: it has 6 at r1c1, where the puzzle gives 5\n  \
                       - line 2: it claims unique, but the puzzle has multiple solutions\n";
        assert!(table.contains(reasons), "{table}");
    }

    /// It is the search of `mrv`, so it must count the same nodes.
    #[test]
    fn the_rival_in_the_manual_is_right() {
        if Command::new("python3").arg("--version").output().is_err() {
            return eprintln!("skipped, as there is no python3");
        }
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/comparing.md");
        let page = fs::read_to_string(page).unwrap();
        let (program, _) = page.split_once("```python\n").unwrap().1.split_once("```").unwrap();
        assert!(program.lines().count() <= 20);

        let folder = Folder::new();
        let rival = format!("--external=mine=python3 '{}/rival.py'", folder.path().display());
        folder.write("rival.py", program);
        let json = compare(&["--strategies=mrv", "-fjson", &rival]).success();
        let nodes = column(&json, "nodes_histogram");
        assert!(nodes[0] == nodes[1] && nodes[0] != json!([]), "{nodes}");
    }

    #[test]
    fn a_rival_takes_the_place_of_a_strategy_of_its_name_unless_that_was_asked_for() {
        compare(&["--strategies=sat", "--external=sat=cat"]).fails(2, "called sat");
        let json = compare(&["-fjson", &format!("--external=sat='{US}' solve")]).success();
        assert_eq!(column(&json, "strategy")[7], "sat");
        assert_eq!(column(&json, "external")[7], true);
    }

    #[test]
    fn names_stay_text() {
        let (folder, name) = (Folder::new(), "@<i>a|\"b\",</i>");
        let run =
            |flag| folder.run(&["compare", PUZZLE, "--external", &format!("{name}=cat"), flag], "");
        assert_eq!(column(&run("-fjson").stdout, "strategy")[8], name);
        assert!(run("-fcsv").stdout.contains("\n\"'@<i>a|\"\"b\"\",</i>\",1,"));
        assert!(run("--html=page.html").stdout.contains(r#"| @\<i\>a\|"b",\</i\> |"#));
        assert!(folder.read("page.html").contains("@&lt;i&gt;a|&quot;b&quot;,&lt;/i&gt;"));
    }

    /// Starts a rival whose children, some orphaned, all hold a named pipe open, and then `stop`s
    /// the comparison. The pipe ends only when they are all gone.
    fn assert_nothing_survives(timeout: &str, stop: impl FnOnce(u32), status: Option<i32>) {
        const RIVAL: &str =
            "stuck=exec 3>pipe; (sh -c 'sleep 20; echo orphan >&3' &); sleep 20; echo child >&3";
        let folder = Folder::new();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut command = crate::common::command();
        command.current_dir(folder.path()).env("TMPDIR", folder.path());
        command.args(["compare", PUZZLE, "--timeout", timeout, "--external", RIVAL]);
        let mut comparison = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        let mut pipe = fs::File::open(pipe).unwrap();
        stop(comparison.id());
        let mut survivors = String::new();
        pipe.read_to_string(&mut survivors).unwrap();
        assert_eq!(survivors, "");
        assert_eq!(comparison.wait().unwrap().code(), status);
        assert!(!folder.files().iter().any(|name| name.starts_with("ninefold-")));
    }

    #[test]
    fn a_timeout_ends_the_whole_process_tree() {
        assert_nothing_survives("1.5", |_| (), Some(1));
    }

    #[test]
    fn so_does_a_signal() {
        for signal in ["TERM", "HUP", "QUIT"] {
            let kill = |target: &str| {
                let script = format!("ulimit -c 0; kill -s {signal} {target}");
                Command::new("sh").args(["-c", &script]).status().unwrap().success()
            };
            // Under `nohup` or a script's `&` the signal is ignored, and must stay so.
            let is_ignored = kill("$$");
            if !is_ignored {
                assert_nothing_survives("60", |id| assert!(kill(&id.to_string())), None);
            }
        }
    }
}
