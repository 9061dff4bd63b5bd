use crate::kinds::Part;
use crate::{Cell, Layout, RuleKind, Shape};

/// One named rule of a variant, such as a cage or the anti-knight rule.
///
/// [`Rules::new`](crate::Rules::new) checks it, and puts its cells in the order of its [`Layout`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    /// What it asks.
    pub kind: RuleKind,
    /// Where. A rule about the whole board lists none.
    pub cells: Vec<Cell>,
    /// What a cage adds up to, if it says.
    pub sum: Option<u16>,
}

/// Which rule of a board is meant. It displays like `the cage at r1c1` or `the anti-king rule`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleName {
    /// Its kind.
    pub kind: RuleKind,

    /// Its first cell. That of a rule about the whole board means nothing.
    at: Cell,
}

/// Why there are no such [`Rules`](crate::Rules).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// The text has a rule of this name, which is not a [`RuleKind`].
    #[error("the rule {0} is not supported")]
    Unknown(String),
    /// A rule makes no sense, or does not fit its board: which, and what is wrong with it.
    #[error("{0} {1}")]
    Malformed(String, &'static str),
    /// The board is too small, too large or not square.
    #[error("a variant is square, from 4×4 to 16×16")]
    Size,
    /// There are more rules than any puzzle needs.
    #[error("a variant has at most 32 regions, and its rules list at most 4096 cells in all")]
    TooMany,
}

impl RulesError {
    /// That the rule of this name, as some text has it, is unknown.
    pub fn unknown(name: &str) -> RulesError {
        RulesError::Unknown(excerpt(name))
    }

    /// That something is wrong with this piece of text, such as that it `is not a cell`.
    pub fn malformed(text: &str, why: &'static str) -> RulesError {
        RulesError::Malformed(excerpt(text), why)
    }
}

/// The start of somebody's text, fit to be shown in a terminal.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let start = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    start.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

impl Rule {
    /// The rule of this kind on these cells.
    pub fn new(kind: RuleKind, cells: impl IntoIterator<Item = Cell>) -> Rule {
        Rule { kind, cells: cells.into_iter().collect(), sum: None }
    }

    /// The cage of these cells. With a sum of 0 they only differ.
    pub fn cage(sum: u16, cells: impl IntoIterator<Item = Cell>) -> Rule {
        Rule { sum: Some(sum).filter(|&sum| sum > 0), ..Rule::new(RuleKind::Cage, cells) }
    }

    /// The regions of a jigsaw, from a label for each cell. One label may have too few cells or too
    /// many, which are then in no region.
    ///
    /// # Errors
    ///
    /// More than one has, or there is not a label for each cell.
    pub fn regions<T: PartialEq>(shape: Shape, labels: &[T]) -> Result<Vec<Rule>, RulesError> {
        if labels.len() != shape.cells() {
            return Err(RulesError::malformed("the jigsaw", "does not have a label for each cell"));
        }
        let firsts = (0..labels.len()).filter(|&at| !labels[..at].contains(&labels[at]));
        let like = |at| shape.all_cells().filter(move |cell| labels[cell.index()] == labels[at]);
        let regions = firsts.map(|at| Rule::new(RuleKind::Region, like(at)));
        let (whole, rest): (_, Vec<_>) = regions.partition(|rule| rule.cells.len() == shape.size());
        rest.get(1).map_or(Ok(whole), |_| Err(rest[0].fault(NOT_A_HOUSE)))
    }

    /// Rules that make just these `houses`: one that has a name for them all, or else regions.
    pub fn of_houses(shape: Shape, mut houses: Vec<Vec<Cell>>) -> Vec<Rule> {
        houses.iter_mut().for_each(|house| house.sort());
        houses.sort();
        let whole = RuleKind::ALL.iter().filter(|kind| kind.layout() == Layout::Whole);
        let mut named = whole.map(|&kind| Rule::from(kind));
        match named.find(|rule| !houses.is_empty() && rule.houses(shape) == houses) {
            Some(rule) => vec![rule],
            None => houses.into_iter().map(|cells| Rule::new(RuleKind::Region, cells)).collect(),
        }
    }

    /// The rules about the whole board that a list such as `diagonal,anti-king` names.
    ///
    /// # Errors
    ///
    /// It has any other name.
    pub fn listed(list: &str) -> Result<Vec<Rule>, RulesError> {
        let mut rules = Vec::new();
        for name in list.split(',').map(str::trim) {
            let is_it = |kind: &&RuleKind| kind.layout() == Layout::Whole && kind.name() == name;
            let before = rules.len();
            rules.extend(RuleKind::ALL.iter().filter(is_it).map(|&kind| Rule::from(kind)));
            if rules.len() == before {
                let why = "is not diagonal, windoku, anti-knight or anti-king";
                return Err(RulesError::malformed(&format!("'{name}'"), why));
            }
        }
        Ok(rules)
    }

    /// The houses that it adds to a board of this size.
    pub fn houses(&self, shape: Shape) -> Vec<Vec<Cell>> {
        let house = |part| if let Part::House(_, cells) = part { Some(cells) } else { None };
        self.parts(shape).into_iter().filter_map(house).collect()
    }

    pub(crate) fn name(&self) -> RuleName {
        let at = self.cells.first().copied().unwrap_or(Cell::ALL[0]);
        RuleName { kind: self.kind, at }
    }

    fn fault(&self, why: &'static str) -> RulesError {
        let name = match (self.kind.layout(), self.cells.first()) {
            (Layout::Whole, _) | (_, Some(_)) => self.name().to_string(),
            _ => format!("one {}", self.kind.name()),
        };
        RulesError::Malformed(name, why)
    }

    /// Checks that it makes sense on a board of `shape`, and puts its cells in order.
    pub(crate) fn settle(&mut self, shape: Shape) -> Result<(), RulesError> {
        let layout = self.kind.layout();
        if matches!(layout, Layout::Area | Layout::Edge) {
            self.cells.sort();
        }
        let cells = &self.cells[..];
        let stand_alone = if layout == Layout::Tail { 1 } else { cells.len() };
        let mut repeats = cells.iter().enumerate().take(stand_alone);
        let why = match (layout, cells) {
            _ if cells.iter().any(|cell| cell.board_size() != shape.size()) => "is off the board",
            _ if self.sum.is_some() && self.kind != RuleKind::Cage => "takes no sum",
            _ if repeats.any(|(at, cell)| cells[at + 1..].contains(cell)) => "has a cell twice",
            (Layout::Whole, []) if self.parts(shape).is_empty() => "does not fit this size",
            (Layout::Whole, [_, ..]) => "takes no cells",
            (Layout::Area, []) | (Layout::Line | Layout::Tail, [] | [_]) => "has too few cells",
            (Layout::Edge, [a, b]) if a.touches(*b) => return Ok(()),
            (Layout::Edge, _) => "is not between two cells that share a side",
            _ if self.kind == RuleKind::Region && cells.len() != shape.size() => NOT_A_HOUSE,
            _ => return Ok(()),
        };
        Err(self.fault(why))
    }
}

const NOT_A_HOUSE: &str = "does not have as many cells as there are digits";

// The rule of a kind that is about the whole board.
conversions! { kind: RuleKind => Rule = Rule::new(kind, []); }
impl_display!(RuleName, |name, f| match name.kind.layout() {
    Layout::Whole => write!(f, "the {} rule", name.kind.name()),
    _ => write!(f, "the {} at {}", name.kind.name(), name.at),
});
