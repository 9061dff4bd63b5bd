//! The sentences for chains, and for the short chains that have names.

use ninefold_core::{Candidates, Cell, Digit};
use ninefold_logic::{Candidate, Cells, Link, Step, Strength, Technique};

use super::conclusion;
use super::words::{and, any_of, is, seeing};

pub(super) fn chain(step: &Step, nodes: &[Candidate], closed: bool) -> String {
    let links = step.figure().links;
    let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
    match (step.technique(), &links[..]) {
        (Technique::Skyscraper | Technique::TwoStringKite | Technique::TurbotFish, &[a, b, c]) => {
            two_strong_links(step, [a, b, c])
        }
        (Technique::WWing, &[_, _, bridge, _, _]) => w_wing(step, first, last, bridge),
        _ if closed => format!(
            "{} That rules out {} in {} again, so the chain is a loop. It holds in one direction \
             or the other, and either way: {}. So {}.",
            walk(step, nodes, &links),
            step.symbol(first.digit),
            first.cell,
            weak_pairs(step, &links),
            conclusion(step)
        ),
        _ if first == last => {
            format!(
                "{} That contradicts the start, so {}.",
                walk(step, nodes, &links),
                conclusion(step)
            )
        }
        _ if first.digit == last.digit => format!(
            "{} So {} or {} is {}, and {}.",
            walk(step, nodes, &links),
            first.cell,
            last.cell,
            step.symbol(first.digit),
            seeing(step, "both")
        ),
        _ => format!(
            "{} So {} or {}. Either way, {}.",
            walk(step, nodes, &links),
            is(step, first, true),
            is(step, last, true),
            conclusion(step)
        ),
    }
}

/// Follows the chain from its first candidate being false to its last being true.
fn walk(step: &Step, nodes: &[Candidate], links: &[Link]) -> String {
    let clauses = nodes.chunks(2).enumerate().map(|(index, pair)| {
        let (from, to) = (pair[0], pair[1]);
        let link =
            links.iter().find(|l| (l.from, l.to, l.strength) == (from, to, Strength::Strong));
        let result = match link.and_then(|link| link.unit) {
            Some(unit) => format!("the {} of {unit} is in {}", step.symbol(to.digit), to.cell),
            None => format!("it is {}", step.symbol(to.digit)),
        };
        let premise = is(step, from, false);
        if index == 0 {
            format!("If {premise}, {result}")
        } else {
            format!("then {premise}, so {result}")
        }
    });
    clauses.collect::<Vec<_>>().join("; ") + "."
}

fn weak_pairs(step: &Step, links: &[Link]) -> String {
    let pair = |Link { from, to, .. }: &Link| match from.cell == to.cell {
        true => {
            format!("{} is {} or {}", from.cell, step.symbol(from.digit), step.symbol(to.digit))
        }
        false => format!("{} or {} is {}", from.cell, to.cell, step.symbol(from.digit)),
    };
    let weak = links.iter().filter(|link| link.strength == Strength::Weak);
    weak.map(pair).collect::<Vec<_>>().join("; ")
}

fn two_strong_links(step: &Step, [first, joint, second]: [Link; 3]) -> String {
    let digit = step.symbol(first.from.digit);
    let [tip, base, other_base, other_tip] =
        [first.from, first.to, second.from, second.to].map(|candidate| candidate.cell);
    let [one, other] = [first, second].map(|link| and(link.unit));
    let meet = joint.unit.map_or("see each other".to_owned(), |unit| format!("share {unit}"));
    format!(
        "In {one}, the digit {digit} fits only in {tip} and {base}; in {other}, only in \
         {other_base} and {other_tip}. As {base} and {other_base} {meet}, they cannot both \
         be {digit}. So {tip} or {other_tip} is {digit}, and {}.",
        seeing(step, "both")
    )
}

fn w_wing(step: &Step, first: Candidate, last: Candidate, bridge: Link) -> String {
    let [digit, other] = [first.digit, bridge.from.digit].map(|digit| step.symbol(digit));
    format!(
        "Each of {} and {} is {}. If both were {other}, they would rule out {} and {}, the only \
         places for {other} in {}. So one of them is {digit}, and {}.",
        first.cell,
        last.cell,
        any_of(step, step.position().candidates(first.cell)),
        bridge.from.cell,
        bridge.to.cell,
        and(bridge.unit),
        seeing(step, "both")
    )
}

pub(super) fn remote_pair(step: &Step, digits: Candidates, path: &[Cell]) -> String {
    format!(
        "Each of {} is {}, and sees the next, so the digits alternate: {} have one, and {} the \
         other. So {}.",
        and(path),
        any_of(step, digits),
        and(path.iter().step_by(2)),
        and(path.iter().skip(1).step_by(2)),
        seeing(step, "a cell of each group")
    )
}

pub(super) fn colouring(
    step: &Step,
    digit: Digit,
    [a, b]: [Cells; 2],
    clash: Option<[Cell; 2]>,
) -> String {
    let digit = step.symbol(digit);
    let setting = format!(
        "Wherever a unit has only two places for {digit}, give them opposite colours. One colour \
         goes to {}, and the other to {}; the {digit}s are in all the cells of one colour.",
        and(a),
        and(b)
    );
    match clash {
        Some(cells) => format!(
            "{setting} It is not the first, as {} see each other. So {}.",
            and(cells),
            conclusion(step)
        ),
        None => format!("{setting} So {}.", seeing(step, "both colours")),
    }
}

pub(super) fn multi_colouring(
    step: &Step,
    digit: Digit,
    [a, b]: [[Cells; 2]; 2],
    clashes: &[[Cell; 2]],
) -> String {
    let digit = step.symbol(digit);
    let setting = format!(
        "Wherever a unit has only two places for {digit}, give them opposite colours. In one \
         network, the {digit}s are in {}, or else in {}. In another, they are in {}, or else in {}. \
         As {},",
        and(a[0]),
        and(a[1]),
        and(b[0]),
        and(b[1]),
        and(clashes.iter().map(|[one, other]| format!("{one} sees {other}")))
    );
    match clashes {
        [_] => format!(
            "{setting} the first colours are not both true. So one of the second colours is, and {}.",
            seeing(step, "a cell of each")
        ),
        _ => format!(
            "{setting} the very first colour would rule out both of the other network's. So {}.",
            conclusion(step)
        ),
    }
}
