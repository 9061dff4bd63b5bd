//! The proofs of forcing chains, checked against the plain rules.

use ninefold_core::search::Need;
use ninefold_core::{Candidates, Cell, Digit, Unit};
use ninefold_logic::{
    Candidate, Cases, Cells, Inference, Pattern, Position, Reason, Step, Technique,
};

/// Arto Inkala's puzzle of 2012, which needs every kind of forcing chain.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn forcing_steps() -> Vec<Step> {
    let steps = Position::new(&INKALA.parse().unwrap()).unwrap().explain();
    steps.filter(|step| matches!(step.pattern(), Pattern::Forcing { .. })).collect()
}

#[test]
fn every_proof_holds_and_has_nothing_to_spare() {
    let steps = forcing_steps();
    for technique in [Technique::DynamicForcingChain, Technique::DynamicPlus] {
        let step = steps.iter().find(|step| step.technique() == technique).unwrap();
        step.position().find_all(technique).iter().for_each(assert_proved);
    }
    steps.iter().for_each(assert_proved);
}

fn assert_proved(step: &Step) {
    let Pattern::Forcing { cases, branches, .. } = step.pattern() else { panic!("{step:?}") };
    let position = step.position();
    let claim = |inference: &Inference| (inference.candidate, inference.holds);
    let placed = step.placement().map(|placed| (placed, true));
    let conclusion = placed.or(step.eliminations().next().map(|gone| (gone, false))).unwrap();
    let each_true = |cells: Cells, digits: Candidates| -> Vec<_> {
        let all = cells.iter().flat_map(|cell| {
            (position.candidates(cell) & digits)
                .iter()
                .map(move |digit| Candidate::new(cell, digit))
        });
        all.map(|case| (case, true)).collect()
    };
    let (suppositions, ends) = match *cases {
        Cases::Both(tried) => (vec![(tried, true), (tried, false)], vec![conclusion]),
        Cases::Each(Need::Cell(cell)) => {
            (each_true(cell.into(), Candidates::ALL), vec![conclusion])
        }
        Cases::Each(Need::Unit(unit, digit)) => {
            (each_true(position.cells(unit), digit.into()), vec![conclusion])
        }
        Cases::Clash(at) => (vec![(conclusion.0, !conclusion.1)], vec![(at, true), (at, false)]),
    };
    assert_eq!(Vec::from_iter(branches.iter().map(|branch| claim(&branch[0]))), suppositions);
    for branch in branches {
        assert!(ends.iter().all(|&end| branch.iter().any(|it| claim(it) == end)), "{step:?}");
        assert!(ends.contains(&claim(branch.last().unwrap())), "{step:?}");
        for (place, inference) in branch.iter().enumerate() {
            assert!(follows(position, &branch[..place], inference), "{inference:?} in {step:?}");
            let is_used = branch.iter().any(|later| later.parents.contains(&place));
            assert!(is_used || ends.contains(&claim(inference)), "{inference:?} in {step:?}");
        }
    }
}

fn follows(position: &Position, earlier: &[Inference], inference: &Inference) -> bool {
    let Inference { candidate: Candidate { cell, digit, .. }, holds, .. } = *inference;
    let parents = Vec::from_iter(inference.parents.iter().map(|&parent| &earlier[parent]));
    let is_gone = |cell: Cell, digit: Digit| {
        !position.candidates(cell).contains(digit)
            || parents.iter().any(|it| !it.holds && it.candidate == Candidate::new(cell, digit))
    };
    let lack = |cells: Cells, digits: Candidates| {
        cells.iter().all(|cell| digits.iter().all(|digit| is_gone(cell, digit)))
    };
    let cells_of =
        |units: &[Unit]| Cells::from_iter(units.iter().map(|&unit| position.cells(unit)));
    let confines = |base: Cells, cover: Cells| {
        lack(base - cover, digit.into()) && (cover - base).contains(cell)
    };
    match (&inference.reason, holds) {
        (Reason::Assumed, _) => earlier.is_empty(),
        (Reason::Only(Need::Cell(own)), true) => {
            *own == cell && lack(cell.into(), Candidates::ALL - Candidates::from(digit))
        }
        (Reason::Only(Need::Unit(unit, own)), true) => {
            *own == digit
                && cell.units().contains(unit)
                && lack(position.cells(*unit) - cell, digit.into())
        }
        (Reason::Excluded, false) => {
            let rival = parents[0].candidate;
            let shares_digit = rival.digit == digit;
            parents[0].holds
                && if rival.cell == cell {
                    !shares_digit
                } else {
                    shares_digit && rival.cell.sees(cell)
                }
        }
        (Reason::Pattern(pattern), false) => match &**pattern {
            Pattern::Intersection { digit: own, source, crossing, .. } => {
                *own == digit && confines(position.cells(*source), position.cells(*crossing))
            }
            Pattern::Fish { digit: own, base, cover, .. } => {
                *own == digit && confines(cells_of(base), cells_of(cover))
            }
            Pattern::NakedSet(set) => {
                lack(set.cells, Candidates::ALL - set.digits)
                    && set.digits.contains(digit)
                    && set.cells.iter().all(|member| member != cell && member.sees(cell))
            }
            Pattern::HiddenSet(set) => {
                lack(position.cells(set.unit) - set.cells, set.digits)
                    && set.cells.contains(cell)
                    && !set.digits.contains(digit)
            }
            _ => false,
        },
        _ => false,
    }
}
