//! The lessons' figures as text.

use ninefold_core::Board;
use ninefold_logic::{Cells, Pattern, Position, Step};

use super::{BOLD, FAINT, INDENT, Pen, grids, markdown, wrap};
use crate::lessons::figure::{self, Dance, DanceFrame, Figure, Replay};
use crate::steps::{self, Text};

/// The paragraphs of `figure`.
pub(super) fn blocks(figure: &Figure, pen: Pen) -> Vec<String> {
    match figure {
        Figure::Example(_, step) => example(step, pen),
        Figure::Peers(puzzle, cell) => vec![
            grids::digits(puzzle, cell.peers(), None, pen)
                + &key(&format!("* is a peer of {cell}."), pen),
            wrap(&figure::describe_peers(puzzle, *cell), INDENT, INDENT),
        ],
        Figure::Search(replay) => search(replay, pen),
        Figure::Matrix(dance) => vec![matrix(dance), story(dance)],
        Figure::Links(dance) => vec![matrix(dance), columns(dance, pen)],
        Figure::Table(table) => markdown::blocks(table, pen),
    }
}

fn key(text: &str, pen: Pen) -> String {
    wrap(&pen.paint(text, FAINT), INDENT, INDENT)
}

/// The plainest grid that shows `step`, and its reason.
fn example(step: &Step, pen: Pen) -> Vec<String> {
    let (position, figure) = (step.position(), step.figure());
    let grid = if let (Pattern::NakedSingle, Some(placed)) = (step.pattern(), step.placement()) {
        grids::digits(&position.board(), placed.cell.peers(), Some(placed), pen)
            + &key("= is the new digit; * is its row, column and box, which hold the rest.", pen)
    } else if step.technique().is_single() {
        let cells: Vec<_> = figure.cells.iter().collect();
        let blockers = if cells.len() > 1 { "; * shuts it out of other cells" } else { "" };
        grids::digits(&position.board(), &cells, step.placement(), pen)
            + &key(&format!("= is the new digit{blockers}."), pen)
    } else if let Some(digit) = figure::only_digit(step) {
        grids::places(position, digit, Some(&figure), pen)
            + &key(&format!("Only the places for {digit}. * is the pattern; - is removed."), pen)
    } else {
        let mut grid = String::new();
        steps::marks::write(step, pen, &mut grid);
        grid + &key("The pencil marks. * is the pattern; digits after - are removed.", pen)
    };
    let reason = Text::new().colored(pen.colored).brief_step(step, None);
    vec![grid, INDENT.to_owned() + &reason]
}

fn search(replay: &Replay, pen: Pen) -> Vec<String> {
    let Replay { puzzle, has_marks, frames } = replay;
    let grid = if *has_marks { marks(puzzle, pen) } else { grids::digits(puzzle, &[], None, pen) };
    let mut depth = 0;
    let mut story = String::new();
    for frame in frames {
        // A guess stands level with what came before it, and its consequences are indented.
        let indent = INDENT.repeat(1 + depth.min(frame.guesses.len()));
        story += &wrap(&frame.text, &indent, &indent);
        depth = frame.guesses.len();
    }
    [grid, story].into_iter().filter(|block| !block.is_empty()).collect()
}

/// The pencil marks of `puzzle`. A lone mark looks like a clue, so if there is one, blanks get a sign.
fn marks(puzzle: &Board, pen: Pen) -> String {
    let position = Position::assume_unique(puzzle);
    let blanks: Cells = puzzle.blanks().collect();
    if blanks.iter().all(|cell| puzzle.candidates(cell).len() > 1) {
        return grids::pencil_marks(&position, Cells::NONE, pen);
    }
    grids::pencil_marks(&position, blanks, pen)
        + &key("* is an empty cell, with its candidates.", pen)
}

fn matrix(dance: &Dance) -> String {
    let header: String = dance.items.iter().map(|item| format!("  {item}")).collect();
    let rows = dance.options.iter().enumerate().map(|(option, items)| {
        let entry = |item| if items.contains(&item) { "  x" } else { "  ." };
        let entries: String = (0..dance.items.len()).map(entry).collect();
        format!("{INDENT}option {}{entries}\n", option + 1)
    });
    format!("{INDENT}    item{header}\n{}", rows.collect::<String>())
}

fn story(dance: &Dance) -> String {
    let line = |frame: &DanceFrame| {
        format!("{INDENT}{}{}\n", "  ".repeat(frame.selected.len()), frame.text)
    };
    dance.frames[1..].iter().map(line).collect()
}

/// A line for each move, with the linked list of each column after it.
fn columns(dance: &Dance, pen: Pen) -> String {
    let line = |frame: &DanceFrame| {
        let list = |item: usize| {
            let links = frame.table.columns[item].iter().map(|&o| format!("-{}", o + 1));
            let list = format!("{}{}", dance.items[item], links.collect::<String>());
            match frame.table.covered.contains(&item) {
                true => pen.paint(&format!("{:14}", format!("({list})")), FAINT),
                false => format!(" {list:13}"),
            }
        };
        let label = pen.paint(&format!("{:13}", frame.label), BOLD);
        let lists: String = (0..dance.items.len()).map(list).collect();
        format!("{INDENT}{label}{}\n", lists.trim_end())
    };
    dance.frames.iter().map(line).collect::<String>()
        + &key("B-1-3 is the column of B, linked through options 1 and 3. ( ) is covered.", pen)
}
