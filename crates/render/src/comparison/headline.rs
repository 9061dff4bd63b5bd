//! The outcome of a comparison in one sentence.

use ninefold_operations::scores::Standing;

use super::{Row, columns};
use crate::numbers::{counted, grouped, measured};

/// Who won on one input, or why nobody did. `name` marks a contender's name up.
pub(super) fn headline(rows: &[Row], name: impl Fn(&str) -> String) -> String {
    let time = |row: &Row| row.microseconds_per_puzzle.unwrap_or(f64::INFINITY);
    let mut finishers: Vec<&Row> = rows.iter().filter(|row| row.standing.is_some()).collect();
    finishers.sort_by(|a, b| time(a).total_cmp(&time(b)));
    let Some(&leader) = finishers.first() else { return no_winner(rows, name) };

    let (first, rate) = (name(&leader.strategy), columns::rate(leader).unwrap_or_default());
    let is_tied = |row: &&&Row| row.standing == Some(Standing::TooCloseToCall);
    let tied: Vec<String> =
        finishers.iter().filter(is_tied).map(|row| name(&row.strategy)).collect();
    if let Some((last, others)) = tied.split_last() {
        let others = others.join(", ");
        return format!(
            "It is too close to call between {others} and {last}, at up to {rate} puzzles a second."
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
