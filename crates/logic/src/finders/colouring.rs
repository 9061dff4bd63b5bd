//! Simple colouring and multi-colouring.
//!
//! Paint the two ends of each of a digit's strong links in opposite colours. In each connected
//! *network*, the digit is in every cell of one colour and no cell of the other. So a colour that sees
//! itself is false (a *wrap*), and so is any cell that sees both colours (a *trap*).
//!
//! If a colour of one network sees a colour of another, one of their opposites is true. That traps
//! a cell that sees both opposites, and a colour that sees both of another network's is false.

use ninefold_core::{Cell, Digit};

use crate::{Cells, Cost, Findings, Geometry, Pattern, State, Technique};

pub(super) fn simple<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for digit in out.changes.digits {
        for [a, b] in networks(position, digit).filter(|&[a, b]| (a | b).len() >= 4) {
            for wrapped @ [colour, _] in [[a, b], [b, a]] {
                if colour.meets(position.any_peers(colour)) {
                    offer(position, digit, colour, &[wrapped], &[colour], out);
                }
            }
            let trapped = position.any_peers(a) & position.any_peers(b);
            offer(position, digit, trapped - a - b, &[[a, b]], &[], out);
        }
    }
}

pub(super) fn multi<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for digit in out.changes.digits {
        let places = position.places(digit);
        // Each network both ways round, with the places that see each of its colours.
        let painted: Vec<_> = networks(position, digit)
            .flat_map(|[a, b]| [[a, b], [b, a]])
            .map(|colours| (colours, colours.map(|colour| places & position.any_peers(colour))))
            .collect();
        for &(a, sees_a) in &painted {
            for &(b, sees_b) in
                painted.iter().filter(|(b, _)| (sees_a[0] - a[0] - a[1]).meets(b[0]))
            {
                let trapped = (sees_a[1] & sees_b[1]) - a[0] - a[1] - b[0] - b[1];
                offer(position, digit, trapped, &[a, b], &b[..1], out);
                if sees_a[0].meets(b[1]) {
                    offer(position, digit, a[0], &[a, b], &b, out);
                }
            }
        }
    }
}

/// The two colours of each network.
fn networks<G: Geometry>(position: &State<G>, digit: Digit) -> impl Iterator<Item = [Cells<G>; 2]> {
    let mut unpainted = position.places(digit);
    let next = move || {
        let colours = paint(position, digit, unpainted.first()?);
        unpainted -= colours[0] | colours[1];
        Some(colours)
    };
    std::iter::from_fn(next).filter(|colours| !colours[1].is_empty())
}

fn paint<G: Geometry>(position: &State<G>, digit: Digit, start: Cell) -> [Cells<G>; 2] {
    let mut colours = [Cells::NONE; 2];
    let (mut fresh, mut colour) = (Cells::from(start), 0);
    while !fresh.is_empty() {
        colours[colour] |= fresh;
        let units = fresh.iter().flat_map(|cell| position.units_of(cell));
        let links = units.filter_map(|unit| position.conjugates(unit, digit));
        fresh = links.flatten().collect::<Cells<G>>() - colours[0] - colours[1];
        colour = 1 - colour;
    }
    colours
}

/// The very first colour of `networks` sees each of those that are `seen`.
fn offer<G: Geometry>(
    position: &State<G>,
    digit: Digit,
    victims: Cells<G>,
    networks: &[[Cells<G>; 2]],
    seen: &[Cells<G>],
    out: &mut Findings<G>,
) {
    let clash = |&other: &Cells<G>| {
        networks[0][0].iter().find_map(|cell| Some([cell, (other & position.peers(cell)).first()?]))
    };
    let technique = [Technique::SimpleColouring, Technique::MultiColouring][networks.len() - 1];
    let cost = Cost::of_size(networks.as_flattened().iter().map(Cells::len).sum());
    out.offer(technique, cost, position.marks_in(victims, digit), || Pattern::Colouring {
        digit,
        networks: networks.iter().map(|colours| colours.map(Cells::cast)).collect(),
        clashes: seen.iter().filter_map(clash).collect(),
    });
}
