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

#[test]
fn a_title_above_a_collection_changes_nothing_and_the_first_puzzle_keeps_its_own() {
    let clean = format!("{PUZZLE}\n{TWO_SOLUTIONS}\n");
    for command in [&["select"][..], &["convert", "-f", "csv"]] {
        let titled = ninefold(command, format!("My collection\n{clean}")).success();
        assert_eq!(titled, ninefold(command, &clean).success());
    }
    let [third, _] = &pairs(1)[0];
    let sections = format!("# Easy\n{clean}# Hard\n{third}\n");
    let later = format!("{PUZZLE}\n# by Bob\n{TWO_SOLUTIONS}\n# by Cy\n{third}\n");
    for text in [sections, later] {
        assert_eq!(ninefold(&["select"], &text).success(), text);
    }
    let apart = format!("Easy\n\n{PUZZLE}\nHard\n\n{third}\n");
    assert_eq!(
        ninefold(&["select"], apart).success(),
        format!("# Easy\n{PUZZLE}\n# Hard\n{third}\n")
    );

    let alone = format!("#A Ann\n#D Her first\n{PUZZLE}\nMade in 2007\n");
    let kept = format!("#A Ann\n#D Her first\n# Made in 2007\n{PUZZLE}\n");
    assert_eq!(ninefold(&["dedupe"], alone).success(), kept);
}

#[test]
fn text_below_each_puzzle_stays_with_that_puzzle() {
    let (folder, puzzles) = (Folder::new(), pairs(5));
    let drawn = |line: &str| ninefold(&["convert", "-f", "grid", line], "").success();
    let lines = Vec::from_iter(puzzles.iter().map(|[puzzle, _]| format!("{puzzle}\n")));
    let grids = Vec::from_iter(puzzles.iter().map(|[puzzle, _]| drawn(puzzle)));
    // There are enough for several chunks.
    for (records, text) in [(&lines, "Setter N\nEasy\n"), (&grids, "\nSetter N\nEasy\n\n")] {
        let record = |it: usize| records[it % 5].clone() + &text.replace('N', &it.to_string());
        folder.write("in", String::from_iter((0..3000).map(record)));
        let rows = objects(&run(&folder, "convert in -f jsonl"));
        assert_eq!(rows.len(), 3000);
        for (number, row) in rows.iter().enumerate() {
            assert_eq!(row["puzzle"], puzzles[number % 5][0]);
            assert_eq!(row["above"], text.trim().replace('N', &number.to_string()));
        }
    }
}

#[test]
fn a_puzzle_is_not_changed_apart_from_the_solution_below_it() {
    let text = String::from_iter(pairs(3).iter().map(|pair| pair.join("\n") + "\n"));
    for command in ["shuffle", "canon", "minimize"] {
        ninefold(&[command], &text).fails(2, "each solution is a record of its own");
        assert_eq!(ninefold(&[command, "--no-notes"], &text).success().lines().count(), 6);
    }
    assert_eq!(ninefold(&["select"], &text).success(), text);
}

#[test]
fn our_rating_in_a_column_of_notes_goes_when_clues_do() {
    for (note, left) in [(" by Ann", "by Ann"), ("", "")] {
        let rated = ninefold(&["rate"], format!("{PUZZLE}{note}\n")).success();
        for format in ["csv", "jsonl"] {
            let table = ninefold(&["convert", "-f", format], &rated).success();
            let minimal = ninefold(&["minimize", "-f", "jsonl"], table).success();
            assert_eq!(objects(&minimal)[0]["note"], left);
        }
    }
}
