//! The real Algorithm X on a table small enough to draw, with the links after each of its moves.

use std::ops::ControlFlow;

use ninefold_dlx::{ExactCover, Step};
use serde::Serialize;

pub(super) const ITEMS: [char; 4] = ['A', 'B', 'C', 'D'];
/// The first option to be tried fails, so that the search is seen to go back.
pub(super) const OPTIONS: [&[usize]; 5] = [&[0, 1], &[0, 3], &[1, 2], &[1, 3], &[1, 2, 3]];

#[derive(Serialize)]
pub(super) struct Dance {
    items: [char; 4],
    options: [&'static [usize]; 5],
    pub(super) frames: Vec<Frame>,
}

#[derive(Clone, Serialize)]
pub(super) struct Frame {
    /// The move in a word or two.
    pub(super) label: String,
    pub(super) text: String,
    /// The item that the move is about.
    focus: Option<usize>,
    pub(super) selected: Vec<usize>,
    solved: bool,
    #[serde(flatten)]
    pub(super) table: Table,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Table {
    pub(super) covered: Vec<usize>,
    /// For each item, the options that are linked into its column.
    pub(super) columns: Vec<Vec<usize>>,
    unhooked: Vec<Unhooked>,
}

/// An entry that has left its column, and the options at which it still points. None is the header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Unhooked {
    item: usize,
    option: usize,
    up: Option<usize>,
    down: Option<usize>,
}

impl Table {
    fn new() -> Table {
        let column = |item| (0..OPTIONS.len()).filter(|&o| OPTIONS[o].contains(&item)).collect();
        let columns = (0..ITEMS.len()).map(column).collect();
        Table { covered: Vec::new(), columns, unhooked: Vec::new() }
    }

    fn cover(&mut self, covered: usize) {
        self.covered.push(covered);
        for option in self.columns[covered].clone() {
            for &item in OPTIONS[option].iter().filter(|&&item| item != covered) {
                let column = &mut self.columns[item];
                column.retain(|&other| other != option);
                let up = column.iter().copied().rfind(|&other| other < option);
                let down = column.iter().copied().find(|&other| other > option);
                self.unhooked.push(Unhooked { item, option, up, down });
            }
        }
    }
}

impl Dance {
    pub(super) fn record() -> Dance {
        let mut problem = ExactCover::new(ITEMS.len());
        for items in OPTIONS {
            problem.add_option(items).expect("the options are of these items");
        }
        let mut frame = Frame {
            label: "start".to_owned(),
            text: "Every item has to be covered by exactly one option.".to_owned(),
            focus: None,
            selected: Vec::new(),
            solved: false,
            table: Table::new(),
        };
        let (mut frames, mut earlier) = (vec![frame.clone()], Vec::new());
        let _ = problem.search(&[], |step| {
            frame.follow(step, &mut earlier);
            frames.push(frame.clone());
            ControlFlow::Continue(())
        });
        Dance { items: ITEMS, options: OPTIONS, frames }
    }

    /// Without the unwinding that follows the solution.
    pub(super) fn until_solved(mut self) -> Dance {
        let solved = self.frames.iter().position(|frame| frame.solved);
        self.frames.truncate(solved.map_or(usize::MAX, |solved| solved + 1));
        self
    }
}

impl Frame {
    /// Makes a move. `earlier` has the table before each cover that still stands.
    fn follow(&mut self, step: Step<'_>, earlier: &mut Vec<Table>) {
        match step {
            Step::Cover(item) => {
                earlier.push(self.table.clone());
                self.table.cover(item);
            }
            Step::Uncover(_) => self.table = earlier.pop().expect("only a cover is undone"),
            Step::Select { option, .. } => self.selected.push(option),
            Step::Deselect(_) => drop(self.selected.pop()),
            _ => {}
        }
        self.solved = matches!(step, Step::Solution(_));
        self.focus = match step {
            Step::Choose { item, .. } | Step::DeadEnd(item) => Some(item),
            Step::Cover(item) | Step::Uncover(item) => Some(item),
            _ => None,
        };
        (self.label, self.text) = self.words(step);
    }

    fn words(&self, step: Step<'_>) -> (String, String) {
        let item = self.focus.map_or(' ', |item| ITEMS[item]);
        let its = self.focus.map_or(String::new(), |item| name(&self.table.columns[item]));
        let (verb, object, text) = match step {
            Step::Choose { .. } => {
                ("choose", item, format!("No item has fewer options than {item}, with {its}."))
            }
            Step::Cover(_) => ("cover", item, format!("Cover {item}, which sets aside {its}.")),
            Step::Uncover(_) => {
                ("uncover", item, format!("Uncover {item}, which brings back {its}."))
            }
            Step::DeadEnd(_) => {
                ("dead end", item, format!("{item} has no option left: a dead end."))
            }
            Step::Select { option, .. } => {
                let items: Vec<_> = OPTIONS[option].iter().map(|&i| ITEMS[i].to_string()).collect();
                let text = format!("Select {}, for {}.", name(&[option]), items.join(" and "));
                ("select", numeral(option), text)
            }
            Step::Deselect(option) => {
                ("deselect", numeral(option), format!("Take back {}.", name(&[option])))
            }
            _ => {
                ("solution", ' ', format!("No item is left. A solution: {}.", name(&self.selected)))
            }
        };
        (format!("{verb} {object}"), text)
    }
}

/// Options are shown numbered from 1.
pub(super) fn numeral(option: usize) -> char {
    char::from(b'1' + option as u8)
}

/// `option 1`, or `options 3, 4 and 5`.
fn name(options: &[usize]) -> String {
    let numerals: Vec<String> = options.iter().map(|&option| numeral(option).into()).collect();
    match &numerals[..] {
        [] => "no option".to_owned(),
        [only] => format!("option {only}"),
        [rest @ .., last] => format!("options {} and {last}", rest.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_drawn_columns_are_those_on_which_the_solver_acts() {
        let frames = Dance::record().frames;
        let moves = |verb: &'static str| frames.iter().filter(move |f| f.label.starts_with(verb));
        for Frame { focus, table, .. } in moves("choose").chain(moves("dead end")) {
            let open = (0..ITEMS.len()).filter(|item| !table.covered.contains(item));
            assert_eq!(open.min_by_key(|&item| table.columns[item].len()), *focus);
        }
        assert_eq!(moves("dead end").count(), 1);
        assert_eq!(moves("solution").map(|frame| &frame.selected).collect::<Vec<_>>(), [&[1, 2]]);
        assert_eq!(frames.last().unwrap().table, Table::new());
    }
}
