//! `generate` and `minimize`, end to end.

use crate::common::{Folder, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, ninefold};
use ninefold_core::Grid;
use serde_json::Value;

fn generate(flags: &str) -> crate::common::Outcome {
    ninefold(&format!("generate {flags}").split_whitespace().collect::<Vec<_>>(), "")
}

fn objects(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_more_only_adds() {
    for flags in ["--seed 3", "--seed 3 --level medium --symmetry half-turn"] {
        let many = generate(&format!("{flags} -n 150 -j 3")).success();
        assert_eq!(many.lines().count(), 150);
        assert_eq!(generate(&format!("{flags} -n 150 -j 1")).success(), many);
        assert_eq!(generate(&format!("{flags} -n 40")).success(), many[..40 * 82]);
    }
    assert_eq!(generate("--seed 3").success().trim(), ninefold_generate::generate(3).to_string());
}

#[test]
fn without_a_seed_one_is_chosen_and_reported() {
    let first = generate("");
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(generate(&format!("--seed {seed}")).success(), first.stdout);
    assert_ne!(generate("").success(), first.stdout);
}

#[test]
fn csv_has_the_solution_and_the_clue_count() {
    let folder = Folder::new();
    folder.run(&["generate", "--seed", "1", "--blank", "0", "-o", "new.csv"], "").success();
    let puzzle = ninefold_generate::generate(1);
    let (grid, solution) = (puzzle.grid(), puzzle.solution());
    let row = format!("{},{solution},{}", grid.line('0'), grid.clue_count());
    assert_eq!(folder.read("new.csv"), format!("puzzle,solution,clues\n{row}\n"));
}

#[test]
fn levels_and_ratings_are_those_that_rate_gives() {
    let wishes = [
        ("--level easy", 1.0, 1.4),
        ("--level diabolical", 5.0, 11.0),
        ("--rating 2.6", 2.6, 2.6),
        ("--rating ..1.5", 1.0, 1.5),
        ("--rating 4.2.. --level hard", 4.2, 4.9),
    ];
    for (flags, least, most) in wishes {
        let made = objects(&generate(&format!("-n 5 --seed 1 -f jsonl {flags}")).success());
        let lines = generate(&format!("-n 5 --seed 1 {flags}")).success();
        let rated = objects(&ninefold(&["rate", "-f", "jsonl"], lines).success());
        assert_eq!((made.len(), rated.len()), (5, 5));
        for (made, rated) in made.iter().zip(&rated) {
            assert!((least..=most).contains(&rated["er"].as_f64().unwrap()), "{flags}: {rated}");
            for field in ["puzzle", "er", "ep", "ed", "exact", "level", "technique"] {
                assert_eq!(made[field], rated[field], "{flags}: {field}");
            }
        }
    }
}

#[test]
fn a_technique_is_the_hardest_that_explain_uses() {
    for puzzle in generate("-n 2 --seed 1 --technique x-wing").success().lines() {
        let steps = objects(&ninefold(&["explain", "-f", "jsonl", puzzle], "").success());
        let used = steps.iter().map(|step| step["technique"].as_str().unwrap().parse().ok());
        assert_eq!(used.max().flatten(), Some(ninefold_logic::Technique::XWing));
    }
}

#[test]
fn other_sizes_have_the_level_and_the_technique_asked_for() {
    for (size, level) in [
        ("--size 4", "easy"),
        ("--size 6", "medium"),
        ("--size 6", "hard"),
        ("--size 8", "diabolical"),
        ("--size 12 --symmetry half-turn", "medium"),
        ("--size 16", "easy"),
    ] {
        let flags = format!("-n 2 --seed 1 {size} --level {level}");
        let made = objects(&generate(&format!("{flags} -f jsonl")).success());
        let rated = ninefold(&["rate", "-f", "jsonl"], generate(&flags).success()).success();
        assert_eq!(made.len(), 2);
        for (made, rated) in made.iter().zip(objects(&rated)) {
            assert!(rated["level"] == level && rated["er"].is_null(), "{flags}: {rated}");
            for field in ["puzzle", "er", "level", "technique"] {
                assert_eq!(made[field], rated[field], "{flags}: {field}");
            }
        }
    }
    for (size, technique) in [(6, "pointing"), (12, "naked-pair")] {
        let puzzle = generate(&format!("--seed 1 --size {size} --technique {technique}")).success();
        let steps = objects(&ninefold(&["explain", "-f", "jsonl"], puzzle).success());
        let used = steps.iter().map(|step| step["technique"].as_str().unwrap().parse().ok());
        assert_eq!(used.max().flatten(), technique.parse::<ninefold_logic::Technique>().ok());
    }
}

#[test]
fn every_4x4_puzzle_is_easy() {
    let classes = ninefold(&["dedupe"], generate("--size 4 -n 6000 --seed 1").success()).success();
    let easy = ["select", "--level", "easy", "--technique", "hidden-single"];
    assert_eq!(ninefold(&easy, classes).success().lines().count(), 36);
}

#[test]
fn a_rare_request_ends_with_what_was_found() {
    let flags = "-n 1000 --seed 1 --level medium --max-attempts 6";
    let outcome = generate(&format!("{flags} -j 1")).fails(1, "raise --max-attempts");
    let found = outcome.stdout.lines().count();
    assert!(found > 0 && outcome.stderr.contains(&format!("found {found} of 1000 puzzles")));
    assert_eq!(generate(&format!("{flags} -j 4")), outcome);
    assert_eq!(generate(&format!("-n {found} --seed 1 --level medium")).success(), outcome.stdout);
}

#[test]
fn an_impossible_request_fails_and_leaves_the_output_file() {
    let folder = Folder::new();
    folder.write("old.txt", "kept");
    for (rating, cause) in [("1.3..1.4", "found 0 of 1 puzzle"), ("12..13", "none is known above")]
    {
        let args = ["generate", "--rating", rating, "--max-attempts", "100", "-o", "old.txt"];
        folder.run(&args, "").fails(1, cause);
        assert_eq!(folder.read("old.txt"), "kept");
    }
}

#[test]
fn contradictory_and_malformed_requests_are_refused() {
    for (flags, cause) in [
        ("--rating 5..3", "the lower end comes first"),
        ("--level easy --rating 7..", "at least 7.0 and at most 1.4"),
        ("--level easy --technique x-wing", "is rated from 3.2 to 4.0"),
        ("--level diabolical --technique naked-pair", "is rated from 2.0 to 3.0"),
        ("--technique direct-pointing", "take that step as pointing"),
        ("--technique x-wong", "x-wing"),
        ("--rating 3-5", "such as 3..4.5"),
        ("--rating 3...5", "such as 3..4.5"),
        ("--size 4 --level medium", "every 4×4 puzzle is easy"),
        ("--size 4 --technique x-wing", "every 4×4 puzzle is easy"),
        ("--size 6 --technique jellyfish", "no 6×6 puzzle needs jellyfish"),
        ("--size 6 --rating 2..3", "only classic 9×9 puzzles have a rating"),
        ("--symmetry spiral", "half-turn"),
    ] {
        assert_eq!(generate(flags).fails(2, cause).stdout, "");
    }
}

#[test]
fn minimize_refuses_what_is_not_unique_and_goes_on() {
    let input = [PUZZLE, TWO_SOLUTIONS, UNSOLVABLE, INVALID, &PUZZLE[1..], SOLUTION].join("\n");
    let outcome = ninefold(&["minimize"], input)
        .fails(1, "<stdin>:2: the puzzle has more than one solution")
        .fails(1, "<stdin>:3: the givens do not clash, but nothing completes them")
        .fails(1, "<stdin>:4: 1 appears twice in row 1")
        .fails(1, "<stdin>:5:");
    let minimal = |line: &str| ninefold_generate::minimize(&line.parse::<Grid>().unwrap()).unwrap();
    assert_eq!(outcome.stdout, format!("{}\n{}\n", minimal(PUZZLE), minimal(SOLUTION)));
}

#[test]
fn a_table_says_whether_a_large_puzzle_was_proved_minimal() {
    let table = |flags: &[&str]| {
        ninefold(&[&["generate", "-qfcsv", "--seed=1"], flags].concat(), "").success()
    };
    let large = table(&["--size=10"]);
    assert!(
        large.starts_with("puzzle,solution,clues,minimal\n") && large.ends_with(",true\n"),
        "{large}"
    );
    for other in [table(&[]), table(&["--size=10", "--clues=60"])] {
        assert!(other.starts_with("puzzle,solution,clues\n"), "{other}");
    }
}

#[test]
fn minimize_and_print_give_up_at_a_budget() {
    let input = format!("{}\n{PUZZLE}\n", include_str!("../../../puzzles/examples/inkala.txt"));
    for command in ["minimize", "print"] {
        let outcome = ninefold(&[command, "--max-nodes", "2"], &input).fails(1, "was stopped");
        assert_eq!(outcome.stdout, ninefold(&[command], PUZZLE).success());
    }
}
