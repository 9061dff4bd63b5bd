//! Seeded properties, checked against the solver's solution and the plain rules.

mod common;

use std::collections::BTreeSet;

use common::{assert_sound, random_solution};
use ninefold_core::search::Need;
use ninefold_core::{Candidates, Cell, Defect, Grid};
use ninefold_logic::{
    Candidate, Inference, Level, Pattern, Position, Reason, Score, Step, Technique, only_solution,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Arto Inkala's puzzle of 2012, which outlasts every technique.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Minimal puzzles, each dug at random from a solution of its own.
fn puzzles(seed: u64, count: usize) -> impl Iterator<Item = Grid> {
    let mut rng = Pcg64::seed_from_u64(seed);
    (0..count).map(move |_| {
        let mut cells = Cell::ALL;
        cells.shuffle(&mut rng);
        cells.into_iter().fold(*random_solution(&mut rng).grid(), |grid, cell| {
            let mut fewer = grid;
            fewer.clear(cell);
            if only_solution(&fewer).is_ok() { fewer } else { grid }
        })
    })
}

fn positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    puzzles(seed, count).map(|puzzle| Position::new(&puzzle).unwrap())
}

#[test]
fn no_instance_of_any_technique_contradicts_the_solution() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut seen = BTreeSet::new();
    for (index, puzzle) in puzzles(2, 120).enumerate() {
        let solution = only_solution(&puzzle).unwrap();
        // Striking out false candidates at random brings about even the rare patterns.
        let kept = rng.random_range(0.3..1.0);
        let marks = Cell::ALL.map(|cell| {
            let is_kept = |&digit: &_| digit == solution.get(cell) || rng.random_bool(kept);
            Candidates::ALL.iter().filter(is_kept).collect()
        });
        let marked = Position::new(&puzzle).unwrap().narrowed_to(&marks);
        let steps: Vec<Step> = Position::new(&puzzle).unwrap().explain().collect();
        let stuck = steps.iter().rfind(|step| !step.technique().is_single());
        let hardest = if index < 2 { Technique::Contradiction } else { Technique::AlsAic };
        // An avoidable rectangle is rare, and needs solved cells, so it is sought at every step.
        for step in
            steps.iter().flat_map(|it| it.position().find_all(Technique::AvoidableRectangle))
        {
            assert_sound(&step, &solution);
            seen.insert(step.technique());
        }
        for position in stuck.into_iter().chain(steps.last()).map(Step::position).chain([&marked]) {
            for &technique in Technique::ALL.iter().filter(|&&technique| technique <= hardest) {
                for step in position.find_all(technique) {
                    assert_sound(&step, &solution);
                    seen.insert(step.technique());
                }
            }
        }
    }
    let unseen: Vec<_> =
        Technique::ALL.iter().filter(|it| !seen.contains(it) && !it.is_for_variants()).collect();
    assert_eq!(unseen, [&Technique::NestedForcingChain], "the one that has no steps");
}

#[test]
fn explanations_reach_the_solution_by_the_simplest_steps() {
    for start in positions(3, 40).chain([Position::new(&INKALA.parse().unwrap()).unwrap()]) {
        let solution = only_solution(&start.board().to_grid().unwrap()).unwrap();
        let steps = Vec::from_iter(start.explain());
        for step in &steps {
            assert_sound(step, &solution);
            assert_evidence_is_true(step);
            let named = Technique::ALL.iter().filter(|t| t.is_taught() && **t < Technique::XCycle);
            let mut simpler = named.filter(|&&technique| technique < step.technique());
            assert!(simpler.all(|&technique| step.position().find(technique).is_none()));
        }
        assert_eq!(steps.last().unwrap().after().board(), solution.grid().into());
    }
}

/// Checks a step's links and branches against its position, without the finders' help.
fn assert_evidence_is_true(step: &Step) {
    let position = step.position();
    let is_pair = |unit, digit| (position.places(digit) & position.cells(unit)).len() == 2;
    let leave_no_other = |a: Candidate, b: Candidate| match a.cell == b.cell {
        true => position.candidates(a.cell).len() == 2,
        false => {
            a.cell.units().iter().any(|it| b.cell.units().contains(it) && is_pair(*it, a.digit))
        }
    };
    match step.pattern() {
        Pattern::Forcing { branches, .. } => {
            branches.iter().for_each(|branch| assert_branch_follows(position, branch));
        }
        Pattern::Chain { nodes, closed } => {
            let successors = nodes[1..].iter().chain(closed.then_some(&nodes[0]));
            for (index, (&from, &to)) in nodes.iter().zip(successors).enumerate() {
                assert!(position.candidates(to.cell).contains(to.digit), "{step:?}");
                assert!(exclude_each_other(from, to), "{step:?}");
                assert!(index % 2 == 1 || leave_no_other(from, to), "{step:?}");
            }
        }
        _ => {}
    }
}

fn assert_branch_follows(position: &Position, branch: &[Inference]) {
    for (place, inference) in branch.iter().enumerate() {
        let Candidate { cell, digit } = inference.candidate;
        let parents: Vec<&Inference> =
            inference.parents.iter().map(|&p| &branch[..place][p]).collect();
        let refuted = parents.iter().filter(|parent| !parent.holds).count();
        let follows = match &inference.reason {
            Reason::Assumed => place == 0,
            Reason::Excluded => {
                parents[0].holds && exclude_each_other(parents[0].candidate, inference.candidate)
            }
            Reason::Only(Need::Cell(_)) => refuted + 1 == position.candidates(cell).len(),
            Reason::Only(Need::Unit(unit, _)) => {
                refuted + 1 == (position.places(digit) & position.cells(*unit)).len()
            }
            _ => refuted > 0,
        };
        assert!(follows, "{inference:?} in {branch:?}");
    }
}

fn exclude_each_other(a: Candidate, b: Candidate) -> bool {
    if a.cell == b.cell { a.digit != b.digit } else { a.digit == b.digit && a.cell.sees(b.cell) }
}

#[test]
fn hints_lead_to_the_solution_with_only_a_grid_for_memory() {
    let mut dropped_steps = 0;
    for mut grid in puzzles(4, 40) {
        let solution = only_solution(&grid).unwrap();
        while !grid.is_full() {
            let position = Position::new(&grid).unwrap();
            let hint = position.hint();
            // Each step must be there for the finding, though the unneeded ones were left out.
            for step in hint.iter().filter(|step| step.technique() < Technique::Skyscraper) {
                let instances = step.position().find_all(step.technique());
                assert!(instances.iter().any(|other| covers(other, step)), "{step:?}");
            }
            hint.iter().for_each(assert_evidence_is_true);
            let unpruned =
                position.explain().take_while(|step| step.placement().is_none()).count() + 1;
            dropped_steps += unpruned - hint.len();
            let placed = hint.last().unwrap().placement().unwrap();
            grid.set(placed.cell, placed.digit);
        }
        assert_eq!(&grid, solution.grid());
    }
    assert!(dropped_steps > 0);
}

fn covers(wider: &Step, step: &Step) -> bool {
    wider.placement() == step.placement()
        && step.eliminations().all(|gone| wider.eliminations().any(|it| it == gone))
}

#[test]
fn a_rating_is_that_of_its_steps_taken_one_by_one() {
    for mut position in positions(7, 150) {
        let (rating, mut scores, mut pearl) = (position.rate(), Vec::new(), None);
        while !position.is_solved() {
            let (step, score) = position.next_rated_step().unwrap();
            scores.push(score);
            pearl = pearl.or(step.placement().and(scores.iter().max().copied()));
            position.apply(&step);
        }
        let expected = (scores.iter().max().copied(), pearl, scores[0]);
        assert_eq!((Some(rating.er()), Some(rating.ep()), rating.ed()), expected);
    }
}

#[test]
fn a_limit_gives_the_same_rating_or_a_true_lower_bound() {
    for position in positions(5, 60) {
        let full = position.rate();
        assert!(full.is_exact() && full.ed() <= full.ep() && full.ep() <= full.er());
        for limit in [10, 12, 20, 27, 45, 66, 71].map(Score::from_tenths) {
            let limited = position.rate_up_to(limit);
            if full.er() <= limit {
                assert_eq!(limited, full);
            } else {
                assert!(!limited.is_exact() && limit < limited.er() && limited.er() <= full.er());
                assert!(limited.ep() <= full.ep() && limited.ed() <= full.ed());
            }
        }
    }
}

#[test]
fn a_limit_on_techniques_cuts_the_same_explanation_short() {
    for position in positions(6, 30) {
        for hardest in [Technique::NakedSingle, Technique::XyWing, Technique::YCycle] {
            let steps =
                Vec::from_iter(position.explain().take_while(|it| it.technique() <= hardest));
            let mut end = position.clone();
            assert_eq!(end.advance(hardest), steps.iter().map(Step::technique).max());
            assert_eq!(end, steps.last().map_or(position.clone(), Step::after));
        }
    }
}

#[test]
fn a_puzzle_beyond_the_table_is_rated_in_full_and_explained_by_trial() {
    let position = Position::new(&INKALA.parse().unwrap()).unwrap();
    let rating = position.rate();
    assert_eq!((rating.to_string(), rating.is_exact()), ("10.7/10.7/9.7".into(), true));
    assert!(position.explain().any(|step| step.technique() == Technique::Contradiction));
}

#[test]
fn flawed_puzzles_are_refused_with_the_reason() {
    let flaw = |grid: &str| Position::new(&format!("{grid:.<81}").parse().unwrap()).unwrap_err();
    assert_eq!(flaw("11").to_string(), "1 appears twice in row 1, at r1c1 and r1c2");
    assert_eq!(flaw("12345678.........9"), Defect::Unsolvable);
    let two =
        flaw("349618572782359...651742389273895...195476238864231957527164893918523764436987125");
    let Defect::Multiple(Some(at)) = &two else { panic!("{two}") };
    assert_eq!(at.cells.len(), 6);
    assert!(at.cells.iter().all(|(cell, _)| two.to_string().contains(&cell.to_string())));
}

#[test]
fn a_wrong_promise_of_uniqueness_does_no_harm() {
    for grid in ["", "11", "12345678.........9"] {
        let position = Position::assume_unique(&format!("{grid:.<81}").parse::<Grid>().unwrap());
        assert!(!position.rate_up_to(Score::from_tenths(75)).is_exact());
    }
}

#[test]
fn names_and_scores_parse_as_people_write_them() {
    for &technique in Technique::ALL {
        assert_eq!(technique.name().parse(), Ok(technique));
    }
    assert_eq!("Naked Triplets".parse(), Ok(Technique::NakedTriple));
    assert_eq!("y_wing".parse(), Ok(Technique::XyWing));
    assert_eq!("skyscrapper".parse::<Technique>().unwrap_err().nearest[0], "skyscraper");
    assert_eq!(
        ["7", "7.0", "7.00"].map(|text| text.parse().ok()),
        [Some(Score::from_tenths(70)); 3]
    );
    assert!(["", "-1", "7.25", "26", "NaN"].iter().all(|text| text.parse::<Score>().is_err()));
    let levels =
        [14, 15, 24, 25, 49, 50].map(|tenths| Level::from(Score::from_tenths(tenths)).name());
    assert_eq!(levels, ["easy", "medium", "medium", "hard", "hard", "diabolical"]);
}
