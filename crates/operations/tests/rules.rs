//! Every search under random mixtures of rules, against naive backtracking that knows only what
//! the named rules mean.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use ninefold_core::search::{Search, Tally};
use ninefold_core::{Board, Candidates, Cell, Layout, Limits, Rule, RuleKind, Rules, Shape};
use ninefold_operations::{Operation, Solve, Strategy};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Whether `digits`, which fill the first cells, keep to `rule` as far as they go.
fn obeys(digits: &[u8], rule: &Rule, size: usize) -> bool {
    let held =
        Vec::from_iter(rule.cells.iter().filter_map(|cell| digits.get(cell.index()).copied()));
    let sum = |digits: &[u8]| digits.iter().map(|&digit| u16::from(digit)).sum::<u16>();
    let last = digits.len() - 1;
    let differs = |sees: &dyn Fn([usize; 2], [usize; 2]) -> bool| {
        let place = |cell| [cell / size, cell % size];
        (0..last).all(|cell| digits[cell] != digits[last] || !sees(place(cell), place(last)))
    };
    let apart = |a: [usize; 2], b: [usize; 2]| a[0].abs_diff(b[0]) * a[1].abs_diff(b[1]);
    let window = |[row, column]: [usize; 2]| match size {
        9 => (row % 4 > 0 && column % 4 > 0).then_some([row / 4, column / 4]),
        _ => ((1..3).contains(&row) && (1..=size / 2).contains(&column)).then_some([0, 0]),
    };
    let is_whole = held.len() == rule.cells.len();
    match rule.kind {
        RuleKind::FallingDiagonal => differs(&|a, b| a[0] == a[1] && b[0] == b[1]),
        RuleKind::RisingDiagonal => differs(&|a, b| [a, b].iter().all(|c| c[0] + c[1] == size - 1)),
        RuleKind::Windoku => differs(&|a, b| window(a).is_some() && window(a) == window(b)),
        RuleKind::AntiKnight => differs(&|a, b| apart(a, b) == 2),
        RuleKind::AntiKing => differs(&|a, b| apart(a, b) == 1),
        RuleKind::Region | RuleKind::Cage => {
            BTreeSet::from_iter(&held).len() == held.len()
                && rule.sum.is_none_or(|total| !is_whole || total == sum(&held))
        }
        _ if !is_whole => true,
        RuleKind::Thermo => held.is_sorted_by(|a, b| a < b),
        RuleKind::Arrow => sum(&held[..1]) == sum(&held[1..]),
        RuleKind::WhiteDot => held[0].abs_diff(held[1]) == 1,
        RuleKind::BlackDot => held[0].max(held[1]) == 2 * held[0].min(held[1]),
        RuleKind::X => sum(&held) == 10,
        RuleKind::V => sum(&held) == 5,
    }
}

fn backtrack(board: &Board, digits: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
    let shape = board.shape();
    if digits.len() == shape.cells() {
        return found.push(digits.clone());
    }
    let cell = shape.cell(digits.len());
    let square = |cell: Cell| (cell.row() / shape.box_rows(), cell.column() / shape.box_columns());
    let sees = |other: &Cell| {
        other.row() == cell.row()
            || other.column() == cell.column()
            || square(*other) == square(cell)
    };
    let earlier = shape.all_cells().take(digits.len()).filter(sees);
    let seen = Vec::from_iter(earlier.map(|other| digits[other.index()]));
    for digit in board.allowed(cell).iter().filter(|digit| !seen.contains(&digit.get())) {
        digits.push(digit.get());
        if board.rules().named().iter().all(|rule| obeys(digits, rule, shape.size())) {
            backtrack(board, digits, found);
        }
        digits.pop();
    }
}

/// A rule that may or may not be true of `grid`, on cells that mostly touch.
fn random_rule(grid: &Board, rng: &mut Pcg64) -> Rule {
    let (shape, kind) = (grid.shape(), *RuleKind::ALL.choose(rng).unwrap());
    let mut cells = Vec::from_iter(shape.all_cells());
    cells.shuffle(rng);
    let first = cells[0];
    if kind.layout() == Layout::Edge || rng.random() {
        cells.sort_by_key(|cell| {
            cell.row().abs_diff(first.row()) + cell.column().abs_diff(first.column())
        });
    }
    let value = |cell: &Cell| u16::from(grid.values()[cell.index()]);
    match kind.layout() {
        Layout::Whole => kind.into(),
        Layout::Edge => Rule::new(kind, cells.drain(..2)),
        Layout::Tail => Rule::new(
            kind,
            [0, 1, rng.random_range(1..4), 4]
                .map(|at| cells[at])
                .into_iter()
                .take(rng.random_range(2..5)),
        ),
        Layout::Line => Rule::new(kind, cells.drain(..rng.random_range(2..5))),
        Layout::Area => {
            let mut seen = BTreeSet::new();
            cells.retain(|cell| seen.insert(value(cell)));
            if kind == RuleKind::Region {
                return Rule::new(kind, cells);
            }
            cells.truncate(rng.random_range(1..=shape.size()));
            Rule::cage(
                if rng.random_ratio(1, 5) { 0 } else { cells.iter().map(value).sum() },
                cells,
            )
        }
    }
}

/// Cages of a few neighbours, all over `grid`.
fn killer_cages(grid: &Board, rng: &mut Pcg64) -> Vec<Rule> {
    let value = |cell: &Cell| u16::from(grid.values()[cell.index()]);
    let mut cages: Vec<Vec<Cell>> = Vec::new();
    for cell in grid.shape().all_cells() {
        cages.shuffle(rng);
        let fits = |cage: &&mut Vec<Cell>| {
            cage.iter().any(|it| it.touches(cell))
                && cage.iter().all(|it| value(it) != value(&cell))
        };
        match cages.iter_mut().find(fits).filter(|_| rng.random_ratio(3, 4)) {
            Some(cage) => cage.push(cell),
            None => cages.push(vec![cell]),
        }
    }
    cages.retain(|_| rng.random_ratio(15, 16));
    cages.into_iter().map(|cells| Rule::cage(cells.iter().map(value).sum(), cells)).collect()
}

/// A puzzle around a random grid, of whose cells about `open` allow any digit.
fn random_puzzle(size: usize, open: u32, rng: &mut Pcg64) -> Board {
    let usual = Shape::of_variant(size).unwrap();
    let shape = if rng.random_ratio(1, 3) { usual.without_boxes() } else { usual };
    let mut start = Board::empty(shape);
    let mut digits = Vec::from_iter(start.rules().digits());
    digits.shuffle(rng);
    let row = rng.random_range(0..size);
    digits.iter().zip(0..).for_each(|(&digit, at)| start.set(shape.at(row, at).unwrap(), digit));
    let report = Strategy::default().search().unwrap().solve_board(&start, Limits::FIRST);
    let grid = report.solution().unwrap();

    let holds =
        |rule: &Rule| (1..=shape.cells()).all(|end| obeys(&grid.values()[..end], rule, size));
    let mut rules = if rng.random_ratio(1, 3) { killer_cages(grid, rng) } else { Vec::new() };
    for _ in 0..rng.random_range(1..4 * size) {
        let rule = random_rule(grid, rng);
        let fits = Rules::new(shape, [rule.clone()]).is_ok();
        rules.extend((fits && (holds(&rule) || rng.random_ratio(1, 40))).then_some(rule));
    }
    let allowed = |cell| match rng.random_range(0..shape.cells() as u32) {
        lot if lot < open => grid.rules().digits(),
        lot if lot % 4 == 0 => grid.allowed(cell) | Candidates::of_value(1),
        _ => grid.allowed(cell),
    };
    let allowed = Vec::from_iter(shape.all_cells().map(allowed));
    Board::given(Rules::new(shape, rules).unwrap(), &allowed)
}

fn solutions(search: &mut Box<dyn Search>, board: &Board) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    let mut keep = |solution: &Board| {
        assert!(board.is_solved_by(solution), "{board}");
        found.push(solution.values().to_vec());
        Continue(())
    };
    Tally::new(Limits::ALL).listing(&mut keep).run(search, board);
    found.sort();
    found
}

#[test]
fn every_search_finds_just_the_grids_that_obey_the_rules() {
    let (mut rng, mut kinds, mut outcomes) = (Pcg64::seed_from_u64(1), BTreeSet::new(), [0; 3]);
    let mut searches = Vec::from_iter(Strategy::ALL.iter().flat_map(|s| Some((s, s.search()?))));
    for (size, open, rounds) in [(4, 13, 120), (5, 15, 30), (6, 20, 40), (9, 24, 10), (13, 30, 3)] {
        for _ in 0..rounds {
            let board = random_puzzle(size, open, &mut rng);
            let mut expected = Vec::new();
            backtrack(&board, &mut Vec::new(), &mut expected);
            outcomes[expected.len().min(2)] += 1;
            kinds.extend(board.rules().named().iter().map(|rule| rule.kind));
            for (strategy, search) in searches
                .iter_mut()
                .filter(|it| it.0.takes(std::slice::from_ref(&board).into()).is_ok())
            {
                assert!(solutions(search, &board) == expected, "{strategy} on {board:#}");
            }
        }
    }
    assert_eq!(Vec::from_iter(kinds), RuleKind::ALL);
    assert!(outcomes.iter().all(|&count| count > 15), "{outcomes:?}");
}

#[test]
fn a_variant_reads_back_and_turns_with_its_solutions() {
    let (mut rng, mut search) = (Pcg64::seed_from_u64(2), Strategy::default().search().unwrap());
    for (round, size) in (0..80).zip([4, 5, 6, 8].into_iter().cycle()) {
        let board = random_puzzle(size, 16, &mut rng);
        let (turn, text) = (round / 4 % 8, format!("{board:#}"));
        let read: Board = text.parse().unwrap();
        assert_eq!(solutions(&mut search, &read), solutions(&mut search, &board), "{text}");

        let mut allowed = vec![Candidates::NONE; size * size];
        board.rules().cells().for_each(|at| allowed[at.turned(turn).index()] = board.allowed(at));
        let turned = Board::given(board.rules().turned(turn), &allowed);
        let back =
            |grid: Vec<u8>| board.rules().cells().map(|at| grid[at.turned(turn).index()]).collect();
        let turned: Board = format!("{turned:#}").parse().unwrap();
        let found =
            BTreeSet::<Vec<u8>>::from_iter(solutions(&mut search, &turned).into_iter().map(back));
        assert_eq!(Vec::from_iter(found), solutions(&mut search, &board), "{turn}: {text}");
    }
}

#[test]
fn dancing_links_refuses_a_sum_by_name() {
    let board: Board = ".AntiKing.Arrow~R2C2~R2C3~R3C4".parse().unwrap();
    let refusal =
        Solve { strategy: "dlx".parse().unwrap(), ..Solve::default() }.one(&board).unwrap_err();
    assert!(refusal.to_string().starts_with("dlx takes no sums, such as the arrow at r2c2"));
}
