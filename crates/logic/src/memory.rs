//! Sparing finders the parts of the grid where they have already found nothing.
//!
//! A step changes few digits and few cells. A finder that came back empty before it need only look
//! at what has changed since, which it learns from [`Findings::changes`].

use ninefold_core::{Candidates, Digit, Unit};

use crate::candidate::CandidateSet;
use crate::finders::finder;
use crate::findings::Findings;
use crate::orders::BOXES_COLUMNS_ROWS;
use crate::{Cells, Position, Technique};

/// Where a finder has to look. Any instance depends on a mark in these cells and of these digits.
#[derive(Clone, Copy)]
pub(crate) struct Changes {
    pub(crate) cells: Cells,
    pub(crate) digits: Candidates,
}

impl Changes {
    pub(crate) const ALL: Changes = Changes { cells: Cells::ALL, digits: Candidates::ALL };

    #[inline]
    pub(crate) fn between(before: &CandidateSet, after: &CandidateSet) -> Changes {
        let (mut cells, mut digits) = (Cells::NONE, 0);
        for digit in Digit::ALL {
            let changed = (before[digit] | after[digit]) - (before[digit] & after[digit]);
            cells |= changed;
            digits |= u16::from(!changed.is_empty()) << digit.index();
        }
        Changes { cells, digits: Candidates::classic(digits) }
    }

    /// The units with a changed cell: boxes, then columns, then rows.
    #[inline]
    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        BOXES_COLUMNS_ROWS.iter().copied().filter(move |&unit| self.cells.meets(unit.into()))
    }
}

/// For each technique, the pencil marks among which it last found nothing. It serves one solve.
#[derive(Clone, Debug)]
pub(crate) struct Memory(Vec<CandidateSet>);

impl Memory {
    pub(crate) fn new() -> Memory {
        Memory(vec![CandidateSet::NONE; Technique::ALL.len()])
    }

    /// Runs the finder of `technique`. Every call for it must want the same kinds of instance.
    #[inline]
    pub(crate) fn search(&mut self, technique: Technique, position: &Position, out: &mut Findings) {
        let barren = &mut self.0[technique as usize];
        out.changes = Changes::between(barren, &position.marks());
        let _ = finder(technique)(position, out);
        if out.is_empty() {
            *barren = position.marks();
        }
    }
}
