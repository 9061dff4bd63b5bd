//! Almost locked sets, and Sue de Coq.

use std::iter::once;

use ninefold_core::{Candidates, Unit};
use ninefold_logic::{Cells, GroupLink};

use super::words::{and, joined};
use super::{Account, EVERY_DIGIT};
use crate::picture::Tone::{Accent, Primary, Secondary};

impl Account<'_> {
    pub(super) fn two_sets(&mut self, sets: [Cells; 2], restricted: Candidates) -> String {
        let names = if self.name(0) == 'A' { ["set A", "set B"] } else { ["set α", "set β"] };
        self.show(sets[0], EVERY_DIGIT, Primary, names[0]);
        self.show(sets[1], EVERY_DIGIT, Secondary, names[1]);
        self.mark(sets[0] | sets[1], restricted, Accent, "in one set at most");
        let (setting, digits) = (self.setting(&sets), self.step.spell(restricted));
        let seen = digits.chars().map(|digit| format!("{digit}s all see each other"));
        let seen = joined(seen, ", and their ");
        if restricted.len() == 1 {
            let held = self.held_by_either(sets[0] | sets[1]);
            return format!(
                "{setting} Their {seen}, so one set lacks {digits} and must hold {held}."
            );
        }
        format!(
            "{setting} Their {seen}. So each set lacks one of those two digits and holds all its \
             others, and a cell that sees all the places for a digit loses it: {}.",
            self.conclusion()
        )
    }

    pub(super) fn sets(&mut self, links: &[GroupLink]) -> String {
        let sets = &Vec::from_iter(links.iter().map(|link| link.cells));
        let restricted = Vec::from_iter(links[1..].iter().map(|link| link.ends[0].digit));
        let (ends, outer) = (sets[0] | sets[sets.len() - 1], self.removed_digits());
        sets.iter()
            .zip([Primary, Secondary].into_iter().cycle())
            .for_each(|(&set, tone)| self.include(set, tone));
        for [from, to] in links.windows(2).map(|pair| [pair[0].ends[1], pair[1].ends[0]]) {
            self.picture.link([from, to], false);
            self.mark(from.cells | to.cells, from.digit, Accent, "not in both neighbours");
        }
        self.mark(ends, outer, Primary, "in the first set or the last");
        self.look_at(sets[0]);
        let inner = restricted.iter().flat_map(|&digit| [Candidates::from(digit); 2]);
        let twice = sets.iter().flat_map(|&set| [set, set]);
        self.eureka = Some(self.path(twice.zip(once(outer).chain(inner).chain([outer])), false));

        let restricted = Vec::from_iter(restricted.iter().map(|&digit| self.symbol(digit)));
        let name = |index| self.name(index);
        let joints = restricted.iter().zip(0..);
        let joints =
            joints.map(|(digit, at)| format!("the {digit}s of {} and {}", name(at), name(at + 1)));
        let relay = restricted.windows(2).zip(1..);
        let relay =
            relay.map(|(pair, at)| format!("{} lacks {} and holds {}", name(at), pair[0], pair[1]));
        let (first, last) = (restricted[0], restricted[restricted.len() - 1]);
        let (start, end) = (name(0), name(sets.len() - 1));
        format!(
            "{} These all see each other: {}. If {start} holds {first}, then {}, so {end} lacks \
             {last}. So {start} lacks {first} or {end} lacks {last}, and that set must hold {}.",
            self.setting(sets),
            joined(joints, "; "),
            joined(relay, ", so "),
            self.held_by_either(ends)
        )
    }

    pub(super) fn sue_de_coq(
        &mut self,
        units: [Unit; 2],
        core: Cells,
        wings: [Cells; 2],
    ) -> String {
        let ([line, square], [in_line, in_square]) = (units, wings.map(|it| self.digits_in(it)));
        self.show(core, EVERY_DIGIT, Accent, "used in both");
        self.mark(core | wings[0], in_line, Primary, "used in the line");
        self.mark(core | wings[1], in_square, Secondary, "used in the box");
        self.include(wings[0], Primary);
        self.include(wings[1], Secondary);
        self.picture.units.extend([(line, Primary), (square, Secondary)]);
        self.nudge.outline(&units, Primary);
        let rest = Some(self.digits_in(core) - in_line - in_square).filter(|it| !it.is_empty());
        format!(
            "Take {} where {line} meets {square}, with {} from {line} and {} from {square}. Between \
             them they can hold only one each of {} in {line}; {} in {square}{}. That is just as \
             many digits as cells, so all are used there, and {}.",
            self.with_marks(core),
            self.with_marks(wings[0]),
            self.with_marks(wings[1]),
            self.each_of(in_line),
            self.each_of(in_square),
            and(rest.map(|rest| format!("; and {} in both", self.each_of(rest)))),
            self.conclusion()
        )
    }

    /// A letter for a set. It is Greek if the puzzle has letters among its digits.
    fn name(&self, index: usize) -> char {
        let has_letters =
            self.step.spell(self.position.rules().digits()).contains(char::is_alphabetic);
        let mut letters = if has_letters { 'α'..='ω' } else { 'A'..='Z' }.cycle();
        letters.nth(index).expect("a cycle has no end")
    }

    fn setting(&self, sets: &[Cells]) -> String {
        let describe = |(index, &set)| {
            let digits = self.step.spell(self.digits_in(set));
            format!("{} is {}, with the digits {digits}", self.name(index), and(set))
        };
        let sets = joined(sets.iter().enumerate().map(describe), "; set ");
        format!("Set {sets}. Each has one digit more than it has cells, so it can lack only one.")
    }

    fn removed_digits(&self) -> Candidates {
        self.step.eliminations().map(|gone| gone.digit).collect()
    }

    /// The digits that one of two sets must hold, which have these `cells`, and what follows.
    fn held_by_either(&self, cells: Cells) -> String {
        let (digits, so) = (self.each_of(self.removed_digits()), self.conclusion());
        match self.removed_digits().single() {
            Some(it) => {
                format!("{digits}. So {}", self.one_of(cells & self.position.places(it), it))
            }
            None => {
                format!("{digits}. Cells that see all the places for such a digit lose it: {so}")
            }
        }
    }
}
