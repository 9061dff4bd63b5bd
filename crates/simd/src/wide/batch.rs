//! Depth-first search with one puzzle in each lane. Between rounds, lanes that are stuck push a
//! branch, lanes that are dead or solved pop one, and lanes that have finished take a new puzzle.
//!
//! Each of those is a loop over a set of lanes. One loop with a `match` would mispredict every time.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use ninefold_core::{End, Grid, Limits, Report, Solution};

use super::kernel::Kernel;
use super::packed::Packed;
use super::plane::{Plane, flip, lanes, nobody, population};
use crate::lone::Lone;
use crate::tally::{PATIENCE, Tally};

/// The lanes' memory, which is kept from batch to batch.
#[derive(Debug, Default)]
pub(crate) struct Lanes {
    jobs: Vec<Job>,
    first_solutions: Vec<Packed>,
    /// Every lane's stack of open branches, level by level, so that the shallow levels, which are
    /// the busy ones, stay together in the cache.
    stacks: Vec<Packed>,
}

/// The puzzle in one lane.
#[derive(Clone, Copy, Debug, Default)]
struct Job {
    puzzle: usize,
    /// Where the lane's next branch goes in the stacks.
    top: usize,
    count: u64,
    nodes: u64,
    nodes_at_last_solution: u64,
    /// The node count at which the budget or the patience ends.
    deadline: u64,
}

struct Batch<'a, S: Simd> {
    s: S,
    kernel: &'a mut Kernel<S>,
    lone: &'a mut Lone,
    grids: &'a [Grid],
    limits: Limits,
    /// It grows as puzzles are started, so that each report is in the cache when it is written.
    reports: &'a mut Vec<Report>,
    /// How many reports there were before this batch.
    earlier: usize,
    jobs: &'a mut [Job],
    first_solutions: &'a mut [Packed],
    stacks: &'a mut Vec<Packed>,
    busy: Plane<S>,
    /// The lanes whose puzzle has needed a guess.
    guessed: Plane<S>,
    /// The lanes that have an open branch.
    branched: Plane<S>,
    /// The lanes whose last guess was past their deadline.
    overdue: Plane<S>,
}

/// Appends one report for each grid.
#[inline(always)]
pub(crate) fn solve_batch<S: Simd>(
    s: S,
    grids: &[Grid],
    limits: Limits,
    memory: &mut Lanes,
    lone: &mut Lone,
    reports: &mut Vec<Report>,
) {
    reports.reserve(grids.len());
    memory.jobs.resize(lanes::<S>(), Job::default());
    memory.first_solutions.resize(lanes::<S>(), Packed::BLANK);
    Batch {
        s,
        kernel: &mut Kernel::new(s),
        lone,
        grids,
        limits,
        earlier: reports.len(),
        reports,
        jobs: &mut memory.jobs,
        first_solutions: &mut memory.first_solutions,
        stacks: &mut memory.stacks,
        busy: nobody(s),
        guessed: nobody(s),
        branched: nobody(s),
        overdue: nobody(s),
    }
    .run();
}

impl<S: Simd> Batch<'_, S> {
    #[inline(always)]
    fn run(&mut self) {
        let s = self.s;
        let mut fresh = !nobody(s);
        loop {
            stage!(s, self.fill_idle_lanes());
            if !super::pays_for(population::<S>(self.busy)) {
                return self.hand_over(self.busy);
            }
            let verdicts = self.kernel.round(self.busy, fresh);
            let ended = verdicts.dead | verdicts.solved;
            stage!(s, self.close_without_search(verdicts.solved & !self.guessed));
            let enough = stage!(s, self.record_solutions(verdicts.solved & self.busy));
            stage!(s, self.close(enough | ended & self.busy & !self.branched));
            stage!(s, self.push(verdicts.stuck));
            stage!(s, self.pop(ended & self.busy));
            fresh = ended | self.overdue;
            self.hand_over(self.overdue);
        }
    }

    #[inline(always)]
    fn deadline_after(&self, nodes: u64) -> u64 {
        self.limits.max_nodes().unwrap_or(u64::MAX).min(nodes + PATIENCE)
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self) {
        let (mut puzzle, deadline) = (self.reports.len() - self.earlier, self.deadline_after(0));
        let mut left_idle = nobody(self.s);
        for_each_lane!(!self.busy, |lane| {
            if let Some(grid) = self.grids.get(puzzle) {
                self.kernel.dock.set(lane, &Packed::new(self.s, grid));
                self.jobs[lane] = Job { puzzle, top: lane, deadline, ..Job::default() };
                puzzle += 1;
            } else {
                flip::<S>(&mut left_idle, lane, true);
            }
        });
        self.branched &= self.busy;
        self.guessed &= self.busy;
        self.busy = !left_idle;
        self.reports.resize(self.earlier + puzzle, Report::new(None, 0, 0, End::GaveUp));
    }

    /// The short way out for puzzles that the rules alone have solved, as most easy ones are.
    #[inline(always)]
    fn close_without_search(&mut self, solved: Plane<S>) {
        self.busy &= !solved;
        let end = if self.limits.max_solutions() == 1 { End::Enough } else { End::Exhausted };
        let reports = &mut self.reports[self.earlier..];
        for_each_lane!(solved, |lane| {
            let mut node = Packed::BLANK;
            self.kernel.dock.copy_to(lane, &mut node);
            reports[self.jobs[lane].puzzle] =
                Report::new(Solution::new(node.grid(self.s)), 1, 0, end);
        });
    }

    /// Gives the lanes that have now reached the limit of solutions.
    #[inline(always)]
    fn record_solutions(&mut self, solved: Plane<S>) -> Plane<S> {
        let mut enough = nobody(self.s);
        for_each_lane!(solved, |lane| {
            let deadline = self.deadline_after(self.jobs[lane].nodes);
            let job = &mut self.jobs[lane];
            if job.count == 0 {
                self.kernel.dock.copy_to(lane, &mut self.first_solutions[lane]);
            }
            job.count += 1;
            (job.nodes_at_last_solution, job.deadline) = (job.nodes, deadline);
            flip::<S>(&mut enough, lane, job.count >= self.limits.max_solutions());
        });
        enough
    }

    #[inline(always)]
    fn close(&mut self, finished: Plane<S>) {
        self.busy &= !finished;
        for_each_lane!(finished, |lane| {
            let Job { puzzle, count, nodes, .. } = self.jobs[lane];
            let end =
                if count >= self.limits.max_solutions() { End::Enough } else { End::Exhausted };
            if let Some(first) = self.first_solution(lane) {
                self.reports[self.earlier + puzzle] = Report::new(Some(first), count, nodes, end);
            } else {
                self.reports[self.earlier + puzzle] =
                    self.tally(lane).report(&self.grids[puzzle], end);
            }
        });
    }

    /// Keeps the rest of each new branch. The lane itself goes on with the first digit.
    #[inline(always)]
    fn push(&mut self, stuck: Plane<S>) {
        self.guessed |= stuck;
        self.branched |= stuck;
        for_each_lane!(stuck, |lane| {
            let top = self.jobs[lane].top;
            if top >= self.stacks.len() {
                self.stacks.resize(top + lanes::<S>(), Packed::BLANK);
            }
            let branch = &mut self.stacks[top];
            self.kernel.dock.copy_to(lane, branch);
            branch.strike_first();
            self.pay_for_guess(lane, top + lanes::<S>());
        });
    }

    /// Gives each lane its deepest open branch.
    #[inline(always)]
    fn pop(&mut self, ended: Plane<S>) {
        for_each_lane!(ended, |lane| {
            let below = self.jobs[lane].top - lanes::<S>();
            let branch = &mut self.stacks[below];
            self.kernel.dock.set(lane, branch);
            let top = below + usize::from(branch.strike_first()) * lanes::<S>();
            flip::<S>(&mut self.branched, lane, top == lane);
            self.pay_for_guess(lane, top);
        });
    }

    #[inline(always)]
    fn pay_for_guess(&mut self, lane: usize, new_top: usize) {
        let job = &mut self.jobs[lane];
        job.top = new_top;
        job.nodes += 1;
        if job.nodes > job.deadline {
            flip::<S>(&mut self.overdue, lane, true);
        }
    }

    /// Lets the lone search finish these lanes' puzzles. It also knows what to do at a deadline.
    #[inline(always)]
    fn hand_over(&mut self, leaving: Plane<S>) {
        self.busy &= !leaving;
        self.overdue &= !leaving;
        for_each_lane!(leaving, |lane| {
            self.reports[self.earlier + self.jobs[lane].puzzle] =
                stage!(self.s, self.finish_alone(lane));
        });
    }

    #[inline(always)]
    fn finish_alone(&mut self, lane: usize) -> Report {
        let Job { puzzle, top, nodes, .. } = self.jobs[lane];
        let grid = &self.grids[puzzle];
        if nodes == 0 {
            return self.lone.search(grid, self.limits, &mut |_| ControlFlow::Continue(()));
        }
        let mut current = Packed::BLANK;
        self.kernel.dock.copy_to(lane, &mut current);
        let mut guesses = vec![current.guesses(self.s).next().unwrap_or(current.grid(self.s))];
        for branch in (lane..top).step_by(lanes::<S>()).rev() {
            guesses.extend(self.stacks[branch].guesses(self.s));
        }
        // The current guess is tried, and paid for, again.
        let tally = Tally { nodes: nodes - 1, ..self.tally(lane) };
        self.lone.resume(grid, &guesses, tally, self.limits)
    }

    #[inline(always)]
    fn first_solution(&self, lane: usize) -> Option<Solution> {
        if self.jobs[lane].count == 0 {
            return None;
        }
        Solution::new(self.first_solutions[lane].grid(self.s))
    }

    #[inline(always)]
    fn tally(&self, lane: usize) -> Tally {
        let Job { count, nodes, nodes_at_last_solution, .. } = self.jobs[lane];
        Tally { first: self.first_solution(lane), count, nodes, nodes_at_last_solution }
    }
}
