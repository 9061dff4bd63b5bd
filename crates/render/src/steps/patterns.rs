//! Singles, sets, fish, wings and other patterns of a fixed shape.

use ninefold_core::search::Need;
use ninefold_core::{Cell, Digit, Unit};
use ninefold_logic::{Candidate, Cells, LockedSet, Pattern, Technique};

use super::words::{all_of, and, number, or, plural, units};
use super::{Account, EVERY_DIGIT};
use crate::picture::Tone::{Accent, Primary, Secondary};

impl Account<'_> {
    fn placed(&self) -> Candidate {
        self.step.placement().expect("a single is placed")
    }

    pub(super) fn hidden_single(&mut self, unit: Unit, digit: Digit) -> String {
        let (position, cell, so) = (self.position, self.placed().cell, self.conclusion());
        self.picture.outline(&[unit], Primary);
        if self.step.technique() == Technique::LastValue {
            let digit = self.symbol(digit);
            return format!(
                "The last empty cell of {unit} takes its missing digit, {digit}, so {so}."
            );
        }
        let copies = position.rules().cells().filter(|&it| position.get(it) == Some(digit));
        let copies = Vec::from_iter(copies.map(|copy| (copy, position.peers(copy))));
        let others = position.cells(unit) - cell;
        let mut open: Cells = others.iter().filter(|&it| position.get(it).is_none()).collect();
        // A few placed digits that between them see the other empty cells.
        while let Some(&(blocker, peers)) = copies.iter().max_by_key(|it| (open & it.1).len())
            && !(open & peers).is_empty()
        {
            self.include(blocker.into(), Primary);
            open -= peers;
        }
        let (digit, blockers) = (self.symbol(digit), and(self.cells));
        let (ending, verb) = if self.cells.len() == 1 { ("", "leaves") } else { ("s", "leave") };
        if self.cells.is_empty() || !open.is_empty() {
            return format!("Only one cell of {unit} still has {digit} as a candidate, so {so}.");
        }
        format!(
            "The {digit}{ending} at {blockers} {verb} {unit} only one place for {digit}, so {so}."
        )
    }

    pub(super) fn naked_single(&mut self) -> String {
        let (Candidate { cell, digit }, rules) = (self.placed(), self.position.rules());
        self.nudge.outline(rules.units_of(cell).last().copied().as_slice(), Primary);
        let (digit, so) = (self.symbol(digit), self.conclusion());
        if !rules.is_plain() || self.position.board().candidates(cell).len() > 1 {
            return format!("Every other candidate of {cell} has been ruled out, so {so}.");
        }
        format!(
            "The row, column and box of {cell} hold every digit but {digit} between them, so {so}."
        )
    }

    /// An intersection, a naked set or a hidden set, short of its conclusion.
    pub(super) fn locked(&mut self, pattern: &Pattern) -> String {
        match *pattern {
            Pattern::Intersection { digit, source, crossing } => {
                self.show(self.position.cells(source), digit, Primary, "pattern");
                self.picture.units.extend([(source, Primary), (crossing, Secondary)]);
                let (places, digit) = (and(self.cells), self.symbol(digit));
                format!(
                    "In {source}, the digit {digit} fits only in {places}, which lie in {crossing}. \
                     That uses up the {digit} of {crossing}"
                )
            }
            Pattern::NakedSet(set) | Pattern::HiddenSet(set) => {
                let LockedSet { unit, cells, digits } = set;
                self.show(cells, digits, Primary, "pattern");
                self.picture.outline(&[unit], Primary);
                let (all, cells, digits) = (all_of(cells.len()), and(cells), self.each_of(digits));
                if let Pattern::NakedSet(_) = pattern {
                    format!(
                        "In {unit}, {cells} can hold only {digits}. Between them they take {all} digits"
                    )
                } else {
                    format!(
                        "In {unit}, the digits {digits} fit only in {cells}. They fill {all} cells"
                    )
                }
            }
            _ => self.step.technique().title().to_owned(),
        }
    }

    pub(super) fn direct(&mut self, cause: &Pattern, need: Need) -> String {
        let (cause, so) = (self.locked(cause), self.conclusion());
        let Need::Unit(unit, digit) = need else { return format!("{cause}, so {so}.") };
        if !self.picture.units.contains(&(unit, Primary)) {
            self.picture.outline(&[unit], Secondary);
        }
        format!("{cause}. That leaves {unit} one place for {}, so {so}.", self.symbol(digit))
    }

    pub(super) fn fish(
        &mut self,
        digit: Digit,
        base: &[Unit],
        cover: &[Unit],
        fins: Cells,
    ) -> String {
        let base_cells = Vec::from_iter(base.iter().map(|&unit| self.position.cells(unit)));
        self.show(Cells::from_iter(base_cells.iter().copied()), digit, Primary, "pattern");
        self.show(fins, digit, Accent, "fin");
        self.picture.outline(base, Primary);
        self.picture.outline(cover, Secondary);

        let (digit, so) = (self.symbol(digit), self.conclusion());
        let shape = format!("In {}, the digit {digit} fits only in {}", units(base), units(cover));
        let called = |all: &[Unit], mixed| match all.iter().all(|it| it.kind() == all[0].kind()) {
            true => plural(all[0].kind()),
            false => String::from(mixed),
        };
        let (lines, crossings) = (called(base, "base units"), called(cover, "cover units"));
        let (count, all) = (number(base.len()), all_of(cover.len()));
        let use_up = format!("{count} {lines} take the {digit}s of {all} {crossings}");
        if fins.is_empty() {
            return format!("{shape}. These {use_up}, so {so}.");
        }
        let (the_fins, a_fin) =
            if fins.len() == 1 { ("the fin", "the fin") } else { ("the fins", "a fin") };
        let is_shared = |fin| base_cells.iter().filter(|cells| cells.contains(fin)).count() > 1;
        let note =
            if fins.iter().any(is_shared) { " (a place in two base units is a fin)" } else { "" };
        format!(
            "{shape}, and in {the_fins} {}{note}. Either {a_fin} is {digit}, or these {use_up}. Both \
             cases rule out {digit} in the cells of those {crossings} that see {the_fins}, so {so}.",
            and(fins)
        )
    }

    pub(super) fn wing(&mut self, pivot: Cell, wings: [Cell; 2], digit: Digit) -> String {
        let (cells, z) = (Cells::from_iter(wings) | pivot, digit.into());
        self.show(cells, EVERY_DIGIT, Primary, "pattern");
        let holders = self.mark(cells, digit, Accent, "shared digit");
        let [(a, x), (b, y)] = wings.map(|wing| (wing, self.position.candidates(wing) - z));
        if !holders.contains(pivot) {
            let nodes = [(a, z), (a, x), (pivot, x), (pivot, y), (b, y), (b, z)];
            self.eureka = Some(self.path(nodes, false));
        }
        let [first, second] = [(a, x), (b, y)].map(|(wing, other)| {
            other.iter().for_each(|other| self.picture.link_places(other, [pivot, wing], false));
            let (other, wing) = (self.step.spell(other), self.with_marks(wing.into()));
            format!("it is {other}, then {wing} is {}", self.symbol(digit))
        });
        let (marks, so) =
            (self.any_of(self.position.candidates(pivot)), self.one_of(holders, digit));
        format!("The pivot {pivot} is {marks}. If {first}; if {second}. So {so}.")
    }

    pub(super) fn empty_rectangle(
        &mut self,
        digit: Digit,
        [square, line]: [Unit; 2],
        [first, second]: [Unit; 2],
        [near, far]: [Cell; 2],
    ) -> String {
        self.show(self.position.cells(square), digit, Primary, "pattern");
        self.show(self.position.cells(line), digit, Accent, "one is true");
        self.picture.link_places(digit, [far, near], true);
        self.picture.outline(&[square, line], Primary);
        self.picture.outline(&[first, second], Secondary);
        let (digit, so) = (self.symbol(digit), self.conclusion());
        format!(
            "In {square}, the digit {digit} fits only in {first} and {second}. In {line}, it fits \
             only in {near} and {far}. If {near} is {digit}, then {square} has its {digit} in \
             {second}; if not, {far} is {digit}. Either way, {so}."
        )
    }

    pub(super) fn aligned(&mut self, base: Cells, excluders: Cells) -> String {
        self.show(base, EVERY_DIGIT, Accent, "tried together");
        self.show(excluders, EVERY_DIGIT, Primary, "pattern");
        let each = if self.step.eliminations().count() == 1 { "" } else { " in each case" };
        format!(
            "Consider the ways to fill {}. If {}, then{each} every way either repeats a digit in a \
             unit or takes all the candidates of a cell that sees {}: {}. So {}.",
            self.with_marks(base),
            or(self.step.eliminations().map(|supposed| self.is(supposed, true))),
            all_of(base.len()),
            or(excluders.iter().map(|cell| self.with_marks(cell.into()))),
            self.conclusion()
        )
    }

    pub(super) fn contradiction(&mut self) -> String {
        self.look_at(Cells::from_iter(self.step.eliminations().map(|gone| gone.cell)));
        format!(
            "This is trial and error, not a pattern. Suppose that {}: a search of every way to go \
             on from there always ends in a contradiction, so {}.",
            and(self.step.eliminations().map(|supposed| self.is(supposed, true))),
            self.conclusion()
        )
    }
}
