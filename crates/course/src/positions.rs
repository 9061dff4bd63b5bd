//! The stored positions, in each of which some technique is the next step.

use ninefold_core::{Board, Candidates, Cell, Digit};
use ninefold_logic::{Position, Technique};
use ninefold_render::walkthrough::marked;
use ninefold_symmetry::Transform;

const STORE: &str =
    concat!(include_str!("../lessons/positions.txt"), include_str!("../lessons/variants.txt"));

/// A puzzle, and a position on the way to its solution.
#[derive(Clone, Debug)]
pub(crate) struct Exhibit {
    pub(crate) puzzle: Board,
    pub(crate) position: Position,
}

fn lines(technique: Technique) -> impl Iterator<Item = &'static str> {
    STORE.lines().filter_map(move |line| line.strip_prefix(technique.name())?.strip_prefix(' '))
}

/// Which of the positions for `technique` a seed picks.
pub(crate) fn place(technique: Technique, seed: u64) -> usize {
    (seed % lines(technique).count() as u64) as usize
}

/// Which form each of the positions for `technique` has.
pub(crate) fn forms(technique: Technique) -> impl Iterator<Item = &'static str> {
    lines(technique).filter_map(|line| line.split(' ').next())
}

/// The position for `technique` at `place`.
pub(crate) fn nth(technique: Technique, place: usize) -> Exhibit {
    let exhibit = lines(technique).nth(place).and_then(|line| parse(technique, line));
    exhibit.expect("the tests read every stored position")
}

fn parse(technique: Technique, line: &str) -> Option<Exhibit> {
    let mut fields = line.split(' ').skip(1);
    let puzzle: Board = fields.next()?.parse().ok()?;
    let Some(grid) = fields.next() else {
        let step =
            Position::assume_unique(&puzzle).explain().find(|it| it.technique() == technique)?;
        return Some(Exhibit { puzzle, position: step.position().clone() });
    };
    let mut marks = [Candidates::ALL; 81];
    for removed in fields {
        let &[row, column, digit] = removed.as_bytes() else { return None };
        let cell = Cell::at(usize::from(row - b'1'), usize::from(column - b'1'))?;
        marks[cell.index()].remove(Digit::classic(digit - b'0')?);
    }
    Some(Exhibit::new(puzzle, &grid.parse().ok()?, &marks))
}

impl Exhibit {
    fn new(puzzle: Board, grid: &Board, marks: &[Candidates]) -> Exhibit {
        let position = Position::assume_unique(grid).narrowed_to(marks).reached_from(&puzzle);
        Exhibit { puzzle, position }
    }

    /// The same logic, with the lines reordered and the digits renamed, as far as the rules allow.
    pub(crate) fn disguises(&self, seed: u64) -> impl Iterator<Item = Exhibit> {
        let boards = [self.puzzle.clone(), self.position.board(), marked(&self.position)];
        Transform::random(&self.puzzle, seed).map(move |transform| {
            let [puzzle, grid, marked] =
                boards.each_ref().map(|it| transform.apply_to(it).as_ref().to_board().into_owned());
            Exhibit::new(puzzle, &grid, marked.marks().unwrap_or_default())
        })
    }
}

#[cfg(test)]
mod tests {
    use ninefold_logic::{Escape, Pattern};
    use ninefold_operations::{Operation, Solve};

    use super::*;

    fn stored(technique: Technique) -> impl Iterator<Item = (u8, Exhibit)> {
        forms(technique).zip(0..).map(move |(form, at)| (form.parse().unwrap(), nth(technique, at)))
    }

    #[test]
    fn each_stored_position_has_its_technique_as_the_next_step() {
        for &technique in Technique::ALL.iter().filter(|it| it.is_taught()) {
            assert_ne!(stored(technique).count(), 0, "{technique}");
            for (_, Exhibit { puzzle, position }) in stored(technique) {
                assert_eq!(position.next_step().unwrap().technique(), technique, "{puzzle}");
                let solution =
                    Solve::new().one(&puzzle).unwrap().report.into_only_solution().unwrap();
                for (cell, digit) in solution.as_ref().to_board().clues() {
                    assert!(
                        position.get(cell) == Some(digit)
                            || position.candidates(cell).contains(digit)
                    );
                }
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
                    Pattern::Colouring { networks, clashes, .. } => {
                        2 + clashes.len() - networks.len() == usize::from(form)
                    }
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
