//! Follows a search, and gives each bare event its depth, its reason and its sentence.

use std::convert::Infallible;

use ninefold_core::search::{Event, Need, Reason};
use ninefold_core::{Board, Cell, Digit, Status, Symbols};
use ninefold_operations::trace::{Choice, Counts, Inference, Trace, Traced};

use super::json::{Action, Ending, Subject, Word, Written};
use crate::numbers::counted;
use crate::steps::words::or;

/// Runs `trace` and hands `each` its actions, until that fails.
pub(super) fn narrate<E>(
    trace: &Trace,
    mut each: impl FnMut(&Narrator, Event, Action) -> Result<(), E>,
) -> Result<Traced, E> {
    let ((choice, inference), board, symbols) = (trace.method, trace.puzzle.clone(), trace.symbols);
    let (choices, nodes, depth, solutions, previous) = Default::default();
    let mut narrator =
        Narrator { choice, inference, board, symbols, choices, nodes, depth, solutions, previous };
    trace.run(|event| {
        let action = narrator.tell(event);
        each(&narrator, event, action)
    })
}

/// Each event of `trace`, with its sentence.
pub fn sentences(trace: &Trace) -> Vec<(Event, String)> {
    let mut told = Vec::new();
    let Ok(_) = narrate(trace, |_, event, action| {
        told.push((event, action.text));
        Ok::<(), Infallible>(())
    });
    told
}

pub(super) fn ending(outcome: &Traced) -> Ending {
    let Counts { events, placements, nodes, dead_ends, solutions } = outcome.counts;
    let (events, solutions) = (counted(events, "event"), counted(solutions, "solution"));
    let verdict = match outcome.status {
        Status::GaveUp if outcome.counts.solutions == 0 => {
            format!("Cut short at {events}, and not finished")
        }
        Status::GaveUp => format!("Cut short at {events}, after finding {solutions}"),
        Status::Unsolvable => "Nothing is left to try, so there is no solution".to_owned(),
        Status::Unique => "Nothing is left to try, so the solution is unique".to_owned(),
        Status::Multiple if outcome.exhausted => {
            format!("Nothing is left to try, so there are {solutions}")
        }
        Status::Multiple => format!("Stopped at {solutions}"),
        _ => "Solved".to_owned(),
    };
    let (digits, nodes) = (counted(placements, "digit"), counted(nodes, "node"));
    let text = format!("{verdict}: {digits} written, {nodes}, {}.", counted(dead_ends, "dead end"));
    let reason = if outcome.is_cut_short() { "max-events" } else { outcome.status.name() };
    Ending { event: "end", reason, cut_short: outcome.is_cut_short(), counts: outcome.counts, text }
}

pub(super) struct Narrator {
    choice: Choice,
    inference: Inference,
    pub(super) board: Board,
    symbols: Symbols,
    /// The choice made at each depth, up to the latest.
    choices: Vec<Fork>,
    /// The nodes that stand, oldest first.
    nodes: Vec<Node>,
    /// How many did for the latest action. A node's `place` and `undo` both count that node.
    pub(super) depth: usize,
    solutions: u64,
    previous: Word,
}

struct Fork {
    options: usize,
    tried: usize,
}

struct Node {
    cell: Cell,
    digit: char,
    solutions_before: u64,
}

impl Narrator {
    fn tell(&mut self, event: Event) -> Action {
        let depth_before = self.nodes.len();
        let action = match event {
            Event::Choose { need, options } => self.choose(need, options),
            Event::Place { cell, digit, reason } => self.place(cell, digit, reason),
            Event::Undo { cell, digit } => self.undo(cell, digit),
            Event::Eliminate { cell, digit, by } => self.eliminate(cell, digit, by),
            Event::Cover(need) => self.cover(need),
            Event::Uncover(need) => self.uncover(need),
            Event::DeadEnd(need) => self.dead_end(need),
            Event::Solution => self.solution(),
            _ => unreachable!("no traced algorithm sends {event:?}"),
        };
        (self.previous, self.depth) = (action.event, depth_before.max(self.nodes.len()));
        action
    }

    fn choose(&mut self, need: Need, options: usize) -> Action {
        self.choices.truncate(self.nodes.len());
        self.choices.push(Fork { options, tried: 0 });

        let ways = self.ways_to_meet(need);
        let list = match need {
            Need::Cell(_) => or(ways.iter().map(|&(_, digit)| self.symbols.of(digit))),
            Need::Unit(..) => or(ways.iter().map(|(cell, _)| cell)),
        };
        let only = if options == 1 { "only " } else { "" };
        let (reason, text) = match self.choice {
            Choice::FirstBlank => {
                ("first-blank", format!("The next blank is {need}, which allows {only}{list}."))
            }
            Choice::FewestCandidates => {
                let lead = if options == 1 { "" } else { "Time to guess. " };
                let text = format!("No cell has fewer candidates than {need}: {only}{list}.");
                ("fewest-candidates", format!("{lead}{text}"))
            }
            Choice::FewestOptions => {
                let (name, count) = (self.name(need), counted(options as u64, "option"));
                let why = format!("it has {count}, {list}, and no constraint has fewer");
                ("fewest-options", format!("Choose {name}: {why}."))
            }
        };
        let options = ways.into_iter().map(Subject::from).collect();
        action("choose", reason, Subject { options, ..need.into() }, text)
    }

    /// The placements that the grid allows for `need`, in the order that every search tries.
    fn ways_to_meet(&self, need: Need) -> Vec<(Cell, Digit)> {
        let is_open = |&(cell, digit): &(Cell, Digit)| {
            self.board.get(cell).is_none() && self.board.candidates(cell).contains(digit)
        };
        need.ways(self.board.rules()).filter(is_open).collect()
    }

    fn place(&mut self, cell: Cell, digit: Digit, reason: Reason) -> Action {
        self.board.set(cell, digit);
        let (mut subject, symbol) = (Subject::from((cell, digit)), self.symbols.of(digit));
        let single = |kind, why: &str| format!("Place {symbol} in {cell}, a {kind} single: {why}.");
        let (reason, text) = match reason {
            Reason::NakedSingle => ("naked-single", single("naked", "the cell's last candidate")),
            Reason::HiddenSingle(unit) => {
                subject.unit = Some(Written(unit));
                ("hidden-single", single("hidden", &format!("its last place in {unit}")))
            }
            _ => self.descend(cell, digit),
        };
        action("place", reason, subject, text)
    }

    /// Takes the next option of the choice at this depth.
    fn descend(&mut self, cell: Cell, digit: Digit) -> (Word, String) {
        let Fork { options, tried } = &mut self.choices[self.nodes.len()];
        *tried += 1;
        let digit = self.symbols.of(digit);
        self.nodes.push(Node { cell, digit, solutions_before: self.solutions });
        match options {
            1 => ("only-option", format!("Write {digit} in {cell}, the only option.")),
            _ => ("guess", format!("Guess {digit} in {cell}, option {tried} of {options}.")),
        }
    }

    fn undo(&mut self, cell: Cell, digit: Digit) -> Action {
        self.board.clear(cell);
        let node = self.nodes.last().expect("nothing is undone above the first node");
        let (reason, why) = if node.cell != cell {
            ("guess-withdrawn", format!(": it rested on guessing {} in {}", node.digit, node.cell))
        } else if node.solutions_before == self.solutions {
            ("dead-end", ": it led to no solution".to_owned())
        } else {
            ("next-solution", ", to look for another solution".to_owned())
        };
        self.nodes.pop_if(|node| node.cell == cell);
        let text = format!("Erase {} from {cell}{why}.", self.symbols.of(digit));
        action("undo", reason, (cell, digit), text)
    }

    fn cover(&self, need: Need) -> Action {
        let (reason, why) = match self.nodes.last() {
            Some(Node { cell, digit, .. }) if self.previous != "choose" => {
                ("met", format!("{digit} in {cell} meets it, so its other options go"))
            }
            _ => ("chosen", "it is set aside while its options are tried".to_owned()),
        };
        action("cover", reason, need, format!("Cover {}: {why}.", self.name(need)))
    }

    fn uncover(&self, need: Need) -> Action {
        let (reason, why) = match self.previous {
            "undo" => ("exhausted", "every one of its options has been tried"),
            _ => ("unmet", "its options link back in"),
        };
        action("uncover", reason, need, format!("Uncover {}: {why}.", self.name(need)))
    }

    fn dead_end(&self, need: Need) -> Action {
        let why = match (self.choice, need) {
            (Choice::FewestOptions, _) => format!("{} has no option left", self.name(need)),
            (_, Need::Unit(unit, digit)) => {
                format!("{unit} has no place left for {}", self.symbols.of(digit))
            }
            _ if self.inference == Inference::None => {
                format!("no digit fits the next blank, {need}")
            }
            _ => format!("{need} has no candidate left"),
        };
        let reason = if matches!(need, Need::Cell(_)) { "no-candidate" } else { "no-place" };
        action("dead-end", reason, need, format!("Dead end: {why}."))
    }

    fn solution(&mut self) -> Action {
        self.solutions += 1;
        let text = match self.solutions {
            1 => "The grid is full: this is a solution.".to_owned(),
            number => format!("The grid is full again: this is solution {number}."),
        };
        let solution = Some(self.board.clues().map(|(_, digit)| self.symbols.of(digit)).collect());
        let subject = Subject { solution, ..Subject::default() };
        action("solution", "full-grid", subject, text)
    }

    fn eliminate(&self, cell: Cell, digit: Digit, by: Cell) -> Action {
        let (rules, symbol) = (self.board.rules(), self.symbols.of(digit));
        let shared = rules.units_of(cell).iter().find(|unit| rules.units_of(by).contains(unit));
        let unit = shared.copied().filter(|_| self.board.get(by) == Some(digit));
        let (reason, why) = match unit {
            Some(unit) => ("peer", format!("{unit} now has its {symbol}, in {by}")),
            None => ("rule", format!("a rule forbids it beside the digit in {by}")),
        };
        let (unit, by) = (unit.map(Written), Some(Written(by)));
        let text = format!("Strike {symbol} from {cell}: {why}.");
        action("eliminate", reason, Subject { unit, by, ..(cell, digit).into() }, text)
    }

    /// A need's name within a sentence.
    fn name(&self, need: Need) -> String {
        match need {
            Need::Cell(cell) => format!("“{cell} needs a digit”"),
            Need::Unit(unit, digit) => format!("“{unit} needs {}”", self.symbols.of(digit)),
        }
    }
}

fn action(event: Word, reason: Word, subject: impl Into<Subject>, text: String) -> Action {
    Action { event, reason, subject: subject.into(), text }
}
