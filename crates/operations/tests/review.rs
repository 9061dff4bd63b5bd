//! Help for a player, and for someone who has mistyped a puzzle.

use ninefold_core::{Board, Candidates, Cell, Digit, Shape, Status};
use ninefold_logic::{Level, Step};
use ninefold_operations::{Generate, Operation, Review, Solve, Workspace, start, suspects};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// New puzzles of two sizes that take more than singles.
fn puzzles() -> Vec<Board> {
    let difficulty = ninefold_generate::Difficulty::new(Some(Level::Hard), None, None).unwrap();
    let of_size = |size| {
        let shape = Shape::of_size(size).unwrap();
        let generator = ninefold_generate::Generator {
            shape,
            difficulty,
            ..ninefold_generate::Generator::new(1)
        };
        Generate { generator, ..Generate::new(4, 1) }.run(&mut Workspace::default()).unwrap()
    };
    [6, 9].into_iter().flat_map(of_size).map(|it| it.puzzle().to_board().into_owned()).collect()
}

fn review(puzzle: &Board, grid: &Board, lists: &[Candidates]) -> Review {
    let progress = Some((grid.into(), Some(lists)));
    Review::new((puzzle.into(), None), progress, &mut Workspace::default()).unwrap()
}

#[test]
fn a_hint_is_true_however_the_player_marks() {
    let (mut rng, mut shortened) = (Pcg64::seed_from_u64(1), 0);
    for puzzle in puzzles() {
        let start = start(&puzzle, None, &mut Workspace::default()).unwrap();
        let solution = Solve::new().one(&puzzle).unwrap().report.into_only_solution().unwrap();
        let solution = solution.as_ref().to_board().into_owned();
        for step in start.explain() {
            let (grid, known) = (step.position().board(), step.position().marks());
            // Some cells have their full list. The others have any digits at all.
            let share = [0.0, 0.5, 1.0][rng.random_range(0..3)];
            let (mut lists, mut notes) = (known.clone(), known.clone());
            for cell in grid.blanks().filter(|_| share > 0.0) {
                if rng.random_bool(share) {
                    lists[cell.index()] = Candidates::default();
                    notes[cell.index()] =
                        Candidates::from_bits(rng.random()) & grid.rules().digits();
                }
            }
            let review = review(&puzzle, &grid, &lists);
            let (plain, hint) = (review.steps(None, false), review.hint_beyond(&notes));
            assert!(review.mistakes.is_empty() && plain.ends_with(&hint), "{grid}");
            shortened += usize::from(hint.len() < plain.len());

            let placed = hint.last().and_then(Step::placement).unwrap();
            assert_eq!(solution.get(placed.cell), Some(placed.digit), "{grid}");
            // No candidate is missing from the first picture, unless a list or a step took it.
            for cell in grid.blanks().filter(|cell| lists[cell.index()].is_empty()) {
                let skipped = plain[..plain.len() - hint.len()].iter().flat_map(Step::eliminations);
                let gone: Candidates =
                    skipped.filter(|it| it.cell == cell).map(|it| it.digit).collect();
                assert_eq!(
                    hint[0].position().candidates(cell),
                    grid.candidates(cell) - gone,
                    "{grid}"
                );
            }
        }
    }
    assert!(shortened > 0);
}

#[test]
fn a_step_that_thorough_notes_show_is_not_hinted_again() {
    let puzzle = &puzzles()[4];
    let steps = Vec::from_iter(start(puzzle, None, &mut Workspace::default()).unwrap().explain());
    let stuck = steps.iter().find(|step| step.placement().is_none()).unwrap().position();
    let review = review(puzzle, &stuck.board(), &[]);
    let hint = review.steps(None, false);
    let mut notes = hint[1].position().marks();
    assert_eq!(review.hint_beyond(&notes), hint[1..]);

    notes[stuck.board().blanks().next().unwrap().index()] = Candidates::default();
    assert_eq!(review.hint_beyond(&notes), hint);
}

#[test]
fn a_mistyped_clue_is_among_the_suspects() {
    let status = |board: &Board| Solve::default().one(board).unwrap().status();
    let (sound, mut tried): (Board, _) = (EASY.parse().unwrap(), 0);
    let slips = |cell| Vec::from_iter(sound.candidates(cell).iter().map(|digit| (cell, digit)));
    let slips: Vec<(Cell, Digit)> = sound.blanks().flat_map(slips).collect();
    for (cell, digit) in slips {
        let mut typed = sound.clone();
        typed.set(cell, digit);
        if status(&typed) != Status::Unsolvable {
            continue;
        }
        let named = suspects(&typed, &mut Workspace::default());
        assert!(named.contains(&cell), "{typed}");
        for suspect in named {
            let mut mended = typed.clone();
            mended.clear(suspect);
            assert_eq!(status(&mended), Status::Unique, "{typed}");
        }
        tried += 1;
    }
    assert!(tried > 50);
}
