//! The DIMACS text, read as another solver would read it.

use ninefold_clauses::Encoding;
use ninefold_core::Board;

fn clauses(board: &Board) -> Vec<Vec<i32>> {
    let text = Encoding::new(board).to_string();
    assert!(text.is_ascii() && text.contains("16*(row-1) + 4*(column-1) + digit"));
    let mut lines = text.lines().skip_while(|line| line.starts_with("c "));
    let header = lines.next().unwrap();
    let numbers = |line: &str| {
        line.strip_suffix(" 0").unwrap().split(' ').map(|each| each.parse().unwrap()).collect()
    };
    let clauses: Vec<_> = lines.map(numbers).collect();
    assert_eq!(header, format!("p cnf 64 {}", clauses.len()));
    clauses
}

fn satisfies(answer: &Board, clauses: &[Vec<i32>]) -> bool {
    let is_true = |&literal: &i32| {
        let index = literal.unsigned_abs() as usize - 1;
        (usize::from(answer.values()[index / 4]) == index % 4 + 1) == (literal > 0)
    };
    clauses.iter().all(|clause| clause.iter().any(is_true))
}

#[test]
fn an_answer_satisfies_the_clauses_just_if_it_solves_the_puzzle() {
    let answers = ["1234341221434321", "1234341223414123", "2134342112434312", "1234341221434312"];
    let mut solved = 0;
    for puzzle in ["................", "1..4.4....4.4..1", "11..............", "1234341221434321"] {
        let puzzle: Board = puzzle.parse().unwrap();
        for answer in answers.map(|answer| answer.parse::<Board>().unwrap()) {
            assert_eq!(satisfies(&answer, &clauses(&puzzle)), puzzle.is_solved_by(&answer));
            solved += usize::from(puzzle.is_solved_by(&answer));
        }
    }
    assert_eq!(solved, 5);
}
