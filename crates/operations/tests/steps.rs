//! Steps and ratings on boards of every size, against the solver's solution.

use std::collections::BTreeSet;

use ninefold_core::{Board, Candidates, Cell, Rule, RuleKind, Rules, Shape, Symbols};
use ninefold_generate::{Generator, Variety};
use ninefold_logic::Technique::*;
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
    let generator = Generator { shape, ..generate.generator };
    let made = Generate { generator, ..generate }.run(&mut Workspace::default()).unwrap();
    made.iter().map(|it| it.puzzle().to_board().into_owned()).collect()
}

fn position(puzzle: &Board) -> Position {
    start(puzzle, None, &mut Workspace::default()).unwrap()
}

fn solution_of(puzzle: &Board) -> Board {
    let solution = Solve::default().one(puzzle).unwrap().report.into_only_solution().unwrap();
    solution.as_ref().to_board().into_owned()
}

#[track_caller]
fn assert_sound(step: &Step, solution: &Board) {
    let is_true = |it: Candidate| solution.get(it.cell) == Some(it.digit);
    assert!(step.placement().is_none_or(is_true) && !step.eliminations().any(is_true), "{step:?}");
    let is_marked = |it: Candidate| step.position().candidates(it.cell).contains(it.digit);
    assert!(step.eliminations().chain(step.placement()).all(is_marked), "{step:?}");
}

/// Checks every finder on `puzzles`, and returns the techniques that found nothing.
fn unseen(puzzles: Vec<Board>) -> Vec<Technique> {
    let (mut rng, mut seen) = (Pcg64::seed_from_u64(1), BTreeSet::new());
    for puzzle in puzzles {
        let solution = solution_of(&puzzle);
        let start = Position::assume_unique(&puzzle).with_solution(solution.clone());
        assert!(puzzle.is_solved_by(&solution));
        let mut check = |steps: Vec<Step>| {
            steps.iter().for_each(|step| assert_sound(step, &solution));
            seen.extend(steps.iter().map(Step::technique));
        };
        let steps = Vec::from_iter(explain_up_to(&start, XyChain));
        steps.iter().for_each(|step| assert_sound(step, &solution));
        // These are rare but quickly sought, so they get a chance at every step.
        for position in steps.iter().map(Step::position) {
            for technique in [RemotePair, Bug, AvoidableRectangle, UniqueLoop] {
                check(position.find_all(technique));
            }
        }
        let late = steps.iter().rfind(|step| !step.technique().is_single()).map(Step::position);
        let midway = steps.get(steps.len() / 2).map_or(&start, Step::position);
        // Striking out false candidates at random brings about even the rare patterns.
        let mut thinned = |position: &Position, kept| {
            let marks = |cell| {
                let is_kept =
                    |&digit: &_| solution.get(cell) == Some(digit) || rng.random_bool(kept);
                position.candidates(cell).iter().filter(is_kept).collect()
            };
            position
                .clone()
                .narrowed_to(&puzzle.rules().cells().map(marks).collect::<Vec<Candidates>>())
        };
        let thinned = [thinned(&start, 0.7), thinned(&start, 0.35), thinned(midway, 0.6)];
        for (index, position) in thinned.iter().chain(late).enumerate() {
            let is_tried = |&&technique: &&Technique| index == 0 || technique < AlsXyWing;
            for &technique in Technique::ALL.iter().filter(is_tried) {
                // Chains are countless, so only the best of each kind is taken.
                check(match technique < Technique::XCycle {
                    true => position.find_all(technique),
                    false => Vec::from_iter(position.find(technique)),
                });
            }
        }
    }
    Technique::ALL.iter().copied().filter(|it| !seen.contains(it)).collect()
}

/// Checks some puzzles of each shape. Only the rarest patterns may fail to turn up in any.
fn assert_all_sound(shapes: &[([usize; 2], u64)]) {
    let missed = unseen(shapes.iter().flat_map(|&(boxes, count)| puzzles(boxes, count)).collect());
    let rare = [RemotePair, Bug, AvoidableRectangle, UniqueLoop, NestedForcingChain];
    assert!(missed.iter().all(|it| rare.contains(it) || it.is_for_variants()), "{missed:?}");
}

#[test]
fn every_finder_is_sound_on_small_boards() {
    let shapes = [([2, 2], 20), ([2, 3], 40), ([3, 2], 40), ([2, 4], 20), ([4, 2], 20)];
    assert_all_sound(&shapes);
}

#[test]
fn every_finder_is_sound_on_large_boards() {
    let middling = [[2, 5], [5, 2], [3, 4], [4, 3], [2, 6]].map(|boxes| (boxes, 4));
    let largest = [[4, 4], [8, 2], [5, 5]].map(|boxes| (boxes, 1));
    assert_all_sound(&[&middling[..], &largest].concat());
}

#[test]
fn under_other_rules_only_the_finders_that_stay_sound_are_used() {
    for names in ["diagonal", "anti-king"] {
        let rules = Rules::new(Shape::of_size(8).unwrap(), Rule::listed(names).unwrap()).unwrap();
        let (shape, variety) = (rules.shape(), Variety::of(rules.named().to_vec()));
        let made = Generator { shape, variety, ..Generator::new(1) }.batch(0..4);
        let missed = unseen(made.iter().map(|it| it.givens().to_board().into_owned()).collect());
        assert!([UniqueRectangle, HiddenRectangle].iter().all(|it| missed.contains(it)));
        assert!([Pointing, Aic, DynamicPlus].iter().all(|it| !missed.contains(it)), "{missed:?}");
    }
}

/// An empty 6×6 with random cages, dots, thermometers and arrows that `solution` keeps to.
fn variant_of(solution: &Board, rng: &mut Pcg64) -> Board {
    let (shape, mut rules) = (solution.shape(), Vec::new());
    let value = |cell: &Cell| u16::from(solution.values()[cell.index()]);
    let cells = Vec::from_iter(shape.all_cells());
    for row in cells.chunks(6) {
        let (left, right) = row.split_at(rng.random_range(2..5));
        for cage in [left, &right[rng.random_range(0..2)..]] {
            rules.push(Rule::cage(cage.iter().map(value).sum(), cage.iter().copied()));
        }
    }
    for top in (0..24).filter(|_| rng.random_bool(0.4)) {
        let line = [cells[top], cells[top + 6], cells[top + 12]];
        rules.extend(match line.each_ref().map(value) {
            [a, b, c] if a == b + c => Some(Rule::new(RuleKind::Arrow, line)),
            [a, b, c] if a < b && b < c => Some(Rule::new(RuleKind::Thermo, line)),
            [a, b, _] if a == 2 * b => Some(Rule::new(RuleKind::BlackDot, [line[0], line[1]])),
            [a, b, _] if a + b == 5 => Some(Rule::new(RuleKind::V, [line[0], line[1]])),
            _ => None,
        });
    }
    Board::under(Rules::new(shape, rules).unwrap())
}

/// The steps as far as the first that is harder than `hardest`, which would be slow to find.
fn explain_up_to(start: &Position, hardest: Technique) -> impl Iterator<Item = Step> {
    let (mut end, mut steps, mut position) = (start.clone(), start.explain(), start.clone());
    end.advance(hardest);
    std::iter::from_fn(move || {
        (position != end).then(|| steps.next())?.inspect(|step| position.apply(step))
    })
}

#[test]
fn every_finder_is_sound_under_sums_and_pairs() {
    // No finder that a variant uses argues from uniqueness, so any solution must survive them all.
    let (mut rng, mut seen) = (Pcg64::seed_from_u64(2), BTreeSet::new());
    for puzzle in puzzles([2, 3], 12) {
        let solution = solution_of(&puzzle);
        let start = Position::assume_unique(&variant_of(&solution, &mut rng));
        for (index, step) in explain_up_to(&start, Aic).step_by(5).enumerate() {
            let others =
                Technique::ALL.iter().filter(|&&it| it < XCycle || (it, index) == (DynamicPlus, 6));
            for other in others.filter_map(|&it| step.position().find(it)).chain([step.clone()]) {
                assert_sound(&other, &solution);
                seen.insert(other.technique());
            }
        }
    }
    assert!(Technique::ALL.iter().all(|it| seen.contains(it) || !it.is_for_variants()), "{seen:?}");
}

#[test]
fn explanations_hints_and_ratings_agree_at_other_sizes() {
    for puzzle in [puzzles([3, 2], 30), puzzles([2, 4], 20), puzzles([4, 4], 1)].concat() {
        let start = position(&puzzle);
        let (solution, steps) = (solution_of(&puzzle), Vec::from_iter(start.explain()));
        steps.iter().for_each(|step| assert_sound(step, &solution));
        assert_eq!(steps.iter().filter_map(Step::placement).count(), puzzle.blanks().count());
        let hardest = steps.iter().map(Step::technique).max();
        assert_eq!(start.hardest_step(Contradiction), hardest);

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
            &mut Workspace::default(),
        )
    };
    let wrong = review("11.4.4....4.4.21").unwrap().with_symbols(Symbols::LETTERS);
    let [mistake @ Mistake { is_lost_mark: false, .. }] = wrong.mistakes[..] else {
        panic!("{wrong:?}")
    };
    assert_eq!(
        wrong.describe(mistake, true),
        "Your A at r1c2 is wrong: it sees the A at r1c1. Take it out."
    );
    assert!(matches!(review(&".".repeat(36)), Err(Refusal::OtherSize(..))));
}
