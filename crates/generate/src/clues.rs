//! Quick answers to the question: can this clue be spared?

use ninefold_core::{Candidates, Cell, Digit, Grid, Solution, Unit};

/// A set of cells: bit `i` stands for the cell with index `i`.
type Cells = u128;

const fn set_of(cells: &[Cell]) -> Cells {
    match cells {
        [] => 0,
        [first, rest @ ..] => 1 << first.index() | set_of(rest),
    }
}

static PEERS: [Cells; 81] = {
    let (mut peers, mut index) = ([0; 81], 0);
    while index < 81 {
        peers[index] = set_of(Cell::ALL[index].peers());
        index += 1;
    }
    peers
};

static UNITS: [Cells; 27] = {
    let (mut units, mut index) = ([0; 27], 0);
    while index < 27 {
        units[index] = set_of(Unit::ALL[index].cells());
        index += 1;
    }
    units
};

/// What a second solution could do instead of putting a removed clue back. It must do one of these
/// placements, so the clue is spare if none of them leads to a solution.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Alternatives {
    /// Put another digit in the clue's cell.
    Digits(Cell, Candidates),
    /// Put the clue's digit in another cell of one of its units.
    Places(Cells, Digit),
}

impl Iterator for Alternatives {
    type Item = (Cell, Digit);

    #[inline]
    fn next(&mut self) -> Option<(Cell, Digit)> {
        match self {
            Alternatives::Digits(cell, digits) => {
                let digit = digits.iter().next()?;
                digits.remove(digit);
                Some((*cell, digit))
            }
            Alternatives::Places(cells, digit) => {
                let cell = Cell::new(cells.trailing_zeros() as usize)?;
                *cells &= *cells - 1;
                Some((cell, *digit))
            }
        }
    }
}

/// What can be said of a clue without a search.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Verdict {
    /// The other clues force it.
    Spare,
    /// Without it there is a second solution.
    Needed,
    /// It takes a search to tell.
    Unclear(Alternatives),
}

/// Some cells of a solution, chosen as clues.
#[derive(Clone, Debug)]
pub(crate) struct Clues {
    puzzle: Grid,
    solution: Solution,
    given: Cells,
    /// The nine cells that each digit has in the solution.
    homes: [Cells; 9],
}

impl Clues {
    pub(crate) fn new(puzzle: Grid, solution: Solution) -> Clues {
        let (mut given, mut homes) = (0, [0; 9]);
        for cell in Cell::ALL {
            given |= Cells::from(puzzle.get(cell).is_some()) << cell.index();
            homes[solution.get(cell).index()] |= 1 << cell.index();
        }
        Clues { puzzle, solution, given, homes }
    }

    pub(crate) fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    pub(crate) fn solution(&self) -> &Solution {
        &self.solution
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        self.puzzle.clear(cell);
        self.given &= !(1 << cell.index());
    }

    pub(crate) fn restore(&mut self, cell: Cell) {
        self.puzzle.set(cell, self.solution.get(cell));
        self.given |= 1 << cell.index();
    }

    /// Judges the clue that has just been removed from `cell`.
    pub(crate) fn judge(&self, cell: Cell) -> Verdict {
        let digit = self.solution.get(cell);
        let seen = PEERS[cell.index()] & self.given;
        let mut rivals = Candidates::from_bits(
            (0..9).fold(0, |bits, index| bits | u16::from(self.homes[index] & seen == 0) << index),
        );
        rivals.remove(digit);
        if rivals.is_empty() {
            return Verdict::Spare;
        }
        let elsewhere = self.open_cells(digit) & PEERS[cell.index()];
        let [row, column, square] = cell.units().map(|unit| UNITS[unit.index()] & elsewhere);
        if (row == 0) | (column == 0) | (square == 0) {
            return Verdict::Spare;
        }
        if rivals.iter().any(|rival| self.can_trade(cell, digit, rival)) {
            return Verdict::Needed;
        }
        let fewest = [row, column, square].into_iter().min_by_key(|cells| cells.count_ones());
        Verdict::Unclear(match fewest {
            Some(cells) if (cells.count_ones() as usize) < rivals.len() => {
                Alternatives::Places(cells, digit)
            }
            _ => Alternatives::Digits(cell, rivals),
        })
    }

    /// The blank cells that see no clue with `digit`.
    fn open_cells(&self, digit: Digit) -> Cells {
        let (mut sources, mut closed) = (self.homes[digit.index()] & self.given, self.given);
        while sources != 0 {
            closed |= PEERS[sources.trailing_zeros() as usize];
            sources &= sources - 1;
        }
        !closed
    }

    /// Whether two digits can trade places, starting at `cell`, without touching a clue.
    ///
    /// Changing one of them forces a change in each peer that holds the other, and so on. If the
    /// chain closes among blank cells, the result is a second solution.
    fn can_trade(&self, cell: Cell, digit: Digit, rival: Digit) -> bool {
        let mut unchanged = self.homes[digit.index()] | self.homes[rival.index()];
        let mut pending: Cells = 1 << cell.index();
        while pending != 0 && pending & self.given == 0 {
            let next = pending.trailing_zeros() as usize;
            unchanged &= !pending;
            pending = pending & (pending - 1) | PEERS[next] & unchanged;
        }
        pending == 0
    }
}
