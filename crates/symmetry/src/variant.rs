//! The symmetries of a variant: its rotations and reflections, which move its rules along, and
//! relabelling if no rule is about values. Moving lines would tear cages and diagonals apart.

use std::sync::Arc;

use ninefold_core::{Board, Candidates, Layout, Rule, RuleKind, Rules, Shape};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::Transform;

/// The transform that moves cells as [`Cell::turned`](ninefold_core::Cell::turned) does.
fn turning(shape: Shape, turn: usize) -> Transform {
    let mut transform = Transform { transposed: turn & 4 != 0, ..Transform::identity(shape) };
    let [rows, columns] = if transform.transposed { [1, 2] } else { [2, 1] };
    for (lines, bit) in [(&mut transform.rows, rows), (&mut transform.columns, columns)] {
        if turn & bit != 0 {
            lines[..shape.size()].reverse();
        }
    }
    transform
}

impl Transform {
    /// Which rotation or reflection it is, if it is one.
    pub(crate) fn turn(&self) -> Option<usize> {
        (0..8).find(|&turn| *self == Transform { labels: self.labels, ..turning(self.shape, turn) })
    }
}

/// `rules` after a turn. Regions that land on the windows or on a diagonal take that rule's name.
pub(crate) fn turned(rules: &Rules, turn: usize) -> Arc<Rules> {
    let mut rules = rules.turned(turn);
    let shape = rules.shape();
    for &kind in RuleKind::ALL.iter().filter(|kind| kind.layout() == Layout::Whole) {
        // A jigsaw needs all its pieces.
        let spare = regions(&rules).saturating_sub(shape.size() - shape.boxes().len());
        let houses = if spare > 0 { Rule::from(kind).houses(shape) } else { Vec::new() };
        let is_one = |rule: &Rule| rule.kind == RuleKind::Region && houses.contains(&rule.cells);
        let (named, rest): (Vec<_>, Vec<_>) = rules.named().iter().cloned().partition(is_one);
        if (1..=spare).contains(&houses.len()) && named.len() == houses.len() {
            rules = Rules::new(shape, rest.into_iter().chain([kind.into()])).unwrap_or(rules);
        }
    }
    rules
}

fn regions(rules: &Rules) -> usize {
    rules.named().iter().filter(|rule| rule.kind == RuleKind::Region).count()
}

/// One of the symmetries that leave boxes in their shape, and windows in their places.
pub(crate) fn draw(rules: &Rules, rng: &mut impl Rng) -> Transform {
    let shape = rules.shape();
    let windoku = Rule::from(RuleKind::Windoku);
    let keeps_windows = |turn| turned(rules, turn).named().contains(&windoku);
    let turns = Vec::from_iter((0..8).filter(|&turn| {
        shape.turned(turn) == shape && (!rules.named().contains(&windoku) || keeps_windows(turn))
    }));
    let mut transform = turning(shape, turns.choose(rng).copied().unwrap_or(0));
    if !rules.are_about_values() {
        transform.labels[1..=shape.size()].shuffle(rng);
    }
    transform
}

/// Of the eight turns, that whose rules come first, and then whose givens do.
pub(crate) fn to_canonical(board: &Board) -> Transform {
    let (shape, rules) = (board.shape(), board.rules());
    let allowed = Vec::from_iter(shape.all_cells().map(|cell| board.allowed(cell)));
    let relabelled = |turn| {
        let mut transform = turning(shape, turn);
        if !rules.are_about_values() {
            // Digits are numbered as they first appear. Those that tie are interchangeable.
            let (moved, mut digits) =
                (transform.apply_to_sets(&allowed), Vec::from_iter(rules.digits()));
            let lacks = |digit| Vec::from_iter(moved.iter().map(|set| !set.contains(digit)));
            digits.sort_by_cached_key(|&digit| lacks(digit));
            digits.iter().zip(1..).for_each(|(old, new)| transform.labels[old.index() + 1] = new);
        }
        (transform, turned(rules, turn))
    };
    let rank = |(transform, rules): &(Transform, Arc<Rules>)| {
        let givens = transform.apply_to_sets(&allowed).into_iter().map(Candidates::bits);
        (rules.shape(), regions(rules), rules.named().to_vec(), Vec::from_iter(givens))
    };
    (0..8).map(relabelled).min_by_key(rank).expect("there are eight").0
}
