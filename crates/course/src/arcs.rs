//! AC-3 as the textbook gives it, with a queue of arcs, so that a lesson can show each revision.
//!
//! The solvers reach the same domains more cheaply, by playing naked singles. A test holds the two
//! to each other.

use std::collections::VecDeque;

use ninefold_core::{Board, Cell};
use ninefold_logic::Candidate;
use ninefold_render::picture::Tone;

use crate::film::Film;
use crate::models::neighbours;

/// Each value that left its domain, with the cell in which it lacked support; and how many arcs were
/// taken from the queue.
fn ac3(puzzle: &Board) -> (Vec<(Candidate, Cell)>, usize) {
    let neighbours = |cell| neighbours(puzzle, cell);
    let mut queue: VecDeque<_> =
        puzzle.blanks().flat_map(|x| neighbours(x).map(move |y| (x, y))).collect();
    let mut domains = Vec::from_iter(puzzle.rules().cells().map(|cell| puzzle.candidates(cell)));
    let (mut revisions, mut taken) = (Vec::new(), 0);
    while let Some((x, y)) = queue.pop_front() {
        taken += 1;
        for digit in domains[x.index()] {
            if domains[y.index()].iter().any(|support| support != digit) {
                continue;
            }
            domains[x.index()].remove(digit);
            revisions.push((Candidate::new(x, digit), y));
            for arc in neighbours(x).filter(|&z| z != y).map(|z| (z, x)) {
                if !queue.contains(&arc) {
                    queue.push_back(arc);
                }
            }
        }
    }
    (revisions, taken)
}

/// AC-3 on a puzzle that has a solution, with a still for each value that it removes.
pub(crate) fn film(puzzle: Board) -> Film {
    let ((revisions, taken), mut film) = (ac3(&puzzle), Film::new(puzzle.clone(), true));
    let mut marks = film.stills[0].marks.clone();
    for &(gone @ Candidate { cell, digit }, against) in &revisions {
        marks[cell.index()].remove(digit);
        let text =
            format!("{cell} → {against}: {against} can only be {digit}, so {cell} loses it.");
        let still = film.shoot(text, &puzzle, &[]);
        still.marks = marks.clone();
        still.picture.shade([cell, against], Tone::Primary);
        still.picture.marks.insert(gone, Tone::Bad);
    }
    let text =
        format!("The queue is empty: {taken} arcs revised, {} values removed.", revisions.len());
    film.shoot(text, &puzzle, &[]).marks = marks;
    film
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::{Break, Continue};

    use ninefold_core::search::{Event, Reason, run};
    use ninefold_core::{Candidates, Grid, Limits};
    use ninefold_logic::Technique;
    use ninefold_operations::Strategy;

    use super::*;
    use crate::positions;

    /// The grid when the solver called `ac3` has played its singles, and has to guess.
    fn after_singles(puzzle: &Grid) -> Grid {
        let mut grid = *puzzle;
        let mut ac3 = "ac3".parse::<Strategy>().unwrap().search().unwrap();
        run(&mut ac3, puzzle, Limits::FIRST, &mut |event| {
            match event {
                Event::Place { cell, digit, reason: Reason::NakedSingle } => grid.set(cell, digit),
                Event::Choose { .. } => return Break(()),
                _ => {}
            }
            Continue(())
        });
        grid
    }

    #[test]
    fn arc_consistency_leaves_the_domains_that_naked_singles_leave() {
        let mut removals = 0;
        for &technique in Technique::ALL.iter().filter(|it| it.is_taught() && !it.is_for_variants())
        {
            let puzzle = positions::nth(technique, 0).puzzle.to_grid().unwrap();
            let (revisions, grid) = (ac3(&Board::from(&puzzle)).0, after_singles(&puzzle));
            removals += revisions.len();
            for cell in Cell::ALL.into_iter().filter(|&cell| puzzle.get(cell).is_none()) {
                let mut domain = puzzle.candidates(cell);
                let here = revisions.iter().filter(|(removed, _)| removed.cell == cell);
                here.for_each(|(removed, _)| domain.remove(removed.digit));
                assert_eq!(domain, grid.get(cell).map_or(grid.candidates(cell), Candidates::from));
            }
        }
        assert!(removals > 100, "{removals}");
    }
}
