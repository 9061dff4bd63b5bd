//! The proofs of forcing chains, checked against the plain rules.

use ninefold_core::search::Need;
use ninefold_core::{Board, Candidates, Cell, Constraint, Digit, Total, Unit};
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

#[test]
fn a_cage_within_a_proof_cites_all_that_it_rests_on() {
    let killer = "\
        .Shape~6x6.Cage~5~R1C1~R1C2.Cage~6~R1C3~R2C3.Cage~5~R1C4~R2C4.Cage~7~R1C5~R2C5\
        .Cage~9~R1C6~R2C6.Cage~13~R2C1~R2C2~R3C2.Cage~10~R3C1~R4C1~R4C2.Cage~14~R3C3~R3C4~R4C4\
        .Cage~3~R3C5~R3C6.Cage~12~R4C3~R5C3~R5C4.Cage~15~R4C5~R4C6~R5C6\
        .Cage~14~R5C1~R5C2~R6C1~R6C2.Cage~8~R5C5~R6C5~R6C6.Cage~5~R6C3~R6C4";
    let start = Position::assume_unique(&killer.parse::<Board>().unwrap());
    // Here some suppositions leave a cell of a cage with no candidate, which is a premise too.
    let position = start.explain().nth(21).unwrap().position().clone();
    let steps = position.find_all(Technique::DynamicPlus);
    assert!(steps.iter().any(|step| format!("{:?}", step.pattern()).contains("ways: []")));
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
                && position.cells(*unit).contains(cell)
                && lack(position.cells(*unit) - cell, digit.into())
        }
        (Reason::Excluded, false) => {
            let rival = parents[0].candidate;
            let shares_digit = rival.digit == digit;
            parents[0].holds
                && if rival.cell == cell {
                    !shares_digit
                } else {
                    shares_digit && position.peers(cell).contains(rival.cell)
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
                    && (set.cells - position.peers(cell)).is_empty()
            }
            Pattern::HiddenSet(set) => {
                lack(position.cells(set.unit) - set.cells, set.digits)
                    && set.cells.contains(cell)
                    && !set.digits.contains(digit)
            }
            Pattern::Rule { index, .. } => {
                let cage = &position.rules().constraints()[*index];
                let Constraint::Sum { cells, total: Total::Number(total) } = cage else {
                    return false;
                };
                let left = |&other: &Cell| match position.get(other) {
                    Some(held) => held.into(),
                    None if other == cell => digit.into(),
                    None => Digit::ALL.into_iter().filter(|&it| !is_gone(other, it)).collect(),
                };
                cells.contains(&cell)
                    && !adds_up(&Vec::from_iter(cells.iter().map(left)), Candidates::NONE, *total)
            }
            _ => false,
        },
        _ => false,
    }
}

/// Whether cells with these `marks` can take different digits, none `used`, that come to `total`.
fn adds_up(marks: &[Candidates], used: Candidates, total: u16) -> bool {
    let [first, rest @ ..] = marks else { return total == 0 };
    (*first - used).iter().any(|digit| {
        total
            .checked_sub(digit.get().into())
            .is_some_and(|left| adds_up(rest, used | digit.into(), left))
    })
}
