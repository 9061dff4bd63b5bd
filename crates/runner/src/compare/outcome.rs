//! The result on one input: a row for each contender, and a ruling on each answer.

use ninefold_core::GridRef;
use ninefold_operations::scores::Fault;

use super::claim::Count;
use super::contender::Showing;
use super::sample::Chosen;
use super::{Row, Verdict, judge, statistics};

/// How many faulty answers a row names.
const FAULTS_NAMED: usize = 5;

/// How the contenders did on one input.
#[derive(Debug)]
pub struct Outcome {
    chosen: Chosen,
    records: Vec<Showing>,
    /// What is known of each puzzle.
    counts: Vec<Count>,
    rows: Vec<Row>,
}

/// The verdict on one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling<'a> {
    /// The name of the strategy or rival.
    pub strategy: &'a str,
    /// The line on which the puzzle starts in its source.
    pub line: u64,
    /// The puzzle as the contender got it.
    pub puzzle: GridRef<'a>,
    /// Whether the answer stands.
    pub verdict: Verdict,
    /// Why, unless it is plainly right.
    pub reason: Option<String>,
    /// The nodes that it took, if they were counted.
    pub nodes: Option<u64>,
    /// The source of the puzzle.
    pub file: &'a str,
}

ninefold_operations::fields!(Ruling<'_>, |ruling, _| [
    strategy: Text = ruling.strategy,
    line: Integer = ruling.line,
    puzzle: Grid = ruling.puzzle,
    verdict: Text = ruling.verdict.name(),
    reason: Text = ruling.reason.as_deref(),
    nodes: Integer = ruling.nodes,
    file: Text = ruling.file,
]);

impl Outcome {
    /// Judges the answers, and works the figures out. All rows share the `conditions`.
    pub(super) fn new(chosen: Chosen, records: Vec<Showing>, conditions: Row) -> Outcome {
        let counts = judge::counts(chosen.puzzles(), &records, conditions.max_nodes);
        let conditions = Row {
            puzzles: chosen.puzzles().len() as u64,
            input: chosen.name.clone(),
            input_puzzles: chosen.offered,
            size: chosen.size().map(|size| size as u64),
            ..conditions
        };
        let mut outcome = Outcome { chosen, records, counts, rows: Vec::new() };
        let row = |record| outcome.row(record, conditions.clone());
        let mut rows: Vec<Row> = outcome.records.iter().map(row).collect();
        statistics::rank(&mut rows);
        outcome.rows = rows;
        outcome
    }

    /// The figures of each contender in the order of entry, strategies first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// For each contender in turn, the ruling on each puzzle.
    pub fn rulings(&self) -> impl Iterator<Item = Ruling<'_>> {
        self.records.iter().flat_map(move |record| {
            self.verdicts(record).enumerate().map(move |(index, (verdict, reason))| Ruling {
                strategy: &record.name,
                line: self.chosen.places[index].line,
                puzzle: self.chosen.puzzles().at(index),
                verdict,
                reason,
                nodes: record.claims[index].nodes,
                file: &self.chosen.places[index].file,
            })
        })
    }

    fn verdicts(&self, record: &Showing) -> impl Iterator<Item = (Verdict, Option<String>)> {
        record.claims.iter().zip(&self.counts).map(|(claim, &known)| judge::rule(claim, known))
    }

    fn row(&self, record: &Showing, mut row: Row) -> Row {
        row.strategy.clone_from(&record.name);
        row.external = record.external;
        row.error.clone_from(&record.failure);
        for ((verdict, reason), place) in self.verdicts(record).zip(&self.chosen.places) {
            row.gave_up += u64::from(verdict == Verdict::GaveUp);
            row.missing += u64::from(verdict == Verdict::Missing);
            if matches!(verdict, Verdict::Wrong | Verdict::Missing) {
                row.wrong += 1;
                // Where the answers stopped says all about those that are missing.
                let is_news = verdict == Verdict::Wrong || row.missing == 1;
                if is_news && row.faults.len() < FAULTS_NAMED {
                    let (file, reason) = (place.file.to_string(), reason.unwrap_or_default());
                    row.faults.push(Fault { file, line: place.line, verdict, reason });
                }
            }
        }
        // A lap too quick for the clock still took some time.
        let laps = record.laps.iter().map(|lap| lap.as_nanos().max(1) as f64 / 1e3);
        let times = laps.map(|microseconds| microseconds / row.puzzles as f64).collect();
        statistics::add_times(&mut row, times);
        statistics::add_nodes(
            &mut row,
            record.claims.iter().filter_map(|claim| claim.nodes).collect(),
        );
        row
    }
}
