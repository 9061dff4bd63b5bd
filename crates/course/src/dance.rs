//! The real Algorithm X on a table small enough to draw, with the links after each of its moves.

use std::ops::ControlFlow::{Break, Continue};

use ninefold_dlx::{ExactCover, Step};
use ninefold_render::steps::words::{and, joined};
use ninefold_render::terminal::{BOLD, FAINT, INDENT, Pen};
use serde::Serialize;

use crate::figure::key;

const ITEMS: [char; 4] = ['A', 'B', 'C', 'D'];
/// The first option to be tried fails, so that the search is seen to go back.
const OPTIONS: [&[usize]; 5] = [&[0, 1], &[0, 3], &[1, 2], &[1, 3], &[1, 2, 3]];

/// The search, as `lesson-dance.js` takes it.
#[derive(Serialize)]
pub(crate) struct Dance {
    items: [char; 4],
    options: [&'static [usize]; 5],
    /// The start, and then each move.
    frames: Vec<Frame>,
    /// Whether the links are shown, and so the unwinding that follows the solution.
    pub(crate) is_linked: bool,
}

/// The table after a move.
#[derive(Clone, Default, Serialize)]
struct Frame {
    /// The move in a word or two, and in a sentence.
    label: String,
    text: String,
    /// The item that the move is about.
    focus: Option<usize>,
    /// The options that are selected, and whether they are a solution.
    selected: Vec<usize>,
    solved: bool,
    #[serde(flatten)]
    table: Links,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
struct Links {
    /// The items that are covered, oldest first.
    covered: Vec<usize>,
    /// For each item, the options that are linked into its column.
    columns: Vec<Vec<usize>>,
    unhooked: Vec<Unhooked>,
}

/// An entry that has left its column, and still points at its neighbours there, or at the header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Unhooked {
    item: usize,
    option: usize,
    up: Option<usize>,
    down: Option<usize>,
}

impl Dance {
    pub(crate) fn new(is_linked: bool) -> Dance {
        let mut problem = ExactCover::new(ITEMS.len());
        for items in OPTIONS {
            problem.add_option(items).expect("the options are of these items");
        }
        let text = "Every item has to be covered by exactly one option.".to_owned();
        let mut frame =
            Frame { label: "start".to_owned(), text, table: links(&[]), ..Frame::default() };
        let mut frames = vec![frame.clone()];
        let _ = problem.search(&[], |step| {
            follow(&mut frame, step);
            frames.push(frame.clone());
            if frame.solved && !is_linked { Break(()) } else { Continue(()) }
        });
        Dance { items: ITEMS, options: OPTIONS, frames, is_linked }
    }

    /// The table, and then a line for each move: its sentence, or the linked list of each column.
    pub(crate) fn text(&self, pen: Pen) -> String {
        let mut text = format!("{INDENT}    item  {}\n", joined(ITEMS, "  "));
        for (option, items) in OPTIONS.iter().enumerate() {
            let entries =
                (0..ITEMS.len()).map(|item| if items.contains(&item) { 'x' } else { '.' });
            text += &format!("{INDENT}option {}  {}\n", option + 1, joined(entries, "  "));
        }
        text += "\n";
        if !self.is_linked {
            let line =
                |it: &Frame| format!("{INDENT}{}{}\n", "  ".repeat(it.selected.len()), it.text);
            return text + &String::from_iter(self.frames[1..].iter().map(line));
        }
        for Frame { label, table, .. } in &self.frames {
            let list = |(item, column): (usize, &Vec<usize>)| {
                let options = column.iter().map(|option| format!("-{}", option + 1));
                let list = format!("{}{}", ITEMS[item], joined(options, ""));
                match table.covered.contains(&item) {
                    true => pen.paint(&format!("{:14}", format!("({list})")), FAINT),
                    false => format!(" {list:13}"),
                }
            };
            let lists: String = table.columns.iter().enumerate().map(list).collect();
            let label = pen.paint(&format!("{label:13}"), BOLD);
            text += &format!("{INDENT}{label}{}\n", lists.trim_end());
        }
        let example = "B-1-3 is the column of B, linked through options 1 and 3. ( ) is covered.";
        text + &key(example, pen)
    }
}

/// The table once these items have been covered, in this order.
fn links(covered: &[usize]) -> Links {
    let column =
        |item| Vec::from_iter((0..OPTIONS.len()).filter(|&it| OPTIONS[it].contains(&item)));
    let (mut columns, mut unhooked) = (Vec::from_iter((0..ITEMS.len()).map(column)), Vec::new());
    for &gone in covered {
        for option in columns[gone].clone() {
            for &item in OPTIONS[option].iter().filter(|&&item| item != gone) {
                columns[item].retain(|&other| other != option);
                let up = columns[item].iter().copied().rfind(|&other| other < option);
                let down = columns[item].iter().copied().find(|&other| other > option);
                unhooked.push(Unhooked { item, option, up, down });
            }
        }
    }
    Links { covered: covered.to_vec(), columns, unhooked }
}

/// Makes a move.
fn follow(frame: &mut Frame, step: Step<'_>) {
    frame.solved = matches!(step, Step::Solution(_));
    frame.focus = match step {
        Step::Choose { item, .. } | Step::DeadEnd(item) => Some(item),
        Step::Cover(item) | Step::Uncover(item) => Some(item),
        _ => None,
    };
    let item = frame.focus.map_or(' ', |item| ITEMS[item]);
    let its = frame.focus.map_or(String::new(), |item| name(&frame.table.columns[item]));
    let (verb, text) = match step {
        Step::Choose { .. } => {
            ("choose", format!("No item has fewer options than {item}, with {its}."))
        }
        Step::DeadEnd(_) => ("dead end", format!("{item} has no option left: a dead end.")),
        Step::Cover(covered) => {
            frame.table.covered.push(covered);
            ("cover", format!("Cover {item}, which sets aside {its}."))
        }
        Step::Uncover(_) => {
            frame.table.covered.pop();
            ("uncover", format!("Uncover {item}, which brings back {its}."))
        }
        Step::Select { option, .. } => {
            frame.selected.push(option);
            let items = joined(OPTIONS[option].iter().map(|&item| ITEMS[item]), " and ");
            ("select", format!("Select {}, for {items}.", name(&[option])))
        }
        Step::Deselect(option) => {
            frame.selected.pop();
            ("deselect", format!("Take back {}.", name(&[option])))
        }
        _ => ("solution", format!("No item is left. A solution: {}.", name(&frame.selected))),
    };
    frame.label = match step {
        Step::Select { option, .. } | Step::Deselect(option) => format!("{verb} {}", option + 1),
        _ => format!("{verb} {item}").trim_end().to_owned(),
    };
    (frame.text, frame.table) = (text, links(&frame.table.covered));
}

/// `option 1`, or `options 3, 4 and 5`. They are shown numbered from 1.
fn name(options: &[usize]) -> String {
    let noun = ["no option", "option ", "options "][options.len().min(2)];
    format!("{noun}{}", and(options.iter().map(|option| option + 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_drawn_columns_are_those_on_which_the_solver_acts() {
        let frames = Dance::new(true).frames;
        let moves = |verb: &'static str| frames.iter().filter(move |f| f.label.starts_with(verb));
        for Frame { focus, table, .. } in moves("choose").chain(moves("dead end")) {
            let open = (0..ITEMS.len()).filter(|item| !table.covered.contains(item));
            assert_eq!(open.min_by_key(|&item| table.columns[item].len()), *focus);
        }
        assert_eq!(moves("dead end").count(), 1);
        assert_eq!(moves("solution").map(|frame| &frame.selected).collect::<Vec<_>>(), [&[1, 2]]);
        assert_eq!(frames.last().unwrap().table, links(&[]));
    }
}
