//! Pointing and claiming.
//!
//! If a unit has a digit only where it crosses another, the digit is in that crossing, and so
//! nowhere else in the other unit.

use ninefold_core::search::Need;
use ninefold_core::{Candidates, Cell, Digit, Unit, UnitKind};

use crate::{
    Candidate, Cells, Cost, Findings, Geometry, Overlap, Pattern, Slots, State, Table, Technique,
};

pub(crate) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for_each(position, |source, digit, victims, pattern| {
        let technique = if is_line(source) { Technique::Claiming } else { Technique::Pointing };
        out.offer(technique, Cost::NONE, position.marks_in(victims, digit), || pattern);
    });
}

/// Intersections that leave a hidden single in another unit of the source's kind.
pub(crate) fn direct<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for_each(position, |source, digit, victims, cause| {
        let technique =
            if is_line(source) { Technique::DirectClaiming } else { Technique::DirectPointing };
        for &unit in position.plain(source.kind()) {
            let (places, need) = (position.places_in(unit, digit), Need::Unit(unit, digit));
            if let Some(cell) = (places - victims).single().filter(|_| places.meets(victims)) {
                let pattern = || Pattern::Direct { cause: Box::new(cause.clone()), need };
                out.offer(technique, Cost::NONE, Candidate::new(cell, digit), pattern);
            }
        }
    });
}

fn is_line(unit: Unit) -> bool {
    unit.kind() <= UnitKind::Column
}

/// Calls `each` with the source, the digit, the victims and the pattern of every instance.
fn for_each<G: Geometry>(
    position: &State<G>,
    mut each: impl FnMut(Unit, Digit, Cells<G>, Pattern),
) {
    let mut offer = |source: Unit, crossing: Unit, digits: Candidates| {
        for digit in digits {
            let [inside, across] = [source, crossing].map(|unit| position.places_in(unit, digit));
            if inside.has_several() && inside.is_within(across) && inside != across {
                let pattern = Pattern::Intersection { digit, source, crossing };
                each(source, digit, across - inside, pattern);
            }
        }
    };
    if !position.is_plain() {
        for &(source, _) in position.scan.as_ref() {
            let several = Slots::matching(position.slots_by_digit(source), Slots::has_several);
            position.crossings(source).iter().for_each(|it| offer(source, it.0, several.digits()));
        }
        return;
    }
    // Rows, columns and boxes are regular enough to tell at once which digits are worth a look.
    let mut leads = Vec::new();
    add_leads(position, UnitKind::Column, &mut leads);
    add_leads(position, UnitKind::Row, &mut leads);
    // The scale takes pointing and then claiming, each along columns and then along rows.
    leads.sort_by_key(|&(unit, other, _)| {
        (is_line(unit), unit.min(other).kind() == UnitKind::Row, unit)
    });
    leads.into_iter().for_each(|(source, crossing, digits)| offer(source, crossing, digits));
}

/// Cuts each line of this `kind` into a segment for each box that it crosses. Adds a source and a
/// crossing for the digits of a segment that are elsewhere in its line or its box, but not in both.
#[inline(always)]
fn add_leads<G: Geometry>(
    position: &State<G>,
    kind: UnitKind,
    leads: &mut Vec<(Unit, Unit, Candidates)>,
) {
    let (shape, size, is_row) = (position.shape(), position.size(), kind == UnitKind::Row);
    // So many lines make a band, and as many segments make a line.
    let breadth = if is_row { shape.box_rows() } else { shape.box_columns() };
    let cell = |line, at| Cell::on(size, if is_row { line * size + at } else { at * size + line });
    let (length, mut segments) = (size / breadth, position.per_cell(Candidates::NONE));
    let [mut lines, mut boxes]: [G::PerDigit<Overlap<_>>; 2] =
        [Table::filled(Overlap::default(), 0); 2];
    for line in 0..size {
        for at in 0..breadth {
            let marks =
                (0..length).map(|along| position.candidates(cell(line, at * length + along)));
            let here = marks.fold(Candidates::NONE, |all, some| all | some);
            segments[line * breadth + at] = here;
            lines[line].add(here);
            boxes[line - line % breadth + at].add(here);
        }
    }
    for line in 0..size {
        for at in 0..breadth {
            let spread = [lines[line], boxes[line - line % breadth + at]];
            let [in_line, in_box] = spread.map(|it| it.twice & segments[line * breadth + at]);
            if in_line != in_box {
                let units = position.plain_units_of(cell(line, at * length));
                let (line, square) = (units[kind as usize], units[2]);
                leads.extend([(square, line, in_line - in_box), (line, square, in_box - in_line)]);
            }
        }
    }
}
