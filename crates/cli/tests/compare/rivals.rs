//! Other programs as rivals. They are written for `sh`.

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
    let json = against(&[&format!("a='{US}' solve"), &format!("b='{US}' solve {{}}")]).success();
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
    let table =
        compare(&[&flags[..], &["--strategies=dlx"]].concat()).fails(1, "--puzzle-timeout").stdout;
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
    let pairs = puzzles.lines().zip(solutions.lines()).map(|(a, b)| format!("{a}) echo {b};;\n"));
    let solve = format!("case $p in {} esac", String::from_iter(pairs));
    let each = |fault: &str| format!("while read p; do [ $p = {third} ] && {fault}; {solve}; done");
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
    let page = include_str!("../../../../docs/comparing.md");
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
