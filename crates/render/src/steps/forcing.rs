//! The sentences for forcing chains.

use ninefold_logic::{Candidate, Cases, Inference, Pattern, Reason, Step};

use super::conclusion;
use super::words::{and, cannot_be, each_of, is, or, units};

pub(super) fn summary(step: &Step, cases: Cases, branches: &[Vec<Inference>]) -> String {
    let assumptions = || branches.iter().map(|branch| &branch[0]);
    let so = conclusion(step);
    match cases {
        Cases::Both(tried) => {
            format!("Whether or not {}, it follows that {so}.", is(step, tried, true))
        }
        Cases::Cell(cell) => {
            let digits = or(assumptions().map(|assumed| step.symbol(assumed.candidate.digit)));
            format!("Whether {cell} is {digits}, it follows that {so}.")
        }
        Cases::Unit(digit, unit) => {
            let cells = or(assumptions().map(|assumed| assumed.candidate.cell));
            let digit = step.symbol(digit);
            format!("Whether the {digit} of {unit} is in {cells}, it follows that {so}.")
        }
        Cases::Clash(clash) => format!(
            "If {}, it follows that {} both is and is not {}. So {so}.",
            and(assumptions().map(|assumed| statement(step, assumed))),
            clash.cell,
            step.symbol(clash.digit)
        ),
    }
}

/// For a forcing chain, one passage for each branch that follows it to its end. Other steps have none.
///
/// The inferences are numbered, as in `[3]`, and each cites those that it rests on.
pub fn details(step: &Step) -> Vec<String> {
    let passage = |lines: Vec<Line>| Vec::from_iter(lines.into_iter().map(|line| line.text));
    proof(step).into_iter().map(|lines| passage(lines).join(" ")).collect()
}

/// One numbered sentence of a proof.
pub(crate) struct Line<'a> {
    pub(crate) text: String,
    pub(crate) branch: &'a [Inference],
    /// What it finds. Only a pattern finds several things, and all for one reason.
    pub(crate) found: Vec<&'a Inference>,
    pub(crate) is_clash: bool,
}

/// The lines of each branch of a forcing chain. Their numbers run on from branch to branch.
pub(crate) fn proof(step: &Step) -> Vec<Vec<Line<'_>>> {
    let Pattern::Forcing { cases, branches } = step.pattern() else { return Vec::new() };
    let mut first = 1;
    let tell = |branch| {
        let lines = lines(step, *cases, branch, first);
        first += lines.len();
        lines
    };
    branches.iter().map(Vec::as_slice).map(tell).collect()
}

fn lines<'a>(step: &Step, cases: Cases, branch: &'a [Inference], first: usize) -> Vec<Line<'a>> {
    let mut groups: Vec<Vec<&Inference>> = Vec::new();
    // For each inference, the number of the line that tells or implies it.
    let mut numbers: Vec<usize> = Vec::new();
    let mut clash = Vec::new();
    for (place, inference) in branch.iter().enumerate() {
        let clashes = cases == Cases::Clash(inference.candidate);
        let has_same_cause = |group: &Vec<&Inference>| {
            group[0].reason == inference.reason && group[0].parents == inference.parents
        };
        let earlier = match inference.reason {
            // What a digit plainly rules out goes without saying, unless it is the point.
            Reason::Excluded if !clashes && place + 1 < branch.len() => {
                Some(numbers[inference.parents[0]] - first)
            }
            Reason::Pattern(_) => {
                groups.iter().position(has_same_cause).inspect(|&at| groups[at].push(inference))
            }
            _ => None,
        };
        numbers.push(first + earlier.unwrap_or(groups.len()));
        groups.extend(earlier.is_none().then(|| vec![inference]));
        clash.extend(clashes.then_some(numbers[place]));
    }
    clash.sort_unstable();
    let line = |(number, found): (usize, Vec<_>)| {
        let mut text = format!("[{number}] {}", reasoning(step, &found, branch, &numbers));
        let is_clash = clash.last() == Some(&number);
        if is_clash {
            text += &format!(" That contradicts [{}].", clash[0]);
        }
        Line { text, branch, found, is_clash }
    };
    (first..).zip(groups).map(line).collect()
}

fn reasoning(step: &Step, found: &[&Inference], branch: &[Inference], numbers: &[usize]) -> String {
    let Inference { candidate: Candidate { cell, digit }, reason, parents, .. } = found[0];
    let cited = |words: fn(&Step, &Inference) -> String| {
        parents.iter().map(move |&at| format!("{} [{}]", words(step, &branch[at]), numbers[at]))
    };
    let (so, digit) = (statement(step, found[0]), step.symbol(*digit));
    match reason {
        Reason::Assumed if numbers[0] == 1 => format!("Suppose that {so}."),
        Reason::Assumed => format!("Suppose instead that {so}."),
        Reason::OnlyDigit => {
            let digits = or(cited(|step, gone| step.symbol(gone.candidate.digit).to_string()));
            format!("{cell} is not {digits}, so it is {digit}.")
        }
        Reason::OnlyPlace(unit) => {
            let cells = or(cited(|_, gone| gone.candidate.cell.to_string()));
            format!("The {digit} of {unit} is not in {cells}, so {so}.")
        }
        Reason::Pattern(pattern) => format!(
            "Without {}, {}. So {}.",
            and(cited(|step, gone| format!(
                "{} in {}",
                step.symbol(gone.candidate.digit),
                gone.candidate.cell
            ))),
            pattern_clause(step, pattern),
            cannot_be(step, found.iter().map(|gone| gone.candidate))
        ),
        _ => format!("{}, so {so}.", and(cited(statement))),
    }
}

fn statement(step: &Step, inference: &Inference) -> String {
    is(step, inference.candidate, inference.holds)
}

fn pattern_clause(step: &Step, pattern: &Pattern) -> String {
    match pattern {
        Pattern::Intersection { digit, source, crossing } => {
            format!("the {} of {source} must be in {crossing}", step.symbol(*digit))
        }
        Pattern::NakedSet(set) => {
            format!("{} are a naked pair of {}", and(set.cells), each_of(step, set.digits))
        }
        Pattern::HiddenSet(set) => {
            format!(
                "the {} of {} fit only in {}",
                each_of(step, set.digits),
                set.unit,
                and(set.cells)
            )
        }
        Pattern::Fish { digit, base, cover, .. } => {
            format!(
                "the {}s of {} make an X-wing in {}",
                step.symbol(*digit),
                units(base),
                units(cover)
            )
        }
        Pattern::Rule { index, .. } => {
            format!("{} has fewer ways left", step.position().rules().origin(*index))
        }
        _ => "a pattern appears".to_owned(),
    }
}
