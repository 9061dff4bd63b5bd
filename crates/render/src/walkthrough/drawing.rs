//! Positions and steps as the data that `drawing.js` puts on a board.

use ninefold_core::{Cell, GridRef};
use ninefold_logic::{Candidate, Figure, Group, Pattern, Position, Role, Step, Strength};
use serde::Serialize;

use super::proof::{self, Beat};
use crate::steps::{self, sets::has_letters};

/// The digits and pencil marks on a board.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct State {
    pub(crate) givens: String,
    pub(crate) values: String,
    pub(crate) candidates: Vec<u32>,
}

impl State {
    pub(crate) fn new<'a>(givens: impl Into<GridRef<'a>>, position: &Position) -> State {
        State {
            givens: givens.into().to_board().line(position.symbols(), '.'),
            values: position.board().line(position.symbols(), '.'),
            candidates: position.marks().iter().map(|digits| digits.bits()).collect(),
        }
    }
}

/// A cell's index, and a digit.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Spot(usize, u8);

impl From<Candidate> for Spot {
    fn from(candidate: Candidate) -> Spot {
        Spot(candidate.cell.index(), candidate.digit.get())
    }
}

/// From some candidates, to some, and whether it is strong.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Arrow(Vec<Spot>, Vec<Spot>, bool);

impl Arrow {
    pub(super) fn new(from: Candidate, to: Candidate, is_strong: bool) -> Arrow {
        Arrow(vec![from.into()], vec![to.into()], is_strong)
    }

    fn of_groups(&(from, to, strength): &(Group, Group, Strength)) -> Arrow {
        let [from, to] = [from, to].map(|group| {
            group.cells.iter().map(|cell| Spot(cell.index(), group.digit.get())).collect()
        });
        Arrow(from, to, strength == Strength::Strong)
    }
}

/// One of the board's kinds of mark. Each has its own colour and shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tone {
    Primary,
    Secondary,
    Accent,
    Good,
    Bad,
}

/// A step in words and in marks.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Drawing {
    technique: &'static str,
    title: &'static str,
    single: bool,
    notation: String,
    sentence: String,
    /// The branches of a forcing chain.
    proof: Vec<Vec<Beat>>,
    eureka: Option<String>,
    units: Vec<(usize, Tone)>,
    cells: Vec<(usize, Tone)>,
    marks: Vec<(Spot, Tone)>,
    links: Vec<Arrow>,
    legend: Vec<(Tone, &'static str)>,
}

impl Drawing {
    pub(crate) fn new(step: &Step) -> Drawing {
        let (technique, mut figure, proof) = (step.technique(), step.figure(), proof::beats(step));
        let legend = legend(step, &figure);
        if !proof.is_empty() {
            // All of a proof at once is a tangle, so the step itself shows only its two ends.
            figure.links.clear();
            figure.marks.retain(|_, role| !matches!(role, Role::On | Role::Off));
        }
        // A naked single has no unit of its own: its cell's row, column and box all rule digits out.
        let units = match (step.pattern(), step.placement()) {
            (Pattern::NakedSingle, Some(placed)) => {
                step.position().rules().units_of(placed.cell).into()
            }
            _ => figure.units.clone(),
        };
        let units = units.iter().map(|unit| (unit.index(), Tone::Primary));
        let crossing = figure.crossing_units.iter().map(|unit| (unit.index(), Tone::Secondary));
        let links = figure.links.iter();
        Drawing {
            technique: technique.name(),
            title: technique.title(),
            single: technique.is_single(),
            notation: steps::notation(step),
            sentence: steps::sentence(step),
            proof,
            eureka: steps::eureka(step),
            units: units.chain(crossing).collect(),
            cells: cells(step, &figure),
            marks: figure.marks.iter().map(|(&mark, &role)| (mark.into(), tone(role))).collect(),
            links: links
                .map(|link| Arrow::new(link.from, link.to, link.strength == Strength::Strong))
                .chain(figure.group_links.iter().map(Arrow::of_groups))
                .collect(),
            legend,
        }
    }
}

fn tone(role: Role) -> Tone {
    match role {
        Role::Off => Tone::Secondary,
        Role::Key => Tone::Accent,
        Role::Placed => Tone::Good,
        Role::Eliminated => Tone::Bad,
        _ => Tone::Primary,
    }
}

/// The cells to shade. A chain has none, as shading would drown its arrows.
fn cells(step: &Step, figure: &Figure) -> Vec<(usize, Tone)> {
    let shade = |cell: Cell| match step.pattern() {
        _ if step.placement().is_some_and(|placed| placed.cell == cell) => Some(Tone::Good),
        Pattern::Chain { .. } | Pattern::Forcing { .. } => None,
        Pattern::Colouring { .. } | Pattern::MultiColouring { .. } => None,
        Pattern::GroupedChain { links, .. } => {
            let mut sets = links.iter().filter(|link| link.unit.is_none() && link.cells.len() > 1);
            sets.any(|set| set.cells.contains(cell)).then_some(Tone::Accent)
        }
        Pattern::AlmostLockedChain { sets, .. } => {
            let place = sets.iter().position(|set| set.contains(cell))?;
            Some([Tone::Primary, Tone::Secondary][place % 2])
        }
        Pattern::SueDeCoq { core, .. } if core.contains(cell) => Some(Tone::Accent),
        Pattern::SueDeCoq { wings, .. } if wings[1].contains(cell) => Some(Tone::Secondary),
        Pattern::Fish { fins, .. } if fins.contains(cell) => Some(Tone::Accent),
        Pattern::AlignedExclusion { base, .. } if base.contains(cell) => Some(Tone::Accent),
        Pattern::AlmostLockedSets { sets, .. } if sets[1].contains(cell) => Some(Tone::Secondary),
        Pattern::RemotePair { path, .. } if path.iter().skip(1).step_by(2).any(|&c| c == cell) => {
            Some(Tone::Secondary)
        }
        _ => Some(Tone::Primary),
    };
    figure.cells.iter().filter_map(|cell| Some((cell.index(), shade(cell)?))).collect()
}

/// What each kind of mark in `figure` stands for.
fn legend(step: &Step, figure: &Figure) -> Vec<(Tone, &'static str)> {
    let entry = |&role: &Role| (tone(role), meaning(step, role));
    // A supposition that fails is marked as removed, but its proof shows it as supposed.
    let supposed = matches!(step.pattern(), Pattern::Forcing { .. }).then_some(&Role::Key);
    let mut legend: Vec<_> = figure.marks.values().chain(supposed).map(entry).collect();
    legend.sort();
    legend.dedup();
    legend
}

fn meaning(step: &Step, role: Role) -> &'static str {
    match (role, step.pattern()) {
        (Role::Placed, _) => "placed",
        (Role::Eliminated, _) => "removed",
        (Role::On, Pattern::AlmostLockedSets { .. }) if has_letters(step) => "set α",
        (Role::Off, Pattern::AlmostLockedSets { .. }) if has_letters(step) => "set β",
        (Role::On, Pattern::AlmostLockedSets { .. }) => "set A",
        (Role::Off, Pattern::AlmostLockedSets { .. }) => "set B",
        (Role::On, Pattern::Colouring { .. }) => "first colour",
        (Role::Off, Pattern::Colouring { .. }) => "second colour",
        (Role::On, Pattern::MultiColouring { clashes, .. }) if clashes.len() == 1 => {
            "the second colours"
        }
        (Role::Off, Pattern::MultiColouring { clashes, .. }) if clashes.len() == 1 => {
            "one first colour"
        }
        (Role::Key, Pattern::MultiColouring { clashes, .. }) if clashes.len() == 1 => "the other",
        (Role::On, Pattern::MultiColouring { .. }) => "the true colour",
        (Role::Off, Pattern::MultiColouring { .. }) => "one colour of the other network",
        (Role::Key, Pattern::MultiColouring { .. }) => "its opposite",
        (Role::On, Pattern::SueDeCoq { .. }) => "used in the line",
        (Role::Off, Pattern::SueDeCoq { .. }) => "used in the box",
        (Role::Key, Pattern::SueDeCoq { .. }) => "used in both",
        (Role::On, Pattern::AlmostLockedChain { .. }) => "in the first set or the last",
        (Role::Key, Pattern::AlmostLockedChain { .. }) => "not in both neighbours",
        (Role::Key, Pattern::GroupedChain { .. }) => "the rest of a set",
        (Role::On, Pattern::RemotePair { .. }) => "one group",
        (Role::Off, Pattern::RemotePair { .. }) => "the other",
        (Role::On, _) => "taken as true",
        (Role::Off, _) => "taken as false",
        (Role::Key, Pattern::Rule { .. }) => "needed",
        (Role::Key, Pattern::Leftover(_)) => "outside",
        (Role::Pattern, Pattern::Leftover(_)) => "inside",
        (Role::Key, Pattern::Fish { .. }) => "fin",
        (Role::Key, Pattern::Wing { .. }) => "shared digit",
        (Role::Key, Pattern::AlmostLockedSets { .. }) => "in one set at most",
        (Role::Key, Pattern::AlignedExclusion { .. }) => "tried together",
        (Role::Key, Pattern::EmptyRectangle { .. }) => "one is true",
        (Role::Key, Pattern::Forcing { .. }) => "supposed",
        (Role::Key, Pattern::UniqueLoop { .. } | Pattern::Bug { .. }) => "the way out",
        _ => "pattern",
    }
}
