//! The first stage: naked and hidden singles, and a guess in the cell with the fewest candidates.
//!
//! No candidates are stored. Each sweep over the blank cells works them out from the digits that
//! each unit holds, so a placement changes three words, and is as cheap to take back.

use std::ops::ControlFlow::{self, Break, Continue};

use ninefold_core::search::Tally;
use ninefold_core::{Board, Candidates, Cell, Shape};

use crate::learn::Literal;

/// A set of digits for each unit. There is room for any `u8`, which spares the bounds checks.
#[derive(Clone, Debug)]
struct UnitSets([u32; 256]);

ninefold_core::impl_default!(UnitSets, UnitSets([0; 256]));

/// How many more dead ends each solution allows, since this stage is much the quicker at counting, and
/// how many can be saved up. Unit tests hand over in the middle of a count.
const PER_SOLUTION: u32 = if cfg!(test) { 0 } else { 20 };
const MOST_SAVED: u32 = 20_000;

/// Why the search ended early.
pub(crate) enum Stop {
    /// The tally has had enough.
    Limit,
    /// It has met too many dead ends.
    Stuck,
}

#[derive(Clone, Copy, Debug)]
struct Blank {
    cell: u16,
    units: [u8; 3],
    marks: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Singles {
    /// Every cell of the latest board's shape, as if it were blank.
    cells: Vec<Blank>,
    shape: Option<Shape>,
    /// The puzzle's blanks. The first `left` are still blank; the rest were filled last to first.
    blanks: Vec<Blank>,
    left: usize,
    digits: Vec<u8>,
    held: UnitSets,
    /// The digits that have at least one place, and at least two, by the latest sweep.
    once: UnitSets,
    twice: UnitSets,
    units: usize,
    all_digits: u32,
    guesses: Vec<Literal>,
    /// Those that led to the latest solution, if there was one.
    pub(crate) latest: Vec<Literal>,
    /// How many more dead ends it may meet.
    patience: u32,
}

/// No solution is left.
struct DeadEnd;

impl Singles {
    pub(crate) fn search(
        &mut self,
        board: &Board,
        patience: u32,
        tally: &mut Tally<'_>,
    ) -> ControlFlow<Stop> {
        self.patience = patience;
        self.guesses.clear();
        self.latest.clear();
        self.load(board);
        match self.propagate() {
            Ok(()) => self.guess(tally),
            Err(DeadEnd) => Continue(()),
        }
    }

    fn load(&mut self, board: &Board) {
        let shape = board.shape();
        if self.shape.replace(shape) != Some(shape) {
            (self.units, self.all_digits) =
                (3 * shape.size(), Candidates::up_to(shape.size()).bits());
            let units = |cell| [0, 1, 2].map(|at| board.rules().units_of(cell)[at].index() as u8);
            let marks = self.all_digits;
            let blank = |cell: Cell| Blank { cell: cell.index() as u16, units: units(cell), marks };
            self.cells = shape.all_cells().map(blank).collect();
        }
        board.values().clone_into(&mut self.digits);
        self.held.0[..self.units].fill(0);
        self.blanks.clone_from(&self.cells);
        self.left = 0;
        // Where the clues stand cannot be predicted, so this loop does not branch on it.
        for (&cell, &clue) in self.cells.iter().zip(board.values()) {
            self.blanks[self.left] = cell;
            self.left += usize::from(clue == 0);
            for unit in cell.units {
                self.held.0[usize::from(unit)] |= Candidates::of_value(clue).bits();
            }
        }
        if let Some(marks) = board.marks() {
            for blank in &mut self.blanks[..self.left] {
                blank.marks = marks[usize::from(blank.cell)].bits();
            }
        }
    }

    /// Tries each candidate of the tightest cell.
    fn guess(&mut self, tally: &mut Tally<'_>) -> ControlFlow<Stop> {
        let Some(tightest) = self.tightest() else {
            self.latest.clone_from(&self.guesses);
            self.patience += if self.patience < MOST_SAVED { PER_SOLUTION } else { 0 };
            return tally.solution(&self.digits).map_break(|()| Stop::Limit);
        };
        // At the end of the list, the cell stays where it is while the others are filled.
        let (before, last) = (self.left, self.left - 1);
        self.blanks.swap(tightest, last);
        for digit in Candidates::from_bits(self.candidates(self.blanks[last])).iter() {
            tally.node().map_break(|()| Stop::Limit)?;
            self.guesses.push(Literal::holds(self.blanks[last].cell.into(), digit.index()));
            self.place(last, 1 << digit.index());
            let outcome = match self.propagate() {
                Ok(()) => self.guess(tally),
                Err(DeadEnd) if self.patience == 0 => Break(Stop::Stuck),
                Err(DeadEnd) => {
                    self.patience -= 1;
                    Continue(())
                }
            };
            self.undo_to(before);
            self.guesses.pop();
            outcome?;
        }
        Continue(())
    }

    fn tightest(&self) -> Option<usize> {
        let (mut tightest, mut fewest) = (None, u32::MAX);
        for (at, &blank) in self.blanks[..self.left].iter().enumerate() {
            match self.candidates(blank).count_ones() {
                2 => return Some(at),
                count if count < fewest => (tightest, fewest) = (Some(at), count),
                _ => {}
            }
        }
        tightest
    }

    /// Places singles until there are none.
    fn propagate(&mut self) -> Result<(), DeadEnd> {
        loop {
            let before = self.left;
            self.place_naked_singles()?;
            // While naked singles come thick and fast, hidden ones are not worth looking for.
            if 4 * self.left > 3 * before {
                self.place_hidden_singles()?;
            }
            if self.left == before || self.left == 0 {
                return Ok(());
            }
        }
    }

    fn place_naked_singles(&mut self) -> Result<(), DeadEnd> {
        for at in (0..self.left).rev() {
            let digits = self.candidates(self.blanks[at]);
            if digits & digits.wrapping_sub(1) == 0 {
                if digits == 0 {
                    return Err(DeadEnd);
                }
                self.place(at, digits);
            }
        }
        Ok(())
    }

    fn place_hidden_singles(&mut self) -> Result<(), DeadEnd> {
        // A digit that a unit holds counts as having two places in it.
        self.once.0[..self.units].copy_from_slice(&self.held.0[..self.units]);
        self.twice.0[..self.units].copy_from_slice(&self.held.0[..self.units]);
        for &blank in &self.blanks[..self.left] {
            let digits = self.candidates(blank);
            for unit in blank.units.map(usize::from) {
                self.twice.0[unit] |= self.once.0[unit] & digits;
                self.once.0[unit] |= digits;
            }
        }
        let everywhere =
            |sets: &UnitSets| sets.0[..self.units].iter().fold(!0, |all, set| all & set);
        if everywhere(&self.once) != self.all_digits {
            return Err(DeadEnd);
        } else if everywhere(&self.twice) == self.all_digits {
            return Ok(());
        }
        for at in (0..self.left).rev() {
            let blank = self.blanks[at];
            let [row, column, square] = blank.units.map(|unit| self.twice.0[usize::from(unit)]);
            let lone = self.candidates(blank) & !(row & column & square);
            if lone != 0 {
                if !lone.is_power_of_two() {
                    return Err(DeadEnd);
                }
                self.place(at, lone);
            }
        }
        Ok(())
    }

    #[inline]
    fn candidates(&self, blank: Blank) -> u32 {
        let [row, column, square] = blank.units.map(|unit| self.held.0[usize::from(unit)]);
        blank.marks & !(row | column | square)
    }

    /// Fills `blanks[at]` with the digit whose bit this is. The last blank takes its place.
    #[inline]
    fn place(&mut self, at: usize, bit: u32) {
        let blank = self.blanks[at];
        self.digits[usize::from(blank.cell)] = bit.trailing_zeros() as u8 + 1;
        blank.units.into_iter().for_each(|unit| self.held.0[usize::from(unit)] |= bit);
        self.left -= 1;
        self.blanks.swap(at, self.left);
    }

    fn undo_to(&mut self, left: usize) {
        for blank in &self.blanks[self.left..left] {
            let bit = Candidates::of_value(self.digits[usize::from(blank.cell)]).bits();
            blank.units.into_iter().for_each(|unit| self.held.0[usize::from(unit)] &= !bit);
        }
        self.left = left;
    }
}
