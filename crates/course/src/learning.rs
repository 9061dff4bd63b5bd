//! What can be learnt from a dead end, found by asking a real solver which guesses were to blame.

use ninefold_core::{Board, Cell, Limits, Status};
use ninefold_logic::Candidate;
use ninefold_operations::Strategy;
use ninefold_render::picture::Tone;

use crate::film::{Film, Still};

/// The search by `strategy` as far as its first dead end, and then the clause that this teaches.
pub(crate) fn film(strategy: Strategy, puzzle: Board) -> Option<Film> {
    let mut film = Film::search(strategy, puzzle.clone())?;
    let dead_end = film.stills.iter().position(Still::is_dead_end)?;
    film.stills.truncate(dead_end + 1);
    let (stuck, guesses) =
        (film.stills[dead_end].grid.clone(), film.stills[dead_end].guesses.clone());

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
    let blamed = Vec::from_iter(grid.clues().filter(|(cell, _)| guilty.contains(cell)));
    let claims = Vec::from_iter(blamed.iter().map(|(cell, digit)| format!("{cell}={digit}")));
    let blame =
        format!("The blame lies with {}: that fails with no other guess.", claims.join(" and "));
    film.shoot(blame, &grid, &guilty).picture.shade(guilty, Tone::Accent);
    // A clause of one part strikes its candidate out. A longer one only forbids them together.
    let tone = if blamed.len() == 1 { Tone::Bad } else { Tone::Accent };
    let clause = format!("Learn the clause “not {}”, and keep it.", claims.join(" or not "));
    let marks = blamed.into_iter().map(|(cell, digit)| (Candidate::new(cell, digit), tone));
    film.shoot(clause, &puzzle, &[]).picture.marks.extend(marks);
    Some(film)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Topic;
    use crate::figure::Part;

    #[test]
    fn the_lesson_blames_the_second_of_two_guesses_and_no_solution_makes_it() {
        let figures = "sat".parse::<Topic>().unwrap().lesson.figures();
        let mut films = figures.filter_map(|figure| match figure {
            Part::Film(film) => Some(film),
            _ => None,
        });
        let film = films.next().unwrap();
        let [.., dead_end, blame, clause] = &film.stills[..] else { panic!("too few frames") };
        assert_eq!((dead_end.guesses.len(), &blame.guesses[..]), (2, &dead_end.guesses[1..]));
        let drawn =
            Vec::from_iter(clause.picture.cells.values().chain(clause.picture.marks.values()));
        assert_eq!(drawn, [&Tone::Bad], "the refuted digit is struck out, and nothing is green");
        let count = |board: &Board| {
            Strategy::default().solver().solve(&board.to_grid().unwrap(), Limits::ALL).count()
        };
        assert_eq!((count(&film.puzzle), count(&blame.grid)), (2, 0));
    }
}
