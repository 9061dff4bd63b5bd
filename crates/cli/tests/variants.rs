//! Variants in each notation, and in each place where a puzzle may stand.

use serde_json::{Value, json};

use crate::common::{Folder, PUZZLE, SOLUTION, ninefold};

/// Three puzzles, each in several notations. A line's note says which it is.
const NOTATIONS: &str = include_str!("../../formats/tests/seeds/variants.txt");

fn seeds() -> impl Iterator<Item = (&'static str, &'static str)> {
    NOTATIONS.lines().map(|line| line.rsplit_once(' ').unwrap())
}

/// The line that we write for the puzzle called `name`.
fn written(name: &str) -> String {
    ninefold(&["convert", seeds().find(|seed| seed.1 == name).unwrap().0], "").success()
}

#[test]
fn every_notation_reads_alike_wherever_it_stands() {
    let [killer, jigsaw, mixed] = ["killer", "jigsaw", "mixed"].map(written);
    assert_eq!(killer.trim(), seeds().next().unwrap().0);
    let expected = [killer.repeat(5), jigsaw.repeat(5), mixed.repeat(3)].concat();
    let each =
        |line: fn(&str) -> String| seeds().map(|seed| line(seed.0) + "\n").collect::<String>();
    for source in [
        NOTATIONS.to_owned(),
        format!("id,puzzle\n{}", each(|it| format!("7,\"{}\"", it.replace('"', "\"\"")))),
        each(|it| json!({"id": 7, "text": it}).to_string()),
        Value::from_iter(seeds().map(|seed| seed.0)).to_string(),
    ] {
        assert_eq!(ninefold(&["convert", "-f", "line"], &source).success(), expected, "{source}");
    }
    for ((puzzle, _), line) in seeds().zip(expected.lines()) {
        assert_eq!(ninefold(&["convert", puzzle], "").success().trim(), line);
        let twice = ninefold(&["convert", "-f", "line"], format!("{puzzle}\n{puzzle}\n")).success();
        assert_eq!(twice, format!("{line}\n{line}\n"));
    }
    for ending in ["txt", "csv", "jsonl", "parquet"] {
        let (folder, name) = (Folder::new(), format!("out.{ending}"));
        folder.run(&["convert", "-o", &name], NOTATIONS).success();
        assert_eq!(folder.run(&["convert", &name, "-f", "line"], "").success(), expected);
    }
    let drawn = ninefold(&["convert", "-f", "grid"], NOTATIONS).success();
    assert_eq!(ninefold(&["convert", "-f", "line"], drawn).success(), expected);
}

#[test]
fn an_f_puzzles_object_is_a_record_or_a_field() {
    let object: Value = serde_json::from_str(seeds().last().unwrap().0).unwrap();
    let read = |json: String| ninefold(&["convert", "-f", "line"], json).success();
    assert_eq!(read(format!("{object:#}")), written("mixed"));
    assert_eq!(read(format!("{object} a note\n")), written("mixed"));
    assert_eq!(read(json!([object, object]).to_string()), written("mixed").repeat(2));
    assert_eq!(read(json!({"id": 1, "data": object}).to_string()), written("mixed"));
}

#[test]
fn classic_puzzles_come_in_these_notations_too() {
    let source = "2x2:1b4a4d4a4b1\n.~R1C1_5~R9C9_9\n3x2:a1zh\n";
    let lines = ninefold(&["convert"], source).success();
    let expected = format!("1..4.4....4.4..1 box=2x2\n5{:.<79}9\n.1{:.<34} box=3x2\n", "", "");
    assert_eq!(lines, expected);
    assert_eq!(ninefold(&["convert"], &lines).success(), expected);
}

#[test]
fn a_solution_is_an_ordinary_line_and_is_marked_by_the_rules() {
    let killer = written("killer").trim().to_owned();
    let both = format!("{killer}\n{}", written("jigsaw"));
    assert_eq!(ninefold(&["solve"], both).success(), format!("{SOLUTION}\n{SOLUTION}\n"));
    ninefold(&["check"], format!("{killer} {SOLUTION}\n")).success();
    let swapped = SOLUTION.replace('5', "x").replace('9', "5").replace('x', "9");
    let marked =
        ninefold(&["check", "-f", "jsonl"], format!("puzzle,solution\n{killer},{swapped}\n"));
    assert!(marked.stdout.contains("the cage at r1c1 does not add up to 14"), "{}", marked.stdout);
}

#[test]
fn the_flag_adds_rules_to_every_grid() {
    let count = |rules| ninefold(&["count", "--rules", rules, &".".repeat(16)], "").success();
    assert_eq!([count("diagonal"), count("anti-knight")], ["48\n", "24\n"]);
    let lines =
        ninefold(&["convert", "--rules", "windoku,anti-king"], [PUZZLE; 3].join("\n") + "\n");
    assert_eq!(lines.success().matches(".Windoku.AntiKing.~R1C1_5~R1C2_3").count(), 3);
    ninefold(&["solve", "--rules", "killer", PUZZLE], "").fails(2, "is not diagonal, windoku");
}

#[test]
fn what_cannot_be_read_is_named_and_costs_only_its_record() {
    let (tarek, link) = (seeds().nth(2).unwrap().0, seeds().nth(4).unwrap().0);
    let object = seeds().last().unwrap().0;
    let bomb = format!(
        "https://f-puzzles.com/?load={}",
        include_str!("../../formats/tests/seeds/oversized-link.txt")
    );
    for (puzzle, cause) in [
        (".~R1C1_5.Whisper~R1C1~R1C2", "the rule Whisper is not supported"),
        (".~R1C1_5 .Renban~R1C1~R1C2", "the rule Renban is not supported"),
        (&object.replace("antiking\":false", "odd\":[{}]"), "the rule odd is not supported"),
        (&object.replace("\"v\"", "\"XV\""), "xv with the value XV"),
        (&tarek.replacen('E', ">", 1), "the cage of r1c1 has pointers that go round"),
        (&tarek[1..], "a killer line has 81 characters"),
        ("Renban~R1C1~R1C2.~R1C1_5", "the rule Renban is not supported"),
        (&seeds().nth(7).unwrap().0[..162], "does not have a label for each cell"),
        ("3x3::k:256:256:", "has 81 numbers"),
        ("9j:zzzc", "lacks its blocks"),
        ("3x3db#123456789012345", "random seeds"),
        (&link[..200], "has been cut short"),
        (&object[..object.len() - 9], "not valid JSON"),
        (bomb.trim(), "unpacks to more than the limit"),
    ] {
        let source = format!("{PUZZLE}\n{puzzle}\n{PUZZLE}\n");
        assert_eq!(
            ninefold(&["solve"], source).fails(1, cause).stdout.matches(SOLUTION).count(),
            2
        );
    }
}

#[test]
fn strategies_are_compared_on_the_rules_that_they_take() {
    let report = ninefold(&["compare", "--repeat", "1", "-f", "json"], written("mixed")).success();
    assert!(report.contains("\"sat\"") && !report.contains("\"dlx\""), "{report}");
    let wrong = ninefold(&["compare", "--strategies", "dlx"], written("mixed"));
    wrong.fails(2, "dlx takes no sums, such as the arrow at r2c2");
}

#[test]
fn a_rule_on_a_line_of_its_own_is_never_ignored() {
    let killer = written("killer");
    let items = killer.replace('.', "\n.");
    assert_eq!(ninefold(&["convert"], items.repeat(2)).success(), killer.repeat(2));
    let list =
        format!("{PUZZLE}\n.Cage~10~R1C1~R1C2\n{killer}.~R1C1_5~R1C2_3\n.Cage~3~R1C1~R1C2\n");
    assert_eq!(ninefold(&["convert"], &list).success().lines().count(), 5);
    let bad = format!(".Whisper~R1C1~R1C2\n.Renban~R1C1~R1C2\n{PUZZLE}\n");
    assert_eq!(
        ninefold(&["count"], bad).fails(1, "Renban").stdout,
        "- unreadable\n- unreadable\n1\n"
    );
    let drawn = ninefold(&["convert", "-f", "grid", PUZZLE], "").success();
    for grid in [format!("{PUZZLE}\n"), drawn] {
        let above =
            ninefold(&["solve"], format!(".Diagonal~1\n{grid}")).fails(1, "line of its own");
        assert_eq!(above.stdout, "- unreadable\n");
        ninefold(&["solve"], format!("{grid}.Diagonal~1\n")).fails(1, "line of its own");
    }
    let object: Value = serde_json::from_str(seeds().last().unwrap().0).unwrap();
    let among = ninefold(&["convert"], format!("{PUZZLE}\n{object:#}\n{PUZZLE}\n")).success();
    assert_eq!(among, format!("{PUZZLE}\n{}{PUZZLE}\n", written("mixed")));
}
