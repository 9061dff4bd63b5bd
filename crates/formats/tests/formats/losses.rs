//! No record is lost or misread in silence.

use std::io::Read;

use ninefold_formats::{Chunk, Format, Loss, Options, Reader};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::common::{
    A, A_SOLVED, B, answers, assert_reads, read, read_with, rewrite, rows, skipped_lines, visit,
};
use crate::ledger::audit;

const MISSING: &str = "the puzzle is missing";

/// What a line should come to.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Read,
    Unreadable,
    Skipped,
    Nothing,
}

#[test]
fn each_line_is_a_record_or_unreadable_or_skipped_for_a_reason() {
    use Fate::{Nothing, Read, Skipped, Unreadable};
    let anywhere =
        [("", Nothing), ("# a remark", Skipped), ("#N/A", Unreadable), ("null", Unreadable)];
    let text = [
        ("@", Read),
        ("7 @ ED=1.2", Read),
        ("<game data='@'/>", Read),
        ("#3 @", Read),
        ("%@", Unreadable),
        ("@1", Unreadable),
        ("- unreadable", Unreadable),
        ("[Easy]", Skipped),
        ("Found in 2024", Skipped),
        ("=======", Nothing),
    ];
    let table = [
        ("1,Ann,@", Read),
        ("#2,\"B, o\",@", Read),
        ("3,12\",@", Read),
        ("4,\"Big one,@", Unreadable),
        ("#REF!,Cy,", Unreadable),
        ("# was @", Unreadable),
        ("id,name,puzzle", Nothing),
        (",,", Nothing),
    ];
    let json = [
        (r#"{"puzzle":"@"}"#, Read),
        (r#"{"puzzle":null}"#, Unreadable),
        (r#"{"puzzle":"@"#, Unreadable),
        (r#"#{"puzzle":"@"}"#, Unreadable),
    ];
    let layouts =
        [("[Puzzle]\n", &text[..]), ("", &text), ("id,name,puzzle\n", &table), ("", &json)];
    for seed in 0..200 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let (header, kinds) = *layouts.choose(rng).unwrap();
        let all = [kinds, &anywhere].concat();
        let lines: Vec<_> =
            (0..rng.random_range(0..12)).map(|_| *all.choose(rng).unwrap()).collect();
        let lines = [&kinds[..1], &lines, &kinds[..1]].concat();
        let mut input = header.to_owned();
        for (line, _) in &lines {
            let cells = (0..81).map(|_| *b"123456789.........".choose(rng).unwrap() as char);
            input += &(line.replace('@', &cells.collect::<String>()) + "\n");
        }
        assert_eq!(audit(input.as_bytes(), Options::default()), Ok(()), "{input}");

        let numbered = || lines.iter().zip(1 + header.lines().count()..);
        let records = numbered().filter(|((_, fate), _)| matches!(fate, Read | Unreadable));
        let expected: Vec<_> =
            records.map(|(it, line)| format!("{line} {}", it.1 == Read)).collect();
        let found =
            visit(input.as_bytes(), Options::default(), rng.random_range(1..999), |record| {
                format!("{} {}", record.line(), record.puzzle().is_ok())
            });
        assert_eq!(found, expected, "{input}");

        let count = |fate| lines.iter().filter(|line| line.1 == fate).count();
        let skipped = count(Skipped) + usize::from(header.starts_with('['));
        assert_eq!(skipped_lines(input.as_bytes()), skipped as u64, "{input}");
    }
}

#[test]
fn a_quoted_field_that_holds_rows_is_a_stray_quote_but_a_reply_is_not() {
    let stray = "this quote is closed only after other rows";
    assert_reads(format!("name,puzzle\n\"x,{A}\n12\",{B}"), &[&format!("2:1: {stray}"), B]);
    assert_reads(format!("puzzle;name\n{A};\"x\n{B};12\""), &[&format!("2:83: {stray}"), B]);
    assert_reads(format!("{A},\"x\n{B},y\n{A},12\""), &[&format!("1:83: {stray}"), B, A]);
    for reply in [format!("Given\n{A}, I find\n{A_SOLVED}"), format!("So:\n{A_SOLVED}, I think")] {
        assert_eq!(read(format!("puzzle,reply\n{A},\"{reply}\"\n")), [A], "{reply}");
    }
    assert_eq!(read(format!("id,name,puzzle\n1,\"a\nb, c\",{A}")), [A]);
}

#[test]
fn a_header_may_start_as_a_comment_does() {
    for header in ["#id,puzzle", "# id,puzzle", "%id,grid"] {
        let expected = format!("{{\"{}\":\"7\",", header.split(',').next().unwrap());
        assert!(rewrite(&format!("{header}\n7,{A}"), Format::Jsonl).starts_with(&expected));
    }
    assert_eq!(answers(&format!("#solution,puzzle\n?,{A}"), Options::default()).len(), 1);
    assert!(rewrite(&format!("# By me, today\n7,{A}"), Format::Csv).starts_with("column_1,puzzle"));
}

#[test]
fn a_word_for_a_missing_value_is_an_unreadable_record() {
    for word in ["N/A", "NA", "NaN", "None", "NULL", "<NA>", "\\N", "#DIV/0!", "#NAME?", "\"\""] {
        let fault = |line| format!("{line}:1: {MISSING}");
        assert_reads(
            format!("{word}\n{A}\n{word}\n{word} ED=2.5"),
            &[&fault(1), A, &fault(3), &fault(4)],
        );
        assert_reads(format!("1,{word}\n2,{A}"), &["1:", A]);
    }
    assert_reads(format!(r#"[null, "N/A", "{A}", "{B}"]"#), &["1:2: ", "1:9: the puzzle is", A, B]);
    assert_reads(format!("7,,Ann\n8,{A},Bob"), &["1:3: the field is empty", A]);
    assert_eq!(read(format!("None of these is hard\n#TODO\n{A}")), [A]);
}

#[test]
fn a_second_grid_on_a_line_is_an_answer_or_else_a_record() {
    let wrong = A_SOLVED.replace('1', "2");
    for separator in [" ", "\t", ":", ",", " 3.4 "] {
        let twice = |second: &str| format!("{A}{separator}{second}\n").repeat(2);
        for answer in [A_SOLVED, &wrong, &A_SOLVED[1..]] {
            assert_eq!(read(twice(answer)), [A; 2]);
        }
        if "\t,".contains(separator) {
            assert_reads(twice(B), &["1:1: this row has a second puzzle", "2:1: this row"]);
        } else {
            assert_eq!(read(twice(B)), [A, B, A, B]);
            assert_reads(twice(&B[1..]), &[A, "1:8", A, "2:8"]);
        }
    }
    assert_eq!(read(format!("puzzle,minlex\n{A},{B}")), [A]);
    assert_reads(format!("puzzle,id\n{A} {B},1"), &["2:1: there is more than one grid"]);
}

#[test]
fn a_comment_that_holds_a_puzzle_is_a_bad_record_unless_the_sign_is_a_numbers() {
    let commented = |line| format!("{line}:1: this comment holds a puzzle");
    let input = format!("#1 {A}\n# {A_SOLVED}\n# {}\n%{B}", rows(B).join(" "));
    assert_reads(input, &[A, &commented(3), &commented(4)]);
    assert_reads(format!("{A}\n# {}\n{A}", rows(B).join("\n# ")), &[A, &commented(10), A]);
}

#[test]
fn a_grid_among_words_or_markup_is_a_bad_record_and_no_title() {
    let draw = |before: &str, between: &str, after: &str| {
        let cells = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(between);
        String::from_iter(rows(B).into_iter().map(|row| format!("{before}{}{after}", cells(row))))
    };
    for (text, line) in [
        (draw("<tr><td>", "</td><td>", "</td></tr>\n"), 10),
        (draw("", " & ", " \\\\ \\hline\n"), 10),
        (format!("{}: {}\n", "Please help me".repeat(9), draw("", "", " ")), 2),
    ] {
        assert_reads(format!("{A}\n{text}{A}"), &[A, &format!("{line}:1: a grid ends here"), A]);
    }
    assert_reads(format!("id,puzzle\n1,{A}\n{}", draw("# ", "", "\n")), &[A, "11:1: this comment"]);
}

#[test]
fn a_section_of_a_saved_game_hides_just_its_own_grid() {
    let [a, solved] = [A, A_SOLVED].map(|grid| rows(grid).join("\n"));
    assert_eq!(
        read(format!("[Puzzle]\n{a}\n[Easy]\n{B}\n[State]\n{solved}\n{B}\n{a}")),
        [A, B, B, A]
    );
    assert_eq!(read(format!("[Puzzle]\n{A}\n[Solution]\n{A_SOLVED}\n{B}")), [A, B]);
}

#[test]
fn counts_and_sizes_are_skipped_but_a_cut_line_is_not() {
    for header in ["2", "49151", "9 9", "9x9", "3 3", "3\n1", "Camera\n1280x960:24 JPG"] {
        assert_eq!(read(format!("{header}\n{A}")), [A], "{header}");
        let grid = format!("{header}\n{}\n", rows(A).join("\n"));
        assert_eq!(read(grid.repeat(if header == "49151" { 1 } else { 2 })).last().unwrap(), A);
    }
    for cut in ["00005070", "007", "..5", "53..7"] {
        assert_reads(format!("{cut}\n{A}"), &["1:1: a ", A]);
    }
    assert_reads(format!("2\n{A}\n205"), &[A, "3:1: a row has 9 cells"]);
}

#[test]
fn a_link_is_read_or_unreadable() {
    let (link, packed) = ("https://example.org/play?bd=", "S9B0937al03z7105".repeat(2));
    assert_reads(format!("{link}{packed}\n{link}{A}"), &["1:1: this may be a puzzle", A]);
    assert_reads(format!("{link}{A}\n{link}short"), &[A, &format!("2:1: {MISSING}")]);
    assert_eq!(read(format!("From https://example.org/forum?topic=123456\n{A}")), [A]);
}

#[test]
fn a_saved_game_of_each_version_gives_its_clues() {
    let game = |version: u8, between: &str| {
        let cell = |(clue, played)| match clue {
            '.' => format!("{played}|{between}|1|"),
            _ => format!("{clue}|{between}|0|"),
        };
        let cells: String = A.chars().zip(A_SOLVED.chars()).map(cell).collect();
        format!("<game created=\"1700000000000\" data=\"version: {version}&#10;{cells}\" />")
    };
    for (version, between) in
        [(1, "1,5,"), (1, "-"), (2, "0|"), (3, "17"), (4, "3|0"), (5, "3|0|2")]
    {
        assert_eq!(read(format!("<game data=\"{B}\"/>{}", game(version, between))), [B, A]);
    }
    assert_reads(game(6, "0"), &["1:37: this saved game is damaged"]);
}

#[test]
fn a_puzzle_deep_in_a_record_comes_before_a_full_grid() {
    let message = |text: String| json!({"role": "user", "content": text});
    let chat = |messages| json!({"input": messages, "ideal": A_SOLVED}).to_string();
    let one = chat(json!([message("Fill it in.".into()), message(format!("Solve {A} now"))]));
    assert_eq!(read(&one), [A]);
    assert_eq!(answers(&one, Options::default()), [A_SOLVED]);

    let two = chat(json!([message(B.into()), message(A.into())]));
    assert!(read(&two)[0].ends_with(r#""input.0.content", "input.1.content" [ChoosePuzzles]"#));
    assert_eq!(
        read_with(
            &two,
            Options { puzzle_column: Some("input.1.content".into()), ..Options::default() }
        ),
        [A]
    );
    assert_eq!(read(format!("prompt,ideal\nSolve {A} now,{A_SOLVED}")), [A]);
}

#[test]
fn answers_are_found_though_the_first_are_bad() {
    let strict = || Options { is_marking: true, ..Options::default() };
    let line = |reply| format!("{}\n", json!({"puzzle": A, "guess": reply}));
    let expected = ["there is no grid in this field", "none", A_SOLVED];
    assert_eq!(answers(&["I cannot", "", A_SOLVED].map(line).concat(), strict()), expected);
    for header in ["puzzle,guess\n", ""] {
        let table = format!("{header}{A},I cannot\n{A},\n{A},{A_SOLVED}");
        assert_eq!(answers(&table, strict()), expected);
    }
    let two = format!("puzzle,a,b\n{A},,\n{A},{A_SOLVED},{}", A_SOLVED.replace('1', "2"));
    assert!(answers(&two, strict())[0].ends_with("[ChooseAnswers]"));
}

#[test]
fn digits_that_a_spreadsheet_rounded_are_unreadable_in_a_table() {
    let rounded = format!("{:0<81}", "530070000600195");
    for form in ["7,@", "{\"puzzle\":\"@\"}", "{\"puzzle\":@}"] {
        let lines = [&A.replace('.', "0").replacen('0', "9", 1), &rounded];
        let found = read(lines.map(|puzzle| form.replace('@', puzzle)).join("\n"));
        assert!(found[0].starts_with('9') && found[1].contains("probably rounded"), "{found:?}");
    }
    let dotted = rounded.replace('0', ".");
    assert_eq!(read(format!("7,{dotted}")), [dotted.as_str()]);
    assert_eq!(read(rounded), [dotted]);
}

#[test]
fn an_encoding_mends_bytes_that_do_not_decode() {
    let table = [b"name,puzzle\nJos\xe9,", A.as_bytes()].concat();
    let name = |options| visit(&table[..], options, 1, |it| it.column("name").unwrap());
    assert_eq!(name(Options::default()), ["Jos\u{fffd}"]);
    assert_eq!(
        name(Options { encoding: "latin1".parse().unwrap(), ..Options::default() }),
        ["José"]
    );
}

#[test]
fn a_lone_return_in_quotes_is_kept() {
    for end in ["\n", "\r\n", "\r"] {
        let table = format!("name,puzzle{end}\"a\rb\",{A}{end}c,\"{}\"{end}", rows(B).join("\r"));
        assert_eq!(read(&table), [A, B]);
        let names =
            visit(table.as_bytes(), Options::default(), 999, |it| it.column("name").unwrap());
        assert_eq!(names, ["a\rb", "c"]);
    }
}

#[test]
fn spaces_are_blanks_if_the_options_say_so() {
    let spaced = A.replace('.', " ");
    for input in
        [spaced.clone(), format!("id,puzzle\n1,{spaced}"), json!({"grid": spaced}).to_string()]
    {
        assert!(read(&input)[0].ends_with("[Blank(' ')]"), "{:?}", read(&input));
        assert_eq!(
            read_with(&input, Options { blank: Some(' '), ..Options::default() }),
            [A],
            "{input}"
        );
    }
    assert_eq!(
        read_with(rows(&spaced).join("\n"), Options { blank: Some(' '), ..Options::default() }),
        [A]
    );
}

#[test]
fn whole_numbers_may_be_written_as_floats() {
    for tail in [".", ".0", ".000", ".000000000000000000e+00", ".0E+00", "E+00"] {
        let numbers: Vec<_> = A.replace('.', "0").chars().map(|c| format!("{c}{tail}")).collect();
        for (separator, width) in [(" ", 81), (",", 81), (" ", 9), (", ", 9), ("\t", 9)] {
            let lines: Vec<_> = numbers.chunks(width).map(|row| row.join(separator)).collect();
            assert_eq!(read(lines.join("\n")), [A], "{tail} {separator:?} {width}");
        }
    }
    assert_eq!(read(A.replace('.', "0") + ".0"), [A]);
    assert_reads("1.5 0 0 0 0 0 0 0 0", &["1:1: \"1.5\" is neither"]);
}

#[test]
fn the_text_around_a_puzzle_is_its_note() {
    let notes = |input: String| {
        visit(input.as_bytes(), Options::default(), 999, |it| it.note().unwrap_or_default())
    };
    assert_eq!(
        notes(format!("{A} é 1\n{A}\n{A}  ED=2 x \r\n7 {A} #y")),
        ["é 1", "", "ED=2 x", "7 #y"]
    );
    assert_eq!(notes(format!("7;{A};2;x")), ["7 2;x"]);
    assert_eq!(notes(format!("puzzle,id\n{A},2")), [""]);
}

#[test]
fn a_line_that_comes_alone_goes_out_at_once_and_its_late_text_is_not_given_to_the_next() {
    let line = format!("{A}\n");
    for (rest, loss) in [(format!("{B}\n"), None), (format!("Easy\n{B}\nHard\n"), Some(Loss::Late))]
    {
        let source = line.as_bytes().chain(rest.as_bytes());
        let options = Options { keeps_comments: true, ..Options::default() };
        let (mut reader, mut chunk) = (Reader::new(source, options), Chunk::default());
        assert!(reader.read(&mut chunk, 1 << 16).unwrap());
        assert_eq!(chunk.parse().records().len(), 1);
        assert!(reader.read(&mut chunk, 1 << 16).unwrap());
        assert_eq!(chunk.parse().unkept, loss);
    }
}
