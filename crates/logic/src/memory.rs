//! Sparing finders the parts of the grid where they have already found nothing.
//!
//! A step changes few digits and few cells. A finder that came back empty before it need only look
//! at what has changed since, which it learns from [`Findings::changes`].

use crate::candidate::CandidateSet;
use crate::finders::finder;
use crate::findings::{Changes, Findings};
use crate::{Position, Technique};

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
