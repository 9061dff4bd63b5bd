//! Eureka notation, in which players exchange chains: `=` is a strong link and `-` a weak one.

use std::collections::BTreeSet;

use ninefold_core::{Candidates, Cell};
use ninefold_logic::{Cells, Step};

use super::Account;
use super::words::{grouped, joined};

/// What `step` does, in short: `r1c2=5`, or `r1c2,r1c3<>5`.
pub fn notation(step: &Step) -> String {
    let placed = step.placement().map(|it| format!("{}={}", it.cell, step.spell(it.digit.into())));
    let removed = grouped(step.eliminations()).into_iter();
    let removed = removed.map(|(cells, it)| format!("{}<>{}", joined(cells, ","), step.spell(it)));
    joined(placed.into_iter().chain(removed), ", ")
}

impl Account<'_> {
    /// Alternating links through `nodes`. Those inside one cell or set share its brackets.
    pub(super) fn path(
        &self,
        nodes: impl IntoIterator<Item = (impl Into<Cells>, impl Into<Candidates>)>,
        starts_weak: bool,
    ) -> String {
        let spelled = nodes.into_iter().map(|it| (it.0.into(), self.step.spell(it.1.into())));
        let nodes: Vec<(Cells, String)> = spelled.collect();
        let signs = ['=', '-'].into_iter().cycle().skip(starts_weak.into());
        let mut text = format!("({}", nodes[0].1);
        for (((from, _), (to, digits)), sign) in nodes.iter().zip(&nodes[1..]).zip(signs) {
            text += &match from == to {
                true => format!("{sign}{digits}"),
                false => format!("){} {sign} ({digits}", short(*from)),
            };
        }
        format!("{text}){}", short(nodes[nodes.len() - 1].0))
    }
}

/// `r1c23` or `r12c3` for cells in a line of a board up to 9×9, and otherwise `r1c2,r2c3`.
fn short(cells: Cells) -> String {
    let lines = |line: fn(Cell) -> usize| BTreeSet::from_iter(cells.iter().map(|it| line(it) + 1));
    let is_group = cells.len() > 1 && cells.iter().all(|cell| cell.board_size() <= 9);
    match is_group.then(|| [Cell::row, Cell::column].map(lines)) {
        Some([rows, columns]) if rows.len() == 1 || columns.len() == 1 => {
            format!("r{}c{}", joined(rows, ""), joined(columns, ""))
        }
        _ => joined(cells, ","),
    }
}
