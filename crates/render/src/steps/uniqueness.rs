//! Steps that rely on the puzzle having only one solution.

use ninefold_core::{Candidates, Digit, Unit};
use ninefold_logic::{Candidate, Cells, Escape, LockedSet};

use super::words::{all_of, and, or, units};
use super::{Account, EVERY_DIGIT};
use crate::picture::Tone::{Accent, Primary};

const WAY_OUT: &str = "the way out";

impl Account<'_> {
    pub(super) fn unique_loop(
        &mut self,
        cells: Cells,
        digits: Candidates,
        escape: Escape,
    ) -> String {
        self.include(cells, Primary);
        self.mark(cells, digits, Primary, "pattern");
        self.look_at(cells);
        if !matches!(escape, Escape::Corner(_) | Escape::StrongLink(..) | Escape::XWing(..)) {
            self.mark(cells, EVERY_DIGIT - digits, Accent, WAY_OUT);
        }
        let has_extras = |&cell: &_| !(self.position.candidates(cell) - digits).is_empty();
        let roof: Cells = cells.iter().filter(has_extras).collect();
        let (filled, so) = (cells & self.position.entries(), self.conclusion());
        let other = |digit: Digit| self.step.spell(digits - digit.into());
        let outcome = match escape {
            Escape::OneCell(_) if !filled.is_empty() => format!("So {so}"),
            Escape::OneCell(cell) => format!("Only {cell} has another candidate, so {so}"),
            Escape::Corner(Candidate { cell, digit }) => {
                let (lines, other) = (&self.position.rules().units_of(cell)[..2], other(digit));
                let (lines, digit) = (self.conjugates(lines, digit), self.symbol(digit));
                let neighbours = cells & self.position.peers(cell);
                format!(
                    "In {lines}, the digit {digit} fits only in these cells. If {cell} were {other}, \
                     then {} would be {digit} and {} would be {other}, which is that very pattern. So {so}",
                    and(neighbours),
                    and(cells - neighbours - cell)
                )
            }
            Escape::XWing(digit, lines) => {
                let (other, lines, digit) =
                    (other(digit), self.conjugates(&lines, digit), self.symbol(digit));
                format!(
                    "In {lines}, the digit {digit} fits only in these cells, so it takes one diagonal. If \
                     that were {}, then {} would both be {other}, which is that very pattern. So {so}",
                    and(roof),
                    and(cells - roof)
                )
            }
            _ => self.with_extras(roof, self.digits_in(roof) - digits, escape),
        };
        let preface =
            (!filled.is_empty()).then(|| format!("The digits in {} are not clues. ", and(filled)));
        format!(
            "{}If {} held only {}, the two digits could be swapped to give a second solution, and \
             the puzzle has just one. {outcome}.",
            and(preface),
            and(cells),
            self.each_of(digits)
        )
    }

    pub(super) fn bug(&mut self, extras: &[Candidate], escape: Escape) -> String {
        extras.iter().for_each(|extra| self.show(extra.cell, extra.digit, Accent, WAY_OUT));
        let outcome = if let Escape::OneCell(_) = escape {
            let one = or(extras.iter().map(|&extra| self.is(extra, true)));
            format!("So {one}, which means that {}", self.conclusion())
        } else {
            self.with_extras(self.cells, extras.iter().map(|extra| extra.digit).collect(), escape)
        };
        let extras =
            and(extras.iter().map(|it| format!("the {} in {}", self.symbol(it.digit), it.cell)));
        format!(
            "Without {extras}, every empty cell would have two candidates, and every candidate two \
             places in each of its units. Such a grid cannot have exactly one solution, as this \
             puzzle does. {outcome}."
        )
    }

    /// What follows from one of `cells` having to take one of the digits `extras`.
    fn with_extras(&mut self, cells: Cells, extras: Candidates, escape: Escape) -> String {
        let (one_of, so) =
            (format!("So {} is {}", or(cells), self.any_of(extras)), self.conclusion());
        match escape {
            Escape::NakedSet(set) | Escape::HiddenSet(set) => {
                let LockedSet { unit, cells, digits } = set;
                self.show(cells, digits, Accent, WAY_OUT);
                self.picture.outline(&[unit], Primary);
                let (others, digits) = (and(cells), self.each_of(digits));
                if let Escape::NakedSet(_) = escape {
                    return format!(
                        "{one_of}. That cell and {others} then take {digits} between them in {unit}, so {so}"
                    );
                }
                format!(
                    "{one_of}. In {unit}, the digits {digits} then fit only in the other of those \
                     two cells and in {others}, and fill them, so {so}"
                )
            }
            Escape::StrongLink(digit, unit) => {
                let (unit, digit) = (self.conjugates(&[unit], digit), self.symbol(digit));
                format!(
                    "{one_of}. The other cell is {digit}, as these two are the only places for \
                     {digit} in {unit}. So {so}"
                )
            }
            _ => format!("{one_of}, and {}", self.seeing(&all_of(cells.len()))),
        }
    }

    /// Draws the strong link on `digit` in each of `lines` that has one, and returns their names.
    fn conjugates(&mut self, lines: &[Unit], digit: Digit) -> String {
        for &line in lines {
            let places = self.position.places(digit) & self.position.cells(line);
            if let [from, to] = Vec::from_iter(places)[..] {
                self.mark(places, digit, Accent, WAY_OUT);
                self.picture.link_places(digit, [from, to], true);
                self.picture.outline(&[line], Primary);
            }
        }
        units(lines)
    }
}
