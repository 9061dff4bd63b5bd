//! What can be learnt from a dead end, found by asking a real solver which guesses were to blame.

use ninefold_core::{Board, Cell, Limits, Status};
use ninefold_operations::Strategy;
use ninefold_render::lessons::{Move, Replay, ReplayFrame};

use crate::replay;

/// The search by `strategy` as far as its first dead end, and then the clause that this teaches.
pub(crate) fn record(strategy: Strategy, puzzle: Board) -> Option<Replay> {
    let mut replay = replay::record(strategy, puzzle.clone())?;
    let dead_end = replay.frames.iter().position(|frame| frame.kind == Move::DeadEnd)?;
    replay.frames.truncate(dead_end + 1);
    let ReplayFrame { grid: stuck, guesses, .. } = replay.frames[dead_end].clone();

    let with = |guesses: &[Cell]| {
        let mut grid = puzzle.clone();
        stuck.clues().filter(|(cell, _)| guesses.contains(cell)).for_each(|(c, d)| grid.set(c, d));
        grid
    };
    let fails_unaided = |grid: &Board| {
        let report =
            strategy.search().map(|mut it| it.solve_board(grid, Limits::FIRST.with_max_nodes(0)));
        report.is_some_and(|report| report.status() == Status::Unsolvable)
    };
    // A guess is innocent if propagation fails just the same without it.
    let mut guilty = guesses.clone();
    for guess in guesses {
        let others: Vec<Cell> = guilty.iter().copied().filter(|&cell| cell != guess).collect();
        if fails_unaided(&with(&others)) {
            guilty = others;
        }
    }

    let grid = with(&guilty);
    let blamed = grid.clues().filter(|(cell, _)| guilty.contains(cell));
    let claims: Vec<String> = blamed.map(|(cell, digit)| format!("{cell}={digit}")).collect();
    let blame =
        format!("The blame lies with {}: that fails with no other guess.", claims.join(" and "));
    let clause = format!("Learn the clause “not {}”, and keep it.", claims.join(" or not "));
    replay.frames.extend([
        ReplayFrame { cells: guilty.clone(), ..ReplayFrame::new(blame, grid, Move::Guess) },
        ReplayFrame { cells: guilty, ..ReplayFrame::new(clause, puzzle, Move::Solved) },
    ]);
    Some(replay)
}

#[cfg(test)]
mod tests {
    use ninefold_render::lessons::Figure;

    use super::*;
    use crate::Topic;

    #[test]
    fn the_lesson_blames_the_second_of_two_guesses_and_no_solution_makes_it() {
        let figures = "sat".parse::<Topic>().unwrap().lesson().figures();
        let mut replays = figures.filter_map(|figure| match figure {
            Figure::Search(replay) => Some(replay),
            _ => None,
        });
        let replay = replays.next().unwrap();
        let [.., dead_end, blame, _] = &replay.frames[..] else { panic!("too few frames") };
        assert_eq!((dead_end.guesses.len(), &blame.cells[..]), (2, &dead_end.guesses[1..]));
        let count = |board: &Board| {
            Strategy::default().solver().solve(&board.to_grid().unwrap(), Limits::ALL).count()
        };
        assert_eq!((count(&replay.puzzle), count(&blame.grid)), (2, 0));
    }
}
