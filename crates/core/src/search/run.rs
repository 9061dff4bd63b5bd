//! The one adapter from a [`Search`] to a [`Solver`].

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Event, Observer, Search};
use crate::{End, Grid, Limits, Report, Solution, Solver};

/// Searches `grid` within `limits`, while `observer` listens.
///
/// Clashing clues are refused before any event. A budget of N allows exactly N nodes, and the
/// observer never hears of the next. If the observer itself breaks, the search ends with
/// [`End::Enough`] at a solution, and with [`End::GaveUp`] anywhere else.
pub fn run<S: Search, O: Observer>(
    search: &mut S,
    grid: &Grid,
    limits: Limits,
    observer: &mut O,
) -> Report {
    if let Err(clash) = grid.validate() {
        return Report::invalid(clash);
    }
    let mut tally = Tally {
        observer,
        max_solutions: limits.max_solutions(),
        max_nodes: limits.max_nodes().unwrap_or(u64::MAX),
        first: None,
        solutions: 0,
        nodes: 0,
        enough: false,
    };
    let end = match search.search(grid, &mut tally) {
        Continue(()) => End::Exhausted,
        Break(()) if tally.enough => End::Enough,
        Break(()) => End::GaveUp,
    };
    Report::new(tally.first, tally.solutions, tally.nodes, end)
}

/// Counts nodes and solutions on their way to another observer, and breaks at the limits.
struct Tally<'a, O> {
    observer: &'a mut O,
    max_solutions: u64,
    max_nodes: u64,
    first: Option<Solution>,
    solutions: u64,
    nodes: u64,
    enough: bool,
}

impl<O: Observer> Observer for Tally<'_, O> {
    // Inlined where the event is made, the match is decided at compile time.
    #[inline(always)]
    fn observe(&mut self, event: Event) -> ControlFlow<()> {
        match event {
            Event::Place { reason, .. } if reason.is_node() => {
                if self.nodes == self.max_nodes {
                    return Break(());
                }
                self.nodes += 1;
                self.observer.observe(event)
            }
            Event::Solution(solution) => {
                self.first.get_or_insert(solution);
                self.solutions += 1;
                self.enough =
                    self.observer.observe(event).is_break() || self.solutions == self.max_solutions;
                if self.enough { Break(()) } else { Continue(()) }
            }
            _ => self.observer.observe(event),
        }
    }
}

impl<S: Search + Send> Solver for S {
    fn solve_batch(&mut self, grids: &[Grid], limits: Limits, reports: &mut Vec<Report>) {
        reports.extend(grids.iter().map(|grid| self.solve(grid, limits)));
    }

    fn list(
        &mut self,
        grid: &Grid,
        limits: Limits,
        each: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
    ) -> Report {
        run(self, grid, limits, &mut |event| match event {
            Event::Solution(solution) => each(&solution),
            _ => Continue(()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Reason;
    use crate::{Cell, Digit, Status};

    /// Three times over: a node, a deduction and a solution.
    struct Script;

    impl Search for Script {
        fn search<O: Observer>(&mut self, _: &Grid, observer: &mut O) -> ControlFlow<()> {
            for digit in Digit::ALL.into_iter().take(3) {
                for reason in [Reason::Guess, Reason::NakedSingle] {
                    observer.observe(Event::Place { cell: Cell::ALL[0], digit, reason })?;
                }
                let full = Grid::from_values([digit.get(); 81]).unwrap();
                observer.observe(Event::Solution(Solution::new(full).unwrap()))?;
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
