use std::fmt;

use ninefold_core::search::Need;
use ninefold_core::{Board, Candidates, Cell, Constraint, Digit};

/// One board as clauses. It displays as DIMACS CNF, the text that every SAT solver reads.
///
/// ```
/// let board = "1..4.4....4.4..1".parse()?;
/// let text = ninefold_clauses::Encoding::new(&board).to_string();
/// assert!(text.lines().any(|line| line.starts_with("p cnf 64 ")));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encoding<'a> {
    board: &'a Board,
    candidates: Vec<Candidates>,
}

impl<'a> Encoding<'a> {
    /// The clauses whose models are the solutions of `board`, one for one.
    pub fn new(board: &'a Board) -> Encoding<'a> {
        let candidates = board.rules().cells().map(|cell| board.candidates(cell)).collect();
        Encoding { board, candidates }
    }

    /// The same models, by the clauses of the empty board and one for each clue or missing mark.
    pub fn textbook(board: &'a Board) -> Encoding<'a> {
        let all = vec![board.rules().digits(); board.shape().cells()];
        Encoding { board, candidates: board.marks().map_or(all, <[_]>::to_vec) }
    }

    /// How many variables there are: one for each digit in each cell.
    pub fn variables(&self) -> usize {
        self.board.shape().cells() * self.board.shape().size()
    }

    /// How many clauses there are. A pair needs none if the givens rule out one of the two.
    pub fn clauses(&self) -> usize {
        let mut count = 0;
        self.for_each_clause(|_| count += 1);
        count
    }

    /// The number of the variable that says `digit` is in `cell`. The first is 1.
    pub(crate) fn variable(&self, cell: Cell, digit: Digit) -> i32 {
        (cell.index() * self.board.shape().size() + digit.index() + 1) as i32
    }

    /// Calls `add` with each clause. As in DIMACS, a negative number is a negated variable.
    pub(crate) fn for_each_clause(&self, mut add: impl FnMut(&[i32])) {
        let rules = self.board.rules();
        for cell in rules.cells() {
            if let Some(clue) = self.board.get(cell) {
                add(&[self.variable(cell, clue)]);
            }
            for digit in rules.digits() - self.candidates[cell.index()] {
                add(&[-self.variable(cell, digit)]);
            }
        }
        Need::all(rules).for_each(|need| self.exactly_one(need.ways(rules), &mut add));
        for constraint in rules.constraints() {
            self.forbid(constraint, &mut self.board.clone(), &mut Vec::new(), &mut add);
        }
    }

    fn exactly_one(&self, ways: impl Iterator<Item = (Cell, Digit)>, add: &mut impl FnMut(&[i32])) {
        let size = self.board.shape().size();
        let (mut all, mut open) = (Vec::with_capacity(size), Vec::<i32>::with_capacity(size));
        for (cell, digit) in ways {
            let variable = self.variable(cell, digit);
            all.push(variable);
            if self.candidates[cell.index()].contains(digit) {
                open.iter().for_each(|earlier| add(&[-earlier, -variable]));
                open.push(variable);
            }
        }
        add(&all);
    }

    /// Tries every way to fill the blanks of `constraint`, and forbids each that breaks it. That
    /// suits pairs and short sums: the clauses of a long one are too many.
    fn forbid(
        &self,
        constraint: &Constraint,
        board: &mut Board,
        denials: &mut Vec<i32>,
        add: &mut impl FnMut(&[i32]),
    ) {
        let Some(cell) = constraint.cells().find(|&cell| board.get(cell).is_none()) else { return };
        for digit in self.candidates[cell.index()] {
            denials.push(-self.variable(cell, digit));
            if constraint.allows(board, cell, digit) {
                board.set(cell, digit);
                self.forbid(constraint, board, denials, add);
                board.clear(cell);
            } else {
                add(denials);
            }
            denials.pop();
        }
    }
}

impl fmt::Display for Encoding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, size) = (self.board.shape(), self.board.shape().size());
        let (rows, columns, cells) = (shape.box_rows(), shape.box_columns(), shape.cells());
        writeln!(f, "c A {size}x{size} Sudoku, with boxes of {rows} rows and {columns} columns.")?;
        writeln!(f, "c Variable {cells}*(row-1) + {size}*(column-1) + digit is true if that cell")?;
        writeln!(f, "c holds that digit. Rows, columns and digits count from 1 to {size}.")?;
        writeln!(f, "c First come the clues, and any digits that are left out of play. Then each")?;
        writeln!(f, "c cell has exactly one digit, and each row, column and box each digit once.")?;
        writeln!(f, "p cnf {} {}", self.variables(), self.clauses())?;
        let mut result = Ok(());
        self.for_each_clause(|clause| {
            result = result.and_then(|()| {
                clause.iter().try_for_each(|literal| write!(f, "{literal} "))?;
                writeln!(f, "0")
            });
        });
        result
    }
}
