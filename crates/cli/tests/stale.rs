//! What a record says of the old cells stops a change, and what only looks so does not.

use serde_json::{Value, json};

use crate::common::{PUZZLE, SOLUTION, ninefold};
use crate::records::{EXAMPLE, objects};

#[test]
fn what_speaks_of_the_old_cells_and_cannot_move_stops_the_run() {
    let rows = (0..9).map(|row| (format!("row{}", row + 1), json!(SOLUTION[9 * row..][..9])));
    let cell = |(clue, digit)| if clue == '.' { format!("{digit}9") } else { format!("{clue}") };
    let candidates = Vec::from_iter(PUZZLE.chars().zip(SOLUTION.chars()).map(cell));
    let blanks = Vec::from_iter(PUZZLE.match_indices('.').map(|blank| blank.0));
    let record = |value: &Value| json!({"puzzle": PUZZLE, "more": value}).to_string();
    let columns = String::from_iter((0..81).map(|it| &SOLUTION[it % 9 * 9 + it / 9..][..1]));
    let turned = json!({"puzzle": PUZZLE, "solution": SOLUTION, "more": columns});
    ninefold(&["canon"], turned.to_string()).fails(2, "\"more\" speaks of the old");
    let target = json!({"puzzle": PUZZLE, "target_cell": 17});
    ninefold(&["shuffle"], target.to_string()).fails(2, "\"target_cell\" speaks of the old");
    let in_box = |it: usize| it / 27 * 27 + it % 9 / 3 * 9 + it / 9 % 3 * 3 + it % 3;
    let boxes = String::from_iter((0..81).map(|it| &SOLUTION[in_box(it)..][..1]));
    ninefold(&["shuffle"], record(&json!(boxes))).fails(2, "\"more\" speaks of the old");
    let by_columns = json!({"puzzle": PUZZLE, "solution": columns});
    ninefold(&["shuffle"], by_columns.to_string()).fails(2, "\"solution\" speaks of the old");

    let digit = |cell: usize| i32::from(SOLUTION.as_bytes()[cell] - b'0');
    let labels = |other| {
        Vec::from_iter((0..81).map(|it| if blanks.contains(&it) { digit(it) } else { other }))
    };
    let bits = Vec::from_iter(
        (0..81).map(|cell| Vec::from_iter((1..10).map(|it| u8::from(it == digit(cell))))),
    );
    let moves = |pattern: &str| {
        let fill = |&cell: &usize| {
            let parts = [('R', cell as i32 / 9), ('C', cell as i32 % 9), ('D', digit(cell))];
            parts.iter().fold(pattern.to_owned(), |text, it| text.replace(it.0, &it.1.to_string()))
        };
        json!(String::from_iter(blanks.iter().rev().map(fill)))
    };
    for stale in [
        json!(Vec::from_iter(blanks.iter().rev())),
        json!(PUZZLE.replace('.', "q")),
        json!(labels(-100)),
        json!(Vec::from_iter(bits.chunks(9))),
        json!(candidates.iter().map(|it| json!({ "may": it })).collect::<Value>()),
        json!(PUZZLE.replace('.', " [MASK] ")),
        json!(PUZZLE.replace('.', "?")),
        json!(PUZZLE.replace(char::is_numeric, "x")),
        json!(PUZZLE.replace(char::is_numeric, "T").replace('.', "F")),
        json!({"action": [0, 2, 4]}),
        json!("It looks like r1c3=4"),
        json!("What is in cell (6, 5)?"),
        json!("What is at row 8 and column 4?"),
        json!([{"content": "Keep to the format."}, {"content": "r1c3=4"}]),
        json!("What goes in r8c8?"),
        moves("RCD "),
        moves("Step 1. Fill (R, C) D\n"),
    ] {
        for command in ["shuffle", "minimize"] {
            ninefold(&[command], record(&stale)).fails(2, "\"more\" speaks of the old");
        }
    }
    ninefold(&["minimize"], record(&json!(labels(0)))).fails(2, "\"more\" speaks of the old");
    ninefold(&["minimize"], record(&json!(SOLUTION[..9]))).success();
    for command in [&["shuffle"][..], &["canon"]] {
        for stale in [
            Value::Object(rows.clone().collect()),
            json!({SOLUTION: 1}),
            json!(format!("{}{}", &SOLUTION[..40], &SOLUTION[41..])),
            json!(candidates),
            json!("Then r1c3=4."),
            json!([{"row": 1, "col": 3}]),
            json!([[1, 3, 4], [1, 4, 6]]),
            json!(format!("So the fifth row is {}", &SOLUTION[36..45])),
            json!(Vec::from_iter(SOLUTION.bytes().step_by(9).map(|digit| digit - b'0'))),
            json!(format!("It starts {}", &PUZZLE[..9])),
            json!(format!("For example {} and {}", &SOLUTION[..9], &SOLUTION[9..18])),
            json!(SOLUTION.replace('9', "__9__")),
            json!("Look at row 2, column 3."),
            json!(Vec::from_iter(SOLUTION.bytes().map(|digit| digit - b'1'))),
            json!(String::from_iter(blanks.iter().map(|&cell| &SOLUTION[cell..=cell]))),
        ] {
            ninefold(command, record(&stale)).fails(2, "\"more\" speaks of the old");
        }
        for free in [
            json!("Answer as in this example: r1c3=4"),
            json!(format!("Use 1 2 3 4 5 6 7 8 9 in each row, such as {}", &SOLUTION[..9])),
            json!(EXAMPLE[1..]),
            json!([3, 3]),
            json!("Use the format below. Answer: r4c5=6"),
            json!("The centre is cell (5, 5), and a box covers r1c1 to r3c3."),
            json!({"cell_size": [3, 3], "fraction": [1, 2], "shapes": [[9, 9], [9, 9]]}),
            json!(Vec::from_iter(0..81)),
            json!(Vec::from_iter((0..81).map(|token| token * 617 % 5000))),
            json!("Boxes are (3, 3), and cells run from (0, 0) to (8, 8)."),
        ] {
            assert_eq!(objects(&ninefold(command, record(&free)).success())[0]["more"], free);
        }
        let line = format!("{PUZZLE} {}\n", &SOLUTION[..80]);
        ninefold(command, &line).fails(2, "--no-notes");
        ninefold(&[command, &["--no-notes"]].concat(), line).success();
    }
}

#[test]
fn an_escape_hides_no_cell() {
    let rows = (0..9).map(|row| Vec::from_iter(SOLUTION[9 * row..][..9].chars().map(String::from)));
    let text = String::from_iter(rows.map(|row| format!("\\u884c {}\\n", row.join("\\u2022"))));
    let record = format!(r#"{{"puzzle": "{PUZZLE}", "more": "{text}"}}"#);
    ninefold(&["shuffle"], record).fails(2, "\"more\" speaks of the old");
}
