//! The course and its exercises, through the public interface.

use std::collections::BTreeSet;

use ninefold_core::Cell;
use ninefold_course::{Exercise, Lesson, Topic, data};
use ninefold_logic::{Pattern, Step, Technique, only_solution};
use ninefold_operations::Strategy;
use ninefold_render::steps::notation;
use ninefold_symmetry::canonical;
use serde_json::{Value, from_value};

fn taught() -> impl Iterator<Item = Technique> {
    Technique::ALL.iter().copied().filter(|it| it.is_taught())
}

fn judge<'a>(exercise: &'a Exercise, answer: &str) -> Result<&'a Step, String> {
    exercise.judge(&answer.parse().unwrap())
}

#[test]
fn every_name_reaches_its_lesson() {
    for technique in Technique::ALL {
        let topic: Topic = technique.name().parse().unwrap();
        assert_eq!(topic.techniques(), [technique.taught_as()]);
        assert!(topic.lesson.techniques.contains(&technique.taught_as()));
    }
    for lesson in Lesson::all() {
        for name in [lesson.name, lesson.title()] {
            assert_eq!(name.parse::<Topic>().unwrap().lesson.name, lesson.name);
        }
    }
}

#[test]
fn every_lesson_has_its_sections_and_fits_a_terminal() {
    for lesson in Lesson::all() {
        let (name, text) = (lesson.name, lesson.text(false));
        let sections: &[&str] = match lesson.techniques {
            [] if name == "rules" => &["Pencil marks"],
            [] if name == "scaling" => &["What it costs", "Measure it yourself"],
            [] => {
                &["A tiny example", "What it costs", "A puzzle that defeats it", "Read the source"]
            }
            _ => &["The idea", "Why it is sound", "How to spot it"],
        };
        for section in sections {
            assert!(text.contains(&format!("\n{section}\n")), "{name} lacks {section}");
        }
        // A puzzle is 81 characters, and has to stay whole to be copied.
        for line in text.lines().filter(|line| !line.contains("puzzle=")) {
            assert!(line.chars().count() <= 80 && !line.contains('\x1b'), "{name}: {line}");
        }
    }
}

#[test]
fn an_exercise_has_its_technique_next_and_accepts_every_instance() {
    for (technique, seed) in taught().zip(0..) {
        let exercise = Exercise::new(technique, seed);
        assert_eq!(exercise.position().next_step().unwrap().technique(), technique);
        for step in exercise.instances().iter().take(20) {
            let verdict = judge(&exercise, &notation(step));
            assert!(verdict.is_ok(), "{technique}: {verdict:?}");
        }
    }
}

#[test]
fn a_seed_decides_the_position() {
    let position = |seed| Exercise::new(Technique::Jellyfish, seed).position().clone();
    assert_eq!(position(u64::MAX), position(u64::MAX));
    let distinct: BTreeSet<_> = (0..20).map(|seed| position(seed).board().to_string()).collect();
    assert_eq!(distinct.len(), 20);
}

#[test]
fn no_removal_of_a_true_digit_is_accepted() {
    let exercise = Exercise::new(Technique::XyChain, 1);
    let solution = only_solution(&exercise.position().board().to_grid().unwrap()).unwrap();
    let right = notation(&exercise.instances()[0]);
    for cell in Cell::ALL {
        let answer = format!("{right} {cell}<>{}", solution.get(cell));
        assert!(judge(&exercise, &answer).unwrap_err().starts_with("No."), "{answer}");
    }
}

#[test]
fn a_true_digit_that_the_technique_does_not_show_is_not_an_answer() {
    let exercise = Exercise::new(Technique::NakedSingle, 1);
    let position = exercise.position();
    let cell = Cell::ALL.into_iter().find(|&cell| position.candidates(cell).len() > 1).unwrap();
    let claim = format!(
        "{cell}={}",
        only_solution(&position.board().to_grid().unwrap()).unwrap().get(cell)
    );
    let reason = format!("{claim} is true, but this technique does not show it.");
    assert_eq!(judge(&exercise, &claim), Err(format!("No. {reason}")));
}

#[test]
fn part_of_an_instance_is_incomplete() {
    let has_one_large = |exercise: &Exercise| matches!(exercise.instances(), [step] if step.eliminations().count() > 1);
    let mut exercises = taught().map(|technique| Exercise::new(technique, 0));
    let exercise = exercises.find(has_one_large).unwrap();
    let removed: Vec<_> = exercise.instances()[0].eliminations().collect();
    let answer = format!("{}<>{}", removed[0].cell, removed[0].digit);
    let more = format!("it removes {} more candidate", removed.len() - 1);
    assert!(judge(&exercise, &answer).unwrap_err().contains(&more));
}

#[test]
fn the_corners_of_an_x_wing_are_the_pattern_and_not_yet_the_answer() {
    let exercise = Exercise::new(Technique::XWing, 3);
    let step = &exercise.instances()[0];
    let Pattern::Fish { digit, base, .. } = step.pattern() else { panic!("{step:?}") };
    let corners =
        base.iter().flat_map(|&line| step.position().cells(line) & step.position().places(*digit));
    let claims = Vec::from_iter(corners.map(|cell| format!("{cell}<>{digit}")));
    assert!(judge(&exercise, &claims.join(" ")).unwrap_err().starts_with("That is the pattern"));
    assert!(judge(&exercise, &claims[1..].join(" ")).unwrap_err().starts_with("No."));
}

#[test]
fn the_commands_that_run_a_search_come_with_what_the_app_needs_to_show_it() {
    let lesson = data::lesson(&"forward-checking".parse().unwrap());
    let start = r#"<p class="watch" data-strategies="forward-checking,mrv" data-puzzle="......"#;
    assert!(lesson["html"].as_str().unwrap().contains(start));
}

#[test]
fn several_instances_may_be_given_at_once() {
    let exercise = Exercise::new(Technique::HiddenSingle, 0);
    let all: Vec<String> = exercise.instances().iter().map(notation).collect();
    assert!(all.len() > 1);
    assert!(judge(&exercise, &all.join(" ")).is_ok());
}

#[test]
fn placing_the_digit_that_the_removals_leave_is_the_same_answer() {
    let exercise = Exercise::new(Technique::Bug, 0);
    let step = &exercise.instances()[0];
    let cell = step.eliminations().next().unwrap().cell;
    let gone = step.eliminations().filter(|it| it.cell == cell).map(|it| it.digit).collect();
    let left = exercise.position().candidates(cell) - gone;
    assert_eq!(judge(&exercise, &format!("{cell}={left}")), Ok(step));
}

#[test]
fn every_strategy_and_the_textbook_s_words_reach_a_lesson() {
    let lesson = |name: &str| name.parse::<Topic>().map(|topic| topic.lesson.name);
    for strategy in Strategy::ALL {
        assert!(lesson(strategy.name()).is_ok(), "{strategy}");
    }
    let found = ["CSP", "forward checking", "MRV", "ac3", "AC-3", "SAT", "cdcl"].map(lesson);
    let arcs = "arc-consistency";
    assert_eq!(found, ["csp", "forward-checking", "mrv", arcs, arcs, "sat", "sat"].map(Ok));
}

/// What a page is given for a round of practice.
fn round(topic: &str, seed: u64) -> Vec<Value> {
    let practice = data::practice(&topic.parse().unwrap(), seed);
    practice["tasks"].as_array().unwrap().clone()
}

#[test]
fn no_position_of_a_round_is_another_in_disguise() {
    for (topic, length) in
        [("x-wing", 6), ("hidden-single", 6), ("finned-fish", 6), ("contradiction", 1)]
    {
        let puzzle = |task: &Value| task["state"]["givens"].as_str().unwrap().parse().unwrap();
        let classes: Vec<_> = round(topic, 5).iter().map(|task| canonical(&puzzle(task))).collect();
        let distinct: BTreeSet<_> = classes.iter().collect();
        assert_eq!((classes.len(), distinct.len()), (length, length), "{topic}");
    }
}

#[test]
fn a_page_s_lists_say_what_the_terminal_says() {
    for topic in ["bug", "naked-pair", "aic", "naked-single", "killer", "no-partner"] {
        let exercise = topic.parse::<Topic>().unwrap().exercise(0).unwrap();
        let task = round(topic, 0).remove(0);
        let accepted: Vec<Vec<Vec<String>>> = from_value(task["accepted"].clone()).unwrap();
        let refused: Vec<(String, Vec<String>)> = from_value(task["refused"].clone()).unwrap();
        for parts in &accepted {
            let answer: Vec<&str> = parts.iter().map(|part| &**part.last().unwrap()).collect();
            assert!(judge(&exercise, &answer.join(" ")).is_ok(), "{answer:?}");
        }
        let mut listed: BTreeSet<String> = accepted.concat().concat().into_iter().collect();
        for (reason, claims) in refused {
            for claim in claims {
                assert_eq!(judge(&exercise, &claim), Err(format!("No. {claim} {reason}")));
                listed.insert(claim);
            }
        }
        let marks = exercise.position().marks().into_iter().map(|digits| digits.len());
        assert_eq!(listed.len(), 2 * marks.sum::<usize>(), "{topic}");
    }
}
