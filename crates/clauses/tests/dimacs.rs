//! The DIMACS text, read as another solver would read it.

use ninefold_clauses::Encoding;
use ninefold_core::Board;

fn clauses(encoding: Encoding) -> Vec<Vec<i32>> {
    let text = encoding.to_string();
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
fn the_textbook_form_adds_a_clause_for_each_clue_to_those_of_the_empty_board() {
    // 64 rules, each with one long clause and 6 pairs.
    let puzzle: Board = "1..4.4....4.4..1".parse().unwrap();
    assert_eq!(clauses(Encoding::textbook(&puzzle)).len(), 64 * 7 + 6);
}

#[test]
fn an_answer_satisfies_the_clauses_just_if_it_solves_the_puzzle() {
    let answers = ["1234341221434321", "1234341223414123", "2134342112434312", "1234341221434312"];
    let mut solved = 0;
    for puzzle in ["................", "1..4.4....4.4..1", "11..............", "1234341221434321"] {
        let puzzle: Board = puzzle.parse().unwrap();
        for answer in answers.map(|answer| answer.parse::<Board>().unwrap()) {
            for encoding in [Encoding::new(&puzzle), Encoding::textbook(&puzzle)] {
                assert_eq!(satisfies(&answer, &clauses(encoding)), puzzle.is_solved_by(&answer));
            }
            solved += usize::from(puzzle.is_solved_by(&answer));
        }
    }
    assert_eq!(solved, 5);
}
