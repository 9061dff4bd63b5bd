//! Depth-first search with one puzzle in each lane. Between rounds, lanes that are stuck push a
//! branch, lanes that are dead or solved pop one, and lanes that have finished take a new puzzle.
//!
//! Each of those is a loop over a set of lanes. One loop with a `match` would mispredict every time.

use std::any::Any;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use ninefold_core::{End, Limits, Report, Solution};

use super::drain::{self, Drain, Lists};
use super::kernel::Kernel;
use super::packed::Packed;
use super::plane::{Plane, flip, lanes, nobody, population};
use crate::cargo::Cargo;
use crate::lone::Lone;
use crate::tally::{PATIENCE, Tally, unheard};

/// Keeps the [`Lanes`] from batch to batch. Their type depends on the instructions.
pub(crate) type Memory = Option<Box<dyn Any + Send + Sync>>;

/// Arrays this long need no check of a lane's number.
const MOST_LANES: usize = 512;

/// The puzzle in one lane.
#[derive(Clone, Copy, Debug, Default)]
struct Job {
    puzzle: usize,
    count: u64,
    nodes_at_last_solution: u64,
}

/// What each guess changes. Kept apart from the [`Job`], it takes little of the cache.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    /// Where the lane's next branch goes in the stacks.
    top: u32,
    /// How many more guesses the budget and the patience allow.
    guesses_left: i32,
}

impl Cursor {
    /// Says whether the guess is past the deadline.
    #[inline(always)]
    fn pay_for_guess(&mut self) -> bool {
        self.guesses_left -= 1;
        self.guesses_left < 0
    }
}

struct Lanes<S: Simd> {
    s: S,
    limits: Limits,
    kernel: Kernel<S>,
    jobs: [Job; MOST_LANES],
    cursors: [Cursor; MOST_LANES],
    first_solutions: [Packed; MOST_LANES],
    /// Every lane's stack of open branches, level by level, so that the shallow levels, which are
    /// the busy ones, stay together in the cache. There is always a level to spare.
    stacks: Vec<Packed>,
    lists: Lists,
    busy: Plane<S>,
    /// The lanes whose puzzle has needed a guess.
    guessed: Plane<S>,
    /// The lanes that have an open branch.
    branched: Plane<S>,
    /// The lanes that have found a solution.
    rewarded: Plane<S>,
    /// The lanes that are trying the first digit of a branch with only pairs left.
    mirrored: Plane<S>,
    /// The lanes whose last guess was past their deadline.
    overdue: Plane<S>,
}

/// Finishes every puzzle that `cargo` starts.
#[inline(always)]
pub(crate) fn solve_batch<S: Simd>(
    s: S,
    cargo: &mut impl Cargo,
    limits: Limits,
    memory: &mut Memory,
    lone: &mut Lone,
) {
    let kept = memory.get_or_insert_with(|| {
        Box::new(Lanes {
            s,
            limits,
            kernel: Kernel::new(s),
            jobs: [Job::default(); _],
            cursors: [Cursor::default(); _],
            first_solutions: [Packed::BLANK; _],
            stacks: vec![Packed::BLANK; lanes::<S>()],
            lists: Lists::default(),
            busy: nobody(s),
            guessed: nobody(s),
            branched: nobody(s),
            rewarded: nobody(s),
            mirrored: nobody(s),
            overdue: nobody(s),
        })
    });
    let lanes: &mut Lanes<S> = kept.downcast_mut().expect("an engine keeps to its instructions");
    (lanes.limits, lanes.busy) = (limits, nobody(s));
    lanes.run(s, cargo, lone);
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn run(&mut self, s: S, cargo: &mut impl Cargo, lone: &mut Lone) {
        let (mut fresh, mut refuted) = (!nobody(s), 0);
        loop {
            self.fill_idle_lanes(s, cargo);
            if drain::pays::<S>(population::<S>(self.busy), refuted) {
                return self.drain(cargo, lone, fresh);
            }
            let verdicts = self.kernel.round(self.busy, fresh, self.guessed);
            refuted = population::<S>(verdicts.dead);
            let ended = verdicts.dead | verdicts.solved;
            self.close_without_search(s, verdicts.solved & !self.guessed, cargo);
            let solved = verdicts.solved & self.busy;
            let mut enough = self.record_solutions(s, solved);
            enough |= self.record_mirror_images(solved & self.mirrored & !enough);
            self.mirrored = self.mirrored & !(ended | verdicts.stuck) | verdicts.two_way;
            self.close(s, enough | ended & self.busy & !self.branched, cargo);
            self.push(s, verdicts.stuck);
            self.pop(s, ended & self.busy);
            fresh = ended | self.overdue;
            self.close_overdue(cargo, lone);
        }
    }

    #[inline(always)]
    fn deadline_after(&self, nodes: u64) -> u64 {
        self.limits.max_nodes().unwrap_or(u64::MAX).min(nodes + PATIENCE)
    }

    #[simd]
    #[inline(never)]
    fn fill_idle_lanes(&mut self, s: S, cargo: &mut impl Cargo) {
        let deadline = self.deadline_after(0);
        self.branched &= self.busy;
        self.guessed &= self.busy;
        self.rewarded &= self.busy;
        self.mirrored &= self.busy;
        self.busy |= lanes_where!(!self.busy, |lane| {
            let next = cargo.start();
            if let Some((puzzle, grid)) = next {
                self.kernel.dock.set(lane, &Packed::new(s, &grid));
                self.jobs[lane] = Job { puzzle, ..Job::default() };
                self.cursors[lane] = Cursor { top: lane as u32, guesses_left: deadline as i32 };
            }
            next.is_some()
        });
    }

    /// The short way out for puzzles that the rules alone have solved, as most easy ones are.
    #[simd]
    #[inline(never)]
    fn close_without_search(&mut self, s: S, solved: Plane<S>, cargo: &mut impl Cargo) {
        self.busy &= !solved;
        let end = if self.limits.max_solutions() == 1 { End::Enough } else { End::Exhausted };
        for_each_lane!(solved, |lane| {
            let mut node = Packed::BLANK;
            self.kernel.dock.copy_to(lane, &mut node);
            let report = Report::new(Solution::new(node.grid(s)), 1, 0, end);
            cargo.finish(self.jobs[lane].puzzle, report);
        });
    }

    /// Gives the lanes that have now reached the limit of solutions.
    #[simd]
    #[inline(never)]
    fn record_solutions(&mut self, _: S, solved: Plane<S>) -> Plane<S> {
        for_each_lane!(solved & !self.rewarded, |lane| {
            self.kernel.dock.copy_to(lane, &mut self.first_solutions[lane]);
        });
        self.rewarded |= solved;
        lanes_where!(solved, |lane| {
            let nodes = self.nodes(lane);
            let deadline = self.deadline_after(nodes);
            let job = &mut self.jobs[lane];
            job.count += 1;
            job.nodes_at_last_solution = nodes;
            self.cursors[lane].guesses_left = (deadline - nodes) as i32;
            job.count >= self.limits.max_solutions()
        })
    }

    /// Where every open cell has two candidates, every digit has two places in each unit, so the
    /// candidates that one solution leaves make another, and the next guess would find it. Gives
    /// the lanes that need not make that guess, since it would be their last.
    #[inline(always)]
    fn record_mirror_images(&mut self, solved: Plane<S>) -> Plane<S> {
        lanes_where!(solved, |lane| {
            let (job, cursor) = (&mut self.jobs[lane], &mut self.cursors[lane]);
            let is_last =
                (job.count + 1 == self.limits.max_solutions()) & (cursor.guesses_left > 0);
            job.count += u64::from(is_last);
            cursor.guesses_left -= i32::from(is_last);
            is_last
        })
    }

    #[simd]
    #[inline(never)]
    fn close(&mut self, _: S, finished: Plane<S>, cargo: &mut impl Cargo) {
        self.busy &= !finished;
        for_each_lane!(finished, |lane| {
            let Job { puzzle, count, .. } = self.jobs[lane];
            let end =
                if count >= self.limits.max_solutions() { End::Enough } else { End::Exhausted };
            if let Some(first) = self.first_solution(lane) {
                cargo.finish(puzzle, Report::new(Some(first), count, self.nodes(lane), end));
            } else {
                cargo.finish(puzzle, self.tally(lane).report(&cargo.puzzle(puzzle), end));
            }
        });
    }

    /// Keeps the rest of each new branch. The lane itself goes on with the first digit.
    #[simd]
    #[inline(never)]
    fn push(&mut self, _: S, stuck: Plane<S>) {
        self.guessed |= stuck;
        self.branched |= stuck;
        let (dock, stacks) = (&mut self.kernel.dock, &mut self.stacks[..]);
        let mut highest = 0;
        for_each_lane!(stuck, |lane| {
            let cursor = &mut self.cursors[lane];
            highest = highest.max(cursor.top);
            let branch = &mut stacks[cursor.top as usize];
            dock.copy_to(lane, branch);
            branch.strike_first();
            cursor.top += lanes::<S>() as u32;
            if cursor.pay_for_guess() {
                flip::<S>(&mut self.overdue, lane);
            }
        });
        if highest as usize + lanes::<S>() >= self.stacks.len() {
            self.stacks.resize(self.stacks.len() + lanes::<S>(), Packed::BLANK);
        }
    }

    /// Gives each lane its deepest open branch.
    #[simd]
    #[inline(never)]
    fn pop(&mut self, _: S, ended: Plane<S>) {
        let (dock, stacks) = (&mut self.kernel.dock, &mut self.stacks[..]);
        self.branched &= !lanes_where!(ended, |lane| {
            let cursor = &mut self.cursors[lane];
            let below = cursor.top as usize - lanes::<S>();
            dock.set(lane, &stacks[below]);
            cursor.top =
                select_unpredictable(stacks[below].strike_first(), cursor.top, below as u32);
            if cursor.pay_for_guess() {
                flip::<S>(&mut self.overdue, lane);
            }
            cursor.top as usize == lane
        });
    }

    /// A lane at its deadline gives up or is trapped, and only the lone search escapes from traps.
    #[inline(always)]
    fn close_overdue(&mut self, cargo: &mut impl Cargo, lone: &mut Lone) {
        for_each_lane!(self.overdue, |lane| {
            let Job { puzzle, nodes_at_last_solution, .. } = self.jobs[lane];
            let deadline = self.deadline_after(nodes_at_last_solution);
            let (grid, tally) =
                (&cargo.puzzle(puzzle), Tally { nodes: deadline, ..self.tally(lane) });
            let report = if tally.is_trapped() {
                lone.search(grid, self.limits, &mut unheard)
            } else {
                tally.report(grid, End::GaveUp)
            };
            cargo.finish(puzzle, report);
        });
        self.busy &= !self.overdue;
        self.overdue = nobody(self.s);
    }

    #[inline(always)]
    fn drain(&mut self, cargo: &mut impl Cargo, lone: &mut Lone, fresh: Plane<S>) {
        self.lists.reset::<S>();
        for_each_lane!(self.busy, |lane| {
            let (puzzle, top) = (self.jobs[lane].puzzle, self.cursors[lane].top as usize);
            let branches = (lane..top).step_by(lanes::<S>()).map(|branch| self.stacks[branch]);
            self.lists.adopt(lane, puzzle, self.tally(lane), branches);
        });
        let Lanes { s, limits, busy, ref mut kernel, ref mut lists, .. } = *self;
        Drain { kernel, lone, lists, cargo, limits, busy, fresh }.drain(s);
    }

    #[inline(always)]
    fn nodes(&self, lane: usize) -> u64 {
        let deadline = self.deadline_after(self.jobs[lane].nodes_at_last_solution);
        deadline.wrapping_add_signed(-i64::from(self.cursors[lane].guesses_left))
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
        let (Job { count, nodes_at_last_solution, .. }, nodes) =
            (self.jobs[lane], self.nodes(lane));
        Tally { first: self.first_solution(lane), count, nodes, nodes_at_last_solution }
    }
}
