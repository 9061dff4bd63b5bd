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

    /// How many variables there are: one for each digit in each cell, and then any for sums.
    pub fn variables(&self) -> usize {
        self.for_each_clause(|_| {})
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
    /// Returns how many variables there are.
    pub(crate) fn for_each_clause(&self, mut add: impl FnMut(&[i32])) -> usize {
        let rules = self.board.rules();
        for cell in rules.cells() {
            if let Some(clue) = self.board.get(cell) {
                add(&[self.variable(cell, clue)]);
            }
            for digit in rules.digits() - self.candidates[cell.index()] {
                add(&[-self.variable(cell, digit)]);
            }
        }
        let mut lists = [Vec::new(), Vec::new()];
        Need::all(rules).for_each(|need| self.exactly_one(need, &mut lists, &mut add));
        let mut variables = (rules.shape().cells() * rules.shape().size()) as i32;
        // A cage of more cells than there are digits is hopeless, and its clauses would be countless.
        if rules.constraints().iter().any(|it| it.distinct_cells().len() > rules.shape().size()) {
            add(&[]);
            return variables as usize;
        }
        for constraint in rules.constraints() {
            match constraint {
                Constraint::Distinct { cells } => {
                    for (at, &cell) in cells.iter().enumerate() {
                        let others = |digit: Digit| rules.digits() - digit.into();
                        cells[..at].iter().for_each(|&it| self.pair([it, cell], others, &mut add));
                    }
                }
                Constraint::Pair { cells, partners } => {
                    self.pair(*cells, |digit| partners[digit.index()], &mut add);
                }
                Constraint::Sum { .. } => self.sum(constraint, &mut variables, &mut add),
            }
        }
        variables as usize
    }

    fn exactly_one(&self, need: Need, lists: &mut [Vec<i32>; 2], add: &mut impl FnMut(&[i32])) {
        lists.iter_mut().for_each(Vec::clear);
        let [all, open] = lists;
        for (cell, digit) in need.ways(self.board.rules()) {
            let variable = self.variable(cell, digit);
            all.push(variable);
            if self.candidates[cell.index()].contains(digit) {
                open.iter().for_each(|earlier| add(&[-earlier, -variable]));
                open.push(variable);
            }
        }
        add(all);
    }

    /// Forbids `digit` in `cell` together with each digit of `other` that is not one of `partners`.
    fn pair(&self, [cell, other]: [Cell; 2], partners: impl Fn(Digit) -> Candidates, add: Add<'_>) {
        for digit in self.candidates[cell.index()] {
            for rival in self.candidates[other.index()] - partners(digit) {
                add(&[-self.variable(cell, digit), -self.variable(other, rival)]);
            }
        }
    }

    /// Adds up the terms of `sum` one by one, with a new variable for each running total that could
    /// end at its total. The last is number `variables`.
    fn sum(&self, sum: &Constraint, variables: &mut i32, add: Add<'_>) {
        let Some((terms, total)) = sum.equation() else { return };
        let terms = Vec::from_iter(terms);
        let size = self.board.shape().size() as i32;
        let span = |terms: &[(Cell, i32)]| {
            [i32::min, i32::max]
                .map(|end| terms.iter().map(|&(_, s)| end(s, s * size)).sum::<i32>())
        };
        // After each number of terms: the totals that are possible, and the variable of the first.
        let mut stages = Vec::new();
        for done in 0..=terms.len() {
            let ([least, most], [least_left, most_left]) =
                (span(&terms[..done]), span(&terms[done..]));
            let totals = least.max(total - most_left)..=most.min(total - least_left);
            if totals.is_empty() {
                return add(&[]);
            }
            stages.push((totals.clone(), *variables + 1));
            *variables += totals.count() as i32;
        }
        add(&[stages[0].1]);
        add(&[*variables]);
        for (at, &(cell, sign)) in terms.iter().enumerate() {
            // A total and a digit give the next total, and also the one before.
            for (from, to, sign) in [(at, at + 1, sign), (at + 1, at, -sign)] {
                let ((totals, first), (next_totals, next_first)) = (&stages[from], &stages[to]);
                for (total, variable) in totals.clone().zip(*first..) {
                    for digit in self.candidates[cell.index()] {
                        let next = total + sign * i32::from(digit.get());
                        let next_variable = next_first + next - next_totals.start();
                        let clause = [-variable, -self.variable(cell, digit), next_variable];
                        add(&clause[..if next_totals.contains(&next) { 3 } else { 2 }]);
                    }
                }
            }
        }
    }
}

type Add<'a> = &'a mut dyn FnMut(&[i32]);

impl fmt::Display for Encoding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, size) = (self.board.shape(), self.board.shape().size());
        let (rows, columns, cells) = (shape.box_rows(), shape.box_columns(), shape.cells());
        write!(f, "c A {size}x{size} Sudoku")?;
        if self.board.rules().is_plain() {
            writeln!(f, ", with boxes of {rows} rows and {columns} columns.")?;
        } else {
            writeln!(f, " variant. The clauses of its rules come last, with")?;
            writeln!(f, "c further variables for the running totals of its sums.")?;
        }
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
