//! The sentences for singles, sets, fish, wings and other patterns of a fixed shape.

use ninefold_core::{Cell, Digit, Unit};
use ninefold_logic::{Candidate, Cells, LockedSet, Pattern, Step};

use super::words::{
    agreeing, all_of, and, any_of, each_of, is, number, or, plural, seeing, units, with_marks,
};
use super::{chains, conclusion, forcing, groups, sets, uniqueness, variants};

/// Why `step` is right, in terms of its grid's cells, ending with its [`conclusion`].
///
/// A forcing chain is only summed up here; its [`details`](super::details) follow each branch.
pub fn sentence(step: &Step) -> String {
    let so = conclusion(step);
    match step.pattern() {
        Pattern::LastValue(unit) => {
            let digit = and(step.placement().map(|placed| step.symbol(placed.digit)));
            format!("The last empty cell of {unit} takes its missing digit, {digit}, so {so}.")
        }
        Pattern::HiddenSingle(unit) => format!("{}, so {so}.", hidden_single(step, *unit)),
        Pattern::NakedSingle => format!("{}, so {so}.", naked_single(step)),
        Pattern::Intersection { .. } | Pattern::NakedSet(_) | Pattern::HiddenSet(_) => {
            format!("{}, so {so}.", locked(step, step.pattern()))
        }
        Pattern::Direct { cause, unit } => {
            let digit = and(step.placement().map(|placed| step.symbol(placed.digit)));
            format!("{}. That leaves {unit} one place for {digit}, so {so}.", locked(step, cause))
        }
        Pattern::Fish { digit, base, cover, fins } => fish(step, *digit, base, cover, *fins),
        Pattern::Wing { pivot, wings, digit } => wing(step, *pivot, *wings, *digit),
        Pattern::EmptyRectangle { digit, square, arms: [first, second], line, link } => {
            let ([near, far], digit) = (link, step.symbol(*digit));
            format!(
                "In {square}, the digit {digit} fits only in {first} and {second}. In {line}, it \
                 fits only in {near} and {far}. If {near} is {digit}, then {square} has its {digit} \
                 in {second}; if not, {far} is {digit}. Either way, {so}."
            )
        }
        Pattern::RemotePair { digits, path } => chains::remote_pair(step, *digits, path),
        Pattern::Colouring { digit, colours, clash } => {
            chains::colouring(step, *digit, *colours, *clash)
        }
        Pattern::MultiColouring { digit, networks, clashes } => {
            chains::multi_colouring(step, *digit, **networks, clashes)
        }
        Pattern::UniqueLoop { cells, digits, escape } => {
            uniqueness::unique_loop(step, *cells, *digits, *escape)
        }
        Pattern::Bug { extras, escape } => uniqueness::bug(step, extras, *escape),
        Pattern::AlignedExclusion { base, excluders } => aligned(step, *base, *excluders),
        Pattern::SueDeCoq { units, core, wings } => sets::sue_de_coq(step, *units, *core, **wings),
        Pattern::AlmostLockedSets { sets, restricted } => sets::pair(step, *sets, *restricted),
        Pattern::AlmostLockedChain { sets, restricted } => sets::chain(step, sets, restricted),
        Pattern::GroupedChain { links, closed } => groups::chain(step, links, *closed),
        Pattern::Chain { nodes, closed } => chains::chain(step, nodes, *closed),
        Pattern::Forcing { cases, branches } => forcing::summary(step, *cases, branches),
        Pattern::Rule { index, ways, needed } => variants::rule(step, *index, ways, *needed),
        Pattern::Leftover(leftover) => variants::leftover(step, leftover),
        Pattern::Contradiction => format!(
            "This is trial and error, not a pattern. Suppose that {}: a search of every way to go \
             on from there always ends in a contradiction, so {so}.",
            and(step.eliminations().map(|supposed| is(step, supposed, true)))
        ),
    }
}

fn hidden_single(step: &Step, unit: Unit) -> String {
    let grid = step.position();
    let digit = and(step.placement().map(|placed| step.symbol(placed.digit)));
    let blockers: Cells =
        step.figure().cells.iter().filter(|&cell| grid.get(cell).is_some()).collect();
    let is_open =
        |&cell: &Cell| grid.get(cell).is_none() && (blockers & grid.peers(cell)).is_empty();
    if blockers.is_empty() || grid.cells(unit).iter().filter(is_open).count() > 1 {
        return format!("Only one cell of {unit} still has {digit} as a candidate");
    }
    let (ending, verb) = if blockers.len() == 1 { ("", "leaves") } else { ("s", "leave") };
    format!("The {digit}{ending} at {} {verb} {unit} only one place for {digit}", and(blockers))
}

fn naked_single(step: &Step) -> String {
    let describe = |placed: Candidate| {
        let (cell, digit) = (placed.cell, step.symbol(placed.digit));
        if step.position().rules().is_plain() && step.position().board().candidates(cell).len() == 1
        {
            format!("The row, column and box of {cell} hold every digit but {digit} between them")
        } else {
            format!("Every other candidate of {cell} has been ruled out")
        }
    };
    and(step.placement().map(describe))
}

/// The reason for an intersection, a naked set or a hidden set.
fn locked(step: &Step, pattern: &Pattern) -> String {
    match *pattern {
        Pattern::Intersection { digit, source, crossing } => {
            let places = and(step.position().places(digit) & step.position().cells(source));
            let digit = step.symbol(digit);
            format!(
                "In {source}, the digit {digit} fits only in {places}, which lie in {crossing}. That \
                 uses up the {digit} of {crossing}"
            )
        }
        Pattern::NakedSet(LockedSet { unit, cells, digits }) => format!(
            "In {unit}, {} can hold only {}. Between them they take {} digits",
            and(cells),
            each_of(step, digits),
            all_of(digits.len())
        ),
        Pattern::HiddenSet(LockedSet { unit, cells, digits }) => format!(
            "In {unit}, the digits {} fit only in {}. They fill {} cells",
            each_of(step, digits),
            and(cells),
            all_of(cells.len())
        ),
        _ => step.technique().title().to_owned(),
    }
}

fn fish(step: &Step, digit: Digit, base: &[Unit], cover: &[Unit], fins: Cells) -> String {
    let digit = step.symbol(digit);
    let shape = format!("In {}, the digit {digit} fits only in {}", units(base), units(cover));
    let called = |units: &[Unit], mixed| match units.iter().all(|it| it.kind() == units[0].kind()) {
        true => plural(units[0].kind()),
        false => String::from(mixed),
    };
    let (lines, crossings) = (called(base, "base units"), called(cover, "cover units"));
    let (count, all) = (number(base.len()), all_of(cover.len()));
    let use_up = format!("{count} {lines} take the {digit}s of {all} {crossings}");
    if fins.is_empty() {
        return format!("{shape}. These {use_up}, so {}.", conclusion(step));
    }
    let (the_fins, a_fin) =
        if fins.len() == 1 { ("the fin", "the fin") } else { ("the fins", "a fin") };
    let is_shared =
        |fin| base.iter().filter(|&&unit| step.position().cells(unit).contains(fin)).count() > 1;
    let note = match fins.iter().any(is_shared) {
        true => " (a place in two base units is a fin)",
        false => "",
    };
    format!(
        "{shape}, and in {the_fins} {}{note}. Either {a_fin} is {digit}, or these {use_up}. Both cases \
         rule out {digit} in the cells of those {crossings} that see {the_fins}, so {}.",
        and(fins),
        conclusion(step)
    )
}

fn wing(step: &Step, pivot: Cell, wings: [Cell; 2], digit: Digit) -> String {
    let (marks, symbol) = (|cell| step.position().candidates(cell), step.symbol(digit));
    let [first, second] = wings.map(|wing| {
        let [other, both] = [marks(wing) - digit.into(), marks(wing)].map(|it| step.spell(it));
        format!("it is {other}, then {wing} ({both}) is {symbol}")
    });
    let holders: Vec<Cell> =
        [pivot, wings[0], wings[1]].into_iter().filter(|&c| marks(c).contains(digit)).collect();
    format!(
        "The pivot {pivot} is {}. If {first}; if {second}. So {} is {symbol}, and {}.",
        any_of(step, marks(pivot)),
        or(&holders),
        seeing(step, &all_of(holders.len()))
    )
}

fn aligned(step: &Step, base: Cells, excluders: Cells) -> String {
    let each = agreeing(step.eliminations().count(), "", " in each case");
    format!(
        "Consider the ways to fill {}. If {}, then{each} every way either repeats a digit in a unit \
         or takes all the candidates of a cell that sees {}: {}. So {}.",
        with_marks(step, base),
        or(step.eliminations().map(|supposed| is(step, supposed, true))),
        all_of(base.len()),
        or(excluders.iter().map(|cell| with_marks(step, cell.into()))),
        conclusion(step)
    )
}
