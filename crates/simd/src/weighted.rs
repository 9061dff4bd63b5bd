//! The way out of traps: a scalar search that learns where the trouble is.
//!
//! In a sparse grid a contradiction can hide in a few units while the search for the smallest cell
//! fills in the rest, again and again. This search sees Sudoku as 324 constraints: each cell needs
//! a digit, and each unit needs each digit. It adds one to a constraint's weight whenever that runs
//! out of options, and branches on the fewest options for the weight, so it is drawn to the
//! trouble. The rule is dom/wdeg, from Boussemart, Hemery, Lecoutre and Sais (2004).

use std::ops::ControlFlow;

use ninefold_core::{Candidates, Cell, Digit, End, Grid, Limits, Unit};

use crate::tally::{Listener, Tally};

/// The 81 cells, then nine digits for each of the 27 units.
const CONSTRAINTS: usize = 81 + 27 * 9;

/// Stands for the number of options of a constraint that is already met.
const MET: u8 = u8::MAX;

/// The four constraints that `digit` in `cell` meets.
fn constraints_of(cell: Cell, digit: Digit) -> [usize; 4] {
    let [row, column, square] = cell.units().map(|unit| 81 + unit.index() * 9 + digit.index());
    [cell.index(), row, column, square]
}

/// The nine placements that would meet `constraint`.
fn placements_for(constraint: usize) -> [(Cell, Digit); 9] {
    match constraint.checked_sub(81) {
        None => Digit::ALL.map(|digit| (Cell::ALL[constraint], digit)),
        Some(rest) => Unit::ALL[rest / 9].cells().map(|cell| (cell, Digit::ALL[rest % 9])),
    }
}

#[derive(Clone, Copy)]
struct Position {
    grid: Grid,
    candidates: [Candidates; 81],
    options: [u8; CONSTRAINTS],
}

impl Position {
    /// `None` if the clues clash.
    fn new(grid: &Grid) -> Option<Position> {
        let mut position = Position {
            grid: Grid::EMPTY,
            candidates: [Candidates::ALL; 81],
            options: [9; CONSTRAINTS],
        };
        for (cell, digit) in grid.clues() {
            position.is_open(cell, digit).then(|| position.place(cell, digit))?;
        }
        Some(position)
    }

    fn is_open(&self, cell: Cell, digit: Digit) -> bool {
        self.candidates[cell.index()].contains(digit)
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        self.grid.set(cell, digit);
        for own in self.candidates[cell.index()] {
            self.eliminate(cell, own);
        }
        for &peer in cell.peers() {
            if self.is_open(peer, digit) {
                self.eliminate(peer, digit);
            }
        }
        for constraint in constraints_of(cell, digit) {
            self.options[constraint] = MET;
        }
    }

    fn eliminate(&mut self, cell: Cell, digit: Digit) {
        self.candidates[cell.index()].remove(digit);
        for constraint in constraints_of(cell, digit) {
            self.options[constraint] -= 1;
        }
    }
}

/// Guesses before the first fresh start. Each later attempt gets half as many again.
const FIRST_ATTEMPT: u64 = 32;

/// Why a search stopped before it had tried everything.
enum Stop {
    End(End),
    Restart,
}

pub(crate) struct Weighted<'a> {
    weights: [u64; CONSTRAINTS],
    tally: &'a mut Tally,
    limits: Limits,
    each: Listener<'a>,
    /// The node count at which to start afresh, until there is a solution that it would find twice.
    restart_at: u64,
}

impl<'a> Weighted<'a> {
    pub(crate) fn new(tally: &'a mut Tally, limits: Limits, each: Listener<'a>) -> Weighted<'a> {
        Weighted { weights: [1; CONSTRAINTS], tally, limits, each, restart_at: 0 }
    }

    /// Finishes a trapped search of `puzzle`, which still has `guesses` to try.
    pub(crate) fn finish(
        &mut self,
        puzzle: &Grid,
        mut guesses: impl Iterator<Item = Grid>,
    ) -> ControlFlow<End> {
        // With no solution to skip, one proof from the top beats one for each guess.
        if self.tally.count == 0 {
            return self.search_with_restarts(puzzle);
        }
        guesses.try_for_each(|guess| {
            self.tally.guess(self.limits)?;
            self.search_with_restarts(&guess)
        })
    }

    /// The early guesses are made before the weights know anything, so they are soon made again.
    fn search_with_restarts(&mut self, grid: &Grid) -> ControlFlow<End> {
        let Some(position) = Position::new(grid) else { return ControlFlow::Continue(()) };
        let mut attempt = FIRST_ATTEMPT;
        loop {
            self.restart_at = self.tally.nodes + attempt;
            match self.search(position) {
                ControlFlow::Continue(()) => return ControlFlow::Continue(()),
                ControlFlow::Break(Stop::End(end)) => return ControlFlow::Break(end),
                ControlFlow::Break(Stop::Restart) => attempt += attempt / 2,
            }
        }
    }

    fn search(&mut self, mut position: Position) -> ControlFlow<Stop> {
        loop {
            let fewest = position.options.iter().fold(MET, |fewest, &options| fewest.min(options));
            match fewest {
                MET => {
                    self.restart_at = u64::MAX;
                    return self
                        .tally
                        .found(position.grid, self.limits, self.each)
                        .map_break(Stop::End);
                }
                0 => break,
                1 => place_singles(&mut position),
                _ => return self.branch(&position),
            }
        }
        for (weight, &options) in self.weights.iter_mut().zip(&position.options) {
            *weight += u64::from(options == 0);
        }
        ControlFlow::Continue(())
    }

    fn branch(&mut self, position: &Position) -> ControlFlow<Stop> {
        if self.tally.nodes >= self.restart_at {
            return ControlFlow::Break(Stop::Restart);
        }
        for (cell, digit) in placements_for(self.most_troubled(position)) {
            if position.is_open(cell, digit) {
                self.tally.guess(self.limits).map_break(Stop::End)?;
                let mut child = *position;
                child.place(cell, digit);
                self.search(child)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The unmet constraint with the smallest options ÷ weight.
    fn most_troubled(&self, position: &Position) -> usize {
        let (mut best, mut best_options, mut best_weight) = (0, 1, 0);
        for (constraint, (&options, &weight)) in
            position.options.iter().zip(&self.weights).enumerate()
        {
            if (options != MET) & (u64::from(options) * best_weight < best_options * weight) {
                (best, best_options, best_weight) = (constraint, options.into(), weight);
            }
        }
        best
    }
}

/// Meets each constraint that has one option left.
fn place_singles(position: &mut Position) {
    for constraint in 0..CONSTRAINTS {
        if position.options[constraint] == 1 {
            let only =
                placements_for(constraint).into_iter().find(|&(c, d)| position.is_open(c, d));
            let (cell, digit) = only.expect("the count of options is exact");
            position.place(cell, digit);
        }
    }
}
