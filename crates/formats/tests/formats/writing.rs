//! The four formats that are written.

use ninefold_formats::{Carry, Change, Encoder, Field, Format, Kind, Options, Places, Row, Value};

use crate::common::{A, A_SOLVED, B, grid, rewrite, row, visit, written};

#[test]
fn a_note_follows_a_line_and_heads_a_grid() {
    let (puzzle, solution) = (grid(A), grid(A_SOLVED));
    let rows = [
        Row { solution: Some((&solution).into()), ..row(&puzzle) },
        Row { note: "gave-up", ..row(&puzzle) },
    ];
    assert_eq!(
        written(Encoder::new(Format::Line, &[]), &rows),
        format!("{A_SOLVED}\n{A} gave-up\n")
    );
    assert_eq!(
        written(
            Encoder::new(Format::Grid, &[])
                .carrying(Carry { blank: Some('0'), ..Carry::default() }),
            &rows
        ),
        format!("{}\n\n# gave-up\n{}\n", grid(A_SOLVED).boxed('0'), puzzle.boxed('0')),
    );
}

#[test]
fn colours_tell_givens_from_solved_digits() {
    let (puzzle, solution) = (grid(A), grid(A_SOLVED));
    let row = Row { solution: Some((&solution).into()), ..row(&puzzle) };
    let text = written(
        Encoder::new(Format::Grid, &[]).carrying(Carry { is_colored: true, ..Carry::default() }),
        &[row],
    );
    assert_eq!(text.matches("\x1b[1m").count(), puzzle.clue_count());
    assert_eq!(text.matches("\x1b[36m").count(), 81 - puzzle.clue_count());
}

#[test]
fn values_keep_their_types() {
    let puzzle = grid(A);
    let values = [7_u64.into(), 2.0.into(), true.into(), "a\"b".into(), Value::Missing];
    let write = |format| {
        written(
            Encoder::new(
                format,
                &["n", "x", "b", "t", "m"].map(|name| Field::new(name, Kind::Text)),
            ),
            &[Row { values: &values, ..row(&puzzle) }],
        )
    };
    assert_eq!(write(Format::Csv), format!("puzzle,n,x,b,t,m\n{A},7,2.0,true,\"a\"\"b\",\n"));
    assert_eq!(
        write(Format::Jsonl).trim_end(),
        format!(r#"{{"puzzle":"{A}","n":7,"x":2.0,"b":true,"t":"a\"b","m":null}}"#),
    );
}

#[test]
fn json_values_keep_their_digits() {
    let fields = format!(
        r#""id":12345678901234567890123,"x":1.50,"puzzle":"{A}","m":{{"a":[1e2]}},"n":null"#
    );
    assert_eq!(
        rewrite(&format!("{{{fields}}}"), Format::Jsonl),
        format!("{{{fields},\"line\":1}}\n")
    );
    assert_eq!(
        rewrite(&format!("{{{fields}}}"), Format::Csv),
        format!(
            "id,x,puzzle,m,n,line\n12345678901234567890123,1.50,{A},\"{{\"\"a\"\":[1e2]}}\",,1\n"
        ),
    );
}

#[test]
fn a_name_that_is_taken_gets_a_prefix() {
    let table = format!("puzzle,Line,ninefold_line\n{A},a,b");
    assert!(
        rewrite(&table, Format::Csv)
            .starts_with("puzzle,Line,ninefold_line,ninefold_ninefold_line\n")
    );
}

#[test]
fn columns_without_a_name_of_their_own_get_one() {
    let header = |table: String| rewrite(&table, Format::Csv).lines().next().unwrap().to_owned();
    assert_eq!(header(format!("7,{A},{A_SOLVED}")), "column_1,puzzle,solution,line");
    assert_eq!(header(format!(",puzzle,a,a,,\n1,{A},2,3,4,")), ",puzzle,a,a_4,column_5,line");
}

#[test]
fn later_records_are_matched_by_name_and_a_new_column_is_reported() {
    let lines = format!(
        "{{\"id\":1,\"puzzle\":\"{A}\"}}\n{{\"puzzle\":\"{B}\",\"ID\":2}}\n{{\"puzzle\":\"{A}\",\"new\":3}}"
    );
    let left_out = ninefold_formats::Loss::Column("new".into());
    assert_eq!(
        rewrite(&lines, Format::Csv),
        format!("id,puzzle,line\n1,{A},1\n2,{B},2\n{left_out}\n")
    );
}

#[test]
fn text_that_a_spreadsheet_would_run_stays_text() {
    let cell = |text: &str| {
        let record = serde_json::json!({"text": text, "puzzle": A}).to_string();
        rewrite(&record, Format::Csv).lines().nth(1).unwrap().replace(&format!(",{A},1"), "")
    };
    for formula in ["=1+1", "+A1", "-1+1", "@SUM(A1)", " =1", "-inf"] {
        assert_eq!(cell(formula), format!("'{formula}"));
    }
    assert_eq!(cell("\t=1"), "\"'\t=1\"");
    for plain in ["-1.5", "+3", "-2e-7", "-", "a=b"] {
        assert_eq!(cell(plain), plain);
    }
    assert!(rewrite(&format!("=x,puzzle\n1,{A}"), Format::Csv).starts_with("'=x,"));
}

#[test]
fn a_new_puzzle_and_answer_take_the_places_of_the_old() {
    let record = format!(r#"{{"meta":{{"n":1.0,"grid":"{A}"}},"answer":"{A_SOLVED}"}}"#);
    let new = grid(B);
    let lines = visit(
        record.as_bytes(),
        Options { puzzle_column: Some("meta.grid".into()), ..Options::default() },
        1,
        |record| {
            let carry = Carry { change: Change::Places, ..Carry::default() };
            let encoder = Encoder::new(Format::Jsonl, &[]).carrying(carry);
            let places = Places::of(record, &encoder).unwrap();
            let edits = &mut Vec::new();
            places.rewrite((&new).into(), |_| new.into(), None, edits).unwrap();
            let row = Row { record: Some(record), edits, ..row(&new) };
            written(encoder, &[row])
        },
    );
    assert_eq!(lines, [record.replace(A, B).replace(A_SOLVED, B) + "\n"]);
}
