//! Prompts, chats and joined collections are read with no flag, and so is what we make of them.

use serde_json::{Value, json};

use crate::common::{Folder, PUZZLE, SOLUTION, ninefold};
use crate::records::{TABLES, jsonl, objects, pairs, run, text, written};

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

fn chat(question: impl Into<Value>, reply: impl Into<Value>) -> Value {
    json!([{"role": "user", "content": question.into()}, {"role": "assistant", "content": reply.into()}])
}

fn lines_of(all: &[[String; 2]]) -> String {
    all.iter().map(|[puzzle, _]| format!("{puzzle}\n")).collect()
}

#[test]
fn a_chat_is_one_record_wherever_it_stands() {
    let all = pairs(2);
    let [one, two] = [0, 1].map(|it| chat(written(&all[it][0], 3), written(&all[it][1], 3)));
    for (file, count) in [
        (json!({"messages": {"0": one, "1": two}}), 2),
        (json!({"id": {"0": 7, "1": 8}, "messages": {"0": one, "1": two}}), 2),
        (json!({"chat-1": one, "chat-2": two}), 2),
        (one.clone(), 1),
    ] {
        for file in [file.to_string(), format!("{file:#}")] {
            assert_eq!(ninefold(&["convert"], &file).success(), lines_of(&all[..count]), "{file}");
            let shuffled = ninefold(&["shuffle", "--seed=1"], &file).success();
            let right = ninefold(&["select", "--answer=correct"], shuffled).success();
            assert_eq!(right.lines().count(), count, "{file}");
        }
    }
}

#[test]
fn the_messages_of_one_speaker_are_a_list_and_no_chat() {
    let all = pairs(3);
    let list = Value::from_iter(all.iter().map(|it| json!({"role": "user", "content": it[0]})));
    assert_eq!(ninefold(&["convert"], list.to_string()).success(), lines_of(&all));
}

#[test]
fn a_message_may_be_text_or_blocks_and_its_thoughts_are_no_answer() {
    let all = pairs(3);
    let block = |grid: &str| json!({"type": "text", "text": written(grid, 3)});
    let thought = |grid: &str| json!({"type": "thinking", "thinking": grid});
    let mut records = [
        chat(written(&all[0][0], 3), [block(&all[0][1])]),
        chat([block(&all[1][0])], [thought(SOLUTION), block(&all[1][1])]),
        chat(
            [block(&all[2][0])],
            [thought(&all[2][1]), json!({"type": "text", "text": "I give up"})],
        ),
    ]
    .map(|messages| json!({ "messages": messages }));
    assert_eq!(ninefold(&["convert"], jsonl(&records)).success(), lines_of(&all));
    let right = |records: &[Value]| {
        ninefold(&["select", "--answer=correct", "--format=line"], jsonl(records)).success()
    };
    assert_eq!(right(&records), lines_of(&all[..2]));
    for (record, [_, solution]) in records.iter_mut().zip(&all) {
        record["messages"][1]["reasoning_content"] = json!(solution);
    }
    assert_eq!(right(&records), lines_of(&all[..2]));
    let message = json!({"type": "message", "role": "assistant", "content": [block(SOLUTION)]});
    let outputs = [json!([message]), json!([{"type": "reasoning", "summary": []}, message])];
    assert_eq!(
        right(&outputs.map(|it| json!({"puzzle": PUZZLE, "output": it}))).lines().count(),
        2
    );
    let response = json!({"content": records[2]["messages"][1]["content"]});
    assert_eq!(right(&[json!({"puzzle": all[2][0], "response": response})]), "");
}

#[test]
fn collections_with_their_puzzles_under_other_keys_read_back_from_one_file() {
    let (folder, all) = (Folder::new(), pairs(3));
    folder.write("0", format!("id,puzzle\n1,{}\n", all[0][0]));
    folder.write("1", json!({"board": all[1][0]}).to_string());
    folder
        .write("2", json!({"messages": chat(written(&all[2][0], 3), &all[2][1][..])}).to_string());
    for (format, order) in TABLES.iter().flat_map(|it| [(it, [0, 1, 2]), (it, [2, 1, 0])]) {
        run(&folder, &format!("dedupe {} {} {} -o all.{format}", order[0], order[1], order[2]));
        let expected = lines_of(&order.map(|index: usize| all[index].clone()));
        assert_eq!(run(&folder, &format!("convert all.{format}")), expected, "{format}");
    }
    let first = json!({"puzzle": PUZZLE, "solution": SOLUTION, "board": PUZZLE});
    for [puzzle, answer] in [["quiz", "answer"], ["grid", "target"], ["grid", "solution"]] {
        let records = [first.clone(), json!({puzzle: all[0][0], answer: all[0][1]})];
        assert_eq!(
            objects(&ninefold(&["select", "--answer=correct"], jsonl(&records)).success()),
            records
        );
    }
    // A record that has only lost its puzzle does not get another in its place.
    for (key, value) in [("board", PUZZLE), ("response", PUZZLE), ("input", "1000200030004000")] {
        let records = [first.clone(), json!({ key: value })];
        ninefold(&["convert"], jsonl(&records)).fails(1, "has no \"puzzle\"");
    }
}

#[test]
fn an_example_or_an_empty_form_in_a_chat_is_not_its_puzzle() {
    let [other, solved] = &pairs(1)[0];
    let form = "x x x x x x x x x\n".repeat(9);
    for system in [format!("{other} gives {solved}"), format!("Answer so:\n{form}")] {
        let mut messages = chat(format!("Solve {PUZZLE}"), SOLUTION);
        messages.as_array_mut().unwrap().insert(0, json!({"role": "system", "content": system}));
        let record = json!({ "messages": messages }).to_string();
        let table = ninefold(&["convert", "-f", "csv"], &record).success();
        let prompt = json!({"prompt": format!("{system}\nSolve {PUZZLE}")}).to_string();
        for file in [record, table, prompt] {
            assert_eq!(ninefold(&["convert"], &file).success().trim(), PUZZLE, "{file}");
        }
    }
}

#[test]
fn a_data_frame_of_one_column_has_a_header_and_a_quotation_keeps_its_quotes() {
    let frame = format!(",text\n0,{PUZZLE}\n1,{PUZZLE}\n");
    assert_eq!(ninefold(&["select"], &frame).success(), frame);
    for title in ["\"Golden Nugget\" by Ann", "\"A\" and \"B\"", "a 12\" grid"] {
        let table = format!("title\tpuzzle\tagain\n{title}\t{PUZZLE}\t{title}\n");
        let record = json!({"title": title, "puzzle": PUZZLE, "again": title});
        assert_eq!(objects(&ninefold(&["select", "-f", "jsonl"], table).success()), [record]);
    }
}

#[test]
fn on_a_small_board_attempts_change_with_the_puzzle_and_rewards_do_not() {
    let (puzzle, solution) = ("...2.1.3.....4..", "4312214312343421");
    for seed in 0..20 {
        let rewards = Vec::from_iter((0..16).map(|at| u8::from(at == seed || at == 15)));
        let old = json!({
            "id": format!("{seed:016}"), "puzzle": puzzle, "solution": solution, "rewards": rewards,
            "draft": "4312213412343421", "rejected": "2143431212343421",
            "advantages": Vec::from_iter((0..16).map(|at| f64::from(at) / 4.0)),
        });
        let new =
            &objects(&ninefold(&["shuffle", &format!("--seed={seed}")], old.to_string()).success())
                [0];
        let talk =
            json!({"messages": chat(puzzle, "<answer>2143431212343421</answer>")}).to_string();
        let talk = ninefold(&["shuffle", &format!("--seed={seed}")], talk).success();
        assert!(talk.contains(&text(&new["rejected"])), "{talk}");
        for name in ["id", "rewards", "advantages"] {
            assert_eq!(new[name], old[name]);
        }
        for (name, count) in [("draft", 2), ("rejected", 8)] {
            let (attempt, solution) = (text(&new[name]), text(&new["solution"]));
            assert_eq!(
                attempt.bytes().zip(solution.bytes()).filter(|it| it.0 != it.1).count(),
                count
            );
        }
    }
}

#[test]
fn large_boards_keep_their_columns_and_one_set_of_symbols() {
    let value = |at: usize| (at / 16 % 4 * 4 + at / 64 + at) % 16;
    let cell =
        |at: usize| if at % 7 == 3 { " .".to_owned() } else { format!("{:2}", value(at) + 1) };
    let row =
        |row: usize| format!("| {} |\n", Vec::from_iter((16 * row..).take(16).map(cell)).join(" "));
    let old = json!({"prompt": String::from_iter((0..16).map(row))});
    let new =
        text(&objects(&ninefold(&["shuffle", "--seed=1"], old.to_string()).success())[0]["prompt"]);
    assert_ne!(new, text(&old["prompt"]));
    assert!(
        new.lines()
            .all(|line| line.len() == 51 && line.bytes().skip(1).step_by(3).all(|it| it == b' ')),
        "{new}"
    );

    let folder = Folder::new();
    for (name, symbols) in [("one", "123456789ABCDEFG"), ("zero", "0123456789ABCDEF")] {
        let cell = |at: usize| if at % 7 == 3 { "." } else { &symbols[value(at)..][..1] };
        folder.write(name, String::from_iter((0..256).map(cell)));
    }
    folder.write("small", folder.read("one").to_lowercase()).write("nine", PUZZLE);
    assert_eq!(run(&folder, "convert one small nine").lines().count(), 3);
    folder.run(&["convert", "nine", "zero", "-f", "grid"], "").fails(2, "other symbols");
    assert_eq!(run(&folder, "convert zero zero").lines().count(), 2);
    folder.run(&["convert", "one", "zero", "-o", "both"], "").fails(2, "other symbols");
    assert_eq!(run(&folder, "solve one zero").lines().count(), 2);
}

#[test]
fn a_puzzle_is_not_taken_for_the_answer_to_an_empty_grid() {
    let table = format!("{},{PUZZLE}\n", "0".repeat(81)).repeat(2);
    ninefold(&["convert"], table).fails(1, "a second puzzle");
}
