//! Other sizes, other symbols, and pencil marks.

use std::io::{self, Read};

use ninefold_core::{Board, Cell, Shape, Symbols};
use ninefold_formats::{Encoder, Format, Options, Row, read_puzzle, resembles_puzzle};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::common::{A, B, answers, puzzle_or_fault, read_with, visit};

fn shapes() -> impl Iterator<Item = Shape> {
    Shape::SIZES.iter().map(|&size| Shape::of_size(size).unwrap())
}

/// A valid grid that keeps its first row, and this `share` of its other cells.
fn board(shape: Shape, share: f64, rng: &mut Pcg64) -> Board {
    let (size, band) = (shape.size(), shape.box_rows());
    let mut digits: Vec<u8> = (1..=size as u8).collect();
    digits.shuffle(rng);
    let value = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        let digit = digits[(row % band * shape.box_columns() + row / band + column) % size];
        if row == 0 || rng.random_bool(share) { digit } else { 0 }
    };
    Board::from_values(shape, &(0..shape.cells()).map(value).collect::<Vec<_>>()).unwrap()
}

fn numbers(board: &Board, blank: &str, gap: &str, end: &str) -> String {
    let number = |&value: &u8| if value == 0 { blank.to_owned() } else { value.to_string() };
    let row = |row: &[u8]| row.iter().map(number).collect::<Vec<_>>().join(gap);
    board.values().chunks(board.shape().size()).map(row).collect::<Vec<_>>().join(end)
}

fn nested(board: &Board) -> serde_json::Value {
    json!(board.values().chunks(board.shape().size()).collect::<Vec<_>>())
}

#[test]
fn every_size_reads_in_every_layout_with_no_option() {
    let layouts: [fn(&Board) -> String; _] = [
        |board| board.to_string(),
        |board| format!("17 {} ED=1.0", board.line(&Symbols::USUAL, '0')),
        |board| board.line(&Symbols::USUAL.to_lowercase(), '_'),
        |board| board.line(&Symbols::LETTERS, '.'),
        |board| format!("Grid 01\n{}", board.boxed(&Symbols::USUAL, '.')),
        |board| board.boxed(&Symbols::USUAL, '.').replace([' ', '|'], "") + "\n",
        |board| format!("{0} {0}\n{1}\n", board.shape().size(), numbers(board, "0", " ", "\n")),
        |board| format!("4\n1\n{}", numbers(board, "-1", "\t", "\t\n")),
        |board| numbers(board, ".", " ", "\n") + "  #1\n",
        |board| numbers(board, "0", ",", ","),
        |board| nested(board).to_string(),
        |board| format!("{:#}", nested(board)),
        |board| json!(board.values()).to_string(),
        |board| format!("0000000000000009,{board},x"),
        |board| json!({"id": 1, "grid": nested(board)}).to_string(),
        |board| json!({"question": numbers(board, "_", " ", "\n")}).to_string(),
    ];
    let rng = &mut Pcg64::seed_from_u64(1);
    for (shape, layout) in shapes().flat_map(|shape| layouts.map(|layout| (shape, layout))) {
        let boards = [(); 3].map(|()| board(shape, 0.4, rng));
        let text = boards.each_ref().map(layout).join("\n");
        let found = visit(text.as_bytes(), Options::default(), usize::MAX, puzzle_or_fault);
        assert_eq!(found, boards.each_ref().map(Board::to_string), "{text}");
        let lone = read_puzzle(&layout(&boards[0]), &Options::default());
        assert_eq!(lone.map(|it| it.grid.to_string()), Ok(boards[0].to_string()), "{text}");
    }
}

#[test]
fn what_is_written_reads_back_with_its_answers() {
    let rng = &mut Pcg64::seed_from_u64(2);
    for shape in shapes() {
        let (puzzle, full) = (board(shape, 0.4, rng), board(shape, 1.0, rng));
        let table = format!("puzzle,solution\n{puzzle},{full}\n");
        for format in [Format::Line, Format::Grid, Format::Csv, Format::Jsonl] {
            let written = visit(table.as_bytes(), Options::default(), usize::MAX, |record| {
                crate::common::written(Encoder::new(format, &[]), &[Row::of(record)])
            });
            assert_eq!(
                read_with(&written[0], Options::default()),
                [puzzle.to_string()],
                "{written:?}"
            );
            if matches!(format, Format::Csv | Format::Jsonl) {
                assert_eq!(answers(&written[0], Options::default()), [full.to_string()]);
            }
        }
    }
}

#[test]
fn among_classic_puzzles_nothing_is_taken_for_another_size() {
    let digits = "1.2..3.4".repeat(80);
    for shape in shapes().filter(|&shape| shape != Shape::CLASSIC) {
        let other = &digits[..shape.cells()];
        let found = read_with(format!("{other}\n{other}\n{A}\n{other}\n{B}"), Options::default());
        let readable: Vec<_> = found.iter().filter(|it| !it.contains(' ')).collect();
        assert!(found.len() == 5 && readable == [A, B], "{found:?}");
        assert_eq!(read_with(other, Options::default()), [other]);
    }
    assert_eq!(read_with(format!("id,grid\n1234123412341234,{A}"), Options::default()), [A]);
}

#[test]
fn the_start_fixes_the_size_unless_the_options_do() {
    let rng = &mut Pcg64::seed_from_u64(3);
    let [small, large] =
        [4, 16].map(|size| board(Shape::of_size(size).unwrap(), 0.4, rng).to_string());
    assert_eq!(
        read_with(format!("{small}\n").repeat(32), Options::default()),
        vec![small.as_str(); 32]
    );
    let mixed = format!("{small}\n{large}\n{small}\n");
    assert!(
        read_with(&mixed, Options::default())[1].ends_with("only 4×4 is being read [Size(16)]")
    );
    assert_eq!(
        read_with(
            &mixed,
            Options { shape: Some(Shape::of_size(16).unwrap()), ..Options::default() }
        )[1],
        large
    );
    assert_eq!(read_with(format!("{}\n{large}", &large[..144]), Options::default())[1], large);

    let tall = Shape::with_boxes(3, 2).unwrap();
    let puzzle = board(tall, 0.4, rng);
    let parsed = read_puzzle(
        &puzzle.boxed(&Symbols::USUAL, '.'),
        &Options { shape: Some(tall), ..Options::default() },
    );
    assert_eq!(parsed.unwrap().grid.as_ref(), (&puzzle).into());
}

#[test]
fn symbols_are_fixed_once_for_a_source() {
    let puzzle = board(Shape::of_size(16).unwrap(), 0.4, &mut Pcg64::seed_from_u64(4));
    let hex: Symbols = "0123456789ABCDEF".parse().unwrap();
    for (symbols, blank, options) in [
        (Symbols::USUAL, '0', Options::default()),
        (Symbols::USUAL.to_lowercase(), '.', Options::default()),
        (Symbols::FROM_ZERO, '*', Options::default()),
        (Symbols::LETTERS, '0', Options::default()),
        (hex, '.', Options { symbols: Some(hex), ..Options::default() }),
    ] {
        let parsed = read_puzzle(&puzzle.line(&symbols, blank), &options).unwrap();
        assert_eq!((parsed.grid.as_ref(), parsed.symbols), ((&puzzle).into(), symbols));
    }
    let two_blanks = puzzle.to_string().replacen('.', "0", 5);
    assert_eq!(read_with(two_blanks, Options::default()), [puzzle.to_string()]);
    let too_few = Options {
        symbols: Some(hex),
        shape: Some(Shape::of_size(25).unwrap()),
        ..Options::default()
    };
    assert_eq!(read_with(A, too_few), ["error: 16 symbols are listed, but a 25×25 puzzle has 25"]);
}

#[test]
fn marks_are_givens_on_a_line_of_729_or_if_the_options_say_so() {
    let kinds = |text: &str, options| {
        visit(text.as_bytes(), options, 999, |record| match record.puzzle() {
            Ok(it) => format!("{} {}", record.marks().is_some(), it.marks().is_some()),
            Err(fault) => format!("{:?}", fault.advice()),
        })
    };
    let (line, drawn) = ("1.3.5...9".repeat(81), "| 1 29 3 | 4 5 6 | 7 8 29 |\n".repeat(9));
    assert_eq!(read_with(line.replace('.', "0"), Options::default()), [line.as_str()]);
    let all = format!("{line}\n{drawn}{A}");
    assert_eq!(kinds(&all, Options::default()), ["true true", "true false", "false false"]);
    assert_eq!(
        kinds(&all, Options { marks_as_givens: true, ..Options::default() }),
        ["true true", "true true", "false false"]
    );
    assert_eq!(kinds(&format!("{A}\n{line}"), Options::default()), ["false false", "true true"]);
    assert!(
        read_with(A.repeat(9), Options::default())[0].starts_with("1:5: in a line of pencil marks")
    );
}

#[test]
fn signs_that_point_out_a_step_leave_the_marks_as_they_are() {
    let marks = |text: &str| read_puzzle(text, &Options::default()).map(|it| it.marks);
    let plain = "| 12 249 3 | 4 5 6 | 7 8 29 |\n";
    let expected = marks(&plain.repeat(9)).unwrap();
    for row in [
        "|*12 #249 3 | 4 5 6 | 7 8 -29 |\n",
        "#12 29-4 3 4 5 6 7 8 29*\n",
        "r4 | a12 249b 3 | 4 5 6 | 7 8 ^29 |\n",
    ] {
        assert_eq!(marks(&(plain.repeat(8) + row)), Ok(expected.clone()), "{row}");
    }

    let deleted = |list: &str| {
        let marks = marks(&format!("{A}{list}")).unwrap();
        marks.map(|marks| marks["r1c1".parse::<Cell>().unwrap().index()].len())
    };
    assert_eq!((deleted(":211 811"), deleted(":211")), (Some(1), None));
    let lines = format!("{A}\n{A}:211 811\n");
    assert_eq!(
        visit(lines.as_bytes(), Options::default(), 999, |it| it.marks().is_some().to_string())[1],
        "true"
    );
}

#[test]
fn an_error_that_is_met_in_looking_ahead_comes_after_the_whole_records_before_it() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("cut"))
        }
    }
    for line in [A, "1..4..1..3..4..3"] {
        let text = format!("{line}\n{line}\n{}", &line[..12]);
        let found = visit(text.as_bytes().chain(Broken), Options::default(), 999, puzzle_or_fault);
        assert_eq!(found, [line, line, "error: cut"]);
    }
}

#[test]
fn a_puzzle_is_told_from_the_name_of_a_file() {
    for puzzle in [A, &A[9..], "1..4..1..3..4..3", "1..4..1..3..4..7", "1004 0010 0300 4003"] {
        assert!(resembles_puzzle(puzzle, &Options::default()), "{puzzle}");
    }
    for name in ["puzzles.txt", "16x16.txt", "2024-03-09_12.csv", "20240309_1200000", "a/b/1234"] {
        assert!(!resembles_puzzle(name, &Options::default()), "{name}");
    }
}

#[test]
fn a_data_frame_of_cells_is_read_without_its_numbers() {
    let rng = &mut Pcg64::seed_from_u64(5);
    for (shape, first) in shapes().flat_map(|shape| [(shape, 0), (shape, 1)]) {
        let puzzle = board(shape, 0.4, rng);
        for (gap, blank) in [(",", "0"), (",", ""), ("\t", ""), ("  ", "0")] {
            let header: String =
                (first..shape.size() + first).map(|it| format!("{gap}{it}")).collect();
            let rows = numbers(&puzzle, blank, gap, "\n");
            let rows =
                rows.lines().zip(first..).map(|(row, number)| format!("\n{number}{gap}{row}"));
            let text = header + &rows.collect::<String>();
            assert_eq!(
                visit(text.as_bytes(), Options::default(), 999, puzzle_or_fault),
                [puzzle.to_string()],
                "{text}"
            );
        }
    }
}

/// Each record's boxes and puzzle.
fn shaped(text: &str) -> Vec<String> {
    let read = |bytes| {
        visit(text.as_bytes(), Options::default(), bytes, |record| match record.puzzle() {
            Ok(puzzle) => format!("{} {puzzle}", puzzle.shape().box_rows()),
            Err(fault) => fault.to_string(),
        })
    };
    assert_eq!(read(1), read(700), "{text}");
    read(usize::MAX)
}

#[test]
fn each_record_of_a_table_or_of_json_has_its_own_size() {
    let rng = &mut Pcg64::seed_from_u64(6);
    let boards = [4, 9, 16, 6, 9].map(|size| board(Shape::of_size(size).unwrap(), 0.4, rng));
    let expected = boards.each_ref().map(|it| format!("{} {it}", it.shape().box_rows()));
    type Layout = fn(&Board) -> String;
    let layouts: [(&str, Layout); _] = [
        ("id,puzzle\n", |board| format!("1,{board}\n")),
        ("", |board| format!("{}\n", json!({"grid": nested(board)}))),
        ("", |board| format!("{}\n", json!({"prompt": numbers(board, "-", " ", "\n")}))),
    ];
    for (header, layout) in layouts {
        assert_eq!(
            shaped(&(header.to_owned() + &boards.each_ref().map(layout).concat())),
            expected
        );
    }
    assert!(shaped(&format!("puzzle\n{A}\n{}", "1...".repeat(4)))[1].contains("4×4"));
}

#[test]
fn a_record_may_state_its_boxes() {
    let rng = &mut Pcg64::seed_from_u64(7);
    let boxes = [(2, 3), (3, 2), (3, 3), (4, 4), (2, 3)];
    let boards =
        boxes.map(|(rows, columns)| board(Shape::with_boxes(rows, columns).unwrap(), 0.4, rng));
    let expected = boards.each_ref().map(|it| format!("{} {it}", it.shape().box_rows()));
    type Layout = fn(&Board, &str) -> String;
    let layouts: [(&str, Layout); _] = [
        ("", |board, boxes| format!("{board} x box={boxes}\n")),
        ("", |board, boxes| format!("# box={boxes}\n{}\n\n", board.boxed(&Symbols::USUAL, '.'))),
        ("puzzle,box\n", |board, boxes| format!("{board},{boxes}\n")),
        ("", |board, boxes| format!("{}\n", json!({"puzzle": board.to_string(), "box": boxes}))),
    ];
    for (header, layout) in layouts {
        let record = |board: &Board| match (board.shape().box_rows(), board.shape().box_columns()) {
            (2, 3) => layout(board, "").replace("box=", ""),
            (rows, columns) => layout(board, &format!("{rows}x{columns}")),
        };
        let text = header.to_owned() + &boards.each_ref().map(record).concat();
        assert_eq!(shaped(&text), expected, "{text}");
        let lone = read_puzzle(&(header.to_owned() + &record(&boards[1])), &Options::default());
        assert_eq!(lone.unwrap().grid.as_ref(), (&boards[1]).into(), "{text}");
    }
    let noted = format!("{} x box=3x2 y", boards[1]);
    assert_eq!(
        visit(noted.as_bytes(), Options::default(), 1, |it| it.note().unwrap_or_default()),
        ["x y"]
    );
}
