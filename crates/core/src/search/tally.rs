//! What every search has in common: counting, the limits, and who is listening.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Event, Observer, Search};
use crate::{Board, End, Limits, Report};

type Listener<'a> = &'a mut dyn FnMut(&Board) -> ControlFlow<()>;

/// Counts the nodes and solutions of one search, and breaks at its limits.
///
/// A budget of N allows exactly N nodes, and nobody hears of the next. If a listener breaks, the
/// search ends with [`End::Enough`] at a solution, and with [`End::GaveUp`] anywhere else.
#[derive(Default)]
pub struct Tally<'a> {
    limits: Limits,
    observer: Option<Observer<'a>>,
    each: Option<Listener<'a>>,
    cancel: Option<&'a AtomicBool>,
    puzzle: Option<&'a Board>,
    first: Option<Board>,
    solutions: u64,
    nodes: u64,
    has_enough: bool,
}

impl<'a> Tally<'a> {
    /// A tally that has counted nothing yet.
    pub fn new(limits: Limits) -> Tally<'a> {
        Tally { limits, ..Tally::default() }
    }

    /// Passes each event on to `observer`, until that breaks.
    #[must_use]
    pub fn observed_by(self, observer: Observer<'a>) -> Tally<'a> {
        Tally { observer: Some(observer), ..self }
    }

    /// Calls `each` with every solution as it is found, until that breaks.
    #[must_use]
    pub fn listing(self, each: &'a mut dyn FnMut(&Board) -> ControlFlow<()>) -> Tally<'a> {
        Tally { each: Some(each), ..self }
    }

    /// Gives up once `cancel` is set.
    #[must_use]
    pub fn cancelled_by(self, cancel: &'a AtomicBool) -> Tally<'a> {
        Tally { cancel: Some(cancel), ..self }
    }

    /// Has `search` go through `board`. Clues that clash are refused before any event.
    pub fn run(mut self, search: &mut (impl Search + ?Sized), board: &'a Board) -> Report<Board> {
        if let Err(clash) = board.validate() {
            return Report::invalid(clash);
        }
        let is_ruled_out = |(cell, _)| board.allowed(cell).is_empty();
        if board.marks().is_some() && board.clues().any(is_ruled_out) {
            return Report::new(None, 0, 0, End::Exhausted);
        }
        self.puzzle = Some(board);
        let end = match search.search(board, &mut self) {
            Continue(()) => End::Exhausted,
            Break(()) if self.has_enough => End::Enough,
            Break(()) => End::GaveUp,
        };
        Report::new(self.first, self.solutions, self.nodes, end)
    }

    /// How many solutions it has counted.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// A new tally, for another search to show within `nodes` whether there are more solutions than
    /// that. Nobody listens to it, but it is cancelled with this one.
    pub fn for_one_more(&self, nodes: u64) -> Tally<'_> {
        let limits = Limits::up_to(NonZeroU64::MIN.saturating_add(self.solutions));
        Tally { cancel: self.cancel, ..Tally::new(limits.with_max_nodes(nodes)) }
    }

    /// Hears of an event other than a [solution](Tally::solution), and counts it if it is a node.
    // Inlined where the event is made, this is one test of whether anybody listens.
    #[inline(always)]
    pub fn observe(&mut self, event: Event) -> ControlFlow<()> {
        if matches!(event, Event::Place { reason, .. } if reason.is_node()) {
            self.node()?;
        }
        let Some(observer) = &mut self.observer else { return Continue(()) };
        rarely();
        observer(event)
    }

    /// Asks leave for one more node, in a search that has no events.
    #[inline]
    pub fn node(&mut self) -> ControlFlow<()> {
        let is_cancelled = self.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed));
        if is_cancelled || self.nodes == self.limits.nodes {
            return Break(());
        }
        self.nodes += 1;
        Continue(())
    }

    /// Counts the solution that has these digits, in reading order.
    ///
    /// # Panics
    ///
    /// They do not fit the board that is being [run](Tally::run).
    pub fn solution(&mut self, digits: &[u8]) -> ControlFlow<()> {
        self.solutions += 1;
        self.has_enough = self.solutions == self.limits.max_solutions();
        self.has_enough |= self.observe(Event::Solution).is_break();
        if self.first.is_none() || self.each.is_some() {
            let solution = self.puzzle.and_then(|puzzle| puzzle.with_values(digits).ok());
            let solution = solution.expect("a solution fits its board");
            self.has_enough |= self.each.as_mut().is_some_and(|each| each(&solution).is_break());
            self.first.get_or_insert(solution);
        }
        if self.has_enough { Break(()) } else { Continue(()) }
    }
}

/// Has the compiler move the branch that calls it out of the search's way.
#[cold]
#[inline]
fn rarely() {}

impl_debug!(Tally<'_>, |it, f| write!(f, "Tally({} in {} nodes)", it.solutions, it.nodes));

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Reason, run};
    use crate::{Cell, Digit, Grid, Solver, Status};

    /// Three times over: a node, a deduction and a solution.
    struct Script;

    impl Search for Script {
        fn search(&mut self, _: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
            for digit in Digit::ALL.into_iter().take(3) {
                for reason in [Reason::Guess, Reason::NakedSingle] {
                    tally.observe(Event::Place { cell: Cell::ALL[0], digit, reason })?;
                }
                tally.solution(&[digit.get(); 81])?;
            }
            Continue(())
        }
    }

    fn outcome(report: Report) -> (u64, u64, End) {
        (report.count(), report.nodes(), report.end())
    }

    #[test]
    fn stops_at_the_solution_limit_and_keeps_the_first() {
        let report = Script.solve(&Grid::EMPTY, Limits::UNIQUE);
        assert_eq!(outcome(report), (2, 2, End::Enough));
        assert_eq!(report.solution().unwrap().get(Cell::ALL[0]), Digit::ALL[0]);
    }

    #[test]
    fn a_budget_allows_exactly_that_many_nodes() {
        let within = |nodes| outcome(Script.solve(&Grid::EMPTY, Limits::ALL.with_max_nodes(nodes)));
        assert_eq!(within(0), (0, 0, End::GaveUp));
        assert_eq!(within(2), (2, 2, End::GaveUp));
        assert_eq!(within(3), (3, 3, End::Exhausted));
    }

    #[test]
    fn a_listener_that_breaks_has_had_enough() {
        let report = Script.list(&Grid::EMPTY, Limits::ALL, &mut |_| Break(()));
        assert_eq!(outcome(report), (1, 1, End::Enough));
    }

    #[test]
    fn a_search_cut_short_is_not_called_unsolvable() {
        let report = run(&mut Script, &Grid::EMPTY, Limits::ALL, &mut |_| Break(()));
        assert_eq!(report.status(), Status::GaveUp);
    }

    #[test]
    fn clashing_clues_are_refused_before_any_event() {
        let grid = format!("{:.<81}", "11").parse().unwrap();
        let report = run(&mut Script, &grid, Limits::ALL, &mut |event| panic!("heard {event:?}"));
        assert_eq!(report.status(), Status::Invalid);
    }
}
