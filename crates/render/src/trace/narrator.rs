//! Follows a search, and gives each bare event its depth, its reason and its sentence.

use ninefold_core::search::{Event, Need, Reason};
use ninefold_core::{Cell, Digit, Grid, Solution};
use ninefold_operations::trace::{Choice, Inference, Method, Trace, Traced};

use super::entry::{Action, Entry, Kind, Subject, Written};
use crate::numbers::counted;
use crate::steps::words::or;

/// Runs `trace` and hands `each` its entries, until that fails.
pub(super) fn narrate<E>(
    trace: &Trace,
    mut each: impl FnMut(&Entry) -> Result<(), E>,
) -> Result<Traced, E> {
    let mut narrator = Narrator::new(trace.method(), *trace.puzzle());
    trace.run(|event| each(&narrator.tell(event)))
}

struct Narrator {
    method: Method,
    grid: Grid,
    /// The choice made at each depth, up to the latest.
    choices: Vec<Fork>,
    /// The nodes that stand, oldest first.
    nodes: Vec<Node>,
    solutions: u64,
    previous: Option<Kind>,
}

struct Fork {
    options: usize,
    tried: usize,
}

struct Node {
    cell: Cell,
    digit: Digit,
    solutions_before: u64,
}

impl Narrator {
    fn new(method: Method, grid: Grid) -> Narrator {
        let (choices, nodes) = (Vec::new(), Vec::new());
        Narrator { method, grid, choices, nodes, solutions: 0, previous: None }
    }

    fn tell(&mut self, event: Event) -> Entry {
        let depth_before = self.nodes.len();
        let action = match event {
            Event::Choose { need, options } => self.choose(need, options),
            Event::Place { cell, digit, reason } => self.place(cell, digit, reason),
            Event::Undo { cell, digit } => self.undo(cell, digit),
            Event::Eliminate { cell, digit, by } => eliminate(cell, digit, by),
            Event::Cover(constraint) => self.cover(constraint),
            Event::Uncover(constraint) => self.uncover(constraint),
            Event::DeadEnd(constraint) => self.dead_end(constraint),
            Event::Solution => self.solution(),
            _ => unreachable!("no traced algorithm sends {event:?}"),
        };
        self.previous = Some(action.event);
        Entry { depth: depth_before.max(self.nodes.len()), action }
    }

    fn choose(&mut self, constraint: Need, options: usize) -> Action {
        self.choices.truncate(self.nodes.len());
        self.choices.push(Fork { options, tried: 0 });

        let ways = self.ways_to_meet(constraint);
        let list = match constraint {
            Need::Cell(_) => or(ways.iter().map(|(_, digit)| digit)),
            Need::Unit(..) => or(ways.iter().map(|(cell, _)| cell)),
        };
        let only = if options == 1 { "only " } else { "" };
        let (reason, text) = match self.method.choice {
            Choice::FirstBlank => (
                "first-blank",
                format!("The next blank is {constraint}, which allows {only}{list}."),
            ),
            Choice::FewestCandidates => {
                let lead = if options == 1 { "" } else { "Time to guess. " };
                let text = format!("No cell has fewer candidates than {constraint}: {only}{list}.");
                ("fewest-candidates", format!("{lead}{text}"))
            }
            Choice::FewestOptions => {
                let (need, count) = (need(constraint), counted(options as u64, "option"));
                (
                    "fewest-options",
                    format!("Choose {need}: it has {count}, {list}, and no constraint has fewer."),
                )
            }
        };
        let options = ways.into_iter().map(Subject::from).collect();
        action(Kind::Choose, reason, Subject { options, ..constraint.into() }, text)
    }

    /// The placements that the grid allows for `constraint`, in the order that every search tries.
    fn ways_to_meet(&self, constraint: Need) -> Vec<(Cell, Digit)> {
        let mut ways: Vec<_> = match constraint {
            Need::Cell(cell) => Digit::ALL.map(|digit| (cell, digit)).into(),
            Need::Unit(unit, digit) => unit.cells().map(|cell| (cell, digit)).into(),
        };
        ways.retain(|&(cell, digit)| {
            self.grid.get(cell).is_none() && self.grid.allows(cell, digit)
        });
        ways
    }

    fn place(&mut self, cell: Cell, digit: Digit, reason: Reason) -> Action {
        self.grid.set(cell, digit);
        let mut subject = Subject::from((cell, digit));
        let (reason, text) = match reason {
            Reason::NakedSingle => (
                "naked-single",
                format!("Place {digit} in {cell}, a naked single: the cell's last candidate."),
            ),
            Reason::HiddenSingle(unit) => {
                subject.unit = Some(Written(unit));
                (
                    "hidden-single",
                    format!("Place {digit} in {cell}, a hidden single: its last place in {unit}."),
                )
            }
            _ => self.descend(cell, digit),
        };
        action(Kind::Place, reason, subject, text)
    }

    /// Takes the next option of the choice at this depth.
    fn descend(&mut self, cell: Cell, digit: Digit) -> (&'static str, String) {
        let Fork { options, tried } = &mut self.choices[self.nodes.len()];
        *tried += 1;
        self.nodes.push(Node { cell, digit, solutions_before: self.solutions });
        match options {
            1 => ("only-option", format!("Write {digit} in {cell}, the only option.")),
            _ => ("guess", format!("Guess {digit} in {cell}, option {tried} of {options}.")),
        }
    }

    fn undo(&mut self, cell: Cell, digit: Digit) -> Action {
        self.grid.clear(cell);
        let node = self.nodes.last().expect("nothing is undone above the first node");
        let (reason, why) = if node.cell != cell {
            ("guess-withdrawn", format!(": it rested on guessing {} in {}", node.digit, node.cell))
        } else if node.solutions_before == self.solutions {
            ("dead-end", ": it led to no solution".to_owned())
        } else {
            ("next-solution", ", to look for another solution".to_owned())
        };
        self.nodes.pop_if(|node| node.cell == cell);
        action(Kind::Undo, reason, (cell, digit), format!("Erase {digit} from {cell}{why}."))
    }

    fn cover(&self, constraint: Need) -> Action {
        let (reason, why) = match self.nodes.last() {
            Some(Node { cell, digit, .. }) if self.previous != Some(Kind::Choose) => {
                ("met", format!("{digit} in {cell} meets it, so its other options go"))
            }
            _ => ("chosen", "it is set aside while its options are tried".to_owned()),
        };
        action(Kind::Cover, reason, constraint, format!("Cover {}: {why}.", need(constraint)))
    }

    fn uncover(&self, constraint: Need) -> Action {
        let (reason, why) = match self.previous {
            Some(Kind::Undo) => ("exhausted", "every one of its options has been tried"),
            _ => ("unmet", "its options link back in"),
        };
        action(Kind::Uncover, reason, constraint, format!("Uncover {}: {why}.", need(constraint)))
    }

    fn dead_end(&self, constraint: Need) -> Action {
        let why = match (self.method.choice, constraint) {
            (Choice::FewestOptions, _) => format!("{} has no option left", need(constraint)),
            (_, Need::Unit(unit, digit)) => format!("{unit} has no place left for {digit}"),
            _ if self.method.inference == Inference::None => {
                format!("no digit fits the next blank, {constraint}")
            }
            _ => format!("{constraint} has no candidate left"),
        };
        let reason = match constraint {
            Need::Cell(_) => "no-candidate",
            Need::Unit(..) => "no-place",
        };
        action(Kind::DeadEnd, reason, constraint, format!("Dead end: {why}."))
    }

    fn solution(&mut self) -> Action {
        let solution = Solution::new(self.grid).expect("every digit has been placed");
        self.solutions += 1;
        let text = match self.solutions {
            1 => "The grid is full: this is a solution.".to_owned(),
            number => format!("The grid is full again: this is solution {number}."),
        };
        let subject = Subject { solution: Some(Written(solution)), ..Subject::default() };
        action(Kind::Solution, "full-grid", subject, text)
    }
}

fn eliminate(cell: Cell, digit: Digit, by: Cell) -> Action {
    let shared = cell.units().into_iter().find(|unit| by.units().contains(unit));
    let unit = shared.expect("a placement eliminates only from its peers");
    let subject =
        Subject { unit: Some(Written(unit)), by: Some(Written(by)), ..(cell, digit).into() };
    let text = format!("Strike {digit} from {cell}: {unit} now has its {digit}, in {by}.");
    action(Kind::Eliminate, "peer", subject, text)
}

fn action(event: Kind, reason: &'static str, subject: impl Into<Subject>, text: String) -> Action {
    Action { event, reason, subject: subject.into(), text }
}

/// A constraint's name within a sentence.
fn need(constraint: Need) -> String {
    match constraint {
        Need::Cell(cell) => format!("“{cell} needs a digit”"),
        Need::Unit(unit, digit) => format!("“{unit} needs {digit}”"),
    }
}
