//! `ninefold learn`

use crate::common::{Folder, ninefold};

fn learn(args: &[&str]) -> crate::common::Outcome {
    ninefold(&[&["learn"], args].concat(), "")
}

fn answer(text: &str) -> crate::common::Outcome {
    learn(&["x-wing", "--practice", "--seed", "5", "--answer", text])
}

#[test]
fn the_list_goes_from_the_rules_to_the_algorithms() {
    let list = learn(&[]).success();
    let names =
        ["rules", "hidden-single", "x-wing", "aic", "backtracking", "dancing-links", "simd"];
    assert!(names.map(|name| list.find(&format!("\n  {name} ")).unwrap()).is_sorted());
}

#[test]
fn a_topic_may_be_typed_as_people_say_it() {
    let lesson = learn(&["naked-subsets"]).success();
    assert!(lesson.starts_with("Naked pairs, triples and quads\n"));
    for words in [&["naked-pair"][..], &["Naked", "Triples"], &["naked quad"]] {
        assert_eq!(learn(words).success(), lesson);
    }
}

#[test]
fn node_counts_are_those_of_solve() {
    let json =
        ninefold(&["solve", "-s", "backtrack", "-f", "jsonl", crate::common::PUZZLE], "").success();
    let nodes = serde_json::from_str::<serde_json::Value>(&json).unwrap()["nodes"].to_string();
    let lesson = learn(&["backtracking"]).success().replace(',', "");
    assert!(lesson.lines().any(|line| line.split_whitespace().eq(["Easy", &nodes])), "{lesson}");
}

#[test]
fn a_wrong_call_says_why_and_leaves_no_file() {
    let folder = Folder::new();
    let page = |args: &[&str]| folder.run(&[&["learn", "--html", "out.html"], args].concat(), "");
    page(&["backtraking"]).fails(2, "the nearest are backtracking");
    page(&["--practice"]).fails(2, "name a technique");
    page(&["simd", "--practice"]).fails(2, "only techniques have exercises");
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn a_page_is_written_to_its_file() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["learn", "y-wing", "--html", "out.html"], "").success(), "");
    assert!(folder.read("out.html").contains("<h1>XY-wing</h1>"));
}

#[test]
fn an_exercise_reports_its_seed_and_repeats_with_it() {
    let fresh = learn(&["hidden-quad", "--practice"]);
    let seed = fresh.stderr.split_whitespace().last().unwrap().to_owned();
    assert_eq!(learn(&["hidden-quad", "--practice", "--seed", &seed]).success(), fresh.success());
}

#[test]
fn answers_are_marked() {
    let shown = answer("show").success();
    let right = shown.lines().next().unwrap().strip_prefix("X-wing: ").unwrap();
    assert!(answer(right).success().starts_with("Right."));
    assert!(answer("hint").success().starts_with("Look at "));

    let wrong = answer(&right.replace("<>", "="));
    assert!(wrong.status == 1 && wrong.stdout.contains("is false"), "{wrong:?}");
    answer("the top left one").fails(2, "r1c2<>5 to remove one");
}
