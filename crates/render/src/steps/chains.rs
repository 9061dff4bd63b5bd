//! Chains, of candidates or of groups; the short chains that have names; and colouring.

use ninefold_core::{Cell, Digit, Unit};
use ninefold_logic::{Candidate, Cells, Group, GroupLink, Pattern, Technique};

use super::words::{and, joined, or};
use super::{Account, EVERY_DIGIT};
use crate::picture::Tone::{Accent, Primary, Secondary};

impl Account<'_> {
    /// The units that hold all of `cells`, lines first.
    fn shared_units(&self, cells: Cells) -> impl Iterator<Item = Unit> {
        let units = cells.iter().take(1).flat_map(|cell| self.position.rules().units_of(cell));
        units.copied().filter(move |&unit| (cells - self.position.cells(unit)).is_empty())
    }

    /// A chain of candidates is a chain of groups that have one each.
    pub(super) fn strong_links(&self, nodes: &[Candidate]) -> Vec<GroupLink> {
        let link = |ends: &[Candidate]| {
            let (cells, places) =
                (Cells::from(ends[0].cell) | ends[1].cell, self.position.places(ends[0].digit));
            let confines =
                |&unit: &Unit| cells.len() > 1 && places & self.position.cells(unit) == cells;
            let unit = self.shared_units(cells).find(confines);
            GroupLink { ends: [ends[0].into(), ends[1].into()], unit, cells }
        };
        nodes.chunks(2).map(link).collect()
    }

    pub(super) fn chain(&mut self, links: &[GroupLink], closed: bool) -> String {
        // Only sets are shaded, as shading would drown the arrows.
        let sets =
            Vec::from_iter(links.iter().filter(|it| it.unit.is_none() && it.cells.len() > 1));
        sets.iter().for_each(|set| self.show(set.cells, EVERY_DIGIT, Accent, "the rest of a set"));
        let nodes = Vec::from_iter(links.iter().flat_map(|link| link.ends));
        let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
        for (at, &node) in nodes.iter().enumerate() {
            let (tone, meaning) =
                [(Secondary, "taken as false"), (Primary, "taken as true")][at % 2];
            self.mark(node.cells, node.digit, tone, meaning);
            let next = nodes.get(at + 1).copied().or(closed.then_some(first));
            next.into_iter().for_each(|next| self.picture.link([node, next], at % 2 == 0));
        }
        let is_short =
            self.cells.len() <= 4 && matches!(self.step.pattern(), Pattern::Chain { .. });
        self.look_at(if is_short { self.cells } else { first.cells });
        let written = |it: &GroupLink| {
            it.ends.map(|end| (it.unit.map_or(it.cells, |_| end.cells), end.digit))
        };
        let path = self.path(links.iter().flat_map(written), false);
        self.eureka = Some(path + if closed { " - loop" } else { "" });

        match (self.step.technique(), links) {
            (Technique::Skyscraper | Technique::TwoStringKite | Technique::TurbotFish, &[a, b]) => {
                self.two_strong_links(a, b)
            }
            (Technique::WWing, &[_, bridge, _]) => self.w_wing(first, last, bridge),
            _ => self.walk(links) + " " + &self.outcome(links, closed, !sets.is_empty()),
        }
    }

    fn outcome(&self, links: &[GroupLink], closed: bool, has_sets: bool) -> String {
        let (first, last, so) =
            (links[0].ends[0], links[links.len() - 1].ends[1], self.conclusion());
        let holds = |group| self.is(group, true);
        let sets = "; and each set holds its digits that are not in the loop";
        match self.step.placement() {
            _ if closed => format!(
                "That rules out {} in {} again, so the chain is a loop. It holds in one direction \
                 or the other, and either way: {}{}. So {so}.",
                self.symbol(first.digit),
                and(first.cells),
                self.weak_pairs(links),
                if has_sets { sets } else { "" }
            ),
            Some(_) => format!("That contradicts the start, so {so}."),
            _ if first.digit == last.digit => {
                format!("So {}.", self.one_of(first.cells | last.cells, first.digit))
            }
            _ => format!("So {}, or {}. Either way, {so}.", holds(first), holds(last)),
        }
    }

    /// Follows the chain from its first group being false to its last being true.
    fn walk(&self, links: &[GroupLink]) -> String {
        let clause = |(index, &GroupLink { ends: [from, to], unit, cells })| {
            let (premise, digit) = (self.is(from, false), self.symbol(to.digit));
            let (set, places) = (and(cells), or(to.cells));
            let result = match unit {
                Some(unit) => format!("the {digit} of {unit} is in {places}"),
                None if cells.len() == 1 => format!("it is {digit}"),
                None => format!(
                    "the set {set} needs all its other digits, with the {digit} in {places}"
                ),
            };
            match index {
                0 => format!("If {premise}, {result}"),
                _ => format!("then {premise}, so {result}"),
            }
        };
        joined(links.iter().enumerate().map(clause), "; ") + "."
    }

    fn weak_pairs(&self, links: &[GroupLink]) -> String {
        let pairs = links.iter().zip(links.iter().cycle().skip(1)).map(|(link, next)| {
            let (from, to) = (link.ends[1], next.ends[0]);
            match from.digit == to.digit {
                true => self.is(Group { cells: from.cells | to.cells, ..from }, true),
                false => format!("{} or {}", self.is(from, true), self.symbol(to.digit)),
            }
        });
        joined(pairs, "; ")
    }

    fn two_strong_links(&self, first: GroupLink, second: GroupLink) -> String {
        let ([tip, base], [other_base, other_tip]) = (first.ends, second.ends);
        let shared = self.shared_units(base.cells | other_base.cells).next();
        let meet = shared.map_or("see each other".to_owned(), |unit| format!("share {unit}"));
        let (digit, so) =
            (self.symbol(tip.digit), self.one_of(tip.cells | other_tip.cells, tip.digit));
        let [tip, base, other_base, other_tip] =
            [tip, base, other_base, other_tip].map(|it| and(it.cells));
        let (one, other) = (and(first.unit), and(second.unit));
        format!(
            "In {one}, the digit {digit} fits only in {tip} and {base}; in {other}, only in \
             {other_base} and {other_tip}. As {base} and {other_base} {meet}, they cannot both be \
             {digit}. So {so}."
        )
    }

    fn w_wing(&self, first: Group, last: Group, bridge: GroupLink) -> String {
        let [digit, other] = [first, bridge.ends[0]].map(|it| self.symbol(it.digit));
        format!(
            "Each of {} is {}. If both were {other}, they would rule out {}, the only places for \
             {other} in {}. So one of them is {digit}, and {}.",
            and(first.cells | last.cells),
            self.any_of(self.digits_in(first.cells)),
            and(bridge.cells),
            and(bridge.unit),
            self.seeing("both")
        )
    }

    pub(super) fn remote_pair(&mut self, nodes: &[Candidate]) -> String {
        let path = |from: usize, by| nodes[from..].iter().step_by(by).map(|node| node.cell);
        let digits = self.position.candidates(nodes[0].cell);
        self.show(Cells::from_iter(path(0, 4)), digits, Primary, "one group");
        self.show(Cells::from_iter(path(2, 4)), digits, Secondary, "the other");
        nodes[1..].chunks_exact(2).for_each(|ends| self.picture.link([ends[0], ends[1]], false));
        let one = self.path(nodes.iter().map(|it| (it.cell, it.digit)), false);
        let other = self.path(nodes.iter().map(|it| (it.cell, digits - it.digit.into())), false);
        self.eureka = Some(format!("{one}, {other}"));
        format!(
            "Each of {} is {}, and sees the next, so the digits alternate: {} have one, and {} the \
             other. So {}.",
            and(path(0, 2)),
            self.any_of(digits),
            and(path(0, 4)),
            and(path(2, 4)),
            self.seeing("a cell of each group")
        )
    }

    /// Draws the strong links between the cells that are marked, and then the `clashes`. Returns the
    /// rule by which they were coloured.
    fn colour_links(&mut self, digit: Digit, clashes: &[[Cell; 2]]) -> String {
        let position = self.position;
        let places =
            position.rules().units().iter().map(|&it| position.places(digit) & position.cells(it));
        let pairs = places.filter(|&it| it.len() == 2 && (it - self.cells).is_empty());
        let strong = pairs.flat_map(|it| Vec::from_iter(it).try_into());
        strong.for_each(|ends| self.picture.link_places(digit, ends, true));
        clashes.iter().for_each(|&ends| self.picture.link_places(digit, ends, false));
        let digit = self.symbol(digit);
        format!("Wherever a unit has only two places for {digit}, give them opposite colours.")
    }

    pub(super) fn colouring(
        &mut self,
        digit: Digit,
        [a, b]: [Cells; 2],
        clash: Option<[Cell; 2]>,
    ) -> String {
        self.mark(a, digit, Primary, "first colour");
        self.mark(b, digit, Secondary, "second colour");
        let (rule, digit) = (self.colour_links(digit, clash.as_slice()), self.symbol(digit));
        let (a, b, so) = (and(a), and(b), self.conclusion());
        let outcome = match clash {
            Some(cells) => {
                format!("It is not the first, as {} see each other. So {so}", and(cells))
            }
            None => format!("So {}", self.seeing("both colours")),
        };
        format!(
            "{rule} One colour goes to {a}, and the other to {b}; the {digit}s are in all the cells \
             of one colour. {outcome}."
        )
    }

    pub(super) fn multi_colouring(
        &mut self,
        digit: Digit,
        [a, b]: [[Cells; 2]; 2],
        clashes: &[[Cell; 2]],
    ) -> String {
        let outcome = if let [_] = clashes {
            self.mark(a[0], digit, Secondary, "one first colour");
            self.mark(b[0], digit, Accent, "the other");
            self.mark(a[1] | b[1], digit, Primary, "the second colours");
            let so = self.seeing("a cell of each");
            format!(
                "the first colours are not both true. So one of the second colours is, and {so}"
            )
        } else {
            self.mark(a[1], digit, Primary, "the true colour");
            self.mark(a[0] | b[1], digit, Secondary, "one colour of the other network");
            self.mark(b[0], digit, Accent, "its opposite");
            let so = self.conclusion();
            format!("the very first colour would rule out both of the other network's. So {so}")
        };
        let (rule, digit) = (self.colour_links(digit, clashes), self.symbol(digit));
        let [a, b] =
            [a, b].map(|[one, other]| format!("in {}, or else in {}", and(one), and(other)));
        let seen = and(clashes.iter().map(|[one, other]| format!("{one} sees {other}")));
        format!(
            "{rule} In one network, the {digit}s are {a}. In another, they are {b}. As {seen}, {outcome}."
        )
    }
}
