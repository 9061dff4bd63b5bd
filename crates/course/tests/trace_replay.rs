//! Replays traces on a plain grid, and holds every event to the rules.

use std::num::NonZeroU64;

use ninefold_core::search::Need;
use ninefold_core::{Cell, Digit, Grid, Rules, Shape, Status, Unit};
use ninefold_operations::Strategy;
use ninefold_operations::trace::{Choice, Inference, Trace};
use ninefold_render::trace::write_jsonl;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

const FULL: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Some clues of a shuffled full grid, and sometimes one more that only looks right.
fn random_puzzle(rng: &mut Pcg64) -> Grid {
    let full: Grid = FULL.parse().unwrap();
    let (mut cells, mut labels) = (Cell::ALL, Digit::ALL);
    cells.shuffle(rng);
    labels.shuffle(rng);
    let mut puzzle = Grid::EMPTY;
    for &cell in &cells[..rng.random_range(26..42)] {
        puzzle.set(cell, labels[full.get(cell).unwrap().index()]);
    }
    if rng.random_bool(0.4) {
        let allowed: Vec<Digit> = puzzle.candidates(cells[80]).iter().collect();
        puzzle.set(cells[80], *allowed.choose(rng).unwrap());
    }
    puzzle
}

fn cell(value: &Value) -> Cell {
    value.as_str().unwrap().parse().unwrap()
}

fn digit(event: &Value) -> Digit {
    Digit::ALL[event["digit"].as_u64().unwrap() as usize - 1]
}

fn placement(event: &Value) -> (Cell, Digit) {
    (cell(&event["cell"]), digit(event))
}

fn constraint(event: &Value) -> Need {
    match Unit::ALL.into_iter().find(|unit| event["unit"] == unit.to_string()) {
        Some(unit) => Need::Unit(unit, digit(event)),
        None => Need::Cell(cell(&event["cell"])),
    }
}

/// What a reader of the trace knows.
#[derive(Default)]
struct Replay {
    grid: Grid,
    /// The placements that stand, and whether each is a node.
    placed: Vec<((Cell, Digit), bool)>,
    covered: Vec<Need>,
    /// For each depth, the options not yet tried.
    untried: Vec<Vec<(Cell, Digit)>>,
    /// The candidates that the latest placement has still to eliminate.
    doomed: Vec<(Cell, Digit)>,
    solutions: Vec<Grid>,
}

impl Replay {
    /// The legal ways to meet `constraint`, unless it is met.
    fn ways(&self, constraint: Need) -> Option<Vec<(Cell, Digit)>> {
        let all = match constraint {
            Need::Cell(cell) => Digit::ALL.map(|digit| (cell, digit)),
            Need::Unit(unit, digit) => unit.cells().map(|cell| (cell, digit)),
        };
        let is_met = all.iter().any(|&(cell, digit)| self.grid.get(cell) == Some(digit));
        (!is_met).then(|| all.into_iter().filter(|&way| self.is_legal(way)).collect())
    }

    fn is_legal(&self, (cell, digit): (Cell, Digit)) -> bool {
        self.grid.get(cell).is_none() && self.grid.allows(cell, digit)
    }

    fn depth(&self) -> usize {
        self.placed.iter().filter(|(_, is_node)| *is_node).count()
    }

    fn apply(&mut self, (choice, inference): (Choice, Inference), event: &Value) {
        let (kind, depth_before) = (event["event"].as_str().unwrap(), self.depth());
        assert!(kind == "eliminate" || self.doomed.is_empty(), "{:?} survive", self.doomed);
        match kind {
            "choose" => self.choose(choice, event),
            "place" => self.place(inference, event),
            "undo" => {
                assert_eq!(self.placed.pop().unwrap().0, placement(event));
                self.grid.clear(placement(event).0);
            }
            "eliminate" => assert_eq!(self.doomed.remove(0), placement(event)),
            "cover" => self.covered.push(constraint(event)),
            "uncover" => assert_eq!(self.covered.pop(), Some(constraint(event))),
            "dead-end" => assert_eq!(self.ways(constraint(event)), Some(Vec::new())),
            "solution" => {
                assert_eq!(event["solution"], self.grid.to_string());
                self.solutions.push(self.grid);
            }
            other => panic!("unknown event {other}"),
        }
        assert_eq!(event["depth"], depth_before.max(self.depth()));
    }

    fn choose(&mut self, choice: Choice, event: &Value) {
        let options: Vec<_> = event["options"].as_array().unwrap().iter().map(placement).collect();
        assert_eq!(self.ways(constraint(event)).as_ref(), Some(&options));

        let considered = if choice == Choice::FewestOptions { 324 } else { 81 };
        let open = Need::all(Rules::of(Shape::CLASSIC)).take(considered);
        let mut open = open.filter_map(|each| Some((self.ways(each)?.len(), each)));
        let best = if choice == Choice::FirstBlank { open.next() } else { open.min() };
        assert_eq!(best, Some((options.len(), constraint(event))));

        let finished = self.untried.split_off(self.depth());
        assert!(finished.iter().all(Vec::is_empty), "options were skipped");
        self.untried.push(options);
    }

    fn place(&mut self, inference: Inference, event: &Value) {
        let way @ (cell, digit) = placement(event);
        let (is_node, depth) =
            (!event["reason"].as_str().unwrap().ends_with("-single"), self.depth());
        if is_node {
            assert_eq!(self.untried[depth].remove(0), way);
        } else {
            assert_eq!(self.ways(constraint(event)), Some(vec![way]));
        }
        if inference != Inference::None {
            let peers = cell.peers().iter().map(|&peer| (peer, digit));
            self.doomed = peers.filter(|&candidate| self.is_legal(candidate)).collect();
        }
        self.grid.set(cell, digit);
        self.placed.push((way, is_node));
    }
}

/// The verdict and the sorted solutions, unless the trace is too long to finish.
fn replay(strategy: Strategy, puzzle: Grid) -> Option<(Status, Vec<Grid>)> {
    let mut trace = Trace::new(strategy, &puzzle).unwrap();
    (trace.max_solutions, trace.max_events) = (NonZeroU64::MAX, 3_000);
    let mut jsonl = Vec::new();
    let outcome = write_jsonl(&trace, 1, "", &mut jsonl).unwrap();
    let mut replay = Replay { grid: puzzle, ..Replay::default() };
    let events = serde_json::Deserializer::from_slice(&jsonl).into_iter::<Value>();
    for event in events.take(outcome.counts.events as usize) {
        replay.apply(strategy.method().unwrap(), &event.unwrap());
    }
    assert!(replay.solutions.iter().all(|solution| puzzle.is_solved_by(solution)));
    replay.solutions.sort();
    (!outcome.is_cut_short()).then_some((outcome.status, replay.solutions))
}

#[test]
fn every_event_is_true_and_all_algorithms_find_the_same_solutions() {
    let mut rng = Pcg64::seed_from_u64(9);
    let traceable = || Strategy::ALL.iter().filter(|strategy| strategy.method().is_ok());
    let mut agreed = Vec::new();
    for _ in 0..40 {
        let puzzle = random_puzzle(&mut rng);
        let finished: Vec<_> =
            traceable().filter_map(|&strategy| replay(strategy, puzzle)).collect();
        assert!(finished.windows(2).all(|pair| pair[0] == pair[1]), "{puzzle}");
        if finished.len() == traceable().count() {
            agreed.push(finished[0].0);
        }
    }
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable] {
        assert!(agreed.contains(&status), "no {status} puzzle was traced to its end by all");
    }
}
