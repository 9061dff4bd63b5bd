use std::fmt;
use std::ops::ControlFlow;

use ninefold_core::{
    Ambiguity, Candidates, Cell, Defect, Digit, End, Grid, Limits, Solution, Solver, Unit,
};
use ninefold_simd::Simd;

use crate::candidate::{CandidateSet, Effect};
use crate::orders::{homes_of, units_holding};
use crate::slots::Slots;
use crate::{Candidate, Cells};

/// The solution of a puzzle that has exactly one.
///
/// # Errors
///
/// It has none, or several.
pub fn only_solution(puzzle: &Grid) -> Result<Solution, Defect> {
    let mut solutions = Vec::new();
    let report = Simd::new().list(puzzle, Limits::UNIQUE, &mut |solution| {
        solutions.push(*solution);
        ControlFlow::Continue(())
    });
    match (report.end(), &solutions[..]) {
        (End::Invalid(clash), _) => Err(Defect::Invalid(clash)),
        (_, []) => Err(Defect::Unsolvable),
        (_, &[solution]) => Ok(solution),
        (_, [a, b, ..]) => Err(Defect::Multiple(Some(Ambiguity::between(a.into(), b.into())))),
    }
}

/// A puzzle with one solution, part way through a solve: its digits and its pencil marks.
///
/// The marks are held three ways, by cell, by digit and by unit, so that each technique can read
/// them in the shape that suits it. Positions are equal whichever of their digits are clues.
#[derive(Clone)]
pub struct Position {
    grid: Grid,
    by_cell: [Candidates; 81],
    by_digit: CandidateSet,
    by_unit: [[Slots; 9]; 27],
    blanks: [Slots; 27],
    /// The filled cells that are known not to be clues.
    entries: Cells,
    /// The solution, if it takes the marks to single it out.
    solution_by_marks: Option<Solution>,
}

impl Position {
    /// The start of `puzzle`, with every candidate that its clues allow.
    ///
    /// # Errors
    ///
    /// The puzzle does not have exactly one solution.
    pub fn new(puzzle: &Grid) -> Result<Position, Defect> {
        only_solution(puzzle)?;
        Ok(Position::assume_unique(puzzle))
    }

    /// `puzzle` with a player's pencil marks, one set for each cell in reading order.
    ///
    /// Marks in filled cells, and marks that a digit on the grid rules out, are dropped.
    ///
    /// # Errors
    ///
    /// The puzzle does not have exactly one solution, or the marks of a cell lack its true digit
    /// and so leave none.
    pub fn with_marks(puzzle: &Grid, marks: &[Candidates; 81]) -> Result<Position, Defect> {
        let (solution, position) = (only_solution(puzzle)?, Position::marked(puzzle, marks));
        let is_kept = |cell| {
            puzzle.get(cell).is_some() || position.candidates(cell).contains(solution.get(cell))
        };
        Cell::ALL.into_iter().all(is_kept).then_some(position).ok_or(Defect::Unsolvable)
    }

    /// A puzzle whose pencil marks are givens, so that its digits alone may have many solutions.
    ///
    /// `solution` is the only one that the digits and the marks allow, which the caller has proved;
    /// with any other, the results mean nothing. Techniques that argue from uniqueness are not used.
    pub fn with_given_marks(
        puzzle: &Grid,
        marks: &[Candidates; 81],
        solution: &Solution,
    ) -> Position {
        Position { solution_by_marks: Some(*solution), ..Position::marked(puzzle, marks) }
    }

    /// Like [`Position::new`], for a puzzle that is already known to have exactly one solution.
    ///
    /// With any other grid, every method still returns, but its result means nothing.
    pub fn assume_unique(puzzle: &Grid) -> Position {
        Position::marked(puzzle, &[Candidates::ALL; 81])
    }

    /// The same position, as reached from `puzzle`, so that its other digits are not clues.
    ///
    /// Avoidable rectangles need to know. Otherwise, every digit that a position is made with counts
    /// as a clue. Nothing changes unless `puzzle` is part of this grid, and has one solution.
    #[must_use]
    pub fn reached_from(mut self, puzzle: &Grid) -> Position {
        let is_part = puzzle.clues().all(|(cell, digit)| self.grid.get(cell) == Some(digit));
        if is_part && (*puzzle == self.grid || only_solution(puzzle).is_ok()) {
            let filled = self.grid.clues().map(|(cell, _)| cell);
            self.entries = filled.filter(|&cell| puzzle.get(cell).is_none()).collect();
        }
        self
    }

    fn marked(grid: &Grid, marks: &[Candidates; 81]) -> Position {
        let mut placed = [Candidates::NONE; 27];
        for (cell, digit) in grid.clues() {
            homes_of(cell).iter().for_each(|(unit, _)| placed[unit.index()].insert(digit));
        }
        let mut position = Position {
            grid: *grid,
            by_cell: [Candidates::NONE; 81],
            by_digit: CandidateSet::NONE,
            by_unit: [[Slots::NONE; 9]; 27],
            blanks: [Slots::NONE; 27],
            entries: Cells::NONE,
            solution_by_marks: None,
        };
        for cell in Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none()) {
            let ruled_out = homes_of(cell).map(|(unit, _)| placed[unit.index()]);
            position.open(cell, ruled_out.into_iter().fold(marks[cell.index()], |a, b| a - b));
        }
        position
    }

    fn open(&mut self, cell: Cell, digits: Candidates) {
        self.by_cell[cell.index()] = digits;
        let homes = homes_of(cell);
        homes.iter().for_each(|(unit, slot)| self.blanks[unit.index()].0 |= 1 << slot);
        for digit in digits {
            self.by_digit[digit] |= cell;
            for (unit, slot) in homes {
                self.by_unit[unit.index()][digit.index()].0 |= 1 << slot;
            }
        }
    }

    /// The clues, and the digits placed so far.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The filled cells that are not clues: those placed since the position was made, or since the
    /// puzzle that it was [reached from](Position::reached_from).
    #[inline]
    pub fn entries(&self) -> Cells {
        self.entries
    }

    /// The pencil marks of `cell`. A filled cell has none.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> Candidates {
        self.by_cell[cell.index()]
    }

    /// The cells that have `digit` as a pencil mark.
    #[inline]
    pub fn places(&self, digit: Digit) -> Cells {
        self.by_digit[digit]
    }

    /// Whether the pencil marks are part of the puzzle, as in [`Position::with_given_marks`].
    #[inline]
    pub fn marks_are_givens(&self) -> bool {
        self.solution_by_marks.is_some()
    }

    /// The solution. Only a wrong promise to [`Position::assume_unique`] leaves none.
    pub fn solution(&self) -> Option<Solution> {
        self.solution_by_marks.or_else(|| only_solution(&self.grid).ok())
    }

    /// Whether every cell is filled.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.grid.is_full()
    }

    pub(crate) fn perform(&mut self, effect: &Effect) {
        match effect {
            Effect::Place(candidate) => self.place(*candidate),
            Effect::Remove(candidates) => {
                for digit in Digit::ALL {
                    candidates[digit].iter().for_each(|cell| self.remove(cell, digit));
                }
            }
        }
    }

    /// Takes over the placements and eliminations of `other`, a position of the same puzzle.
    pub(crate) fn catch_up_with(&mut self, other: &Position) {
        for (cell, digit) in other.grid.clues() {
            if self.grid.get(cell).is_none() {
                self.place(Candidate::new(cell, digit));
            }
        }
        self.perform(&Effect::Remove(self.marks() - other.marks()));
    }

    pub(crate) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.grid.set(cell, digit);
        self.entries |= cell;
        self.candidates(cell).iter().for_each(|other| self.remove(cell, other));
        (self.places(digit) & Cells::peers_of(cell))
            .iter()
            .for_each(|peer| self.remove(peer, digit));
        for (unit, slot) in homes_of(cell) {
            self.blanks[unit.index()].0 &= !(1 << slot);
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: Cell, digit: Digit) {
        self.by_cell[cell.index()].remove(digit);
        self.by_digit[digit] -= cell;
        for (unit, slot) in homes_of(cell) {
            self.by_unit[unit.index()][digit.index()].0 &= !(1 << slot);
        }
    }

    /// Every pencil mark.
    #[inline]
    pub(crate) fn marks(&self) -> CandidateSet {
        self.by_digit
    }

    /// The pencil marks for `digits` in `cells`.
    #[inline]
    pub(crate) fn marks_in(
        &self,
        cells: impl Into<Cells>,
        digits: impl Into<Candidates>,
    ) -> CandidateSet {
        CandidateSet::new(cells, digits) & self.by_digit
    }

    /// The digits that at least one of `cells` may hold.
    #[inline]
    pub(crate) fn digits_in(&self, cells: Cells) -> Candidates {
        cells.iter().fold(Candidates::NONE, |digits, cell| digits | self.candidates(cell))
    }

    /// For each digit, where in `unit` it may go.
    #[inline]
    pub(crate) fn slots_by_digit(&self, unit: Unit) -> &[Slots; 9] {
        &self.by_unit[unit.index()]
    }

    /// For each cell of `unit`, the digits that it may hold.
    #[inline]
    pub(crate) fn digits_by_slot(&self, unit: Unit) -> [Slots; 9] {
        std::array::from_fn(|slot| self.candidates(unit.cells()[slot]).into())
    }

    /// Where in `unit` `digit` may go.
    #[inline]
    pub(crate) fn slots(&self, unit: Unit, digit: Digit) -> Slots {
        self.by_unit[unit.index()][digit.index()]
    }

    /// The empty cells of `unit`.
    #[inline]
    pub(crate) fn blanks(&self, unit: Unit) -> Slots {
        self.blanks[unit.index()]
    }

    /// The cells that have exactly `count` candidates, from 1 to 3.
    #[inline]
    pub(crate) fn cells_with(&self, count: usize) -> Cells {
        let mut at_least = [Cells::ALL, Cells::NONE, Cells::NONE, Cells::NONE, Cells::NONE];
        for digit in Digit::ALL {
            for seen in (0..=count).rev() {
                at_least[seen + 1] |= at_least[seen] & self.places(digit);
            }
        }
        at_least[count] - at_least[count + 1]
    }

    /// The cells that may hold every one of `digits`.
    #[inline]
    pub(crate) fn cells_holding(&self, digits: Candidates) -> Cells {
        digits.iter().fold(Cells::ALL, |cells, digit| cells & self.places(digit))
    }

    /// The two places of `digit` in `unit`, if it has exactly two.
    #[inline]
    pub(crate) fn conjugates(&self, unit: Unit, digit: Digit) -> Option<[Cell; 2]> {
        let slots = self.slots(unit, digit);
        let ends = || [slots.0.trailing_zeros(), slots.0.ilog2()];
        (slots.len() == 2).then(|| ends().map(|slot| unit.cells()[slot as usize]))
    }

    /// A unit in which `cells` are the only places for `digit`. A line is preferred to a box.
    pub(crate) fn unit_confining(&self, digit: Digit, cells: Cells) -> Option<Unit> {
        units_holding(cells).filter(|&unit| self.places(digit) & unit == cells).last()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.grid, self.by_digit, self.solution_by_marks)
            == (other.grid, other.by_digit, other.solution_by_marks)
    }
}

impl Eq for Position {}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = self.by_cell.map(|digits| digits.to_string());
        f.debug_struct("Position").field("grid", &self.grid).field("marks", &marks).finish()
    }
}
