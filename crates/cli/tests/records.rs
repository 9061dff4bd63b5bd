//! Only the puzzle changes, and what belongs to it changes with it.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::common::{Folder, PUZZLE, SOLUTION, ninefold};

/// A full grid that has nothing to do with any puzzle here.
pub(crate) const EXAMPLE: &str =
    "493672851521384769678591423359267148764815392182943675817459236245136987936728514";

pub(crate) const TABLES: &[&str] =
    if cfg!(feature = "parquet") { &["jsonl", "csv", "parquet"] } else { &["jsonl", "csv"] };

const PASSING: [&str; 7] = [
    "convert -o out.FORMAT",
    "select --clues 1.. --sample 99 --seed 1 -o out.FORMAT",
    "dedupe -o out.FORMAT",
    "split --into out=1 -o {}.FORMAT",
    "shuffle --seed 1 -o out.FORMAT",
    "canon -o out.FORMAT",
    "minimize -o out.FORMAT",
];

pub(crate) fn run(folder: &Folder, command: &str) -> String {
    folder.run(&Vec::from_iter(command.split(' ')), "").success()
}

pub(crate) fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn jsonl(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// Puzzles and their solutions.
pub(crate) fn pairs(count: usize) -> Vec<[String; 2]> {
    let command = format!("generate -n {count} --seed 1 --clues 32..40 -f jsonl");
    let pair = |new: &Value| ["puzzle", "solution"].map(|key| new[key].as_str().unwrap().into());
    objects(&run(&Folder::new(), &command)).iter().map(pair).collect()
}

/// `line` in one of the ways that people store a grid. None has a digit or a dot that is no cell.
pub(crate) fn written(line: &str, way: usize) -> Value {
    let zeros = line.replace('.', "0");
    let rows = |line: &str| Vec::from_iter((0..9).map(|row| line[9 * row..][..9].to_owned()));
    let spaced = |row: String| Vec::from_iter(row.chars().map(String::from)).join(" ");
    let numbers = Vec::from_iter(zeros.bytes().map(|byte| byte - b'0'));
    match way % 8 {
        0 => json!(line),
        1 => json!(zeros),
        2 => json!(format!("Löse \"das\": {zeros} <b>bitte</b>")),
        3 => json!(format!(
            "Fill in:\n{}\nThanks",
            Vec::from_iter(rows(line).into_iter().map(spaced)).join("\n")
        )),
        4 => json!(numbers),
        5 => json!(Vec::from_iter(numbers.chunks(9))),
        6 => json!(rows(line)),
        _ => json!(format!("So <answer>{:?}</answer>", Vec::from_iter(numbers.chunks(9)))),
    }
}

/// A value as CSV has it.
pub(crate) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol == '.'
}

fn cells(value: &Value) -> String {
    text(value).chars().filter(|&symbol| is_cell(symbol)).collect()
}

/// All that is not the digits of a grid: the words, the layout and the blank.
fn frame(value: &Value) -> (String, bool) {
    (text(value).replace(is_cell, "#"), cells(value).contains('.'))
}

pub(crate) fn solves(solution: &str, puzzle: &str) -> bool {
    let units: [fn(usize) -> usize; 3] = [|at| at / 9, |at| at % 9, |at| at / 27 * 3 + at % 9 / 3];
    let digit = |at: usize| solution.as_bytes()[at];
    let clash = |a, b| digit(a) == digit(b) && units.iter().any(|unit| unit(a) == unit(b));
    let keeps = |(digit, clue)| !".0".contains(digit) && (digit == clue || ".0".contains(clue));
    [solution.len(), puzzle.len()] == [81; 2]
        && solution.chars().zip(puzzle.chars()).all(keeps)
        && !(0..81).any(|a| (0..a).any(|b| clash(a, b)))
}

fn anything(rng: &mut Pcg64, depth: u32) -> Value {
    let words =
        ["=1+1", "'@ab", "- x", "a,b;c", "\"", "é\n\t名", " ", "#1", "\\", "null", "'", "007"];
    match rng.random_range(0..if depth == 0 { 5 } else { 7 }) {
        0 => json!(rng.random::<u64>()),
        1 => json!(f64::from(rng.random::<i32>()) / 64.0),
        2 => json!(rng.random::<bool>()),
        3 | 4 => json!(String::from_iter([0; 2].map(|_| *words.choose(rng).unwrap()))),
        5 => json!([anything(rng, depth - 1), null]),
        _ => json!({ "a b": anything(rng, depth - 1) }),
    }
}

#[test]
fn a_record_comes_back_equal_except_in_its_grids() {
    let (rng, folder) = (&mut Pcg64::seed_from_u64(1), Folder::new());
    let record = |(way, [puzzle, solution]): (usize, [String; 2])| {
        json!({ "id": way, "=x": anything(rng, 0), "puzzle": written(&puzzle, way),
            "level": anything(rng, 2), "solution": written(&solution, rng.random_range(0..8)) })
    };
    let records = Vec::from_iter(pairs(16).into_iter().enumerate().map(record));
    folder.write("in.jsonl", jsonl(&records));
    for format in TABLES {
        run(&folder, &format!("convert in.jsonl -o first.{format}"));
        for command in PASSING {
            run(&folder, &format!("{} first.{format}", command.replace("FORMAT", format)));
            let back = objects(&run(&folder, &format!("convert out.{format} -f jsonl")));
            assert_eq!(back.len(), records.len(), "{command} {format}");
            for (new, old) in back.iter().zip(&records) {
                let (new, old) = (new.as_object().unwrap(), old.as_object().unwrap());
                assert!(new.keys().eq(old.keys()), "{command} {format}: {new:?}");
                for (key, was) in old {
                    let moves = PASSING[4..6].contains(&command);
                    match (key.as_str(), &new[key]) {
                        ("puzzle", is) if PASSING[4..].contains(&command) => {
                            assert_eq!(frame(is), frame(was))
                        }
                        ("solution", is) if moves => assert_eq!(frame(is), frame(was)),
                        (_, is) if *format == "csv" => assert_eq!(text(is), text(was), "{command}"),
                        (_, is) => assert_eq!(is, was, "{command} {format}"),
                    }
                }
                assert!(
                    solves(&cells(&new["solution"]), &cells(&new["puzzle"])),
                    "{command}: {new:?}"
                );
            }
        }
    }
}

#[test]
fn a_solution_at_any_depth_still_solves_its_puzzle() {
    let (rng, folder) = (&mut Pcg64::seed_from_u64(2), Folder::new());
    let (mut records, mut paths) = (Vec::new(), Vec::new());
    for (way, [puzzle, solution]) in pairs(24).into_iter().enumerate() {
        let half = format!("{:.<81}", &solution[..40]);
        let mut value = json!({ "truth": written(&solution, way), "half": written(&half, way / 3), "example": EXAMPLE });
        let mut path = String::new();
        for _ in 0..rng.random_range(0..5) {
            let is_list = rng.random();
            value = if is_list { json!([7, value]) } else { json!({ "role": "x", "in": value }) };
            path.insert_str(0, if is_list { "/1" } else { "/in" });
        }
        records.push(json!({ "puzzle": written(&puzzle, rng.random_range(0..8)), "meta": value }));
        paths.push(format!("/meta{path}"));
    }
    folder.write("in.jsonl", jsonl(&records));
    for command in ["shuffle --seed 3 in.jsonl", "canon in.jsonl"] {
        let changed = objects(&run(&folder, command));
        assert_eq!(changed.len(), records.len());
        for ((new, old), path) in changed.iter().zip(&records).zip(&paths) {
            let inner = new.pointer(path).unwrap();
            assert_ne!(cells(&new["puzzle"]), cells(&old["puzzle"]));
            assert!(solves(&cells(&inner["truth"]), &cells(&new["puzzle"])), "{command}: {new}");
            assert!(solves(&cells(&inner["truth"]), &cells(&inner["half"])), "{command}: {new}");
            assert_eq!(inner["example"], EXAMPLE);
        }
    }
}

#[test]
fn our_own_fields_are_renewed_or_dropped_and_the_users_stay() {
    let table = ninefold(&["rate", "-f", "csv"], format!("puzzle,clues,level\n{PUZZLE},30,mine\n"));
    let minimal = &objects(&ninefold(&["minimize", "-f", "jsonl"], table.success()).success())[0];
    let clues = cells(&minimal["puzzle"]).replace('.', "").len();
    let expected = json!({ "puzzle": minimal["puzzle"], "clues": clues.to_string(), "level": "mine", "line": "2", "status": "unique" });
    assert!(clues < 30 && *minimal == expected, "{minimal}");
}

#[test]
fn marks_that_are_not_givens_go_with_their_puzzle() {
    let marks = |text: &str| {
        let mut reader = ninefold_formats::Reader::new(text.as_bytes(), Default::default());
        let mut chunk = ninefold_formats::Chunk::default();
        assert!(ninefold_formats::Source::read(&mut reader, &mut chunk, 1 << 16).unwrap());
        let record = chunk.parse().records().next().unwrap();
        assert!(record.puzzle().unwrap().marks().is_none(), "{text}");
        (*record.marks().expect(text), record.puzzle().unwrap().values().to_vec())
    };
    // Each blank has the digit of the solution, and one more.
    let cell = |(clue, digit): (u8, u8)| {
        let digits =
            (b'1'..=b'9').filter(|&it| it == digit || clue == b'.' && it == b'1' + digit % 2);
        let digits = String::from_iter(digits.map(char::from));
        if clue == b'.' && digits.len() == 1 { digits + "9" } else { digits }
    };
    let cells = Vec::from_iter(PUZZLE.bytes().zip(SOLUTION.bytes()).map(cell));
    let drawn = Vec::from_iter(cells.chunks(9).map(|row| row.join(" "))).join("\n");
    let folder = Folder::new();
    folder.write("text", &drawn).write("json", json!({"puzzle": drawn}).to_string());
    for input in ["text", "json"] {
        for format in ["grid", "csv", "jsonl"] {
            for command in ["convert", "select", "dedupe"] {
                let out = run(&folder, &format!("{command} {input} -f {format}"));
                assert_eq!(marks(&out), marks(&drawn), "{out}");
            }
            for command in ["canon", "shuffle --seed 1"] {
                let out = run(&folder, &format!("{command} {input} -f {format}"));
                let solution = ninefold(&["solve"], &out).success();
                let (sets, values) = marks(&out);
                for ((set, value), digit) in sets.iter().zip(values).zip(solution.chars()) {
                    assert_eq!(set.len(), if value == 0 { 2 } else { 1 }, "{out}");
                    assert!(set.iter().any(|it| it.to_string() == digit.to_string()), "{out}");
                }
            }
        }
    }
    // A line lists what is deleted, so it keeps the marks that the clues allow.
    let listed = marks(&run(&folder, "select text -f line")).0;
    for (listed, drawn) in listed.iter().zip(marks(&drawn).0) {
        assert!(!listed.is_empty() && listed.iter().all(|it| drawn.contains(it)));
    }
    ninefold(&["canon"], format!("{PUZZLE}:113 213")).fails(2, "--no-notes");
}

#[test]
fn a_mask_of_the_clues_follows_them() {
    let mask = |puzzle: &str| Vec::from_iter(puzzle.chars().map(|it| u8::from(it != '.')));
    let holes =
        |puzzle: &str| String::from_iter(mask(puzzle).iter().map(|&it| ["1", "0"][it as usize]));
    let record = |it: &str| json!({"puzzle": it, "mask": mask(it), "meta": {"holes": holes(it)}});
    for command in [&["shuffle", "--seed", "1"][..], &["canon"], &["minimize"]] {
        let out = ninefold(command, record(PUZZLE).to_string()).success();
        let out: Value = serde_json::from_str(&out).unwrap();
        assert_ne!(out["puzzle"], PUZZLE);
        assert_eq!(out, record(out["puzzle"].as_str().unwrap()));
    }
}

#[test]
fn candidates_in_a_second_column_move_with_the_cells() {
    let cell = |it| String::from_iter(('1'..='9').map(|digit| if digit == it { it } else { '.' }));
    let marks = |solution: &str| String::from_iter(solution.chars().map(cell));
    let record = json!({"puzzle": PUZZLE, "solution": SOLUTION, "marks": marks(SOLUTION)});
    let new = &objects(&ninefold(&["canon"], record.to_string()).success())[0];
    assert_ne!(new["solution"], SOLUTION);
    assert_eq!(new["marks"], marks(new["solution"].as_str().unwrap()));
}

#[test]
fn deleted_candidates_stay_next_to_the_cells() {
    let rated = ninefold(&["rate"], format!("{PUZZLE}:113 213\n")).success();
    assert!(rated.starts_with(&format!("{PUZZLE}:113 213: ED=")), "{rated}");
    assert_eq!(ninefold(&["rate"], &rated).success(), rated);
    let marked = ninefold(&["convert", "-f", "grid"], format!("{PUZZLE}:113 213\n")).success();
    assert_eq!(Vec::from_iter(marked.split_whitespace().take(5)), ["5", "3", "4", "|", "26"]);
    let drawn = ninefold(&["convert", "-f", "grid"], format!("{PUZZLE}\n")).success();
    let drawn = drawn.replace('.', "123456789").replacen("123456789", "34", 1);
    for command in [&["rate"][..], &["minimize", "-f", "line"]] {
        let outcome = ninefold(command, &drawn);
        assert!(
            outcome.stderr.is_empty() && outcome.stdout[81..].starts_with(":113 213"),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_count_of_clues_or_blanks_is_renewed_under_any_name_that_says_so() {
    let record = |puzzle: &str| {
        let blanks = puzzle.matches('.').count();
        let prompt = format!("Puzzle 30 has {} givens. Empty cells: {blanks}.", 81 - blanks);
        json!({"id": 30, "puzzle": puzzle, "num_clues": 81 - blanks, "max_clues": 40,
            "prompt": prompt, "meta": {"n_missing": blanks as f64, "seed": 51}})
    };
    let new = &objects(&ninefold(&["minimize"], record(PUZZLE).to_string()).success())[0];
    assert_ne!(new["puzzle"], PUZZLE);
    assert_eq!(*new, record(new["puzzle"].as_str().unwrap()));
}

#[test]
fn a_grid_with_a_column_for_each_cell_keeps_its_columns() {
    let names = |stem| Vec::from_iter((0..81).map(|cell| format!("{stem}{cell}"))).join(",");
    let spread = |grid: &str| Vec::from_iter(grid.chars().map(String::from)).join(",");
    let header = format!("id,{},{}\n", names("c"), names("s"));
    let table = format!("{header}7,{},{}\n", spread(&PUZZLE.replace('.', "0")), spread(SOLUTION));
    let folder = Folder::new();
    assert_eq!(run(folder.write("in", &table), "select in"), table);
    for format in TABLES {
        run(&folder, &format!("convert in -o first.{format}"));
        run(&folder, &format!("shuffle --seed 1 first.{format} -o out.{format}"));
        let new = run(&folder, &format!("convert out.{format} -f csv"));
        let cells = new.strip_prefix(&format!("{header}7,")).unwrap().trim().replace(',', "");
        assert!(new != table && solves(&cells[81..], &cells[..81]), "{new}");
    }
}

#[test]
fn markup_stays_whole_and_emphasis_follows_the_clues() {
    let table = |grid: &str, row: &str, cell: &dyn Fn(usize, &str) -> String| {
        let cells =
            |first| String::from_iter((first..first + 9).map(|it| cell(it, &grid[it..=it])));
        String::from_iter((0..81).step_by(9).map(|first| row.replace('#', &cells(first))))
    };
    let record = |puzzle: &str, solution: &str| {
        let bold =
            |at, it: &str| if at % 4 == 0 { format!(" **{it}** |") } else { format!(" {it} |") };
        let html =
            table(puzzle, "<tr>#</tr>", &|_, it| format!("<td>{}</td>", it.replace('.', "")));
        let stress = |_, it: &str| if it == "." { " . |".into() } else { format!(" **{it}** |") };
        let prompt = table(puzzle, "|#\n", &stress);
        json!({"puzzle": puzzle, "solution": solution, "prompt": prompt, "html": html, "reply": table(solution, "|#\n", &bold)})
    };
    for command in ["canon", "minimize"] {
        let new =
            &objects(&ninefold(&[command], record(PUZZLE, SOLUTION).to_string()).success())[0];
        assert_ne!(new["puzzle"], PUZZLE);
        assert_eq!(*new, record(&text(&new["puzzle"]), &text(&new["solution"])));
    }
}

#[test]
fn a_wrong_answer_changes_with_its_puzzle() {
    let swapped = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let record = json!({"puzzle": PUZZLE, "solution": swapped, "rejected": swapped});
    let new = &objects(&ninefold(&["canon"], record.to_string()).success())[0];
    assert!(new["solution"] != swapped && solves(&cells(&new["solution"]), &".".repeat(81)));
    let record = json!({"puzzle": PUZZLE, "solution": SOLUTION, "rejected": swapped});
    let other = &objects(&ninefold(&["canon"], record.to_string()).success())[0];
    assert_eq!(other["rejected"], new["solution"]);
}

#[test]
fn full_stops_and_quotes_stay_where_they_were() {
    let cells = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(", ");
    let rows = (0..9).map(|row| format!("Row: {}.\n", cells(&SOLUTION[9 * row..][..9])));
    let old = json!({"puzzle": PUZZLE, "response": String::from_iter(rows)});
    let new = &objects(&ninefold(&["shuffle", "--seed=1"], old.to_string()).success())[0];
    let (response, hidden) = (text(&new["response"]), |it: &str| it.replace(char::is_numeric, "#"));
    assert_eq!(hidden(&response), hidden(&text(&old["response"])));
    assert!(solves(&String::from_iter(response.matches(char::is_numeric)), &text(&new["puzzle"])));

    let sql = format!("INSERT INTO t VALUES(1,'{PUZZLE}','{SOLUTION}');\n").repeat(2);
    assert_eq!(ninefold(&["select"], &sql).success(), sql);
}

#[test]
fn an_audit_reads_back_and_its_marks_go_with_the_clues() {
    let folder = Folder::new();
    for (names, format) in ["solution,score", "answer,id"]
        .iter()
        .flat_map(|it| TABLES.iter().map(move |format| (it, format)))
    {
        folder.write("in", format!("puzzle,{names}\n{PUZZLE},{SOLUTION},7\n"));
        run(&folder, &format!("check in -f {format} -o audit"));
        assert_eq!(objects(&run(&folder, "select audit --answer correct -f jsonl")).len(), 1);
        run(&folder, "minimize audit -o once.jsonl");
        let twice = &objects(&run(&folder, "minimize once.jsonl"))[0];
        let kept = Vec::from_iter(names.split(',').map(|name| text(&twice[name])));
        assert!(kept == [SOLUTION, "7"] && !twice.to_string().contains("correct"), "{twice}");
    }
    run(folder.write("in", format!("{PUZZLE}\n")), "check in -o audit.csv");
    run(&folder, "check audit.csv");
}
