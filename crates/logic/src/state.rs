//! The digits and pencil marks that finders read.

use std::ops::{ControlFlow, Deref};
use std::sync::Arc;

use ninefold_core::search::Need;
use ninefold_core::{
    Ambiguity, Board, Candidates, Cell, Defect, Digit, Grid, GridRef, Limits, Solution, Solver,
    Unit,
};
use ninefold_simd::Simd;

use crate::{Candidate, CandidateSet, Cells, Effect, Geometry, Group, Layout, Slots, Table};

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
    match &solutions[..] {
        [a, b] => Err(Defect::Multiple(Some(Ambiguity::between(a.into(), b.into())))),
        _ => report.into_only_solution(),
    }
}

/// A board part way through a solve. It dereferences to its [`Layout`].
///
/// The marks are held three ways, by cell, by digit and by unit, so that each technique can read
/// them in the shape that suits it.
#[derive(Clone)]
pub(crate) struct State<G: Geometry> {
    layout: G::Shared<Layout<G>>,
    /// The clues and the digits placed so far in reading order, where 0 is a blank.
    values: G::PerCell<u8>,
    by_cell: G::PerCell<Candidates>,
    by_digit: CandidateSet<G>,
    by_unit: G::PerUnit<G::PerDigit<Slots>>,
    blanks: G::PerUnit<Slots>,
    /// The empty cells.
    pub(crate) open: Cells<G>,
    /// The filled cells that are known not to be clues.
    pub(crate) entries: Cells<G>,
    /// Whether it takes the marks to single out the solution.
    pub(crate) marks_are_givens: bool,
    pub(crate) known_solution: Option<Arc<Board>>,
}

impl<G: Geometry> Deref for State<G> {
    type Target = Layout<G>;

    fn deref(&self) -> &Layout<G> {
        &self.layout
    }
}

impl<G: Geometry> State<G> {
    /// The start of `puzzle`, whose rules are those of `layout`.
    pub(crate) fn new(layout: G::Shared<Layout<G>>, puzzle: GridRef) -> State<G> {
        let (values, marks) = (&puzzle.values()[..layout.shape().cells()], puzzle.marks());
        let mut state: State<G> = State {
            values: Table::of(values),
            by_cell: layout.per_cell(Candidates::NONE),
            by_digit: CandidateSet::none(),
            by_unit: layout.per_unit(Table::filled(Slots::NONE, 0)),
            blanks: layout.per_unit(Slots::NONE),
            open: Cells::NONE,
            entries: Cells::NONE,
            marks_are_givens: marks.is_some(),
            known_solution: None,
            layout: layout.clone(),
        };
        let clue = |cell: Cell| Candidates::of_value(values[cell.index()]);
        let mut placed = layout.per_unit(Candidates::NONE);
        for cell in layout.shape().all_cells().filter(|cell| values[cell.index()] != 0) {
            layout.units_of(cell).for_each(|unit| placed[unit.index()] |= clue(cell));
        }
        for cell in layout.shape().all_cells().filter(|cell| values[cell.index()] == 0) {
            let mut digits = marks.map_or(layout.digits(), |marks| marks[cell.index()]);
            layout.units_of(cell).for_each(|unit| digits -= placed[unit.index()]);
            layout.strays(cell).iter().for_each(|peer| digits -= clue(peer));
            state.by_cell[cell.index()] = digits;
            state.open.insert(cell);
            let homes = layout.homes_of(cell);
            homes.iter().for_each(|(unit, slot)| state.blanks[unit.index()].0 |= 1 << slot);
            for digit in digits {
                state.by_digit[digit].insert(cell);
                for (unit, slot) in homes {
                    state.by_unit[unit.index()][digit.index()].0 |= 1 << slot;
                }
            }
        }
        state
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[cell.index()])
    }

    pub(crate) fn board(&self) -> Board {
        let board = Board::under(self.rules.clone()).with_values(self.values.as_ref());
        board.expect("they fit their rules")
    }

    /// The one that was given, or else that of a classic grid, which is quickly found.
    pub(crate) fn solution(&self) -> Option<Board> {
        let found = || only_solution(&GridRef::from(&self.board()).classic()?).ok();
        self.known_solution.as_deref().cloned().or_else(|| Some(found()?.grid().into()))
    }

    /// The pencil marks of `cell`. A filled cell has none.
    pub(crate) fn candidates(&self, cell: Cell) -> Candidates {
        self.by_cell[cell.index()]
    }

    /// The cells that have `digit` as a pencil mark.
    pub(crate) fn places(&self, digit: Digit) -> Cells<G> {
        self.by_digit[digit]
    }

    pub(crate) fn places_in(&self, unit: Unit, digit: Digit) -> Cells<G> {
        self.places(digit) & self.cells(unit)
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    pub(crate) fn perform(&mut self, effect: &Effect<G>) {
        match effect {
            Effect::Place(candidate) => self.place(*candidate),
            Effect::Remove(candidates) => {
                for digit in self.each_digit() {
                    candidates[digit].iter().for_each(|cell| self.remove(cell, digit));
                }
            }
        }
    }

    /// Takes over the placements and eliminations of `other`, a state of the same puzzle.
    pub(crate) fn catch_up_with(&mut self, other: &State<G>) {
        for cell in other.entries - self.entries {
            other.get(cell).into_iter().for_each(|digit| self.place(Candidate::new(cell, digit)));
        }
        self.perform(&Effect::Remove(self.marks() - other.marks()));
    }

    pub(crate) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.values[cell.index()] = digit.get();
        self.open.remove(cell);
        self.entries.insert(cell);
        let size = self.size();
        for other in std::mem::take(&mut self.by_cell[cell.index()]) {
            self.by_digit[other].remove(cell);
        }
        for (unit, slot) in self.layout.homes_of(cell) {
            self.blanks[unit.index()].0 &= !(1 << slot);
            let by_digit = &mut self.by_unit[unit.index()].as_mut()[..size];
            by_digit.iter_mut().for_each(|slots| slots.0 &= !(1 << slot));
        }
        for peer in self.places(digit) & self.peers(cell) {
            self.remove(peer, digit);
        }
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: Cell, digit: Digit) {
        self.by_cell[cell.index()].remove(digit);
        self.by_digit[digit].remove(cell);
        for (unit, slot) in self.layout.homes_of(cell) {
            self.by_unit[unit.index()][digit.index()].0 &= !(1 << slot);
        }
    }

    /// Every pencil mark.
    pub(crate) fn marks(&self) -> CandidateSet<G> {
        self.by_digit
    }

    /// The pencil marks for `digits` in `cells`.
    pub(crate) fn marks_in(
        &self,
        cells: impl Into<Cells<G>>,
        digits: impl Into<Candidates>,
    ) -> CandidateSet<G> {
        let (mut marks, cells) = (CandidateSet::none(), cells.into());
        digits.into().iter().for_each(|digit| marks[digit] = self.by_digit[digit] & cells);
        marks
    }

    /// Every candidate that would meet `need` on an empty board.
    pub(crate) fn ways(&self, need: Need) -> CandidateSet<G> {
        match need {
            Need::Cell(cell) => CandidateSet::new(cell, self.digits()),
            Need::Unit(unit, digit) => CandidateSet::new(self.cells(unit), digit),
        }
    }

    /// The pencil marks of `digit` that see all its places in `cells`.
    pub(crate) fn seeing(&self, cells: Cells<G>, digit: Digit) -> Cells<G> {
        self.places(digit) & self.common_peers(self.places(digit) & cells)
    }

    /// The same for each of `digits`.
    pub(crate) fn all_seeing(&self, cells: Cells<G>, digits: Candidates) -> CandidateSet<G> {
        let mut seeing = CandidateSet::none();
        digits.iter().for_each(|digit| seeing[digit] = self.seeing(cells, digit));
        seeing
    }

    /// The pencil marks that are false if one group or candidate is true, and also if the other is.
    pub(crate) fn common_rivals(
        &self,
        a: impl Into<Group<G>>,
        b: impl Into<Group<G>>,
    ) -> CandidateSet<G> {
        let rivals = |Group { digit, cells }: Group<G>| {
            let mut rivals = self.marks_in(Cells::from_iter(cells.single()), self.digits());
            rivals[digit] = self.seeing(cells, digit);
            rivals
        };
        rivals(a.into()) & rivals(b.into())
    }

    /// The digits that at least one of `cells` may hold.
    pub(crate) fn digits_in(&self, cells: Cells<G>) -> Candidates {
        cells.iter().fold(Candidates::NONE, |digits, cell| digits | self.candidates(cell))
    }

    /// The digits that every one of `cells` may hold.
    pub(crate) fn digits_in_all(&self, cells: Cells<G>) -> Candidates {
        cells.iter().fold(self.digits(), |digits, cell| digits & self.candidates(cell))
    }

    /// For each digit, where in `unit` it may go.
    pub(crate) fn slots_by_digit(&self, unit: Unit) -> &[Slots] {
        &self.by_unit[unit.index()].as_ref()[..self.size()]
    }

    /// For each cell of `unit`, the digits that it may hold.
    pub(crate) fn digits_by_slot(&self, unit: Unit) -> G::PerDigit<Slots> {
        let mut digits: G::PerDigit<Slots> = Table::filled(Slots::NONE, 0);
        let slots = digits.as_mut().iter_mut().zip(self.members(unit));
        slots.for_each(|(digits, &cell)| *digits = Slots(self.candidates(cell).bits()));
        digits
    }

    /// Where in `unit` `digit` may go.
    pub(crate) fn slots(&self, unit: Unit, digit: Digit) -> Slots {
        self.by_unit[unit.index()][digit.index()]
    }

    /// The empty cells of `unit`.
    pub(crate) fn blanks(&self, unit: Unit) -> Slots {
        self.blanks[unit.index()]
    }

    /// The same, less those of `cells`.
    pub(crate) fn blanks_but(&self, unit: Unit, cells: Cells<G>) -> Slots {
        self.blanks(unit) - Slots::matching(self.members(unit), |cell| cells.contains(cell))
    }

    /// The cells that have exactly `count` candidates, from 1 to 3.
    #[inline(always)]
    pub(crate) fn cells_with(&self, count: usize) -> Cells<G> {
        let mut at_least = [self.all_cells, Cells::NONE, Cells::NONE, Cells::NONE, Cells::NONE];
        for digit in self.each_digit() {
            for seen in (0..=count).rev() {
                at_least[seen + 1] |= at_least[seen] & self.places(digit);
            }
        }
        at_least[count] - at_least[count + 1]
    }

    /// The cells that may hold every one of `digits`.
    pub(crate) fn cells_holding(&self, digits: Candidates) -> Cells<G> {
        digits.iter().fold(self.all_cells, |cells, digit| cells & self.places(digit))
    }

    /// The two places of `digit` in `unit`, if it has exactly two.
    pub(crate) fn conjugates(&self, unit: Unit, digit: Digit) -> Option<[Cell; 2]> {
        let slots = self.slots(unit, digit);
        slots.is_pair().then(|| slots.ends().map(|slot| self.members(unit)[slot]))
    }

    /// The two places of `digit` in each of `units` that has exactly two, both ways round.
    pub(crate) fn strong_links(
        &self,
        units: &[Unit],
        digit: Digit,
    ) -> impl Iterator<Item = (Unit, [Cell; 2])> {
        let links =
            units.iter().filter_map(move |&unit| Some((unit, self.conjugates(unit, digit)?)));
        links.flat_map(|(unit, [a, b])| [(unit, [a, b]), (unit, [b, a])])
    }

    /// A unit in which `cells` are the only places for `digit`. A line is preferred to a box.
    pub(crate) fn unit_confining(&self, digit: Digit, cells: Cells<G>) -> Option<Unit> {
        self.units_holding(cells).filter(|&unit| self.places_in(unit, digit) == cells).last()
    }
}
