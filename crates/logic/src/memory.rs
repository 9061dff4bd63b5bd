//! Sparing finders the parts of the grid where they have already found nothing.
//!
//! A step changes few digits and few cells. A finder that came back empty before it need only look
//! at what has changed since, which it learns from [`Findings::changes`].

use crate::Technique;
use crate::candidate::CandidateSet;
use crate::finders::finder;
use crate::findings::{Changes, Findings};
use crate::geometry::Geometry;
use crate::state::State;

/// For each technique, the pencil marks among which it last found nothing. It serves one solve.
#[derive(Clone)]
pub(crate) struct Memory<G: Geometry> {
    /// Where in `barren` each technique's are. Most solves try few techniques.
    places: [Option<u8>; Technique::ALL.len()],
    barren: Vec<CandidateSet<G>>,
}

impl<G: Geometry> Memory<G> {
    pub(crate) fn new() -> Self {
        Memory { places: [None; Technique::ALL.len()], barren: Vec::new() }
    }

    /// Runs the finder of `technique`. Every call for it must want the same kinds of instance.
    #[inline]
    pub(crate) fn search(
        &mut self,
        technique: Technique,
        position: &State<G>,
        out: &mut Findings<G>,
    ) {
        let Some(finder) = finder(technique, position) else { return };
        if matches!(technique, Technique::LastValue | Technique::NakedSingle) {
            // These look everywhere in less time than it takes to tell what has changed.
            let _ = finder(position, out);
            return;
        }
        let place = &mut self.places[technique as usize];
        out.changes = match *place {
            Some(at) => Changes::since(&self.barren[usize::from(at)], position),
            None => Changes::all(position),
        };
        let _ = finder(position, out);
        match *place {
            _ if !out.is_empty() => {}
            Some(at) => self.barren[usize::from(at)] = position.marks(),
            None => {
                *place = Some(self.barren.len() as u8);
                self.barren.push(position.marks());
            }
        }
    }
}
