//! The statistics of a collection: a quick pass over all of it, then a slow one over a sample.

use ninefold_core::Puzzles;
use ninefold_operations::records::Work;
use ninefold_operations::{
    Census, Operation, Profile, Rate, Sample, Statistics, Stats, Survey, Workspace,
};
use ninefold_render::card::{Card, Chart};

use super::Job;
use crate::Result;

/// A tenth of the command's, as a browser tab has one thread.
const SAMPLE: u64 = Stats::DEFAULT_SAMPLE / 10;

pub(super) struct Describe {
    survey: Survey,
    profile: Profile,
    /// Until the last record has been read.
    census: Option<Census>,
    /// From then on, with how many steps have been taken since.
    result: Option<(Statistics, Sample, usize)>,
}

impl Describe {
    pub(super) fn new(rate: Rate) -> Describe {
        let (survey, census, profile) = Stats::new().with_sample(SAMPLE).rating_with(rate).parts();
        Describe { survey, profile, census: Some(census), result: None }
    }
}

impl Job for Describe {
    fn take(&mut self, work: &mut Work, workspace: &mut Workspace) {
        let census = self.census.as_mut().expect("no record follows the last");
        work.operate(&self.survey, workspace, |reply, surveyed| {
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
            let (statistics, sample) = census.finish(unreadable);
            self.result = Some((statistics, sample, 0));
        }
        let (statistics, sample, steps) = self.result.as_mut().expect("the census is over");
        let parts = sample.parts();
        let total: usize = parts.iter().map(|part| part.len()).sum();
        let mut out = Vec::new();
        match parts.into_iter().flat_map(Puzzles::iter).nth(*steps) {
            Some(puzzle) => {
                let profiles = self.profile.run(puzzle.into(), workspace)?;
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
        let charts = statistics.figures().into_iter().map(|figure| Chart {
            title: figure.title,
            is_sampled: figure.is_sampled,
            counts: figure.counts,
        });
        let (puzzles, repeats) = (statistics.puzzles(), statistics.repeats());
        let (name, notes) = (String::new(), statistics.notes());
        Card { name, puzzles, repeats, charts: charts.collect(), notes }.body()
    }
}
