//! The evidence for a step.

use ninefold_core::search::Need;
use ninefold_core::{Candidates, Cell, Digit, Unit};

use crate::{AnyBoard, Candidate, Cells, Geometry, Leftover};

/// What a player has to see to make a step, in the terms of its technique.
///
/// Sentences are written from this, and pictures drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// The placement is the only candidate of its cell, or the only place for its digit in a unit.
    Single(Need),
    /// Pointing or claiming.
    Intersection {
        /// The digit.
        digit: Digit,
        /// The unit whose places for the digit all lie in `crossing`.
        source: Unit,
        /// The unit that loses the digit elsewhere.
        crossing: Unit,
    },
    /// The cells hold only the digits.
    NakedSet(LockedSet),
    /// The digits fit only in the cells.
    HiddenSet(LockedSet),
    /// A pattern whose eliminations would leave a hidden single, which is placed at once.
    Direct {
        /// The intersection or hidden set.
        cause: Box<Pattern>,
        /// What the hidden single meets.
        need: Need,
    },
    /// A fish, with or without fins.
    Fish {
        /// The digit.
        digit: Digit,
        /// The parallel lines whose places for the digit are all in `cover` or `fins`. A Franken
        /// fish has boxes among these or the cover.
        base: Vec<Unit>,
        /// As many crossing lines.
        cover: Vec<Unit>,
        /// The places in `base` outside `cover`, and those in two units of `base`.
        fins: Cells,
    },
    /// An XY-wing or an XYZ-wing.
    Wing {
        /// The cell that sees both wings.
        pivot: Cell,
        /// Two cells with two candidates each.
        wings: [Cell; 2],
        /// The digit that the wings share.
        digit: Digit,
    },
    /// An empty rectangle.
    EmptyRectangle {
        /// The digit.
        digit: Digit,
        /// The box whose places for the digit all lie in `arms`.
        square: Unit,
        /// A row and a column through the box. The first holds the near end of `link`.
        arms: [Unit; 2],
        /// The line in which `link` has the digit's only places.
        line: Unit,
        /// The near end and the far end.
        link: [Cell; 2],
    },
    /// Simple colouring or multi-colouring.
    Colouring {
        /// The digit.
        digit: Digit,
        /// One pair of colours or two. The digit is in all the cells of one colour of each pair.
        networks: Vec<[Cells; 2]>,
        /// Cells of the very first colour, each with one that it sees. In one network, that has the
        /// same colour. Of two, it has the other's first colour, and then perhaps its second.
        clashes: Vec<[Cell; 2]>,
    },
    /// A unique, hidden or avoidable rectangle, or a unique loop.
    UniqueLoop {
        /// The cells that must not be left with only `digits`.
        cells: Cells,
        /// The two digits that could then be swapped.
        digits: Candidates,
        /// What follows from that.
        escape: Escape,
    },
    /// A bivalue universal grave.
    Bug {
        /// The candidates of which at least one must be true.
        extras: Vec<Candidate>,
        /// What follows from that.
        escape: Escape,
    },
    /// Aligned pair or triple exclusion.
    AlignedExclusion {
        /// The cells that are filled in every possible way.
        base: Cells,
        /// Cells that see all of `base`, and must keep a candidate.
        excluders: Cells,
    },
    /// Sue de Coq.
    SueDeCoq {
        /// A line, and a box that it crosses.
        units: [Unit; 2],
        /// Two or three cells that lie in both.
        core: Cells,
        /// More cells of each unit. No digit of the core is in both wings.
        wings: Box<[Cells; 2]>,
    },
    /// ALS-XZ.
    AlmostLockedSets {
        /// Two sets of cells, each in one unit, and with one more digit than it has cells.
        sets: [Cells; 2],
        /// The one or two digits that cannot be in both sets.
        restricted: Candidates,
    },
    /// An alternating inference chain, by any of its names, such as a skyscraper or a remote pair.
    Chain {
        /// If the first is false, the second is true, the third false, and so on to a true last.
        nodes: Vec<Candidate>,
        /// Whether a weak link joins the last to the first, making a loop.
        closed: bool,
    },
    /// An alternating inference chain of groups, or of almost locked sets.
    GroupedChain {
        /// The strong links. A weak link joins the second end of each to the first of the next.
        links: Vec<GroupLink>,
        /// Whether a weak link joins the last to the first, making a loop.
        closed: bool,
    },
    /// Forcing chains.
    Forcing {
        /// Why the branches prove the step.
        cases: Cases,
        /// Each starts with an assumption, and has only what it needs to reach its end.
        branches: Vec<Vec<Inference>>,
    },
    /// A sum or a pair of a variant, which only some ways to fill its cells keep to.
    Rule {
        /// Its place among the [constraints](ninefold_core::Rules::constraints).
        index: usize,
        /// For a cage, each set of digits that its empty cells can take.
        ways: Vec<Candidates>,
        /// The digit that they all have, if that is the point.
        needed: Option<Digit>,
    },
    /// The rule of 45.
    Leftover(Box<Leftover>),
    /// With the eliminated candidate in place, a full search finds no solution.
    Contradiction,
}

/// Some places for a digit, taken as one. It is true if the digit is in any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(private_bounds, reason = "only the form for any board is meant for other crates")]
pub struct Group<G: Geometry = AnyBoard> {
    /// The digit.
    pub digit: Digit,
    /// One cell or more, all in one unit.
    pub cells: Cells<G>,
}

/// Two groups of which at least one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupLink {
    /// The groups.
    pub ends: [Group; 2],
    /// The unit in which they are their digit's only places, if they have the same digit.
    pub unit: Option<Unit>,
    /// Those places, or else the almost locked set that has both digits. It may be one cell.
    pub cells: Cells,
}

/// As many digits as cells, in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockedSet {
    /// The unit.
    pub unit: Unit,
    /// The cells. In an [`Escape`] there is one cell fewer, as the cells with extras count as one.
    pub cells: Cells,
    /// The digits.
    pub digits: Candidates,
}

/// How a grid avoids a pattern with two solutions. *Extras* are the candidates outside the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// Type 1: only this cell has extras.
    OneCell(Cell),
    /// Types 2 and 5: every extra is this digit.
    OneDigit(Digit),
    /// Type 3: the extras complete a naked set.
    NakedSet(LockedSet),
    /// Type 3: the pattern's digits are part of a hidden set.
    HiddenSet(LockedSet),
    /// Type 4: the two cells with extras are the only places for this digit in this unit.
    StrongLink(Digit, Unit),
    /// Hidden rectangle: in this corner's row and column, the digit is only in the rectangle.
    Corner(Candidate),
    /// Type 6: the cells with extras are diagonal, and these two lines have this digit only in the
    /// rectangle.
    XWing(Digit, [Unit; 2]),
}

/// Why the branches of a forcing chain prove its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// They try this candidate both ways, and agree.
    Both(Candidate),
    /// They try every candidate of a cell, or every place for a digit in a unit, and agree.
    Each(Need),
    /// There is one branch, and it finds this candidate both true and false.
    Clash(Candidate),
}

/// One link in a branch of a forcing chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    /// What it is about.
    pub candidate: Candidate,
    /// Whether the candidate is found to be true, or false.
    pub holds: bool,
    /// Why.
    pub reason: Reason,
    /// The earlier inferences that it rests on, by their places in the branch.
    pub parents: Vec<usize>,
}

/// The rule behind an [`Inference`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is what the branch supposes.
    Assumed,
    /// It is false, because its parent is true and shares its cell, or its digit and a unit.
    Excluded,
    /// It is true, because its cell has no other candidate left, or its unit no other place.
    Only(Need),
    /// It is false, because of a pattern that has appeared on the way.
    Pattern(Box<Pattern>),
}
