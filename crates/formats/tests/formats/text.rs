//! Lines and drawn grids.

use ninefold_core::Cell;
use ninefold_formats::Options;

use crate::common::{A, A_SOLVED, B, assert_reads, grid, read, read_with, rows, visit};

fn compact(puzzle: &str) -> String {
    rows(puzzle).join("\n") + "\n"
}

fn banded(puzzle: &str) -> String {
    rows(puzzle).chunks(3).map(|band| band.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn boxed(puzzle: &str) -> String {
    format!("{}\n", grid(puzzle).boxed('.'))
}

#[test]
fn blank_lines_are_no_content_but_comments_and_words_are() {
    assert_reads("", &[]);
    assert_reads("\n \r\n", &[]);
    assert_reads("# 123\n% 456\n", &["error: no puzzle found"]);
    assert_reads("hello\n", &["error: no puzzle found"]);
    assert_reads("12345\n", &["error: no puzzle found"]);
}

#[test]
fn a_bad_line_names_its_count_or_its_column_and_costs_no_other() {
    let typo = format!("{}q{}", &A[..20], &A[21..]);
    assert_reads(
        format!("{}\n{A}\n{A}1\n  {typo}\n{}\n{B}", &A[1..], &A[..30]),
        &[
            "1:1: a puzzle has 81 cells, but this has 80",
            A,
            "3:1: a puzzle has 81 cells, but this has 82",
            "4:23: 'q' is neither",
            "5:1: a puzzle has 81 cells, but this has 30",
            B,
        ],
    );
}

#[test]
fn a_line_shaped_like_a_puzzle_is_reported_even_without_a_digit() {
    let (dots, letters) = (".".repeat(79), "abc".repeat(27));
    assert_reads(
        format!("{dots}z\n{letters}\n{}\n{A}", "-".repeat(81)),
        &["1:80: 'z' is", "2:1: 'a' is", A],
    );
}

#[test]
fn every_usual_blank_is_read_and_another_needs_the_option() {
    for blank in ["0", "_", "-", "*", "x", "X", "·"] {
        assert_eq!(read(A.replace('.', blank)), [A], "{blank}");
    }
    for blank in ['?', 'o', '□'] {
        let line = A.replace('.', &blank.to_string());
        assert!(read(&line)[0].contains("neither a digit nor a blank"), "{blank}");
        assert_eq!(read_with(&line, Options { blank: Some(blank), ..Options::default() }), [A]);
    }
    assert!(read(A.replace('.', "?"))[0].ends_with("[Blank('?')]"));
    assert_eq!(read(A.replace("...", "…")), [A]);
}

#[test]
fn a_solution_is_never_taken_for_its_puzzle() {
    assert_reads(format!("{A_SOLVED} {A}"), &[A]);
    assert_reads(format!("{} {A_SOLVED}", &A[1..]), &["1:1: a puzzle has 81"]);
    assert_reads(format!("{A}:1:{A_SOLVED}\n:1:{A_SOLVED}"), &[A, "2:4: the puzzle is missing"]);
    assert_reads(format!("{A}\n{A_SOLVED}\nGuesses: 2\n"), &[A, A_SOLVED]);
}

#[test]
fn a_number_does_not_make_up_for_missing_cells() {
    assert_reads(format!("{} 12", &A[2..]), &["1:1: a puzzle has 81 cells, but this has 79"]);
    assert_reads(format!("{} 1", rows(A).join(" ").split_at(88).0), &["1:1: these 81 cells"]);
}

#[test]
fn cells_may_be_grouped_on_one_line() {
    for separator in [" ", "|", "/", ", "] {
        assert_eq!(read(rows(A).join(separator)), [A]);
        assert_eq!(read(rows(A_SOLVED).join(separator)), [A_SOLVED]);
    }
    assert_eq!(read(A.chars().map(String::from).collect::<Vec<_>>().join(",")), [A]);
}

#[test]
fn markup_and_lists_may_have_several_puzzles_on_a_line() {
    assert_eq!(read(format!("<game data='{A}'/><game data='{B}'/>")), [A, B]);
    assert_eq!(read(format!("puzzles = ['{A}', '{B}']")), [A, B]);
}

#[test]
fn lines_and_grids_may_be_mixed_among_titles() {
    let post = format!("2024-03-09\nTry this:\n{A}\nor:\n{}[Hard]\n{B}\n{}", boxed(B), compact(A));
    assert_eq!(read(post), [A, B, B, A]);
}

#[test]
fn a_grid_that_has_lost_a_line_never_borrows_one() {
    type Draw = fn(&str) -> String;
    let layouts: [(Draw, &str); _] = [
        (compact, "\n"),
        (compact, "Grid 02\n"),
        (compact, "=========\n"),
        (compact, "% next\n"),
        (banded, "\n"),
        (boxed, "\n"),
    ];
    for (draw, separator) in layouts {
        let first = draw(A);
        for lost in first.lines().filter(|line| line.contains(['.', '1'])) {
            let short = first.replacen(&format!("{lost}\n"), "", 1);
            let text = [short, draw(B), draw(A)].join(separator);
            assert_eq!(read(&text), ["1:1: a grid has 9 rows, but this has 8", B, A], "{text}");
        }
    }
}

#[test]
fn a_grid_cut_short_anywhere_is_unreadable() {
    for kept in 1..9 {
        let short = rows(A)[..kept].join("\n");
        let fault = format!("a grid has 9 rows, but this has {kept}");
        assert_reads(format!("{short}\n\n{}", compact(B)), &[&format!("1:1: {fault}"), B]);
        assert_reads(format!("{}{short}", compact(B)), &[B, &format!("10:1: {fault}")]);
    }
    let (top, bottom) = (rows(A)[..4].join("\n"), rows(B)[4..].join("\n"));
    assert_reads(format!("{top}\n\n{bottom}"), &["1:1: a blank line or a rule divides"]);
}

#[test]
fn a_bad_row_spoils_just_its_own_grid() {
    let row = rows(A)[4];
    let with = |bad: &str| compact(A).replacen(row, bad, 1) + &compact(B);
    assert_reads(with(&row[1..]), &["5:1: a row has 9 cells, but this has 8", B]);
    assert_reads(with("1 2 . q . . . . ."), &["5:7: \"q\" is neither", B]);
    assert_reads(with("1, 2, 10, 0, 0, 0, 0, 0, 0"), &["5:7: \"10\" is neither", B]);
    assert_reads(format!("{A}\n12345678\n{}", compact(B)), &[A, "2:1: a row has 9 cells", B]);
}

#[test]
fn a_line_of_dashes_is_a_row_only_where_dashes_are_blanks() {
    for emptied in 0..9 {
        let puzzle = format!("{}.........{}", &A[..emptied * 9], &A[emptied * 9 + 9..]);
        let dashed = compact(&puzzle.replace('.', "-"));
        assert_eq!(read(format!("{dashed}\n{dashed}")), [puzzle.as_str(); 2]);
        let cells =
            |row: &&str| row.chars().map(|c| c.to_string().replace('.', "")).collect::<Vec<_>>();
        let sheet: Vec<_> = rows(&puzzle).iter().map(|row| cells(row).join("\t")).collect();
        assert_eq!(read(sheet.join("\n")), [puzzle.as_str()]);
    }
    let ruled = banded(&A.replace('.', "-")).replace("\n\n", "\n---!---!---\n");
    assert_eq!(read(ruled), [A]);
}

#[test]
fn a_stray_blank_line_does_not_break_a_grid_that_obeys_the_rules() {
    for row in 1..9 {
        let (top, bottom) = (rows(A)[..row].join("\n"), rows(A)[row..].join("\n"));
        assert_eq!(read(format!("{top}\n\n{bottom}\n\n{}", compact(B))), [A, B]);
    }
}

#[test]
fn a_sheet_may_be_wider_than_its_grid_but_not_ragged_or_wordy() {
    let sheet = |puzzle: &str, end: &str| -> String {
        let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",");
        rows(puzzle).into_iter().map(|row| cells(row).replace('.', "") + end).collect()
    };
    assert_eq!(read(sheet(A, ",,\n")), [A]);
    assert_eq!(read(sheet(A, "\n").replace('7', "7.0")), [A]);
    assert_reads(
        sheet(A, "\n").replacen('\n', ",\n", 1),
        &["1:1: the rows of this grid have empty"],
    );
    let spoiled = sheet(A, "\n").replacen('1', "#N/A", 1) + ",,,,,,,,\n" + &sheet(B, "\n");
    assert_reads(spoiled, &["1:5: \"#N/A\" is neither", B]);
}

#[test]
fn empty_rows_that_could_be_above_or_below_are_not_guessed() {
    let eight = ",1,,,,,,,\n".repeat(8);
    assert_reads(format!(",,,,,,,,\n{eight},,,,,,,,\n"), &["2:1: it is unclear which empty rows"]);
}

#[test]
fn pencil_marks_are_kept() {
    let marks_at = |text: &str, cell: &str| {
        let cell: Cell = cell.parse().unwrap();
        visit(text.as_bytes(), Options::default(), 1, |record| {
            let digits =
                record.marks().map(|marks| marks[cell.index()].iter().map(|d| d.to_string()));
            digits.map_or("none".to_owned(), Iterator::collect)
        })
    };
    let drawn = "| 1 29 3 | 4 5 6 | 7 8 29 |\n".repeat(9);
    assert_eq!(read(&drawn), ["1.345678.".repeat(9)]);
    assert_eq!(marks_at(&drawn, "r5c2"), ["29"]);
    assert_eq!(marks_at(&boxed(A_SOLVED), "r5c2"), ["none"]);

    let library = format!(":0100:5:+12{}:313 913:::", ".".repeat(79));
    assert_eq!(marks_at(&library, "r1c3"), ["45678"]);
    assert_reads(library.replace("913", "91"), &["1:96: a deleted candidate"]);
    assert_reads(
        drawn.replacen("1 29 3 | 4 5 6 | 7 8 29", "1 . 3 | 4 5 6 | 7 8 .", 1),
        &["1:1: this grid has both"],
    );
}

#[test]
fn other_kinds_of_puzzle_are_named() {
    for (line, cause) in [
        ("0000200040010003;3412213443211243", "this looks like a 4×4"),
        (",3,,2", "this looks like a 4×4"),
        (". . 2 5 4 7 . . . . C D G E . .", "this looks like a 16×16"),
        (&"1.A.G...".repeat(32), "this looks like a 16×16"),
        ("4.30021E+78,8.64371E+80", "a spreadsheet turned"),
    ] {
        assert_reads(format!("{A}\n{line}"), &[A, &format!("2:1: {cause}")]);
    }
}

#[test]
fn a_grid_that_is_cut_inside_a_row_is_one_record() {
    for kept in ["5", "6 . . 1", "6 . . 1 9 5 ."] {
        let text = format!("5 3 . . 7 . . . .\n{kept}\n\n{}", compact(B));
        assert_reads(text, &["2:1: ", B]);
    }
}

#[test]
fn a_stray_digit_beside_a_dot_is_no_float() {
    let spaced = boxed(A).replace(['|', '+', '-'], "");
    assert_reads(spaced.replacen('.', "7.", 1), &["1:1: a row has 9 cells, but this has 10"]);
}

#[test]
fn a_space_between_bars_is_a_blank_at_any_pitch() {
    for (edge, gap) in [("", ""), ("", " "), (" ", " "), (" ", "  "), (" ", "   ")] {
        let row = |row: &str| {
            let cells: Vec<_> = row.replace('.', " ").chars().map(String::from).collect();
            let boxes: Vec<_> =
                cells.chunks(3).map(|it| [edge, &it.join(gap), edge].concat()).collect();
            format!("|{}|\n", boxes.join("|"))
        };
        assert_eq!(read(rows(A).into_iter().map(row).collect::<String>()), [A], "{edge:?} {gap:?}");
    }
}

#[test]
fn forum_posts_and_source_code_are_read() {
    let drawn = |gap| {
        let row =
            |row: usize| Vec::from_iter(A[9 * row..][..9].chars().map(String::from)).join(gap);
        Vec::from_iter((0..9).map(row)).join("\n")
    };
    for text in [
        format!("{}   ED=7.1/1.2/1.2 Ann\n{B}", drawn(" ")),
        format!("{}\n{B}", drawn("，")),
        format!("* **{A}**\n* **{B} ED=1.2 **"),
        format!("puzzles = [\n  \"{A}\",  # one\n  \"{B}\",  # two\n]\n"),
    ] {
        assert_eq!(read(&text), [A, B], "{text}");
    }
}
