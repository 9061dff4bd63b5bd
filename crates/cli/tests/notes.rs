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
    folder
        .write("in", format!("{PUZZLE}\n").repeat(9000) + &format!("#{}\n{PUZZLE}\n", &note[1..]));
    assert!(run(&folder, "convert in -f csv").starts_with("puzzle,above\n"));
}

#[test]
fn comments_and_titles_go_with_the_next_puzzle() {
    let text = format!("# by Ann\n{PUZZLE}\n\nHard ones\n% by Bob\n{TWO_SOLUTIONS}\n");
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
        let gap = if header.is_empty() { "\n" } else { "" };
        let file = |rows: &str| format!("# Our set\n# CC BY\n{header}{rows}{gap}# The end\n");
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
    let apart = format!("Set 1\n\n{PUZZLE}\nSet 2\n\n{third}\n");
    assert_eq!(
        ninefold(&["select"], apart).success(),
        format!("# Set 1\n{PUZZLE}\n# Set 2\n{third}\n")
    );

    let alone = format!("#A Ann\n#D Her first\n{PUZZLE}\nMade in 2007\n");
    let kept = format!("#A Ann\n#D Her first\n# Made in 2007\n{PUZZLE}\n");
    assert_eq!(ninefold(&["dedupe"], alone).success(), kept);
}

/// Puzzles as lines and as drawn grids.
fn layouts(count: usize) -> [Vec<String>; 2] {
    let lines = Vec::from_iter(pairs(count).into_iter().map(|[puzzle, _]| puzzle + "\n"));
    let drawn = |line: &String| ninefold(&["convert", "-f", "grid"], line).success();
    [Vec::from_iter(lines.iter().map(drawn)), lines]
}

/// A name that starts like no other near it.
fn setter(number: usize) -> String {
    format!("{} {number}", ["Ann", "Bob", "Cy"][number % 3])
}

#[test]
fn text_on_one_side_of_each_puzzle_stays_with_that_puzzle() {
    let (folder, layouts) = (Folder::new(), layouts(5));
    let cases = [
        ("", "P@\nEasy\n", ""),
        ("", "P\n@\nEasy\n\n", ""),
        ("", "Title\nP@\n\n", ""),
        ("", "@\nPEasy\n\n", "The end\n"),
        ("", "P# @\n\n", ""),
        ("Our set\n", "Pby @\n", ""),
        ("", "@\n\nPEasy\n\n", ""),
        ("Our set\n", "P@\n\n", ""),
        ("Our set\n\n", "P@\n", ""),
        ("", "@\nP", ""),
        ("", "# @\nP", "\n# The end\n"),
        ("", "@\nP\n", "The end\n"),
        ("", "Setter @\nP", "The end\n"),
        ("", "Setter @\n\nP\n", "The end\n"),
    ];
    // The last are enough for several chunks.
    for ((head, form, foot), count) in cases.iter().flat_map(|it| [(it, 3), (it, 1500)]) {
        for records in &layouts {
            let record =
                |it: usize| form.replace('@', &setter(it)).replacen('P', &records[it % 5], 1);
            folder.write("in", [head, &*String::from_iter((0..count).map(record)), foot].concat());
            let rows = objects(&run(&folder, "convert in -f jsonl"));
            assert_eq!(rows.len(), count);
            for (number, row) in rows.iter().enumerate() {
                assert_eq!(row["puzzle"], layouts[1][number % 5].trim());
                let text = row["above"].as_str().or(row["note"].as_str()).unwrap_or_default();
                let is_own = text.lines().any(|line| line.ends_with(&setter(number)));
                assert!(is_own, "{head:?} {form:?} {count} {row}");
            }
        }
    }
}

#[test]
fn blank_lines_show_whose_a_credit_is_though_some_puzzles_have_none() {
    let [a, b, c, d] = &layouts(4)[1][..] else { unreachable!() };
    let text = format!("By the club\n\n{a}\n{b}By Bob\n\n{c}\n{d}By Di\n\nThe end\n");
    assert_eq!(ninefold(&["select"], text).success(), format!("{a}# By Bob\n{b}{c}# By Di\n{d}"));
}

#[test]
fn our_comments_read_back_where_they_were_written() {
    let [grids, lines] = layouts(5);
    for (records, count) in [(&lines, 3), (&lines, 150), (&grids, 3), (&grids, 150)] {
        for first in ["", "Author: Di\nDate: 2001\n"] {
            let record = |it: usize| format!("\n{}\n{}", setter(it), records[it % 5]);
            let rest = String::from_iter((1..count).map(record));
            let text = format!("{first}{}{rest}\nThe end\n", records[0]);
            for command in [&["select"][..], &["select", "--notes"]] {
                let once = ninefold(command, &text).success();
                assert_eq!(ninefold(command, &once).success(), once);
            }
            let lines = ninefold(&["select", "-f", "line"], &text).success();
            for format in ["csv", "jsonl"] {
                let table = ninefold(&["select", "-f", format], &lines).success();
                assert_eq!(ninefold(&["select", "-f", "line"], table).success(), lines);
            }
            let sorted = ninefold(&["select", "--notes", "--sort", "clues"], &text).success();
            assert!(sorted.ends_with("\n\n# The end\n"), "{sorted}");
        }
    }
}

#[test]
fn text_that_may_be_on_either_side_stops_the_run() {
    for (records, count) in layouts(5).iter().flat_map(|it| [(it, 3), (it, 1500)]) {
        let record = |it: usize| format!("{}{}\n", records[it % 5], setter(it));
        let credited = String::from_iter((0..count).map(record));
        let both = |it: usize| format!("Title {it}\n{}by {}\n", records[it % 5], setter(it));
        let below = |form: &str| {
            let record = |it| form.replace('@', &setter(it)).replacen('P', &records[it % 5], 1);
            String::from_iter((0..count).map(record))
        };
        let [first, last] = ["# by Bob\n", "# by Cy\n"].map(|it| below("P") + it);
        let texts = [
            format!("Our set\n{credited}"),
            (0..count).map(both).collect(),
            credited.clone() + &records[0],
            format!("By the club\n{}", below("PBy @\n")),
            below("Title\n\nP\nby @\n\n"),
            first + &last,
            format!("Our set\n{}{}", record(0), record(1)),
        ];
        for text in texts {
            ninefold(&["select"], &text).fails(2, "the one above or the one below");
            assert_eq!(
                ninefold(&["select", "--no-notes", "-f", "line"], &text).success(),
                ninefold(&["convert"], &text).success()
            );
        }
    }
}

#[test]
fn a_foot_that_cannot_be_a_credit_is_left_out() {
    let [a, b, c] = &layouts(3)[1][..] else { unreachable!() };
    let folder = Folder::new();
    for many in [a.repeat(2), a.repeat(9000)] {
        let sets = format!("# Set 1\n{many}# Set 2\n{b}{c}");
        let credited = format!("{many}# by Bob\n{b}{c}");
        for (text, foot) in [(&sets, "# End\n"), (&credited, "\n# by Cy\n"), (&many, "# by Cy\n")] {
            let output = run(folder.write("in", format!("{text}{foot}")), "select in");
            assert!(output == text.trim_start_matches("# Set 1\n") || output == *text);
        }
        // The comments of one file say nothing of the foot of another.
        folder.write("first", &credited);
        assert!(run(&folder, "select first in") == credited + &many);
    }
}

#[test]
fn a_row_is_written_only_if_it_would_read_back() {
    let text = format!("{{\"puzzle\":\"{PUZZLE}\",\"picture\":\"{}\"}}\n", "ab".repeat(1 << 20));
    let folder = Folder::new();
    run(folder.write("in", text.repeat(2)), "convert in -o in.parquet");
    assert!(run(&folder, "select in.parquet") == text.repeat(2));
    ninefold(&["convert", "-f", "csv"], &text).fails(2, "over 1 MiB");

    let keys = String::from_iter((1..4096).map(|it| format!(",\"k{it}x\":0")));
    let wide = format!("{{\"puzzle\":\"{PUZZLE}\"{keys}}}\n");
    assert_eq!(ninefold(&["select"], &wide).success(), wide);
    for format in ["csv", "jsonl"] {
        ninefold(&["solve", "-f", format], &wide).fails(2, "more than 4096 columns");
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

    let side =
        |side: usize| String::from_iter(pairs(3).iter().map(|pair| format!("{}\n", pair[side])));
    let book = format!("Puzzles\n{}\nAnswers\n{}", side(0), side(1));
    let once = format!("{}{PUZZLE}\nSolution:\n{SOLUTION}\n{}", side(0), side(0));
    for (command, text) in
        ["shuffle", "canon", "minimize"].iter().flat_map(|it| [(it, &book), (it, &once)])
    {
        ninefold(&[command], text).fails(2, "a record of its own");
    }

    let rows = |kind, at| String::from_iter(side(at).lines().map(|it| format!("{kind},{it}\n")));
    let table = format!("kind,grid\n{}{}", rows("puzzle", 0), rows("solution", 1));
    ninefold(&["shuffle"], table).fails(2, "a record of its own");
    let folder = Folder::new();
    folder.write("puzzles", side(0)).write("solutions", side(1));
    folder.run(&["shuffle", "puzzles", "solutions"], "").fails(2, "a record of its own");
    folder.run(&["shuffle", "puzzles", "solutions", "--no-notes"], "").success();

    // Slow work starts with batches of one record, so that some pairs are cut in two.
    let (lone, pair) = (format!("{TWO_SOLUTIONS}\n"), format!("{PUZZLE}\n{SOLUTION}\n"));
    for before in [1, 2, 3, 4, 200] {
        let one = lone.repeat(before) + &pair + &lone;
        assert_eq!(ninefold(&["canon"], &one).success().lines().count(), before + 3);
        for command in ["shuffle", "canon", "minimize"] {
            ninefold(&[command], one.clone() + &pair).fails(2, "a record of its own");
        }
    }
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
