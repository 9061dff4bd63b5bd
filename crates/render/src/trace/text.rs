//! A trace as a story.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use ninefold_core::Board;
use ninefold_core::search::Event;
use ninefold_operations::trace::{Inference, Trace, Traced};

use super::narrator::{ending, narrate};
use crate::numbers::counted;

/// Writes each story in turn, and after a race the standings. If `colored`, terminal colours bring
/// out the turning points.
///
/// # Errors
///
/// `out` fails, which ends the search at once.
pub fn write_stories(
    traces: &[Trace],
    mut out: impl Write,
    colored: bool,
) -> io::Result<Vec<Traced>> {
    if let [only] = traces {
        return Ok(vec![write_story(only, out, colored)?]);
    }
    let mut outcomes = Vec::new();
    for trace in traces {
        outcomes.push(write_story(trace, &mut out, colored)?);
        writeln!(out, "\n{:=<80}\n", "")?;
    }
    out.write_all(standings(&outcomes).as_bytes())?;
    Ok(outcomes)
}

/// The puzzle, then a sentence for each event, indented by depth, then the outcome.
fn write_story(trace: &Trace, mut out: impl Write, colored: bool) -> io::Result<Traced> {
    let (about, (_, inference), puzzle) = (trace.strategy.about(), trace.method, &trace.puzzle);
    let blanks = counted(puzzle.blanks().count() as u64, "blank");
    let boxed = |board: &Board| board.boxed(&trace.symbols, '.');
    let opening = format!("{}, on a puzzle with {blanks}.\n{}", about.title, about.plan);
    writeln!(out, "{opening}\n\n{}\n", boxed(puzzle))?;
    // Where every placement is a node, the search goes some sixty deep.
    let step = if inference == Inference::Singles { 2 } else { 1 };
    let outcome = narrate(trace, |at, event, action| {
        let (indent, text) = (" ".repeat(at.depth * step), &action.text);
        match colored {
            true => writeln!(out, "{indent}{0}{text}{0:#}", color(event, action.reason))?,
            false => writeln!(out, "{indent}{text}")?,
        }
        let digits = || at.board.with_values(at.board.values()).expect("they are its own");
        action.subject.solution.map_or(Ok(()), |_| writeln!(out, "\n{}", boxed(&digits())))
    })?;
    writeln!(out, "\n{}", ending(&outcome).text)?;
    Ok(outcome)
}

/// Ranks the lanes that finished. Nothing is known of how the others would have ended, so they are
/// listed apart, in the order in which they were named.
fn standings(outcomes: &[Traced]) -> String {
    let (cut_short, mut finished): (Vec<Traced>, Vec<Traced>) =
        outcomes.iter().partition(|outcome| outcome.is_cut_short());
    finished.sort_by_key(|outcome| outcome.counts.placements);
    let list = |heading: &str, lanes: &[Traced]| {
        let line = |lane: &Traced| format!("{:<17} {}\n", lane.strategy, ending(lane).text);
        let lines: String = lanes.iter().map(line).collect();
        (!lanes.is_empty()).then(|| format!("{heading}\n\n{lines}"))
    };
    let lists = [
        list("The race, by digits written, whether guessed or deduced:", &finished),
        list("Not ranked, because they were cut short:", &cut_short),
    ];
    lists.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn color(event: Event, reason: &str) -> Style {
    match event {
        Event::Place { .. } if reason == "guess" => AnsiColor::Yellow.on_default().bold(),
        Event::Place { .. } => Style::new().bold(),
        Event::DeadEnd(_) => AnsiColor::Red.on_default(),
        Event::Solution => AnsiColor::Green.on_default().bold(),
        Event::Eliminate { .. } | Event::Cover(_) | Event::Uncover(_) => Style::new().dimmed(),
        _ => Style::new(),
    }
}
