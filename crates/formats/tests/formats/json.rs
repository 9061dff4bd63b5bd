//! JSON and JSON Lines.

use ninefold_formats::Options;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::common::{A, A_SOLVED, B, answers, assert_reads, grid, read, read_with, rows, visit};

/// Each way of writing a puzzle as a JSON value.
fn shapes(puzzle: &str) -> Vec<Value> {
    let numbers = grid(puzzle).to_rows();
    vec![
        json!(puzzle),
        json!(rows(puzzle)),
        json!(rows(puzzle).join("\n")),
        json!(numbers),
        json!(numbers.concat()),
        json!(
            numbers.map(|row| row.map(|value| Some(f64::from(value)).filter(|&value| value > 0.0)))
        ),
        json!(puzzle.chars().collect::<Vec<_>>()),
    ]
}

#[test]
fn a_puzzle_is_a_string_or_81_values_or_nine_rows() {
    for (a, b) in shapes(A).into_iter().zip(shapes(B)) {
        let objects = [json!({"id": 1, "puzzle": a}), json!({"puzzle": b, "id": 2})];
        for [a, b] in [[a, b], objects] {
            let array = json!([a, b]);
            let mut texts = vec![format!("{array}"), format!("{array:#}")];
            if !a.is_string() {
                texts.extend([format!("{a}\n{b}"), format!("{a:#}\n{b:#}")]);
            }
            for text in texts {
                assert_eq!(read(&text), [A, B], "{text}");
            }
        }
    }
}

#[test]
fn a_dotted_path_reaches_into_a_record() {
    let record = json!({"meta": {"grid": A}, "runs": {"best": {"text": A_SOLVED}}}).to_string();
    let options = Options {
        puzzle_column: Some("meta.grid".into()),
        solution_column: Some("runs.best.text".into()),
        ..Options::default()
    };
    assert_eq!(read_with(&record, options.clone()), [A]);
    assert_eq!(answers(&record, options.clone()), [A_SOLVED]);
    assert_eq!(read_with(json!({"meta.grid": A}).to_string(), options), [A]);
    assert_reads(&record, &[A]);
    let beside = json!({"meta": {"grid": A, "solution": A_SOLVED}}).to_string();
    assert_eq!(answers(&beside, Options::default()), [A_SOLVED]);
    assert_reads(r#"{"meta": 1}"#, &["1:1: no key of this record holds", "error: no puzzle"]);
}

#[test]
fn the_first_puzzle_fixes_the_key() {
    let lines =
        [json!({"note": 1}), json!({"start": A, "end": A_SOLVED}), json!({"end": A_SOLVED})];
    let text = lines.map(|line| line.to_string()).join("\n");
    assert_reads(text, &["1:1: no key", A, "3:1: this record has no \"start\""]);
    assert_reads(json!({"a": A, "b": B}).to_string(), &["error: the puzzles could be in any of"]);
}

#[test]
fn a_bad_record_costs_no_other() {
    let good = json!({"puzzle": A}).to_string();
    let cut = &good[..50];
    assert_reads(
        format!("{cut}\n{good}\n{cut}\n{good}"),
        &["1:50: this is not valid JSON", A, "3:50", A],
    );
    assert_reads(
        format!(r#"[{good}, {{"puzzle": nope}}, 7, {{"puzzle": [1, 2]}}, {good}]"#),
        &[
            A,
            "1:110: this is not valid JSON",
            "1:116: a puzzle has 81 cells",
            "1:130: a puzzle has",
            A,
        ],
    );
    let mut values = grid(A).values().to_vec();
    values[5] = 10;
    assert_reads(json!({"puzzle": values}).to_string(), &["1:11: \"10\" is neither"]);
}

#[test]
fn a_broken_array_keeps_what_came_before() {
    let good = json!({"puzzle": A}).to_string();
    let stopped = "error: reading stopped here: this is not valid JSON";
    for rest in ["", "{\"puzzle\": \"12", "{\"a\": 1, {}]", "}]", "{\"a\": \"b\n}]"] {
        assert_reads(format!("[{good},\n{rest}"), &[A, stopped]);
    }
    assert_reads(format!("[{good}]\nMore\n{B}"), &[A, B]);
}

#[test]
fn a_record_like_the_one_before_is_judged_as_the_json_library_judges_it() {
    let pieces =
        ["0", "7", "-", ".", "e", "\"", "\\", "n", "é", "\t", " ", ",", "[", "]", "}", "null"];
    let record = |value: &str| format!(r#"{{"a":{value},"puzzle":"{A}"}}"#);
    let rng = &mut Pcg64::seed_from_u64(1);
    for _ in 0..1000 {
        let value: String =
            (0..rng.random_range(0..4)).map(|_| *pieces.choose(rng).unwrap()).collect();
        let value = if rng.random_bool(0.4) { format!("\"{value}\"") } else { value };
        let text = [record("1"), record("1"), record(&value), record("2")].join("\n");
        let found = visit(text.as_bytes(), Options::default(), 999, |it| {
            it.column("a").is_some().to_string()
        });
        let is_valid = serde_json::from_str::<serde::de::IgnoredAny>(&record(&value)).is_ok();
        assert_eq!(found, ["true", "true", &is_valid.to_string(), "true"], "{value}");
    }
}

#[test]
fn the_records_of_a_wrapper_are_read_in_a_list_or_under_keys() {
    let [a, b] = [A, B].map(|grid| json!({"problem": rows(grid).join("\n"), "solution": A_SOLVED}));
    for wrapper in [
        json!({"count": 2, "data": [a, b], "tags": ["x"]}),
        json!({"data": {"first": a, "second": b}, "meta": {"version": 1}}),
        json!({"a": {"b": {"puzzles": [A, B]}}}),
        json!({"easy": [A], "hard": [grid(B).to_rows()]}),
        json!({"1": A, "2": B}),
        json!({"puzzles": {"easy": A, "hard": B}}),
        json!([{"level": 1, "puzzles": [a, b]}]),
    ] {
        for text in [format!("{wrapper}"), format!("{wrapper:#}")] {
            assert_eq!(read(&text), [A, B], "{text}");
        }
    }
    let text = json!({"data": [a, {}, b]}).to_string();
    assert_eq!(answers(&text, Options::default()), [A_SOLVED, "none", A_SOLVED]);
    assert_eq!(
        read_with(&text, Options { puzzle_column: Some("problem".into()), ..Options::default() })
            [2],
        B
    );
    assert_eq!(
        read_with(
            &text,
            Options { puzzle_column: Some("data.2.problem".into()), ..Options::default() }
        ),
        [B]
    );
}

#[test]
fn a_grid_beside_the_records_of_a_wrapper_is_a_bad_record() {
    let beside = "this holds a grid, but is beside the records";
    let example = json!({"a": A, "data": [{"puzzle": B}, {"puzzle": A}]});
    assert_reads(example.to_string(), &[&format!("1:6: {beside}"), B, A]);
    let named = json!({"data": [{"puzzle": B}, {"puzzle": A}], "puzzle": A});
    assert_reads(named.to_string(), &[B, A, "1:"]);
    let columns = json!({"puzzles": [A, B], "solutions": [A_SOLVED, A_SOLVED]});
    assert_reads(columns.to_string(), &[A, B]);
    let apart = json!({"puzzles": [A, B], "solutions": [A_SOLVED]});
    assert_reads(apart.to_string(), &[A, B, &format!("1:194: {beside}")]);
}

#[test]
fn a_list_beside_a_records_own_puzzle_is_part_of_it() {
    for key in ["puzzle", "board"] {
        let record = json!({key: A, "steps": [B, B]});
        assert_eq!(read(format!("{record}\n{record}")), [A, A]);
    }
    let lists = format!("{}\n{}", json!({"grids": [A]}), json!({"grids": [A, B]}));
    assert_reads(lists, &[A, "2:10: there is more than one grid"]);
}

#[test]
fn a_wrapper_may_be_longer_than_a_record() {
    let records = format!(r#"{{"puzzle": "{A}"}},"#).repeat(12_000);
    let text = format!(r#"{{"name": "x", "set": {{"data": [{records}{{"puzzle": "{B}"}}]}}}}"#);
    let found = visit(text.as_bytes(), Options::default(), usize::MAX, |it| {
        it.puzzle().unwrap().to_string()
    });
    assert_eq!((found.len(), found[12_000].as_str()), (12_001, B));
}

#[test]
fn numbers_that_only_python_writes_are_read_as_they_are() {
    let text = format!(r#"{{"puzzle": "{A}", "a": NaN, "b": [-Infinity, "NaN"]}}"#);
    let column =
        |name| visit(text.as_bytes(), Options::default(), 1, |it| it.column(name).unwrap());
    assert_eq!([column("a"), column("b")], [["NaN"], [r#"[-Infinity, "NaN"]"#]]);
    let cells = json!({"puzzle": grid(A).to_rows()}).to_string().replace('0', "NaN");
    assert_eq!(read(cells), [A]);
}

#[test]
fn the_puzzle_of_a_prompt_is_the_grid_with_blanks_that_it_does_not_solve() {
    let [a, b, solved] = [A, B, A_SOLVED].map(|grid| rows(grid).join("\n"));
    let prompt = |text: String| read(json!({"prompt": text}).to_string());
    assert_eq!(
        prompt(format!("Reply so:\n{solved}\nUse 1, 2, 3, 4, 5, 6, 7, 8, 9.\n{b}\nGo.")),
        [B]
    );
    assert_eq!(prompt(format!("Use 1 2 3 4 5 6 7 8 9.\nA row: 5 3 4 6 7 8 9 1 2\n{b}")), [B]);
    assert_eq!(prompt(format!("Q:\n{a}\nA:\n{solved}\nQ:\n{b}\nA:")), [B]);
    assert_eq!(prompt(format!("Solve {B}. I repeat: {}", rows(B).join(" "))), [B]);
    assert!(prompt(format!("Q:\n{a}\nQ:\n{b}"))[0].starts_with("1:1: "));
}

#[test]
fn an_array_may_be_a_row_or_empty() {
    let [a, b] = [json!([A, A_SOLVED]), json!([B, null])];
    for text in [json!([a, b]).to_string(), format!("{a}\n{b}")] {
        assert_eq!(read(&text), [A, B]);
        assert_eq!(answers(&text, Options::default()), [A_SOLVED, "none"]);
    }
    assert_eq!(read(json!([{"grids": [A, B]}, {"grids": [A]}]).to_string()), [A, B, A]);
    assert_reads(json!([[A], [A, B]]).to_string(), &[A, "1:"]);
    for empty in ["[]", "{}", r#"{"data": []}"#, r#"{"n": 0, "set": {"id": {}, "puzzle": {}}}"#] {
        assert_reads(empty, &[]);
    }
    assert_reads(json!({"grid": A[1..], "tags": []}).to_string(), &["1:10: a puzzle has 81"]);
}

#[test]
fn a_key_for_each_cell_is_a_grid_only_in_their_order() {
    let mut members =
        Vec::from_iter(A.chars().zip(0..).map(|it| format!(r#""c{}":"{}""#, it.1, it.0)));
    assert_eq!(read(format!("{{{}}}", members.join(","))), [A]);
    members.sort();
    assert_reads(format!("{{{}}}", members.join(",")), &["1:1: no key", "error: no puzzle"]);
}

#[test]
fn json_and_lines_may_follow_each_other() {
    let (object, drawn) = (json!({"puzzle": A}), rows(B).join("\n"));
    assert_eq!(read(format!("{B}\n{object:#}\n{drawn}\n{object}")), [B, A, B, A]);
    for cut in ["{\"puzzle\": \"1", "{\"puzzle\": [\n  1,"] {
        assert_reads(format!("{cut}\n{B} by Bob\n{object}"), &["", B, A]);
    }
}

#[test]
fn the_digits_above_a_grid_and_a_full_stop_below_it_are_not_its_cells() {
    for (blank, empty) in
        ["_", "*", "-", "x", "0", "."].into_iter().flat_map(|it| [(it, 0), (it, 4), (it, 8)])
    {
        let puzzle = format!("{}.........{}", &A[..9 * empty], &A[9 * empty + 9..]);
        let row =
            |row: usize| Vec::from_iter(puzzle[9 * row..][..9].split_inclusive(|_| true)).join(" ");
        let grid = Vec::from_iter((0..9).map(row)).join("\\n").replace('.', blank);
        for (before, after) in
            [("Use 1, 2, 3, 4, 5, 6, 7, 8, 9.", ""), ("1 2 3 4 5 6 7 8 9", ""), ("It is", ".")]
        {
            assert_reads(format!(r#"{{"prompt": "{before}\n{grid}{after}\nGo."}}"#), &[&puzzle]);
        }
    }
}

fn chat(turns: &[(&str, &str)]) -> Value {
    turns.iter().map(|(role, content)| json!({"role": role, "content": content})).collect()
}

#[test]
fn each_chat_has_its_puzzle_wherever_it_is_asked() {
    let step = format!("9{}", &A[1..]);
    let chats = [
        chat(&[("user", A), ("assistant", A_SOLVED)]),
        chat(&[("system", "Solve it."), ("user", A), ("assistant", A_SOLVED)]),
        chat(&[("user", "Ready?"), ("assistant", "Yes."), ("user", A), ("assistant", A_SOLVED)]),
        chat(&[("user", A), ("assistant", &step), ("user", "Go on."), ("assistant", A_SOLVED)]),
    ];
    let two = chat(&[("user", A), ("assistant", A_SOLVED), ("user", B)]);
    let damaged = chat(&[("user", "Solve it."), ("assistant", A_SOLVED)]);
    let file = |chats: [&Value; 2]| chats.map(|it| json!({"messages": it}).to_string()).join("\n");
    for first in &chats {
        for second in &chats {
            assert_eq!(read(file([first, second])), [A, A]);
            assert_eq!(read(format!("{first}\n{second}")), [A, A]);
            assert_eq!(read(json!([first, second]).to_string()), [A, A]);
            let preference = json!({"chosen": first, "rejected": second});
            assert_eq!(read(format!("{preference}\n{preference}")), [A, A]);
        }
        assert!(read(file([first, &two]))[1].contains("more than one grid"));
        assert!(read(file([first, &damaged]))[1].starts_with("2:"));
    }
    let marked = Options { is_marking: true, ..Options::default() };
    for (first, second) in [(0, 1), (1, 0), (0, 2), (2, 1)] {
        assert_eq!(answers(&file([&chats[first], &chats[second]]), marked.clone()), [A_SOLVED; 2]);
    }
    let credited = json!({"data": [{"from": "Ann", "puzzle": A}, {"from": "Bob", "puzzle": B}]});
    assert_eq!(read(credited.to_string()), [A, B]);
}

#[test]
fn the_puzzle_is_not_its_number_its_instruction_or_a_later_step() {
    let step = format!("9{}", &A[1..]);
    for record in [
        json!({"question": "Solve this Sudoku.", "grid": A}),
        json!({"question": "Solve this Sudoku.", "data": {"grid": A}}),
        json!({"puzzle": 17, "grid": A}),
        json!({"input": A, "output": step}),
        json!({"text": format!("From {A} go on to {step} next")}),
    ] {
        assert_eq!(read(record.to_string()), [A], "{record}");
    }
    assert_eq!(read(format!("puzzle,grid\n1,{A}\n2,{B}")), [A, B]);
    assert_reads(
        format!("puzzle,attempt\nN/A,{step}\n{B},{B}"),
        &["2:1: the puzzle is missing", B],
    );
}
