//! Prompts, chats and joined collections are read with no flag, and so is what we make of them.

use serde_json::json;

use crate::common::{Folder, PUZZLE, SOLUTION, ninefold};
use crate::records::{TABLES, jsonl, pairs, run, text, written};

#[test]
fn a_table_of_one_column_reads_back_under_any_name() {
    for (name, way) in [("text", 2), ("Level", 1), ("my text", 1), ("conversation", 3), ("x", 5)] {
        let record = |[puzzle, _]: &[String; 2]| json!({ name: text(&written(puzzle, way)) });
        let records = Vec::from_iter(pairs(3).iter().map(record));
        let table = ninefold(&["convert", "-f", "csv"], jsonl(&records)).success();
        assert_eq!(ninefold(&["select", "-f", "jsonl"], &table).success(), jsonl(&records));
        // Other programs put no quotes around the name.
        let plain = ninefold(&["select", "-f", "jsonl"], table.replacen('"', "", 2)).success();
        assert_eq!(plain == jsonl(&records), way != 1, "{name}");
    }
}

#[test]
fn a_chat_reads_back_from_csv() {
    let row = |row: usize| {
        format!("|{}|", Vec::from_iter(PUZZLE[9 * row..][..9].split_inclusive(|_| true)).join("|"))
    };
    let table = Vec::from_iter((0..9).map(row)).join("\n").replace('.', " ");
    let record = json!({"chat": [{"role": "user", "content": table}, {"role": "assistant", "content": SOLUTION}]});
    let csv = ninefold(&["convert", "-f", "csv"], record.to_string()).success();
    assert_eq!(ninefold(&["convert"], &csv).success().trim(), PUZZLE);
    let canon = ninefold(&["canon", "-f", "csv"], record.to_string()).success();
    assert_eq!(ninefold(&["canon"], &csv).success(), canon);
}

#[test]
fn joined_collections_have_one_column_of_puzzles_and_one_of_answers() {
    let (folder, all) = (Folder::new(), pairs(2));
    folder.write("a", format!("quizzes,solutions\n{}\n", all[0].join(",")));
    folder.write("b", format!("puzzle,solution\n{}\n", all[1].join(",")));
    folder.write("c", format!("puzzle,prediction\n{}\n", all[1].join(",")));
    assert!(run(&folder, "dedupe a c").starts_with("quizzes,solutions,prediction\n"));
    let joined = format!("quizzes,solutions\n{}\n{}\n", all[0].join(","), all[1].join(","));
    for format in TABLES {
        run(&folder, &format!("dedupe a b -o both.{format}"));
        assert_eq!(run(&folder, &format!("select --answer correct both.{format} -f csv")), joined);
    }
}

#[test]
fn a_puzzle_that_a_record_repeats_or_an_example_in_its_system_message_needs_no_choice() {
    let [other, solved] = &pairs(1)[0];
    let example = format!("{other} gives {solved}");
    let two = format!("start,current\n{PUZZLE},{PUZZLE}\n");
    ninefold(&["convert"], two).fails(2, "--puzzle-column");
    let message = |role, grid| json!({"role": role, "content": format!("Solve {grid}")});
    for record in [
        json!({"prompt": written(PUZZLE, 3), "board": written(PUZZLE, 5)}),
        json!({"messages": [message("system", &example[..]), message("user", PUZZLE)]}),
    ] {
        assert_eq!(ninefold(&["convert"], record.to_string()).success().trim(), PUZZLE);
    }
}
