//! Steps and ratings on boards of every size, against the solver's solution.

use std::collections::BTreeSet;

use ninefold_core::{Board, Candidates, Rule, Rules, Shape, Symbols};
use ninefold_generate::Generator;
use ninefold_logic::{Candidate, Level, Position, Step, Technique};
use ninefold_operations::{
    Generate, Mistake, Operation, Rate, Refusal, Review, Solve, Workspace, start,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// New puzzles with boxes of this shape. The largest keep some spare clues, to be made quickly.
fn puzzles([rows, columns]: [usize; 2], count: u64) -> Vec<Board> {
    let shape = Shape::with_boxes(rows, columns).unwrap();
    let generate = match shape.size() {
        25 => Generate::new(count, 1).with_clues(305..=310),
        16 => Generate::new(count, 1).with_clues(110..=114),
        _ => Generate::new(count, 1),
    };
    let made = generate.with_shape(shape).run(&mut Workspace::new()).unwrap();
    made.iter().map(|it| it.puzzle().to_board().into_owned()).collect()
}

fn position(puzzle: &Board) -> Position {
    start(puzzle, None, &mut Workspace::new()).unwrap()
}

#[track_caller]
fn assert_sound(step: &Step, solution: &Board) {
    let is_true = |it: Candidate| solution.get(it.cell) == Some(it.digit);
    assert!(step.placement().is_none_or(is_true) && !step.eliminations().any(is_true), "{step:?}");
    let is_marked = |it: &Candidate| step.position().candidates(it.cell).contains(it.digit);
    assert!(step.figure().marks.keys().all(is_marked), "{step:?}");
}

/// Checks every finder on `puzzles`, and returns the techniques that found nothing.
fn unseen(puzzles: Vec<Board>) -> Vec<Technique> {
    let (mut rng, mut seen) = (Pcg64::seed_from_u64(1), BTreeSet::new());
    for puzzle in puzzles {
        let solution = Solve::new().one(&puzzle).unwrap().into_only_solution().unwrap();
        let solution = solution.as_ref().to_board().into_owned();
        let start = Position::assume_unique(&puzzle).with_solution(solution.clone());
        assert!(puzzle.is_solved_by(&solution));
        // Striking out false candidates at random brings about even the rare patterns.
        let kept = rng.random_range(0.5..1.0);
        let thinned = |cell| {
            let is_kept = |&digit: &_| solution.get(cell) == Some(digit) || rng.random_bool(kept);
            start.candidates(cell).iter().filter(is_kept).collect()
        };
        let marks: Vec<Candidates> = puzzle.rules().cells().map(thinned).collect();
        let mut singles = start.explain_up_to(Technique::NakedSingle);
        singles.by_ref().for_each(|step| assert_sound(&step, &solution));
        for position in [&start.clone().narrowed_to(&marks), singles.current()] {
            for &technique in Technique::ALL {
                // Chains are countless, so only the best of each kind is taken.
                let steps = match technique < Technique::XCycle {
                    true => position.find_all(technique),
                    false => Vec::from_iter(position.find(technique)),
                };
                steps.iter().for_each(|step| assert_sound(step, &solution));
                seen.extend(steps.iter().map(Step::technique));
            }
        }
    }
    Technique::ALL.iter().copied().filter(|it| !seen.contains(it)).collect()
}

#[test]
fn every_finder_is_sound_on_small_boards() {
    let shapes = [([2, 2], 20), ([2, 3], 40), ([3, 2], 40), ([2, 4], 12), ([4, 2], 12)];
    let missed = shapes.map(|(boxes, count)| unseen(puzzles(boxes, count)));
    let never = missed[0].iter().filter(|it| missed.iter().all(|others| others.contains(it)));
    assert_eq!(Vec::from_iter(never), [&Technique::NestedForcingChain]);
}

#[test]
fn every_finder_is_sound_on_large_boards() {
    use Technique::*;
    let shapes = [[2, 5], [5, 2], [3, 4], [4, 3], [2, 6], [4, 4], [8, 2], [5, 5]];
    for boxes in shapes {
        let missed = unseen(puzzles(boxes, if boxes[0] * boxes[1] < 16 { 2 } else { 1 }));
        let usual = [Pointing, NakedPair, XChain, Aic, AlsXz, CellForcingChain, Contradiction];
        assert!(usual.iter().all(|it| !missed.contains(it)), "{boxes:?} lacks {missed:?}");
    }
}

#[test]
fn under_other_rules_only_the_finders_that_stay_sound_are_used() {
    use Technique::*;
    for names in ["diagonal", "anti-king"] {
        let rules = Rules::new(Shape::of_size(8).unwrap(), Rule::listed(names).unwrap()).unwrap();
        let made = Generator::new(1).with_rules(rules).batch(0..4);
        let missed = unseen(made.iter().map(|it| it.givens().to_board().into_owned()).collect());
        assert!([XWing, UniqueRectangle].iter().all(|it| missed.contains(it)));
        assert!([Pointing, Aic, DynamicPlus].iter().all(|it| !missed.contains(it)), "{missed:?}");
    }
}

#[test]
fn explanations_hints_and_ratings_agree_at_other_sizes() {
    for puzzle in [puzzles([3, 2], 30), puzzles([2, 4], 20), puzzles([4, 4], 1)].concat() {
        let start = position(&puzzle);
        let (solution, steps) = (start.solution().unwrap(), Vec::from_iter(start.explain()));
        steps.iter().for_each(|step| assert_sound(step, &solution));
        assert_eq!(steps.iter().filter_map(Step::placement).count(), puzzle.blanks().count());
        let hardest = steps.iter().map(Step::technique).max();
        assert_eq!(start.hardest_step(Technique::Contradiction), hardest);

        if let Some(stuck) = steps.iter().position(|step| step.placement().is_none()) {
            let next = steps[stuck..].iter().find_map(Step::placement);
            assert_eq!(steps[stuck].position().hint().last().unwrap().placement(), next);
        }

        // The scale taken a step at a time has none of the short cuts of a rating.
        let (rating, mut position, mut scores) = (start.rate(), start, Vec::new());
        while let Some((step, score)) = position.next_rated_step() {
            position.apply(&step);
            scores.push(score);
        }
        assert_eq!(rating.level(), Level::from(scores.into_iter().max().unwrap()), "{puzzle}");
        assert_eq!(Rate::new().one(&puzzle).unwrap().rating(), Ok(rating));
        assert!(rating.is_exact() && !rating.is_classic());
    }
}

#[test]
fn a_review_speaks_in_the_symbols_of_its_puzzle() {
    let puzzle: Board = "1..4.4....4.4.21".parse().unwrap();
    let review = |progress: &str| {
        let progress: Board = progress.parse().unwrap();
        Review::new(
            ((&puzzle).into(), None),
            Some(((&progress).into(), None)),
            &mut Workspace::new(),
        )
    };
    let wrong = review("11.4.4....4.4.21").unwrap().with_symbols(Symbols::LETTERS);
    let [mistake @ Mistake::WrongEntry(_)] = wrong.mistakes[..] else { panic!("{wrong:?}") };
    assert_eq!(
        wrong.describe(mistake, true),
        "Your A at r1c2 is wrong: it sees the A at r1c1. Take it out."
    );
    assert!(matches!(review(&".".repeat(36)), Err(Refusal::OtherSize(..))));
}
