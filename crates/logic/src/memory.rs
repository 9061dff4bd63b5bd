//! Sparing finders the parts of the grid where they have already found nothing.
//!
//! A step changes few digits and few cells. A finder that came back empty before it need only look
//! at what has changed since, which it learns from [`Findings::changes`].

use crate::finders::finder;
use crate::{CandidateSet, Changes, Finder, Findings, Geometry, State, Technique};

/// Some finders, each with the pencil marks among which it last found nothing. It serves one solve.
#[derive(Clone, Default)]
pub(crate) struct Memory<G: Geometry>(Vec<(Finder<G>, CandidateSet<G>)>);

impl<G: Geometry> Memory<G> {
    /// Runs the finder of `technique`. One that skips the kinds of instance that are not wanted must
    /// be asked for the same kinds every time.
    pub(crate) fn search(&mut self, technique: Technique, at: &State<G>, out: &mut Findings<G>) {
        let Some(finder) = finder(technique, at) else { return };
        if matches!(technique, Technique::LastValue | Technique::NakedSingle) {
            // These look everywhere in less time than it takes to tell what has changed.
            return finder(at, out);
        }
        let barren = self.0.iter_mut().find(|known| std::ptr::fn_addr_eq(known.0, finder));
        out.changes = barren.as_ref().map_or(Changes::all(at), |it| Changes::since(&it.1, at));
        out.is_barren = true;
        finder(at, out);
        match barren {
            _ if !out.is_barren => {}
            Some((_, marks)) => *marks = at.marks(),
            None => self.0.push((finder, at.marks())),
        }
    }
}
