//! CSV and its kin.

use ninefold_formats::{Format, Options, Record};

use crate::common::{A, A_SOLVED, B, answers, assert_reads, read, read_with, rewrite, rows, visit};

#[test]
fn the_header_may_have_any_case_order_and_delimiter() {
    for delimiter in [",", ";", "\t", "|", ", "] {
        let table = format!("Solution,ID, QUIZZES \n{A_SOLVED},1,{A}\n,,\n\n,2,{B}\n");
        assert_eq!(read(table.replace(',', delimiter)), [A, B], "{delimiter:?}");
    }
}

#[test]
fn a_header_alone_is_a_table_with_no_records() {
    for header in ["puzzle", "id,puzzle\n", "id;board;answer\n\n"] {
        assert_reads(header, &[]);
    }
    assert_reads("Hello, world", &["error: no puzzle found"]);
}

#[test]
fn a_markdown_table_is_a_table() {
    assert_eq!(read(format!("| id | puzzle |\n|---:|---|\n| 1 | {A} |\n| 2 | {B} |")), [A, B]);
}

#[test]
fn titles_above_the_header_are_skipped() {
    for title in
        ["My puzzles", "Puzzles,", "Puzzles, by date", "sep=,", "Easy, hard", "\"Exported\n"]
    {
        let table = format!("{title}\nid,puzzle\n1,{A}\n");
        let line = table.lines().count();
        assert_eq!(
            rewrite(&table, Format::Csv),
            format!("id,puzzle,line\n1,{A},{line}\n"),
            "{title}"
        );
    }
}

#[test]
fn a_title_is_not_a_header_over_free_text() {
    assert_eq!(read(format!("Puzzle\n{}", rows(A).join("\n"))), [A]);
    assert_eq!(read(format!("Puzzle, by me\n{}", rows(A).join("\n"))), [A]);
    assert_eq!(read(format!("Puzzle\n{A}\nPuzzle\n{B}")), [A, B]);
}

#[test]
fn a_bad_field_is_unreadable_and_the_solution_is_not_tried() {
    for header in ["puzzle,solution\n", ""] {
        for bad in [&A[1..], "", "n/a"] {
            let found = read(format!("{header}{bad},{A_SOLVED}\n{B},{A_SOLVED}\n{bad},{A_SOLVED}"));
            assert!(
                found.len() == 3 && found[1] == B && !found.contains(&A_SOLVED.into()),
                "{found:?}"
            );
        }
    }
    assert_reads(format!("puzzle,solution\n{A},\n{A_SOLVED}"), &[A, "3:1: the puzzle is missing"]);
    assert_reads(format!("id,puzzle\n\"7\",\"12q{}\"", &A[3..]), &["2:8: 'q' is neither"]);
    for header in ["puzzle", "Puzzle"] {
        assert_reads(format!("{header}\nabc\n{A}"), &["2:1: 'a' is neither", A]);
    }
}

#[test]
fn without_a_usual_name_the_content_decides_or_the_flag_is_named() {
    assert_eq!(read(format!("done,start\n{A_SOLVED},{A}")), [A]);
    assert_eq!(read(format!("{A_SOLVED},{A}")), [A]);
    assert_reads(format!("id,start\n1,nothing\n2,{A}"), &["2:3: 'n' is neither", A]);

    let two = format!("before,after\n{A},{B}");
    assert!(read(&two)[0].ends_with(r#"any of "before", "after" [ChoosePuzzles]"#));
    for name in ["after", "AFTER", "2"] {
        assert_eq!(
            read_with(&two, Options { puzzle_column: Some(name.into()), ..Options::default() }),
            [B]
        );
    }
    assert!(
        read_with(&two, Options { puzzle_column: Some("3".into()), ..Options::default() })[0]
            .contains("there is no column \"3\"")
    );
    assert_eq!(
        read_with(
            format!("{A} {B}"),
            Options { puzzle_column: Some("2".into()), ..Options::default() }
        ),
        [B]
    );
    assert!(read(format!("id,solution\n1,{A_SOLVED}"))[0].ends_with("[SolutionsAsPuzzles]"));
    assert!(read(format!("solution\n{A_SOLVED}"))[0].ends_with("[SolutionsAsPuzzles]"));
    assert!(read(format!("puzzle,Question\n{A},{B}"))[0].ends_with("[ChoosePuzzles]"));
}

#[test]
fn an_answer_may_be_in_any_layout() {
    let drawn = format!("Here you are:\n{}", rows(A_SOLVED).join("\n"));
    let table = format!("puzzle,answer\n{A},\"{drawn}\"\n{A},\n{A},Sorry!\n{A},{A_SOLVED}1");
    let expected = [
        A_SOLVED,
        "none",
        "there is no grid in this field",
        "a puzzle has 81 cells, but this has 82",
    ];
    assert_eq!(answers(&table, Options::default()), expected);
    assert_eq!(answers(&format!("{A};{A_SOLVED}"), Options::default()), [A_SOLVED]);
}

#[test]
fn two_columns_of_answers_matter_only_to_a_strict_reader() {
    let table = format!("puzzle,solution,answer\n{A},{A_SOLVED},{A}");
    assert_eq!(answers(&table, Options::default()), [A_SOLVED]);
    assert!(
        answers(&table, Options { is_marking: true, ..Options::default() })[0]
            .ends_with("[ChooseAnswers]")
    );
    assert_eq!(
        answers(
            &table,
            Options {
                is_marking: true,
                solution_column: Some("answer".into()),
                ..Options::default()
            }
        ),
        [A]
    );
    assert!(
        answers(A, Options { solution_column: Some("answer".into()), ..Options::default() })[0]
            .contains("no column")
    );
}

#[test]
fn an_open_quote_costs_only_its_own_row() {
    let open = "2:83: this quote is never closed";
    assert_reads(format!("puzzle,name\n{A},\"x\n{B},y\n"), &[open, B]);
    assert_reads(format!("puzzle,name\n{A},\"x\n{B},y\n{A},\"z\"\n"), &[open, B, A]);
    assert_reads(format!("puzzle,name\n{A},5\" tall\n# a,b,\"c\n{B},y\n"), &[A, B]);
}

#[test]
fn below_a_header_a_line_with_the_tables_fields_is_a_row_whatever_starts_it() {
    assert_eq!(read(format!("#,puzzle\n#1,{A}\n# a note\n%2,{B}")), [A, B]);
    assert_reads(format!("puzzle,id\n#{A},1\n#N/A,2\n{B},3"), &["2:1: ", "3:1: the puzzle is", B]);
    assert_reads(format!("puzzle\n{A}\n# a note\n#REF!\n\"\"\n"), &[A, "4:1: the puzzle is", "5:"]);
    assert_eq!(read(format!("id,note,puzzle\n#1,\"two\nlines\",{A}")), [A]);
}

#[test]
fn damage_done_by_a_spreadsheet_is_named() {
    let stripped = format!("5{}", "0".repeat(78));
    assert_reads(
        format!("puzzle;id\n4,30021E+78;1\n{stripped};2\n'{A};3"),
        &["2:1: a spreadsheet turned", "3:1: this has 79 digits instead of 81 [LeadingZeros]", A],
    );
}

#[test]
fn a_second_header_is_matched_by_name() {
    for quote in ["", "\""] {
        let table =
            format!("id,level,puzzle\n1,{quote}easy{quote},{A}\nPuzzle,Level,id\n{B},hard,2\n");
        let describe = |it: Record| format!("{:?} {:?}", it.column("id"), it.puzzle().is_ok());
        for bytes in [1, 999] {
            let found = visit(table.as_bytes(), Options::default(), bytes, describe);
            assert_eq!(found, [r#"Some("1") true"#, r#"Some("2") true"#]);
        }
    }
    assert_eq!(read(format!("kind,puzzle\npuzzle,{A}\npuzzle,{B}")), [A, B]);
}

#[test]
fn a_header_may_lack_the_name_of_its_row_names() {
    for (header, level) in
        [("\"puzzle\",\"level\"", ",easy"), ("grid,level", ",easy"), ("\"puzzle\"", "")]
    {
        let table = format!("{header}\n\"1\",\"{A}\"{level}\n\"2\",\"{B}\"{level}");
        assert_eq!(read(&table), [A, B], "{table}");
        let levels = visit(table.as_bytes(), Options::default(), 1, |it| {
            it.column("level").unwrap_or_default()
        });
        assert_eq!(levels[1], level.trim_start_matches(','));
    }
}

#[test]
fn a_quoted_field_may_quote_a_row() {
    for note in
        [format!("As in\n2,{B},hard"), format!("See\n2,{B},x\nabove"), format!("Was\n2,{B}")]
    {
        assert_eq!(read(format!("id,puzzle,note\n1,{A},\"{note}\"\n3,{A},x")), [A, A], "{note}");
    }
}

#[test]
fn lines_with_notes_are_no_table_for_a_delimiter_in_the_first() {
    let text = format!("{A};11.9;AB\n{B} CD 2007\n0183b305c {A} 1.2\n");
    let notes = visit(text.as_bytes(), Options::default(), 999, |it| it.note().unwrap_or_default());
    assert_eq!(notes, ["11.9;AB", "CD 2007", "0183b305c 1.2"]);
    assert_eq!(read(format!("{A};1\n{B};2\n7 {A} x")), [A, B, A]);
}

#[test]
fn a_grid_may_have_a_column_for_each_cell() {
    let cells =
        |grid: &str| Vec::from_iter(grid.replace('.', "0").chars().map(String::from)).join(",");
    let names = |stem| Vec::from_iter((0..81).map(|it| format!("{stem}{it}"))).join(",");
    let [a, b, solved] = [A, B, A_SOLVED].map(cells);
    for header in [format!("id,{}\n", names("c")), format!(",{}\n", names("")), String::new()] {
        assert_eq!(read(format!("{header}1,{a}\n2,{b}")), [A, B], "{header}");
    }
    assert_eq!(read(format!("{}\n{a}\n{b}", names(""))), [A, B]);
    assert_eq!(read(format!("{},level\n{a},easy\n{b},hard", names(""))), [A, B]);
    let note = |record: Record| record.note().unwrap();
    assert_eq!(visit(format!("7,{a}\n8,{b}").as_bytes(), Options::default(), 1, note), ["7", "8"]);
    let both = format!("{},level,{}\n{a},3,{solved}", names("c"), names("s"));
    assert_eq!(answers(&both, Options::default()), [A_SOLVED]);
}

#[test]
fn a_header_may_number_its_columns_or_have_a_number_among_its_names() {
    for header in [",0,1", "2024,Puzzle (81 cells),Solution"] {
        assert_reads(format!("{header}\n0,{A},{A_SOLVED}\n1,{B},\n"), &[A, B]);
    }
}

#[test]
fn what_r_writes_is_read() {
    let cells = |row: &str, blank, gap| {
        Vec::from_iter(row.chars().map(String::from)).join(gap).replace('.', blank)
    };
    let rows = || (0..9).map(|row| (row + 1, &A[9 * row..][..9]));
    let names = |count| String::from_iter((1..=count).map(|it| format!(",\"V{it}\"")));
    let sheet =
        String::from_iter(rows().map(|it| format!("\"{}\",{}\n", it.0, cells(it.1, "NA", ","))));
    let printed =
        String::from_iter(rows().map(|it| format!(" [{},] {}\n", it.0, cells(it.1, "0", "  "))));
    let columns = String::from_iter((1..10).map(|it| format!(" [,{it}]")));
    for text in [
        format!("\"\"{}\n{sheet}", names(9)),
        format!("\"\"{}\n\"1\",{}\n", names(81), cells(A, "NA", ",")),
        format!("{columns}\n{printed}"),
    ] {
        assert_eq!(read(&text), [A], "{text}");
    }
    let table = format!("\"by\" \"puzzle\"\n\"Ann Lee\" \"{A}\"\n");
    assert_eq!(rewrite(&table, Format::Csv), format!("by,puzzle,line\nAnn Lee,{A},2\n"));
}

#[test]
fn a_later_header_may_have_another_usual_name_for_the_puzzles() {
    for [first, second] in [["puzzle", "quizzes"], ["Quiz", "Questions"], ["question", "puzzles"]] {
        assert_eq!(read(format!("id,{first}\n1,{A}\n{second},id\n{B},2\n")), [A, B]);
    }
}
