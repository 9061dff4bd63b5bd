//! The end of a batch, when no puzzle is left for the idle lanes: they work ahead for the others.
//!
//! Each unfinished search lists the nodes that it has yet to visit, in depth-first order, and any
//! lane may work out any of them. But a search takes the verdicts only in order, from the head of
//! its list. So it reports what it would have found alone, and work past its end is thrown away.
//!
//! ```text
//! head -> running -> passed -> solved -> running -> waiting -> waiting
//!                    `- was stuck, and has these two as children
//! ```

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use ninefold_core::{End, Limits};

use super::kernel::Kernel;
use super::packed::Packed;
use super::plane::{Plane, lanes, nobody, population};
use crate::cargo::Cargo;
use crate::lone::Lone;
use crate::tally::{Tally, unheard};

/// With fewer useful lanes, the lone search gets further in the time of a round.
const WORTH_A_ROUND: usize = 48;

/// Work ahead may be wasted, so no more than this many lanes count as useful to one search.
const USEFUL_LANES: usize = 2;

/// Nodes are never freed, so at this many, which take 2 MB, the lone search takes over.
const MOST_NODES: usize = 1 << 15;

/// Whether to start on the drain, with this many lanes `busy` and this many just `refuted`.
///
/// It costs more for each node, so it waits until enough lanes are idle. And while nearly all
/// guesses are right, as with many solutions, nobody will want the work that is done ahead.
#[inline(always)]
pub(super) fn pays<S: Simd>(busy: usize, refuted: usize) -> bool {
    busy < WORTH_A_ROUND || (busy < lanes::<S>() * 3 / 4 && refuted * 10 >= busy)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Waiting,
    Running,
    /// Dead, or stuck and followed by its children.
    Passed,
    Solved,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// What to work out while it is waiting, and the solution once it is solved.
    grid: Packed,
    progress: Progress,
    search: u16,
    next: Option<u32>,
}

#[derive(Debug)]
struct Search {
    puzzle: usize,
    /// The node that it has paid for and awaits, until it is over.
    head: Option<usize>,
    tally: Tally,
}

/// Why a search stops following its list.
enum Stop {
    End(End),
    Trapped,
}

/// The lists, whose memory is kept from batch to batch.
#[derive(Debug, Default)]
pub(super) struct Lists {
    nodes: Vec<Node>,
    searches: Vec<Search>,
    /// The searches that are not over.
    live: Vec<usize>,
    /// Every node that is waiting, and some that no longer are.
    waiting: Vec<usize>,
    /// The node in each busy lane.
    running: Vec<usize>,
}

pub(super) struct Drain<'a, S: Simd> {
    pub(super) kernel: &'a mut Kernel<S>,
    pub(super) lone: &'a mut Lone,
    pub(super) lists: &'a mut Lists,
    pub(super) cargo: &'a mut dyn Cargo,
    pub(super) limits: Limits,
    pub(super) busy: Plane<S>,
    pub(super) fresh: Plane<S>,
}

impl Lists {
    pub(super) fn reset<S: Simd>(&mut self) {
        self.nodes.clear();
        self.searches.clear();
        self.live.clear();
        self.waiting.clear();
        self.running.resize(lanes::<S>(), 0);
    }

    /// Takes on the search in `lane`, whose open `branches` come with the deepest last.
    #[inline(always)]
    pub(super) fn adopt(
        &mut self,
        lane: usize,
        puzzle: usize,
        tally: Tally,
        branches: impl Iterator<Item = Packed>,
    ) {
        let (head, search) = (self.nodes.len(), self.searches.len());
        self.searches.push(Search { puzzle, head: Some(head), tally });
        self.live.push(search);
        let (grid, progress) = (Packed::BLANK, Progress::Running);
        self.nodes.push(Node { grid, progress, search: search as u16, next: None });
        self.running[lane] = head;
        for branch in branches {
            self.insert_guesses(head, branch);
        }
    }

    /// Lists a waiting node for each digit of `branch`, straight after the node `before`.
    #[inline(always)]
    fn insert_guesses(&mut self, mut before: usize, mut branch: Packed) {
        loop {
            before = self.insert(before, branch, Progress::Waiting);
            self.waiting.push(before);
            if !branch.strike_first() {
                return;
            }
        }
    }

    #[inline(always)]
    fn insert(&mut self, before: usize, grid: Packed, progress: Progress) -> usize {
        let new = self.nodes.len();
        let (search, next) =
            (self.nodes[before].search, self.nodes[before].next.replace(new as u32));
        self.nodes.push(Node { grid, progress, search, next });
        new
    }

    #[inline(always)]
    fn is_wanted(&self, node: usize) -> bool {
        self.searches[usize::from(self.nodes[node].search)].head.is_some()
    }
}

impl<S: Simd> Drain<'_, S> {
    /// Finishes every search that the lists have adopted.
    #[simd]
    #[inline(never)]
    pub(super) fn drain(&mut self, s: S) {
        loop {
            self.lend_idle_lanes();
            let useful = population::<S>(self.busy).min(self.lists.live.len() * USEFUL_LANES);
            if useful < WORTH_A_ROUND || self.lists.nodes.len() > MOST_NODES {
                return self.finish_alone(s);
            }
            let verdicts = self.kernel.round(self.busy, self.fresh, self.busy);
            self.fresh = nobody(s);
            self.busy &= !(verdicts.dead | verdicts.solved);
            self.record(verdicts.dead, verdicts.solved);
            self.expand(verdicts.stuck);
            self.advance_searches(s);
        }
    }

    /// The heads come first. One that is waiting follows one that has just left its lane.
    #[inline(always)]
    fn lend_idle_lanes(&mut self) {
        let Lists { nodes, searches, live, waiting, running } = &mut *self.lists;
        let heads = live.iter().filter_map(|&search| searches[search].head);
        waiting.extend(heads.filter(|&head| nodes[head].progress == Progress::Waiting));
        let lent = lanes_where!(!self.busy, |lane| loop {
            let Some(index) = waiting.pop() else { break false };
            let node = &mut nodes[index];
            if node.progress == Progress::Waiting
                && searches[usize::from(node.search)].head.is_some()
            {
                (node.progress, running[lane]) = (Progress::Running, index);
                self.kernel.dock.set(lane, &node.grid);
                break true;
            }
        });
        self.busy |= lent;
        self.fresh |= lent;
    }

    #[inline(always)]
    fn record(&mut self, dead: Plane<S>, solved: Plane<S>) {
        let Lists { nodes, running, .. } = &mut *self.lists;
        for_each_lane!(dead, |lane| nodes[running[lane]].progress = Progress::Passed);
        for_each_lane!(solved, |lane| {
            let node = &mut nodes[running[lane]];
            node.progress = Progress::Solved;
            self.kernel.dock.copy_to(lane, &mut node.grid);
        });
    }

    /// Lists the children of each stuck node. Its lane goes on with the first.
    #[inline(always)]
    fn expand(&mut self, stuck: Plane<S>) {
        let lists = &mut *self.lists;
        self.busy &= !lanes_where!(stuck, |lane| {
            let parent = lists.running[lane];
            let is_wanted = lists.is_wanted(parent);
            if is_wanted {
                let mut branch = Packed::BLANK;
                self.kernel.dock.copy_to(lane, &mut branch);
                lists.nodes[parent].progress = Progress::Passed;
                lists.running[lane] = lists.insert(parent, branch, Progress::Running);
                branch.strike_first();
                lists.insert_guesses(lists.running[lane], branch);
            }
            !is_wanted
        });
    }

    #[inline(always)]
    fn advance_searches(&mut self, s: S) {
        for position in (0..self.lists.live.len()).rev() {
            let search = self.lists.live[position];
            if let ControlFlow::Break(stop) = self.follow(s, search, false) {
                self.close(search, stop);
                self.lists.live.swap_remove(position);
            }
        }
    }

    #[inline(always)]
    fn finish_alone(&mut self, s: S) {
        let Lists { nodes, running, .. } = &mut *self.lists;
        for_each_lane!(self.busy, |lane| {
            self.kernel.dock.copy_to(lane, &mut nodes[running[lane]].grid);
        });
        while let Some(search) = self.lists.live.pop() {
            if let ControlFlow::Break(stop) = self.follow(s, search, true) {
                self.close(search, stop);
            }
        }
    }

    /// Takes verdicts from the head of a list. At a node that has none yet, it waits for the lanes,
    /// unless it is `alone`.
    #[inline(always)]
    fn follow(&mut self, s: S, search: usize, alone: bool) -> ControlFlow<Stop> {
        let Search { head, tally, .. } = &mut self.lists.searches[search];
        while let Some(index) = *head {
            let node = &self.lists.nodes[index];
            match node.progress {
                Progress::Passed => {}
                Progress::Solved => {
                    tally
                        .found(node.grid.grid(s), self.limits, &mut unheard)
                        .map_break(Stop::End)?;
                }
                _ if alone => {
                    let grid = node.grid.grid_with_guess(s);
                    if !self.lone.search_below(&grid, tally, self.limits).map_break(Stop::End)? {
                        return ControlFlow::Break(Stop::Trapped);
                    }
                }
                _ => return ControlFlow::Continue(()),
            }
            *head = node.next.map(|next| next as usize);
            if head.is_some() {
                if tally.is_trapped() {
                    return ControlFlow::Break(Stop::Trapped);
                }
                tally.guess(self.limits).map_break(Stop::End)?;
            }
        }
        ControlFlow::Break(Stop::End(End::Exhausted))
    }

    #[inline(always)]
    fn close(&mut self, search: usize, stop: Stop) {
        let Search { puzzle, head, tally } = &mut self.lists.searches[search];
        *head = None;
        let grid = &self.cargo.puzzle(*puzzle);
        let report = match stop {
            Stop::End(end) => tally.report(grid, end),
            Stop::Trapped => self.lone.search(grid, self.limits, &mut unheard),
        };
        self.cargo.finish(*puzzle, report);
    }
}
