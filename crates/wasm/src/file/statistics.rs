//! The statistics of a collection: a quick pass over all of it, then a slow one over a sample.

use ninefold_core::Puzzles;
use ninefold_operations::records::Work;
use ninefold_operations::{Census, Operation, Profile, Rate, Statistics, Stats, Workspace};
use ninefold_render::card::Card;

use super::Job;
use crate::Result;

/// A tenth of the command's, as a browser tab has one thread.
const SAMPLE: u64 = Stats::DEFAULT_SAMPLE / 10;

pub(super) struct Describe {
    stats: Stats,
    /// Until the last record has been read.
    census: Option<Census>,
    /// From then on, with how many steps have been taken since.
    result: Option<(Statistics, Profile, usize)>,
}

impl Describe {
    pub(super) fn new(rate: Rate) -> Describe {
        let stats = Stats { sample: SAMPLE, rate, ..Stats::new() };
        Describe { stats, census: Some(stats.census()), result: None }
    }
}

impl Job for Describe {
    fn take(&mut self, work: &mut Work, workspace: &mut Workspace) {
        let census = self.census.as_mut().expect("no record follows the last");
        work.operate(&self.stats, workspace, |reply, surveyed| {
            census.add(reply.ordinal(), reply.puzzle(), &surveyed);
        });
    }

    /// Profiles one puzzle, since one may take seconds.
    fn conclude(
        &mut self,
        unreadable: u64,
        workspace: &mut Workspace,
    ) -> Result<Option<(f64, Vec<u8>)>> {
        if let Some(census) = self.census.take() {
            let (statistics, profile) = census.finish(unreadable);
            self.result = Some((statistics, profile, 0));
        }
        let (statistics, profile, steps) = self.result.as_mut().expect("the census is over");
        let parts = profile.sample();
        let total: usize = parts.iter().map(|part| part.len()).sum();
        let mut out = Vec::new();
        match parts.into_iter().flat_map(Puzzles::iter).nth(*steps) {
            Some(puzzle) => {
                let profiles = profile.run(puzzle.into(), workspace)?;
                profiles.for_each(|profiled| statistics.add(profiled));
            }
            None if *steps == total => out.extend(statistics.to_json().bytes()),
            None => return Ok(None),
        }
        *steps += 1;
        Ok(Some((*steps as f64 / (total + 1) as f64, out)))
    }

    fn charts(&self, _: u64) -> String {
        let Some((statistics, ..)) = &self.result else { return String::new() };
        Card { name: String::new(), statistics, notes: statistics.notes() }.body()
    }
}
