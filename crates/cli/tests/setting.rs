//! Making variants, and telling them in disguise.

use std::collections::HashSet;

use ninefold::{Board, Cell, Generator, Limits, RuleKind, Shape, Transform};
use ninefold_operations::Strategy;
use serde_json::Value;

use crate::common::{Folder, Outcome, ninefold};

const KINDS: [(&str, usize); 9] = [
    ("killer", 9),
    ("jigsaw", 9),
    ("diagonal", 9),
    ("windoku,anti-king", 9),
    ("windoku", 6),
    ("anti-knight,killer", 6),
    ("jigsaw,windoku", 6),
    ("jigsaw,killer", 7),
    ("jigsaw", 4),
];

fn run(line: &str, stdin: &str) -> Outcome {
    ninefold(&Vec::from_iter(line.split_whitespace()), stdin)
}

/// Puzzles with their solutions.
fn made(rules: &str, size: usize) -> Vec<[Board; 2]> {
    let shape = Shape::of_variant(size).unwrap();
    let series =
        Generator { shape, variety: rules.parse().unwrap(), ..Generator::new(1) }.puzzles();
    let both =
        |new: ninefold::Puzzle| [new.givens(), new.solution()].map(|it| it.to_board().into_owned());
    series.take(3).map(both).collect()
}

fn changed(transform: &Transform, board: &Board) -> Board {
    transform.apply_to(board).as_ref().to_board().into_owned()
}

fn form(board: &Board) -> String {
    changed(&Transform::to_canonical(board), board).to_string()
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut reached = HashSet::from([cells[0]]);
    for cell in cells.iter().cycle().take(cells.len().pow(2)) {
        if reached.iter().any(|other| other.touches(*cell)) {
            reached.insert(*cell);
        }
    }
    reached.len() == cells.len()
}

#[test]
fn new_variants_are_unique_and_cut_into_connected_pieces() {
    let mut sat = "sat".parse::<Strategy>().unwrap().search().unwrap();
    for (rules, size) in KINDS {
        for [puzzle, solution] in made(rules, size) {
            let puzzle: Board = puzzle.to_string().parse().unwrap();
            let found = sat.solve_board(&puzzle, Limits::UNIQUE).into_only_solution().unwrap();
            assert_eq!(found.values(), solution.values(), "{puzzle}");
            let named = puzzle.rules().named();
            for (name, kind) in [("killer", RuleKind::Cage), ("jigsaw", RuleKind::Region)] {
                let pieces = Vec::from_iter(named.iter().filter(|rule| rule.kind == kind));
                let cells: usize = pieces.iter().map(|rule| rule.cells.len()).sum();
                assert_eq!(cells, if rules.contains(name) { size * size } else { 0 }, "{puzzle}");
                assert!(pieces.iter().all(|rule| is_connected(&rule.cells)), "{puzzle}");
            }
            for name in rules.split(',').filter(|name| !["killer", "jigsaw"].contains(name)) {
                assert!(named.iter().any(|rule| rule.kind.name() == name), "{puzzle}");
            }
            assert_eq!(puzzle.clue_count() == 0, rules.contains("killer"), "{puzzle}");
        }
    }
}

#[test]
fn a_disguised_variant_keeps_its_solution_and_its_form() {
    let mut pairs = Vec::from_iter(KINDS.into_iter().flat_map(|(rules, size)| made(rules, size)));
    for text in [
        ".Shape~6x6.Diagonal~1.Cage~0~R1C1~R2C4.~R1C2_1_4~R3C3_4~R5C1_2_3_4",
        ".Shape~4x4.Thermo~R1C1~R1C2.Arrow~R4C4~R3C3~R3C2.WhiteDot~R4C1~R4C2",
    ] {
        let puzzle: Board = text.parse().unwrap();
        let report = Strategy::default().search().unwrap().solve_board(&puzzle, Limits::FIRST);
        pairs.push([puzzle, report.solution().unwrap().clone()]);
    }
    let mut forms = HashSet::new();
    for [puzzle, solution] in pairs {
        assert!(forms.insert(form(&puzzle)), "{puzzle}");
        let mut copies = HashSet::new();
        for transform in Transform::random(&puzzle, 1).take(12) {
            let copy: Board = changed(&transform, &puzzle).to_string().parse().unwrap();
            let answer = copy.with_values(changed(&transform, &solution).values()).unwrap();
            assert!(copy.is_solved_by(&answer), "{copy}");
            assert_eq!(form(&copy), form(&puzzle));
            assert_eq!(changed(&transform.inverse(), &copy), puzzle);
            copies.insert(copy.to_string());
        }
        assert!(copies.len() > 1, "{puzzle}");
        // These include the turns that stand boxes on end, or move windows.
        for turn in 0..8 {
            let mut allowed = vec![puzzle.rules().digits(); puzzle.shape().cells()];
            puzzle
                .rules()
                .cells()
                .for_each(|at| allowed[at.turned(turn).index()] = puzzle.allowed(at));
            let turned = Board::given(puzzle.rules().turned(turn), &allowed).to_string();
            assert_eq!(form(&turned.parse().unwrap()), form(&puzzle), "{turn}");
        }
    }
}

#[test]
fn a_request_gives_the_same_on_any_threads_and_shares_no_grid_with_another() {
    let mut solutions = HashSet::new();
    for rules in ["killer", "jigsaw", "jigsaw,killer", "diagonal", "diagonal,killer"] {
        let rows = |rules: &str, threads| {
            run(&format!("generate --seed 1 -n 3 -f jsonl --rules {rules} -j {threads}"), "")
                .success()
        };
        let backwards = Vec::from_iter(rules.rsplit(',')).join(",");
        assert_eq!(rows(rules, 1), rows(&backwards, 3));
        for (row, [puzzle, _]) in rows(rules, 2).lines().zip(made(rules, 9)) {
            let row: Value = serde_json::from_str(row).unwrap();
            assert_eq!(row["puzzle"], puzzle.to_string());
            assert!(solutions.insert(row["solution"].as_str().unwrap().to_owned()));
        }
    }
    assert!(solutions.iter().all(|line| line.len() == 81));
}

#[test]
fn variants_have_the_level_and_the_clues_that_were_asked_for() {
    for flags in ["killer --size 6", "jigsaw --size 7"] {
        for level in ["easy", "medium"] {
            let new = run(&format!("generate --seed 1 -n 2 --rules {flags} --level {level}"), "")
                .success();
            assert_eq!(run(&format!("select --level {level}"), &new).success(), new);
        }
    }
    let given = run("generate --seed 1 --rules killer --clues 4", "").success();
    assert_eq!(given.trim().parse::<Board>().unwrap().clue_count(), 4);
    let minimal = run("minimize", &given).success();
    assert!(given.starts_with(minimal.trim()) && !minimal.contains('_'), "{minimal}");
}

#[test]
fn rules_that_have_no_puzzles_are_refused() {
    run("generate --rules anti-king --size 4", "").fails(2, "no full 4×4 grid");
    run("generate --rules killer --size 25", "").fails(2, "from 4×4 to 16×16");
    run("generate --rules thermo", "").fails(2, "jigsaw or killer");
    run("generate --rules killer --rating 3", "").fails(2, "only classic");
    run("generate --rules jigsaw --technique cage-sum", "").fails(2, "such as killers");
    run("generate --size 7", "").fails(2, "the sizes are");
}

#[test]
fn stored_solutions_follow_and_copies_are_told_as_such() {
    for flags in ["killer --size 6", "jigsaw", "diagonal,killer"] {
        let new = run(&format!("generate --seed 1 -n 3 -f csv --rules {flags}"), "").success();
        let copies = run("shuffle --seed 1 -n 4", &new).success();
        for table in [&copies, &run("canon", &copies).success()] {
            assert_eq!(&run("select --answer correct", table).success(), table);
            assert_eq!(run("dedupe", table).success().lines().count(), 4);
            assert_eq!(run("dedupe --by solution", table).success().lines().count(), 4);
        }
        let figures: Value =
            serde_json::from_str(&run("stats -f json", &copies).success()).unwrap();
        assert_eq!(
            (&figures["repeats"], &figures["minimal"]["minimal"]),
            (&9.into(), &12.into()),
            "{figures}"
        );

        let folder = Folder::new();
        folder.run(&["split", "--into", "a=0.5,b=0.5", "-o", "{}.csv"], &copies).success();
        assert!(
            ["a.csv", "b.csv"].iter().all(|part| folder
                .read(part)
                .lines()
                .skip(1)
                .count()
                .is_multiple_of(4))
        );
    }
}

#[test]
fn the_same_givens_under_other_rules_are_another_puzzle() {
    let givens = ".~R1C1_1~R2C5_2";
    let lines = ["", ".AntiKing", ".AntiKnight", ".Cage~3~R9C8~R9C9", ".Cage~4~R9C8~R9C9"];
    let lines = lines.map(|rules| format!("{rules}{givens}\n")).concat();
    for by in ["exact", "puzzle"] {
        assert_eq!(
            run(&format!("dedupe --by {by}"), &lines.repeat(2)).success().lines().count(),
            5
        );
    }
}
