//! What is done with the records of a file, as the command of the same name does it.

use std::cmp::Reverse;

use ninefold_core::Puzzles;
use ninefold_formats::{Field, Row, Value};
use ninefold_operations::records::Work;
use ninefold_operations::{
    Census, Check, Figure, Operation, Outcome, Profile, Solve, Statistics, Stats, Workspace,
};
use ninefold_render::card::{Card, charts_html};

/// The fields whose values are counted, with a title for each.
const COUNTED: [(&str, &str); 5] = [
    ("status", "Status"),
    ("answer", "Answers"),
    ("clues", "Clues"),
    ("level", "Level"),
    ("technique", "Technique of the rating"),
];

/// Statistics take a quick pass over all the records, and then a slow one over a sample.
pub(super) enum Stage {
    Solving,
    Checking,
    Rating,
    Surveying(Box<Census>),
    /// It has taken this many steps.
    Profiling(Box<(Statistics, Profile)>, usize),
}

pub(super) struct Job {
    stage: Stage,
    /// Its options, which also say how to rate.
    stats: Stats,
    /// A chart for some of the fields of the rows, by their index.
    charts: Vec<(usize, Figure)>,
    workspace: Workspace,
}

impl Job {
    pub(super) fn new(stage: Stage, stats: Stats, fields: &[Field]) -> Job {
        let chart = |&(name, title)| {
            let index = fields.iter().position(|field| field.name == name)?;
            Some((index, Figure { name, title, is_sampled: false, counts: Vec::new() }))
        };
        let charts = COUNTED.iter().filter_map(chart).collect();
        Job { stage, stats, charts, workspace: Workspace::default() }
    }

    pub(super) fn take(&mut self, work: &mut Work) {
        match &mut self.stage {
            Stage::Solving => {
                self.rows(work, Solve::new(), |it| Some(it.report.clash()?.to_string()))
            }
            Stage::Checking => self.rows(work, Check::new(), |it| it.finding.clone()),
            Stage::Rating => {
                self.rows(work, self.stats.rate, |it| Some(it.rating().err()?.to_string()))
            }
            Stage::Surveying(census) => {
                work.operate(&self.stats, &mut self.workspace, |reply, it| {
                    census.add(reply.work.ordinal, reply.puzzle(), &it);
                })
            }
            Stage::Profiling(..) => unreachable!("no record follows the last"),
        }
    }

    /// Writes a row for each record. `problem` says what is wrong with a puzzle or its answer.
    fn rows<O: Operation<Output: Outcome>>(
        &mut self,
        work: &mut Work,
        operation: O,
        problem: fn(&O::Output) -> Option<String>,
    ) {
        work.operate(&operation, &mut self.workspace, |reply, result| {
            problem(&result).inspect(|problem| reply.fail(problem));
            let values = result.values(reply.record.line());
            self.charts.iter_mut().for_each(|(index, it)| count(it, values.as_ref()[*index]));
            reply.write(Row { values: values.as_ref(), ..reply.row() });
        });
    }

    /// Does a step of what had to wait for the last record, and gives the share of that which is
    /// done, and its output. A step is one puzzle, since one may take seconds.
    pub(super) fn conclude(&mut self, unreadable: u64) -> Option<(f64, Vec<u8>)> {
        if let Stage::Surveying(census) = &mut self.stage {
            let census = std::mem::replace(&mut **census, self.stats.census());
            self.stage = Stage::Profiling(census.finish(unreadable).into(), 0);
        }
        let Stage::Profiling(result, steps) = &mut self.stage else { return None };
        let (statistics, profile) = &mut **result;
        let total: usize = profile.sample().map(Puzzles::len).iter().sum();
        if let Some(puzzle) = profile.sample().into_iter().flat_map(Puzzles::iter).nth(*steps) {
            profile.each(puzzle.into(), &mut self.workspace).for_each(|it| statistics.add(it));
        }
        let out = if *steps == total { statistics.to_json().into() } else { Vec::new() };
        *steps += 1;
        (*steps <= total + 1).then(|| (*steps as f64 / (total + 1) as f64, out))
    }

    /// The statistics so far, as HTML.
    pub(super) fn charts(&self, unreadable: u64) -> String {
        if let Stage::Profiling(result, _) = &self.stage {
            return Card { name: String::new(), statistics: &result.0, notes: result.0.notes() }
                .body();
        }
        let mut charts = Vec::from_iter(self.charts.iter().map(|(_, chart)| chart.clone()));
        for Figure { counts, .. } in &mut charts {
            // Words go from the commonest, and numbers from the least.
            counts.sort_by_key(|(it, count)| (it.parse::<u64>().ok(), Reverse(*count), it.clone()));
        }
        let Some(status) = charts.first_mut() else { return String::new() };
        status.counts.extend((unreadable > 0).then(|| (Field::UNREADABLE.into(), unreadable)));
        format!("<div class=\"statistics\">{}</div>", charts_html(&charts))
    }
}

fn count(Figure { counts, .. }: &mut Figure, value: Value) {
    let label = match value {
        Value::Integer(number) => &number.to_string(),
        Value::Text(word) => word,
        _ => return,
    };
    match counts.iter_mut().find(|(known, _)| known == label) {
        Some((_, count)) => *count += 1,
        None => counts.push((label.to_owned(), 1)),
    }
}
