//! The outcome, and what a reader must know to trust the figures, as sentences of plain text.

use ninefold_operations::scores::{Fault, Standing, Verdict};

use super::{Row, by_input, columns};
use crate::numbers::{counted, grouped, measured};
use crate::steps::words::and;

/// The puzzles that it takes for the end of a batch, when vector lanes stand idle, to matter little.
const FULL_LANES: u64 = 4000;

const UNCERTAINTY: &str =
    "± is the uncertainty of a time. A lead counts only if it is more than that of both.";
const IDLE_LANES: &str =
    "simd keeps its lanes busy, and shows its speed, only on thousands of puzzles.";
const START_UP: &str = "An external solver's time includes start-up and I/O; the others' do not.";

/// Who won on one input, or why nobody did. `name` marks a contender's name up.
pub(super) fn headline(rows: &[Row], name: impl Fn(&str) -> String) -> String {
    let time = |row: &Row| row.microseconds_per_puzzle.unwrap_or(f64::INFINITY);
    let mut finishers: Vec<&Row> = rows.iter().filter(|row| row.standing.is_some()).collect();
    finishers.sort_by(|a, b| time(a).total_cmp(&time(b)));
    let Some(&leader) = finishers.first() else { return no_winner(rows, name) };

    let (first, rate) = (name(&leader.strategy), columns::rate(leader).unwrap_or_default());
    let is_tied = |row: &&&Row| row.standing == Some(Standing::TooCloseToCall);
    let tied = and(finishers.iter().filter(is_tied).map(|row| name(&row.strategy)));
    if !tied.is_empty() {
        return format!(
            "It is too close to call between {tied}, at up to {rate} puzzles a second."
        );
    }
    match finishers.get(1) {
        Some(second) => format!(
            "{first} solves {rate} puzzles a second, {} times as many as {}.",
            measured(time(second) / time(leader)),
            name(&second.strategy)
        ),
        None if rows.len() > 1 => {
            format!("Only {first} got through every puzzle, and it solves {rate} a second.")
        }
        None => format!("{first} solves {rate} puzzles a second."),
    }
}

fn no_winner(rows: &[Row], name: impl Fn(&str) -> String) -> String {
    let quitters = rows.iter().filter(|row| !row.is_faulty() && row.gave_up > 0);
    let Some(best) = quitters.min_by_key(|row| row.gave_up) else {
        return "There is no winner: none got through every puzzle without a fault.".to_owned();
    };
    let who = if rows.iter().any(Row::is_faulty) { " that was not at fault" } else { "" };
    let puzzles = counted(best.puzzles, "puzzle");
    let detail = match best.puzzles - best.gave_up {
        0 => format!("None finished any of the {puzzles}"),
        done => format!("{} finished {} of {puzzles}", name(&best.strategy), grouped(done)),
    };
    let advice = if best.external { "" } else { "; raise --max-nodes" };
    format!("There is no winner: every strategy{who} gave up. {detail}{advice}.")
}

/// What went wrong, if anything did.
pub(super) fn fault(row: &Row) -> Option<String> {
    let Row { strategy, input, .. } = row;
    let answers = counted(row.puzzles, "answer");
    let tally = match [row.wrong - row.missing, row.missing].map(|count| (count, grouped(count))) {
        [(0, _), (0, _)] => format!("none of {answers} wrong"),
        [(_, wrong), (0, _)] => format!("{wrong} of {answers} wrong"),
        [(0, _), (_, missing)] => format!("{missing} of {answers} missing"),
        [(_, wrong), (_, missing)] => format!("{wrong} of {answers} wrong, and {missing} missing"),
    };
    match &row.error {
        Some(error) => Some(format!("FAILED: {strategy} on {input}: {error}; {tally}.")),
        None => (row.wrong > 0).then(|| format!("WRONG: {strategy} on {input}: {tally}.")),
    }
}

/// What would be fairer to a rival that failed part of the way.
pub fn advice(row: &Row) -> Option<String> {
    let first = row.faults.iter().rfind(|fault| fault.verdict == Verdict::Missing);
    let from = first.map_or(String::new(), |fault| format!(" from line {} on", fault.line));
    (row.error.is_some() && row.missing > 0 && row.puzzle_timeout.is_none()).then(|| {
        format!("it left the puzzles{from} unanswered; --puzzle-timeout SECONDS runs each alone")
    })
}

/// The first few faulty answers, each with its place and its reason.
pub(super) fn examples(row: &Row) -> impl Iterator<Item = String> {
    let examples = row.faults.iter().map(|Fault { file, line, reason, .. }| {
        // What is not a file has a name such as `<stdin>`.
        let is_obvious = *file == row.input || file.starts_with('<');
        let source = if is_obvious { String::new() } else { format!("{file}, ") };
        format!("{source}line {line}: {reason}")
    });
    let others = row.wrong.saturating_sub(row.faults.len() as u64);
    let more = || format!("and {} more, which --verdicts FILE lists", grouped(others));
    examples.chain((others > 0).then(more)).chain(advice(row))
}

/// A warning, if the machine was too busy for fine differences to show.
pub(super) fn noise(rows: &[Row]) -> Option<String> {
    let spreads = rows.iter().filter(|row| row.noisy).filter_map(|row| Some((row.spread?, row)));
    let (spread, worst) = spreads.max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(format!(
        "The machine was noisy: the repeats of {} have a spread of {:.0}%. Close other programs, \
         or raise --repeat.",
        worst.strategy,
        spread * 100.0
    ))
}

/// How the figures were got, and how to read them.
pub(super) fn method(rows: &[Row]) -> Vec<String> {
    let Some(first) = rows.first() else { return Vec::new() };
    let mut notes: Vec<String> =
        by_input(rows).map(|rows| format!("{}: {}.", rows[0].input, puzzles(&rows[0]))).collect();
    notes.push(format!("{}; {} after a warm-up.", workload(first), timing(rows)));
    let bound = format!(
        "≥ marks a lower bound: it gave up on some puzzles. A strategy gets {} for each (--max-nodes).",
        counted(first.max_nodes, "node")
    );
    let is_idle = |row: &Row| row.strategy == "simd" && !row.external && row.puzzles < FULL_LANES;
    notes.push(UNCERTAINTY.into());
    notes.extend(rows.iter().any(|row| row.gave_up > 0).then_some(bound));
    notes.extend(rows.iter().any(is_idle).then(|| IDLE_LANES.into()));
    notes.extend(rows.iter().any(|row| row.external).then(|| START_UP.into()));
    notes.push(format!("{}.", machine(first).join(", ")));
    notes
}

pub(super) fn puzzles(row: &Row) -> String {
    let size = row.size.filter(|&size| size != 9).map(|size| format!(" of {size}×{size}"));
    let all = counted(row.input_puzzles, "puzzle") + &size.unwrap_or_default();
    let chosen = if row.puzzles < row.input_puzzles {
        format!("a random sample of {} from {all} (--sample)", grouped(row.puzzles))
    } else {
        all
    };
    match row.shuffle {
        Some(seed) => format!("{chosen}, shuffled with seed {seed}"),
        None => chosen,
    }
}

pub(super) fn workload(row: &Row) -> String {
    let goal = if row.first { "Finding the first solution" } else { "Proving uniqueness" };
    format!("{goal} on {}", counted(row.threads, "thread"))
}

fn timing(rows: &[Row]) -> String {
    let repeats = rows.iter().map(|row| row.repeats).filter(|&repeats| repeats > 0);
    match (repeats.clone().min().unwrap_or(1), repeats.max().unwrap_or(1)) {
        (_, 1) => "timed once".to_owned(),
        (least, most) if least == most => format!("the fastest of {most} interleaved repeats"),
        (least, most) => format!("the fastest of {least} to {most} interleaved repeats"),
    }
}

pub(super) fn machine(row: &Row) -> [String; 3] {
    [row.cpu.clone(), row.simd.clone(), format!("Ninefold {}", row.version)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finisher(name: &str, microseconds: f64, standing: Standing) -> Row {
        Row {
            microseconds_per_puzzle: Some(microseconds),
            puzzles_per_second: Some(1e6 / microseconds),
            standing: Some(standing),
            ..quitter(name, 0)
        }
    }

    fn quitter(name: &str, gave_up: u64) -> Row {
        Row { strategy: name.into(), puzzles: 20, gave_up, ..Row::default() }
    }

    #[test]
    fn every_outcome_has_its_sentence() {
        use Standing::{Fastest, Slower, TooCloseToCall};
        let cases = [
            (
                [finisher("a", 50.0, Slower), finisher("b", 20.0, Fastest)],
                "b solves 50,000 puzzles a second, 2.50 times as many as a.",
            ),
            (
                [finisher("a", 21.0, TooCloseToCall), finisher("b", 20.0, TooCloseToCall)],
                "It is too close to call between b and a, at up to 50,000 puzzles a second.",
            ),
            (
                [quitter("a", 1), finisher("b", 20.0, Fastest)],
                "Only b got through every puzzle, and it solves 50,000 a second.",
            ),
            (
                [quitter("a", 20), quitter("b", 3)],
                "There is no winner: every strategy gave up. b finished 17 of 20 puzzles; raise \
                 --max-nodes.",
            ),
            (
                ["a", "b"].map(|name| Row { wrong: 1, ..quitter(name, 0) }),
                "There is no winner: none got through every puzzle without a fault.",
            ),
        ];
        for (rows, expected) in cases {
            assert_eq!(headline(&rows, str::to_owned), expected);
        }
    }
}
