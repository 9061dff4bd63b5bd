//! Operations against plain restatements of what they promise.

use ninefold_core::{AnyGrid, Board, Grid, GridRef, Limits, Shape, Status};
use ninefold_logic::{Level, Position, Score};
use ninefold_operations::{
    Answer, Cancel, Check, Count, Disguised, Generate, Input, Mark, Minimize, Operation, Order,
    Outcome, Rate, Select, Shortlist, Solve, Split, Strategy, Unsupported, Value, Workspace,
};

fn run<'a, O: Operation>(operation: &O, input: impl Into<Input<'a>>) -> Vec<O::Output> {
    operation.each(input.into(), &mut Workspace::default()).collect()
}

fn generated(generate: Generate) -> Vec<Grid> {
    let puzzles = generate.run(&mut Workspace::default()).unwrap();
    puzzles.iter().map(|new| new.puzzle().classic().unwrap()).collect()
}

/// Minimal puzzles, generous ones, and some with several solutions or with a clash.
fn mixed() -> Vec<Grid> {
    let mut puzzles = generated(Generate::new(60, 1));
    puzzles.extend(generated(Generate::new(20, 2).with_clues(28..=40)));
    for index in 0..20 {
        let mut puzzle = puzzles[index];
        let (cell, digit) = puzzle.clues().next().unwrap();
        if index % 2 == 0 {
            puzzle.clear(cell)
        } else {
            puzzle.set(cell.peers()[0], digit)
        }
        puzzles.push(puzzle);
    }
    puzzles
}

fn row(outcome: &impl Outcome) -> Vec<String> {
    let text = |value: &Value| match value {
        Value::Grid(grid) => grid.to_string(),
        other => format!("{other:?}"),
    };
    outcome.values(1).as_ref().iter().map(text).collect()
}

#[test]
fn a_classic_grid_gets_the_same_results_as_a_board() {
    let grids = mixed();
    let boards: Vec<Board> = grids.iter().map(Board::from).collect();
    let count = Count::new(Limits::up_to(50.try_into().unwrap()));
    assert_eq!(run(&count, &grids), run(&count, &boards));
    let (of_grids, of_boards) = (run(&Rate::new(), &grids), run(&Rate::new(), &boards));
    assert!(of_grids.iter().map(row).eq(of_boards.iter().map(row)));
    // The plain algorithms go the same way in both worlds, so even the nodes agree.
    let solve = Solve { strategy: "propagate".parse().unwrap(), ..Solve::default() };
    assert!(run(&solve, &grids).iter().map(row).eq(run(&solve, &boards).iter().map(row)));
}

#[test]
fn what_is_for_nine_by_nine_says_so() {
    let small = Board::empty(Shape::of_size(6).unwrap());
    let refusal = Select { ratings: Some(Level::Easy.scores()), ..Select::default() }
        .one(&small)
        .unwrap_err();
    assert_eq!(refusal, Unsupported::Rating);
    let simd: Strategy = "simd".parse().unwrap();
    let solve = Solve { strategy: simd, ..Solve::default() };
    assert_eq!(solve.one(&small), Err(Unsupported::Strategy(simd)));
}

#[test]
fn answers_are_marked_at_any_size_and_copied_clues_earn_nothing() {
    let puzzle: Board = "1..4.4....4.4.21".parse().unwrap();
    let marks = |answer: &str| {
        let answers = [answer.parse::<Board>().unwrap().into()];
        let checked =
            run(&Check::new(), Input::from(GridRef::from(&puzzle)).with_answers(&answers));
        let marked = checked[0].marked().unwrap();
        (marked.mark(), marked.cells_right.unwrap(), marked.blanks_right().unwrap())
    };
    assert_eq!(marks("1234341221434321"), (Mark::Correct, 16, 9));
    assert_eq!(marks("1..4.4....4.4.21"), (Mark::Incomplete, 7, 0));
    assert_eq!(marks("1334341221434321"), (Mark::Clash, 15, 8));
    assert_eq!(marks("2134341212434321"), (Mark::ChangedGiven, 12, 6));
    assert_eq!(marks(&".".repeat(36)), (Mark::Unreadable, 0, 0));
}

#[test]
fn a_selection_keeps_what_the_full_figures_say() {
    let puzzles = mixed();
    let score = Score::from_tenths;
    let start = |puzzle: &Grid| Position::new(puzzle).ok();
    let er = |puzzle: &Grid| Some(start(puzzle)?.rate().er());
    let hardest = |puzzle: &Grid| start(puzzle)?.explain().map(|step| step.technique()).max();
    let is_minimal = |puzzle: &Grid| {
        Minimize::default().one(puzzle).unwrap().is_ok_and(|least| least.grid() == puzzle)
    };
    let technique = hardest(&puzzles[0]).unwrap();
    type Test<'a> = &'a dyn Fn(&Grid) -> bool;
    let cases: [(Select, Test); 6] = [
        (Select { statuses: Some(vec![Status::Invalid]), ..Select::default() }, &|p| {
            p.validate().is_err()
        }),
        (Select { clues: Some(25..=30), is_minimal: true, ..Select::default() }, &|p| {
            (25..=30).contains(&p.clue_count()) && is_minimal(p)
        }),
        (Select { ratings: Some(score(20)..=score(42)), ..Select::default() }, &|p| {
            er(p).is_some_and(|er| (20..=42).contains(&er.tenths()))
        }),
        (Select { ratings: Some(score(45)..=Score::MAX), ..Select::default() }, &|p| {
            er(p) >= Some(score(45))
        }),
        (Select { levels: Some(vec![Level::Easy, Level::Hard]), ..Select::default() }, &|p| {
            matches!(er(p).map(Level::from), Some(Level::Easy | Level::Hard))
        }),
        (Select { technique: Some(technique), ..Select::default() }, &|p| {
            hardest(p) == Some(technique)
        }),
    ];
    for (select, is_wanted) in cases {
        let wanted: Vec<bool> = puzzles.iter().map(is_wanted).collect();
        assert!(wanted.contains(&true) && wanted.contains(&false), "{select:?}");
        assert!(run(&select, &puzzles).iter().map(|s| s.is_kept).eq(wanted.iter().copied()));
        let inverted = Select { is_inverted: true, ..select };
        assert!(run(&inverted, &puzzles).iter().map(|s| !s.is_kept).eq(wanted));
    }
}

#[test]
fn a_lower_bound_passes_only_if_all_above_it_would() {
    let line = include_str!("../../../puzzles/examples/inkala.txt").lines().last().unwrap();
    let inkala: Grid = line[..81].parse().unwrap();
    let verdict = |rate, least, most| {
        let scores = Score::from_tenths(least)..=Score::from_tenths(most);
        let selected =
            Select { rate, ratings: Some(scores), ..Select::default() }.one(&inkala).unwrap();
        (selected.is_kept, selected.doubt.is_some())
    };
    let (full, quick) = (Rate::new(), Rate::new().with_max_work(0));
    assert_eq!(verdict(quick, 80, 255), (true, false));
    assert_eq!(verdict(quick, 10, 80), (false, false));
    assert_eq!(verdict(quick, 80, 120), (false, true));
    assert_eq!(verdict(quick, 110, 255), (false, true));
    assert_eq!(verdict(full, 105, 255), (true, false));
    assert_eq!(verdict(full, 110, 255), (false, false));
}

#[test]
fn a_shortlist_is_a_stable_sort_cut_short() {
    let puzzles = mixed();
    let pick = |sample, order: Option<&str>, first, backwards: bool| {
        let order = order.map(|order| order.parse::<Order>().unwrap());
        let selected = run(&Select { order, ..Select::default() }, &puzzles);
        let mut shortlist = Shortlist::new(sample, first);
        let mut indices: Vec<usize> = (0..puzzles.len()).collect();
        if backwards {
            indices.reverse();
        }
        for index in indices {
            shortlist.offer(index as u64, selected[index].rank, || index);
        }
        shortlist.finish().collect::<Vec<_>>()
    };
    let mut sorted: Vec<usize> = (0..puzzles.len()).collect();
    sorted.sort_by_key(|&index| std::cmp::Reverse(puzzles[index].clue_count()));
    assert_eq!(pick(None, Some("-clues"), None, false), sorted);
    assert_eq!(pick(None, Some("-clues"), Some(33), true), sorted[..33]);

    let sample = pick(Some((30, 5)), None, None, false);
    assert!(sample.len() == 30 && sample.is_sorted() && sample[29] > 70 && sample[0] < 30);
    assert_eq!(pick(Some((30, 5)), None, None, true), sample);
    assert_ne!(pick(Some((30, 6)), None, None, false), sample);
    sorted.retain(|index| sample.contains(index));
    assert_eq!(pick(Some((30, 5)), Some("-clues"), Some(4), false), sorted[..4]);
}

#[test]
fn a_shuffled_answer_solves_the_shuffled_puzzle_at_any_size() {
    for size in [4, 6, 9, 12] {
        let mut generate = Generate::new(1, 3);
        generate.generator.shape = Shape::of_size(size).unwrap();
        let new = generate.run(&mut Workspace::default()).unwrap().remove(0);
        let answer = Answer::Grid(new.solution().into());
        for copy in Disguised::copies(new.puzzle(), &answer, 1, 0).take(5) {
            let solved = Solve::default().one(&copy.puzzle).unwrap();
            assert_eq!(solved.report.into_only_solution().ok(), copy.answer);
        }
    }
}

#[test]
fn copies_in_disguise_share_a_part_and_the_parts_have_their_shares() {
    let split: Split = "train=0.8,test=0.2".parse().unwrap();
    let puzzles = generated(Generate::new(1000, 4));
    let copies = Vec::from_iter(puzzles.iter().zip(0..).flat_map(|(puzzle, number)| {
        Disguised::copies(puzzle.into(), &Answer::NotAsked, 9, number)
            .next()?
            .puzzle
            .as_ref()
            .classic()
    }));
    let deal = |split: &Split, puzzles: &[Grid]| {
        Vec::from_iter(run(split, puzzles).iter().map(|lot| lot.as_ref().unwrap().part))
    };
    let parts = deal(&split, &puzzles);
    assert_eq!(deal(&split, &copies), parts);
    assert!((160..240).contains(&parts.iter().sum::<usize>()));
    let mut other = split.clone();
    other.seed = 1;
    assert_ne!(deal(&other, &puzzles), parts);
    let reordered: Split = "test=20, train=80".parse().unwrap();
    assert!(deal(&reordered, &puzzles).iter().map(|part| 1 - part).eq(parts));
    for wrong in ["a=0.5", "a=0.5,A=0.5", "a=1,b=0", "../a=1", "a", "a=NaN", "a=inf"] {
        assert!(wrong.parse::<Split>().is_err(), "{wrong}");
    }
}

#[test]
fn a_count_that_can_be_cancelled_is_the_same_count() {
    let line = format!("123456789456789123789123456231564897{}", ".".repeat(45));
    let grid: AnyGrid = line.parse::<Grid>().unwrap().into();
    let count = Count::new(Limits::up_to(2_500_000.try_into().unwrap()));
    let mut workspace = Workspace::cancelled_by(Cancel::default());
    let stretched = count.each(GridRef::from(&grid).into(), &mut workspace).next();
    assert_eq!(stretched, count.one(&grid).ok());
}
