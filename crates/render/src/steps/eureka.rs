//! Eureka notation, in which players exchange chains: `=` is a strong link and `-` a weak one.

use std::collections::BTreeSet;
use std::iter::once;

use ninefold_core::{Candidates, Cell, Digit};
use ninefold_logic::{Candidate, Cases, Cells, GroupLink, Inference, Pattern, Reason, Step};

use super::words::grouped;

/// What `step` does, in short: `r1c2=5`, or `r1c2,r1c3<>5`.
pub fn notation(step: &Step) -> String {
    let placed =
        step.placement().map(|placed| format!("{}={}", placed.cell, step.symbol(placed.digit)));
    let removed = grouped(step.eliminations()).into_iter().map(|(cells, digits)| {
        let cells: Vec<String> = cells.iter().map(|cell| cell.to_string()).collect();
        format!("{}<>{}", cells.join(","), step.spell(digits))
    });
    placed.into_iter().chain(removed).collect::<Vec<_>>().join(", ")
}

/// `step` in Eureka notation, if it is a chain: `(5=3)r1c1 - (3)r1c7 = (3-5)r4c7 = ... => r4c1<>5`.
///
/// The branches of a forcing chain are joined by `||`. One that needs several earlier results at
/// once is a net, which the notation cannot write.
pub fn eureka(step: &Step) -> Option<String> {
    let links = match step.pattern() {
        Pattern::Chain { nodes, closed } => {
            path(step, nodes, false) + if *closed { " - loop" } else { "" }
        }
        Pattern::GroupedChain { links, closed } => {
            let links = Vec::from_iter(links.iter().map(|link| group_link(step, link)));
            links.join(" - ") + if *closed { " - loop" } else { "" }
        }
        Pattern::AlmostLockedChain { sets, restricted } => {
            let outer = Candidates::from_iter(step.eliminations().map(|gone| gone.digit));
            let inner = restricted.iter().map(|&digit| Candidates::from(digit));
            let digits =
                Vec::from_iter(once(outer).chain(inner).chain([outer]).map(|it| step.spell(it)));
            let link = |(pair, &set): (&[_], _)| format!("({}={}){}", pair[0], pair[1], short(set));
            digits.windows(2).zip(sets).map(link).collect::<Vec<_>>().join(" - ")
        }
        Pattern::Wing { pivot, wings: [first, last], digit } => {
            let marks = |cell| step.spell(step.position().candidates(cell) - (*digit).into());
            let (x, y) = (marks(*first), marks(*last));
            let is_chain = !step.position().candidates(*pivot).contains(*digit);
            let digit = step.symbol(*digit);
            is_chain
                .then(|| format!("({digit}={x}){first} - ({x}={y}){pivot} - ({y}={digit}){last}"))?
        }
        Pattern::RemotePair { digits, path: cells } => {
            let pair: Vec<_> = digits.iter().collect();
            format!(
                "{}, {}",
                alternating(step, cells, pair[0], pair[1]),
                alternating(step, cells, pair[1], pair[0])
            )
        }
        Pattern::Forcing { cases, branches } if !matches!(cases, Cases::Clash(_)) => branches
            .iter()
            .map(|branch| single_path(step, branch))
            .collect::<Option<Vec<_>>>()?
            .join(" || "),
        _ => return None,
    };
    Some(format!("{links} => {}", notation(step)))
}

fn group_link(step: &Step, link: &GroupLink) -> String {
    let [from, to] = link.ends;
    let [a, b] = link.ends.map(|end| step.symbol(end.digit));
    match link.unit {
        Some(_) => {
            format!("({a}){} = ({b}){}", short(from.cells), short(to.cells))
        }
        None => format!("({a}={b}){}", short(link.cells)),
    }
}

/// `r1c23` or `r12c3` for cells in a line of a board up to 9×9, and otherwise `r1c2,r2c3`.
fn short(cells: Cells) -> String {
    let lines = |line: fn(Cell) -> usize| BTreeSet::from_iter(cells.iter().map(|it| line(it) + 1));
    let joined = |lines: BTreeSet<usize>| String::from_iter(lines.iter().map(usize::to_string));
    let is_small = cells.iter().all(|cell| cell.board_size() <= 9);
    match [Cell::row, Cell::column].map(lines) {
        [rows, columns] if is_small && (rows.len() == 1 || columns.len() == 1) => {
            format!("r{}c{}", joined(rows), joined(columns))
        }
        _ => Vec::from_iter(cells.iter().map(|cell| cell.to_string())).join(","),
    }
}

/// The chain through cells that all hold `a` and `b`, starting from `a`.
fn alternating(step: &Step, cells: &[Cell], a: Digit, b: Digit) -> String {
    let twice = cells.iter().flat_map(|&cell| [cell, cell]);
    let nodes = twice.zip([a, b, b, a].into_iter().cycle()).map(|(c, d)| Candidate::new(c, d));
    path(step, &nodes.collect::<Vec<_>>(), false)
}

fn single_path(step: &Step, branch: &[Inference]) -> Option<String> {
    let is_plain = |(previous, inference): (usize, &Inference)| {
        inference.parents == [previous] && !matches!(inference.reason, Reason::Pattern(_))
    };
    let nodes: Vec<Candidate> = branch.iter().map(|inference| inference.candidate).collect();
    branch[1..].iter().enumerate().all(is_plain).then(|| path(step, &nodes, branch[0].holds))
}

/// Alternating links through `nodes`. Those inside one cell share its brackets.
fn path(step: &Step, nodes: &[Candidate], starts_weak: bool) -> String {
    let signs = ['=', '-'].into_iter().cycle().skip(starts_weak.into());
    let mut text = format!("({}", step.symbol(nodes[0].digit));
    for (pair, sign) in nodes.windows(2).zip(signs) {
        let (from, to) = (pair[0], pair[1]);
        text += &match from.cell == to.cell {
            true => format!("{sign}{}", step.symbol(to.digit)),
            false => format!("){} {sign} ({}", from.cell, step.symbol(to.digit)),
        };
    }
    format!("{text}){}", nodes[nodes.len() - 1].cell)
}
