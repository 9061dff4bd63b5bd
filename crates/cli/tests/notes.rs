//! Notes, comments and titles stay with their records.

use crate::common::{Folder, PUZZLE, SOLUTION, TWO_SOLUTIONS, ninefold};
use crate::records::{EXAMPLE, TABLES, objects, pairs, run, solves};

#[test]
fn notes_stay_with_their_puzzles() {
    let puzzles = Vec::from_iter(pairs(4).into_iter().map(|[puzzle, _]| puzzle));
    let [a, b, c, d] = &puzzles[..] else { unreachable!() };
    let lines = format!("{a};11.9;AB\n{b} CD 2007\n0000183b305c {c} 1.2\n{d} # found by EF\n");
    let folder = Folder::new();
    assert_eq!(run(folder.write("in.txt", &lines), "dedupe in.txt"), lines);
    assert_eq!(run(&folder, "select --no-notes in.txt"), puzzles.join("\n") + "\n");
    assert_eq!(run(&folder, "convert in.txt"), puzzles.join("\n") + "\n");
    let noted = format!("{a} 11.9;AB\n{b} CD 2007\n{c} 0000183b305c 1.2\n{d} # found by EF\n");
    for format in TABLES.iter().chain(&["grid"]) {
        run(&folder, &format!("dedupe in.txt -f {format} -o table"));
        assert_eq!(run(&folder, "convert --notes table"), noted, "{format}");
    }
    let rated = run(&folder, "rate in.txt");
    assert_eq!(run(folder.write("rated.txt", &rated), "rate rated.txt"), rated);
    for output in [rated, run(&folder, "canon in.txt"), run(&folder, "minimize rated.txt")] {
        assert!(
            [";AB", " CD 2007", "\n0000183b305c ", " by EF"].iter().all(|it| output.contains(it)),
            "{output}"
        );
    }
    assert!(!run(&folder, "minimize rated.txt").contains("ED="));

    let beside = ninefold(&["shuffle"], format!("7,{PUZZLE},{SOLUTION}\n")).success();
    assert!(
        matches!(Vec::from_iter(beside.trim().split(','))[..], ["7", puzzle, solution] if solves(solution, puzzle))
    );
}

#[test]
fn a_late_note_gets_a_column_though_it_is_as_long_as_a_line() {
    let (folder, note) = (Folder::new(), "n".repeat(81));
    folder.write("in", format!("{PUZZLE}\n").repeat(9000) + &format!("{PUZZLE} {note}\n"));
    assert!(run(&folder, "convert in -f csv").ends_with(&format!("{PUZZLE},{note}\n")));
}

#[test]
fn comments_and_titles_go_with_the_next_puzzle() {
    let text = format!("# by Ann\n{PUZZLE}\nHard ones\n% by Bob\n\n{TWO_SOLUTIONS}\n");
    let lines = format!("# by Ann\n{PUZZLE}\n# Hard ones\n% by Bob\n{TWO_SOLUTIONS}\n");
    assert_eq!(ninefold(&["select"], &text).success(), lines);
    assert_eq!(
        objects(&ninefold(&["convert", "-f", "jsonl"], &text).success())[0]["above"],
        "# by Ann"
    );
    let table = format!("id,puzzle\n1,{PUZZLE}\n# by Bob\n2,{TWO_SOLUTIONS}\n");
    assert_eq!(ninefold(&["select"], &table).success(), table);
    let json = ninefold(&["convert", "-f", "jsonl"], &table).success();
    assert_eq!(objects(&json)[1]["above"], "# by Bob");
    let commented = json.replace(",\"above\":\"# by Bob\"", "").replacen('\n', "\n# by Bob\n", 1);
    assert_eq!(ninefold(&["select"], &commented).success(), json);

    let drawn = ninefold(&["convert", "-f", "grid", PUZZLE], "").success();
    let remarked = format!("17\n{}", drawn.replacen('\n', " // by Ann\n", 1));
    assert_eq!(ninefold(&["select"], remarked).success(), format!("# 17\n# // by Ann\n{drawn}"));
    let below = format!("{PUZZLE}\n# {SOLUTION}\n{}\n", EXAMPLE.replace('1', "."));
    ninefold(&["canon"], below).fails(2, "--no-notes");
}

#[test]
fn the_head_and_the_foot_of_a_file_are_written_if_notes_are_asked_for() {
    for header in ["", "id,puzzle\n"] {
        let [first, second] = [TWO_SOLUTIONS, PUZZLE].map(|it| format!("7,{it}\n"));
        let file = |rows: &str| format!("# Our set\n# CC BY\n{header}{rows}# The end\n");
        let (both, select) = (file(&format!("{first}{second}")), ["select", "--clues", "30"]);
        assert_eq!(ninefold(&select, &both).success(), format!("{header}{second}"));
        let noted = ninefold(&[&select[..], &["--notes"]].concat(), &both).success();
        assert_eq!(noted, file(&second));
        assert_eq!(ninefold(&["select", "--notes", "--clues", "17"], &both).success(), header);
    }
}
