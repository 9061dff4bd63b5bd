//! X-wings, swordfish and jellyfish.
//!
//! If some parallel *base* lines have a digit only in as many crossing *cover* lines, they use up
//! that digit in every cover line. Places outside the cover are *fins*: then either the fish holds
//! or a fin is true, so only cells that also see every fin lose the digit.

use ninefold_core::{Candidates, Digit, Unit, UnitKind};

use super::parts::Subsets;
use crate::{Cost, Findings, Geometry, Pattern, Slots, State, Table, Technique};

/// Base lines and cover lines.
const DIRECTIONS: [[UnitKind; 2]; 2] =
    [[UnitKind::Column, UnitKind::Row], [UnitKind::Row, UnitKind::Column]];

/// One digit's places, as seen from one direction.
struct Water<'a, G: Geometry> {
    position: &'a State<G>,
    digit: Digit,
    direction: usize,
    /// Where each base line has the digit.
    lines: &'a [Slots],
    /// The base lines that have it at all.
    wet: Slots,
}

impl<G: Geometry> Water<'_, G> {
    /// Calls `each` with those of `digits` that are missing from at least `fewest` lines.
    fn for_each(at: &State<G>, digits: Candidates, fewest: usize, mut each: impl FnMut(Water<G>)) {
        let mut lines: G::PerDigit<Slots> = Table::filled(Slots::NONE, 0);
        let lines = &mut lines.as_mut()[..at.size()];
        for (direction, [kind, _]) in DIRECTIONS.into_iter().enumerate() {
            for digit in digits {
                let base = lines.iter_mut().zip(at.plain(kind));
                base.for_each(|(slots, &line)| *slots = at.slots(line, digit));
                let wet = Slots::matching(lines, |line| !line.is_empty());
                if wet.len() >= fewest {
                    each(Water { position: at, digit, direction, lines, wet });
                }
            }
        }
    }

    fn offer(&self, technique: Technique, base: Slots, cover: Slots, out: &mut Findings<G>) {
        let Water { position, digit, direction, .. } = *self;
        // The scale goes by direction, then lines, then digit.
        let tie = (direction << Digit::MOST | base.0 as usize) * Digit::MOST + digit.index();
        let [bases, covers] = DIRECTIONS[direction].map(|kind| position.plain(kind));
        let base = || base.iter().map(|line| bases[line]);
        let cover = || cover.iter().map(|line| covers[line]);
        let (in_base, in_cover) = (position.cells_of(base()), position.cells_of(cover()));
        let fins = (position.places(digit) & in_base) - in_cover;
        let removed = position.marks_in((in_cover & position.common_peers(fins)) - in_base, digit);
        out.offer(technique, Cost { tie, ..Cost::of_size(fins.len()) }, removed, || {
            Pattern::Fish {
                digit,
                base: base().collect(),
                cover: cover().collect(),
                fins: fins.cast(),
            }
        });
    }
}

pub(crate) fn basic<G: Geometry, const SIZE: usize>(position: &State<G>, out: &mut Findings<G>) {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][SIZE - 2];
    let least_missing = if out.on_scale { 2 * SIZE } else { SIZE + 1 };
    Water::for_each(position, out.changes.digits, least_missing, |water| {
        Subsets { sets: water.lines, count: SIZE, span: SIZE }.for_each(
            Slots::ALL,
            |base, cover| {
                if cover.len() == SIZE && (water.wet - base).union_of(water.lines).meets(cover) {
                    water.offer(technique, base, cover, out);
                }
            },
        );
    });
}

pub(crate) fn finned<G: Geometry, const SIZE: usize>(position: &State<G>, out: &mut Findings<G>) {
    let [finned, sashimi] = [
        [Technique::FinnedXWing, Technique::SashimiXWing],
        [Technique::FinnedSwordfish, Technique::SashimiSwordfish],
        [Technique::FinnedJellyfish, Technique::SashimiJellyfish],
    ][SIZE - 2];
    Water::for_each(position, out.changes.digits, SIZE + 1, |water @ Water { lines, .. }| {
        let [bands, besides] = DIRECTIONS[water.direction].map(|kind| bands_along(position, kind));
        // The fins share a box with a cover line, so they lie in the other lines of its band.
        let span = SIZE + bands.first().map_or(0, |band| band.1.len() - 1);
        Subsets { sets: lines, count: SIZE, span }.for_each(Slots::ALL, |base, crossed| {
            let excess @ 1.. = crossed.len().saturating_sub(SIZE) else { return };
            // The victims are on a cover line in the fins' band, and in their box.
            for &(_, band) in bands.iter().filter(|band| (crossed & band.1).len() > excess) {
                for fin_lines in (band & crossed).subsets().filter(|it| it.len() == excess) {
                    let with_fins = base & Slots::matching(lines, |line| line.meets(fin_lines));
                    let beside = besides.iter().find(|it| (with_fins - it.1).is_empty());
                    let cover = crossed - fin_lines;
                    if beside.is_some_and(|it| (it.1 - base).union_of(lines).meets(cover & band)) {
                        match base.iter().map(|line| (lines[line] & cover).len()).min() {
                            Some(0) | None => {}
                            Some(1) => water.offer(sashimi, base, cover, out),
                            Some(_) => water.offer(finned, base, cover, out),
                        }
                    }
                }
            }
        });
    });
}

/// For each box along a line of this `kind`, the crossing lines that run through it.
fn bands_along<G: Geometry>(position: &State<G>, kind: UnitKind) -> &[(Unit, Slots)] {
    position.plain(kind).first().map_or(&[], |&line| position.crossings(line))
}
