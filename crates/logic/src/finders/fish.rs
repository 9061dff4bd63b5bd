//! X-wings, swordfish and jellyfish.
//!
//! If some parallel *base* lines have a digit only in as many crossing *cover* lines, they use up
//! that digit in every cover line. Places outside the cover are *fins*: then either the fish holds
//! or a fin is true, so only cells that also see every fin lose the digit.

use ninefold_core::{Candidates, Digit, Unit};

use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::rating::Cost;
use crate::slots::{Slots, Subsets};
use crate::{Cells, Pattern, Position, Technique};

/// Base lines and cover lines.
const DIRECTIONS: [[[Unit; 9]; 2]; 2] = [[Unit::COLUMNS, Unit::ROWS], [Unit::ROWS, Unit::COLUMNS]];

/// One digit's places, as seen from one direction.
struct Water<'a> {
    position: &'a Position,
    digit: Digit,
    direction: usize,
    lines: [Slots; 9],
}

impl Water<'_> {
    fn all(position: &Position, digits: Candidates) -> impl Iterator<Item = Water<'_>> {
        (0..2).flat_map(move |direction| {
            digits.iter().map(move |digit| {
                let lines = DIRECTIONS[direction][0].map(|line| position.slots(line, digit));
                Water { position, digit, direction, lines }
            })
        })
    }

    /// Where the `lines` have the digit.
    #[inline]
    fn crossed_by(&self, lines: Slots) -> Slots {
        lines.iter().fold(Slots::NONE, |crossed, line| crossed | self.lines[line])
    }

    fn offer(&self, technique: Technique, base: Slots, cover: Slots, out: &mut Findings) -> Flow {
        let [base_lines, cover_lines] = &DIRECTIONS[self.direction];
        let base_units = || base.iter().map(|line| base_lines[line]);
        let cover_units = || cover.iter().map(|line| cover_lines[line]);
        let (base_cells, cover_cells): (Cells, Cells) =
            (base_units().collect(), cover_units().collect());
        let places = self.position.places(self.digit);
        let fins = (places & base_cells) - cover_cells;
        let victims = (places & cover_cells & fins.common_peers()) - base_cells;
        if victims.is_empty() {
            return GO_ON;
        }
        // The scale goes by direction, then lines, then digit.
        let tie = (self.direction << 9 | usize::from(base.0)) * 9 + self.digit.index();
        let cost = Cost { tie, ..Cost::of_size(fins.len()) };
        out.offer(technique, cost, CandidateSet::new(victims, self.digit), || Pattern::Fish {
            digit: self.digit,
            base: base_units().collect(),
            cover: cover_units().collect(),
            fins,
        })
    }
}

pub(crate) fn basic<const SIZE: usize>(position: &Position, out: &mut Findings) -> Flow {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][SIZE - 2];
    let least_missing = if out.on_scale() { 2 * SIZE } else { SIZE + 1 };
    for water in Water::all(position, out.changes.digits) {
        if water.lines.iter().filter(|line| !line.is_empty()).count() < least_missing {
            continue;
        }
        let search = Subsets { sets: &water.lines, count: SIZE, span: SIZE };
        search.for_each(Slots::ALL, |base, cover| {
            let has_victims = !(water.crossed_by(Slots::ALL - base) & cover).is_empty();
            if cover.len() == SIZE && has_victims {
                water.offer(technique, base, cover, out)
            } else {
                GO_ON
            }
        })?;
    }
    GO_ON
}

pub(crate) fn finned<const SIZE: usize>(position: &Position, out: &mut Findings) -> Flow {
    let [finned, sashimi] = [
        [Technique::FinnedXWing, Technique::SashimiXWing],
        [Technique::FinnedSwordfish, Technique::SashimiSwordfish],
        [Technique::FinnedJellyfish, Technique::SashimiJellyfish],
    ][SIZE - 2];
    for water in Water::all(position, out.changes.digits) {
        // The fins share a box with a cover line, so they lie in at most two other lines.
        let search = Subsets { sets: &water.lines, count: SIZE, span: SIZE + 2 };
        search.for_each(Slots::ALL, |base, crossed| {
            for band in BANDS {
                // The victims are on a cover line in the fins' band.
                if (crossed - band).len() >= SIZE || crossed.len() <= SIZE {
                    continue;
                }
                for fin_lines in (band & crossed).subsets() {
                    let cover = crossed - fin_lines;
                    if cover.len() != SIZE {
                        continue;
                    }
                    let with_fins =
                        base & Slots::matching(|line| !(water.lines[line] & fin_lines).is_empty());
                    let Some(beside) =
                        BANDS.into_iter().find(|&beside| (with_fins - beside).is_empty())
                    else {
                        continue;
                    };
                    if (water.crossed_by(beside - base) & cover & band).is_empty() {
                        continue;
                    }
                    match base.iter().map(|line| (water.lines[line] & cover).len()).min() {
                        Some(0) | None => {}
                        Some(1) => water.offer(sashimi, base, cover, out)?,
                        Some(_) => water.offer(finned, base, cover, out)?,
                    }
                }
            }
            GO_ON
        })?;
    }
    GO_ON
}

/// The lines that run through the same boxes. An octal digit is one band.
const BANDS: [Slots; 3] = [Slots(0o007), Slots(0o070), Slots(0o700)];
