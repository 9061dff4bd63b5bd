//! Status 0 means that every grid was read: each is a record, or something is reported.

use ninefold_formats::{Encoder, Format, Options, Row};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::common::{A, B, Trickle, puzzle_or_fault, rows, visit, written};

/// What comes first, the pieces in between, what joins them, and what comes last. A `@` stands for
/// a new puzzle on a line, and a `&` for one that is drawn.
type Plan =
    (&'static [&'static str], &'static [&'static str], &'static str, &'static [&'static str]);

const LINES: &[&str] = &[
    "@",
    "@ by Ann",
    "7 @",
    "@;1.2;x",
    "@,by Bob",
    "@ @",
    "@,@",
    "@\t@",
    "@ @ @",
    "#4 @",
    "# @",
    "% was @",
    "// @",
    "Try @ now",
    "<g d='@'/>",
    "['@', '@']",
    "\"@\"",
    "&",
    "Grid 7\n&",
    "Puzzle",
    "id,puzzle",
    "[Easy]",
    "",
    "12",
    "-----",
    "{\"puzzle\": \"@\"}",
];
const ROWS: &[&str] = &[
    "1,@,a",
    "2,\"@\",b",
    "#3,@,c",
    "# @",
    "@",
    "@,4",
    "5,@,\"x\ny\"",
    "6,@,\"open",
    "7,,c",
    "",
    "note,id,puzzle\na,8,@\nid,puzzle,note",
    "id,puzzle,note",
    "9;@;a",
    "9,@ @,a",
    "&",
];
const VALUES: &[&str] = &[
    r#"{"puzzle": "@"}"#,
    r#"{"puzzle": "@", "loss": NaN}"#,
    r#"{"grid": "@"}"#,
    r#"{"puzzle": "@ @"}"#,
    r#"{"meta": {"puzzle": "@"}}"#,
    r#"{"data": ["@"]}"#,
    r#"{"data": ["@", "@"]}"#,
    r#"{"data": [{"grid": "@"}, {"grid": "@"}], "count": 2}"#,
    r#"{"1": "@", "2": "@"}"#,
    r#"{"id": 1}"#,
    r#""@""#,
    r#"["@", "@"]"#,
    "null",
];
const PLANS: &[Plan] = &[
    (&["", "Title\n", "3\n", "Title, by @\n"], LINES, "\n", &["", "\n"]),
    (
        &["id,puzzle,note\n", "Made of @\nid,puzzle,note\n", "id,grid,note\n", ""],
        ROWS,
        "\n",
        &["\n"],
    ),
    (&["", "# @\n"], VALUES, "\n", &["\n"]),
    (&["[", "[\n"], VALUES, ",\n", &["]", "", "]\n@"]),
    (
        &[r#"{"data": ["#, "{\n\"name\": \"x\",\n\"data\": [\n"],
        VALUES,
        ",",
        &["]}", r#"], "more": ["@", "@"]}"#],
    ),
    (&["{\"1\": ", "{\n\"k0\": "], VALUES, ",\n\"k^\": ", &["}"]),
];

#[test]
fn every_grid_that_is_planted_is_a_record_or_is_reported() {
    let mut clean = 0;
    for seed in 0..600 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let (starts, pieces, joint, ends) = PLANS[seed as usize % PLANS.len()];
        // With few kinds of piece, many files have no fault to hide behind.
        let kinds: Vec<_> =
            (0..rng.random_range(1..4)).map(|_| *pieces.choose(rng).unwrap()).collect();
        let middle: Vec<_> =
            (0..rng.random_range(1..6)).map(|_| *kinds.choose(rng).unwrap()).collect();
        let plan =
            [*starts.choose(rng).unwrap(), &middle.join(joint), ends.choose(rng).unwrap()].concat();

        let (mut text, mut planted) = (String::new(), Vec::new());
        for symbol in plan.chars() {
            let cell = |_| char::from(*b"123456789..........".choose(rng).unwrap());
            match symbol {
                '@' | '&' => planted.push((0..81).map(cell).collect::<String>()),
                '^' => text += &text.len().to_string(),
                _ => text.push(symbol),
            }
            match (symbol, planted.last()) {
                ('@', Some(puzzle)) => text += puzzle,
                ('&', Some(puzzle)) => text += &rows(puzzle).join("\n"),
                _ => {}
            }
        }
        let source = Trickle(text.as_bytes(), rng.random_range(50..999));
        let found = visit(source, Options::default(), rng.random_range(1..999), puzzle_or_fault);
        if found.iter().all(|it| !it.contains(' ')) {
            assert_eq!(found, planted, "{text}");
            clean += 1;
        }
    }
    assert!(clean > 150, "only {clean} files had no fault");
}

#[test]
fn whose_a_comment_is_does_not_depend_on_where_the_source_is_cut() {
    let rng = &mut Pcg64::seed_from_u64(5);
    let drawn = rows(B).join("\n") + "\n";
    let owners = |source: &[u8], step, chunk_bytes| {
        let options = Options { keeps_comments: true, ..Options::default() };
        visit(Trickle(source, step), options, chunk_bytes, |record| {
            written(Encoder::new(Format::Jsonl, &[]), &[Row::of(record)])
        })
    };
    for _ in 0..100 {
        let (is_below, mut text, mut said) = (rng.random_bool(0.5), String::new(), Vec::new());
        for record in 0..12 {
            let comment = |line: usize| {
                format!(
                    "{}by {}",
                    [if is_below { "Set " } else { "# " }, "Made "][line],
                    "n".repeat(record + 1)
                )
            };
            let comments = Vec::from_iter((rng.random_range(0..2)..2).map(comment)).join("\n");
            let puzzle = if rng.random() { format!("{A}\n") } else { drawn.clone() };
            let mut parts = [comments + "\n", puzzle];
            parts.rotate_left(usize::from(is_below));
            text += &(parts.concat() + ["", "\n"][rng.random_range(0..2)]);
            said.push(format!("Made by {}\"", "n".repeat(record + 1)));
        }
        let whole = owners(text.as_bytes(), usize::MAX, usize::MAX);
        assert_eq!(whole.len(), said.len(), "{text}");
        assert!(whole.iter().zip(&said).all(|(row, said)| row.contains(said)), "{text}{whole:#?}");
        assert_eq!(owners(text.as_bytes(), rng.random_range(100..400), 1), whole, "{text}");
    }
}
