//! Records keep their format and their columns, and what we write reads back.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::common::{Folder, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, ninefold};
use crate::records::{TABLES, objects, run};

#[test]
fn what_we_write_reads_back_at_every_size_and_when_empty() {
    let (rng, folder) = (&mut Pcg64::seed_from_u64(3), Folder::new());
    let shapes = (2..=6).flat_map(|rows| (2..=6).map(move |columns| (rows, columns)));
    let mut all = Vec::new();
    for (rows, columns) in shapes.filter(|it| [4, 6, 8, 9, 10, 12, 16, 25].contains(&(it.0 * it.1)))
    {
        let symbols = &b"123456789ABCDEFGHIJKLMNOP"[..rows * columns];
        // Each row is the one above, moved along by a box, so no clues clash.
        let size = symbols.len();
        let digit = |at: usize| (at / size % rows * columns + at / size / rows + at) % size;
        let cell = |at| if rng.random() { '.' } else { char::from(symbols[digit(at)]) };
        let line = String::from_iter((0..size * size).map(cell));
        let is_usual = rows <= columns && (rows, columns) != (2, 6);
        let said =
            if is_usual { format!("{line}\n") } else { format!("{line} box={rows}x{columns}\n") };
        assert_eq!(
            ninefold(&["convert", "--box", &format!("{rows}x{columns}")], &line).success(),
            said
        );
        all.push(said);
    }
    for lines in all.iter().cloned().chain([String::new()]) {
        for format in TABLES.iter().chain(&["line", "grid"]) {
            run(folder.write("in", &lines), &format!("convert in -f {format} -o out"));
            assert_eq!(run(&folder, "convert out"), lines, "{format}");
        }
    }
    // In a table each record has a size of its own, and among lines it says so.
    let names = Vec::from_iter((0..all.len()).map(|index| format!("in{index}")));
    names.iter().zip(&all).for_each(|(name, line)| _ = folder.write(name, line));
    let table = run(&folder, &format!("convert {} -f csv", names.join(" ")));
    let rows = all
        .iter()
        .map(|it| it.replace(" box=", ","))
        .map(|it| if it.contains(',') { it } else { it.replace('\n', ",\n") });
    assert_eq!(table, format!("puzzle,box\n{}", String::from_iter(rows)));
    for format in TABLES.iter().chain(&["line", "grid"]) {
        run(&folder, &format!("convert {} -f {format} -o out", names.join(" ")));
        assert_eq!(run(&folder, "convert out -f csv"), table, "{format}");
    }
}

#[test]
fn records_are_passed_on_in_the_format_that_they_came_in() {
    let drawn = ninefold(&["convert", "-f", "grid", PUZZLE], "").success();
    let zeros = PUZZLE.replace('.', "0");
    for input in [format!("id,quiz\n7,{zeros}\n"), format!("{{\"quiz\":\"{zeros}\"}}\n"), drawn] {
        assert_eq!(ninefold(&["select"], &input).success(), input);
        assert_eq!(ninefold(&["select", "-f", "line"], &input).success(), format!("{PUZZLE}\n"));
    }
    let dots = ninefold(&["convert", "-f", "csv", "--blank", "."], format!("quiz\n{zeros}\n"));
    assert_eq!(dots.success(), format!("quiz\n{PUZZLE}\n"));
}

#[test]
fn a_column_that_turns_up_late_is_kept_from_a_file_and_stops_a_pipe() {
    let plain = format!("{PUZZLE}\n").repeat(20_000);
    let keyed = format!("{{\"puzzle\":\"{PUZZLE}\"}}\n").repeat(20_000);
    let late = format!("{{\"puzzle\":\"{PUZZLE}\",\"by\":\"EF\"}}\n");
    for (input, name) in [(format!("{plain}{PUZZLE} EF\n"), "note"), (keyed + &late, "by")] {
        let folder = Folder::new();
        run(folder.write("in", &input), "convert in -o out.csv");
        let table = folder.read("out.csv");
        assert!(table.starts_with(&format!("puzzle,{name}\n")) && table.ends_with(",EF\n"));
        folder
            .run(&["convert", "-o", "out.csv"], &input)
            .fails(2, &format!("20001: the column \"{name}\""));
        assert!(folder.read("out.csv") == table && folder.files() == ["in", "out.csv"]);
    }
}

#[test]
fn guarded_text_is_exact_when_it_is_read_back() {
    let dashes = format!("-{}", PUZZLE[1..].replace('.', "-"));
    let table = format!("puzzle,by\n{dashes},@ab\n");
    let guarded = ninefold(&["select"], &table).success();
    assert_eq!(guarded, format!("puzzle,by\n'{dashes},'@ab\n"));
    assert_eq!(ninefold(&["select"], &guarded).success(), guarded);
    assert_eq!(ninefold(&["select", "--no-guard"], &guarded).success(), table);
}

#[test]
fn bytes_that_could_not_be_decoded_are_never_written() {
    let table = [b"by,puzzle\nRen\xe9,", PUZZLE.as_bytes()].concat();
    ninefold(&["convert", "-f", "csv"], &table).fails(2, "--encoding");
    assert_eq!(ninefold(&["solve"], &table).success().trim(), SOLUTION);
    assert!(ninefold(&["select", "--encoding", "windows-1252"], &table).success().contains("René"));
}

#[test]
fn an_empty_result_replaces_the_old_file_and_keeps_its_header() {
    let folder = Folder::new();
    folder.write("old.txt", "old").write("old.csv", "old");
    let header = ninefold(&["select", "--clues", "17"], format!("id,quiz\n7,{PUZZLE}\n")).success();
    for (name, expected) in [("old.txt", ""), ("old.csv", "id,quiz\n")] {
        folder.run(&["dedupe", "-o", name], &header).success();
        assert_eq!(folder.read(name), expected);
    }
}

#[test]
fn results_say_where_they_are_from_and_a_failure_says_why() {
    let folder = Folder::new();
    folder
        .write("a", PUZZLE)
        .write("b", TWO_SOLUTIONS)
        .write("c", format!("id,puzzle\nx7,{PUZZLE}"));
    let checked = objects(&folder.run(&["check", "a", "b", "-f", "jsonl"], "").stdout);
    assert_eq!([&checked[0]["file"], &checked[1]["file"]], ["a", "b"]);
    assert!(objects(&run(&folder, "explain c -f jsonl")).iter().all(|step| step["id"] == "x7"));
    let failed = folder.run(&["solve", UNSOLVABLE, "-o", "x.txt"], "").fails(1, "1 unsolvable");
    assert_eq!(failed.stderr.lines().count(), 1);
    assert!(!ninefold(&["solve"], format!("\u{202e}{}", &PUZZLE[3..])).stderr.contains('\u{202e}'));
}

#[test]
fn several_sizes_read_back_from_lines_and_grids() {
    let puzzles = ["3..4...3.13..341", ".6..3..246.......2....43.12.........", PUZZLE];
    for order in [&[0, 1, 2][..], &[2, 0, 1], &[1, 0], &[0, 2, 0]] {
        let (folder, mut table) = (Folder::new(), "puzzle\n".to_owned());
        for (name, &index) in ["a", "b", "c"].iter().zip(order) {
            folder.write(name, puzzles[index]);
            table += &format!("{}\n", puzzles[index]);
        }
        folder.write("table", &table);
        for inputs in ["table", &"a b c"[..2 * order.len() - 1]] {
            for command in ["convert -f line", "convert -f grid", "select -f line"] {
                run(&folder, &format!("{command} {inputs} -o out"));
                assert_eq!(run(&folder, "convert out -f csv"), table, "{command} {inputs}");
            }
        }
    }
}

#[test]
fn json_that_is_stored_by_columns_keeps_them_all() {
    let rows = |index: [&str; 2]| {
        format!("{}id,puzzle\n7,{PUZZLE}\n{}8,{TWO_SOLUTIONS}\n", index[0], index[1])
    };
    let convert = |json: Value| ninefold(&["convert", "-f", "csv"], json.to_string());
    assert_eq!(
        convert(json!({"id": [7, 8], "puzzle": [PUZZLE, TWO_SOLUTIONS]})).success(),
        rows(["", ""])
    );
    let keyed =
        |[a, b]: [&str; 2]| json!({"id": {a: 7, b: 8}, "puzzle": {a: PUZZLE, b: TWO_SOLUTIONS}});
    assert_eq!(convert(keyed(["0", "1"])).success(), rows(["", ""]));
    assert_eq!(
        convert(keyed(["3", "5"])).success(),
        rows(["index,", "5,"]).replace("\n7", "\n3,7")
    );
    let long = serde_json::Map::from_iter((0..13_000).map(|row| (row.to_string(), PUZZLE.into())));
    let ids = serde_json::Map::from_iter((1..13_000).map(|row| (row.to_string(), json!(2 * row))));
    let table = convert(json!({"puzzle": long, "id": ids, "by": "EF"})).success();
    let last = format!("{PUZZLE},25998,EF");
    assert_eq!(table.lines().count(), 13_001);
    assert!(table.contains(&format!("{PUZZLE},,EF\n")) && table.contains(&last));
    let split = json!({"columns": ["id", "puzzle"], "index": [3, 5], "data": [[7, PUZZLE], [8, TWO_SOLUTIONS]]});
    assert_eq!(convert(split).success(), rows(["index,", "5,"]).replace("\n7", "\n3,7"));
}

#[test]
fn a_folder_of_shards_may_have_a_readme() {
    let folder = Folder::new();
    folder.write("README.md", "# Our set").write("LICENSE", "Free").write("train", PUZZLE);
    assert_eq!(run(&folder, "count ."), "1\n");
}

#[test]
fn a_folder_labels_lines_too() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path().join("split=train")).unwrap();
    folder.write("split=train/a", PUZZLE);
    assert_eq!(run(&folder, "convert . -f csv"), format!("puzzle,split\n{PUZZLE},train\n"));
    assert_eq!(run(&folder, "select ."), format!("{PUZZLE} split=train\n"));
}

#[test]
fn the_keys_of_a_wrapper_go_with_its_records() {
    let convert = |json: String| ninefold(&["convert", "-f", "jsonl"], json);
    let sets = json!({"by": "EF", "easy": [PUZZLE], "hard": [TWO_SOLUTIONS], "year": 2007});
    let record = |puzzle, key| json!({"puzzle": puzzle, "key": key, "by": "EF", "year": 2007});
    let expected = [record(PUZZLE, "easy"), record(TWO_SOLUTIONS, "hard")];
    assert_eq!(objects(&convert(sets.to_string()).success()), expected);
    let long = json!({"puzzle": PUZZLE, "text": "a".repeat(200_000)}).to_string();
    let late = format!(r#"{{"data": [{}], "by": "EF"}}"#, vec![long; 90].join(","));
    ninefold(&["count", "-f", "csv", "--limit", "1"], &late).fails(2, "the key \"by\" comes");
    assert_eq!(ninefold(&["count"], &late).success(), "1\n".repeat(90));
}

#[test]
fn a_row_is_copied_whole_only_if_no_field_needs_quotes_or_a_guard() {
    for (delimiter, cells, expected) in [
        (",", "a b,,7", "a b,,7"),
        (";", "a;b;7", "a,b,7"),
        (";", "a,b;;7", "\"a,b\",,7"),
        (",", "\"a,b\",c,7", "\"a,b\",c,7"),
        (",", "a;b,c,7", "\"a;b\",c,7"),
        (",", "a,=1+1,7", "a,'=1+1,7"),
        (",", "a,'=1+1,7", "a,'=1+1,7"),
        (",", "a,b", "a,b,"),
    ] {
        let table = format!("puzzle,x,y,z\n{PUZZLE},").replace(',', delimiter) + cells + "\n";
        let output = ninefold(&["convert", "-f", "csv"], table).success();
        assert_eq!(output, format!("puzzle,x,y,z\n{PUZZLE},{expected}\n"));
    }
}

#[test]
fn columns_of_cells_are_refused_if_they_are_out_of_order() {
    let mut as_text = Vec::from_iter(0..81);
    as_text.sort_by_key(usize::to_string);
    for stem in ["c", ""] {
        let table = |order: &[usize]| {
            let names = Vec::from_iter(order.iter().map(|cell| format!("{stem}{cell}")));
            let cells = Vec::from_iter(order.iter().map(|&cell| &PUZZLE[cell..=cell]));
            format!("{}\n{}\n", names.join(","), cells.join(",").replace('.', "0"))
        };
        let solved = ninefold(&["solve"], table(&Vec::from_iter(0..81))).success();
        assert_eq!(solved, format!("{SOLUTION}\n"));
        ninefold(&["solve"], table(&as_text)).fails(2, "not in the order of their numbers");
    }
}
