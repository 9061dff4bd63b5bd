//! Runs a strategy against the clock, on either kind of puzzle.

use std::io;
use std::time::{Duration, Instant};

use ninefold_core::search::Search;
use ninefold_core::{Board, Limits, Puzzles, Report, Solver};
use ninefold_operations::Strategy;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Answer;

/// A strategy's working memory, which lasts from lap to lap.
pub(super) struct Solvers {
    pub(super) strategy: Strategy,
    classic: Option<Box<dyn Solver>>,
    boards: Option<Box<dyn Search>>,
}

impl Solvers {
    pub(super) fn new(strategy: Strategy) -> Solvers {
        Solvers { strategy, classic: None, boards: None }
    }
}

/// What all the strategies run on.
pub(super) struct Track {
    limits: Limits,
    /// With one thread there is none, so that handing work over is not on the clock.
    pool: Option<ThreadPool>,
    /// One of these holds the latest lap. They are reused, so that no lap pays for fresh memory.
    reports: Vec<Report>,
    board_reports: Vec<Report<Board>>,
}

impl Track {
    pub(super) fn on_this_thread(limits: Limits) -> Track {
        Track { limits, pool: None, reports: Vec::new(), board_reports: Vec::new() }
    }

    pub(super) fn new(limits: Limits, threads: usize) -> io::Result<Track> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool.transpose().map_err(io::Error::other)?;
        Ok(Track { pool, ..Track::on_this_thread(limits) })
    }

    /// Solves `puzzles`, which the strategy must take, and says how long that took.
    pub(super) fn lap(&mut self, solvers: &mut Solvers, puzzles: Puzzles<'_>) -> Duration {
        let Track { limits, pool, reports, board_reports } = self;
        let (strategy, limits) = (solvers.strategy, *limits);
        let board_solver = || strategy.search().expect("the line-up suits the puzzles");
        board_reports.clear();
        let start = Instant::now();
        match (puzzles, pool) {
            (Puzzles::Classic(grids), None) => {
                reports.clear();
                let solver = solvers.classic.get_or_insert_with(|| strategy.solver());
                solver.solve_batch(grids, limits, reports);
            }
            (Puzzles::Classic(grids), Some(pool)) => {
                *reports = crate::solve_with(strategy, grids, limits, pool.current_num_threads());
            }
            (Puzzles::Boards(boards), None) => {
                let solver = solvers.boards.get_or_insert_with(board_solver);
                board_reports.extend(boards.iter().map(|board| solver.solve_board(board, limits)));
            }
            (Puzzles::Boards(boards), Some(pool)) => pool.install(|| {
                let solve = |solver: &mut Box<dyn Search>, board| solver.solve_board(board, limits);
                boards.par_iter().map_init(board_solver, solve).collect_into_vec(board_reports);
            }),
        }
        start.elapsed()
    }

    /// The answers of the latest lap.
    pub(super) fn answers(&self) -> impl Iterator<Item = Answer> {
        let classic = self.reports.iter().cloned().map(Answer::from);
        classic.chain(self.board_reports.iter().cloned().map(Answer::from))
    }
}
