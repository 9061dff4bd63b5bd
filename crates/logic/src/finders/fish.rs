//! X-wings, swordfish and jellyfish.
//!
//! If some parallel *base* lines have a digit only in as many crossing *cover* lines, they use up
//! that digit in every cover line. Places outside the cover are *fins*: then either the fish holds
//! or a fin is true, so only cells that also see every fin lose the digit.

use ninefold_core::{Candidates, Digit, Unit, UnitKind};

use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::geometry::{Geometry, Table};
use crate::rating::Cost;
use crate::slots::{Slots, Subsets};
use crate::state::State;
use crate::{Pattern, Technique};

/// Base lines and cover lines.
const DIRECTIONS: [[UnitKind; 2]; 2] =
    [[UnitKind::Column, UnitKind::Row], [UnitKind::Row, UnitKind::Column]];

/// One digit's places, as seen from one direction.
struct Water<'a, G: Geometry> {
    position: &'a State<G>,
    digit: Digit,
    direction: usize,
    lines: G::PerDigit<Slots>,
}

impl<G: Geometry> Water<'_, G> {
    fn all(position: &State<G>, digits: Candidates) -> impl Iterator<Item = Water<'_, G>> {
        (0..2).flat_map(move |direction| {
            digits.iter().map(move |digit| {
                let mut lines: G::PerDigit<Slots> = Table::filled(Slots::NONE, 0);
                let base = lines.as_mut().iter_mut().zip(position.plain(DIRECTIONS[direction][0]));
                base.for_each(|(slots, &line)| *slots = position.slots(line, digit));
                Water { position, digit, direction, lines }
            })
        })
    }

    #[inline]
    fn lines(&self) -> &[Slots] {
        &self.lines.as_ref()[..self.position.size()]
    }

    /// Where the `lines` have the digit.
    #[inline]
    fn crossed_by(&self, lines: Slots) -> Slots {
        lines.iter().fold(Slots::NONE, |crossed, line| crossed | self.lines[line])
    }

    fn offer(
        &self,
        technique: Technique,
        base: Slots,
        cover: Slots,
        out: &mut Findings<G>,
    ) -> Flow {
        let [base_lines, cover_lines] =
            DIRECTIONS[self.direction].map(|kind| self.position.plain(kind));
        let base_units = || base.iter().map(|line| base_lines[line]);
        let cover_units = || cover.iter().map(|line| cover_lines[line]);
        let (base_cells, cover_cells) =
            (self.position.cells_of(base_units()), self.position.cells_of(cover_units()));
        let places = self.position.places(self.digit);
        let fins = (places & base_cells) - cover_cells;
        let victims = (places & cover_cells & self.position.common_peers(fins)) - base_cells;
        if victims.is_empty() {
            return GO_ON;
        }
        // The scale goes by direction, then lines, then digit.
        let tie =
            (self.direction << Digit::MOST | base.0 as usize) * Digit::MOST + self.digit.index();
        let cost = Cost { tie, ..Cost::of_size(fins.len()) };
        out.offer(technique, cost, CandidateSet::new(victims, self.digit), || Pattern::Fish {
            digit: self.digit,
            base: base_units().collect(),
            cover: cover_units().collect(),
            fins: fins.cast(),
        })
    }
}

pub(crate) fn basic<G: Geometry, const SIZE: usize>(
    position: &State<G>,
    out: &mut Findings<G>,
) -> Flow {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][SIZE - 2];
    let least_missing = if out.on_scale() { 2 * SIZE } else { SIZE + 1 };
    for water in Water::all(position, out.changes.digits) {
        let wet = Slots::matching(water.lines(), |line| !line.is_empty());
        if wet.len() < least_missing {
            continue;
        }
        let search = Subsets { sets: water.lines(), count: SIZE, span: SIZE };
        search.for_each(Slots::ALL, |base, cover| {
            let has_victims = !(water.crossed_by(wet - base) & cover).is_empty();
            if cover.len() == SIZE && has_victims {
                water.offer(technique, base, cover, out)
            } else {
                GO_ON
            }
        })?;
    }
    GO_ON
}

pub(crate) fn finned<G: Geometry, const SIZE: usize>(
    position: &State<G>,
    out: &mut Findings<G>,
) -> Flow {
    let [finned, sashimi] = [
        [Technique::FinnedXWing, Technique::SashimiXWing],
        [Technique::FinnedSwordfish, Technique::SashimiSwordfish],
        [Technique::FinnedJellyfish, Technique::SashimiJellyfish],
    ][SIZE - 2];
    for water in Water::all(position, out.changes.digits) {
        let wet = Slots::matching(water.lines(), |line| !line.is_empty());
        if wet.len() <= SIZE {
            continue;
        }
        let [bands, besides] = DIRECTIONS[water.direction].map(|kind| bands_along(position, kind));
        // The fins share a box with a cover line, so they lie in the other lines of its band.
        let spare = bands.first().map_or(0, |band| band.1.len() - 1);
        let search = Subsets { sets: water.lines(), count: SIZE, span: SIZE + spare };
        search.for_each(Slots::ALL, |base, crossed| {
            let excess @ 1.. = crossed.len().saturating_sub(SIZE) else { return GO_ON };
            for &(_, band) in bands {
                // The victims are on a cover line in the fins' band.
                if (crossed & band).len() <= excess {
                    continue;
                }
                for fin_lines in (band & crossed).subsets() {
                    if fin_lines.len() != excess {
                        continue;
                    }
                    let cover = crossed - fin_lines;
                    let has_fins = |&line: &usize| !(water.lines[line] & fin_lines).is_empty();
                    let with_fins = base
                        .iter()
                        .filter(has_fins)
                        .fold(Slots::NONE, |all, line| all | Slots::only(line));
                    let Some(&(_, beside)) =
                        besides.iter().find(|it| (with_fins - it.1).is_empty())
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

/// For each box along a line of this `kind`, the crossing lines that run through it.
fn bands_along<G: Geometry>(position: &State<G>, kind: UnitKind) -> &[(Unit, Slots)] {
    position.plain(kind).first().map_or(&[], |&line| position.crossings(line))
}
