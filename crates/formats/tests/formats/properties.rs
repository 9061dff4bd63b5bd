//! Random puzzles in random layouts, drawn without the writers' help, and cut at random places.

use ninefold_core::Grid;
use ninefold_formats::{Carry, Encoder, Field, Format, Kind, Options, Record, Row, Writer};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::common::{Trickle, puzzle_or_fault, read_with, visit};

const CASES: u64 = 400;

fn pick<T: Copy>(rng: &mut Pcg64, choices: &[T]) -> T {
    *choices.choose(rng).unwrap()
}

/// Any digits, in `share` of the cells.
fn random_grid(rng: &mut Pcg64, share: f64) -> Grid {
    let value = |_| if rng.random_bool(share) { rng.random_range(1..=9) } else { 0 };
    Grid::from_values(std::array::from_fn(value)).unwrap()
}

fn cells(grid: &Grid, blank: &str) -> Vec<String> {
    grid.values().map(|value| if value == 0 { blank.to_owned() } else { value.to_string() }).into()
}

/// What comes first, how a record is drawn, what comes between records, and what comes last.
type Layout = (String, Box<dyn Fn(&Grid) -> String>, &'static str, &'static str);

fn lines(rng: &mut Pcg64) -> Layout {
    let blank = pick(rng, &[".", "0", "_", "x", "*", "-"]);
    let (before, after) =
        (pick(rng, &["", "  ", "17 ", "a:"]), pick(rng, &["", " ED=2.3", " # é", ":1"]));
    let draw = move |grid: &Grid| format!("{before}{}{after}", cells(grid, blank).concat());
    (
        pick(rng, &["", "# 1\n", "25\n"]).into(),
        Box::new(draw),
        pick(rng, &["\n", "\n\n", "\nTime: 3\n"]),
        "",
    )
}

fn drawings(rng: &mut Pcg64) -> Layout {
    let blank = pick(rng, &[".", "0", "x"]);
    let (gap, bar) =
        pick(rng, &[("", ""), ("", "|"), ("", " "), (" ", " │ "), (",", ", "), ("\t", "\t")]);
    let (left, right) = pick(rng, &[("", ""), ("  ", " "), ("[", "],"), ("{", "} // row")]);
    let band = pick(rng, &["\n", "\n\n", "\n---+---+---\n", "\n═══╪═══\n"]);
    let draw = move |grid: &Grid| {
        let boxes: Vec<_> = cells(grid, blank).chunks(3).map(|cells| cells.join(gap)).collect();
        let rows: Vec<_> =
            boxes.chunks(3).map(|boxes| format!("{left}{}{right}", boxes.join(bar))).collect();
        rows.chunks(3).map(|rows| rows.join("\n")).collect::<Vec<_>>().join(band)
    };
    (
        String::new(),
        Box::new(draw),
        pick(rng, &["\n", "\n\n", "\nGrid 07\n", "\n% x\n", "\n=========\n"]),
        "",
    )
}

fn table(rng: &mut Pcg64) -> Layout {
    let (comma, quote) = (pick(rng, &[",", ";", "\t"]), pick(rng, &["", "\""]));
    let note = pick(rng, &["7", "é", "", "\"a,b;c\"", "\"two\nlines\"", "\"\"\"\""]);
    let header =
        pick(rng, &["", "id,Puzzle,note\n", "Title,,\nid,grid,note\n"]).replace(',', comma);
    let draw = move |grid: &Grid| format!("1{comma}{quote}{}{quote}{comma}{note}", grid.line('0'));
    (header, Box::new(draw), pick(rng, &["\n", "\n\n"]), "")
}

fn json(rng: &mut Pcg64) -> Layout {
    let (is_string, is_pretty) = (rng.random_bool(0.5), rng.random_bool(0.3));
    let draw = move |grid: &Grid| {
        let puzzle =
            if is_string { grid.to_string().into() } else { serde_json::json!(grid.to_rows()) };
        let record = serde_json::json!({"note": "é]}\"\\", "puzzle": puzzle});
        if is_pretty { format!("{record:#}") } else { record.to_string() }
    };
    let (first, between, last) =
        pick(rng, &[("", "\n", ""), ("[", ",", "]"), ("[\n", " ,\n", "\n]")]);
    (first.into(), Box::new(draw), between, last)
}

#[test]
fn random_layouts_read_back_with_their_lines_wherever_they_are_cut() {
    for seed in 0..CASES {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let layout = pick(rng, &[lines, drawings, table, json]);
        let (mut text, draw, between, last) = layout(rng);
        let mut expected = Vec::new();
        for index in 0..rng.random_range(1..8) {
            let grid = random_grid(rng, 0.35);
            text += if index > 0 { between } else { "" };
            expected.push(format!("{} {grid}", text.matches('\n').count() + 1));
            text += &draw(&grid);
        }
        let text =
            (text + last + pick(rng, &["", "\n"])).replace('\n', pick(rng, &["\n", "\r\n", "\r"]));
        let bytes: Vec<u8> = match rng.random_range(0..4) {
            0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.clone().into(),
        };
        let describe = |record: Record| format!("{} {}", record.line(), puzzle_or_fault(record));
        for read_bytes in [1, rng.random_range(2..400), usize::MAX] {
            let (source, chunk_bytes) = (Trickle(&bytes, read_bytes), rng.random_range(1..1500));
            assert_eq!(
                visit(source, Options::default(), chunk_bytes, describe),
                expected,
                "{text}"
            );
        }
    }
}

#[test]
fn all_that_is_written_reads_back() {
    for seed in 0..CASES {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let format = pick(rng, &[Format::Line, Format::Grid, Format::Csv, Format::Jsonl]);
        let blank = pick(rng, &['.', '0', '-', '_', '*', 'x', '?', '□', '\\', '@', 'e']);
        let encoder = Encoder::new(format, &[Field::new("status", Kind::Text)])
            .carrying(Carry { blank: Some(blank), ..Carry::default() });
        let mut writer = Writer::new(Vec::new(), encoder);
        let mut expected = Vec::new();
        for _ in 0..3 {
            let share = pick(rng, &[0.0, 0.02, 0.3, 1.0]);
            let (grid, note) = (random_grid(rng, share), pick(rng, &["", "multiple"]));
            writer
                .write(&Row { note, values: &[note.into()], ..crate::common::row(&grid) })
                .unwrap();
            expected.push(grid.to_string());
        }
        let out = writer.stream;
        let found = read_with(&out, Options { blank: Some(blank), ..Options::default() });
        assert_eq!(found, expected, "{}", String::from_utf8_lossy(&out));
    }
}

#[test]
fn a_prompt_with_one_run_of_cells_reads_as_it_would_the_long_way() {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    let cells = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let other = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let words = ["Solve", "this:", "9x9", "1-9.", "null", "x", "\n", "3 1 4", "(box)", "é", other];
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    let read = |text: &str| {
        ninefold_formats::Notation::default().read(text).ok().map(|parsed| parsed.grid.to_string())
    };
    let mut found = 0;
    for round in 0..2000 {
        let mut some =
            |count| Vec::from_iter((0..count).map(|_| *words.choose(&mut rng).unwrap())).join(" ");
        let text = format!("Now {} {cells} {}", some(round % 5), some(round / 5 % 5));
        // A tag keeps it off the fast path.
        assert_eq!(read(&text), read(&format!("<b>\n{text}")), "{text}");
        found += usize::from(read(&text).as_deref() == Some(cells));
    }
    assert!((500..2000).contains(&found), "{found}");
}
