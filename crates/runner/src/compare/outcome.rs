//! The result on one input: a row for each contender, and a ruling on each answer.

use ninefold_core::GridRef;
use ninefold_operations::scores::Fault;

use super::claim::Count;
use super::contender::Contender;
use super::sample::Entry;
use super::{Row, Verdict, judge, statistics};

/// How many faulty answers a row names.
const FAULTS_NAMED: usize = 5;

/// How the contenders did on one input.
#[derive(Debug)]
pub struct Outcome {
    pub(super) entries: Vec<Entry>,
    pub(super) contenders: Vec<Contender>,
    /// What is known of each puzzle.
    pub(super) counts: Vec<Count>,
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
    /// The figures of each contender in the order of entry, strategies first.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.contenders.iter().map(|it| self.row(it)));
        statistics::rank(&mut rows);
        rows
    }

    /// For each contender in turn, the ruling on each puzzle.
    pub fn rulings(&self) -> impl Iterator<Item = Ruling<'_>> {
        self.contenders.iter().flat_map(|contender| self.rulings_on(contender))
    }

    fn rulings_on<'r>(&'r self, contender: &'r Contender) -> impl Iterator<Item = Ruling<'r>> {
        let answers = contender.claims.iter().zip(&self.counts).zip(&self.entries);
        answers.map(|((claim, &known), Entry { puzzle, file, line, .. })| {
            let (verdict, reason) = judge::rule(claim, known);
            let (strategy, puzzle) = (&contender.row.strategy, puzzle.as_ref());
            Ruling { strategy, line: *line, puzzle, verdict, reason, nodes: claim.nodes, file }
        })
    }

    fn row(&self, contender: &Contender) -> Row {
        let (mut row, mut previous) = (contender.row.clone(), Verdict::Right);
        for Ruling { verdict, reason, file, line, .. } in self.rulings_on(contender) {
            row.right += u64::from(verdict == Verdict::Right);
            row.gave_up += u64::from(verdict == Verdict::GaveUp);
            row.missing += u64::from(verdict == Verdict::Missing);
            row.wrong += u64::from(matches!(verdict, Verdict::Wrong | Verdict::Missing));
            // Where the answers stopped says all about those that are missing.
            let is_news =
                verdict == Verdict::Wrong || verdict == Verdict::Missing && previous != verdict;
            if is_news && row.faults.len() < FAULTS_NAMED {
                let (file, reason) = (file.to_owned(), reason.unwrap_or_default());
                row.faults.push(Fault { file, line, verdict, reason });
            }
            previous = verdict;
        }
        statistics::add_times(&mut row, contender.row.repeat_microseconds.clone());
        let nodes = contender.claims.iter().filter_map(|claim| claim.nodes);
        statistics::add_nodes(&mut row, nodes.collect());
        row
    }
}
