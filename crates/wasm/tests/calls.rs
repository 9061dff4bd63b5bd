//! What the browser tests are too slow to try: bad requests, and files cut into steps of any size.

use ninefold_wasm::{FileJob, answer};
use serde_json::{Value, json};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn ask(request: &Value) -> Result<Value, String> {
    answer(&request.to_string()).map(|text| serde_json::from_str(&text).unwrap())
}

fn read(text: &str) -> Result<Value, String> {
    ask(&json!({ "call": "read", "text": text }))
}

#[test]
fn a_paste_is_one_puzzle_or_is_refused() {
    let puzzle = read(&format!("# Monday\n{PUZZLE}\n")).unwrap();
    assert_eq!((&puzzle["box"], &puzzle["values"][4]), (&json!([3, 3]), &json!(7)));
    assert!(read("").unwrap_err().contains("no puzzle"));
    assert!(read(&format!("{PUZZLE}\n{PUZZLE}")).unwrap_err().contains("more than one"));
}

#[test]
fn a_paste_may_have_spaces_for_blanks_and_a_short_row_is_named() {
    let rows = Vec::from_iter((0..9).map(|row| &PUZZLE[row * 9..][..9]));
    for text in [PUZZLE, &rows.join("\n")] {
        assert_eq!(read(&text.replace('.', " ")), read(PUZZLE));
    }
    let short = rows.join("\n").replace("8...6...3", "8...6... ");
    assert_eq!(read(&short).unwrap_err(), "line 4: a row has 9 cells, but this has 8");
    let cut = read(&PUZZLE.replace('.', "0")[..80]).unwrap_err();
    assert_eq!(cut, "line 1: this has 80 digits instead of 81");
}

#[test]
fn only_what_can_be_made_is_offered() {
    let offers = |size: usize| ask(&json!({ "call": "offers", "size": size })).unwrap();
    let classic = offers(9)["techniques"].to_string();
    assert!(classic.contains("hidden-quad"));
    assert!(!classic.contains("last-value") && !classic.contains("contradiction"));
    assert_eq!(offers(4)["levels"], json!(["easy"]));
    for size in [4, 6] {
        for offer in offers(size)["techniques"].as_array().unwrap() {
            let wish = json!({ "call": "generate", "size": size, "technique": offer["name"] });
            let hardest = ask(&json!({ "call": "hardest", "puzzle": ask(&wish).unwrap() }));
            assert_eq!(hardest.as_ref(), Ok(offer));
        }
    }
}

#[test]
fn a_puzzle_that_does_not_fit_its_box_is_refused_by_every_call() {
    let misfits = [
        json!({ "box": [3, 3], "symbols": "", "values": [1, 2] }),
        json!({ "box": [1, 4], "symbols": "", "values": vec![0; 16] }),
        json!({ "box": [2, 2], "symbols": "", "values": vec![5; 16] }),
        json!({ "box": [2, 2], "symbols": "", "values": vec![0; 16], "marks": [1] }),
        json!({ "box": [1, 4], "rules": ".AntiKing", "symbols": "", "values": vec![0; 16] }),
        json!({ "box": [1, 9], "rules": ".~R1C1_1", "symbols": "", "values": vec![0; 81] }),
    ];
    for puzzle in misfits {
        for call in ["judge", "clashes", "candidates", "explain"] {
            assert!(ask(&json!({ "call": call, "puzzle": puzzle })).is_err(), "{call}: {puzzle}");
        }
    }
}

#[test]
fn a_job_gives_the_same_in_steps_of_any_size() {
    let text = format!("{PUZZLE}\n{}\n555{}\n", &PUZZLE[1..], &PUZZLE[3..]).repeat(40);
    for job in ["solve", "check", "rate", "stats"] {
        let run = |effort| {
            let request = json!({ "job": job, "format": "csv" }).to_string();
            let mut job = FileJob::new(text.clone().into_bytes(), &request).unwrap();
            let output: Vec<u8> =
                std::iter::from_fn(|| job.step(effort).unwrap()).flatten().collect();
            (output, serde_json::from_str::<Value>(&job.findings()).unwrap())
        };
        let (output, findings) = run(1 << 20);
        // A clash is a problem too, but statistics only count it.
        let problems = json!(if job == "stats" { 40 } else { 80 });
        assert_eq!(
            (&findings["puzzles"], &findings["problems"]["count"]),
            (&json!(120), &problems)
        );
        assert_eq!(run(64), (output, findings), "{job}");
    }
}
