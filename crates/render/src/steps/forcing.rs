//! The sentences for forcing chains.

use ninefold_logic::{Cases, Inference, Pattern, Reason, Step};

use super::conclusion;
use super::words::{and, is, or, units};

pub(super) fn summary(step: &Step, cases: Cases, branches: &[Vec<Inference>]) -> String {
    let assumptions = || branches.iter().map(|branch| &branch[0]);
    let so = conclusion(step);
    match cases {
        Cases::Both(tried) => format!("Whether or not {}, it follows that {so}.", is(tried, true)),
        Cases::Cell(cell) => {
            let digits = or(assumptions().map(|assumed| assumed.candidate.digit));
            format!("Whether {cell} is {digits}, it follows that {so}.")
        }
        Cases::Unit(digit, unit) => {
            let cells = or(assumptions().map(|assumed| assumed.candidate.cell));
            format!("Whether the {digit} of {unit} is in {cells}, it follows that {so}.")
        }
        Cases::Clash(clash) => format!(
            "If {}, it follows that {} both is and is not {}. So {so}.",
            and(assumptions().map(statement)),
            clash.cell,
            clash.digit
        ),
        _ => format!("Every case shows that {so}."),
    }
}

/// For a forcing chain, one passage for each branch that follows it to its end. Other steps have none.
pub fn details(step: &Step) -> Vec<String> {
    let Pattern::Forcing { cases, branches, .. } = step.pattern() else { return Vec::new() };
    branches.iter().map(|branch| passage(*cases, branch)).collect()
}

fn passage(cases: Cases, branch: &[Inference]) -> String {
    // What a digit plainly rules out goes without saying, unless it is the point.
    let is_told = |&(place, inference): &(usize, &Inference)| {
        inference.reason != Reason::Excluded
            || place + 1 == branch.len()
            || cases == Cases::Clash(inference.candidate)
    };
    let told = branch.iter().enumerate().skip(1).filter(is_told);
    let clauses: Vec<String> = told.map(|(_, inference)| clause(inference, branch)).collect();
    format!("If {}: {}.", statement(&branch[0]), clauses.join("; "))
}

fn statement(inference: &Inference) -> String {
    is(inference.candidate, inference.holds)
}

fn clause(inference: &Inference, branch: &[Inference]) -> String {
    let why = match &inference.reason {
        Reason::OnlyDigit => "its last candidate".to_owned(),
        Reason::OnlyPlace(unit) => format!("last place in {unit}"),
        Reason::Pattern(pattern) => pattern_name(pattern),
        _ => format!(
            "as {}",
            and(inference.parents.iter().map(|&parent| statement(&branch[parent])))
        ),
    };
    format!("{} ({why})", statement(inference))
}

fn pattern_name(pattern: &Pattern) -> String {
    match pattern {
        Pattern::Intersection { digit, source, crossing, .. } => {
            format!("the {digit} of {source} is now in {crossing}")
        }
        Pattern::NakedSet(set) => format!("naked pair {} in {}", set.digits, and(set.cells)),
        Pattern::HiddenSet(set) => format!("hidden pair {} in {}", set.digits, set.unit),
        Pattern::Fish { base, .. } => format!("X-wing in {}", units(base)),
        _ => "by a pattern".to_owned(),
    }
}
