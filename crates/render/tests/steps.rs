//! What a learner reads.

use std::collections::BTreeSet;

use ninefold_logic::{Position, Step, Technique};
use ninefold_render::steps::{self, Text};

fn position(grid: &str) -> Position {
    Position::new(&grid.parse().unwrap()).unwrap()
}

fn examples() -> Vec<Step> {
    let example = |line: &str| {
        let (technique, grid) = line.split_once(' ').unwrap();
        position(grid).find(technique.parse().unwrap()).expect(line)
    };
    include_str!("step_examples.txt").lines().skip(1).map(example).collect()
}

#[test]
fn every_technique_has_its_sentence() {
    let examples = examples();
    let shown: BTreeSet<Technique> = examples.iter().map(Step::technique).collect();
    assert_eq!(Vec::from_iter(shown), Technique::ALL);

    let passage = |step| {
        format!("{}    Where: {}\n", Text::new().brief_step(step, None), steps::whereabouts(step))
    };
    insta::assert_snapshot!(examples.iter().map(passage).collect::<Vec<_>>().join("\n"));
}

#[test]
fn an_explanation_folds_singles_and_marks_patterns() {
    let start = position(
        "328.957.41647832955792.4.3.74392.5..812456973956.37.42287349651631572489495...327",
    );
    let steps: Vec<Step> = start.explain().collect();
    insta::assert_snapshot!(Text::new().explanation(&start, &steps));
}

#[test]
fn colour_adds_nothing_but_colour() {
    for step in examples() {
        let colored = Text::new().colored(true).step(&step, Some(1));
        let mut pieces = colored.split('\x1b');
        let start = pieces.next().into_iter();
        let plain: String =
            start.chain(pieces.map(|piece| piece.split_once('m').unwrap().1)).collect();
        assert_ne!(colored, plain);
        assert_eq!(plain, Text::new().step(&step, Some(1)));
    }
}

#[test]
fn json_has_the_step_on_one_line() {
    for step in examples() {
        let line = steps::json(&step, 7, 3);
        let object: serde_json::Value = serde_json::from_str(&line).unwrap();
        assert!(!line.contains('\n'));
        assert_eq!(object["line"], 7);
        assert_eq!(object["technique"], step.technique().name());
        assert_eq!(object["text"], steps::sentence(&step));
        let count = |field: &str| object[field].as_array().unwrap().len();
        assert_eq!(count("placements"), step.placement().iter().count());
        assert_eq!(count("eliminations"), step.eliminations().count());
    }
}
