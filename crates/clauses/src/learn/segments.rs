//! A board as groups.
//!
//! Each candidate is a variable, and each cell a group. Rows, columns and boxes are not said
//! directly, but through *segments*, where a line crosses a box:
//!
//! ```text
//! ┌─────────┬─────────┬─────────┐
//! │ a  b  c │    T    │    U    │    S says that the digit is in a, b or c, so exactly one of
//! │    V    │         │         │    a, b, c and not-S is true. So is exactly one of S, T and U,
//! │    W    │         │         │    and exactly one of S, V and W.
//! └─────────┴─────────┴─────────┘
//! ```
//!
//! Propagation then finds locked candidates as well as singles, and one literal of a learnt clause
//! can speak of a whole segment. The idea is that of the *triads* in Tom Dillon's tdoku.

use ninefold_core::{Candidates, Cell, Digit, Rules};

use super::groups::{Groups, Literal};
use crate::singles::{Handover, Placement};

pub(super) struct Segments<'a> {
    board: &'a Handover<'a>,
    /// What each of the first variables stands for. The rest are segments.
    pub(super) placements: Vec<Placement>,
    /// The variable of each cell's smallest candidate. Those of its others follow.
    firsts: Vec<usize>,
}

impl<'a> Segments<'a> {
    pub(super) fn new(board: &'a Handover<'a>) -> (Segments<'a>, Groups) {
        let mut encoded = Segments { board, placements: Vec::new(), firsts: Vec::new() };
        let (mut groups, mut members) = (Groups::new(), Vec::new());
        for (cell, digits) in board.candidates.iter().enumerate() {
            encoded.firsts.push(encoded.placements.len());
            encoded.placements.extend(digits.iter().map(|digit| (cell, digit)));
            members.clear();
            members.extend(digits.iter().map(|_| groups.new_variable()));
            groups.add(&members);
        }
        let (shape, rules) = (board.rules.shape(), board.rules);
        let units = Vec::from_iter(rules.units().iter().map(|&unit| rules.cells_of(unit)));
        let (rows, columns) = units[..2 * shape.size()].split_at(shape.size());
        let bands = rows.chunks(shape.box_rows()).chain(columns.chunks(shape.box_columns()));
        for lines in bands {
            rules.digits().iter().for_each(|digit| encoded.add_band(lines, digit, &mut groups));
        }
        (encoded, groups)
    }

    pub(super) fn rules(&self) -> &Rules {
        self.board.rules
    }

    /// The literal that says `digit` is in `cell`, if it is a candidate.
    #[inline]
    pub(super) fn literal(&self, cell: usize, digit: Digit) -> Option<Literal> {
        let digits = self.board.candidates[cell];
        let smaller = || digits & Candidates::up_to(digit.index());
        digits.contains(digit).then(|| Literal::of(self.firsts[cell] + smaller().len()))
    }

    /// The placements that these true literals make.
    pub(super) fn placed(&self, literals: &[Literal]) -> impl Iterator<Item = Placement> {
        let positive = literals.iter().filter(|&&each| each == Literal::of(each.variable()));
        positive.filter_map(|each| self.placements.get(each.variable()).copied())
    }

    /// Gives `digit` one place in each of some `lines` that share their boxes, and in each box.
    fn add_band(&self, lines: &[&[Cell]], digit: Digit, groups: &mut Groups) {
        let boxes = lines.len();
        let (mut segments, mut members) = (Vec::with_capacity(boxes * boxes), Vec::new());
        for cells in lines.iter().flat_map(|line| line.chunks(line.len() / boxes)) {
            members.clear();
            members.extend(cells.iter().filter_map(|cell| self.literal(cell.index(), digit)));
            // A segment with one candidate needs no variable of its own.
            segments.push(if members.len() < 2 {
                members.first().copied()
            } else {
                let segment = groups.new_variable();
                members.push(!segment);
                groups.add(&members);
                Some(segment)
            });
        }
        for index in 0..boxes {
            for (start, step) in [(index * boxes, 1), (index, boxes)] {
                members.clear();
                members.extend(segments[start..].iter().step_by(step).take(boxes).flatten());
                groups.add(&members);
            }
        }
    }
}
