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
    let options = Options::new().puzzle_column("meta.grid").solution_column("runs.best.text");
    assert_eq!(read_with(&record, options.clone()), [A]);
    assert_eq!(answers(&record, options.clone()), [A_SOLVED]);
    assert_eq!(read_with(json!({"meta.grid": A}).to_string(), options), [A]);
    assert_reads(&record, &[A]);
    assert_reads(r#"{"meta": {}}"#, &["1:1: no key of this record holds", "error: no puzzle"]);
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
    for rest in ["", "{\"puzzle\": \"12", "{\"a\": 1, {}]", "}]", "{\"a\": \"b\n}]", "] x"] {
        assert_reads(format!("[{good},\n{rest}"), &[A, stopped]);
    }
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
        let found =
            visit(text.as_bytes(), Options::new(), 999, |it| it.column("a").is_some().to_string());
        let is_valid = serde_json::from_str::<serde::de::IgnoredAny>(&record(&value)).is_ok();
        assert_eq!(found, ["true", "true", &is_valid.to_string(), "true"], "{value}");
    }
}
