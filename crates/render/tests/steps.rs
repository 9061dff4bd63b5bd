//! What a learner reads.

use std::collections::BTreeSet;

use ninefold_core::{Board, Cell, Digit, Symbols};
use ninefold_logic::{Position, Step, Technique, only_solution};
use ninefold_render::picture::Tone;
use ninefold_render::steps::{self, Account};
use ninefold_render::terminal::Pen;
use serde_json::{Value, json};

fn position(grid: &str) -> Position {
    Position::new(&grid.parse().unwrap()).unwrap()
}

fn examples(symbols: Symbols) -> Vec<Step> {
    let position = |grid| position(grid).with_symbols(symbols);
    let example = |line: &'static str| {
        let (technique, grid) = line.split_once(' ').unwrap();
        let technique = technique.parse().unwrap();
        let step = match grid.strip_prefix("from ") {
            Some(puzzle) => position(puzzle).explain().find(|step| step.technique() == technique),
            None => position(grid).find(technique),
        };
        step.expect(line)
    };
    include_str!("step_examples.txt").lines().skip(1).map(example).collect()
}

#[test]
fn every_technique_has_its_sentence() {
    let examples = examples(Symbols::USUAL);
    let without_steps = [Technique::NestedForcingChain];
    let shown: BTreeSet<_> = examples.iter().map(Step::technique).chain(without_steps).collect();
    assert!(shown.iter().eq(Technique::ALL.iter().filter(|it| !it.is_for_variants())));

    let passage = |step| {
        format!(
            "{}    Where: {}\n",
            Pen::PLAIN.brief_step(step, None),
            Account::new(step).whereabouts()
        )
    };
    insta::assert_snapshot!(examples.iter().map(passage).collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_sentence_is_in_the_symbols_of_its_puzzle() {
    // No word of ours has these capitals, so they can be turned back.
    let letters = "GHJKMQVYZ";
    let back = |symbol| match symbol {
        'α'..='ω' => char::from(b'A' + (symbol as u32 - 'α' as u32) as u8),
        _ => letters.find(symbol).map_or(symbol, |at| char::from(b'1' + at as u8)),
    };
    let words = |step: &Step| {
        let Account { sentence, eureka, proof, .. } = Account::new(step);
        let lines = proof.into_iter().flatten().map(|line| line.text);
        Vec::from_iter([sentence, steps::notation(step)].into_iter().chain(eureka).chain(lines))
            .join(" ")
    };
    let mut figures = BTreeSet::new();
    for (usual, lettered) in
        examples(Symbols::USUAL).iter().zip(&examples(letters.parse().unwrap()))
    {
        let text = words(lettered);
        assert_eq!(String::from_iter(text.chars().map(back)), words(usual));
        // What figures are left must number a row, a column, a unit or a line of a proof.
        let mut before = "";
        for word in text.split_inclusive(|it: char| !it.is_ascii_alphanumeric()) {
            if !word.starts_with(|it: char| it.is_ascii_digit()) {
                before = if ["and ", " "].contains(&word) { before } else { word };
            } else {
                figures.insert(before.trim().to_owned());
            }
        }
    }
    let numbered = ["[", "box", "column", "columns", "row", "rows"];
    assert_eq!(Vec::from_iter(figures), numbered);
}

#[test]
fn the_steps_of_variants_have_their_sentences() {
    let first = |puzzle: &str, technique| {
        let start = Position::assume_unique(&puzzle.trim().parse::<Board>().unwrap());
        Account::new(&start.explain().find(|step| step.technique() == technique).unwrap()).sentence
    };
    assert_eq!(
        first(".Shape~6x6.BlackDot~R2C5~R2C6", Technique::NoPartner),
        "By their black dot, r2c5 and r2c6 must be a digit and its double. A candidate needs \
         partners for that, so r2c5 and r2c6 cannot be 5."
    );
    assert_eq!(
        first(".Shape~6x6.Cage~6~R4C4~R5C4", Technique::CageSum),
        "To complete their cage, r4c4 and r5c4 must add up to 6, which their candidates make only \
         as 1+5 or 2+4. However those are arranged, r4c4 and r5c4 cannot be 3 or 6."
    );
    assert_eq!(
        first(".Shape~6x6.Cage~16~R1C1~R1C2~R1C3~R1C4~R1C5", Technique::RuleOf45),
        "The digits of row 1 add up to 21, and the cages there to 16. Those miss r1c6, which makes \
         the difference. So r1c6 is 5."
    );
}

#[test]
fn a_picture_marks_only_candidates_and_its_legend_covers_them() {
    for step in examples(Symbols::USUAL) {
        let (account, position) = (Account::new(&step), step.position());
        let (marks, drawing) = (&account.picture.marks, account.drawing());
        assert!(marks.keys().all(|mark| position.candidates(mark.cell).contains(mark.digit)));
        assert!(step.eliminations().all(|gone| marks[&gone] == Tone::Bad));
        let legend = drawing["legend"].as_array().unwrap();
        assert!(
            marks.values().all(|tone| legend.iter().any(|it| it[0] == json!(tone))),
            "{step:?}"
        );
        assert!(account.nudge.units.is_empty() != account.nudge.cells.is_empty(), "{step:?}");
    }
}

#[test]
fn a_variant_is_drawn_with_its_cages_and_regions_and_its_other_rules_are_told() {
    let killer = ".Shape~4x4.Cage~6~R1C2~R1C3~R2C3.Cage~3~R3C1~R4C1.Cage~5~R2C1~R4C4.Diagonal~1\
                  .Thermo~R3C3~R3C4.WhiteDot~R4C2~R4C3";
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333.~R1C1_1";
    let drawn = [killer, jigsaw].map(|puzzle| {
        let start = Position::assume_unique(&puzzle.parse::<Board>().unwrap());
        let step = Vec::from_iter(start.find(Technique::CageSum));
        let marks = String::from_iter(step.iter().map(|step| Pen::PLAIN.step(step, None)));
        Pen::PLAIN.digits(&start) + &Pen::PLAIN.key(&start, &step) + &marks
    });
    insta::assert_snapshot!(drawn.join("\n"));
}

#[test]
fn an_explanation_folds_singles_and_marks_patterns() {
    let start = position(
        "328.957.41647832955792.4.3.74392.5..812456973956.37.42287349651631572489495...327",
    );
    let steps: Vec<Step> = start.explain().collect();
    insta::assert_snapshot!(Pen::PLAIN.explanation(&start, &steps));
}

#[test]
fn a_proof_numbers_its_inferences_and_cites_only_earlier_ones_of_the_branch() {
    let inkala =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let mut citations = 0;
    for step in position(inkala).explain() {
        let mut number = 0;
        for passage in parsed(&step)["details"].as_array().unwrap() {
            let passage = passage.as_str().unwrap();
            let first = number + 1;
            for sentence in passage.replace(". [", ".\n[").lines() {
                number += 1;
                let mut numbers = (sentence.split('[').skip(1))
                    .map(|rest| rest.split_once(']').unwrap().0.parse::<usize>().unwrap());
                assert_eq!(numbers.next(), Some(number), "{passage}");
                let cited = Vec::from_iter(numbers);
                assert_eq!(cited.is_empty(), number == first, "{sentence}");
                assert!(cited.iter().all(|earlier| (first..number).contains(earlier)), "{passage}");
                citations += cited.len();
            }
        }
    }
    assert!(citations > 0);
}

#[test]
fn colour_adds_nothing_but_colour() {
    for step in examples(Symbols::USUAL) {
        let colored = Pen { colored: true }.step(&step, Some(1));
        let mut pieces = colored.split('\x1b');
        let start = pieces.next().into_iter();
        let plain: String =
            start.chain(pieces.map(|piece| piece.split_once('m').unwrap().1)).collect();
        assert_ne!(colored, plain);
        assert_eq!(plain, Pen::PLAIN.step(&step, Some(1)));
    }
}

#[test]
fn json_says_what_a_step_does_in_the_documented_fields() {
    // Only r1c1 is blank, and row 1 lacks only a 5.
    let grid = ".34678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let object = parsed(&position(grid).next_step().unwrap());
    assert_eq!((&object["line"], &object["step"]), (&json!(7), &json!(3)));
    assert_eq!(object["technique"], "last-value");
    assert_eq!(object["placements"], json!([{ "cell": "r1c1", "digit": 5 }]));
    assert_eq!((&object["eliminations"], &object["links"]), (&json!([]), &json!([])));
    assert_eq!(object["cells"], json!(["r1c1"]));
    assert!(object["text"].as_str().unwrap().contains("r1c1"), "{object}");
}

/// Holds the JSON to the puzzle's solution and to the rules, and not to the step that it came from.
#[test]
fn what_json_claims_is_true_of_the_puzzle() {
    let read = |value: &Value| -> (Cell, Digit) {
        let digit = Digit::ALL[value["digit"].as_u64().unwrap() as usize - 1];
        (value["cell"].as_str().unwrap().parse().unwrap(), digit)
    };
    let mut strengths = BTreeSet::new();
    for step in examples(Symbols::USUAL) {
        let (object, grid) = (parsed(&step), &step.position().board().to_grid().unwrap());
        let solution = only_solution(grid).unwrap();
        let is_true = |value: &Value| {
            let (cell, digit) = read(value);
            assert!(grid.get(cell).is_none() && grid.allows(cell, digit), "{object}");
            solution.get(cell) == digit
        };
        let list = |field: &str| object[field].as_array().unwrap();
        assert!(list("placements").len() + list("eliminations").len() > 0, "{object}");
        assert!(list("placements").iter().all(is_true), "{object}");
        assert!(!list("eliminations").iter().any(is_true), "{object}");
        // The links of a forcing chain hold only under what it supposes.
        for link in list("links").iter().filter(|_| step.technique() < Technique::Nishio) {
            let (ends, strong) =
                ([&link["from"], &link["to"]].map(is_true), link["strong"] == true);
            assert!(ends.contains(&strong), "{link} in {object}");
            strengths.insert(strong);
        }
        for link in list("group_links") {
            let holds = |group: &Value| {
                let mut cells = group["cells"].as_array().unwrap().iter();
                cells.any(|cell| is_true(&json!({ "cell": cell, "digit": group["digit"] })))
            };
            let ends = [&link["from"], &link["to"]].map(holds);
            assert!(ends.contains(&(link["strong"] == true)), "{link} in {object}");
        }
    }
    assert_eq!(strengths.len(), 2);
}

fn parsed(step: &Step) -> Value {
    Account::new(step).json(7, 3)
}
