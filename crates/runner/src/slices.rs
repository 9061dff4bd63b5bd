//! Operations in parallel, on puzzles that are already in memory.

use std::ops::{ControlFlow, Range};

use ninefold_core::{Defect, Grid, Limits, Puzzles, Report};
use ninefold_operations::{
    Crop, Dedupe, Fate, Generate, Generated, Harvest, Input, Keys, Operation, Profile, Solve,
    Statistics, Stats, Strategy, Tour, Workspace,
};

use crate::driver::{Pace, RunError, Runner};
use crate::pipeline::Outlet;

/// Vector lanes stand idle at the end of each batch, so batches are long.
const LARGEST_BATCH: usize = 8192;

impl Runner<'_> {
    /// The result of `operation` for each puzzle, in order.
    ///
    /// # Errors
    ///
    /// The operation does not take these puzzles, or the run is cancelled.
    pub fn run<'i, O: Operation>(
        &self,
        operation: &O,
        input: impl Into<Input<'i>>,
    ) -> Result<Vec<O::Output>, RunError> {
        let input = input.into();
        let mut results = Vec::with_capacity(input.puzzles.len());
        self.for_each(operation, input, |result| results.push(result))?;
        Ok(results)
    }

    /// Like [`Runner::run`], but hands each result to `take` in order, and keeps none.
    ///
    /// # Errors
    ///
    /// The operation does not take these puzzles, or the run is cancelled.
    pub fn for_each<'i, O: Operation>(
        &self,
        operation: &O,
        input: impl Into<Input<'i>>,
        mut take: impl FnMut(O::Output) + Send,
    ) -> Result<(), RunError> {
        let input = input.into();
        operation.takes(input.puzzles)?;
        let is_quick = operation.is_quick() && matches!(input.puzzles, Puzzles::Classic(_));
        self.batches(
            input.puzzles.len(),
            is_quick,
            |range, workspace| Vec::from_iter(operation.each(input.slice(range), workspace)),
            |results| results.into_iter().for_each(&mut take),
        )
    }

    /// The fate of each of `puzzles`, when repeats and anything in `against` are dropped.
    ///
    /// # Errors
    ///
    /// The budget runs out on a puzzle of `against`, or the run is cancelled.
    pub fn dedupe<'i>(
        &self,
        by: impl Into<Keys>,
        puzzles: impl Into<Input<'i>>,
        against: Option<Input<'_>>,
    ) -> Result<Vec<Result<Fate, Defect>>, RunError> {
        let (mut dedupe, mut firsts, mut fates) = (Dedupe::default(), Vec::new(), Vec::new());
        let (mut by, mut indices) = (by.into(), 0..);
        by.by = if against.is_some() { by.by } else { by.by.within() };
        if let Some(against) = against {
            let mut unsolved = None;
            self.for_each(&by, against, |key| {
                unsolved = unsolved.or(Some(indices.start).filter(|_| key == Err(Defect::GaveUp)));
                firsts
                    .extend(indices.next().filter(|_| key.is_ok_and(|key| dedupe.set_aside(key))));
            })?;
            // Its solution may be the very one that has leaked.
            unsolved.map_or(Ok(()), |index| Err(RunError::Unsolved(index)))?;
        }
        self.for_each(&by, puzzles, |key| {
            let mut fate = key.map(|key| dedupe.meet(key));
            match fate.as_mut().map(Fate::first_mut) {
                Ok(Some(first)) => *first = firsts[*first],
                Ok(None) => firsts.push(fates.len()),
                Err(_) => {}
            }
            fates.push(fate);
        })?;
        Ok(fates)
    }

    /// The puzzles that `generate` describes.
    ///
    /// # Errors
    ///
    /// Too few are as they should be, or the run is cancelled.
    pub fn generate(&self, generate: &Generate) -> Result<Vec<Generated>, RunError> {
        let mut puzzles = Vec::new();
        self.generate_each(generate, |crop| puzzles.extend(crop.puzzles))?;
        Ok(puzzles)
    }

    /// The statistics of a collection.
    ///
    /// # Errors
    ///
    /// The run is cancelled.
    pub fn stats<'i>(
        &self,
        stats: &Stats,
        puzzles: impl Into<Input<'i>>,
    ) -> Result<Statistics, RunError> {
        let (input, mut census, mut index) = (puzzles.into(), stats.census(), 0);
        self.for_each(stats, input, |surveyed| {
            census.add(index as u64, input.puzzles.at(index), &surveyed);
            index += 1;
        })?;
        let mut unwatched = self.clone();
        unwatched.progress = None;
        unwatched.complete(census.finish(0))
    }

    /// Adds the slow figures of a sample to the quick ones.
    pub fn complete(
        &self,
        (mut statistics, profile): (Statistics, Profile),
    ) -> Result<Statistics, RunError> {
        for puzzles in profile.sample() {
            self.for_each(&profile, puzzles, |profiled| statistics.add(profiled))?;
        }
        Ok(statistics)
    }

    /// Hands new puzzles to `take` as they are made.
    pub fn generate_each(
        &self,
        generate: &Generate,
        mut take: impl FnMut(Crop) + Send,
    ) -> Result<(), RunError> {
        let mut harvest = Harvest::of(generate)?;
        let make = |numbers, workspace: &mut Workspace, outlet: &Outlet<_>| {
            generate.make(numbers, &workspace.cancel()).try_for_each(|some| {
                self.flow()?;
                let bytes = size_of_val(&some[..]);
                outlet.send(some, bytes)
            })
        };
        self.drive(usize::MAX, generate.batches(), make, |some| {
            let crop = harvest.take(some);
            self.advance(crop.puzzles.len() as u64);
            take(crop);
            harvest.flow()
        })?;
        Ok(harvest.finish()?)
    }

    /// Hands the neighbours that `vary` finds on its `tour` to `take`.
    ///
    /// # Errors
    ///
    /// A test does not take these puzzles, there are too many to hold, or the run is cancelled.
    pub fn vary_each(
        &self,
        tour: &mut Tour,
        mut take: impl FnMut(Crop) + Send,
    ) -> Result<(), RunError> {
        let (vary, mut refusal) = (tour.vary.clone(), Ok(()));
        while refusal.is_ok()
            && let Some(block) = tour.next_block()
        {
            let mut all = Vec::new();
            let expand = |stems: &Vec<_>, workspace: &mut _, outlet: &Outlet<_>| {
                outlet.send(vary.expand(stems, workspace), 0)
            };
            self.drive(block.len(), block.iter(), expand, |some| {
                all.extend(some);
                self.flow()
            })?;
            if tour.is_full() {
                return Err(RunError::TooManyToVary);
            }
            let new = tour.sift(all);
            let test = |some, workspace: &mut _, outlet: &Outlet<_>| {
                let tested = vary.test(some, workspace);
                self.flow()?;
                outlet.send(tested, size_of_val(some))
            };
            let batches = new.chunks(vary.best_batch());
            self.drive(batches.len(), batches, test, |tested| {
                refusal = tested.map(|tested| take(tour.take(tested)));
                if refusal.is_err() || tour.is_done() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
        }
        Ok(refusal?)
    }

    /// Cuts `0..len` into ranges, does `work` on each, and hands the results to `take` in order.
    ///
    /// Unless the work `is_quick`, the ranges start with one item, and grow as far as time allows.
    pub fn batches<T: Send>(
        &self,
        len: usize,
        is_quick: bool,
        work: impl Fn(Range<usize>, &mut Workspace) -> T + Sync,
        mut take: impl FnMut(T) + Send,
    ) -> Result<(), RunError> {
        let useful = if is_quick { len.div_ceil(LARGEST_BATCH / 8) } else { len };
        let threads = if useful > 1 { useful.min(self.threads().get()) } else { 1 };
        let largest = len.div_ceil(threads).clamp(1, LARGEST_BATCH);
        let (pace, mut start) = (Pace::new(if is_quick { largest } else { 1 }, largest), 0);
        let ranges = std::iter::from_fn(|| {
            let range = start..len.min(start + pace.size());
            start = range.end;
            (!range.is_empty()).then_some(range)
        });
        let job = |range: Range<usize>, workspace: &mut Workspace, outlet: &Outlet<_>| {
            let count = range.len();
            let result = pace.time(count, || work(range, workspace));
            self.flow()?;
            self.advance(count as u64);
            outlet.send(result, count * size_of::<Generated>())
        };
        self.drive(threads, ranges, job, |result| {
            take(result);
            ControlFlow::Continue(())
        })
    }
}

/// What [`solve`](ninefold_operations::solve) says of each grid, in order. It uses every core and
/// every vector lane, so it is many times faster than a loop.
///
/// # Panics
///
/// The system will not start the threads.
pub fn solve_all(grids: &[Grid]) -> Vec<Report> {
    solve_with(Strategy::default(), grids, Limits::UNIQUE, 0)
}

/// The same with this strategy and these limits, on so many [threads](Runner::with_threads).
pub fn solve_with(
    strategy: Strategy,
    grids: &[Grid],
    limits: Limits,
    threads: usize,
) -> Vec<Report> {
    let solve = Solve { strategy, limits };
    let mut reports = Vec::with_capacity(grids.len());
    let work = |range, workspace: &mut _| solve.reports(&grids[range], workspace).to_vec();
    let runner = Runner::new().with_threads(threads);
    let run = runner.batches(grids.len(), solve.is_quick(), work, |batch| reports.extend(batch));
    run.map(|()| reports).expect("the threads start")
}
