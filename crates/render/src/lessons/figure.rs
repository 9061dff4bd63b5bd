//! The figures that a lesson can ask for. The engine produces each when the lesson is shown.

use std::iter;

use ninefold_core::{Cell, Digit, Grid, UnitKind};
use ninefold_logic::{Pattern, Step, Technique};
use ninefold_symmetry::Transform;

use super::dance::Dance;
use super::positions::{self, Exhibit};
use super::replay::Replay;
use super::{costs, planes};

/// One disguise in 18 suits a fish, unless it runs both ways and is always reported in columns.
const DISGUISES_TRIED: usize = 200;

pub(super) enum Figure {
    /// `example:TECHNIQUE` or `example:TECHNIQUE/FORM`: a step on a stored position.
    Example { puzzle: Grid, step: Step },
    /// `peers:CELL`: a puzzle, with the units of one cell picked out.
    Peers { puzzle: Grid, cell: Cell },
    /// `search:STRATEGY/PUZZLE`: a short search, move by move.
    Search(Replay),
    /// `matrix:`: Algorithm X on a small table.
    Matrix(Dance),
    /// `links:`: the same search, with the links of the table.
    Links(Dance),
    /// `nodes:STRATEGY,...` or `planes:`: Markdown with computed numbers.
    Table(String),
}

impl Figure {
    /// The figure for the address of a Markdown image.
    pub(super) fn at(address: &str) -> Option<Figure> {
        let (kind, argument) = address.split_once(':')?;
        Some(match kind {
            "example" => {
                let (name, form) = argument.split_once('/').unwrap_or((argument, "1"));
                let technique = name.parse().ok()?;
                let (puzzle, step) = example(technique, &exhibit(technique, form.parse().ok()?)?)?;
                Figure::Example { puzzle, step }
            }
            "peers" => {
                let puzzle = exhibit(Technique::HiddenSingle, 1)?.puzzle;
                Figure::Peers { puzzle, cell: argument.parse().ok()? }
            }
            "search" => {
                let (strategy, puzzle) = argument.split_once('/')?;
                Figure::Search(Replay::record(strategy, puzzle.parse().ok()?)?)
            }
            "matrix" => Figure::Matrix(Dance::record().until_solved()),
            "links" => Figure::Links(Dance::record()),
            "nodes" => Figure::Table(costs::table(argument.split(',').collect())?),
            "planes" => Figure::Table(planes::table()),
            _ => return None,
        })
    }
}

fn exhibit(technique: Technique, form: u8) -> Option<Exhibit> {
    positions::stored(technique).find(|stored| stored.0 == form).map(|(_, exhibit)| exhibit)
}

/// The step in `stored`. The early lessons speak of 5s, and of fish in rows, so their examples are
/// disguised to agree.
fn example(technique: Technique, stored: &Exhibit) -> Option<(Grid, Step)> {
    let worked = |exhibit: &Exhibit| Some((exhibit.puzzle, exhibit.position.find(technique)?));
    let agrees = |(_, step): &(Grid, Step)| {
        let is_five = step.figure().marks.keys().all(|mark| mark.digit.get() == 5);
        match step.pattern() {
            Pattern::Fish { base, .. } => is_five && base[0].kind() == UnitKind::Row,
            Pattern::HiddenSingle(_) => is_five,
            _ => is_five || technique != Technique::Skyscraper,
        }
    };
    let disguises = Transform::random(&stored.puzzle, 0).map(|each| stored.disguised(&each));
    let tried = iter::once(stored.clone()).chain(disguises).take(DISGUISES_TRIED);
    tried.filter_map(|exhibit| worked(&exhibit)).find(agrees).or_else(|| worked(stored))
}

/// The digit of a step that is about one digit only, and is clearest with the others out of sight.
pub(super) fn only_digit(step: &Step) -> Option<Digit> {
    let marks = step.figure().marks;
    let digit = marks.keys().next()?.digit;
    let needs_all = matches!(step.technique(), Technique::Bug | Technique::Contradiction);
    let alone = marks.keys().all(|mark| mark.digit == digit);
    (alone && !needs_all && !step.technique().is_single()).then_some(digit)
}

/// What [`Figure::Peers`] shows, in words.
pub(super) fn describe_peers(puzzle: &Grid, cell: Cell) -> String {
    let [row, column, square] = cell.units();
    let outcome = match puzzle.get(cell) {
        Some(digit) => format!("It holds {digit}, so none of them can."),
        None => format!("Their digits leave it the candidates {}.", puzzle.candidates(cell)),
    };
    format!("The cell {cell} sees the other cells of {row}, {column} and {square}. {outcome}")
}
