//! The stored positions, in each of which some technique is the next step.

use ninefold_core::{Candidates, Cell, Digit, Grid};
use ninefold_logic::{Position, Technique};
use ninefold_symmetry::Transform;

const STORE: &str = include_str!("../lessons/positions.txt");

/// A puzzle, and a position on the way to its solution.
#[derive(Clone, Debug)]
pub(crate) struct Exhibit {
    pub(crate) puzzle: Grid,
    pub(crate) position: Position,
}

fn lines(technique: Technique) -> impl Iterator<Item = &'static str> {
    STORE.lines().filter_map(move |line| line.strip_prefix(technique.name())?.strip_prefix(' '))
}

/// Which of the positions for `technique` a seed picks.
pub(crate) fn place(technique: Technique, seed: u64) -> usize {
    (seed % lines(technique).count() as u64) as usize
}

/// The positions for `technique`, each with the number of the form that it takes there.
pub(crate) fn stored(technique: Technique) -> impl Iterator<Item = (u8, Exhibit)> {
    lines(technique).map(|line| parse(line).expect("the tests read every stored position"))
}

fn parse(line: &str) -> Option<(u8, Exhibit)> {
    let mut fields = line.split(' ');
    let form = fields.next()?.parse().ok()?;
    let puzzle = fields.next()?.parse().ok()?;
    let grid = fields.next()?.parse().ok()?;
    let mut marks = [Candidates::ALL; 81];
    for removed in fields {
        let &[row, column, digit] = removed.as_bytes() else { return None };
        let cell = Cell::at(usize::from(row - b'1'), usize::from(column - b'1'))?;
        marks[cell.index()].remove(Digit::classic(digit - b'0')?);
    }
    let position = Position::with_marks(&grid, &marks).ok()?.reached_from(&puzzle);
    Some((form, Exhibit { puzzle, position }))
}

impl Exhibit {
    /// The same logic, with the lines reordered and the digits renamed.
    pub(crate) fn disguised(&self, transform: &Transform) -> Exhibit {
        let mut marks = [Candidates::NONE; 81];
        for digit in Digit::ALL {
            // A transform moves grids, so each digit's pencil marks travel as a grid of their own.
            let mut places = Grid::EMPTY;
            self.position.places(digit).iter().for_each(|cell| places.set(cell, digit));
            for (cell, renamed) in transform.apply(&places).clues() {
                marks[cell.index()].insert(renamed);
            }
        }
        let grid = self.position.board().to_grid().expect("the stored positions are 9×9");
        let position = Position::with_marks(&transform.apply(&grid), &marks);
        let (puzzle, position) =
            (transform.apply(&self.puzzle), position.expect("a transform keeps the one solution"));
        Exhibit { puzzle, position: position.reached_from(&puzzle) }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_logic::{Escape, Pattern, only_solution};

    use super::*;

    #[test]
    fn each_stored_position_has_its_technique_as_the_next_step() {
        for &technique in Technique::ALL.iter().filter(|it| it.is_taught() && !it.is_for_variants())
        {
            assert_ne!(stored(technique).count(), 0, "{technique}");
            for (_, Exhibit { puzzle, position }) in stored(technique) {
                assert_eq!(position.next_step().unwrap().technique(), technique, "{puzzle}");
                let solution = only_solution(&puzzle).unwrap();
                assert_eq!(position.solution(), Some(solution.grid().into()));
            }
        }
    }

    #[test]
    fn the_forms_are_those_that_the_lessons_describe() {
        use Technique::*;
        for technique in [UniqueRectangle, AvoidableRectangle, Bug, SimpleColouring, MultiColouring]
        {
            for (form, Exhibit { position, .. }) in stored(technique) {
                let step = position.find(technique).unwrap();
                let fits = match step.pattern() {
                    Pattern::Colouring { clash, .. } => clash.is_some() == (form == 2),
                    Pattern::MultiColouring { clashes, .. } => clashes.len() == usize::from(form),
                    Pattern::UniqueLoop { cells, digits, .. } if form == 7 => {
                        cells.iter().any(|cell| !(*digits - position.candidates(cell)).is_empty())
                    }
                    Pattern::UniqueLoop { escape, .. } | Pattern::Bug { escape, .. } => matches!(
                        (form, escape),
                        (1, Escape::OneCell(_))
                            | (2, Escape::OneDigit(_))
                            | (3, Escape::NakedSet(_) | Escape::HiddenSet(_))
                            | (4, Escape::StrongLink(..))
                            | (6, Escape::XWing(..))
                    ),
                    _ => false,
                };
                assert!(fits, "{technique} {form}: {step:?}");
            }
        }
    }
}
