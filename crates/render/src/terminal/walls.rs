//! The lines of a grid in text: round its boxes or the pieces of a jigsaw, and round its cages.

use ninefold_core::{Cell, Layout, Rule, RuleKind, Rules, Unit, UnitKind};
use textwrap::core::display_width;

use super::{INDENT, paragraph};

use crate::steps::words::and;

/// The walls that run across and down between two cells, by what those do not share: nothing, a
/// house, a cage, or either.
const WITH_CAGES: [[u8; 4]; 2] = [*b" .-=", *b" :|#"];
const WITHOUT_CAGES: [[u8; 4]; 2] = [*b" - -", *b" | |"];

pub(super) struct Walls<'a> {
    rules: &'a Rules,
    /// The house and the cage of each cell, from 1, with a margin of cells that are in neither.
    homes: Vec<[u16; 2]>,
    houses: Vec<Unit>,
    cages: Vec<&'a Rule>,
}

impl<'a> Walls<'a> {
    pub(super) fn new(rules: &'a Rules) -> Walls<'a> {
        let (shape, side) = (rules.shape(), rules.shape().size() + 2);
        let mut homes = vec![[u16::MAX; 2]; side * side];
        let at = |cell: &Cell| (cell.row() + 1) * side + cell.column() + 1;
        shape.all_cells().for_each(|cell| homes[at(&cell)] = [0; 2]);
        // What overlaps an earlier one of its kind cannot be drawn.
        let mut claim = |cells: &[Cell], kind: usize| {
            let is_free = cells.iter().all(|cell| homes[at(cell)][kind] == 0);
            let number = cells[0].index() as u16 + 1;
            cells.iter().filter(|_| is_free).for_each(|cell| homes[at(cell)][kind] = number);
            is_free
        };
        let kind = if shape.has_boxes() { UnitKind::Box } else { UnitKind::Region };
        let houses = rules.units().iter().copied();
        let houses =
            houses.filter(|&it| it.kind() == kind && claim(rules.cells_of(it), 0)).collect();
        let cages = rules.named().iter().filter(|rule| rule.kind == RuleKind::Cage);
        let cages =
            cages.filter(|it| Cell::pieces(&it.cells).len() == 1 && claim(&it.cells, 1)).collect();
        Walls { rules, homes, houses, cages }
    }

    /// The grid, with numbered rows and columns. `write` appends a cell's entry.
    pub(super) fn around(&self, write: impl Fn(Cell, &mut String)) -> String {
        let (shape, size) = (self.rules.shape(), self.rules.shape().size());
        let (mut entries, mut ends) =
            (String::with_capacity(6 * shape.cells()), vec![0; shape.cells() + 1]);
        for cell in shape.all_cells() {
            write(cell, &mut entries);
            ends[cell.index() + 1] = entries.len();
        }
        let (is_styled, mut widths) = (entries.contains('\x1b'), vec![0; size]);
        let entry = |row: usize, column: usize| {
            let text = &entries[ends[row * size + column]..ends[row * size + column + 1]];
            (text, if is_styled { display_width(text) } else { text.len() })
        };
        let glyphs = if self.cages.is_empty() { WITHOUT_CAGES } else { WITH_CAGES };
        // The wall above a cell, or to its left. The cell may be just beyond the grid.
        let wall = |way: usize, row: usize, column: usize| {
            let at = (row + 1) * (size + 2) + column + 1;
            let [ours, theirs] = [self.homes[at], self.homes[at - [size + 2, 1][way]]];
            glyphs[way][usize::from(ours[0] != theirs[0]) + 2 * usize::from(ours[1] != theirs[1])]
        };
        let has_bar =
            Vec::from_iter((0..=size).map(|at| (0..size).any(|row| wall(1, row, at) != b' ')));
        // Where a bar follows each column, that is gap enough.
        let gap = usize::from(has_bar.contains(&false));
        for (column, width) in widths.iter_mut().enumerate() {
            let least = if column < 9 { 3 } else { 4 };
            *width = gap + (0..size).map(|row| entry(row, column).1).fold(least, usize::max);
        }

        let margin = INDENT.len() + if size <= 9 { 3 } else { 4 };
        let mut out = Vec::with_capacity(8 * entries.len());
        let pad = |out: &mut Vec<u8>, text: &str, more, fill| {
            out.extend_from_slice(text.as_bytes());
            out.resize(out.len() + more, fill);
        };
        pad(&mut out, "", margin, b' ');
        for (column, width) in widths.iter().enumerate() {
            let heading = numbered(if has_bar[column] { "  c" } else { " c" }, column);
            pad(&mut out, &heading, width + usize::from(has_bar[column]) - heading.len(), b' ');
        }
        out.truncate(out.trim_ascii_end().len());
        for row in 0..=size {
            if (0..size).any(|column| wall(0, row, column) != b' ') {
                pad(&mut out, "\n", margin, b' ');
                for (at, &width) in widths.iter().enumerate() {
                    let walls = || [wall(0, row, at - 1), wall(0, row, at), wall(1, row, at)];
                    let corner = || if at > 0 && walls() == *b"   " { b' ' } else { b'+' };
                    out.extend(has_bar[at].then(corner));
                    let cage = self.cages.iter().find(|it| Some(it.cells[0]) == shape.at(row, at));
                    let sum =
                        cage.and_then(|cage| cage.sum).map_or(String::new(), |it| it.to_string());
                    pad(&mut out, &sum, width.saturating_sub(sum.len()), wall(0, row, at));
                }
                out.push(b'+');
            }
            if row < size {
                let label = numbered("\n    r", row);
                pad(&mut out, &label, margin + 1 - label.len(), b' ');
                for (column, &width) in widths.iter().enumerate() {
                    out.extend(has_bar[column].then(|| wall(1, row, column)));
                    let (text, shown) = entry(row, column);
                    pad(&mut out, text, width - shown, b' ');
                }
                out.push(wall(1, row, size));
            }
        }
        String::from_utf8(out).expect("its parts are text") + "\n"
    }
}

fn numbered(prefix: &str, index: usize) -> String {
    [prefix, itoa::Buffer::new().format(index + 1)].concat()
}

/// How to read the walls of a variant, and the rules that they do not show. A plain board has none.
pub fn key(rules: &Rules) -> String {
    if rules.is_plain() {
        return String::new();
    }
    let (walls, mut clauses) = (Walls::new(rules), Vec::new());
    if !walls.cages.is_empty() {
        let houses = if rules.shape().has_boxes() { "boxes" } else { "regions" };
        clauses.push("each cage has its sum above its first cell".to_owned());
        clauses.push(format!(
            "lines of - and | part cages, . and : part {houses}, and = and # part both"
        ));
    }
    for &unit in rules.units().iter().filter(|unit| unit.kind() > UnitKind::Box) {
        let cells = rules.cells_of(unit);
        clauses.push(match unit.kind() {
            UnitKind::Region if walls.houses.contains(&unit) => {
                format!("{unit} starts at {}", cells[0])
            }
            UnitKind::Region => format!("{unit} is {}", and(cells)),
            _ => format!("{unit} runs from {} to {}", cells[0], cells[cells.len() - 1]),
        });
    }
    let is_told =
        |rule: &&Rule| rule.houses(rules.shape()).is_empty() && !walls.cages.contains(rule);
    for Rule { kind, cells, sum } in rules.named().iter().filter(is_told) {
        let (name, sum) = (kind.name(), and(sum.map(|sum| format!(" of {sum}"))));
        clauses.push(match kind.layout() {
            Layout::Whole => format!("{name} holds"),
            Layout::Line | Layout::Tail => {
                format!("the {name} at {} goes on to {}", cells[0], and(&cells[1..]))
            }
            Layout::Area | Layout::Edge => format!("the {name}{sum} joins {}", and(cells)),
        });
    }
    let rules = if clauses.is_empty() { "there are no boxes".into() } else { clauses.join("; ") };
    paragraph(&format!("In this variant, {rules}."))
}
