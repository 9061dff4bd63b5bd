//! Chains whose nodes are groups: grouped chains, and chains of almost locked sets.
//!
//! A *group* is some places for one digit, and is true if the digit is in any of them. Two groups
//! are weakly linked if all their cells see each other. They are strongly linked if they are all
//! of a unit's places for their digit, or all of an almost locked set's places for two digits.
//! With that, a chain is read like any other.

mod paths;
mod web;

use ninefold_core::{Candidates, Digit};

use self::paths::{Paths, Span};
use self::web::{Index, Scope, Web};
use super::templates::promising_digits;
use crate::findings::size_by;
use crate::{
    Candidate, CandidateSet, Cells, Cost, Effect, Findings, Geometry, Group, GroupLink, Pattern,
    State, Technique,
};

pub(super) fn one_digit<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let digits = promising_digits(position, out.changes.digits);
    if !digits.is_empty() {
        find(&Web::new(position, Scope::OneDigit, digits), &[Technique::GroupedXChain], out);
    }
}

pub(super) fn mixed<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let web = Web::new(position, Scope::Groups, position.digits());
    find(&web, &[Technique::GroupedLoop, Technique::GroupedAic], out);
}

pub(super) fn with_sets<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let scope = if out.wants(Technique::AlsAic, 0) { Scope::Everything } else { Scope::Sets };
    let web = Web::new(position, scope, position.digits());
    find(&web, &[Technique::AlsXyWing, Technique::AlsChain, Technique::AlsAic], out);
}

fn find<G: Geometry>(web: &Web<G>, techniques: &[Technique], out: &mut Findings<G>) {
    let wants = |out: &Findings<G>, links| {
        techniques.iter().any(|&technique| out.wants(technique, size_by(links, 0)))
    };
    let (mut flood, mut untried) = (web.flood(), Vec::from_iter(0..web.nodes.len()));
    let mut links = 1;
    // Short chains are found first, and then rule out looking for long ones.
    while wants(out, links) && (links == 1 || flood.advance()) {
        for start in untried.extract_if(.., |&mut node| flood.is_chain_end(node)) {
            let mut paths = Paths::new(web, start);
            while wants(out, usize::from(paths.links) + 1) && paths.advance() {
                // A chain reads the same from either end, so half of them are enough.
                for &end in paths.layer.iter().filter(|&&end| end >= start) {
                    if paths.links > 1 && flood.share_a_victim(start, end) {
                        Chain { web, spans: paths.chain_to(end) }.offer(out);
                    }
                }
            }
        }
        links += 1;
    }
}

/// Strong links, each weakly linked to the next.
struct Chain<'a, G: Geometry> {
    web: &'a Web<'a, G>,
    spans: Vec<Span<'a, G>>,
}

impl<G: Geometry> Chain<'_, G> {
    fn offer(&self, out: &mut Findings<G>) {
        let nodes: Vec<Index> = self.spans.iter().flat_map(|span| span.ends).collect();
        let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
        let inner = &nodes[1..nodes.len() - 1];
        let repeats = |(index, span): (usize, &Span<G>)| {
            self.spans[..index].iter().any(|other| self.is_same_link(span, other))
        };
        // A chain that crosses itself holds a shorter one.
        if inner.iter().any(|node| nodes.iter().filter(|&other| other == node).count() > 1)
            || self.spans.iter().enumerate().any(repeats)
        {
            return;
        }
        let cells: Cells<G> = self.spans.iter().map(|span| span.bond.cells).collect();
        // Chains are compared by their strong links, and then by their cells.
        let cost = Cost::of_size(size_by(self.spans.len(), cells.len()));
        let closed = self.web.weak(last).any(|node| node == first);
        let has_group = nodes.iter().any(|&node| self.web.nodes[node].cells.has_several());
        let has_set = self.spans.iter().any(|span| span.bond.unit.is_none() && span.bond.size > 1);
        let technique = match self.web.scope {
            Scope::OneDigit if has_group => Technique::GroupedXChain,
            Scope::Groups if has_group && closed => Technique::GroupedLoop,
            Scope::Groups if has_group => Technique::GroupedAic,
            Scope::Everything if self.is_of_sets() && !closed => return self.offer_sets(cost, out),
            Scope::Sets if self.is_of_sets() => return self.offer_sets(cost, out),
            Scope::Everything if has_set => Technique::AlsAic,
            _ => return,
        };
        let Group { digit, cells } = self.web.nodes[first];
        let effect = match cells.single() {
            Some(cell) if first == last => Effect::Place(Candidate::new(cell, digit)),
            _ if closed => Effect::Remove(self.victims_of_loop()),
            _ => Effect::Remove(self.victims(first, last)),
        };
        out.offer(technique, cost, effect, || self.pattern(closed));
    }

    fn pattern(&self, closed: bool) -> Pattern {
        let group = |Group { digit, cells }: Group<G>| Group { digit, cells: cells.cast() };
        let link = |&Span { ends, bond }| {
            let ends = ends.map(|node| group(self.web.nodes[node]));
            GroupLink { ends, unit: bond.unit, cells: bond.cells.cast() }
        };
        Pattern::GroupedChain { links: self.spans.iter().map(link).collect(), closed }
    }

    fn digits(&self, span: &Span<G>) -> [Digit; 2] {
        span.ends.map(|node| self.web.nodes[node].digit)
    }

    /// Whether both are one set, or one digit's places in a unit.
    fn is_same_link(&self, a: &Span<G>, b: &Span<G>) -> bool {
        let subject = |span: &Span<G>| span.bond.unit.map(|_| self.digits(span)[0]);
        a.bond.cells == b.bond.cells && subject(a) == subject(b)
    }

    fn victims(&self, a: Index, b: Index) -> CandidateSet<G> {
        self.web.position.common_rivals(self.web.nodes[a], self.web.nodes[b])
    }

    /// Each strong link with the next, and the last with the first.
    fn joints(&self) -> impl Iterator<Item = (&Span<'_, G>, &Span<'_, G>)> {
        self.spans.iter().zip(self.spans.iter().cycle().skip(1))
    }

    /// Every link of a loop has exactly one true end, so a set holds all its other digits.
    fn victims_of_loop(&self) -> CandidateSet<G> {
        let at = |(span, next): (&Span<G>, &Span<G>)| {
            let others = self.web.position.digits() - Candidates::from_iter(self.digits(span));
            let locked = if span.bond.unit.is_none() { others } else { Candidates::NONE };
            self.victims(span.ends[1], next.ends[0]) | self.seeing(span.bond.cells, locked)
        };
        self.joints().map(at).collect()
    }

    /// The candidates of `digits` that see all the places for their digit in `set`.
    fn seeing(&self, set: Cells<G>, digits: Candidates) -> CandidateSet<G> {
        self.web.position.all_seeing(set, digits & self.web.position.digits_in(set))
    }

    /// Whether it has only sets, three or more, and each shares a digit with the next.
    fn is_of_sets(&self) -> bool {
        self.spans.len() > 2
            && self.joints().all(|(span, next)| {
                span.bond.unit.is_none() && self.digits(span)[1] == self.digits(next)[0]
            })
    }

    /// One of the two outer sets holds all its digits but the one that it shares with its neighbour.
    fn offer_sets(&self, cost: Cost, out: &mut Findings<G>) {
        let (first, last) = (&self.spans[0], &self.spans[self.spans.len() - 1]);
        let digits = self.web.position.digits()
            - Candidates::from_iter([self.digits(first)[1], self.digits(last)[0]]);
        let victims = self.seeing(first.bond.cells, digits) & self.seeing(last.bond.cells, digits);
        let is_wing = self.spans.len() == 3;
        let technique = if is_wing { Technique::AlsXyWing } else { Technique::AlsChain };
        out.offer(technique, cost, victims, || self.pattern(false));
    }
}
